//! A language and compiler for historical tabletop wargame scenarios.
//!
//! [`compile`] checks a scenario, and gives its [`Diagnostic`]s and, if none is an error, its [`Setup`].
//! A setup can be saved as YAML or JSON, and loaded again; played as a [`Game`]; and printed as a [`Briefing`].
//!
//! ```
//! let compiled = sandtable::compile(
//!     r#"scenario "The Well"
//!     rules generic
//!     table 4ft x 3ft
//!     turns 8
//!     marker well: at (24in, 18in)
//!     side red { unit rifles: infantry, at (24in, 4in) }
//!     side blue { unit lancers: cavalry, at (24in, 32in) }
//!     victory {
//!       red wins if holds(red, well)
//!       blue wins otherwise
//!     }"#,
//! );
//! for diagnostic in compiled.diagnostics() {
//!     eprintln!("{diagnostic}");
//! }
//! let yaml = compiled.setup().expect("it has no error").to_yaml();
//! assert_eq!(sandtable::Setup::load(&yaml)?.title(), "The Well");
//! # Ok::<(), sandtable::LoadError>(())
//! ```
#![warn(missing_docs)]
#![cfg_attr(not(test), deny(clippy::disallowed_methods, clippy::disallowed_types))]
#![cfg_attr(
    target_family = "wasm",
    allow(dead_code, unused_imports, reason = "only the commands use some parts")
)]

mod api;
mod briefing;
mod check;
#[cfg(not(target_family = "wasm"))]
#[allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "it is the terminal")]
mod cli;
mod compile;
mod deploy;
mod diagnostic;
mod document;
mod draft;
mod edit;
mod english;
mod estimate;
mod geometry;
mod import;
mod lint;
mod load;
mod lsp;
#[cfg(not(target_family = "wasm"))]
#[allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "it walks the disk")]
mod pack;
mod playtest;
mod prose;
mod report;
mod resolver;
mod rules;
mod setup;
mod source;
mod starter;
mod store;
mod syntax;
mod wording;

#[cfg(not(target_family = "wasm"))]
pub use api::compile_file;
pub use api::{Compiled, Diagnostic, Game, GameError, LoadError, Outcome, compile};
pub use briefing::{Briefing, BriefingError, BriefingFormat, BriefingOptions, Paper};
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use cli::run_command_line;
#[doc(hidden)]
pub use lsp::LanguageServer;
pub use playtest::Bot;
pub use setup::Setup;
