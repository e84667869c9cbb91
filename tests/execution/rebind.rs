//! `rebind`: a shader finds its resources on their new registers, and only there.

use crate::job::Job;
use crate::shader::Shader;

/// Each resource gives one digit of the result, so that a wrong one shows.
const TEXT: &str = "
    cbuffer Settings : register(b1) { uint digit; uint pick; };
    StructuredBuffer<uint> first : register(t0);
    StructuredBuffer<uint> second : register(t1);
    StructuredBuffer<uint> layers[3] : register(t4, space1);
    StructuredBuffer<uint> endless[] : register(t2, space2);
    AppendStructuredBuffer<uint> results : register(u3);
    [numthreads(1, 1, 1)]
    void main() {
      results.Append(100000 * digit + 10000 * first[0] + 1000 * second[0] + 100 * layers[0][0] +
                     10 * layers[NonUniformResourceIndex(pick)][0] + endless[pick + 1][0]);
    }";

/// Where the resources of [`TEXT`] start, in its order, as register and space.
type Places = [(u32, u32); 6];

const DECLARED: Places = [(1, 0), (0, 0), (1, 0), (4, 1), (2, 2), (3, 0)];

fn result(shader: &Shader, [settings, first, second, layers, endless, results]: Places) -> u32 {
    let name = |class, (register, space), element| format!("{class}{}:{space}", register + element);
    let (output, counter) = (name('u', results, 0), name('c', results, 0));
    let job = Job::new()
        .buffer(&name('b', settings, 0), &[1u32, 2])
        .buffer(&name('t', first, 0), &[2u32])
        .buffer(&name('t', second, 0), &[3u32])
        .buffer(&name('t', layers, 0), &[4u32])
        .buffer(&name('t', layers, 2), &[5u32])
        .buffer(&name('t', endless, 3), &[6u32])
        .zeroed(&output, 8)
        .buffer(&counter, &[1u32]);
    job.run(&[shader]).read::<u32>(&output)[1]
}

/// Shader models 6.0 and 6.6 make handles in different ways.
#[track_caller]
fn assert_moves(options: &str, places: Places) {
    let builds = ["-T cs_6_0", "-T cs_6_6", "-T cs_6_6 -Od"].map(|arguments| (arguments, TEXT));
    for original in Shader::from_hlsl_all(&builds) {
        let moved = original.through(&format!("rebind<{options}>"));
        assert_eq!(result(&moved, places), 123_456, "{options}");
    }
}

#[test]
fn every_class_and_both_kinds_of_array_move() {
    assert_moves(
        "from=b1:0;to=b5:7;from=t4:1;to=t20:0;from=endless;to=t0:9;from=results;to=u0:1",
        [(5, 7), (0, 0), (1, 0), (20, 0), (0, 9), (0, 1)],
    );
}

#[test]
fn two_resources_swap() {
    let mut places = DECLARED;
    places.swap(1, 2);
    assert_moves("from=first;to=t1:0;from=second;to=t0:0", places);
}

#[test]
fn whole_spaces_move() {
    let moved = |(register, space)| (register, if space == 1 { 0 } else { space + 100 });
    assert_moves("from=space1;to=space0;space-offset=100", DECLARED.map(moved));
}

#[test]
fn a_texture_and_its_sampler_move() {
    let original = Shader::from_hlsl(
        "-T cs_6_6",
        "Texture2D<float> image : register(t0);
         SamplerState nearest : register(s0);
         RWTexture2D<float> copy : register(u0);
         [numthreads(2, 1, 1)]
         void main(uint t : SV_GroupIndex) {
           copy[uint2(t, 0)] = image.SampleLevel(nearest, float2(0.75 - t * 0.5, 0.5), 0);
         }",
    );
    let moved =
        original.through("rebind<from=image;to=t6:1;from=nearest;to=s2:3;from=copy;to=u4:5>");
    let job =
        Job::new().texture("t6:1", "2x1,r32f", &[1f32, 2.0]).texture("u4:5", "2x1,r32f", &[0f32]);
    assert_eq!(job.run(&[&moved]).read::<f32>("u4:5"), [2.0, 1.0]);
}

#[test]
fn classes_and_ranges_move_and_the_narrowest_rule_counts() {
    assert_moves(
        "from=t*:0;to=t10:5;from=t1-1:0;to=t*:6;from=t2-9:1;to=t12:1;from=b*;to=space3;t-shift=-2;u-shift=64",
        [(1, 3), (10, 5), (1, 6), (14, 1), (0, 2), (67, 0)],
    );
}
