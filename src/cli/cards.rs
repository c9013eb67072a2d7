//! `arcade cards`: prints card art, once or whenever a deck is saved.

use std::io::{self, Write};
use std::thread;
use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, Command};

use super::deck;
use super::options::{given, switch};
use crate::arcade::{Arcade, Colouring};
use crate::art::cards::{self, Deck, DeckFiles, RenderedCard, Row, Size};
use crate::engine::Failure;
use crate::engine::cards::Face;

/// How often `--watch` looks at the files. Asking works on every kind of disk, and with editors that
/// save by renaming.
const WATCH_INTERVAL: Duration = Duration::from_millis(100);
/// More would push the first off a small screen.
const FAULTS_WATCHED: usize = 2;

pub fn command() -> Command {
    let card = Arg::new("card").value_name("CARD").action(ArgAction::Append).help(
        "JH, 10s, \"queen of spades\", joker, back, or a group: jacks, hearts, courts [default: all]",
    );
    let size = Arg::new("size").long("size").value_name("SIZE").help("How large to draw them");
    Command::new("cards").about("Print card art").args([
        card,
        size.value_parser(Size::ALL.map(Size::name)).ignore_case(true).default_value("medium"),
        switch("inspect", "Add rulers, and each glyph's code point and width"),
        switch("explain", "Show the steps that make each card").conflicts_with("inspect"),
        switch("svg", "Print an SVG picture, in colour unless --color is never"),
        switch("watch", "Draw again whenever a file of the --deck is saved").conflicts_with("svg"),
    ])
}

pub fn run(arcade: &mut Arcade, matches: &ArgMatches) -> Result<(), Failure> {
    let names: Vec<_> = matches.get_many::<String>("card").into_iter().flatten().cloned().collect();
    let faces = cards::named(&names.join(" "))?;
    if matches.get_flag("watch") && arcade.streams.capture().is_none() {
        return watch(arcade, matches, &faces);
    }
    arcade.open_flagged_deck()?;
    let rows = rows(arcade, matches, &arcade.deck, &faces);
    let text = match matches.get_flag("svg") {
        true => cards::svg_of(&rows, arcade.options.colouring != Colouring::Never),
        false => printed(arcade, &rows),
    };
    Ok(arcade.streams.output().write_all(text.as_bytes())?)
}

fn rows(arcade: &Arcade, matches: &ArgMatches, deck: &Deck, faces: &[Face]) -> Vec<Row> {
    let (size, glyphs, columns) =
        (size(matches), arcade.theme().glyphs, arcade.surroundings.columns());
    let each = |study: &dyn Fn(RenderedCard) -> Vec<Row>| {
        let studies = faces.iter().map(|&face| study(RenderedCard::of(deck, face, size, glyphs)));
        studies.collect::<Vec<_>>().join(&Row::new())
    };
    if matches.get_flag("explain") {
        each(&|card| card.explanation(glyphs, columns))
    } else if matches.get_flag("inspect") {
        each(&|card| card.inspection().iter().map(|line| cards::words(line)).collect())
    } else {
        deck.rows(faces, size, glyphs, columns.into())
    }
}

fn size(matches: &ArgMatches) -> Size {
    let wanted = given::<String>(matches, "size").unwrap_or_default();
    let size = Size::ALL.into_iter().find(|size| size.name().eq_ignore_ascii_case(&wanted));
    size.unwrap_or(Size::Medium)
}

fn printed(arcade: &Arcade, rows: &[Row]) -> String {
    let coloured = arcade.theme().coloured();
    rows.iter().map(|row| cards::printed(row, coloured) + "\n").collect()
}

/// Runs until it is interrupted, or its reader has gone. It changes no mode of the terminal, so it
/// has nothing to put back.
fn watch(arcade: &Arcade, matches: &ArgMatches, faces: &[Face]) -> Result<(), Failure> {
    let name = &arcade.find_deck(arcade.deck_name())?;
    let folder = DeckFiles::folder(name).ok_or_else(|| {
        let advice = "Name one with --deck DIR; `arcade deck new DIR` writes one.";
        Failure::Unusable(format!("--watch needs a deck in a folder. {advice}"))
    })?;
    DeckFiles::paths(&folder)?;
    let state = || {
        let stamp = |path: std::path::PathBuf| {
            let stamp = path.metadata().ok().map(|it| (it.modified().ok(), it.len()));
            (path, stamp)
        };
        let paths = DeckFiles::paths(&folder).unwrap_or_default();
        (paths.into_iter().map(stamp).collect::<Vec<_>>(), arcade.surroundings.columns())
    };
    let clear = if arcade.surroundings.capable { "\x1b[H\x1b[2J" } else { "" };
    loop {
        let shown = state();
        let (frame, glyphs) = (frame(arcade, matches, faces), arcade.theme().glyphs);
        let footer = format!("Watching {name}. Save a file to see the change; Ctrl-C stops.");
        writeln!(io::stdout(), "{clear}{frame}\n{}", glyphs.fit(&footer))?;
        while state() == shown {
            thread::sleep(WATCH_INTERVAL);
        }
    }
}

/// The cards, or in their place what is wrong with the deck.
fn frame(arcade: &Arcade, matches: &ArgMatches, faces: &[Face]) -> String {
    let (name, glyphs) = (arcade.deck_name(), arcade.theme().glyphs);
    let found = arcade.find_deck(name).map_err(Failure::from);
    let trouble = match found.and_then(|deck| DeckFiles::read(&deck)) {
        Err(failure) => failure.to_string(),
        Ok(files) if files.fault_count() > 0 => {
            deck::reports(&files, FAULTS_WATCHED) + &deck::verdict(name, &files, FAULTS_WATCHED)
        }
        Ok(files) => {
            let (warning, deck) = (deck::warnings(&files, 1), Deck::from(files));
            let mut rows = rows(arcade, matches, &deck, faces);
            if let ([face], false) = (faces, matches.get_flag("explain")) {
                let heading = RenderedCard::of(&deck, *face, size(matches), glyphs).heading();
                rows.insert(0, cards::words(&glyphs.fit(&heading)));
            }
            let why =
                faces.iter().find_map(|&face| deck.why_unchanged(face, (size(matches), glyphs)));
            rows.extend(why.as_deref().map(cards::words));
            return printed(arcade, &rows) + &glyphs.fit(&warning);
        }
    };
    format!("{}\n", glyphs.fit(&trouble))
}
