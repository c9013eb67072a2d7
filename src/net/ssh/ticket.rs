//! What the server tells a visitor's arcade.

use std::fs::{self, File};
use std::io::Write;
use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::folders::{HERE, NAMES, ROUND_TRIP, SHARED, VISITS, from_a_home};
use crate::engine::{Failure, Refusal};
use crate::net::address::from_outside;
use crate::net::{Code, Credential, Fingerprint};
use crate::store::Home;

/// Its being there makes an arcade a visitor's.
pub const VARIABLE: &str = "ARCADE_VISITOR";

/// Who a visitor is, and where things are.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ticket {
    /// Names the visitor's key, and proves it. A guest has none.
    pub credential: Option<Credential>,
    pub from: IpAddr,
    /// Where the arcade's own server listens.
    pub tables: SocketAddr,
    pub tables_key: Fingerprint,
    pub entrance: Entrance,
    pub(super) visit: String,
    pub(super) cache: PathBuf,
}

impl Ticket {
    /// Whether this process was started for a visitor.
    pub fn is_issued() -> bool {
        std::env::var_os(VARIABLE).is_some()
    }

    pub fn of_process() -> Result<Option<Self>, Failure> {
        let read = |text: std::ffi::OsString| serde_json::from_slice(text.as_encoded_bytes());
        (std::env::var_os(VARIABLE).map(read).transpose())
            .map_err(|_| Failure::Unusable(format!("{VARIABLE} is for the arcade's own use.")))
    }

    /// The arcade's own server, as an invite names it.
    pub fn server(&self) -> String {
        from_outside(self.tables).to_string()
    }

    /// That, if this address may mean it. A server has many names, so its port speaks for it.
    pub fn as_own(&self, address: &str) -> Result<String, Refusal> {
        let elsewhere = || Refusal::new("A visitor can reach only this arcade's own tables.");
        let is_own = address.ends_with(&format!(":{}", self.tables.port()));
        is_own.then(|| self.server()).ok_or_else(elsewhere)
    }

    /// The folder that the process runs in, with the host's stories, decks, rules and solved games.
    pub fn home(&self) -> Home {
        let host = Home::with_data(from_a_home(".."));
        Home { cache: self.cache.clone(), ..Home::under(Path::new("")) }.offering(host)
    }

    /// The home of the score tables that all visitors share.
    pub fn shared(&self) -> Home {
        Home::with_data(from_a_home(SHARED))
    }

    /// The folder of the names that are taken.
    pub fn names(&self) -> PathBuf {
        from_a_home(NAMES)
    }

    /// A file for each person who is here, which holds their name.
    pub fn here(&self) -> PathBuf {
        from_a_home(HERE)
    }

    /// This visit's file among those.
    pub fn presence(&self) -> PathBuf {
        self.here().join(&self.visit)
    }

    pub(super) fn passing(&self) -> PathBuf {
        from_a_home(VISITS).join(&self.visit)
    }

    pub fn round_trip(&self) -> RoundTrip {
        RoundTrip::in_file(self.passing().join(ROUND_TRIP))
    }
}

/// The way in by SSH, as a friend is told it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entrance {
    pub host: String,
    pub port: u16,
    /// The host key's.
    pub fingerprint: String,
}

impl Entrance {
    pub(super) fn new(reached: SocketAddr, public_name: Option<&str>, fingerprint: &str) -> Self {
        let name = public_name.map_or(reached.ip().to_canonical().to_string(), str::to_owned);
        let with_port = name.rsplit_once(':').filter(|(host, _)| {
            let is_part_of_ipv6 = host.contains(':') && !host.ends_with(']');
            !is_part_of_ipv6
        });
        let with_port = with_port.and_then(|(host, port)| Some((host, port.parse().ok()?)));
        let (host, port) = with_port.unwrap_or((&name, reached.port()));
        Self { host: host.trim_matches(['[', ']']).into(), port, fingerprint: fingerprint.into() }
    }

    pub fn words(&self) -> String {
        let ip = self.host.parse::<IpAddr>();
        let reach = match ip.is_ok_and(|ip| ip.is_loopback()) {
            true => "That address works only on this machine.",
            false => "It is encrypted, and needs nothing but ssh.",
        };
        format!("{reach} The host key is {}.", self.fingerprint)
    }

    pub fn command(&self, code: &Code) -> String {
        let port = if self.port == 22 { String::new() } else { format!("-p {} ", self.port) };
        format!("ssh -t {port}{} join {code}", self.host)
    }
}

/// The time that a picture takes to reach a visitor and a key to come back, in a file that the
/// server keeps up to date. At home there is none.
#[derive(Clone, Debug, Default)]
pub struct RoundTrip(pub(super) Option<PathBuf>);

impl RoundTrip {
    /// A client can answer late on purpose, and this is the most that it gains.
    const MOST_MILLIS: u64 = 250;

    pub fn in_file(path: PathBuf) -> Self {
        Self(Some(path))
    }

    pub fn is_a_visitors(&self) -> bool {
        self.0.is_some()
    }

    pub fn allowance(&self) -> Duration {
        let read = |path| fs::read_to_string(path).ok()?.trim().parse::<u64>().ok();
        Duration::from_millis(self.0.as_ref().and_then(read).unwrap_or(0).min(Self::MOST_MILLIS))
    }

    /// Writes over the old figure in one go, so that a reader never finds the file empty.
    pub(super) fn set(&self, millis: u64) -> Option<()> {
        let file = File::options().write(true).create(true).truncate(false).open(self.0.as_ref()?);
        file.ok()?.write_all(format!("{millis:20}").as_bytes()).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invite_names_the_arcade_as_its_host_asks() {
        let command = |reached: &str, name| {
            let entrance = Entrance::new(reached.parse().unwrap(), name, "");
            entrance.command(&"0123456789abcdef".parse().unwrap()).replace(" 0123456789abcdef", "")
        };
        assert_eq!(command("[::ffff:192.0.2.1]:2222", None), "ssh -t -p 2222 192.0.2.1 join");
        assert_eq!(command("[2001:db8::1]:2222", None), "ssh -t -p 2222 2001:db8::1 join");
        assert_eq!(command("[::1]:2222", Some("a.example")), "ssh -t -p 2222 a.example join");
        assert_eq!(command("[::1]:2222", Some("a.example:22")), "ssh -t a.example join");
        assert_eq!(
            command("[::1]:2222", Some("[2001:db8::2]:23")),
            "ssh -t -p 23 2001:db8::2 join"
        );
    }

    #[test]
    fn the_round_trip_is_allowed_for_up_to_a_quarter_of_a_second() {
        let folder = tempfile::tempdir().unwrap();
        let trip = RoundTrip(Some(folder.path().join("trip")));
        assert_eq!(trip.allowance(), Duration::ZERO);
        let allowed =
            [4000, 80].map(|millis| trip.set(millis).map(|()| trip.allowance().as_millis()));
        assert_eq!(allowed, [Some(250), Some(80)]);
    }
}
