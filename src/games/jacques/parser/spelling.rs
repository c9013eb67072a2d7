//! Words that were run together or mistyped. A word that is English, or that the story uses, is
//! never taken for either.

use std::collections::BTreeSet;

use super::situation::Situation;
use crate::games::jacques::language::{Class, ENGLISH, Word, is_english, stem};

/// Longer than any sentence that somebody types without spaces.
const LONGEST_RUN: usize = 80;

pub fn is_unknown(word: &Word, here: &Situation) -> bool {
    !here.story.vocabulary.knows(word)
        && !is_english(&word.text)
        && !here.story.uses_word(&word.text)
}

/// "throwjoker" as "throw joker": the fewest pieces, two of which must mean something.
pub fn separated(word: &str, here: &Situation) -> Option<String> {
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
pub fn corrections(word: &str, here: &Situation) -> Vec<String> {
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
        .chain(here.plain_phrases().flat_map(|phrase| &phrase.words).map(|word| word.text.as_str()))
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
