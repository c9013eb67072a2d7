//! How much of the host's machine visitors may have. `docs/network.md` lists the same.

use std::time::{Duration, Instant};

use crate::net::server::allowance::Allowance;

/// Long enough to compare a fingerprint and type a passphrase.
pub const LOG_IN_WITHIN: Duration = Duration::from_secs(60);
pub const LARGEST_WINDOW: (u16, u16) = (400, 150);
/// The bytes of one connection's commands, variables and other requests, together.
pub const MOST_REQUESTED: usize = 256 << 10;
pub const MOST_KEYS_KEPT: usize = 10_000;

pub const MEMORY: u64 = 256 << 20;
pub const PROCESSOR_SECONDS: u64 = 600;
pub const OPEN_FILES: u64 = 64;
pub const DISK: u64 = 2 << 20;
/// The shared score tables are one file, which may be larger than a visitor's own share.
pub const LARGEST_FILE: u64 = 4 << 20;

/// The limits that a host may choose.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub visitors: usize,
    /// From one address.
    pub visitors_each: usize,
    pub idle: Duration,
}

impl Limits {
    pub const USUAL: Self =
        Self { visitors: 512, visitors_each: 32, idle: Duration::from_secs(30 * 60) };
    /// For a player who hosts one game.
    pub const FOR_FRIENDS: Self = Self { visitors: 16, ..Self::USUAL };
}

/// Slows input down to a rate, after a burst of four seconds' worth. Nothing is lost.
pub struct Throttle(Allowance);

impl Throttle {
    /// Each key costs a frame, so a terminal gets far less than a pipe.
    pub fn new(has_terminal: bool) -> Self {
        let bytes_a_second = if has_terminal { 2 << 10 } else { 256 << 10 };
        Self(Allowance::new(4 * bytes_a_second, Duration::from_secs(1) / bytes_a_second))
    }

    pub async fn admit(&mut self, bytes: usize) {
        let now = Instant::now();
        self.0.spend_many(bytes as u32, now);
        // Even a sleep of no length would cost a key a tick of the timer.
        if let Some(wait) = Some(self.0.wait(now)).filter(|wait| !wait.is_zero()) {
            tokio::time::sleep(wait).await;
        }
    }
}

#[test]
fn a_terminal_may_send_8_kib_at_once_and_then_2_kib_a_second() {
    let (Throttle(mut allowance), start) = (Throttle::new(true), Instant::now());
    let mut wait = |(bytes, seconds)| {
        let now = start + Duration::from_secs(seconds);
        allowance.spend_many(bytes, now);
        allowance.wait(now).as_secs_f64().round()
    };
    // A long rest earns one burst, and no more.
    let sent = [(8192, 0), (2048, 0), (4096, 0), (8192, 100), (2048, 100)];
    assert_eq!(sent.map(&mut wait), [0.0, 1.0, 3.0, 0.0, 1.0]);
}
