//! The faults that show in a single state: no hint, or a phrase that doesn't make its choice.

use std::collections::HashSet;

use crate::games::jacques::language::{Blank, Phrase};
use crate::games::jacques::parser::{Situation, choices_made_by};
use crate::games::jacques::story::{
    Choice, Condition, Fault, Id, Page, Position, Scene, Slot, Story,
};

/// Looks at states one by one. A fault is noted once, at the first state to show it.
pub struct Tour<'a> {
    story: &'a Story,
    unhinted: HashSet<Id<Scene>>,
    /// For each choice, which others it has been open beside.
    met: Vec<Vec<bool>>,
    clashing: HashSet<Id<Choice>>,
}

impl<'a> Tour<'a> {
    pub fn of(story: &'a Story) -> Self {
        let met = vec![Vec::new(); story.choices.len()];
        Self { story, unhinted: HashSet::new(), met, clashing: HashSet::new() }
    }

    /// The new faults here, each with the condition on which it shows.
    pub fn visit(&mut self, at: &Position) -> Vec<(Fault, Condition)> {
        let (story, mut found) = (self.story, Vec::new());
        let in_scene = || Condition::scene(at.scene);
        if !story.has_hint(at) && self.unhinted.insert(at.scene) {
            let Page { id, span, .. } = &story.scenes[at.scene].page;
            let fix = "add hints = [\"a nudge\", \"the answer\"] to the scene or to its stage";
            let fault = Fault::new(span, format!("there is no hint in the scene `{id}`"), fix);
            let own = story.scenes[at.scene].hints.condition();
            found.push((fault, Condition::all([in_scene(), !own, !general_hints(story)])));
        }
        let open: Vec<_> = story.open_choices(at).collect();
        let mut here = None;
        for &choice in &open {
            if self.meets_a_stranger(choice, &open, at) && !self.clashing.contains(&choice) {
                let here = here.get_or_insert_with(|| Situation::new(story, at, None));
                let clash = self.clash(choice, here);
                found.extend(clash.map(|(fault, both_open)| (fault, in_scene().and(both_open))));
            }
        }
        found
    }

    /// Phrases clash in pairs, so a choice needs trying again only in new company. A choice that is
    /// open everywhere is tried for itself once, and otherwise by the choices of the scenes.
    fn meets_a_stranger(&mut self, choice: Id<Choice>, open: &[Id<Choice>], at: &Position) -> bool {
        // A scene's choices are numbered in a row.
        let own = &self.story.scenes[at.scene].scope.choices;
        let place = |other: &Id<Choice>| {
            other.index().checked_sub(own.first()?.index()).filter(|&place| place < own.len())
        };
        let is_own = place(&choice).is_some();
        let general = &self.story.everywhere.choices;
        let general_place = |other: &Id<Choice>| {
            general.binary_search_by_key(&other.index(), |one| one.index()).ok()
        };
        let met = &mut self.met[choice.index()];
        met.resize(general.len() + if is_own { own.len() } else { 0 }, false);
        let places = open.iter().filter_map(|other| match place(other) {
            Some(place) => is_own.then_some(general.len() + place),
            None => general_place(other),
        });
        places.fold(false, |is_new, place| !std::mem::replace(&mut met[place], true) | is_new)
    }

    /// Tries each of a choice's phrases on the real parser.
    fn clash(&mut self, id: Id<Choice>, here: &Situation) -> Option<(Fault, Condition)> {
        let (story, choice) = (self.story, &self.story.choices[id]);
        let written = choice.phrases.iter().filter(|phrase| !phrase.is_implied);
        let mut lines = written.enumerate().filter_map(|(count, phrase)| match count {
            0 => Some((phrase, &choice.label)),
            _ => (!has_blank(phrase)).then_some((phrase, &phrase.text)),
        });
        let (phrase, text, made) = lines.find_map(|(phrase, text)| {
            let made = choices_made_by(text, here);
            // To be asked which of several runs is no clash.
            let is_own = |&other: &Id<Choice>| {
                other == id || !choice.cards.is_empty() && story.choices[other].span == choice.span
            };
            (made.is_empty() || !made.iter().all(is_own)).then_some((phrase, text, made))
        })?;
        let rival = made.into_iter().find(|&rival| rival != id);
        self.clashing.extend([id].into_iter().chain(rival));
        let own = &choice.id;
        let fault = match rival {
            Some(rival) => Fault::new(
                &phrase.span,
                format!("\"{text}\" fits two choices, `{own}` and `{}`", story.choices[rival].id),
                "give each a word of its own, or use `if` and `unless` so that only one is open",
            ),
            None => Fault::new(
                &phrase.span,
                format!("typing \"{text}\" doesn't make the choice `{own}`"),
                "say it with a verb and a noun",
            ),
        };
        let both = [id].into_iter().chain(rival).map(|one| &story.choices[one]);
        Some((
            fault,
            Condition::all(both.flat_map(|one| [one.exists.clone(), one.does.when.clone()])),
        ))
    }
}

fn has_blank(phrase: &Phrase) -> bool {
    phrase.takes_anything() || phrase.has(Blank::Cards)
}

/// The condition that a puzzle or the stage has a hint.
pub fn general_hints(story: &Story) -> Condition {
    if story.stages.iter().all(|stage| stage.hints.condition().is_always()) {
        return Condition::default();
    }
    let of_stages = story.stages.ids().map(|stage| {
        Condition::is(Slot::Stage, stage.value()).and(story.stages[stage].hints.condition())
    });
    Condition::any(of_stages.chain(story.puzzles.iter().map(|puzzle| puzzle.hints.condition())))
}
