//! The two ways of saying no: to a player's line, and to a whole command.

use std::io;

use thiserror::Error;

use super::Cancelled;

/// Why a line or a move was turned down, as whole sentences that also say what would work.
/// A refusal costs nothing and changes nothing.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{0}")]
pub struct Refusal(String);

impl Refusal {
    pub fn new(reason: impl Into<String>) -> Self {
        Self(reason.into())
    }
}

/// Why a command ends early. Each kind has its own exit status.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Failure {
    /// Something went wrong, or the answer to a check is no. Empty if the output has said it all.
    #[error("{0}")]
    Failed(String),
    /// A wrong call, or a file that can't be used.
    #[error("{0}")]
    Unusable(String),
    /// `--strict` met a refused line.
    #[error("line {line}: {refusal}")]
    Strict { line: usize, refusal: Refusal },
    /// A search reached its limit without an answer.
    #[error("{0}")]
    Undecided(String),
    /// The player cancelled, or whoever read our output has gone. Neither is an error.
    #[error("stopped")]
    Stopped,
    /// This signal asked for an end, and all that there was to say has been said.
    #[error("")]
    Signalled(u8),
}

impl Failure {
    /// What the process exits with.
    pub const fn status(&self) -> u8 {
        match self {
            Self::Stopped => 0,
            Self::Failed(_) => 1,
            Self::Unusable(_) => 2,
            Self::Strict { .. } => 3,
            Self::Undecided(_) => 4,
            Self::Signalled(signal) => 128 + *signal,
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::Stopped,
            _ => Self::Failed(error.to_string()),
        }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        io::Error::from(error).into()
    }
}

impl From<Cancelled> for Failure {
    fn from(_: Cancelled) -> Self {
        Self::Stopped
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Unusable(refusal.0)
    }
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        Self(failure.to_string())
    }
}
