//! `pixel-hit`: the counts are those of [`scene`]'s rasteriser, and nothing else changes.

use std::fs;

use serde_json::{Value, json};

use crate::exits;
use crate::job::{BUFFER, Job, PIX_BUFFER, Results, assert_close, assert_same};
use crate::scene::{
    self, HEIGHT, PIXELS, POSITION, TEXCOORD, TRIANGLES, WIDTH, overdraw, per_pixel,
};
use crate::shader::{Folder, Shader};
use crate::support::{Run, dxil_decode};

const COLOUR: &str = "float4 colour : COLOR0 = float4(uv, number, 1)";

fn case(name: &str) -> Shader {
    Shader::of(&format!("pixel-hit/{name}.hlsl"))
}

fn pixel_hit(options: &str) -> String {
    format!("pixel-hit<rt-width={WIDTH};num-pixels={PIXELS}{options}>")
}

fn draw() -> Job {
    scene::draw(scene::target(""))
}

/// The texels of an 8x4 texture, each of which covers 8x8 pixels. Alpha is a checkerboard.
fn texel(column: usize, row: usize) -> [f32; 4] {
    [column as f32 + 1.0, row as f32, 0.5, ((column + row) % 2) as f32]
}

fn textured(job: Job, register: &str) -> Job {
    let texels: Vec<_> = (0..32).map(|number| texel(number % 8, number / 8)).collect();
    job.texture(register, "8x4,rgba32f", &texels)
}

/// Requires `hits` of the instrumented shader, and the original's results in every other resource.
#[track_caller]
fn assert_counts(
    job: &Job,
    varyings: &[&str],
    pixel: &Shader,
    hits: impl Fn(usize, usize) -> u32,
) -> Results {
    let vertex = scene::vertex_shader(varyings);
    let counted = pixel.through(&pixel_hit(""));
    let results = job.clone().zeroed(BUFFER, 4 * PIXELS).run(&[&vertex, &counted]);
    assert_same(&results.read(BUFFER), &per_pixel(hits), "hits");
    results.assert_same_as(&job.run(&[&vertex, pixel]), "counting");
    results
}

/// Runs `straight_line` through `passes`, with `words` in the buffer at `register`.
fn count_into(job: Job, passes: &str, register: &str, words: &[u32]) -> Vec<u32> {
    let vertex = scene::vertex_shader(&[POSITION, TEXCOORD]);
    let job = textured(job, "t0").buffer("b0", &[1f32; 4]).buffer(register, words);
    job.run(&[&vertex, &case("straight_line").through(passes)]).read(register)
}

#[test]
fn the_scene_has_every_depth_of_overdraw() {
    let counts = per_pixel(overdraw);
    assert!((0..=4).all(|depth| counts.contains(&depth)));
    assert_ne!(counts, per_pixel(scene::overdraw_with_early_depth));
}

#[test]
fn straight_line() {
    let job = textured(draw(), "t0").buffer("b0", &[2f32; 4]);
    let results = assert_counts(&job, &[POSITION, TEXCOORD], &case("straight_line"), overdraw);
    let expected = scene::painted(|x, y| texel(x / 8, y / 8).map(|channel| 2.0 * channel));
    assert_close(&results.picture(), &expected, "colours");
}

#[test]
fn both_sides_of_a_branch_count() {
    let job = textured(draw(), "t0").buffer("b0", &[9f32, 9.0, 9.0, 9.0, 30.0]);
    let varyings = [POSITION, TEXCOORD, "float distance : FOGDIST = pixel.x"];
    let picture = assert_counts(&job, &varyings, &case("branch"), overdraw).picture();
    let is_fog = |x: usize| picture[x + 10 * WIDTH] == [9.0; 4];
    assert!(is_fog(30) && !is_fog(29));
}

#[test]
fn a_loop_counts_once_however_it_ends() {
    let lights =
        [[20f32, 15.0, 0.0, 12.0, 3.0, 3.0, 3.0, 0.0], [35.0, 12.0, 0.0, 30.0, 0.5, 0.2, 0.1, 0.0]];
    let varyings = [POSITION, "float3 world : WORLDPOS = float3(pixel, 0)"];
    for count in [0u32, 1, 6] {
        let job = draw().buffer("t0", &lights.repeat(3)).buffer("b0", &[count]);
        let picture = assert_counts(&job, &varyings, &case("light_loop"), overdraw).picture();
        assert_eq!(picture.contains(&[1.0; 4]), count > 0, "the early exit");
    }
}

#[test]
fn every_return_counts_and_no_discard_does() {
    for shader in exits::builds() {
        let hits = |x, y| if exits::is_discarded(x, y) { 0 } else { overdraw(x, y) };
        assert_counts(&draw(), &[POSITION], &shader, hits);
    }
}

#[test]
fn clipped_pixels_do_not_count() {
    let job = textured(draw(), "t0").buffer("b0", &[0.5f32]);
    let hits = |x, y| overdraw(x, y) * texel(x / 8, y / 8)[3] as u32;
    assert_counts(&job, &[POSITION, TEXCOORD], &case("alpha_test"), hits);
}

#[test]
fn written_depth_is_unchanged() {
    let job = scene::with_depth(draw()).buffer("b0", &[1f32, 1.0, 1.0, 1.0, 0.125]);
    let results = assert_counts(&job, &[POSITION, TEXCOORD], &case("depth_output"), overdraw);
    assert!(results.read::<f32>("depth").iter().any(|&depth| depth < 0.25));
}

#[test]
fn heap_resources_are_still_read() {
    let job = textured(draw(), "heap3").texture("heap4", "1x1,rgba32f", &[7f32]);
    let varyings =
        [POSITION, TEXCOORD, "nointerpolation uint material : MATERIAL = 3 + number % 2"];
    let results = assert_counts(&job, &varyings, &case("bindless_sm66"), overdraw);
    let expected = scene::painted(|x, y| match scene::over(x, y).last() {
        Some((1 | 3, _)) => [7.0; 4],
        _ => texel(x / 8, y / 8),
    });
    assert_close(&results.picture(), &expected, "colours");
}

#[test]
fn the_shaders_own_uavs_get_the_same_writes() {
    let shape = format!("{WIDTH}x{HEIGHT},r32u");
    let job = (1..=8).fold(draw(), |job, n| job.texture(&format!("u{n}"), &shape, &[0u32]));
    let varyings = [POSITION, "nointerpolation uint packed : COLOR0 = 100 + number"];
    let results = assert_counts(&job, &varyings, &case("eight_uavs"), overdraw);
    let second = |x, y| scene::over(x, y).nth(1).map_or(0, |(number, _)| 100 + number as u32);
    assert_same(&results.read("u2"), &per_pixel(second), "the second layer");
}

#[test]
fn an_empty_shader_counts() {
    let results = assert_counts(&draw(), &[POSITION], &case("empty_depth_only"), overdraw);
    assert_close(&results.picture(), &[[0.0; 4]; PIXELS], "the unwritten target");
}

#[test]
fn an_added_position_leaves_the_other_inputs_alone() {
    let job = draw().buffer("b0", &[0f32, 0.0, 0.5]);
    // `SV_IsFrontFace` has the third row, so the position is added in the fourth.
    let spare = "float4 spare : SPARE = 0";
    let varyings = [COLOUR, "float3 normal : NORMAL = float3(0, 0, 4)", spare, POSITION];
    let results = assert_counts(&job, &varyings, &case("no_position"), overdraw);
    let expected = scene::painted(|x, y| {
        let (number, _) = scene::over(x, y).last().unwrap();
        let (u, v) = ((x as f32 + 0.5) / WIDTH as f32, (y as f32 + 0.5) / HEIGHT as f32);
        [u / 2.0, v / 2.0, number as f32 / 2.0, 1.0]
    });
    assert_close(&results.picture(), &expected, "colours");
}

#[test]
fn each_sample_counts_for_its_pixel() {
    // Clipping would move the last triangle's edges across a few samples.
    let drawn = &TRIANGLES[..4];
    let job = scene::draw(scene::target(",samples:4")).with("draw", 3 * drawn.len());
    let varyings = [POSITION, "sample half4 colour : COLOR0 = half4(1, 2, half(number), 1)"];
    assert_counts(&job, &varyings, &case("per_sample_half_sm69"), |x, y| {
        let samples =
            drawn.iter().flat_map(|t| scene::FOUR_SAMPLES.map(|at| t.weights_at(x, y, at)));
        samples.flatten().count() as u32
    });
}

#[test]
fn each_view_counts() {
    let job = draw().buffer("b0", &[[1f32; 4], [3.0; 4]]);
    let [left, right] = [0, 1].map(|view| {
        assert_counts(&job, &[COLOUR, POSITION], &case("view_id").in_view(view), overdraw).picture()
    });
    let tinted = Vec::from_iter(left.iter().map(|&[r, g, b, a]| [3.0 * r, 3.0 * g, 3.0 * b, a]));
    assert_close(&right, &tinted, "the second view");
}

#[test]
fn shaders_with_root_signatures_count() {
    let palette: Vec<_> = (1..=64).map(|word| word as f32).collect();
    let job = textured(draw(), "t0").buffer("b0", &palette);
    for (name, varying) in [
        ("root_signature", TEXCOORD),
        ("root_signature_denied", COLOUR),
        ("root_signature_full", "nointerpolation uint index : PALETTE = number"),
    ] {
        assert_counts(&job, &[POSITION, varying], &case(name), overdraw);
    }
}

#[test]
fn early_depth_decides_whether_hidden_pixels_count() {
    let count =
        |options| count_into(scene::with_depth(draw()), &pixel_hit(options), BUFFER, &[0; PIXELS]);
    assert_same(&count(""), &per_pixel(overdraw), "late depth");
    assert_same(&count(";force-early-z"), &per_pixel(scene::overdraw_with_early_depth), "early");
}

#[test]
fn the_buffer_is_where_the_name_or_the_options_say() {
    let under_dxcs_name =
        pixel_hit("").replace("pixel-hit", "hlsl-dxil-add-pixel-hit-instrmentation");
    for (passes, register) in
        [(under_dxcs_name, PIX_BUFFER), (pixel_hit(";register=3;space=7"), "u3:7")]
    {
        let counts = count_into(draw(), &passes, register, &[0; PIXELS]);
        assert_same(&counts, &per_pixel(overdraw), &passes);
    }
}

#[test]
fn costs_are_weight_times_hits_and_decode() {
    const WEIGHT: u32 = 37;
    let before = [&[0; 2 * PIXELS][..], &[WEIGHT]].concat();
    let after = count_into(draw(), &pixel_hit(";add-pixel-cost"), BUFFER, &before);
    let (hits, costs) = (per_pixel(overdraw), per_pixel(|x, y| WEIGHT * overdraw(x, y)));
    assert_same(&after, &[&hits[..], &costs, &[WEIGHT]].concat(), "the buffer");

    let folder = Folder::new();
    let (buffer, table) = (folder.join("hits.bin"), folder.join("hits.json"));
    fs::write(&buffer, zerocopy::IntoBytes::as_bytes(&after[..])).unwrap();
    let size = [format!("--width={WIDTH}"), format!("--height={HEIGHT}")];
    dxil_decode()
        .arg("pixel-hits")
        .arg(buffer)
        .args(size)
        .args(["--cost", "-o"])
        .arg(&table)
        .succeeds();
    let decoded: Value = serde_json::from_slice(&fs::read(table).unwrap()).unwrap();
    assert_eq!(decoded["hits"], json!(Vec::from_iter(hits.chunks(WIDTH))));
    assert_eq!(decoded["costs"], json!(Vec::from_iter(costs.chunks(WIDTH))));
}

#[test]
fn pixels_outside_the_counted_area_change_nothing() {
    // Narrower than the target, and ending within a row. The buffer is far longer than needed.
    const NARROW: usize = 25;
    const COUNTED: usize = 12 * NARROW + 17;
    let before: Vec<u32> = (1000..).take(3 * PIXELS).collect();
    for (option, weight) in [("", 0), (";add-pixel-cost", before[2 * COUNTED])] {
        let mut expected = before.clone();
        for pixel in 0..COUNTED {
            let hits = overdraw(pixel % NARROW, pixel / NARROW);
            expected[pixel] += hits;
            expected[COUNTED + pixel] += weight * hits;
        }
        let passes = format!("pixel-hit<rt-width={NARROW};num-pixels={COUNTED}{option}>");
        assert_same(&count_into(draw(), &passes, BUFFER, &before), &expected, &passes);
    }
}
