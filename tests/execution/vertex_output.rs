//! `vertex-output`: the log holds what the source says that each stage emits.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::job::{Job, Results};
use crate::logged::{LOG, LOG_BYTES, Logged, SMALL};
use crate::shader::{Folder, Shader};
use crate::support::{Run, assert_mentions, dxil_decode, dxil_opt, msdxc, repository};

const PIXEL: &str = "float4 main(float4 p : SV_Position) : SV_Target { return p; }";

/// Places the points of a draw along x, and its instances along y.
const POINTS: &str = "
    float4 main(uint id : SV_VertexID, uint instance : SV_InstanceID) : SV_Position {
      return float4(id / 4.0 - 1, instance / 2.0 - 0.5, 0.5, 1);
    }";

/// The stage that is captured, among the others of its pipeline.
struct Capture {
    logged: Logged,
    results: Results,
    vertices: Vec<Value>,
}

impl Capture {
    /// Also requires the picture of the original.
    #[track_caller]
    fn new(job: &Job, shader: &Shader, others: &[&Shader], passes: &str) -> Self {
        let logged = Logged::new(std::slice::from_ref(shader), passes);
        let with_log = job.clone().zeroed(LOG, LOG_BYTES);
        let results = with_log.run_once(&[others, &[&logged.shaders[0]]].concat());
        let original = job.run_once(&[others, &[shader]].concat());
        assert!(original.picture().iter().any(|pixel| pixel[3] != 0.0), "nothing is drawn");
        results.assert_same_as(&original, passes);
        let vertices = logged.decode(&results)["vertices"].as_array().unwrap().clone();
        Self { logged, results, vertices }
    }

    fn each(&self, keys: &[&str]) -> Vec<Value> {
        self.vertices
            .iter()
            .map(|vertex| keys.iter().map(|key| vertex[key].clone()).collect())
            .collect()
    }

    /// The lines of the OBJ that start with `keyword`, without it. Both kinds of glTF must be valid.
    #[track_caller]
    fn drawn(&self, keyword: &str, options: &[&str]) -> Vec<String> {
        let folder = Folder::new();
        let [obj, glb, gltf] = ["obj", "glb", "gltf"].map(|it| folder.join(format!("drawn.{it}")));
        let mut command = self.logged.decoder(self.results.bytes(LOG));
        command
            .arg("-o")
            .arg(&obj)
            .arg("-o")
            .arg(&glb)
            .arg("-o")
            .arg(&gltf)
            .args(options)
            .succeeds();
        Command::new(repository("tests/tools/validate-gltf")).args([glb, gltf]).succeeds();
        let text = fs::read_to_string(obj).unwrap();
        text.lines().filter_map(|line| Some(line.strip_prefix(keyword)?.trim().into())).collect()
    }
}

const TYPES: &str = "
    void main(uint id : SV_VertexID, uint instance : SV_InstanceID, out float4 position : SV_Position,
              out half2 small : HALF, out int16_t narrow : NARROW, out uint wide : WIDE,
              out float rows[3] : ROW, out float3 partial : PARTIAL) {
      position = float4(float2(id % 2, id / 2) - instance, 1, 2);
      small = half2(id, -0.5);
      narrow = -int16_t(id);
      wide = ~id;
      rows[0] = rows[1] = rows[2] = 7;
      rows[id % 3] = id;
      partial.y = 1;
      [branch] if (id == 4) return;
      partial.y = 2;
    }";

fn typed_vertex(id: u32, instance: u32) -> Value {
    let [x, y] = [id % 2, id / 2].map(|it| f64::from(it) - f64::from(instance));
    let row = |row| if id % 3 == row { f64::from(id) } else { 7.0 };
    let outputs = json!({
        "SV_Position": [x, y, 1.0, 2.0],
        "HALF0": [f64::from(id), -0.5],
        "NARROW0": -i64::from(id),
        "WIDE0": !id,
        "ROW0": row(0), "ROW1": row(1), "ROW2": row(2),
        "PARTIAL0": [null, if id == 4 { 1.0 } else { 2.0 }, null],
    });
    json!(["vertex", [id, instance, 0], outputs])
}

#[test]
fn a_vertex_shader_gives_every_output_in_its_type() {
    let [plain, optimised, pixel] = Shader::from_hlsl_all(&[
        ("-T vs_6_2 -enable-16bit-types -Od", TYPES),
        ("-T vs_6_6 -enable-16bit-types", TYPES),
        ("-T ps_6_0", PIXEL),
    ])
    .try_into()
    .unwrap_or_else(|_| unreachable!());
    let job = Job::new().with("draw", 6).with("instances", 2);
    let keys = ["stage", "invocation", "outputs"];
    let all = Capture::new(&job, &plain, &[&pixel], "sanitize,vertex-output");
    assert_eq!(all.each(&keys), Vec::from_iter((0..12).map(|it| typed_vertex(it % 6, it / 6))));
    assert_eq!(all.drawn("f", &["--topology=triangles"]), ["1 2 3", "4 5 6", "7 8 9", "10 11 12"]);

    let passes = "vertex-output<vertices=2-4;instances=1->,sccp,adce,check-outputs";
    let some = Capture::new(&job, &optimised, &[&pixel], passes);
    assert_eq!(some.each(&keys), [2, 3, 4].map(|id| typed_vertex(id, 1)));
    assert_eq!(some.drawn("v", &[]), ["-0.5 0 0.5", "0 0 0.5", "-0.5 0.5 0.5"]);
    assert_eq!(some.drawn("v", &["--position=half"]), ["2 -0.5 0", "3 -0.5 0", "4 -0.5 0"]);

    let folder = Folder::new();
    fs::write(folder.join("indices"), [4u16, 2, 0, 1, 3, 4].map(u16::to_le_bytes).concat())
        .unwrap();
    let indices = format!("--indices={}", folder.join("indices").display());
    assert_eq!(
        some.drawn("l", &["--topology=lines", &indices, "--index-type=u16"]),
        ["3 1", "2 3"]
    );
    let refuse = |options: &[&str]| {
        let mut command = some.logged.decoder(some.results.bytes(LOG));
        command.args(options).arg("-o").arg(folder.join("no.obj")).exits_with(1).stderr
    };
    assert_mentions(&refuse(&["--topology=lines", &indices]), &["indices: its 12 bytes are not"]);
    assert_mentions(&refuse(&["--position=WORLD"]), &["no vertex output WORLD; it has SV_Pos"]);
    assert!(!folder.join("no.obj").exists());
}

/// Each point becomes strips of 4 and 3 vertices, or with an odd id of 4 and 1.
const STRIPS: &str = "
    struct Vertex { float4 position : SV_Position; uint number : NUMBER; };
    [maxvertexcount(8)] [instance(2)]
    void main(point float4 from[1] : SV_Position, uint copy : SV_GSInstanceID, inout STREAM<Vertex> stream) {
      stream.RestartStrip();
      uint count = from[0].x == -0.75 ? 5 : 7;
      [loop] for (uint i = 0; i < count; ++i) {
        Vertex vertex = { from[0] + float4(i % 2, i / 2, copy, 0) / 4, i };
        stream.Append(vertex);
        if (i == 3) { stream.RestartStrip(); stream.RestartStrip(); }
      }
    }";

#[test]
fn a_geometry_shaders_strips_stay_apart_in_each_instance() {
    let shaders = Shader::from_hlsl_all(&[
        ("-T gs_6_0 -DSTREAM=TriangleStream", STRIPS),
        ("-T gs_6_6 -Od -DSTREAM=LineStream", STRIPS),
        ("-T vs_6_0", POINTS),
        ("-T ps_6_0", PIXEL),
    ]);
    let others = [&shaders[2], &shaders[3]];
    let job = Job::new().with("topology", "points").with("draw", 2).with("instances", 2);
    let triangles = Capture::new(&job, &shaders[0], &others, "vertex-output");
    let mut expected = Vec::new();
    for (point, count) in [(0, 7), (1, 5)] {
        for (copy, instance) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            expected.extend((0..count).map(|i| {
                let [x, y, z] = [point + i % 2 - 4, 2 * instance + i / 2 - 2, 2 + copy];
                let position = [x, y, z, 4].map(|quarters| f64::from(quarters) / 4.0);
                json!([[point, copy, 0], i, i / 4, { "SV_Position": position, "NUMBER0": i }])
            }));
        }
    }
    assert_eq!(triangles.each(&["invocation", "index", "strip", "outputs"]), expected);
    let faces = triangles.drawn("f", &[]);
    assert_eq!(faces[..4], ["1 2 3", "2 4 3", "5 6 7", "8 9 10"]);
    assert_eq!(faces.len(), 4 * 3 + 4 * 2);

    let job = job.with("instances", 1);
    let lines = Capture::new(&job, &shaders[1], &others, "vertex-output<primitives=1>");
    assert_eq!(lines.drawn("l", &[]), ["1 2", "2 3", "3 4", "6 7", "7 8", "8 9"]);

    // 384 words hold 34 records of 11.
    let full = Capture::new(&job.with("draw", 8), &shaders[0], &others, "vertex-output<size=4096>");
    let lost = &full.logged.decode(&full.results)["lost"];
    assert_eq!((full.vertices.len(), lost), (34, &json!(2 * (7 * 7 + 5) - 34)));
}

#[test]
fn each_stream_has_its_own_outputs() {
    let text = "
        struct Seen { float4 position : SV_Position; };
        struct Kept { int2 pair : PAIR; };
        [maxvertexcount(3)]
        void main(point float4 from[1] : SV_Position, uint id : SV_PrimitiveID,
                  inout PointStream<Seen> seen, inout PointStream<Kept> kept) {
          Kept first = { id, -1 }, second = { id, -2 };
          Seen vertex = { from[0] + float4(0.5, 0, 0, 0) };
          kept.Append(first);
          seen.Append(vertex);
          if (id == 1) kept.Append(second);
        }";
    let shaders =
        Shader::from_hlsl_all(&[("-T gs_6_0", text), ("-T vs_6_0", POINTS), ("-T ps_6_0", PIXEL)]);
    let job = Job::new().with("topology", "points").with("draw", 2);
    let capture = Capture::new(&job, &shaders[0], &[&shaders[1], &shaders[2]], "vertex-output");
    let expected = [
        json!([0, 0, { "SV_Position": [-0.5, -0.5, 0.5, 1.0] }]),
        json!([0, 0, { "SV_Position": [-0.25, -0.5, 0.5, 1.0] }]),
        json!([1, 0, { "PAIR0": [0, -1] }]),
        json!([1, 0, { "PAIR0": [1, -1] }]),
        json!([1, 1, { "PAIR0": [1, -2] }]),
    ];
    assert_eq!(capture.each(&["stream", "index", "outputs"]), expected);
    assert_eq!(capture.drawn("v", &["--position=PAIR"]), ["0 -1 0", "1 -1 0", "1 -2 0"]);
}

const TESSELLATION: &str = r#"
    struct Point { float4 position : SV_Position; };
    struct Factors { float edges[EDGES] : SV_TessFactor; float inside[EDGES - 2] : SV_InsideTessFactor; };
    Factors factors() { return (Factors)(EDGES - 2); }
    [domain(DOMAIN)] [partitioning("integer")] [outputtopology("triangle_cw")]
    [outputcontrolpoints(1)] [patchconstantfunc("factors")]
    Point hull(InputPatch<Point, 1> patch) { return patch[0]; }
    [domain(DOMAIN)]
    Point domain(Factors factors, float2 at : SV_DomainLocation, const OutputPatch<Point, 1> patch) {
      Point moved = { patch[0].position + float4(at / 2, 0, 0) };
      return moved;
    }"#;

#[test]
fn a_pipeline_state_gives_the_vertices_of_each_stage() {
    let grid = [0.0, 0.5, 1.0].map(|u| [0.0, 0.5, 1.0].map(|v| vec![u, v])).concat();
    let corners = vec![vec![0.0, 0.0, 1.0], vec![0.0, 1.0, 0.0], vec![1.0, 0.0, 0.0]];
    for (name, edges, locations) in [("quad", 4, grid), ("tri", 3, corners)] {
        let text = format!("#define DOMAIN \"{name}\"\n#define EDGES {edges}\n{TESSELLATION}");
        let stages = Shader::from_hlsl_all(&[
            ("-T vs_6_0", POINTS),
            ("-T hs_6_0 -E hull", &text),
            ("-T ds_6_0 -E domain", &text),
            ("-T ps_6_0", PIXEL),
        ]);
        let folder = Folder::new();
        let [manifest, log, json] = ["m.jsonl", "log.bin", "log.json"].map(|it| folder.join(it));
        let mut command = dxil_opt();
        command.args([
            "--pso",
            "-Werror",
            &format!("-passes=vertex-output<primitives=1-;{SMALL}>"),
        ]);
        command
            .args(&stages)
            .arg("--manifest")
            .arg(&manifest)
            .arg("-o")
            .arg(folder.join(""))
            .succeeds();
        let paths =
            Vec::from_iter(stages.iter().map(|it| folder.join(it.path().file_name().unwrap())));
        msdxc::assert_valid(&paths);

        let (job, outputs) =
            (Job::new().with("draw", 2), Vec::from_iter(paths.into_iter().map(Shader::at)));
        let results = job.clone().zeroed(LOG, LOG_BYTES).run_once(&Vec::from_iter(&outputs));
        results.assert_same_as(&job.run_once(&Vec::from_iter(&stages)), name);
        fs::write(&log, results.bytes(LOG)).unwrap();
        dxil_decode()
            .arg("log")
            .arg(log)
            .arg("--manifest")
            .arg(manifest)
            .arg("-o")
            .arg(&json)
            .succeeds();
        let decoded: Value = serde_json::from_slice(&fs::read(json).unwrap()).unwrap();

        let describe = |it: &Value| {
            json!([
                it["stage"],
                it["invocation"][0],
                it["domain_location"],
                it["outputs"]["SV_Position"]
            ])
        };
        let mut found =
            Vec::from_iter(decoded["vertices"].as_array().unwrap().iter().map(describe));
        found.sort_by_key(|it| it[0] != "vertex");
        let points = [0, 1]
            .map(|id| json!(["vertex", id, null, [f64::from(id) / 4.0 - 1.0, -0.5, 0.5, 1.0]]));
        let moved = |at: &Vec<f64>| {
            json!(["domain", 1, at, [at[0] / 2.0 - 0.75, at[1] / 2.0 - 0.5, 0.5, 1.0]])
        };
        assert_eq!(found, Vec::from_iter(points.into_iter().chain(locations.iter().map(moved))));
    }
}
