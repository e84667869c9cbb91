//! `reduce-msaa`, on textures in which every sample of every texel differs.
//!
//! Each expectation is a function of which sample a load gets, so it is checked twice: against the
//! original shader with the sample that it names, and against the reduced one with sample 0.

use crate::job::{Job, Results, assert_close};
use crate::shader::Shader;

const SIDE: usize = 8;

/// The sample that an access reaches, given the one that the source names.
type Reached = fn(usize) -> usize;

/// Small whole numbers, which a `half` holds exactly. They fall as `plane` rises.
fn texel(x: usize, y: usize, plane: usize) -> [f32; 4] {
    [0, 1, 2, 3].map(|channel| (x + SIDE * y + 64 * (7 - plane) + 3 * channel) as f32)
}

fn grid<T>(side: usize, value: impl Fn(usize, usize) -> T) -> Vec<T> {
    (0..side * side).map(|at| value(at % side, at / side)).collect()
}

/// Binds four samples of each layer; a texel's plane is `sample * layers + layer`.
fn multisampled(job: Job, register: &str, layers: usize) -> Job {
    let planes = (0..4 * layers).flat_map(|plane| grid(SIDE, |x, y| texel(x, y, plane)));
    let shape = format!("{SIDE}x{SIDE},rgba32f,samples:4,layers:{layers}");
    job.texture(register, &shape, &Vec::from_iter(planes))
}

/// Binds three mip levels; a texel's plane is its level.
fn mipped(job: Job, register: &str) -> Job {
    let levels = (0..3).flat_map(|mip| grid(SIDE >> mip, |x, y| texel(x, y, mip)));
    job.texture(register, &format!("{SIDE}x{SIDE},rgba32f,mips:3"), &Vec::from_iter(levels))
}

fn each_channel(value: impl Fn(usize) -> f32) -> [f32; 4] {
    std::array::from_fn(value)
}

fn target() -> Job {
    Job::new().with("size", format!("{SIDE}x{SIDE}"))
}

fn before_and_after(name: &str, job: &Job, check: impl Fn(Results, Reached)) {
    let cover = Shader::from_hlsl(
        "-T vs_6_0",
        "float4 main(uint id : SV_VertexID) : SV_Position {
           return float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1);
         }",
    );
    let original = Shader::of(&format!("reduce-msaa/{name}.hlsl"));
    let is_pixel_shader = original.disassembly().contains("; Pixel Shader");
    let run = |shader| match is_pixel_shader {
        true => job.run(&[&cover, shader]),
        false => job.run(&[shader]),
    };
    let reduced = original.through("reduce-msaa");
    check(run(&original), |sample| sample);
    check(run(&reduced), |_| 0);
}

#[test]
fn a_resolve_gives_sample_0() {
    before_and_after("resolve_loop", &multisampled(target(), "t0", 1), |results, reached| {
        let mean = |x, y| each_channel(|c| (0..4).map(|s| texel(x, y, reached(s))[c] / 4.0).sum());
        assert_close(&results.picture(), &grid(SIDE, mean), "the mean");
    });
}

#[test]
fn handles_made_from_bindings() {
    let job = mipped(multisampled(target(), "t0", 1), "t1");
    let job = job.texture("target0", &format!("{SIDE}x{SIDE},r32f"), &[0f32]);
    before_and_after("bound_sm66", &job, |results, reached| {
        let expected = grid(SIDE, |x, y| {
            let dot: f32 =
                (0..3).map(|c| texel(x, y, reached(1))[c] * texel(x, y, reached(3))[c]).sum();
            (1.0 - dot) * texel(x / 2, y / 2, 1)[0]
        });
        assert_close(&results.picture(), expected.as_chunks().0, "the edges");
    });
}

#[test]
fn sixteen_bit_loads() {
    // Green is 0, so both weights are 1 and the result is the exact mean of two samples.
    let colour = |x, y, sample| each_channel(|c| if c == 1 { 0.0 } else { texel(x, y, sample)[c] });
    let samples: Vec<_> =
        (0..4).flat_map(|sample| grid(SIDE, |x, y| colour(x, y, sample))).collect();
    let job = target().texture("t0", &format!("{SIDE}x{SIDE},rgba32f,samples:4"), &samples);
    before_and_after("half_texture", &job, |results, reached| {
        let mean =
            |x, y| each_channel(|c| (colour(x, y, 0)[c] + colour(x, y, reached(1))[c]) / 2.0);
        assert_close(&results.picture(), &grid(SIDE, mean), "the mean");
    });
}

#[test]
fn heap_textures_lose_their_sample_and_keep_their_mip() {
    let job = mipped(multisampled(Job::new(), "heap5", 1), "heap6");
    let job = job.texture("heap7", "4x4,rgba32f", &[0f32]).buffer("b0", &[5u32, 6, 7, 1]);
    before_and_after("heap_sm69", &job, |results, reached| {
        let blend =
            |x, y| each_channel(|c| 0.9 * texel(x, y, 1)[c] + 0.1 * texel(x, y, reached(1))[c]);
        assert_close(&results.read("heap7"), &grid(4, blend), "the blend");
    });
}

#[test]
fn slices_offsets_and_mips_stay() {
    // Plane numbers, as above, in the integer formats.
    let integers =
        |layers: u32| Vec::from_iter((0..4 * layers).flat_map(|plane| [[plane; 4]; SIDE * SIDE]));
    let shape = |format| format!("{SIDE}x{SIDE},{format},samples:4");
    let job = multisampled(mipped(Job::new(), "t0"), "t1", 1)
        .texture("t2", &shape("rgba32u,layers:2"), &integers(2))
        .texture("t3", &shape("rgba32i"), &integers(1))
        .texture("target0", &shape("rgba32f"), &[0f32]);
    before_and_after("mixed_with_mips", &job, |results, reached| {
        let expected = (0..4).flat_map(|sample| {
            grid(SIDE, move |x, y| {
                let is_inside = x + 1 < SIDE && y > 0;
                let depth = if is_inside { texel(x + 1, y - 1, reached(sample))[0] } else { 0.0 };
                let (stencil, speed) = (2 * reached(3) + 1, reached(2));
                texel(x / 4, y / 4, 2).map(|bloom| bloom * depth + (stencil + speed) as f32)
            })
        });
        assert_close(&results.picture(), &Vec::from_iter(expected), "each sample");
    });
}

#[test]
fn queries_still_describe_the_bound_texture() {
    // Each of the four standard sample positions is this far from the pixel's centre.
    let radius = 2f32.hypot(6.0) / 16.0;
    before_and_after("sample_queries", &multisampled(target(), "t0", 1), |results, reached| {
        let expected = grid(SIDE, |x, y| {
            let sum = |c: usize| (0..4).map(|s| texel(x, y, reached(s))[c]).sum::<f32>();
            each_channel(|c| sum(c) * (1.0 - radius) / 4.0 + radius * 0.01)
        });
        assert_close(&results.picture(), &expected, "the weighted mean");
    });
}

#[test]
fn the_array_element_stays() {
    const NEAREST: f32 = 470.0;
    let job = multisampled(Job::new(), "t2:1", 1).buffer("b0", &[2u32, 4]);
    let job = job.texture("u0", &format!("{SIDE}x{SIDE},r32f"), &[NEAREST]);
    before_and_after("texture_array_index", &job, |results, reached| {
        let nearest = grid(SIDE, |x, y| texel(x, y, reached(3))[0].min(NEAREST));
        assert_eq!(results.read::<f32>("u0"), nearest);
    });
}

#[test]
fn writes_go_to_sample_0_too() {
    let job = multisampled(Job::new(), "u0", 1).buffer("b0", &[2f32.to_bits(), 3]);
    before_and_after("writable_sm67", &job, |results, reached| {
        let expected = (0..4).flat_map(|sample| {
            let gain = if sample == reached(3) { 2.0 } else { 1.0 };
            grid(SIDE, move |x, y| texel(x, y, sample).map(|channel| gain * channel))
        });
        assert_close(&results.read("u0"), &Vec::from_iter(expected), "each sample");
    });
}
