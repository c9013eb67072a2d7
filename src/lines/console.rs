//! The conversation with a player or a script, as text or as JSON.

use std::io::Write;
use std::time::Instant;

use super::feed::{Feed, Typed};
use super::json::Topic;
use super::printer::{Printer, warn};
use crate::arcade::agenda::{Agenda, Headline, Subject};
use crate::arcade::{Arcade, Capture, Reply};
use crate::engine::typed::tidied;
use crate::engine::{Failure, Refusal, text};
use crate::playable::Passage;
use crate::store::Notices;

/// A visit's input and output.
pub struct Console {
    pub feed: Feed,
    pub printer: Printer,
    form: Form,
    /// There is one if objects are wanted: as the output, or by a test.
    draft: Option<Draft>,
    capture: Option<Capture>,
    notices: Notices,
    agenda: Agenda,
    has_bell: bool,
    echoes: bool,
    is_strict: bool,
    /// The number of the latest line.
    number: usize,
    is_blank: bool,
}

enum Form {
    Text {
        /// A prompt is on the terminal, with the cursor after it.
        is_prompting: bool,
    },
    Json,
}

/// The next object, as far as it is known.
#[derive(Default)]
struct Draft {
    say: Vec<String>,
    error: Option<String>,
    /// All that a reader of the text would have met, for a test.
    shown: String,
    is_owed: bool,
}

impl Console {
    pub fn new(arcade: &mut Arcade) -> Self {
        let (is_json, capture) = (arcade.options.json, arcade.streams.capture().cloned());
        let feed = Feed::new(capture.as_ref().map(|capture| &*capture.script));
        arcade.wake = feed.waker();
        Self {
            feed,
            printer: Printer::new(arcade),
            form: if is_json { Form::Json } else { Form::Text { is_prompting: false } },
            draft: (is_json || capture.is_some()).then(Draft::default),
            capture,
            notices: arcade.notices.clone(),
            agenda: arcade.agenda.clone(),
            has_bell: arcade.has_bell(),
            echoes: arcade.surroundings.piped,
            is_strict: arcade.options.strict,
            number: 0,
            is_blank: false,
        }
    }

    pub fn say(&mut self, passages: &[Passage]) -> Result<(), Failure> {
        if let Some(draft) = &mut self.draft {
            let words = passages.iter().map(Passage::words).filter(|words| !words.is_empty());
            draft.say.extend(words.map(|words| self.printer.theme.glyphs.fit(words).into_owned()));
            draft.is_owed = true;
        }
        self.show(passages)
    }

    /// Prints what JSON has no need of, as it has the view.
    pub fn show(&mut self, passages: &[Passage]) -> Result<(), Failure> {
        if let (Some(draft), Some(_)) = (&mut self.draft, &self.capture) {
            draft.shown.extend(passages.iter().map(in_full));
        }
        let Form::Text { is_prompting } = &mut self.form else { return Ok(()) };
        if !passages.is_empty() && std::mem::take(is_prompting) {
            writeln!(self.printer.out)?;
        }
        self.printer.print(passages)
    }

    pub fn ring(&mut self) -> Result<(), Failure> {
        Ok(write!(self.printer.out, "\x07")?)
    }

    pub fn refuse(&mut self, refusal: Refusal, topic: Topic) -> Result<(), Failure> {
        if let Some(draft) = &mut self.draft {
            draft.error = Some(self.printer.theme.glyphs.fit(&refusal.to_string()).into_owned());
            draft.is_owed = true;
        }
        self.show(&[refusal.to_string().into()])?;
        // Editors add blank lines by themselves, so one is no fault in a script.
        if self.is_strict && !self.is_blank {
            self.note(topic)?;
            return Err(Failure::Strict { line: self.number, refusal });
        }
        Ok(())
    }

    /// Prints an object, if anything has happened since the last one.
    pub fn note(&mut self, topic: Topic) -> Result<(), Failure> {
        let Some(draft) = self.draft.as_mut().filter(|draft| draft.is_owed) else { return Ok(()) };
        let Draft { say, error, shown, .. } = std::mem::take(draft);
        let mut object = topic.object(self.number);
        (object.say, object.error) = (say, error);
        let json = text::json(&object)?;
        if let Form::Json = self.form {
            writeln!(self.printer.out, "{json}")?;
        }
        if let Some(capture) = &self.capture {
            let said = self.printer.theme.glyphs.fit(&shown).into_owned();
            let (line, refusal, has_won) = (self.number, object.error, topic.has_won());
            let reply = Reply { line, said, refusal, object: json, has_won };
            capture.captured.borrow_mut().replies.push(reply);
        }
        Ok(())
    }

    /// The next line that is text. The end of the input stops the visit.
    pub fn ask(&mut self, topic: Topic) -> Result<String, Failure> {
        loop {
            if let Some(line) = self.next(topic)? {
                return Ok(line);
            }
            self.prompt(topic)?;
            self.wait(None)?;
        }
    }

    /// Says all that is on the agenda.
    pub fn tell_agenda(&mut self) -> Result<(), Failure> {
        let mut headlines = self.agenda.news();
        headlines.retain(|headline| headline.subject == Subject::TableClosed);
        headlines.extend(self.agenda.headlines());
        self.say(&Vec::from_iter(headlines.iter().map(|it| in_lines(it, Topic::Menu))))
    }

    /// Says what is new on it. Away from the menu, that is only what can't wait.
    fn tell_news(&mut self, topic: Topic) -> Result<(), Failure> {
        for headline in self.agenda.news() {
            if headline.subject.interrupts() && self.has_bell {
                self.ring()?;
            }
            if headline.subject.interrupts() || matches!(topic, Topic::Menu) {
                self.say(&[in_lines(&headline, topic)])?;
            }
        }
        Ok(())
    }

    /// The same as `ask`, but `None` if no line has come yet.
    pub fn next(&mut self, topic: Topic) -> Result<Option<String>, Failure> {
        self.tell_news(topic)?;
        loop {
            self.note(topic)?;
            let Some(mut typed) = self.feed.take() else { return Ok(None) };
            if typed.line.as_ref().is_ok_and(|line| topic.is_free_text(line)) {
                typed.line.clone_from(&typed.whole);
            }
            self.echo(&typed, topic)?;
            match typed.line {
                Ok(line) => return Ok(Some(line)),
                Err(refusal) => self.refuse(refusal, topic)?,
            }
        }
    }

    /// For a test that gives its steps one at a time. A step that is no line gets a reply too.
    pub fn hand_in(
        &mut self,
        number: usize,
        line: Option<&str>,
        topic: Topic,
    ) -> Result<Option<String>, Failure> {
        if let Some(line) = line {
            self.feed.add(number, tidied(Ok(line.into())), Instant::now());
            return self.next(topic);
        }
        self.begin_reply(number);
        Ok(None)
    }

    fn begin_reply(&mut self, number: usize) {
        self.number = number;
        if let Some(draft) = &mut self.draft {
            draft.is_owed = true;
        }
        if let Some(capture) = &self.capture {
            let mut captured = capture.captured.borrow_mut();
            let printed = captured.output.len() + self.printer.out.buffer().len();
            captured.read.push((number, printed));
        }
    }

    fn echo(&mut self, typed: &Typed, topic: Topic) -> Result<(), Failure> {
        self.is_blank = typed.line.as_deref() == Ok("");
        self.begin_reply(typed.number);
        match &mut self.form {
            Form::Json => {}
            Form::Text { .. } if self.echoes => {
                let line = typed.line.as_deref().unwrap_or("...");
                self.printer.row(&format!("{}{line}", prompt(topic)))?;
            }
            Form::Text { is_prompting } => *is_prompting = false,
        }
        Ok(())
    }

    /// At a terminal, shows that a line is awaited. A pipe's prompt comes with its echo.
    pub fn prompt(&mut self, topic: Topic) -> Result<(), Failure> {
        if let Form::Text { is_prompting: is_prompting @ false } = &mut self.form
            && !self.echoes
        {
            *is_prompting = true;
            write!(self.printer.out, "{}", self.printer.theme.glyphs.fit(&prompt(topic)))?;
        }
        Ok(())
    }

    /// Output is flushed only here, just before it could matter, which keeps long scripts quick.
    pub fn wait(&mut self, deadline: Option<Instant>) -> Result<(), Failure> {
        if self.feed.is_spent() {
            return Err(Failure::Stopped);
        }
        self.flush()?;
        self.feed.wait(deadline);
        Ok(())
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        self.printer.out.flush()?;
        // A test's warnings are left for its runner.
        if self.capture.is_none() {
            self.notices.take().iter().for_each(|notice| warn(self.printer.theme.glyphs, notice));
        }
        Ok(())
    }

    pub fn close(&mut self) -> Result<(), Failure> {
        if let Form::Text { is_prompting: true } = self.form {
            writeln!(self.printer.out)?;
        }
        self.flush()
    }
}

fn in_lines(Headline { subject, words, .. }: &Headline, topic: Topic) -> Passage {
    let word = match (subject, topic) {
        (Subject::TableClosed, _) => return words.clone().into(),
        (Subject::TableReady { .. } | Subject::TableWaiting, _) => "table",
        (_, Topic::Lobby(_)) => "look",
        _ => "lobby",
    };
    let first = if matches!(topic, Topic::Menu | Topic::Lobby(_)) { "" } else { "menu and then " };
    format!("{words}. Type {first}{word} to {}.", subject.verb()).into()
}

/// A picture's words as well as its rows, so that a test can look for either.
fn in_full(passage: &Passage) -> String {
    let rows = if let Passage::Picture { rows, .. } = passage { &rows[..] } else { &[] };
    let rows = rows.iter().map(String::as_str).chain([passage.words()]);
    rows.filter(|row| !row.is_empty()).flat_map(|row| [row, "\n"]).collect()
}

fn prompt(topic: Topic) -> String {
    match topic {
        Topic::Menu => "Tokens> ".to_owned(),
        Topic::Lobby(_) => "Lobby> ".to_owned(),
        Topic::Game(active) if active.roster().local.len() > 1 && !active.is_over() => {
            format!("{}> ", active.roster().who(active.presenter.seat()).label())
        }
        Topic::Game(_) | Topic::Question | Topic::Name(_) => "> ".to_owned(),
    }
}
