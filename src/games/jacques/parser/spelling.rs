//! Words that were run together or mistyped. A word that is English, or that the story uses, is
//! never taken for either.

use std::collections::BTreeSet;

use super::chain::parse;
use super::meaning::{Meaning, interpret};
use super::memory::Memory;
use super::situation::Situation;
use crate::engine::text::first_word;
use crate::games::jacques::language::{
    Action, Class, ENGLISH, Mood, Phrase, Word, is_english, stem, words,
};

/// Longer than any sentence that somebody types without spaces.
const LONGEST_RUN: usize = 80;

/// Each costs a reading for every word that it could be, and a line with more is past mending.
const MOST_SLIPS: usize = 6;
const OOPS: &str = "oops";

pub fn is_unknown(word: &Word, here: &Situation) -> bool {
    !here.story.vocabulary.knows(word)
        && !is_english(&word.text)
        && !here.story.uses_word(&word.text)
}

/// An action as the one or more that it is with its slips mended, and the first of those slips.
pub fn corrected(
    typed: Action,
    memory: &Memory,
    here: &Situation,
) -> (Vec<Action>, Option<String>) {
    let unknown: Vec<_> = typed
        .words
        .iter()
        .filter(|word| is_unknown(word, here))
        .take(MOST_SLIPS)
        .cloned()
        .collect();
    let meaning_of = |actions: &[Action]| interpret(&actions[0], memory, here).1;
    let (mut actions, mut slip) = (vec![typed.clone()], None);
    let mut said = typed.words.clone();
    for word in &unknown {
        let apart = separated(&word.text, here);
        let is_slip = apart.is_none();
        let spellings = apart.map_or_else(|| corrections(&word.text, here), |apart| vec![apart]);
        if spellings.is_empty() || takes_any_word(&meaning_of(&actions), here) {
            continue;
        }
        let readings = spellings
            .iter()
            .map(|spelling| respelt(&said, word, spelling))
            .map(|said| (parse(&said, here), said));
        // Of equals the last is taken, and the likeliest spelling comes first.
        let readings = readings.filter(|reading| !reading.0.is_empty()).rev();
        if let Some(best) = readings.max_by_key(|reading| sense(&meaning_of(&reading.0))) {
            (actions, said) = best;
            slip = slip.or(is_slip.then(|| word.text.to_string()));
        }
    }
    // Several corrections that still make no sense were no slips.
    if unknown.len() > 1 && slip.is_some() && matches!(meaning_of(&actions), Meaning::Cannot(_)) {
        return (vec![typed], None);
    }
    // What the rest of the line made doubtful is no surer for being spelt right.
    for action in actions.iter_mut().filter(|action| action.mood == Mood::Command) {
        action.mood = if matches!(typed.mood, Mood::Wondering | Mood::Refusal) {
            typed.mood
        } else {
            action.mood
        };
    }
    actions[0].joint = typed.joint;
    (actions, slip)
}

fn respelt(said: &[Word], wrong: &Word, right: &str) -> Vec<Word> {
    let spelt = |word: &Word| match word.text == wrong.text {
        true => {
            let parts = words(right).into_iter().enumerate();
            parts
                .map(|(place, part)| {
                    if place == 0 { word.respelt(&part.text) } else { Word { at: word.at, ..part } }
                })
                .collect()
        }
        false => vec![word.clone()],
    };
    said.iter().flat_map(spelt).collect()
}

/// A wrong password is no slip, or a near miss would open the door.
fn takes_any_word(meaning: &Meaning, here: &Situation) -> bool {
    matches!(meaning, Meaning::Move(found) if here.story.choices[found.choice].phrases.iter().any(Phrase::takes_anything))
}

/// How much sense a spelling makes, from the least. A mistyped "don't" still counts.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Sense {
    None,
    General,
    Guess,
    Answer,
    Move,
    Refusal,
}

fn sense(meaning: &Meaning) -> Sense {
    match meaning {
        Meaning::Unknown(_) | Meaning::Remark(_) => Sense::None,
        Meaning::Stock(_)
        | Meaning::Unsure(_)
        | Meaning::Cannot(_)
        | Meaning::Missing(_)
        | Meaning::CatchAll(_) => Sense::General,
        Meaning::Move(found) if found.is_guess => Sense::Guess,
        Meaning::Move(_) | Meaning::Picked(_) | Meaning::PartWay(_) => Sense::Move,
        Meaning::Refrain => Sense::Refusal,
        _ => Sense::Answer,
    }
}

/// The last line as `oops WORD` mends it. The word replaces the first that named nothing, and of
/// several the one most like it.
pub fn mended(last: &str, typed: &str, here: &Situation) -> Option<String> {
    let (command, right) = first_word(typed);
    (command == OOPS && !right.is_empty()).then_some(())?;
    let plain =
        |token: &str| token.trim_matches(|glyph: char| !glyph.is_alphanumeric()).to_lowercase();
    let doubt = |token: &&str| {
        let has = |test: &dyn Fn(&Word) -> bool| words(token).iter().any(test);
        let is_unknown = has(&|word| is_unknown(word, here));
        (
            !is_unknown,
            has(&|word| here.story.vocabulary.knows(word)),
            strsim::osa_distance(&plain(token), &plain(right)),
        )
    };
    let wrong = last.split_whitespace().rev().min_by_key(doubt)?;
    let tokens = last.split_whitespace().map(|token| match std::ptr::eq(token, wrong) {
        true => token.to_lowercase().replacen(&plain(token), right, 1),
        false => token.to_owned(),
    });
    Some(tokens.collect::<Vec<_>>().join(" "))
}

/// "throwjoker" as "throw joker": the fewest pieces, two of which must mean something.
fn separated(word: &str, here: &Situation) -> Option<String> {
    if word.len() > LONGEST_RUN {
        return None;
    }
    let is_word = |piece: &&str| {
        piece.len() > 1
            && (ENGLISH.same.contains_key(*piece)
                || here.story.vocabulary.knows(&Word::new(piece, 0)))
    };
    let mut fewest: Vec<Option<Vec<&str>>> = vec![Some(Vec::new())];
    for end in 1..=word.len() {
        let ending_here = (0..end).filter_map(|start| {
            let before = fewest[start].as_deref()?;
            Some([before, &[word.get(start..end).filter(is_word)?]].concat())
        });
        fewest.push(ending_here.min_by_key(Vec::len));
    }
    let pieces = fewest.pop()??;
    let counts = |piece: &&&str| {
        let word = Word::new(piece, 0);
        word.is_content() || word.is(Class::Way) && !word.is(Class::Preposition)
    };
    (pieces.iter().filter(counts).count() > 1).then(|| pieces.join(" "))
}

/// "Dial 1-9-3-4" as "dial 1934". `None` if no figures stand apart.
pub fn figures_joined(line: &str) -> Option<String> {
    let is_gap = |glyph: char| matches!(glyph, ' ' | '-' | ',' | ':');
    let is_figure = |glyph: char| glyph.is_ascii_digit();
    let is_between = |at: usize| {
        line[..at].trim_end_matches(is_gap).ends_with(is_figure)
            && line[at..].trim_start_matches(is_gap).starts_with(is_figure)
    };
    line.matches(is_figure).nth(1).filter(|_| line.len() <= LONGEST_RUN)?;
    let kept = line.char_indices().filter(|&(at, glyph)| !is_gap(glyph) || !is_between(at));
    Some(kept.map(|(_, glyph)| glyph).collect()).filter(|joined| joined != line)
}

/// The words that mean something here and that this could be a slip for, the likeliest first.
fn corrections(word: &str, here: &Situation) -> Vec<String> {
    if word.chars().count() < 3 || !word.chars().all(char::is_alphabetic) {
        return Vec::new();
    }
    let story = here.story;
    let names = here.things().flat_map(|thing| &story.things[thing].names);
    let names = names
        .chain(here.listed_choices().filter_map(|id| story.scenes[story.walk(id)?].name.as_ref()));
    let allowed = if word.chars().count() < 8 { 1 } else { 2 };
    let hand: Vec<_> = here.hand.iter().map(|card| card.name().to_lowercase()).collect();
    let cards = hand.iter().flat_map(|name| name.split(' ')).flat_map(|word| [word, stem(word)]);
    let known = (names.flat_map(|name| name.parts()).map(String::as_str).chain(cards))
        .chain(here.plain_phrases().flat_map(Phrase::words).map(|word| word.text.as_str()))
        .chain(story.vocabulary.common_words_near(word, allowed));
    let near = known.filter_map(|known| Some((slips(word, known, allowed)?, known)));
    // Letters are swapped or dropped more often than they are wrong, and the first is seldom either.
    let ranked = near.map(|(slips, known)| {
        let is_other_letter = word.chars().any(|letter| !known.contains(letter));
        (slips, is_other_letter, known.chars().next() != word.chars().next(), known)
    });
    ranked.collect::<BTreeSet<_>>().into_iter().map(|near| near.3.to_owned()).collect()
}

/// How many slips make one word of the other, if they are no more than are allowed. To stop short,
/// as in "skel", is one.
fn slips(typed: &str, known: &str, allowed: usize) -> Option<usize> {
    let (one, other) = (typed.as_bytes(), known.as_bytes());
    if one.len() > 3 && known.starts_with(typed) {
        return Some(1);
    } else if other.len() < 3 || other.len().abs_diff(one.len()) > allowed {
        return None;
    }
    // Each slip spoils at most two letters, which spares nearly every word the full count.
    let head = one.iter().zip(other).take_while(|(a, b)| a == b).count();
    let tail = one.iter().rev().zip(other.iter().rev()).take_while(|(a, b)| a == b).count();
    let is_near = allowed > 1 || !typed.is_ascii() || head + tail + 2 >= one.len();
    is_near.then(|| strsim::osa_distance(typed, known)).filter(|&slips| slips <= allowed)
}
