//! The boxes that ask the player something in the middle of a game, or after it.

use super::{Overlay, Play};
use crate::active_game::{CLAIM, Peers};
use crate::art::Sign;
use crate::engine::Failure;
use crate::playable::command::RESIGN;
use crate::tui::page::{Context, Go};
use crate::tui::reference::Help;
use crate::tui::widgets::{Buttons, Dialog};

/// What a button in one of them does.
#[derive(Clone, Copy)]
pub enum Pause {
    Continue,
    SaveAs,
    Help,
    /// Only asks whether to.
    Resign,
    /// Offers the table this game next.
    Change(&'static str),
    Line(&'static str),
}

impl Play {
    pub(super) fn press(&mut self, cx: &mut Context, button: Pause) -> Result<Go, Failure> {
        match button {
            Pause::Continue => {}
            Pause::SaveAs => {
                _ = self.start_typing(&format!("save {}.toml", self.active.game.info.id))
            }
            Pause::Help => return Ok(Go::open(Help::of_game_in_play(&self.active))),
            Pause::Resign => self.ask(Dialog::new(
                "Resign",
                "Give this game up? It counts as a loss.",
                [("Keep playing", Pause::Continue), ("Yes, resign", Pause::Line("resign"))],
            )),
            Pause::Change(game) => return self.enter(cx, &format!("change {game}"), None),
            Pause::Line(line) => return self.enter(cx, line, None),
        }
        Ok(Go::Stay)
    }

    fn ask(&mut self, dialog: Dialog<Pause>) {
        self.overlay = Some(Overlay::Pause(dialog));
    }

    /// A clock can't wait for a reader. A race opens with a lesson of its own.
    pub(super) fn offer_rules(&mut self, cx: &mut Context) {
        if !self.active.game.is_race
            && self.active.peers().is_some_and(|peers| peers.terms().clock.is_none())
            && cx.arcade.offers_rules(&self.active)
        {
            let text = format!("Is this your first game of {}?", self.active.game.info.name);
            let answers = [("Show me the rules", Pause::Help), ("Just play", Pause::Continue)];
            self.ask(Dialog::new("Welcome", text, answers));
        }
    }

    pub(super) fn choose_next_game(&mut self) {
        let games = self.active.peers().into_iter().flat_map(Peers::next_games);
        let games = games.map(|game| (game.info.name, Pause::Change(game.info.id)));
        self.ask(Dialog::new("Next game", "It starts when everyone has agreed.", games));
    }

    pub(super) fn pause(&mut self, cx: &mut Context) {
        let (is_alone, is_kept) =
            (self.active.peers().is_none(), cx.arcade.is_kept(&mut self.active));
        let can_resign = self.active.commands().contains(&RESIGN);
        let choices = [
            Some(("Continue", Pause::Continue)),
            self.active
                .peers()
                .is_some_and(Peers::can_claim)
                .then_some(("Claim", Pause::Line(CLAIM.typed))),
            (is_alone && !is_kept).then_some(("Save it elsewhere", Pause::SaveAs)),
            Some(("Rules and keys", Pause::Help)),
            is_alone.then_some(("Restart", Pause::Line("restart"))),
            Some(("Back to the menu", Pause::Line("menu"))),
            Some(("Quit", Pause::Line("quit"))),
            can_resign.then_some(("Resign", Pause::Resign)),
        ];
        let text = match (is_alone, is_kept) {
            _ if self.active.peers().is_some_and(Peers::is_watching) => {
                "The game goes on meanwhile."
            }
            (true, true) => "Your game is saved.",
            (true, false) => "This game can't be saved in the usual place.",
            (false, true) => "The game goes on meanwhile. Your seat is kept if you leave.",
            (false, false) => "Your seat can't be saved, so you can't come back to it.",
        };
        let buttons = match self.active.game.info.pictured {
            Some(_) if is_alone && is_kept => Buttons::pictured([
                (Sign::Play, "Continue", Pause::Continue),
                (Sign::Again, "Restart", Pause::Line("restart")),
                (Sign::Help, "Rules", Pause::Help),
                (Sign::Leave, "Menu", Pause::Line("menu")),
            ]),
            _ => Buttons::new(choices.into_iter().flatten()),
        };
        self.ask(Dialog::with_buttons("Paused", text, buttons));
    }
}
