//! `arcade serve`.

use std::io::{self, Write};
use std::time::Duration;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, value_parser};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use super::options::{self, given};
use crate::arcade::Arcade;
use crate::catalog;
use crate::engine::{Failure, Progress, Record, Seed, lower_priority};
use crate::net::HostKey;
use crate::net::server::{self, Server, ServerKind};
use crate::net::ssh::{Limits, SshServer, is_ignored};
use crate::store::Home;

pub fn ssh_flags() -> impl Iterator<Item = Arg> {
    let usual = Limits::USUAL;
    let number = |name, value, help: &str, usual: u64| {
        let flag = Arg::new(name).long(name).value_name(value).requires("ssh");
        flag.value_parser(value_parser!(u32).range(1..)).help(format!("{help} [default: {usual}]"))
    };
    let limits = [
        number("visitors", "N", "The most visitors at once", usual.visitors as u64),
        number("per-address", "N", "The most from one address", usual.visitors_each as u64),
        number(
            "idle",
            "SECONDS",
            "End a visit after this long with no input",
            usual.idle.as_secs(),
        ),
    ];
    options::for_ssh().into_iter().chain(limits).map(|flag| flag.help_heading("SSH"))
}

pub fn run(arcade: &Arcade, matches: &ArgMatches) -> Result<(), Failure> {
    // The usual soft limit of 1,024 open files would stop at 500 games.
    let limit = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: limit.maximum, ..limit }).ok();

    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let mut signals = Signals::new([SIGTERM, SIGINT].into_iter().chain(hang_up))?;
    let setup = arcade.options.venue.ssh();
    // Visitors find the wire wherever it is, so a port that nobody asked for needn't be free.
    let is_unasked = matches.value_source("listen") == Some(ValueSource::DefaultValue);
    let listener = match server::bind(&given::<String>(matches, "listen").unwrap_or_default()) {
        Err(_) if setup.is_some() && is_unasked => server::bind("127.0.0.1:0")?,
        bound => bound?,
    };
    let key = HostKey::of(&arcade.home)?.for_wire;
    let server =
        Server::start(listener, key, &arcade.home.data.join("server"), ServerKind::Public)?;
    let start = |setup| {
        SshServer::start(setup, limits(matches), server.address, &arcade.home, ServerKind::Public)
    };
    // Made last and so dropped first: visitors leave their tables before those close.
    let ssh = setup.map(start).transpose()?;
    let mut said = format!("listening on {}\n", server.address);
    if let Some(SshServer { setup, entrance, .. }) = &ssh {
        said += &format!("ssh on {}\nhost key {}\n", setup.address, entrance.fingerprint);
    }
    said += &format!("wire key {}\n", server.fingerprint);
    io::stdout().write_all(said.as_bytes())?;
    if ssh.is_some() {
        let (home, glyphs) = (arcade.home.clone(), arcade.theme().glyphs);
        std::thread::spawn(move || {
            if let Err(why) = solve_usual_games(&home) {
                crate::lines::warn(glyphs, &format!("Visitors will have no master. {why}"));
            }
        });
    }
    signals.forever().next();
    Ok(())
}

/// Visitors may start no solve, so the server does those that most will want, with what time the
/// machine has to spare. A game that is in the cache costs nothing.
fn solve_usual_games(home: &Home) -> Result<(), Failure> {
    lower_priority();
    let threads = rayon::ThreadPoolBuilder::new().build().map_err(io::Error::other)?;
    for game in catalog::main_games().filter(|game| game.solving_level.is_some()) {
        let players = game.info.seating.usual_players();
        let mut usual = Record::new(game.info.id, Seed(0), players, Default::default());
        if let Some(solve) = game.prepare(&mut usual, home)?.long_solve() {
            threads.install(|| solve(&Progress::default()))?;
        }
    }
    Ok(())
}

fn limits(matches: &ArgMatches) -> Limits {
    let (usual, number) = (Limits::USUAL, |name| given::<u32>(matches, name));
    Limits {
        visitors: number("visitors").map_or(usual.visitors, |most| most as usize),
        visitors_each: number("per-address").map_or(usual.visitors_each, |most| most as usize),
        idle: number("idle").map_or(usual.idle, |seconds| Duration::from_secs(seconds.into())),
    }
}
