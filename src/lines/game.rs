//! One game as lines, from its opening to its last move.

use std::time::{Duration, Instant};

use super::json::Topic;
use super::{Exit, Lines};
use crate::active_game::{ActiveGame, Answer, Invitation, Peers, TableStep};
use crate::arcade::FAREWELL;
use crate::arcade::daily::Daily;
use crate::engine::grammar::count;
use crate::engine::{Failure, Seed};
use crate::playable::Passage;

/// Why the moves have stopped.
pub enum Halt {
    Over,
    /// Another game has taken this one's place.
    Replaced,
    Leave(Exit),
}

fn invitation(
    Invitation { awaited, command, choices, whereabouts, .. }: Invitation,
) -> Vec<Passage> {
    let mut said = match command {
        Some(command) => {
            let command = Passage::picture(vec![format!("  {command}")], command);
            vec![whereabouts.into(), "To play, a friend runs:".into(), command]
        }
        None => vec![format!("{awaited}. {whereabouts}").into()],
    };
    said.extend(choices.iter().map(|it| format!("Type {} to {}.", it.typed, it.help).into()));
    said
}

impl Lines<'_> {
    pub(super) fn play(&mut self, mut active: ActiveGame) -> Result<Exit, Failure> {
        let exit = self.play_rounds(&mut active);
        if exit == Ok(Exit::Wait) {
            self.arcade.agenda.keep_table(active);
            return Ok(Exit::Menu);
        }
        self.arcade.leave(&mut active);
        if exit == Ok(Exit::Quit) {
            self.console.say(&[FAREWELL.into()])?;
        }
        if exit == Ok(Exit::Quit) || (exit == Ok(Exit::Back) && !self.came_from_menu) {
            self.console.note(Topic::Game(&active))?;
        }
        exit
    }

    fn play_rounds(&mut self, active: &mut ActiveGame) -> Result<Exit, Failure> {
        loop {
            self.introduce(active, active.seed())?;
            let halt = match self.play_moves(active)? {
                Halt::Over => match self.finish(active)? {
                    Some(exit) => Halt::Leave(exit),
                    None => self.offer_another(active)?,
                },
                halt => halt,
            };
            if let Halt::Leave(exit) = halt {
                return Ok(exit);
            }
        }
    }

    pub(super) fn introduce(
        &mut self,
        active: &mut ActiveGame,
        seed: Option<Seed>,
    ) -> Result<(), Failure> {
        let mut said = vec!["".into(), Passage::Heading(active.game.info.name.to_owned())];
        let made = active.record().map_or(0, |record| record.moves().len());
        let resumed = if made > 0 {
            format!(" Resumed after {}.", count(made, "move"))
        } else {
            String::new()
        };
        let place = match (seed, active.peers()) {
            (Some(seed), _) => format!("Seed {seed}.{resumed}"),
            (None, None) => format!("The seed is told at the end.{resumed}"),
            (None, Some(peers)) if peers.is_watching() => "You are watching.".to_owned(),
            (None, Some(_)) => format!("You have seat {}.", active.presenter.seat()),
        };
        said.push(format!("{place} Type help for the commands.").into());
        said.extend(active.peers().and_then(Peers::invitation).into_iter().flat_map(invitation));
        let challenge = |(daily, par): (Daily, _)| {
            format!("The challenge of {}. {}", daily.day, daily.goal(par))
        };
        said.extend(Daily::of(active).map(challenge).map(Passage::from));
        if self.arcade.offers_rules(active) {
            said.push("New to this game? Type rules to read how it is played.".into());
        }
        said.extend(active.open());
        self.console.say(&said)
    }

    fn play_moves(&mut self, active: &mut ActiveGame) -> Result<Halt, Failure> {
        let (mut is_new_position, mut counted) = (true, Instant::now());
        loop {
            // A script's game takes no time, so that its record is the same on every run.
            let now = if self.is_script { counted } else { Instant::now() };
            active.count_time(now - std::mem::replace(&mut counted, now));
            let step = active.step(now)?;
            // One person's unseen answer to a card leaves it as it was for the next.
            is_new_position |=
                matches!(&step, TableStep::Moved(said) if !said.is_empty() || !active.game.is_race);
            let halt = match step {
                TableStep::Over => Some(Halt::Over),
                TableStep::Rematch => Some(Halt::Replaced),
                TableStep::Person if self.has_real_clock(active) => self.take_timed_turn(active)?,
                TableStep::Person => {
                    if std::mem::take(&mut is_new_position) && !self.arcade.options.json {
                        self.console.show(&active.presenter.prompt())?;
                    }
                    self.take_turn(active)?
                }
                // A watcher never has a turn at which to be shown the table.
                TableStep::Waiting
                    if active.peers().is_some_and(Peers::is_watching)
                        && std::mem::take(&mut is_new_position) =>
                {
                    self.console.show(&active.presenter.prompt()).map(|()| None)?
                }
                step => self.pass_time(active, step)?,
            };
            if let Some(halt) = halt {
                return Ok(halt);
            }
        }
    }

    /// Deals with a step at which no move is wanted from here.
    pub(super) fn pass_time(
        &mut self,
        active: &mut ActiveGame,
        step: TableStep,
    ) -> Result<Option<Halt>, Failure> {
        match step {
            TableStep::Moved(said) | TableStep::News(said) => self.console.say(&said)?,
            TableStep::Answered(answer) => return self.follow(active, answer),
            TableStep::HandOver(seat) => drop(active.show_to(seat)?),
            TableStep::Choosing => {}
            TableStep::Bell if self.arcade.has_bell() => self.console.ring()?,
            TableStep::Bell => {}
            TableStep::Busy => {
                self.console.flush()?;
                self.console.feed.wait(None);
            }
            _ => return self.wait_for_others(active),
        }
        Ok(None)
    }

    fn take_turn(&mut self, active: &mut ActiveGame) -> Result<Option<Halt>, Failure> {
        match self.console.next(Topic::Game(active))? {
            Some(line) => self.carry_out(active, &line, None),
            None => {
                self.keep(active);
                self.console.prompt(Topic::Game(active))?;
                self.console.wait(None).map(|()| None)
            }
        }
    }

    pub(super) fn keep(&mut self, active: &mut ActiveGame) {
        self.arcade.keep(active);
        // Nothing here catches Ctrl-C, so the save must be on disk before the player can press it.
        self.arcade.writer.flush();
    }

    fn wait_for_others(&mut self, active: &mut ActiveGame) -> Result<Option<Halt>, Failure> {
        let line = self.line_for(active, true)?;
        line.map_or(Ok(None), |line| self.carry_out(active, &line, None))
    }

    /// The next line, or else a wait for one or for news. While the game is up to others, a
    /// script's moves wait for their turn; anything else is answered.
    pub(super) fn line_for(
        &mut self,
        active: &ActiveGame,
        is_up_to_others: bool,
    ) -> Result<Option<String>, Failure> {
        let holds_moves = is_up_to_others
            && self.is_script
            && !self.arcade.options.json
            && !active.peers().is_some_and(Peers::is_watching);
        let next = self.console.feed.peek().and_then(|typed| typed.line.as_deref().ok());
        let is_early = holds_moves && next.is_some_and(|line| !active.is_command(line));
        let line = if is_early { None } else { self.console.next(Topic::Game(active))? };
        if line.is_none() {
            if !is_up_to_others {
                self.console.prompt(Topic::Game(active))?;
            }
            self.console.wait(None)?;
        }
        Ok(line)
    }

    pub(super) fn carry_out(
        &mut self,
        active: &mut ActiveGame,
        line: &str,
        reaction: Option<Duration>,
    ) -> Result<Option<Halt>, Failure> {
        let answer = active.enter(line, reaction);
        self.follow(active, answer)
    }

    fn follow(&mut self, active: &mut ActiveGame, answer: Answer) -> Result<Option<Halt>, Failure> {
        match answer {
            Answer::Say(said) => self.console.say(&said).map(|()| None),
            Answer::Refuse(why) => self.console.refuse(why, Topic::Game(active)).map(|()| None),
            Answer::Restart => self.arcade.restart(active).map(|()| Some(Halt::Replaced)),
            Answer::RestartWith(seed) => {
                self.arcade.restart_with(active, seed).map(|()| Some(Halt::Replaced))
            }
            Answer::Restore(path) => match self.arcade.restore(active, &path) {
                Ok(()) => Ok(Some(Halt::Replaced)),
                Err(why) => self.follow(active, Answer::Refuse(why.into())),
            },
            Answer::Menu => Ok(Some(Halt::Leave(Exit::Menu))),
            Answer::Wait => Ok(Some(Halt::Leave(Exit::Wait))),
            Answer::Quit => Ok(Some(Halt::Leave(Exit::Quit))),
        }
    }
}
