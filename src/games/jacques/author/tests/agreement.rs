//! On random stories of format 2, the sets must give what visiting every state gives.

use std::collections::BTreeSet;

use super::*;
use crate::engine::Seed;
use crate::games::jacques::author::check::{by_the_set, one_by_one};
use crate::games::jacques::author::deals::start_for;
use crate::games::jacques::author::explore::Graph;
use crate::games::jacques::author::sets::{Distances, Purpose, Space};
use crate::games::jacques::story::{Fault, Leads, Position, Story};

#[rustfmt::skip]
const CONDITIONS: [&str; 14] = [
    "if='x',", "unless='x',", "if='x or key',", "if='key',", "if='n >= 1',", "unless='n = 2',",
    "if='box is open',", "if='owl is here',", "if='d = a',", "if='fuse',", "if='key in box',",
    "if='tide = high',", "if='any pair',", "if='in r1',",
];

#[rustfmt::skip]
const EFFECTS: [&str; 16] = [
    "set='x',", "clear='x',", "gain='key',", "lose='key',", "add='n',", "subtract='n',",
    "add='tide',", "start='fuse',", "stop='fuse',", "move.owl='following',", "move.owl='r2',",
    "move.key='box',", "once=true,", "card='any pair', lose='{cards}',",
    "then={ if='n = 1', go='r1', set='x' },", "then=[{ if='x', die='d' }, { add='n' }],",
];

const LEADS: [&str; 8] = [
    "go='r0',",
    "go='r1',",
    "go='r1',",
    "go='r2',",
    "stage='b',",
    "die='d',",
    "end='e',",
    "end='e',",
];

const FRAME: &str = "format=2\ntitle='T'\nholding=['7H','7S']\ndeal.d=['a','b']
counters={ n=2, tide=['low','high'] }
stage.a={ scene='r0', hints={ unless='n = 2', text='H.' } }\nstage.b={ scene='r2', hints='H.' }
hints.h={ if='key', text='K.' }\ndeath.d.text='D.'\nending.e.text='E.'
cards={ 7H='A.', 7S='B.' }\nitems.key={ at=['r1','box'], text='K.' }
things.owl={ at='r1', text='O.' }\nthings.box={ at='r0', holds='in', open=true, text='B.' }
scene.r0.exits.up='r1'\nscene.r1.exits.down='r0'\nscene.r2.text='2'\n";

type Picks = (usize, usize, usize);

fn keys((when, effect, leads): Picks) -> String {
    [CONDITIONS.get(when), EFFECTS.get(effect), LEADS.get(leads)]
        .into_iter()
        .flatten()
        .copied()
        .collect()
}

fn stories() -> impl Strategy<Value = String> {
    let picks = || (0..20usize, 0..20usize, 0..16usize);
    let choices = prop::collection::vec((0..4, picks()), 6..14);
    (choices, picks(), picks(), any::<[bool; 3]>()).prop_map(
        |(choices, enter, timer, [repeat, runs, by_move])| {
            let unplayed = |picks| keys(picks).replace("card='any pair', lose='{cards}',", "");
            let mut text =
                format!("after-death='{}'\n{FRAME}", if by_move { "move" } else { "stage" });
            text += if runs { "start='fuse'\n" } else { "" };
            writeln!(text, "scene.r1.enter={{ {} text='In.' }}", unplayed(enter)).unwrap();
            writeln!(text, "timer.fuse={{ {} after=2, repeat={repeat} }}", unplayed(timer))
                .unwrap();
            for (n, (scene, picks)) in choices.into_iter().enumerate() {
                let owner = if scene == 3 { String::new() } else { format!("scene.r{scene}.") };
                writeln!(text, "{owner}choice.c{n} = {{ {} say='w{n}' }}", keys(picks)).unwrap();
            }
            text
        },
    )
}

/// The two may blame different choices for one trap, and look at different states for clashes.
fn findings(faults: Vec<Fault>) -> BTreeSet<String> {
    let problems =
        faults.into_iter().map(|fault| fault.problem).filter(|problem| !problem.contains('"'));
    problems.map(|problem| problem.split(" after `").next().unwrap().to_owned()).collect()
}

fn shortest_wins(story: &Story) -> [Option<usize>; 2] {
    let is_win = |leads| matches!(leads, Leads::Ending(_));
    let graph = Graph::explore(story, &[start_for(story, Seed(1))], MOST_STATES, |_, _| {});
    let wins = graph.first_led.iter().filter(|(leads, _)| is_win(**leads));
    let mut space = Space::explore(story, Purpose::Walkthrough).unwrap();
    let goal = space.on_the_brink(is_win);
    let path = Distances::new(&mut space, Some(Seed(1))).way_into(&mut space, goal);
    [wins.map(|(_, by)| graph.way_to(by.0).len()).min(), path.map(|path| path.moves.len())]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn both_ways_find_the_same_faults_and_as_short_a_win(text in stories()) {
        let story = playable(source(&text)).unwrap();
        let (extent, visited) = one_by_one(&story, MOST_STATES);
        prop_assert!(matches!(extent, Extent::Complete(_)));
        let (_, reckoned) = by_the_set(&story).unwrap();
        let is_placed = |fault: &Fault| fault.way.is_some() || fault.problem.contains("unreachable");
        prop_assert!(reckoned.iter().all(is_placed), "{:?}\n{}", reckoned, text);
        prop_assert_eq!(findings(visited), findings(reckoned), "{}", text);
        let [visited, reckoned] = shortest_wins(&story);
        prop_assert_eq!(visited, reckoned, "{}", text);
    }

    /// This is what lets the checker leave dropping out.
    #[test]
    fn putting_things_down_changes_nothing_else(text in stories(), picks in any::<[usize; 32]>()) {
        let story = playable(source(&text)).unwrap();
        let (mut tidy, mut untidy) = (story.start(), story.start());
        for pick in picks {
            let stowings = story.choices.ids().filter(|&id| story.choices[id].stows.is_some() && story.is_open(id, &untidy));
            let all: Vec<_> = story.open_choices(&untidy).chain(stowings).collect();
            let Some(&choice) = all.get(pick % all.len().max(1)) else { break };
            let (next, leads) = story.follow(&untidy, choice);
            if story.choices[choice].stows.is_none() {
                prop_assert!(story.is_open(choice, &tidy));
                let tidy_leads;
                (tidy, tidy_leads) = story.follow(&tidy, choice);
                prop_assert!(leads == tidy_leads);
            }
            untidy = next;
            let picked_up = Position { left: Vec::new(), ..untidy.clone() };
            prop_assert!(picked_up == tidy, "{}", text);
        }
    }
}
