//! The way through stock `opt`, and back to a container.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{Run, convert, counterpart, dxil_opt, libraries};

/// A call of `opt`.
#[derive(Clone, Copy, Debug)]
pub enum Route {
    /// `opt-22` with the plugin, and these passes before `dxil-opt-export`.
    Plugin(&'static str),
    /// `opt-16 -O2`, with typed pointers.
    Optimised16,
    /// `opt-22 -O2`, without the plugin.
    Optimised22,
}

impl Route {
    /// The one that `docs/toolchains.md` shows.
    pub const CHECKED: Self = Self::Plugin("dxil-opt-check-nan,function(early-cse,adce)");
    /// The same, for a shader that must not gain a buffer.
    pub const PLAIN: Self = Self::Plugin("function(early-cse,adce)");

    /// The command, which still needs an input and an output.
    pub fn command(self) -> Command {
        let mut command =
            Command::new(if let Self::Optimised16 = self { "opt-16" } else { "opt-22" });
        match self {
            Self::Plugin(passes) => {
                command.arg("-load-pass-plugin").arg(libraries::plugin(22));
                command.arg(format!("-passes={passes},dxil-opt-export"))
            }
            Self::Optimised16 => command.args(["-opaque-pointers=0", "-O2"]),
            Self::Optimised22 => command.arg("-O2"),
        };
        command.arg("-S");
        command
    }

    /// Returns the containers that come back, in order, and the errors for the others.
    pub fn try_all(self, shaders: &[PathBuf], folder: &Path) -> (Vec<PathBuf>, String) {
        let [texts, results, back] = ["text", "opt", "back"].map(|name| folder.join(name));
        [&results, &back].into_iter().for_each(|it| fs::create_dir_all(it).unwrap());
        for text in convert(shaders, &["-S"], &texts) {
            self.command().arg(&text).arg("-o").arg(counterpart(&text, &results, "ll")).succeeds();
        }
        let mut legalize = dxil_opt();
        legalize.args(shaders.iter().map(|it| counterpart(it, &results, "ll")));
        let output = legalize.args(["-passes=legalize", "-o"]).arg(&back).output().unwrap();
        let containers = shaders.iter().map(|it| counterpart(it, &back, "dxil"));
        (
            containers.filter(|it| it.exists()).collect(),
            String::from_utf8_lossy(&output.stderr).into(),
        )
    }

    /// Requires that every shader comes back.
    #[track_caller]
    pub fn all(self, shaders: &[PathBuf], folder: &Path) -> Vec<PathBuf> {
        let (containers, errors) = self.try_all(shaders, folder);
        assert_eq!(containers.len(), shaders.len(), "{self:?}: {errors}");
        containers
    }
}
