//! What a move does: the choice, its `then`, the arrival, the scene's `enter`, and the timers.

use super::{
    Change, Choice, Id, Leads, Outcome, Part, Position, Scene, Slot, Spot, State, Story, Timer,
    Value,
};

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
        let Choice { does, placement, .. } = &self.choices[choice];
        if let Some(placement) = placement {
            placement.apply(&mut at);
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
                if witness.minds(&timer.does)
                    && let Some(does) = timer.does.that_applies(at)
                {
                    let leads = self.act(at, does, witness);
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
                Change::Add(id, by) => self.variables[id].stepped(at.get(change.slot()), by),
                Change::PutHere(_) => Spot::Scene(Id::at(at.get(Slot::Scene) as usize)).value(),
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
            if !leads.is_final()
                && witness.minds(outcome)
                && let Some(outcome) = outcome.that_applies(at)
            {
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
        for &fact in self.until_leaving.iter().filter(|_| scene.is_some()) {
            at.set(Slot::Fact(fact), 0);
        }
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
