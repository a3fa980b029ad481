//! The ways a command can fail, and the exit status of each.

use std::io;
use std::path::Path;
use std::process::ExitCode;

use super::output;
use crate::resolver::Runaway;

/// Its codes for a sharing violation, a lock violation, and a file that is mapped into memory.
const IN_USE_ON_WINDOWS: [i32; 3] = [32, 33, 1224];

#[derive(Debug)]
pub(crate) enum Failure {
    /// The input has errors, which have been shown already.
    Reported,
    /// The input is at fault, for this reason.
    Input(String),
    /// A wrong call, or a file that cannot be read or written.
    Call(String),
    /// Whoever was reading the output has gone.
    ClosedPipe,
}

impl Failure {
    /// `doing` is a verb, such as "read" or "write".
    pub(crate) fn file(doing: &str, path: &Path, error: &io::Error) -> Self {
        let with_ending = path.with_added_extension("sand");
        let cause = match error.kind() {
            _ if cfg!(windows)
                && error.raw_os_error().is_some_and(|code| IN_USE_ON_WINDOWS.contains(&code)) =>
            {
                "another program has it open\n  help: close it there, and try again".to_owned()
            }
            io::ErrorKind::NotFound if with_ending.is_file() => {
                format!("there is no such file\n  help: did you mean {}?", with_ending.display())
            }
            io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
            io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
            io::ErrorKind::AlreadyExists | io::ErrorKind::NotADirectory => {
                "there is a file where it needs a folder".to_owned()
            }
            io::ErrorKind::PermissionDenied => "permission was refused".to_owned(),
            _ => error.to_string(),
        };
        Self::Call(format!("cannot {doing} {}: {cause}", path.display()))
    }

    /// Reports all but the last, which ends the command.
    pub(super) fn last_of(mut failures: Vec<Self>) -> Result<(), Self> {
        let last = failures.pop();
        for failure in failures {
            failure.report();
        }
        last.map_or(Ok(()), Err)
    }

    pub(super) fn message(&self) -> Option<&str> {
        match self {
            Self::ClosedPipe | Self::Reported => None,
            Self::Input(message) | Self::Call(message) => Some(message),
        }
    }

    pub(super) fn report(self) -> ExitCode {
        if let Some(message) = self.message() {
            output::remark(&format!("error: {message}\n"));
        }
        ExitCode::from(match self {
            Self::ClosedPipe => 0,
            Self::Reported | Self::Input(_) => 1,
            Self::Call(_) => 2,
        })
    }
}

impl From<Runaway> for Failure {
    fn from(runaway: Runaway) -> Self {
        Self::Input(runaway.to_string())
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::Call(format!("cannot write the JSON: {error}"))
    }
}
