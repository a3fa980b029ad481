//! A progress bar, which appears only on a terminal and only once the work has lasted a second.

use std::sync::Once;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const PATIENCE: Duration = Duration::from_secs(1);

pub(super) struct Progress {
    bar: ProgressBar,
    shown: Once,
}

impl Progress {
    /// `noun` is what is being counted, in the plural.
    pub(super) fn new(total: u64, noun: &'static str) -> Self {
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden()).with_message(noun);
        if let Ok(style) =
            ProgressStyle::with_template("{bar:40} {human_pos} of {human_len} {msg}, {eta} to go")
        {
            bar.set_style(style);
        }
        Self { bar, shown: Once::new() }
    }

    /// There is now this much still to do.
    pub(super) fn expect(&self, more: u64) {
        self.bar.set_length(self.bar.position() + more);
    }

    pub(super) fn advance(&self, done: u64) {
        self.bar.inc(done);
        if !self.shown.is_completed() && self.bar.elapsed() >= PATIENCE {
            self.shown.call_once(|| self.bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
