//! Microsoft's validator, disassembler and reflection, through `tests/tools/msdxc`.
//!
//! A call starts Wine, which costs far more than a file does: pass many files at once.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{Finished, Run, repository};

/// `msdxc` with a subcommand, for what the functions below do not cover.
pub fn command(subcommand: &str) -> Command {
    // Callers that accept its failure would not pass on why it did not run.
    assert!(!super::is_quick_tier(), "Wine is not in the quick tier");
    let mut command = Command::new(repository("tests/tools/msdxc"));
    command.arg(subcommand);
    command
}

/// The validator's verdict on each container, in order. An unsigned one is rejected.
pub fn validate(containers: &[impl AsRef<Path>]) -> Vec<Result<(), String>> {
    let output = command("validate").args(paths(containers)).output().expect("running msdxc");
    let Finished { stdout, stderr } = output.into();
    let verdicts: Vec<_> = stdout
        .lines()
        .map(|line| if line.starts_with("ok ") { Ok(()) } else { Err(line.to_owned()) })
        .collect();
    assert_eq!(verdicts.len(), containers.len(), "msdxc validate broke off:\n{stdout}{stderr}");
    verdicts
}

/// Requires that every container is valid and signed, and lists those that are not. Our own
/// validator must agree, so that every test also looks for false alarms.
#[track_caller]
pub fn assert_valid(containers: &[impl AsRef<Path>]) {
    let failures: Vec<_> = validate(containers).into_iter().filter_map(Result::err).collect();
    assert!(
        failures.is_empty(),
        "{} of {} containers are invalid:\n{}",
        failures.len(),
        containers.len(),
        failures.join("\n")
    );
    for path in paths(containers) {
        if let Err(error) = dxil_opt::validate(&fs::read(path).expect("reading a container")) {
            panic!("only Microsoft's validator accepts {}: {error}", path.display());
        }
    }
}

/// DXC's disassembly of each container, in order.
pub fn disassemble(containers: &[impl AsRef<Path>]) -> Vec<String> {
    // Outputs are named after inputs, whose names may clash, so work on numbered copies.
    let folder = tempfile::tempdir().expect("creating a temporary folder");
    let copies: Vec<PathBuf> = paths(containers)
        .enumerate()
        .map(|(index, container)| {
            let copy = folder.path().join(format!("{index}.dxil"));
            fs::copy(container, &copy).unwrap_or_else(|error| panic!("{container:?}: {error}"));
            copy
        })
        .collect();
    command("disasm").arg("-o").arg(folder.path()).args(&copies).succeeds();
    let listing = |copy: &PathBuf| fs::read(copy.with_extension("ll")).expect("reading a listing");
    copies.iter().map(|copy| String::from_utf8_lossy(&listing(copy)).into_owned()).collect()
}

/// What Direct3D's reflection says of each container, in order: counts, then a line a binding.
pub fn reflect(containers: &[impl AsRef<Path>]) -> Vec<String> {
    let printed = command("reflect").args(paths(containers)).succeeds().stdout;
    let mut reflections = Vec::<String>::new();
    for line in printed.split_inclusive('\n') {
        match reflections.last_mut() {
            Some(reflection) if line.starts_with(' ') => reflection.push_str(line),
            _ => reflections.push(String::new()),
        }
    }
    assert_eq!(reflections.len(), containers.len(), "msdxc reflect printed:\n{printed}");
    reflections
}

fn paths(files: &[impl AsRef<Path>]) -> impl Iterator<Item = &Path> {
    files.iter().map(AsRef::as_ref)
}
