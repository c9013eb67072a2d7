//! What an action comes to.

use super::attempt::{Argument, Attempt};
use super::cards::played_together;
use super::memory::Memory;
use super::places::journey;
use super::referent::Referent;
use super::situation::Situation;
use super::stock::stock;
use super::written::written;
use crate::engine::cards::{Card, CardName};
use crate::engine::grammar::capitalised;
use crate::games::jacques::language::{
    Action, Class, Command, ENGLISH, Mood, Noun, Object, Preposition, Role, WordSet, actions,
    are_alike, words,
};
use crate::games::jacques::story::{Choice, Id};

pub enum Meaning {
    /// A move that is made only if [`super::safety`] allows.
    Move(Move),
    /// Moves that were picked outright, or of which none does any harm.
    Picked(Vec<Id<Choice>>),
    /// The steps of a walk, up to one in which something happens.
    PartWay(Vec<Id<Choice>>),
    /// Any of these, each with its name.
    Which(Vec<Entry>),
    Missing(Gap),
    Command(Command),
    /// What can be seen. It is no attempt at anything.
    Description(Vec<String>),
    /// What the author wrote for an attempt that changes nothing.
    Reply(Vec<String>),
    /// The same, for any card, thing or word, or for only a part of the attempt.
    CatchAll(Vec<String>),
    /// What any story would say to one.
    Stock(String),
    /// It may be a good idea in words that the story lacks.
    Unsure(String),
    /// Why it can't be done, which ends a chain of commands.
    Cannot(Vec<String>),
    /// The answer to what asks for nothing.
    Remark(String),
    /// "Don't open the door."
    Refrain,
    /// Why it wasn't understood.
    Unknown(String),
}

#[derive(Clone, Copy)]
pub struct Move {
    pub choice: Id<Choice>,
    /// The action's words that were used in finding it.
    pub used: WordSet,
    pub is_guess: bool,
}

/// A line of a numbered list.
pub type Entry = (String, Pick);

/// What a number in a list stands for.
#[derive(Clone)]
pub enum Pick {
    Choice(Id<Choice>),
    Attempt(Box<Attempt>),
}

/// An action with a noun left out, which the next line may supply.
pub struct Gap {
    pub question: String,
    pub action: Action,
    /// It goes before the noun, unless the answer has one of its own.
    pub preposition: Option<Preposition>,
}

impl Gap {
    pub fn object_of(verb: &str, action: &Action) -> Self {
        Self {
            question: format!("What do you want to {verb}?"),
            action: action.clone(),
            preposition: None,
        }
    }

    /// An action with all but one of a phrase's objects.
    pub fn lacking(object: &Object, action: &Action) -> Self {
        let verb = action.verb.iter().map(|verb| verb.text());
        let said = action.objects.iter().flat_map(|one| {
            one.preposition().map(str::to_owned).into_iter().chain([one.noun.to_string()])
        });
        let gap = Self::object_of(&verb.chain(said).collect::<Vec<_>>().join(" "), action);
        let Some(preposition) = &object.preposition else { return gap };
        let question = capitalised(&format!("{} what?", preposition.text));
        Self {
            question,
            preposition: Some(Preposition { words: WordSet::NONE, ..preposition.clone() }),
            ..gap
        }
    }
}

impl Meaning {
    pub fn cannot(why: impl Into<String>) -> Self {
        Self::Cannot(vec![why.into()])
    }

    /// A move that needs no phrase, such as putting something down.
    pub fn of_choice(choice: Id<Choice>, attempt: &Attempt) -> Self {
        Self::Move(Move {
            choice,
            used: attempt.framed_words(),
            is_guess: attempt.action.mood != Mood::Command,
        })
    }

    pub fn guess(choice: Id<Choice>) -> Self {
        Self::Move(Move { choice, used: WordSet::NONE, is_guess: true })
    }

    /// Asks which card, if the argument could be several in the hand.
    pub fn which_card(attempt: &Attempt, argument: Argument, here: &Situation) -> Option<Self> {
        let option = |card: Card| {
            let referent = Referent { card: Some(CardName::from(card)), ..Referent::default() };
            (
                format!("the {}", card.name()),
                Pick::Attempt(Box::new(attempt.narrowed(argument.index, referent))),
            )
        };
        let cards = || argument.referent.cards(here);
        (cards().count() > 1).then(|| Self::Which(cards().map(option).collect()))
    }

    /// Whether it would come to the same whatever its nouns were.
    fn is_general(&self) -> bool {
        matches!(self, Self::Stock(_) | Self::Unsure(_) | Self::CatchAll(_) | Self::Unknown(_))
    }

    pub fn is_written(&self) -> bool {
        matches!(self, Self::Move(_) | Self::Reply(_) | Self::CatchAll(_) | Self::Which(_))
    }
}

/// What an action means. A pronoun stands for its likeliest antecedent that the story has a use for.
pub fn interpret(action: &Action, memory: &Memory, here: &Situation) -> (Attempt, Meaning) {
    let refers = |noun: &Noun| {
        noun.is(Class::Pronoun) || noun.words.iter().any(|word| word.is(Class::Recent))
    };
    let has_pronoun = action.objects.iter().any(|object| refers(&object.noun));
    let mut antecedents =
        if has_pronoun { memory.antecedents(here) } else { Vec::new() }.into_iter();
    let with = |it: Referent| Attempt::new(action.clone(), &it, memory.it.as_ref(), here);
    let first = with(antecedents.next().unwrap_or_default());
    let found = meaning(&first, here);
    let is_general = found.is_general();
    let better = antecedents.filter(|_| is_general).map(with).find_map(|other| {
        let found = written(&other, here).filter(|found| !found.is_general())?;
        Some((other, found))
    });
    // Failing those, it is anything at hand that makes a sure move of the other nouns.
    let at_hand = here
        .in_sight()
        .filter(|&thing| here.is_own(thing) || here.story.is_in_hand(thing, here.at));
    let mut others = at_hand
        .filter(|_| has_pronoun && is_general)
        .map(|thing| with(Referent::assumed(thing, here)));
    let sure = |other: Attempt| match written(&other, here)? {
        Meaning::Move(found) if !found.is_guess => {
            Some((other, Meaning::Move(Move { is_guess: true, ..found })))
        }
        _ => None,
    };
    match better {
        Some(better @ (_, Meaning::Move(_))) => better,
        better => others.find_map(sure).or(better).unwrap_or((first, found)),
    }
}

/// The story's very words come first, then the game's commands, then the story's phrases.
pub fn meaning(attempt: &Attempt, here: &Situation) -> Meaning {
    let said = &attempt.action.words;
    let is_for_the_game = |command: &Command| match command {
        Command::Yes | Command::No => false,
        Command::Journal if !here.story.journal.is_empty() => true,
        // A story may have a map of its own.
        Command::Map | Command::Score | Command::Journal => !here.has_thing_called(said),
        _ => true,
    };
    if let Some(command) = attempt.action.command.filter(is_for_the_game) {
        let is_own = here.phrases().any(|phrase| are_alike(phrase.words(), said));
        return is_own
            .then(|| written(attempt, here))
            .flatten()
            .unwrap_or(Meaning::Command(command));
    }
    let found = played_together(attempt, here).or_else(|| written(attempt, here));
    // "Go down to the yard" is the whole way there, before it is perhaps one step down.
    let is_guess =
        matches!(found, Some(Meaning::Move(Move { is_guess: true, .. }) | Meaning::CatchAll(_)))
            || attempt.action.sets_off()
                && matches!(found, Some(Meaning::Cannot(_) | Meaning::Reply(_)));
    let walk = is_guess
        .then(|| journey(attempt, here))
        .flatten()
        .filter(|walk| matches!(walk, Meaning::Picked(_)));
    walk.or(found)
        .or_else(|| short_for(&attempt.action, here))
        .unwrap_or_else(|| stock(attempt, here))
}

/// What a word by itself is short for: "out" is "go out", and "hook" is the hook if one is here.
fn short_for(action: &Action, here: &Situation) -> Option<Meaning> {
    let text = action.words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
    let is_noun = || {
        action.verb.is_some()
            && action.words.len() == 1
            && !ENGLISH.verbs.contains_key(&text)
            && here.has_thing_called(&action.words)
    };
    let mut full = match ENGLISH.alone.get(&text) {
        Some(full) => actions(&words(full), &here.story.vocabulary, &|_| false).pop()?,
        None if is_noun() => Action {
            objects: vec![Object::new(Role::Object, Noun::of(&action.words))],
            ..Action::default()
        },
        None => return None,
    };
    full.mood = if action.mood == Mood::Wondering { action.mood } else { full.mood };
    Some(match (full.mood, meaning(&Attempt::unprompted(full, here), here)) {
        (_, Meaning::Move(found)) => Meaning::Move(Move { used: WordSet::ALL, ..found }),
        (Mood::Wondering, Meaning::Command(command)) => super::safety::explained(command),
        (_, found) => found,
    })
}
