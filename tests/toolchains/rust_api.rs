//! The library as another Rust program uses it.

use std::thread;

use dxil_opt::container::{Container, FourCc, RootSignature};
use dxil_opt::{Error, Pipeline, Settings};

use crate::support::{Run, assert_mentions, cargo, hlsl, msdxc};
use crate::{Desk, PIXEL_HIT};

#[test]
fn one_pipeline_serves_several_threads() {
    let desk = Desk::new();
    let (pipeline, input) = (Pipeline::parse(PIXEL_HIT).unwrap(), desk.read("pixel.dxil"));
    let expected = desk.counted();
    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                for _ in 0..20 {
                    assert!(pipeline.run(&input, &Settings::default()).unwrap().bytes == expected);
                }
            });
        }
    });
}

#[test]
fn errors_are_typed() {
    let desk = Desk::new();
    let run = |input: &[u8]| Pipeline::parse(PIXEL_HIT)?.run(input, &Settings::default());
    assert!(matches!(Pipeline::parse("pixel-hit"), Err(Error::Pipeline(_))));
    assert!(matches!(run(&desk.read("vertex.dxil")), Err(Error::NotApplicable(_))));
    assert!(matches!(run(&desk.read("pixel.dxil")[..100]), Err(Error::Container(_))));
    assert!(matches!(run(b"no shader"), Err(Error::Parse(_))));
    assert!(matches!(run(&desk.counted()), Err(Error::Refused(_))));
}

#[test]
fn a_users_own_pass_gets_all_the_bookkeeping() {
    let desk = Desk::new();
    let output = desk.path("out.dxil");
    let mut example = cargo("run");
    example.args(["--example", "count_discards"]).arg(hlsl::container("toolchains/discards.hlsl"));
    let stdout = example.arg(&output).arg("count-discards<space=9>").succeeds().stdout;
    assert_eq!(stdout, "count-discards needs 4 bytes at u0, space9\n");

    msdxc::assert_valid(&[&output]);
    assert_mentions(&msdxc::reflect(&[&output])[0], &["DiscardCount"]);
    let container = Container::parse(&desk.read("out.dxil")).unwrap();
    let signature = RootSignature::parse(container.part(FourCc::RTS0).unwrap()).unwrap();
    assert_eq!(signature.parameters.len(), 1);
}
