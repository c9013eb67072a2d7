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
    all().find(|classic| classic.name.eq_ignore_ascii_case(name.trim()))
}

/// In the order of the setup screen, where the ladder is one key away from the usual board.
pub fn all() -> impl Iterator<Item = &'static Classic> {
    CLASSICS[..1].iter().chain(&LADDER).chain(&CLASSICS[1..])
}

impl Classic {
    /// The next board up, if this one is on the ladder.
    pub fn next_step(&self) -> Option<&'static Self> {
        let step = LADDER.iter().position(|figure| figure.name == self.name)?;
        LADDER.get(step + 1).or(CLASSICS.first())
    }

    pub fn is_figure(&self) -> bool {
        self.next_step().is_some()
    }
}

pub const CLASSICS: [Classic; 6] = [
    Classic {
        name: "english",
        title: "English board",
        note: "The game most people know. New to it? The next five lead up to it.",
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

/// Figures on the English board, from the easiest up. The English game is the step after the last.
pub const LADDER: [Classic; 5] = [
    Classic {
        name: "cross",
        title: "Cross",
        note: "6 pegs. Step 1 of 5 on the ladder for beginners.",
        lattice: Lattice::Square,
        diagram: "
              ...
              .o.
            ..ooo..
            ...o...
            ...o...
              ...
              ...",
    },
    Classic {
        name: "plus",
        title: "Plus",
        note: "9 pegs. Step 2 of 5 on the ladder for beginners.",
        lattice: Lattice::Square,
        diagram: "
              ...
              .o.
            ...o...
            .ooooo.
            ...o...
              .o.
              ...",
    },
    Classic {
        name: "fireplace",
        title: "Fireplace",
        note: "11 pegs. Step 3 of 5 on the ladder for beginners.",
        lattice: Lattice::Square,
        diagram: "
              ooo
              ooo
            ..ooo..
            ..o.o..
            .......
              ...
              ...",
    },
    Classic {
        name: "pyramid",
        title: "Pyramid",
        note: "16 pegs. Step 4 of 5 on the ladder for beginners.",
        lattice: Lattice::Square,
        diagram: "
              ...
              .o.
            ..ooo..
            .ooooo.
            ooooooo
              ...
              ...",
    },
    Classic {
        name: "arrow",
        title: "Arrow",
        note: "17 pegs. Step 5 of 5 on the ladder for beginners.",
        lattice: Lattice::Square,
        diagram: "
              .o.
              ooo
            .ooooo.
            ...o...
            ...o...
              ooo
              ooo",
    },
];
