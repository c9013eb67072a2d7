//! Whether a deed means what a phrase means. The verbs must agree, each of the phrase's objects
//! must be there in its role, and each of the deed's that is left over must be accounted for.

use std::cmp::Reverse;

use super::deed::Argument;
use super::spare::{Spare, spare};
use super::trial::{Certainty, Trial};
use crate::games::jacques::language::{
    Class, ENGLISH, Kinship, Mood, Object, Role, Sentence, Verb, Word, are_alike, is_english,
};

/// The verbs that add nothing to a phrase that has none: "use the door", "say 1234".
const LIGHT_VERBS: [&str; 3] = ["go", "say", "use"];

pub struct Fit<'a> {
    pub certainty: Certainty,
    /// The phrase's objects, each with the index of the argument that fills it.
    pub filled: Vec<(&'a Object, usize)>,
    /// The one object that the deed leaves out, and needs.
    pub lacks: Option<&'a Object>,
    /// One of its nouns was only hinted at: "the card", "it".
    pub is_vague: bool,
    /// How much of the deed the phrase has no place for.
    spare: usize,
    /// Wildcards, implied phrases, other prepositions and objects left out.
    looseness: usize,
    kinship: Kinship,
    /// It has the line's own small words, which is all that tells "his hat" from "her hat".
    is_worded_alike: bool,
}

impl Fit<'_> {
    /// The best fit has the greatest rank. Of two that explain as much, a choice beats an answer.
    pub fn rank(&self, is_choice: bool) -> impl Ord + Copy + use<> {
        let sense = (self.lacks.is_none(), Reverse(self.spare), self.certainty);
        (sense, is_choice, Reverse(self.looseness), Reverse(self.kinship), self.is_worded_alike)
    }

    fn new(certainty: Certainty, kinship: Kinship) -> Self {
        Self {
            certainty,
            filled: Vec::new(),
            lacks: None,
            is_vague: false,
            spare: 0,
            looseness: 0,
            kinship,
            is_worded_alike: false,
        }
    }

    fn has(&self, argument: Argument) -> bool {
        self.filled.iter().any(|filled| filled.1 == argument.index)
    }

    fn doubt(&mut self, is_doubtful: bool) {
        self.certainty = if is_doubtful { Certainty::Guess } else { self.certainty };
    }
}

/// The best of the phrases' fits.
pub fn best_fit<'a>(trial: &Trial<'a>) -> Option<Fit<'a>> {
    let fits = trial.phrases.iter().filter_map(|phrase| {
        let mut fit = fit(trial, trial.here.sentence(phrase)?)?;
        fit.looseness += usize::from(phrase.is_implied);
        fit.is_worded_alike =
            small_words(&phrase.words).eq(small_words(&trial.deed.sentence.words));
        Some(fit)
    });
    fits.min_by_key(|fit| Reverse(fit.rank(trial.is_choice)))
}

fn fit<'a>(trial: &Trial<'a>, wanted: &'a Sentence) -> Option<Fit<'a>> {
    let said = &trial.deed.sentence;
    let certainty = match (said.mood, wanted.mood) {
        (Mood::Wondering, Mood::Command) => Certainty::Guess,
        (Mood::Refusal, other) | (other, Mood::Refusal) if other != Mood::Refusal => return None,
        _ => Certainty::Sure,
    };
    let is_statement = |mood| matches!(mood, Mood::Remark | Mood::Question);
    if is_statement(said.mood) && !is_statement(wanted.mood) {
        return None;
    }
    if are_alike(&said.words, &wanted.words) {
        return Some(Fit::new(certainty, said.kinship_with(wanted).unwrap_or(Kinship::Itself)));
    }
    let is_bare = is_statement(wanted.mood) || wanted.verb.is_none() && wanted.objects.is_empty();
    let by_meaning = (!is_bare).then(|| by_meaning(trial, wanted, certainty)).flatten();
    by_meaning.or_else(|| word_for_word(said, wanted, certainty))
}

fn by_meaning<'a>(
    trial: &Trial<'a>,
    wanted: &'a Sentence,
    certainty: Certainty,
) -> Option<Fit<'a>> {
    let own = trial.deed.sentence.kinship_with(wanted);
    let kinship = own.or_else(|| is_verb_understood(trial, wanted).then_some(Kinship::Borrowed))?;
    let mut fit = Fit::new(Certainty::Sure, kinship);
    let missing = wanted.objects.iter().filter(|object| !fill(trial, wanted, object, &mut fit));
    let missing: Vec<_> = missing.collect();
    excuse(trial, wanted, &missing, &mut fit)?;
    account(trial, &mut fit)?;
    // Without the phrase's verb there is nothing to guess from, but any use of a card gets its answer.
    let is_answer = !trial.is_choice && trial.deed.sentence.verb.is_some();
    let is_founded = own.is_some() || is_answer || fit.certainty == Certainty::Sure;
    fit.doubt(certainty == Certainty::Guess || kinship == Kinship::Loose);
    is_founded.then_some(fit)
}

/// Whether the phrase's verb goes without saying, or the deed's adds nothing.
fn is_verb_understood(trial: &Trial, wanted: &Sentence) -> bool {
    let written = wanted.verb.as_deref();
    let first = || trial.deed.arguments().find(|first| first.role() != Role::Manner);
    match (trial.deed.sentence.verb.as_deref(), written.and_then(Verb::meaning)) {
        (None, _) if written.is_none() => true,
        (Some(said), _) if written.is_none() => is_light(said),
        (None, Some("play")) => first().is_some_and(|first| first.referent.card.is_some()),
        (None, meaning) => first().is_some_and(|first| match first.object.preposition.as_deref() {
            Some("to" | "in" | "through") => wanted.verb_means("go") && !wanted.objects.is_empty(),
            _ => first.role() == Role::Way && meaning == Some("go"),
        }),
        // To hit the clown with the Joker is to use it on him.
        (Some(said), Some("play" | "use")) => {
            let is_means = |noun: Argument| {
                noun.object.preposition.as_deref() == Some("with")
                    && noun.referent.is_held(trial.here)
            };
            !said.can_mean("examine")
                && trial.deed.nouns().count() > 1
                && trial.deed.nouns().any(is_means)
        }
        _ => false,
    }
}

/// Finds the argument for one of the phrase's objects.
fn fill<'a>(trial: &Trial<'a>, wanted: &Sentence, object: &'a Object, fit: &mut Fit<'a>) -> bool {
    let able = trial
        .deed
        .arguments()
        .filter(|&argument| !fit.has(argument) && trial.plays(argument, object));
    let named =
        able.filter_map(|argument| Some((argument, trial.names(wanted, object, argument)?)));
    let Some((argument, certainty)) = named.min_by_key(|named| named.0.role() != object.role)
    else {
        return false;
    };
    let rests_on_assumption = argument.referent.is_assumed
        && object.noun.word() != "it"
        && trial.deed.nouns().count() == 1;
    fit.is_vague |= certainty == Certainty::Guess || rests_on_assumption;
    fit.doubt(fit.is_vague);
    let is_stretched =
        argument.object.preposition != object.preposition || argument.role() != object.role;
    fit.looseness +=
        usize::from(is_stretched) + 2 * usize::from(object.noun.word().starts_with('{'));
    // A phrase that names the very word explains it better than one that takes any.
    fit.spare += usize::from(matches!(object.noun.word(), "{word}" | "{number}"));
    fit.filled.push((object, argument.index));
    true
}

/// Allows for the phrase's objects that the deed leaves out. `None` if it can't do without.
fn excuse<'a>(
    trial: &Trial<'a>,
    wanted: &Sentence,
    missing: &[&'a Object],
    fit: &mut Fit<'a>,
) -> Option<()> {
    let has = |fit: &Fit, role: Role| fit.filled.iter().any(|filled| filled.0.role == role);
    let has_noun =
        fit.filled.iter().any(|filled| !matches!(filled.0.role, Role::Way | Role::Manner));
    let is_going = wanted.verb_means("go");
    for &object in missing {
        let is_weak = object.noun.words[0].is(Class::Preposition);
        match object.role {
            Role::Manner => fit.doubt(true),
            Role::Source | Role::Owner if has_noun => {}
            // "Go to the stage" is not "go off the stage".
            Role::Way
                if is_going
                    && object.noun.words[0].is(Class::Retreat)
                    && !has(fit, Role::Target) =>
            {
                return None;
            }
            Role::Way if has_noun && (is_going || is_weak) => {}
            Role::Target | Role::Direct if is_going && has(fit, Role::Way) => {}
            Role::Direct if has(fit, Role::Topic) => {}
            Role::Means | Role::Target | Role::Under
                if has_noun && trial.is_choice && fit.lacks.is_none() =>
            {
                fit.lacks = Some(object);
            }
            _ => return None,
        }
    }
    fit.looseness += missing.len();
    // What is asked for must be all that is wrong: "throw the clown" lacks no Joker.
    let said = |index: usize| &trial.deed.sentence.objects[index];
    let is_in_place = |&(object, index): &(&Object, usize)| {
        object.preposition.is_some() == said(index).preposition.is_some()
    };
    let is_whole = trial.deed.nouns().all(|noun| fit.has(noun));
    (fit.lacks.is_none() || is_whole && fit.filled.iter().all(is_in_place)).then_some(())
}

/// Allows for the deed's arguments that the phrase has no place for.
fn account(trial: &Trial, fit: &mut Fit) -> Option<()> {
    let (placed, left): (Vec<_>, Vec<_>) =
        trial.deed.arguments().partition(|&argument| fit.has(argument));
    let placed: Vec<_> =
        placed.into_iter().filter(|placed| placed.role() != Role::Manner).collect();
    for argument in left {
        match spare(argument, &placed, trial) {
            Spare::Known => fit.looseness += 1,
            Spare::Harmless => fit.looseness += 4,
            Spare::Doubtful => {
                fit.doubt(true);
                // An answer about the card is apter than one about what it was played on.
                fit.spare += if argument.referent.is_held(trial.here) { 3 } else { 2 };
            }
            Spare::Contrary => return None,
        }
    }
    Some(())
}

fn small_words(words: &[Word]) -> impl Iterator<Item = &str> {
    words.iter().filter(|word| !word.is_content()).map(|word| word.text.as_str())
}

fn is_light(verb: &Verb) -> bool {
    LIGHT_VERBS.iter().any(|light| verb.kinship(light).is_some_and(|kin| kin != Kinship::Loose))
}

/// A magic word, a question, or a phrase in another language has no grammar to go by. It fits a
/// sentence that has its words in a row, and no English that matters beside them.
fn word_for_word<'a>(said: &Sentence, wanted: &Sentence, certainty: Certainty) -> Option<Fit<'a>> {
    let mut rows = said.words.windows(wanted.words.len());
    let start = rows.position(|row| are_alike(row, &wanted.words))?;
    let is_shared = |verb: &Verb| verb.senses().any(|name| ENGLISH.verbs.contains_key(name));
    let has_grammar = wanted.verb.as_deref().map_or(!wanted.objects.is_empty(), is_shared);
    if has_grammar && wanted.mood == Mood::Command {
        return None;
    }
    let light = said.verb.as_deref().filter(|verb| is_light(verb)).map(Verb::text);
    let beside = said.words[..start].iter().chain(&said.words[start + wanted.words.len()..]);
    let mut fit = Fit { looseness: 1, ..Fit::new(certainty, Kinship::Borrowed) };
    for word in beside.filter(|word| word.is_content() && light.as_ref() != Some(&word.text)) {
        fit.spare += (!is_english(&word.text)).then_some(1)?;
        fit.doubt(true);
    }
    Some(fit)
}
