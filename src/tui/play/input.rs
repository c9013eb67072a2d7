//! Answers the player: first whatever covers the game, then its own screen, then the frame.

use std::time::Duration;

use super::result::Choice;
use super::{Overlay, Play};
use crate::active_game::{Answer, CLAIM, Peers, SAY};
use crate::arcade::Rematch;
use crate::art::{Edit, Input};
use crate::engine::text::printable;
use crate::engine::{Direction, Failure};
use crate::playable::{Command, Moment, Passage, Phase, Response, command};
use crate::tui::page::{Context, Go, Press};
use crate::tui::reference::{Help, Replaying, ScoreBoard};
use crate::tui::widgets::Pager;

/// Time to get a finger back on its key before a race goes on.
const AFTER_A_PAUSE: Duration = Duration::from_millis(900);
/// A key that follows another this closely is the same player's, and mustn't uncover the next one's secrets.
const SAME_HANDS: Duration = Duration::from_millis(500);
/// An answer that takes more rows than this gets a box of its own.
const MESSAGE_ROWS: usize = 2;

impl Play {
    pub(super) fn input(&mut self, cx: &mut Context, press: &Press) -> Result<Go, Failure> {
        let is_escape = press.input == Input::Esc;
        let earlier =
            if press.input.is_passive() { None } else { self.pressed_at.replace(press.at) };
        let is_same_player = earlier.is_some_and(|earlier| press.at < earlier + SAME_HANDS);
        if is_same_player && !is_escape && matches!(self.overlay, Some(Overlay::HandOver(_))) {
            return Ok(Go::Stay);
        }
        if let Some(invitation) = self.active.peers().and_then(Peers::invitation) {
            return match invitation.choices.iter().find(|it| it.is_pressed(&press.input)) {
                Some(choice) if !press.is_held => self.enter(cx, choice.typed, None),
                _ => Ok(if is_escape { Go::Back } else { Go::Stay }),
            };
        }
        if self.active.progress().is_some() {
            // Without the work that the game needs, there is nothing to do but leave it.
            let must_leave = is_escape && self.active.presenter.pending_reply().is_none();
            if is_escape {
                self.active.presenter.cancel_reply();
            }
            return Ok(if must_leave { Go::Back } else { Go::Stay });
        }
        if self.talk.is_open {
            return self.answer_talk(cx, &press.input);
        }
        if self.takes_as_lines(&press.input) {
            return Ok(Go::Stay);
        }
        let is_typing = matches!(self.overlay, Some(Overlay::Typing))
            || self.result.as_ref().is_some_and(|it| it.ending.unnamed().is_some());
        if SAY.is_pressed(&press.input) && !is_typing && self.active.commands().contains(&SAY) {
            self.talk.is_open = true;
            return Ok(Go::Stay);
        }
        if let Some(overlay) = self.overlay.take() {
            let go = self.answer_overlay(cx, overlay, press);
            if self.active.is_timed() {
                self.pace.rest(cx.now, AFTER_A_PAUSE);
            }
            return go;
        }
        let shows_result = self.shows_result(cx.now);
        if CLAIM.is_pressed(&press.input) && self.active.peers().is_some_and(Peers::can_claim) {
            return self.enter(cx, CLAIM.typed, None);
        }
        match self.result.as_mut().filter(|_| shows_result) {
            Some(result) => {
                result.input(cx, press).map_or(Ok(Go::Stay), |choice| self.choose(cx, choice))
            }
            None if matches!(press.input, Input::Click(at) if self.pause_button.contains(at)) => {
                self.use_frame_key(cx, &Input::Esc)
            }
            None => self.aim_or_answer(cx, press),
        }
    }

    fn answer_talk(&mut self, cx: &mut Context, input: &Input) -> Result<Go, Failure> {
        let is_muted = self.active.peers().is_some_and(|peers| peers.is_muted);
        match self.talk.input(input, is_muted).map(|line| self.active.enter(&line, None)) {
            Some(Answer::Say(said)) => self.talk.hear(said, cx.now),
            Some(answer) => return self.follow(cx, answer),
            None => {}
        }
        Ok(Go::Stay)
    }

    /// Several lines pasted where one is typed aren't glued together.
    fn takes_as_lines(&mut self, input: &Input) -> bool {
        let Input::Paste(text) = input else { return false };
        let lines = text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
        let is_typing = match self.overlay {
            Some(Overlay::Typing) => true,
            Some(_) => false,
            None => self.active.game.is_adventure,
        };
        let is_taken = is_typing && !self.active.is_over() && lines.clone().count() > 1;
        if is_taken {
            self.pasted.extend(lines.filter(|line| !line.starts_with('#')).map(printable));
            self.overlay = None;
        }
        is_taken
    }

    fn aim_or_answer(&mut self, cx: &mut Context, press: &Press) -> Result<Go, Failure> {
        let columns = self.active.presenter.columns(self.moment(&self.log, cx.now));
        let mut go = Go::Stay;
        for input in self.aim.read(&press.input, press.at, columns) {
            if matches!(go, Go::Stay) && self.overlay.is_none() {
                go = self.answer_table(cx, &Press { input, ..*press })?;
            }
        }
        Ok(go)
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
                self.active.show_to(*seat)?;
                self.log.add(self.active.presenter.recap());
                return Ok(Go::Stay);
            }
            (Overlay::HandOver(_), Input::Esc) => return Ok(Go::Menu),
            (Overlay::HandOver(_), _) => {}
            (_, Input::Esc) | (Overlay::Pause(_), Input::Char('p')) => return Ok(Go::Stay),
            (Overlay::Pause(_), Input::Char('q')) => return Ok(Go::Quit),
            (Overlay::Pause(dialog), input) => {
                if let Some(button) = dialog.input(input) {
                    return self.press(cx, button);
                }
            }
            (Overlay::Typing, input) => match self.command_line.input(input) {
                Edit::Entered(line) if line.trim().is_empty() => return Ok(Go::Stay),
                Edit::Entered(line) => return self.enter(cx, &line, None),
                Edit::Changed | Edit::Ignored => {}
            },
            (Overlay::Answer(pager), input) => {
                if !pager.input(input) && !input.is_passive() {
                    let says_yes = *input == Input::Char('y') && self.active.has_offer();
                    return if says_yes { self.enter(cx, "yes", None) } else { Ok(Go::Stay) };
                }
            }
        }
        self.overlay = Some(overlay);
        Ok(Go::Stay)
    }

    pub(super) fn answer_table(&mut self, cx: &mut Context, press: &Press) -> Result<Go, Failure> {
        let reaction = self.active.clock().and_then(|clock| clock.reaction(press.at));
        let is_race = self.active.is_timed();
        if !is_race && !press.input.is_passive() {
            self.pace.skip(cx.now);
        }
        let is_live =
            if is_race { reaction.is_some() } else { self.pace.phase(cx.now) == Phase::Settled };
        let response = if is_live { self.ask_screen(cx, press) } else { Response::Ignored };
        match response {
            Response::Handled => Ok(Go::Stay),
            Response::Line(line) => self.enter(cx, &line, reaction),
            Response::LineFrom(seat, line) => {
                self.active.show_to(seat)?;
                self.enter(cx, &line, reaction)
            }
            Response::Ignored => self.use_frame_key(cx, &press.input),
        }
    }

    fn ask_screen(&mut self, cx: &Context, press: &Press) -> Response {
        let input = &press.input;
        let moment = Moment { may_be_held: press.may_be_held, ..self.moment(&self.log, cx.now) };
        let presenter = &mut self.active.presenter;
        match (presenter.input(moment, input), input) {
            // Without the mouse, its wheel comes as arrows. Those that recall no line scroll.
            (Response::Ignored, &Input::Arrow(way @ (Direction::Up | Direction::Down)))
                if self.active.game.is_adventure =>
            {
                presenter.input(moment, &Input::Scroll(way))
            }
            (Response::Ignored, _) => {
                let mut commands: Vec<Command> = presenter.keys(moment);
                if !presenter.is_modal(moment) {
                    commands.extend(
                        self.active.game.commands().into_iter().filter(|one| *one != command::HELP),
                    );
                }
                let line = commands.iter().find_map(|command| command.line_for(input));
                line.map_or(Response::Ignored, |line| Response::Line(line.to_owned()))
            }
            (response, _) => response,
        }
    }

    pub(super) fn use_frame_key(&mut self, cx: &mut Context, input: &Input) -> Result<Go, Failure> {
        let covers =
            matches!(input, Input::Esc | Input::Function(1) | Input::Char('p' | 'q' | '?' | ':'));
        if covers && self.active.clock().is_some() {
            self.deferred = Some(input.clone());
            return Ok(Go::Stay);
        }
        match (input, &mut self.result) {
            (Input::Char('m'), _) => cx.toggle_sound(self.active.game),
            (Input::Char('y'), _) if self.active.has_offer() => return self.enter(cx, "yes", None),
            (Input::Char('?') | Input::Function(1), _) => {
                // A race mustn't go on the instant that the help closes.
                if self.active.is_timed() {
                    self.pause(cx);
                }
                return Ok(Go::open(Help::of_game_in_play(&self.active)));
            }
            (Input::Char(':'), _) => return Ok(self.start_typing("")),
            (Input::Esc | Input::Enter, Some(result)) => result.is_aside = false,
            (Input::Esc | Input::Char('p' | 'q'), None) => self.pause(cx),
            _ => {}
        }
        Ok(Go::Stay)
    }

    pub(super) fn start_typing(&mut self, line: &str) -> Go {
        self.command_line.set_text(line);
        self.overlay = Some(Overlay::Typing);
        Go::Stay
    }

    fn choose(&mut self, cx: &mut Context, choice: Choice) -> Result<Go, Failure> {
        let Some(result) = &mut self.result else { return Ok(Go::Stay) };
        match choice {
            Choice::Again => {
                if let Rematch::Begun = cx.arcade.rematch(&mut self.active)? {
                    self.open(cx);
                }
            }
            Choice::OtherGame => self.choose_next_game(),
            Choice::Table => result.is_aside = true,
            Choice::Scores => return Ok(Go::open(ScoreBoard::after(&result.ending))),
            Choice::Replay => return Replaying::new(cx, &self.active).map(Go::open),
            Choice::Help => return Ok(Go::open(Help::of_game_in_play(&self.active))),
            Choice::Line(line) => return self.enter(cx, line, None),
        }
        Ok(Go::Stay)
    }

    pub(super) fn enter(
        &mut self,
        cx: &mut Context,
        line: &str,
        reaction: Option<Duration>,
    ) -> Result<Go, Failure> {
        self.talk.move_on(cx.now);
        if self.active.game.is_adventure {
            self.log.add(vec![Passage::Typed(line.to_owned())]);
        }
        let answer = self.active.enter(line, reaction);
        self.follow(cx, answer)
    }

    pub(super) fn follow(&mut self, cx: &mut Context, answer: Answer) -> Result<Go, Failure> {
        match answer {
            Answer::Say(said) => self.tell(cx, said),
            Answer::Refuse(why) => {
                cx.refusal = Some(why.to_string());
                self.tell(cx, vec![Passage::Refused(why.to_string())]);
            }
            Answer::Menu => return Ok(Go::Menu),
            Answer::Wait => return Ok(Go::Wait),
            Answer::Quit => return Ok(Go::Quit),
            Answer::Restart => cx.arcade.restart(&mut self.active).map(|()| self.open(cx))?,
            Answer::RestartWith(seed) => {
                cx.arcade.restart_with(&mut self.active, seed).map(|()| self.open(cx))?;
            }
            Answer::Restore(path) => {
                cx.arcade.restore(&mut self.active, &path).map(|()| self.open(cx))?;
                let name = path.file_name().unwrap_or_default().display();
                self.tell(cx, vec![format!("Restored from {name}.").into()]);
            }
        }
        cx.arcade.keep(&mut self.active);
        Ok(Go::Stay)
    }

    fn tell(&mut self, cx: &Context, said: Vec<Passage>) {
        let pager = Pager::new(said.clone());
        let rows = pager.rows(cx.arcade.theme(), 74, self.active.game.info.accent).len();
        // An undo is about to take the result away.
        let has_no_room = self.shows_result(cx.now) && !self.active.counts
            || (rows > MESSAGE_ROWS && !self.active.game.is_adventure);
        if rows > 0 && has_no_room {
            self.overlay = Some(Overlay::Answer(pager));
        } else {
            self.log.add(said);
        }
    }
}
