//! An output whose last store is folded away is still written, so the next stage still links.

use crate::shader::{Folder, Shader};
use crate::support::{convert, msdxc};

const COMMON: &str = "
    cbuffer C : register(b0) { uint useFog; };
    struct Vertex { float4 position : SV_Position; float2 fog[2] : FOG; };
    struct Patch { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float haze : HAZE; };
    struct Face { uint haze : HAZE; };
    #define FILL(vertex, p) vertex.position = p; if (useFog) { vertex.fog[0] = p.xy; vertex.fog[1] = p.zw; }
    #define MESH [outputtopology(\"triangle\")] [numthreads(3, 1, 1)] void main(uint t : SV_GroupIndex, \\
      out vertices Vertex v[3], out indices uint3 corners[1], out primitives Face faces[1])
";

const STAGES: [(&str, &str); 8] = [
    ("vs_6_0", "void main(float4 p : POSITION, out Vertex v) { FILL(v, p) }"),
    (
        "hs_6_0",
        r#"void patch(out Patch p) { p.edges[0] = p.edges[1] = p.edges[2] = p.inside = 1; if (useFog) p.haze = 2; }
           [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
           [outputcontrolpoints(3)] [patchconstantfunc("patch")]
           Vertex main(InputPatch<Vertex, 3> points) { Vertex v; FILL(v, points[0].position) return v; }"#,
    ),
    (
        "ds_6_0",
        r#"[domain("tri")] void main(Patch p, OutputPatch<Vertex, 3> points, out Vertex v) {
             FILL(v, points[0].position) }"#,
    ),
    (
        "gs_6_0",
        "[maxvertexcount(1)] void main(point Vertex points[1], inout PointStream<Vertex> stream) {
           Vertex v; FILL(v, points[0].position) stream.Append(v); }",
    ),
    (
        "ps_6_0",
        "void main(out float4 colour : SV_Target0, out float2 fog : SV_Target1) {
           colour = 1; if (useFog) fog = 2; }",
    ),
    (
        "ms_6_5",
        "MESH { SetMeshOutputCounts(3, 1); FILL(v[t], t.xxxx) corners[0] = uint3(0, 1, 2);
           if (useFog) faces[0].haze = 1; }",
    ),
    (
        "ms_6_5",
        "MESH { SetMeshOutputCounts(3 * useFog, useFog);
           if (useFog) { FILL(v[t], t.xxxx) corners[0] = uint3(0, 1, 2); faces[0].haze = 1; } }",
    ),
    (
        "ms_6_5",
        "MESH { if (!useFog) return; SetMeshOutputCounts(3, 1);
           FILL(v[t], t.xxxx) corners[0] = uint3(0, 1, 2); faces[0].haze = 1; }",
    ),
];

/// The rows of the signatures' tables that name an output, with the columns that are written.
fn output_rows(listing: &str) -> Vec<&str> {
    let tables = listing.split("; shader hash").next().unwrap();
    let outputs = tables.split_once("Output signature").expect("an output signature").1;
    outputs.lines().filter(|line| line.contains(" float ") || line.contains(" uint ")).collect()
}

#[test]
fn every_stage_keeps_its_output_signature() {
    let sources =
        STAGES.map(|(profile, text)| (format!("-T {profile}"), format!("{COMMON}{text}")));
    let inputs =
        Vec::from_iter(Shader::from_hlsl_all(&sources).iter().map(|it| it.path().to_owned()));
    let folder = Folder::new();
    let outputs = convert(&inputs, &["-passes=specialize<useFog=0>"], &folder.join("baked"));
    msdxc::assert_valid(&outputs);
    let listings = msdxc::disassemble(&[inputs, outputs].concat());
    let (before, after) = listings.split_at(STAGES.len());
    for (before, after) in before.iter().zip(after) {
        assert!(output_rows(before).len() >= 2, "{before}");
        assert_eq!(output_rows(after), output_rows(before), "{after}");
        assert!(!after.contains("cbufferLoad"), "{after}");
    }
}
