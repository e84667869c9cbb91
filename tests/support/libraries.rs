//! The shared libraries, built by the scripts that users run, but unoptimised.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use super::{Run, repository};

/// The plugin for stock `opt` of an LLVM version.
pub fn plugin(version: u32) -> PathBuf {
    build("scripts/plugin", Some(version))
}

/// The library behind `include/dxil_opt.h`.
pub fn c_library() -> PathBuf {
    build("scripts/c-library", None)
}

/// Builds each library once, and one at a time: Cargo gives them all the same file name.
fn build(script: &'static str, version: Option<u32>) -> PathBuf {
    static BUILT: Mutex<BTreeMap<(&str, Option<u32>), PathBuf>> = Mutex::new(BTreeMap::new());
    let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
    let library = built.entry((script, version)).or_insert_with(|| {
        let mut command = Command::new(repository(script));
        command.args(version.map(|version| version.to_string())).env("PROFILE", "dev");
        command.succeeds().stdout.trim_end().into()
    });
    library.clone()
}
