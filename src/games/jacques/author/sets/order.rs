//! The order of play, which as an order of levels keeps a diagram small: what is done late depends on
//! what is done early, and seldom the other way round.

use std::collections::{HashMap, HashSet, VecDeque};

use super::diagram::{Index, Level};
use super::steps::Step;

/// A scene, or a value of a level.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Need {
    Scene(usize),
    Value(Level, Index),
}

/// When each level could first change, supposing that a slot could keep every value that it has had.
fn first_changes(steps: &[Vec<Vec<Step>>], at_start: Vec<Need>) -> HashMap<Level, usize> {
    let all: Vec<_> = steps
        .iter()
        .enumerate()
        .flat_map(|(scene, own)| own.iter().flatten().map(move |step| (scene, step)))
        .collect();
    let (mut waiting, mut unmet) = (HashMap::<Need, Vec<usize>>::new(), vec![0; all.len()]);
    for (at, (scene, step)) in all.iter().enumerate() {
        let values =
            step.touches.iter().filter_map(|touch| Some(Need::Value(touch.level, touch.before?)));
        for need in values.chain([Need::Scene(*scene)]) {
            waiting.entry(need).or_default().push(at);
            unmet[at] += 1;
        }
    }
    let (mut met, mut queue, mut first) =
        (HashSet::new(), VecDeque::from(at_start), HashMap::new());
    while let Some(need) = queue.pop_front() {
        for &at in waiting.get(&need).into_iter().flatten().filter(|_| !met.contains(&need)) {
            unmet[at] -= 1;
            for touch in all[at].1.touches.iter().filter(|_| unmet[at] == 0) {
                let count = first.len();
                first.entry(touch.level).or_insert(count);
                queue.extend(touch.after.map(|after| Need::Value(touch.level, after)));
            }
            queue.extend((unmet[at] == 0).then_some(Need::Scene(all[at].1.to.index())));
        }
        met.insert(need);
    }
    first
}

pub fn of(mut levels: Vec<Level>, steps: &[Vec<Vec<Step>>], at_start: Vec<Need>) -> Vec<Level> {
    let first = first_changes(steps, at_start);
    levels.sort_by_key(|level| first.get(level).copied().unwrap_or(usize::MAX));
    levels
}
