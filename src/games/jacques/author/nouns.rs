//! The nouns of a scene's prose that no thing answers to. A player will try to examine each.

use std::collections::HashSet;

use crate::engine::grammar::list;
use crate::games::jacques::language::{Class, Word, is_english, stem, words};
use crate::games::jacques::story::{Fault, Format, Id, Scene, Story};

/// A name is looked for in so many words after an article.
const LONGEST_NAME: usize = 4;

pub fn unexaminable(story: &Story, scene: Id<Scene>) -> Option<Fault> {
    let Scene { page, scope, .. } = &story.scenes[scene];
    (story.format == Format::Two).then_some(())?;
    let neighbours = story
        .onward_from(Some(scene))
        .chain([scene])
        .filter_map(|other| story.scenes[other].name.as_ref());
    let things = scope
        .things
        .iter()
        .chain(&story.everywhere.things)
        .flat_map(|&thing| &story.things[thing].names);
    let cards = story.card_notes.iter().flat_map(|note| &note.nicknames);
    let known: HashSet<_> = things
        .chain(cards)
        .chain(neighbours)
        .flat_map(|name| name.parts())
        .map(|part| stem(part))
        .collect();
    let mut missing = Vec::new();
    // What somebody says, or the prose likens a thing to, need not be here.
    for narration in page.text.0.iter().flat_map(|(_, text)| text.split('"').step_by(2)).map(words)
    {
        for start in (0..narration.len())
            .filter(|&at| narration[at].has_article && !is_likeness(&narration[..at]))
        {
            let rest = narration[start + 1..]
                .iter()
                .take_while(|word| word.is_content() && !word.has_article);
            let name = &narration[start..=start + rest.take(LONGEST_NAME - 1).count()];
            let is_known = |word: &Word| {
                known.contains(stem(&word.text))
                    || word.respelt(stem(&word.text)).is(Class::Abstract)
            };
            let is_noun = name.iter().all(|word| word.is_content() && is_english(&word.text))
                && story.vocabulary.card_length(name) == 0;
            let head = name
                .iter()
                .find(|word| !word.is(Class::Adjective))
                .filter(|_| is_noun && !name.iter().any(is_known));
            missing.extend(
                head.map(|head| format!("`{}`", head.text)).filter(|head| !missing.contains(head)),
            );
        }
    }
    let problem = format!(
        "the text of `{}` mentions {}, which can't be examined",
        page.id,
        list(&missing, "and")
    );
    (!missing.is_empty()).then(|| {
        Fault::warning(&page.span, problem, "add each to the scene's things, or to another's names")
    })
}

fn is_likeness(before: &[Word]) -> bool {
    before.last().is_some_and(|word| word.is_any(&[Class::Like, Class::Of]))
}
