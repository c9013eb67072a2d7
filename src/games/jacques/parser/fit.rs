//! How well a line fits a phrase. Word order and extra words don't matter; the phrase that
//! accounts for the most of the line is the best.

use super::Situation;
use super::line::{Line, Noun};
use crate::games::jacques::language::{ENGLISH, Part, Phrase, Places, Slot, Verb};

/// What a word of the line is worth once a phrase accounts for it.
const WORD: i32 = 10;
const PREPOSITION: i32 = 3;
/// Taken off for a wildcard, a bare "card" or an implied phrase, so that the exact one wins.
const VAGUENESS: i32 = 1;

/// Repeated words could otherwise make the search for the best filling explode.
const MOST_TRIES: usize = 2000;

#[derive(Clone, Default)]
pub struct Fit {
    pub score: i32,
    pub places: Places,
    pub verb: Option<Places>,
    pub nouns: Vec<(Noun, Places)>,
}

/// Words of the line that could fill a slot.
#[derive(Clone, Copy)]
struct Filler {
    places: Places,
    noun: Option<Noun>,
    is_vague: bool,
}

pub fn fit(phrase: &Phrase, line: &Line, here: &Situation) -> Option<Fit> {
    let mut fillers = Vec::new();
    for part in &phrase.parts {
        let found = fillers_of(part, line, here);
        if found.is_empty() && (!part.is_optional || is_contradicted(part, line)) {
            return None;
        }
        fillers.push((part, found));
    }
    let mut search = Search { line, here, best: None, tries: 0 };
    search.fill(&fillers, Fit::default());
    let fit = search.best?;
    Some(Fit { score: fit.score - VAGUENESS * i32::from(phrase.is_implied), ..fit })
}

fn fillers_of(part: &Part, line: &Line, here: &Situation) -> Vec<Filler> {
    let plain = |places| Filler { places, noun: None, is_vague: false };
    let mut found: Vec<Filler> = match &part.slot {
        Slot::Verb(verb) => {
            line.verbs.iter().filter(|(said, _)| said == verb).map(|found| plain(found.1)).collect()
        }
        Slot::Word(word) => {
            let places = (0..line.words.len()).filter(|&at| line.forms[at].contains(word));
            places.map(|at| plain(Places::run(at, 1))).collect()
        }
        slot => {
            let filler = |&(noun, places): &(Noun, Places)| {
                let is_vague = vagueness(slot, noun, here)?;
                Some(Filler { places, noun: Some(noun), is_vague })
            };
            line.nouns.iter().filter_map(filler).collect()
        }
    };
    found.retain(|filler| line.word(filler.places).is_refused == part.is_refused);
    found
}

/// Whether a noun fills a slot only vaguely. `None` if it doesn't fill it.
fn vagueness(slot: &Slot, noun: Noun, here: &Situation) -> Option<bool> {
    match (slot, noun) {
        (Slot::Thing(things), Noun::Thing(thing)) => things.contains(&thing).then_some(false),
        (Slot::Card(card), Noun::Card(said)) => said.fits(*card).then_some(said.is_blank()),
        (Slot::AnyThing, Noun::Thing(_)) | (Slot::AnyCard, Noun::Card(_)) => {
            here.has(noun).then_some(true)
        }
        _ => None,
    }
}

/// "Turn off" is not "turn on" with its preposition left out.
fn is_contradicted(part: &Part, line: &Line) -> bool {
    let Slot::Word(word) = &part.slot else { return false };
    let mut opposites = ENGLISH.opposites.iter().filter(|[one, _]| one == word);
    opposites.any(|[_, other]| line.words.iter().any(|said| said.text == *other))
}

struct Search<'a> {
    line: &'a Line,
    here: &'a Situation<'a>,
    best: Option<Fit>,
    tries: usize,
}

impl Search<'_> {
    fn fill(&mut self, parts: &[(&Part, Vec<Filler>)], so_far: Fit) {
        self.tries += 1;
        let Some(((part, fillers), rest)) = parts.split_first() else {
            let is_better = self.best.as_ref().is_none_or(|best| so_far.score > best.score);
            if is_better && so_far.score > 0 && !self.is_about_something_else(&so_far) {
                self.best = Some(so_far);
            }
            return;
        };
        for filler in fillers {
            let is_free = !filler.places.overlaps(so_far.places);
            if self.tries < MOST_TRIES && is_free && self.belongs(filler, &so_far) {
                let mut fit = so_far.clone();
                fit.score += self.worth(filler);
                fit.places = fit.places.with(filler.places);
                fit.verb = fit.verb.or(matches!(part.slot, Slot::Verb(_)).then_some(filler.places));
                fit.nouns.extend(filler.noun.map(|noun| (noun, filler.places)));
                self.fill(rest, fit);
            }
        }
        if part.is_optional && self.tries < MOST_TRIES {
            self.fill(rest, so_far);
        }
    }

    fn worth(&self, filler: &Filler) -> i32 {
        let words = self.line.words.iter().enumerate().filter(|(at, _)| filler.places.has(*at));
        let is_slight = |word: &str| filler.noun.is_none() && ENGLISH.prepositions.has(word);
        let worth = words.map(|(_, word)| if is_slight(&word.text) { PREPOSITION } else { WORD });
        worth.sum::<i32>() - VAGUENESS * i32::from(filler.is_vague)
    }

    /// A noun belongs to the verb of its own clause. A later verb can borrow it, as in "take the
    /// Joker and throw it", but not one that has a noun of that kind already.
    fn belongs(&self, filler: &Filler, so_far: &Fit) -> bool {
        let line = self.line;
        let Some(verb) = so_far.verb else { return true };
        let clause = |places| line.word(places).clause;
        let (own, verbs) = (clause(filler.places), clause(verb));
        if own == verbs || line.verbs.iter().all(|&(_, places)| clause(places) != own) {
            return true;
        }
        let kind = |noun: &Noun| std::mem::discriminant(noun);
        let is_rival = |(noun, places): &(Noun, Places)| {
            let is_alike = filler.noun.as_ref().map(kind) == Some(kind(noun));
            is_alike && clause(*places) == verbs && !places.overlaps(verb)
        };
        let points_back = line.words.iter().any(|word| word.clause == verbs && word.text == "it");
        own < verbs && (points_back || !line.nouns.iter().any(is_rival))
    }

    /// "Eat the Joker" has all that "Joker" needs, and "look before you jump" all that "jump" does.
    fn is_about_something_else(&self, fit: &Fit) -> bool {
        let (line, verbs) = (self.line, &self.here.story.verbs);
        let mut spare = line.meant_verbs().filter(|(_, places)| !places.overlaps(fit.places));
        match fit.verb {
            Some(own) => spare.any(|(verb, places)| {
                let is_first = places.first() < own.first();
                verbs.name(verb) == "examine"
                    && is_first
                    && line.word(places).clause == line.word(own).clause
            }),
            None => {
                let is_light = |verb: Verb| ["go", "say", "use"].contains(&verbs.name(verb));
                let light =
                    |places| line.verbs.iter().any(|said| said.1 == places && is_light(said.0));
                let has_card = fit.nouns.iter().any(|(noun, _)| matches!(noun, Noun::Card(_)));
                spare.any(|(_, places)| {
                    let is_object = line.is_noun(places) && places.first() > fit.places.first();
                    !is_object && (has_card || !light(places))
                })
            }
        }
    }
}
