//! Choices and outcomes. One table may be several choices: a version for each code that can be
//! dealt, and for each set of cards that will do.

use super::fields::{Field, Keys};
use super::{Loader, card, id, slug};
use crate::engine::cards::Card;
use crate::engine::grammar::list;
use crate::engine::text::printable;
use crate::games::jacques::language::Phrase;
use crate::games::jacques::story::{
    Change, Choice, Condition, Fact, FactKind, Id, LARGEST_COMBINATION, Leads, Outcome, Prose,
    Slot, Span, Thing, VariableKind,
};

pub const OUTCOME_KEYS: Keys = Keys {
    first: "if unless text set clear gain lose go stage die end",
    second: "add subtract move start stop once then else ask",
};
const CHOICE_KEYS: Keys = Keys { first: "say card otherwise", second: "secret unlisted" };

const MOST_VERSIONS: usize = 1000;
const CARDS: &str = "{cards}";

/// What a choice has before its table is read.
#[derive(Clone, Default)]
pub struct Draft {
    pub id: String,
    pub say: Vec<String>,
    /// More phrases, which give way to any that an author wrote.
    pub implied: Vec<String>,
    pub exists: Condition,
    /// It needs light, unless it asks about the dark.
    pub needs_light: bool,
    pub owner: Option<Id<Thing>>,
    /// Its text is for a table that has none.
    pub does: Outcome,
    pub version: Version,
}

/// What the blanks of a table stand for in one of its choices.
#[derive(Clone, Default)]
pub struct Version {
    /// The end of its id.
    pub suffix: String,
    pub blanks: Vec<(String, String)>,
    pub dealt: Condition,
    pub cards: Vec<Card>,
    /// What `lose = "{cards}"` or `lose = "{thing}"` loses.
    pub played: Vec<Id<Fact>>,
}

impl Version {
    pub fn filled(&self, text: &str) -> String {
        self.blanks.iter().fold(text.to_owned(), |text, (blank, words)| text.replace(blank, words))
    }

    pub fn stands_for(&self, name: &str) -> bool {
        !self.played.is_empty() && self.blanks.iter().any(|blank| blank.0 == name)
    }

    /// Cards that are played together stay a blank, since the player may name them in many ways.
    fn filled_phrase(&self, text: &str) -> String {
        let pieces: Vec<_> = text.split(CARDS).map(|piece| self.filled(piece)).collect();
        pieces.join(&if self.cards.len() > 1 { CARDS.to_owned() } else { self.filled(CARDS) })
    }
}

impl Loader<'_> {
    /// Every `choice.ID` of a table. The draft's id goes before each.
    pub fn choice_tables(&mut self, table: &Field, draft: &Draft) -> Vec<Choice> {
        let (mut all, mut general) = (Vec::new(), Vec::new());
        for field in table.entries() {
            let draft = Draft { id: format!("{}{}", draft.id, id(&field)), ..draft.clone() };
            let versions = self.choices(&field, &self.lit_unless_meant_for_dark(&field, draft));
            let is_any = self.any_of(&field.get("card")).is_some();
            general.extend(versions.iter().map(|_| is_any));
            all.extend(versions);
        }
        let sets: Vec<_> =
            all.iter().map(|choice| (choice.cards.clone(), choice.does.when.clone())).collect();
        let named = || sets.iter().zip(&general).filter(|one| !one.1).map(|one| one.0);
        for (choice, _) in all.iter_mut().zip(&general).filter(|one| *one.1) {
            let rivals =
                named().filter(|rival| rival.0 == choice.cards).map(|rival| !rival.1.clone());
            choice.exists = Condition::all([choice.exists.clone()].into_iter().chain(rivals));
        }
        all
    }

    pub fn add_choices(&mut self, owner: &str, all: Vec<Choice>, field: &Field) -> Vec<Id<Choice>> {
        let add = |choice: Choice| {
            let (id, span) = (format!("{owner}.{}", choice.id), choice.span.clone());
            let added = self.story.choices.add(Choice { id: id.clone(), ..choice });
            if self.story.ids.choices.insert(id.clone(), added).is_some() && self.is_second_format()
            {
                let mut place = field.clone();
                place.span = span;
                place.fault(format!("two choices have the id `{id}`"), "rename one of them");
            }
            added
        };
        all.into_iter().map(add).collect()
    }

    /// A missing table leaves the draft as it is.
    pub fn choices(&mut self, field: &Field, draft: &Draft) -> Vec<Choice> {
        self.allow(field, &[CHOICE_KEYS, OUTCOME_KEYS]);
        let mut all = Vec::new();
        for version in self.versions(field, draft) {
            self.version = version;
            let choice = self.choice(field, draft);
            let alternative = self.alternative(&choice, field, draft);
            all.extend([choice].into_iter().chain(alternative));
        }
        self.version = Version::default();
        all
    }

    fn any_of(&self, played: &Field) -> Option<String> {
        let [only] = &played.members()[..] else { return None };
        only.line()?.strip_prefix("any ").filter(|_| self.is_second_format()).map(str::to_owned)
    }

    fn versions(&self, field: &Field, draft: &Draft) -> Vec<Version> {
        let played = field.get("card");
        let with_cards = |mut cards: Vec<Card>, is_one_of_many: bool| {
            let mut version = draft.version.clone();
            let names = list(cards.iter().map(|card| format!("the {}", card.name())), "and");
            version.blanks.extend(
                (!cards.is_empty() && self.is_second_format()).then(|| (CARDS.into(), names)),
            );
            version
                .suffix
                .extend(cards.iter().filter(|_| is_one_of_many).map(|card| format!("-{card}")));
            cards.sort_unstable();
            cards.dedup();
            Version { cards, ..version }
        };
        let named = if self.is_second_format() { played.members() } else { vec![played.clone()] };
        let mut versions = match self.any_of(&played) {
            Some(name) => {
                self.sets_of(&name, &played).into_iter().map(|set| with_cards(set, true)).collect()
            }
            None => vec![with_cards(
                named.iter().filter_map(|one| card(&one.line()?, one)).collect(),
                false,
            )],
        };
        if named.len() > LARGEST_COMBINATION {
            played.fault(
                "too many cards",
                format!("at most {LARGEST_COMBINATION} can be played together"),
            );
        }
        let said: String = field.get("say").members().iter().filter_map(Field::line).collect();
        for id in self.variables_in(&said) {
            let deal = &self.story.variables[id];
            if deal.kind != VariableKind::Deal || versions.len() * deal.values.len() > MOST_VERSIONS
            {
                let problem = format!("`{{{}}}` can't be in these phrases", deal.name);
                field.get("say").fault(problem, "a phrase can name a deal or two, and no counter");
                break;
            }
            let dealt = |version: &Version, (value, name): &(_, String)| {
                let mut version = version.clone();
                version.suffix += &format!("-{}", slug(name));
                version.blanks.push((format!("{{{}}}", deal.name), name.clone()));
                Version {
                    dealt: version.dealt.and(Condition::is(Slot::Variable(id), *value)),
                    ..version
                }
            };
            let each = |version| deal.values.iter().map(move |value| dealt(version, value));
            versions = versions.iter().flat_map(each).collect();
        }
        versions
    }

    fn choice(&mut self, field: &Field, draft: &Draft) -> Choice {
        let (mut when, played) =
            (draft.does.when.clone().and(self.condition(field)), field.get("card"));
        for card in self.version.cards.clone() {
            if self.any_of(&played).is_none() {
                self.asked(&card.to_string(), &played);
            }
            when = when.and(self.holding(&[card]));
            let fact = self.fact(&card.to_string(), FactKind::Flag);
            self.version.played.push(fact);
        }
        let phrases = self.choice_phrases(field, draft);
        let [text, otherwise] = ["text", "otherwise"].map(|key| self.prose(&field.get(key)));
        let own = self.effects(when, text, field);
        let does = Outcome {
            text: if field.get("text").is_present() { own.text } else { draft.does.text.clone() },
            changes: [&draft.does.changes[..], &own.changes].concat(),
            leads: if own.leads == Leads::Nowhere { draft.does.leads } else { own.leads },
            ..own
        };
        let label = phrases.first().map(|phrase| self.example(&phrase.text)).unwrap_or_default();
        Choice {
            id: format!("{}{}", draft.id, self.version.suffix),
            span: field.key_span.clone(),
            is_secret: self.newer(field, "secret").is_true()
                || self.is_second_format() && phrases.iter().any(Phrase::takes_anything),
            is_unlisted: self.newer(field, "unlisted").is_true(),
            label,
            phrases,
            exists: draft.exists.clone().and(self.version.dealt.clone()),
            owner: draft.owner,
            otherwise,
            does,
            cards: self.version.cards.clone(),
            ..Choice::default()
        }
    }

    /// A choice's `else` is another choice in the same words, for when its conditions fail.
    fn alternative(&mut self, choice: &Choice, field: &Field, draft: &Draft) -> Option<Choice> {
        let mut does = self.sequels(&self.newer(field, "else")).pop()?;
        does.when = Condition::all([
            draft.does.when.clone(),
            self.holding(&choice.cards),
            !choice.does.when.clone(),
            does.when,
        ]);
        let Choice { label, exists, owner, cards, is_secret, .. } = choice;
        Some(Choice {
            id: format!("{}-else", choice.id),
            span: field.get("else").key_span,
            label: label.clone(),
            phrases: self.choice_phrases(field, draft),
            exists: exists.clone(),
            owner: *owner,
            cards: cards.clone(),
            is_secret: *is_secret,
            is_unlisted: choice.is_unlisted,
            does,
            ..Choice::default()
        })
    }

    fn choice_phrases(&self, field: &Field, draft: &Draft) -> Vec<Phrase> {
        let made = |text: &str, span: &Span, is_implied| {
            let mut phrase = Phrase::new(&printable(text), span.clone());
            phrase.is_implied = is_implied;
            phrase
        };
        let mut phrases: Vec<_> =
            draft.say.iter().map(|text| made(text, &field.key_span, false)).collect();
        for say in field.get("say").members() {
            let pattern = self.version.filled_phrase(&say.line().unwrap_or_default());
            phrases.extend(Self::phrases(&pattern, &say));
        }
        phrases.extend(draft.implied.iter().map(|text| made(text, &field.key_span, true)));
        let played = field.get("card");
        let play = match &self.version.cards[..] {
            [] => None,
            [card] => Some(format!("play the {}", card.name())),
            _ => Some(format!("play {CARDS}")),
        };
        phrases.extend(play.map(|text| made(&text, &played.span, !phrases.is_empty())));
        if phrases.is_empty() && !played.is_present() {
            let problem = format!("there is no way to say the choice `{}`", field.key);
            field.at_key().fault(problem, "add say = [\"open the door\"]");
        }
        phrases
    }

    /// A line that a phrase answers to. A wrong number or word is one that the story never uses.
    fn example(&self, phrase: &str) -> String {
        let mut line = self.version.filled(phrase);
        if line.contains('{') && self.is_second_format() {
            let is_unused = |text: &String| !self.file.contains(text);
            let number = (9999..).map(|number: u32| number.to_string()).find(is_unused);
            let word = (2..100).map(|count| format!("x{}", "yz".repeat(count))).find(is_unused);
            line = line.replace("{number}", &number.unwrap_or_default());
            line = line.replace("{word}", &word.unwrap_or_default());
        }
        line
    }

    pub fn outcome(&mut self, field: &Field) -> Outcome {
        let (when, text) = (self.condition(field), self.prose(&field.get("text")));
        let instead = self.sequels(&self.newer(field, "else")).pop().map(Box::new);
        Outcome { instead, ..self.effects(when, text, field) }
    }

    fn effects(&mut self, mut when: Condition, text: Prose, field: &Field) -> Outcome {
        let mut changes = self.all_changes(field);
        if self.newer(field, "once").is_true() {
            let done = self.fact(&format!("once, at byte {}", field.span.start), FactKind::Once);
            when = when.and(!Condition::fact(done));
            changes.push(Change::Set(Slot::Fact(done), 1));
        }
        let mut then = self.sequels(&self.newer(field, "then"));
        then.extend(self.asking_of(&self.newer(field, "ask")));
        Outcome { when, text, changes, then, leads: self.leads(field), instead: None }
    }

    /// Text alone is an outcome that only says something.
    pub fn sequels(&mut self, field: &Field) -> Vec<Outcome> {
        let sequel = |member: &Field| {
            if !member.is_table() {
                return Outcome { text: self.prose(member), ..Outcome::default() };
            }
            self.allow(member, &[OUTCOME_KEYS]);
            self.outcome(member)
        };
        field.members().iter().map(sequel).collect()
    }
}
