//! Rows of glyphs as an SVG picture, still or moving.

use std::collections::BTreeMap;

/// The size of a cell. Both divide by eight, as block glyphs do.
const WIDTH: usize = 8;
const HEIGHT: usize = 16;

/// One character of a picture. Its colours are places in the 256-colour palette.
pub struct Cell {
    pub glyph: String,
    pub ink: Option<u8>,
    pub ground: Option<u8>,
    pub bold: bool,
    pub reversed: bool,
}

/// The colours for cells that have none of their own.
#[derive(Clone, Copy)]
pub struct Backdrop {
    pub paper: &'static str,
    pub ink: &'static str,
}

/// Left, top, right and bottom, in eighths of a cell.
type Patch = [usize; 4];

pub fn svg(cells: &[Vec<Cell>], backdrop: Backdrop) -> String {
    let (rows, columns) = (cells.len(), cells.iter().map(Vec::len).max().unwrap_or(0));
    let paper = backdrop.paper;
    let (mut grounds, mut blocks) = (Paths::default(), Paths::default());
    let mut texts = String::new();
    for (row, cells) in cells.iter().enumerate() {
        let mut runs: BTreeMap<(String, bool), Vec<(usize, &str)>> = BTreeMap::new();
        for (column, cell) in cells.iter().enumerate() {
            let (ink, ground) = colours(cell, backdrop);
            if ground != paper {
                grounds.add(&ground, column, row, [0, 0, 8, 8]);
            }
            match patches(&cell.glyph) {
                Some(patches) => {
                    patches.into_iter().for_each(|it| blocks.add(&ink, column, row, it))
                }
                None => runs.entry((ink, cell.bold)).or_default().push((column, &cell.glyph)),
            }
        }
        texts.extend(runs.iter().map(|((ink, bold), glyphs)| text(row, ink, *bold, glyphs)));
    }
    let (width, height) = (columns * WIDTH + 16, rows * HEIGHT + 16);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-8 -8 {width} {height}\" \
         width=\"{width}\" font-family=\"DejaVu Sans Mono,Menlo,Consolas,monospace\" \
         font-size=\"13.3\">\n\
         <rect x=\"-8\" y=\"-8\" width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"{paper}\"/>\n\
         {}{}{texts}</svg>\n",
        grounds.elements(),
        blocks.elements()
    )
}

/// Shows the frames in turn, for ever. A viewer that can't animate shows the first.
pub fn film(frames: &[Vec<Vec<Cell>>], backdrop: Backdrop) -> String {
    const SECONDS_A_FRAME: f64 = 1.6;
    let (count, seconds) = (frames.len(), SECONDS_A_FRAME * frames.len() as f64);
    let timed = |(turn, frame): (usize, &Vec<Vec<Cell>>)| {
        let states: Vec<_> =
            (0..count).map(|at| if at == turn { "inline" } else { "none" }).collect();
        format!(
            "<g display=\"{}\"><animate attributeName=\"display\" values=\"{}\" \
             dur=\"{seconds:.1}s\" repeatCount=\"indefinite\"/>\n{}</g>\n",
            states[0],
            states.join(";"),
            svg(frame, backdrop)
        )
    };
    let width = frames.iter().flatten().map(Vec::len).max().unwrap_or(0) * WIDTH + 16;
    let height = frames.iter().map(Vec::len).max().unwrap_or(0) * HEIGHT + 16;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\">\n{}</svg>\n",
        frames.iter().enumerate().map(timed).collect::<String>()
    )
}

/// Rectangles, by colour. One that continues the last is joined to it.
#[derive(Default)]
struct Paths(BTreeMap<String, Vec<Patch>>);

impl Paths {
    fn add(&mut self, colour: &str, column: usize, row: usize, [left, top, right, bottom]: Patch) {
        let [left, right] = [left, right].map(|x| column * WIDTH + x * WIDTH / 8);
        let [top, bottom] = [top, bottom].map(|y| row * HEIGHT + y * HEIGHT / 8);
        let all = self.0.entry(colour.to_owned()).or_default();
        match all.last_mut() {
            Some(last) if last[1..] == [top, left, bottom] => last[2] = right,
            _ => all.push([left, top, right, bottom]),
        }
    }

    fn elements(&self) -> String {
        let outline =
            |[left, top, right, bottom]: &Patch| format!("M{left} {top}H{right}V{bottom}H{left}z");
        let element = |(colour, all): (&String, &Vec<Patch>)| {
            let path: String = all.iter().map(outline).collect();
            format!("<path fill=\"{colour}\" shape-rendering=\"crispEdges\" d=\"{path}\"/>\n")
        };
        self.0.iter().map(element).collect()
    }
}

/// Each unbroken run of glyphs has its own place and length, so the grid holds in any font.
fn text(row: usize, ink: &str, bold: bool, glyphs: &[(usize, &str)]) -> String {
    let run = |run: &[(usize, &str)]| {
        let words: String = run.iter().map(|(_, glyph)| *glyph).collect();
        let words = words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        // XML has no way to write these two.
        let words = words.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
        let (x, y, length) = (run[0].0 * WIDTH, row * HEIGHT + 12, run.len() * WIDTH);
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
    let eighths = |blocks: &str| blocks.chars().position(|it| it == glyph).map(|it| it + 1);
    let rising = eighths("▁▂▃▄▅▆▇█").map(|height| [0, 8 - height, 8, 8]);
    let widening = eighths("▏▎▍▌▋▊▉").map(|width| [0, 0, width, 8]);
    let quadrants = QUADRANTS.iter().filter(|(with, _)| with.contains(glyph)).map(|(_, it)| *it);
    Some(quadrants.chain(rising).chain(widening).collect::<Vec<_>>()).filter(|it| !it.is_empty())
}

fn colours(cell: &Cell, backdrop: Backdrop) -> (String, String) {
    let (ink, ground) = (hex(cell.ink, backdrop.ink), hex(cell.ground, backdrop.paper));
    if cell.reversed { (ground, ink) } else { (ink, ground) }
}

/// The arcade uses only xterm's colour cube and greys.
fn hex(colour: Option<u8>, default: &str) -> String {
    let [red, green, blue] = match colour {
        Some(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        Some(index @ 16..) => {
            [36, 6, 1].map(|step| [0, 95, 135, 175, 215, 255][usize::from((index - 16) / step % 6)])
        }
        _ => return default.to_owned(),
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}
