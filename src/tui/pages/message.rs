//! Says what went wrong, and offers a way on if there is one.

use std::fmt::Display;
use std::path::PathBuf;

use ratatui::layout::Rect;

use crate::active_game::ActiveGame;
use crate::arcade::saving::Offer;
use crate::arcade::{LargeSolve, Plan, Start, explain};
use crate::art::{Canvas, Input, Tone};
use crate::engine::Failure;
use crate::tui::frame::{BACK, CHOOSE, Chrome};
use crate::tui::page::{Context, Go, Page, Press};
use crate::tui::play::Play;
use crate::tui::widgets::Dialog;

/// A page with one box on it.
pub struct Message {
    /// Whether the player takes up what is proposed.
    dialog: Dialog<bool>,
    proposal: Option<Proposal>,
}

enum Proposal {
    Play(Box<ActiveGame>),
    /// To leave whatever is being played for this.
    Go(Box<Start>),
    /// To play a lower level while the solve goes on, in place of waiting for this plan.
    Meanwhile(LargeSolve, Plan),
    /// Whatever the answer, the other saves are tried next.
    DropSeat {
        seat: PathBuf,
        others: Vec<PathBuf>,
    },
}

impl Message {
    pub fn new(trouble: impl Display) -> Self {
        Self {
            dialog: Dialog::new("Sorry", trouble.to_string(), [("Back", false)]),
            proposal: None,
        }
    }

    pub fn offering(active: ActiveGame, Offer { title, why, go_on }: Offer) -> Self {
        let dialog = Dialog::new(title, why, [(go_on, true), ("Back", false)]);
        Self { dialog, proposal: Some(Proposal::Play(Box::new(active))) }
    }

    pub fn calling(words: String, start: Start) -> Self {
        let answers = [("Go to the table", true), ("In a moment", false)];
        let dialog = Dialog::new("Everybody is here", format!("{words}."), answers);
        Self { dialog, proposal: Some(Proposal::Go(Box::new(start))) }
    }

    pub fn of_large_solve(solve: LargeSolve, plan: Plan) -> Self {
        let answers = [("Play hard while it is solved", true), ("Wait for the master", false)];
        let dialog = Dialog::new("The master must study first", solve.cost.clone(), answers);
        Self { dialog, proposal: Some(Proposal::Meanwhile(solve, plan)) }
    }

    pub fn of_lost_seat(why: &Failure, seat: PathBuf, others: Vec<PathBuf>) -> Self {
        let answers = [("Keep the seat for later", false), ("Drop the seat", true)];
        let dialog = Dialog::new("Sorry", explain::lost_seat(why), answers);
        Self { dialog, proposal: Some(Proposal::DropSeat { seat, others }) }
    }
}

impl Page for Message {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome::new("Jack's Arcade", [CHOOSE, BACK])
    }

    fn draw(&mut self, _: &Context, canvas: &mut Canvas, area: Rect) {
        self.dialog.draw(canvas, area, Tone::Orange);
    }

    fn input(&mut self, cx: &mut Context, press: &Press) -> Result<Go, Failure> {
        let escape = (press.input == Input::Esc).then_some(false);
        let Some(is_agreed) = self.dialog.input(&press.input).or(escape) else {
            return Ok(Go::Stay);
        };
        Ok(match self.proposal.take() {
            Some(Proposal::Play(active)) if is_agreed => {
                Go::FromMenu(Box::new(Play::new(cx, *active)))
            }
            Some(Proposal::Go(start)) if is_agreed => Go::FromMenu(super::open(cx, *start)?),
            Some(Proposal::Meanwhile(solve, _)) if is_agreed => {
                solve.start_in_the_background();
                Go::Replace(super::deal(cx, &solve.meanwhile)?)
            }
            Some(Proposal::Meanwhile(_, plan)) if escape.is_none() => {
                Go::Replace(super::deal(cx, &plan)?)
            }
            Some(Proposal::DropSeat { seat, others }) => {
                if is_agreed {
                    cx.arcade.forget(&seat)?;
                }
                if others.is_empty() {
                    Go::Back
                } else {
                    Go::Replace(super::open(cx, Start::Resume(others))?)
                }
            }
            _ => Go::Back,
        })
    }
}
