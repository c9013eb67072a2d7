//! Finding a game in a public arcade: wishes, challenges, correspondence and ratings.

use serde_json::{Value, json};

use super::Host;
use super::playing::play_out;
use crate::common::network::{Wire, hello};
use crate::common::{Conversation, DOWN, ENTER};

fn says(text: &str) -> impl Fn(&Value) -> bool {
    move |object| object["say"].to_string().contains(text)
}

/// Visitors 1 and 2 are Ada and Bo.
fn host_with_names() -> Host {
    let host = Host::start("");
    host.visitor(1).run("", "settings name Ada\n");
    host.visitor(2).run("", "settings name Bo\n");
    host
}

fn lobby(host: &Host, visitor: u64) -> Value {
    host.visitor(visitor).run("lobby --json", "").last_object()["view"].take()
}

/// The winners of a game of Ur at an open table, between these two visitors.
fn play_ur(host: &Host, flags: &str, [first, second]: [u64; 2]) -> Value {
    let call = format!("ur --host --open --pieces 1 --json {flags}");
    let mut first = host.visitor(first).converse(&call);
    let opening = first.object();
    let invite = opening["invite"].as_str().unwrap();
    let mut second = host.visitor(second).converse(&format!("join {invite} --json"));
    let joined = second.object();
    let other = std::thread::spawn(move || play_out(second, joined));
    play_out(first, opening);
    other.join().unwrap()
}

fn go_from_lobby(host: &Host, visitor: u64, line: &str) -> (Conversation, Value) {
    let mut talk = host.visitor(visitor).converse("lobby --json");
    talk.object();
    let object = talk.ask(line);
    (talk, object)
}

#[test]
fn a_wish_is_on_every_menu_and_its_owner_is_called_from_another_game() {
    let host = host_with_names();
    let (mut bo, mut cy) = (host.visitor(2).open(""), host.visitor(3).open("--no-art"));
    bo.wait_for("TOKENS");
    cy.wait_for("Tokens>");
    let mut ada = host.visitor(1).open("hearts --host --open");
    ada.wait_for("Waiting for 1 player");
    ada.press_until(ENTER, "Your table for Hearts is waiting");
    ada.send("freecell\r");
    ada.wait_for("FreeCell");
    cy.wait_for("Ada wants Hearts. Type lobby to join.");
    bo.wait_for("Ada wants Hearts: Enter to join");
    bo.send(ENTER);
    ada.wait_for("Go to the table");
    ada.press_until(ENTER, "Bo connected");
    bo.wait_for("Ada connected");
}

#[test]
fn a_script_waits_elsewhere_or_gives_the_empty_seats_to_computers() {
    let host = host_with_names();
    let (mut ada, _) = go_from_lobby(&host, 1, "open ur");
    assert_eq!(ada.ask("wait")["game"], "menu");
    assert_eq!(ada.ask("3")["game"], "pegs");
    let (_bo, _) = go_from_lobby(&host, 2, "join 1");
    ada.until(says("is ready. Type menu and then table to play."));
    ada.ask("menu");
    assert_eq!(ada.ask("table")["players"][1]["name"], "Bo");

    let mut cy = host.visitor(3).converse("hearts --host --players human,human,human,hard --json");
    let mut dee = host.guest().converse(&format!("join {} --json", cy.object()["invite"]));
    dee.object();
    dee.send("start");
    dee.until(|object| object["error"].to_string().contains("Only its creator"));
    cy.send("start");
    let started = cy.until(|object| object["moves"] != json!([]));
    let levels = started["players"].as_array().unwrap().iter().map(|it| it["computer"].clone());
    assert_eq!(Value::from_iter(levels), json!([null, null, "normal", "hard"]));
    drop((cy, dee));
    let resumed = host.restarted().visitor(3).run("resume --json", "").last_object();
    assert_eq!(resumed["players"][2]["computer"], "normal");
}

#[test]
fn a_visitor_is_challenged_from_who_and_declines_or_is_watched() {
    let host = host_with_names();
    let mut bo = host.visitor(2).open("");
    bo.wait_for("TOKENS");
    let mut ada = host.visitor(1).open("");
    ada.wait_for("Bo is here");
    ada.send("who\r");
    ada.click("To a game now");
    ada.click("The Royal Game of Ur");
    ada.click("Now");
    ada.wait_for("Waiting for Bo to answer");
    bo.wait_for("Ada challenges you to The Royal Game of Ur: Enter to answer");
    bo.press_until(ENTER, "Decline");
    bo.send(&format!("{DOWN}{ENTER}"));
    ada.wait_for("The game was declined.");

    let mut ada = host.visitor(1).converse("challenge bo sabre --json");
    assert_eq!(ada.object()["terms"], json!({"clock": null, "hints": false, "open": true}));
    bo.click("Accept    Operation Steel Sabre");
    ada.until(says("Bo has joined"));
    assert!(says("You are watching")(&go_from_lobby(&host, 3, "watch BO").1));
}

#[test]
fn a_game_by_correspondence_waits_for_its_players_and_outlasts_the_server() {
    let host = host_with_names();
    let refused = |command: &str| host.visitor(1).run(command, "").err;
    assert!(refused("challenge Cy ur").contains("Nobody with an SSH key goes by \"Cy\""));
    assert!(refused("challenge Bo slapjack").contains("can't be played by correspondence"));
    assert!(refused("challenge Bo ur days 15").contains("from 1 to 14"));
    assert!(host.guest().run("challenge Bo ur", "").err.contains("SSH key"));
    assert_eq!(host.visitor(1).run("challenge Bo sabre", "").status, 0);
    host.visitor(2).open("").wait_for("Ada challenges you to Operation Steel Sabre");
    assert_eq!(host.visitor(2).run("lobby", "accept 1\nauto\n").status, 0);
    assert_eq!(host.visitor(1).run("lobby", "open ur days 7\n").status, 0);
    assert_eq!(host.visitor(2).run("lobby", "join 1\n").status, 0);

    let host = host.restarted();
    let yours = lobby(&host, 1)["yours"].take();
    assert_eq!((&yours[0]["status"], &yours[0]["terms"]["days"]), (&json!("your_turn"), &json!(3)));
    assert_eq!(yours[1]["terms"]["days"], 7);
    assert_eq!(lobby(&host, 3)["yours"], json!([]));
    host.visitor(1).open("").wait_for("Your turn in ");
    let (mut ada, table) = go_from_lobby(&host, 1, "play 1");
    assert!(table["players"][0]["millis_left"].as_u64().unwrap() > 2 * 86_400_000);
    ada.send("auto");
    ada.until(|object| object["view"]["phase"] == "battle");
}

#[test]
fn only_a_game_between_different_keys_without_hints_is_rated_and_any_can_be_replayed() {
    let host = host_with_names();
    play_ur(&host, "", [1, 2]);
    play_ur(&host, "--hints off", [1, 1]);
    assert_eq!(lobby(&host, 3)["leaders"], json!([]));
    let winners = play_ur(&host, "--hints off", [1, 2]);
    let names = if winners == json!([1]) { ["Ada", "Bo"] } else { ["Bo", "Ada"] };

    let host = host.restarted();
    let view = lobby(&host, 3);
    let leader = |name, rating| json!({"game": "ur", "name": name, "rating": rating, "games": 1});
    assert_eq!(view["leaders"], json!([leader(names[0], 1662), leader(names[1], 1338)]));
    assert_eq!(view["recent"].as_array().unwrap().len(), 3);
    let replayed = host.guest().run("lobby", "replay 1\n").out;
    assert!(replayed.contains(&format!("{} wins!", names[0])), "{replayed}");
    let mut pty = host.guest().open("lobby");
    assert!(pty.wait_for("Leaders").contains("1662"));
    pty.click("Replay");
    pty.wait_for("replay · move 0 of");
}

#[test]
fn a_script_on_loopback_cant_pass_for_a_visitor() {
    let host = Host::start("");
    let claim = json!({"list": {"whole": true}, "credential": {"key": "ada", "proof": ""}});
    let refusal = Wire::open(&host.wire, &hello('a', claim)).until("error");
    assert_eq!(refusal, "That credential isn't this server's.");
}

#[test]
fn a_lone_visitor_has_a_challenge_and_a_game_to_watch() {
    let host = Host::start("");
    let moves = host.guest().run("lobby --json", "").last_object()["moves"].to_string();
    assert!(moves.contains("\"daily\"") && moves.contains("\"watch computers\""), "{moves}");
    let watched = host.guest().run("lobby --json", "watch computers\n");
    assert!(watched.last_object()["result"].is_object(), "{}", watched.err);
}

#[test]
fn the_first_time_rules_dont_come_back_after_a_network_game() {
    let host = host_with_names();
    let mut ada = host.visitor(1).open("ur --host --plain");
    let code = super::code_on(&ada.wait_for("Type start"));
    host.visitor(2).run(&format!("join {code}"), "resign\n");
    ada.wait_for("Play again?");
    ada.send("quit\n");
    ada.wait_for_exit();
    host.visitor(1).open("ur").wait_for("Find a player");
}

#[test]
#[ignore = "needs the time that other tests leave, so .ci/run has it apart from them"]
fn a_new_server_solves_the_usual_game_of_ur() {
    let host = Host::start("");
    let has_master = || host.guest().run("ur --level master", "roll\n").status == 0;
    // An unoptimised solve takes minutes on a small machine.
    let is_solved = |_| {
        std::thread::sleep(std::time::Duration::from_secs(1));
        has_master()
    };
    assert!((0..900).any(is_solved));
}
