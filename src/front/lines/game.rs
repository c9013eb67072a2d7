//! One game as lines, from its opening to its last move.

use std::time::{Duration, Instant};

use super::json::Topic;
use super::{Exit, Lines};
use crate::cabinet::Passage;
use crate::engine::Failure;
use crate::engine::grammar::count;
use crate::front::FAREWELL;
use crate::front::daily::Daily;
use crate::front::round::{Answer, Invitation, Round, Step};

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
            let halt = match self.play_moves(round)? {
                Halt::Over => match self.finish(round)? {
                    Some(exit) => Halt::Leave(exit),
                    None => self.offer_another(round)?,
                },
                halt => halt,
            };
            if let Halt::Leave(exit) = halt {
                return Ok(exit);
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
            None if round.is_watched() => "You are watching. Type help for the commands.".into(),
            None => {
                format!("You have seat {}. Type help for the commands.", round.presenter.seat())
                    .into()
            }
        });
        if let Some(Invitation { whereabouts, command, .. }) = round.invitation() {
            said.extend([whereabouts.into(), "To play, a friend runs:".into()]);
            said.push(Passage::picture(vec![format!("  {command}")], command));
        }
        let challenge = |(daily, par): (Daily, _)| {
            format!("The challenge of {}. {}", daily.day, daily.goal(par))
        };
        said.extend(Daily::of(round).map(challenge).map(Passage::from));
        if self.visit.offers_rules(round) {
            said.push("New to this game? Type rules to read how it is played.".into());
        }
        said.extend(round.open());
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
                Step::Over => Some(Halt::Over),
                Step::Rematch => Some(Halt::Replaced),
                Step::Person if self.has_real_clock(round) => self.take_timed_turn(round)?,
                Step::Person => {
                    if std::mem::take(&mut is_new_position) && !self.visit.options.json {
                        self.console.show(&round.presenter.prompt())?;
                    }
                    self.take_turn(round)?
                }
                // A watcher never has a turn at which to be shown the table.
                Step::Waiting if round.is_watched() && std::mem::take(&mut is_new_position) => {
                    self.console.show(&round.presenter.prompt()).map(|()| None)?
                }
                step => self.pass_time(round, step)?,
            };
            if let Some(halt) = halt {
                return Ok(halt);
            }
        }
    }

    /// Deals with a step at which no move is wanted from here.
    pub(super) fn pass_time(
        &mut self,
        round: &mut Round,
        step: Step,
    ) -> Result<Option<Halt>, Failure> {
        match step {
            Step::Moved(said) | Step::News(said) => self.console.say(&said)?,
            Step::Answered(answer) => return self.follow(round, answer),
            Step::HandOver(seat) => drop(round.show_to(seat)?),
            Step::Choosing => {}
            Step::Bell if self.visit.has_bell() => self.console.ring()?,
            Step::Bell => {}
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

    fn wait_for_others(&mut self, round: &mut Round) -> Result<Option<Halt>, Failure> {
        let line = self.line_for(round, true)?;
        line.map_or(Ok(None), |line| self.carry_out(round, &line, None))
    }

    /// The next line, or else a wait for one or for news. While the game is up to others, a
    /// script's moves wait for their turn; anything else is answered.
    pub(super) fn line_for(
        &mut self,
        round: &Round,
        is_up_to_others: bool,
    ) -> Result<Option<String>, Failure> {
        let holds_moves =
            is_up_to_others && self.is_script && !self.visit.options.json && !round.is_watched();
        let next = self.console.feed.peek().and_then(|typed| typed.line.as_deref().ok());
        let is_early = holds_moves && next.is_some_and(|line| !round.is_command(line));
        let line = if is_early { None } else { self.console.next(Topic::Game(round))? };
        if line.is_none() {
            if !is_up_to_others {
                self.console.prompt(Topic::Game(round))?;
            }
            self.console.wait(None)?;
        }
        Ok(line)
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
}
