//! Verbs and their synonyms: the shared table, with a story's own added.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::english::{Class, ENGLISH, terms};
use super::words::{Name, Word, WordSet, stem};

/// The verbs that mean something to the parser itself. Each has a row in `english.toml`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basic {
    Examine,
    Find,
    Take,
    Possess,
    Drop,
    Put,
    Use,
    Play,
    Go,
    Enter,
    Leave,
    Talk,
    Say,
    Ignore,
    Keep,
    Open,
    Close,
    Lock,
    Unlock,
    Light,
    Extinguish,
    Wear,
    Remove,
}

impl Basic {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Examine => "examine",
            Self::Find => "find",
            Self::Take => "take",
            Self::Possess => "possess",
            Self::Drop => "drop",
            Self::Put => "put",
            Self::Use => "use",
            Self::Play => "play",
            Self::Go => "go",
            Self::Enter => "enter",
            Self::Leave => "leave",
            Self::Talk => "talk",
            Self::Say => "say",
            Self::Ignore => "ignore",
            Self::Keep => "keep",
            Self::Open => "open",
            Self::Close => "close",
            Self::Lock => "lock",
            Self::Unlock => "unlock",
            Self::Light => "light",
            Self::Extinguish => "extinguish",
            Self::Wear => "wear",
            Self::Remove => "remove",
        }
    }
}

/// One way to say a verb, with every verb that it can stand for: "slide" is to move and to put.
#[derive(Clone, Debug)]
pub struct Verb {
    spelling: Name,
    /// The closest first.
    senses: Vec<(Arc<str>, VerbMatch)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum VerbMatch {
    Same,
    Synonym,
    /// Through a `+`.
    Borrowed,
    /// Marked `~`: it may mean the verb, so a move that it makes is a guess.
    Loose,
}

impl Verb {
    pub fn text(&self) -> String {
        self.spelling.parts().join(" ")
    }

    pub fn senses(&self) -> impl Iterator<Item = &str> {
        self.senses.iter().map(|(name, _)| &**name)
    }

    pub fn first_word(&self) -> &str {
        &self.spelling.parts()[0]
    }

    fn closeness(&self, verb: Basic) -> Option<VerbMatch> {
        self.senses.iter().find(|sense| &*sense.0 == verb.name()).map(|sense| sense.1)
    }

    pub fn can_mean(&self, verb: Basic) -> bool {
        self.closeness(verb).is_some()
    }

    /// Whether it can mean this with no guessing.
    pub fn surely_means(&self, verb: Basic) -> bool {
        self.closeness(verb).is_some_and(|closeness| closeness != VerbMatch::Loose)
    }

    /// Whether all that follows it is something said.
    pub fn is_speech(&self) -> bool {
        self.can_mean(Basic::Talk) || self.can_mean(Basic::Say)
    }

    /// Whether it adds nothing to a phrase that has no verb: "use the door", "say 1234".
    pub fn is_light(&self) -> bool {
        [Basic::Go, Basic::Say, Basic::Use].into_iter().any(|light| self.surely_means(light))
    }

    /// The verb that this stands for in an author's phrase, if one is closer than any other.
    pub fn meaning(&self) -> Option<&str> {
        self.closest().map(|name| &**name)
    }

    fn closest(&self) -> Option<&Arc<str>> {
        match &self.senses[..] {
            [first, second, ..] if first.1 == second.1 => None,
            senses => senses.first().map(|sense| &sense.0),
        }
    }

    /// How well this, typed, stands for the verb of a phrase. A story has each verb and each
    /// spelling once, so their addresses are enough to compare.
    pub fn stands_for(&self, written: &Self) -> Option<VerbMatch> {
        let sense = |name| self.senses.iter().find(|sense| Arc::ptr_eq(&sense.0, name));
        match written.closest().and_then(sense).map(|sense| sense.1) {
            None | Some(VerbMatch::Loose) if std::ptr::eq(self, written) => {
                Some(VerbMatch::Synonym)
            }
            closeness => closeness,
        }
    }

    /// The places of its words after the first. Its last may come after the object, as in "pick
    /// the key up".
    fn places_in(&self, words: &[Word]) -> Option<Vec<usize>> {
        let is_aside =
            |word: &Word| word.is_any(&[Class::Filler, Class::Adjective, Class::Mine, Class::Back]);
        let run_from = |start: usize| {
            let mut later = words.iter().enumerate().skip(start);
            let place = |part: &String| {
                let (at, word) = later.find(|(_, word)| word.text == *part || !is_aside(word))?;
                (word.text == *part).then_some(at)
            };
            self.spelling.parts()[1..].iter().map(place).collect::<Option<Vec<_>>>()
        };
        let closes = |places: &Vec<usize>| {
            let next = places.last().and_then(|last| words.get(last + 1));
            next.is_none_or(|next| next.is_any(&[Class::Preposition, Class::Filler]))
        };
        let is_particle = |at: &usize| !words[*at].is_content() && !words[*at].has_article;
        let object = (2..words.len()).take_while(|at| !words[at - 1].is(Class::Preposition));
        run_from(1).or_else(|| object.filter(is_particle).filter_map(run_from).find(closes))
    }
}

/// A verb at the start of some words.
pub struct Found<'a> {
    pub verb: &'a Arc<Verb>,
    /// Where its words after the first are.
    places: Vec<usize>,
}

impl Found<'_> {
    pub fn length(&self) -> usize {
        1 + self.places.len()
    }

    /// Those of the words that are the verb's.
    pub fn words(&self, words: &[Word]) -> WordSet {
        words[0].bit | WordSet::of(self.places.iter().map(|&at| &words[at]))
    }

    /// Those of the words that are not.
    pub fn rest(&self, words: &[Word]) -> Vec<Word> {
        let others = words.iter().enumerate().skip(1).filter(|(at, _)| !self.places.contains(at));
        others.map(|(_, word)| word.clone()).collect()
    }
}

#[derive(Default)]
pub struct Verbs {
    /// By their first word, the longest first.
    spellings: HashMap<String, Vec<Arc<Verb>>>,
}

impl Verbs {
    pub fn with(own: &[(String, Vec<String>)]) -> Self {
        let mut table: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        table
            .extend(ENGLISH.verbs.iter().map(|(verb, list)| (verb.clone(), terms(list).collect())));
        for (verb, synonyms) in own {
            let row = table.entry(verb.to_lowercase()).or_default();
            row.extend(synonyms.iter().map(String::as_str));
        }
        let rows: BTreeMap<_, _> =
            table.iter().map(|(verb, row)| (verb.as_str(), synonyms(verb, row))).collect();
        let mut verbs = Self::default();
        for verb in table.keys() {
            let name = Arc::from(verb.as_str());
            for member in family(verb, &table) {
                let nearest = if member == verb { VerbMatch::Same } else { VerbMatch::Borrowed };
                for (spelling, closeness) in rows.get(member).into_iter().flatten() {
                    verbs.add(spelling, &name, nearest.max(*closeness));
                }
            }
        }
        verbs
    }

    /// Makes a verb of a word that is no other's synonym.
    pub fn learn(&mut self, word: &str) {
        if let Some(spelling) = Name::new(word) {
            self.add(&spelling, &word.into(), VerbMatch::Same);
        }
    }

    fn add(&mut self, spelling: &Name, name: &Arc<str>, closeness: VerbMatch) {
        let alike = self.spellings.entry(spelling.parts()[0].clone()).or_default();
        let at = alike.iter().position(|verb| verb.spelling == *spelling).unwrap_or_else(|| {
            let at =
                alike.partition_point(|verb| verb.spelling.parts().len() >= spelling.parts().len());
            alike.insert(at, Arc::new(Verb { spelling: spelling.clone(), senses: Vec::new() }));
            at
        });
        let senses = &mut Arc::make_mut(&mut alike[at]).senses;
        if senses.iter().all(|sense| sense.0 != *name || sense.1 > closeness) {
            senses.retain(|sense| sense.0 != *name);
            senses.insert(
                senses.partition_point(|sense| sense.1 <= closeness),
                (name.clone(), closeness),
            );
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.spellings.values().flatten().flat_map(|verb| verb.senses())
    }

    pub fn first_words(&self) -> impl Iterator<Item = &str> {
        self.spellings.keys().map(String::as_str)
    }

    /// The longest verb that a clause starts with.
    pub fn leading(&self, words: &[Word]) -> Option<Found<'_>> {
        let first = words.first().filter(|first| !first.has_article && !first.is_owner)?;
        let found = |form: &str| {
            self.spellings
                .get(form)?
                .iter()
                .find_map(|verb| Some(Found { verb, places: verb.places_in(words)? }))
        };
        found(&first.text).or_else(|| bases(first, words.len()).iter().find_map(|base| found(base)))
    }
}

/// What "taking" or "takes" may be a form of. By itself, "exits" is a noun.
fn bases(word: &Word, clause_length: usize) -> Vec<String> {
    let text = &word.text;
    match text.strip_suffix("ing").filter(|stem| stem.len() > 1 && stem.is_ascii()) {
        Some(stem) => {
            let (short, last) = stem.split_at(stem.len() - 1);
            let undoubled = short.ends_with(last).then(|| short.to_owned());
            [format!("{stem}e"), stem.to_owned()].into_iter().chain(undoubled).collect()
        }
        None if clause_length > 1 && stem(text) != text => vec![stem(text).to_owned()],
        None => Vec::new(),
    }
}

fn synonyms(verb: &str, row: &[&str]) -> Vec<(Name, VerbMatch)> {
    let listed = row.iter().filter(|term| !term.starts_with('+'));
    let closeness =
        |term: &str| if term.starts_with('~') { VerbMatch::Loose } else { VerbMatch::Synonym };
    let all =
        [(verb, VerbMatch::Same)].into_iter().chain(listed.map(|&term| (term, closeness(term))));
    all.filter_map(|(term, closeness)| Some((Name::new(term)?, closeness))).collect()
}

/// A verb, and those that it borrows from, directly or through another.
fn family<'a>(verb: &'a str, table: &BTreeMap<String, Vec<&'a str>>) -> Vec<&'a str> {
    let (mut family, mut next) = (vec![verb], 0);
    while let Some(&member) = family.get(next) {
        let row = table.get(member).into_iter().flatten();
        for lender in row.filter_map(|term| term.strip_prefix('+')) {
            if !family.contains(&lender) {
                family.push(lender);
            }
        }
        next += 1;
    }
    family
}
