//! A game in words: it describes, narrates, and reads what the player types.

use std::time::Duration;

use super::{Coverage, Figure, Passage, Performance, Playable, Roster, Sequel, Summary};
use crate::art::Glyphs;
use crate::art::cards::Deck;
use crate::engine::grammar::Who;
use crate::engine::{Cancelled, Game, Progress, Refusal, Runner, Seat, Task, Turn};

/// Who is listening.
#[derive(Clone, Default)]
pub struct Audience {
    pub roster: Roster,
    pub glyphs: Glyphs,
    pub deck: Deck,
    /// Lines come from a pipe, so what is said may depend on nothing but the seed and the lines.
    pub piped: bool,
    /// The game's screen is showing, so words needn't repeat what it draws.
    pub on_screen: bool,
    /// A record is being watched on the screen, so nobody is asked to move.
    pub is_replay: bool,
    /// These rules may be new to the people here.
    pub is_newcomer: bool,
    /// Where slow work is done for this listener.
    pub runner: Runner,
    pub coverage: Coverage,
}

/// A game as one seat knows it.
pub struct TextContext<'a, G: Playable> {
    pub setup: &'a G::Setup,
    /// Whose view this is: a person at this keyboard, or the first seat if there is none.
    pub seat: Seat,
    pub view: &'a G::View,
    /// Every event so far; an undo takes its move's events back.
    pub events: &'a [G::Event],
    /// A resignation ends a game here while the view still shows it unfinished.
    pub turn: &'a Turn,
    pub audience: &'a Audience,
    /// How long the player took over this line, while a real clock runs.
    pub reaction: Option<Duration>,
}

impl<G: Playable> TextContext<'_, G> {
    pub fn who(&self, seat: Seat) -> Who {
        self.audience.roster.who(seat)
    }

    /// Whether the person looking at this may move now.
    pub fn may_move(&self) -> bool {
        let is_here = self.audience.roster.local.contains(&self.seat) && !self.audience.is_replay;
        self.turn.includes(self.seat) && is_here
    }

    /// That person's legal moves.
    pub fn moves(&self) -> Vec<G::Move> {
        if self.may_move() { G::moves(self.view) } else { Vec::new() }
    }
}

/// Shows a text a view that it has missed, from after so many events.
pub type Recall<T, View> = fn(&mut T, &View, usize);

/// A game's words. What it remembers (hints given, what "it" means) is no part of the rules or the record.
pub trait Text<G: Playable>: Default + Send {
    /// For words that look back on where a person had to choose, in a game that is opened again.
    const RECALL: Option<Recall<Self, G::View>> = None;

    /// How things stand: the answer to `look`.
    fn describe(&self, cx: &TextContext<G>) -> Vec<Passage>;

    /// Said as a game starts or is resumed.
    fn open(&mut self, _cx: &TextContext<G>) -> Vec<Passage> {
        Vec::new()
    }

    /// Printed as lines, but not in JSON, whenever a person is to move in a new position, and
    /// once more when the game is over.
    fn prompt(&self, cx: &TextContext<G>) -> Vec<Passage> {
        self.describe(cx)
    }

    /// Tells one event. The view is the one after the whole move.
    fn narrate(&mut self, cx: &TextContext<G>, event: &G::Event) -> Vec<Passage>;

    /// Said after moves have been taken back.
    fn undone(&mut self, _cx: &TextContext<G>) -> Vec<Passage> {
        vec!["Undone.".into()]
    }

    /// Reads any line that isn't a shared command. It comes trimmed, in its own case, and maybe
    /// out of turn or after the end. The table checks the moves, so legality needn't be.
    fn read(&mut self, cx: &TextContext<G>, line: &str) -> Read<G>;

    /// The answer to `hint`.
    fn hint(&mut self, cx: &TextContext<G>) -> Read<G>;

    /// The story of the game, which is told once it is over.
    fn summary(&self, cx: &TextContext<G>) -> Summary;

    /// How this seat played a game that is over. It may depend on the cache, so no pipe is told it.
    fn performance(&self, _cx: &TextContext<G>) -> Performance {
        Performance::default()
    }

    fn sequel(&self, _cx: &TextContext<G>) -> Option<Sequel> {
        None
    }

    /// The one figure that says how an unfinished game stands.
    fn standing(&self, cx: &TextContext<G>) -> Option<Figure> {
        self.summary(cx).figures.into_iter().next()
    }
}

/// A game's answer to a line.
pub type Read<G> = Result<Reading<<G as Game>::Move, PendingReply<G>>, Refusal>;

/// The answer to a line that needs slow work. The work returns a function that words the answer.
pub struct PendingReply<G: Playable>(pub(super) Task<Result<Conclusion<G>, Cancelled>>);

pub(super) type Conclusion<G> =
    Box<dyn FnOnce(&mut <G as Playable>::Text, &TextContext<G>) -> Read<G> + Send>;

/// What a line comes to: something to say, and then something to do.
pub struct Reading<Move, Work> {
    pub say: Vec<Passage>,
    pub then: Then<Move, Work>,
    /// A solver helped, so the score will be marked.
    pub aided: bool,
    /// A line to carry out next, once these moves have been shown: the rest of a chain of
    /// commands, or a shared command that this line stands for. A refusal ends the chain.
    pub rest: Option<String>,
}

/// What a line does, once its words have been said.
pub enum Then<Move, Work> {
    Nothing,
    /// All of these or none. The full screen shows them one at a time.
    Play(Vec<Move>),
    /// The same for a solver's moves, after which the game scores nothing.
    Demonstrate(Vec<Move>),
    Undo(usize),
    /// The line to carry out if the next one is a yes.
    Offer(String),
    /// Slow work, which never holds up a key.
    Think(Work),
}

impl<Move, Work> Default for Reading<Move, Work> {
    fn default() -> Self {
        Self { say: Vec::new(), then: Then::Nothing, aided: false, rest: None }
    }
}

impl<Move, Work> Reading<Move, Work> {
    pub fn say(passage: impl Into<Passage>) -> Self {
        Self::tell(vec![passage.into()])
    }

    pub fn tell(say: Vec<Passage>) -> Self {
        Self { say, ..Self::default() }
    }

    pub fn play(mv: Move) -> Self {
        Self::default().then(Then::Play(vec![mv]))
    }

    pub fn then(self, then: Then<Move, Work>) -> Self {
        Self { then, ..self }
    }

    pub fn aided(self) -> Self {
        Self { aided: true, ..self }
    }
}

impl<G: Playable> Reading<G::Move, PendingReply<G>> {
    /// Does slow work and then concludes from it, unless the position has moved on by then.
    pub fn think<T: Send + 'static>(
        work: impl FnOnce(&Progress) -> Result<T, Cancelled> + Send + 'static,
        conclude: fn(&mut G::Text, &TextContext<G>, T) -> Read<G>,
    ) -> Self {
        Self::default().then(Then::Think(PendingReply(Box::new(move |progress| {
            let found = work(progress)?;
            Ok(Box::new(move |text, cx| conclude(text, cx, found)))
        }))))
    }
}
