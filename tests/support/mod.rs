//! What the integration tests share: the built programs, Microsoft's tools and the test shaders.
//!
//! Every helper panics with the cause when it cannot do its job, which fails the test.

#![allow(dead_code, reason = "each test crate uses its own subset")]

pub mod damage;
pub mod desk;
pub mod hlsl;
pub mod libraries;
pub mod msdxc;
pub mod stock;
pub mod uber;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;
use std::{env, fs};

use walkdir::WalkDir;

/// A path relative to the root of the repository.
pub fn repository(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// An empty folder under `target/tmp`. It outlives the test, so that a failure can be inspected.
pub fn scratch(name: impl AsRef<Path>) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(env!("CARGO_CRATE_NAME")).join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder).expect("clearing the scratch folder");
    }
    fs::create_dir_all(&folder).expect("creating the scratch folder");
    folder
}

/// The files with an extension anywhere under a folder, sorted.
pub fn files_under(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    entries
        .map(|entry| entry.expect("listing a folder").into_path())
        .filter(|path| path.is_file() && path.extension().is_some_and(|found| found == extension))
        .collect()
}

/// The folder of real, valid containers that `DXIL_CORPUS` names.
pub fn corpus_folder() -> PathBuf {
    let folder = env::var_os("DXIL_CORPUS").expect("set DXIL_CORPUS to a folder of .dxil files");
    fs::canonicalize(&folder).unwrap_or_else(|error| panic!("DXIL_CORPUS={folder:?}: {error}"))
}

/// Every container of the corpus, sorted; never empty.
pub fn corpus() -> Vec<PathBuf> {
    let files = files_under(&corpus_folder(), "dxil");
    assert!(!files.is_empty(), "DXIL_CORPUS holds no .dxil file");
    files
}

/// Whether `scripts/test --quick` is running, which has neither Wine nor lavapipe.
pub fn is_quick_tier() -> bool {
    env::var_os("DXIL_QUICK").is_some()
}

/// The `dxil-opt` under test.
pub fn dxil_opt() -> Command {
    Command::new(env!("CARGO_BIN_EXE_dxil-opt"))
}

/// The `dxil-decode` under test.
pub fn dxil_decode() -> Command {
    Command::new(env!("CARGO_BIN_EXE_dxil-decode"))
}

/// Takes the steps of `tests/tools/browse` on a page, and returns what each printed.
#[track_caller]
pub fn browse(page: &Path, steps: &[&str]) -> Vec<serde_json::Value> {
    let printed = Command::new(repository("tests/tools/browse")).arg(page).args(steps).succeeds();
    printed.stdout.lines().map(|line| serde_json::from_str(line).expect("JSON")).collect()
}

/// A Windows program under Wine: a path, or `dxil-opt` for the one that `scripts/windows` built.
pub fn wine(program: &Path) -> Command {
    let mut command = Command::new(repository("scripts/windows"));
    command.arg("run").arg(program);
    command
}

/// The Cargo that built the test, in the repository.
pub fn cargo(subcommand: &str) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(repository("")).arg(subcommand);
    command
}

/// `PATH` with the programs under test, `msdxc` and the pinned LLVM's tools first.
pub static SEARCH_PATH: LazyLock<OsString> = LazyLock::new(|| {
    let llvm_config = format!("llvm-config-{}", include_str!("../../llvm-version.txt").trim());
    let llvm_tools = Command::new(llvm_config).arg("--bindir").succeeds().stdout;
    let built = Path::new(env!("CARGO_BIN_EXE_dxil-opt")).with_file_name("");
    let ours = [built, repository("tests/tools"), llvm_tools.trim().into()];
    let inherited = env::var_os("PATH").unwrap_or_default();
    env::join_paths(ours.into_iter().chain(env::split_paths(&inherited))).expect("joining PATH")
});

/// Runs a command and asserts how it ends.
pub trait Run {
    /// Requires the exit status `code`.
    fn exits_with(&mut self, code: i32) -> Finished;

    /// Requires the exit status 0.
    #[track_caller]
    fn succeeds(&mut self) -> Finished {
        self.exits_with(0)
    }
}

impl Run for Command {
    #[track_caller]
    fn exits_with(&mut self, code: i32) -> Finished {
        let output = self.output().unwrap_or_else(|error| panic!("cannot run {self:?}: {error}"));
        let status = output.status;
        let finished = Finished::from(output);
        assert!(
            status.code() == Some(code),
            "{self:?} ended with {status}, not {code}\n{}\n{}",
            finished.stdout,
            finished.stderr
        );
        finished
    }
}

/// What a command printed.
#[derive(Debug)]
pub struct Finished {
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Finished {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

/// Requires that `text` holds each of `pieces`.
#[track_caller]
pub fn assert_mentions(text: &str, pieces: &[&str]) {
    for piece in pieces {
        assert!(text.contains(piece), "`{piece}` is not in:\n{text}");
    }
}

/// How many instructions a listing has, those that carry debug info aside.
pub fn instruction_count(listing: &str) -> usize {
    let code = listing.lines().filter_map(|line| line.strip_prefix("  "));
    let code =
        code.filter(|line| line.starts_with(|first: char| first == '%' || first.is_alphabetic()));
    code.filter(|line| !line.contains("@llvm.dbg.")).count()
}

/// Runs `dxil-opt` over the inputs, and returns their outputs in the same order.
pub fn convert(inputs: &[PathBuf], flags: &[&str], folder: &Path) -> Vec<PathBuf> {
    fs::create_dir_all(folder).unwrap();
    dxil_opt().args(inputs).args(flags).arg("-o").arg(folder).succeeds();
    let extension = if flags.contains(&"-S") { "ll" } else { "dxil" };
    inputs.iter().map(|input| counterpart(input, folder, extension)).collect()
}

/// The file of the same stem in another folder.
pub fn counterpart(file: &Path, folder: &Path, extension: &str) -> PathBuf {
    folder.join(file.file_name().unwrap()).with_extension(extension)
}
