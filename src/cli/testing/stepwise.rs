//! Plays a test that is more than a pipe's input: one on the full screen, or at a table of its own.

use std::io::Write;

use ratatui::buffer::Buffer;

use super::action::{Action, Spot};
use super::fault::Fault;
use super::test::Test;
use crate::arcade::{Arcade, Capture, Reply, Start};
use crate::art::Input;
use crate::engine::{Failure, Player, Seat, text};
use crate::lines::{StepwiseSeat, Topic};
use crate::net::Destination;
use crate::net::server::SimulatedServer;
use crate::tui::Simulation;

enum Person<'a> {
    OnScreen(Box<Simulation<'a>>),
    InLines(Box<StepwiseSeat<'a>>),
}

/// Everybody whom a test speaks for, and what has been seen so far.
pub struct Stepwise<'a> {
    people: Vec<(Seat, Person<'a>)>,
    /// The place among those of the one who is acting.
    acting: usize,
    server: Option<SimulatedServer>,
    capture: Capture,
}

/// The seats that people have at the table that a test starts with. Without one, there is a person.
pub fn seats_of(start: &Start) -> Vec<Seat> {
    let table = match start {
        Start::Connect(Destination::New(request, _)) => request.clone().table(),
        _ => None,
    };
    let players = table.map_or(vec![Player::Human], |(_, players, _)| players);
    Seat::all(players.len()).filter(|seat| players[seat.index()] == Player::Human).collect()
}

impl<'a> Stepwise<'a> {
    /// There is an arcade for each of [`seats_of`] the start.
    pub fn open(
        test: &Test,
        arcades: &'a mut [Arcade],
        start: &Start,
        server: Option<SimulatedServer>,
        capture: &Capture,
    ) -> Result<Self, Failure> {
        let person = |(seat, arcade)| {
            let person = match (test.screen, start.clone()) {
                (Some(area), start) => {
                    Person::OnScreen(Simulation::open(arcade, start, area)?.into())
                }
                (None, Start::Connect(table)) => {
                    Person::InLines(StepwiseSeat::take(arcade, table)?.into())
                }
                (None, _) => return Err(Failure::Unusable("That command hosts no table.".into())),
            };
            Ok((seat, person))
        };
        let people =
            seats_of(start).into_iter().zip(arcades).map(person).collect::<Result<_, _>>()?;
        if let Some(server) = &server {
            server.wait(std::time::Duration::ZERO);
        }
        Ok(Self { people, acting: 0, server, capture: capture.clone() })
    }

    /// Returns the screens for a picture: the snapshots, or if there are none, every step's.
    pub fn play(mut self, test: &Test) -> Result<Vec<Buffer>, Fault> {
        let at = |number| move |failure: Failure| Fault::new(number, failure);
        let mut screens = Vec::new();
        let opening = self.reply(0, None).map_err(at(test.run_line.unwrap_or(1)))?;
        screens.extend(opening.filter(|_| test.first_snapshot().is_none()));
        for (step, action) in test.actions().filter(|(step, _)| !step.text.is_empty()) {
            if let Action::Snapshot = action {
                screens.extend(self.snapshot().map_err(at(step.number))?);
            } else if self.is_open() || matches!(action, Action::As(_)) {
                self.act(action, step.number)?;
                let typed = if let Action::Type(line) = action { Some(&**line) } else { None };
                let screen = self.reply(step.number, typed).map_err(at(step.number))?;
                screens.extend(screen.filter(|_| test.first_snapshot().is_none()));
            } else {
                break;
            }
        }
        Ok(screens)
    }

    fn is_open(&self) -> bool {
        match &self.people[self.acting].1 {
            Person::OnScreen(screen) => screen.is_open(),
            Person::InLines(seat) => !seat.has_left,
        }
    }

    fn act(&mut self, action: &Action, number: usize) -> Result<(), Fault> {
        if let Action::As(seat) = action {
            let nobody = || Fault::new(number, format!("No person has seat {seat} at this table."));
            self.acting = self.people.iter().position(|(own, _)| own == seat).ok_or_else(nobody)?;
        }
        if let (Action::Wait(time), Some(server)) = (action, &self.server) {
            server.wait(*time);
        }
        match (&mut self.people[self.acting].1, action) {
            (Person::OnScreen(screen), _) => act_on(screen, action)
                .map_err(|why| Fault::new(number, why).showing(&screen.rows().join("\n"))),
            (Person::InLines(_), Action::As(seat)) => {
                writeln!(self.capture, "#as {seat}").map_err(|error| Fault::new(number, error))
            }
            (Person::InLines(_), _) => Ok(()),
        }
    }

    /// Notes how things stand for whoever is acting, and returns their screen if they have one.
    fn reply(&mut self, number: usize, typed: Option<&str>) -> Result<Option<Buffer>, Failure> {
        let screen = match &mut self.people[self.acting].1 {
            Person::InLines(seat) => return seat.go_on(number, typed).map(|()| None),
            Person::OnScreen(screen) => screen,
        };
        screen.settle();
        let (said, refusal) = (screen.rows().join("\n"), screen.take_refusal());
        let topic = screen.game().map_or(Topic::Menu, Topic::Game);
        let (mut object, has_won) = (topic.object(number), topic.has_won());
        object.error.clone_from(&refusal);
        let mut captured = self.capture.captured.borrow_mut();
        let printed = captured.output.len();
        captured.read.push((number, printed));
        captured.replies.push(Reply {
            line: number,
            said,
            refusal,
            object: text::json(&object)?,
            has_won,
        });
        Ok(Some(screen.screen.clone()))
    }

    fn snapshot(&mut self) -> Result<Option<Buffer>, Failure> {
        let Person::OnScreen(screen) = &self.people[self.acting].1 else { return Ok(None) };
        writeln!(self.capture, "{}\n", screen.rows().join("\n"))?;
        Ok(Some(screen.screen.clone()))
    }
}

fn act_on(screen: &mut Simulation, action: &Action) -> Result<(), String> {
    let inputs = match action {
        Action::Type(line) => {
            let line = crate::engine::typed::before_comment(line);
            line.chars().map(Input::Char).chain([Input::Enter]).collect()
        }
        Action::Keys(keys) => {
            press_each(screen, keys);
            Vec::new()
        }
        Action::Click(spot) => {
            let at = match spot {
                Spot::At(at) => *at,
                Spot::On(text) => screen
                    .place_of(text)
                    .ok_or(format!("The screen has no \"{text}\" to click."))?,
            };
            vec![Input::Click(at), Input::Release(at)]
        }
        &Action::Drag(from, to) => vec![Input::Click(from), Input::Hover(to), Input::Release(to)],
        Action::Resize(area) => {
            screen.resize(*area);
            Vec::new()
        }
        Action::Wait(time) => {
            screen.wait(*time);
            Vec::new()
        }
        Action::As(_) | Action::Snapshot => Vec::new(),
    };
    inputs.into_iter().for_each(|input| screen.press(input));
    Ok(())
}

/// Each key waits for the screen to be at rest, but a digit follows at once, as in a cell's name.
fn press_each(screen: &mut Simulation, keys: &[Input]) {
    for key in keys {
        if !matches!(key, Input::Char('0'..='9')) {
            screen.settle();
        }
        screen.press(key.clone());
    }
}
