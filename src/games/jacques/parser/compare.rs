//! Comparing an attempt with the actions that an author wrote. The verbs must agree, each of the
//! phrase's objects must be there in its role, and no other object may make it about something else.

use super::attempt::{Argument, Attempt};
use super::mismatch::{Mismatch, Mismatches};
use super::situation::Situation;
use crate::engine::cards::{Card, CardName};
use crate::games::jacques::language::{
    Action, Basic, Blank, Class, Command, ENGLISH, Mood, Noun, Object, Phrase, Role, VerbMatch,
    Word, WordSet, are_alike, is_english,
};

/// So many other words of a topic are put up with for each that the phrase has.
const STRAYS_FOR_A_KEYWORD: usize = 2;

/// An attempt, and the phrases of one choice or reply.
pub struct Comparison<'a> {
    pub attempt: &'a Attempt,
    pub phrases: &'a [Phrase],
    /// What `{cards}` stands for in them. In a reply it is any.
    pub cards: &'a [Card],
    /// An answer changes nothing, so it can be given on less.
    pub is_choice: bool,
    pub here: &'a Situation<'a>,
}

#[derive(Default)]
pub struct Match<'a> {
    pub mismatches: Mismatches,
    /// The phrase's objects, each with the argument that fills it.
    pub pairs: Vec<(&'a Object, Argument<'a>)>,
    /// The one object that the attempt leaves out, and needs.
    pub lacks: Option<&'a Object>,
    /// The attempt's words that the phrase has a use for.
    pub used: WordSet,
    /// The attempt only wonders at what the phrase commands.
    pub is_wondered: bool,
}

impl Match<'_> {
    fn has(&self, argument: Argument) -> bool {
        self.pairs.iter().any(|pair| pair.1.index == argument.index)
    }

    fn has_role(&self, role: Role) -> bool {
        self.pairs.iter().any(|pair| pair.0.role == role)
    }

    fn placed(&self) -> impl Iterator<Item = Argument<'_>> {
        self.pairs.iter().map(|pair| pair.1).filter(|one| one.role() != Role::Manner)
    }

    fn add(&mut self, mismatch: impl IntoIterator<Item = Mismatch>) {
        mismatch.into_iter().for_each(|one| self.mismatches.add(one));
    }
}

impl<'a> Comparison<'a> {
    pub fn best(&self) -> Option<Match<'a>> {
        let each = self.phrases.iter().filter(|phrase| !phrase.is_chain).filter_map(|phrase| {
            let (said, wanted) = (&self.attempt.action, &phrase.action);
            let mut found = self.with(wanted, phrase.is_literal)?;
            found.is_wondered =
                matches!(said.mood, Mood::Wondering | Mood::Question) && said.mood != wanted.mood;
            found.add(phrase.is_implied.then_some(Mismatch::Implied));
            Some(found)
        });
        each.min_by_key(|found| found.mismatches)
    }

    /// Whether any of the phrases names what an argument does, in any role.
    pub fn mentions(&self, argument: Argument) -> bool {
        self.objects().any(|(wanted, object)| {
            object.noun.blank().is_none() && self.names(wanted, object, argument).is_some()
        })
    }

    fn objects(&self) -> impl Iterator<Item = (&'a Action, &'a Object)> {
        self.phrases
            .iter()
            .flat_map(|phrase| phrase.action.objects.iter().map(|object| (&phrase.action, object)))
    }

    fn with(&self, wanted: &'a Action, is_literal: bool) -> Option<Match<'a>> {
        let said = &self.attempt.action;
        let is_statement = |mood| matches!(mood, Mood::Remark | Mood::Question);
        let are_moods_alike = (said.mood == Mood::Refusal) == (wanted.mood == Mood::Refusal)
            && (!is_statement(said.mood) || is_statement(wanted.mood));
        if are_moods_alike && are_alike(&said.words, &wanted.words) {
            // Its blanks and cards still need their arguments.
            let pairs = wanted.objects.iter().zip(self.attempt.arguments()).collect();
            return Some(Match { used: WordSet::ALL, pairs, ..Match::default() });
        }
        let is_agreement = matches!(said.command, Some(Command::Yes | Command::No))
            && said.command == wanted.command;
        let mut found = match is_agreement {
            true => of_kind(Mismatch::Agreement, said.command_words),
            false if !are_moods_alike => return None,
            false if is_statement(wanted.mood) => word_for_word(said, wanted, self.here)?,
            false => self
                .by_meaning(wanted)
                .or_else(|| is_literal.then(|| word_for_word(said, wanted, self.here))?)?,
        };
        found.add([Mismatch::Wording]);
        found.add(
            (!small_words(&wanted.words).eq(small_words(&said.words)))
                .then_some(Mismatch::SmallWords),
        );
        found.add((!self.is_choice).then_some(Mismatch::OnlyAnswers));
        Some(found)
    }

    fn by_meaning(&self, wanted: &'a Action) -> Option<Match<'a>> {
        let said = &self.attempt.action;
        let verb = match said.verb_match(wanted) {
            Some(VerbMatch::Same) => None,
            Some(VerbMatch::Synonym) => Some(Mismatch::Synonym),
            Some(VerbMatch::Borrowed) => Some(Mismatch::BorrowedVerb),
            Some(VerbMatch::Loose) => Some(Mismatch::LooseVerb),
            None if self.is_verb_understood(wanted) => Some(Mismatch::UnsaidVerb),
            None if self.could_do_without_verb(wanted) => Some(Mismatch::OtherVerb),
            None => return None,
        };
        let mut found = Match { used: said.used, ..Match::default() };
        let missing: Vec<_> =
            wanted.objects.iter().filter(|object| !self.fill(wanted, object, &mut found)).collect();
        missing.into_iter().try_for_each(|object| self.excuse(wanted, object, &mut found))?;
        self.attempt.arguments().try_for_each(|argument| self.allow_for(argument, &mut found))?;
        // What is asked for must be all that is wrong: "throw the clown" lacks no Joker.
        let is_in_place = |(object, said): &(&Object, Argument)| {
            object.preposition.is_some() == said.object.preposition.is_some()
        };
        let is_whole = || {
            self.attempt.nouns().all(|noun| found.has(noun)) && found.pairs.iter().all(is_in_place)
        };
        // Without the phrase's verb there is nothing to guess from, but any use of a card gets its answer.
        let is_doubtful = [Mismatch::VagueNoun, Mismatch::ExtraNoun, Mismatch::ExtraHeld]
            .into_iter()
            .any(|one| found.mismatches.has(one));
        let is_founded = match verb {
            Some(Mismatch::OtherVerb) => !is_doubtful && found.lacks.is_none(),
            Some(Mismatch::UnsaidVerb) => !is_doubtful || !self.is_choice && said.verb.is_some(),
            _ => true,
        };
        (is_founded && (found.lacks.is_none() || is_whole())).then(|| {
            found.add(verb);
            found
        })
    }

    /// Whether the phrase's verb goes without saying, or the attempt's adds nothing.
    fn is_verb_understood(&self, wanted: &Action) -> bool {
        let first = || self.attempt.arguments().find(|first| first.role() != Role::Manner);
        let is_tool = |noun: Argument| {
            noun.role() == Role::Tool
                && noun.object.preposition.is_some()
                && noun.referent.is_held(self.here)
        };
        match (&self.attempt.action.verb, &wanted.verb) {
            (said, None) => {
                !wanted.objects.is_empty() && said.as_ref().is_none_or(|said| said.is_light())
            }
            (None, _) if wanted.means(Basic::Play) => first().is_some_and(|first| {
                first.referent.card.is_some() || first.referent.group.is_some()
            }),
            (None, _) => first().is_some_and(|first| match first.role() {
                Role::Target | Role::Route => {
                    first.object.preposition.is_some()
                        && wanted.can_mean(Basic::Go)
                        && !wanted.objects.is_empty()
                }
                role => role == Role::Way && wanted.means(Basic::Go),
            }),
            // To hit the clown with the Joker is to use it on him.
            (Some(said), _) => {
                self.attempt.action.objects.len() > 1
                    && (wanted.means(Basic::Play) || wanted.means(Basic::Use))
                    && !said.can_mean(Basic::Examine)
                    && !said.can_mean(Basic::Go)
                    && self.attempt.nouns().count() > 1
                    && self.attempt.nouns().any(is_tool)
            }
        }
    }

    /// To name the very tool and the very target is to have the idea, whatever the verb.
    fn could_do_without_verb(&self, wanted: &Action) -> bool {
        let is_passive = |verb| self.attempt.action.can_mean(verb);
        self.is_choice
            && self.attempt.action.objects.len() > 1
            && wanted.has_role(Role::Tool)
            && wanted.objects.iter().filter(|object| object.is_noun()).count() > 1
            && ![Basic::Examine, Basic::Talk, Basic::Ignore, Basic::Keep]
                .into_iter()
                .any(is_passive)
    }

    /// Finds the argument for one of the phrase's objects.
    fn fill(&self, wanted: &Action, object: &'a Object, found: &mut Match<'a>) -> bool {
        let able =
            self.attempt.arguments().filter(|&one| !found.has(one) && self.plays(one, object));
        let named = able.filter_map(|one| Some((one, self.names(wanted, object, one)?)));
        let Some((said, mismatch)) =
            named.min_by_key(|(one, mismatch)| (mismatch.is_some(), one.role() != object.role))
        else {
            return false;
        };
        let is_only_clue = said.referent.is_assumed
            && !object.noun.is(Class::Pronoun)
            && self.attempt.nouns().count() == 1;
        let is_stretched =
            said.object.preposition() != object.preposition() || said.role() != object.role;
        found.add(
            [
                mismatch,
                is_only_clue.then_some(Mismatch::VagueNoun),
                is_stretched.then_some(Mismatch::Preposition),
            ]
            .into_iter()
            .flatten(),
        );
        // Of several topics, the first is what is asked about.
        let is_earlier = |one: Argument| {
            one.role() == Role::Topic && one.index < said.index && one.noun().head()[0].is_content()
        };
        found.add(
            (object.role == Role::Topic && self.attempt.arguments().any(is_earlier))
                .then_some(Mismatch::KnownExtra),
        );
        // To ask about somebody is not to talk to them.
        found.add(
            (object.role == Role::Object
                && said.role() == Role::Topic
                && said.object.preposition.is_some())
            .then_some(Mismatch::KnownExtra),
        );
        found.used |= used_by(object, said);
        found.pairs.push((object, said));
        true
    }

    /// Whether an argument's role is the one that an object has. Authors and players both leave out
    /// prepositions, so a plain object can stand for most.
    fn plays(&self, said: Argument, wanted: &Object) -> bool {
        let is_held = || said.referent.is_held(self.here);
        match (wanted.role, said.role()) {
            (one, other) if one == other => true,
            (Role::Way, _) | (_, Role::Way) => false,
            (Role::Manner, _) | (_, Role::Manner) => true,
            // Nothing is played by having something else thrown at it.
            (Role::Object, Role::Target) => {
                said.object.preposition.is_none() || !is_held() || self.attempt.nouns().count() == 1
            }
            (Role::Object, Role::Source) => said.object.is_framed && !said.object.is_place,
            (Role::Object, Role::Tool | Role::Route | Role::Topic) => true,
            (Role::Target | Role::Route, Role::Object | Role::Target | Role::Route) => true,
            // "Leave Maud" is not "leave with Maud".
            (Role::Tool, Role::Object) => wanted.preposition.is_none() || is_held(),
            (Role::Topic, Role::Object) => {
                !said.referent.is_person(self.here) && !said.noun().is(Class::Pronoun)
            }
            _ => false,
        }
    }

    /// `Some` if an argument is what an object names, with how it falls short.
    fn names(&self, wanted: &Action, object: &Object, said: Argument) -> Option<Option<Mismatch>> {
        let (here, referent) = (self.here, said.referent);
        let is_number = || said.noun().head()[0].text.bytes().all(|byte| byte.is_ascii_digit());
        let mismatch = match (object.noun.blank(), &referent.group) {
            (Some(Blank::Cards), Some(group)) => {
                let is_owned = |card: &Card| here.story.owns(*card, here.at);
                (self.cards.is_empty()
                    || group.fits(self.cards)
                        && (!self.is_choice || self.cards.iter().all(is_owned)))
                .then_some(None)?
            }
            (Some(Blank::Cards), None) | (_, Some(_)) => return None,
            (Some(Blank::Word), _) => {
                return (!referent.is_assumed).then_some(Some(Mismatch::AnyWord));
            }
            (Some(Blank::Number), _) => return is_number().then_some(Some(Mismatch::AnyWord)),
            (Some(Blank::Card), _) => {
                referent.cards(here).next().map(|_| Some(Mismatch::AnyThing))?
            }
            (Some(Blank::Thing), _) => {
                referent.present(here).next().map(|_| Some(Mismatch::AnyThing))?
            }
            _ if object.noun.card.and_then(CardName::card).is_some()
                && referent.things.is_empty() =>
            {
                self.is_same_card(wanted, object, said)?
            }
            _ => self
                .is_same_card(wanted, object, said)
                .or_else(|| self.is_same_noun(object, said))?,
        };
        let is_odd = |word: &Word| {
            referent.odd.has(word) && !object.noun.has(&word.text) && object.role != Role::Topic
        };
        // No adjective makes a card that is named in full any other card.
        let is_exact = referent.card.and_then(CardName::card).is_some() && referent.is_held(here);
        Some(if !is_exact && said.noun().words.iter().any(is_odd) {
            Some(Mismatch::VagueNoun)
        } else {
            mismatch
        })
    }

    fn is_same_card(
        &self,
        wanted: &Action,
        object: &Object,
        said: Argument,
    ) -> Option<Option<Mismatch>> {
        let (card, described) = (object.noun.card?.card()?, said.referent.card?);
        // An answer about playing a card is for one that is held.
        let may_be_elsewhere =
            self.is_choice || wanted.can_mean(Basic::Take) || object.role == Role::Topic;
        match (self.here.hand.contains(&card), described.is_blank()) {
            (true, true) => Some(
                (self.here.hand.len() > 1 || said.referent.is_fixture(self.here))
                    .then_some(Mismatch::VagueNoun),
            ),
            (is_held, false) => {
                ((is_held || may_be_elsewhere) && described.fits(card)).then_some(None)
            }
            (false, true) => None,
        }
    }

    /// "Door" may be "the red door", but "the blue door" isn't.
    fn is_same_noun(&self, object: &Object, said: Argument) -> Option<Option<Mismatch>> {
        let (wanted, referent) = (&object.noun, said.referent);
        let is_keyword = || {
            said.noun().words.windows(wanted.words.len()).any(|row| are_alike(row, &wanted.words))
        };
        if object.role == Role::Topic && is_keyword() {
            return Some(None);
        }
        let is_thing =
            referent.things.iter().any(|&thing| self.here.is_called(thing, wanted.name()));
        let nouns = || referent.antecedent.iter().chain([said.noun()]);
        let noun = nouns()
            .find(|noun| are_alike(noun.head(), wanted.head()))
            .or(nouns().next().filter(|_| is_thing))?;
        if let (Some(owner), Some(other)) = (&wanted.owner, &noun.owner) {
            let is_same = |&thing: &_| {
                self.here.is_called(thing, owner.name()) && self.here.is_called(thing, other.name())
            };
            (are_alike(owner.head(), other.head())
                || self.here.things().any(|thing| is_same(&thing)))
            .then_some(())?;
        }
        let adjectives =
            &wanted.words[..if is_thing { wanted.qualifiers } else { wanted.words.len() - 1 }];
        let has_more = |words: &[Word], other: &Noun| {
            words.iter().any(|word| word.is_content() && !other.has(&word.text))
        };
        match (has_more(adjectives, noun), has_more(&noun.words[..noun.words.len() - 1], wanted)) {
            (true, true) => None,
            (true, false) => Some(Some(Mismatch::VagueNoun)),
            (false, _) => {
                Some((!are_alike(noun.head(), wanted.head())).then_some(Mismatch::Synonym))
            }
        }
    }

    /// Allows for an object of the phrase that the attempt leaves out. `None` if it can't do without.
    fn excuse(&self, wanted: &Action, object: &'a Object, found: &mut Match<'a>) -> Option<()> {
        let has_noun =
            found.pairs.iter().any(|pair| !matches!(pair.0.role, Role::Way | Role::Manner));
        let (is_going, word) = (wanted.can_mean(Basic::Go), &object.noun.words[0]);
        let mismatch = match object.role {
            Role::Manner => Mismatch::VagueNoun,
            Role::Source if has_noun => Mismatch::LeftOut,
            // "Go to the stage" is not "go off the stage".
            Role::Way if is_going && word.is(Class::Retreat) && !found.has_role(Role::Target) => {
                return None;
            }
            Role::Way if has_noun && (is_going || word.is(Class::Preposition)) => Mismatch::LeftOut,
            Role::Target | Role::Object if is_going && found.has_role(Role::Way) => {
                Mismatch::LeftOut
            }
            Role::Object if found.has_role(Role::Topic) => Mismatch::LeftOut,
            Role::Tool | Role::Target | Role::Under
                if has_noun && self.is_choice && found.lacks.replace(object).is_none() =>
            {
                Mismatch::Lack
            }
            _ => return None,
        };
        found.add([mismatch]);
        Some(())
    }

    /// Allows for an argument that the phrase has no place for. `None` if it changes the subject.
    fn allow_for(&self, said: Argument<'a>, found: &mut Match<'a>) -> Option<()> {
        if found.has(said) || said.noun().is(Class::Courtesy) && said.role() == Role::Manner {
            return Some(());
        }
        // "Pour the oil in", where a phrase says in what.
        if said.role() == Role::Way
            && self
                .objects()
                .any(|(_, object)| object.preposition() == Some(&said.noun().words[0].text))
        {
            found.used |= said.noun().words[0].bit;
        }
        let known = self.known_as(said, found);
        let mismatch = match said.role() {
            Role::Except if self.mentions(said) => return None,
            _ if known.is_some() => Mismatch::KnownExtra,
            Role::Except | Role::Manner => Mismatch::StrayWord,
            Role::Way => self.extra_way(said, found)?,
            Role::Topic => self.extra_topic(found)?,
            _ if said.object.is_place => Mismatch::KnownExtra,
            _ => self.extra_noun(said, found)?,
        };
        let preposition = said
            .object
            .preposition
            .as_ref()
            .filter(|_| said.role() == Role::Except || self.is_true_place(said));
        found.used |= known
            .map(|object| used_by(object, said))
            .or(preposition.map(|one| one.words | said.referent.used))
            .unwrap_or_default();
        found.add([mismatch]);
        Some(())
    }

    /// Whether it says where the noun before it is, as the prose does: "the gull on the henhouse".
    fn is_true_place(&self, said: Argument) -> bool {
        let before = self.attempt.nouns().take_while(|noun| noun.index < said.index).last();
        let sentence = || self.here.mention(&[&said.noun().head()[0]]);
        said.object.is_place
            && before.zip(sentence()).is_some_and(|(noun, sentence)| {
                sentence.to_lowercase().contains(&noun.noun().head()[0].text)
            })
    }

    /// The object of another of the phrases that an argument is, in the role that it has.
    fn known_as(&self, said: Argument, found: &Match) -> Option<&'a Object> {
        let is_it = |(wanted, object): &(&Action, &Object)| {
            let is_in_role = match (object.role, said.role()) {
                (Role::Object, Role::Tool)
                    if !self.cards.is_empty()
                        && (object.noun.card.is_some() || object.noun.blank().is_some()) =>
                {
                    true
                }
                (Role::Object, _) => {
                    self.attempt.action.verb_match(wanted).is_some() && self.plays(said, object)
                }
                (Role::Target | Role::Tool, Role::Object) => found.placed().next().is_some(),
                (one, other) => one == other,
            };
            is_in_role
                && matches!(self.names(wanted, object, said), Some(None | Some(Mismatch::Synonym)))
        };
        self.objects().find(is_it).map(|pair| pair.1)
    }

    /// "Climb down" isn't "climb" where that goes up, and "jump off the boat" may not be boarding it.
    fn extra_way(&self, said: Argument, found: &Match) -> Option<Mismatch> {
        let way = &said.noun().words[0];
        let is_opposite = |other: &Word| {
            other.is(Class::Compass) && way.is(Class::Compass)
                || ENGLISH.opposites.iter().any(|pair| *pair == [&*other.text, &*way.text])
        };
        let is_retreat = way.is(Class::Retreat)
            && found.placed().any(|noun| noun.referent.is_fixture(self.here));
        let mut ways = self
            .objects()
            .filter(|(_, object)| object.role == Role::Way)
            .flat_map(|(_, own)| &own.noun.words);
        (!ways.any(is_opposite)).then_some(if way.is(Class::Compass) || is_retreat {
            Mismatch::ExtraNoun
        } else {
            Mismatch::StrayWord
        })
    }

    /// One keyword among many other words is not what is being talked about.
    fn extra_topic(&self, found: &Match) -> Option<Mismatch> {
        let mut topics = found
            .pairs
            .iter()
            .filter(|pair| pair.1.role() == Role::Topic && pair.0.role == Role::Topic);
        let Some((wanted, _)) = topics.next() else { return Some(Mismatch::ExtraNoun) };
        let all = self.attempt.arguments().filter(|one| one.role() == Role::Topic);
        let counts = |one: &Argument| {
            one.noun().head()[0].is_content()
                && !one.noun().head()[0].is_any(&[Class::Generic, Class::Adjective])
        };
        let (keywords, strays): (Vec<_>, Vec<_>) =
            all.filter(counts).partition(|&one| found.has(one) || self.mentions(one));
        let is_enough = wanted.noun.blank().is_some()
            || strays.len()
                <= STRAYS_FOR_A_KEYWORD
                    * keywords.len().max(usize::from(!wanted.noun.is(Class::Speaker)));
        is_enough.then_some(Mismatch::StrayWord)
    }

    /// The King takes the kipper's place in "feed the gull the King", and "drink the ink" isn't "drink".
    fn extra_noun(&self, said: Argument, found: &Match) -> Option<Mismatch> {
        let (here, referent, is_alone) =
            (self.here, said.referent, found.placed().next().is_none());
        let is_any_card = referent.card.is_some_and(CardName::is_blank);
        let is_same = |noun: Argument| {
            is_any_card && noun.referent.card.is_some()
                || noun.referent.present(here).any(|thing| referent.things.contains(&thing))
        };
        if found.placed().any(is_same) {
            return Some(Mismatch::StrayWord);
        }
        let is_portable = referent.is_held(here)
            || referent.things.iter().any(|&thing| here.thing(thing).held.is_some());
        let is_absent_card =
            referent.card.and_then(CardName::card).is_some() && !referent.is_present(here);
        let is_missing = || {
            let head = &said.noun().head()[0];
            !referent.is_present(here)
                && here.story.vocabulary.noun_length(said.noun().name()) > 0
                && here.mention(&[head]).is_none()
        };
        let is_rival = match said.role() {
            Role::Object | Role::Target if referent.is_away(here) => true,
            Role::Tool | Role::Object if is_absent_card => true,
            // An answer about what is here would be false of what was aimed at.
            Role::Target if !self.is_choice && is_missing() => true,
            Role::Tool => self.is_choice && is_portable,
            Role::Object if self.is_choice => referent.is_held(here) || is_alone,
            _ => !self.is_choice && is_alone && referent.is_present(here),
        };
        (!is_rival).then_some(
            match (referent.is_held(here), referent.is_present(here) || is_alone) {
                (true, _) => Mismatch::ExtraHeld,
                (false, true) => Mismatch::ExtraNoun,
                (false, false) => Mismatch::UnknownNoun,
            },
        )
    }
}

/// The words of an argument that an object accounts for. A preposition must be the phrase's kind, or
/// one that the verb's frames have.
fn used_by(object: &Object, said: Argument) -> WordSet {
    let is_alike = |role| object.preposition.as_ref().is_some_and(|own| own.role == role);
    let preposition =
        said.object.preposition.iter().filter(|one| said.object.is_framed || is_alike(one.role));
    let is_open = matches!(object.noun.blank(), Some(Blank::Word | Blank::Number));
    let phrase = [&object.noun]
        .into_iter()
        .chain(object.noun.owner.as_deref())
        .flat_map(|noun| noun.words.iter().chain(&noun.clause));
    let is_wanted = |word: &&Word| is_open || phrase.clone().any(|own| are_alike(&[own], &[word]));
    let words = [said.noun()]
        .into_iter()
        .chain(said.noun().owner.as_deref())
        .flat_map(|noun| noun.words.iter().chain(&noun.clause));
    preposition.fold(said.referent.used | WordSet::of(words.filter(is_wanted)), |used, one| {
        used | one.words
    })
}

fn of_kind<'a>(mismatch: Mismatch, used: WordSet) -> Match<'a> {
    let mut found = Match { used, ..Match::default() };
    found.add([mismatch]);
    found
}

fn small_words(words: &[Word]) -> impl Iterator<Item = &str> {
    words.iter().filter(|word| !word.is_content()).map(|word| word.text.as_str())
}

/// A literal phrase fits an action that has its words in a row, and no English that matters beside them.
fn word_for_word<'a>(said: &Action, wanted: &Action, here: &Situation) -> Option<Match<'a>> {
    let row =
        said.words.windows(wanted.words.len().max(1)).find(|row| are_alike(row, &wanted.words))?;
    // A formula can be said or used, but to say "plant the Three" is not to plant it.
    let is_formula =
        wanted.objects.iter().all(|one| here.story.vocabulary.noun_length(&one.noun.words) == 0);
    let is_light = said
        .verb
        .as_ref()
        .is_none_or(|verb| verb.is_light() && is_formula || said.verb_match(wanted).is_some());
    let mut found = of_kind(
        Mismatch::BorrowedVerb,
        WordSet::of(row) | if is_light { said.used } else { WordSet::NONE },
    );
    let used = found.used;
    for word in said.words.iter().filter(|word| word.is_content() && !used.has(word)) {
        (!is_english(&word.text)).then(|| found.add([Mismatch::UnknownNoun]))?;
    }
    Some(found)
}
