//! A game's text and screen, with the game's type erased. It knows only what updates tell it.

use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Rect;

use super::text::{Conclusion, PendingReply};
use super::{
    AnyView, Audience, Beat, Command, Figure, Moment, Passage, Performance, Playable, Read,
    Reading, Response, Roster, Screen, ScreenContext, Sequel, Summary, Text, TextContext, Then,
    Update,
};
use crate::art::{Canvas, Input, Tone};
use crate::engine::{Cancelled, Failure, Job, Progress, Refusal, Seat, Turn};
use crate::store::settings::Preference;

const RECAPPED_EVENTS: usize = 4;

/// A reading whose moves are text. Any slow work that it needs runs inside the presenter.
pub type Reply = Result<Reading<String, ()>, Refusal>;

/// Tells, draws and reads a game for one seat.
pub trait Presenter: Send {
    /// Takes in a move, an undo or another seat's view, and narrates it.
    fn update(&mut self, update: Update) -> Result<Vec<Passage>, Failure>;
    /// See [`Text::RECALL`]. The updates are made only if they are wanted.
    fn recall(&mut self, earlier: &dyn Fn() -> Result<Vec<Update>, Failure>)
    -> Result<(), Failure>;
    fn heard(&self) -> usize;
    fn seat(&self) -> Seat;
    fn turn(&self) -> &Turn;
    fn view(&self) -> &AnyView;
    fn audience(&self) -> &Audience;
    fn audience_mut(&mut self) -> &mut Audience;
    /// A player without a name gets the one that the game has for their seat, if it has any.
    fn set_roster(&mut self, roster: Roster);
    fn seat_name(&self, seat: Seat) -> Option<String>;

    fn open(&mut self) -> Vec<Passage>;
    /// Tells the last few events again, for somebody who has just sat down.
    fn recap(&mut self) -> Vec<Passage>;
    fn describe(&self) -> Vec<Passage>;
    fn prompt(&self) -> Vec<Passage>;
    /// The legal moves, as they can be typed.
    fn moves(&self) -> Vec<String>;
    /// See [`Screen::routine`].
    fn routine(&self) -> Option<Preference>;
    /// A recorded move, as it could have been typed.
    fn typed(&self, recorded: &str) -> String;
    fn overrides_command(&self, line: &str) -> bool;
    fn read(&mut self, line: &str, reaction: Option<Duration>) -> Reply;
    fn hint(&mut self) -> Reply;
    /// Carries on from a [`Then::Think`], once its work is done.
    fn conclude(&mut self) -> Option<Reply>;
    /// The work of a [`Then::Think`] that has yet to be concluded.
    fn pending_reply(&self) -> Option<&Progress>;
    fn cancel_reply(&mut self);
    fn summary(&self) -> Summary;
    fn performance(&self) -> Performance;
    fn sequel(&self) -> Option<Sequel>;
    fn standing(&self) -> Option<Figure>;
    /// The names of the trophies that this game earns, in their order.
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
    pending_reply: Option<Job<Result<Conclusion<G>, Cancelled>>>,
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
        let (fresh, roster) = (events.len(), audience.roster.clone());
        let known = Known { setup, audience, seat, turn, told, view, before: None, events, fresh };
        let mut presenter = Self {
            known,
            text: G::Text::default(),
            screen: G::Screen::default(),
            pending_reply: None,
        };
        presenter.set_roster(roster);
        Ok(presenter)
    }

    fn as_typed(&self, mv: &G::Move) -> String {
        match G::ADVENTURE {
            Some(adventure) => (adventure.as_typed)(&self.known.setup, mv),
            None => mv.to_string(),
        }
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
            Then::Think(PendingReply(work)) => {
                self.pending_reply = Some(self.known.audience.runner.start(work));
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
        // Another seat may have seen the same events differently, so it is sent them again.
        let (heard, is_same_seat) = (known.events.len(), update.seat == known.seat);
        let undone = is_same_seat && update.after < heard;
        let before = std::mem::replace(&mut known.view, view);
        known.before = (!undone && is_same_seat).then_some(before);
        (known.seat, known.turn, known.told) = (update.seat, update.turn, update.view);
        known.events.truncate(update.after);
        known.events.extend(events);
        known.fresh = if undone { update.after } else { heard }.min(known.events.len());
        self.pending_reply = None;

        let cx = known.text_context();
        let mut said = if undone { self.text.undone(&cx) } else { Vec::new() };
        for event in &known.events[known.fresh..] {
            said.extend(self.text.narrate(&cx, event));
        }
        Ok(said)
    }

    fn recall(
        &mut self,
        earlier: &dyn Fn() -> Result<Vec<Update>, Failure>,
    ) -> Result<(), Failure> {
        let Some(recall) = G::Text::RECALL else { return Ok(()) };
        for update in earlier()? {
            let view: Arc<G::View> = update.view.typed()?;
            recall(&mut self.text, &view, update.after);
        }
        Ok(())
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

    fn set_roster(&mut self, roster: Roster) {
        let name = |seat| roster.name(seat).map(str::to_owned).or_else(|| self.seat_name(seat));
        let names = roster.seats().map(|seat| name(seat).unwrap_or_default()).collect();
        self.known.audience.roster = Roster { names, ..roster };
    }

    fn seat_name(&self, seat: Seat) -> Option<String> {
        G::seat_name(&self.known.setup, seat, &self.known.audience)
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
        self.known.text_context().moves().iter().map(|mv| self.as_typed(mv)).collect()
    }

    fn routine(&self) -> Option<Preference> {
        G::Screen::routine(&self.known.view)
    }

    fn typed(&self, recorded: &str) -> String {
        recorded.parse().map_or_else(|_| recorded.to_owned(), |mv| self.as_typed(&mv))
    }

    fn overrides_command(&self, line: &str) -> bool {
        G::ADVENTURE.is_some_and(|it| (it.overrides_command)(&self.known.text_context(), line))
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
        let conclusion = self.pending_reply.as_mut()?.take()?;
        self.pending_reply = None;
        let read = conclusion.ok()?(&mut self.text, &self.known.text_context());
        Some(self.erase(read))
    }

    fn pending_reply(&self) -> Option<&Progress> {
        self.pending_reply.as_ref().map(Job::progress)
    }

    fn cancel_reply(&mut self) {
        self.pending_reply = None;
    }

    fn summary(&self) -> Summary {
        self.text.summary(&self.known.text_context())
    }

    fn performance(&self) -> Performance {
        self.text.performance(&self.known.text_context())
    }

    fn sequel(&self) -> Option<Sequel> {
        self.text.sequel(&self.known.text_context())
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
        self.screen.is_modal(&self.known.screen_context(&self.text, moment))
    }

    fn caption(&self, moment: Moment) -> String {
        self.screen.caption(&self.known.screen_context(&self.text, moment))
    }

    fn accent(&self, moment: Moment) -> Tone {
        self.screen.accent(&self.known.screen_context(&self.text, moment))
    }
}
