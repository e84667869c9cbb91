//! Microsoft's validator accepts what the mesh passes and `check-nan` make of whole sets of shaders.

use std::fs;
use std::path::{Path, PathBuf};

use dxil_opt::capture::mesh::Interface;
use dxil_opt::capture::nans::{Layout, Site};
use dxil_opt::{Error, Pipeline, Settings};

use crate::support::{self, hlsl, msdxc};

const MESH_PIPELINES: [&str; 6] = [
    "mesh-output",
    "mesh-output<expand-payload>",
    "hlsl-dxil-pix-meshshader-output-instrumentation",
    "hlsl-dxil-pix-meshshader-output-instrumentation<expand-payload>",
    "amplification-id",
    "hlsl-dxil-PIX-add-tid-to-as-payload",
];

/// Runs each pipeline over the shaders of its stage and validates the results, after showing each
/// to `check` beside its input. Returns the names of the shaders that had no room for the payload.
fn instrument(
    test: &str,
    pipelines: &[&str],
    shaders: &[PathBuf],
    check: impl Fn(&Path, &[u8], &[u8]),
) -> Vec<String> {
    let folder = support::scratch(test);
    let (mut outputs, mut refused) = (Vec::new(), Vec::new());
    for (number, text) in pipelines.iter().enumerate() {
        let pipeline = Pipeline::parse(text).unwrap();
        let earlier = outputs.len();
        for shader in shaders {
            let (name, input) = (shader.file_name().unwrap().display(), fs::read(shader).unwrap());
            match pipeline.run(&input, &Settings::default()) {
                Ok(output) => {
                    check(shader, &input, &output.bytes);
                    let path = folder.join(format!("{number}-{name}"));
                    fs::write(&path, output.bytes).unwrap();
                    outputs.push(path);
                }
                Err(Error::NotApplicable(_)) => {}
                Err(Error::Refused(why)) if why.contains("past the limit") => {
                    refused.push(name.to_string())
                }
                Err(error) => panic!("{text} on {name}: {error}"),
            }
        }
        println!("{text}: {} shaders", outputs.len() - earlier);
        assert!(outputs.len() > earlier, "no shader is of a stage that {text} serves");
    }
    msdxc::assert_valid(&outputs);
    refused
}

fn keeps_interface(shader: &Path, before: &[u8], after: &[u8]) {
    let read = |bytes| Interface::of_shader(bytes, None).map_err(|error| error.to_string());
    assert_eq!(read(before), read(after), "{}", shader.display());
}

fn keeps_sites(shader: &Path, before: &[u8], after: &[u8]) {
    let layout = |bytes| Layout::new(&Site::all_of_shader(bytes).unwrap());
    assert_eq!(layout(before), layout(after), "{}", shader.display());
}

#[test]
fn mesh_cases_validate_unless_the_payload_has_no_room() {
    let cases = hlsl::compile(&hlsl::sources("mesh-output"));
    let refused = instrument("mesh_cases", &MESH_PIPELINES, &cases, keeps_interface);
    let stems: Vec<_> = refused.iter().filter_map(|name| name.split('-').next()).collect();
    let mesh = ["outputs_limit_ms", "payload_limit_ms", "shared_limit_ms"];
    assert_eq!(stems, [mesh.repeat(2), ["shared_limit_as"].repeat(2)].concat());
}

#[test]
fn check_nan_adds_no_site_to_the_cases() {
    let cases = hlsl::compile(&[hlsl::sources("check-nan"), hlsl::sources("mesh-output")].concat());
    assert!(instrument("nan_cases", &["check-nan"], &cases, keeps_sites).is_empty());
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_mesh_and_amplification_shaders_validate() {
    let refused = instrument("mesh_corpus", &MESH_PIPELINES, &support::corpus(), keeps_interface);
    assert!(refused.is_empty(), "{refused:?}");
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_shaders_of_every_stage_validate_after_check_nan() {
    assert!(instrument("nan_corpus", &["check-nan"], &support::corpus(), keeps_sites).is_empty());
}
