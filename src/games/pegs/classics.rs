//! The boards that have names.

use super::board::Lattice;

pub struct Classic {
    pub name: &'static str,
    pub title: &'static str,
    pub note: &'static str,
    pub lattice: Lattice,
    pub diagram: &'static str,
}

pub fn find(name: &str) -> Option<&'static Classic> {
    CLASSICS.iter().find(|classic| classic.name.eq_ignore_ascii_case(name.trim()))
}

pub const CLASSICS: [Classic; 6] = [
    Classic {
        name: "english",
        title: "English board",
        note: "33 holes. The game most people know.",
        lattice: Lattice::Square,
        diagram: "
              ooo
              ooo
            ooooooo
            ooo.ooo
            ooooooo
              ooo
              ooo",
    },
    Classic {
        name: "french",
        title: "French board",
        note: "37 holes. It can't be solved from the centre.",
        lattice: Lattice::Square,
        diagram: "
              ooo
             oo.oo
            ooooooo
            ooooooo
            ooooooo
             ooooo
              ooo",
    },
    Classic {
        name: "wiegleb",
        title: "Wiegleb's board",
        note: "45 holes. The cross with longer arms.",
        lattice: Lattice::Square,
        diagram: "
               ooo
               ooo
               ooo
            ooooooooo
            oooo.oooo
            ooooooooo
               ooo
               ooo
               ooo",
    },
    Classic {
        name: "asymmetric",
        title: "Asymmetric board",
        note: "39 holes. Two long arms and two short.",
        lattice: Lattice::Square,
        diagram: "
              ooo
              ooo
              ooo
            oooooooo
            ooo.oooo
            oooooooo
              ooo
              ooo",
    },
    Classic {
        name: "diamond",
        title: "Diamond board",
        note: "41 holes. The hardest: mind the four points.",
        lattice: Lattice::Square,
        diagram: "
                o
               .oo
              ooooo
             ooooooo
            ooooooooo
             ooooooo
              ooooo
               ooo
                o",
    },
    Classic {
        name: "triangle",
        title: "Triangle",
        note: "15 holes and six directions. A quick game.",
        lattice: Lattice::Triangular,
        diagram: "
            .
            oo
            ooo
            oooo
            ooooo",
    },
];
