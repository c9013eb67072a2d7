//! Where the player stands, which is what gives their words a meaning.

use std::sync::Arc;

use crate::engine::cards::{Card, CardName};
use crate::games::jacques::language::{Class, Phrase, Word, are_alike, root, words};
use crate::games::jacques::story::{
    Choice, Format, Id, Position, Reply, Scene, Story, Thing, varied,
};

pub struct Situation<'a> {
    pub story: &'a Story,
    pub at: &'a Position,
    pub hand: Vec<Card>,
    pub came_from: Option<Id<Scene>>,
    /// What has been put here, by the story or the player.
    pub lying: Vec<Id<Thing>>,
    /// The paragraphs that the player has lately been told here.
    pub told: Arc<Vec<String>>,
    /// All that can be named here, whether or not it is present. The scene's own come first.
    things: Vec<Id<Thing>>,
    choices: Vec<Id<Choice>>,
}

impl<'a> Situation<'a> {
    pub fn new(story: &'a Story, at: &'a Position, came_from: Option<Id<Scene>>) -> Self {
        let (lying, choices): (Vec<_>, _) =
            (story.lying_about(at).collect(), story.choices_at(at).collect());
        let is_nameable = |thing: &&Id<Thing>| {
            let Thing { held, spot, .. } = story.things[**thing];
            (held.is_some() || spot.is_none()) && !lying.contains(thing)
        };
        let own = story.scenes[at.scene].scope.things.iter().chain(&lying);
        let things =
            own.chain(story.everywhere.things.iter().filter(is_nameable)).copied().collect();
        Self {
            story,
            at,
            hand: story.hand(at),
            came_from,
            lying,
            told: Arc::default(),
            things,
            choices,
        }
    }

    pub fn scene(&self) -> &'a Scene {
        &self.story.scenes[self.at.scene]
    }

    pub fn thing(&self, thing: Id<Thing>) -> &'a Thing {
        &self.story.things[thing]
    }

    pub fn things(&self) -> impl Iterator<Item = Id<Thing>> {
        self.things.iter().copied()
    }

    pub fn in_sight(&self) -> impl Iterator<Item = Id<Thing>> {
        self.things().filter(|&thing| self.is_present(thing))
    }

    /// Whether it belongs to the scene, rather than to the player or the whole story.
    pub fn is_own(&self, thing: Id<Thing>) -> bool {
        self.scene().scope.things.contains(&thing) || self.lying.contains(&thing)
    }

    /// The cards in the hand, as things.
    pub fn card_things(&self) -> impl Iterator<Item = Id<Thing>> {
        let is_held =
            |id: &Id<Thing>| self.thing(*id).card.is_some_and(|card| self.hand.contains(&card));
        self.story.movable.iter().copied().filter(is_held)
    }

    /// The scene's replies, and those of everything in it.
    pub fn own_replies(&self) -> impl Iterator<Item = &'a Reply> {
        let answers =
            |&thing: &Id<Thing>| !self.thing(thing).replies.is_empty() && self.is_present(thing);
        let things = self.things().chain(self.card_things()).filter(answers);
        self.scene().scope.replies.iter().chain(things.flat_map(|thing| &self.thing(thing).replies))
    }

    pub fn is_present(&self, thing: Id<Thing>) -> bool {
        self.story.is_in_sight(thing, self.at)
    }

    pub fn is_called(&self, thing: Id<Thing>, words: &[impl AsRef<str>]) -> bool {
        self.thing(thing).names.iter().any(|name| name.is(words))
    }

    pub fn has_thing_called(&self, words: &[Word]) -> bool {
        self.things().any(|thing| self.is_called(thing, words) && self.is_present(thing))
    }

    /// A scene goes by its title, by that title's last word if it isn't vague and no other has it, and by the other
    /// names of a thing in it that has that title.
    pub fn is_place_called(&self, scene: &Scene, words: &[Word]) -> bool {
        let is_itself = |thing| scene.name.iter().any(|title| self.is_called(thing, title.parts()));
        let has_namesake = || {
            scene.scope.things.iter().any(|&thing| self.is_called(thing, words) && is_itself(thing))
        };
        let ends_so = |scene: &Scene| {
            scene
                .name
                .iter()
                .any(|title| are_alike(&title.parts()[title.parts().len() - 1..], words))
        };
        let is_only_one = || {
            !words.iter().all(|word| word.is(Class::Abstract))
                && self.story.scenes.iter().filter(|other| ends_so(other)).nth(1).is_none()
        };
        scene.is_called(words)
            || (has_namesake() || ends_so(scene) && is_only_one()) && !self.has_thing_called(words)
    }

    pub fn names_a_place(&self, words: &[Word]) -> bool {
        self.story.scenes.iter().any(|scene| self.is_place_called(scene, words))
    }

    pub fn held(&self, said: CardName) -> impl Iterator<Item = Card> {
        self.hand.iter().copied().filter(move |&card| said.fits(card))
    }

    pub fn choices(&self) -> impl Iterator<Item = (Id<Choice>, &'a Choice)> {
        self.choices.iter().map(|&id| (id, &self.story.choices[id]))
    }

    /// Those that are open, and no secret.
    pub fn listed_choices(&self) -> impl Iterator<Item = Id<Choice>> {
        self.story.listed_choices(self.at)
    }

    pub fn phrases(&self) -> impl Iterator<Item = &'a Phrase> {
        let secrets = self.choices().filter(|(_, choice)| choice.is_secret);
        self.plain_phrases().chain(secrets.flat_map(|(_, choice)| &choice.phrases))
    }

    /// Those that give nothing away.
    pub fn plain_phrases(&self) -> impl Iterator<Item = &'a Phrase> {
        let replies = self.own_replies().chain(&self.story.everywhere.replies);
        let plain = self.choices().filter(|(_, choice)| !choice.is_secret);
        plain
            .flat_map(|(_, choice)| &choice.phrases)
            .chain(replies.flat_map(|reply| &reply.phrases))
    }

    /// The paragraphs that the player has read here, or can read by looking.
    fn prose(&self) -> impl Iterator<Item = String> {
        // A stage of format 2 may be a whole town, far from where its text was read.
        let stage = &self.story.stages[self.at.stage];
        let is_near = self.story.format == Format::One || stage.scene == self.at.scene;
        let pages = [&self.scene().page].into_iter().chain(is_near.then_some(&stage.page));
        let placed =
            self.in_sight().filter(|&thing| self.is_own(thing) && self.at.left_at(thing).is_none());
        let texts = pages.map(|page| &page.text).chain(placed.map(|thing| &self.thing(thing).here));
        let looks = self.in_sight().flat_map(|thing| self.thing(thing).text.paragraphs(self.at));
        texts
            .flat_map(|text| text.paragraphs(self.at))
            .chain(self.told.iter().rev().cloned())
            .chain(looks)
    }

    /// The first sentence of that prose with these words in a row.
    pub fn mention(&self, wanted: &[&Word]) -> Option<String> {
        let wanted: Vec<_> = wanted.iter().map(|word| root(&word.text)).collect();
        let is_row =
            |row: &[Word]| row.iter().map(|word| root(&word.text)).eq(wanted.iter().copied());
        // Most sentences are turned away without being cut into words.
        let has_it = |text: &&str| {
            (!text.is_ascii() || text.to_ascii_lowercase().contains(wanted[0]))
                && words(text).windows(wanted.len()).any(is_row)
        };
        self.prose().find_map(|paragraph| {
            let paragraph =
                if paragraph.contains('|') { varied(&paragraph, |_| 0) } else { paragraph };
            let sentence = paragraph.split_inclusive(['.', '!', '?', '。']).find(has_it)?;
            Some(sentence.replace('"', "").trim().to_owned())
        })
    }
}
