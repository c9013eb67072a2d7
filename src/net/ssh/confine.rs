//! The second wall around a visitor: what the kernel refuses their arcade, whatever it tries.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use landlock::{
    ABI, Access, AccessFs, AccessNet, NetPort, RestrictionStatus, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::{Ticket, limits};
use crate::engine::Failure;
use crate::store;

/// A kernel with an older Landlock enforces what it can, and one with none nothing.
const LANDLOCK: ABI = ABI::V6;
const TIME_ZONES: [&str; 2] = ["/etc/localtime", "/usr/share/zoneinfo"];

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
fn the_kernel_refuses_other_files_programs_and_ports() {
    use std::net::{TcpListener, TcpStream};

    use landlock::LandlockStatus;
    let listeners = [0; 2].map(|_| TcpListener::bind("127.0.0.1:0").unwrap());
    let [tables, elsewhere] = listeners.each_ref().map(|it| it.local_addr().unwrap());
    let [cache, private] = [0; 2].map(|_| tempfile::tempdir().unwrap());
    let [solved, secret] = [&cache, &private].map(|folder| folder.path().join("file"));
    [&solved, &secret].into_iter().for_each(|path| fs::write(path, "text").unwrap());
    let entrance = super::Entrance::new(tables, None, "");
    let ticket = Ticket {
        key: None,
        from: tables.ip(),
        tables,
        tables_key: crate::net::Fingerprint::of(b""),
        entrance,
        visit: "1".into(),
        cache: cache.path().into(),
    };
    let confined = std::thread::spawn(move || {
        // An older kernel enforces less, and is held to just what its Landlock has.
        let status = restrict_reach(&ticket).unwrap();
        let abi = match status.landlock {
            LandlockStatus::Available { effective_abi, .. } => effective_abi,
            _ => ABI::Unsupported,
        };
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
