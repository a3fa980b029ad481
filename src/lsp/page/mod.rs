//! The requests that the web editor adds to the protocol, each under `sandtable/`. docs/web.md lists them.

mod editing;
mod games;
mod library;
mod offsets;
mod sheets;

use std::path::PathBuf;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use lsp_server::{Request, Response};
use lsp_types::Url;
use serde::Deserialize;
use serde_json::Value;

use super::requests::{not_offered, reply};
use super::workspace::Workspace;
use crate::compile::{Compilation, Compiler, Refusal, Selection, Setting};
use crate::edit::Outcome;
use crate::english::sentence;
use crate::setup::Setup;

pub(super) const PREFIX: &str = "sandtable/";

pub(super) fn answer(workspace: &Workspace, request: Request) -> Response {
    match request.method.trim_start_matches(PREFIX) {
        "map" => reply(request, |asked| editing::map(workspace, &asked)),
        "forms" => reply(request, |asked| editing::forms(workspace, &asked)),
        "edit" => reply(request, |asked| editing::edit(workspace, &asked)),
        "colours" => reply(request, |asked| editing::colours(workspace, &asked)),
        "sheets" => reply(request, |asked| sheets::print(workspace, &asked)),
        "sweep" => reply(request, |asked| games::sweep(&asked)),
        "advance" => reply(request, |asked| games::advance(workspace, &asked)),
        "play" => reply(request, |asked| games::play(workspace, &asked)),
        "report" => reply(request, |asked| games::report(workspace, &asked)),
        "replay" => reply(request, |asked| games::replay(workspace, &asked)),
        "rulesets" => reply(request, |_: Value| Ok(library::rulesets())),
        "new" => reply(request, |blank: crate::edit::Blank| blank.text()),
        "explain" => reply(request, |asked| library::explain(&asked)),
        "read" => reply(request, |asked| library::read(&asked)),
        _ => not_offered(request),
    }
}

/// The notification that gives the server a file which no editor has open, such as a picture.
pub(super) const HOLD: &str = "sandtable/hold";

#[derive(Deserialize)]
pub(super) struct Held {
    pub(super) uri: Url,
    /// `None` lets go of it.
    base64: Option<String>,
}

impl Held {
    pub(super) fn bytes(&self) -> Option<Vec<u8>> {
        BASE64_STANDARD.decode(self.base64.as_ref()?).ok()
    }
}

/// A scenario, plain or in one of its variants.
#[derive(Deserialize)]
struct Game {
    uri: Url,
    variant: Option<String>,
}

impl Game {
    fn path(&self, workspace: &Workspace) -> Outcome<PathBuf> {
        workspace.host.path_of(&self.uri).ok_or_else(|| "Save the file first.".to_owned())
    }

    fn compile(
        &self,
        workspace: &Workspace,
        compiler: &Compiler,
        setting: Option<Setting>,
    ) -> Outcome<Compilation> {
        let selection = Selection { variant: self.variant.clone(), settings: Vec::from_iter(setting) };
        compiler.game(&self.path(workspace)?, &selection).map_err(|refusal| match refusal {
            Refusal::Unreadable(error) => format!("The file cannot be read: {error}."),
            Refusal::Setting(why) => sentence(why.lines().next().unwrap_or_default()),
        })
    }

    /// What is open has been compiled already.
    fn with_compilation<T>(
        &self,
        workspace: &Workspace,
        read: impl FnOnce(&Compilation) -> Outcome<T>,
    ) -> Outcome<T> {
        match workspace.compilation(&self.uri).filter(|_| self.variant.is_none()) {
            Some(compilation) => read(compilation),
            None => read(&self.compile(workspace, &workspace.compiler(), None)?),
        }
    }

    /// Refused, with its first error, unless it is a scenario with none.
    fn setup(&self, workspace: &Workspace, setting: Option<Setting>) -> Outcome<Setup> {
        let compilation = self.compile(workspace, &workspace.compiler(), setting)?;
        let fault = compilation.diagnostics.iter().find(|it| it.is_error()).map(|it| sentence(&it.message));
        compilation.into_setup().ok_or_else(|| fault.unwrap_or_else(|| "This is not a scenario.".to_owned()))
    }
}

fn json(value: impl serde::Serialize) -> Outcome<Value> {
    serde_json::to_value(value).map_err(|error| error.to_string())
}
