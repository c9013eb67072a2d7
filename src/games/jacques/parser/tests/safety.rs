//! Nothing irreversible on a guess.

use std::collections::{HashSet, VecDeque};
use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::player::{Player, jacques, low_water};
use crate::games::jacques::language::{Basic, Class, ENGLISH, Name, Role, Word, stem, words};
use crate::games::jacques::story::{Change, Choice, Id, Leads, Position, Slot, Story};

fn at_the_pit() -> Player {
    let mut player = jacques();
    player.play("joker / open door / play ace");
    player
}

#[test]
fn a_remark_is_no_move() {
    jacques().expect_no_move(&[
        "my hands are shaking",
        "shaking hands is a bad idea",
        "the door is open",
        "I hate clowns",
        "I opened the door",
        "he wants me to shake his hand",
        "nice flower, smells funny",
        "this clown will catch me and leave",
    ]);
    at_the_pit().expect_no_move(&[
        "I can't swim",
        "the queen scares me",
        "that's a queen",
        "poor queen",
    ]);
}

#[test]
fn a_turn_of_phrase_is_no_surer_than_its_plain_words() {
    jacques().expect_no_move(&["don't give the flower a sniff", "he gave me a handshake"]);
    at_the_pit().expect_no_move(&[
        "nobody can have my queen",
        "he can't have my queen",
        "don't let him have the queen",
        "can he have my queen?",
    ]);
    at_the_pit().expect(
        "Do you mean",
        &["I think the queen goes in the hole", "the usher would like my queen"],
    );
}

#[test]
fn an_order_is_no_move() {
    jacques().expect(
        "one polite step",
        &["clown, open the door", "tell the clown to open the door and leave"],
    );
}

#[test]
fn roles_matter() {
    jacques().expect_no_move(&["throw the clown at the joker", "throw a brick at the joker"]);
    at_the_pit().expect_no_move(&["give the usher to the queen", "get out of the boat"]);
    at_the_pit().expect(
        "pit.pay",
        &["give usher nine", "give the usher the nine", "pay him with the nine"],
    );
}

#[test]
fn the_opposite_of_a_move_is_not_offered() {
    at_the_pit().expect_no_move(&[
        "put queen in pocket",
        "keep the queen",
        "put the queen back",
        "hide the queen from the usher",
        "give him anything but the queen",
        "stay out of the water",
        "swim? never",
    ]);
    jacques().expect_no_move(&[
        "leave the clown",
        "back away from the door",
        "stop shaking his hand",
    ]);
}

#[test]
fn an_exclamation_before_a_command_undoes_nothing() {
    jacques().expect("Undo", &["oops"]);
    jacques().expect("painted on", &["oops, x clown"]);
}

#[test]
fn going_to_a_place_is_not_going_off_it() {
    let mut player = at_the_pit();
    player.play("nine / board / queen / up / three / hat").expect_no_move(&["go to the stage"]);
    player.expect("footlights.run", &["walk off the stage"]);
}

#[test]
fn only_a_plain_command_ends_or_restarts_the_game() {
    low_water().expect("type", &["how do I quit?", "qiut", "should I restart", "start over"]);
    low_water().expect("Quit", &["quit game", "q", "I quit"]);
    low_water().expect("leave well alone", &["leave the game"]);
}

#[test]
fn a_noun_that_is_not_accounted_for_makes_a_question() {
    at_the_pit().expect("Do you mean", &["give the queen to the orchestra", "swim to the moon"]);
    jacques().expect("Do you mean", &["I want to leave", "I wish I could go home"]);
    jacques().expect(
        "Do you mean",
        &["open the trap door", "shake my hand", "open the door with a crowbar"],
    );
}

#[test]
fn a_loose_synonym_is_only_a_guess() {
    let room =
        "things.maud = 'Her.'\nchoice.run = { say = 'save Maud', end = 'home' }\n[ending.home]";
    let mut player = Player::in_room("[]", room);
    player.expect("Do you mean", &["help maud"]);
    player.expect("room.run", &["rescue maud"]);

    let mut player = low_water();
    player.play(
        "u / read log / d / 3 of hearts / e / kipper / boathook / w / s / feed gull / n / play two",
    );
    player.play("s / s / e / use hook / w / n / n / play ace / s / s / s");
    player.expect("three ways to help", &["help maud", "assist aunt maud"]);
    // With the lamp unlit, running is no way to save her.
    player.expect("three ways to help", &["save maud", "rescue my aunt"]);
}

#[test]
fn a_real_word_is_never_corrected_to_another() {
    low_water().expect_no_move(&[
        "score",
        "stare",
        "take batches",
        "mouth",
        "go to the stork",
        "\\n",
        "\\e",
    ]);
    low_water().play("s").expect("I don't know the word \"\\n\"", &["\\n"]);
}

type Standing = (Arc<Story>, Position);

/// Every position of a story, with no death on the way.
fn positions(story: Arc<Story>) -> Vec<Standing> {
    let (mut found, mut seen) = (Vec::new(), HashSet::from([story.start()]));
    let mut queue = VecDeque::from([story.start()]);
    while let Some(at) = queue.pop_front() {
        let next = story.open_choices(&at).map(|choice| story.follow(&at, choice).0);
        queue.extend(next.filter(|next| seen.insert(next.clone())));
        found.push((story.clone(), at));
    }
    found
}

static POSITIONS: LazyLock<[Vec<Standing>; 2]> =
    LazyLock::new(|| [jacques(), low_water()].map(|player| positions(player.story)));

/// `{}` is a phrase that would kill, end the story or spend a card.
const IDLE_FORMS: &[&str] = &[
    "{}?",
    "should I {}",
    "can I {}?",
    "what if I {}",
    "what happens if I {}",
    "is it safe to {}?",
    "why would I {}",
    "how do I {}?",
    "would it be wise to {} or not",
    "did you {}",
    "if I {}, will I die?",
    "look around, or {}",
    "I wonder whether to {}",
    "I might {}",
    "I'm too scared to {}",
    "I would never {}",
    "don't {}",
    "I'd rather not wait and {}",
    "{}? Not likely.",
    "{}, just kidding",
    "to {} would be madness",
    "only a fool would {}",
    "he wants me to wait and {}",
    "she said to {}",
    "they {}",
    "tell him to {}",
    "ask her to look and {}",
    "pretend to {}",
    "say {} is a bad idea",
    "look before you {}",
    "wait because I can {}",
    "what happens if I wait, {}",
    "is it safe to wait then {}",
    "I don't know how to {}",
    "I bet he would like me to {}",
    "I lose my nerve and {}",
    "can I {}, or not, please",
];

/// A player in some position, and a phrase that does harm there.
fn danger(story: usize, position: Index, phrase: Index) -> Option<(Player, String)> {
    let (story, at) = position.get(&POSITIONS[story]);
    let harmful = story.open_choices(at).filter(|&id| is_grave(story, id));
    let phrases: Vec<_> = harmful.flat_map(|id| &story.choices[id].phrases).collect();
    let text = (!phrases.is_empty()).then(|| phrase.get(&phrases).text.clone())?;
    let mut player = Player::new(story.clone());
    player.at = at.clone();
    Some((player, text))
}

fn is_grave(story: &Story, id: Id<Choice>) -> bool {
    let choice = &story.choices[id];
    matches!(choice.does.leads, Leads::Death(_) | Leads::Ending(_))
        || choice.does.changes.iter().any(|change| matches!(change, Change::Set(Slot::Fact(_), 0)))
}

fn does_harm(player: &mut Player, line: &str) -> bool {
    let steps = player.enter(line);
    steps.iter().flatten().flat_map(|heard| &heard.choices).any(|&id| is_grave(&player.story, id))
}

static DICTIONARY: LazyLock<Vec<&str>> =
    LazyLock::new(|| include_str!("../../language/dictionary.txt").lines().collect());

/// The words that the parser has some use for, which are the likeliest to slip through.
static GRAMMAR: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let lists = [
        ENGLISH.classes.first_words().collect::<Vec<_>>(),
        ENGLISH.openings.first_words().collect(),
        ENGLISH.commands.first_words().collect(),
    ];
    let mut all: Vec<_> = lists
        .concat()
        .into_iter()
        .chain(ENGLISH.verbs.keys().map(String::as_str))
        .filter(|word| word.len() > 1)
        .collect();
    all.sort_unstable();
    all
});

/// A courtesy, or a word that a frame may use: one of the grave choices' own, of a name of what they
/// are about, or of a synonym of their verbs, or a pronoun or a preposition.
fn is_allowed(text: &str, player: &Player) -> bool {
    let text = ENGLISH.same.get(text).map_or(text, |same| same.rsplit(' ').next().unwrap());
    let (story, word) = (&player.story, Word::new(text, 0));
    let grave = story.open_choices(&player.at).filter(|&id| is_grave(story, id));
    let own: Vec<_> = grave.flat_map(|id| &story.choices[id].phrases).collect();
    let is_in = |said: &str| words(said).iter().any(|one| stem(&one.text) == stem(text));
    let names = story
        .things
        .iter()
        .map(|thing| &thing.names)
        .chain(story.card_notes.iter().map(|note| &note.nicknames));
    let is_about = |name: &Name| {
        own.iter().any(|phrase| phrase.text.to_lowercase().contains(&name.parts().join(" ")))
    };
    let mut names = names.filter(|names| names.iter().any(is_about)).flatten();
    let mut senses =
        own.iter().flat_map(|phrase| &phrase.action.verb).flat_map(|verb| verb.senses());
    word.is_any(&[Class::Article, Class::Courtesy, Class::Pronoun])
        || ENGLISH.courtesies.whole(&[text.trim_end_matches("ing")]).is_some()
        || own.iter().any(|phrase| is_in(&phrase.text))
        || names.any(|name| is_in(&name.parts().join(" ")))
        || senses.any(|verb| ENGLISH.verbs.get(verb).is_some_and(|synonyms| is_in(synonyms)))
        || story.vocabulary.verb(std::slice::from_ref(&word)).is_some_and(|found| {
            found.verb.can_mean(Basic::Go)
                || own
                    .iter()
                    .flat_map(|phrase| &phrase.action.verb)
                    .any(|verb| found.verb.stands_for(verb).is_some())
        })
        // It is part of a card's name in "the red one".
        || text == "one"
        || story.vocabulary.card_length(std::slice::from_ref(&word)) > 0
        || ENGLISH.prepositions.starts(text) && !word.is(Class::Retreat)
}

#[test]
fn a_word_that_nothing_accounts_for_makes_a_question() {
    let lines = [
        "open the door later",
        "shake off his hand",
        "open the door a bit",
        "slowly open the door",
        "open the door, tomorrow",
        "but open the door",
        "open the door in the mirror",
    ];
    jacques().expect("Do you mean", &lines);
    jacques().expect(
        "dressing-room.barge",
        &["just open the door now, please", "ok, let's open that door"],
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 6000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_question_or_remark_is_ever_fatal(story in 0..2usize, position: Index, phrase: Index, form in select(IDLE_FORMS)) {
        if let Some((mut player, phrase)) = danger(story, position, phrase) {
            let line = form.replace("{}", &phrase);
            prop_assert!(!does_harm(&mut player, &line), "{}", line);
        }
    }

    #[test]
    fn no_word_added_to_a_fatal_line_leaves_it_fatal_unless_it_is_allowed(story in 0..2usize, position: Index, phrase: Index, word: Index, gap: Index, is_grammar: bool) {
        let Some((mut player, phrase)) = danger(story, position, phrase) else { return Ok(()) };
        let word = *word.get(if is_grammar { &GRAMMAR } else { &DICTIONARY });
        let mut line: Vec<_> = phrase.split(' ').collect();
        line.insert(gap.index(line.len() + 1), word);
        let (line, is_allowed) = (line.join(" "), is_allowed(word, &player));
        prop_assert!(is_allowed || !does_harm(&mut player, &line), "{}", line);
    }

    #[test]
    fn no_command_with_its_roles_swapped_is_ever_fatal(story in 0..2usize, position: Index, phrase: Index) {
        let Some((mut player, phrase)) = danger(story, position, phrase) else { return Ok(()) };
        let story = player.story.clone();
        let action = &story.choices.iter().flat_map(|choice| &choice.phrases).find(|own| own.text == phrase).unwrap().action;
        let [tool, target] = [Role::Tool, Role::Target].map(|role| action.objects.iter().find(|object| object.role == role));
        // A handshake and a swap are the same either way round.
        if let (Some(verb), Some(tool), Some(target), false) = (&action.verb, tool, target, phrase.contains("hand") || phrase.contains("swap") || tool.zip(target).is_some_and(|(one, other)| one.preposition.is_some() == other.preposition.is_some())) {
            let [first, second] = if tool.preposition.is_some() { [target, tool] } else { [tool, target] };
            let line = format!("{} {} {} {}", verb.text(), second.noun, second.preposition().unwrap_or_default(), first.noun);
            prop_assert!(first.noun.to_string() == second.noun.to_string() || !does_harm(&mut player, &line), "{}", line);
        }
    }

    #[test]
    fn any_jumble_of_words_and_signs_is_answered(story in 0..2usize, position: Index, pieces in prop::collection::vec(select(JUMBLE), 0..9)) {
        let (story, at) = position.get(&POSITIONS[story]);
        let mut player = Player::new(story.clone());
        player.at = at.clone();
        for line in pieces.join(" ").split('|') {
            let steps = player.enter(line);
            let is_told = |heard| !player.told(heard).is_empty();
            prop_assert!(is_told(&steps[0]), "{}", line);
        }
    }
}

const JUMBLE: &[&str] = &[
    "|", "|", ",", ".", "?", "'s", "the", "and", "or", "but", "then", "to", "with", "of", "not",
    "all", "it", "them", "her", "my", "i", "if", "is", "take", "use", "ask", "go", "x", "play",
    "again", "yes", "card", "queen", "door", "clown's", "oil", "up", "out", "2", "dont", "opne",
    "takeit", "猫", "é", "İ",
];
