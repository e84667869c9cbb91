//! `pixel-hit` puts the position, and moves generated inputs, where DXC would have.

use dxil_opt::container::FourCc;

use super::{COUNT, rows};
use crate::shader::{Folder, Shader};
use crate::support::{Run, dxil_opt, msdxc};

const PAIRS: usize = 40;
const TYPES: [&str; 9] = [
    "float",
    "float2",
    "float3",
    "float4",
    "uint",
    "int2",
    "nointerpolation float3",
    "centroid float2",
    "min16uint",
];
const SYSTEM_VALUES: [&str; 3] = [
    "float2 clip : SV_ClipDistance",
    "uint layer : SV_RenderTargetArrayIndex",
    "uint viewport : SV_ViewportArrayIndex",
];
const GENERATED: [&str; 3] =
    ["bool front : SV_IsFrontFace", "uint primitive : SV_PrimitiveID", "uint s : SV_SampleIndex"];

/// A vertex shader, a pixel shader that takes some of its outputs, and one that takes them all.
fn generate(random: &mut fastrand::Rng) -> [(&'static str, String); 3] {
    let mut outputs: Vec<_> = (0..random.usize(1..7))
        .map(|number| {
            let array = if random.u8(..5) == 0 { "[2]" } else { "" };
            format!("{} v{number}{array} : V{number}_", random.choice(TYPES).unwrap())
        })
        .collect();
    for value in SYSTEM_VALUES {
        if random.u8(..3) == 0 {
            outputs.insert(random.usize(..=outputs.len()), value.into());
        }
    }
    let before_position = random.usize(..=outputs.len());
    outputs.insert(before_position, "float4 position : SV_Position".into());
    let mut generated: Vec<_> = GENERATED.into_iter().filter(|_| random.u8(..3) > 0).collect();
    random.shuffle(&mut generated);

    let pixel = |taken: &[String]| {
        let inputs: Vec<_> =
            taken.iter().map(String::as_str).chain(generated.iter().copied()).collect();
        ("-T ps_6_0", format!("float4 main({}) : SV_Target {{ return 1; }}", inputs.join(", ")))
    };
    let vertex = format!("struct V {{ {}; }}; V main() {{ return (V)1; }}", outputs.join("; "));
    [("-T vs_6_0", vertex), pixel(&outputs[..random.usize(..=before_position)]), pixel(&outputs)]
}

#[test]
fn generated_pairs_get_the_rows_of_a_shader_that_declares_everything() {
    let mut random = fastrand::Rng::with_seed(13);
    let shaders =
        Shader::from_hlsl_all(&Vec::from_iter((0..PAIRS).flat_map(|_| generate(&mut random))));
    let folder = Folder::new();
    let line = |(number, three): (usize, &[Shader])| {
        let files = [three[0].path(), three[1].path()];
        format!("{}\n", serde_json::json!({"name": number.to_string(), "files": files}))
    };
    std::fs::write(folder.join("list"), String::from_iter(shaders.chunks(3).enumerate().map(line)))
        .unwrap();
    let mut command = dxil_opt();
    command.arg("--pso-list").arg(folder.join("list")).args(["-Werror", "-passes", COUNT]);
    command.arg("-o").arg(folder.join("out")).succeeds();

    let (mut outputs, mut moved) = (Vec::new(), 0);
    for (number, three) in shaders.chunks(3).enumerate() {
        let output =
            folder.join(format!("out/{number}")).join(three[1].path().file_name().unwrap());
        let [before, after, full] =
            [&three[1], &Shader::at(output.clone()), &three[2]].map(|it| rows(it, FourCc::ISG1));
        assert_eq!(after.len(), before.len() + 1);
        assert!(
            after.iter().all(|row| full.contains(row)),
            "{number}: {after:?} is not in {full:?}"
        );
        moved += usize::from(before.iter().any(|row| !after.contains(row)));
        outputs.push(output);
    }
    assert!(moved >= PAIRS / 2, "only {moved} pairs had an input in the way");
    msdxc::assert_valid(&outputs);
}
