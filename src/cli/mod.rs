//! The command line: it turns arguments into a run of the arcade or a one-off job, and failures into statuses.

mod cards;
mod completions;
mod deck;
mod define;
mod options;
mod parallel;
mod print;
mod process;
mod rules;
mod serve;
mod testing;
mod tournament;
mod visitor;

use std::env;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::ArgMatches;

use self::options::given;
use self::testing::CommandLine;
use crate::arcade::daily::{Daily, today};
use crate::arcade::{Arcade, Start, Surroundings};
use crate::art::Glyphs;
use crate::engine::grammar::list;
use crate::engine::text::is_printable;
use crate::engine::{Choices, Failure, Record, files};
use crate::lines::{self, Printer, progress_bar, warn};
use crate::net::ssh::{self, Ticket};
use crate::net::{Destination, Reach};
use crate::playable::{AfterTool, AnyGame, Puzzles, Tool, ToolContext, ToolPlace};
use crate::store::{Home, Permissions};
use crate::{catalog, tui};

pub fn run() -> ExitCode {
    process::survive_file_size_limit();
    let matches = arguments();
    let Err(failure) = process::with_blocking_streams(|| dispatch(&matches)) else {
        return ExitCode::SUCCESS;
    };
    let (why, status) = (failure.to_string(), failure.status());
    if status != 0 && !why.is_empty() {
        let is_ascii = matches.get_flag("ascii") || Surroundings::of_printing().needs_ascii;
        warn(if is_ascii { Glyphs::Ascii } else { Glyphs::Unicode }, &why);
    }
    ExitCode::from(status)
}

/// Exits after printing the help, the version, or what is wrong with the call.
fn arguments() -> ArgMatches {
    let call = || match (env::args_os().len(), Ticket::is_issued()) {
        (..=1, _) => define::menu(),
        (_, true) => visitor::commands(define::with_files(&home())),
        (_, false) => define::with_files(&home()),
    };
    call().try_get_matches().unwrap_or_else(|error| {
        // The message quotes arguments, so it is made again from ones that are fit to show.
        let words: Vec<String> =
            env::args_os().map(|word| shown(&word.to_string_lossy())).collect();
        let flags: Vec<&str> = words.iter().flat_map(|word| word.splitn(2, '=')).collect();
        let colour = flags.windows(2).rfind(|pair| pair[0] == "--color");
        let call = call().color(colour.and_then(|pair| pair[1].parse().ok()).unwrap_or_default());
        let fit = call.try_get_matches_from(&words).err();
        fit.unwrap_or_else(|| clap::Error::new(error.kind())).exit()
    })
}

/// Where the rule files are whose names are commands.
fn home() -> Home {
    Ticket::of_process().ok().flatten().map_or_else(Home::locate, |ticket| ticket.home())
}

/// An argument with its control characters spelt out.
fn shown(word: &str) -> String {
    let spelt = |glyph: char| {
        if is_printable(glyph) { glyph.to_string() } else { glyph.escape_unicode().to_string() }
    };
    word.chars().map(spelt).collect()
}

fn dispatch(call: &ArgMatches) -> Result<(), Failure> {
    let (name, matches) = call.subcommand().unwrap_or(("", call));
    let plays = matches!(name, "" | "daily" | "puzzle" | "resume" | "join" | "lobby" | "challenge")
        || define::is_game(matches);
    let surroundings = if plays { Surroundings::of_play() } else { Surroundings::of_printing() };
    let options = options::read(call);
    let mut permissions =
        if surroundings.piped { Permissions::SCRIPT } else { Permissions::PLAYER };
    permissions.interrupt &= !options.json;
    let mut arcade = match Ticket::of_process()? {
        Some(ticket) => {
            ssh::confine(&ticket)?;
            visitor::check(call)?;
            Arcade::for_visitor(options, surroundings, permissions, ticket)?
        }
        None => Arcade::new(options, surroundings, permissions, Home::locate()),
    };
    let done = begin(&mut arcade, name, matches).and_then(|start| match start {
        Some(start) => play(&mut arcade, start),
        None => Ok(()),
    });
    arcade.writer.flush();
    arcade.notices.take().iter().for_each(|notice| warn(arcade.theme().glyphs, notice));
    match done {
        Ok(()) | Err(Failure::Stopped) if arcade.notices.has_loss() => {
            Err(Failure::Failed(String::new()))
        }
        done => done,
    }
}

/// Carries a command out. If that starts a game, it gets only as far as being ready to.
fn begin(arcade: &mut Arcade, name: &str, matches: &ArgMatches) -> Result<Option<Start>, Failure> {
    let Some(start) = read_start(arcade, name, matches)? else { return Ok(None) };
    arcade.open_flagged_deck()?;
    arcade.check_targets(&start)?;
    arcade.start_programs()?;
    Ok(Some(start))
}

fn read_start(
    arcade: &mut Arcade,
    name: &str,
    matches: &ArgMatches,
) -> Result<Option<Start>, Failure> {
    let done = |job: Result<(), Failure>| job.map(|()| None);
    let start = match name {
        "" => Start::Menu,
        "resume" => arcade.find_save(&given::<String>(matches, "which").unwrap_or_default())?,
        "daily" => {
            let game =
                given::<String>(matches, "game").as_deref().map(catalog::find).transpose()?;
            let day = given(matches, "date").unwrap_or_else(today);
            if matches.get_flag("calendar") {
                return done(print::calendar(arcade, game, day));
            }
            Start::Daily(Daily::new(game, day))
        }
        "history" => return start_of_history(arcade, matches),
        "puzzle" => {
            return matches
                .subcommand()
                .map(|(name, it)| start_of_puzzles(arcade, name, it))
                .transpose();
        }
        "replay" => Start::Replay(given::<PathBuf>(matches, "file").unwrap_or_default()),
        "join" => Start::Connect(Destination::Invited(
            arcade.reach.invite(&given::<String>(matches, "invite").unwrap_or_default())?,
        )),
        "lobby" => Start::Lobby(given(matches, "address").unwrap_or_default()),
        "challenge" if arcade.visitors.is_some() => {
            let words = matches.get_many::<String>("words").into_iter().flatten();
            Start::Connect(arcade.read_challenge(&Vec::from_iter(words.cloned()).join(" "))?)
        }
        "cards" => return done(cards::run(arcade, matches)),
        "deck" => return done(deck::run(arcade.theme().glyphs, matches)),
        "rules" => return done(rules::run(arcade, matches)),
        "scores" => return done(print::scores(arcade, matches)),
        "trophies" => return done(print::trophies(arcade)),
        "completions" => return done(completions::run(matches, define::arcade())),
        "who" => return done(visitor::who(arcade)),
        "man" => return done(print::manual()),
        "match" => return done(tournament::run(arcade, matches)),
        "test" => {
            return done(testing::run(
                arcade,
                matches,
                CommandLine { define: define::arcade, begin },
            ));
        }
        "serve" => return done(serve::run(arcade, matches)),
        "solve" => {
            let Some((name, matches)) = matches.subcommand() else { return Ok(None) };
            let game = arcade.find_game(name)?;
            let tool = game.info.tools.iter().find(|tool| tool.place == ToolPlace::Solve);
            let none = || Failure::Unusable(format!("{} has no solver.", game.info.name));
            return use_tool(arcade, tool.ok_or_else(none)?, game.rule_file, matches);
        }
        "play" => start_of(arcade, &given::<String>(matches, "file").unwrap_or_default(), matches)?,
        _ => match top_tools().find(|tool| (tool.command)().get_name() == name) {
            Some(tool) => return use_tool(arcade, tool, None, matches),
            None => start_of(arcade, name, matches)?,
        },
    };
    Ok(Some(start))
}

fn play(arcade: &mut Arcade, start: Start) -> Result<(), Failure> {
    if let Some(visitors) = arcade.visitors.as_ref().filter(|_| arcade.permissions.keep_files) {
        visitors.sign(&arcade.name());
    }
    let Surroundings { piped, capable, .. } = Surroundings::of_play();
    let options = &arcade.options;
    let wants_lines = options.plain || options.json || options.no_art;
    if capable && !piped && !wants_lines {
        tui::run(arcade, start)
    } else {
        lines::run(arcade, start)
    }
}

fn start_of(arcade: &mut Arcade, name: &str, matches: &ArgMatches) -> Result<Start, Failure> {
    let game = arcade.find_game(name)?;
    let (options, flags) = (arcade.options.clone(), self::options::flagged(game, matches)?);
    let mut plan = arcade.plan(game, &flags)?;
    if let Some(players) = options.players() {
        game.info.check_players(&players, &plan.choices)?;
    }
    if matches.try_get_one("host").ok().flatten() != Some(&true) {
        let has_chosen = flags != Choices::default()
            || options.entrants.is_some()
            || options.level.is_some()
            || options.seed.is_some();
        return Ok(if has_chosen { Start::Play(plan) } else { Start::Setup(plan) });
    }
    arcade.connector()?;
    plan.seat_two_friends();
    plan.players = options.players().unwrap_or(plan.players);
    if options.seed.is_some() && !matches!(arcade.reach, Reach::Simulated(_)) {
        let why = "The server picks a network game's seed, so --host takes no --seed.";
        return Err(Failure::Unusable(why.to_owned()));
    }
    plan.hosted(&options.venue, options.terms).map(Start::Connect)
}

fn start_of_history(arcade: &mut Arcade, matches: &ArgMatches) -> Result<Option<Start>, Failure> {
    let only = given::<String>(matches, "game").map(|name| arcade.find_game(&name)).transpose()?;
    match ["replay", "review"].map(|flag| given::<String>(matches, flag)) {
        [Some(number), _] => arcade.start_past(&number, false).map(Some),
        [_, Some(number)] => arcade.start_past(&number, true).map(Some),
        _ if arcade.options.json => print::history_as_json(arcade, only).map(|()| None),
        _ => Ok(Some(Start::History(only))),
    }
}

fn start_of_puzzles(
    arcade: &mut Arcade,
    name: &str,
    matches: &ArgMatches,
) -> Result<Start, Failure> {
    let game = catalog::find(name)?;
    let Some(Puzzles::Game(id)) = game.info.puzzles else {
        return arcade.plan(game, &Choices::default()).map(Start::Puzzles);
    };
    let puzzles = catalog::find(id)?;
    arcade.plan(puzzles, &options::flagged(puzzles, matches)?).map(Start::Play)
}

fn top_tools() -> impl Iterator<Item = &'static Tool> {
    catalog::games().flat_map(|game| game.info.tools).filter(|tool| tool.place == ToolPlace::Top)
}

fn use_tool(
    arcade: &mut Arcade,
    tool: &Tool,
    rule_file: Option<&str>,
    matches: &ArgMatches,
) -> Result<Option<Start>, Failure> {
    let after = {
        let (mut printer, progress) = (Printer::new(arcade), progress_bar());
        let mut cx = ToolContext {
            out: &mut printer.out,
            theme: printer.theme,
            home: &arcade.home,
            rule_file: rule_file.unwrap_or_default(),
            progress: &progress,
            warn: &|words| warn(arcade.theme().glyphs, words),
        };
        let after = (tool.run)(matches, &mut cx);
        let flushed = printer.out.flush();
        after.and_then(|after| Ok(flushed.map(|()| after)?))?
    };
    match after {
        AfterTool::Nothing => Ok(None),
        AfterTool::Enter { record, line } => {
            check_has_command(&record, line)?;
            Ok(Some(Start::Enter { record, line }))
        }
    }
}

fn check_has_command(record: &Path, line: &str) -> Result<(), Failure> {
    let has_it = |game: &&AnyGame| game.info.commands.iter().any(|command| command.typed == line);
    let record_of = Record::read(record)?;
    let game = catalog::of_setup(&record_of.game, &record_of.setup)?;
    if has_it(&game) {
        return Ok(());
    }
    let able = list(catalog::main_games().filter(has_it).map(|it| it.info.id), "and");
    let why =
        format!("{line} is only for {able}, and for card games, and this is {}", game.info.id);
    Err(files::unusable(record, why))
}
