//! Its trophies, and its daily challenge.

use std::collections::BTreeSet;

use super::Jacques;
use super::finds::{DEATHS, ENDINGS, key};
use super::library::{Place, SHELF};
use super::rules::Event;
use super::story::{Page, Story};
use crate::playable::{Collection, DailyRules, Par, Rewards, TextContext, Trophy};
use crate::store::Home;

pub const DAILY: DailyRules = DailyRules {
    setups: &[&[("story", "magic-jacques")], &[("story", "low-water")]],
    par: Par::Set(0),
    ..DailyRules::USUAL
};

pub const REWARDS: Rewards<Jacques> = Rewards { trophies: TROPHIES, collections, found };

const TROPHIES: &[Trophy<Jacques>] = &[
    Trophy { name: "The way out", how: "Reach an ending.", is_earned: |cx| cx.has_won() },
    Trophy {
        name: "The one rule",
        how: "Finish The Last Resort without dying.",
        is_earned: |cx| has_finished_the_long_story(cx) && cx.view.deaths == 0,
    },
    Trophy {
        name: "Morbid curiosity",
        how: "Finish The Last Resort within 400 moves, having died in five different ways.",
        is_earned: |cx| has_finished_the_long_story(cx) && deaths(cx).len() >= 5,
    },
    Trophy {
        name: "Slow learner",
        how: "Finish it within 400 moves, having died the same way twice.",
        is_earned: |cx| {
            has_finished_the_long_story(cx) && deaths(cx).len() < cx.view.deaths as usize
        },
    },
    Trophy {
        name: "Nine lives",
        how: "Finish it within 400 moves, after nine deaths or more.",
        is_earned: |cx| has_finished_the_long_story(cx) && cx.view.deaths >= 9,
    },
];

/// Trying everything in turn would finish any story in the end, but not this one so soon.
fn has_finished_the_long_story(cx: &TextContext<Jacques>) -> bool {
    let moves = cx.events.iter().filter(|event| matches!(event, Event::Chose(_))).count();
    cx.has_won() && cx.setup.title == "The Last Resort" && (moves <= 400 || cx.view.deaths == 0)
}

fn deaths<'a>(cx: &TextContext<'a, Jacques>) -> BTreeSet<&'a str> {
    let death =
        |event: &'a Event| if let Event::Died(id) = event { Some(id.as_str()) } else { None };
    cx.events.iter().filter_map(death).collect()
}

fn found(cx: &TextContext<Jacques>) -> Vec<String> {
    let find = |event: &Event| match event {
        Event::Died(id) => Some(key(cx.setup, DEATHS, id)),
        Event::Ended(id) => Some(key(cx.setup, ENDINGS, id)),
        _ => None,
    };
    cx.events.iter().filter_map(find).collect()
}

fn collections(home: &Home) -> Vec<Collection> {
    let stories = SHELF.iter().filter_map(|name| Place::of(name, home).ok()?.open_shared().ok());
    let both = |story: &Story| {
        [(ENDINGS, &story.endings), (DEATHS, &story.deaths)].map(|(kind, pages)| {
            let thing = |page: &Page| (key(story, kind, &page.id), page.title.clone());
            Collection {
                title: format!("{}: {kind}", story.title),
                things: pages.iter().map(thing).collect(),
            }
        })
    };
    stories.flat_map(|story| both(&story)).collect()
}
