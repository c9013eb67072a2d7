//! A game in words: it describes, narrates, and reads what the player types.

use std::time::Duration;

use super::{Cabinet, Cast, Passage, Summary};
use crate::art::Glyphs;
use crate::engine::grammar::Who;
use crate::engine::{Game, Progress, Refusal, Seat, Task, Turn};

/// Who is listening.
#[derive(Clone, Debug, Default)]
pub struct Audience {
    pub cast: Cast,
    pub glyphs: Glyphs,
    /// Lines come from a pipe, so what is said may depend on nothing but the seed and the lines.
    pub piped: bool,
    /// The game's screen is showing, so words needn't repeat what it draws.
    pub on_screen: bool,
}

/// A game as one seat knows it.
pub struct Scene<'a, G: Cabinet> {
    pub kit: &'a G::Kit,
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

impl<G: Cabinet> Scene<'_, G> {
    pub fn who(&self, seat: Seat) -> Who {
        self.audience.cast.who(seat)
    }

    /// Whether the person looking at this may move now.
    pub fn may_move(&self) -> bool {
        self.turn.includes(self.seat) && self.audience.cast.local.contains(&self.seat)
    }

    /// That person's legal moves.
    pub fn moves(&self) -> Vec<G::Move> {
        if self.may_move() { G::moves(self.view) } else { Vec::new() }
    }
}

/// What it remembers (hints given, what "it" means) is no part of the rules or the record.
pub trait Text<G: Cabinet>: Default {
    /// What a [`Reading::think`] finds. `()` for a game that never needs to.
    type Thought: Send + 'static;

    /// How things stand: the answer to `look`.
    fn describe(&self, scene: &Scene<G>) -> Vec<Passage>;

    /// Said as a game starts or is resumed.
    fn open(&mut self, _scene: &Scene<G>) -> Vec<Passage> {
        Vec::new()
    }

    /// Printed as lines, but not in JSON, whenever a person is to move in a new position, and
    /// once more when the game is over.
    fn prompt(&self, scene: &Scene<G>) -> Vec<Passage> {
        self.describe(scene)
    }

    /// Tells one event. The scene is the one after the whole move.
    fn narrate(&mut self, scene: &Scene<G>, event: &G::Event) -> Vec<Passage>;

    /// Said after moves have been taken back.
    fn undone(&mut self, _scene: &Scene<G>) -> Vec<Passage> {
        vec!["Undone.".into()]
    }

    /// Reads any line that isn't a shared command. It comes trimmed, in its own case, and maybe
    /// out of turn or after the end. The table checks the moves, so legality needn't be.
    fn read(&mut self, scene: &Scene<G>, line: &str) -> Read<G>;

    /// Whether [`Self::read`] gets this line although it looks like a shared command.
    fn claims(&self, _scene: &Scene<G>, _line: &str) -> bool {
        false
    }

    /// The answer to `hint`.
    fn hint(&mut self, scene: &Scene<G>) -> Read<G>;

    /// Carries on from a [`Reading::think`]. If the position has moved on, this isn't called.
    fn conclude(&mut self, _scene: &Scene<G>, _thought: Self::Thought) -> Read<G> {
        Ok(Reading::default())
    }

    /// A legal move as a player would type it, for `options`, JSON and a replay's transcript.
    fn typed(&self, _scene: &Scene<G>, mv: &G::Move) -> String {
        mv.to_string()
    }

    /// Called once the game is over.
    fn summary(&self, scene: &Scene<G>) -> Summary;
}

pub type Read<G> =
    Result<Reading<<G as Game>::Move, <<G as Cabinet>::Text as Text<G>>::Thought>, Refusal>;

/// What a line comes to: something to say, and then something to do.
pub struct Reading<Move, Thought> {
    pub say: Vec<Passage>,
    pub then: Then<Move, Thought>,
    /// A solver helped, so the score will be marked.
    pub aided: bool,
}

pub enum Then<Move, Thought> {
    Nothing,
    /// All of these or none. The full screen shows them one at a time.
    Play(Vec<Move>),
    Undo(usize),
    /// The line to carry out if the next one is a yes.
    Offer(String),
    /// Slow work, which never holds up a key.
    Think(Task<Thought>),
}

impl<Move, Thought> Default for Reading<Move, Thought> {
    fn default() -> Self {
        Self { say: Vec::new(), then: Then::Nothing, aided: false }
    }
}

impl<Move, Thought> Reading<Move, Thought> {
    pub fn say(passage: impl Into<Passage>) -> Self {
        Self::tell(vec![passage.into()])
    }

    pub fn tell(say: Vec<Passage>) -> Self {
        Self { say, ..Self::default() }
    }

    pub fn play(mv: Move) -> Self {
        Self::default().then(Then::Play(vec![mv]))
    }

    pub fn think(work: impl FnOnce(&Progress) -> Thought + Send + 'static) -> Self {
        Self::default().then(Then::Think(Box::new(work)))
    }

    pub fn then(self, then: Then<Move, Thought>) -> Self {
        Self { then, ..self }
    }

    pub fn aided(self) -> Self {
        Self { aided: true, ..self }
    }
}
