//! The end of a game as lines: its result, a name for the score, and "Play again?".

use std::time::Instant;

use super::game::Halt;
use super::json::Topic;
use super::{Exit, Lines};
use crate::engine::Failure;
use crate::engine::text::{player_name, yes_or_no};
use crate::front::ending::Ending;
use crate::front::explain;
use crate::front::round::{Round, Step};
use crate::front::typed::is_quit;
use crate::front::visit::Rematch;

const QUESTION: &str = "Play again? (yes or no)";
const ASKED: &str = "The next game starts when everyone has agreed. Type menu to give up.";
const WATCHING: &str = "Stay to see if they play again, or type menu.";

impl Lines<'_> {
    /// An exit if the player leaves in place of giving a name.
    pub(super) fn finish(&mut self, round: &mut Round) -> Result<Option<Exit>, Failure> {
        let mut ending = Ending::settle(round, self.visit);
        self.keep(round);
        self.console.show(&round.presenter.prompt())?;
        self.console.say(&explain::result(&ending, round.roster()))?;
        let last =
            round.series_in_words().into_iter().chain(round.seed().map(|it| format!("Seed {it}")));
        self.console.say(&Vec::from_iter(last.map(|words| format!("{words}.").into())))?;
        if self.visit.options.json || ending.entered.is_empty() {
            return Ok(None);
        }
        while let Some(entered) = ending.unnamed() {
            let who = round.roster().who(entered.seat).does("[make] the top ten!");
            self.console.say(&[format!(
                "{who} Type a name, or Enter for {}.",
                entered.score.name
            )
            .into()])?;
            let line = self.console.ask(Topic::Game(round))?;
            if is_quit(&line) {
                return Ok(Some(Exit::Quit));
            }
            if let Err(refusal) = player_name(&line).and_then(|name| ending.name(&name, self.visit))
            {
                self.console.refuse(refusal, Topic::Game(round))?;
            }
        }
        self.visit.writer.flush();
        self.console.say(&explain::score_table(round.game, &ending.challenge, ending.table()))?;
        Ok(None)
    }

    /// The table is listened to meanwhile, as others may talk or make an offer.
    pub(super) fn offer_another(&mut self, round: &mut Round) -> Result<Halt, Failure> {
        self.console
            .say(&["".into(), if round.is_watched() { WATCHING } else { QUESTION }.into()])?;
        loop {
            let halt = match round.step(Instant::now())? {
                Step::Rematch => Some(Halt::Replaced),
                Step::Over if round.is_cut_off() && round.awaits_another() => {
                    Some(Halt::Leave(Exit::Back))
                }
                Step::Over => match self.line_for(round, round.awaits_another())? {
                    Some(line) => self.answer_offer(round, &line)?,
                    None => None,
                },
                step => self.pass_time(round, step)?,
            };
            if let Some(halt) = halt {
                return Ok(halt);
            }
        }
    }

    fn answer_offer(&mut self, round: &mut Round, line: &str) -> Result<Option<Halt>, Failure> {
        let (back, had_agreed) = (Some(Halt::Leave(Exit::Back)), round.awaits_another());
        match yes_or_no(line).filter(|_| !round.has_offer()) {
            Some(true) if !round.is_watched() => match self.visit.rematch(round)? {
                Rematch::Begun => Ok(Some(Halt::Replaced)),
                Rematch::Asked => self.console.say(&[ASKED.into()]).map(|()| None),
            },
            Some(false) => Ok(back),
            _ if had_agreed || round.is_table_command(line) => self.carry_out(round, line, None),
            // From a script any other line is a no, but a file that it asks for is written.
            _ if self.is_script && round.is_saving(line) => {
                self.carry_out(round, line, None).map(|_| back)
            }
            _ if self.is_script => Ok(back),
            _ => match self.carry_out(round, line, None)? {
                // Only an undo, which takes the game up again, makes it count anew.
                None if round.counts => round.step(Instant::now()).map(|_| Some(Halt::Replaced)),
                None => self.console.say(&[QUESTION.into()]).map(|()| None),
                halt => Ok(halt),
            },
        }
    }
}
