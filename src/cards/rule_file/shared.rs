//! The rules that every kind of game for several has: who plays, with which cards, and until when.

use std::ops::RangeInclusive;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Description, End, Fault, Guide, NamedCards, OneOrMore, body_without};
use crate::cards::Direction;
use crate::engine::cards::Card;
use crate::engine::grammar::list;
use crate::engine::{Seat, Secrets};
use crate::playable::Seating;

#[derive(Clone, Debug, Default, Deserialize)]
pub struct SharedRules {
    /// How many may play: `4`, or the fewest and the most, as in `[3, 6]`.
    players: OneOrMore<usize>,
    /// Those who sit opposite each other score together.
    #[serde(default)]
    pub partners: bool,
    #[serde(default)]
    pub direction: Direction,
    #[serde(default)]
    deck: Deck,
    #[serde(default)]
    pub end: End,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Deck {
    without: OneOrMore<NamedCards>,
}

impl SharedRules {
    const KEYS: [&str; 5] = ["players", "partners", "direction", "deck", "end"];

    /// These come before any table of a file.
    pub const SEATS_GUIDE: Guide = &[
        ("players", "4", "How many play, from 2 to 6, or the fewest and the most, as in [3, 5]."),
        ("partners", "true", "Whether those who sit opposite score together."),
        (
            "direction",
            "\"right\"",
            "Whether the deal and the play go to the \"left\" or the \"right\".",
        ),
    ];

    pub const TABLES_GUIDE: Guide = &[
        ("deck.without", "[\"twos\", \"threes\"]", "Cards that are left out of the deck."),
        ("end.at", "100", "The game ends when a score reaches this."),
        ("end.or_below", "-200", "Or when one falls to this."),
        ("end.hands", "4", "Or after this many hands. With none of the three, it is one hand."),
        ("end.winner", "\"lowest\"", "Whether the \"highest\" or the \"lowest\" score wins."),
    ];

    /// These rules of a file, and those of its own kind.
    pub fn read<Own: DeserializeOwned>(text: &str) -> Result<(Self, Own), Fault> {
        let own = body_without(text, &Self::KEYS)?;
        let shared: Self = body_without(text, &[])?;
        shared.check().map(|()| (shared, own))
    }

    fn check(&self) -> Result<(), Fault> {
        let (least, most) = self.seats().into_inner();
        Fault::unless_within("players", least, 2, Seat::MOST)?;
        Fault::unless_within("players", most, 2, Seat::MOST)?;
        let (is_even, fix) =
            (matches!((least, most), (4, 4) | (6, 6)), "Write players = 4 or players = 6.");
        Fault::unless(!self.partners || is_even, "partners", "partners need an even table", fix)?;
        self.end.check()
    }

    pub fn seats(&self) -> RangeInclusive<usize> {
        let counts = self.players.0.iter().copied();
        counts.clone().min().unwrap_or(0)..=counts.max().unwrap_or(0)
    }

    pub fn cards(&self) -> Vec<Card> {
        let is_kept = |card: &Card| self.deck.without.0.iter().all(|it| !it.cards.contains(*card));
        Card::deck().into_iter().filter(is_kept).collect()
    }

    /// A seat and then, if there are partners, the one opposite.
    pub fn side(&self, seat: Seat, seats: usize) -> impl Iterator<Item = Seat> + Clone + use<> {
        [seat].into_iter().chain(self.partner(seat, seats))
    }

    pub fn partner(&self, seat: Seat, seats: usize) -> Option<Seat> {
        self.partners.then(|| Seat::at((seat.index() + seats / 2) % seats))
    }

    /// For the first paragraph of the rules.
    pub fn sentences(&self) -> String {
        let mut said = match self.seats().into_inner() {
            (least, most) if least == most => format!("It is for {most} players."),
            (least, most) => format!("It is for {least} to {most} players."),
        };
        if self.partners {
            said += " You score together with the player opposite.";
        }
        if self.direction == Direction::Right {
            said += " Play goes to the right.";
        }
        if !self.deck.without.0.is_empty() {
            said += &format!(" The deck is without {}.", list(&self.deck.without.0, "and"));
        }
        said
    }

    /// A table of four is offered first, or the nearest to that.
    pub fn describe(&self, rules: String) -> Description {
        let seats = self.seats();
        let seating = Seating::Usually(4.clamp(*seats.start(), *seats.end()), seats);
        Description { rules, seating, ranking: self.end.ranking(), secrets: Secrets::Private }
    }
}
