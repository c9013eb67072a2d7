//! What has just been said, by the player and by the prose. It is what pronouns stand for.

use std::sync::Arc;

use super::attempt::Attempt;
use super::referent::Referent;
use super::situation::Situation;
use crate::games::jacques::language::{Action, Class, Noun, Object, Role, objects, words};
use crate::games::jacques::story::{Choice, Fact, FactKind, Id, Part, Scene, Spot, Thing};

const MOST_PARAGRAPHS: usize = 12;

#[derive(Clone, Default)]
pub struct Memory {
    pub it: Option<Noun>,
    /// The last list, unless something else has been named since.
    them: Vec<Noun>,
    /// What has been told in this scene, the latest last.
    pub told: Arc<Vec<String>>,
    scene: Option<Id<Scene>>,
    /// How many paragraphs have been told since `it` was named, if that was in this scene.
    told_since: Option<usize>,
}

fn is_named(noun: &Noun) -> bool {
    !noun.is(Class::Pronoun) && !noun.is(Class::All)
}

impl Memory {
    pub fn arrive(&mut self, scene: Id<Scene>) {
        if self.scene.replace(scene) != Some(scene) {
            (self.told, self.told_since) = (Arc::default(), None);
        }
    }

    pub fn note_prose(&mut self, paragraphs: &[String]) {
        let told = Arc::make_mut(&mut self.told);
        told.extend_from_slice(paragraphs);
        told.drain(..told.len().saturating_sub(MOST_PARAGRAPHS));
        self.told_since = self.told_since.map(|count| told.len().min(count + paragraphs.len()));
    }

    fn name(&mut self, noun: Noun) {
        if self.them.iter().all(|one| one.to_string() != noun.to_string()) {
            self.them.clear();
        }
        (self.it, self.told_since) = (Some(noun), Some(0));
    }

    pub fn note_attempt(&mut self, attempt: &Attempt, here: &Situation) {
        let nouns = attempt.arguments().filter(|one| {
            !one.object.is_place && (one.object.is_noun() || one.role() == Role::Topic)
        });
        match nouns.min_by_key(|noun| !noun.referent.is_present(here)) {
            Some(subject) if is_named(subject.noun()) => self.name(subject.noun().clone()),
            // What a pronoun was taken for is what the next one stands for.
            Some(subject) if subject.referent.is_assumed => {
                self.name_in_words(&subject.the(here), here)
            }
            _ => {}
        }
    }

    fn name_in_words(&mut self, name: &str, here: &Situation) {
        objects(&words(name), &here.story.vocabulary)
            .into_iter()
            .take(1)
            .for_each(|object| self.name(object.noun));
    }

    pub fn note_list(&mut self, members: &[Action], place: usize) {
        self.them =
            members.iter().map(|one| one.objects[place].noun.clone()).filter(is_named).collect();
    }

    /// Follows some moves: what they gain is "it", and what they tell can be spoken of.
    pub fn note_moves(&mut self, choices: &[Id<Choice>], here: &Situation) {
        let (story, mut at) = (here.story, here.at.clone());
        for &choice in choices {
            let mut told = Vec::new();
            let (after, leads) = story.play(&at, choice, |part, at| {
                if let Part::Happened(outcome) = part {
                    told.extend(outcome.text.paragraphs(at));
                }
            });
            if leads.is_final() {
                return;
            }
            let had: Vec<_> = story.in_hand(&at).collect();
            if let Some(Fact { name, kind, .. }) =
                story.in_hand(&after).find(|fact| !had.contains(fact)).map(|id| &story.facts[id])
            {
                let name = if let FactKind::Card(card) = kind { &card.name() } else { name };
                self.name_in_words(&format!("the {name}"), here);
            }
            self.arrive(after.scene);
            self.note_prose(&told);
            at = after;
        }
    }

    /// What "it" could stand for, the likeliest first. After a noun, that is the noun and then
    /// whatever the prose has named since. In a new scene, it is first what lies there to be taken.
    pub fn antecedents(&self, here: &Situation) -> Vec<Referent> {
        let is_here = |noun: &Noun, referent: &Referent| match referent.is_word() {
            true => here.mention(&[&noun.head()[0]]).is_some(),
            false => referent.is_present(here),
        };
        let named = self
            .it
            .iter()
            .map(|noun| (noun, Referent::named(noun, here)))
            .filter(|(noun, one)| is_here(noun, one));
        let named = named
            .map(|(noun, referent)| Referent { antecedent: Some(noun.clone()), ..referent })
            .next();
        let is_new_scene = self.told_since.is_none() || named.is_none();
        let prose = words(
            &self.told[self.told.len() - self.told_since.unwrap_or(self.told.len())..].join(" "),
        );
        let is_told = |&thing: &Id<Thing>| {
            let mut names = here
                .thing(thing)
                .names
                .iter()
                .filter(|name| words(&name.parts()[0]).iter().all(|word| word.is_content()));
            names.any(|name| prose.windows(name.parts().len()).any(|row| name.is(row)))
        };
        let is_loose = |&thing: &Id<Thing>| {
            is_new_scene
                && here.thing(thing).held.is_some()
                && here.story.spot(thing, here.at) != Spot::Following
        };
        let own = || here.in_sight().filter(|&thing| here.is_own(thing));
        let assumed = |thing| Referent::assumed(thing, here);
        let others =
            own().filter(is_told).chain(own().filter(|thing| is_new_scene && !is_told(thing)));
        here.lying
            .iter()
            .copied()
            .filter(is_loose)
            .map(assumed)
            .chain(named)
            .chain(others.map(assumed))
            .collect()
    }

    /// Writes out "them", if it stands for a list.
    pub fn spell_out(&self, action: &mut Action) {
        let is_plural = |object: &Object| object.noun.is(Class::Plural);
        let Some(at) = action.objects.iter().position(is_plural).filter(|_| self.them.len() > 1)
        else {
            return;
        };
        let pronoun = action.objects[at].clone();
        action.used |= pronoun.noun.words[0].bit;
        let one = |(count, noun): (usize, &Noun)| Object {
            noun: noun.clone(),
            is_listed: count > 0,
            ..pronoun.clone()
        };
        action.objects.splice(at..=at, self.them.iter().enumerate().map(one));
        // "Them all", "them both".
        action.objects.retain(|object| !is_plural(object) && !object.noun.is(Class::All));
    }
}
