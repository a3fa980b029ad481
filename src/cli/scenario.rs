//! The arguments of every command that takes a scenario.

use std::path::PathBuf;

use clap::Args;

use super::{Failure, output};
use crate::compile::{Compilation, Compiler, Refusal, Selection, Setting};
use crate::load::Loader;
use crate::setup::Setup;
use crate::store;
use crate::syntax::tree::{FileKind, key_of};

#[derive(Args, Clone)]
pub(crate) struct ScenarioArgs {
    /// A scenario (.sand), or a setup that `compile` made (.yaml or .json)
    #[arg(value_name = "FILE")]
    pub(crate) file: PathBuf,

    #[command(flatten)]
    pub(crate) selection: SelectionArgs,
}

#[derive(Args, Clone)]
pub(crate) struct SelectionArgs {
    /// Take this variant of the scenario
    #[arg(long, value_name = "NAME")]
    pub(crate) variant: Option<String>,

    /// Give a param of the scenario or its rules another value, or settle a roll; may be repeated
    #[arg(long = "set", value_name = "NAME=VALUE")]
    pub(crate) settings: Vec<Setting>,
}

impl SelectionArgs {
    pub(crate) fn get(&self) -> Selection {
        Selection { variant: self.variant.clone(), settings: self.settings.clone() }
    }
}

impl ScenarioArgs {
    /// With this in place of any setting of the same name.
    pub(super) fn with(&self, setting: Setting) -> Self {
        let mut changed = self.clone();
        changed.selection.settings.retain(|it| key_of(&it.name) != key_of(&setting.name));
        changed.selection.settings.push(setting);
        changed
    }

    /// Shows the errors, if there are any. Warnings are for `check` to show.
    pub(crate) fn load(&self) -> Result<Setup, Failure> {
        self.load_with(&Compiler::disk())
    }

    pub(crate) fn load_with(&self, compiler: &Compiler) -> Result<Setup, Failure> {
        if self.is_stored() {
            return self.load_stored();
        }
        let compilation = self.compile(compiler)?;
        show_errors(&compilation);
        compilation.into_setup().ok_or(Failure::Reported)
    }

    fn load_stored(&self) -> Result<Setup, Failure> {
        let file = self.file.display();
        if let Some(flag) = self.selection.get().flag() {
            return Err(Failure::Call(format!(
                "{flag} cannot change {file}, which is compiled already\n  help: use {flag} with the scenario's .sand file"
            )));
        }
        let (source, doubt) =
            Loader::disk().text(&self.file).map_err(|error| Failure::file("read", &self.file, &error))?;
        if let Some(fault) = doubt.filter(|it| it.is_error()) {
            return Err(Failure::Input(format!("{file} is not a compiled setup: {}", fault.message)));
        }
        store::load(source.text()).map_err(|damage| Failure::Input(format!("{file} {damage}")))
    }

    /// Compiles a scenario's source, and shows nothing.
    pub(crate) fn compile(&self, compiler: &Compiler) -> Result<Compilation, Failure> {
        let compilation =
            compiler.game(&self.file, &self.selection.get()).map_err(|refusal| match refusal {
                Refusal::Unreadable(error) => Failure::file("read", &self.file, &error),
                Refusal::Setting(message) => Failure::Call(message),
            })?;
        match compilation.kind() {
            Some(FileKind::Scenario) | None => Ok(compilation),
            Some(kind) => Err(Failure::Call(format!(
                "{} starts with `{}`, and this command needs a file that starts with `scenario`",
                self.file.display(),
                kind.keyword()
            ))),
        }
    }

    /// Whether the file is a stored setup rather than source.
    pub(crate) fn is_stored(&self) -> bool {
        store::is_stored(&self.file)
    }
}

/// Prints the errors of a compilation on standard error.
pub(crate) fn show_errors(compilation: &Compilation) {
    let errors: Vec<_> = compilation.diagnostics.iter().filter(|it| it.is_error()).cloned().collect();
    output::show(&errors, compilation.sources());
}
