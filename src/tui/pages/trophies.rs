//! The trophy cabinet: the games down the side, and the chosen one's shelf beside them.

use ratatui::layout::Rect;

use crate::arcade::trophies::{self, Collected, Listed, Shelf};
use crate::art::{BOLD, Canvas, Hotspots, Input, PLAIN, Sprites, Tone, centred, wrapped_step};
use crate::engine::Failure;
use crate::engine::grammar::count;
use crate::playable::{Command, Key, Passage};
use crate::tui::frame::{BACK, Chrome};
use crate::tui::page::{Context, Go, Page, Press};
use crate::tui::widgets::{Pager, mark_chosen};

static CUP: Sprites = Sprites::new("= cup\n¦╘███╛¦(###)¦\n¦ ▄█▄ ¦ _|_ ¦\n");

const SIDE: u16 = 25;
/// The rows of a trophy.
const PITCH: u16 = 3;

pub struct TrophyCabinet {
    shelves: Vec<Shelf>,
    chosen: usize,
    /// The chosen game's collections, while they are shown in place of its trophies.
    collections: Option<Pager>,
    spots: Hotspots<usize>,
}

impl TrophyCabinet {
    pub fn new(cx: &mut Context) -> Self {
        cx.arcade.writer.flush();
        let shelves = trophies::shelves(&cx.arcade.recall(), &cx.arcade.home);
        Self { shelves, chosen: 0, collections: None, spots: Hotspots::default() }
    }

    fn draw_games(&mut self, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        self.spots.clear();
        for (y, (index, shelf)) in (area.y..)
            .step_by(usize::from(area.height) / self.shelves.len())
            .zip(self.shelves.iter().enumerate())
        {
            let (info, place) = (shelf.of.info(), Rect { y, width: SIDE - 1, height: 2, ..area });
            canvas.put(place.x + 2, y, info.name, theme.strong(info.accent));
            canvas.put(
                place.x + 2,
                y + 1,
                &trophies::stars((won(shelf), shelf.trophies.len()), " "),
                PLAIN,
            );
            if index == self.chosen {
                mark_chosen(canvas, place, info.accent);
            }
            self.spots.add(place, index);
        }
    }
}

fn won(shelf: &Shelf) -> usize {
    shelf.trophies.iter().filter(|trophy| trophy.earned.is_some()).count()
}

fn draw_trophy(Listed { name, how, earned, days }: &Listed, canvas: &mut Canvas, place: Rect) {
    let theme = canvas.theme;
    let (grey, words) =
        (theme.ink(Tone::Grey), Rect { x: place.x + 7, width: place.width - 7, ..place });
    match earned {
        Some(day) => {
            canvas.rows(
                place.x,
                place.y,
                CUP.get("cup", 0, theme.glyphs),
                theme.strong(Tone::Yellow),
            );
            canvas.right(place.right(), place.y, day, grey);
        }
        None => {
            canvas.rows(place.x, place.y, &["  ·", " ───"], grey);
            canvas.right(
                place.right(),
                place.y,
                &days.map_or(String::new(), |it| count(it, "day") + " so far"),
                grey,
            );
        }
    }
    canvas.put_within(
        words,
        name,
        if earned.is_some() { theme.strong(Tone::Yellow) } else { BOLD },
    );
    canvas.paragraph(Rect { y: place.y + 1, height: 2, ..words }, how, PLAIN);
}

fn collection(Collected { title, total, found }: &Collected) -> Vec<Passage> {
    let missing = (found.len() < *total).then(|| vec!["?"; total - found.len()].join(" "));
    let rows = found.iter().map(|name| format!("★ {name}")).chain(missing).chain([String::new()]);
    let heading = Passage::Heading(format!("{title}, {} of {total}", found.len()));
    [heading].into_iter().chain(rows.map(Passage::from)).collect()
}

impl Page for TrophyCabinet {
    fn chrome(&self, _: &Context) -> Chrome {
        let has_collections = !self.shelves[self.chosen].collections.is_empty();
        let keys = match self.collections {
            Some(_) => vec![Command::keyed(Key::Arrows, "scroll", ""), BACK],
            None => {
                let open = has_collections.then_some(Command::keyed(Key::Enter, "collections", ""));
                [Command::keyed(Key::Arrows, "game", "")]
                    .into_iter()
                    .chain(open)
                    .chain([BACK])
                    .collect()
            }
        };
        let all: usize = self.shelves.iter().map(|shelf| shelf.trophies.len()).sum();
        let caption = format!("{} of {all}", self.shelves.iter().map(won).sum::<usize>());
        Chrome { caption, ..Chrome::new("Trophies", keys) }
    }

    fn draw(&mut self, _: &Context, canvas: &mut Canvas, area: Rect) {
        let area = centred(area, (area.width - 2).min(92), area.height.min(25));
        let right = Rect { x: area.x + SIDE + 1, width: area.width - SIDE - 1, ..area };
        self.draw_games(canvas, area);
        let shelf = &self.shelves[self.chosen];
        if let Some(pager) = &mut self.collections {
            return pager.draw(canvas, right, shelf.of.info().accent);
        }
        for (y, trophy) in (right.y..).step_by(PITCH.into()).zip(&shelf.trophies) {
            draw_trophy(trophy, canvas, Rect { y, ..right });
        }
        let (found, total) = shelf
            .collections
            .iter()
            .fold((0, 0), |sum, it| (sum.0 + it.found.len(), sum.1 + it.total));
        if total > 0 {
            canvas.put(
                right.x,
                area.bottom() - 2,
                &format!("Collections: {found} of {total} found"),
                BOLD,
            );
        }
        let note = "A game with a hint, an undo or a seed earns none.";
        canvas.put(right.x, area.bottom() - 1, note, canvas.theme.ink(Tone::Grey));
    }

    fn input(&mut self, _: &mut Context, press: &Press) -> Result<Go, Failure> {
        let input = &press.input;
        if let Some(pager) = &mut self.collections {
            if !pager.input(input) && !input.is_passive() {
                self.collections = None;
            }
            return Ok(Go::Stay);
        }
        let collections = &self.shelves[self.chosen].collections;
        match (input, input.direction()) {
            (Input::Esc | Input::Char('q'), _) => return Ok(Go::Back),
            (Input::Enter, _) if !collections.is_empty() => {
                self.collections =
                    Some(Pager::new(collections.iter().flat_map(collection).collect()));
            }
            (Input::Click(at) | Input::Hover(at), _) => {
                self.chosen = self.spots.at(*at).unwrap_or(self.chosen)
            }
            (&Input::Scroll(way), _) | (_, Some(way)) => {
                self.chosen = wrapped_step(self.chosen, self.shelves.len(), way)
            }
            _ => {}
        }
        Ok(Go::Stay)
    }
}
