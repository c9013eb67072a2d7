//! Answers the player: first whatever covers the game, then its own screen, then the frame.

use std::time::Duration;

use super::result::Wish;
use super::{Overlay, Pause, Play, Racing};
use crate::art::{Edit, Input};
use crate::cabinet::{Passage, Phase, Response};
use crate::engine::{Failure, Refusal};
use crate::front::round::{Answer, Errand};
use crate::front::tui::page::{Context, Go, Press};
use crate::front::tui::pages::{Help, Replaying, ScoreBoard};
use crate::front::tui::widgets::{Dialog, Pager};

/// Time to get a finger back on its key before a race goes on.
const AFTER_A_PAUSE: Duration = Duration::from_millis(900);
/// An answer that takes more rows than this gets a box of its own.
const MESSAGE_ROWS: usize = 2;

impl Play {
    pub(super) fn respond(&mut self, cx: &mut Context, press: &Press) -> Result<Go, Failure> {
        let is_escape = press.input == Input::Esc;
        if self.is_in_lobby() {
            return Ok(if is_escape { Go::Back } else { Go::Stay });
        }
        if self.progress().is_some() {
            // Without the work that the game needs, there is nothing to do but leave it.
            let must_leave = is_escape && self.round.presenter.thought().is_none();
            if is_escape {
                self.round.presenter.stop_thinking();
            }
            return Ok(if must_leave { Go::Back } else { Go::Stay });
        }
        if let Some(overlay) = self.overlay.take() {
            let go = self.answer_overlay(cx, overlay, press);
            self.breathe(cx);
            return go;
        }
        let shows_result = self.shows_result(cx.now);
        match self.result.as_mut().filter(|_| shows_result) {
            Some(result) => {
                result.input(cx, press).map_or(Ok(Go::Stay), |wish| self.grant(cx, wish))
            }
            None => self.answer_table(cx, press),
        }
    }

    fn breathe(&mut self, cx: &Context) {
        if self.round.race().is_some() {
            self.pace.rest(cx.now, AFTER_A_PAUSE);
        }
    }

    fn answer_overlay(
        &mut self,
        cx: &mut Context,
        mut overlay: Overlay,
        press: &Press,
    ) -> Result<Go, Failure> {
        match (&mut overlay, &press.input) {
            (Overlay::HandOver(seat), Input::Enter | Input::Char(' ') | Input::Click(_))
                if !press.is_held =>
            {
                return self.round.show_to(*seat).map(|()| Go::Stay);
            }
            (Overlay::HandOver(_), Input::Esc) => return Ok(Go::Menu),
            (Overlay::HandOver(_), _) => {}
            (_, Input::Esc) | (Overlay::Pause(_), Input::Char('p')) => return Ok(Go::Stay),
            (Overlay::Pause(_), Input::Char('q')) => return Ok(Go::Quit),
            (Overlay::Pause(dialog), input) => match dialog.input(input) {
                Some(Pause::Continue) => return Ok(Go::Stay),
                Some(Pause::Help) => return Ok(Go::open(Help::of(self.round.game))),
                Some(Pause::Line(line)) => return self.enter(cx, line, None),
                None => {}
            },
            (Overlay::Typing, input) => match self.command_line.input(input) {
                Edit::Entered(line) if line.trim().is_empty() => return Ok(Go::Stay),
                Edit::Entered(line) => return self.enter(cx, &line, None),
                Edit::Changed | Edit::Ignored => {}
            },
            (Overlay::Answer(pager), input) => {
                if !pager.input(input) && !matches!(input, Input::Hover(_)) {
                    let says_yes = *input == Input::Char('y') && self.round.has_offer();
                    return if says_yes { self.enter(cx, "yes", None) } else { Ok(Go::Stay) };
                }
            }
        }
        self.overlay = Some(overlay);
        Ok(Go::Stay)
    }

    fn answer_table(&mut self, cx: &mut Context, press: &Press) -> Result<Go, Failure> {
        let reaction = match self.race {
            Racing::Running(stopwatch) => stopwatch.reaction(press.at).filter(|_| !press.is_held),
            _ => None,
        };
        let is_race = self.round.race().is_some();
        if !is_race && !matches!(press.input, Input::Hover(_)) {
            self.pace.skip(cx.now);
        }
        let is_live =
            if is_race { reaction.is_some() } else { self.pace.phase(cx.now) == Phase::Settled };
        let response = if is_live { self.ask_screen(cx, &press.input) } else { Response::Ignored };
        match response {
            Response::Handled => Ok(Go::Stay),
            Response::Line(line) => self.enter(cx, &line, reaction),
            Response::Ignored => self.use_frame_key(cx, &press.input),
        }
    }

    fn ask_screen(&mut self, cx: &Context, input: &Input) -> Response {
        let moment = self.moment(&self.log, cx.now);
        let presenter = &mut self.round.presenter;
        match presenter.input(moment, input) {
            Response::Ignored => {
                let line =
                    presenter.keys(moment).iter().find_map(|command| command.line_for(input));
                line.map_or(Response::Ignored, |line| Response::Line(line.to_owned()))
            }
            response => response,
        }
    }

    pub(super) fn use_frame_key(&mut self, cx: &mut Context, input: &Input) -> Result<Go, Failure> {
        let covers =
            matches!(input, Input::Esc | Input::Function(1) | Input::Char('p' | 'q' | '?' | ':'));
        if covers && !matches!(self.race, Racing::No) {
            self.deferred = Some(input.clone());
            return Ok(Go::Stay);
        }
        match (input, &mut self.result) {
            (Input::Char('m'), _) => cx.toggle_sound(self.round.game),
            (Input::Char('y'), _) if self.round.has_offer() => return self.enter(cx, "yes", None),
            (Input::Char('?') | Input::Function(1), _) => {
                self.breathe_after_help();
                return Ok(Go::open(Help::of(self.round.game)));
            }
            (Input::Char(':'), _) => {
                self.command_line.set_text("");
                self.overlay = Some(Overlay::Typing);
            }
            (Input::Esc | Input::Enter, Some(result)) => result.is_aside = false,
            (Input::Esc | Input::Char('p' | 'q'), None) => self.pause(),
            _ => {}
        }
        Ok(Go::Stay)
    }

    /// A race mustn't go on the instant that the help closes.
    fn breathe_after_help(&mut self) {
        if self.round.race().is_some() {
            self.pause();
        }
    }

    fn pause(&mut self) {
        let is_local = self.round.client().is_none();
        let choices = [
            Some(("Continue", Pause::Continue)),
            Some(("Rules and keys", Pause::Help)),
            is_local.then_some(("Restart", Pause::Line("restart"))),
            Some(("Back to the menu", Pause::Line("menu"))),
            Some(("Quit", Pause::Line("quit"))),
            self.round
                .game
                .info
                .seating
                .plays_online()
                .then_some(("Resign", Pause::Line("resign"))),
        ];
        let text = if is_local { "Your game is saved." } else { "Your seat is kept if you leave." };
        self.overlay =
            Some(Overlay::Pause(Dialog::new("Paused", text, choices.into_iter().flatten())));
    }

    fn grant(&mut self, cx: &mut Context, wish: Wish) -> Result<Go, Failure> {
        let Some(result) = &mut self.result else { return Ok(Go::Stay) };
        match wish {
            Wish::Again if self.round.client().is_some() => self.round.ask_rematch(),
            Wish::Again => {
                let round = cx.visit.deal(&self.round.plan())?;
                return Ok(Go::Replace(Box::new(Self::new(cx, round))));
            }
            Wish::Table => result.is_aside = true,
            Wish::Scores => return Ok(Go::open(ScoreBoard::after(&result.ending))),
            Wish::Replay => {
                let replay = self.round.record().map(|record| Replaying::new(cx, record.clone()));
                return Ok(replay.transpose()?.map_or(Go::Stay, Go::open));
            }
            Wish::Help => return Ok(Go::open(Help::of(self.round.game))),
            Wish::Line(line) => return self.enter(cx, line, None),
        }
        Ok(Go::Stay)
    }

    fn enter(
        &mut self,
        cx: &mut Context,
        line: &str,
        reaction: Option<Duration>,
    ) -> Result<Go, Failure> {
        if self.round.game.has_input_line {
            self.log.add(vec![Passage::Typed(line.to_owned())]);
        }
        let answer = self.round.enter(line, reaction);
        self.follow(cx, answer)
    }

    pub(super) fn follow(
        &mut self,
        cx: &mut Context,
        answer: Result<Answer, Refusal>,
    ) -> Result<Go, Failure> {
        let Answer { say, errand } =
            answer.unwrap_or_else(|why| vec![Passage::Refused(why.to_string())].into());
        self.tell(cx, say);
        if self.round.has_changed_course() {
            // Whatever was being worked out is about a position that has gone.
            self.round.presenter.stop_thinking();
            self.work.take_if(|work| matches!(work, super::Work::Bot(_)));
        }
        match errand {
            None => {}
            Some(Errand::Menu) => return Ok(Go::Menu),
            Some(Errand::Quit) => return Ok(Go::Quit),
            Some(Errand::Restart) => {
                let round = cx.visit.restart(&mut self.round)?;
                return Ok(Go::Replace(Box::new(Self::new(cx, round))));
            }
        }
        cx.visit.keep(&mut self.round);
        Ok(Go::Stay)
    }

    fn tell(&mut self, cx: &Context, said: Vec<Passage>) {
        let pager = Pager::new(said.clone());
        let rows = pager.rows(cx.visit.theme(), 74, self.round.game.info.accent).len();
        let has_no_room =
            self.shows_result(cx.now) || (rows > MESSAGE_ROWS && !self.round.game.has_input_line);
        if rows > 0 && has_no_room {
            self.overlay = Some(Overlay::Answer(pager));
        } else {
            self.log.add(said);
        }
    }
}
