//! Challenging a visitor: who, to which game, and when.

use ratatui::layout::Rect;

use super::connect::set_out;
use super::question::Question;
use crate::arcade::challenge::{Tempo, games_for};
use crate::art::{Canvas, Input, Tone};
use crate::engine::{Choices, Failure};
use crate::net::wire::Opponent;
use crate::playable::AnyGame;
use crate::tui::frame::{BACK, CHOOSE, Chrome, MOVE};
use crate::tui::page::{Context, Go, Page, Press};
use crate::tui::widgets::Dialog;

const TEMPOS: [(&str, Tempo); 5] = [
    ("Now", Tempo::Now),
    ("3 days a move", Tempo::DaysAMove(3)),
    ("1 day a move", Tempo::DaysAMove(1)),
    ("7 days a move", Tempo::DaysAMove(7)),
    ("14 days a move", Tempo::DaysAMove(14)),
];

struct ChallengePage {
    opponent: Opponent,
    is_here: bool,
    games: Dialog<&'static AnyGame>,
    /// Once the game has been chosen.
    tempos: Option<(&'static AnyGame, Dialog<Tempo>)>,
}

pub fn ask_whom() -> Question {
    let text =
        "Whom do you challenge? They needn't be here: a game by correspondence waits for them.";
    Question::new("Challenge", text, "go on", |cx, name| open(cx, name).map(Go::Replace))
}

pub fn open(cx: &Context, name: &str) -> Result<Box<dyn Page>, Failure> {
    let opponent = cx.arcade.find_opponent(name.trim())?;
    let is_here = cx.arcade.is_here(&opponent);
    let games = games_for(is_here).map(|game| (game.info.name, game));
    let games = Dialog::new("Challenge", format!("Which game against {}?", opponent.name), games);
    Ok(Box::new(ChallengePage { opponent, is_here, games, tempos: None }))
}

impl ChallengePage {
    fn ask_when(&self, game: &AnyGame) -> Dialog<Tempo> {
        let suits = |(_, tempo): &(_, Tempo)| match tempo {
            Tempo::Now => self.is_here,
            Tempo::DaysAMove(_) => !game.is_race,
        };
        let whereabouts = if self.is_here { "is here" } else { "is away" };
        let text = format!("{} {whereabouts}. When do you play?", self.opponent.name);
        Dialog::new(game.info.name, text, TEMPOS.into_iter().filter(suits))
    }
}

impl Page for ChallengePage {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome::new("Challenge", [MOVE, CHOOSE, BACK])
    }

    fn draw(&mut self, _: &Context, canvas: &mut Canvas, area: Rect) {
        match &mut self.tempos {
            Some((game, tempos)) => tempos.draw(canvas, area, game.info.accent),
            None => self.games.draw(canvas, area, Tone::Yellow),
        }
    }

    fn input(&mut self, cx: &mut Context, press: &Press) -> Result<Go, Failure> {
        match (&press.input, &mut self.tempos) {
            (Input::Esc, None) => return Ok(Go::Back),
            (Input::Esc, Some(_)) => self.tempos = None,
            (input, None) => {
                self.tempos = self.games.input(input).map(|game| (game, self.ask_when(game)));
            }
            (input, Some((game, tempos))) => {
                if let Some(tempo) = tempos.input(input) {
                    let plan = cx.arcade.plan(game, &Choices::default())?;
                    let destination = cx.arcade.challenge(self.opponent.clone(), plan, tempo)?;
                    return set_out(cx, destination).map(Go::Replace);
                }
            }
        }
        Ok(Go::Stay)
    }
}
