//! What somebody on the path, or a host with their own files, can learn of a network game.

use serde_json::{Value, json};

use crate::common::Arcade;
use crate::common::network::{Player, Wire, hello, play_out, serve, start_sabre, tap};

const LOOPBACK: &str = "--listen 127.0.0.1:0";

fn all_text_under(arcade: &Arcade, folder: &str) -> String {
    let files = walkdir::WalkDir::new(arcade.path(folder)).into_iter().flatten();
    files.filter_map(|file| std::fs::read_to_string(file.path()).ok()).collect()
}

fn secret_of(player: &Player) -> String {
    let seat: toml::Table = all_text_under(&player.arcade, "data/saves").parse().unwrap();
    seat["secret"].as_str().unwrap().to_owned()
}

#[test]
fn nothing_can_be_read_on_the_path() {
    let mut host = Player::start(&format!("sabre --host {LOOPBACK}"));
    let (address, rest) = host.invite().split_once('/').unwrap();
    let ((relay, heard), code) = (tap(address.to_owned()), rest[..16].to_owned());
    let mut guest = Player::start(&format!("join {relay}/{rest} --name Bartholomew"));
    guest.ask("place carrier a1 across");
    guest.ask("say good luck");
    host.hear("Bartholomew says: good luck");
    let heard = String::from_utf8_lossy(&heard.lock().unwrap().heard).into_owned();
    assert!(heard.len() > 1000);
    for word in [&code, &secret_of(&guest), "Bartholomew", "carrier", "good luck", "sabre"] {
        assert!(!heard.contains(word), "{word}");
    }
}

#[test]
fn an_invite_leads_only_to_the_arcade_that_made_it() {
    let [one, other] = [0; 2].map(|_| Player::start(&format!("ur --host {LOOPBACK}")));
    let (table, key) =
        (one.invite().rsplit_once('-').unwrap().0, other.invite().rsplit_once('-').unwrap().1);
    let refused = Arcade::new().run(&format!("join {table}-{key}"), "");
    assert_eq!(refused.status, 1);
    assert!(refused.err.contains("doesn't have the key"), "{}", refused.err);
    // A script may pass all that follows the slash as the code, and the seat is still free.
    let (address, rest) = one.invite().split_once('/').unwrap();
    assert_eq!(Wire::open(address, &hello('a', json!({"join": rest}))).until("welcome")["seat"], 2);
}

#[test]
fn a_servers_key_is_remembered_and_a_changed_one_is_refused() {
    let (player, first, second) = (Arcade::new(), Arcade::new(), Arcade::new());
    let (server, address) = serve(&first, "127.0.0.1:0");
    let visit = |command: &str| player.run(&format!("{command} {address}"), "quit\n");
    assert_eq!(visit("lobby").status, 0);
    drop(server);
    let same = serve(&first, &address);
    assert_eq!(visit("ur --host --server").status, 0);
    drop(same);

    let _other = serve(&second, &address);
    for refused in ["lobby", "ur --host --server"].map(visit) {
        assert_eq!(refused.status, 1);
        assert!(refused.err.contains("has changed") && refused.err.contains("known-servers.toml"));
    }
    let known = player.read("data/known-servers.toml");
    let others = known.lines().filter(|line| !line.contains(&address));
    player.write("data/known-servers.toml", others.collect::<Vec<_>>().join("\n"));
    assert_eq!(visit("lobby").status, 0);
}

#[test]
fn a_hosts_files_hold_neither_the_seed_nor_the_guests_fleet_or_secret() {
    let mut host = Player::start(&format!("sabre --host {LOOPBACK}"));
    let mut stored = all_text_under(&host.arcade, "");
    let mut guest = Player::start(&format!("join {}", host.invite()));
    guest.ask("place carrier f7 across");
    stored += &all_text_under(&host.arcade, "");
    let secret = secret_of(&guest);
    guest.ask("resign");
    let seed = guest.latest["seed"].to_string();
    assert!(seed.len() > 10, "{seed}");
    assert!(!stored.contains(seed.trim_matches('"')) && !stored.contains(&secret));
    // Two characters may turn up inside any code or key, and anywhere in a sealed line's base 64.
    let readable = stored.lines().filter(|line| line.contains(' ') || line.contains("\"cell\""));
    let mut words = readable.flat_map(|line| line.split(|c: char| !c.is_alphanumeric()));
    assert!(words.all(|word| word != "f7"), "{stored}");
    host.wait(|object| !object["result"].is_null());
}

#[test]
fn a_server_stores_no_seats_secret() {
    let arcade = Arcade::new();
    let (_server, address) = serve(&arcade, "127.0.0.1:0");
    let (host, guest) = start_sabre(&format!("--server {address}"));
    let stored = all_text_under(&arcade, "data/server");
    assert!(stored.contains("seated"));
    assert!([host, guest].iter().all(|player| !stored.contains(&secret_of(player))));
}

#[test]
fn a_host_who_resumes_alone_sees_their_own_board_and_goes_on_when_the_guest_is_back() {
    let (mut host, mut guest) = start_sabre(LOOPBACK);
    host.wait(|object| object["view"]["phase"] == "battle");
    let view = host.ask("look")["view"].clone();
    guest.talk.child.kill().unwrap();
    host.crash_and_resume();
    assert_eq!((&host.latest["view"], &host.latest["moves"]), (&view, &json!([])));
    assert!(host.refusal("fire a1").contains("sealed"));
    assert!(host.refusal("claim").contains("a minute"));
    let stranger = Arcade::new().run(&format!("join {}", host.invite()), "");
    assert!(stranger.err.contains("sealed"), "{}", stranger.err);
    guest.crash_and_resume();
    play_out(&mut host, &mut guest);
}

#[test]
fn a_table_that_nobody_has_joined_can_be_resumed() {
    let mut host = Player::start(&format!("hearts --hands 1 --host {LOOPBACK}"));
    let invite = host.invite().to_owned();
    host.crash_and_resume();
    let mut guest = Player::start(&format!("join {invite}"));
    let hand =
        |player: &mut Player| -> Value { player.ask("look")["view"]["piles"]["hand1"].clone() };
    let dealt = hand(&mut host);
    host.crash_and_resume();
    host.wait(|object| object["players"][1]["connected"] == true);
    assert_eq!(hand(&mut host), dealt);
    guest.wait(|object| object["connected"] == true);
}

#[test]
fn talk_has_no_comments_and_keeps_its_spelling() {
    let (mut host, mut guest) = start_sabre(&format!("{LOOPBACK} --name Ada"));
    host.ask("say gg #winning می\u{200c}بینم");
    guest.hear("Ada says: gg #winning می\u{200c}بینم");
}

#[test]
fn a_seed_that_would_give_secrets_away_is_told_at_the_end_at_a_terminal() {
    let arcade = Arcade::new();
    for (call, is_told) in [("sabre", false), ("ur", false), ("ur --seed 5", true), ("pegs", true)]
    {
        let mut pty = arcade.open(&format!("{call} --plain"));
        pty.wait_for("> ");
        assert_eq!(String::from_utf8_lossy(&pty.bytes).contains("Seed "), is_told, "{call}");
    }
    let mut pty = arcade.open("sabre --plain");
    pty.send("resign\n");
    pty.wait_for("Seed ");
    assert!(arcade.run("sabre", "").out.contains("Seed "));
}
