//! `remove-discards`: a dropped pixel comes back, with the colour that the rest of the shader gives.

use crate::exits;
use crate::job::{BUFFER, assert_close, assert_same};
use crate::scene::{self, PIXELS, POSITION, WIDTH};
use crate::shader::Shader;

#[test]
fn every_covered_pixel_is_drawn() {
    let (job, vertex) = (scene::draw(scene::target("")), scene::vertex_shader(&[POSITION]));
    let with_holes = scene::painted(|x, y| match exits::is_discarded(x, y) {
        true => [0.0; 4],
        false => exits::colour(x, y),
    });
    for original in exits::builds() {
        assert_close(&job.run(&[&vertex, &original]).picture(), &with_holes, "before");
        let picture = job.run(&[&vertex, &original.through("remove-discards")]).picture();
        assert_close(&picture, &scene::painted(exits::colour), "after");
    }
}

#[test]
fn clipped_pixels_then_count_as_hits() {
    let clipping = Shader::from_hlsl(
        "-T ps_6_0",
        "void main(float4 position : SV_Position) { clip(position.xy - 20); }",
    );
    let passes = format!("remove-discards,pixel-hit<rt-width={WIDTH};num-pixels={PIXELS}>");
    let job = scene::draw(scene::target("")).zeroed(BUFFER, 4 * PIXELS);
    let results = job.run(&[&scene::vertex_shader(&[POSITION]), &clipping.through(&passes)]);
    assert_same(&results.read(BUFFER), &scene::per_pixel(scene::overdraw), "hits");
}
