//! Many visitors at once on `arcade serve --ssh`, each pressing a key a second, over loopback.
//!
//! `cargo bench --bench ssh -- [VISITORS] [SECONDS]`. Each has a key of their own and an 80×24
//! terminal. A fifth play Hearts against computers, a tenth ask Klondike for hints, and the rest move
//! a cursor on one of four screens.

#[path = "../tests/arcade/common/mod.rs"]
mod common;
#[path = "../tests/arcade/ssh/login.rs"]
mod login;

#[path = "common/meter.rs"]
mod meter;

use std::error::Error;
use std::time::Duration;

use common::{LEFT, RIGHT};
use meter::{percentile, shared_out_memory};
use russh::client::Msg;
use russh::keys::Algorithm;
use russh::{Channel, ChannelMsg};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout};

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// What a visitor does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pastime {
    Cursor,
    Hearts,
    Klondike,
}

impl Pastime {
    fn of(visitor: u32) -> Self {
        match visitor % 10 {
            0 | 5 => Self::Hearts,
            3 => Self::Klondike,
            _ => Self::Cursor,
        }
    }

    fn command(self, visitor: u32) -> String {
        const SCREENS: [&str; 4] =
            ["", "pegs --board english", "sabre --level normal", "enuk --level easy"];
        match self {
            Self::Cursor => SCREENS[visitor as usize % SCREENS.len()].to_owned(),
            Self::Hearts => format!("hearts --seed {visitor}"),
            Self::Klondike => format!("klondike --seed {visitor}"),
        }
    }

    /// Every other second a card player plays the card under the cursor, at Klondike after a hint.
    /// They open and close the command line too, so that each second's keys owe a frame.
    fn keys(self, visitor: u32, second: u32) -> &'static str {
        // Half are a second ahead, so that they don't all move in the same second.
        let staggered = (second + visitor / 10) as usize % 2;
        match self {
            Self::Cursor => [RIGHT, LEFT][second as usize % 2],
            Self::Hearts => [":", "\r\r"][staggered],
            Self::Klondike => ["i:", "\r\r"][staggered],
        }
    }
}

/// Every frame ends with the end of synchronized output.
const END_OF_FRAME: &[u8] = b"\x1b[?2026l";
const BETWEEN_ARRIVALS: Duration = Duration::from_millis(20);
const SETTLING: Duration = Duration::from_secs(5);

async fn frame(channel: &mut Channel<Msg>) -> Outcome<()> {
    let mut bytes = Vec::new();
    while !bytes.ends_with(END_OF_FRAME) {
        if let ChannelMsg::Data { data } = channel.wait().await.ok_or("the visit ended")? {
            bytes.extend(data);
        }
    }
    Ok(())
}

/// Returns the time to get in, and to each frame. A frame is timed from when its key was due, so
/// a backlog on either side counts against it.
async fn visitor(
    port: u16,
    number: u32,
    first_key: Instant,
    seconds: u32,
) -> Outcome<(Duration, (Pastime, Vec<Duration>))> {
    let (key, arrived) = (login::key(number.into(), Algorithm::Ed25519), Instant::now());
    let handle = login::log_in(port, "visitor", Some(key)).await?;
    let mut channel = handle.channel_open_session().await?;
    channel.request_pty(false, "xterm-256color", 80, 24, 0, 0, &[]).await?;
    channel.exec(false, Pastime::of(number).command(number)).await?;
    frame(&mut channel).await?;
    let (getting_in, mut frames) = (arrived.elapsed(), Vec::new());
    for second in 0..seconds {
        let due = first_key + Duration::from_secs(second.into());
        // A frame that no key asked for mustn't pass for the next answer.
        while tokio::time::timeout_at(due, frame(&mut channel)).await.is_ok_and(|it| it.is_ok()) {}
        channel.data(Pastime::of(number).keys(number, second).as_bytes()).await?;
        // Keys that get no frame count as a whole second, and are told apart at the end.
        if let Ok(drawn) = timeout(Duration::from_secs(1), frame(&mut channel)).await {
            drawn?;
        }
        frames.push(due.elapsed());
    }
    // Everyone stays until the memory has been counted.
    sleep_until(first_key + Duration::from_secs(u64::from(seconds) + 3)).await;
    Ok((getting_in, (Pastime::of(number), frames)))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Outcome<()> {
    let mut numbers = std::env::args().filter_map(|word| word.parse::<u32>().ok());
    let (visitors, seconds) = (numbers.next().unwrap_or(500), numbers.next().unwrap_or(60));
    let limit = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: limit.maximum, ..limit })?;

    let arcade = common::Arcade::new();
    let flags = format!("--listen 127.0.0.1:0 --ssh 127.0.0.1:0 --visitors {visitors}");
    let mut server = arcade.converse(&format!("serve {flags}"));
    server.line();
    let port = server.line().replace("ssh on 127.0.0.1:", "").parse()?;
    // Only a new server has this to do, and only once.
    let is_table = |path: std::path::PathBuf| path.extension().is_some_and(|it| it == "table");
    common::eventually("the solve", || {
        arcade.files("cache").into_iter().any(is_table).then_some(())
    });
    let (opening, mut visits) = (Instant::now(), JoinSet::new());
    let start = opening + BETWEEN_ARRIVALS * visitors + SETTLING;
    for number in 0..visitors {
        sleep_until(opening + BETWEEN_ARRIVALS * number).await;
        let first_key = start + Duration::from_secs(1) * number / visitors;
        visits.spawn(visitor(port, number, first_key, seconds));
    }
    sleep_until(start + Duration::from_secs(u64::from(seconds) + 1)).await;
    let (own, arcades) =
        (shared_out_memory(server.child.id()), common::children(server.child.id()));
    let theirs: f64 = arcades.iter().copied().map(shared_out_memory).sum();
    let visits = visits.join_all().await.into_iter().collect::<Outcome<Vec<_>>>()?;
    let (getting_in, frames): (Vec<_>, Vec<_>) = visits.into_iter().unzip();

    let of = |wanted: Option<Pastime>| -> Vec<Duration> {
        let chosen = frames.iter().filter(|(pastime, _)| wanted.is_none_or(|it| it == *pastime));
        chosen.flat_map(|(_, times)| times.clone()).collect()
    };
    let unanswered = of(None).iter().filter(|time| time.as_secs() >= 1).count();
    println!("{} visitors, {} keys in {seconds} s", arcades.len(), of(None).len());
    println!("{unanswered} had no frame within a second");
    for (what, times) in [
        ("connecting to first frame", getting_in),
        ("key to frame", of(None)),
        ("  moving a cursor", of(Some(Pastime::Cursor))),
        ("  at Hearts", of(Some(Pastime::Hearts))),
        ("  at Klondike", of(Some(Pastime::Klondike))),
    ] {
        let [median, slow, worst] = [0.5, 0.99, 1.0].map(|share| percentile(&times, share));
        println!(
            "{what}: median {median:.1} ms, 99th percentile {slow:.1} ms, worst {worst:.1} ms"
        );
    }
    let each = (own + theirs) / f64::from(visitors);
    println!(
        "PSS: {each:.2} MB a visitor; the server has {own:.0} MB, and their arcades {theirs:.0} MB"
    );
    Ok(())
}
