//! One game as lines, from its opening to "Play again?".

use std::time::Instant;

use super::console::Topic;
use super::{Lines, Then, progress_bar};
use crate::cabinet::Passage;
use crate::engine::grammar::count;
use crate::engine::text::{player_name, yes_or_no};
use crate::engine::{Failure, Progress, Refusal};
use crate::front::ending::Ending;
use crate::front::round::{Answer, Errand, Round, Step};
use crate::front::{FAREWELL, explain};

/// Why the moves have stopped.
pub enum Halt {
    Over,
    Restart,
    Leave(Then),
}

impl Lines<'_> {
    pub(super) fn play(&mut self, mut round: Round) -> Result<Then, Failure> {
        let then = self.play_rounds(&mut round);
        self.visit.leave(&mut round);
        if then == Ok(Then::Quit) {
            self.console.say(&[FAREWELL.into()])?;
        }
        if then == Ok(Then::Quit) || (then == Ok(Then::Back) && !self.came_from_menu) {
            self.console.note(Topic::Game(&round))?;
        }
        then
    }

    fn play_rounds(&mut self, round: &mut Round) -> Result<Then, Failure> {
        loop {
            self.introduce(round)?;
            if let Some(warm_up) = round.warm_up() {
                warm_up(&self.progress())?;
            }
            match self.play_moves(round)? {
                Halt::Leave(then) => return Ok(then),
                Halt::Restart => *round = self.visit.restart(round)?,
                Halt::Over => {
                    self.finish(round)?;
                    if let Some(then) = self.offer_another(round)? {
                        return Ok(then);
                    }
                }
            }
        }
    }

    pub(super) fn introduce(&mut self, round: &mut Round) -> Result<(), Failure> {
        let mut said = vec!["".into(), Passage::Heading(round.game.info.name.to_owned())];
        let made = round.record().map_or(0, |record| record.moves().len());
        let resumed = if made > 0 {
            format!(" Resumed after {}.", count(made, "move"))
        } else {
            String::new()
        };
        said.push(match round.seed() {
            Some(seed) => format!("Seed {seed}.{resumed} Type help for the commands.").into(),
            None => {
                format!("You have seat {}. Type help for the commands.", round.presenter.seat())
                    .into()
            }
        });
        if let Some(client) = round.client().filter(|client| !client.has_started()) {
            said.extend([explain::invitation(client).into(), "To play, a friend runs:".into()]);
            let command = format!("arcade join {}", client.invite);
            said.push(Passage::picture(vec![format!("  {command}")], command));
        }
        said.extend(round.presenter.open());
        self.console.say(&said)
    }

    fn play_moves(&mut self, round: &mut Round) -> Result<Halt, Failure> {
        let mut is_new_position = true;
        let mut clock = Instant::now();
        loop {
            self.count_time(round, &mut clock);
            let halt = match round.step()? {
                Step::Moved(said) => {
                    is_new_position = true;
                    self.console.say(&said).map(|()| None)
                }
                Step::News(said) => self.console.say(&said).map(|()| None),
                Step::Refused(why) => self.console.refuse(why, Topic::Game(round)).map(|()| None),
                Step::Bot(bot) => {
                    bot(&self.progress()).map(|entry| round.play(entry)).map(|()| None)
                }
                Step::HandOver(seat) => round.show_to(seat).map(|()| None),
                Step::Person if self.has_real_clock(round) => self.race(round),
                Step::Person => {
                    if std::mem::take(&mut is_new_position) && !self.visit.options.json {
                        self.console.show(&round.presenter.prompt())?;
                    }
                    self.take_turn(round)
                }
                Step::Waiting => self.bide_time(round),
                Step::Over | Step::Rematch => Ok(Some(Halt::Over)),
            };
            if let Some(halt) = halt? {
                return Ok(halt);
            }
        }
    }

    /// A screen reader would spell out every step of a bar.
    fn progress(&self) -> Progress {
        if self.visit.options.no_art { Progress::default() } else { progress_bar() }
    }

    /// A pipe's game takes no time, so that its record is the same on every run.
    fn count_time(&self, round: &mut Round, since: &mut Instant) {
        if !self.visit.surroundings.piped {
            let seconds = since.elapsed().as_secs();
            round.add_seconds(seconds);
            *since += std::time::Duration::from_secs(seconds);
        }
    }

    fn take_turn(&mut self, round: &mut Round) -> Result<Option<Halt>, Failure> {
        match self.console.next(Topic::Game(round))? {
            Some(line) => self.carry_out(round, &line, None),
            None => {
                self.keep(round);
                self.console.prompt(Topic::Game(round))?;
                self.console.wait(None).map(|()| None)
            }
        }
    }

    pub(super) fn keep(&mut self, round: &mut Round) {
        self.visit.keep(round);
        // Nothing here catches Ctrl-C, so the save must be on disk before the player can press it.
        self.visit.writer.flush();
    }

    /// Waits in a network game. A script's moves wait for their turn; anything else is answered.
    fn bide_time(&mut self, round: &mut Round) -> Result<Option<Halt>, Failure> {
        if round.client().is_some_and(|client| client.is_waiting() && client.is_connected) {
            self.console.flush()?;
            self.console.feed.wait(None);
            return Ok(None);
        }
        let is_script = self.visit.surroundings.piped && !self.visit.options.json;
        let next = self.console.feed.peek().and_then(|typed| typed.line.as_deref().ok());
        let is_early = is_script && next.is_some_and(|line| !round.is_command(line));
        let line = if is_early { None } else { self.console.next(Topic::Game(round))? };
        match line {
            Some(line) => self.carry_out(round, &line, None),
            None => self.console.wait(None).map(|()| None),
        }
    }

    pub(super) fn carry_out(
        &mut self,
        round: &mut Round,
        line: &str,
        reaction: Option<std::time::Duration>,
    ) -> Result<Option<Halt>, Failure> {
        let answer = round.enter(line, reaction);
        match self.follow(round, answer)? {
            Ok(halt) => Ok(halt),
            Err(refusal) => self.console.refuse(refusal, Topic::Game(round)).map(|()| None),
        }
    }

    /// Says an answer and runs its errand, to the end of any thinking.
    pub(super) fn follow(
        &mut self,
        round: &mut Round,
        answer: Result<Answer, Refusal>,
    ) -> Result<Result<Option<Halt>, Refusal>, Failure> {
        let Answer { say, errand } = match answer {
            Ok(answer) => answer,
            Err(refusal) => return Ok(Err(refusal)),
        };
        self.console.say(&say)?;
        Ok(Ok(match errand {
            None => None,
            Some(Errand::Restart) => Some(Halt::Restart),
            Some(Errand::Menu) => Some(Halt::Leave(Then::Menu)),
            Some(Errand::Quit) => Some(Halt::Leave(Then::Quit)),
        }))
    }

    fn finish(&mut self, round: &mut Round) -> Result<(), Failure> {
        let mut ending = Ending::settle(round, self.visit);
        self.keep(round);
        self.console.show(&round.presenter.prompt())?;
        self.console.say(&explain::result(&ending, round.roster()))?;
        self.console
            .say(&Vec::from_iter(round.seed().map(|seed| format!("Seed {seed}.").into())))?;
        // A place in the table depends on earlier games, so a pipe isn't told it.
        if self.visit.surroundings.piped || self.visit.options.json || ending.entered.is_empty() {
            return Ok(());
        }
        while let Some(entered) = ending.unnamed() {
            let who = round.roster().who(entered.seat).does("[make] the top ten!");
            self.console.say(&[format!(
                "{who} Type a name, or Enter for {}.",
                entered.score.name
            )
            .into()])?;
            match player_name(&self.console.ask(Topic::Game(round))?) {
                Ok(name) => ending.name(&name, self.visit),
                Err(refusal) => self.console.refuse(refusal, Topic::Game(round))?,
            }
        }
        self.visit.writer.flush();
        self.console.say(&explain::score_table(round.game, &ending.challenge, ending.table()))
    }

    /// `None` if another game has begun in `round`.
    fn offer_another(&mut self, round: &mut Round) -> Result<Option<Then>, Failure> {
        self.console.say(&["".into(), "Play again? (yes or no)".into()])?;
        let is_piped = self.visit.surroundings.piped;
        loop {
            let line = self.console.ask(Topic::Game(round))?;
            match yes_or_no(&line) {
                Some(true) if !round.has_offer() => break,
                _ if line.eq_ignore_ascii_case("quit") && !is_piped => return Ok(Some(Then::Quit)),
                // From a pipe it is a no like any other line, but the file is still wanted.
                _ if is_piped && round.is_saving(&line) => {
                    return self.carry_out(round, &line, None).map(|_| Some(Then::Back));
                }
                _ if is_piped => return Ok(Some(Then::Back)),
                Some(false) if !round.has_offer() => return Ok(Some(Then::Back)),
                _ => match self.carry_out(round, &line, None)? {
                    Some(Halt::Leave(then)) => return Ok(Some(then)),
                    Some(_) => break,
                    // Only an undo, which takes the game up again, makes it count anew.
                    None if round.counts => return round.step().map(|_| None),
                    None => self.console.say(&["Play again? (yes or no)".into()])?,
                },
            }
        }
        if round.client().is_some() {
            return self.await_rematch(round);
        }
        *round = self.visit.deal(&round.plan())?;
        Ok(None)
    }

    fn await_rematch(&mut self, round: &mut Round) -> Result<Option<Then>, Failure> {
        round.ask_rematch();
        self.console
            .say(&["The rematch starts when everyone has agreed. Type menu to give up.".into()])?;
        loop {
            match round.step()? {
                Step::Rematch => return Ok(None),
                Step::Moved(said) | Step::News(said) => self.console.say(&said)?,
                Step::Refused(why) => {
                    return self.console.refuse(why, Topic::Game(round)).map(|()| Some(Then::Back));
                }
                _ if round.client().is_some_and(|client| !client.is_connected) => {
                    return Ok(Some(Then::Back));
                }
                _ => {
                    if let Some(Halt::Leave(then)) = self.bide_time(round)? {
                        return Ok(Some(then));
                    }
                }
            }
        }
    }
}
