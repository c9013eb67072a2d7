//! The pictures that stand in for words.

use super::Sketches;

#[rustfmt::skip]
pub const MITTEN: Sketches = Sketches {
    ground: 153,
    ink: 231,
    body: None,
    small: [
        "▖▟██▖",
        "▝▜▃▃▘",
    ],
    medium: [
        "...xxx..",
        "x.xxxxx.",
        "x.xxxxx.",
        ".xxxxxx.",
        "..xxxx..",
        "..wwww..",
    ],
    large: [
        "......xxx....",
        ".....xxxxx...",
        "....xxxxxxx..",
        "....xxxwxxx..",
        ".xx.xxwwwxx..",
        ".xxxxxxwxxx..",
        "..xxxxxxxxx..",
        "...xxxxxxxx..",
        "....xxxxxx...",
        "...wwwwwwww..",
        "...wcwcwcwc..",
        "...wwwwwwww..",
    ],
    small_text: [
        r#"n/"\ "#,
        r#"\_=/ "#,
    ],
    medium_text: [
        r#" _ /""\ "#,
        r#" \\|  | "#,
        r#"  \===/ "#,
    ],
    large_text: [
        r"     .---.   ",
        r"  _  |   |   ",
        r" ( \ | * |   ",
        r"  \ '    |   ",
        r"   \_____/   ",
        r"   [#####]   ",
    ],
};

#[rustfmt::skip]
pub const PLAYER: Sketches = Sketches {
    ground: 153,
    ink: 231,
    body: None,
    small: [
        " ▐●▌ ",
        "▝███▘",
    ],
    medium: [
        "..xxxx..",
        ".xttttx.",
        "xtkttktx",
        "xqttttqx",
        ".xtmmtx.",
        "xxxxxxxx",
    ],
    large: [
        "....xxxxx....",
        "..xxwwwwwxx..",
        ".xxwwkkkwwxx.",
        ".xwwtttttwwx.",
        ".xwttktkttwx.",
        ".xwqtttttqwx.",
        ".xwtmtttmtwx.",
        ".xwwtmmmtwwx.",
        "..xwwtttwwx..",
        "..xxwwwwwxx..",
        ".xxxxxxxxxxx.",
        "xxxxxxxxxxxxx",
    ],
    small_text: [
        r#" (") "#,
        r#" /_\ "#,
    ],
    medium_text: [
        r#"  ((")) "#,
        r#"  /|_|\ "#,
        r#"   d b  "#,
    ],
    large_text: [
        r"    .===.    ",
        r"   ((o o))   ",
        r"   (( u )) / ",
        r"   /'==='\/  ",
        r"   |_^_^_|   ",
        r"    _| |_    ",
    ],
};

#[rustfmt::skip]
pub const CROWN: Sketches = Sketches {
    ground: 17,
    ink: 220,
    body: Some(220),
    small: [
        "▖ ▄ ▗",
        "█▟█▙█",
    ],
    medium: [
        "........",
        "y..yy..y",
        "yy.yy.yy",
        "yyyyyyyy",
        "yryjjyry",
        "yyyyyyyy",
    ],
    large: [
        ".............",
        "......w......",
        ".w....y....w.",
        ".y...yyy...y.",
        ".yy..yyy..yy.",
        ".yyyyyyyyyyy.",
        ".yyyyyyyyyyy.",
        ".yyryyjyyryy.",
        ".yyyyyyyyyyy.",
        ".ooooooooooo.",
        ".............",
        ".............",
    ],
    small_text: [
        r"\^^^/",
        r"|===|",
    ],
    medium_text: [
        r"o  oo  o",
        r"|\/\/\/|",
        r"|======|",
    ],
    large_text: [
        r"             ",
        r" o    o    o ",
        r" |\  / \  /| ",
        r" | \/   \/ | ",
        r" |  o O o  | ",
        r" |=========| ",
    ],
};

#[rustfmt::skip]
pub const MOON: Sketches = Sketches {
    ground: 17,
    ink: 229,
    body: Some(229),
    small: [
        "▗▟▀▀ ",
        "▝▜▄▄ ",
    ],
    medium: [
        "..yyy...",
        ".yy....w",
        ".yy..w..",
        ".yy.....",
        ".yyy..y.",
        "..yyyy..",
    ],
    large: [
        ".............",
        "....yyy....w.",
        "..yyyy.......",
        "..yyy...w....",
        ".yyyy........",
        ".yyyy......w.",
        ".yyyy........",
        ".yyyyy.......",
        "..yyyyy...y..",
        "..yyyyyyyyy..",
        "w...yyyyy....",
        ".............",
    ],
    small_text: [
        " (( *",
        " ((_ ",
    ],
    medium_text: [
        "  .-,  *",
        " ( (  . ",
        "  '-`   ",
    ],
    large_text: [
        r"   .--,   *  ",
        r"  /  /       ",
        r" |  |   .    ",
        r" |  \     *  ",
        r"  \  '-.,    ",
        r" * '---'     ",
    ],
};

#[rustfmt::skip]
pub const SUN: Sketches = Sketches {
    ground: 33,
    ink: 226,
    body: Some(226),
    small: [
        " ▟█▙ ",
        " ▜█▛ ",
    ],
    medium: [
        "..yyyy..",
        ".yyyyyy.",
        ".yyyyyy.",
        ".yyyyyy.",
        ".yyyyyy.",
        "..yyyy..",
    ],
    large: [
        "......o......",
        ".o.........o.",
        "....yyyyy....",
        "...yyyyyyy...",
        "..yyyyyyyyy..",
        "o.yykyyykyy.o",
        "..yyyyyyyyy..",
        "..yyoyyyoyy..",
        "...yyoooyy...",
        "....yyyyy....",
        ".o.........o.",
        "......o......",
    ],
    small_text: [
        r"\.-./",
        r"/'-'\",
    ],
    medium_text: [
        r" \ || / ",
        r" -(  )- ",
        r" / || \ ",
    ],
    large_text: [
        r"  \   |   /  ",
        r"    .---.    ",
        r"-- ( o o ) --",
        r"   (  u  )   ",
        r"    '---'    ",
        r"  /   |   \  ",
    ],
};
