//! Challenges and games by correspondence, with the calendar turned by hand.

use std::time::Duration;

use serde_json::{Value, json};

use super::tests::quiet;
use super::*;
use crate::net::Credential;
use crate::net::cipher::ServerKey;
use crate::net::overview::Status::{self, Challenged, Over, TheirTurn, Unanswered, YourTurn};
use crate::net::server::agendas::MOST_GAMES_A_KEY;

/// A visitor's name is their key too. Each hello has a new secret.
fn ask(lobby: &mut Lobby, name: &str, mut hello: Value) -> Result<Option<Pass>, String> {
    hello["credential"] = json!(Credential::issue(VisitorKey(name.into()), &ServerKey([0; 32])));
    (hello["protocol"], hello["name"]) = (json!(1), json!(name));
    hello["secret"] = json!(Secret::new().unwrap());
    match lobby.admit(serde_json::from_value(hello).unwrap(), None, Instant::now()) {
        Ok(Admission::Table(pass, _)) => Ok(Some(pass)),
        Ok(_) => Ok(None),
        Err(Rejection::Refused(why)) => Err(why.to_string()),
        Err(Rejection::WrongCode) => Err("wrong code".into()),
    }
}

fn challenge(lobby: &mut Lobby, from: &str, to: &str) -> Result<Code, String> {
    let (terms, opponent) = (json!({"days": 3, "hints": false}), json!({"name": to, "key": to}));
    let create = json!({"game": "enuk", "seats": 2, "terms": terms, "opponent": opponent});
    let pass = ask(lobby, from, json!({"create": create}))?.unwrap();
    lobby.leave(&pass, Instant::now());
    Ok(pass.code)
}

fn look_in(lobby: &mut Lobby, name: &str, code: &Code) -> Result<(), String> {
    let pass = ask(lobby, name, json!({"join": code}))?.unwrap();
    lobby.leave(&pass, Instant::now());
    Ok(())
}

fn statuses(lobby: &Lobby, name: &str) -> Vec<Status> {
    lobby.agendas().own(Some(&VisitorKey(name.into()))).iter().map(|it| it.status).collect()
}

fn after(hours: u64) -> SystemTime {
    SystemTime::now() + Duration::from_secs(3600 * hours)
}

#[test]
fn a_game_outlasts_a_restart_and_is_lost_when_the_days_run_out() {
    let folder = tempfile::tempdir().unwrap();
    let mut lobby = quiet(folder.path());
    let code = challenge(&mut lobby, "Ada", "Bo").unwrap();
    assert_eq!(["Ada", "Bo"].map(|it| statuses(&lobby, it)), [[Unanswered], [Challenged]]);
    assert!(look_in(&mut lobby, "Cy", &code).unwrap_err().contains("kept for Bo"));
    look_in(&mut lobby, "Bo", &code).unwrap();
    drop(lobby);

    let mut lobby = quiet(folder.path());
    lobby.sweep(after(71));
    let mut both = ["Ada", "Bo"].map(|it| statuses(&lobby, it));
    both.sort();
    assert_eq!(both, [[YourTurn], [TheirTurn]]);
    lobby.sweep(after(73));
    look_in(&mut lobby, "Ada", &code).unwrap();
    drop(lobby);

    let mut lobby = quiet(folder.path());
    assert_eq!(["Ada", "Bo"].map(|it| statuses(&lobby, it)), [vec![], vec![Over]]);
    assert!(lobby.standings.leaders().is_empty(), "a game with no move isn't rated");
    lobby.sweep(after(13 * 24));
    assert_eq!(lobby.rooms.len(), 1);
    lobby.sweep(after(15 * 24));
    assert!(lobby.rooms.is_empty());
}

#[test]
fn a_stored_game_that_came_due_while_the_server_was_down_gets_another_day() {
    let folder = tempfile::tempdir().unwrap();
    let journal = include_str!("../../../../tests/fixtures/network/correspondence.jsonl");
    fs::write(folder.path().join("0123456789abcdef.jsonl"), journal).unwrap();
    let mut lobby = quiet(folder.path());
    lobby.sweep(after(23));
    assert_eq!(["Ada", "Bo"].map(|it| statuses(&lobby, it)), [[YourTurn], [TheirTurn]]);
    lobby.sweep(after(25));
    let best = &lobby.standings.leaders()[0];
    assert_eq!((&*best.name, best.rating), ("Bo", 1662));
    drop(lobby);

    let mut lobby = quiet(folder.path());
    let room = lobby.rooms.values_mut().next().unwrap();
    let told: Vec<_> =
        room.players(Instant::now()).into_iter().flatten().map(|it| it.rating).collect();
    assert_eq!(told, [Some((1338, -162)), Some((1662, 162))]);
}

#[test]
fn a_key_has_its_share_of_games_and_of_challenges_to_answer() {
    let folder = tempfile::tempdir().unwrap();
    let mut lobby = quiet(folder.path());
    assert!(challenge(&mut lobby, "Ada", "Ada").unwrap_err().contains("yourself"));
    let first = challenge(&mut lobby, "Ada", "0").unwrap();
    assert!(challenge(&mut lobby, "Ada", "0").unwrap_err().contains("yet to answer"));
    for other in 1..MOST_GAMES_A_KEY {
        challenge(&mut lobby, "Ada", &other.to_string()).unwrap();
        challenge(&mut lobby, &other.to_string(), "Ada").unwrap();
    }
    assert!(challenge(&mut lobby, "Ada", "Bo").unwrap_err().contains("limit of 20 games"));
    let last = challenge(&mut lobby, "Bo", "Ada").unwrap();
    assert!(challenge(&mut lobby, "Cy", "Ada").unwrap_err().contains("limit of 20 challenges"));
    assert!(look_in(&mut lobby, "Ada", &last).unwrap_err().contains("limit of 20 games"));
    assert!(ask(&mut lobby, "Bo", json!({"decline": first})).is_err());
    assert!(ask(&mut lobby, "Ada", json!({"decline": first})).is_ok());
    look_in(&mut lobby, "Ada", &last).unwrap();
    assert!(ask(&mut lobby, "Ada", json!({"decline": last})).is_err(), "it has begun");
}
