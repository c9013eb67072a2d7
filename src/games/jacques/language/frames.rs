//! Verb frames, such as `throw [held] at [thing]`, which give an action's objects their roles.
//! `english.toml` lists them.

use serde::Deserialize;

use super::action::{Action, Object};
use super::english::{ENGLISH, Role, terms};

/// The frames that every verb has, after its own.
const ANY_VERB: &str = "any";

/// What a frame wants in one of its places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Slot {
    Thing,
    Person,
    /// Something in hand, to act with.
    Held,
    /// Anything to act with.
    Tool,
    /// Something here that isn't in hand.
    Scenery,
    /// Scenery that says where the other object is.
    Place,
    /// Whoever is spoken to.
    Listener,
    /// All that is left, as what is talked about.
    Words,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Frames(Vec<Frame>);

/// Each slot, with the prepositions of which it needs one.
struct Frame(Vec<(Vec<String>, Slot)>);

impl TryFrom<String> for Frames {
    type Error = serde::de::value::Error;

    fn try_from(list: String) -> Result<Self, Self::Error> {
        let slot = |text: &str| {
            let (prepositions, name) = text.split_once('[').unwrap_or(("", text));
            let prepositions = prepositions.split([' ', '/']).filter(|one| !one.is_empty());
            let slot = Slot::deserialize(serde::de::value::StrDeserializer::new(name))?;
            Ok((prepositions.map(str::to_owned).collect(), slot))
        };
        let frame =
            |text: &str| text.split_terminator(']').map(slot).collect::<Result<_, _>>().map(Frame);
        terms(&list).map(frame).collect::<Result<_, _>>().map(Self)
    }
}

impl Action {
    /// Applies each of the verb's frames that has objects to claim. `suits` says whether the object
    /// at an index is what a slot wants.
    pub fn apply_frames(&mut self, suits: &dyn Fn(Slot, usize) -> bool) {
        for object in self.objects.iter_mut().filter(|object| object.is_framed) {
            object.role =
                object.preposition.as_ref().map_or(Role::Object, |preposition| preposition.role);
            (object.is_framed, object.is_place) = (false, false);
        }
        let verb = self.verb.clone();
        let names = verb.iter().flat_map(|verb| verb.senses()).chain([ANY_VERB]);
        let frames = names.filter_map(|name| ENGLISH.frames.get(name)).flat_map(|frames| &frames.0);
        let mut is_claimed = vec![false; self.objects.len()];
        for frame in frames {
            if let Some(places) = frame.fitted(&self.objects, &is_claimed, suits) {
                frame.give_roles(&places, &mut self.objects, &mut is_claimed);
            }
        }
        for at in 1..self.objects.len() {
            if self.objects[at].is_listed && self.objects[at].preposition.is_none() {
                self.objects[at].role = self.objects[at - 1].role;
            }
        }
    }
}

impl Frame {
    fn has(&self, wanted: &[Slot]) -> bool {
        self.0.iter().any(|(_, slot)| wanted.contains(slot))
    }

    /// The object for each slot. One with no preposition may serve several frames, as the card does
    /// in "take the card from the pool with the hook".
    fn fitted(
        &self,
        objects: &[Object],
        is_claimed: &[bool],
        suits: &dyn Fn(Slot, usize) -> bool,
    ) -> Option<Vec<usize>> {
        let mut places: Vec<usize> = Vec::new();
        for (prepositions, slot) in self.0.iter().filter(|(_, slot)| *slot != Slot::Words) {
            let is_free = |&at: &usize| {
                let object = &objects[at];
                object.is_noun()
                    && !object.is_listed
                    && !places.contains(&at)
                    && match object.preposition() {
                        Some(own) => !is_claimed[at] && prepositions.iter().any(|one| one == own),
                        None => prepositions.is_empty(),
                    }
            };
            let is_first =
                |at: usize| !objects[..at].iter().any(|object| object.role != Role::Manner);
            let at = (0..objects.len()).find(is_free)?;
            (suits(*slot, at) && (*slot != Slot::Listener || is_first(at)))
                .then(|| places.push(at))?;
        }
        Some(places)
    }

    fn give_roles(&self, places: &[usize], objects: &mut [Object], is_claimed: &mut [bool]) {
        let has_tool = self.has(&[Slot::Held, Slot::Tool]);
        for (&(_, slot), &at) in self.0.iter().zip(places) {
            let object = &mut objects[at];
            if is_claimed[at] && (object.role != Role::Object || object.is_place) {
                continue;
            }
            (is_claimed[at], object.is_framed, object.is_place) = (true, true, slot == Slot::Place);
            object.role = match slot {
                Slot::Held | Slot::Tool => Role::Tool,
                Slot::Listener => Role::Object,
                Slot::Thing | Slot::Person
                    if has_tool && !matches!(object.role, Role::Under | Role::Route) =>
                {
                    Role::Target
                }
                _ => object.role,
            };
        }
        for (object, is_claimed) in
            objects.iter_mut().zip(is_claimed).filter(|_| self.has(&[Slot::Words]))
        {
            if !std::mem::replace(is_claimed, true) && object.role != Role::Manner {
                (object.role, object.is_listed, object.is_framed) = (Role::Topic, false, true);
            }
        }
    }
}
