//! A folder in which a test calls programs as a user would.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use walkdir::WalkDir;

/// An argument that changes every pixel shader.
pub const COUNT: &str = "-passes=pixel-hit<rt-width=16;num-pixels=64>";

/// A test's own folder, which starts with `pixel.dxil` and `vertex.dxil` in it.
pub struct Desk(pub PathBuf);

impl Desk {
    /// Named after the running test.
    pub fn new() -> Self {
        let test = std::thread::current().name().expect("a test's thread").replace("::", "/");
        let desk = Self(super::scratch(test));
        for name in ["pixel", "vertex"] {
            let container = super::hlsl::container(&format!("cli/{name}.hlsl"));
            desk.write(&format!("{name}.dxil"), fs::read(container).unwrap());
        }
        desk
    }

    /// `dxil-opt` in this folder. `arguments` are split as a shell would.
    pub fn dxil_opt(&self, arguments: &str) -> Command {
        let mut command = super::dxil_opt();
        command.current_dir(&self.0).args(shlex::split(arguments).unwrap());
        command
    }

    /// A shell in this folder, with `dxil-opt` on its `PATH`.
    pub fn shell(&self, script: &str) -> Command {
        let mut command = Command::new("bash");
        command.current_dir(&self.0).args(["-o", "pipefail", "-c", script]);
        command.env("PATH", &*super::SEARCH_PATH);
        command
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.join(name)
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn copy(&self, from: &str, to: &str) {
        self.write(to, self.read(from));
    }

    /// The files under a folder, hidden ones included, relative to it and sorted.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let folder = self.path(folder);
        let entries = WalkDir::new(&folder).sort_by_file_name().into_iter().map(Result::unwrap);
        let files = entries.filter(|entry| !entry.file_type().is_dir());
        files.map(|file| file.path().strip_prefix(&folder).unwrap().display().to_string()).collect()
    }

    pub fn report(&self, name: &str) -> Vec<Value> {
        let text = String::from_utf8(self.read(name)).unwrap();
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// What [`COUNT`] makes of `pixel.dxil`.
    pub fn counted(&self) -> Vec<u8> {
        let output = self.dxil_opt("pixel.dxil").arg(COUNT).output().unwrap();
        assert!(output.status.success() && output.stdout != self.read("pixel.dxil"), "{output:?}");
        output.stdout
    }
}
