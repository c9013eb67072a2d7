//! Limits by address, so that one client can't take all that a server has.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};

use serde::{Deserialize, Serialize};

pub const MOST_CONNECTIONS: usize = 12_288;
const MOST_CONNECTIONS_EACH: usize = 128;
/// Descriptors that connections leave free, for journals and the server's own needs.
const SPARE_FILES: u64 = 24;

/// Where a client is: an IPv4 address, or an IPv6 network, since one machine has a whole /64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Origin(IpAddr);

impl Origin {
    /// `None` on loopback, which has no limit of its own: tunnels bring many players from there.
    pub fn of(address: IpAddr) -> Option<Self> {
        match address.to_canonical() {
            address if address.is_loopback() => None,
            IpAddr::V6(address) => {
                Some(Self(Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()))
            }
            address => Some(Self(address)),
        }
    }
}

/// Counts the open connections, in all and by origin.
pub struct Connections {
    free: usize,
    most_each: usize,
    open: HashMap<Origin, usize>,
}

impl Connections {
    /// `files` is how many this process may have open, if there is a limit.
    pub fn new(files: Option<u64>) -> Self {
        let spare = files.map_or(usize::MAX, |files| files.saturating_sub(SPARE_FILES) as usize);
        Self::at_most(spare.min(MOST_CONNECTIONS), MOST_CONNECTIONS_EACH)
    }

    pub fn at_most(in_all: usize, each: usize) -> Self {
        Self { free: in_all, most_each: each, open: HashMap::new() }
    }

    /// Counts one more, if there is room for it.
    pub fn admit(&mut self, origin: Option<Origin>) -> bool {
        let own = origin.and_then(|origin| self.open.get(&origin).copied()).unwrap_or(0);
        let has_room = self.free > 0 && own < self.most_each;
        if has_room {
            self.free -= 1;
            self.open.extend(origin.map(|origin| (origin, own + 1)));
        }
        has_room
    }

    pub fn release(&mut self, origin: Option<Origin>) {
        self.free += 1;
        if let Some((origin, own @ 2..)) = origin.and_then(|origin| self.open.remove_entry(&origin))
        {
            self.open.insert(origin, own - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn origin(address: &str) -> Option<Origin> {
        Origin::of(address.parse().unwrap())
    }

    #[test]
    fn one_machine_is_one_origin() {
        assert_eq!(origin("2001:db8::1"), origin("2001:db8::ffff:2"));
        assert_ne!(origin("2001:db8::1"), origin("2001:db8:0:1::1"));
        assert_eq!(origin("::ffff:192.0.2.1"), origin("192.0.2.1"));
        assert_eq!([origin("::1"), origin("::ffff:127.0.0.2")], [None, None]);
    }

    #[test]
    fn one_origin_leaves_room_for_the_others() {
        let mut connections = Connections::new(Some(1024));
        let mut admitted =
            |address| (0..2000).filter(|_| connections.admit(origin(address))).count();
        assert_eq!(["192.0.2.1", "192.0.2.2", "127.0.0.1"].map(&mut admitted), [128, 128, 744]);
        connections.release(origin("192.0.2.1"));
        assert_eq!([0; 2].map(|_| connections.admit(origin("192.0.2.1"))), [true, false]);
    }
}
