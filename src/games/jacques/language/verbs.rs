//! Verbs and their synonyms: the shared table, with a story's own added.

use std::collections::{BTreeMap, HashMap};

use super::{ENGLISH, Name, Places, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Verb(usize);

#[derive(Default)]
pub struct Verbs {
    names: Vec<String>,
    /// By their first word.
    synonyms: HashMap<String, Vec<Synonym>>,
}

struct Synonym {
    name: Name,
    verb: Verb,
    kinship: Kinship,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kinship {
    Itself,
    Listed,
    /// Through a `+`.
    Borrowed,
}

/// A verb's row of the table.
struct Entry<'a> {
    head: Option<Name>,
    listed: Vec<Name>,
    borrows: Vec<&'a str>,
}

impl<'a> Entry<'a> {
    fn new(verb: &str, terms: &[&'a str]) -> Self {
        let listed = terms.iter().filter(|term| !term.starts_with('+'));
        Self {
            head: Name::new(verb),
            listed: listed.filter_map(|term| Name::new(term)).collect(),
            borrows: terms.iter().filter_map(|term| term.strip_prefix('+')).collect(),
        }
    }
}

/// The rows that a verb borrows from, directly or through another, the nearest first.
fn lenders<'a>(verb: &str, entries: &'a BTreeMap<&str, Entry<'a>>) -> Vec<&'a Entry<'a>> {
    let (mut family, mut next) = (vec![verb], 0);
    while let Some(&member) = family.get(next) {
        for other in entries.get(member).into_iter().flat_map(|entry| &entry.borrows) {
            if !family.contains(other) {
                family.push(other);
            }
        }
        next += 1;
    }
    family[1..].iter().filter_map(|&member| entries.get(member)).collect()
}

impl Verbs {
    pub fn with(own: &[(String, Vec<String>)]) -> Self {
        let mut table: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        table.extend(
            ENGLISH.verbs.iter().map(|(verb, terms)| (verb.clone(), terms.iter().collect())),
        );
        for (verb, synonyms) in own {
            table
                .entry(verb.to_lowercase())
                .or_default()
                .extend(synonyms.iter().map(String::as_str));
        }
        let entries = table.iter().map(|(verb, terms)| (verb.as_str(), Entry::new(verb, terms)));
        let entries: BTreeMap<&str, Entry> = entries.collect();
        let mut verbs = Self { names: table.keys().cloned().collect(), ..Self::default() };
        for (index, (&name, entry)) in entries.iter().enumerate() {
            verbs.add(entry, Verb(index), [Kinship::Itself, Kinship::Listed]);
            for lender in lenders(name, &entries) {
                verbs.add(lender, Verb(index), [Kinship::Borrowed; 2]);
            }
        }
        verbs
    }

    fn add(&mut self, entry: &Entry, verb: Verb, [head, listed]: [Kinship; 2]) {
        let heads = entry.head.iter().map(|name| (name, head));
        for (name, kinship) in heads.chain(entry.listed.iter().map(|name| (name, listed))) {
            let synonyms = self.synonyms.entry(name.parts()[0].clone()).or_default();
            synonyms.push(Synonym { name: name.clone(), verb, kinship });
        }
    }

    pub fn named(&self, name: &str) -> Option<Verb> {
        self.names.binary_search_by(|known| known.as_str().cmp(name)).ok().map(Verb)
    }

    pub fn name(&self, verb: Verb) -> &str {
        &self.names[verb.0]
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// The first words of every way to say the wanted verbs.
    pub fn spellings(&self, wanted: impl Fn(Verb) -> bool) -> impl Iterator<Item = &str> {
        let is_wanted = move |synonyms: &[Synonym]| synonyms.iter().any(|one| wanted(one.verb));
        self.synonyms.iter().filter(move |(_, all)| is_wanted(all)).map(|(word, _)| word.as_str())
    }

    /// The verb that an author's phrase opens with, and its length in words. A synonym stands for
    /// its verb only if it is listed under no other.
    pub fn opening(&self, words: &[Word]) -> Option<(Verb, usize)> {
        let first = words.first().filter(|word| !word.is_noun)?;
        let opens = |synonym: &&Synonym| synonym.name.opening(words).is_some();
        let rank = |synonym: &Synonym| (usize::MAX - synonym.name.parts().len(), synonym.kinship);
        let fitting: Vec<_> = self.synonyms.get(&first.text)?.iter().filter(opens).collect();
        let best = *fitting.iter().min_by_key(|synonym| rank(synonym))?;
        let is_sole =
            fitting.iter().all(|other| other.verb == best.verb || rank(other) != rank(best));
        is_sole.then_some((best.verb, best.name.parts().len()))
    }

    /// Every verb that the words could be, the closest kin first. The parts of one may be apart
    /// within a clause, as in "pick the key up".
    pub fn found(&self, words: &[Word], forms: &[Vec<String>]) -> Vec<(Verb, Places)> {
        let mut found = Vec::new();
        for (start, word) in words.iter().enumerate().filter(|(_, word)| !word.is_noun) {
            let place = |places: (Places, usize), part: &String| {
                let mut later = (places.1 + 1..words.len()).take(4);
                let at =
                    later.find(|&at| words[at].text == *part && words[at].clause == word.clause)?;
                Some((places.0.with(Places::run(at, 1)), at))
            };
            for synonym in forms[start].iter().filter_map(|form| self.synonyms.get(form)).flatten()
            {
                let mut rest = synonym.name.parts().iter().skip(1);
                if let Some((places, _)) = rest.try_fold((Places::run(start, 1), start), place) {
                    found.push((synonym, places));
                }
            }
        }
        found.sort_by_key(|(synonym, places)| (places.first(), synonym.kinship));

        // There is no "take" in "take off", nor in "take a closer look".
        let examine = self.named("examine");
        let swallows = |part: Places, &(whole, places): &(&Synonym, Places)| {
            let is_look = Some(whole.verb) == examine;
            part.is_part_of(places) && (places.is_run() || is_look)
        };
        let whole =
            found.iter().filter(|(_, part)| !found.iter().any(|other| swallows(*part, other)));
        whole.map(|&(synonym, places)| (synonym.verb, places)).collect()
    }
}
