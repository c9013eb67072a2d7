//! The command line: it turns arguments into a visit or a one-off job, and failures into statuses.

mod cards;
mod completions;
mod deck;
mod define;
mod duel;
mod options;
mod parallel;
mod print;
mod process;
mod serve;
mod testing;
mod visitor;

use std::env;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::ArgMatches;

use self::options::given;
use crate::art::Glyphs;
use crate::cabinet::{AfterTool, AnyGame, Tool, ToolContext, ToolPlace, setting};
use crate::catalog::{self, GAMES};
use crate::engine::grammar::list;
use crate::engine::text::is_printable;
use crate::engine::{Choices, Failure, Player, Record, files};
use crate::front::daily::{Daily, today};
use crate::front::lines::{self, Printer, progress_bar, warn};
use crate::front::{Permissions, Start, Surroundings, Visit, tui};
use crate::net::Destination;
use crate::net::ssh::{self, Ticket};
use crate::store::Home;

pub fn run() -> ExitCode {
    process::survive_file_size_limit();
    let matches = arguments();
    let Err(failure) = process::with_blocking_streams(|| dispatch(&matches)) else {
        return ExitCode::SUCCESS;
    };
    let status = match failure {
        Failure::Stopped => return ExitCode::SUCCESS,
        Failure::Failed(why) if why.is_empty() => return ExitCode::FAILURE,
        Failure::Failed(_) => 1,
        Failure::Unusable(_) => 2,
        Failure::Strict { .. } => 3,
        Failure::Undecided(_) => 4,
    };
    let is_ascii = matches.get_flag("ascii") || Surroundings::of_printing().needs_ascii;
    warn(if is_ascii { Glyphs::Ascii } else { Glyphs::Unicode }, &failure.to_string());
    ExitCode::from(status)
}

/// Exits after printing the help, the version, or what is wrong with the call.
fn arguments() -> ArgMatches {
    let arcade = || match (env::args_os().len(), Ticket::is_issued()) {
        (..=1, _) => define::menu(),
        (_, true) => visitor::commands(define::arcade()),
        (_, false) => define::arcade(),
    };
    arcade().try_get_matches().unwrap_or_else(|error| {
        // The message quotes arguments, so it is made again from ones that are fit to show.
        let words: Vec<String> =
            env::args_os().map(|word| shown(&word.to_string_lossy())).collect();
        let flags: Vec<&str> = words.iter().flat_map(|word| word.splitn(2, '=')).collect();
        let colour = flags.windows(2).rfind(|pair| pair[0] == "--color");
        let arcade =
            arcade().color(colour.and_then(|pair| pair[1].parse().ok()).unwrap_or_default());
        let fit = arcade.try_get_matches_from(&words).err();
        fit.unwrap_or_else(|| clap::Error::new(error.kind())).exit()
    })
}

/// An argument with its control characters spelt out.
fn shown(word: &str) -> String {
    let spelt = |glyph: char| {
        if is_printable(glyph) { glyph.to_string() } else { glyph.escape_unicode().to_string() }
    };
    word.chars().map(spelt).collect()
}

fn dispatch(arcade: &ArgMatches) -> Result<(), Failure> {
    let (name, matches) = arcade.subcommand().unwrap_or(("", arcade));
    let plays =
        matches!(name, "" | "daily" | "resume" | "join" | "lobby") || catalog::find(name).is_ok();
    let surroundings = if plays { Surroundings::of_play() } else { Surroundings::of_printing() };
    let permissions = if surroundings.piped { Permissions::SCRIPT } else { Permissions::PLAYER };
    let options = options::read(arcade);
    let mut visit = match Ticket::of_process()? {
        Some(ticket) => {
            ssh::confine(&ticket)?;
            visitor::check(arcade)?;
            Visit::of_visitor(options, surroundings, ticket)?
        }
        None => Visit::new(options, surroundings, permissions, Home::locate()),
    };
    let done = carry_out(&mut visit, name, matches);
    visit.writer.flush();
    visit.notices.take().iter().for_each(|notice| warn(visit.theme().glyphs, notice));
    done
}

fn carry_out(visit: &mut Visit, name: &str, matches: &ArgMatches) -> Result<(), Failure> {
    let start = match name {
        "" => Start::Menu,
        "resume" => visit.find_save(&given::<String>(matches, "which").unwrap_or_default())?,
        "daily" => {
            let game =
                given::<String>(matches, "game").as_deref().map(catalog::find).transpose()?;
            Start::Daily(Daily::new(game, given(matches, "date").unwrap_or_else(today)))
        }
        "replay" => Start::Replay(given::<PathBuf>(matches, "file").unwrap_or_default()),
        "join" => Start::Connect(Destination::Invited(
            visit.invite(&given::<String>(matches, "invite").unwrap_or_default())?,
        )),
        "lobby" => Start::Lobby(given(matches, "address").unwrap_or_default()),
        "cards" => return cards::run(visit, matches),
        "deck" => return deck::run(visit.theme().glyphs, matches),
        "scores" => return print::scores(visit, matches),
        "trophies" => return print::trophies(visit),
        "completions" => return completions::run(matches),
        "who" => return visitor::who(visit),
        "man" => return print::manual(),
        "match" => return duel::run(visit, matches),
        "test" => return testing::run(visit, matches, carry_out),
        "serve" => return serve::run(visit, matches),
        "solve" => {
            return matches.subcommand().map_or(Ok(()), |(name, matches)| {
                use_tool(visit, ToolPlace::Solve, name, matches)
            });
        }
        _ => match catalog::find(name) {
            Ok(game) => start_of(visit, game, matches)?,
            Err(_) => return use_tool(visit, ToolPlace::Top, name, matches),
        },
    };
    play(visit, start)
}

fn play(visit: &mut Visit, start: Start) -> Result<(), Failure> {
    visit.open_flagged_deck()?;
    visit.check_targets(&start)?;
    visit.start_programs()?;
    visit.arrive();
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
    game: &'static AnyGame,
    matches: &ArgMatches,
) -> Result<Start, Failure> {
    let (options, flags) = (visit.options.clone(), setting::flagged(game.info.settings, matches));
    let mut plan = visit.plan(game, &flags)?;
    options.players().map_or(Ok(()), |players| game.check_players(&players, &plan.choices))?;
    if !(game.info.seating.plays_online() && matches.get_flag("host")) {
        let has_chosen = flags != Choices::default()
            || options.entrants.is_some()
            || options.level.is_some()
            || options.seed.is_some();
        return Ok(if has_chosen { Start::Play(plan) } else { Start::Setup(plan) });
    }
    visit.connector()?;
    plan.players = options.players().unwrap_or(vec![Player::Human; 2]);
    if options.seed.is_some() {
        let why = "The server picks a network game's seed, so --host takes no --seed.";
        return Err(Failure::Unusable(why.to_owned()));
    }
    plan.hosted(&options.venue, options.terms).map(Start::Connect)
}

fn tools(place: ToolPlace) -> impl Iterator<Item = &'static Tool> {
    GAMES.iter().flat_map(|game| game.info.tools).filter(move |tool| tool.place == place)
}

fn use_tool(
    visit: &mut Visit,
    place: ToolPlace,
    name: &str,
    matches: &ArgMatches,
) -> Result<(), Failure> {
    let Some(tool) = tools(place).find(|tool| (tool.command)().get_name() == name) else {
        return Ok(());
    };
    let after = {
        let (mut printer, progress) = (Printer::new(visit), progress_bar());
        let mut cx = ToolContext {
            out: &mut printer.out,
            theme: printer.theme,
            home: &visit.home,
            progress: &progress,
        };
        let after = (tool.run)(matches, &mut cx);
        let flushed = printer.out.flush();
        after.and_then(|after| Ok(flushed.map(|()| after)?))?
    };
    match after {
        AfterTool::Nothing => Ok(()),
        AfterTool::Enter { record, line } => {
            check_has_command(&record, line)?;
            play(visit, Start::Enter { record, line })
        }
    }
}

fn check_has_command(record: &Path, line: &str) -> Result<(), Failure> {
    let has_it = |game: &&AnyGame| game.info.commands.iter().any(|command| command.typed == line);
    let able: Vec<&str> = GAMES.iter().filter(has_it).map(|game| game.info.id).collect();
    match Record::read(record)?.game {
        game if able.contains(&&*game) => Ok(()),
        game => Err(files::unusable(
            record,
            format!("{line} is only for {}, and this is {game}", list(able, "and")),
        )),
    }
}
