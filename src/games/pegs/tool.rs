//! `arcade solve pegs`

use clap::{Arg, ArgMatches, Command};

use super::rules::Setup;
use super::solver::Verdict;
use super::{advice, setup};
use crate::engine::{Chance, Failure, Seed, Stream};
use crate::playable::{AfterTool, Tool, ToolContext, ToolPlace, setting};

pub const SOLVE: Tool = Tool { place: ToolPlace::Solve, command, run };

fn command() -> Command {
    let seed = Arg::new("seed")
        .long("seed")
        .value_name("N")
        .value_parser(|text: &str| text.parse::<Seed>())
        .help("The seed of a random board");
    Command::new("pegs")
        .about("Print the jumps that solve a peg board, ready to pipe into `arcade pegs`")
        .args(setting::flags(setup::SETTINGS))
        .mut_arg("light", |light| light.hide(true))
        .arg(seed)
}

fn run(matches: &ArgMatches, cx: &mut ToolContext) -> Result<AfterTool, Failure> {
    let flagged = setting::flagged(setup::SETTINGS, matches);
    let mut choices = setting::resolve(setup::SETTINGS, &flagged)?;
    let chosen = matches.get_one::<Seed>("seed").copied();
    let seed = chosen.map_or_else(Seed::fresh, Ok)?;
    let Setup { opening: game, puzzle, .. } =
        setup::prepare(&mut choices, &mut Chance::new(seed, Stream::Setup))?;
    if chosen.is_none() && puzzle.is_some_and(|puzzle| puzzle.number.is_none()) {
        cx.say(&format!("# arcade pegs --puzzle random --seed {seed}"))?;
    }
    if chosen.is_none() && setup::is_random(&choices) {
        cx.say(&format!("# arcade pegs --board random --seed {seed}"))?;
    }
    match advice::consult(advice::Question::Solve, &game, &[], puzzle.is_some(), cx.progress)?
        .verdict
    {
        Verdict::Winnable(jumps) => {
            jumps.into_iter().try_for_each(|jump| cx.say(&game.as_move(jump).to_string()))?;
            Ok(AfterTool::Nothing)
        }
        Verdict::Lost(proof) => {
            Err(Failure::Failed(format!("No solution. {}", advice::lost(proof))))
        }
        Verdict::Unknown => Err(Failure::Undecided(advice::UNKNOWN.to_owned())),
    }
}
