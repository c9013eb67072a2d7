//! Which servers an arcade may reach. It is chosen once, as the arcade starts.

use std::net::IpAddr;

use super::address::{from_inside, with_port};
use super::server::SimulatedServer;
use super::ssh::{Entrance, RoundTrip, Ticket};
use super::{Code, Credential, Fingerprint, Invite};
use crate::engine::Refusal;

#[derive(Clone, Default)]
pub enum Reach {
    #[default]
    Anywhere,
    /// An SSH visitor's. Nothing listens, and every connection goes to the server they came to.
    OwnServer(Box<Ticket>),
    /// A test's, which has one table and no socket.
    Simulated(SimulatedServer),
}

impl Reach {
    fn ticket(&self) -> Option<&Ticket> {
        match self {
            Self::Anywhere | Self::Simulated(_) => None,
            Self::OwnServer(ticket) => Some(ticket),
        }
    }

    /// The only server there is, as an invite names it.
    pub fn only_server(&self) -> Option<String> {
        self.ticket().map(Ticket::server)
    }

    /// A typed address in full, if it may be reached.
    pub fn server(&self, typed: &str) -> Result<String, Refusal> {
        match self {
            Self::Anywhere => Ok(with_port(typed)),
            Self::Simulated(_) => Err(Refusal::new("A test has only its own table.")),
            Self::OwnServer(ticket) => ticket.as_own(&with_port(typed)),
        }
    }

    /// An invite as it was typed or pasted. With only one server, the code is enough.
    pub fn invite(&self, text: &str) -> Result<Invite, Refusal> {
        match (text.parse::<Invite>(), self.only_server()) {
            (Ok(invite), _) => Ok(Invite { address: self.server(&invite.address)?, ..invite }),
            (Err(_), Some(address)) => Ok(Invite { address, code: Code::pasted(text)?, key: None }),
            (Err(why), None) => Err(why),
        }
    }

    /// Where a connection to this address really goes.
    pub(super) fn route(&self, address: &str) -> String {
        self.ticket().map_or(address.to_owned(), |ticket| from_inside(ticket.tables).to_string())
    }

    /// The key of the only server there is.
    pub(super) fn only_key(&self) -> Option<&Fingerprint> {
        self.ticket().map(|ticket| &ticket.tables_key)
    }

    pub(super) fn entrance(&self) -> Option<&Entrance> {
        self.ticket().map(|ticket| &ticket.entrance)
    }

    /// The address whose limits this arcade counts against, if it isn't its own.
    pub(super) fn visitor(&self) -> Option<IpAddr> {
        self.ticket().map(|ticket| ticket.from)
    }

    /// Only a visitor with an SSH key has one.
    pub fn credential(&self) -> Option<&Credential> {
        self.ticket()?.credential.as_ref()
    }

    pub fn round_trip(&self) -> RoundTrip {
        self.ticket().map(Ticket::round_trip).unwrap_or_default()
    }
}
