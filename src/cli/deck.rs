//! `arcade deck`: tools for the people who draw cards.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use clap::{Arg, ArgMatches, Command};

use super::options::given;
use crate::art::Glyphs;
use crate::art::cards::{Deck, DeckFiles, default_files};
use crate::engine::grammar::count;
use crate::engine::{Failure, files};

const FAULTS_SHOWN: usize = 20;
const PARTIAL_SHOWN: usize = 4;

pub fn command() -> Command {
    let on_folder = |name, about, help| {
        Command::new(name).about(about).arg(Arg::new("DIR").required(true).help(help))
    };
    Command::new("deck")
        .about("Start and check a deck of your own")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands([
            on_folder("new", "Write a commented copy of the deck to edit", "A new or empty folder"),
            on_folder("check", "Find a deck's faults", "A deck's folder, or its name"),
        ])
}

pub fn run(glyphs: Glyphs, matches: &ArgMatches) -> Result<(), Failure> {
    let Some((tool, matches)) = matches.subcommand() else { return Ok(()) };
    let name = given::<String>(matches, "DIR").unwrap_or_default();
    let say = |text: String| Ok(write!(io::stdout(), "{}", glyphs.fit(&text))?);
    if tool == "new" {
        create(Path::new(&name))?;
        return say(next_steps(&name));
    }
    let deck = DeckFiles::read(&name)?;
    if deck.fault_count() > 0 {
        say(reports(&deck, FAULTS_SHOWN))?;
        return Err(Failure::Failed(verdict(&name, &deck, FAULTS_SHOWN)));
    }
    let line = |(file, drawings)| format!("{file}: {}\n", count(drawings, "drawing"));
    say(warnings(&deck, FAULTS_SHOWN) + &deck.contents().map(line).collect::<String>())?;
    let verdict = verdict(&name, &deck, 0);
    let partial: Vec<_> = Deck::from(deck).partly_redrawn().collect();
    partial.iter().take(PARTIAL_SHOWN).try_for_each(|line| say(format!("{line}\n")))?;
    if partial.len() > PARTIAL_SHOWN {
        say(format!("So it is with {}.\n", count(partial.len() - PARTIAL_SHOWN, "more card")))?;
    }
    say(verdict + "\n")
}

pub fn warnings(deck: &DeckFiles, most: usize) -> String {
    deck.warnings().take(most).map(|warning| warning + "\n\n").collect()
}

/// The first few faults, each with an excerpt.
pub fn reports(deck: &DeckFiles, most: usize) -> String {
    deck.reports().take(most).map(|report| report + "\n\n").collect()
}

pub fn verdict(name: &str, deck: &DeckFiles, shown: usize) -> String {
    match deck.fault_count() {
        0 => {
            let warnings = Some(deck.warnings().count()).filter(|&it| it > 0);
            let warned = warnings.map(|it| format!(" {}.", count(it, "warning")));
            let drawings = count(deck.drawings(), "drawing");
            format!("{name}: {drawings}. No faults.{}", warned.unwrap_or_default())
        }
        faults if faults <= shown => format!("{name}: {}.", count(faults, "fault")),
        faults => format!("{name}: {faults} faults, of which the first {shown} are shown."),
    }
}

fn create(folder: &Path) -> Result<(), Failure> {
    let trouble = |error: io::Error| files::unusable(folder, files::cause(&error));
    if folder.is_file() || fs::read_dir(folder).is_ok_and(|mut all| all.next().is_some()) {
        return Err(files::unusable(folder, "it exists already, and is left as it is"));
    }
    if folder.as_os_str().is_empty() {
        return Err(Failure::Unusable("A deck's folder needs a name.".to_owned()));
    }
    fs::create_dir_all(folder).map_err(trouble)?;
    let write = |(name, text): (&str, &str)| {
        fs::File::create_new(folder.join(name))?.write_all(text.as_bytes())
    };
    default_files().try_for_each(write).map_err(trouble)
}

fn next_steps(name: &str) -> String {
    // A bare name that is also a built-in deck's would mean that deck.
    let name =
        if DeckFiles::folder(name).is_some() { name.to_owned() } else { format!("./{name}") };
    let word = if name.contains(' ') { format!("\"{name}\"") } else { name.clone() };
    let file = Path::new(&name).join("large-ascii.txt");
    format!(
        "Wrote {name}, with a file for each size in ASCII and in Unicode.\n\
         Edit it:   {}\n\
         Watch it:  arcade cards JH --size large --ascii --deck {word} --watch\n\
         Check it:  arcade deck check {word}\n\
         Play it:   arcade slapjack --ascii --deck {word}\n",
        file.display()
    )
}
