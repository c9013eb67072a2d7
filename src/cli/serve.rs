//! `arcade serve`.

use std::io::{self, Write};

use clap::ArgMatches;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use super::options::given;
use crate::engine::Failure;
use crate::front::Visit;
use crate::net::server::{self, Server, Use};

pub fn run(visit: &Visit, matches: &ArgMatches) -> Result<(), Failure> {
    // The usual soft limit of 1,024 open files would stop at 500 games.
    let limit = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: limit.maximum, ..limit }).ok();

    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let mut signals = Signals::new([SIGTERM, SIGINT].into_iter().chain(hang_up))?;
    let listener = server::bind(&given::<String>(matches, "listen").unwrap_or_default())?;
    let server = Server::start(listener, &visit.home.data.join("server"), Use::Public)?;
    writeln!(io::stdout(), "listening on {}", server.address)?;
    signals.forever().next();
    Ok(())
}

/// Whether we were started with this signal ignored, as `nohup` does.
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok())
        .is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
