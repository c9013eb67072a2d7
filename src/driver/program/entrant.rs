//! An item of `--players`. Only this can hold a command line, and only the flag is read into it.

use std::fmt;
use std::str::FromStr;

use crate::engine::text::player_name;
use crate::engine::{Player, Refusal};

const EXEC: &str = "exec:";

/// Whoever is asked to fill a seat.
#[derive(Clone, Debug)]
pub enum Entrant {
    Own(Player),
    Program(CommandLine),
}

/// A program and its arguments, split as a shell would, though none runs them.
#[derive(Clone, Debug)]
pub struct CommandLine {
    text: String,
    /// As in `NAME=exec:COMMAND`.
    given_name: Option<String>,
    pub program: String,
    pub arguments: Vec<String>,
}

impl Entrant {
    /// A comma within quotes belongs to its command.
    pub fn list(text: &str) -> Result<Vec<Self>, Refusal> {
        let mut items: Vec<String> = Vec::new();
        for piece in text.split(',') {
            match items.last_mut().filter(|item| shell_words::split(item).is_err()) {
                Some(open) => *open += &format!(",{piece}"),
                None => items.push(piece.to_owned()),
            }
        }
        items.iter().map(|item| item.trim().parse()).collect()
    }

    pub fn player(&self) -> Player {
        if let Self::Own(player) = self { *player } else { Player::Program }
    }

    pub fn command(&self) -> Option<&CommandLine> {
        if let Self::Program(command) = self { Some(command) } else { None }
    }
}

impl FromStr for Entrant {
    type Err = Refusal;

    fn from_str(item: &str) -> Result<Self, Refusal> {
        let start = item.to_ascii_lowercase().find(EXEC);
        match start.map(|at| (item[..at].trim(), &item[at + EXEC.len()..])) {
            Some((lead, command)) if lead.is_empty() || lead.ends_with('=') => {
                let name = player_name(lead.trim_end_matches('='))?;
                let given_name = Some(name).filter(|name| !name.is_empty());
                Ok(Self::Program(CommandLine { given_name, ..command.trim().parse()? }))
            }
            _ => match item.parse() {
                Ok(Player::Program) | Err(_) => Err(Refusal::new(
                    "A player is human, easy, normal, hard or master, or exec: and a command. \
                     Put quotes around an argument that has a comma.",
                )),
                Ok(player) => Ok(Self::Own(player)),
            },
        }
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Own(player) => player.fmt(f),
            Self::Program(CommandLine { given_name: Some(name), .. }) => f.write_str(name),
            Self::Program(command) => write!(f, "{EXEC}{}", command.text),
        }
    }
}

impl FromStr for CommandLine {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let words = shell_words::split(text);
        let words = words.map_err(|_| Refusal::new("A quote after exec: is never closed."))?;
        let none = || Refusal::new("exec: needs a command, as in \"exec:python3 bot.py\".");
        let (program, arguments) = words.split_first().ok_or_else(none)?;
        Ok(Self {
            text: text.to_owned(),
            given_name: None,
            program: program.clone(),
            arguments: arguments.to_vec(),
        })
    }
}

impl CommandLine {
    /// What to call it at the table: the name that it was given, or else its command. One that is
    /// too long loses its folders, and then its start, since arguments are what tell bots apart.
    pub fn name(&self) -> String {
        let words = [&self.program].into_iter().chain(&self.arguments);
        let files: Vec<&str> = words.filter_map(|word| word.rsplit('/').next()).collect();
        let shorter = (0..files.len()).map(|dropped| files[dropped..].join(" "));
        let last = files.last().copied().unwrap_or_default();
        let ends = last.char_indices().map(|(at, _)| last[at..].to_owned());
        let names = self.given_name.clone().into_iter().chain([self.text.clone()]).chain(shorter);
        names.chain(ends).find_map(|name| player_name(&name).ok()).unwrap_or_default()
    }
}

#[test]
fn a_list_is_split_at_the_commas_outside_quotes() {
    let list = Entrant::list("exec:./bot 'a,b' c, Hard,EXEC: bots/two").unwrap();
    assert_eq!(list[0].command().unwrap().arguments, ["a,b", "c"]);
    assert_eq!((list.len(), list[2].command().unwrap().name()), (3, "bots/two".to_owned()));
    let named =
        Entrant::list("new = exec:bot -x=1,exec:/usr/bin/python3 bots/deep/ur.py --depth 2")
            .unwrap();
    let names: Vec<String> = named.iter().map(|it| it.command().unwrap().name()).collect();
    assert_eq!(names, ["new", "ur.py --depth 2"]);
    for wrong in ["program,hard", "exec:,hard", "exec:bot 'a,hard", "exec:bot a,b,hard"] {
        assert!(Entrant::list(wrong).is_err(), "{wrong}");
    }
}
