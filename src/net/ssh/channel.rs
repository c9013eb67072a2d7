//! The way to a visitor, and the ways in which a visit ends.

use std::time::Duration;

use russh::ChannelWriteHalf;
use russh::server::Msg;
use tokio::sync::watch;
use tokio::time::timeout;

use crate::engine::grammar::count;
use crate::net::wire::SILENCE;

pub const STANDARD_ERROR: u32 = 1;

/// Why a visit ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Finished,
    Gone,
    /// No more keys can come for the full screen.
    InputEnded,
    Idle,
    Stalled,
    /// The server is stopping.
    Closed,
}

/// The way to a visitor.
pub struct VisitorChannel {
    pub channel: ChannelWriteHalf<Msg>,
    pub has_terminal: bool,
    /// Why the connection wants the visit to end, once it does.
    pub interruption: watch::Receiver<Option<End>>,
}

impl VisitorChannel {
    pub async fn interrupted(&self, is_awaited: fn(End) -> bool) -> End {
        let mut interruption = self.interruption.clone();
        let end = interruption.wait_for(|end| end.is_some_and(is_awaited)).await;
        end.ok().and_then(|end| *end).unwrap_or(End::Gone)
    }

    /// Russh would wait for ever for a client to read, even one that has gone.
    async fn deliver(
        &self,
        sending: impl Future<Output = Result<(), russh::Error>>,
    ) -> Result<(), End> {
        tokio::select! {
            sent = timeout(SILENCE, sending) => sent.map_err(|_| End::Stalled)?.map_err(|_| End::Gone),
            end = self.interrupted(|end| end == End::Gone) => Err(end),
        }
    }

    pub async fn send(&self, bytes: &[u8], stream: Option<u32>) -> Result<(), End> {
        match stream {
            Some(it) => self.deliver(self.channel.extended_data_bytes(it, bytes.to_vec())).await,
            None => self.deliver(self.channel.data_bytes(bytes.to_vec())).await,
        }
    }

    pub async fn close(&self, last_words: Option<String>, status: u32) -> Result<(), End> {
        if let Some(words) = last_words {
            let (stream, end) =
                if self.has_terminal { (None, "\r\n") } else { (Some(STANDARD_ERROR), "\n") };
            self.send(format!("arcade: {words}{end}").as_bytes(), stream).await?;
        }
        self.deliver(self.channel.exit_status(status)).await?;
        self.deliver(self.channel.eof()).await?;
        self.deliver(self.channel.close()).await
    }
}

impl End {
    pub fn for_the_log(self) -> &'static str {
        match self {
            Self::Finished | Self::InputEnded => "left",
            Self::Gone => "hung up",
            Self::Idle => "was idle for too long",
            Self::Stalled => "was dropped for not reading",
            Self::Closed => "was sent home",
        }
    }

    pub fn for_the_visitor(self, status: u32, idle: Duration) -> Option<String> {
        const INTERRUPTED: u32 = 128 + signal_hook::consts::SIGINT as u32;
        let idle = match idle.as_secs() as usize {
            seconds if seconds % 60 == 0 => count(seconds / 60, "minute"),
            seconds => count(seconds, "second"),
        };
        Some(match self {
            Self::Idle => format!("Nothing was typed for {idle}, so this visit has ended."),
            Self::Closed => "The host has closed the arcade.".to_owned(),
            _ if status > 128 && status != INTERRUPTED => {
                "This visit was cut short. It may have reached its limit of memory or time.".into()
            }
            _ => return None,
        })
    }
}
