//! How a game is found: an invite is a server's address, a code that can't be guessed, and the
//! fingerprint of the server's key.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::engine::text::stored_as_text;
use crate::engine::{Failure, Refusal, secret_bytes};

pub const USUAL_PORT: u16 = 4377;

/// Without the letters that are mistaken for digits.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

/// Lower case, with the letters that look like digits taken for them.
fn as_digits(text: &str) -> String {
    text.to_ascii_lowercase().replace('o', "0").replace(['i', 'l'], "1")
}

fn last_word(text: &str) -> &str {
    let word = text.split_whitespace().last().unwrap_or_default();
    word.trim_matches(['"', '\'', '`', '<', '>', '.', ',', '(', ')', '“', '”', '‘', '’'])
}

/// Five bits of each byte.
fn letters(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| char::from(ALPHABET[usize::from(byte % 32)])).collect()
}

fn read_letters(text: &str, length: usize) -> Option<String> {
    let fits = text.len() == length && text.bytes().all(|byte| byte.is_ascii_alphanumeric());
    fits.then(|| as_digits(text))
}

/// Names a game on its server, and admits a player to a free seat.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Code(String);

impl Code {
    const LENGTH: usize = 16;

    pub fn new() -> Result<Self, Failure> {
        Ok(Self(letters(&secret_bytes::<{ Self::LENGTH }>()?)))
    }

    /// The last word of a command that was copied whole.
    pub fn pasted(text: &str) -> Result<Self, Refusal> {
        last_word(text).parse()
    }
}

impl FromStr for Code {
    type Err = Refusal;

    /// The fingerprint that follows it in an invite may come along.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let code = text.split_once('-').map_or(text, |(code, _)| code);
        let wrong = || Refusal::new("An invite's code has 16 letters and digits. Copy all of it.");
        read_letters(code, Self::LENGTH).map(Self).ok_or_else(wrong)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

stored_as_text!(Code);

/// Tells one server's key from any other, by 100 bits of its hash.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Fingerprint(String);

impl Fingerprint {
    const LENGTH: usize = 20;

    pub fn of(public_key: &[u8]) -> Self {
        Self(letters(&Sha256::digest(public_key)[..Self::LENGTH]))
    }
}

impl FromStr for Fingerprint {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let wrong = "The key after an invite's hyphen has 20 letters and digits. Copy all of it.";
        read_letters(text, Self::LENGTH).map(Self).ok_or(Refusal::new(wrong))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

stored_as_text!(Fingerprint);

/// Proves whose seat it is. The client makes it up, so a join that was cut off can be repeated.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Secret(String);

impl Secret {
    pub fn new() -> Result<Self, Failure> {
        Ok(Self(letters(&secret_bytes::<26>()?)))
    }

    /// Each purpose gets other bytes, so that one doesn't give another away.
    pub fn digest(&self, purpose: &str) -> [u8; 32] {
        Sha256::digest(format!("jacks-arcade {purpose} {}", self.0)).into()
    }

    pub fn hash(&self) -> SecretHash {
        SecretHash(letters(&self.digest("seat")))
    }
}

/// All that a server keeps of a secret: enough to know it again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SecretHash(String);

impl FromStr for Secret {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let wrong = || Refusal::new("A seat's secret has 16 to 64 characters.");
        (16..=64).contains(&text.len()).then(|| Self(text.to_owned())).ok_or_else(wrong)
    }
}

impl fmt::Display for Secret {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

stored_as_text!(Secret);

/// Written `HOST:PORT/CODE-KEY`, with no sign that a shell would take for its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    pub address: String,
    pub code: Code,
    /// Without it, the server must have the key that it had at first contact.
    pub key: Option<Fingerprint>,
}

impl FromStr for Invite {
    type Err = Refusal;

    /// Forgives the quotes and the command that get copied along with it.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let parts = last_word(text).split_once('/');
        match parts.and_then(|(address, rest)| Some((whole_address(address)?, rest))) {
            Some((address, rest)) => {
                let key = rest.split_once('-').map(|(_, key)| key.parse());
                Ok(Self { address, code: rest.parse()?, key: key.transpose()? })
            }
            _ if text.contains("ssh -t ") => {
                Err(Refusal::new("That invite is a command of its own. Run it in a shell."))
            }
            _ => Err(Refusal::new(
                "That isn't an invite. One looks like HOST:PORT/CODE-KEY; copy all of it from the host.",
            )),
        }
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.address.replace(['[', ']'], ""), self.code)?;
        self.key.iter().try_for_each(|key| write!(f, "-{key}"))
    }
}

/// An invite's address as a socket takes it. The last colon is the port's, brackets or none.
fn whole_address(typed: &str) -> Option<String> {
    let (host, port) = typed.rsplit_once(':').filter(|(host, _)| !host.is_empty())?;
    let host = host.trim_matches(['[', ']']);
    let address =
        if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") };
    let numeric = Some(as_digits(&address)).filter(|it| it.parse::<SocketAddr>().is_ok());
    numeric.or(port.parse::<u16>().is_ok().then_some(address))
}

/// An address as it was typed, with the usual port if it has none. A bare port is on loopback.
pub fn with_port(address: &str) -> String {
    or_port(address, USUAL_PORT)
}

pub fn or_port(address: &str, usual: u16) -> String {
    let address = address.trim();
    let (ip, port) = (address.trim_matches(['[', ']']), address.trim_start_matches(':'));
    match (ip.parse::<IpAddr>(), port.parse::<u16>()) {
        (Ok(ip), _) => SocketAddr::new(ip, usual).to_string(),
        (_, Ok(port)) => SocketAddr::from((Ipv4Addr::LOCALHOST, port)).to_string(),
        _ if address.contains(':') => address.to_owned(),
        _ => format!("{address}:{usual}"),
    }
}

/// How this machine reaches a server of its own that listens here.
pub fn from_inside(listening: SocketAddr) -> SocketAddr {
    match listening.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => (Ipv4Addr::LOCALHOST, listening.port()).into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => (Ipv6Addr::LOCALHOST, listening.port()).into(),
        _ => listening,
    }
}

/// How a friend reaches it. This reads the machine's interfaces and contacts nothing.
pub fn from_outside(listening: SocketAddr) -> SocketAddr {
    if !listening.ip().is_unspecified() {
        return listening;
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let running = interfaces.iter().filter(|interface| interface.is_oper_up());
    let likeliest = likeliest(running.map(|one| (&*one.name, one.is_p2p(), one.ip())));
    likeliest.map_or_else(|| from_inside(listening), |ip| (ip, listening.port()).into())
}

/// A private address on a real interface, if there is one, and not a container's bridge or a VPN.
fn likeliest<'a>(interfaces: impl Iterator<Item = (&'a str, bool, IpAddr)>) -> Option<Ipv4Addr> {
    const VIRTUAL: [&str; 11] =
        ["docker", "br-", "veth", "virbr", "lxc", "vboxnet", "tun", "tap", "wg", "tailscale", "zt"];
    let usable = interfaces.filter_map(|(name, is_point_to_point, ip)| match ip {
        IpAddr::V4(ip) if !ip.is_loopback() => {
            Some((is_point_to_point || VIRTUAL.iter().any(|kind| name.starts_with(kind)), ip))
        }
        _ => None,
    });
    usable
        .min_by_key(|&(is_virtual, ip)| (is_virtual, ip.is_link_local(), !ip.is_private()))
        .map(|(_, ip)| ip)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invite_survives_being_pasted() {
        let (code, key) = (Code::new().unwrap(), Some(Fingerprint::of(b"a key")));
        let invite = Invite { address: "[::1]:4377".into(), code, key };
        let word = invite.to_string();
        assert!(word.chars().all(|it| it.is_ascii_alphanumeric() || ":/-".contains(it)), "{word}");
        assert!(word[..word.len() - 1].parse::<Invite>().is_err());
        let bracketed = word.replacen("::1", "[::1]", 1);
        for pasted in [bracketed, format!(" arcade join '{word}'\n"), word] {
            assert_eq!(pasted.parse(), Ok(invite.clone()));
        }
        for junk in ["", "host/0123456789abcdef", "host:1/short", "host:1/../../../etc/abc"] {
            assert!(junk.parse::<Invite>().is_err(), "{junk}");
        }
    }

    #[test]
    fn letters_that_look_like_digits_are_taken_for_them() {
        let read = |text: &str| text.parse::<Invite>().unwrap().to_string();
        assert_eq!(read("l27.O.o.I:43lO/O1lI456789ABCDEF"), "127.0.0.1:4310/0111456789abcdef");
        assert_eq!(read("(localhost:1/0123456789abcdef),"), "localhost:1/0123456789abcdef");
    }

    #[test]
    fn an_address_gets_the_usual_port_however_it_is_written() {
        let whole = ["[::1]", "::1", "[::1]:4377", " [::1] "].map(with_port);
        assert_eq!(whole, ["[::1]:4377"; 4]);
        assert_eq!(["80", ":80", "127.0.0.1:80"].map(with_port), ["127.0.0.1:80"; 3]);
    }

    #[test]
    fn the_home_network_is_preferred_to_a_bridge_or_a_tunnel() {
        let interfaces = [
            ("lo", false, "127.0.0.1"),
            ("docker0", false, "172.17.0.1"),
            ("wg0", false, "10.8.0.2"),
            ("work", true, "10.9.0.2"),
            ("wlan0", false, "192.168.1.5"),
        ];
        let found = likeliest(
            interfaces.into_iter().map(|(name, p2p, ip)| (name, p2p, ip.parse().unwrap())),
        );
        assert_eq!(found, Some(Ipv4Addr::new(192, 168, 1, 5)));
    }
}
