//! The screen, driven as the frame drives it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use tempfile::TempDir;

use crate::art::{Canvas, Input, Theme};
use crate::engine::{Direction, Entry, Player, Record, Seat, Seed};
use crate::playable::{Audience, Log, Moment, Phase, Presenter, Referee, Response, Roster, Then};
use crate::store::Home;

const AREA: Rect = Rect::new(0, 0, 78, 21);

/// Two people at one keyboard.
struct Rig {
    referee: Box<dyn Referee>,
    presenter: Box<dyn Presenter>,
    log: Log,
    _home: TempDir,
}

impl Rig {
    fn new(pieces: &str, seed: u64) -> Self {
        let (home, players) = (tempfile::tempdir().unwrap(), vec![Player::Human; 2]);
        let setup = [("pieces", pieces)].into_iter().collect();
        let mut record = Record::new("ur", Seed(seed), players.clone(), setup);
        let setup = crate::catalog::find("ur")
            .unwrap()
            .prepare(&mut record, &Home::under(home.path()))
            .unwrap();
        let referee = setup.referee(record).unwrap();
        let roster = Roster { players, names: Vec::new(), local: Seat::all(2).collect() };
        let audience = Audience { roster, on_screen: true, ..Audience::default() };
        let first = referee.update(referee.turn().seats()[0].into(), 0).unwrap();
        let presenter = setup.presenter(audience, first).unwrap();
        Self { referee, presenter, log: Log::default(), _home: home }
    }

    fn buffer(&mut self, area: Rect, theme: Theme) -> (Buffer, Option<Position>) {
        let (mut buffer, moment) = (Buffer::empty(area), settled(&self.log));
        let mut canvas = Canvas::new(&mut buffer, theme);
        self.presenter.refresh(moment);
        self.presenter.draw(moment, &mut canvas, area);
        let focus = canvas.focus;
        (buffer, focus)
    }

    fn shows(&mut self, text: &str) -> bool {
        let (buffer, _) = self.buffer(AREA, Theme::default());
        buffer.content.iter().map(|cell| cell.symbol()).collect::<String>().contains(text)
    }

    fn focus(&mut self) -> Position {
        self.buffer(AREA, Theme::default()).1.unwrap()
    }

    fn send(&mut self, input: Input) -> Response {
        self.buffer(AREA, Theme::default());
        self.presenter.input(settled(&self.log), &input)
    }

    fn enter(&mut self, line: &str) {
        match self.presenter.read(line, None).unwrap().then {
            Then::Play(moves) => {
                let seat = self.presenter.seat();
                self.referee.play(&Entry { seat, text: moves[0].as_str().into() }).unwrap();
                let next = self.referee.turn().seats().first().copied().unwrap_or(seat);
                let update = self.referee.update(next.into(), self.presenter.heard()).unwrap();
                self.log.add(self.presenter.update(update).unwrap());
                self.presenter.beat(settled(&self.log));
            }
            Then::Think(()) => drop(self.presenter.conclude().unwrap().unwrap()),
            _ => panic!("{line} did nothing"),
        }
    }

    fn is_over(&self) -> bool {
        self.referee.turn().is_over()
    }
}

fn settled(log: &Log) -> Moment<'_> {
    Moment::new(log, Phase::Settled)
}

#[test]
fn every_legal_move_is_within_reach_of_the_arrows_and_the_mouse() {
    let mut rig = Rig::new("5", 1);
    for step in 0..120 {
        let (legal, mut reached) = (rig.presenter.moves(), Vec::new());
        for _ in &legal {
            let Response::Line(line) = rig.send(Input::Enter) else { panic!("step {step}") };
            let focus = rig.focus();
            assert_eq!(rig.send(Input::Click(focus)), Response::Line(line.clone()));
            reached.push(line);
            rig.send(Input::Arrow(Direction::Right));
        }
        assert!(legal.iter().all(|line| reached.contains(line)), "{reached:?} of {legal:?}");
        rig.enter(&legal[step % legal.len()]);
    }
}

#[test]
fn the_review_opens_on_its_figures_turns_to_the_mistakes_and_closes() {
    let mut rig = Rig::new("2", 1);
    while !rig.is_over() {
        let first = rig.presenter.moves().remove(0);
        rig.enter(&first);
    }
    rig.enter("review");
    assert!(rig.shows("Accuracy") && rig.shows("chance of winning"));
    rig.send(Input::Arrow(Direction::Right));
    assert!(rig.shows("Mistake A") && rig.shows("Played:") && !rig.shows("Best:"));
    let mut try_again = |inputs: &[Input], verdict| {
        inputs.iter().for_each(|input| drop(rig.send(input.clone())));
        assert!(rig.shows(verdict) && rig.shows("Best:"), "{verdict}");
    };
    try_again(&[Input::Enter, Input::Enter], "The same move again");
    // With two pieces a side, the only other move is the best.
    try_again(&[Input::Enter, Input::Tab, Input::Enter], "That is the best move!");
    let refusal = rig.presenter.read("retry A", None).err().unwrap().to_string();
    let moves = refusal.trim_start_matches("The moves there were ").trim_end_matches('.');
    let verdict = |mv| rig.presenter.read(&format!("retry a {mv}"), None).unwrap().say.remove(0);
    let verdicts: Vec<_> = moves.split(" or ").map(verdict).collect();
    assert_eq!(verdicts.iter().filter(|said| said.words().contains("the best move!")).count(), 1);
    assert_eq!(rig.send(Input::Esc), Response::Handled);
    assert!(!rig.shows("chance of winning"));
}
