//! A character's round of scenes, which is a timer that takes one step of it after each move.

use super::fields::Field;
use super::{Loader, slug};
use crate::engine::grammar::capitalised;
use crate::games::jacques::story::{
    Change, Condition, Id, Outcome, Prose, Scene, Slot, Spot, Thing, Timer, Value, Variable,
    VariableKind,
};

const MOST_STOPS: usize = 99;

impl Loader<'_> {
    pub fn read_routes(&mut self) {
        for thing in self.story.things.ids() {
            let table = self.entries[thing.index()].table.clone();
            let stops: Vec<_> =
                table.get("route").members().iter().map(|stop| self.link("scene", stop)).collect();
            match self.story.things[thing].spot.filter(|_| table.get("route").is_present()) {
                Some(spot) if (2..=MOST_STOPS).contains(&stops.len()) => {
                    self.add_route(thing, spot, &stops, &table)
                }
                Some(_) => table.get("route").fault(
                    format!("a route has from 2 to {MOST_STOPS} scenes"),
                    "write route = [\"hall\", \"yard\"]",
                ),
                None => {}
            }
        }
    }

    fn add_route(
        &mut self,
        thing: Id<Thing>,
        spot: Id<Variable>,
        stops: &[Id<Scene>],
        table: &Field,
    ) {
        let Thing { label, the, .. } = &self.story.things[thing];
        let (name, the) = (slug(label), capitalised(the));
        let [leaves, arrives] =
            [("leaves", "goes out"), ("arrives", "comes in")].map(|(key, usual)| {
                match table.get(key) {
                    own if own.is_present() => self.prose(&own),
                    _ => Prose::plain(format!("{the} {usual}.")),
                }
            });
        stops
            .iter()
            .for_each(|&stop| self.allow_spot(spot, Spot::Scene(stop), &table.without("at")));
        if !table.get("at").is_present() {
            self.story.variables[spot].starts = vec![Spot::Scene(stops[0]).value()];
        }
        let progress = self.add_variable(
            format!("{name}-stop"),
            VariableKind::Cycle,
            stops.len() as Value - 1,
            0,
        );
        let step = |instead: Option<Outcome>, (count, &from): (usize, &Id<Scene>)| {
            let to = stops[(count + 1) % stops.len()];
            let seen = |(scene, text): (Id<Scene>, &Prose)| Outcome {
                when: Condition::scene(scene),
                text: text.clone(),
                ..Outcome::default()
            };
            Some(Outcome {
                // Once a move has put it somewhere else, it stays there.
                when: Condition::is(Slot::Variable(progress), count as Value)
                    .and(Condition::is(Slot::Variable(spot), Spot::Scene(from).value())),
                changes: vec![
                    Change::Add(progress, 1),
                    Change::Set(Slot::Variable(spot), Spot::Scene(to).value()),
                ],
                then: [(from, &leaves), (to, &arrives)]
                    .into_iter()
                    .filter(|_| from != to)
                    .map(seen)
                    .collect(),
                instead: instead.map(Box::new),
                ..Outcome::default()
            })
        };
        let does = stops.iter().enumerate().fold(None, step).unwrap_or_default();
        let moves_left = self.add_variable(format!("{name}-route"), VariableKind::Timer, 2, 1);
        self.story.timers.push(Timer { moves_left, restart: 1, meanwhile: Prose::default(), does });
    }

    fn add_variable(
        &mut self,
        name: String,
        kind: VariableKind,
        most: Value,
        start: Value,
    ) -> Id<Variable> {
        let values = (0..=most).map(|value| (value, value.to_string())).collect();
        let variable = self.story.variables.add(Variable {
            name: name.clone(),
            kind,
            values,
            starts: vec![start],
        });
        self.variables.entry(name).or_insert(variable);
        variable
    }
}
