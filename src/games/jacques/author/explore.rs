//! Every position that a story can reach, found breadth first, so that each way is the shortest.
//!
//! A death needs no positions of its own. It returns to the start of a stage, which is a position
//! already, so a story can be won from everywhere exactly if it can be won without dying from the
//! start of every stage, and every other position can reach an ending or a death.

use std::collections::{HashMap, VecDeque};

use crate::games::jacques::story::{
    AfterDeath, Choice, FactKind, Format, Id, Leads, Part, Position, Slot, Story,
};

pub const MOST_STATES: usize = 2_000_000;

/// A story of format 2 that has more is left to [`super::sets`], which is then the quicker.
pub const FEW_STATES: usize = 3_000;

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
    /// For each page, the first state and choice that lead to it.
    pub first_led: HashMap<Leads, (State, Id<Choice>)>,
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
    /// Calls `visit` with each state as it is explored. The starts are the first states.
    pub fn explore(
        story: &Story,
        starts: &[Position],
        limit: usize,
        mut visit: impl FnMut(State, &Position),
    ) -> Self {
        let limit = limit.min(MOST_BYTES_OF_FLAGS / (1 + story.facts.len() / 8));
        let horizon = Horizon::of(story);
        let mut graph = Self { first_open: vec![None; story.choices.len()], ..Self::default() };
        graph.nodes.extend(starts.iter().map(|_| Node { starts_stage: true, ..Node::default() }));
        let mut states: HashMap<_, _> = starts.iter().cloned().zip(0..).collect();
        let mut queue: VecDeque<_> = (0..).zip(starts.iter().cloned()).collect();
        while let Some((state, at)) = queue.pop_front() {
            visit(state, &at);
            for choice in story.open_choices(&at) {
                let (next, leads) = graph.follow(story, state, &at, choice);
                let node = &mut graph.nodes[state as usize];
                match leads {
                    Leads::Death(_) => node.can_die = story.after_death == AfterDeath::Stage,
                    Leads::Ending(_) => node.can_end = true,
                    _ => {
                        let to = *states.entry(horizon.forget(next)).or_insert_with_key(|next| {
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

    /// Makes a move, and notes what it is the first to reach.
    fn follow(
        &mut self,
        story: &Story,
        state: State,
        at: &Position,
        choice: Id<Choice>,
    ) -> (Position, Leads) {
        let is_first = *self.first_open[choice.index()].get_or_insert(state) == state;
        // In format 1 a choice always leads to the same page.
        let may_be_new = is_first || story.format == Format::Two;
        story.play(at, choice, |part, _| match part {
            Part::Led(leads) if may_be_new => {
                self.first_led.entry(leads).or_insert((state, choice));
            }
            _ => {}
        })
    }

    /// The start that first led to a state.
    pub fn start_of(&self, state: State) -> usize {
        let parent = |&state: &State| self.nodes[state as usize].parent.map(|parent| parent.0);
        std::iter::successors(Some(state), parent).last().unwrap_or(state) as usize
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
        // Format 2 can ask about a flag from anywhere, and go anywhere.
        let lasts = |kind| kind != FactKind::Flag || story.format == Format::Two;
        let lasting = |kind| if lasts(kind) { usize::MAX } else { 0 };
        let mut asked_until: Vec<_> = story.facts.iter().map(|fact| lasting(fact.kind)).collect();
        let mut ask = |slots: Vec<Slot>, until: usize| {
            for slot in slots {
                if let Slot::Fact(fact) = slot {
                    asked_until[fact.index()] = asked_until[fact.index()].max(until);
                }
            }
        };
        let mut sources = vec![Vec::new(); story.scenes.len()];
        for (index, scene) in story.scenes.iter().enumerate() {
            scene.hints.0.iter().for_each(|(when, _)| ask(when.slots(), index + 1));
            for does in scene.scope.choices.iter().map(|&choice| &story.choices[choice].does) {
                ask(does.when.slots(), index + 1);
                story
                    .destination(does.leads)
                    .iter()
                    .for_each(|next| sources[next.index()].push(index));
            }
        }
        for (when, _) in story.stages.iter().flat_map(|stage| &stage.hints.0) {
            ask(when.slots(), usize::MAX);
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
