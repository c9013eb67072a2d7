//! What a game's end adds to the server's ratings and its recent games.

use std::collections::HashSet;

use super::Room;
use crate::catalog;
use crate::engine::{Player, Seat};
use crate::net::overview::RecentGame;
use crate::net::server::ServerKind;
use crate::net::server::journal::JournalEntry;
use crate::net::server::standings::Finisher;

impl Room {
    /// Whether the game is between different keys and without hints, as far as its seats are taken.
    /// A race isn't rated, as its times are the players' own word, and nor are a player's own rules.
    pub(super) fn is_rated(&self) -> bool {
        let game = self.driver.game();
        if self.terms.hints || game.is_race || self.record().people().count() < 2 {
            return false;
        }
        let keys: HashSet<_> = self.occupants.values().filter_map(|it| it.key.as_ref()).collect();
        keys.len() == self.occupants.len() && catalog::edition(game).is_none()
    }

    /// A game that ended before everybody had moved counts for nothing.
    pub(super) fn note_result(&mut self) {
        let turn = self.driver.referee().turn();
        let has_moved = |seat| self.record().moves().iter().any(|entry| entry.seat == seat);
        let is_played = self.kind == ServerKind::Public && self.record().people().all(has_moved);
        let Some(outcome) = turn.outcome().filter(|_| is_played) else { return };
        if self.is_rated() {
            self.rate(&outcome.winners);
        }
        if self.terms.open {
            self.standings.keep(self.as_recent(&outcome.winners), self.record());
        }
    }

    fn rate(&mut self, winners: &[Seat]) {
        let players = self.occupants.iter().filter_map(|(seat, occupant)| {
            let (key, name) = (occupant.key.clone()?, occupant.name.clone());
            Some(Finisher { key, name, has_won: winners.contains(seat) })
        });
        let players: Vec<_> = players.collect();
        if players.iter().all(|it| it.has_won) || players.iter().all(|it| !it.has_won) {
            return;
        }
        let changes = self.standings.rate(self.game(), &players);
        let seats: Vec<Seat> = self.occupants.keys().copied().collect();
        for (seat, [before, after]) in seats.into_iter().zip(changes) {
            let rating = (after.points(), after.points() - before.points());
            // The standings have the rating itself, so a failure only leaves the change untold.
            self.commit(JournalEntry::Rated(seat, rating)).ok();
        }
    }

    fn as_recent(&self, winners: &[Seat]) -> RecentGame {
        let record = self.record();
        let names = |has_won: bool| {
            let seats = Seat::all(Seat::MOST).zip(record.players.iter().zip(&record.names));
            let seats = seats.filter(|(seat, _)| winners.contains(seat) == has_won);
            let name = |(_, (player, name)): (_, (&Player, &String))| {
                player.level().map_or(name.clone(), |level| level.to_string())
            };
            seats.map(name).collect()
        };
        RecentGame {
            id: 0,
            game: record.game.clone(),
            title: self.driver.game().info.name.to_owned(),
            winners: names(true),
            losers: names(false),
            moves: record.moves().len(),
            date: chrono::Local::now().date_naive().to_string(),
        }
    }
}
