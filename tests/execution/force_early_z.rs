//! `force-early-z`: the depth test and the depth write come before the shader.

use crate::exits;
use crate::job::assert_same;
use crate::scene::{self, PIXELS, POSITION, WIDTH, per_pixel};
use crate::shader::Shader;

#[test]
fn hidden_pixels_no_longer_run() {
    let original = Shader::from_hlsl(
        "-T ps_6_0",
        &format!(
            "RWStructuredBuffer<uint> runs : register(u1);
             float4 main(float4 position : SV_Position) : SV_Target {{
               InterlockedAdd(runs[uint(position.x) + {WIDTH} * uint(position.y)], 1);
               return position.z;
             }}"
        ),
    );
    let job = scene::with_depth(scene::draw(scene::target(""))).zeroed("u1", 4 * PIXELS);
    let vertex = scene::vertex_shader(&[POSITION]);
    let late = job.run(&[&vertex, &original]);
    let early = job.run(&[&vertex, &original.through("force-early-z")]);
    assert_same(&late.read("u1"), &per_pixel(scene::overdraw), "late runs");
    assert_same(&early.read("u1"), &per_pixel(scene::overdraw_with_early_depth), "early runs");
    assert_same(&early.read("target0"), &late.read("target0"), "the picture");
}

/// This is what the pass warns of.
#[test]
fn discarded_pixels_write_depth() {
    let job = scene::with_depth(scene::draw(scene::target("")));
    let vertex = scene::vertex_shader(&[POSITION]);
    let has_depth = |pixel: &Shader| -> Vec<u32> {
        let depths: Vec<f32> = job.run(&[&vertex, pixel]).read("depth");
        depths.into_iter().map(|depth| (depth < 1.0).into()).collect()
    };
    let is_covered = |x, y| scene::overdraw(x, y) > 0;
    let original = exits::builds().remove(0);
    let kept = per_pixel(|x, y| (is_covered(x, y) && !exits::is_discarded(x, y)).into());
    assert_same(&has_depth(&original), &kept, "late depth");
    let covered = per_pixel(|x, y| is_covered(x, y).into());
    assert_same(&has_depth(&original.through("force-early-z")), &covered, "early depth");
}
