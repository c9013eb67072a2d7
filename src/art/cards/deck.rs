//! A deck is a folder of text files. Whatever it leaves out comes from the default deck.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, OnceLock};
use std::{env, fs};

use super::drawing::{Drawing, Fault, Title};
use super::file::{File, Kind, kinds, name_of};
use crate::art::Glyphs;
use crate::engine::cards::{Card, Face};
use crate::engine::excerpt::Severity;
use crate::engine::grammar::list;
use crate::engine::{Failure, files};

const DEFAULT_DECK: &str = "english";

/// The deck, name and text of every file in `decks/`.
const BUILT_IN: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/decks.rs"));

/// The names of the decks that come with the arcade, the default first.
pub fn built_in_decks() -> Vec<&'static str> {
    let mut names = vec![DEFAULT_DECK];
    names.extend(BUILT_IN.iter().map(|(deck, ..)| *deck).filter(|&deck| deck != DEFAULT_DECK));
    names.dedup();
    names
}

/// The name and text of each of the default deck's files.
pub fn default_files() -> impl Iterator<Item = (&'static str, &'static str)> {
    BUILT_IN.iter().filter(|(deck, ..)| *deck == DEFAULT_DECK).map(|&(_, name, text)| (name, text))
}

fn built_in(deck: &str, name: &str, text: &str) -> File {
    File::read(format!("decks/{deck}/{name}").into(), text.to_owned())
}

/// Each is read when the first card of its kind is drawn.
fn default_file(kind: Kind) -> Option<&'static File> {
    static FILES: [OnceLock<File>; 8] = [const { OnceLock::new() }; 8];
    let wanted = name_of(kind);
    let (name, text) = default_files().find(|(name, _)| *name == wanted)?;
    let file = FILES.get(kinds().position(|it| it == kind)?)?;
    Some(file.get_or_init(|| built_in(DEFAULT_DECK, name, text)))
}

/// The files of one deck as they were read, with their faults.
#[derive(Default)]
pub struct DeckFiles(Vec<File>);

impl DeckFiles {
    /// Reads a built-in deck by its name, or else a folder.
    pub fn read(name: &str) -> Result<Self, Failure> {
        let Some(folder) = Self::folder(name) else {
            let name = name.to_lowercase().replace("default", DEFAULT_DECK);
            let own = BUILT_IN.iter().filter(|(deck, ..)| *deck == name);
            return Ok(Self(own.map(|(deck, name, text)| built_in(deck, name, text)).collect()));
        };
        let read = |path: PathBuf| Ok(File::read(path.clone(), files::read_text(&path)?));
        let paths = Self::paths(&folder)?.into_iter();
        let deck = Self(paths.map(read).collect::<Result<_, Failure>>()?);
        if deck.drawings() == 0 && deck.faults().next().is_none() {
            let cause = "there is no drawing in it. A deck has files such as large-ascii.txt, \
                         with titles such as \"= Jack\"; `arcade deck new DIR` writes one";
            return Err(files::unusable(&folder, cause));
        }
        Ok(deck)
    }

    /// `None` for the name of a built-in deck.
    pub fn folder(name: &str) -> Option<PathBuf> {
        let mut names = built_in_decks().into_iter().chain(["default"]);
        // No shell has read the settings file.
        let at_home = name.strip_prefix("~/").and_then(|rest| Some(env::home_dir()?.join(rest)));
        (!names.any(|it| it.eq_ignore_ascii_case(name))).then(|| at_home.unwrap_or(name.into()))
    }

    /// The text files in a folder, apart from the hidden ones that editors leave.
    pub fn paths(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
        let entries = fs::read_dir(folder).map_err(|error| {
            let decks = list(built_in_decks(), "or");
            files::unusable(
                folder,
                format!("{}. A deck is a folder, or {decks}", files::cause(&error)),
            )
        })?;
        let is_wanted = |entry: &fs::DirEntry| {
            let name = entry.file_name().to_string_lossy().to_lowercase();
            name.ends_with(".txt") && !name.starts_with('.') && entry.path().is_file()
        };
        let mut paths: Vec<_> = entries.flatten().filter(is_wanted).map(|it| it.path()).collect();
        paths.sort();
        Ok(paths)
    }

    /// How many drawings have no fault.
    pub fn drawings(&self) -> usize {
        self.0.iter().map(|file| file.drawings.len()).sum()
    }

    /// The name of each file that is part of the deck, and how many sound drawings it has.
    pub fn contents(&self) -> impl Iterator<Item = (String, usize)> {
        kinds().filter_map(|kind| Some((name_of(kind), self.file(kind)?.drawings.len())))
    }

    pub fn fault_count(&self) -> usize {
        self.faults().count()
    }

    /// Each fault with an excerpt of its file.
    pub fn reports(&self) -> impl Iterator<Item = String> {
        self.faults().map(|(file, fault)| file.in_full(fault, Severity::Error))
    }

    /// The same for what only looks like a mistake.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.0
            .iter()
            .flat_map(|file| file.warnings.iter().map(|it| file.in_full(it, Severity::Warning)))
    }

    fn faults(&self) -> impl Iterator<Item = (&File, &Fault)> {
        self.0.iter().flat_map(|file| file.faults.iter().map(move |fault| (file, fault)))
    }

    fn first_fault(&self) -> Option<Failure> {
        self.faults().next().map(|(file, fault)| file.briefly(fault))
    }

    fn file(&self, kind: Kind) -> Option<&File> {
        self.0.iter().find(|file| file.kind == Some(kind))
    }
}

type LazyFiles = LazyLock<DeckFiles, Box<dyn FnOnce() -> DeckFiles + Send>>;

type Listener = Box<dyn FnOnce(String) + Send>;

/// The deck that cards are drawn from. It is cheap to clone.
#[derive(Clone, Default)]
pub struct Deck {
    files: Option<Arc<LazyFiles>>,
    listener: Option<Arc<Mutex<Option<Listener>>>>,
}

impl From<DeckFiles> for Deck {
    fn from(files: DeckFiles) -> Self {
        Self::read_by(|| files)
    }
}

impl Deck {
    fn read_by(read: impl FnOnce() -> DeckFiles + Send + 'static) -> Self {
        Self { files: Some(Arc::new(LazyLock::new(Box::new(read)))), listener: None }
    }

    /// `listener` hears of the first card that is shown as ours, though the deck has redrawn it.
    pub fn heard_by(self, listener: impl FnOnce(String) + Send + 'static) -> Self {
        Self { listener: Some(Arc::new(Mutex::new(Some(Box::new(listener))))), ..self }
    }

    pub(super) fn tell_if_unchanged(&self, face: Face, kind: Kind) {
        if let Some(Ok(mut listener)) = self.listener.as_deref().map(Mutex::lock)
            && listener.is_some()
            && let Some(why) = self.why_unchanged(face, kind)
            && let Some(tell) = listener.take()
        {
            tell(why);
        }
    }

    /// Reads a deck now, and refuses it if it has a fault.
    pub fn open(name: &str) -> Result<Self, Failure> {
        let files = DeckFiles::read(name)?;
        let refuse =
            |fault| Failure::Unusable(format!("{fault}. `arcade deck check {name}` shows more."));
        files.first_fault().map_or_else(|| Ok(files.into()), |fault| Err(refuse(fault)))
    }

    /// Reads nothing until a card is drawn. Then `tell` hears of any trouble, and the default deck
    /// stands in for what can't be used.
    pub fn lazily(name: &str, tell: impl FnOnce(String) + Send + 'static) -> Self {
        if name == DEFAULT_DECK {
            return Self::default();
        }
        let name = name.to_owned();
        Self::read_by(move || {
            let files = DeckFiles::read(&name);
            let trouble = files.as_ref().map_or_else(|it| Some(it.clone()), DeckFiles::first_fault);
            if let Some(trouble) = trouble {
                tell(format!("{trouble}. The default deck stands in."));
            }
            files.unwrap_or_default()
        })
    }

    /// A card's own drawing, or else the one that it shares.
    pub(super) fn find_face(&self, face: Face, kind: Kind) -> Option<Found<'_>> {
        let shared = match face {
            Face::Up(Card::Suited(rank, _)) => Title::Rank(rank),
            Face::Up(Card::Joker(_)) => Title::Jokers,
            Face::Back => Title::Face(face),
        };
        self.find(&[Title::Face(face), shared], kind)
    }

    /// The first file to have any of these titles: the deck's own, then its ASCII one, which every
    /// terminal can show, and then the default deck's.
    pub(super) fn find(&self, titles: &[Title], (size, glyphs): Kind) -> Option<Found<'_>> {
        let own = [glyphs, Glyphs::Ascii].map(|it| self.files.as_ref()?.file((size, it)));
        let found = |file| Found::among(file, titles);
        own.into_iter().flatten().find_map(found).or_else(|| found(default_file((size, glyphs))?))
    }
}

/// A drawing, and where it is.
pub(super) struct Found<'a> {
    pub file: &'a File,
    pub line: usize,
    pub drawing: &'a Drawing,
}

impl<'a> Found<'a> {
    pub fn among(file: &'a File, titles: &[Title]) -> Option<Self> {
        let (line, drawing) = titles.iter().find_map(|title| file.drawings.get(title))?;
        Some(Self { file, line: *line, drawing })
    }
}
