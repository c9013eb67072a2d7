//! On random stories of format 2, the sets must give what visiting every state gives.

use super::*;
use crate::engine::Seed;
use crate::games::jacques::author::deals::start_for;
use crate::games::jacques::story::{AfterDeath, Leads, Position, Story};

#[rustfmt::skip]
const CONDITIONS: [&str; 16] = [
    "unless='key is in hand',", "if='in box',",
    "if='x',", "unless='x',", "if='x or key',", "if='key',", "if='n >= 1',", "unless='n = 2',",
    "if='box is open',", "if='owl is here',", "if='d = a',", "if='fuse',", "if='key in box',",
    "if='tide = high',", "if='any pair',", "if='in r1',",
];

#[rustfmt::skip]
const EFFECTS: [&str; 18] = [
    "ask='q',", "then={ if='x', clear='x', else={ set='x' } },",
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
things.owl={ at='r1', text='O.' }\nthings.box={ at='r0', holds='in', open=true, enter=true, text='B.' }
question.q={ text='Q?', yes={ add='n' }, no='No.' }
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
    let picks = || (0..22usize, 0..22usize, 0..16usize);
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

/// Every position with its distance from a start, found one by one. Each is paired with whether the
/// move to it began a stage.
fn visit_all(story: &Story, starts: Vec<Position>) -> Vec<((Position, bool), usize)> {
    let mut found: Vec<_> = starts.into_iter().map(|start| ((start, true), 0)).collect();
    let (mut seen, mut next): (HashSet<_>, _) =
        (found.iter().map(|one| one.0.clone()).collect(), 0);
    while let Some(((at, _), distance)) = found.get(next).cloned() {
        let onward = story
            .open_choices(&at)
            .map(|choice| story.follow(&at, choice))
            .filter(|step| !step.1.is_final());
        let onward = onward.map(|(after, leads)| (after, matches!(leads, Leads::Stage(_))));
        found.extend(
            onward.filter(|state| seen.insert(state.clone())).map(|state| (state, distance + 1)),
        );
        next += 1;
    }
    found
}

fn can_get(story: &Story, all: &[Position], is_wanted: fn(Leads) -> bool) -> HashSet<Position> {
    let moves: Vec<Vec<_>> = all
        .iter()
        .map(|at| story.open_choices(at).map(|choice| story.follow(at, choice)).collect())
        .collect();
    let mut able = HashSet::new();
    loop {
        let gets_there = |(after, leads): &(Position, Leads)| {
            is_wanted(*leads) || !leads.is_final() && able.contains(after)
        };
        let more: Vec<_> = all
            .iter()
            .zip(&moves)
            .rev()
            .filter(|(at, moves)| !able.contains(*at) && moves.iter().any(gets_there))
            .collect();
        if more.is_empty() {
            return able;
        }
        able.extend(more.into_iter().map(|(at, _)| at.clone()));
    }
}

/// Whether there is a trap, a position with no hint, and a position that reaches the death.
fn findings(story: &Story) -> [bool; 3] {
    let deals = (0..4)
        .map(|mut deal: usize| story.start_with(|count| (deal % count, deal /= count).0))
        .collect();
    let states: Vec<_> = visit_all(story, deals).into_iter().map(|found| found.0).collect();
    let all: Vec<_> = states.iter().map(|state| state.0.clone()).collect();
    let (wins, dies) = (
        can_get(story, &all, |leads| matches!(leads, Leads::Ending(_))),
        can_get(story, &all, |leads| matches!(leads, Leads::Death(_))),
    );
    let can_restart = |(at, began): &(Position, bool)| {
        !began && story.after_death == AfterDeath::Stage && dies.contains(at)
    };
    [
        states.iter().any(|state| !wins.contains(&state.0) && !can_restart(state)),
        all.iter().any(|at| !story.has_hint(at)),
        !dies.is_empty(),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_sets_find_the_same_faults_and_as_short_a_win(text in stories()) {
        let Report { story, faults, .. } = check(source(&text), MOST_ENTRIES).unwrap();
        let has = |words: &str| faults.iter().any(|fault| fault.problem.contains(words));
        prop_assert_eq!([has("no ending can be won"), has("no hint"), !has("the death `d`")], findings(&story), "{}", text);
        let is_placed = |problem: &str| problem.contains("unreachable") || problem.contains("never");
        prop_assert!(faults.iter().all(|fault| fault.way.is_some() || is_placed(&fault.problem)), "{:?}\n{}", faults, text);
        let wins = |at: &Position| story.open_choices(at).any(|choice| matches!(story.follow(at, choice).1, Leads::Ending(_)));
        let visited = visit_all(&story, vec![start_for(&story, Seed(1))]).into_iter().find(|found| wins(&found.0.0));
        let way = Guide::new(&story, Some(Seed(1))).way_to(Goal::AnyEnding);
        prop_assert_eq!(way.ok().map(|way| way.phrases.len()), visited.map(|found| found.1 + 1), "{}", text);
    }

    /// This is what lets the checker leave dropping out.
    #[test]
    fn putting_things_down_changes_nothing_else(text in stories(), picks in any::<[usize; 32]>()) {
        let story = playable(source(&text)).unwrap();
        let (mut tidy, mut untidy) = (story.start(), story.start());
        for pick in picks {
            let placements = story.choices.ids().filter(|&id| story.choices[id].placement.is_some() && story.is_open(id, &untidy));
            let all: Vec<_> = story.open_choices(&untidy).chain(placements).collect();
            let Some(&choice) = all.get(pick % all.len().max(1)) else { break };
            let (next, leads) = story.follow(&untidy, choice);
            if story.choices[choice].placement.is_none() {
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
