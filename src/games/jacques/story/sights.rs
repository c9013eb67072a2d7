//! What is lying about, in words.

use super::{Id, Position, Spot, Status, Story, Thing};
use crate::engine::grammar::{capitalised, list};

impl Story {
    /// The paragraph that follows a scene's own text. It is empty if there is nothing to add.
    pub fn sights(&self, at: &Position) -> String {
        let (mut sentences, mut listed) = (Vec::new(), Vec::new());
        let scenery = self.scenes[at.scene].scope.things.iter().chain(&self.everywhere.things);
        let fixed = scenery.copied().filter(|&thing| self.things[thing].is_listed_scenery());
        let in_sight: Vec<_> = fixed
            .filter(|&thing| self.is_in_sight(thing, at))
            .chain(self.lying_about(at))
            .collect();
        for &thing in in_sight.iter().filter(|&&thing| !matches!(self.spot(thing, at), Spot::In(_)))
        {
            let Thing { here, held, is_hidden, the, .. } = &self.things[thing];
            match (at.left_at(thing), here.applies(at)) {
                (None, true) => sentences.extend(here.paragraphs(at)),
                (None, false) if held.is_none() || *is_hidden => {}
                _ => listed.push(the),
            }
        }
        sentences
            .extend((!listed.is_empty()).then(|| format!("You can see {}.", list(listed, "and"))));
        let is_listed = |thing| !self.things[thing].is_hidden || at.left_at(thing).is_some();
        sentences.extend(in_sight.iter().filter_map(|&holder| self.holding(holder, at, is_listed)));
        let seats = self.until_leaving.iter().filter(|&&fact| at.facts.has(fact));
        let seat = seats.filter_map(|&fact| {
            self.things.iter().find(|thing| thing.status(Status::Occupied) == Some(fact))
        });
        sentences.extend(
            seat.map(|seat| format!("You are {} {}.", seat.entered().preposition(), seat.the)),
        );
        sentences.join(" ")
    }

    /// What a close look finds in or on a thing.
    pub fn contents(&self, holder: Id<Thing>, at: &Position) -> Option<String> {
        self.holding(holder, at, |_| true)
    }

    fn holding(
        &self,
        holder: Id<Thing>,
        at: &Position,
        is_listed: impl Fn(Id<Thing>) -> bool,
    ) -> Option<String> {
        let preposition = capitalised(self.things[holder].holds?.preposition());
        let inside = self.lying_about(at).filter(|&thing| self.spot(thing, at) == Spot::In(holder));
        let names = list(
            inside.filter(|&thing| is_listed(thing)).map(|thing| &self.things[thing].the),
            "and",
        );
        (!names.is_empty())
            .then(|| format!("{preposition} {} you see {names}.", self.things[holder].the))
    }
}
