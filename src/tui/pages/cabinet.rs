//! One cabinet on the menu.

use ratatui::layout::{Margin, Rect};

use crate::arcade::trophies;
use crate::art::{Border, Canvas, PLAIN, Tone, centred};
use crate::catalog::CABINETS;
use crate::engine::grammar::count;
use crate::playable::Info;

/// One that is lower than this has room only for its emblem.
pub const WITH_WORDS: u16 = 7;

/// `standing` is the player's record, which takes the place of the blurb.
pub fn draw(
    canvas: &mut Canvas,
    place: Rect,
    index: usize,
    is_chosen: bool,
    standing: Option<(String, (usize, usize))>,
) {
    let (theme, info) = (canvas.theme, CABINETS[index].info());
    let is_roomy = place.height >= 11;
    let place = place.inner(Margin::new(u16::from(place.width > 30), 0));
    let border = if is_chosen { Border::Double } else { Border::Round };
    let inside = canvas.border(place, border, theme.ink(info.accent));
    let lit = if is_chosen { theme.fill(info.accent) } else { theme.strong(info.accent) };
    let name = canvas.centre(place, place.y, &format!(" {} ", info.name), lit);
    if is_chosen {
        canvas.set_focus(name.x + 1, name.y);
    }
    let words = centred(Rect { y: inside.bottom() - 2, height: 2, ..inside }, Info::WIDTH, 2);
    let has_words = place.height >= WITH_WORDS;
    let mut monitor = Rect { height: inside.height - 2 * u16::from(has_words), ..inside };
    if is_roomy {
        monitor.height -= 1;
        let panel = canvas.pick("═══╡ ✜    ● ● ● ╞═══", "===[ +    o o o ]===");
        canvas.centre(inside, monitor.bottom(), panel, theme.ink(Tone::Grey));
        monitor = canvas.border(centred(monitor, 26, 7), Border::Round, theme.ink(Tone::Grey));
    }
    canvas.picture(monitor, info.emblem.rows(theme.glyphs), theme.strong(info.accent));
    match standing {
        Some((best, won)) if has_words => {
            let stars = trophies::stars(won, " ");
            canvas.centre(words, words.y, &best, PLAIN);
            canvas.centre(words, words.y + 1, &stars, theme.strong(Tone::Yellow));
        }
        Some((best, won)) => {
            let stars = trophies::stars(won, "");
            let line = Rect { y: inside.bottom() - 1, height: 1, ..inside };
            canvas.fill(line, PLAIN);
            canvas.right(line.right(), line.y, &stars, theme.strong(Tone::Yellow));
            canvas.put_within(line, &format!("{best} "), PLAIN);
        }
        None if has_words => _ = canvas.centred_paragraph(words, info.blurb, PLAIN),
        None => {}
    }
    let y = place.bottom() - 1;
    canvas.put(
        place.x + 1,
        y,
        &format!(" {} ", count(index + 1, "token")),
        theme.strong(Tone::Yellow),
    );
    canvas.right(place.right() - 1, y, &format!(" {} ", info.playing_time), theme.ink(Tone::Grey));
}
