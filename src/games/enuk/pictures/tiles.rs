//! The six kinds of tile. Those that swim face left, towards what flees from them.

use super::Sketches;

#[rustfmt::skip]
pub const HERRING: Sketches = Sketches {
    ground: 26,
    ink: 231,
    body: Some(231),
    small: [
        "<><  ",
        "  <><",
    ],
    medium: [
        "j.......",
        "........",
        "..sss..s",
        "sksssss.",
        ".wwww..s",
        "........",
    ],
    large: [
        ".............",
        "..sssss..ss..",
        ".sksssssss...",
        ".wwwwwwwss...",
        "...wwww..ss..",
        ".............",
        "j............",
        "....sssss..ss",
        ".j.sksssssss.",
        "...wwwwwwwss.",
        ".....wwww..ss",
        ".............",
    ],
    small_text: [
        "<><  ",
        "  <><",
    ],
    medium_text: [
        " <><    ",
        "    <>< ",
        "  <><   ",
    ],
    large_text: [
        " <o)><    .  ",
        "        o    ",
        "      <o)><  ",
        "  .          ",
        "   <o)><     ",
        "         <>< ",
    ],
};

#[rustfmt::skip]
pub const SALMON: Sketches = Sketches {
    ground: 224,
    ink: 124,
    body: Some(202),
    small: [
        "▄•▙▄▟",
        "▀█▛▀▜",
    ],
    medium: [
        "...r....",
        ".pppp..r",
        "pkppppr.",
        "ppppppr.",
        ".qqqq..r",
        "...r....",
    ],
    large: [
        ".j...........",
        "......rr.....",
        "j....rrr.....",
        "...pppppp...r",
        "..ppprprpp.rr",
        ".pkwpppppppr.",
        "pppppprprppr.",
        "..rqqqqqqq.rr",
        ".qqqqqqqq...r",
        ".....rr......",
        "......rr.....",
        ".............",
    ],
    small_text: [
        r"/o\_/",
        r"\_/ \",
    ],
    medium_text: [
        r#" _/\_  /"#,
        r#"<o ))>< "#,
        r#" "\/"  \"#,
    ],
    large_text: [
        r" o   /|      ",
        r"  .-'-'-.  /|",
        r" / o ) ) \/ |",
        r" >   ) ) /\ |",
        r"  '-.-.-'  \|",
        r"     \|      ",
    ],
};

#[rustfmt::skip]
pub const SEAL: Sketches = Sketches {
    ground: 221,
    ink: 16,
    body: Some(242),
    small: [
        "▄•▖ ▄",
        " ███▘",
    ],
    medium: [
        ".eee....",
        "keke....",
        ".eee....",
        ".ceee..d",
        ".ceeeeed",
        "ddcddee.",
    ],
    large: [
        ".............",
        "..eeee.......",
        ".eeeeee......",
        "keeekee......",
        "ccceeee......",
        "..eeee.......",
        "..ceeee...d.d",
        ".cceeeee..dd.",
        ".cceeeeeeeee.",
        "..ceedeeeee..",
        ".dd..ddeee...",
        ".............",
    ],
    small_text: [
        r#"(") ,"#,
        r#"(__)/"#,
    ],
    medium_text: [
        r#"=(")   ,"#,
        r#" (  \_/|"#,
        r#" /_/___/"#,
    ],
    large_text: [
        r"  .--.       ",
        r" ( o o)      ",
        r" =(_Y_)=   \/",
        r"  /    '-._/|",
        r" (  /_/     /",
        r"~~''~~~~~~~~~",
    ],
};

#[rustfmt::skip]
pub const BEAR: Sketches = Sketches {
    ground: 97,
    ink: 231,
    body: Some(231),
    small: [
        "█▄▄▄█",
        "▐•▾•▌",
    ],
    medium: [
        "ww....ww",
        "wwwwwwww",
        ".wkwwkw.",
        "wwwwwwww",
        "wwckkcww",
        ".wwccww.",
    ],
    large: [
        ".............",
        ".ww.......ww.",
        "wqqwwwwwwwqqw",
        ".wwwwwwwwwww.",
        ".wwwwwwwwwww.",
        ".wwkwwwwwkww.",
        "wwwwwcccwwwww",
        "wwwwckkkcwwww",
        "wwwwcckccwwww",
        ".wwwckckcwww.",
        "..wwwcccwww..",
        "....wwwww....",
    ],
    small_text: [
        "o---o",
        "(.Y.)",
    ],
    medium_text: [
        r"()____()",
        r"( o  o )",
        r" \_()_/ ",
    ],
    large_text: [
        r" (_).---.(_) ",
        r"  /       \  ",
        r" |  o   o  | ",
        r" |   (_)   | ",
        r"  \  -'-  /  ",
        r"   '-----'   ",
    ],
};

#[rustfmt::skip]
pub const REINDEER: Sketches = Sketches {
    ground: 114,
    ink: 52,
    body: Some(94),
    small: [
        "╚╣ ╠╝",
        "▝•▾•▘",
    ],
    medium: [
        "m.m..m.m",
        ".mm..mm.",
        "..nnnn..",
        "nnknnknn",
        "..nnnn..",
        "..tkkt..",
    ],
    large: [
        "m..m.....m..m",
        "m..m.m.m.m..m",
        ".mmmmm.mmmmm.",
        "....m...m....",
        ".nn.nnnnn.nn.",
        "..nnnnnnnnn..",
        "...nknnnkn...",
        "...nnnnnnn...",
        "....nnnnn....",
        "....ttttt....",
        "....tkkkt....",
        ".....ttt.....",
    ],
    small_text: [
        r#"Y\_/Y"#,
        r#" \"/ "#,
    ],
    medium_text: [
        r"\|/  \|/",
        r" <(oo)> ",
        r"   \/   ",
    ],
    large_text: [
        r"\_|/     \|_/",
        r"  \_\___/_/  ",
        r"  <( o o )>  ",
        r"    \   /    ",
        r"    |   |    ",
        r"    (_Y_)    ",
    ],
};

#[rustfmt::skip]
pub const IGLOO: Sketches = Sketches {
    ground: 166,
    ink: 231,
    body: Some(231),
    small: [
        "▗▟█▙▖",
        "██∩██",
    ],
    medium: [
        "........",
        "..wwww..",
        ".wjwwjw.",
        "wwwwwwww",
        "wjwuuwjw",
        "wwwuuwww",
    ],
    large: [
        ".............",
        "....wwjww....",
        "..wwwwjwwww..",
        ".jjjjjjjjjjj.",
        ".wwwjwwwjwww.",
        "wwwwjwwwjwwww",
        "jjjjjuuujjjjj",
        "wwjwuuuuuwjww",
        "wwjwuuuuuwjww",
        "wwjwuuuuuwjww",
        ".............",
        ".............",
    ],
    small_text: [
        r" .-. ",
        r"/_n_\",
    ],
    medium_text: [
        r"  .--.  ",
        r" /_|__\ ",
        r"|_|/\|_|",
    ],
    large_text: [
        r"             ",
        r"   .--+--.   ",
        r"  /_|___|_\  ",
        r" /___|_|___\ ",
        r"|_|_/   \_|_|",
        r"|___|   |___|",
    ],
};
