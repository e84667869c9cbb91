//! `vertex-output` keeps real shaders valid.

use std::fs;

use dxil_opt::container::FourCc;
use dxil_opt::dxil::Stage;

use crate::support::{convert, corpus, msdxc, scratch};
use crate::{container, root_signature};

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_stays_valid_under_vertex_output() {
    let (mut shaders, folder) = (corpus(), scratch("vertex-output"));
    let served = [Stage::Vertex, Stage::Domain, Stage::Geometry].map(|stage| stage as u16);
    shaders.retain(|it| served.contains(&container(it).program(FourCc::DXIL).unwrap().shader_kind));
    let manifest = folder.join("manifest.jsonl");
    let passes = "-passes=vertex-output<vertices=3-;primitives=0-99>";
    let outputs = convert(&shaders, &[passes, "--manifest", manifest.to_str().unwrap()], &folder);
    msdxc::assert_valid(&outputs);
    for (shader, output) in shaders.iter().zip(&outputs) {
        let count = |path| root_signature(path).map(|signature| signature.parameters.len());
        assert_eq!(count(output), count(shader).map(|it| it + 1), "{}", shader.display());
    }
    let manifest = fs::read_to_string(manifest).unwrap();
    let recording = manifest.lines().filter(|line| line.contains(r#""kind":"vertex""#)).count();
    println!("vertex-output: {} valid", outputs.len());
    assert_eq!(recording, shaders.len());
}
