use std::collections::BTreeSet;

use ratatui::buffer::Buffer;
use ratatui::style::Color;
use unicode_width::UnicodeWidthStr;

use super::*;
use crate::art::Theme;
use crate::engine::cards::{Rank, Suit};

fn styles() -> impl Iterator<Item = (Size, Glyphs)> {
    Size::ALL.into_iter().flat_map(|size| [(size, Glyphs::Unicode), (size, Glyphs::Ascii)])
}

fn face(name: &str) -> Face {
    name.parse().unwrap()
}

#[test]
fn every_card_is_a_full_rectangle_unlike_any_other() {
    for (size, glyphs) in styles() {
        let cards: BTreeSet<_> =
            Face::all().into_iter().map(|f| picture(f, size, glyphs)).collect();
        assert_eq!(cards.len(), 55);
        for card in cards {
            assert_eq!(card.len(), usize::from(size.height()), "{card:#?}");
            for line in &card {
                assert_eq!(line.width(), usize::from(size.width()), "{card:#?}");
                assert!(glyphs == Glyphs::Unicode || line.is_ascii(), "{card:#?}");
                assert!(!line.contains(['$', '*']), "{card:#?}");
            }
        }
    }
}

#[test]
fn rank_and_suit_are_in_both_corners() {
    for (size, glyphs) in styles() {
        for card in Card::deck() {
            let Card::Suited(rank, suit) = card else { continue };
            let mark = if glyphs == Glyphs::Ascii { suit.letter() } else { suit.symbol() };
            let lines = picture(Face::Up(card), size, glyphs);
            let depth = if size == Size::Small { 1 } else { 3 };
            for end in [lines[..depth].concat(), lines[lines.len() - depth..].concat()] {
                assert!(end.contains(rank.symbol()) && end.contains(mark), "{lines:#?}");
            }
        }
    }
}

#[test]
fn a_number_card_has_that_many_pips() {
    for (size, glyphs) in styles() {
        let (pip, in_corners) = if glyphs == Glyphs::Ascii { ('v', 0) } else { ('♥', 2) };
        for (number, rank) in (2..=10).zip(&Rank::ALL[1..]) {
            let card = picture(Face::Up(Card::Suited(*rank, Suit::Hearts)), size, glyphs).concat();
            assert_eq!(card.matches(pip).count(), number + in_corners, "{card}");
        }
    }
}

#[test]
fn rows_wrap_to_the_width_and_are_coloured_only_on_request() {
    let hand = ["AS", "joker", "back"].map(face);
    let rows = |columns, coloured| in_rows(&hand, Size::Small, Glyphs::Ascii, columns, coloured);
    assert_eq!(rows(23, false)[0], ".AS---. .-----. .-----.");
    assert_eq!([23, 22, 0].map(|columns| rows(columns, false).len()), [5, 11, 17]);
    assert!(!rows(80, false).concat().contains('\x1b'));
    assert!(rows(80, true).iter().all(|line| line.ends_with("\x1b[0m")));
}

#[test]
fn inspection_gives_rulers_code_points_and_widths() {
    let lines = inspect(face("7h"), Size::Medium, Glyphs::Unicode);
    assert_eq!(lines[0], "Seven of Hearts, medium: 13 columns by 9 rows");
    assert_eq!(lines[2..5], ["             111", "   0123456789012", " 0 ╭───────────╮"]);
    assert!(lines.contains(&"♥      U+2665          1      9".to_owned()), "{lines:#?}");
}

#[test]
fn an_unknown_face_is_refused_with_the_forms() {
    assert_eq!(face(" BACK "), Face::Back);
    let refusal = "front".parse::<Face>().unwrap_err().to_string();
    assert!(refusal.contains("JH") && refusal.contains("back"), "{refusal}");
}

#[test]
fn a_card_on_the_canvas_is_red_on_white_and_clipped_at_the_edge() {
    let mut buffer = Buffer::empty(Rect::new(0, 0, 5, 2));
    draw(&mut Canvas::new(&mut buffer, Theme::default()), 1, 1, face("QH"), Size::Small);
    let glyphs: String = buffer.content.iter().map(|cell| cell.symbol()).collect();
    assert_eq!(glyphs, "      ╭Q♥─");
    assert_eq!((buffer[(2, 1)].fg, buffer[(2, 1)].bg), (Color::Indexed(160), Color::Indexed(231)));
}
