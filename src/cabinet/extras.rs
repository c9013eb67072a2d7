//! What only the odd game needs. A game names those that it wants, and takes the rest from
//! [`Extras::NONE`].

use super::{Audience, Deadline, Playable, ScreenContext, TextContext};
use crate::engine::{Choices, Failure, Level, Player, Progress, Refusal, Seat};
use crate::store::settings::Preference;

type TimeLimit<G> = fn(&G) -> Option<Deadline>;

/// Optional ways for a game to change how the arcade treats it.
pub struct Extras<G: Playable> {
    /// Slow work that a computer of this level needs done before the game starts.
    pub warm_up: fn(&G::Setup, Level, &Progress) -> Result<(), Failure>,
    /// The level whose warming up is a long solve. No server seats it.
    pub solving_level: Option<Level>,
    /// What somebody without a seat may know. A game whose seats have secrets must say.
    pub watchers_view: fn(&G) -> G::View,
    /// What to call a seat whose player has no name. A game that says never asks for one.
    pub seat_name: fn(&G::Setup, Seat, &Audience) -> Option<String>,
    /// The time allowed for the next moves, in a game that runs against a clock. Its computers
    /// must answer at once, and so may sit at a server's tables.
    pub deadline: Option<TimeLimit<G>>,
    /// What a server makes of a peer's move, where that could claim the impossible.
    pub from_peer: fn(G::Move) -> G::Move,
    /// Where settings allow fewer seats than the game does: how many, and why.
    pub most_seats: fn(&Choices) -> Option<(usize, &'static str)>,
    /// Tells the setup who is playing.
    pub seat_players: fn(&mut G::Setup, &[Player]),
    /// A setting that, while it is on, has the game pick the computers' strength itself. A
    /// newcomer is offered it, and asking for a level turns it off.
    pub own_level: Option<&'static str>,
    /// Why the last move must stand, in a game that otherwise has undo.
    pub can_undo: fn(&G) -> Result<(), Refusal>,
    /// Whether a game with undo can go on from here, if the rest of its record no longer fits.
    pub is_checkpoint: fn(&G) -> bool,
    /// Whether the game's text reads this line although it looks like a shared command.
    pub claims: fn(&TextContext<G>, &str) -> bool,
    /// A legal move as a player would type it, for `options`, JSON and a replay's transcript.
    pub as_typed: fn(&G::Setup, &G::Move) -> String,
    /// The screen has an input line and shows the whole log, so the frame leaves long answers to
    /// it, and leaves the mouse to the terminal for copying.
    pub has_input_line: bool,
    /// Where a person has one move only: the preference by which the full screen makes it for them.
    pub routine: fn(&G::View) -> Option<Preference>,
    /// While true, the game waits and the screen is shown even in place of the result.
    pub is_modal: fn(&G::Screen, &ScreenContext<G>) -> bool,
}

impl<G: Playable> Extras<G> {
    pub const NONE: Self = Self {
        warm_up: |_, _, _| Ok(()),
        solving_level: None,
        watchers_view: |game| game.view(Seat::FIRST),
        seat_name: |_, _, _| None,
        deadline: None,
        from_peer: |mv| mv,
        most_seats: |_| None,
        seat_players: |_, _| {},
        own_level: None,
        can_undo: |_| Ok(()),
        is_checkpoint: |_| true,
        claims: |_, _| false,
        as_typed: |_, mv| mv.to_string(),
        has_input_line: false,
        routine: |_| None,
        is_modal: |_, _| false,
    };
}
