//! Turns of phrase, put plainly before the grammar reads them: "give it a tug" is "tug it".
//! `english.toml` lists them, and says what their slots stand for.

use super::english::{Class, ENGLISH, is_slot};
use super::openings::Start;
use super::vocabulary::Vocabulary;
use super::words::{Word, WordSet};

/// Each slot of an idiom, with the words that fill it.
type Slots<'a> = Vec<(&'static str, &'a [Word])>;

/// The clause with its first idiom replaced, if it has one after its opening, and the idiom's own
/// words.
pub fn plainly(clause: &[Word], vocabulary: &Vocabulary) -> Option<(Vec<Word>, WordSet)> {
    let idioms = ENGLISH
        .idioms
        .iter()
        .filter(|idiom| clause.iter().any(|word| idiom.key.contains(&word.text)));
    idioms
        .flat_map(|idiom| {
            Start::all(clause)
                .take(if idiom.is_first { 1 } else { usize::MAX })
                .map(move |start| (idiom, start.at))
        })
        .find_map(|(idiom, at)| {
            let slots = matched(&idiom.pattern, &clause[at..], vocabulary)?;
            let filled = |part: &String| match slots.iter().find(|slot| slot.0 == part) {
                Some(("ACT", [.., act])) => vec![Word { has_article: false, ..act.clone() }],
                Some((_, words)) => words.to_vec(),
                None => vec![Word::new(part, 0)],
            };
            let own = slots.iter().filter(|slot| !is_slot(slot.0)).flat_map(|slot| slot.1);
            let plain = clause[..at].iter().cloned().chain(idiom.plain.iter().flat_map(filled));
            Some((plain.collect(), WordSet::of(own)))
        })
}

fn matched<'a>(
    pattern: &'static [String],
    words: &'a [Word],
    vocabulary: &Vocabulary,
) -> Option<Slots<'a>> {
    let Some((part, later)) = pattern.split_first() else {
        return words.iter().all(|word| word.is(Class::Filler)).then(Vec::new);
    };
    // A pattern's last slot takes all that is left.
    let shortest = if later.is_empty() && is_slot(part) { words.len() } else { 0 };
    (shortest..=words.len()).find_map(|length| {
        let (own, rest) = words.split_at(length);
        fills(part, own, vocabulary).then_some(())?;
        Some([vec![(part.as_str(), own)], matched(later, rest, vocabulary)?].concat())
    })
}

fn fills(part: &str, words: &[Word], vocabulary: &Vocabulary) -> bool {
    let is_plain = |word: &Word| !word.is(Class::Auxiliary) && !word.is(Class::Retraction);
    match (part, words) {
        ("ANY" | "MORE", _) => true,
        ("ACT", [before @ .., act]) => {
            let act = [Word::new(&act.text, act.at)];
            (words[0].has_article || words[0].is(Class::Determiner))
                && act[0].is(Class::Act)
                && before
                    .iter()
                    .all(|word| word.is_any(&[Class::Adjective, Class::Filler, Class::Determiner]))
                && vocabulary.verb(&act).is_some()
        }
        ("DO", _) => vocabulary.verb(words).is_some(),
        ("NAME", [first, rest @ ..]) => {
            vocabulary.noun_length(if first.is(Class::Determiner) { rest } else { words }) > 0
        }
        ("WAY", [first, ..]) => first.is(Class::Way) && words.iter().all(is_plain),
        ("X" | "Y", [first, ..]) => {
            let starts_as_noun = first.has_article
                || first.is_any(&[Class::Determiner, Class::Pronoun])
                || vocabulary.noun_length(words) > 0;
            starts_as_noun
                && !first.is(Class::Speaker)
                && !(first.is(Class::Subject) && first.is(Class::Somebody))
                && words.iter().all(is_plain)
        }
        (_, [word]) => part.split('/').any(|one| one == word.text),
        _ => false,
    }
}
