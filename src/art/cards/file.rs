//! One file of a deck: the drawings for one size, in Unicode or in ASCII.

use std::collections::HashMap;
use std::path::PathBuf;

use super::drawing::{Drawing, FRAME, Fault, Reader, Title};
use super::size::Size;
use crate::art::Glyphs;
use crate::art::sheet::{sections, span};
use crate::engine::excerpt::{Excerpt, Severity};
use crate::engine::{Failure, files};

/// Which of a deck's files this is.
pub type Kind = (Size, Glyphs);

pub fn kinds() -> impl Iterator<Item = Kind> {
    Size::ALL.into_iter().flat_map(|size| [(size, Glyphs::Unicode), (size, Glyphs::Ascii)])
}

pub fn name_of((size, glyphs): Kind) -> String {
    format!("{}-{}.txt", size.name(), glyphs.pick("unicode", "ascii"))
}

pub struct File {
    pub path: PathBuf,
    text: String,
    /// `None` if the name isn't that of a deck's file.
    pub kind: Option<Kind>,
    /// Those without a fault, each with the line of its title.
    pub drawings: HashMap<Title, (usize, Drawing)>,
    pub faults: Vec<Fault>,
    pub warnings: Vec<Fault>,
}

impl File {
    pub fn read(path: PathBuf, text: String) -> Self {
        let name = path.file_name().unwrap_or_default();
        let kind = kinds().find(|&kind| name.eq_ignore_ascii_case(name_of(kind)));
        let (size, glyphs) = kind.unwrap_or((Size::Small, Glyphs::Ascii));
        let mut reader =
            Reader { text: &text, size, glyphs, faults: Vec::new(), warnings: Vec::new() };
        let mut drawings = HashMap::new();
        if kind.is_some() {
            drawings = read_drawings(&mut reader);
        } else if let Some(first) = sections(&text).find(|it| Title::read(it.title).is_some()) {
            let fix = "name the file for a size (small, medium, large or huge) and for ascii or \
                       unicode, as in large-ascii.txt";
            reader.fault(first.title, "this file's name keeps its drawings out of the deck", fix);
        }
        let Reader { mut faults, warnings, .. } = reader;
        faults.sort_by_key(|fault| fault.span.start);
        Self { path, text, kind, drawings, faults, warnings }
    }

    /// "mine/large-ascii.txt, line 12"
    pub fn place_of(&self, line: usize) -> String {
        format!("{}, line {line}", self.path.display())
    }

    /// One line, for someone who only wanted to use the deck.
    pub fn briefly(&self, Fault { span, problem, fix }: &Fault) -> Failure {
        let line = files::line_at(&self.text, span.start);
        files::unusable_line(&self.path, line, format!("{problem}; {fix}"))
    }

    /// With an excerpt of the file, for its author.
    pub fn in_full(&self, Fault { span, problem, fix }: &Fault, severity: Severity) -> String {
        let (path, text, span) = (&*self.path, &*self.text, span.clone());
        Excerpt { path, text, span, problem, note: None, fix }.render_as(severity)
    }
}

fn read_drawings(reader: &mut Reader) -> HashMap<Title, (usize, Drawing)> {
    let text = reader.text;
    let (mut drawings, mut seen, mut read_to) = (HashMap::new(), Vec::new(), 0);
    let (mut line, mut counted_to) = (1, 0);
    for section in sections(text) {
        let start = span(text, section.title).start;
        (line, counted_to) = (line + text[counted_to..start].matches('\n').count(), start);
        check_comments(reader, &text[read_to..start]);
        read_to = span(text, section.rows.last().unwrap_or(&section.title)).end;
        match Title::read(section.title) {
            None => reader.fault(
                section.title,
                "this title names no card",
                "write a card (Jack of Hearts), a rank (Jack), Joker, Back or a pip (Pip of Hearts)",
            ),
            Some(title) if seen.contains(&title) => reader.fault(
                section.title,
                "the file has a drawing with this title already",
                "delete one of the two, or change its title",
            ),
            Some(title) => {
                seen.push(title);
                drawings.extend(reader.drawing(title, &section).map(|it| (title, (line, it))));
            }
        }
    }
    check_comments(reader, &text[read_to..]);
    drawings
}

/// A piece of a card between the drawings would otherwise be passed over in silence.
fn check_comments(reader: &mut Reader, comments: &str) {
    let is_drawn =
        |line: &&str| line.trim_start().starts_with(FRAME) && line.contains(['|', '│', '─']);
    if let Some(line) = comments.lines().find(is_drawn) {
        let fix =
            "put a title such as \"= Jack\" above the first row, and no empty line among the rows";
        reader.fault(line, "this row belongs to no drawing", fix);
    }
}
