//! The commands and flags. `--help`, the completions and the manual page are all made from this.

use std::env;
use std::path::PathBuf;

use clap::{Arg, ArgMatches, Command, value_parser};

use super::options::{self, switch};
use super::{cards, completions, deck, rules, testing, top_tools, tournament};
use crate::arcade::daily::read_day;
use crate::catalog;
use crate::catalog::rule_files::{self, KINDS};
use crate::net::USUAL_PORT;
use crate::playable::{AnyGame, Puzzles, ToolPlace, setting};
use crate::store::Home;

const EXAMPLES: &str = "\
Examples:
  arcade                            open the menu
  arcade slapjack --level hard      go straight to a game
  arcade freecell --deal 617        play a numbered deal
  arcade play mine.toml             play a rule file of your own
  arcade daily                      play today's challenge
  arcade puzzle ur                  find the best move
  arcade history                    see how you are getting on
  arcade resume                     continue the latest game
  arcade ur --host                  invite a friend on your network
  arcade cards JH \"ten of spades\"   print card art
  echo hint | arcade pegs --seed 1  play through a pipe
  arcade test tests/                run scripts as tests

Exit status:
  0  a normal end: a win, a loss, quit, the end of the input
  1  a failure, a failed test, or a check or solve whose answer is no
  2  a wrong call or an unusable file
  3  --strict met a refused line
  4  a check or solve reached its limit without an answer

Files go to the XDG folders, under jacks-arcade, or under ARCADE_HOME
if that is set.";

/// The arcade without its commands, which take a fifth of the time to the first frame to define.
pub fn menu() -> Command {
    Command::new("arcade")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Jack's Arcade: games for the terminal. With no command, it opens the menu.")
        .after_help(EXAMPLES)
        .term_width(80)
        .args_override_self(true)
        .args(options::for_dealing())
        .args(options::for_talking())
        .args(options::for_hosting())
        .args(options::for_everything())
}

pub fn arcade() -> Command {
    let solve = Command::new("solve")
        .about("Solve a game, or a solitaire's rule file")
        .subcommand_required(true)
        .arg_required_else_help(true);
    menu()
        .subcommands(catalog::games().map(game))
        .subcommands([
            play(),
            rules::command(),
            cards::command(),
            deck::command(),
            daily(),
            puzzle(),
            history(),
            resume(),
            replay(),
            scores(),
            trophies(),
            join(),
            lobby(),
            serve(),
            tournament::command(),
            testing::command(),
        ])
        .subcommand(solve.subcommands(catalog::games().filter_map(|it| solver(it, it.info.id))))
        .subcommands(top_tools().map(|tool| (tool.command)()))
        .subcommands([completions::command(), Command::new("man").about("Print the manual page")])
}

/// The same with a command for each of the player's own rule files, and for any file that this
/// call names after `solve` or `match`.
pub fn with_files(home: &Home) -> Command {
    let mut call = arcade();
    for (id, _) in rule_files::own_files(home) {
        if call.find_subcommand(&id).is_none() {
            let command = Command::new(id).about("Play your own rule file of this name");
            call = call.subcommand(playing(command.args(flags_of_every_kind()), true));
        }
    }
    let words: Vec<String> = env::args_os().map(|word| word.to_string_lossy().into()).collect();
    let is_unknown = |pair: &&[String]| {
        let outer =
            call.find_subcommand(&pair[0]).filter(|_| pair[0] == "solve" || pair[0] == "match");
        outer.is_some_and(|it| it.find_subcommand(&pair[1]).is_none())
            && pair[1] != "help"
            && !pair[1].starts_with('-')
    };
    let Some([outer, file]) = words.windows(2).find(is_unknown) else { return call };
    let inner = match &**outer {
        "match" => Some(tournament::flags(Command::new(file).args(flags_of_every_kind()))),
        _ => KINDS.iter().find_map(|kind| solver(&kind.game, file)),
    };
    call.mut_subcommand(outer, |outer| outer.subcommands(inner))
}

fn solver(game: &AnyGame, name: &str) -> Option<Command> {
    let tool = game.info.tools.iter().find(|tool| tool.place == ToolPlace::Solve)?;
    Some((tool.command)().name(name.to_owned()))
}

fn game(game: &AnyGame) -> Command {
    let info = game.info;
    let command = Command::new(info.id).about(format!("Play {}", info.name));
    let command = command.after_long_help(info.rules).args(setting::flags(info.settings));
    playing(command, info.seating.plays_online())
}

fn play() -> Command {
    let file = Arg::new("file").value_name("FILE").required(true);
    let command = Command::new("play").about("Play a card game from a rule file");
    playing(
        command.arg(file.help("A rule file, or a game's name")).args(flags_of_every_kind()),
        true,
    )
}

fn playing(command: Command, plays_online: bool) -> Command {
    let command = command.args(options::for_dealing()).args(options::for_talking());
    if !plays_online {
        return command;
    }
    let host = switch("host", "Create a network game and show its invite").help_heading("Network");
    command.arg(host).args(options::for_hosting().into_iter().map(|flag| flag.requires("host")))
}

/// Whether these are the flags of a command that starts a game.
pub fn is_game(matches: &ArgMatches) -> bool {
    let has = |flag: &str| matches.ids().any(|id| id == flag);
    has("move-ms") && has("strict")
}

/// A file's kind isn't known until its flags have been read.
fn flags_of_every_kind() -> Vec<Arg> {
    let mut flags: Vec<Arg> =
        KINDS.iter().flat_map(|it| setting::flags(it.game.info.settings)).collect();
    flags.dedup_by_key(|flag| flag.get_id().clone());
    flags
}

fn any_game(help: &'static str) -> Arg {
    let ids: Vec<&str> = catalog::games().map(|game| game.info.id).collect();
    Arg::new("game")
        .value_name("GAME")
        .value_parser(ids)
        .hide_possible_values(true)
        .ignore_case(true)
        .help(help)
}

fn daily() -> Command {
    let date = Arg::new("date").long("date").value_name("YYYY-MM-DD").value_parser(read_day);
    Command::new("daily")
        .about("Play the day's challenge, which is the same for everyone")
        .arg(any_game("This game's challenge [default: each day of the week has its own]"))
        .arg(date.help("Another day's [default: today]"))
        .arg(switch("calendar", "Print that month's medals, in place of playing"))
        .args(options::for_talking().into_iter().filter(|flag| flag.get_id() != "script"))
}

fn puzzle() -> Command {
    let of = |own: &AnyGame| match own.info.puzzles? {
        Puzzles::Game(id) => Some(game(catalog::find(id).ok()?).name(own.info.id)),
        Puzzles::Course(_) => {
            Some(playing(Command::new(own.info.id).about("Play the next numbered puzzle"), false))
        }
    };
    let command = Command::new("puzzle").about("Play a game's puzzles");
    command
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(catalog::main_games().filter_map(of))
}

fn history() -> Command {
    let opening = |name, help| Arg::new(name).long(name).value_name("N").help(help);
    Command::new("history")
        .about("List your finished games, with your rating and accuracy")
        .arg(Arg::new("game").value_name("GAME").help("Only this game's"))
        .arg(opening("replay", "Step through the game of this number"))
        .arg(opening("review", "Review the game of this number").conflicts_with("replay"))
        .args(options::for_form())
}

fn trophies() -> Command {
    Command::new("trophies").about("Print your trophies and collections").args(options::for_form())
}

fn resume() -> Command {
    Command::new("resume")
        .about("Continue an unfinished game")
        .arg(
            Arg::new("which")
                .value_name("GAME|FILE")
                .help("A game's name, or a record [default: the latest]"),
        )
        .arg(options::players().help("For a game that had bots, its seats, to start them again"))
        .arg(options::move_time())
        .args(options::for_talking())
}

fn replay() -> Command {
    Command::new("replay")
        .about("Step through a record, or print its transcript into a pipe")
        .arg(
            Arg::new("file")
                .value_name("FILE")
                .required(true)
                .value_parser(value_parser!(PathBuf))
                .help("A record"),
        )
        .args(options::for_form())
}

fn scores() -> Command {
    Command::new("scores")
        .about("Print the score tables")
        .arg(any_game("Only this game's"))
        .args(options::for_form())
}

fn join() -> Command {
    Command::new("join")
        .about("Take a seat in a friend's game")
        .arg(
            Arg::new("invite")
                .value_name("INVITE")
                .required(true)
                .help("What the host was shown: HOST:PORT/CODE"),
        )
        .args(options::for_talking())
}

fn lobby() -> Command {
    let address = Arg::new("address").value_name("ADDR");
    Command::new("lobby")
        .about("Show a server's open tables: join one, watch one, or open your own")
        .arg(address.help("The server, as HOST or HOST:PORT [default: the last one]"))
        .args(options::for_talking())
        .args(options::for_terms())
}

fn serve() -> Command {
    let listen = Arg::new("listen")
        .long("listen")
        .value_name("ADDR")
        .help("Where to listen; port 0 picks a free one");
    Command::new("serve")
        .about("Host many network games")
        .arg(listen.default_value(format!("127.0.0.1:{USUAL_PORT}")))
        .args(super::serve::ssh_flags())
}
