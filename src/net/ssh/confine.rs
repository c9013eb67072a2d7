//! The second wall around a visitor: what the kernel refuses their arcade, whatever it tries.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use landlock::{
    ABI, Access, AccessFs, AccessNet, LandlockStatus, NetPort, RestrictionStatus, Ruleset,
    RulesetAttr, RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::{Ticket, limits};
use crate::engine::Failure;
use crate::engine::grammar::list;
use crate::store;

/// A kernel with an older Landlock enforces what it can, and one with none nothing.
const LANDLOCK: ABI = ABI::V6;
const TIME_ZONES: [&str; 2] = ["/etc/localtime", "/usr/share/zoneinfo"];

/// What Landlock keeps a visitor from, with the first version of it and of Linux that does.
const WALLS: [(&str, ABI, &str); 4] = [
    ("other files", ABI::V1, "5.13"),
    ("truncating files", ABI::V3, "6.2"),
    ("other TCP ports", ABI::V4, "6.7"),
    ("signalling other processes", ABI::V6, "6.12"),
];

/// The version of Landlock that this kernel enforces. It is tried on a thread that then ends.
pub fn landlock_in_force() -> ABI {
    let attempt = || {
        Ruleset::default().handle_access(AccessFs::from_all(LANDLOCK))?.create()?.restrict_self()
    };
    match std::thread::spawn(attempt).join() {
        Ok(Ok(RestrictionStatus {
            landlock: LandlockStatus::Available { effective_abi, .. },
            ..
        })) => effective_abi,
        _ => ABI::Unsupported,
    }
}

/// Which walls are up, and which aren't.
pub fn walls_in_words(landlock: ABI) -> String {
    let (up, down): (Vec<_>, Vec<_>) = WALLS.into_iter().partition(|it| landlock >= it.1);
    if up.is_empty() {
        return "Landlock is off, so only the arcade's own checks keep visitors from other files, \
                ports and processes."
            .to_owned();
    }
    let up = format!("Landlock keeps visitors from {}.", list(up.iter().map(|it| it.0), "and"));
    let down: Vec<_> =
        down.iter().map(|(wall, _, linux)| format!("{wall} (Linux {linux})")).collect();
    match down.is_empty() {
        true => up,
        false => format!("{up} This kernel's can't keep them from {}.", list(down, "or")),
    }
}

/// For a visitor's arcade to call first of all, as Landlock binds only the threads that follow.
pub fn confine(ticket: &Ticket) -> Result<(), Failure> {
    // Process lists would call it `exe`, after the link that it was started by.
    fs::write("/proc/self/comm", "arcade").ok();
    lead_a_session()?;
    limit_resources()?;
    store::limit_disk(limits::DISK);
    restrict_reach(ticket).map_err(|_| Failure::Failed("The visit can't be confined.".into()))?;
    Ok(())
}

/// With no shell above it, the arcade can't be suspended, and the host's terminal can't signal it.
fn lead_a_session() -> io::Result<()> {
    rustix::process::setsid()?;
    if io::stdin().is_terminal() {
        rustix::process::ioctl_tiocsctty(io::stdin())?;
    }
    Ok(())
}

fn limit_resources() -> io::Result<()> {
    for (resource, most) in [
        (Resource::Data, limits::MEMORY),
        (Resource::Cpu, limits::PROCESSOR_SECONDS),
        (Resource::Fsize, limits::LARGEST_FILE),
        (Resource::Nofile, limits::OPEN_FILES),
        (Resource::Core, 0),
    ] {
        let most = Some(most.min(getrlimit(resource).maximum.unwrap_or(most)));
        setrlimit(resource, Rlimit { current: most, maximum: most })?;
    }
    Ok(())
}

fn restrict_reach(ticket: &Ticket) -> Result<RestrictionStatus, RulesetError> {
    use AccessFs::{
        MakeDir, MakeReg, ReadDir, ReadFile, RemoveDir, RemoveFile, Truncate, WriteFile,
    };
    let home = ticket.home();
    let offered = [home.stories, home.decks, home.rules];
    // One by one too, as a story or a deck may be a link to somewhere else.
    let entries = offered.iter().flat_map(fs::read_dir).flatten().flatten();
    let mut readable: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    readable.extend(offered.into_iter().chain([home.cache, ticket.passing()]));
    readable.extend(TIME_ZONES.map(PathBuf::from));
    let writable = [PathBuf::from("."), ticket.shared().data];
    let read = ReadFile | ReadDir;
    let write = read | WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir;
    Ruleset::default()
        .handle_access(AccessFs::from_all(LANDLOCK))?
        .handle_access(AccessNet::from_all(LANDLOCK))?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(readable, read))?
        .add_rules(path_beneath_rules(writable, write))?
        .add_rule(NetPort::new(ticket.tables.port(), AccessNet::ConnectTcp))?
        .restrict_self()
}

#[test]
fn the_walls_that_are_down_are_named() {
    assert!(walls_in_words(ABI::Unsupported).starts_with("Landlock is off"));
    assert!(walls_in_words(ABI::V2).contains("can't keep them from truncating files (Linux 6.2)"));
    assert!(!walls_in_words(ABI::V6).contains("can't"));
}

#[test]
fn the_kernel_refuses_other_files_programs_and_ports() {
    use std::net::{TcpListener, TcpStream};

    let listeners = [0; 2].map(|_| TcpListener::bind("127.0.0.1:0").unwrap());
    let [tables, elsewhere] = listeners.each_ref().map(|it| it.local_addr().unwrap());
    let [cache, private] = [0; 2].map(|_| tempfile::tempdir().unwrap());
    let [solved, secret] = [&cache, &private].map(|folder| folder.path().join("file"));
    [&solved, &secret].into_iter().for_each(|path| fs::write(path, "text").unwrap());
    let entrance = super::Entrance::new(tables, None, "");
    let ticket = Ticket {
        credential: None,
        from: tables.ip(),
        tables,
        tables_key: crate::net::Fingerprint::of(b""),
        entrance,
        visit: "1".into(),
        cache: cache.path().into(),
    };
    let confined = std::thread::spawn(move || {
        // An older kernel enforces less, and is held to just what its Landlock has.
        let abi = landlock_in_force();
        restrict_reach(&ticket).unwrap();
        assert!(fs::read(&solved).is_ok() && TcpStream::connect(tables).is_ok());
        let refused_files = [
            fs::write(&solved, "").is_err(),
            fs::read(&secret).is_err(),
            std::process::Command::new("/bin/true").status().is_err(),
        ];
        assert_eq!(refused_files, [abi >= ABI::V1; 3]);
        let refused_ports =
            [TcpStream::connect(elsewhere).is_err(), TcpListener::bind("127.0.0.1:0").is_err()];
        assert_eq!(refused_ports, [abi >= ABI::V4; 2]);
    });
    confined.join().unwrap();
}
