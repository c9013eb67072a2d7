//! A server's open tables, as the full screen and lines both list them.

use serde::Serialize;

use super::Arcade;
use crate::active_game::help;
use crate::catalog;
use crate::engine::Failure;
use crate::engine::grammar::{count, list};
use crate::engine::text::player_name;
use crate::net::wire::{Listing, Presence, Terms};
use crate::net::{Connector, Destination, Invite, Venue};
use crate::playable::AnyGame;

pub const NO_TABLES: &str = "No table is open just now.";

/// The open tables at one moment, those that want players first.
#[derive(Default, Serialize)]
pub struct Lobby {
    pub address: String,
    pub tables: Vec<OpenTable>,
}

#[derive(Serialize)]
pub struct OpenTable {
    #[serde(skip)]
    pub game: &'static AnyGame,
    /// What `arcade join` would take.
    #[serde(serialize_with = "as_text")]
    invite: Invite,
    /// This player has left a seat there.
    #[serde(skip)]
    is_own: bool,
    #[serde(flatten)]
    pub listing: Listing,
}

fn as_text<S: serde::Serializer>(invite: &Invite, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(invite)
}

impl Lobby {
    /// A game that this arcade doesn't have is left out.
    pub fn fetch(connector: Connector, address: &str) -> Result<Self, Failure> {
        let (address, listings) = connector.list(address)?;
        let table = |(invite, listing): (Invite, Listing)| {
            let game = catalog::of_setup(&listing.game, &listing.setup).ok()?;
            let is_own = connector.seat_from(&invite).is_some();
            Some(OpenTable { game, invite, is_own, listing })
        };
        Ok(Self { tables: listings.into_iter().filter_map(table).collect(), address })
    }
}

impl OpenTable {
    /// A seat if one is free, and otherwise a place to watch from.
    pub fn way_in(&self) -> Destination {
        let invite = self.invite.clone();
        if self.has_room() { Destination::Invited(invite) } else { Destination::Watched(invite) }
    }
    pub fn has_room(&self) -> bool {
        self.is_own || self.listing.free_seats() > 0
    }

    pub fn verb(&self) -> &'static str {
        if self.has_room() { "join" } else { "watch" }
    }

    pub fn players(&self) -> String {
        let name = |player: &Presence| match (player.computer, player_name(&player.name)) {
            (Some(level), _) => format!("the {level} computer"),
            (None, Ok(name)) if !name.is_empty() => name,
            _ => "somebody".to_owned(),
        };
        list(self.listing.players.iter().flatten().map(name), "and")
    }

    /// The free seats or the watchers, and whatever is unusual about the game.
    pub fn details(&self) -> Vec<String> {
        let Listing { setup, terms, watchers, .. } = &self.listing;
        let others = match (self.listing.free_seats(), watchers) {
            _ if self.is_own => "your seat is kept".to_owned(),
            (0, _) if self.listing.over => "between games".to_owned(),
            (0, 0) => "in play".to_owned(),
            (0, _) => format!("{watchers} watching"),
            (free, _) => format!("{} free", count(free, "seat")),
        };
        let settings = help::unusual_settings(self.game, setup);
        [vec![others], settings, help::terms(self.game, *terms)].concat()
    }
}

impl Arcade {
    /// The one that was typed, or else that of `--server`, or else the last.
    pub fn lobby_address(&mut self, typed: &str) -> Option<String> {
        match (typed.trim(), &self.options.venue) {
            ("", Venue::Server(address)) => Some(address.clone()),
            ("", _) => self.setups().lobby.clone(),
            // An invite names its server too.
            (typed, _) => Some(typed.parse().map_or(typed.to_owned(), |it: Invite| it.address)),
        }
    }

    pub fn remember_lobby(&mut self, lobby: &Lobby) {
        let address = Some(lobby.address.clone());
        if self.setups().lobby != address {
            self.remember(move |setups| setups.lobby.clone_from(&address));
        }
    }

    /// For a table that is opened from a lobby. A race keeps its own time.
    pub fn open_terms(&self, game: &AnyGame) -> Terms {
        let terms = self.options.terms;
        Terms { open: true, clock: terms.clock.filter(|_| !game.is_race), ..terms }
    }
}
