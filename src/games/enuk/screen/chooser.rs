//! Choosing a game by pictures: how many tiles, who plays, and which colour.

use ratatui::layout::Rect;

use super::layout::Layout;
use crate::art::Canvas;
use crate::engine::{Chance, Choices, Game, Level, Player, Seat};
use crate::games::enuk::pictures::{ICE, Picture, Size};
use crate::games::enuk::rules::{Colour, Enuk};
use crate::games::enuk::{PRESETS, setup};
use crate::playable::{PictureRow, PicturedSetup};

/// For each preset, the columns and rows of cards that stand for it.
const CARDS: [(usize, usize); PRESETS.len()] = [(2, 2), (4, 2), (6, 3), (8, 3)];
/// Whether each seat has a person in it.
const TABLES: [&[bool]; 4] = [&[true], &[true, false], &[true, true], &[true, true, true]];

pub const PICTURED: PicturedSetup = PicturedSetup {
    rows: &[
        PictureRow {
            answers: &[("20 tiles", 2), ("32 tiles", 2), ("48 tiles", 2), ("74 tiles", 2)],
            choose: |preset, choices, _| choose_preset(preset, choices),
            draw: draw_cards,
        },
        PictureRow {
            answers: &[("alone", 1), ("the computer", 2), ("two of us", 2), ("three of us", 3)],
            choose: choose_table,
            draw: draw_table,
        },
        PictureRow {
            answers: &[("red", 1), ("blue", 1), ("yellow", 1), ("green", 1), ("purple", 1)],
            choose: |colour, choices, _| choices.set("colour", Colour::NAMES[colour]),
            draw: |colour, _, canvas, area| Picture::Mitten(Colour::ALL[colour]).draw(canvas, area),
        },
    ],
    suit,
};

fn choose_preset(preset: usize, choices: &mut Choices) {
    PRESETS[preset].choices.iter().for_each(|(name, value)| choices.set(name, *value));
}

/// The largest game whose tiles have the pictures that the rules teach.
fn suit(choices: &mut Choices, area: Rect) {
    for preset in (0..PRESETS.len()).rev() {
        choose_preset(preset, choices);
        let Ok(setup) = setup(choices) else { return };
        let view = Enuk::new(&setup, 1, &mut Chance::seeded(0)).view(Seat::FIRST.into());
        if Layout::new(&view, area).grid.size >= Size::Medium {
            return;
        }
    }
}

fn choose_table(table: usize, _: &mut Choices, players: &mut Vec<Player>) {
    let level = players.iter().find_map(|player| player.level()).unwrap_or(Level::default());
    let player =
        |&is_person: &bool| if is_person { Player::Human } else { Player::Computer(level) };
    *players = TABLES[table].iter().map(player).collect();
}

fn own_colour(choices: &Choices) -> Colour {
    choices.parse("colour").unwrap_or(Colour::Red)
}

fn draw_cards(preset: usize, choices: &Choices, canvas: &mut Canvas, area: Rect) {
    let (style, (columns, rows)) =
        (canvas.theme.paint(ICE, own_colour(choices).deep()), CARDS[preset]);
    let card: &[&str] = match Size::within(area) {
        Size::Small | Size::Medium => canvas.pick(&["▆"], &["#"]),
        _ => canvas.pick(&["▄▄", "██"], &["..", "##"]),
    };
    let row = card.iter().map(|part| vec![*part; columns].join(" "));
    canvas.fill(area, style);
    canvas.picture(area, &row.cycle().take(rows * card.len()).collect::<Vec<_>>(), style);
}

fn draw_table(table: usize, choices: &Choices, canvas: &mut Canvas, area: Rect) {
    let colours = Colour::ALL.into_iter().cycle().skip(own_colour(choices) as usize);
    let width = area.width / TABLES[table].len() as u16;
    for (place, (&is_person, colour)) in (0..).zip(TABLES[table].iter().zip(colours)) {
        let picture = if is_person { Picture::Player(colour) } else { Picture::Robot(colour) };
        picture.draw(canvas, Rect { x: area.x + place * width, width, ..area });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_first_game_is_the_largest_that_the_window_shows_well() {
        let tiles = |width, height| {
            let mut choices = Choices::from_iter([("colour", "red")]);
            suit(&mut choices, Rect::new(1, 1, width, height));
            setup(&choices).unwrap().tally().total()
        };
        // Ten tiles of eight columns need 89, and thirteen need 116.
        assert_eq!([tiles(78, 21), tiles(98, 27), tiles(158, 45)], [32, 48, 74]);
    }

    #[test]
    fn each_size_is_labelled_with_its_tiles() {
        for (preset, (label, _)) in PICTURED.rows[0].answers.iter().enumerate() {
            let mut choices = Choices::from_iter([("colour", "red")]);
            choose_preset(preset, &mut choices);
            assert_eq!(*label, format!("{} tiles", setup(&choices).unwrap().tally().total()));
        }
    }
}
