//! Every position that a story can reach, found breadth first, so that each way is the shortest.
//!
//! A death needs no positions of its own. It returns to the start of a stage, which is a position
//! already, so a story can be won from everywhere exactly if it can be won without dying from the
//! start of every stage, and every other position can reach an ending or a death.

use std::collections::{HashMap, VecDeque};

use crate::games::jacques::story::{Choice, FactKind, Id, Leads, Position, Story};

pub const MOST_STATES: usize = 2_000_000;

/// A story with thousands of flags meets this before it meets [`MOST_STATES`].
const MOST_BYTES_OF_FLAGS: usize = 1 << 29;

/// A position's number, in the order of finding.
pub type State = u32;

#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    /// Every move from one state to another, as `(to, from)`.
    arrivals: Vec<(State, State)>,
    /// For each choice, the first state in which it is open.
    pub first_open: Vec<Option<State>>,
    pub is_complete: bool,
}

#[derive(Default)]
pub struct Node {
    /// The state and choice that first led here.
    pub parent: Option<(State, Id<Choice>)>,
    pub starts_stage: bool,
    pub can_end: bool,
    pub can_die: bool,
}

impl Graph {
    /// Calls `visit` with each state as it is explored.
    pub fn explore(story: &Story, limit: usize, mut visit: impl FnMut(State, &Position)) -> Self {
        let limit = limit.min(MOST_BYTES_OF_FLAGS / (1 + story.facts.len() / 8));
        let horizon = Horizon::of(story);
        let mut graph = Self { first_open: vec![None; story.choices.len()], ..Self::default() };
        graph.nodes.push(Node { starts_stage: true, ..Node::default() });
        let mut states = HashMap::from([(story.start(), 0)]);
        let mut queue = VecDeque::from([(0, story.start())]);
        while let Some((state, at)) = queue.pop_front() {
            visit(state, &at);
            for choice in story.open_choices(&at) {
                graph.first_open[choice.index()].get_or_insert(state);
                let leads = story.choices[choice].leads;
                let node = &mut graph.nodes[state as usize];
                match leads {
                    Leads::Death(_) => node.can_die = true,
                    Leads::Ending(_) => node.can_end = true,
                    _ => {
                        let next = horizon.forget(story.follow(&at, choice));
                        let to = *states.entry(next).or_insert_with_key(|next| {
                            let to = graph.nodes.len() as State;
                            graph
                                .nodes
                                .push(Node { parent: Some((state, choice)), ..Node::default() });
                            queue.push_back((to, next.clone()));
                            to
                        });
                        graph.nodes[to as usize].starts_stage |= matches!(leads, Leads::Stage(_));
                        graph.arrivals.extend((to != state).then_some((to, state)));
                    }
                }
            }
            if graph.nodes.len() > limit {
                return graph;
            }
        }
        graph.arrivals.sort_unstable();
        Self { is_complete: true, ..graph }
    }

    /// The fewest choices that lead to a state.
    pub fn way_to(&self, state: State) -> Vec<Id<Choice>> {
        let parent = |state: State| self.nodes[state as usize].parent;
        let steps = std::iter::successors(parent(state), |&(state, _)| parent(state));
        let mut way: Vec<_> = steps.map(|(_, choice)| choice).collect();
        way.reverse();
        way
    }

    /// For each state, whether a player could be left there with no way to win.
    pub fn traps(&self) -> Vec<bool> {
        let (wins, dies) = (self.reaching(|node| node.can_end), self.reaching(|node| node.can_die));
        let is_trap = |(at, node): (usize, &Node)| !wins[at] && (node.starts_stage || !dies[at]);
        self.nodes.iter().enumerate().map(is_trap).collect()
    }

    /// For each state, whether it can get to a goal without dying.
    fn reaching(&self, is_goal: impl Fn(&Node) -> bool) -> Vec<bool> {
        let mut reaches: Vec<bool> = self.nodes.iter().map(is_goal).collect();
        let mut stack: Vec<State> =
            (0..).zip(&reaches).filter(|goal| *goal.1).map(|goal| goal.0).collect();
        while let Some(state) = stack.pop() {
            let start = self.arrivals.partition_point(|&(to, _)| to < state);
            for &(_, from) in self.arrivals[start..].iter().take_while(|&&(to, _)| to == state) {
                if !std::mem::replace(&mut reaches[from as usize], true) {
                    stack.push(from);
                }
            }
        }
        reaches
    }
}

/// Forgets the flags that no choice or hint can ask about again. Otherwise each optional flag
/// would double the states of all the story after it.
struct Horizon {
    /// For each scene, the earliest in the file that can be reached from it.
    earliest: Vec<usize>,
    /// For each fact, the scene after the last in the file that asks about it.
    asked_until: Vec<usize>,
}

impl Horizon {
    fn of(story: &Story) -> Self {
        let lasting = |kind| if kind == FactKind::Flag { 0 } else { usize::MAX };
        let mut asked_until: Vec<_> = story.facts.iter().map(|fact| lasting(fact.kind)).collect();
        let mut sources = vec![Vec::new(); story.scenes.len()];
        for (index, scene) in story.scenes.iter().enumerate() {
            let choices = || scene.choices.iter().map(|&choice| &story.choices[choice]);
            let conditions = choices().map(|choice| &choice.when).chain(scene.hints.conditions());
            for fact in conditions.flat_map(|when| when.facts()) {
                asked_until[fact.index()] = asked_until[fact.index()].max(index + 1);
            }
            for next in choices().filter_map(|choice| story.destination(choice)) {
                sources[next.index()].push(index);
            }
        }
        for when in story.stages.iter().flat_map(|stage| stage.hints.conditions()) {
            when.facts().for_each(|fact| asked_until[fact.index()] = usize::MAX);
        }

        let mut earliest = vec![usize::MAX; story.scenes.len()];
        for goal in 0..earliest.len() {
            let mut stack = vec![goal];
            while let Some(scene) = stack.pop() {
                if earliest[scene] == usize::MAX {
                    earliest[scene] = goal;
                    stack.extend(&sources[scene]);
                }
            }
        }
        Self { earliest, asked_until }
    }

    fn forget(&self, mut at: Position) -> Position {
        let earliest = self.earliest[at.scene.index()];
        let spent: Vec<_> =
            at.facts.iter().filter(|fact| self.asked_until[fact.index()] <= earliest).collect();
        spent.into_iter().for_each(|fact| at.facts.set(fact, false));
        at
    }
}
