//! What any story says to an attempt that it has no phrase for. It comes from how things stand, so
//! that it is true, and it refuses nothing that could be a solution.

use super::attempt::{Argument, Attempt};
use super::everything::everything;
use super::examining::{absence, examine, unknown_word};
use super::handling::handling;
use super::meaning::{Gap, Meaning};
use super::places::{journey, leads_up_or_down, no_way, onward, stairs, way_in, which_way};
use super::questions::{game_topic, is_about_the_way, overheard, personal, question};
use super::situation::Situation;
use super::suggestions::{NUDGE, could_matter, suggestions, unsure};
use crate::engine::grammar::capitalised;
use crate::games::jacques::language::{Answer, Basic, Class, Command, ENGLISH, Mood, Role, Verb};

pub fn stock(attempt: &Attempt, here: &Situation) -> Meaning {
    let action = &attempt.action;
    if matches!(action.command, Some(Command::Yes | Command::No))
        && action.mood != Mood::Question
        && !action.objects.iter().any(|one| one.noun.is(Class::Compass))
    {
        return Meaning::Remark(format!("Nothing is waiting on a yes or a no just now. {NUDGE}"));
    }
    // "Do you have any cards?" is for whoever is here, and "could you give me a hint" for the game.
    let (asked, about_game) =
        (personal(attempt, here), game_topic(attempt, here).map(Meaning::Command));
    if let Some(answer) =
        if action.mood == Mood::Question { asked.or(about_game) } else { about_game.or(asked) }
    {
        return answer;
    }
    let names_something = attempt.nouns().next().is_none_or(|noun| noun.referent.is_present(here));
    match (action.mood, action.verb.as_deref()) {
        // "I don't like it" refuses nothing, and nor does "don't eat me".
        (Mood::Refusal, None) if !names_something => remark(attempt, here),
        (Mood::Refusal, _) if action.has(Class::Speaker) => remark(attempt, here),
        (Mood::Refusal, _) => Meaning::Refrain,
        (Mood::Remark, _) => overheard(attempt, here).unwrap_or_else(|| remark(attempt, here)),
        (Mood::Question, _) => question(attempt, here),
        (_, Some(verb)) if verb.can_mean(Basic::Ignore) => Meaning::Refrain,
        (_, Some(verb)) => everything(attempt, here)
            .or_else(|| journey(attempt, here))
            .unwrap_or_else(|| with_verb(verb, attempt, here)),
        (_, None) => journey(attempt, here).unwrap_or_else(|| verbless(attempt, here)),
    }
}

fn remark(attempt: &Attempt, here: &Situation) -> Meaning {
    let ideas = attempt
        .sight(here)
        .filter(|sight| !sight.referent.is_assumed)
        .map(|_| format!(" {}", suggestions(attempt, here)));
    Meaning::Remark(format!(
        "The story hears you, and waits to see what you will do.{}",
        ideas.unwrap_or_default()
    ))
}

/// A noun by itself is looked at, and a direction is a way that isn't open.
fn verbless(attempt: &Attempt, here: &Situation) -> Meaning {
    let Some(first) = attempt.subject() else {
        return if attempt.action.has_role(Role::Way) {
            no_way(here)
        } else {
            remark(attempt, here)
        };
    };
    let opening = &first.noun().words[0];
    let is_bare = first.object.preposition.is_none()
        && !opening.has_article
        && !first.referent.used.has(opening);
    let may_be_a_verb = is_bare
        && opening.is_content()
        && !opening.is_any(&[Class::Adjective, Class::Title, Class::Generic]);
    let has_more = attempt.nouns().any(|noun| noun.index > first.index && !noun.object.is_place);
    if let Some(unknown) = unknown_word(&attempt.action.words, here) {
        unknown
    } else if may_be_a_verb && (has_more || here.mention(&[opening]).is_none()) {
        let answer = format!(
            "I don't know what to make of \"{}\" here. {}",
            opening.abridged(),
            suggestions(attempt, here)
        );
        if attempt.sight(here).is_some() {
            Meaning::Unsure(answer)
        } else {
            Meaning::Unknown(answer)
        }
    } else if has_more {
        overheard(attempt, here).unwrap_or_else(|| unsure(attempt, here))
    } else if first.referent.cards(here).next().is_some() && !first.referent.is_fixture(here) {
        Meaning::which_card(attempt, first, here).unwrap_or_else(|| unsure(attempt, here))
    } else {
        examine(attempt, here)
    }
}

fn is_going(verb: &Verb) -> bool {
    (verb.can_mean(Basic::Go) || verb.can_mean(Basic::Leave)) && !verb.can_mean(Basic::Play)
}

fn with_verb(verb: &Verb, attempt: &Attempt, here: &Situation) -> Meaning {
    let in_table = |name: &str| {
        ENGLISH
            .answers
            .get(name)
            .map(|one| (one, false))
            .or(ENGLISH.refusals.get(name).map(|one| (one, true)))
    };
    let usual = verb.senses().find_map(in_table);
    // What is climbed may be the very way up or down.
    let may_be_the_way = is_going(verb) && leads_up_or_down(here);
    let is_withheld = usual.is_none_or(|(_, is_refusal)| {
        is_refusal && (may_be_the_way || could_matter(attempt, here))
    });
    let (usual, answer) =
        (usual.map(|found| found.0), usual.filter(|_| !is_withheld).map(|found| found.0));
    // "Sing a lullaby" needs no lullaby to be here.
    let is_word = |noun: &Argument| noun.noun().head()[0].text.starts_with(char::is_alphabetic);
    let is_needed = |noun: &Argument| {
        !noun.referent.is_word() || is_word(noun) && usual.is_none_or(|usual| usual.alone.is_none())
    };
    let absent = || attempt.nouns().filter(is_needed).find_map(|noun| absence(noun, here));
    let is_unseen_card = |noun: Argument| {
        noun.referent.card.is_some() && !noun.referent.is_present(here) && here.at.left.is_empty()
    };
    match attempt.subject() {
        _ if verb.can_mean(Basic::Find) && is_about_the_way(attempt, here) => {
            Meaning::Command(Command::Exits)
        }
        Some(_) if verb.can_mean(Basic::Examine) => examine(attempt, here),
        Some(subject) if verb.can_mean(Basic::Possess) => possession(subject, here),
        Some(card) if attempt.action.means(Basic::Take) && is_unseen_card(card) => {
            Meaning::cannot("You can't see that card within reach.")
        }
        Some(subject) => absent()
            .or_else(|| handling(attempt, here))
            .or_else(|| stairs(attempt, subject, here))
            .unwrap_or_else(|| done_to(subject, verb, answer, attempt, here)),
        None if verb.can_mean(Basic::Examine) => looking(verb, attempt, here),
        None if is_going(verb) && attempt.action.has_role(Role::Way) => no_way(here),
        None => match (answer.and_then(|answer| answer.alone.clone()), usual) {
            (Some(text), _) => Meaning::Stock(text),
            (None, Some(Answer { alone: None, .. })) => {
                Meaning::Missing(Gap::object_of(&verb.text(), &attempt.action))
            }
            (None, None) if verb.can_mean(Basic::Enter) => way_in(here),
            (None, None) if is_going(verb) => onward(here),
            (None, _) => unsure(attempt, here),
        },
    }
}

/// "Do I have a shovel?" Something in hand may be one by another name, so no is never said outright.
fn possession(subject: Argument, here: &Situation) -> Meaning {
    match subject.referent.is_held(here) {
        true => Meaning::Description(vec![format!("You have {}.", subject.the(here))]),
        false => Meaning::Command(Command::Inventory),
    }
}

/// "Look outside" has something to see, "look up" is a look around, and "examine" wants a noun.
fn looking(verb: &Verb, attempt: &Attempt, here: &Situation) -> Meaning {
    match ENGLISH.needs_object.get(&verb.text()) {
        _ if attempt.sight(here).is_some_and(|sight| sight.role() != Role::Manner) => {
            examine(attempt, here)
        }
        _ if is_about_the_way(attempt, here) => Meaning::Command(Command::Exits),
        Some(in_full) => Meaning::Missing(Gap::object_of(in_full, &attempt.action)),
        None => Meaning::Command(Command::Look),
    }
}

fn done_to(
    subject: Argument,
    verb: &Verb,
    answer: Option<&Answer>,
    attempt: &Attempt,
    here: &Situation,
) -> Meaning {
    let (action, referent, is_held) =
        (&attempt.action, subject.referent, subject.referent.is_held(here));
    let usual = answer.and_then(|Answer { alone, thing, person }| {
        let own = person.as_ref().filter(|_| referent.is_person(here)).or(thing.as_ref());
        if referent.is_word() { alone.as_ref().or(own) } else { own.or(alone.as_ref()) }
    });
    let has_tool =
        attempt.nouns().any(|noun| noun.index != subject.index && noun.referent.is_held(here));
    let is_alone = attempt.nouns().count() == 1;
    let is_parting = action.means(Basic::Drop) || action.means(Basic::Leave);
    let text = match usual {
        _ if has_tool || referent.is_word() && !is_alone => return unsure(attempt, here),
        _ if is_held && is_alone && action.means(Basic::Take) => {
            return Meaning::Stock("You have it already.".into());
        }
        _ if is_held && is_alone && is_parting => "You hold on to what you have.",
        _ if action.means(Basic::Drop) && !is_held => "You are not holding THING.",
        _ if action.means(Basic::Leave) && here.scene().is_called(subject.noun().name()) => {
            return onward(here);
        }
        _ if action.means(Basic::Leave) && subject.role() == Role::Object => {
            "You leave well alone."
        }
        Some(usual) => usual,
        None if !is_going(verb) || could_matter(attempt, here) => return unsure(attempt, here),
        None if subject.role() == Role::Target
            && !action.has_role(Role::Way)
            && referent.is_present(here) =>
        {
            "You are close enough to examine THING from here."
        }
        None => return which_way(here),
    };
    Meaning::Stock(capitalised(&text.replace("THING", &subject.the(here))))
}
