//! The pictures before and after a game.

use ratatui::layout::{Constraint, Layout, Rect};

use super::stacks::Stacks;
use crate::art::{Canvas, centred};
use crate::engine::Seat;
use crate::games::enuk::pictures::{GOLD, ICE, NIGHT, Picture, Size, WHITE};
use crate::games::enuk::rules::{Kind, Setup, Tally, View};

/// What the leftover tiles lie on.
const FELT: u8 = 237;

/// The player in the chosen colour, and as many tiles and places for the sun as the game will have.
pub fn draw_preview(setup: Setup, canvas: &mut Canvas, area: Rect) {
    let (theme, ground) = (canvas.theme, setup.colour.deep());
    let area = centred(area, 34, 14);
    let [top, table] = Layout::vertical([Constraint::Length(7), Constraint::Fill(1)]).areas(area);
    let [player, kinds] =
        Layout::horizontal([Constraint::Length(15), Constraint::Fill(1)]).areas(top);
    Picture::Player(setup.colour).draw(canvas, player);
    canvas.fill(kinds, theme.paint(WHITE, NIGHT));
    for (place, kind) in (0..).zip(Kind::ALL) {
        let corner = Size::Small.at(kinds.x + 1 + place % 3 * 6, kinds.y + place / 3 * 3);
        Picture::Tile(kind).draw(canvas, corner);
    }

    canvas.fill(table, theme.paint(ICE, ground));
    let tiles = vec![canvas.pick("■", "#"); setup.tally().total()];
    let rows: Vec<String> = tiles.chunks(setup.columns().into()).map(|row| row.join(" ")).collect();
    canvas.picture(table, &rows, theme.paint(ICE, ground));
    let suns = vec!["●"; setup.sun.into()].join(" ");
    canvas.centre(kinds, kinds.bottom().saturating_sub(1), &suns, theme.paint(GOLD, NIGHT));
}

/// Whoever won, the stacks with the crown on the tallest, and the tiles that nobody found.
pub fn draw_result(
    stacks: &Stacks,
    picture_of: impl Fn(Seat) -> Picture,
    canvas: &mut Canvas,
    area: Rect,
) {
    let area = centred(area, area.width, 20);
    canvas.fill(area, canvas.theme.paint(WHITE, NIGHT));
    let widths =
        [Constraint::Length(Size::Large.width() + 2), Constraint::Fill(2), Constraint::Fill(3)];
    let [left, middle, right] = Layout::horizontal(widths).spacing(1).areas(area);
    // Those who share a win have only the crowns on their stacks.
    if let Some(&[winner]) = stacks.winners {
        let portrait = centred(left, left.width, Size::Medium.height() + Size::Large.height());
        let heights = [Constraint::Fill(1), Constraint::Length(Size::Large.height())];
        let [crown, player] = Layout::vertical(heights).areas(portrait);
        Picture::Crown.draw_on(canvas, crown, NIGHT);
        picture_of(winner).draw(canvas, player);
    }
    stacks.draw(canvas, middle);
    draw_leftovers(stacks.view, canvas, right);
}

/// Each kind is fanned out, with an edge showing for every tile under the top one.
fn draw_leftovers(view: &View, canvas: &mut Canvas, area: Rect) {
    let hidden = view.leftovers.iter().flat_map(|tiles| tiles.values().copied());
    let left: Tally = hidden.chain(view.face_up().into_values()).collect();
    canvas.fill(area, canvas.theme.paint(WHITE, FELT));
    let places = Layout::vertical([Constraint::Fill(1); 3]).spacing(1).areas::<3>(area);
    let places = places.map(|row| Layout::horizontal([Constraint::Fill(1); 2]).areas::<2>(row));
    for (kind, place) in Kind::ALL.into_iter().filter(|&kind| left[kind] > 0).zip(places.concat()) {
        let size = Size::within(place);
        let top = size.at(place.x + 1, centred(place, 0, size.height()).y).intersection(place);
        let edges =
            Rect { x: top.right(), width: left[kind] as u16 - 1, ..top }.intersection(place);
        Picture::Tile(kind).draw(canvas, top);
        canvas.cover(edges, canvas.pick("▐", "|"), canvas.theme.paint(ICE, FELT));
    }
}
