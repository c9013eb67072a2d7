//! A game's text and screen, with the game's type erased. It knows only what updates tell it.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use ratatui::layout::Rect;
use serde_json::value::RawValue;

use super::{
    Audience, Beat, Cabinet, Command, Moment, Passage, Read, Reading, Response, Scene, Screen,
    Stage, Summary, Text, Then, Update,
};
use crate::art::{Canvas, Input, Tone};
use crate::engine::{Failure, Refusal, Seat, Turn};

/// A reading whose moves are text, and whose thought waits inside the presenter.
pub type Reply = Result<Reading<String, ()>, Refusal>;

pub trait Presenter {
    /// Takes in a move, an undo or another seat's view, and narrates it.
    fn update(&mut self, update: Update) -> Result<Vec<Passage>, Failure>;
    fn heard(&self) -> usize;
    fn seat(&self) -> Seat;
    fn turn(&self) -> &Turn;
    fn view(&self) -> &RawValue;
    fn audience(&self) -> &Audience;
    fn audience_mut(&mut self) -> &mut Audience;

    fn open(&mut self) -> Vec<Passage>;
    fn describe(&self) -> Vec<Passage>;
    fn prompt(&self) -> Vec<Passage>;
    /// The legal moves, as they can be typed.
    fn moves(&self) -> Vec<String>;
    /// A recorded move, as it could have been typed.
    fn typed(&self, recorded: &str) -> String;
    fn claims(&self, line: &str) -> bool;
    fn read(&mut self, line: &str, reaction: Option<Duration>) -> Reply;
    fn hint(&mut self) -> Reply;
    /// Carries on once the task of a [`Then::Think`] has been run.
    fn conclude(&mut self) -> Reply;
    fn summary(&self) -> Summary;

    fn draw(&mut self, moment: Moment, canvas: &mut Canvas, area: Rect);
    fn draw_result(&mut self, moment: Moment, canvas: &mut Canvas, area: Rect);
    fn input(&mut self, moment: Moment, input: &Input) -> Response;
    fn keys(&self, moment: Moment) -> Vec<Command>;
    fn beat(&mut self, moment: Moment) -> Beat;
    fn poll(&mut self, moment: Moment) -> bool;
    fn has_the_floor(&self, moment: Moment) -> bool;
    fn caption(&self, moment: Moment) -> String;
    fn accent(&self, moment: Moment) -> Tone;
}

type Thought<G> = <<G as Cabinet>::Text as Text<G>>::Thought;

pub(super) struct Showing<G: Cabinet> {
    known: Known<G>,
    text: G::Text,
    screen: G::Screen,
    thought: Option<Receiver<Thought<G>>>,
}

struct Known<G: Cabinet> {
    kit: Arc<G::Kit>,
    audience: Audience,
    seat: Seat,
    turn: Turn,
    json: Box<RawValue>,
    view: G::View,
    before: Option<G::View>,
    events: Vec<G::Event>,
    /// Where the latest move's events begin.
    fresh: usize,
}

impl<G: Cabinet> Known<G> {
    fn scene(&self) -> Scene<'_, G> {
        let Self { kit, audience, seat, turn, view, events, .. } = self;
        Scene { kit, seat: *seat, view, events, turn, audience, reaction: None }
    }

    fn stage<'a>(&'a self, text: &'a G::Text, moment: Moment<'a>) -> Stage<'a, G> {
        let before = self.before.as_ref().unwrap_or(&self.view);
        Stage { scene: self.scene(), text, before, fresh: &self.events[self.fresh..], moment }
    }
}

impl<G: Cabinet> Showing<G> {
    pub(super) fn new(
        kit: Arc<G::Kit>,
        audience: Audience,
        first: Update,
    ) -> Result<Self, Failure> {
        let (view, events) = decode::<G>(&first)?;
        let Update { seat, turn, view: json, .. } = first;
        let fresh = events.len();
        let known = Known { kit, audience, seat, turn, json, view, before: None, events, fresh };
        Ok(Self { known, text: G::Text::default(), screen: G::Screen::default(), thought: None })
    }

    fn erase(&mut self, read: Read<G>) -> Reply {
        let Reading { say, then, aided } = read?;
        let then = match then {
            Then::Nothing => Then::Nothing,
            Then::Play(moves) => Then::Play(moves.iter().map(ToString::to_string).collect()),
            Then::Undo(moves) => Then::Undo(moves),
            Then::Offer(line) => Then::Offer(line),
            Then::Think(work) => {
                let (sender, thought) = mpsc::channel();
                self.thought = Some(thought);
                Then::Think(Box::new(move |progress| drop(sender.send(work(progress)))))
            }
        };
        Ok(Reading { say, then, aided })
    }
}

fn decode<G: Cabinet>(update: &Update) -> Result<(G::View, Vec<G::Event>), Failure> {
    let events = update.events.iter().map(|event| serde_json::from_str(event.get()));
    Ok((serde_json::from_str(update.view.get())?, events.collect::<Result<_, _>>()?))
}

impl<G: Cabinet> Presenter for Showing<G> {
    fn update(&mut self, update: Update) -> Result<Vec<Passage>, Failure> {
        let (view, events) = decode::<G>(&update)?;
        let known = &mut self.known;
        let undone = update.after < known.events.len();
        let before = std::mem::replace(&mut known.view, view);
        known.before = (!undone && update.seat == known.seat).then_some(before);
        (known.seat, known.turn, known.json) = (update.seat, update.turn, update.view);
        known.events.truncate(update.after);
        known.fresh = known.events.len();
        known.events.extend(events);
        self.thought = None;

        let scene = known.scene();
        let mut said = if undone { self.text.undone(&scene) } else { Vec::new() };
        for event in &known.events[known.fresh..] {
            said.extend(self.text.narrate(&scene, event));
        }
        Ok(said)
    }

    fn heard(&self) -> usize {
        self.known.events.len()
    }

    fn seat(&self) -> Seat {
        self.known.seat
    }

    fn turn(&self) -> &Turn {
        &self.known.turn
    }

    fn view(&self) -> &RawValue {
        &self.known.json
    }

    fn audience(&self) -> &Audience {
        &self.known.audience
    }

    fn audience_mut(&mut self) -> &mut Audience {
        &mut self.known.audience
    }

    fn open(&mut self) -> Vec<Passage> {
        self.text.open(&self.known.scene())
    }

    fn describe(&self) -> Vec<Passage> {
        self.text.describe(&self.known.scene())
    }

    fn prompt(&self) -> Vec<Passage> {
        self.text.prompt(&self.known.scene())
    }

    fn moves(&self) -> Vec<String> {
        let scene = self.known.scene();
        scene.moves().iter().map(|mv| self.text.typed(&scene, mv)).collect()
    }

    fn typed(&self, recorded: &str) -> String {
        let typed = |mv: G::Move| self.text.typed(&self.known.scene(), &mv);
        recorded.parse().map_or_else(|_| recorded.to_owned(), typed)
    }

    fn claims(&self, line: &str) -> bool {
        self.text.claims(&self.known.scene(), line)
    }

    fn read(&mut self, line: &str, reaction: Option<Duration>) -> Reply {
        let read = self.text.read(&Scene { reaction, ..self.known.scene() }, line);
        self.erase(read)
    }

    fn hint(&mut self) -> Reply {
        let read = self.text.hint(&self.known.scene());
        self.erase(read)
    }

    fn conclude(&mut self) -> Reply {
        let Some(thought) = self.thought.take().and_then(|thought| thought.try_recv().ok()) else {
            return Ok(Reading::default());
        };
        let read = self.text.conclude(&self.known.scene(), thought);
        self.erase(read)
    }

    fn summary(&self) -> Summary {
        self.text.summary(&self.known.scene())
    }

    fn draw(&mut self, moment: Moment, canvas: &mut Canvas, area: Rect) {
        self.screen.draw(&self.known.stage(&self.text, moment), canvas, area);
    }

    fn draw_result(&mut self, moment: Moment, canvas: &mut Canvas, area: Rect) {
        self.screen.draw_result(&self.known.stage(&self.text, moment), canvas, area);
    }

    fn input(&mut self, moment: Moment, input: &Input) -> Response {
        self.screen.input(&self.known.stage(&self.text, moment), input)
    }

    fn keys(&self, moment: Moment) -> Vec<Command> {
        self.screen.keys(&self.known.stage(&self.text, moment))
    }

    fn beat(&mut self, moment: Moment) -> Beat {
        self.screen.beat(&self.known.stage(&self.text, moment))
    }

    fn poll(&mut self, moment: Moment) -> bool {
        self.screen.poll(&self.known.stage(&self.text, moment))
    }

    fn has_the_floor(&self, moment: Moment) -> bool {
        self.screen.has_the_floor(&self.known.stage(&self.text, moment))
    }

    fn caption(&self, moment: Moment) -> String {
        self.screen.caption(&self.known.stage(&self.text, moment))
    }

    fn accent(&self, moment: Moment) -> Tone {
        self.screen.accent(&self.known.stage(&self.text, moment))
    }
}
