use ratatui::buffer::Buffer;

use super::super::board::{Holes, Lattice};
use super::super::diagram;
use super::super::tests::played;
use super::*;
use crate::art::{Depth, Glyphs, Palette, Theme};
use crate::engine::{Chance, Direction, Game};

const PLAIN_ASCII: Theme =
    Theme { glyphs: Glyphs::Ascii, palette: Palette::NoColour, depth: Depth::Indexed };

/// Draws the pieces, and returns the rows and where the holes went.
fn drawn(pieces: &Pieces, theme: Theme, width: u16, height: u16) -> (Vec<String>, layout::Layout) {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    let area = buffer.area;
    let layout = pieces.draw(&mut Canvas::new(&mut buffer, theme), area);
    let row = |row: Rect| row.positions().map(|at| buffer[at].symbol()).collect::<String>();
    (area.rows().map(|line| row(line).trim_end().to_owned()).collect(), layout)
}

/// What the last of these inputs comes to.
fn press(selection: &mut Selection, game: &Pegs, inputs: &[Input]) -> Response {
    selection.follow(game, None);
    inputs
        .iter()
        .fold(Response::Ignored, |_, input| selection.input(game, &Hotspots::default(), input))
}

fn line(text: &str) -> Response {
    Response::Line(text.to_owned())
}

#[test]
fn enter_and_an_arrow_make_a_jump() {
    let (game, down) = (played("english", ""), Input::Arrow(Direction::Down));
    assert_eq!(press(&mut Selection::default(), &game, &[Input::Enter, down]), line("d2-d4"));
    let by_tab = [Input::Tab, Input::Enter, Input::Tab, Input::Enter];
    assert_eq!(press(&mut Selection::default(), &game, &by_tab), line("b4-d4"));
}

#[test]
fn escape_puts_a_peg_back_and_is_otherwise_left_to_the_frame() {
    let (game, mut selection) = (played("english", ""), Selection::default());
    assert_eq!(press(&mut selection, &game, &[Input::Enter, Input::Esc]), Response::Handled);
    assert_eq!(press(&mut selection, &game, &[Input::Esc]), Response::Ignored);
}

#[test]
fn a_hint_is_taken_in_hand_for_enter_to_play() {
    let (game, mut selection) = (played("english", ""), Selection::default());
    selection.follow(&game, game.legal_jumps().last());
    assert_eq!(selection.input(&game, &Hotspots::default(), &Input::Enter), line("d6-d4"));
}

#[test]
fn the_arrows_reach_every_hole() {
    let arrows = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];
    for name in ["triangle", "diamond", "asymmetric"] {
        let (game, mut selection) = (played(name, ""), Selection::default());
        let mut chance = Chance::seeded(1);
        let wander = |_| {
            press(&mut selection, &game, &[Input::Arrow(arrows[chance.below(4)])]);
            selection.cursor()
        };
        assert_eq!((0..3000).map(wander).collect::<Holes>(), game.board.holes());
    }
}

#[test]
fn a_click_on_any_peg_finds_its_hole_at_every_size() {
    for name in ["english", "wiegleb", "triangle"] {
        for (theme, rows) in
            [Theme::default(), PLAIN_ASCII].into_iter().flat_map(|t| (19..60).map(move |r| (t, r)))
        {
            let game = played(name, "");
            let (_, layout) = drawn(&Pieces::at_rest(&game), theme, 2 * rows + 8, rows);
            let spots = layout.hotspots();
            for hole in game.board.holes().iter() {
                let ((x, y), (width, height)) = (layout.corner(hole), layout.scale.peg);
                for pixel in [(x, y), (x + width - 1, y + height - 1)] {
                    let clicked = spots.at(layout.position(pixel).unwrap());
                    assert_eq!(clicked, Some(hole), "{name} in {rows} rows");
                }
            }
        }
    }
}

#[test]
fn without_colour_every_state_has_its_own_character() {
    let (game, mut selection) = (played("triangle", "a3-a1"), Selection::default());
    assert_eq!(Pegs::moves(&game)[0].to_string(), "c3-a3");
    press(&mut selection, &game, &[Input::Enter, Input::Tab]);
    let expected = [
        "             a",
        "         1  o",
        "               b",
        "       2  .   o",
        "                 c",
        "     3 [*]  x  (@)",
        "                   d",
        "   4  o   o  (O)  o",
        "                     e",
        " 5 (O)  o  (O)  o   o",
        "",
    ];
    assert_eq!(drawn(&Pieces::selected(&game, &selection), PLAIN_ASCII, 25, 11).0, expected);
}

#[test]
fn a_tall_board_scrolls_to_the_cursor() {
    let text = format!("{}o\no\n.", ".\n".repeat(61));
    let (board, pegs) = diagram::read(&text, Lattice::Square).unwrap();
    let (game, mut selection) = (Pegs::start(board, pegs), Selection::default());
    selection.follow(&game, None);
    let (rows, _) = drawn(&Pieces::selected(&game, &selection), PLAIN_ASCII, 5, 19);
    assert_eq!(rows[16..], [" [O]", "  O", "  ."]);
}

#[test]
fn a_dragged_peg_jumps_where_it_is_dropped_or_else_goes_back() {
    let game = played("english", "");
    let (_, layout) = drawn(&Pieces::at_rest(&game), PLAIN_ASCII, 60, 21);
    let at = |cell: &str| {
        let hole = game.board.hole(cell.parse().unwrap()).unwrap();
        layout.position(layout.centre(layout.corner(hole))).unwrap()
    };
    let mut selection = Selection::default();
    let mut drag = |from, to| {
        let inputs = [Input::Click(at(from)), Input::Hover(at(to)), Input::Release(at(to))];
        let [.., last] = inputs.map(|input| selection.input(&game, &layout.hotspots(), &input));
        (last, selection.held().is_some())
    };
    assert_eq!(drag("d2", "d3"), (Response::Handled, false));
    assert_eq!(drag("d2", "d2"), (Response::Handled, true), "a plain click picks up");
    assert_eq!(drag("d2", "d2"), (Response::Handled, false), "and another puts back");
    assert_eq!(drag("b4", "d4").0, line("b4-d4"));
}
