//! Instrumenting loses no part, and reflection lists what it listed before plus the new buffer.

use std::fs;
use std::path::{Path, PathBuf};

use dxil_opt::container::{Container, FourCc};
use dxil_opt::inkwell::context::Context;
use dxil_opt::llvm::io;
use dxil_opt::{Emit, Pipeline, Settings};

use crate::support::{self, hlsl, msdxc};

/// The parts that pixel-hit has a reason to change.
const REBUILT: [FourCc; 9] = [
    FourCc::SFI0,
    FourCc::ISG1,
    FourCc::PSV0,
    FourCc::RDAT,
    FourCc::RTS0,
    FourCc::ILDB,
    FourCc::STAT,
    FourCc::HASH,
    FourCc::DXIL,
];

fn read(file: &Path) -> Container {
    Container::parse(&fs::read(file).unwrap()).unwrap()
}

/// The functions and bindings that reflection lists, without its counts.
fn listed(reflection: &str) -> Vec<&str> {
    reflection.lines().filter(|line| !line.contains("instructions=")).collect()
}

fn assert_only_the_buffer_is_new(name: &str, inputs: &[PathBuf]) {
    let folder = support::scratch(name);
    let pipeline = Pipeline::parse("pixel-hit<rt-width=64;num-pixels=4096>").unwrap();
    let instrument = |input: &PathBuf| {
        let result = pipeline.run(&fs::read(input).unwrap(), &Settings::default());
        let output = folder.join(input.file_name().unwrap());
        fs::write(&output, result.unwrap_or_else(|error| panic!("{input:?}: {error}")).bytes)
            .unwrap();
        output
    };
    let outputs: Vec<_> = inputs.iter().map(instrument).collect();
    msdxc::assert_valid(&outputs);

    for (input, output) in inputs.iter().zip(&outputs) {
        let (before, after) = (read(input), read(output));
        let names = |container: &Container| {
            container.parts().iter().map(|part| part.name).collect::<Vec<_>>()
        };
        assert_eq!(names(&after), names(&before), "{input:?}");
        for part in before.parts().iter().filter(|part| !REBUILT.contains(&part.name)) {
            assert!(after.parts().contains(part), "{} of {input:?} changed", part.name);
        }
    }
    for ((input, before), after) in
        inputs.iter().zip(msdxc::reflect(inputs)).zip(msdxc::reflect(&outputs))
    {
        let (added, kept): (Vec<_>, Vec<_>) =
            listed(&after).into_iter().partition(|line| line.contains("space=65000"));
        assert_eq!(kept, listed(&before), "{input:?}");
        assert_eq!(added.len(), 1, "{input:?}:\n{after}");
    }
}

#[test]
fn reflection_gains_the_buffer() {
    let sources = ["container/every_part", "container/named_resources", "pixel-hit/library_entry"];
    let sources = sources.map(|name| support::repository(format!("tests/{name}.hlsl")));
    assert_only_the_buffer_is_new("reflection", &hlsl::compile(&sources));
}

fn reflection_as_text(container: &[u8]) -> String {
    let (container, context) = (Container::parse(container).unwrap(), Context::create());
    let bitcode = container.program(FourCc::STAT).unwrap().bitcode;
    io::read_bitcode(&context, bitcode, &mut Vec::new()).unwrap().to_string()
}

#[test]
fn reflection_follows_a_renamed_entry_point() {
    let original = fs::read(hlsl::container("container/named_resources.hlsl")).unwrap();
    assert!(reflection_as_text(&original).contains("@main, !\"main\""));
    let mut as_text = Settings::default();
    as_text.emit = Emit::Text;
    let text = Pipeline::default().run(&original, &as_text).unwrap().bytes;
    let text = String::from_utf8(text).unwrap().replace("@main", "@shade");
    let text = text.replace("!\"main\"", "!\"shade\"");

    let renamed = Pipeline::default().run(text.as_bytes(), &Settings::default()).unwrap();
    assert_eq!(renamed.report.warnings, [""; 0]);
    assert!(reflection_as_text(&renamed.bytes).contains("@shade, !\"shade\""));
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_reflection_gains_the_buffer() {
    const PIXEL: u16 = 0;
    let mut shaders = support::corpus();
    shaders.retain(|file| read(file).program(FourCc::DXIL).unwrap().shader_kind == PIXEL);
    assert!(!shaders.is_empty(), "the corpus has no pixel shader");
    assert_only_the_buffer_is_new("reflection-corpus", &shaders);
}
