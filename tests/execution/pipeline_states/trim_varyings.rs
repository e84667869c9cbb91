//! `trim-varyings` keeps the picture, and does what deleting the outputs from the source does.

use dxil_opt::container::FourCc;

use super::{COUNT, STATES, draw, rows, stages};
use crate::scene::{self, POSITION, TEXCOORD};
use crate::shader::Shader;
use crate::support::{instruction_count, msdxc};

fn instruction_counts(stages: &[Shader]) -> Vec<usize> {
    let listings = msdxc::disassemble(&Vec::from_iter(stages.iter().map(Shader::path)));
    listings.iter().map(|listing| instruction_count(listing)).collect()
}

#[test]
fn every_kind_of_state_paints_the_same_with_the_outputs_and_code_that_dxc_leaves() {
    for names in STATES {
        let (original, deleted) = (stages(names, ""), stages(names, "-DTRIMMED"));
        let trimmed = Shader::state_through(&original, "trim-varyings");
        // The depth test makes the picture independent of the order of mesh groups.
        let picture = |stages| draw(scene::with_depth(scene::target("")), stages).picture();
        assert!(picture(&trimmed) == picture(&original), "{names}");
        assert!(picture(&original).iter().any(|pixel| pixel[1] > 0.0), "{names}");

        for (ours, theirs) in trimmed.iter().zip(&deleted) {
            for part in [FourCc::ISG1, FourCc::OSG1, FourCc::PSG1] {
                assert_eq!(rows(ours, part), rows(theirs, part), "{names}: {part}");
            }
        }
        let [ours, theirs] = [&trimmed, &deleted].map(|stages| instruction_counts(stages));
        println!(
            "{names}: {:?} instructions become {ours:?}; DXC has {theirs:?}",
            instruction_counts(&original)
        );
        assert!(ours.iter().zip(&theirs).all(|(ours, theirs)| 10 * ours <= 11 * theirs), "{names}");
    }
}

#[test]
fn kept_semantics_and_system_values_stay_without_a_pixel_shader() {
    let trimmed = Shader::state_through(&stages("vs", ""), "trim-varyings<keep=fog;keep=WEIGHTS1>");
    assert_eq!(
        rows(&trimmed[0], FourCc::OSG1),
        ["WEIGHTS0 0.f", "WEIGHTS1 1.f", "FOG0 2.1", "SV_Position0 3.f", "SV_ClipDistance0 4.1"]
    );
}

#[test]
fn inputs_that_are_split_interpolated_otherwise_or_only_evaluated_still_arrive() {
    let outputs = [
        "float4 spare : SPARE = sin(clip)",
        TEXCOORD,
        "float4 gone : GONE = cos(clip)",
        "float3 first : PAIR0 = clip.xyz",
        "float3 second : PAIR1 = clip.zyx",
        "float2 soft : SOFT = pixel",
        POSITION,
    ];
    let reads = "EvaluateAttributeCentroid(uv).y, pair[uv.x > 0.5].x, soft.y, 1";
    let pixel = format!(
        "float4 main(float4 a : SPARE, float2 uv : TEXCOORD, float4 b : GONE, float3 pair[2] : PAIR,
                     noperspective float2 soft : SOFT) : SV_Target {{ return float4({reads}); }}"
    );
    let split = pixel.replace("float3 pair[2] : PAIR", "float3 p : PAIR0, float3 q : PAIR1");
    let split = split.replace("pair[uv.x > 0.5].x", "q.x");
    let vertex = scene::vertex_shader(
        &outputs
            .map(|it| it.replace("float2 soft", "noperspective float2 soft"))
            .each_ref()
            .map(String::as_str),
    );
    for pixel in
        Shader::from_hlsl_all(&[pixel, split].map(|it| ("-T ps_6_2 -enable-16bit-types", it)))
    {
        let original = [vertex.clone(), pixel];
        let trimmed = Shader::state_through(&original, &format!("trim-varyings,{COUNT}"));
        let picture = |stages| draw(scene::target("").zeroed("u0:65000", 8192), stages).picture();
        assert!(picture(&trimmed) == picture(&original));
        let outputs = rows(&trimmed[0], FourCc::OSG1).join(" ");
        assert!(outputs.contains("PAIR1") && !outputs.contains("GONE"), "{outputs}");
    }
}
