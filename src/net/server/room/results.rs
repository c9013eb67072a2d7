//! What a game's end adds to the server's ratings and its recent games.

use std::collections::HashSet;

use super::Room;
use crate::catalog;
use crate::engine::{Player, Seat};
use crate::net::overview::RecentGame;
use crate::net::server::Use;
use crate::net::server::standings::Finisher;

impl Room {
    /// Whether the game is between different keys and without hints, as far as its seats are taken.
    /// A race isn't rated, as its times are the players' own word, and nor are a player's own rules.
    pub(super) fn is_rated(&self) -> bool {
        let game = self.driver.game();
        if self.terms.hints || game.is_race || self.record().people().count() < 2 {
            return false;
        }
        let keys: HashSet<_> = self.guests.values().filter_map(|it| it.key.as_ref()).collect();
        keys.len() == self.guests.len() && catalog::edition(game).is_none()
    }

    /// A game that ended before everybody had moved counts for nothing.
    pub(super) fn note_result(&mut self) {
        let turn = self.driver.referee().turn();
        let has_moved = |seat| self.record().moves().iter().any(|entry| entry.seat == seat);
        let is_played = self.usage == Use::Public && self.record().people().all(has_moved);
        let Some(outcome) = turn.outcome().filter(|_| is_played) else { return };
        if self.is_rated() {
            self.rate(&outcome.winners);
        }
        if self.terms.open {
            self.standings.keep(self.as_recent(&outcome.winners), self.record());
        }
    }

    fn rate(&mut self, winners: &[Seat]) {
        let players = self.guests.iter().filter_map(|(seat, guest)| {
            let (key, name) = (guest.key.clone()?, guest.name.clone());
            Some(Finisher { key, name, has_won: winners.contains(seat) })
        });
        let players: Vec<_> = players.collect();
        if players.iter().all(|it| it.has_won) || players.iter().all(|it| !it.has_won) {
            return;
        }
        let changes = self.standings.rate(self.game(), &players);
        for (guest, [before, after]) in self.guests.values_mut().zip(changes) {
            guest.rated = Some((after.points(), after.points() - before.points()));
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
