//! The end of a game as lines: its result, a name for the score, and "Play again?".

use std::time::Instant;

use super::game::Halt;
use super::json::Topic;
use super::{Exit, Lines};
use crate::active_game::{ActiveGame, Peers, TableStep};
use crate::arcade::ending::Ending;
use crate::arcade::{Rematch, explain};
use crate::engine::Failure;
use crate::engine::text::{first_word, player_name, yes_or_no};
use crate::engine::typed::is_quit;

const ASKED: &str = "The next game starts when everyone has agreed. Type menu to give up.";
const WATCHING: &str = "Stay to see if they play again, or type menu.";

fn question(active: &ActiveGame) -> String {
    match active.peers().is_some_and(Peers::is_watching) {
        true => WATCHING.to_owned(),
        false => format!("{}? (yes or no)", active.next_game_label()),
    }
}

/// Whether a line is about the game that has ended, or answers what it has asked since.
fn goes_on(active: &ActiveGame, line: &str) -> bool {
    let commands = active.game.info.afterwards;
    commands.contains(&&*first_word(line).0) || !commands.is_empty() && active.has_offer()
}

impl Lines<'_> {
    /// An exit if the player leaves in place of giving a name.
    pub(super) fn finish(&mut self, active: &mut ActiveGame) -> Result<Option<Exit>, Failure> {
        let mut ending = Ending::settle(active, self.arcade);
        self.keep(active);
        self.console.show(&active.presenter.prompt())?;
        self.console.say(&explain::result(&ending, active.roster()))?;
        let last = active
            .peers()
            .and_then(Peers::series_in_words)
            .into_iter()
            .chain(active.seed().map(|it| format!("Seed {it}")));
        self.console.say(&Vec::from_iter(last.map(|words| format!("{words}.").into())))?;
        if self.arcade.options.json || ending.entered.is_empty() {
            return Ok(None);
        }
        while let Some(entered) = ending.unnamed() {
            let who = active.roster().who(entered.seat).does("[make] the top ten!");
            self.console.say(&[format!(
                "{who} Type a name, or Enter for {}.",
                entered.score.name
            )
            .into()])?;
            let line = self.console.ask(Topic::Name(Some(active)))?;
            if is_quit(&line) {
                return Ok(Some(Exit::Quit));
            }
            if let Err(refusal) =
                player_name(&line).and_then(|name| ending.name(&name, self.arcade))
            {
                self.console.refuse(refusal, Topic::Game(active))?;
            }
        }
        self.arcade.writer.flush();
        self.console.say(&explain::score_table(active.game, &ending.challenge, ending.table()))?;
        Ok(None)
    }

    /// The table is listened to meanwhile, as others may talk or make an offer.
    pub(super) fn offer_another(&mut self, active: &mut ActiveGame) -> Result<Halt, Failure> {
        self.console.say(&["".into(), question(active).into()])?;
        loop {
            let halt = match active.step(Instant::now())? {
                TableStep::Rematch => Some(Halt::Replaced),
                TableStep::Over
                    if active.peers().is_some_and(Peers::is_cut_off)
                        && active.peers().is_some_and(Peers::awaits_agreement) =>
                {
                    Some(Halt::Leave(Exit::Back))
                }
                TableStep::Over => match self
                    .line_for(active, active.peers().is_some_and(Peers::awaits_agreement))?
                {
                    Some(line) => self.answer_offer(active, &line)?,
                    None => None,
                },
                step => self.pass_time(active, step)?,
            };
            if let Some(halt) = halt {
                return Ok(halt);
            }
        }
    }

    pub(super) fn answer_offer(
        &mut self,
        active: &mut ActiveGame,
        line: &str,
    ) -> Result<Option<Halt>, Failure> {
        let (back, had_agreed) =
            (Some(Halt::Leave(Exit::Back)), active.peers().is_some_and(Peers::awaits_agreement));
        match yes_or_no(line).filter(|_| !active.has_offer()) {
            Some(true) if !active.peers().is_some_and(Peers::is_watching) => {
                match self.arcade.rematch(active)? {
                    Rematch::Begun => Ok(Some(Halt::Replaced)),
                    Rematch::Asked => self.console.say(&[ASKED.into()]).map(|()| None),
                }
            }
            Some(false) => Ok(back),
            _ if had_agreed || active.is_peer_command(line) || active.names_a_seed(line) => {
                self.carry_out(active, line, None)
            }
            // From a script any other line is a no, but a file that it asks for is written.
            _ if self.is_script && active.is_saving(line) => {
                self.carry_out(active, line, None).map(|_| back)
            }
            _ if self.is_script && !goes_on(active, line) => Ok(back),
            _ => match self.carry_out(active, line, None)? {
                // Only an undo, which takes the game up again, makes it count anew.
                None if active.counts => active.step(Instant::now()).map(|_| Some(Halt::Replaced)),
                None => self.console.say(&[question(active).into()]).map(|()| None),
                halt => Ok(halt),
            },
        }
    }
}
