//! Text, pictures and paint, each in pieces with conditions.

use super::Loader;
use super::fields::{Field, Keys};
use crate::games::jacques::story::{
    Condition, Fault, LARGEST_PAINTING, Layer, Painting, Picture, Prose, Slot, Value, paragraphs,
};

const PIECE_KEYS: Keys = Keys { first: "if unless text", second: "else" };
const LAYER_KEYS: Keys = Keys::always("if unless rows x y");

/// A piece of text is kept once for each value of what it names.
const MOST_FILLINGS: usize = 1000;

impl<'a> Loader<'a> {
    pub fn prose(&mut self, field: &Field) -> Prose {
        let mut prose = Prose::default();
        for (when, piece) in self.pieces(field) {
            if let Some(text) = piece.text().filter(|text| !text.trim().is_empty()) {
                self.doubt_braces(&text, &piece);
                prose.0.extend(self.fillings(when, self.version.filled(&text), &piece));
            }
        }
        prose
    }

    /// Text varies a paragraph at a time.
    fn doubt_braces(&mut self, text: &str, field: &Field) {
        let is_split =
            |paragraph: &String| paragraph.matches('{').count() != paragraph.matches('}').count();
        let is_new = || self.story.warnings.iter().all(|warning| warning.span != field.span);
        if self.is_second_format()
            && text.contains('{')
            && paragraphs(text).iter().any(is_split)
            && is_new()
        {
            let fix = "close each { in the paragraph that opens it";
            self.story.warnings.push(Fault::warning(
                &field.span,
                "these braces would be shown",
                fix,
            ));
        }
    }

    /// "{tries} down" is "0 down" if `tries = 0`, "1 down" if `tries = 1`, and so on.
    fn fillings(&self, when: Condition, text: String, field: &Field) -> Vec<(Condition, String)> {
        let named = self.variables_in(&text);
        let mut fillings = vec![(when, text)];
        for id in named {
            let variable = &self.story.variables[id];
            if fillings.len() * variable.values.len() > MOST_FILLINGS {
                field.fault("this text names too many counters", "split it into several pieces");
                break;
            }
            let blank = format!("{{{}}}", variable.name);
            let fill = |(when, text): &(Condition, String), (value, name): &(Value, String)| {
                let is_so = Condition::is(Slot::Variable(id), *value);
                (when.clone().and(is_so), text.replace(&blank, name))
            };
            let each = |piece| variable.values.iter().map(move |value| fill(piece, value));
            fillings = fillings.iter().flat_map(each).collect();
        }
        fillings
    }

    pub fn pictures(&mut self, field: &Field) -> Vec<Picture> {
        let picture =
            |(when, piece): (_, Field)| Picture { when, rows: piece.rows(), span: piece.key_span };
        self.pieces(field).into_iter().map(picture).collect()
    }

    /// Text is a string, a table of strings with their condition, or a list of those.
    fn pieces<'f>(&mut self, field: &Field<'f>) -> Vec<(Condition, Field<'f>)> {
        let mut pieces = Vec::new();
        for member in field.members() {
            if member.is_table() {
                self.allow(&member, &[PIECE_KEYS]);
                let when = self.condition(&member);
                let texts = member.get("text").required("\"...\"").members();
                pieces.extend(texts.into_iter().map(|text| (when.clone(), text)));
                pieces.extend(
                    self.newer(&member, "else")
                        .members()
                        .into_iter()
                        .map(|text| (!when.clone(), text)),
                );
            } else {
                pieces.push((Condition::default(), member));
            }
        }
        pieces
    }

    pub fn read_paints(&mut self, root: &Field<'a>) {
        for field in self.newer(root, "colours").entries() {
            match (field.key.parse::<char>(), field.number().map(u8::try_from)) {
                (Ok(letter), Some(Ok(colour))) if !matches!(letter, '.' | ' ') => {
                    self.story.colours.0.insert(letter, colour);
                }
                (_, None) => {}
                _ => field.fault("a colour is one letter, and a number up to 255", "write z = 53"),
            }
        }
        for field in self.newer(root, "sprites").entries() {
            let rows = self.pixel_rows(&field);
            self.sprites.insert(field.key, rows);
        }
        self.story.plain_cover = self.newer(root, "picture").rows();
        self.story.cover = self.painting(&self.newer(root, "cover"));
    }

    pub fn painting(&mut self, field: &Field) -> Painting {
        Painting(field.members().iter().map(|member| self.layer(member)).collect())
    }

    fn layer(&mut self, field: &Field) -> Layer {
        let mut drawn = field.clone();
        if field.is_table() {
            self.allow(field, &[LAYER_KEYS]);
            drawn = field.get("rows").required("\"a-sprite\"");
        }
        let rows = match &drawn.rows()[..] {
            [name] if self.sprites.contains_key(&**name) => self.sprites[&**name].clone(),
            [name] if self.strange_letter(name).is_some() => {
                let (problem, known) =
                    (format!("there is no sprite `{name}`"), self.sprites.keys());
                drawn.unknown(problem, name, known.copied(), "add it to [sprites]".into());
                Vec::new()
            }
            _ => self.pixel_rows(&drawn),
        };
        let [x, y] = ["x", "y"].map(|key| field.get(key).number().unwrap_or(0) as usize);
        let layer = Layer { when: self.condition(field), rows, offset: (x, y) };
        let ((width, height), (widest, tallest)) = (layer.size(), LARGEST_PAINTING);
        if width > widest || height > tallest || x >= widest || y >= tallest {
            let problem = format!("this paint is {width} pixels by {height}, at {x}, {y}");
            field.at_key().fault(problem, format!("keep it within {widest} by {tallest}"));
        }
        layer
    }

    fn pixel_rows(&self, field: &Field) -> Vec<String> {
        let rows = field.rows();
        let strange = |(number, row): (usize, &String)| Some((number, self.strange_letter(row)?));
        if let Some((number, letter)) = (1..).zip(&rows).find_map(strange) {
            let problem = format!("`{letter}`, in row {number} of this paint, has no colour");
            field.at_key().fault(problem, "add it to [colours], or write . for a clear pixel");
        }
        rows
    }

    fn strange_letter(&self, row: &str) -> Option<char> {
        let is_known = |letter: &char| self.story.colours.0.contains_key(letter);
        row.chars().find(|letter| !matches!(letter, '.' | ' ') && !is_known(letter))
    }
}
