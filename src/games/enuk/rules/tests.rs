use super::*;

/// A game whose tiles the test can find.
pub struct Trial {
    pub setup: Setup,
    pub game: Enuk,
    pub events: Vec<Event>,
}

pub const FULL: Setup = Setup { animals: 14, sun: 9, colour: Colour::Red, test_mode: false };
/// Night falls with the second reindeer.
pub const SHORT: Setup = Setup { sun: 3, ..FULL };

impl Trial {
    pub fn new(setup: Setup, seats: usize) -> Self {
        Self::dealt(setup, seats, 0)
    }

    pub fn dealt(setup: Setup, seats: usize, seed: u64) -> Self {
        Self { setup, game: Enuk::new(&setup, seats, &mut Chance::seeded(seed)), events: vec![] }
    }

    pub fn view(&self) -> &View {
        &self.game.view
    }

    /// The first face-down tile of this kind.
    pub fn find(&self, kind: Kind) -> Cell {
        self.game.find(kind).unwrap()
    }

    pub fn attempt(&mut self, mv: Move) -> Result<Vec<Event>, Refusal> {
        let events = self.game.play(self.view().turn, mv, &mut Chance::seeded(0))?;
        self.events.extend(events.clone());
        Ok(events)
    }

    /// Plays moves with commas between them. A bare kind turns a tile of that kind.
    pub fn play(&mut self, script: &str) -> &mut Self {
        for step in script.split(',') {
            let flip = |kind| Move::Flip(self.find(kind));
            self.attempt(step.parse().map(flip).or_else(|_| step.parse()).unwrap()).unwrap();
        }
        self
    }

    fn to_move(&self) -> u8 {
        self.game.turn().seats()[0].into()
    }

    fn stacks(&self) -> &[usize] {
        &self.view().stacks
    }

    fn winners(&self) -> Vec<u8> {
        self.game.turn().outcome().unwrap().winners.iter().map(|&seat| seat.into()).collect()
    }
}

fn played(setup: Setup, seats: usize, script: &str) -> Trial {
    let mut trial = Trial::new(setup, seats);
    trial.play(script);
    trial
}

#[test]
fn the_box_holds_what_the_settings_say_and_all_starts_face_down() {
    let trial = Trial::new(FULL, 5);
    let tally: Tally = trial.game.undersides.values().map(|tile| tile.kind).collect();
    assert_eq!(Kind::ALL.map(|kind| tally[kind]), [14, 14, 14, 14, 9, 9]);
    let view = trial.view();
    assert_eq!((view.face_down().count(), view.columns, view.rows, view.sun), (74, 13, 6, 1));
    assert!(view.tiles.values().all(|tile| tile.kind.is_none()));
    assert_eq!(trial.to_move(), 1);
    assert_eq!(Trial::new(Setup { animals: 2, ..SHORT }, 1).view().tiles.len(), 20);
}

#[test]
fn each_seat_has_its_own_colour_and_the_first_has_the_chosen_one() {
    use Colour::*;
    let trial = Trial::new(Setup { colour: Green, ..SHORT }, 5);
    assert_eq!(trial.view().colours, [Green, Purple, Red, Blue, Yellow]);
}

#[test]
fn collecting_takes_what_is_face_up_and_needs_at_least_one_tile() {
    assert!(Trial::new(SHORT, 2).attempt(Move::Collect).is_err());
    let trial = played(SHORT, 2, "herring, seal, herring, collect");
    assert_eq!((trial.stacks(), trial.to_move()), (&[3, 0][..], 2));
    assert_eq!(trial.view().tiles.len(), 68 - 3);
}

#[test]
fn an_animal_flees_from_the_next_one_and_from_nothing_else() {
    let animals = ["herring", "salmon", "seal", "bear", "reindeer"];
    for (one, first) in animals.iter().enumerate() {
        for (other, second) in animals.iter().enumerate() {
            let trial = played(FULL, 2, &format!("{first}, {second}"));
            let expected = if one.abs_diff(other) == 1 { (2, 1, 0) } else { (1, 0, 2) };
            let found = (trial.to_move(), trial.stacks()[0], trial.view().face_up().len());
            assert_eq!(found, expected, "{first} then {second}");
        }
    }
}

#[test]
fn a_fleeing_animal_still_scares_its_prey_and_all_stay_where_they_lay() {
    let mut trial = Trial::new(SHORT, 2);
    let (bear, mut table) = (trial.find(Kind::Bear), trial.view().tiles.clone());
    trial.play("bear, salmon, salmon, seal");
    table.remove(&bear);
    assert_eq!(trial.view().tiles, table);
    assert_eq!((trial.stacks(), trial.to_move()), (&[1, 0][..], 2));
}

#[test]
fn an_igloo_piece_is_marked_and_ends_the_turn() {
    let trial = played(SHORT, 2, "seal, igloo");
    assert_eq!((trial.stacks(), trial.to_move()), (&[1, 0][..], 2));
    assert_eq!(trial.view().on_igloo, [1, 0]);
    assert_eq!(trial.view().figures_in_hand(Seat::FIRST), 3);
}

#[test]
fn a_piece_built_without_a_figure_scores_for_nobody() {
    let mut trial = played(SHORT, 1, &["igloo"; 9].join(","));
    assert_eq!(trial.view().igloo.iter().flatten().count(), 9);
    assert_eq!(trial.view().on_igloo, [4]);
    trial.play("reindeer, reindeer").play(&["name bear, seal"; 4].join(","));
    assert_eq!((trial.stacks(), trial.winners()), (&[2 + 4][..], vec![1]));
    assert_eq!(trial.view().igloo.iter().flatten().count(), 5);
}

#[test]
fn a_reindeer_moves_the_sun_and_is_collected_like_any_tile() {
    let mut trial = played(SHORT, 2, "reindeer");
    assert_eq!((trial.view().sun, trial.to_move()), (2, 1));
    assert_eq!(trial.play("collect").stacks(), [1, 0]);
}

#[test]
fn at_sunset_bears_flee_and_the_next_player_opens_the_night() {
    let trial = played(SHORT, 2, "igloo, igloo, reindeer, collect, bear, herring, reindeer");
    let view = trial.view();
    assert_eq!((view.phase, view.sun, trial.to_move()), (Phase::Night, 3, 1));
    // Seat 1 has a reindeer and the piece that came back, and seat 2 a herring and a reindeer.
    assert_eq!((trial.stacks(), &view.on_igloo[..]), (&[2, 2][..], &[0, 1][..]));
    assert!(view.face_up().is_empty());
}

/// Seat 2 opens the night, the stacks are 3 and 1, and each seat has one figure still out.
fn night() -> Trial {
    played(SHORT, 2, "igloo, igloo, seal, collect, igloo, reindeer, reindeer")
}

#[test]
fn a_right_name_keeps_the_tile_and_the_turn_at_no_cost() {
    let mut trial = night();
    trial.play("name bear, bear, name igloo, igloo");
    assert_eq!((trial.stacks(), trial.to_move()), (&[3, 3][..], 2));
    assert_eq!(trial.view().on_igloo, [1, 1]);
}

#[test]
fn a_wrong_tile_stays_face_up_for_good_and_nothing_flees_from_it() {
    let mut trial = night();
    let seal = trial.find(Kind::Seal);
    trial.play("name bear, seal");
    assert_eq!((trial.stacks(), trial.to_move()), (&[4, 1][..], 1));
    trial.play("name bear, bear, name seal");
    assert!(trial.attempt(Move::Flip(seal)).is_err());
    assert_eq!(trial.view().face_up(), [(seal, Kind::Seal)].into());
}

#[test]
fn a_move_out_of_its_place_is_refused_and_changes_nothing() {
    let refused = |trial: &mut Trial, moves: &[Move]| {
        let before = trial.game.clone();
        assert!(moves.iter().all(|&mv| trial.attempt(mv).is_err()));
        assert!(moves.iter().all(|mv| !Enuk::moves(trial.view()).contains(mv)));
        assert_eq!(trial.game, before);
    };
    let name = Move::Name(Kind::Seal);
    refused(&mut Trial::new(SHORT, 2), &[name, Move::Collect, Move::Flip(Cell::new(25, 200))]);
    let mut trial = night();
    let flip = Move::Flip(trial.find(Kind::Seal));
    refused(&mut trial, &[flip, Move::Collect]);
    refused(trial.play("name bear"), &[name, Move::Collect]);
}

#[test]
fn a_player_with_no_figure_is_skipped_even_as_night_opens() {
    let mut trial = played(SHORT, 3, "seal, collect, seal, collect, igloo, reindeer, reindeer");
    assert!(trial.events.contains(&Event::Skipped { seat: Seat::SECOND }));
    assert_eq!((trial.to_move(), trial.stacks()), (3, &[3, 1, 1][..]));
    assert_eq!(trial.play("name seal, bear").winners(), [1]);
}

#[test]
fn with_no_figure_at_all_the_game_ends_at_sunset() {
    assert_eq!(played(SHORT, 2, "seal, collect, reindeer, reindeer").winners(), [2]);
}

#[test]
fn the_last_reindeer_ends_the_game_and_scores_only_if_named() {
    for (name, score) in [("reindeer", 2), ("seal", 1)] {
        let mut trial = night();
        trial.play(&format!("name {name}, reindeer"));
        assert_eq!(trial.game.turn().outcome().unwrap().scores, [3, score]);
    }
}

#[test]
fn a_tie_is_shared() {
    assert_eq!(played(SHORT, 3, "reindeer, collect, reindeer").winners(), [1, 2]);
}

#[test]
fn backs_are_labelled_only_in_test_mode_and_leftovers_only_at_the_end() {
    let labels = |trial: &Trial| trial.view().tiles.values().filter_map(|tile| tile.kind).count();
    assert_eq!(labels(&played(Setup { test_mode: true, ..SHORT }, 2, "seal, bear")), 67);
    let mut trial = played(SHORT, 2, "seal, bear");
    assert_eq!((labels(&trial), &trial.view().leftovers), (0, &None));
    let seal = trial.find(Kind::Seal);
    trial.play("reindeer, reindeer");
    assert_eq!((labels(&trial), trial.view().leftovers.as_ref().unwrap()[&seal]), (0, Kind::Seal));
}

#[test]
fn tiles_are_conserved_and_every_game_ends() {
    for seed in 0..200 {
        let mut chance = Chance::seeded(seed);
        let (animals, sun) = (2 + chance.below(13) as u8, 3 + chance.below(7) as u8);
        let mut trial = Trial::dealt(Setup { animals, sun, ..SHORT }, 1 + chance.below(5), seed);
        let total = usize::from(4 * animals + sun + 9);
        // Every turn by day takes a tile off the table, and every flip by night uses one up.
        for _ in 0..total * total {
            if trial.game.turn().is_over() {
                break;
            }
            trial.attempt(*chance.pick(&Enuk::moves(trial.view())).unwrap()).unwrap();
            let view = trial.view();
            let away = view.igloo.iter().flatten().count() + view.stacks.iter().sum::<usize>();
            assert_eq!(view.tiles.len() + away, total, "seed {seed}");
            assert!(view.on_igloo.iter().all(|&figures| figures <= 4), "seed {seed}");
        }
        assert!(trial.game.turn().is_over(), "seed {seed}");
    }
}
