//! The archive for Windows, under Wine. `scripts/windows test` builds it and runs these.

#[path = "../support/mod.rs"]
mod support;

mod archive;
mod console;
mod damage;
mod paths;
mod same_bytes;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use support::desk::{COUNT, Desk};
use support::{Run, repository};

/// The archive's folder, unpacked where no other file of the build is near.
static UNPACKED: LazyLock<PathBuf> = LazyLock::new(|| {
    let name = concat!("dxil-opt-", env!("CARGO_PKG_VERSION"), "-x86_64-windows");
    let folder = support::scratch("Program Files é");
    let archive = repository(format!("target/windows/{name}.zip"));
    Command::new("unzip").arg("-q").arg(archive).current_dir(&folder).succeeds();
    folder.join(name)
});

/// How Windows programs spell a path of this system.
fn on_drive(path: &Path) -> String {
    format!("Z:{}", path.display()).replace('/', "\\")
}

impl Desk {
    /// A Windows program in this folder, with the archive's `bin` on its `PATH`.
    fn wine(&self, program: impl AsRef<Path>) -> Command {
        let mut command = support::wine(program.as_ref());
        command.current_dir(&self.0).env("WINEPATH", on_drive(&UNPACKED.join("bin")));
        command
    }

    /// `dxil-opt.exe`. `arguments` are split at spaces, and backslashes stay.
    fn exe(&self, arguments: &str) -> Command {
        let mut command = self.wine(UNPACKED.join("bin/dxil-opt.exe"));
        command.args(arguments.split_whitespace());
        command
    }

    /// A line as a user would type it into `cmd`.
    fn cmd(&self, line: &str) -> Command {
        self.write("line.cmd", format!("@{line}\r\n@exit %errorlevel%\r\n"));
        let mut command = self.wine("cmd");
        command.args(["/c", "line.cmd"]);
        command
    }

    /// Text whose types nest so deeply that reading it takes several MiB of stack.
    fn write_nested(&self, name: &str, depth: usize) {
        let text = self.dxil_opt("pixel.dxil -S").succeeds().stdout;
        let (open, close) = ("{".repeat(depth), "}".repeat(depth));
        self.write(name, format!("{text}\n%deep = type {open}i8{close}\n"));
    }
}
