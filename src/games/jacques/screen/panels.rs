//! What a large window has beside the picture: the map, the exits and the journal.

use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};

use crate::art::{Border, Canvas, PLAIN, Tone};
use crate::games::jacques::aids::journal::Journal;
use crate::games::jacques::aids::map::Map;

/// What a click on each of these places would type.
pub type Links = Vec<(Rect, String)>;

const WIDEST_JOURNAL: u16 = 44;

fn framed(title: &str, canvas: &mut Canvas, area: Rect) -> Rect {
    let inside = canvas.border(area, Border::Round, canvas.theme.ink(Tone::Grey));
    canvas.put(area.x + 2, area.y, &format!(" {title} "), canvas.theme.ink(Tone::Grey));
    inside.inner(Margin::new(1, 0))
}

pub fn draw(
    map: &Map,
    journal: Option<&Journal>,
    canvas: &mut Canvas,
    area: Rect,
    accent: Tone,
) -> Links {
    let journal_width = journal.map_or(0, |_| (area.width * 2 / 5).min(WIDEST_JOURNAL));
    let [left, right] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(journal_width)]).areas(area);
    let exit_rows = map.exits().count().div_ceil(2).clamp(1, 4) as u16;
    let [top, bottom] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(exit_rows + 2)]).areas(left);
    let inside = framed("Map", canvas, top);
    draw_floor(map, canvas, inside, accent);
    if let Some(journal) = journal {
        draw_journal(journal, canvas, right, accent);
    }
    let inside = framed("Exits", canvas, bottom);
    draw_exits(map, canvas, inside)
}

/// The player's floor, with its stairs below it, over all of the body.
pub fn draw_whole_map(map: &Map, canvas: &mut Canvas, area: Rect, accent: Tone) {
    let inside = framed("Map", canvas, area);
    let stairs = map.own_floor().map(|floor| map.stairs(&floor)).unwrap_or_default().join(" · ");
    let rows = canvas.theme.glyphs.wrap(&stairs, inside.width).len().min(3) as u16;
    let [top, bottom] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(rows)]).areas(inside);
    draw_floor(map, canvas, top, accent);
    canvas.centred_paragraph(bottom, &stairs, canvas.theme.ink(Tone::Grey));
}

fn draw_floor(map: &Map, canvas: &mut Canvas, area: Rect, accent: Tone) {
    let rows = map
        .own_floor()
        .map(|floor| map.drawn(&floor, (area.width.into(), area.height.into())))
        .unwrap_or_default();
    let margin = rows.iter().map(|row| row.len() - row.trim_start().len()).min().unwrap_or(0);
    let rows: Vec<_> = rows.iter().map(|row| &row[margin..]).collect();
    let drawn = canvas.picture(area, &rows, PLAIN);
    for (y, row) in (drawn.y..area.bottom()).zip(rows) {
        if let Some((start, end)) =
            row.find('[').zip(row.rfind(']')).filter(|(start, end)| start < end)
        {
            let own = Rect::new(
                drawn.x + canvas.width(&row[..start]),
                y,
                canvas.width(&row[start..=end]),
                1,
            );
            canvas.restyle(own.intersection(area), canvas.theme.strong(accent));
        }
    }
}

fn draw_exits(map: &Map, canvas: &mut Canvas, area: Rect) -> Links {
    let half = area.width / 2;
    let cells = area.rows().flat_map(|row| {
        [0, half].map(|x| Rect { x: row.x + x, width: half.saturating_sub(1), ..row })
    });
    let mut links = Links::new();
    for (cell, (exit, words)) in cells.zip(map.exits()) {
        canvas.put_within(
            cell,
            &words.replace(" to The ", ": "),
            if exit.is_barred { canvas.theme.ink(Tone::Grey) } else { PLAIN },
        );
        links.push((cell, exit.line.clone()));
    }
    if links.is_empty() {
        canvas.put_within(area, "None that you can simply take.", canvas.theme.ink(Tone::Grey));
    }
    links
}

fn draw_journal(journal: &Journal, canvas: &mut Canvas, area: Rect, accent: Tone) {
    let title = journal.points.map_or("Journal".to_owned(), |(earned, most)| {
        format!("Journal · {earned} of {most} points")
    });
    let (inside, theme) = (framed(&title, canvas, area), canvas.theme);
    let mut rows = Vec::new();
    for (heading, entries) in journal.sections() {
        rows.extend((!rows.is_empty()).then(|| (String::new(), PLAIN)));
        rows.push((heading.to_owned(), theme.strong(accent)));
        for lines in
            entries.iter().map(|entry| theme.glyphs.wrap(entry, inside.width.saturating_sub(2)))
        {
            rows.extend(lines.iter().enumerate().map(|(count, line)| {
                (format!("{} {line}", if count == 0 { "-" } else { " " }), PLAIN)
            }));
        }
    }
    if rows.len() > inside.height.into() {
        rows.truncate(usize::from(inside.height).saturating_sub(1));
        rows.push(("Type journal for the rest.".to_owned(), theme.ink(Tone::Grey)));
    }
    for (line, (row, style)) in inside.rows().zip(rows) {
        canvas.put_within(line, &row, style);
    }
}

pub fn clicked(links: &Links, position: Position) -> Option<String> {
    links.iter().find(|link| link.0.contains(position)).map(|link| link.1.clone())
}
