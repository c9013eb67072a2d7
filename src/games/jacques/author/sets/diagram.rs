//! Sets of states as a decision diagram.
//!
//! Each slot has a level. A set is a node with a child for each value that its highest slot can have:
//! the set of all that the lower slots can be, given that value. A level that is skipped has its first
//! value, so a flag costs nothing while it is clear. Equal sets are one node, so what several states
//! have in common is stored, and worked on, once.

use std::collections::HashMap;
use std::rc::Rc;

pub type FastMap<K, V> = HashMap<K, V, foldhash::fast::FixedState>;

/// From 1 up.
pub type Level = u32;
/// A value's place among its slot's.
pub type Index = u32;
/// One state: each level that hasn't its first value, from the highest.
pub type Key = Vec<(Level, Index)>;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Set(u32);

pub const EMPTY: Set = Set(0);
/// The one state in which every slot has its first value.
pub const BLANK: Set = Set(1);

/// A node's children that aren't empty, in order.
pub type Children = Vec<(Index, Set)>;

type SharedChildren = Rc<[(Index, Set)]>;

/// The diagram is walked by recursion, with a call or two for each node on the way down.
const DEEPEST: u32 = 3000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Operation {
    Either,
    Both,
    Without,
}

struct Node {
    level: Level,
    depth: u32,
    children: SharedChildren,
}

pub struct Diagram {
    nodes: Vec<Node>,
    known: FastMap<Level, FastMap<SharedChildren, Set>>,
    answers: FastMap<(Operation, Set, Set), Set>,
    /// How many more children and answers it may remember.
    room: usize,
}

impl Diagram {
    pub fn new(room: usize) -> Self {
        let nodes =
            [EMPTY, BLANK].map(|_| Node { level: 0, depth: 0, children: Rc::from([]) }).into();
        Self { nodes, known: FastMap::default(), answers: FastMap::default(), room }
    }

    /// From then on, no answer can be trusted.
    pub fn is_overgrown(&self) -> bool {
        self.room == 0
    }

    /// Counts one more answer that is being remembered, and says whether there is room to go on.
    pub fn has_room(&mut self) -> bool {
        self.room = self.room.saturating_sub(1);
        !self.is_overgrown()
    }

    pub fn level(&self, set: Set) -> Level {
        self.nodes[set.0 as usize].level
    }

    /// A set's children at its own level, or at a higher one.
    pub fn children(&self, set: Set, level: Level) -> Children {
        match &self.nodes[set.0 as usize] {
            node if node.level == level => node.children.to_vec(),
            _ => vec![(0, set)],
        }
    }

    pub fn child(&self, set: Set, level: Level, index: Index) -> Set {
        match &self.nodes[set.0 as usize] {
            node if node.level == level => {
                node.children.iter().find(|child| child.0 == index).map_or(EMPTY, |child| child.1)
            }
            _ if index == 0 => set,
            _ => EMPTY,
        }
    }

    pub fn node(&mut self, level: Level, mut children: Children) -> Set {
        children.retain(|child| child.1 != EMPTY);
        match children[..] {
            [] => return EMPTY,
            [(0, only)] => return only,
            _ => {}
        }
        let alike = self.known.entry(level).or_default();
        alike.get(&children[..]).copied().unwrap_or_else(|| {
            let depth = 1 + children
                .iter()
                .map(|child| self.nodes[child.1.0 as usize].depth)
                .max()
                .unwrap_or(0);
            self.room = if depth > DEEPEST { 0 } else { self.room.saturating_sub(children.len()) };
            let (set, children) = (Set(self.nodes.len() as u32), Rc::from(children));
            alike.insert(Rc::clone(&children), set);
            self.nodes.push(Node { level, depth, children });
            set
        })
    }

    /// Every state that has one of the given values at each of these levels, from the lowest.
    pub fn product(&mut self, levels: impl Iterator<Item = (Level, Vec<Index>)>) -> Set {
        levels.fold(BLANK, |below, (level, values)| {
            self.node(level, values.into_iter().map(|index| (index, below)).collect())
        })
    }

    pub fn only(&mut self, key: &Key) -> Set {
        self.product(key.iter().rev().map(|&(level, index)| (level, vec![index])))
    }

    pub fn either(&mut self, one: Set, other: Set) -> Set {
        self.apply(Operation::Either, Set(one.0.min(other.0)), Set(one.0.max(other.0)))
    }

    pub fn both(&mut self, one: Set, other: Set) -> Set {
        self.apply(Operation::Both, one, other)
    }

    pub fn without(&mut self, one: Set, other: Set) -> Set {
        self.apply(Operation::Without, one, other)
    }

    fn apply(&mut self, operation: Operation, one: Set, other: Set) -> Set {
        match (operation, one, other) {
            (Operation::Either, EMPTY, _) => return other,
            (Operation::Either | Operation::Without, _, EMPTY) => return one,
            (_, EMPTY, _) | (_, _, EMPTY) => return EMPTY,
            (Operation::Without, ..) if one == other => return EMPTY,
            _ if one == other => return one,
            _ => {}
        }
        if let Some(&known) = self.answers.get(&(operation, one, other)) {
            return known;
        } else if !self.has_room() {
            return EMPTY;
        }
        let level = self.level(one).max(self.level(other));
        let mut children = self.children(one, level);
        for (index, child) in &mut children {
            *child = self.apply(operation, *child, self.child(other, level, *index));
        }
        if operation == Operation::Either {
            children.extend(
                self.children(other, level)
                    .into_iter()
                    .filter(|child| self.child(one, level, child.0) == EMPTY),
            );
            children.sort_unstable_by_key(|child| child.0);
        }
        let answer = self.node(level, children);
        self.answers.insert((operation, one, other), answer);
        answer
    }

    /// A set's states in order, or from the last.
    pub fn keys(&self, set: Set, is_reversed: bool) -> impl Iterator<Item = Key> {
        let mut waiting = Vec::from_iter((set != EMPTY).then_some((set, Key::new())));
        std::iter::from_fn(move || {
            loop {
                let (set, key) = waiting.pop()?;
                if set == BLANK {
                    return Some(key);
                }
                let Node { level, children, .. } = &self.nodes[set.0 as usize];
                let longer = |&(index, child): &(Index, Set)| {
                    (
                        child,
                        key.iter().copied().chain((index > 0).then_some((*level, index))).collect(),
                    )
                };
                match is_reversed {
                    true => waiting.extend(children.iter().map(longer)),
                    false => waiting.extend(children.iter().rev().map(longer)),
                }
            }
        })
    }

    /// How many states each set has, by its place among the nodes.
    pub fn counter(&self) -> impl Fn(Set) -> usize + use<> {
        let mut counts = vec![0, 1_usize];
        for node in &self.nodes[counts.len()..] {
            counts.push(
                node.children
                    .iter()
                    .map(|child| counts[child.1.0 as usize])
                    .fold(0, usize::saturating_add),
            );
        }
        move |set| counts[set.0 as usize]
    }
}
