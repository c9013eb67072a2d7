//! Visitors over SSH, on loopback. They use OpenSSH's client, or else a stand-in made of russh's.
//! `ARCADE_TEST_SSH=russh` picks that one, and any other value names the program to use.

mod client;
mod limits;
mod lobby;
mod login;
mod people;
mod playing;
mod refusals;
mod rules_of_ssh;
mod stand_in;

use std::path::PathBuf;

use client::Ssh;
use russh::keys::ssh_key::{Algorithm, LineEnding};

use crate::common;
use crate::common::{Arcade, Conversation, eventually};

/// A running `arcade serve --ssh`.
struct Host {
    server: Conversation,
    wire: String,
    port: u16,
    fingerprint: String,
    arcade: Arcade,
}

impl Host {
    fn start(flags: &str) -> Self {
        Self::start_in(Arcade::new(), flags)
    }

    fn start_in(arcade: Arcade, flags: &str) -> Self {
        let call = format!("serve --listen 127.0.0.1:0 --ssh 127.0.0.1:0 {flags}");
        Self::of(arcade.converse(&call), arcade)
    }

    fn of(mut server: Conversation, arcade: Arcade) -> Self {
        let mut after = |start| server.line().strip_prefix(start).unwrap().to_owned();
        let (wire, port) = (after("listening on "), after("ssh on 127.0.0.1:").parse().unwrap());
        Self { fingerprint: after("host key "), server, wire, port, arcade }
    }

    fn stop(&mut self) {
        common::signal(self.server.child.id(), rustix::process::Signal::TERM);
        assert_eq!(self.server.finish(), Some(0));
    }

    fn restarted(mut self) -> Self {
        self.stop();
        Self::start_in(self.arcade, "")
    }

    fn guest(&self) -> Ssh {
        Ssh::to(self.port)
    }

    /// The same number is the same key.
    fn visitor(&self, number: u64) -> Ssh {
        Ssh { key: Some(key_file(&self.arcade, number, Algorithm::Ed25519)), ..self.guest() }
    }

    /// The visitors' arcades.
    fn processes(&self) -> Vec<u32> {
        common::children(self.server.child.id())
    }

    fn wait_until_empty(&self) {
        let is_empty =
            || self.processes().is_empty() && self.arcade.files("data/ssh/visits").is_empty();
        eventually("every visit to end", || is_empty().then_some(()));
    }
}

/// Writes a private key, and the public one beside it.
fn key_file(arcade: &Arcade, number: u64, algorithm: Algorithm) -> PathBuf {
    use std::os::unix::fs::PermissionsExt;
    let (name, key) = (format!("keys/{number}"), login::key(number, algorithm));
    if !arcade.path(&name).exists() {
        arcade.write(&name, key.to_openssh(LineEnding::LF).unwrap().as_bytes());
        arcade.write(&format!("{name}.pub"), key.public_key().to_openssh().unwrap() + "\n");
        std::fs::set_permissions(arcade.path(&name), PermissionsExt::from_mode(0o600)).unwrap();
    }
    arcade.path(&name)
}

/// The code in the invite on a screen.
fn code_on(screen: &str) -> String {
    let line = screen.lines().find(|line| line.contains("ssh -t ")).unwrap();
    line.split(" join ").nth(1).unwrap()[..16].to_owned()
}
