//! The ways in which an attempt can differ from a phrase, and still be taken for it.

/// From the slightest to the gravest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mismatch {
    /// It isn't the phrase word for word.
    Wording,
    /// It has other small words, which are all that tell "his hat" from "her hat".
    SmallWords,
    Synonym,
    BorrowedVerb,
    /// One of the two has a verb that goes without saying: "north" for "go north".
    UnsaidVerb,
    /// No author wrote the phrase.
    Implied,
    Preposition,
    /// It leaves out what the phrase can do without: "from the shelf".
    LeftOut,
    /// It adds what another of the choice's phrases has, or only says where something is.
    KnownExtra,
    /// The phrase takes any card or thing.
    AnyThing,
    /// Both are a yes, or both a no.
    Agreement,
    /// The phrase is a reply's, which gives way to a choice that explains as much.
    OnlyAnswers,
    /// It adds a manner, a way, or a little more about its topic.
    StrayWord,
    LooseVerb,
    /// A noun is only hinted at: "the card", "it", "the trap door".
    VagueNoun,
    /// The phrase takes any word or number.
    AnyWord,
    /// It adds a noun that names nothing here.
    UnknownNoun,
    ExtraNoun,
    /// It adds something in hand, which is likelier than scenery to be what it is about.
    ExtraHeld,
    /// It names both of the phrase's nouns, but with another verb.
    OtherVerb,
    /// It leaves out a noun that the phrase needs.
    Lack,
}

const KINDS: usize = Mismatch::Lack as usize + 1;

/// How many there are of each, the gravest first. So the least is the best match.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mismatches([u8; KINDS]);

impl Mismatches {
    pub fn add(&mut self, mismatch: Mismatch) {
        let count = &mut self.0[KINDS - 1 - mismatch as usize];
        *count = count.saturating_add(1);
    }

    pub fn has(&self, mismatch: Mismatch) -> bool {
        self.0[KINDS - 1 - mismatch as usize] > 0
    }

    /// Whether the player may well have meant something else.
    pub fn is_guess(&self) -> bool {
        use Mismatch::{ExtraHeld, ExtraNoun, LooseVerb, OtherVerb, UnknownNoun, VagueNoun};
        [LooseVerb, VagueNoun, UnknownNoun, ExtraNoun, ExtraHeld, OtherVerb]
            .into_iter()
            .any(|one| self.has(one))
    }
}
