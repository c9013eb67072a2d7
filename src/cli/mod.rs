//! The command line: it turns arguments into a visit or a one-off job, and failures into statuses.

mod define;
mod duel;
mod options;
mod print;
mod serve;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::ArgMatches;

use self::options::given;
use crate::art::Glyphs;
use crate::cabinet::{Machine, Sequel, Shelf, Shell, Tool, setting};
use crate::catalog::{self, GAMES};
use crate::engine::{Choices, Failure, Player};
use crate::front::lines::{self, Printer, progress_bar, warn};
use crate::front::{Start, Surroundings, Visit, tui};
use crate::store::{Home, saves};

pub fn run() -> ExitCode {
    let matches = define::arcade().get_matches();
    let Err(failure) = dispatch(&matches) else { return ExitCode::SUCCESS };
    let status = match failure {
        Failure::Stopped => return ExitCode::SUCCESS,
        Failure::Failed(_) => 1,
        Failure::Unusable(_) => 2,
        Failure::Strict { .. } => 3,
        Failure::Undecided(_) => 4,
    };
    let is_ascii = matches.get_flag("ascii") || Surroundings::of_printing().needs_ascii;
    warn(if is_ascii { Glyphs::Ascii } else { Glyphs::Unicode }, &failure.to_string());
    ExitCode::from(status)
}

fn dispatch(arcade: &ArgMatches) -> Result<(), Failure> {
    let (name, matches) = arcade.subcommand().unwrap_or(("", arcade));
    let plays = matches!(name, "" | "resume" | "join") || catalog::find(name).is_ok();
    let surroundings = if plays { Surroundings::of_play() } else { Surroundings::of_printing() };
    let mut visit = Visit::new(options::read(&[matches, arcade]), surroundings, Home::locate());
    let done = carry_out(&mut visit, name, matches);
    visit.scribe.flush();
    visit.notices.take().iter().for_each(|notice| warn(visit.theme().glyphs, notice));
    done
}

fn carry_out(visit: &mut Visit, name: &str, matches: &ArgMatches) -> Result<(), Failure> {
    let start = match name {
        "" => Start::Menu,
        "resume" => {
            Start::Resume(visit.find_save(&given::<String>(matches, "which").unwrap_or_default())?)
        }
        "replay" => Start::Replay(given::<PathBuf>(matches, "file").unwrap_or_default()),
        "join" => Start::Join(given::<String>(matches, "invite").unwrap_or_default().parse()?),
        "cards" => return print::cards(visit, matches),
        "scores" => return print::scores(visit, matches),
        "completions" => return print::completions(matches),
        "man" => return print::manual(),
        "match" => return duel::run(visit, matches),
        "serve" => return serve::run(visit, matches),
        "solve" => {
            return matches
                .subcommand()
                .map_or(Ok(()), |(name, matches)| use_tool(visit, Shelf::Solve, name, matches));
        }
        _ => match catalog::find(name) {
            Ok(machine) => start_of(visit, machine, matches)?,
            Err(_) => return use_tool(visit, Shelf::Top, name, matches),
        },
    };
    play(visit, start)
}

fn play(visit: &mut Visit, start: Start) -> Result<(), Failure> {
    visit.options.record.as_deref().map_or(Ok(()), saves::check_target)?;
    let Surroundings { piped, capable, .. } = Surroundings::of_play();
    let options = &visit.options;
    let wants_lines = options.plain || options.json || options.no_art;
    if capable && !piped && !wants_lines {
        tui::run(visit, start)
    } else {
        lines::run(visit, start)
    }
}

fn start_of(
    visit: &mut Visit,
    machine: &'static Machine,
    matches: &ArgMatches,
) -> Result<Start, Failure> {
    let (options, flags) =
        (visit.options.clone(), setting::flagged(machine.info.settings, matches));
    options.players.as_deref().map_or(Ok(()), |players| machine.info.check_players(players))?;
    let mut plan = visit.plan(machine, &flags)?;
    if given(matches, "host") != Some(true) {
        let has_chosen = flags != Choices::default()
            || options.players.is_some()
            || options.level.is_some()
            || options.seed.is_some();
        return Ok(if has_chosen { Start::Play(plan) } else { Start::Setup(plan) });
    }
    plan.players = options.players.unwrap_or(vec![Player::Human; 2]);
    let trouble = match () {
        () if options.seed.is_some() => {
            "The server picks a network game's seed, so --host takes no --seed."
        }
        () if plan.players.len() < 2
            || plan.players.iter().any(|player| *player != Player::Human) =>
        {
            "A network game is for two people or more, and no computers."
        }
        () if machine.is_in_test_mode(&plan.choices) => "Test mode can't be played over a network.",
        () => return Ok(Start::Host(plan)),
    };
    Err(Failure::Unusable(trouble.to_owned()))
}

fn tools(shelf: Shelf) -> impl Iterator<Item = &'static Tool> {
    GAMES.iter().flat_map(|game| game.info.tools).filter(move |tool| tool.shelf == shelf)
}

fn use_tool(
    visit: &mut Visit,
    shelf: Shelf,
    name: &str,
    matches: &ArgMatches,
) -> Result<(), Failure> {
    let Some(tool) = tools(shelf).find(|tool| (tool.command)().get_name() == name) else {
        return Ok(());
    };
    let sequel = {
        let (mut printer, progress) = (Printer::new(visit), progress_bar());
        let mut shell = Shell {
            out: &mut printer.out,
            theme: printer.theme,
            home: &visit.home,
            progress: &progress,
        };
        let sequel = (tool.run)(matches, &mut shell);
        let flushed = printer.out.flush();
        sequel.and_then(|sequel| Ok(flushed.map(|()| sequel)?))?
    };
    match sequel {
        Sequel::Nothing => Ok(()),
        Sequel::Enter { record, line } => play(visit, Start::Enter { record, line }),
    }
}
