//! Reading the first command of a line, slips and all, and setting the rest aside for later.

use super::deed::Deed;
use super::meaning::Meaning;
use super::nouns::Referent;
use super::situation::Situation;
use super::spelling::{corrections, is_unknown, separated};
use super::stock::stock;
use super::written::{written, written_whole};
use crate::games::jacques::language::{
    Class, Command, ENGLISH, Mood, Noun, Object, Role, Sentence, Word, sentences, words,
};

/// Each costs a reading for every word that it could be, and a line with more is past mending.
const MOST_SLIPS: usize = 6;

/// What pronouns stand for.
#[derive(Clone, Default)]
pub struct Mentioned {
    pub it: Option<Noun>,
    /// The last list, unless something else has been named since.
    pub them: Vec<Object>,
}

pub struct Reading {
    pub meaning: Meaning,
    /// The command that was read. It has none if it was matched word for word.
    pub deed: Option<Deed>,
    /// The words of that command.
    pub text: String,
    pub rest: Option<String>,
    /// The first word that had to be corrected.
    pub slip: Option<String>,
    /// What pronouns stand for afterwards.
    pub mentioned: Mentioned,
}

impl Reading {
    /// A meaning that came from no sentence.
    pub fn of(meaning: Meaning, mentioned: &Mentioned) -> Self {
        let (text, mentioned) = (String::new(), mentioned.clone());
        Self { meaning, deed: None, text, rest: None, slip: None, mentioned }
    }
}

pub fn parse(line: &str, here: &Situation) -> Vec<Sentence> {
    let listens = |object: &Object| Referent::of(&object.noun, None, here).is_person(here);
    sentences(&words(line), line.len(), &here.story.vocabulary, &listens)
}

pub fn read(line: &str, mentioned: &Mentioned, here: &Situation) -> Reading {
    let (mut line, mut slip) = (line.to_owned(), None);
    let mut reading = as_spelt(&line, mentioned, here);
    let mut given_up: Vec<String> = Vec::new();
    for _ in 0..MOST_SLIPS {
        let Some(Deed { sentence, .. }) = &reading.deed else { break };
        let is_new = |word: &&Word| !given_up.contains(&word.text) && is_unknown(word, here);
        let Some(word) = sentence.words.iter().find(is_new).map(|word| word.text.clone()) else {
            break;
        };
        let apart = separated(&word, here);
        let is_slip = apart.is_none();
        let spellings = apart.map_or_else(|| corrections(&word, here), |apart| vec![apart]);
        let lines = spellings.iter().map(|spelling| respelt(&line, sentence, &word, spelling));
        let readings = lines.map(|line| (as_spelt(&line, mentioned, here), line));
        // Of equals the last is taken, and the likeliest spelling comes first.
        if let Some(best) = readings.rev().max_by_key(|(reading, _)| sense(&reading.meaning)) {
            (reading, line) = best;
            slip = slip.or(is_slip.then(|| word.clone()));
        }
        given_up.push(word);
    }
    Reading { slip, ..reading }
}

/// The line with one word of one of its sentences spelt another way.
fn respelt(line: &str, sentence: &Sentence, wrong: &str, right: &str) -> String {
    let spelt = |word: &Word| if word.text == wrong { word.respelt(right) } else { word.clone() };
    let words = Noun { words: sentence.words.iter().map(spelt).collect(), ..Noun::default() };
    format!("{}{words} {}", &line[..sentence.span.start], &line[sentence.span.end..])
}

/// How much sense a meaning makes, for choosing between spellings. A mistyped "don't" still counts.
fn sense(meaning: &Meaning) -> u8 {
    match meaning {
        Meaning::Unknown(_) => 0,
        Meaning::Stock(_) | Meaning::Cannot(_) | Meaning::Missing(_) => 1,
        Meaning::Guess(_) => 2,
        Meaning::Choose(_) | Meaning::Several(_) => 4,
        Meaning::Refrain => 5,
        _ => 3,
    }
}

fn as_spelt(line: &str, mentioned: &Mentioned, here: &Situation) -> Reading {
    let (mut all, mut mentioned) = (parse(line, here), mentioned.clone());
    let whole = (all.len() > 1).then(|| written_whole(&words(line), here)).flatten();
    let is_heard = |sentence: &Sentence| {
        !sentence.is_aside()
            || all.len() == 1
            || written(&Deed::new(sentence.clone(), None, here), here)
                .is_some_and(|meaning| matches!(meaning, Meaning::Choose(_)))
    };
    // A line of nothing but asides is answered for its last refusal or remark.
    let is_refusal = |sentence: &Sentence| sentence.mood != Mood::Remark;
    let at = all
        .iter()
        .position(is_heard)
        .or(all.iter().rposition(is_refusal))
        .or(all.len().checked_sub(1));
    let (Some(at), None) = (at, &whole) else {
        let meaning = whole.unwrap_or(Meaning::Unknown("What will you do?".into()));
        return Reading { text: line.to_owned(), ..Reading::of(meaning, &mentioned) };
    };
    for aside in &all[..at] {
        mentioned.note(&Deed::new(aside.clone(), mentioned.it.as_ref(), here), here);
    }
    let later = all[at + 1..].iter().find(|sentence| is_heard(sentence));
    let mut rest = later.map(|next| hedged(next.mood, &line[next.span.start..]));
    let mut text = line[all[at].span.clone()].trim().to_owned();
    let sentence = with_them(all.swap_remove(at), &mentioned);
    let mut deed = Deed::new(sentence, mentioned.it.as_ref(), here);
    let list = deed.sentence.split_list().filter(|_| !is_one_action(&deed, here));
    if let Some((first, others)) = list {
        let them =
            deed.sentence.objects.iter().filter(|object| object.role == first.objects[0].role);
        mentioned.them = them.cloned().collect();
        let others = hedged(others.mood, &others.to_string());
        rest = Some([Some(others), rest].into_iter().flatten().collect::<Vec<_>>().join(". "));
        text = first.to_string();
        deed = Deed::new(
            Sentence { words: deed.sentence.words, ..first },
            mentioned.it.as_ref(),
            here,
        );
    }
    let meaning = meaning(&deed, here);
    if !matches!(meaning, Meaning::Command(_) | Meaning::Instead(_) | Meaning::Unknown(_)) {
        mentioned.note(&deed, here);
    }
    Reading { meaning, deed: Some(deed), text, rest, slip: None, mentioned }
}

/// What was only wondered about is no surer for being read later.
fn hedged(mood: Mood, text: &str) -> String {
    if mood == Mood::Wondering { format!("maybe {text}") } else { text.to_owned() }
}

/// Whether a list is no list of things to do: "mix the flour and the water", "take all but these".
fn is_one_action(deed: &Deed, here: &Situation) -> bool {
    let has_list = |sentence: &Sentence| sentence.objects.iter().any(|object| object.is_listed);
    let is_written = here.phrases().filter_map(|phrase| here.sentence(phrase)).any(has_list)
        && matches!(written(deed, here), Some(Meaning::Choose(_) | Meaning::Reply(_)));
    is_written || !matches!(deed.mood(), Mood::Command | Mood::Wondering)
}

/// Writes out "them", if it stands for a list.
fn with_them(mut sentence: Sentence, mentioned: &Mentioned) -> Sentence {
    let is_plural =
        |object: &Object| matches!(object.noun.word(), "them" | "those" | "these" | "both");
    if let Some(at) =
        sentence.objects.iter().position(is_plural).filter(|_| mentioned.them.len() > 1)
    {
        let pronoun = sentence.objects[at].clone();
        let each = mentioned.them.iter().enumerate().map(|(n, one)| Object {
            noun: one.noun.clone(),
            is_listed: n > 0,
            ..pronoun.clone()
        });
        sentence.objects.splice(at..=at, each);
        sentence.objects.retain(|object| !object.noun.words[0].is(Class::All));
    }
    sentence
}

pub fn meaning(deed: &Deed, here: &Situation) -> Meaning {
    let Sentence { words: said, command, .. } = &deed.sentence;
    let is_said =
        |own: &[Word]| own.iter().map(|word| &word.text).eq(said.iter().map(|word| &word.text));
    let is_thing =
        || here.things().any(|thing| here.is_present(thing) && here.is_called(thing, said));
    // The story's very words come before a command, and so does its own map.
    let is_own = || here.phrases().any(|phrase| is_said(&phrase.words));
    let command =
        command.filter(|command| !(matches!(command, Command::Map | Command::Score) && is_thing()));
    if let Some(command) = command {
        return is_own()
            .then(|| written(deed, here))
            .flatten()
            .unwrap_or(Meaning::Command(command));
    }
    written(deed, here).unwrap_or_else(|| {
        let text: Vec<_> = said.iter().map(|word| word.text.as_str()).collect();
        match ENGLISH.alone.get(&text.join(" ")) {
            Some(line) => Meaning::Instead(hedged(deed.mood(), line)),
            // "Hook" by itself is the noun, if it is here.
            None if deed.sentence.verb.is_some()
                && deed.sentence.objects.is_empty()
                && said.len() == 1
                && is_thing()
                && !ENGLISH.verbs.contains_key(text[0]) =>
            {
                Meaning::Instead(hedged(deed.mood(), &format!("the {}", text[0])))
            }
            None => stock(deed, here),
        }
    })
}

impl Mentioned {
    pub fn note(&mut self, deed: &Deed, here: &Situation) {
        let is_named = |noun: &Noun| !noun.words[0].is(Class::Pronoun) || noun.words.len() > 1;
        let nouns = deed.arguments().filter(|noun| noun.is_noun() || noun.role() == Role::Topic);
        let mut nouns = nouns.filter(|&noun| !deed.qualifies(noun, here));
        let subject = nouns.clone().find(|noun| noun.referent.is_present(here)).or(nouns.next());
        if let Some(noun) =
            subject.map(|subject| &subject.object.noun).filter(|noun| is_named(noun))
        {
            let is_listed = |one: &Object| one.noun.to_string() == noun.to_string();
            if !self.them.iter().any(is_listed) {
                self.them.clear();
            }
            self.it = Some(noun.clone());
        }
    }
}
