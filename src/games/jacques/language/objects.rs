//! The words after a verb, as nouns with their roles.

use super::cards::leading_card;
use super::english::{Class, ENGLISH, Role};
use super::sentence::{Noun, Object};
use super::vocabulary::Vocabulary;
use super::words::Word;

pub fn objects(mut words: &[Word], vocabulary: &Vocabulary) -> Vec<Object> {
    let mut objects: Vec<Object> = Vec::new();
    // The preposition that is waiting for its noun, and whether an "and" is.
    let (mut link, mut is_listed) = (None::<(Role, String)>, false);
    while let [word, after @ ..] = words {
        let mut length = 1;
        if let Some((role, taken)) = preposition(words, &objects, vocabulary) {
            // "From under the leg" is a source.
            link = link.filter(|link| link.0 == Role::Source).or(Some((role, word.text.clone())));
            (length, is_listed) = (taken, false);
        } else if word.is_any(&[Class::Joiner, Class::Stop]) {
            is_listed = true;
        } else if let Some(noun) = noun(words, vocabulary) {
            let listed = objects.last().filter(|_| std::mem::take(&mut is_listed));
            let role = match (&link, listed) {
                _ if noun.words.iter().any(|word| word.is_owner) && !after.is_empty() => {
                    Role::Owner
                }
                (Some((role, _)), _) => *role,
                (None, Some(earlier)) => earlier.role,
                (None, None) if objects.last().is_some_and(|last| last.role == Role::Topic) => {
                    Role::Topic
                }
                (None, None) if is_participle(&noun, &objects, vocabulary) => Role::Manner,
                (None, None) => Role::Direct,
            };
            let is_listed = listed.is_some();
            let preposition = link.take_if(|link| role == link.0).map(|link| link.1);
            length = noun.words.len();
            objects.push(Object { role, preposition, noun, is_listed });
        } else if word.is_any(&[Class::Way, Class::Filler]) {
            let role = if word.is(Class::Way) { Role::Way } else { Role::Manner };
            let noun = Noun { words: vec![word.clone()], ..Noun::default() };
            objects.push(Object { role, preposition: None, noun, is_listed: false });
        }
        words = &words[length..];
    }
    settle_roles(&mut objects);
    objects
}

/// The preposition that the words start with, if a noun follows it, and its length.
fn preposition(
    words: &[Word],
    before: &[Object],
    vocabulary: &Vocabulary,
) -> Option<(Role, usize)> {
    let (role, length) = ENGLISH.prepositions.leading(words).next()?;
    let next = words.get(length)?;
    let is_way = words[0].is(Class::Way) && length == 1;
    let has_noun = noun(&words[length..], vocabulary).is_some() || !is_way;
    // In "wipe off the lipstick" nothing comes off anything, and "smell of" has no owner.
    let is_particle = before.is_empty() && (is_way && role == Role::Source || role == Role::Owner);
    let is_name =
        words[0].has_article || vocabulary.name_length(words) > length || leading_card(words).1 > 0;
    (has_noun && !is_particle && !is_name && !next.is(Class::Stop)).then_some((role, length))
}

/// The noun that the words start with: any qualifiers, and then a name, a card or a last word.
fn noun(words: &[Word], vocabulary: &Vocabulary) -> Option<Noun> {
    let ending_at = |qualifiers: usize, length: usize, card| Noun {
        words: words[..qualifiers + length].to_vec(),
        qualifiers,
        card,
    };
    let mut plain = None;
    for (at, word) in
        words.iter().enumerate().take_while(|(at, word)| *at == 0 || !word.has_article)
    {
        let (name, (card, length)) =
            (vocabulary.name_length(&words[at..]), leading_card(&words[at..]));
        let follows_determiner = word.has_article || at > 0 && words[at - 1].is(Class::Determiner);
        let is_grammar = word.is_any(&[Class::Way, Class::Determiner, Class::Preposition]);
        if name > length && (name > 1 || follows_determiner || !is_grammar) {
            return Some(ending_at(at, name, None));
        } else if length > 0 {
            return Some(ending_at(at, length, Some(card)));
        } else if word.is(Class::Relative)
            && words.get(at + 1).is_some_and(|next| next.is(Class::Auxiliary))
        {
            break;
        } else if word.is_owner || word.is_any(&[Class::Pronoun, Class::All]) && at == 0 {
            // "Her" is a pronoun in "give her the key", but not in "take her seat".
            let owned = word.is(Class::Determiner).then(|| noun(&words[1..], vocabulary)).flatten();
            if owned.is_none_or(|owned| owned.words[0].has_article || !owned.words[0].is_content())
            {
                return Some(ending_at(at, 1, None));
            }
        } else if word.is_content() || follows_determiner && word.is(Class::Way) {
            plain = Some(at);
        } else if !word.is(Class::Determiner) || plain.is_some() {
            break;
        }
    }
    plain.map(|at| ending_at(at, 1, None))
}

/// "The thing *sticking* out of his pocket".
fn is_participle(noun: &Noun, before: &[Object], vocabulary: &Vocabulary) -> bool {
    let is_bare = !noun.words[0].has_article && vocabulary.noun_length(&noun.words) == 0;
    !before.is_empty() && is_bare && noun.word().ends_with("ing")
}

/// A direct object is the target of a means, and the means of a target.
fn settle_roles(objects: &mut [Object]) {
    let has = |role| objects.iter().any(|object| object.role == role);
    let settled = if has(Role::Means) {
        Some(Role::Target)
    } else {
        has(Role::Target).then_some(Role::Means)
    };
    let mut direct: Vec<_> =
        objects.iter_mut().filter(|object| object.role == Role::Direct).collect();
    let is_determined = |object: &Object| {
        let first = &object.noun.words[0];
        !object.is_listed && (first.has_article || first.is(Class::Determiner))
    };
    match (&mut direct[..], settled) {
        // "Give the gull the kipper". Without its article, the pair could be either way round.
        ([first, second], _) if is_determined(second) => {
            (first.role, second.role) = (Role::Target, Role::Means);
        }
        (direct, Some(role)) => direct.iter_mut().for_each(|object| object.role = role),
        (_, None) => {}
    }
}
