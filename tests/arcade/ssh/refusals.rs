//! A visitor can only play.

use std::net::TcpListener;

use super::Host;
use super::client::{Asks, Ssh};
use crate::common::{Arcade, Run, UP};

/// A listener of the test's own, which nothing should reach.
fn elsewhere() -> (TcpListener, u16) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let port = listener.local_addr().unwrap().port();
    (listener, port)
}

fn assert_refused(run: &Run, reason: &str, call: &str) {
    let said = (run.out.clone() + &run.err).replace('\n', " ");
    assert!(said.contains(reason), "{call}: {said}");
}

#[test]
fn commands_and_flags_that_reach_beyond_play_are_refused_with_a_reason() {
    let (host, files, (listener, port)) = (Host::start(""), Arcade::new(), elsewhere());
    files.run("pegs --record game.toml", "d2-d4\n");
    files.run("story new tale.toml", "");
    files.run("deck new deck", "");
    files.write("board", "oo.\n");
    let (unlisted, no_files) = ("A visitor can only play", "Files can't be named here");
    let calls = [
        ("serve --listen 127.0.0.1:0", unlisted),
        ("solve ur --pieces 1", unlisted),
        ("solve pegs", unlisted),
        ("match ur --players easy,easy", unlisted),
        ("test @", unlisted),
        ("replay @game.toml", unlisted),
        ("review @game.toml", unlisted),
        ("story new @new", unlisted),
        ("deck new @new", unlisted),
        ("man", unlisted),
        ("pegs --record @new", unlisted),
        ("--record=@new pegs", unlisted),
        ("pegs --script @new", unlisted),
        ("cards --watch", unlisted),
        ("ur --host --listen 127.0.0.1:0", unlisted),
        ("ur --host --ssh 127.0.0.1:0", unlisted),
        ("ur --host --server 127.0.0.1:PORT", unlisted),
        ("--server 127.0.0.1:PORT", unlisted),
        ("join 127.0.0.1:PORT/0123456789abcdef", "only this arcade's own tables"),
        ("lobby 127.0.0.1:PORT", "only this arcade's own tables"),
        ("resume @game.toml", no_files),
        ("pegs --board @board", no_files),
        ("jacques --story @tale.toml", no_files),
        ("jacques --story config", no_files),
        ("slapjack --deck @deck", no_files),
        ("cards --deck ..", no_files),
        ("ur --players 'human,exec:touch @new'", "A visitor can't start a program"),
        ("ur --level master --pieces 1", "only the host can start another"),
        ("sh -c 'touch @new'", "unrecognized subcommand 'sh'"),
        ("scp -t @new", "unrecognized subcommand 'scp'"),
        ("scores; touch @new", "unrecognized subcommand"),
        ("pegs --name 'Ada", "a quote isn't closed"),
    ];
    for (call, reason) in calls {
        let call = call.replace('@', files.path("").to_str().unwrap());
        let run = host.visitor(1).run(&call.replace("PORT", &port.to_string()), "");
        assert_refused(&run, reason, &call);
        assert_eq!(run.status, 2, "{call}");
    }
    assert!(!files.path("new").exists() && listener.accept().is_err());
    assert!(host.arcade.files("cache").is_empty());
    let help = host.guest().run("--help", "").out + &host.guest().run("ur --help", "").out;
    assert!(
        help.contains("--seed") && !help.contains("--record") && !help.contains("  serve "),
        "{help}"
    );
}

#[test]
fn typed_commands_and_settings_are_refused_too() {
    let (host, files, (listener, port)) = (Host::start(""), Arcade::new(), elsewhere());
    files.run("pegs --record game.toml", "d2-d4\n");
    let no_files = "Files can't be named here";
    let join = format!("join 127.0.0.1:{port}/0123456789abcdef");
    let calls = [
        ("pegs", "save @new", no_files),
        ("pegs", "save new", no_files),
        ("pegs", "restore @game.toml", no_files),
        ("jacques", "transcript @new", no_files),
        ("ur --pieces 1 --players human,human", "roll\nreview", "only the host can start another"),
        ("", "resume @game.toml", no_files),
        ("", "settings deck @", no_files),
        ("", &format!("lobby 127.0.0.1:{port}"), "only this arcade's own tables"),
        ("", &join, "only this arcade's own tables"),
    ];
    for (command, line, reason) in calls {
        let line = line.replace('@', files.path("").to_str().unwrap());
        assert_refused(&host.visitor(1).run(command, &line), reason, &line);
    }
    let mut pty = host.visitor(1).open("");
    pty.click("Join a friend");
    pty.wait_for("Paste it here");
    pty.send(&format!("{join}\r"));
    pty.wait_for("only this arcade's own tables");
    assert!(!files.path("new").exists() && listener.accept().is_err());
}

#[test]
fn a_stored_seat_leads_only_to_the_arcades_own_server() {
    let (host, (listener, port)) = (Host::start(""), elsewhere());
    host.visitor(1).run("scores", "");
    let home = host.arcade.files("data/ssh/visitors").remove(0).display().to_string();
    let seat = format!(
        "format = 1\naddress = '127.0.0.1:{port}'\ninvite = '127.0.0.1:{port}/0123456789abcdef'\n\
         secret = '0123456789abcdef'\nhosting = '127.0.0.1:{port}'\n"
    );
    host.arcade.write(&format!("{home}/data/saves/ur-1.seat"), seat);
    assert_refused(&host.visitor(1).run("resume", ""), "No game here has that code", "resume");
    assert!(listener.accept().is_err());
}

#[test]
fn there_is_no_sftp_and_no_forwarding() {
    let (host, (listener, port)) = (Host::start(""), elsewhere());
    for (asks, command) in
        [(Asks::Subsystem, "sftp"), (Asks::Forward(port), ""), (Asks::Listen, "")]
    {
        assert_eq!(Ssh { asks, ..host.visitor(1) }.run(command, "").status, 255);
    }
    assert!(listener.accept().is_err() && host.processes().is_empty());
}

#[tokio::test]
async fn there_is_no_agent_and_no_x11() {
    let host = Host::start("");
    let handle = super::login::log_in(host.port, "friend", None).await.unwrap();
    let mut channel = handle.channel_open_session().await.unwrap();
    channel.agent_forward(true).await.unwrap();
    channel.request_x11(true, false, "MIT-MAGIC-COOKIE-1", "00", 0).await.unwrap();
    for _ in 0..2 {
        assert!(matches!(channel.wait().await, Some(russh::ChannelMsg::Failure)));
    }
}

#[test]
fn a_visitors_arcade_has_only_the_terminals_variables_and_runs_within_limits() {
    let host = Host::start("");
    let sent = [
        ("NO_COLOR", "1"),
        ("LC_ALL", "C"),
        ("ARCADE_HOME", "mine"),
        ("LANG", "../x"),
        ("EDITOR", "vi"),
    ];
    let variables = sent.map(|(name, value)| (name.to_owned(), value.to_owned())).into();
    let mut pty = Ssh { variables, ..host.guest() }.open("");
    assert!(pty.wait_for("TOKENS").is_ascii());
    let about =
        |part| std::fs::read_to_string(format!("/proc/{}/{part}", host.processes()[0])).unwrap();
    let environment = about("environ");
    let mut taken: Vec<_> = environment.split_terminator('\0').collect();
    taken.retain(|it| !it.starts_with("ARCADE_VISITOR=") && !it.starts_with("TZ="));
    assert_eq!(taken, ["LANG=C.UTF-8", "LC_ALL=C", "NO_COLOR=1", "TERM=xterm-256color"]);
    let limits = about("limits").split_whitespace().collect::<Vec<_>>().join(" ");
    for limit in ["cpu time 600 600", "data size 268435456 268435456", "core file size 0 0"] {
        assert!(limits.contains(limit), "{limits}");
    }
}

#[test]
fn control_z_suspends_nothing() {
    let host = Host::start("");
    let mut pty = host.guest().open("");
    pty.wait_for("TOKENS");
    pty.send("\x1ascores\r");
    pty.wait_for("No scores yet");
    let mut pty = host.guest().open("pegs --plain");
    pty.wait_for("> ");
    pty.send("\x1aquit\n");
    assert_eq!(pty.wait_for_exit().code(), Some(0));
}

#[test]
fn sound_is_the_visitors_own_bell() {
    let host = Host::start("");
    let mut pty = host.guest().open("pegs --seed 1");
    pty.wait_for("32");
    crate::common::eventually("the bell", || {
        pty.send("m");
        pty.read(std::time::Duration::from_millis(300));
        pty.bytes.contains(&7).then_some(())
    });
}

#[test]
fn no_screen_or_fault_shows_where_the_host_keeps_things() {
    let host = Host::start("");
    for name in [
        "stories/broken.toml",
        "stories/low-water.toml",
        "decks/bad/small-ascii.txt",
        "ssh/shared/scores.toml",
    ] {
        host.arcade.write(&format!("data/{name}"), "nonsense");
    }
    host.visitor(1).run("scores", "");
    let home = host.arcade.files("data/ssh/visitors").remove(0).display().to_string();
    for name in ["config/settings.toml", "data/saves/ur-1.toml", "data/setups.toml"] {
        host.arcade.write(&format!("{home}/{name}"), "nonsense");
    }
    let mut said = String::new();
    for command in
        ["jacques --story broken", "jacques --story other", "cards --deck bad", "scores", "resume"]
    {
        let run = host.visitor(1).run(command, "");
        assert!(!run.err.is_empty(), "{command}");
        said += &(run.out + &run.err);
    }
    let mut pty = host.visitor(1).open("");
    said += &pty.wait_for("Warning");
    pty.press_until("settings\r", "Theme");
    pty.press_until(UP, "SSH key");
    said += &pty.wait_for("SSH key");
    let place = host.arcade.path("");
    let (folder, key) =
        (place.file_name().unwrap().to_str().unwrap(), home.rsplit('/').next().unwrap());
    assert!(!said.contains(folder) && !said.contains(key), "{said}");
}
