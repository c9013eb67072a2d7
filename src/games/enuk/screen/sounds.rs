//! A call for each animal and a sound for each event.

use std::iter::repeat_n;
use std::time::Duration;

use crate::art::sound::Voice::{Bright, Noise, Soft};
use crate::art::sound::{Cue, Note};
use crate::games::enuk::rules::{Event, Kind};

/// Three tiny bubbles.
const HERRING: Cue = Cue(&[
    Note::glide(Soft, 900, 1500, 70),
    Note::glide(Soft, 1100, 1800, 70),
    Note::glide(Soft, 1300, 2100, 70),
]);
/// A leap and a splash.
const SALMON: Cue = Cue(&[Note::glide(Soft, 300, 900, 150), Note::glide(Noise, 6000, 1500, 220)]);
/// Two barks.
const SEAL: Cue =
    Cue(&[Note::glide(Bright, 520, 330, 130), Note::rest(60), Note::glide(Bright, 520, 330, 150)]);
/// A growl.
const BEAR: Cue = Cue(&[Note::glide(Bright, 80, 120, 140), Note::glide(Bright, 120, 65, 300)]);
/// Hooves.
const REINDEER: Cue = Cue(&[
    Note::new(Soft, 700, 50),
    Note::new(Soft, 500, 50),
    Note::rest(90),
    Note::new(Soft, 700, 50),
    Note::new(Soft, 500, 50),
]);
/// Ice, struck twice.
const IGLOO: Cue = Cue(&[Note::new(Soft, 2093, 120), Note::new(Soft, 1568, 240)]);

const SCAMPER: Cue = Cue(&[
    Note::glide(Soft, 1200, 900, 110),
    Note::glide(Soft, 1000, 700, 110),
    Note::glide(Soft, 800, 300, 300),
]);
const SUN: Cue = Cue(&[Note::glide(Soft, 523, 784, 300)]);
const LULLABY: Cue = Cue(&[
    Note::new(Soft, 784, 250),
    Note::new(Soft, 659, 250),
    Note::new(Soft, 523, 250),
    Note::new(Soft, 392, 450),
]);
const HOMECOMING: Cue =
    Cue(&[Note::new(Soft, 392, 110), Note::new(Soft, 523, 110), Note::new(Soft, 659, 220)]);
/// Gentle, because a wrong guess is no disgrace.
const OH_WELL: Cue = Cue(&[Note::new(Soft, 440, 160), Note::new(Soft, 349, 280)]);
const SNORE: Cue = Cue(&[Note::glide(Noise, 300, 700, 300)]);

const PAUSE_MILLIS: u16 = 100;
const PAUSE: Cue = Cue(&[Note::rest(PAUSE_MILLIS)]);
/// About how long an animal's call lasts.
const CALL: Duration = Duration::from_millis(400);

/// The first event is heard at once, and the rest when the hold is over and they are seen.
pub fn cues(events: &[Event], hold: Duration) -> Vec<Cue> {
    let mut sounds = events.iter().filter_map(sound);
    let (first, rest) = (sounds.next(), sounds.collect::<Vec<_>>());
    let wait = if rest.is_empty() { Duration::ZERO } else { hold.saturating_sub(CALL) };
    let pauses = repeat_n(PAUSE, (wait.as_millis() / u128::from(PAUSE_MILLIS)) as usize);
    first.into_iter().chain(pauses).chain(rest).collect()
}

fn sound(event: &Event) -> Option<Cue> {
    Some(match event {
        Event::Turned { kind, .. } | Event::Named { kind, .. } => call(*kind),
        Event::SunMoved { .. } => SUN,
        Event::Fled { .. } => SCAMPER,
        Event::Built { .. } => Cue::THUD,
        Event::Kept { tiles, .. } if tiles.is_empty() => return None,
        Event::Kept { .. } => Cue::GOOD,
        Event::NightFell => LULLABY,
        Event::Skipped { .. } => SNORE,
        Event::Began { .. } => Cue::TAP,
        Event::Returned { .. } => HOMECOMING,
        Event::Missed { .. } => OH_WELL,
        Event::Ended { .. } => return None,
    })
}

const fn call(kind: Kind) -> Cue {
    [HERRING, SALMON, SEAL, BEAR, REINDEER, IGLOO][kind as usize]
}
