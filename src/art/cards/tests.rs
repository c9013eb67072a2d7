use std::collections::BTreeSet;
use std::fs;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use unicode_width::UnicodeWidthStr;

use super::deck::built_in_decks;
use super::file::kinds;
use super::*;
use crate::art::Theme;
use crate::engine::cards::{Card, Rank, Suit};
use crate::store::settings::Preference;

const JACK: &str = "= Jack\n.J$---.\n| o o |  ..k.R..\n|  *  |\n| \\_/ |\n'---J$'\n";

fn picture(deck: &Deck, name: &str, size: Size, glyphs: Glyphs) -> Vec<String> {
    deck.lines(&named(name).unwrap(), size, glyphs, 80)
}

fn ours(name: &str, size: Size, glyphs: Glyphs) -> Vec<String> {
    picture(&Deck::default(), name, size, glyphs)
}

fn files_with(name: &str, text: &str) -> DeckFiles {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    DeckFiles::read(folder.path().to_str().unwrap()).unwrap()
}

fn deck_with(name: &str, text: &str) -> Deck {
    let files = files_with(name, text);
    assert_eq!(files.reports().collect::<String>(), "");
    files.into()
}

#[test]
fn our_decks_have_no_faults_and_the_settings_offer_them_all() {
    assert_eq!(built_in_decks(), Preference::Deck.values());
    for name in built_in_decks() {
        assert_eq!(DeckFiles::read(name).unwrap().reports().collect::<String>(), "");
    }
}

#[test]
fn every_card_is_a_full_rectangle_unlike_any_other() {
    for deck in built_in_decks().into_iter().map(|name| Deck::open(name).unwrap()) {
        for (size, glyphs) in kinds() {
            let draw = |face| deck.lines(&[face], size, glyphs, 80);
            let cards: BTreeSet<_> = Face::all().into_iter().map(draw).collect();
            assert_eq!(cards.len(), 55);
            for card in cards {
                assert_eq!(card.len(), usize::from(size.height()), "{card:#?}");
                assert!(card.iter().all(|line| line.width() == usize::from(size.width())));
                assert!(glyphs == Glyphs::Unicode || card.concat().is_ascii(), "{card:#?}");
                assert!(!card.concat().contains(['$', '*']), "{card:#?}");
            }
        }
    }
}

#[test]
fn rank_and_suit_are_in_both_corners_and_no_suit_touches_the_frame() {
    for (size, glyphs) in kinds() {
        for card in Card::deck() {
            let Card::Suited(rank, suit) = card else { continue };
            let mark = glyphs.pick(suit.symbol(), suit.letter());
            let lines = ours(&card.name(), size, glyphs);
            let depth = if size == Size::Small { 1 } else { 3 };
            for end in [lines[..depth].concat(), lines[lines.len() - depth..].concat()] {
                assert!(end.contains(rank.symbol()) && end.contains(mark), "{lines:#?}");
            }
            let edges = [format!("│{mark}"), format!("{mark}│")];
            let touches = lines.iter().any(|line| edges.iter().any(|edge| line.contains(edge)));
            assert!(size == Size::Small || !touches, "{lines:#?}");
        }
    }
}

#[test]
fn the_twelve_courts_differ_without_their_ranks_suits_or_colours() {
    for (size, glyphs) in kinds().filter(|(size, _)| *size != Size::Small) {
        let template =
            |face| RenderedCard::of(&Deck::default(), face, size, glyphs).template.concat();
        let courts: Vec<_> = named("courts").unwrap().into_iter().map(template).collect();
        for (place, one) in courts.iter().enumerate() {
            for other in &courts[..place] {
                assert!(one.iter().zip(other).filter(|(one, other)| one != other).count() >= 20);
            }
        }
    }
}

#[test]
fn a_medium_card_has_that_many_pips_and_its_corner_marks_share_no_row_with_them() {
    for (number, rank) in (2..=10).zip(&Rank::ALL[1..]) {
        let card = ours(&Card::Suited(*rank, Suit::Hearts).name(), Size::Medium, Glyphs::Unicode);
        assert_eq!(card[2..7].concat().matches('♥').count(), number, "{card:#?}");
    }
}

#[test]
fn the_lower_half_of_a_card_is_the_upper_turned_round() {
    let upside_down = |card: &[String]| {
        let rows: Vec<Vec<char>> = card.iter().map(|row| row.chars().collect()).collect();
        turn::rows(&rows, turn::glyph).iter().map(String::from_iter).collect::<Vec<_>>()
    };
    for court in named("courts").unwrap() {
        let card = ours(&court.name(), Size::Huge, Glyphs::Unicode);
        assert_eq!(upside_down(&card), card);
    }
    let two = ours("2H", Size::Large, Glyphs::Unicode).concat();
    assert!(two.find("█▄█").unwrap() < two.find("█▀█").unwrap(), "{two}");
}

#[test]
fn half_a_drawing_is_completed_with_its_rank_the_right_way_round() {
    let deck = deck_with("small-ascii.txt", "= Ten\n.10$--.\n|****(|\n| *-* |");
    let expected = [".10H--.", "|vvvv(|", "| v-v |", "|)vvvv|", "'--H10'"];
    assert_eq!(picture(&deck, "10H", Size::Small, Glyphs::Ascii), expected);
}

#[test]
fn one_drawing_is_a_deck_and_the_rest_comes_from_the_default() {
    let deck = deck_with("small-ascii.txt", JACK);
    let jack = [".J♥---.", "| o o |", "|  ♥  |", "| \\_/ |", "'---J♥'"];
    assert_eq!(picture(&deck, "JH", Size::Small, Glyphs::Unicode), jack);
    for (name, size) in [("QH", Size::Small), ("JH", Size::Large)] {
        assert_eq!(picture(&deck, name, size, Glyphs::Ascii), ours(name, size, Glyphs::Ascii));
    }
    let pips = deck_with("medium-ascii.txt", "= Pip of Clubs\n(&)");
    assert_eq!(
        picture(&pips, "7C", Size::Medium, Glyphs::Ascii).concat().matches("(&)").count(),
        7
    );
}

#[test]
fn an_editors_habits_change_nothing() {
    let small = |text: &str| {
        RenderedCard::of(
            &deck_with("Small-ASCII.txt", text),
            named("JH").unwrap()[0],
            Size::Small,
            Glyphs::Ascii,
        )
        .result
    };
    for saved in [format!("\u{feff}{}", JACK.replace('\n', "\r\n")), JACK.replace('\n', " \t\n")] {
        assert_eq!(small(&saved), small(JACK));
    }
    let frameless = "= Jack\nJ$     \n  o o  \n   ^   \n  ---  \n     J$\n";
    let stripped: Vec<_> = frameless.lines().map(str::trim_end).collect();
    assert_eq!(small(&stripped.join("\n")), small(frameless));
}

#[test]
fn each_slip_is_one_fault_with_its_line_and_cause() {
    let cases = [
        ("| o o |", "| o o|", 3, "6 columns wide"),
        ("| o o |", "| o o   |", 3, "take out 2 columns"),
        ("|  *  |", "|  * |", 4, "add 1 column"),
        ("|  *  |", "|  *   |", 4, "8 columns wide"),
        ("|  *  |", "| 猫* |", 4, "wide glyph"),
        ("|  *  |", "|\t*|", 4, "a tab"),
        ("|  *  |", "|\x1b[2J |", 4, "control character"),
        ("|  *  |", "|  é  |", 4, "isn't ASCII"),
        ("|  *  |", "|  ’  |", 4, "a curly quote"),
        ("k.R", "k.z", 3, "\"z\" isn't an ink letter"),
        ("k.R", "k R", 3, "\" \" isn't an ink letter"),
        ("k.R", "kR", 3, "6 letters"),
        ("|  *  |\n", "", 1, "has 4 rows"),
        ("|  *  |\n| \\_/ |\n", "", 1, "has 3 rows"),
        ("Jack", "Jakc", 1, "names no card"),
        ("Jack", "Three", 1, "this Three has 1 pip"),
        ("= Jack", "Jack", 3, "belongs to no drawing"),
        ("J$'\n", "J$'\n= jacks\n", 7, "already"),
        ("= Jack", "= Pip of Clubs\n&&\n\n= Jack", 1, "at most 1 column"),
    ];
    for (right, wrong, line, cause) in cases {
        let files = files_with("small-ascii.txt", &JACK.replace(right, wrong));
        let [report] = &files.reports().collect::<Vec<_>>()[..] else {
            panic!("{wrong}: {}", files.reports().collect::<String>())
        };
        assert!(report.contains(&format!(".txt:{line}:")) && report.contains(cause), "{report}");
    }
    assert!(files_with("small.txt", JACK).reports().any(|it| it.contains("large-ascii.txt")));
}

#[test]
fn a_chosen_deck_is_not_read_until_a_card_is_drawn() {
    let (tell, told) = std::sync::mpsc::channel();
    let deck = Deck::lazily("/no/such/deck", move |trouble| tell.send(trouble).unwrap());
    assert!(told.try_recv().is_err());
    let ace = picture(&deck, "AS", Size::Small, Glyphs::Ascii);
    assert_eq!(ace, ours("AS", Size::Small, Glyphs::Ascii));
    assert!(told.try_recv().unwrap().contains("/no/such/deck"));
}

#[test]
fn rows_wrap_to_the_width_and_are_coloured_only_on_request() {
    let hand = named("AS joker back").unwrap();
    let rows = |columns| Deck::default().rows(&hand, Size::Small, Glyphs::Ascii, columns);
    assert_eq!(printed(&rows(23)[0], false), ".AS---. .-----. .-----.");
    assert_eq!([23, 22, 0].map(|columns| rows(columns).len()), [5, 11, 17]);
    assert!(rows(80).iter().all(|row| printed(row, true).ends_with("\x1b[0m")));
}

#[test]
fn a_study_gives_rulers_code_points_and_inks() {
    let card =
        RenderedCard::of(&Deck::default(), named("7h").unwrap()[0], Size::Medium, Glyphs::Unicode);
    let lines = card.inspection();
    assert_eq!(lines[0], "Seven of Hearts, medium: 13 columns by 9 rows");
    assert_eq!(lines[2..5], ["             111", "   0123456789012", " 0 ╭───────────╮"]);
    assert!(lines.contains(&"♥      U+2665          1      9".to_owned()), "{lines:#?}");
    assert_eq!(card.cell(2, 1).unwrap(), "Row 1, column 2: ♥  U+2665  ink . red (the card's own)");
}

#[test]
fn a_card_on_the_canvas_is_red_on_white_and_clipped_at_the_edge() {
    let mut buffer = Buffer::empty(Rect::new(0, 0, 5, 2));
    let queen = named("QH").unwrap()[0];
    crate::art::Canvas::new(&mut buffer, Theme::default()).card(1, 1, queen, Size::Small);
    let glyphs: String = buffer.content.iter().map(|cell| cell.symbol()).collect();
    assert_eq!(glyphs, "      ╭Q♥─");
    assert_eq!((buffer[(2, 1)].fg, buffer[(2, 1)].bg), (Color::Indexed(160), Color::Indexed(231)));
}

#[test]
fn a_card_may_have_open_corners() {
    for end in ["", " "] {
        let text = format!("= Jack\n _____{end}\n|J$   |\n| o o |\n|   $J|\n -----{end}\n");
        let drawn = picture(&deck_with("small-ascii.txt", &text), "JH", Size::Small, Glyphs::Ascii);
        assert_eq!([drawn[0].trim_end(), drawn[4].trim_end()], [" _____", " -----"]);
    }
}

#[test]
fn colour_escapes_are_sent_to_the_ink_map() {
    for escape in ["\x1b[31m", "\\e[1;31m", "\\033[38;5;196m"] {
        let files = files_with("small-ascii.txt", &JACK.replace("o o", &format!("{escape}o o")));
        let reports: Vec<String> = files.reports().collect();
        assert!(reports.len() == 1 && reports[0].contains("ink map"), "{reports:?}");
    }
}

#[test]
fn a_picture_has_no_character_that_xml_forbids() {
    let svg = rows::svg_of(&[rows::words("a\u{ffff}\u{fffe}<")], false);
    assert!(svg.contains("a\u{fffd}\u{fffd}&lt;"), "{svg}");
}
