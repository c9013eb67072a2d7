//! A table's rules about time, with the time made up.

use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::sync::mpsc::Receiver;

use super::*;
use crate::engine::{Choices, ForfeitReason};
use crate::net::server::disk::Disk;
use crate::net::server::outbox::EncodedMessage;

/// A room, its clients, and a time that passes only when it is told to.
struct TestRoom {
    room: Room,
    folder: TempDir,
    now: Instant,
    /// By seat, while connected.
    lines: BTreeMap<usize, Receiver<EncodedMessage>>,
}

fn place(folder: &TempDir) -> RoomParts {
    let journal = Journal::new(folder.path().join("game.jsonl"), Disk::new(folder.path()).0);
    let at_once = Runner::Queued(std::sync::Arc::new(|work| work()));
    RoomParts {
        code: "0123456789abcdef".parse().unwrap(),
        journal,
        runner: at_once,
        kind: ServerKind::Public,
        seed: None,
        standings: Default::default(),
    }
}

fn reopen(place: RoomParts) -> Room {
    let contents = place.journal.read().unwrap().unwrap();
    Room::reopen(place, contents).unwrap()
}

impl TestRoom {
    fn of(game: &str, people: usize, clock: Option<u32>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let wanted = Proposal { game: game.to_owned(), setup: Choices::default() };
        let terms = Terms { clock, open: true, ..Terms::default() };
        let room = Room::create(&wanted, vec![Player::Human; people], terms, place(&folder));
        let mut table =
            Self { room: room.unwrap(), folder, now: Instant::now(), lines: BTreeMap::new() };
        (1..=people).for_each(|seat| table.connect(seat));
        table
    }

    fn connect(&mut self, number: usize) {
        let secret = number.to_string().repeat(16).parse().unwrap();
        let seat = self.room.seat_for(&secret, Applicant::default()).unwrap();
        let (outbox, lines) = Outbox::new(0);
        self.lines.insert(number, lines);
        self.room.connect(seat, outbox, self.now);
    }

    fn disconnect(&mut self, number: usize) {
        self.room.disconnect(Seat::at(number - 1), self.now);
    }

    fn restart(&mut self) {
        self.room = reopen(place(&self.folder));
    }

    fn wait(&mut self, seconds: u64) {
        self.now += Duration::from_secs(seconds);
        self.room.meet_deadline(self.now);
    }

    fn ask(&mut self, number: usize, request: Value) -> Result<(), String> {
        let request = serde_json::from_value(request).unwrap();
        self.room.handle(Seat::at(number - 1), request, self.now).map_err(|why| why.to_string())
    }

    fn play(&mut self, seat: usize, text: &str) -> Result<(), String> {
        let number = self.room.occupants[&Seat::at(seat - 1)].moves;
        self.ask(seat, json!({"move": {"number": number, "text": text}}))
    }

    /// The latest state that a seat has been sent since this was last asked.
    fn state(&mut self, seat: usize) -> Value {
        let lines = self.lines.get_mut(&seat).unwrap();
        let messages = std::iter::from_fn(|| serde_json::from_str(&lines.try_recv().ok()?).ok());
        messages.filter_map(|message: Value| message.get("state").cloned()).last().unwrap()
    }

    fn winners(&self) -> Option<Vec<u8>> {
        let turn = self.room.driver.referee().turn();
        Some(turn.outcome()?.winners.iter().map(|&seat| seat.into()).collect())
    }

    /// Lets the computers finish their turns, with the pause that a clock puts before each move.
    fn let_computers_move(&mut self) {
        for _ in 0..100 {
            let is_waited_for = |seat| self.room.driver.move_due_at(seat).is_some();
            if self.room.terms.clock.is_some() && !Seat::all(Seat::MOST).any(is_waited_for) {
                self.now += Duration::from_secs(1);
            }
            self.room.go_on(self.now);
            self.lines.values_mut().for_each(|lines| while lines.try_recv().is_ok() {});
        }
        self.room.go_on(self.now);
    }
}

#[test]
fn the_win_can_be_claimed_once_the_other_has_been_gone_for_a_minute() {
    let mut table = TestRoom::of("sabre", 2, None);
    assert!(table.ask(1, json!("claim")).unwrap_err().contains("Nobody has left"));
    table.disconnect(2);
    table.wait(59);
    assert!(table.ask(1, json!("claim")).unwrap_err().contains("in 1 second"));
    table.connect(2);
    table.disconnect(2);
    table.wait(59);
    assert!(table.ask(1, json!("claim")).is_err(), "coming back starts the minute again");
    table.wait(1);
    assert_eq!(table.state(1)["players"][1]["gone"], true);
    table.ask(1, json!("claim")).unwrap();

    table.restart();
    table.connect(2);
    let state = table.state(2);
    assert_eq!((table.winners(), &state["forfeit"]), (Some(vec![1]), &json!("absence")));
    assert_eq!(state["players"][0]["wins"], 1);
}

#[test]
fn with_more_seats_a_computer_stands_in_until_the_person_is_back() {
    let mut table = TestRoom::of("enuk", 3, None);
    table.disconnect(1);
    table.wait(60);
    table.ask(3, json!("claim")).unwrap();
    table.let_computers_move();
    let state = table.state(2);
    assert_eq!(state["players"][0]["stand_in"], true);
    assert_eq!(state["update"]["turn"], json!({"seats": [2]}));

    table.restart();
    table.connect(2);
    assert_eq!(table.state(2)["players"][0]["stand_in"], true);
    table.connect(1);
    assert_eq!(table.state(2)["players"][0].get("stand_in"), None);
    assert!(Seat::all(3).all(|seat| !table.room.driver.has_stand_in(seat)));
}

#[test]
fn each_move_has_its_own_time_and_a_late_one_loses() {
    let mut table = TestRoom::of("sabre", 2, Some(10));
    table.wait(9);
    table.play(1, "place carrier a1 across").unwrap();
    table.play(2, "auto").unwrap();
    table.wait(4);
    table.disconnect(1);
    table.connect(1);
    let players = table.state(2)["players"].take();
    assert_eq!((&players[0]["millis_left"], players[1].get("millis_left")), (&json!(6000), None));
    // No timer has fired, and the move is still too late.
    table.now += Duration::from_secs(6);
    assert!(table.play(1, "auto").is_err());
    assert_eq!((table.winners(), &table.state(1)["forfeit"]), (Some(vec![2]), &json!("time")));
}

#[test]
fn a_restart_costs_nobody_time_whoever_comes_back_first() {
    let mut table = TestRoom::of("sabre", 2, Some(10));
    table.play(2, "auto").unwrap();
    table.wait(9);
    table.restart();
    table.now += Duration::from_secs(3600);
    table.connect(2);
    assert!(table.ask(2, json!("claim")).unwrap_err().contains("in 60 seconds"));
    table.wait(5);
    table.connect(1);
    table.wait(9);
    assert_eq!(table.winners(), None);
    table.wait(1);
    assert_eq!(table.winners(), Some(vec![2]));
}

#[test]
fn with_more_seats_running_out_of_time_loses_only_that_turn() {
    let mut table = TestRoom::of("enuk", 3, Some(10));
    table.wait(10);
    // The computer's first tile may have ended the turn already.
    let refusal = table.play(1, "flip a1").unwrap_err();
    assert!(refusal.contains("Your time ran out") || refusal.contains("your turn"), "{refusal}");
    table.let_computers_move();
    let state = table.state(1);
    assert_eq!(state["update"]["turn"], json!({"seats": [2]}));
    assert_eq!(state["players"][0].get("stand_in"), None);
    assert_eq!(state["players"][1]["millis_left"], 10_000);
}

#[test]
fn five_lines_can_be_said_at_once_and_then_one_every_two_seconds() {
    let mut table = TestRoom::of("ur", 2, None);
    let said = |table: &mut TestRoom, seat| {
        (0..9).filter(|_| table.ask(seat, json!({"say": "hi"})).is_ok()).count()
    };
    assert_eq!(said(&mut table, 1), 5);
    table.disconnect(1);
    table.connect(1);
    assert_eq!([said(&mut table, 1), said(&mut table, 2)], [0, 5]);
    table.wait(4);
    assert_eq!(said(&mut table, 1), 2);
}

#[test]
fn a_watcher_who_never_reads_is_dropped_and_watchers_are_limited() {
    let mut table = TestRoom::of("sabre", 2, None);
    let (outboxes, lines): (Vec<_>, Vec<_>) = (0..33).map(Outbox::new).unzip();
    let added = outboxes.into_iter().map(|outbox| table.room.add_watcher(outbox, table.now));
    assert_eq!(added.flatten().count(), 32);
    for _ in 0..40 {
        table.play(1, "place carrier a1 across").unwrap();
        table.play(1, "lift carrier").unwrap();
        assert_eq!(table.state(1)["watchers"], 32);
    }
    assert!(lines.iter().all(Receiver::is_closed));
}

#[test]
fn the_next_game_is_dealt_only_when_all_want_the_same() {
    let mut table = TestRoom::of("sabre", 2, None);
    let ur = |setup| json!({"change": {"game": "ur", "setup": setup}});
    assert!(table.ask(1, ur(json!({}))).unwrap_err().contains("isn't over"));
    table.ask(1, json!("resign")).unwrap();
    assert!(table.ask(1, json!({"change": {"game": "pegs"}})).is_err());
    table.ask(1, ur(json!({}))).unwrap();
    table.ask(2, json!("rematch")).unwrap();
    table.ask(2, ur(json!({"pieces": "2"}))).unwrap();
    table.restart();
    (1..=2).for_each(|seat| table.connect(seat));
    assert_eq!(table.room.game(), "sabre");
    table.ask(2, ur(json!({"pieces": "5"}))).unwrap();
    let state = table.state(1);
    assert_eq!((table.room.game(), &state["round"]), ("ur", &json!(2)));
    assert_eq!(state["players"][1]["wins"], 1);
}

fn reopened(journal: &str) -> Room {
    let folder = tempfile::tempdir().unwrap();
    let path = place(&folder).journal.path;
    std::fs::write(&path, journal).unwrap();
    // The first opening writes it in today's format.
    reopen(place(&folder));
    assert!(!std::fs::read_to_string(path).unwrap().contains("\"secret\""));
    reopen(place(&folder))
}

#[test]
fn stored_journals_load() {
    let old = reopened(include_str!("../../../../tests/fixtures/network/revision-0.jsonl"));
    assert_eq!((old.game(), old.round, old.record().moves().len()), ("sabre", 2, 2));
    assert_eq!(
        ([Seat::FIRST, Seat::SECOND].map(|seat| old.wins(seat)), old.terms),
        ([1, 0], Terms::default())
    );

    let new = reopened(include_str!("../../../../tests/fixtures/network/revision-1.jsonl"));
    assert_eq!((new.game(), new.round, new.record().forfeit), ("ur", 2, Some(ForfeitReason::Time)));
    assert_eq!(new.terms, Terms { clock: Some(3), hints: true, open: true, days: None });
}
