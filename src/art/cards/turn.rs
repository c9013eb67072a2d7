//! Turning a drawing upside down, for the lower pips and the second head of a court.

/// Each glyph beside the one that it looks like upside down. Any other stays as it is.
const PAIRS: &str = "▀▄▌▐▖▝▘▗▙▜▛▟▁▔╭╯╮╰┌┘┐└┏┛┓┗╔╝╗╚├┤┝┥┬┴┣┫┳┻┯┷┰┸╠╣╦╩╞╡╥╨╴╶╵╷╸╺╹╻▲▼◀▶◢◤◣◥◠◡\
                     ()[]{}<>^v.',`_\"nuwmWMbqdp";

pub fn glyph(glyph: char) -> char {
    let place = PAIRS.chars().position(|it| it == glyph);
    place.and_then(|place| PAIRS.chars().nth(place ^ 1)).unwrap_or(glyph)
}

/// The rows in reverse order, each from right to left, with `turn` applied to every glyph.
pub fn rows(rows: &[Vec<char>], turn: fn(char) -> char) -> Vec<Vec<char>> {
    rows.iter().rev().map(|row| row.iter().copied().rev().map(turn).collect()).collect()
}
