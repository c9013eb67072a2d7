//! One suite of properties that every game in the catalog must have.

use std::path::Path;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::cabinet::{
    AnyGame, Audience, Info, PreparedGame, Presenter, Referee, Roster, Seating, Then,
};
use crate::catalog::GAMES;
use crate::engine::{Chance, Choices, Entry, Level, Player, Progress, Record, Seat, Seed};
use crate::store::Home;

/// Random play needn't finish a story, so it is cut off here.
const MOST_MOVES: usize = 400;

/// A game in which a person plays at random against the computer.
pub struct Trial {
    kit: Arc<dyn PreparedGame>,
    pub referee: Box<dyn Referee>,
    chance: Chance,
}

impl Trial {
    pub fn new(game: &AnyGame, seed: u64) -> Self {
        let players = game.info.seating.usual_players();
        let mut record = Record::new(game.info.id, Seed(seed), players, Choices::default());
        let kit = game.prepare(&mut record, &Home::under(Path::new("/dev/null"))).unwrap();
        Self { referee: kit.referee(record).unwrap(), kit, chance: Chance::seeded(seed) }
    }

    fn presenter(&self) -> Box<dyn Presenter> {
        let players = self.referee.record().players.clone();
        let roster = Roster { players, names: Vec::new(), local: vec![Seat::FIRST] };
        let audience = Audience { roster, piped: true, ..Audience::default() };
        self.kit.presenter(audience, self.referee.update(Seat::FIRST, 0).unwrap()).unwrap()
    }

    /// The moves that a typed line comes to, if it comes to any.
    fn read(&self, line: &str) -> Vec<Entry> {
        let then = self.presenter().read(line, None).map(|reading| reading.then);
        let Ok(Then::Play(moves)) = then else { return Vec::new() };
        moves.into_iter().map(|text| Entry { seat: Seat::FIRST, text }).collect()
    }

    /// False once there is no more to play.
    fn step(&mut self) -> bool {
        let moves = match self.referee.bot() {
            _ if self.referee.record().moves().len() >= MOST_MOVES => return false,
            Some(bot) => vec![bot(&Progress::default()).unwrap()],
            None if self.referee.turn().is_over() => return false,
            None => {
                let listed = self.presenter().moves();
                let line = self.chance.pick(&listed).expect("a person to move has a move");
                self.read(line)
            }
        };
        assert!(!moves.is_empty(), "a listed move was not read as one");
        for entry in moves {
            self.referee.play(&entry).unwrap();
            assert_eq!(self.referee.record().moves().last(), Some(&entry), "its text round-trips");
        }
        true
    }

    pub fn played(mut self, moves: usize) -> Self {
        let _ = (0..moves).all(|_| self.step());
        self
    }
}

/// Everything that any seat has been told.
fn told(referee: &dyn Referee) -> Vec<String> {
    let update = |seat| serde_json::to_string(&referee.update(seat, 0).unwrap()).unwrap();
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
        for game in GAMES {
            let trial = Trial::new(game, seed).played(moves);
            for line in trial.presenter().moves() {
                let entries = trial.read(&line);
                prop_assert!(!entries.is_empty(), "{}: {line}", game.info.id);
                prop_assert_eq!(trial.referee.rehearse(&entries), Ok(()));
            }
        }
    }

    #[test]
    fn a_game_saved_at_any_move_goes_on_as_if_unbroken(seed: u64, moves in 0..60_usize) {
        for game in GAMES {
            let mut trial = Trial::new(game, seed).played(moves);
            let mut record: Record = toml::from_str(&toml::to_string(trial.referee.record()).unwrap()).unwrap();
            let kit = game.prepare(&mut record, &Home::under(Path::new("/dev/null"))).unwrap();
            let loaded = Trial { referee: kit.referee(record).unwrap(), kit, chance: Chance::seeded(seed) };
            trial.chance = Chance::seeded(seed);
            let (trial, loaded) = (trial.played(MOST_MOVES), loaded.played(MOST_MOVES));
            prop_assert_eq!(trial.referee.record(), loaded.referee.record());
            prop_assert_eq!(told(&*trial.referee), told(&*loaded.referee));
        }
    }

    #[test]
    fn junk_never_panics_and_a_refusal_changes_nothing(seed: u64, moves in 0..30_usize, lines in prop::collection::vec(junk(), 60)) {
        for game in GAMES {
            let mut trial = Trial::new(game, seed).played(moves);
            for (line, seat) in lines.iter().zip(Seat::all(3).cycle()) {
                for entry in trial.read(line).into_iter().chain([Entry { seat, text: line.clone() }]) {
                    let before = (trial.referee.record().clone(), told(&*trial.referee));
                    if trial.referee.play(&entry).is_err() {
                        prop_assert_eq!(before, (trial.referee.record().clone(), told(&*trial.referee)));
                    }
                }
            }
        }
    }

    #[test]
    fn what_a_seat_cannot_see_changes_neither_its_view_nor_its_move(seed: u64, moves in 0..50_usize) {
        for game in GAMES.iter().filter(|game| game.info.seating != Seating::Alone) {
            let mut trial = Trial::new(game, seed).played(moves);
            trial.referee.record_mut().players.fill(Player::Computer(Level::Hard));
            let Some(&seat) = trial.referee.turn().seats().first() else { continue };
            let seen = |referee: &dyn Referee| {
                (told(referee).swap_remove(seat.index()), referee.bot().unwrap()(&Progress::default()))
            };
            let before = seen(&*trial.referee);
            trial.referee.redeal_secrets(seat, &mut trial.chance);
            prop_assert_eq!(before, seen(&*trial.referee), "{}", game.info.id);
        }
    }
}

#[test]
fn what_a_game_declares_fits_its_cabinet_on_the_menu() {
    use crate::art::Glyphs;
    use unicode_width::UnicodeWidthStr;
    for info in GAMES.iter().map(|game| game.info) {
        let id = info.id;
        assert!(id.bytes().all(|byte| byte.is_ascii_lowercase()), "{id}: it names files");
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
