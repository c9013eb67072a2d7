//! A game's text and screen, with the game's type erased. It knows only what updates tell it.

use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Rect;

use super::text::{Conclusion, Thought};
use super::{
    AnyView, Audience, Beat, Command, Figure, Moment, Passage, Playable, Read, Reading, Response,
    Screen, ScreenContext, Summary, Text, TextContext, Then, Update,
};
use crate::art::{Canvas, Input, Tone};
use crate::engine::{Cancelled, Failure, Job, Progress, Refusal, Seat, Turn};
use crate::store::settings::Preference;

const RECAPPED_EVENTS: usize = 4;

/// A reading whose moves are text, and whose thought waits inside the presenter.
pub type Reply = Result<Reading<String, ()>, Refusal>;

/// Tells, draws and reads a game for one seat.
pub trait Presenter {
    /// Takes in a move, an undo or another seat's view, and narrates it.
    fn update(&mut self, update: Update) -> Result<Vec<Passage>, Failure>;
    fn heard(&self) -> usize;
    fn seat(&self) -> Seat;
    fn turn(&self) -> &Turn;
    fn view(&self) -> &AnyView;
    fn audience(&self) -> &Audience;
    fn audience_mut(&mut self) -> &mut Audience;

    fn open(&mut self) -> Vec<Passage>;
    /// Tells the last few events again, for somebody who has just sat down.
    fn recap(&mut self) -> Vec<Passage>;
    fn describe(&self) -> Vec<Passage>;
    fn prompt(&self) -> Vec<Passage>;
    /// The legal moves, as they can be typed.
    fn moves(&self) -> Vec<String>;
    /// See [`super::Extras::routine`].
    fn routine(&self) -> Option<Preference>;
    /// A recorded move, as it could have been typed.
    fn typed(&self, recorded: &str) -> String;
    fn claims(&self, line: &str) -> bool;
    fn read(&mut self, line: &str, reaction: Option<Duration>) -> Reply;
    fn hint(&mut self) -> Reply;
    /// Carries on from a [`Then::Think`], once its work is done.
    fn conclude(&mut self) -> Option<Reply>;
    /// The work of a [`Then::Think`] that has yet to be concluded.
    fn thought(&self) -> Option<&Progress>;
    fn stop_thinking(&mut self);
    fn summary(&self) -> Summary;
    fn standing(&self) -> Option<Figure>;
    /// The names of the trophies that this game earns.
    fn trophies(&self) -> Vec<&'static str>;
    /// The keys of what it has found for the collections.
    fn found(&self) -> Vec<String>;

    fn draw(&mut self, moment: Moment, canvas: &mut Canvas, area: Rect);
    fn draw_result(&mut self, moment: Moment, canvas: &mut Canvas, area: Rect);
    fn input(&mut self, moment: Moment, input: &Input) -> Response;
    fn keys(&self, moment: Moment) -> Vec<Command>;
    fn columns(&self, moment: Moment) -> u8;
    fn beat(&mut self, moment: Moment) -> Beat;
    fn refresh(&mut self, moment: Moment);
    fn is_modal(&self, moment: Moment) -> bool;
    fn caption(&self, moment: Moment) -> String;
    fn accent(&self, moment: Moment) -> Tone;
}

pub(super) struct TypedPresenter<G: Playable> {
    known: Known<G>,
    text: G::Text,
    screen: G::Screen,
    thought: Option<Job<Result<Conclusion<G>, Cancelled>>>,
}

struct Known<G: Playable> {
    setup: Arc<G::Setup>,
    audience: Audience,
    seat: Seat,
    turn: Turn,
    /// The view as it came, with any fields that only a newer server knows.
    told: AnyView,
    view: Arc<G::View>,
    before: Option<Arc<G::View>>,
    events: Vec<G::Event>,
    /// Where the latest move's events begin.
    fresh: usize,
}

impl<G: Playable> Known<G> {
    fn text_context(&self) -> TextContext<'_, G> {
        let Self { setup, audience, seat, turn, view, events, .. } = self;
        TextContext { setup, seat: *seat, view, events, turn, audience, reaction: None }
    }

    fn screen_context<'a>(&'a self, text: &'a G::Text, moment: Moment<'a>) -> ScreenContext<'a, G> {
        let before = self.before.as_ref().unwrap_or(&self.view);
        ScreenContext {
            known: self.text_context(),
            text,
            before,
            fresh: &self.events[self.fresh..],
            moment,
        }
    }
}

impl<G: Playable> TypedPresenter<G> {
    pub(super) fn new(
        setup: Arc<G::Setup>,
        audience: Audience,
        first: Update,
    ) -> Result<Self, Failure> {
        let (view, events) = (first.view.typed()?, events_of::<G>(&first)?);
        let Update { seat, turn, view: told, .. } = first;
        let fresh = events.len();
        let known = Known { setup, audience, seat, turn, told, view, before: None, events, fresh };
        Ok(Self { known, text: G::Text::default(), screen: G::Screen::default(), thought: None })
    }

    fn erase(&mut self, read: Read<G>) -> Reply {
        let Reading { say, then, aided, rest } = read?;
        let as_text = |moves: Vec<G::Move>| moves.iter().map(ToString::to_string).collect();
        let then = match then {
            Then::Nothing => Then::Nothing,
            Then::Play(moves) => Then::Play(as_text(moves)),
            Then::Demonstrate(moves) => Then::Demonstrate(as_text(moves)),
            Then::Undo(moves) => Then::Undo(moves),
            Then::Offer(line) => Then::Offer(line),
            Then::Think(Thought(work)) => {
                self.thought = Some(self.known.audience.runner.start(work));
                Then::Think(())
            }
        };
        Ok(Reading { say, then, aided, rest })
    }
}

fn events_of<G: Playable>(update: &Update) -> serde_json::Result<Vec<G::Event>> {
    update.events.iter().map(|event| serde_json::from_str(event.get())).collect()
}

impl<G: Playable> Presenter for TypedPresenter<G> {
    fn update(&mut self, update: Update) -> Result<Vec<Passage>, Failure> {
        let (view, events) = (update.view.typed()?, events_of::<G>(&update)?);
        let known = &mut self.known;
        let undone = update.after < known.events.len();
        let before = std::mem::replace(&mut known.view, view);
        known.before = (!undone && update.seat == known.seat).then_some(before);
        (known.seat, known.turn, known.told) = (update.seat, update.turn, update.view);
        known.events.truncate(update.after);
        known.fresh = known.events.len();
        known.events.extend(events);
        self.thought = None;

        let cx = known.text_context();
        let mut said = if undone { self.text.undone(&cx) } else { Vec::new() };
        for event in &known.events[known.fresh..] {
            said.extend(self.text.narrate(&cx, event));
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

    fn view(&self) -> &AnyView {
        &self.known.told
    }

    fn audience(&self) -> &Audience {
        &self.known.audience
    }

    fn audience_mut(&mut self) -> &mut Audience {
        &mut self.known.audience
    }

    fn open(&mut self) -> Vec<Passage> {
        self.text.open(&self.known.text_context())
    }

    fn recap(&mut self) -> Vec<Passage> {
        let cx = self.known.text_context();
        let last = &cx.events[cx.events.len().saturating_sub(RECAPPED_EVENTS)..];
        let told = last.iter().flat_map(|event| self.text.narrate(&cx, event));
        told.filter(|passage| matches!(passage, Passage::Prose(_))).collect()
    }

    fn describe(&self) -> Vec<Passage> {
        self.text.describe(&self.known.text_context())
    }

    fn prompt(&self) -> Vec<Passage> {
        self.text.prompt(&self.known.text_context())
    }

    fn moves(&self) -> Vec<String> {
        let cx = self.known.text_context();
        cx.moves().iter().map(|mv| (G::EXTRAS.as_typed)(cx.setup, mv)).collect()
    }

    fn routine(&self) -> Option<Preference> {
        (G::EXTRAS.routine)(&self.known.view)
    }

    fn typed(&self, recorded: &str) -> String {
        let typed = |mv: G::Move| (G::EXTRAS.as_typed)(&self.known.setup, &mv);
        recorded.parse().map_or_else(|_| recorded.to_owned(), typed)
    }

    fn claims(&self, line: &str) -> bool {
        (G::EXTRAS.claims)(&self.known.text_context(), line)
    }

    fn read(&mut self, line: &str, reaction: Option<Duration>) -> Reply {
        let read = self.text.read(&TextContext { reaction, ..self.known.text_context() }, line);
        self.erase(read)
    }

    fn hint(&mut self) -> Reply {
        let read = self.text.hint(&self.known.text_context());
        self.erase(read)
    }

    fn conclude(&mut self) -> Option<Reply> {
        let conclusion = self.thought.as_mut()?.take()?;
        self.thought = None;
        let read = conclusion.ok()?(&mut self.text, &self.known.text_context());
        Some(self.erase(read))
    }

    fn thought(&self) -> Option<&Progress> {
        self.thought.as_ref().map(Job::progress)
    }

    fn stop_thinking(&mut self) {
        self.thought = None;
    }

    fn summary(&self) -> Summary {
        self.text.summary(&self.known.text_context())
    }

    fn trophies(&self) -> Vec<&'static str> {
        let cx = self.known.text_context();
        G::REWARDS.trophies.iter().filter(|it| (it.is_earned)(&cx)).map(|it| it.name).collect()
    }

    fn found(&self) -> Vec<String> {
        (G::REWARDS.found)(&self.known.text_context())
    }

    fn standing(&self) -> Option<Figure> {
        self.text.standing(&self.known.text_context())
    }

    fn draw(&mut self, moment: Moment, canvas: &mut Canvas, area: Rect) {
        self.screen.draw(&self.known.screen_context(&self.text, moment), canvas, area);
    }

    fn draw_result(&mut self, moment: Moment, canvas: &mut Canvas, area: Rect) {
        self.screen.draw_result(&self.known.screen_context(&self.text, moment), canvas, area);
    }

    fn input(&mut self, moment: Moment, input: &Input) -> Response {
        self.screen.input(&self.known.screen_context(&self.text, moment), input)
    }

    fn keys(&self, moment: Moment) -> Vec<Command> {
        self.screen.keys(&self.known.screen_context(&self.text, moment))
    }

    fn columns(&self, moment: Moment) -> u8 {
        self.screen.columns(&self.known.screen_context(&self.text, moment))
    }

    fn beat(&mut self, moment: Moment) -> Beat {
        self.screen.beat(&self.known.screen_context(&self.text, moment))
    }

    fn refresh(&mut self, moment: Moment) {
        self.screen.refresh(&self.known.screen_context(&self.text, moment))
    }

    fn is_modal(&self, moment: Moment) -> bool {
        (G::EXTRAS.is_modal)(&self.screen, &self.known.screen_context(&self.text, moment))
    }

    fn caption(&self, moment: Moment) -> String {
        self.screen.caption(&self.known.screen_context(&self.text, moment))
    }

    fn accent(&self, moment: Moment) -> Tone {
        self.screen.accent(&self.known.screen_context(&self.text, moment))
    }
}
