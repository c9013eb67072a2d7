//! The actions of one line, which are understood in turn as the story moves on.

use std::collections::VecDeque;

use super::attempt::Attempt;
use super::cards::played_together;
use super::meaning::{Meaning, interpret};
use super::memory::Memory;
use super::safety::{Doubts, is_accounted_for};
use super::situation::Situation;
use super::spelling::{corrected, is_unknown};
use super::written::written;
use crate::games::jacques::language::{
    Action, Basic, Class, Command, Joint, Mood, Role, Word, actions,
};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Progress {
    #[default]
    Start,
    Moved,
    /// The last step was only a look or a word about the game.
    Looked,
    Failed,
}

#[derive(Default)]
pub struct Chain {
    line: String,
    actions: VecDeque<Action>,
    /// Words have been passed over.
    has_aside: bool,
    pub progress: Progress,
    /// The answer to its last step.
    pub said: Vec<String>,
}

/// One action of a chain, understood.
pub struct Step {
    pub attempt: Attempt,
    pub meaning: Meaning,
    /// The first word that had to be corrected.
    pub slip: Option<String>,
    pub doubts: Doubts,
}

pub fn parse(words: &[Word], here: &Situation) -> Vec<Action> {
    let vocabulary = &here.story.vocabulary;
    actions(words, vocabulary, &|noun| vocabulary.is_listener(noun))
}

/// Whether an action that follows another is one more thing to do, and no aside.
fn is_command(action: &Action) -> bool {
    let is_wanted = !matches!(action.command, Some(Command::Yes | Command::No))
        || action.objects.iter().any(|one| one.noun.is(Class::Compass));
    let has_object = action.objects.iter().any(|object| object.role != Role::Manner);
    let is_whole = match action.joint {
        Joint::NewStep => action.verb.is_some() || has_object,
        Joint::And => action.verb.is_some() || is_direction(action),
        Joint::Loose => action.verb.is_some() && action.words.len() > 1 || is_direction(action),
    };
    is_wanted
        && (action.command.is_some()
            || action.is_imperative() && is_whole && !action.can_mean(Basic::Ignore))
}

/// "North", "on to the chapel".
fn is_direction(action: &Action) -> bool {
    let mut objects = action.objects.iter().filter(|object| object.role != Role::Manner);
    action.verb.is_none()
        && objects.next().is_some_and(|first| matches!(first.role, Role::Way | Role::Target))
}

/// Whether it is worth an answer of its own.
fn is_heard(action: &Action) -> bool {
    let is_card =
        matches!(&action.objects[..], [one] if one.noun.card.is_some()) && action.is_imperative();
    is_command(action) || is_card || action.mood == Mood::Question
}

fn is_only_courtesy(action: &Action) -> bool {
    action.verb.is_none() && is_accounted_for(action, action.used)
}

impl Chain {
    pub fn new(line: &str, mut actions: Vec<Action>) -> Self {
        if !actions.iter().all(is_only_courtesy) {
            actions.retain(|action| !is_only_courtesy(action));
        }
        Self { line: line.to_owned(), actions: actions.into(), ..Self::default() }
    }

    /// The words of what is still to be done, from which the arcade may take a command of its own.
    pub fn rest(&self) -> Option<&str> {
        self.actions.iter().any(is_heard).then_some(())?;
        let start = self.actions.front()?.words.first().map_or(0, |word| word.at);
        Some(
            self.line
                .get(start..)
                .filter(|rest| !rest.trim().is_empty())
                .unwrap_or(&self.line)
                .trim(),
        )
    }

    /// Passes over what only leads up to the next command, and understands that.
    pub fn next(&mut self, memory: &mut Memory, here: &Situation) -> Option<Step> {
        loop {
            let (mut actions, slip) = corrected(self.actions.pop_front()?, memory, here);
            let mut action = actions.remove(0);
            actions.into_iter().rev().for_each(|later| self.actions.push_front(later));
            memory.spell_out(&mut action);
            if let Some(mut members) = one_by_one(&action, here) {
                let place =
                    action.objects.iter().position(|object| object.is_listed).unwrap_or(1) - 1;
                memory.note_list(&members, place);
                // Each member's action leaves the others' words unused, so none is fatal unasked.
                action = members.remove(0);
                members.into_iter().rev().for_each(|later| {
                    self.actions.push_front(Action { joint: Joint::NewStep, ..later })
                });
            }
            let (attempt, meaning) = interpret(&action, memory, here);
            if !self.leads_up_to_more(&attempt, &meaning, here) {
                let has_aside = self.has_aside || !self.actions.iter().all(is_command);
                let doubts = Doubts {
                    has_aside,
                    has_slip: slip.is_some(),
                    follows_a_failure: self.progress == Progress::Failed,
                };
                return Some(Step { attempt, meaning, slip, doubts });
            }
            self.has_aside = true;
            if attempt.sight(here).is_some_and(|sight| !sight.referent.is_assumed) {
                memory.note_attempt(&attempt, here);
            }
        }
    }

    fn leads_up_to_more(&self, attempt: &Attempt, meaning: &Meaning, here: &Situation) -> bool {
        let goes_on = self.actions.iter().any(is_heard);
        let is_same_breath =
            goes_on && self.actions.front().is_some_and(|next| next.joint != Joint::NewStep);
        let action = &attempt.action;
        let is_chatter = action.verb.is_none() && !is_direction(action) && action.command.is_none();
        // "I tiptoe over".
        let is_approach = action.can_mean(Basic::Go)
            && matches!(&action.objects[..], [way] if way.noun.is(Class::Preposition));
        match meaning {
            Meaning::Remark(_) => !self.actions.is_empty(),
            Meaning::Refrain => goes_on,
            // "Oops", "I'm stuck, what now?"
            Meaning::Command(command) => {
                goes_on
                    && (is_chatter
                        || *command == Command::Hint
                            && self.actions.iter().all(|next| {
                                !next.is_imperative() || next.command == Some(Command::Hint)
                            }))
            }
            Meaning::Description(_) | Meaning::Cannot(_) => {
                is_same_breath && (is_chatter || is_approach)
            }
            // "Rude. Go east."
            Meaning::Unsure(_) | Meaning::Unknown(_)
                if is_chatter && !action.words.iter().any(|word| is_unknown(word, here)) =>
            {
                goes_on
            }
            Meaning::Stock(_) | Meaning::Unsure(_) | Meaning::Unknown(_) => {
                is_same_breath
                    && (is_chatter
                        || attempt.sight(here).is_none_or(|sight| sight.referent.is_assumed))
            }
            _ => false,
        }
    }
}

/// A list as an action for each member, unless it is one action: "mix the flour and the water".
fn one_by_one(action: &Action, here: &Situation) -> Option<Vec<Action>> {
    let is_speech = action.verb.as_ref().is_some_and(|verb| verb.can_mean(Basic::Talk));
    let members = action.one_by_one().filter(|_| action.is_imperative() && !is_speech)?;
    let whole = Attempt::unprompted(action.clone(), here);
    let has_list =
        here.phrases().any(|phrase| phrase.action.objects.iter().any(|object| object.is_listed));
    let is_written =
        has_list && matches!(written(&whole, here), Some(Meaning::Move(_) | Meaning::Reply(_)));
    (!is_written && played_together(&whole, here).is_none()).then_some(members)
}
