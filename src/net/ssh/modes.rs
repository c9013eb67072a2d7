//! The modes of a client's terminal, such as the key that rubs out.

use russh::Pty;
use rustix::termios::{InputModes, LocalModes, OutputModes, SpecialCodeIndex, Termios};

/// How the protocol says that a function has no key, and how Linux does.
const NO_KEY: (u32, u8) = (255, 0);

/// Whatever the client says, the kernel gathers lines, and rubs out a whole UTF-8 letter.
pub fn apply(modes: &[(Pty, u32)], terminal: &mut Termios) {
    terminal.input_modes |= InputModes::IUTF8;
    for &(mode, value) in modes {
        if let Some(function) = key_function(mode) {
            let key = u8::try_from(value).ok().filter(|_| value != NO_KEY.0);
            terminal.special_codes[function] = key.unwrap_or(NO_KEY.1);
        }
        terminal.input_modes.set(input_flag(mode), value != 0);
        terminal.local_modes.set(local_flag(mode), value != 0);
        terminal.output_modes.set(output_flag(mode), value != 0);
    }
}

fn key_function(mode: Pty) -> Option<SpecialCodeIndex> {
    Some(match mode {
        Pty::VINTR => SpecialCodeIndex::VINTR,
        Pty::VQUIT => SpecialCodeIndex::VQUIT,
        Pty::VERASE => SpecialCodeIndex::VERASE,
        Pty::VKILL => SpecialCodeIndex::VKILL,
        Pty::VEOF => SpecialCodeIndex::VEOF,
        Pty::VEOL => SpecialCodeIndex::VEOL,
        Pty::VEOL2 => SpecialCodeIndex::VEOL2,
        Pty::VSTART => SpecialCodeIndex::VSTART,
        Pty::VSTOP => SpecialCodeIndex::VSTOP,
        Pty::VSUSP => SpecialCodeIndex::VSUSP,
        Pty::VREPRINT => SpecialCodeIndex::VREPRINT,
        Pty::VWERASE => SpecialCodeIndex::VWERASE,
        Pty::VLNEXT => SpecialCodeIndex::VLNEXT,
        _ => return None,
    })
}

fn input_flag(mode: Pty) -> InputModes {
    match mode {
        Pty::ISTRIP => InputModes::ISTRIP,
        Pty::INLCR => InputModes::INLCR,
        Pty::IGNCR => InputModes::IGNCR,
        Pty::ICRNL => InputModes::ICRNL,
        Pty::IXON => InputModes::IXON,
        Pty::IXANY => InputModes::IXANY,
        Pty::IMAXBEL => InputModes::IMAXBEL,
        _ => InputModes::empty(),
    }
}

fn local_flag(mode: Pty) -> LocalModes {
    match mode {
        Pty::ISIG => LocalModes::ISIG,
        Pty::ECHO => LocalModes::ECHO,
        Pty::ECHOE => LocalModes::ECHOE,
        Pty::ECHOK => LocalModes::ECHOK,
        Pty::ECHONL => LocalModes::ECHONL,
        Pty::ECHOCTL => LocalModes::ECHOCTL,
        Pty::ECHOKE => LocalModes::ECHOKE,
        Pty::NOFLSH => LocalModes::NOFLSH,
        Pty::IEXTEN => LocalModes::IEXTEN,
        _ => LocalModes::empty(),
    }
}

fn output_flag(mode: Pty) -> OutputModes {
    match mode {
        Pty::OPOST => OutputModes::OPOST,
        Pty::ONLCR => OutputModes::ONLCR,
        Pty::OCRNL => OutputModes::OCRNL,
        Pty::ONOCR => OutputModes::ONOCR,
        Pty::ONLRET => OutputModes::ONLRET,
        _ => OutputModes::empty(),
    }
}
