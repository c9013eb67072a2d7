//! The answer to a line that the story has no phrase for.

use super::Situation;
use super::errands::{journey, take_all};
use super::line::{Line, Noun};
use super::meaning::{Meaning, which_card};
use crate::engine::grammar::list;
use crate::games::jacques::language::{Command, ENGLISH, Places, spellings};
use crate::games::jacques::story::{Choice, Id};

pub fn unwritten(line: &Line, here: &Situation) -> Meaning {
    journey(line, here).unwrap_or_else(|| on_the_spot(line, here))
}

fn on_the_spot(line: &Line, here: &Situation) -> Meaning {
    let verb = main_verb(line, here);
    let is_object = |noun: &(Noun, Places)| verb.is_none_or(|verb| !verb.1.overlaps(noun.1));
    let (mut present, absent): (Vec<_>, Vec<_>) =
        line.meant_nouns().filter(is_object).partition(|&(noun, _)| here.has(noun));
    // "Show me the door" is about the door, and "the clown's flower" about the flower.
    present.sort_by_key(|&(_, places)| {
        let next = places.first() + places.len();
        let owns_next = line.nouns.iter().any(|(_, noun)| noun.first() == next);
        ENGLISH.is_small(&line.word(places).text) || owns_next
    });
    let only_looks = verb.is_some_and(|verb| verb.0 == "examine") && present.is_empty();
    if let Some(recalled) = only_looks.then(|| recall(line, here)).flatten() {
        return recalled;
    }
    if let Some(noun) = missing(&absent, &present, line) {
        return Meaning::Stock(here.absence(noun));
    }
    let is_plain = line.unexplained().next().is_none();
    match (verb.map(|(name, _)| name), present.first()) {
        (None, None) if line.words.iter().any(|word| word.is_refused) => Meaning::Refrain,
        (Some("examine"), Some(_)) => examine(&present, line, here),
        (Some("examine"), None) if line.has_any(&ENGLISH.pronouns) && is_plain => {
            Meaning::Unfinished("examine".into())
        }
        (Some("examine"), None) if is_plain => Meaning::Command(Command::Look),
        (None, Some(_)) if is_plain => examine(&present, line, here),
        (None, None) if is_plain && line.has_any(&ENGLISH.directions) => {
            Meaning::Stock(here.ways_out())
        }
        (Some(verb), object) if is_plain || object.is_some() => {
            stock(verb, object.map(|&(noun, _)| noun), line, here)
        }
        (verb, _) => beyond_things(verb, line, here),
    }
}

/// The answer to a line with a word that is none of the things here.
fn beyond_things(verb: Option<&str>, line: &Line, here: &Situation) -> Meaning {
    let names = || here.story.things.iter().flat_map(|thing| &thing.names);
    let is_elsewhere = |at: usize| names().any(|name| name.at(&line.forms, at).is_some());
    let is_scenery = |at: usize| mention(&line.forms[at], here).is_some();
    let answer = verb.and_then(|verb| Some((verb, ENGLISH.answers.get(verb)?)));
    match answer {
        Some((verb, answer))
            if !ENGLISH.transitive.has(verb) || line.unexplained().all(is_scenery) =>
        {
            Meaning::Stock(answer.clone())
        }
        _ if verb.is_some() && line.unexplained().all(is_elsewhere) => {
            Meaning::Stock("You see no sign of that here.".into())
        }
        _ => Meaning::Unknown,
    }
}

/// Looking is harmless, so it comes first. "Light" by itself is the noun.
fn main_verb<'a>(line: &Line, here: &Situation<'a>) -> Option<(&'a str, Places)> {
    let verbs = || line.meant_verbs().map(|(verb, places)| (here.story.verbs.name(verb), places));
    let is_lone_noun = |places: Places| line.is_noun(places) && line.words.len() == places.len();
    verbs().find(|verb| verb.0 == "examine").or(verbs().find(|verb| !is_lone_noun(verb.1)))
}

/// Something that the line needs and that isn't here.
fn missing(absent: &[(Noun, Places)], present: &[(Noun, Places)], line: &Line) -> Option<Noun> {
    let matters = |&&(noun, places): &&(Noun, Places)| match noun {
        _ if present.iter().any(|(_, other)| other.overlaps(places)) => false,
        Noun::Card(said) => said.card().is_some() || present.is_empty(),
        Noun::Thing(_) => present.is_empty() && !ENGLISH.is_small(&line.word(places).text),
    };
    absent.iter().find(matters).map(|&(noun, _)| noun)
}

fn examine(present: &[(Noun, Places)], line: &Line, here: &Situation) -> Meaning {
    let (noun, places) = present[0];
    let own = &here.story.scenes[here.at.scene].scope.things;
    let namesakes: Vec<Noun> =
        (present.iter().filter(|other| other.1 == places).map(|other| other.0))
            .filter(|other| matches!(other, Noun::Thing(thing) if own.contains(thing)))
            .collect();
    if namesakes.len() > 1 {
        let option = |noun| (format!("the {}", here.name(noun)), Meaning::Examine(noun));
        return Meaning::Which(namesakes.into_iter().map(option).collect());
    }
    which_card(&present[..1], line, here).unwrap_or(Meaning::Examine(noun))
}

/// Whatever the prose mentions can be examined, if only to hear that sentence again.
fn recall(line: &Line, here: &Situation) -> Option<Meaning> {
    let wanted = line.subject(here.story.verbs.named("examine")?)?;
    let sentence = mention(&line.forms[wanted], here)?;
    Some(Meaning::Stock(format!("{sentence} There is no more to it than that.")))
}

/// The first sentence about this place that has one of a word's forms.
fn mention(forms: &[String], here: &Situation) -> Option<String> {
    let prose = here.prose();
    let mut sentences =
        prose.iter().flat_map(|paragraph| paragraph.split_inclusive(['.', '!', '?', '。']));
    let sentence =
        sentences.find(|text| spellings(text).iter().any(|word| forms.contains(word)))?;
    Some(sentence.replace('"', "").trim().to_owned())
}

fn stock(verb: &str, object: Option<Noun>, line: &Line, here: &Situation) -> Meaning {
    let is =
        |family: &str| line.meant_verbs().any(|(said, _)| here.story.verbs.name(said) == family);
    let is_aimless = verb == "go" && !line.has_any(&ENGLISH.directions);
    Meaning::Stock(match (object, &here.ways_on()[..]) {
        (None, &[only]) if is_aimless || ["leave", "continue"].contains(&verb) => {
            return here.cautiously(only);
        }
        (Some(card @ Noun::Card(_)), _) if is("play") => {
            format!("The {} does nothing here.", here.name(card))
        }
        (Some(Noun::Card(_)), _) if verb == "take" => "You are holding it already.".to_owned(),
        (Some(_), _) if verb == "leave" => "You leave it be.".to_owned(),
        (Some(_), _) if verb == "go" => "You are close enough to examine it from here.".to_owned(),
        (None, _) if line.words.iter().any(|word| word.text == "all") => match is("take") {
            true => return take_all(here),
            false => "One thing at a time.".to_owned(),
        },
        (None, _) if ENGLISH.transitive.has(verb) => return Meaning::Unfinished(verb.to_owned()),
        _ => match ENGLISH.answers.get(verb) {
            Some(answer) => answer.clone(),
            None if is("go") || verb == "leave" => here.ways_out(),
            None => "Nothing comes of it.".to_owned(),
        },
    })
}

impl Situation<'_> {
    fn absence(&self, noun: Noun) -> String {
        match noun {
            Noun::Card(said) => match said.card() {
                Some(card) => format!("You are not holding the {}.", card.name()),
                None => "You are holding no such card.".to_owned(),
            },
            Noun::Thing(_) => format!("There is no {} here.", self.name(noun)),
        }
    }

    /// The choices that only lead somewhere. To offer one that spends a card would spoil a puzzle.
    fn ways_on(&self) -> Vec<Id<Choice>> {
        let only_leads = |&choice: &Id<Choice>| {
            let choice = &self.story.choices[choice];
            choice.changes.is_empty() && self.story.destination(choice).is_some()
        };
        self.story.open_choices(self.at).filter(only_leads).collect()
    }

    pub fn ways_out(&self) -> String {
        match list(self.walks().map(|walk| &self.story.choices[walk].label), "or") {
            ways if ways.is_empty() => {
                "You can't go that way. Type look to see what is here.".to_owned()
            }
            ways => format!("You can't go that way. You could {ways}."),
        }
    }
}
