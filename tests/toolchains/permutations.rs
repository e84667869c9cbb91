//! Permutations from Rust and from C.

use std::fs;
use std::ops::ControlFlow::{Break, Continue};

use dxil_opt::{Error, Pipeline, Settings};
use serde_json::{Value, json};

use crate::Desk;
use crate::c_api::compile_example;
use crate::support::{Run, assert_mentions, hlsl};

const CHOICES: &str = "specialize<useFog={0,1};useToneMap={1,2}>";

fn uber() -> Vec<u8> {
    fs::read(hlsl::container("specialize/features.hlsl")).unwrap()
}

fn alone(index: usize) -> Vec<u8> {
    let text = format!("specialize<useFog={};useToneMap={}>", index / 2, 1 + index % 2);
    Pipeline::parse(&text).unwrap().run(&uber(), &Settings::default()).unwrap().bytes
}

#[test]
fn rust_gets_each_in_order_with_progress() {
    let (pipeline, mut told) = (Pipeline::parse(CHOICES).unwrap(), Vec::new());
    let progress = |done, total| {
        told.push((done, total));
        Continue(())
    };
    let all = pipeline.permute(&uber(), &Settings::default(), progress).unwrap();
    assert_eq!(told, [(1, 4), (2, 4), (3, 4), (4, 4)]);
    assert_eq!(
        Vec::from_iter(all.iter().map(|it| it.identical_to)),
        [None, Some(0), None, Some(2)]
    );
    for (each, permutation) in all.into_iter().zip(pipeline.permutations()) {
        assert!(each.result.unwrap().bytes == alone(permutation.index));
        assert_eq!(each.permutation, permutation);
    }
}

#[test]
fn rust_can_cancel_and_cannot_get_one_output_of_choices() {
    let (pipeline, settings) = (Pipeline::parse(CHOICES).unwrap(), Settings::default());
    assert!(matches!(
        pipeline.permute(&uber(), &settings, |_, _| Break(())),
        Err(Error::Refused(_))
    ));
    assert!(matches!(pipeline.run(&uber(), &settings), Err(Error::Pipeline(_))));
    let unreadable = pipeline.permute(b"no shader", &settings, |_, _| Continue(())).unwrap();
    assert_eq!(unreadable.iter().filter(|it| matches!(it.result, Err(Error::Parse(_)))).count(), 4);
}

#[test]
fn rust_gets_each_of_a_pipeline_state() {
    let desk = Desk::new();
    let (pixel, vertex) = (desk.read("pixel.dxil"), desk.read("vertex.dxil"));
    let (state, settings) = ([("ps", &pixel[..]), ("vs", &vertex[..])], Settings::default());
    let pipeline =
        |value| Pipeline::parse(&format!("specialize<projection[0][0]={value}>")).unwrap();
    let all = pipeline("{1,2}").permute_state(&state, &settings, |_, _| Continue(())).unwrap();
    assert_eq!(Vec::from_iter(all.iter().map(|it| it.identical_to)), [None, None]);
    for (each, value) in all.into_iter().zip(["1", "2"]) {
        let alone = pipeline(value).run_on_state(&state, &settings).unwrap();
        let outputs = each.result.unwrap().into_iter().map(|it| it.bytes);
        assert!(outputs.eq(alone.into_iter().map(|it| it.bytes)));
    }
}

#[test]
#[ignore = "builds the C library"]
fn c_gets_the_same() {
    let desk = Desk::new();
    desk.write("uber.dxil", uber());
    let permute = compile_example(&desk, "permute", "gcc", "-std=c99");
    let run = permute(&["uber.dxil", CHOICES]).succeeds();
    assert_eq!(run.stderr, "1 of 4\n2 of 4\n3 of 4\n4 of 4\n");
    assert!((0..4).all(|index| desk.read(&format!("{index}.dxil")) == alone(index)));
    let last: Value = serde_json::from_str(run.stdout.lines().last().unwrap()).unwrap();
    let (name, values) = ("useFog-1.useToneMap-2", json!({"useFog": "1", "useToneMap": "2"}));
    assert_eq!(last, json!({"index": 3, "name": name, "values": values, "identical_to": 2}));

    let failed = permute(&["uber.dxil", "specialize<useFog={0,0.5}>"]).exits_with(1);
    assert_mentions(&failed.stderr, &["cannot hold that value"]);
}
