//! The pictures before and after a game.

use ratatui::layout::{Constraint, Layout, Margin, Rect};

use super::stacks::Stacks;
use crate::art::{Canvas, centred};
use crate::games::enuk::pictures::{GOLD, ICE, NIGHT, Picture, Size, WHITE};
use crate::games::enuk::rules::{Kind, Setup};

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

/// The stacks with the crown on the tallest, between two pictures of whoever won.
pub fn draw_result(stacks: Stacks, canvas: &mut Canvas, area: Rect) {
    let area = centred(area, 76, 16);
    canvas.fill(area, canvas.theme.paint(WHITE, NIGHT));
    let side = Constraint::Length(Size::Large.width() + 2);
    let [left, middle, right] =
        Layout::horizontal([side, Constraint::Fill(1), side]).areas(area.inner(Margin::new(1, 0)));
    let winners = stacks.winners.unwrap_or_default();
    for (winner, area) in [winners.first(), winners.last()].into_iter().flatten().zip([left, right])
    {
        let portrait = centred(area, area.width, Size::Medium.height() + Size::Large.height() + 1);
        let heights = [Constraint::Fill(1), Constraint::Length(Size::Large.height() + 1)];
        let [crown, player] = Layout::vertical(heights).areas(portrait);
        Picture::Crown.draw_on(canvas, crown, NIGHT);
        Picture::Player(stacks.view.colour(*winner)).draw(canvas, player);
    }
    Stacks { scale: 1, ..stacks }.draw(canvas, middle);
}
