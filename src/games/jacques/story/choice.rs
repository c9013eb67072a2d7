//! Choices, and which of them can be made on a guess.

use super::{
    Change, Condition, FactKind, Id, Leads, Outcome, Part, Placement, Position, Prose, Scene, Slot,
    Span, State, Story, Thing, VariableKind,
};
use crate::engine::cards::Card;
use crate::games::jacques::language::Phrase;

#[derive(Default)]
pub struct Choice {
    /// `scene.choice`, which is what a record holds.
    pub id: String,
    /// The choices that one table makes for several deals or sets of cards all have its span.
    pub span: Span,
    /// Its first phrase, as it is listed and typed.
    pub label: String,
    pub phrases: Vec<Phrase>,
    /// While this fails it isn't even shut: its character is elsewhere, or another code was dealt.
    pub exists: Condition,
    /// The thing that it is written under.
    pub owner: Option<Id<Thing>>,
    /// The answer while its outcome's condition fails.
    pub otherwise: Prose,
    pub does: Outcome,
    /// The cards that are played together to make it.
    pub cards: Vec<Card>,
    pub is_secret: bool,
    /// `options` leaves it out, though it is no secret.
    pub is_unlisted: bool,
    /// It is one of its scene's `exits`.
    pub is_exit: bool,
    /// No author wrote it: it comes with being something to take, open or wear.
    pub is_stock: bool,
    /// All that it does is to put something down or pick it up again.
    pub placement: Option<Placement>,
}

impl Story {
    pub fn exists(&self, choice: Id<Choice>, at: &Position) -> bool {
        let Choice { exists, owner, .. } = &self.choices[choice];
        let is_in_sight = |owner| at.left.is_empty() || self.is_in_sight(owner, at);
        exists.holds(at) && owner.is_none_or(is_in_sight)
    }

    /// The scene's own come first. Some may be shut.
    pub fn choices_at(&self, at: &Position) -> impl Iterator<Item = Id<Choice>> {
        let all = self.scenes[at.scene].scope.choices.iter().chain(&self.everywhere.choices);
        all.copied().filter(|&choice| self.exists(choice, at))
    }

    pub fn open_choices(&self, at: &Position) -> impl Iterator<Item = Id<Choice>> {
        self.choices_at(at).filter(|&choice| self.choices[choice].does.when.holds(at))
    }

    pub fn is_open(&self, choice: Id<Choice>, at: &Position) -> bool {
        match self.choices[choice].placement {
            Some(placement) => self.placement_choice(placement, at).is_ok(),
            None => {
                let scopes = [&self.scenes[at.scene].scope, &self.everywhere];
                scopes.iter().any(|scope| scope.choices.contains(&choice))
                    && self.exists(choice, at)
                    && self.choices[choice].does.when.holds(at)
            }
        }
    }

    /// What `options` shows.
    pub fn listed_choices(&self, at: &Position) -> impl Iterator<Item = Id<Choice>> {
        let plain = self
            .open_choices(at)
            .filter(|&choice| !self.choices[choice].is_secret && !self.choices[choice].is_unlisted);
        plain.chain(self.to_take_again(at))
    }

    /// Where a choice goes, if going there is all that it does.
    pub fn walk(&self, choice: Id<Choice>) -> Option<Id<Scene>> {
        let does = &self.choices[choice].does;
        if let Leads::Scene(scene) = does.leads {
            (!does.has_effects()).then_some(scene)
        } else {
            None
        }
    }

    /// Whether all that a choice does is to add cards or items.
    pub fn is_gain(&self, choice: Id<Choice>) -> bool {
        let Outcome { leads, changes, then, .. } = &self.choices[choice].does;
        let is_gain = |change: &Change| match *change {
            Change::Set(Slot::Fact(fact), 1) => self.facts[fact].kind.is_holdable(),
            _ => false,
        };
        *leads == Leads::Nowhere
            && then.is_empty()
            && changes.iter().any(is_gain)
            && changes.iter().all(|change| is_gain(change) || self.is_bookkeeping(*change))
    }

    /// Whether a change only comes with another: what is gained leaves its spot.
    fn is_bookkeeping(&self, change: Change) -> bool {
        match change {
            Change::Set(Slot::Variable(id), 0) => self.variables[id].kind == VariableKind::Spot,
            Change::Set(Slot::Fact(fact), _) => self.facts[fact].kind == FactKind::Once,
            _ => false,
        }
    }

    /// Whether a choice is a step that the next one could retrace, time allowing.
    pub fn is_reversible(&self, from: &Position, choice: Id<Choice>) -> bool {
        let Some(scene) = self.walk(choice) else { return false };
        let mut there = from.clone();
        let leads = self.act(&mut there, &self.choices[choice].does, &mut |_, _: &_| {});
        leads == Leads::Scene(scene)
            && self.open_choices(&there).any(|back| self.walk(back) == Some(from.scene))
    }

    /// Whether a choice may be made on a guess: the next move could undo it, or else it loses
    /// nothing and leads nowhere that the next step couldn't come back from.
    pub fn is_harmless(&self, from: &Position, choice: Id<Choice>) -> bool {
        let does = &self.choices[choice].does;
        let (after, leads) = self.follow(from, choice);
        if leads != does.leads || !matches!(leads, Leads::Nowhere | Leads::Scene(_)) {
            return false;
        }
        let only_adds = |change: &Change| {
            matches!(change, Change::Set(Slot::Fact(_), 1)) || self.is_bookkeeping(*change)
        };
        let only_adds = does.with_sequels().iter().all(|one| one.changes.iter().all(only_adds));
        let keeps_all = self.held(from).all(|held| after.get(Slot::Fact(held)) == 1);
        let mut next = self.open_choices(&after);
        match only_adds && keeps_all {
            true => leads == Leads::Nowhere || next.any(|back| self.walk(back) == Some(from.scene)),
            false => next.any(|back| self.follow(&after, back).0 == *from),
        }
    }

    /// Whether anything happens in a move besides the choice itself and the passing of time.
    pub fn is_eventful(&self, from: &Position, choice: Id<Choice>) -> bool {
        let mut happenings = 0;
        self.play(from, choice, |part, at| {
            if let Part::Happened(outcome) = part {
                let is_own = std::ptr::eq(outcome, &self.choices[choice].does);
                let shows = outcome.text.applies(at) || outcome.leads != Leads::Nowhere;
                happenings += usize::from(shows && !is_own);
            }
        });
        happenings > 0
    }
}
