//! What there is to say about the people at a table, from one state to the next.

use super::help;
use crate::catalog;
use crate::engine::{ForfeitReason, Seat};
use crate::net::wire::{self, Presence};
use crate::playable::{Audience, Passage};

type Players = [Option<Presence>];

pub const SEALED: &str = "The game is sealed, and goes on when a guest is back.";

pub fn between(
    before: &Players,
    after: &Players,
    is_over: bool,
    audience: &Audience,
) -> Vec<Passage> {
    let pairs = audience.roster.seats().zip(before.iter().zip(after));
    let told = pairs.flat_map(|(seat, (was, is))| {
        is.iter().flat_map(move |is| changes(seat, was.as_ref(), is, is_over, audience))
    });
    told.map(Passage::from).collect()
}

/// What somebody who has just sat down would otherwise have missed.
pub fn on_arrival(players: &Players, audience: &Audience) -> Vec<Passage> {
    let as_expected = |_| Some(Presence { connected: true, ..Presence::default() });
    between(&players.iter().map(as_expected).collect::<Vec<_>>(), players, false, audience)
}

/// `None` if a server has sent what no player could have said.
pub fn chat(seat: Seat, text: &str, audience: &Audience) -> Option<Passage> {
    Some(format!("{} {}", audience.roster.who(seat).does("[say]:"), wire::chat(text).ok()?).into())
}

/// How a player has given a game up, to follow their name.
pub fn giving_up(forfeit: Option<ForfeitReason>) -> &'static str {
    match forfeit {
        None => "[resign].",
        Some(ForfeitReason::Time) => "ran out of time.",
        Some(ForfeitReason::Absence) => "left the game.",
        Some(ForfeitReason::Fault) => "[forfeit].",
    }
}

/// What a player wants to play next, to follow their name.
pub fn wanted_game(player: &Presence) -> Option<String> {
    let Some(proposal) = &player.change else {
        return player.rematch.then(|| "[want] a rematch".to_owned());
    };
    let game = catalog::of_setup(&proposal.game, &proposal.setup).ok()?;
    Some(match &help::unusual_settings(game, &proposal.setup)[..] {
        [] => format!("[want] to play {}", game.info.name),
        settings => format!("[want] to play {} ({})", game.info.name, settings.join(", ")),
    })
}

fn changes(
    seat: Seat,
    was: Option<&Presence>,
    is: &Presence,
    is_over: bool,
    audience: &Audience,
) -> Vec<String> {
    let (who, nobody) = (audience.roster.who(seat), Presence::default());
    let (is_new, was) = (was.is_none(), was.unwrap_or(&nobody));
    // No seat is kept for a game that is over.
    let has_left = if is_over { "[have] left." } else { "[have] left, and may come back." };
    let of_others = [
        is_new.then(|| "[have] joined.".to_owned()),
        (!is_new && !was.connected && is.connected).then(|| "[are] back.".to_owned()),
        (was.connected && !is.connected).then(|| has_left.to_owned()),
        (!was.gone && is.gone)
            .then(|| format!("[have] been gone a minute.{}", how_to_claim(audience))),
        (was.hints < is.hints).then(|| "[have] taken a hint.".to_owned()),
    ];
    let of_anyone = [
        wanted_game(is).filter(|now| wanted_game(was).as_ref() != Some(now)).map(|it| it + "."),
        (!was.resigned && is.resigned).then(|| giving_up(None).to_owned()),
        (!was.stand_in && is.stand_in).then(|| "[have] a computer standing in.".to_owned()),
        (was.stand_in && !is.stand_in).then(|| "[take] over from the computer.".to_owned()),
    ];
    let own_hint =
        (was.hints < is.hints).then(|| "have taken a hint, and the others know.".to_owned());
    let told =
        if audience.roster.local.contains(&seat) { vec![own_hint] } else { of_others.into() };
    told.into_iter().chain(of_anyone).flatten().map(|happened| who.does(&happened)).collect()
}

/// For a player whom the others have left with no table to claim at.
pub fn stranded(is_host: bool, audience: &Audience) -> Passage {
    let gone = if is_host { "No guest has come for" } else { "The host has been gone" };
    format!("{gone} a minute. {} to end the game against them.", claiming(audience)).into()
}

const fn claiming(audience: &Audience) -> &'static str {
    if audience.on_screen { "Press w" } else { "Type claim" }
}

fn how_to_claim(audience: &Audience) -> String {
    let (how, roster) = (claiming(audience), &audience.roster);
    match roster.players.len() {
        _ if roster.local.is_empty() => String::new(),
        2 => format!(" {how} to take the win."),
        _ => format!(" {how} to seat a computer."),
    }
}
