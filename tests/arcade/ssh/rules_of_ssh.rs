//! What any SSH server is expected to do.

use std::sync::Arc;

use russh::client::{self, Config};
use russh::keys::Algorithm;
use russh::{ChannelMsg, Pty, cipher};
use rustix::process::Signal;

use super::client::Ssh;
use super::login::{Trusting, key, log_in};
use super::{Host, code_on, key_file};
use crate::common::{Arcade, Conversation, PATIENCE, eventually, signal};

/// A server that is started by this line for `sh`, in which `$SERVE` is the call.
fn host_by_shell(arcade: Arcade, line: &str) -> Host {
    let serve = "exec $ARCADE serve --listen 127.0.0.1:0 --ssh 127.0.0.1:0";
    Host::of(Conversation::start(arcade.shell(&line.replace("$SERVE", serve))), arcade)
}

fn wait_for_log(host: &Host, words: &str) {
    eventually(words, || host.arcade.read("log").contains(words).then_some(()));
}

/// All that is shown to a client that types this at a terminal, and then ends its input.
async fn typed(host: &Host, size: u32, modes: &[(Pty, u32)], command: &str, keys: &str) -> String {
    let handle = log_in(host.port, "friend", None).await.unwrap();
    let mut channel = handle.channel_open_session().await.unwrap();
    channel.request_pty(false, "xterm", size, size, 0, 0, modes).await.unwrap();
    channel.exec(false, command).await.unwrap();
    channel.data(keys.as_bytes()).await.unwrap();
    channel.eof().await.unwrap();
    let (mut shown, mut status) = (Vec::new(), None);
    while let Some(message) = tokio::time::timeout(PATIENCE, channel.wait()).await.unwrap() {
        match message {
            ChannelMsg::Data { data } => shown.extend(data),
            ChannelMsg::ExitStatus { exit_status } => status = Some(exit_status),
            _ => {}
        }
    }
    assert_eq!(status, Some(0));
    String::from_utf8(shown).unwrap()
}

#[tokio::test]
async fn a_client_with_only_aes_ctr_gets_in_and_one_with_no_cipher_of_ours_is_logged() {
    let host = host_by_shell(Arcade::new(), "$SERVE 2>log");
    for (only, gets_in) in [(cipher::AES_128_CTR, true), (cipher::NONE, false)] {
        let mut config = Config::default();
        config.preferred.cipher = vec![only].into();
        let handle = client::connect(Arc::new(config), ("127.0.0.1", host.port), Trusting).await;
        assert_eq!(handle.is_ok(), gets_in);
    }
    wait_for_log(&host, "couldn't log in: no Cipher algorithm in common. It has none");
    wait_for_log(&host, "Landlock ");
}

#[tokio::test]
async fn an_odd_line_among_the_keys_is_logged_and_locks_nobody_else_out() {
    let arcade = Arcade::new();
    let line = |(number, options): (u64, &str)| {
        key_file(&arcade, number, Algorithm::Ed25519);
        format!("{options} {}", arcade.read(&format!("keys/{number}.pub")))
    };
    let lines = [(1, "Restrict,PTY"), (2, "from=\"192.0.2.1\""), (3, "restrict")].map(line);
    arcade.write("friends", [b"Jos\xe9\n", lines.concat().as_bytes()].concat());
    let host = host_by_shell(arcade, "$SERVE --authorized-keys friends 2>log");
    assert_eq!([1, 2, 3].map(|number| host.visitor(number).run("scores", "").status), [0, 255, 0]);
    wait_for_log(&host, "line 3: the arcade can't obey the option from=");
    for (number, has_terminal) in [(1, true), (3, false)] {
        let handle = log_in(host.port, "", Some(key(number, Algorithm::Ed25519))).await.unwrap();
        let mut channel = handle.channel_open_session().await.unwrap();
        channel.request_pty(true, "xterm", 80, 24, 0, 0, &[]).await.unwrap();
        assert_eq!(matches!(channel.wait().await, Some(ChannelMsg::Success)), has_terminal);
    }
}

#[tokio::test]
async fn the_clients_own_key_rubs_out() {
    let (host, command) = (Host::start(""), "pegs --board triangle --no-art");
    let shown = typed(&host, 80, &[(Pty::VERASE, 8)], command, "a3-a9\x081\r").await;
    assert!(shown.contains("13 pegs left"), "{shown}");
}

#[tokio::test]
async fn a_pipe_behind_a_terminal_is_played_and_the_end_of_any_input_ends_the_visit() {
    let (host, command) = (Host::start(""), "pegs --board triangle --seed 1");
    let at_home = Arcade::new().run(command, "a3-a1\nquit\n").out;
    assert_eq!(typed(&host, 0, &[], command, "a3-a1\nquit\n").await, at_home);
    assert!(typed(&host, 80, &[], "", "").await.contains("Thanks for playing"));
}

#[test]
fn a_visitor_has_none_of_the_descriptors_that_the_server_was_started_with() {
    let host = host_by_shell(Arcade::new(), "$SERVE 7>private");
    let mut pty = host.guest().open("");
    pty.wait_for("TOKENS");
    let has_it = |process: u32| {
        let open = std::fs::read_dir(format!("/proc/{process}/fd")).unwrap().flatten();
        open.flat_map(|it| it.path().read_link()).any(|file| file.ends_with("private"))
    };
    assert_eq!([host.server.child.id(), host.processes()[0]].map(has_it), [true, false]);
}

#[test]
fn a_host_in_lines_who_is_killed_gives_the_friend_their_terminal_back() {
    use std::os::unix::process::ExitStatusExt;
    let home = Arcade::new();
    let mut pty = home.open("ur --host --ssh 127.0.0.1:0 --name Ada --plain");
    let screen = pty.wait_for("127.0.0.1 join ");
    let port = screen.split("ssh -t -p ").nth(1).unwrap().split(' ').next().unwrap();
    let mut bo =
        Ssh::to(port.parse().unwrap()).open(&format!("join {} --name Bo", code_on(&screen)));
    bo.wait_for("Ada connected");
    signal(pty.child.id(), Signal::TERM);
    assert_eq!(pty.wait_for_exit().signal(), Some(Signal::TERM.as_raw()));
    bo.wait_for_exit();
    assert!(bo.is_restored() && bo.screen().contains("The host has closed the arcade."));
}
