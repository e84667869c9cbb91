//! Checks that the pinned LLVM is installed and compiles every C++ file under `src`.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=llvm-version.txt");
    if env::var_os("CARGO_FEATURE_ANY_LLVM").is_none() {
        return Ok(());
    }
    let (major, prefix_variable) = if env::var_os("CARGO_FEATURE_LLVM22").is_some() {
        ("22".to_owned(), "LLVM_SYS_221_PREFIX")
    } else {
        let pinned = fs::read_to_string("llvm-version.txt")?;
        (pinned.trim().to_owned(), "LLVM_SYS_160_PREFIX")
    };
    let Some(cxx_flags) = find_cxx_flags(&major, prefix_variable) else {
        if is_cross_build() {
            println!(
                "cargo::error=A cross build needs LLVM {major} built for the target: set \
                 {prefix_variable} to its folder. For Windows, `scripts/windows build` does it all."
            );
            return Ok(());
        }
        println!(
            "cargo::error=LLVM {major} was not found. On Debian or Ubuntu run \
             `apt-get install llvm-{major}-dev libpolly-{major}-dev`; elsewhere install LLVM \
             {major} with its libraries and set {prefix_variable} to its folder."
        );
        return Ok(());
    };

    let mut build = cc::Build::new();
    // LLVM's own headers are not warning-clean.
    build.cpp(true).warnings(false);
    for flag in cxx_flags {
        build.flag(flag);
    }
    let is_plugin = env::var_os("CARGO_FEATURE_PLUGIN").is_some();
    // Cargo notices a new file only once this script, or a file that it lists, has changed.
    for entry in WalkDir::new("src").sort_by_file_name() {
        let path = entry?.into_path();
        let extension = path.extension().unwrap_or_default();
        if extension == "h" {
            println!("cargo::rerun-if-changed={}", path.display());
        } else if extension == "cpp" && (is_plugin || !path.ends_with("plugin.cpp")) {
            println!("cargo::rerun-if-changed={}", path.display());
            build.file(path);
        }
    }
    build.try_compile("dxil_opt_shim")?;
    Ok(())
}

/// Whether the system's LLVM is for another processor or operating system than the target's.
fn is_cross_build() -> bool {
    [("CARGO_CFG_TARGET_ARCH", env::consts::ARCH), ("CARGO_CFG_TARGET_OS", env::consts::OS)]
        .iter()
        .any(|(variable, host)| env::var(variable).is_ok_and(|target| target != *host))
}

/// The compiler flags of the first `llvm-config` that has the major version.
fn find_cxx_flags(major: &str, prefix_variable: &str) -> Option<Vec<String>> {
    println!("cargo::rerun-if-env-changed={prefix_variable}");
    let in_prefix =
        env::var_os(prefix_variable).map(|dir| PathBuf::from(dir).join("bin/llvm-config"));
    let on_path = [format!("llvm-config-{major}").into(), "llvm-config".into()];
    let on_path = on_path.into_iter().filter(|_| !is_cross_build());
    in_prefix.into_iter().chain(on_path).find_map(|program: PathBuf| {
        let ask = |flag: &str| {
            String::from_utf8(Command::new(&program).arg(flag).output().ok()?.stdout).ok()
        };
        ask("--version").filter(|version| version.split('.').next() == Some(major))?;
        // llvm-config does not quote the folder, which may hold spaces.
        let include = format!("-I{}", ask("--includedir")?.trim());
        let others = ask("--cxxflags")?.replace(&include, "");
        Some(others.split_whitespace().map(String::from).chain([include]).collect())
    })
}
