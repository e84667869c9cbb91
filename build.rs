//! Checks that the pinned LLVM is installed and compiles the C++ under `src`.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=llvm-version.txt");
    let (major, prefix_variable) = if env::var_os("CARGO_FEATURE_LLVM22").is_some() {
        ("22".to_owned(), "LLVM_SYS_221_PREFIX")
    } else {
        let pinned = fs::read_to_string("llvm-version.txt")?;
        (pinned.trim().to_owned(), "LLVM_SYS_160_PREFIX")
    };
    let Some(cxx_flags) = find_cxx_flags(&major, prefix_variable) else {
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
    for flag in cxx_flags.split_whitespace() {
        build.flag(flag);
    }
    let is_plugin = env::var_os("CARGO_FEATURE_PLUGIN").is_some();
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

/// The compiler flags of the first `llvm-config` that has the major version.
fn find_cxx_flags(major: &str, prefix_variable: &str) -> Option<String> {
    println!("cargo::rerun-if-env-changed={prefix_variable}");
    let in_prefix =
        env::var_os(prefix_variable).map(|dir| PathBuf::from(dir).join("bin/llvm-config"));
    let on_path = [format!("llvm-config-{major}").into(), "llvm-config".into()];
    in_prefix.into_iter().chain(on_path).find_map(|program: PathBuf| {
        let ask = |flag: &str| {
            String::from_utf8(Command::new(&program).arg(flag).output().ok()?.stdout).ok()
        };
        (ask("--version")?.split('.').next() == Some(major)).then(|| ask("--cxxflags"))?
    })
}
