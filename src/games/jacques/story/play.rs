//! What a move does: the choice, its `then`, the arrival, the scene's `enter`, and the timers.

use super::{
    Choice, Condition, Id, Page, Position, Prose, Scene, Slot, Stage, State, Story, Thing, Value,
    Variable,
};

/// Something that happens, if its condition holds.
#[derive(Clone, Default)]
pub struct Outcome {
    pub when: Condition,
    pub text: Prose,
    pub changes: Vec<Change>,
    pub then: Vec<Outcome>,
    pub leads: Leads,
}

impl Outcome {
    /// Itself, and all that may follow from it by `then`.
    pub fn with_sequels(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.then.iter().flat_map(Self::with_sequels)).collect()
    }

    /// Whether it does anything besides leading somewhere.
    pub fn has_effects(&self) -> bool {
        !self.changes.is_empty() || !self.then.is_empty()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Set(Slot, Value),
    Step(Id<Variable>, i32),
}

impl Change {
    pub fn slot(self) -> Slot {
        match self {
            Self::Set(slot, _) => slot,
            Self::Step(variable, _) => Slot::Variable(variable),
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Leads {
    #[default]
    Nowhere,
    Scene(Id<Scene>),
    Stage(Id<Stage>),
    Death(Id<Page>),
    Ending(Id<Page>),
}

impl Leads {
    pub fn is_final(self) -> bool {
        matches!(self, Self::Death(_) | Self::Ending(_))
    }

    /// What a move comes to that led here and then there. A new stage stays begun.
    pub fn then(self, later: Self) -> Self {
        match (self, later) {
            (_, Self::Nowhere) | (Self::Stage(_), Self::Scene(_)) => self,
            _ => later,
        }
    }
}

pub struct Timer {
    pub moves_left: Id<Variable>,
    /// What it starts again from when its time is up, which is 0 unless it repeats.
    pub restart: Value,
    pub meanwhile: Prose,
    pub does: Outcome,
}

/// One part of a move, as it is told.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    /// Something that the player had put down is theirs again.
    Fetched(Id<Thing>),
    Happened(&'a Outcome),
    Ticked(&'a Timer),
    Led(Leads),
}

/// Whoever follows a move as it is made.
pub trait Witness<'a, S> {
    fn see(&mut self, part: Part<'a>, at: &S);

    /// A `then` or an `enter` that makes no difference to the witness is passed over.
    fn minds(&self, _outcome: &Outcome) -> bool {
        true
    }
}

impl<'a, S, F: FnMut(Part<'a>, &S)> Witness<'a, S> for F {
    fn see(&mut self, part: Part<'a>, at: &S) {
        self(part, at);
    }
}

impl Story {
    /// The position after a choice, and where it led. For a death or an ending, it is the position
    /// in which that happens.
    pub fn follow(&self, from: &Position, choice: Id<Choice>) -> (Position, Leads) {
        self.play(from, choice, |_, _| {})
    }

    /// The same, with each part shown to `see` in the position that it leaves.
    pub fn play<'a>(
        &'a self,
        from: &Position,
        choice: Id<Choice>,
        mut see: impl FnMut(Part<'a>, &Position),
    ) -> (Position, Leads) {
        let mut at = from.clone();
        let Choice { does, stows, .. } = &self.choices[choice];
        if let Some(stowing) = stows {
            stowing.apply(&mut at);
            see(Part::Happened(does), &at);
            return (at, Leads::Nowhere);
        }
        for thing in self.to_fetch(from, choice) {
            see(Part::Fetched(thing), &at);
            at.left.retain(|left| left.0 != thing);
        }
        let leads = self.take_turn(&mut at, does, &mut see);
        (at, leads)
    }

    pub(super) fn take_turn<'a>(
        &'a self,
        at: &mut Position,
        does: &'a Outcome,
        witness: &mut impl Witness<'a, Position>,
    ) -> Leads {
        let first = self.act(at, does, witness);
        self.timers.iter().fold(first, |leads, timer| match leads.is_final() {
            true => leads,
            false => leads.then(self.tick(at, timer, witness)),
        })
    }

    pub fn tick<'a, S: State>(
        &'a self,
        at: &mut S,
        timer: &'a Timer,
        witness: &mut impl Witness<'a, S>,
    ) -> Leads {
        let slot = Slot::Variable(timer.moves_left);
        match at.get(slot) {
            0 => {}
            1 => {
                at.set(slot, timer.restart);
                if witness.minds(&timer.does) && timer.does.when.holds(at) {
                    let leads = self.act(at, &timer.does, witness);
                    // Started again by its own outcome, it has had its tick for this move.
                    if timer.does.with_sequels().iter().any(|one| starts(one, slot)) {
                        let full = self.variables[timer.moves_left].values.len() as Value - 2;
                        at.set(slot, at.get(slot).min(full));
                    }
                    return leads;
                }
            }
            left => {
                at.set(slot, left - 1);
                witness.see(Part::Ticked(timer), at);
            }
        }
        Leads::Nowhere
    }

    /// An outcome and all that follows from it, but for the timers.
    pub fn act<'a, S: State>(
        &'a self,
        at: &mut S,
        outcome: &'a Outcome,
        witness: &mut impl Witness<'a, S>,
    ) -> Leads {
        let leads = self.happen(at, outcome, witness);
        let Some(scene) = self.arrive(at, leads, witness) else { return leads };
        let onward = self.sequels(at, &self.scenes[scene].enter, Leads::Nowhere, witness);
        self.arrive(at, onward, witness);
        leads.then(onward)
    }

    fn happen<'a, S: State>(
        &'a self,
        at: &mut S,
        outcome: &'a Outcome,
        witness: &mut impl Witness<'a, S>,
    ) -> Leads {
        for &change in &outcome.changes {
            let value = match change {
                Change::Set(_, value) => value,
                Change::Step(id, by) => self.variables[id].stepped(at.get(change.slot()), by),
            };
            at.set(change.slot(), value);
        }
        witness.see(Part::Happened(outcome), at);
        self.sequels(at, &outcome.then, outcome.leads, witness)
    }

    /// Of all that they lead to, the last counts.
    fn sequels<'a, S: State>(
        &'a self,
        at: &mut S,
        outcomes: &'a [Outcome],
        mut leads: Leads,
        witness: &mut impl Witness<'a, S>,
    ) -> Leads {
        for outcome in outcomes {
            if !leads.is_final() && witness.minds(outcome) && outcome.when.holds(at) {
                match self.happen(at, outcome, witness) {
                    Leads::Nowhere => {}
                    later => leads = later,
                }
            }
        }
        leads
    }

    fn arrive<'a, S: State>(
        &'a self,
        at: &mut S,
        leads: Leads,
        witness: &mut impl Witness<'a, S>,
    ) -> Option<Id<Scene>> {
        if let Leads::Stage(stage) = leads {
            at.set(Slot::Stage, stage.value());
        }
        let scene = self.destination(leads).inspect(|scene| at.set(Slot::Scene, scene.value()));
        if leads != Leads::Nowhere {
            witness.see(Part::Led(leads), at);
        }
        scene
    }

    pub fn destination(&self, leads: Leads) -> Option<Id<Scene>> {
        match leads {
            Leads::Scene(scene) => Some(scene),
            Leads::Stage(stage) => Some(self.stages[stage].scene),
            Leads::Nowhere | Leads::Death(_) | Leads::Ending(_) => None,
        }
    }
}

fn starts(outcome: &Outcome, timer: Slot) -> bool {
    outcome.changes.iter().any(|change| change.slot() == timer)
}
