//! One game as lines, from its opening to "Play again?".

use std::time::{Duration, Instant};

use super::json::Topic;
use super::{Exit, Lines};
use crate::cabinet::Passage;
use crate::engine::Failure;
use crate::engine::grammar::count;
use crate::engine::text::{player_name, yes_or_no};
use crate::front::daily::Daily;
use crate::front::ending::Ending;
use crate::front::round::{Answer, Lobby, Round, Step};
use crate::front::visit::Rematch;
use crate::front::{FAREWELL, explain};

/// Why the moves have stopped.
pub enum Halt {
    Over,
    /// Another game has taken this one's place.
    Replaced,
    Leave(Exit),
}

impl Lines<'_> {
    pub(super) fn play(&mut self, mut round: Round) -> Result<Exit, Failure> {
        let exit = self.play_rounds(&mut round);
        self.visit.leave(&mut round);
        if exit == Ok(Exit::Quit) {
            self.console.say(&[FAREWELL.into()])?;
        }
        if exit == Ok(Exit::Quit) || (exit == Ok(Exit::Back) && !self.came_from_menu) {
            self.console.note(Topic::Game(&round))?;
        }
        exit
    }

    fn play_rounds(&mut self, round: &mut Round) -> Result<Exit, Failure> {
        loop {
            self.introduce(round)?;
            match self.play_moves(round)? {
                Halt::Leave(exit) => return Ok(exit),
                Halt::Replaced => {}
                Halt::Over => {
                    self.finish(round)?;
                    if let Some(exit) = self.offer_another(round)? {
                        return Ok(exit);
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
        if let Some(Lobby { whereabouts, command, .. }) = round.lobby() {
            said.extend([whereabouts.into(), "To play, a friend runs:".into()]);
            said.push(Passage::picture(vec![format!("  {command}")], command));
        }
        let challenge = |(daily, par): (Daily, _)| {
            format!("The challenge of {}. {}", daily.day, daily.goal(par))
        };
        said.extend(Daily::of(round).map(challenge).map(Passage::from));
        said.extend(round.presenter.open());
        self.console.say(&said)
    }

    fn play_moves(&mut self, round: &mut Round) -> Result<Halt, Failure> {
        let (mut is_new_position, mut counted) = (true, Instant::now());
        loop {
            // A script's game takes no time, so that its record is the same on every run.
            let now = if self.is_script { counted } else { Instant::now() };
            round.count_time(now - std::mem::replace(&mut counted, now));
            let step = round.step(now)?;
            // One person's unseen answer to a card leaves it as it was for the next.
            is_new_position |=
                matches!(&step, Step::Moved(said) if !said.is_empty() || !round.game.has_clock);
            let halt = match step {
                Step::Over | Step::Rematch => Some(Halt::Over),
                Step::Person if self.has_real_clock(round) => self.take_timed_turn(round)?,
                Step::Person => {
                    if std::mem::take(&mut is_new_position) && !self.visit.options.json {
                        self.console.show(&round.presenter.prompt())?;
                    }
                    self.take_turn(round)?
                }
                step => self.pass_time(round, step)?,
            };
            if let Some(halt) = halt {
                return Ok(halt);
            }
        }
    }

    /// Deals with a step at which no move is wanted from here.
    fn pass_time(&mut self, round: &mut Round, step: Step) -> Result<Option<Halt>, Failure> {
        match step {
            Step::Moved(said) | Step::News(said) => self.console.say(&said)?,
            Step::Answered(answer) => return self.follow(round, answer),
            Step::HandOver(seat) => drop(round.show_to(seat)?),
            Step::Choosing => {}
            Step::Busy => {
                self.console.flush()?;
                self.console.feed.wait(None);
            }
            _ => return self.wait_for_others(round),
        }
        Ok(None)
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

    /// A script's moves wait for their turn; anything else is answered.
    fn wait_for_others(&mut self, round: &mut Round) -> Result<Option<Halt>, Failure> {
        let is_script = self.is_script && !self.visit.options.json;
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
        reaction: Option<Duration>,
    ) -> Result<Option<Halt>, Failure> {
        let answer = round.enter(line, reaction);
        self.follow(round, answer)
    }

    fn follow(&mut self, round: &mut Round, answer: Answer) -> Result<Option<Halt>, Failure> {
        match answer {
            Answer::Say(said) => self.console.say(&said).map(|()| None),
            Answer::Refuse(why) => self.console.refuse(why, Topic::Game(round)).map(|()| None),
            Answer::Restart => self.visit.restart(round).map(|()| Some(Halt::Replaced)),
            Answer::Restore(path) => match self.visit.restore(round, &path) {
                Ok(()) => Ok(Some(Halt::Replaced)),
                Err(why) => self.follow(round, Answer::Refuse(why.into())),
            },
            Answer::Menu => Ok(Some(Halt::Leave(Exit::Menu))),
            Answer::Quit => Ok(Some(Halt::Leave(Exit::Quit))),
        }
    }

    fn finish(&mut self, round: &mut Round) -> Result<(), Failure> {
        let mut ending = Ending::settle(round, self.visit);
        self.keep(round);
        self.console.show(&round.presenter.prompt())?;
        self.console.say(&explain::result(&ending, round.roster()))?;
        self.console
            .say(&Vec::from_iter(round.seed().map(|seed| format!("Seed {seed}.").into())))?;
        if self.visit.options.json || ending.entered.is_empty() {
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
    fn offer_another(&mut self, round: &mut Round) -> Result<Option<Exit>, Failure> {
        self.console.say(&["".into(), "Play again? (yes or no)".into()])?;
        loop {
            let line = self.console.ask(Topic::Game(round))?;
            match yes_or_no(&line).filter(|_| !round.has_offer()) {
                Some(true) => break,
                // From a script any other line is a no, but a file that it asks for is written.
                None if self.is_script && round.is_saving(&line) => {
                    return self.carry_out(round, &line, None).map(|_| Some(Exit::Back));
                }
                None if !self.is_script => match self.carry_out(round, &line, None)? {
                    Some(Halt::Leave(exit)) => return Ok(Some(exit)),
                    Some(_) => return Ok(None),
                    // Only an undo, which takes the game up again, makes it count anew.
                    None if round.counts => return round.step(Instant::now()).map(|_| None),
                    None => self.console.say(&["Play again? (yes or no)".into()])?,
                },
                _ => return Ok(Some(Exit::Back)),
            }
        }
        match self.visit.rematch(round)? {
            Rematch::Begun => Ok(None),
            Rematch::Asked => self.await_rematch(round),
        }
    }

    fn await_rematch(&mut self, round: &mut Round) -> Result<Option<Exit>, Failure> {
        self.console
            .say(&["The rematch starts when everyone has agreed. Type menu to give up.".into()])?;
        loop {
            let step = round.step(Instant::now())?;
            let is_refused = matches!(step, Step::Answered(Answer::Refuse(_)));
            let halt = match step {
                Step::Rematch => return Ok(None),
                Step::Over if round.is_cut_off() => return Ok(Some(Exit::Back)),
                step => self.pass_time(round, step)?,
            };
            match halt {
                Some(Halt::Leave(exit)) => return Ok(Some(exit)),
                _ if is_refused => return Ok(Some(Exit::Back)),
                _ => {}
            }
        }
    }
}
