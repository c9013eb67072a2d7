//! Understanding what a player types. A move that can't be taken back is made only when the line
//! plainly asks for it; whenever there is a guess in the reading, it is offered instead.

mod doubt;
mod errands;
mod fit;
mod line;
mod listener;
mod meaning;
mod reading;
mod spelling;
#[cfg(test)]
mod tests;
mod unwritten;

pub use listener::{Heard, Listener};

use self::line::Noun;
use self::meaning::Meaning;
use super::language::{Description, ENGLISH, Phrase, Slot, spellings, words};
use super::story::{Choice, Id, Position, Scene, Story, Thing};
use crate::engine::cards::Card;
use crate::engine::text::first_word;

/// A number above this may be a phrase, such as a safe's combination.
const MOST_OPTIONS: usize = 20;

/// Where the player stands, which is what gives their words a meaning.
pub struct Situation<'a> {
    pub story: &'a Story,
    pub at: &'a Position,
    hand: Vec<Card>,
    came_from: Option<Id<Scene>>,
}

impl<'a> Situation<'a> {
    pub fn new(story: &'a Story, at: &'a Position, came_from: Option<Id<Scene>>) -> Self {
        Self { story, at, hand: story.hand(&at.facts), came_from }
    }

    /// What a correctly spelt line means with nothing said before it.
    fn meaning_of(&self, text: &str) -> Meaning {
        meaning::meaning(&line::Line::new(words(&spellings(text)), self, None), self)
    }

    /// The choices that a line would make, or would ask the player to pick from.
    pub fn choices_made_by(&self, text: &str) -> Vec<Id<Choice>> {
        let meanings = match self.meaning_of(text) {
            // A script takes this for a comment.
            _ if text.starts_with('#') => Vec::new(),
            // A small number is always an option's.
            _ if listener::option_number(text).is_some_and(|number| number <= MOST_OPTIONS) => {
                Vec::new()
            }
            Meaning::Which(options) => options.into_iter().map(|(_, meaning)| meaning).collect(),
            meaning => vec![meaning],
        };
        let made =
            |meaning| if let Meaning::Choose(choice) = meaning { Some(choice) } else { None };
        let mut choices: Vec<_> = meanings.into_iter().filter_map(made).collect();
        choices.dedup();
        choices
    }

    /// Whether the story has its own use for a line that looks like one of the arcade's commands,
    /// as with "save the girl". A synonym is not enough: "help" isn't a rescue.
    pub fn claims(&self, text: &str) -> bool {
        let (word, rest) = first_word(text);
        let opens_with_it = |phrase: &Phrase| {
            let (own, own_rest) = first_word(&phrase.text);
            let verb = self.story.verbs.named(&word).map(Slot::Verb);
            let is_same = own == word
                || !rest.is_empty() && verb.is_some() && phrase.slots().next() == verb.as_ref();
            is_same && own_rest.is_empty() == rest.is_empty()
        };
        let is_path = rest.trim_end_matches('.').contains(['/', '.']);
        let line = line::Line::new(words(&spellings(text)), self, None);
        let fits = |phrase| fit::fit(phrase, &line, self).is_some();
        let object = first_word(rest).0;
        let is_plea = word == "save" && ENGLISH.rescued.has(object.trim_end_matches(['.', '!']));
        !is_path && (is_plea || self.phrases().any(|phrase| opens_with_it(phrase) && fits(phrase)))
    }

    fn things(&self) -> impl Iterator<Item = Id<Thing>> {
        let own = &self.story.scenes[self.at.scene].scope.things;
        own.iter().chain(&self.story.everywhere.things).copied()
    }

    /// What "it" means until something here has been named.
    fn subject(&self) -> Option<Noun> {
        let own = &self.story.scenes[self.at.scene].scope.things;
        own.iter().map(|&thing| Noun::Thing(thing)).find(|&noun| self.has(noun))
    }

    fn phrases(&self) -> impl Iterator<Item = &Phrase> {
        let scene = &self.story.scenes[self.at.scene];
        let choices = scene.choices.iter().flat_map(|&choice| &self.story.choices[choice].phrases);
        let replies = scene.scope.replies.iter().chain(&self.story.everywhere.replies);
        choices.chain(replies.flat_map(|reply| &reply.phrases))
    }

    fn walks(&self) -> impl Iterator<Item = Id<Choice>> {
        self.story.open_choices(self.at).filter(|&choice| self.story.walk(choice).is_some())
    }

    fn fitting(&self, said: Description) -> Vec<Card> {
        self.hand.iter().copied().filter(|&card| said.fits(card)).collect()
    }

    fn has(&self, noun: Noun) -> bool {
        match noun {
            Noun::Thing(thing) => {
                self.things().any(|near| near == thing)
                    && self.story.things[thing].text.applies(&self.at.facts)
            }
            Noun::Card(said) => !self.fitting(said).is_empty(),
        }
    }

    fn name(&self, noun: Noun) -> String {
        match noun {
            Noun::Thing(thing) => self.story.things[thing].label.clone(),
            Noun::Card(said) => self
                .fitting(said)
                .first()
                .copied()
                .or(said.card())
                .map_or("card".into(), Card::name),
        }
    }

    fn describe(&self, noun: Noun) -> Vec<String> {
        let text = match noun {
            Noun::Thing(thing) => Some(&self.story.things[thing].text),
            Noun::Card(said) => {
                let mut notes = self.story.card_notes.iter();
                notes.find(|note| self.fitting(said).contains(&note.card)).map(|note| &note.text)
            }
        };
        match text.map(|text| text.paragraphs(&self.at.facts)) {
            Some(paragraphs) if !paragraphs.is_empty() => paragraphs,
            _ => vec![format!("It is the {}.", self.name(noun))],
        }
    }

    /// What the player can read about this place.
    fn prose(&self) -> Vec<String> {
        let pages =
            [&self.story.scenes[self.at.scene].page, &self.story.stages[self.at.stage].page];
        let things = self.things().map(|thing| &self.story.things[thing].text);
        let texts = pages.into_iter().map(|page| &page.text).chain(things);
        texts.flat_map(|text| text.paragraphs(&self.at.facts)).collect()
    }

    /// A choice that was only guessed at is made if it can be retraced, and otherwise offered.
    fn cautiously(&self, choice: Id<Choice>) -> Meaning {
        match self.story.is_reversible(self.at, choice) {
            true => Meaning::Choose(choice),
            false => Meaning::Offer(choice),
        }
    }
}
