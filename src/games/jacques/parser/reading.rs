//! Reading a line that may have slips in it.

use super::Situation;
use super::line::{Line, Noun};
use super::meaning::{Meaning, meaning};
use super::spelling::Speller;
use crate::games::jacques::language::{ENGLISH, spellings, words};

/// Each costs a search of the story, and a line with more than this is past mending.
const MOST_UNKNOWN_WORDS: usize = 6;

/// A line's meaning, and what had to be guessed to find it.
pub struct Understood {
    pub meaning: Meaning,
    /// What "it" will mean next.
    pub noun: Option<Noun>,
    /// The line with its slips mended, if it had any.
    pub mended: Option<String>,
    /// A sentence that names the word that got in the way.
    pub puzzle: Option<String>,
}

impl From<Meaning> for Understood {
    fn from(meaning: Meaning) -> Self {
        Self { meaning, noun: None, mended: None, puzzle: None }
    }
}

pub fn read(said: Vec<String>, here: &Situation, it: Option<Noun>) -> Understood {
    let speller = Speller::new(here);
    let (mut said, unknown) = spaced(in_full(said, here), &speller);
    let mut best = as_spelt(&said, here, it);
    let named = |&at: &usize| format!("I don't know the word \"{}\".", abridged(&said[at]));
    let puzzle = unknown.first().map(named).or(best.puzzle.take());
    for at in unknown {
        let guess = |word: &str| {
            let mut said = said.clone();
            said[at] = word.to_owned();
            let mended = Some(said.join(" ").replace(" ,", ",").trim_end_matches(',').to_owned());
            (Understood { mended, ..as_spelt(&said, here, it) }, said)
        };
        let guesses = speller.corrections(&said[at]).into_iter().map(guess);
        // Of equals the last is taken, and the likeliest spelling comes first.
        let Some((guess, respelt)) = guesses.rev().max_by_key(|guess| sense(&guess.0)) else {
            continue;
        };
        if sense(&guess) > sense(&best) {
            best = guess;
        }
        said = respelt;
    }
    let meaning = match best.meaning {
        Meaning::Choose(choice) if best.mended.is_some() => here.cautiously(choice),
        meaning => meaning,
    };
    Understood { meaning, puzzle, ..best }
}

/// "Go on" means "continue" only when that is all there is: "go on the roof" doesn't. Nor does
/// it where the story has those very words.
fn in_full(said: Vec<String>, here: &Situation) -> Vec<String> {
    let meant = words(&said).into_iter().map(|word| (!word.is_refused).then_some(word.text));
    let line = meant.collect::<Option<Vec<_>>>().unwrap_or_default().join(" ");
    let is_written = || here.phrases().any(|phrase| phrase.text.eq_ignore_ascii_case(&line));
    ENGLISH.alone.get(&line).filter(|_| !is_written()).map_or(said, |line| spellings(line))
}

/// Parts the words that were run together, and finds the places of those still unknown.
fn spaced(said: Vec<String>, speller: &Speller) -> (Vec<String>, Vec<usize>) {
    let (mut spaced, mut unknown) = (Vec::new(), Vec::new());
    for word in said {
        if unknown.len() >= MOST_UNKNOWN_WORDS || !speller.is_unknown(&word) {
            spaced.push(word);
        } else if let Some(pieces) = speller.separated(&word) {
            spaced.extend(pieces);
        } else {
            unknown.push(spaced.len());
            spaced.push(word);
        }
    }
    (spaced, unknown)
}

fn as_spelt(said: &[String], here: &Situation, it: Option<Noun>) -> Understood {
    let line = Line::new(words(said), here, it);
    let meaning = meaning(&line, here);
    let idle = line.unexplained().next().filter(|_| meaning == Meaning::Unknown);
    let named =
        |at: usize| format!("The word \"{}\" is no help here.", abridged(&line.words[at].text));
    let noun = line.meant_nouns().map(|(noun, _)| noun).find(|&noun| here.has(noun));
    Understood { meaning, noun, mended: None, puzzle: idle.map(named) }
}

/// How much sense a reading makes, for choosing between spellings. A mistyped "don't" still counts.
fn sense(reading: &Understood) -> u8 {
    match reading.meaning {
        Meaning::Unknown => 0,
        Meaning::Stock(_) | Meaning::Unfinished(_) => 1,
        Meaning::Offer(_) => 2,
        Meaning::Choose(_) | Meaning::Several(_) => 4,
        Meaning::Refrain => 5,
        _ => 3,
    }
}

fn abridged(word: &str) -> String {
    word.chars().take(30).collect()
}
