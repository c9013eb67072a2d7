//! A seeded monkey at the keyboard, with no terminal and with time that passes on demand.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::layout::{Position, Rect};
use ratatui::style::Color;
use tempfile::TempDir;

use super::app::App;
use super::terminal::Picture;
use crate::arcade::{Arcade, Colouring, Options, Start, Surroundings};
use crate::art::Input;
use crate::catalog::with_examples;
use crate::conformance::Trial;
use crate::driver::Entrant;
use crate::engine::{Chance, Direction, Player, Record, Runner, Seed};
use crate::net::Venue;
use crate::playable::{AnyGame, Key, command};
use crate::store::saves::SaveFolder;
use crate::store::settings::Preference;
use crate::store::{Home, Permissions, Readers, write_toml};

const USUAL: Rect = Rect::new(0, 0, 80, 24);

pub(super) fn arcade(home: &TempDir, is_bare: bool) -> Arcade {
    let options = Options {
        seed: Some(Seed(1)),
        venue: Venue::Listening("127.0.0.1:0".to_owned()),
        ascii: is_bare,
        colouring: if is_bare { Colouring::Never } else { Colouring::Always },
        ..Options::default()
    };
    Arcade::new(options, Surroundings::default(), Permissions::PLAYER, Home::under(home.path()))
}

pub(super) fn random_game(game: &'static AnyGame, seed: u64) -> Record {
    Trial::new(game, seed).played(usize::MAX).record().clone()
}

/// A game with this many of its moves left.
fn resumed(home: &TempDir, whole: &Record, left: usize) -> Start {
    let path = home.path().join("game.toml");
    write_toml(&path, &whole.cut_to(whole.moves().len().saturating_sub(left)), Readers::Anyone)
        .unwrap();
    Start::Resume(vec![path])
}

fn any_input(chance: &mut Chance, area: Rect) -> Input {
    use Direction::{Down, Left, Right, Up};
    use Input::*;
    let at = Position::new(
        chance.below(area.width.into()) as u16,
        chance.below(area.height.into()) as u16,
    );
    let direction = *chance.pick(&[Up, Down, Left, Right]).unwrap();
    let pastes =
        ["", "a1", "hint", "look", "options", "猫\u{fe0f}é\x1b[2J\n\t", &"long ".repeat(1000)];
    let rare = [
        Tab,
        BackTab,
        Backspace,
        Delete,
        Home,
        End,
        PageUp,
        PageDown,
        Esc,
        Control('w'),
        RightClick(at),
    ];
    match chance.below(20) {
        0..5 => Arrow(direction),
        5..9 => Enter,
        9..12 => Click(at),
        12 if at.x.is_multiple_of(2) => Release(at),
        12 => Hover(at),
        13 => Scroll(direction),
        14 => Paste(chance.pick(&pastes).unwrap().to_string()),
        15 => Function(chance.below(9) as u8),
        16 => chance.pick(&rare).unwrap().clone(),
        _ => Char(char::from(*chance.pick(b" ?:abcdeilmnoprstuvwy123456").unwrap())),
    }
}

fn any_size(chance: &mut Chance) -> Rect {
    match chance.below(8) {
        0 => Rect::new(0, 0, chance.below(80) as u16, chance.below(40) as u16),
        1..4 => Rect::new(0, 0, 80 + chance.below(130) as u16, 24 + chance.below(45) as u16),
        _ => USUAL,
    }
}

fn check(picture: &Picture, is_bare: bool) {
    for cell in &picture.buffer.content {
        assert!(!cell.symbol().contains(|glyph: char| glyph.is_control() || glyph == '\u{fe0f}'));
        assert!(!matches!(cell.fg, Color::Rgb(..)) && !matches!(cell.bg, Color::Rgb(..)));
        assert!(
            !is_bare
                || (cell.symbol().is_ascii() && (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
        );
    }
}

fn let_loose(seed: u64, inputs: usize, start: impl FnOnce(&TempDir) -> Start) {
    let (home, is_bare) = (tempfile::tempdir().unwrap(), seed % 2 == 1);
    let (mut arcade, mut chance, mut now) =
        (arcade(&home, is_bare), Chance::seeded(seed), Instant::now());
    arcade.runner = Runner::Background(Arc::new(|| ()));
    let mut app = App::open(&mut arcade, start(&home), now, None).unwrap();
    let mut area = USUAL;
    for _ in 0..inputs {
        app.tick(now);
        check(&app.draw(area), is_bare);
        app.shown(now);
        now += Duration::from_millis(*chance.pick(&[1, 40, 200, 700, 1500]).unwrap());
        if chance.below(12) == 0 {
            area = any_size(&mut chance);
        } else if app.is_open() {
            app.input(any_input(&mut chance, area), now, now);
        }
    }
    app.close();
}

/// `MONKEYS=200 cargo test monkey` lets more of them loose.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("MONKEYS").map_or(4, |count| count.parse().unwrap())
}

#[test]
fn a_monkey_breaks_nothing_from_the_menu() {
    for seed in seeds().flat_map(|seed| 4 * seed..4 * seed + 4) {
        let_loose(seed, 200, |_| Start::Menu);
    }
}

#[test]
fn a_monkey_breaks_nothing_at_the_start_middle_or_end_of_any_game() {
    let in_every_game = |seed| {
        for whole in with_examples().map(|game| random_game(game, seed)) {
            for left in [usize::MAX, 12, 1] {
                let_loose(seed, 150, |home| resumed(home, &whole, left));
            }
        }
    };
    std::thread::scope(|scope| {
        for seed in seeds() {
            scope.spawn(move || in_every_game(seed));
        }
    });
}

#[test]
fn every_game_draws_at_every_size_from_nothing_up() {
    for (game, left) in with_examples().flat_map(|game| [(game, 12), (game, 0)]) {
        let (home, now) = (tempfile::tempdir().unwrap(), Instant::now());
        let mut arcade = arcade(&home, false);
        let start = resumed(&home, &random_game(game, 1), left);
        let mut app = App::open(&mut arcade, start, now, None).unwrap();
        app.tick(now + Duration::from_secs(5));
        for (width, height) in
            (0..150).map(|width| (width, width / 3)).chain([(80, 24), (80, 90), (400, 24)])
        {
            let picture = app.draw(Rect::new(0, 0, width, height));
            let text: String = picture.buffer.content.iter().map(|cell| cell.symbol()).collect();
            assert_eq!(
                text.contains(game.info.name),
                width >= 80 && height >= 24,
                "{width}x{height}"
            );
        }
    }
}

/// Drives the pages by hand, and reads the screen as text.
struct Sitting<'a> {
    app: App<'a>,
    now: Instant,
}

impl<'a> Sitting<'a> {
    fn new(arcade: &'a mut Arcade, start: Start) -> Self {
        let now = Instant::now();
        Self { app: App::open(arcade, start, now, None).unwrap(), now }
    }

    fn look(&mut self) -> String {
        self.app.tick(self.now);
        let picture = self.app.draw(USUAL);
        self.app.shown(self.now);
        picture.buffer.content.iter().map(|cell| cell.symbol()).collect()
    }

    fn press_after(&mut self, millis: u64, input: Input) -> String {
        self.now += Duration::from_millis(millis);
        self.look();
        self.app.input(input, self.now, self.now);
        self.look()
    }

    /// Lets time pass until the text shows.
    fn wait_for(&mut self, text: &str) {
        let deadline = self.now + Duration::from_secs(60);
        while !self.look().contains(text) {
            assert!(self.now < deadline, "never saw {text}");
            self.now += Duration::from_millis(10);
        }
    }
}

fn slapjack(arcade: &mut Arcade) -> Start {
    Start::Play(
        arcade.plan(crate::catalog::find("slapjack").unwrap(), &Default::default()).unwrap(),
    )
}

#[test]
fn keys_that_were_waiting_do_not_reach_the_next_screen() {
    let home = tempfile::tempdir().unwrap();
    let mut arcade = arcade(&home, false);
    let mut sitting = Sitting::new(&mut arcade, Start::Menu);
    let mashed = sitting.now;
    assert!(sitting.press_after(1, Input::Enter).contains("Start"));
    sitting.app.input(Input::Enter, mashed, sitting.now);
    assert!(sitting.look().contains("Start"));
}

#[test]
fn a_slap_is_timed_from_the_frame_to_the_key_however_late_it_is_handled() {
    let home = tempfile::tempdir().unwrap();
    let mut arcade = arcade(&home, false);
    let start = slapjack(&mut arcade);
    let mut sitting = Sitting::new(&mut arcade, start);
    sitting.wait_for("1 in the pile");
    let pressed = sitting.now + Duration::from_millis(237);
    sitting.now += Duration::from_millis(300);
    sitting.app.input(Input::Enter, pressed, sitting.now);
    assert!(sitting.look().contains(" in 237 ms"));
}

#[test]
fn holding_enter_never_slaps_and_never_skips_the_result() {
    let home = tempfile::tempdir().unwrap();
    let mut arcade = arcade(&home, false);
    let start = slapjack(&mut arcade);
    let mut sitting = Sitting::new(&mut arcade, start);
    sitting.press_after(0, Input::Enter);
    let screens = (0..3000).map(|_| sitting.press_after(100, Input::Enter));
    let screens: Vec<String> = screens.collect();
    assert!(screens.iter().all(|screen| !screen.contains("You slapped")));
    assert!(screens[2900..].iter().all(|screen| screen.contains("Rosa wins!")));
    assert!(sitting.press_after(400, Input::Enter).contains("Get ready"));
}

#[test]
fn a_visit_does_only_what_it_is_permitted() {
    let home = tempfile::tempdir().unwrap();
    let mut arcade = arcade(&home, false);
    arcade.permissions = Permissions { name_paths: false, ..Permissions::TEST };
    assert!(arcade.connector().is_err() && arcade.find_save("game.toml").is_err());
    let start = slapjack(&mut arcade);
    let mut sitting = Sitting::new(&mut arcade, start);
    sitting.press_after(0, Input::Char(':'));
    sitting.press_after(0, Input::Paste(format!("save {}/game.toml", home.path().display())));
    assert!(sitting.press_after(0, Input::Enter).contains("Files can't be named here."));
    sitting.app.close();
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}

fn dealt(arcade: &mut Arcade, game: &str) -> Start {
    let mut plan = arcade.plan(crate::catalog::find(game).unwrap(), &Default::default()).unwrap();
    // Nothing moves by itself, and the solvers that keys ask for have little to do.
    plan.players
        .iter_mut()
        .filter(|_| !matches!(game, "slapjack" | "sabre"))
        .for_each(|player| *player = Player::Human);
    for (name, value) in [("timed", "off"), ("pieces", "1"), ("board", "triangle")] {
        plan.choices.set(name, value);
    }
    Start::Play(plan)
}

/// The screen a while after these keys, which are typed briskly, and the last move made.
fn after_keys(game: &str, keys: &str) -> (String, Option<String>) {
    let home = tempfile::tempdir().unwrap();
    let mut arcade = arcade(&home, true);
    arcade.settings.set(Preference::AutoThrow, "off");
    let start = dealt(&mut arcade, game);
    let mut sitting = Sitting::new(&mut arcade, start);
    for key in keys.chars() {
        let pause = if key == ':' || key == '_' { 3000 } else { 200 };
        let input = match key {
            '\n' => Input::Enter,
            '_' => Input::Hover(Position::ORIGIN),
            key => Input::Char(key),
        };
        sitting.press_after(pause, input);
    }
    (0..3).for_each(|_| drop(sitting.press_after(3000, Input::Hover(Position::ORIGIN))));
    let screen = sitting.look();
    sitting.app.close();
    let save = SaveFolder::Unfinished.list(&Home::under(home.path())).pop();
    (
        screen,
        save.and_then(|save| Some(Record::read(&save.path).ok()?.moves().last()?.text.to_string())),
    )
}

#[test]
fn every_declared_key_does_what_its_line_does() {
    for game in with_examples().filter(|game| !game.is_adventure) {
        for command in game.commands().into_iter().filter(|command| *command != command::HELP) {
            let Some(Key::Char(key)) = command.key.filter(|_| !command.typed.is_empty()) else {
                continue;
            };
            let (pressed, typed) = (format!("_{key}"), format!(":{}\n", command.typed));
            let id = game.info.id;
            assert_eq!(after_keys(id, &pressed), after_keys(id, &typed), "{id}: {key}");
            assert_ne!(after_keys(id, &pressed), after_keys(id, ""), "{id}: {key}");
        }
    }
}

#[test]
fn a_typed_cell_aims_there_whatever_else_its_letter_does() {
    for cell in ["b7", "i3", "h10", "j1"] {
        let (screen, _) = after_keys("sabre", &format!(":auto\n__________{cell}"));
        assert!(
            screen.contains(&format!("fire at {cell} ")) && !screen.contains("Best chance"),
            "{screen}"
        );
    }
    assert_eq!(after_keys("enuk", "_c2\n").1.unwrap(), "flip c2");
    assert_eq!(after_keys("pegs", "_c3\na1\n").1.unwrap(), "c3-a1");
}

#[test]
fn pasted_lines_are_carried_out_in_turn() {
    let home = tempfile::tempdir().unwrap();
    let mut arcade = arcade(&home, true);
    let start = dealt(&mut arcade, "pegs");
    let mut sitting = Sitting::new(&mut arcade, start);
    sitting.press_after(0, Input::Char(':'));
    sitting.press_after(0, Input::Paste("a3-a1\r\nundo\r\nc3-a1".into()));
    sitting.wait_for("from c3 over b2 to a1");
}

#[test]
fn a_key_that_is_held_through_the_wait_before_its_first_repeat_never_slaps() {
    for wait in [250, 500, 660] {
        let home = tempfile::tempdir().unwrap();
        let mut arcade = arcade(&home, false);
        let start = slapjack(&mut arcade);
        let mut sitting = Sitting::new(&mut arcade, start);
        sitting.wait_for("1 in the pile");
        sitting.press_after(0, Input::Char('c'));
        sitting.press_after(0, Input::Enter);
        let screens: Vec<_> =
            [wait, 30, 30].map(|millis| sitting.press_after(millis, Input::Enter)).into();
        assert!(
            screens[0].contains("2 in the pile") && !screens.concat().contains("slapped"),
            "{wait}"
        );
    }
}

#[test]
fn each_person_at_a_keyboard_slaps_with_a_key_that_no_other_can_block() {
    let home = tempfile::tempdir().unwrap();
    let mut arcade = arcade(&home, false);
    arcade.options.entrants = Some(vec![Entrant::Own(Player::Human); 3]);
    let start = Start::Play(
        arcade
            .plan(
                crate::catalog::find("slapjack").unwrap(),
                &[("rules", "classic")].into_iter().collect(),
            )
            .unwrap(),
    );
    let mut sitting = Sitting::new(&mut arcade, start);
    assert!((0..1000).any(|_| sitting.press_after(30, Input::Char('a')).contains("1 in the pile")));
    for key in "aaayaa".chars() {
        sitting.press_after(30, Input::Char(key));
    }
    sitting.wait_for("Player 3 slapped");
    let screen = sitting.look();
    assert!(screen.contains(" in 120 ms") && !screen.contains("Player 1 slapped"), "{screen}");
}

#[test]
fn the_computer_slaps_by_itself_and_a_slap_just_after_is_only_late() {
    let home = tempfile::tempdir().unwrap();
    let mut arcade = arcade(&home, false);
    // This deal opens with a Jack.
    let mut record = Record::new("slapjack", Seed(29), Vec::new(), Default::default());
    record.players = vec![Player::Human, "easy".parse().unwrap()];
    let path = home.path().join("game.toml");
    write_toml(&path, &record, Readers::Anyone).unwrap();
    let mut sitting = Sitting::new(&mut arcade, Start::Resume(vec![path]));
    sitting.wait_for("Rosa slaps!");
    let screen = sitting.press_after(40, Input::Enter);
    assert!(screen.contains("and takes 1 card") && screen.contains("Too late by"), "{screen}");
    assert!(screen.contains("Rosa slapped") && !screen.contains("The computer"), "{screen}");
}

#[test]
fn a_bell_rings_only_for_somebody_who_has_had_to_wait() {
    for (seconds, rings) in [(4, false), (5, true)] {
        let homes = [0; 2].map(|_| tempfile::tempdir().unwrap());
        let [mut host, guest] = homes.each_ref().map(|home| arcade(home, false));
        let (wake, woken) = std::sync::mpsc::channel();
        host.wake = Arc::new(move || _ = wake.send(()));
        host.options.name = Some("Ada".to_owned());
        let mut plan =
            host.plan(crate::catalog::find("sabre").unwrap(), &Default::default()).unwrap();
        plan.make_room_for_a_friend();
        let table = plan.hosted(&host.options.venue, Default::default()).unwrap();
        let mut sitting = Sitting::new(&mut host, Start::Connect(table));
        let screen = sitting.look();
        let invite = screen.split_whitespace().find(|word| word.contains('/')).unwrap();
        sitting.now += Duration::from_secs(seconds);
        let joining = crate::net::Destination::Invited(invite.parse().unwrap());
        let _guest = guest.connector().unwrap().connect(joining).unwrap();
        while sitting.look().contains("arcade join") {
            woken.recv().unwrap();
        }
        assert_eq!(sitting.app.take_bell(), rings, "after {seconds} s");
    }
}
