//! Reading the first command of a line, slips and all, and setting the rest aside for later.

use super::deed::Deed;
use super::groups::played_together;
use super::meaning::Meaning;
use super::mentioned::Mentioned;
use super::nouns::Referent;
use super::situation::Situation;
use super::spelling::{corrections, figures_joined, is_unknown, separated};
use super::stock::stock;
use super::written::{written, written_whole};
use crate::games::jacques::language::{
    Command, ENGLISH, Mood, Noun, Object, Phrase, Sentence, Word, sentences, words,
};

/// Each costs a reading for every word that it could be, and a line with more is past mending.
const MOST_SLIPS: usize = 6;

pub struct Reading {
    pub meaning: Meaning,
    /// The command that was read. It has none if it was matched word for word.
    pub deed: Option<Deed>,
    /// The words of that command.
    pub text: String,
    pub rest: Option<String>,
    /// The first word that had to be corrected.
    pub slip: Option<String>,
    /// What pronouns stand for afterwards.
    pub mentioned: Mentioned,
}

impl Reading {
    /// A meaning that came from no sentence.
    pub fn of(meaning: Meaning, mentioned: &Mentioned) -> Self {
        let (text, mentioned) = (String::new(), mentioned.clone());
        Self { meaning, deed: None, text, rest: None, slip: None, mentioned }
    }
}

pub fn parse(line: &str, here: &Situation) -> Vec<Sentence> {
    let listens = |object: &Object| Referent::of(&object.noun, None, here).is_person(here);
    sentences(&words(line), line.len(), &here.story.vocabulary, &listens)
}

pub fn read(line: &str, mentioned: &Mentioned, here: &Situation) -> Reading {
    let as_a_code = figures_joined(line).map(|line| as_spelt(&line, mentioned, here));
    if let Some(reading) = as_a_code.filter(|reading| is_secret(&reading.meaning, here)) {
        return reading;
    }
    let (typed, mut line, mut slip) = (line, line.to_owned(), None);
    let mut reading = as_spelt(&line, mentioned, here);
    let mut given_up: Vec<String> = Vec::new();
    for _ in 0..MOST_SLIPS {
        let Some(Deed { sentence, .. }) = &reading.deed else { break };
        if takes_any_word(&reading.meaning, here) {
            break;
        }
        let is_new = |word: &&Word| !given_up.contains(&word.text) && is_unknown(word, here);
        let Some(word) = sentence.words.iter().find(is_new).map(|word| word.text.clone()) else {
            break;
        };
        let apart = separated(&word, here);
        let is_slip = apart.is_none();
        let spellings = apart.map_or_else(|| corrections(&word, here), |apart| vec![apart]);
        let lines = spellings.iter().map(|spelling| respelt(&line, sentence, &word, spelling));
        let readings = lines.map(|line| (as_spelt(&line, mentioned, here), line));
        // Of equals the last is taken, and the likeliest spelling comes first.
        if let Some(best) = readings.rev().max_by_key(|(reading, _)| sense(&reading.meaning)) {
            (reading, line) = best;
            slip = slip.or(is_slip.then(|| word.clone()));
        }
        given_up.push(word);
    }
    // Several corrections that still make no sense were no slips.
    if given_up.len() > 1 && slip.is_some() && matches!(reading.meaning, Meaning::Cannot(_)) {
        return as_spelt(typed, mentioned, here);
    }
    Reading { slip, ..reading }
}

fn is_secret(meaning: &Meaning, here: &Situation) -> bool {
    matches!(meaning, Meaning::Choose(id) | Meaning::Guess(id) if here.story.choices[*id].is_secret)
}

/// A wrong password is no slip, or a near miss would open the door.
fn takes_any_word(meaning: &Meaning, here: &Situation) -> bool {
    matches!(meaning, Meaning::Choose(id) if here.story.choices[*id].phrases.iter().any(Phrase::takes_anything))
}

/// The line with one word of one of its sentences spelt another way.
fn respelt(line: &str, sentence: &Sentence, wrong: &str, right: &str) -> String {
    let spelt = |word: &Word| if word.text == wrong { word.respelt(right) } else { word.clone() };
    let words = Noun { words: sentence.words.iter().map(spelt).collect(), ..Noun::default() };
    format!("{}{words} {}", &line[..sentence.span.start], &line[sentence.span.end..])
}

/// How much sense a meaning makes, for choosing between spellings. A mistyped "don't" still counts.
fn sense(meaning: &Meaning) -> u8 {
    match meaning {
        Meaning::Unknown(_) => 0,
        Meaning::Stock(_) | Meaning::Cannot(_) | Meaning::Missing(_) => 1,
        Meaning::Guess(_) => 2,
        Meaning::Choose(_) | Meaning::Several(_) | Meaning::PartWay(_) => 4,
        Meaning::Refrain => 5,
        _ => 3,
    }
}

fn as_spelt(line: &str, mentioned: &Mentioned, here: &Situation) -> Reading {
    let mut all = parse(line, here);
    let is_heard = |sentence: &Sentence| !sentence.is_aside() || makes_a_move(sentence, here);
    // A line of nothing but asides is answered for its last refusal, or else its last remark.
    let last_aside = || (0..all.len()).max_by_key(|&at| all[at].mood != Mood::Remark);
    let at = match (written_whole(line, here), all.iter().position(is_heard).or_else(last_aside)) {
        (None, Some(at)) => at,
        (whole, _) => {
            let meaning = whole.unwrap_or(Meaning::Unknown("What will you do?".into()));
            return Reading { text: line.to_owned(), ..Reading::of(meaning, mentioned) };
        }
    };
    let later = all[at + 1..].iter().find(|sentence| is_heard(sentence));
    let rest = later.map(|next| hedged(next.mood, &line[next.span.start..]));
    let (sentence, mut mentioned) = (all.remove(at), mentioned.clone());
    for aside in all.into_iter().take(at) {
        let aside = Deed::new(aside, mentioned.it.as_ref(), here);
        if aside.sight(here).is_some_and(|sight| !sight.referent.is_assumed) {
            mentioned.note(&aside, here);
        }
    }
    let text = line[sentence.span.clone()].trim().to_owned();
    first_of(sentence, text, rest, mentioned, here)
}

/// A story may want a refusal or a remark: "don't move".
fn makes_a_move(aside: &Sentence, here: &Situation) -> bool {
    matches!(written(&Deed::new(aside.clone(), None, here), here), Some(Meaning::Choose(_)))
}

/// Reads a sentence. If it has a list, all but the first of that joins the rest of the line.
fn first_of(
    mut sentence: Sentence,
    mut text: String,
    mut rest: Option<String>,
    mut mentioned: Mentioned,
    here: &Situation,
) -> Reading {
    mentioned.spell_out(&mut sentence);
    let mut deed = Deed::new(sentence, mentioned.it.as_ref(), here);
    if let Some(meaning) = played_together(&deed, here) {
        return Reading { meaning, deed: Some(deed), text, rest, slip: None, mentioned };
    }
    if let Some((first, others)) =
        deed.sentence.split_list().filter(|_| !is_one_action(&deed, here))
    {
        mentioned.note_list(&deed.sentence);
        let others = hedged(others.mood, &others.to_string());
        rest = Some(rest.map_or(others.clone(), |rest| format!("{others}. {rest}")));
        text = first.to_string();
        let first = Sentence { words: deed.sentence.words, ..first };
        deed = Deed::new(first, mentioned.it.as_ref(), here);
    }
    let meaning = meaning(&deed, here);
    if !matches!(meaning, Meaning::Command(_) | Meaning::Instead(_) | Meaning::Unknown(_)) {
        mentioned.note(&deed, here);
    }
    Reading { meaning, deed: Some(deed), text, rest, slip: None, mentioned }
}

/// What was only wondered about is no surer for being read later.
fn hedged(mood: Mood, text: &str) -> String {
    if mood == Mood::Wondering { format!("maybe {text}") } else { text.to_owned() }
}

/// Whether a list is no list of things to do: "mix the flour and the water", "take all but these".
fn is_one_action(deed: &Deed, here: &Situation) -> bool {
    let has_list = |sentence: &Sentence| sentence.objects.iter().any(|object| object.is_listed);
    let is_written = here.phrases().filter_map(|phrase| here.sentence(phrase)).any(has_list)
        && matches!(written(deed, here), Some(Meaning::Choose(_) | Meaning::Reply(_)));
    is_written || !matches!(deed.mood(), Mood::Command | Mood::Wondering)
}

/// The story's very words come first, then the game's commands, then the story's phrases.
pub fn meaning(deed: &Deed, here: &Situation) -> Meaning {
    let said = &deed.sentence.words;
    let is_said =
        |own: &[Word]| own.iter().map(|word| &word.text).eq(said.iter().map(|word| &word.text));
    let is_own = || here.phrases().any(|phrase| is_said(&phrase.words));
    // A story may have a map of its own.
    let is_thing = |command: &Command| {
        matches!(command, Command::Map | Command::Score) && here.has_thing_called(said)
    };
    if let Some(command) = deed.sentence.command.filter(|command| !is_thing(command)) {
        let own = is_own().then(|| written(deed, here)).flatten();
        return own.unwrap_or(Meaning::Command(command));
    }
    let instead = || Some(Meaning::Instead(hedged(deed.mood(), &in_full(deed, here)?)));
    written(deed, here).or_else(instead).unwrap_or_else(|| stock(deed, here))
}

/// What a word by itself is short for: "out" is "go out", and "hook" is the hook if one is here.
fn in_full(deed: &Deed, here: &Situation) -> Option<String> {
    let Sentence { words, verb, .. } = &deed.sentence;
    let text = words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
    let is_noun = verb.is_some()
        && words.len() == 1
        && !ENGLISH.verbs.contains_key(&text)
        && here.has_thing_called(words);
    ENGLISH.alone.get(&text).cloned().or(is_noun.then(|| format!("the {text}")))
}
