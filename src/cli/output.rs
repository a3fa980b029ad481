//! Writing to the terminal.

use std::io::{self, BufWriter, StdoutLock, Write};

use anstream::stream::{AsLockedWrite, RawStream};
use anstream::{AutoStream, ColorChoice};

use super::Failure;
use crate::diagnostic::{Diagnostic, render};
use crate::source::Sources;

/// Prints a command's result on standard output.
pub(crate) fn print(text: &str) -> Result<(), Failure> {
    write(io::stdout(), text).map_err(unwritten)
}

/// The same, for a long result that has no colours and need never be held whole.
pub(crate) fn stream(
    write: impl FnOnce(&mut BufWriter<StdoutLock<'static>>) -> io::Result<()>,
) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(32 * 1024, io::stdout().lock());
    write(&mut out).and_then(|()| out.flush()).map_err(unwritten)
}

fn unwritten(error: io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::Call(format!("cannot write the output: {error}")),
    }
}

/// Prints anything that is not the result on standard error.
pub(crate) fn remark(text: &str) {
    // With standard error closed there is nobody left to tell.
    let _ = write(io::stderr(), text);
}

/// Prints diagnostics on standard error, each beside the text at fault.
pub(crate) fn show(diagnostics: &[Diagnostic], sources: &Sources) {
    remark(&render::pretty(diagnostics, sources, wants_colour(&io::stderr())));
}

pub(crate) fn wants_colour(stream: &impl RawStream) -> bool {
    AutoStream::choice(stream) != ColorChoice::Never
}

/// Colours are translated for an old Windows console. Anything else gets the very bytes, as a stored setup must.
fn write(stream: impl RawStream + AsLockedWrite, text: &str) -> io::Result<()> {
    let is_coloured_terminal = stream.is_terminal() && wants_colour(&stream);
    let mut stream =
        if is_coloured_terminal { AutoStream::always(stream) } else { AutoStream::always_ansi(stream) };
    stream.write_all(text.as_bytes())?;
    stream.flush()
}
