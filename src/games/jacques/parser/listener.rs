//! The conversation: what "it" and "again" mean, and the answer to a question just asked.

use super::Situation;
use super::line::{Line, Noun};
use super::meaning::{Meaning, meaning};
use super::reading::{Understood, read};
use crate::engine::Refusal;
use crate::engine::grammar::count;
use crate::engine::text::yes_or_no;
use crate::games::jacques::language::{Command, ENGLISH, MOST_WORDS, spellings, words};
use crate::games::jacques::story::{Choice, Id};

const NUDGE: &str = "Try a verb and a noun, or type look, cards, options or hint.";

#[derive(Default)]
pub struct Listener {
    it: Option<Noun>,
    last_line: Option<String>,
    /// An offer, a "which?" or a "what?" that the next line may answer.
    question: Option<Meaning>,
}

/// What to say, and then what to do.
#[derive(Default)]
pub struct Heard {
    pub say: Vec<String>,
    /// To be listed with numbers.
    pub options: Vec<String>,
    pub choices: Vec<Id<Choice>>,
    pub command: Option<Command>,
}

impl Listener {
    /// Anything else that happens leaves a question behind.
    pub fn drop_question(&mut self) {
        self.question = None;
    }

    pub fn remember(&mut self, line: &str) {
        self.last_line = Some(line.to_owned());
    }

    pub fn hear(&mut self, here: &Situation, text: &str) -> Result<Heard, Refusal> {
        let Understood { meaning, mended, puzzle, .. } = self.understand(here, text)?;
        let mut heard = Heard::default();
        if !matches!(meaning, Meaning::Offer(_)) {
            heard.say.extend(mended.map(|line| format!("(Taking that as \"{line}\".)")));
        }
        let mut say = |text: String| heard.say.push(text);
        match &meaning {
            Meaning::Choose(choice) => heard.choices.push(*choice),
            Meaning::Several(choices) => heard.choices.clone_from(choices),
            Meaning::Command(command) => heard.command = Some(*command),
            Meaning::Examine(noun) => heard.say.extend(here.describe(*noun)),
            Meaning::Reply(paragraphs) => heard.say.extend_from_slice(paragraphs),
            Meaning::Stock(answer) => say(answer.clone()),
            Meaning::Refrain => say("Very well: you don't. What will you do instead?".into()),
            Meaning::Unfinished(verb) => say(format!("What do you want to {verb}?")),
            Meaning::Offer(choice) => {
                let question =
                    format!("Do you mean \"{}\"? (yes or no)", here.story.choices[*choice].label);
                say(puzzle.into_iter().chain([question]).collect::<Vec<_>>().join(" "));
            }
            Meaning::Which(options) => {
                say("Which do you mean?".into());
                heard.options = options.iter().map(|(name, _)| name.clone()).collect();
            }
            Meaning::Unknown => {
                let why = puzzle.unwrap_or("I can't see how to do that here.".into());
                return Err(Refusal::new(format!("{why} {NUDGE}")));
            }
        }
        self.question = Some(meaning);
        Ok(heard)
    }

    pub fn understand(&mut self, here: &Situation, text: &str) -> Result<Understood, Refusal> {
        let said = spellings(text);
        if !said.iter().any(|word| word.contains(|glyph| glyph != ',')) {
            return Err(Refusal::new(format!("What will you do? {NUDGE}")));
        }
        if said.len() > MOST_WORDS {
            return Err(Refusal::new(format!("That is over {MOST_WORDS} words. {NUDGE}")));
        }
        self.it = self.it.filter(|&noun| here.has(noun)).or(here.subject());
        let question = self.question.clone();
        let answer = answer(question.as_ref(), text, here)?;
        self.question = None;
        let mut understood = match (answer, question) {
            (Some(meaning), _) => Understood::from(meaning),
            (None, Some(Meaning::Unfinished(verb))) if self.is_only_a_noun(&said, here) => {
                return self.understand(here, &format!("{verb} {text}"));
            }
            (None, _) => read(said, here, self.it),
        };
        self.it = understood.noun.or(self.it);
        match understood.meaning {
            Meaning::Command(Command::Again) => {
                let line =
                    self.last_line.take().ok_or(Refusal::new("There is nothing to repeat."))?;
                return self.understand(here, &line);
            }
            Meaning::Command(Command::Back) => understood.meaning = back(here),
            Meaning::Examine(noun) => self.it = Some(noun),
            _ => {}
        }
        match understood.meaning {
            Meaning::Unknown => {}
            // The same number, or another yes, would be a different move next time.
            Meaning::Choose(choice)
                if option_number(text).is_some() || yes_or_no(text) == Some(true) =>
            {
                self.remember(&here.story.choices[choice].label);
            }
            _ if option_number(text).is_some() => {}
            _ => self.remember(text),
        }
        Ok(understood)
    }

    fn is_only_a_noun(&self, said: &[String], here: &Situation) -> bool {
        let line = Line::new(words(said), here, self.it);
        let is_command = matches!(meaning(&line, here), Meaning::Command(_));
        !is_command && !line.nouns.is_empty() && line.verbs.iter().all(|verb| line.is_noun(verb.1))
    }
}

fn back(here: &Situation) -> Meaning {
    let way = here.walks().find(|&walk| here.story.walk(walk) == here.came_from);
    way.map_or_else(|| Meaning::Stock(here.ways_out()), Meaning::Choose)
}

pub fn option_number(text: &str) -> Option<usize> {
    let said = spellings(text);
    let mut said =
        said.iter().filter(|word| !["option", "choice", "number", ","].contains(&word.as_str()));
    said.next().filter(|_| said.next().is_none())?.parse().ok()
}

/// Reads a yes, a no, a number or a choice's id. `None` if the line is none of those.
fn answer(
    question: Option<&Meaning>,
    text: &str,
    here: &Situation,
) -> Result<Option<Meaning>, Refusal> {
    let open: Vec<_> = here.story.open_choices(here.at).collect();
    let options: Vec<Meaning> = match question {
        Some(Meaning::Which(options)) => {
            options.iter().map(|(_, meaning)| meaning.clone()).collect()
        }
        _ => open.iter().copied().map(Meaning::Choose).collect(),
    };
    if let Some(number) = option_number(text) {
        return match number.checked_sub(1).and_then(|index| options.get(index)) {
            Some(option) => Ok(Some(option.clone())),
            None if here.meaning_of(text).is_written() => Ok(None),
            None => Err(Refusal::new(format!(
                "There is no option {number}: the list has {}. Type options to see it.",
                count(options.len(), "option")
            ))),
        };
    }
    Ok(match (question, yes_or_no(text)) {
        (Some(Meaning::Offer(choice)), Some(true)) => Some(Meaning::Choose(*choice)),
        (Some(Meaning::Offer(_) | Meaning::Which(_)), Some(false)) => Some(Meaning::Refrain),
        (Some(Meaning::Which(options)), None) => singled_out(options, text),
        (_, Some(is_yes)) => Some(plain_answer(is_yes, text, here)),
        _ => open
            .into_iter()
            .find(|&choice| here.story.choices[choice].id == text)
            .map(Meaning::Choose),
    })
}

/// The one option whose name has every word of the line: "spades", "the red door".
fn singled_out(options: &[(String, Meaning)], text: &str) -> Option<Meaning> {
    let said = words(&spellings(text));
    let telling: Vec<_> =
        said.iter().filter(|word| word.is_refused || !ENGLISH.is_small(&word.text)).collect();
    let mut fitting = options.iter().filter(|(name, _)| {
        let name = spellings(name);
        telling
            .iter()
            .all(|word| !word.is_refused && word.forms().iter().any(|form| name.contains(form)))
    });
    fitting.next().filter(|_| fitting.next().is_none()).map(|(_, meaning)| meaning.clone())
}

/// A yes or no that answers the story's own question, if it asks one. Otherwise `n` is north.
fn plain_answer(is_yes: bool, text: &str, here: &Situation) -> Meaning {
    let is_north = spellings(text).first().is_some_and(|word| word == "n");
    let (as_typed, in_full) =
        (here.meaning_of(text), here.meaning_of(if is_yes { "yes" } else { "no" }));
    match (as_typed.is_written(), in_full.is_written()) {
        (false, true) => in_full,
        (false, false) if !is_north => {
            Meaning::Stock(format!("Nobody has asked you anything. {NUDGE}"))
        }
        _ => as_typed,
    }
}
