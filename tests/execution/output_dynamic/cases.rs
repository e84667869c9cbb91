//! The sources of `tests/eliminate-output-dynamic`, each drawing one triangle.

use std::fs;

use super::rewritten;
use crate::job::Job;
use crate::probe::{self, assert_shows};
use crate::scene::{self, TRIANGLES, Triangle};
use crate::shader::Shader;
use crate::support::repository;

const TRIANGLE: &Triangle = &TRIANGLES[0];

/// What the mesh shaders here draw: (0, 0), (0, 1) and (1, 0) in clip space.
const MESH_TRIANGLE: &Triangle = &Triangle { corners: [[32, 16], [32, 0], [64, 16]], depth: 0.0 };

fn case(name: &str) -> Shader {
    Shader::of(&format!("eliminate-output-dynamic/{name}.hlsl"))
}

fn position(corner: usize) -> [f32; 4] {
    TRIANGLE.clip_positions()[corner]
}

fn draw() -> Job {
    scene::target("").attribute("POSITION", "rgba32f", &TRIANGLE.clip_positions())
}

/// A column-major matrix that scales x, y and z.
fn scaling(scale: f32) -> [[f32; 4]; 4] {
    let diagonal = [scale, scale, scale, 1.0];
    [0, 1, 2, 3]
        .map(|column| [0, 1, 2, 3].map(|row| if row == column { diagonal[row] } else { 0.0 }))
}

/// `template` for each of the first `count` rows, with the row in place of `#`.
fn rows(template: &str, count: usize) -> Vec<String> {
    (0..count).map(|row| template.replace('#', &row.to_string())).collect()
}

/// The picture of the rewritten shader, which must be the original's.
#[track_caller]
fn picture(job: &Job, original: &Shader, others: &[&Shader]) -> Vec<[f32; 4]> {
    let after = job.run(&[&[&rewritten(original)], others].concat());
    after.assert_same_as(&job.run(&[&[original], others].concat()), "rewriting");
    after.picture()
}

#[test]
fn a_loop_fills_the_rows_that_it_reaches() {
    let matrices = [1.0, 2.0, 3.0, 4.0, 5.0].map(scaling);
    for count in 0..=4 {
        let constants = [matrices.as_flattened(), &[[f32::from_bits(count as u32); 4]]].concat();
        let shown = [rows("float4(uv[#], 1)", count), vec!["float4(1, 1, 1, 1)".into()]].concat();
        let pixel = probe::pixel_shader("float3 uv[4] : SHADOW", &shown);
        let picture = picture(&draw().buffer("b0", &constants), &case("vs_loop"), &[&pixel]);
        assert_shows(&picture, TRIANGLE, |corner| {
            let [x, y, z, _] = position(corner);
            let scales = (0..count).map(|row| row as f32 + 2.0);
            scales.map(|scale| [x * scale, y * scale, z * scale, 1.0]).chain([[1.0; 4]]).collect()
        });
    }
}

#[test]
fn sixteen_bit_rows_keep_their_values() {
    let colour = [0.25f32, -1.5, 100.0, 7.0];
    let job = draw().attribute("COLOR0", "rgba32f", &[colour; 3]).buffer("b0", &[3u32]);
    let pixel = probe::pixel_shader("half4 band[3] : BAND", &rows("float4(band[#])", 3));
    assert_shows(&picture(&job, &case("vs_half"), &[&pixel]), TRIANGLE, |_| {
        [1.0, 2.0, 3.0].map(|scale| colour.map(|channel| channel * scale)).into()
    });
}

#[test]
fn the_last_write_wins() {
    let varyings = "float weight[3] : WEIGHT, nointerpolation uint2 layer[2] : LAYER";
    // The last write needs a negative w, which this makes drawable again.
    let geometry = Shader::from_hlsl(
        "-T gs_6_0",
        &format!(
            "struct Vertex {{ float4 position : SV_Position; {}; }};
             [maxvertexcount(3)]
             void main(triangle Vertex corners[3], inout TriangleStream<Vertex> stream) {{
               [unroll] for (uint i = 0; i < 3; ++i) {{
                 Vertex vertex = corners[i];
                 vertex.position.w = 1;
                 stream.Append(vertex);
               }}
             }}",
            varyings.replace(',', ";")
        ),
    );
    let shown =
        ["float4(weight[0], weight[1], weight[2], 1)", "float4(int2(layer[0]), int2(layer[1]))"];
    let pixel = probe::pixel_shader(varyings, &shown.map(String::from));
    let mut positions = TRIANGLE.clip_positions();
    positions[1][3] = -1.0;
    let job = draw().attribute("POSITION", "rgba32f", &positions);
    let job = job.attribute("PICK", "rg32u", &[[5u32, 1], [3, 0], [0, 0]]);
    let weights = [[0.0, 0.0, 1.0, 1.0], [-1.0, 0.0, 0.0, 1.0], [1.0, 0.0, 0.0, 1.0]];
    let picture = picture(&job, &case("vs_overwrite_order"), &[&geometry, &pixel]);
    assert_shows(&picture, TRIANGLE, |corner| vec![weights[corner], [0.0, 0.0, 5.0, -1.0]]);
}

#[test]
fn partly_written_rows_keep_their_columns() {
    let job = draw().buffer("b0", &[0.5f32, 2.0, f32::from_bits(5)]);
    let pixel = probe::pixel_shader("float4 tap[5] : TAP", &rows("float4(tap[#].xy, 0, 1)", 5));
    assert_shows(&picture(&job, &case("vs_partial_columns"), &[&pixel]), TRIANGLE, |corner| {
        let [u, v, ..] = position(corner).map(|clip| clip / 2.0 + 0.5);
        (0..5u8).map(f32::from).map(|tap| [u + 0.5 * tap, v + 2.0 * tap, 0.0, 1.0]).collect()
    });
}

#[test]
fn each_view_writes_its_own_row() {
    let job = draw().buffer("b0", &[scaling(1.0); 2]);
    let pixel = probe::pixel_shader("float2 uv[2] : EYEUV", &["float4(uv[0], uv[1])".into()]);
    for view in 0..2 {
        let picture = picture(&job, &case("vs_view_id").in_view(view as u32), &[&pixel]);
        assert_shows(&picture, TRIANGLE, |corner| {
            let [x, y, ..] = position(corner);
            vec![[[x, y, 0.0, 0.0], [0.0, 0.0, x, y]][view]]
        });
    }
}

fn control_points() -> Shader {
    scene::vertex_shader(&["float3 p : POSITION = clip.xyz"])
}

#[test]
fn a_domain_shader_keeps_its_values() {
    let hull = Shader::from_hlsl(
        "-T hs_6_0",
        r#"struct Point { float3 p : POSITION; };
           void constants(out float edge[3] : SV_TessFactor, out float inside : SV_InsideTessFactor) {
             edge[0] = edge[1] = edge[2] = inside = 1;
           }
           [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
           [outputcontrolpoints(3)] [patchconstantfunc("constants")]
           Point main(InputPatch<Point, 3> points, uint id : SV_OutputControlPointID) {
             return points[id];
           }"#,
    );
    let pixel = probe::pixel_shader("float3 to[3] : CORNER", &rows("float4(to[#], 0)", 3));
    let job = draw().buffer("b0", &[3u32]);
    let picture = picture(&job, &case("ds_loop"), &[&control_points(), &hull, &pixel]);
    assert_shows(&picture, TRIANGLE, |from| {
        (0..3)
            .map(|to| std::array::from_fn(|axis| position(to)[axis] - position(from)[axis]))
            .collect()
    });
}

#[test]
fn a_hull_shader_keeps_its_points_and_constants() {
    const DENSITY: f32 = 0.25;
    let domain = Shader::from_hlsl(
        "-T ds_6_0",
        r#"struct Point { float3 p[2] : POSITION; };
           struct Patch {
             float edge[3] : SV_TessFactor;
             float inside : SV_InsideTessFactor;
             float3 middle[3] : MIDDLE;
           };
           [domain("tri")]
           void main(Patch patch, float3 w : SV_DomainLocation, const OutputPatch<Point, 3> points,
                     out float4 position : SV_Position, out float4 shown[6] : SHOWN) {
             position = float4(points[0].p[1] * w.x + points[1].p[0] * w.y + points[2].p[1] * w.z, 1);
             [unroll] for (uint i = 0; i < 3; ++i) {
               shown[i] = float4(patch.middle[i], patch.edge[i]);
               shown[3 + i] = float4(points[i].p[i & 1], patch.inside);
             }
           }"#,
    );
    let pixel = probe::pixel_shader("float4 shown[6] : SHOWN", &rows("shown[#]", 6));
    let job = draw().buffer("b0", &[DENSITY.to_bits(), 3]);
    let picture = picture(&job, &case("hs_patch_constants"), &[&control_points(), &domain, &pixel]);

    let edges = [0, 1, 2].map(|edge| (position(edge), position((edge + 1) % 3)));
    let constants = edges.map(|([x, y, z, _], [next_x, next_y, ..])| {
        [(x + next_x) / 2.0, (y + next_y) / 2.0, z, DENSITY * (next_x - x).hypot(next_y - y)]
    });
    let points = edges.map(|(_, [x, y, z, _])| [x, y, z, DENSITY]);
    assert_shows(&picture, TRIANGLE, |_| [constants, points].concat());
}

#[test]
fn each_emitted_vertex_has_its_own_rows() {
    let vertex = scene::vertex_shader(&[scene::POSITION]);
    let pixel = probe::pixel_shader(
        "float edge[3] : EDGE",
        &["float4(edge[0], edge[1], edge[2], 0)".into()],
    );
    let text =
        fs::read_to_string(repository("tests/eliminate-output-dynamic/gs_emit_rows.ll")).unwrap();
    // DXC gives the HLSL version fixed rows, so the pass has nothing to do there.
    let compiled = case("gs_emit").through("eliminate-output-dynamic");
    for picture in [
        picture(&draw(), &Shader::from_ir(&text), &[&vertex, &pixel]),
        draw().run(&[&vertex, &compiled, &pixel]).picture(),
    ] {
        assert_shows(&picture, TRIANGLE, |corner| {
            vec![[0, 1, 2, 3].map(|row| f32::from(row == corner))]
        });
    }
}

/// The mesh shaders' `float2(t == 1, t == 2)` and `t`, at a corner of [`MESH_TRIANGLE`].
fn mesh_vertex(corner: usize) -> [f32; 3] {
    [[0.0, 0.0, 0.0], [0.0, 1.0, 2.0], [1.0, 0.0, 1.0]][corner]
}

#[test]
fn a_mesh_shader_keeps_its_vertex_index() {
    let layers = [[1f32, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0], [-1.0, -2.0, 9.0, 0.5]];
    let job =
        scene::target("").buffer("b0", &[layers.as_flattened(), &[f32::from_bits(3)]].concat());
    let pixel = probe::pixel_shader("float2 uv[3] : TEXCOORD0", &rows("float4(uv[#], 0, 1)", 3));
    assert_shows(&picture(&job, &case("ms_vertex_rows"), &[&pixel]), MESH_TRIANGLE, |corner| {
        let [x, y, _] = mesh_vertex(corner);
        layers.map(|[scale_x, scale_y, u, v]| [x * scale_x + u, y * scale_y + v, 0.0, 1.0]).into()
    });
}

#[test]
fn a_mesh_thread_writes_two_vertices() {
    let mesh = Shader::from_hlsl(
        "-T ms_6_5",
        r#"struct Vertex { float4 position : SV_Position; float2 uv[3] : TEXCOORD0; };
           [outputtopology("triangle")] [numthreads(2, 1, 1)]
           void main(uint thread : SV_GroupIndex,
                     out vertices Vertex corners[3], out indices uint3 triangles[1]) {
             SetMeshOutputCounts(3, 1);
             triangles[0] = uint3(0, 1, 2);
             [loop] for (uint t = thread; t < 3; t += 2) {
               corners[t].position = float4(t == 1, t == 2, 0, 1);
               corners[t].uv[0] = corners[t].uv[1] = corners[t].uv[2] = -1;
               corners[t].uv[t] = float2(t + 1, 10 * t);
             }
           }"#,
    );
    let pixel = probe::pixel_shader("float2 uv[3] : TEXCOORD0", &rows("float4(uv[#], 0, 1)", 3));
    assert_shows(&picture(&scene::target(""), &mesh, &[&pixel]), MESH_TRIANGLE, |corner| {
        let [.., t] = mesh_vertex(corner);
        let mut rows = vec![[-1.0, -1.0, 0.0, 1.0]; 3];
        rows[t as usize] = [t + 1.0, 10.0 * t, 0.0, 1.0];
        rows
    });
}
