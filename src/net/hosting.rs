//! A server of the player's own, inside their arcade.

use std::fs;
use std::net::TcpListener;
use std::path::{Path, PathBuf};

use super::server::{Server, ServerKind};
use super::ssh::{Limits, SshServer};
use super::{HostKey, Secret};
use crate::engine::{Failure, Seed};
use crate::store::{Home, Notices, SeatFile, SshSetup, make_folder};

/// A server of the player's own.
pub(super) struct Hosting {
    /// Before the server, so that its visitors leave their tables first.
    pub ssh: Option<SshServer>,
    pub server: Server,
    pub folder: PathBuf,
}

impl Hosting {
    pub fn start(
        listener: TcpListener,
        ssh: Option<&SshSetup>,
        secret: &Secret,
        home: &Home,
        notices: &Notices,
    ) -> Result<Self, Failure> {
        let tables = listener.local_addr()?;
        let open = |setup| {
            SshServer::start(setup, Limits::FOR_FRIENDS, tables, home, ServerKind::Embedded)
        };
        let ssh = ssh.map(open).transpose()?;
        ssh.iter().flat_map(|ssh| &ssh.warnings).for_each(|it| notices.inform(it.clone()));
        let (mut folder, mut home) = (hosted_folder(&secret.to_string(), home), home.clone());
        if let Err(error) = make_folder(&folder) {
            notices.writing_failed(&crate::store::unwritable(&folder, &error));
            folder = std::env::temp_dir().join(format!("jacks-arcade-{}", Seed::secret()?));
            home = Home::with_data(folder.clone());
        }
        let key = HostKey::of(&home)?.for_wire;
        Ok(Self {
            ssh,
            server: Server::start(listener, key, &folder, ServerKind::Embedded)?,
            folder,
        })
    }
}

/// Named after the seat's secret, without giving it away.
fn hosted_folder(secret: &str, home: &Home) -> PathBuf {
    home.data.join("hosted").join(format!("{:08x}", crc32fast::hash(secret.as_bytes())))
}

/// If this file is a seat on a server of our own, removes that server's game.
pub fn forget_hosting(seat_file: &Path, home: &Home) {
    if let Ok(SeatFile { secret, hosting: Some(_), .. }) = SeatFile::read(seat_file) {
        fs::remove_dir_all(hosted_folder(&secret, home)).ok();
    }
}
