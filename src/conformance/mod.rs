//! One suite of properties that every game must have, in any setup and with any seats.

mod imports;
mod leaky;
mod secrets;
use std::path::Path;
use std::time::Instant;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::catalog::{CABINETS, with_examples};
use crate::driver::{Action, Driver, Next};
use crate::engine::{Chance, Choices, Entry, Record, Refusal, Runner, Seat, Seed};
use crate::playable::{AnyGame, Audience, Info, Presenter, Referee, Roster, Then, setting};
use crate::store::Home;

/// Random play needn't finish a story, so it is cut off here.
const MOST_MOVES: usize = 400;

/// A game in which the people play at random.
pub struct Trial {
    driver: Driver,
    chance: Chance,
}

impl Trial {
    /// The seed picks the settings and the players too.
    pub fn new(game: &'static AnyGame, seed: u64) -> Self {
        let (info, chance, mut choices) =
            (game.info, &mut Chance::seeded(seed), Choices::default());
        for one in info.settings {
            choices = setting::resolve(info.settings, &choices).unwrap();
            let offered = one.suggestions(&choices, &Home::under(Path::new("/dev/null")));
            setting::change(
                info.settings,
                &mut choices,
                one.name,
                chance.pick(&offered).map_or("", |offer| &offer.value),
            );
        }
        // A master may have to solve its game first.
        let kinds = ["human", "human", "easy", "normal", "hard"].map(|kind| kind.parse().unwrap());
        let any_players = || {
            let seats = 1 + chance.below(Seat::MOST);
            Vec::from_iter((0..seats).map(|_| *chance.pick(&kinds).unwrap()))
        };
        let players = std::iter::repeat_with(any_players)
            .find(|players| info.check_players(players, &choices).is_ok());
        Self::of(game, Record::new(info.id, Seed(seed), players.unwrap(), choices))
    }

    fn of(game: &'static AnyGame, mut record: Record) -> Self {
        let prepared = game.prepare(&mut record, &Home::under(Path::new("/dev/null"))).unwrap();
        let chance = Chance::seeded(record.seed.0);
        Self { driver: Driver::load(prepared, record, Runner::default()).unwrap(), chance }
    }

    fn play(&mut self, entry: Entry) -> Result<(), Refusal> {
        self.driver.apply(&Action::Moved(entry))
    }

    fn referee(&self) -> &dyn Referee {
        self.driver.referee()
    }

    pub fn record(&self) -> &Record {
        self.referee().record()
    }

    /// For the first seat that is to move, whoever fills it.
    fn presenter(&self) -> Box<dyn Presenter> {
        let seat = self.referee().turn().seats().first().copied().unwrap_or(Seat::FIRST);
        let roster =
            Roster { players: self.record().players.clone(), names: Vec::new(), local: vec![seat] };
        let audience = Audience { roster, piped: true, ..Audience::default() };
        // As over the wire, so that every view is shown to survive being written and read.
        let json = serde_json::to_string(&self.referee().update(seat.into(), 0).unwrap()).unwrap();
        self.driver.prepared().presenter(audience, serde_json::from_str(&json).unwrap()).unwrap()
    }

    /// The moves that a typed line comes to, if it comes to any.
    fn read(&self, line: &str) -> Vec<Entry> {
        let mut presenter = self.presenter();
        let then = presenter.read(line, None).map(|reading| reading.then);
        let Ok(Then::Play(moves)) = then else { return Vec::new() };
        moves.into_iter().map(|text| Entry { seat: presenter.seat(), text: text.into() }).collect()
    }

    /// Makes the next moves, and returns them. `None` once there is no more to play.
    fn step(&mut self) -> Option<Vec<Entry>> {
        let moves = match self.driver.next(Instant::now()).unwrap() {
            _ if self.record().moves().len() >= MOST_MOVES => return None,
            Next::Over => return None,
            Next::Choosing | Next::Busy => return self.step(),
            Next::Do(Action::Moved(entry)) => vec![entry],
            Next::Do(other) => panic!("nobody gives up here, but {other:?}"),
            Next::Waiting => {
                let listed = self.presenter().moves();
                let line = self.chance.pick(&listed).expect("a person to move has a move");
                self.read(line)
            }
        };
        assert!(!moves.is_empty(), "a listed move was not read as one");
        for entry in &moves {
            self.play(entry.clone()).unwrap();
            assert_eq!(self.record().moves().last(), Some(entry), "its text round-trips");
        }
        Some(moves)
    }

    pub fn played(mut self, moves: usize) -> Self {
        let _ = (0..moves).all(|_| self.step().is_some());
        self
    }
}

/// Everything that any seat has been told.
fn told(referee: &dyn Referee) -> Vec<String> {
    let update =
        |seat: Seat| serde_json::to_string(&referee.update(seat.into(), 0).unwrap()).unwrap();
    Seat::all(referee.record().players.len()).map(update).collect()
}

fn junk() -> impl Strategy<Value = String> {
    let word = prop_oneof![
        "(slap|pass|place|carrier|across|fire|move|flip|name|roll|undo|throw|the|it|down|not)",
        "[a-zA-Z][0-9]{1,3}(-[a-z][0-9])?",
        "-?[0-9]{1,25}",
        "\\PC{0,6}",
    ];
    prop::collection::vec(word, 0..5).prop_map(|words| words.join(" "))
}

proptest! {
    #![proptest_config(Config { cases: 8, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_listed_move_is_legal(seed: u64, moves in 0..40_usize) {
        for game in with_examples() {
            let trial = Trial::new(game, seed).played(moves);
            for line in trial.presenter().moves() {
                let entries = trial.read(&line);
                prop_assert!(!entries.is_empty(), "{}: {line}", game.info.id);
                prop_assert_eq!(trial.referee().rehearse(&entries), Ok(entries));
            }
        }
    }

    #[test]
    fn a_game_saved_at_any_move_goes_on_as_if_unbroken(seed: u64, moves in 0..60_usize) {
        for game in with_examples() {
            let mut trial = Trial::new(game, seed).played(moves);
            let record: Record = toml::from_str(&toml::to_string(trial.record()).unwrap()).unwrap();
            let loaded = Trial::of(game, record);
            trial.chance = Chance::seeded(seed);
            // Computers think for long at cards, and one hand is much like the next.
            let is_on_a_shelf = CABINETS.iter().all(|cabinet| cabinet.info().id != game.info.id);
            let further = if is_on_a_shelf { 30 } else { MOST_MOVES };
            let (trial, loaded) = (trial.played(further), loaded.played(further));
            prop_assert_eq!(trial.record(), loaded.record());
            prop_assert_eq!(told(trial.referee()), told(loaded.referee()));
        }
    }

    #[test]
    fn junk_never_panics_and_a_refusal_changes_nothing(seed: u64, moves in 0..30_usize, lines in prop::collection::vec(junk(), 60)) {
        for game in with_examples() {
            let mut trial = Trial::new(game, seed).played(moves);
            for (line, seat) in lines.iter().zip(Seat::all(3).cycle()) {
                for entry in trial.read(line).into_iter().chain([Entry { seat, text: line.into() }]) {
                    let before = (trial.record().clone(), told(trial.referee()));
                    if trial.play(entry).is_err() {
                        prop_assert_eq!(before, (trial.record().clone(), told(trial.referee())));
                    }
                }
            }
        }
    }
}

#[test]
fn what_a_game_declares_fits_its_cabinet_on_the_menu() {
    use unicode_width::UnicodeWidthStr;

    use crate::art::Glyphs;
    for info in with_examples().map(|game| game.info) {
        let id = info.id;
        let is_plain = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
        assert!(id.bytes().all(is_plain), "{id}: it names files");
        assert!(info.name.width() <= 21, "{id}: a name has 21 columns");
        assert!(
            Glyphs::Unicode.wrap(info.blurb, Info::WIDTH).len() <= 2,
            "{id}: a blurb has 2 rows"
        );
        for rows in [info.emblem.unicode, info.emblem.ascii] {
            let fits = rows.len() == 3 && rows.iter().all(|row| row.width() <= Info::WIDTH.into());
            assert!(fits, "{id}: an emblem has 3 rows, no wider than a blurb");
        }
        assert!(info.emblem.ascii.concat().is_ascii(), "{id}: its ASCII emblem isn't ASCII");
    }
}
