//! The tables that concern each visitor, how many a key may have, and telling those who follow.

use std::collections::HashMap;
use std::sync::Arc;

use tokio::sync::{Notify, watch};

use super::room::Room;
use crate::engine::Refusal;
use crate::net::VisitorKey;
use crate::net::overview::{Status, TableSummary};
use crate::net::wire::Opponent;

/// Games by correspondence for one key, with those that it has asked for.
pub const MOST_GAMES_A_KEY: usize = 20;
/// Challenges that wait for one key's answer. They take none of its own share.
const MOST_CHALLENGES_A_KEY: usize = 20;
/// They last for weeks, so they may fill only half of a server.
const MOST_BY_CORRESPONDENCE: usize = 2048;
const MOST_FREE_SEATS_TOLD: usize = 3;

/// The tables at one moment, by whom they concern.
#[derive(Default)]
pub struct Agendas<'a> {
    by_key: HashMap<&'a VisitorKey, Vec<&'a Room>>,
    /// Those at which somebody is waiting now come first.
    with_free_seats: Vec<&'a Room>,
    by_correspondence: usize,
}

impl<'a> Agendas<'a> {
    pub fn of(rooms: impl Iterator<Item = &'a Room>) -> Self {
        let mut all = Self::default();
        for room in rooms.filter(|room| room.is_on_an_agenda()) {
            room.keys().for_each(|key| all.by_key.entry(key).or_default().push(room));
            all.with_free_seats.extend(room.wants_anybody().then_some(room));
            all.by_correspondence += usize::from(room.is_by_correspondence());
        }
        all.with_free_seats.sort_by_key(|&room| (room.is_by_correspondence(), room.code()));
        all
    }

    fn rooms(&self, key: &VisitorKey) -> &[&'a Room] {
        self.by_key.get(key).map_or(&[], Vec::as_slice)
    }

    /// A key's challenges and games by correspondence, the most pressing first.
    pub fn own(&self, key: Option<&VisitorKey>) -> Vec<TableSummary> {
        let Some(key) = key else { return Vec::new() };
        let mut own: Vec<_> = self.rooms(key).iter().filter_map(|it| it.summary_for(key)).collect();
        own.sort_by_cached_key(|it| (it.status, it.due, it.code.clone()));
        own
    }

    fn with_others(&self, key: Option<&VisitorKey>) -> Vec<TableSummary> {
        let others = self.with_free_seats.iter().filter(|it| it.keys().all(|one| Some(one) != key));
        let others = others.take(MOST_FREE_SEATS_TOLD).map(|it| it.summary(Status::SeatFree, None));
        self.own(key).into_iter().chain(others).collect()
    }

    /// Whether a key may take a seat in one more game by correspondence.
    pub fn check_share(&self, key: &VisitorKey) -> Result<(), Refusal> {
        let counts = |it: &&TableSummary| {
            it.terms.days.is_some() && !matches!(it.status, Status::Challenged | Status::Over)
        };
        if self.own(Some(key)).iter().filter(counts).count() < MOST_GAMES_A_KEY {
            return Ok(());
        }
        Err(Refusal::new(format!(
            "You have your limit of {MOST_GAMES_A_KEY} games by correspondence. Finish one, or \
             withdraw a challenge."
        )))
    }

    pub fn check_room_for_correspondence(&self) -> Result<(), Refusal> {
        if self.by_correspondence < MOST_BY_CORRESPONDENCE {
            return Ok(());
        }
        Err(Refusal::new(format!(
            "This server has its limit of {MOST_BY_CORRESPONDENCE} games by correspondence."
        )))
    }

    pub fn check_challenge(&self, from: &VisitorKey, to: &Opponent) -> Result<(), Refusal> {
        let (rooms, name) = (self.rooms(&to.key).iter(), &to.name);
        let waiting: Vec<_> = rooms.filter(|room| room.challenges(&to.key)).collect();
        Err(Refusal::new(if *from == to.key {
            "You can't challenge yourself.".to_owned()
        } else if waiting.iter().any(|room| room.seat_of(from).is_some()) {
            format!(
                "{name} has yet to answer your last challenge. You can withdraw it in the lobby."
            )
        } else if waiting.len() >= MOST_CHALLENGES_A_KEY {
            format!("{name} has the limit of {MOST_CHALLENGES_A_KEY} challenges to answer.")
        } else {
            return Ok(());
        }))
    }
}

/// The visitors who are told whenever their agenda changes.
#[derive(Default)]
pub struct Followers {
    all: Vec<(Option<VisitorKey>, watch::Sender<Vec<TableSummary>>)>,
    /// Is notified when they may need telling.
    pub changed: Arc<Notify>,
}

impl Followers {
    pub fn add(
        &mut self,
        key: Option<VisitorKey>,
        agendas: &Agendas,
    ) -> watch::Receiver<Vec<TableSummary>> {
        let (sender, receiver) = watch::channel(agendas.with_others(key.as_ref()));
        self.all.retain(|(_, sender)| !sender.is_closed());
        self.all.push((key, sender));
        receiver
    }

    pub fn note_change(&self) {
        if !self.all.is_empty() {
            self.changed.notify_one();
        }
    }

    pub fn tell(&mut self, agendas: &Agendas) {
        self.all.retain(|(_, sender)| !sender.is_closed());
        for (key, sender) in &self.all {
            let latest = agendas.with_others(key.as_ref());
            if *sender.borrow() != latest {
                sender.send_replace(latest);
            }
        }
    }
}
