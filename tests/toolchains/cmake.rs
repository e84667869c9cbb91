//! `examples/cmake`, built with Ninja.

use crate::Desk;
use crate::support::{Run, assert_mentions, msdxc, repository};

/// Configures the example in `build`. The options go through a shell.
fn configure(desk: &Desk, options: &str) {
    let script = format!("cmake -S \"$0\" -B build -G Ninja {options}");
    desk.shell(&script).arg(repository("examples/cmake")).succeeds();
}

fn build(desk: &Desk) -> String {
    desk.shell("ninja -C build | cat").succeeds().stdout
}

#[test]
fn the_example_builds_as_it_stands() {
    let desk = Desk::new();
    configure(&desk, "");
    build(&desk);
    msdxc::assert_valid(&[desk.path("build/counting/overdraw.dxil")]);
    let report = desk.report("build/counting/overdraw.json");
    assert_eq!(report[0]["instrumentation"][0]["buffer_size"], 1920 * 1080 * 4);
}

#[test]
fn only_what_changed_is_redone() {
    let desk = Desk::new();
    desk.copy("pixel.dxil", "my other.dxil");
    configure(&desk, "-DWIDTH=16 -DHEIGHT=4 \"-DSHADERS=$PWD/pixel.dxil;$PWD/my other.dxil\"");
    assert_mentions(&build(&desk), &["dxil-opt pixel", "dxil-opt my other"]);
    assert_eq!(desk.read("build/counting/my other.dxil"), desk.counted());
    assert_mentions(&build(&desk), &["no work to do"]);

    desk.copy("pixel.dxil", "my other.dxil");
    assert_mentions(&build(&desk), &["[1/1] dxil-opt my other"]);

    configure(&desk, "-DHEIGHT=5");
    assert_mentions(&build(&desk), &["dxil-opt pixel", "dxil-opt my other"]);
    assert_ne!(desk.read("build/counting/pixel.dxil"), desk.counted());
}
