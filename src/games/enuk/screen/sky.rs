//! The sun on its arc, over the igloo and the figures on it.

use std::f32::consts::PI;

use ratatui::layout::Rect;

use crate::art::{BOLD, Canvas, REVERSED, centred, ease, slide};
use crate::games::enuk::pictures::{BLACK, Picture, Size, WHITE};
use crate::games::enuk::rules::{IGLOO_PIECES, Phase, Piece, View};

/// From morning to evening.
pub const DAYLIGHT: [u8; 5] = [74, 39, 74, 104, 139];
const DARKNESS: u8 = 17;
pub const SNOW: u8 = 252;
/// Neighbouring blocks differ a little, so that each can be counted.
const BLOCKS: [u8; 2] = [WHITE, 195];
/// The same for the places that are still empty.
const GAPS: [u8; 2] = [67, 68];

pub fn colour(view: &View) -> u8 {
    let hour = usize::from(view.sun.saturating_sub(1)) * DAYLIGHT.len();
    let daylight = DAYLIGHT.get(hour / usize::from(view.sunset.max(1)));
    daylight.copied().filter(|_| view.phase == Phase::Day).unwrap_or(DARKNESS)
}

/// `rising` is how far the sun has got towards its next place.
pub fn draw(view: &View, rising: f32, canvas: &mut Canvas, area: Rect) {
    let (theme, sky) = (canvas.theme, colour(view));
    canvas.fill(area, theme.paint(WHITE, sky));
    let snow = if theme.coloured() { " " } else { "~" }.repeat(area.width.into());
    canvas.put(area.x, area.bottom().saturating_sub(1), &snow, theme.paint(SNOW, SNOW));

    for place in 1..=view.sunset {
        let mark = match view.phase {
            Phase::Day if place == view.sunset => canvas.pick("☾", "C"),
            Phase::Day if place > view.sun => canvas.pick("●", "o"),
            _ => canvas.pick("·", "."),
        };
        let spot = sun_spot(view, place, area);
        canvas.centre(spot, spot.y + spot.height / 2, mark, theme.paint(229, sky));
    }
    let next = sun_spot(view, view.sun.saturating_add(1), area);
    let light = if view.phase == Phase::Day { Picture::Sun } else { Picture::Moon };
    light.draw_on(canvas, slide(sun_spot(view, view.sun, area), next, ease(rising)), sky);

    for (place, &piece) in view.igloo.iter().enumerate() {
        draw_block(view, place, piece, canvas, block(place, area));
    }
}

fn is_roomy(area: Rect) -> bool {
    area.height >= 12 && area.width >= 44
}

fn sun_spot(view: &View, place: u8, area: Rect) -> Rect {
    let size = if is_roomy(area) { Size::Medium } else { Size::Small };
    let area = centred(area, 5 * area.height, area.height);
    let along = f32::from(place.saturating_sub(1)) / f32::from(view.sunset.max(2) - 1);
    let across = f32::from(area.width.saturating_sub(size.width()));
    let down = f32::from(area.height.saturating_sub(size.height() + 1));
    // Half way between an ellipse and even steps, which keeps the low places apart.
    let x = across * (along + (1.0 - (PI * along).cos()) / 2.0) / 2.0;
    let y = down * (1.0 - (PI * along).sin());
    size.at(area.x.saturating_add(x.round() as u16), area.y.saturating_add(y.round() as u16))
}

/// Where a piece goes. The courses narrow towards the top, to make a dome.
pub fn block(place: usize, area: Rect) -> Rect {
    let (course, column) = (place.min(IGLOO_PIECES - 1) / 3, place as u16 % 3);
    let (widths, height) = if is_roomy(area) { ([5, 7, 9], 2) } else { ([3, 5, 5], 1) };
    let width = widths[course];
    let x = centred(area, 3 * width, 1).x + column * width;
    Rect::new(x, area.bottom().saturating_sub(1 + (3 - course as u16) * height), width, height)
}

fn draw_block(view: &View, place: usize, piece: Option<Piece>, canvas: &mut Canvas, area: Rect) {
    let (theme, sky) = (canvas.theme, colour(view));
    let ice = if piece.is_some() { BLOCKS } else { GAPS }[place % 2];
    canvas.fill(area, theme.paint(BLACK, ice));
    if !theme.coloured() && piece.is_some() {
        canvas.restyle(area, REVERSED);
    } else if !theme.has_pixels() && piece.is_none() {
        canvas.cover(area, [".", ":"][place % 2], theme.paint(WHITE, sky));
    }
    if theme.has_pixels() && place % 3 != 1 && (place < 6 || area.height > 1) {
        let outer = if place.is_multiple_of(3) { area.x } else { area.right() - 1 };
        canvas.put(outer, area.y, "▄", theme.paint(ice, sky));
    }
    if let Some(colour) = piece.and_then(|piece| piece.figure).map(|seat| view.colour(seat)) {
        let stand = centred(area, if area.width > 3 { 3 } else { 1 }, area.height);
        canvas.restyle(stand, theme.paint(WHITE, colour.bright(theme)));
        canvas.centre(stand, stand.y, colour.figure(theme.glyphs), BOLD);
        if stand.height > 1 {
            canvas.centre(stand, stand.y + 1, canvas.pick("╱█╲", "/^\\"), BOLD);
        }
    }
}
