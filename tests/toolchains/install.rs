//! Installing the package, and depending on it, away from the checkout.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::support::{self, Run, cargo, msdxc, repository};
use crate::{COUNT, Desk, PIXEL_HIT};

#[test]
#[ignore = "builds the package three times"]
fn it_works_from_the_crate_from_git_and_as_a_dependency() {
    let desk = Desk::new();
    if env::var_os("DXIL_CORPUS").is_some() {
        let is_pixel =
            |path: &PathBuf| desk.dxil_opt(COUNT).arg(path).output().unwrap().status.success();
        let real = support::corpus().into_iter().find(is_pixel).expect("a pixel shader");
        desk.write("pixel.dxil", fs::read(real).unwrap());
    }
    let outside = tempfile::tempdir().unwrap();
    let outside = outside.path();

    let package = unpack_crate(outside);
    let url = format!("file://{}", commit_working_tree(outside).display());
    for (name, source) in
        [("crate", ["--path", package.to_str().unwrap()]), ("git", ["--git", &url])]
    {
        let root = outside.join(name);
        let mut install = cargo_in(outside, "install");
        install.args(source).args(["--locked", "--debug", "--root"]).arg(&root).succeeds();
        Command::new(root.join("bin/dxil-decode")).env_clear().arg("--help").succeeds();
        let mut installed = Command::new(root.join("bin/dxil-opt"));
        installed
            .env_clear()
            .current_dir(&desk.0)
            .args(["pixel.dxil", COUNT, "-o", name])
            .succeeds();
    }

    let mut dependent = cargo_in(&write_dependent_crate(outside, &package), "run");
    dependent.args([desk.path("pixel.dxil"), desk.path("dependent")]).arg(PIXEL_HIT).succeeds();

    for name in ["crate", "git", "dependent"] {
        assert!(desk.read(name) == desk.counted(), "{name}");
    }
    msdxc::assert_valid(&[desk.path("crate")]);
}

/// Cargo with no hint of where LLVM is. The builds share their dependencies, for speed.
fn cargo_in(folder: &Path, subcommand: &str) -> Command {
    let mut command = cargo(subcommand);
    command.current_dir(folder).env_remove("LLVM_SYS_160_PREFIX");
    command.arg("--target-dir").arg(repository("target/install"));
    command
}

fn unpack_crate(outside: &Path) -> PathBuf {
    let name = concat!("dxil-opt-", env!("CARGO_PKG_VERSION"));
    cargo_in(&repository(""), "package").args(["--allow-dirty", "--no-verify"]).succeeds();
    let archive = repository(format!("target/install/package/{name}.crate"));
    // Cargo goes by file times, and those in a crate are all the same.
    Command::new("tar").current_dir(outside).args(["--touch", "-xf"]).arg(archive).succeeds();
    outside.join(name)
}

/// A new repository with the files as they are now, committed or not.
fn commit_working_tree(outside: &Path) -> PathBuf {
    let clone = outside.join("dxil-opt.git");
    Command::new("git").args(["init", "--bare"]).arg(&clone).succeeds();
    for arguments in ["add --all", "-c user.name=test -c user.email=test commit -m snapshot"] {
        let mut git = Command::new("git");
        git.current_dir(repository("")).arg("--git-dir").arg(&clone).arg("--work-tree=.");
        git.args(arguments.split(' ')).succeeds();
    }
    clone
}

/// A crate whose only source is the example of a user's own pass.
fn write_dependent_crate(outside: &Path, package: &Path) -> PathBuf {
    let folder = outside.join("dependent");
    fs::create_dir_all(folder.join("src")).unwrap();
    let manifest = format!(
        "[package]\nname = 'dependent'\nedition = '2024'\n\n\
         [dependencies]\ndxil-opt = {{ path = '{}' }}\n\n[profile.dev]\ndebug = false\n",
        package.display()
    );
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    fs::copy(package.join("examples/count_discards.rs"), folder.join("src/main.rs")).unwrap();
    fs::copy(package.join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    folder
}
