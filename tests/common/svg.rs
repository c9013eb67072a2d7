//! A terminal's screen as an SVG picture.

use std::collections::BTreeMap;
use std::fmt::Write;

use vt100::{Cell, Color, Screen};

/// The size of a cell. Both divide by eight, as block glyphs do.
const WIDTH: u16 = 8;
const HEIGHT: u16 = 16;
const PAPER: &str = "#16161c";
const INK: &str = "#dcdcdc";

/// Left, top, right and bottom, in eighths of a cell.
type Patch = [u16; 4];

pub fn svg(screen: &Screen) -> String {
    let (rows, columns) = screen.size();
    let (rows, columns) = (rows.get(), columns.get());
    let (mut grounds, mut blocks) = (Paths::default(), Paths::default());
    let mut texts = String::new();
    for row in 0..rows {
        let mut runs: BTreeMap<(String, bool), Vec<(u16, &str)>> = BTreeMap::new();
        for column in 0..columns {
            let cell = screen.cell(row, column).unwrap();
            let (ink, ground) = colours(cell);
            if ground != PAPER {
                grounds.add(&ground, column, row, [0, 0, 8, 8]);
            }
            match patches(cell.contents()) {
                Some(patches) => {
                    patches.into_iter().for_each(|it| blocks.add(&ink, column, row, it))
                }
                None => runs.entry((ink, cell.bold())).or_default().push((column, cell.contents())),
            }
        }
        texts.extend(runs.iter().map(|((ink, bold), glyphs)| text(row, ink, *bold, glyphs)));
    }
    let (width, height) = (columns * WIDTH + 16, rows * HEIGHT + 16);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-8 -8 {width} {height}\" \
         width=\"{width}\" font-family=\"DejaVu Sans Mono,Menlo,Consolas,monospace\" \
         font-size=\"13.3\">\n\
         <rect x=\"-8\" y=\"-8\" width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"{PAPER}\"/>\n\
         {}{}{texts}</svg>\n",
        grounds.elements(),
        blocks.elements()
    )
}

/// Rectangles, by colour. One that continues the last is joined to it.
#[derive(Default)]
struct Paths(BTreeMap<String, Vec<Patch>>);

impl Paths {
    fn add(&mut self, colour: &str, column: u16, row: u16, [left, top, right, bottom]: Patch) {
        let [left, right] = [left, right].map(|x| column * WIDTH + x * WIDTH / 8);
        let [top, bottom] = [top, bottom].map(|y| row * HEIGHT + y * HEIGHT / 8);
        let all = self.0.entry(colour.to_owned()).or_default();
        match all.last_mut() {
            Some(last) if last[1..] == [top, left, bottom] => last[2] = right,
            _ => all.push([left, top, right, bottom]),
        }
    }

    fn elements(&self) -> String {
        let mut elements = String::new();
        for (colour, all) in &self.0 {
            let outline = |[left, top, right, bottom]: &Patch| {
                format!("M{left} {top}H{right}V{bottom}H{left}z")
            };
            let path: String = all.iter().map(outline).collect();
            writeln!(
                elements,
                "<path fill=\"{colour}\" shape-rendering=\"crispEdges\" d=\"{path}\"/>"
            )
            .unwrap();
        }
        elements
    }
}

/// Each unbroken run of glyphs has its own place and length, so the grid holds in any font.
fn text(row: u16, ink: &str, bold: bool, glyphs: &[(u16, &str)]) -> String {
    let run = |run: &[(u16, &str)]| {
        let words: String = run.iter().map(|(_, glyph)| *glyph).collect();
        let words = words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let (x, y, length) = (run[0].0 * WIDTH, row * HEIGHT + 12, run.len() as u16 * WIDTH);
        format!("<text x=\"{x}\" y=\"{y}\" textLength=\"{length}\">{words}</text>")
    };
    let runs: String = glyphs.chunk_by(|one, next| one.0 + 1 == next.0).map(run).collect();
    let weight = if bold { " font-weight=\"bold\"" } else { "" };
    format!("<g fill=\"{ink}\"{weight}>{runs}</g>\n")
}

/// Block glyphs are drawn as rectangles, because fonts leave seams between them.
fn patches(glyph: &str) -> Option<Vec<Patch>> {
    const QUADRANTS: [(&str, Patch); 4] = [
        ("▘▙▚▛▜▀", [0, 0, 4, 4]),
        ("▝▛▜▞▟▀▐", [4, 0, 8, 4]),
        ("▖▙▛▞▟", [0, 4, 4, 8]),
        ("▗▙▚▜▟▐", [4, 4, 8, 8]),
    ];
    let Some(glyph) = glyph.trim().chars().next() else { return Some(Vec::new()) };
    let eighths = |blocks: &str| blocks.chars().position(|it| it == glyph).map(|it| it as u16 + 1);
    let rising = eighths("▁▂▃▄▅▆▇█").map(|height| [0, 8 - height, 8, 8]);
    let widening = eighths("▏▎▍▌▋▊▉").map(|width| [0, 0, width, 8]);
    let quadrants = QUADRANTS.iter().filter(|(with, _)| with.contains(glyph)).map(|(_, it)| *it);
    Some(quadrants.chain(rising).chain(widening).collect::<Vec<_>>()).filter(|it| !it.is_empty())
}

fn colours(cell: &Cell) -> (String, String) {
    let (ink, ground) = (hex(cell.fgcolor(), INK), hex(cell.bgcolor(), PAPER));
    if cell.inverse() { (ground, ink) } else { (ink, ground) }
}

/// The arcade uses only xterm's colour cube and greys.
fn hex(colour: Color, default: &str) -> String {
    let [red, green, blue] = match colour {
        Color::Idx(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        Color::Idx(index @ 16..) => {
            [36, 6, 1].map(|step| [0, 95, 135, 175, 215, 255][usize::from((index - 16) / step % 6)])
        }
        _ => return default.to_owned(),
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}
