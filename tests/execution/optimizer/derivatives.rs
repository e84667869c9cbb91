//! Derivatives and other reads of a pixel's neighbours, beside branches and `discard`.

use super::builds;
use crate::job::{Job, assert_close};
use crate::scene::{self, PIXELS, POSITION, WIDTH};

/// Steps between neighbours are 1, 2 or 4, and differ from one quad to the next.
fn height(x: usize, y: usize) -> f32 {
    (7 + y + ((x % 2) << ((x / 2 + y / 2) % 3))) as f32
}

fn slope(x: usize, y: usize) -> f32 {
    height(x | 1, y) - height(x & !1, y)
}

/// The shader's `chosen`: one or two pixels of each quad.
fn is_chosen(x: usize, y: usize) -> bool {
    (x + y).is_multiple_of(3)
}

/// Requires that the statements `body` leave `model`'s value in `result`; `None` is a discard.
///
/// `height` is loaded, so it is wrong in any lane that an optimiser keeps from running the load.
#[track_caller]
fn assert_draws(job: Job, body: &str, model: impl Fn(usize, usize) -> Option<f32>) {
    let text = format!(
        "StructuredBuffer<float> heights : register(t0);
         Texture2D<float> levels : register(t1);
         SamplerState nearest : register(s0);
         float4 main(float4 position : SV_Position) : SV_Target {{
           uint2 pixel = uint2(position.xy);
           bool chosen = (pixel.x + pixel.y) % 3 == 0;
           float height = heights[pixel.x + {WIDTH} * pixel.y], result = 0;
           {body}
           return float4(result, 0, 0, 1);
         }}"
    );
    let heights: [f32; PIXELS] = scene::per_pixel(height).try_into().unwrap();
    let job = scene::draw(job).buffer("t0", &heights);
    let vertex = scene::vertex_shader(&[POSITION]);
    let expected = scene::painted(|x, y| model(x, y).map_or([0.0; 4], |red| [red, 0.0, 0.0, 1.0]));
    for shader in builds("-T ps_6_6", &text) {
        assert_close(&job.run(&[&vertex, &shader]).picture(), &expected, body);
    }
}

#[test]
fn a_derivative_does_not_sink_into_a_branch() {
    assert_draws(
        scene::target(""),
        "float slope = ddx_fine(height); [branch] if (chosen) result = slope;",
        |x, y| Some(if is_chosen(x, y) { slope(x, y) } else { 0.0 }),
    );
}

#[test]
fn a_discarded_pixel_still_helps_its_neighbours() {
    assert_draws(
        scene::target(""),
        "float before = ddx_fine(height);
         if (chosen) discard;
         result = before + 10 * ddx_fine(chosen ? 2 * height : height) + 1000 * QuadReadAcrossY(height);",
        |x, y| {
            let raised = |x| height(x, y) * if is_chosen(x, y) { 2.0 } else { 1.0 };
            let after = raised(x | 1) - raised(x & !1);
            (!is_chosen(x, y)).then(|| slope(x, y) + 10.0 * after + 1000.0 * height(x, y ^ 1))
        },
    );
}

#[test]
fn a_sample_keeps_its_mip_level() {
    // Each texel holds its level, and a step in height is a step of one texel.
    let texels = (0..3u8).flat_map(|level| vec![f32::from(level); 64 >> (2 * level)]);
    assert_draws(
        scene::target("").texture("t1", "8x8,r32f,mips:3", &Vec::from_iter(texels)),
        "float level = levels.Sample(nearest, float2(height / 8, 0));
         [branch] if (chosen) discard; else result = level;",
        |x, y| (!is_chosen(x, y)).then(|| slope(x, y).log2()),
    );
}

#[test]
fn a_discard_changes_which_lanes_are_helpers() {
    assert_draws(
        scene::target(""),
        "bool before = IsHelperLane();
         if (chosen) discard;
         result = QuadReadAcrossX(float(before || IsHelperLane()) - float(before && !chosen));",
        |x, y| (!is_chosen(x, y)).then(|| is_chosen(x ^ 1, y).into()),
    );
}
