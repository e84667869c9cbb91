//! The log's runtime: who is named, what is counted and printed, and what a full log loses.

use std::fs;

use dxil_opt::capture::log::{Decoded, Manifest};
use dxil_opt::dxil::Op;
use dxil_opt::pass::{Options, PassInfo, Registration};
use dxil_opt::probe::{Log, Probe};
use dxil_opt::{Pipeline, Result, Settings};

use crate::job::Job;
use crate::logged::{LOG, LOG_BYTES, Logged, Planted, builds};
use crate::scene::{self, POSITION};
use crate::shader::{Folder, Shader};
use crate::support::msdxc;

/// A user's probe. It counts each `countbits`, counts by its operand too, and prints each `sqrt`.
struct Watch;

impl Probe for Watch {
    const INFO: PassInfo = PassInfo::new("watch", "");

    fn new(_: &Options) -> Result<Self> {
        Ok(Self)
    }

    fn instrument(&self, log: &mut Log<'_, '_>) -> Result<()> {
        for call in log.calls() {
            let (builder, operand) = (log.after(call.value())?, call.arguments().next());
            match (call.op(), operand) {
                (Op::Sqrt, Some(operand)) => {
                    log.print("100%% of %g is %g", &[operand, call.value()])?
                }
                (Op::Countbits, Some(operand)) => {
                    log.count("all")?;
                    let each = log.counters("each", 1 << 20)?;
                    let index = operand.as_int().unwrap();
                    log.update(dxil_opt::dxil::AtomicOp::Add, each, index, builder.u32(1))?;
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// Runs `text` after `before`, and returns its log with the manifest.
fn watch(
    passes: &str,
    profile: &str,
    text: &str,
    job: Job,
    before: &[&Shader],
) -> (Vec<u8>, Manifest) {
    let input = fs::read(Shader::from_hlsl(profile, text).path()).unwrap();
    let pipeline = Pipeline::parse_with(passes, &[Registration::of::<Watch>()]).unwrap();
    let output = pipeline.run(&input, &Settings::default()).unwrap();
    let folder = Folder::new();
    let shader = Shader::at(folder.join("watched.dxil"));
    fs::write(shader.path(), output.bytes).unwrap();
    msdxc::assert_valid(&[shader.path()]);
    let job = job.zeroed(LOG, output.report.instrumentation[0].buffer_size as usize);
    let log = job.run_once(&[before, &[&shader]].concat()).bytes(LOG).to_vec();
    (log, output.report.manifest.into_iter().collect())
}

const ROOTS: &str = "
    RWStructuredBuffer<float> results : register(u0);
    [numthreads(8, 1, 1)]
    void main(uint t : SV_DispatchThreadID) {
      float sum = 0;
      [loop] for (uint i = 1; i <= 3; ++i) sum += sqrt(float(t * t * i * i));
      if (t & 1) sum += countbits(t * 1000);
      results[t] = sum;
    }";

#[test]
fn a_users_probe_shares_the_log_with_a_check_and_needs_no_decoder() {
    let job = Job::new().zeroed("u0", 28).buffer("b0:65001", &[77u32, 0, 0, 0]);
    let (log, manifest) = watch("watch,check-bounds<tag;size=65536>", "-T cs_6_0", ROOTS, job, &[]);
    let decoded = Decoded::new(&log, &manifest).unwrap();
    assert_eq!((decoded.lost, &decoded.errors[..]), (0, &[][..]));

    let of_two = decoded.prints.iter().filter(|print| print.invocation == [2, 0, 0]);
    let texts: Vec<_> = of_two.map(|print| &print.text).collect();
    assert_eq!(texts, ["100% of 4.0 is 2.0", "100% of 16.0 is 4.0", "100% of 36.0 is 6.0"]);
    assert_eq!(decoded.prints.len(), 24);
    let counts = Vec::from_iter(decoded.counters.iter().map(|it| (it.name, it.index, it.count)));
    let each = [1000, 3000, 5000, 7000].map(|index| ("each", index, 1));
    assert_eq!(counts, [&[("all", 0, 4)], &each[..]].concat());
    let [finding] = &decoded.findings[..] else { panic!("{decoded}") };
    assert_eq!((finding.invocation, finding.origin.tag), ([7, 0, 0], Some(77)));
    assert_eq!([decoded.prints[0].origin.tag, decoded.counters[0].origin.tag], [Some(77); 2]);
    // The probe's own writes are no sites of the check.
    assert_eq!(manifest.shaders()[0].sites.len(), 4);
}

#[test]
fn a_full_log_keeps_its_first_records_and_says_what_would_have_sufficed() {
    let job = || Job::new().zeroed("u0", 4).with("dispatch", 30);
    let (log, manifest) = watch("watch<size=4096>", "-T cs_6_6", ROOTS, job(), &[]);
    let decoded = Decoded::new(&log, &manifest).unwrap();
    assert_eq!(decoded.errors, [""; 0]);
    // 384 words hold 54 records of 7, and one page takes the counts of 120 threads or those of one.
    assert_eq!(decoded.prints.len(), 54);
    let counted: u64 = decoded.counters.iter().map(|counter| counter.count).sum();
    assert_eq!(decoded.lost + counted, 720 - 54 + 240);

    let advice = decoded.warnings[0].split('`').nth(1).unwrap();
    let (log, manifest) = watch(&format!("watch<{advice}>"), "-T cs_6_6", ROOTS, job(), &[]);
    assert_eq!(Decoded::new(&log, &manifest).unwrap().prints.len(), 720);
}

#[test]
fn helper_lanes_neither_count_nor_lose_a_waves_count() {
    let text = "
        float4 main(float4 position : SV_Position) : SV_Target {
          if (uint(position.x) % 4 == 0) discard;
          return ddx_fine(float(countbits(uint(position.y))));
        }";
    let live = scene::per_pixel(|x, y| if x % 4 != 0 { scene::overdraw(x, y) } else { 0 });
    let vertex = scene::vertex_shader(&[POSITION]);
    for profile in ["-T ps_6_0", "-T ps_6_7"] {
        let job = scene::draw(scene::target(""));
        let (log, manifest) = watch("watch<size=65536>", profile, text, job, &[&vertex]);
        let decoded = Decoded::new(&log, &manifest).unwrap();
        assert_eq!(decoded.counters[0].count, u64::from(live.iter().sum::<u32>()), "{profile}");
    }
}

#[test]
fn a_million_threads_give_one_finding_and_crowd_out_no_other() {
    let text = "
        RWStructuredBuffer<uint> words : register(u0);
        [numthreads(256, 1, 1)]
        void main(uint t : SV_DispatchThreadID) {
          if (t == 1048575)
            InterlockedAdd(words[PICK(9, 0)], 1);  // the last
          else
            InterlockedOr(words[PICK(t + 2, 1)], 1);  // all others
        }";
    let job = &Job::new().zeroed("u0", 8).with("dispatch", 4096);
    Planted { passes: "check-bounds", builds: &builds("cs")[1..2], text, job, others: &[] }
        .assert_finds(&[
            ("the last", "bounds", 1, "element 9"),
            ("all others", "bounds", 1048575, ""),
        ]);
}

#[test]
fn faults_of_several_checks_in_one_invocation_all_arrive() {
    let text = "
        StructuredBuffer<float> numbers : register(t0);
        RWStructuredBuffer<float> results : register(u0);
        static const float table[2] = { 1, 2 };
        [noinline] float pick(uint index) {
          return table[index];  // undefined
        }
        [numthreads(4, 2, 1)]
        void main(uint2 t : SV_DispatchThreadID) {
          uint wrong = PICK(all(t == uint2(3, 1)), 0);
          float x = numbers[wrong];  // defined
          results[4 * t.y + t.x] = pick(5 * wrong + (t.x & 1)) / x;  // stored
        }";
    let job = &Job::new().buffer("t0", &[2f32]).zeroed("u0", 32);
    Planted { passes: "sanitize", builds: &builds("cs")[1..3], text, job, others: &[] }
        .assert_finds(&[
            ("defined", "bounds", 1, "element 1 of `numbers` (t0, space0), which has 1 at [3,1,0]"),
            (
                "undefined",
                "bounds",
                1,
                "index 6 of the array `table`, which has 2 elements at [3,1,0]",
            ),
            ("stored", "nan", 1, "NaN is stored to `results` (u0, space0) at [3,1,0]"),
        ]);
}

#[test]
fn tessellation_and_geometry_stages_share_a_log_and_name_their_primitive() {
    let text = r#"
        StructuredBuffer<float> one : register(t0);
        struct Point { float4 p : SV_Position; };
        struct Patch { float edge[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
        Point vs(uint id : SV_VertexID) { Point v = { id & 1, id / 2 & 1, id / 3, 1 }; return v; }
        Patch constants(uint id : SV_PrimitiveID) {
          Patch patch = { 1, 1, 1, 1 + one[id] * 0.0001 };
          return patch;
        }
        [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
        [outputcontrolpoints(3)] [patchconstantfunc("constants")]
        Point hs(InputPatch<Point, 3> v, uint id : SV_OutputControlPointID) {
          Point own = v[id];
          own.p.x += one[own.p.z == 1 && id == 2];
          return own;
        }
        [domain("tri")] Point ds(Patch patch, OutputPatch<Point, 3> v, float3 at : SV_DomainLocation) {
          Point own = { v[0].p * at.x + v[1].p * at.y + v[2].p * at.z };
          own.p.y += one[v[0].p.z];
          return own;
        }
        [maxvertexcount(1)] void gs(triangle Point v[3], inout PointStream<Point> stream) {
          Point own = { v[0].p * one[2] };
          stream.Append(own);
        }"#;
    let stages = ["vs", "hs", "ds", "gs"].map(|it| (format!("-T {it}_6_0 -E {it}"), text));
    let logged = Logged::new(&Shader::from_hlsl_all(&stages), "check-bounds");
    let job = Job::new().buffer("t0", &[0f32]).zeroed(LOG, LOG_BYTES).with("draw", 6);
    let decoded = logged.decode(&job.run_once(&Vec::from_iter(&logged.shaders)));
    let findings = decoded["findings"].as_array().unwrap().iter();
    let found =
        findings.map(|it| format!("{} {}", it["function"].as_str().unwrap(), it["invocation"]));
    let found = Vec::from_iter(found);
    assert_eq!(found[..3], ["constants [1,0,0]", "hs [1,2,0]", "ds [1,0,0]"]);
    assert!(found[3].starts_with("gs ") && found.len() == 4, "{found:?}");
}

#[test]
fn hidden_pixels_stay_hidden_where_that_cannot_change_the_picture() {
    let vertex = scene::vertex_shader(&[POSITION]);
    let job =
        scene::with_depth(scene::draw(scene::target(""))).zeroed("t0", 4).zeroed(LOG, LOG_BYTES);
    let [early, late] = [scene::overdraw_with_early_depth, scene::overdraw]
        .map(|count| scene::per_pixel(count).iter().sum::<u32>());
    assert!(early < late);
    for (passes, alpha, expected) in [
        ("check-bounds", "1", early),
        ("check-bounds<no-early-depth>", "1", late),
        ("check-bounds", "position.z", late),
        ("check-bounds<early-depth>", "position.z", early),
    ] {
        let text = format!(
            "StructuredBuffer<float> one : register(t0);
             float4 main(float4 position : SV_Position) : SV_Target {{ return float4(one[1].xxx, {alpha}); }}"
        );
        let logged = Logged::new(&[Shader::from_hlsl("-T ps_6_0", &text)], passes);
        let decoded = logged.decode(&job.run_once(&[&vertex, &logged.shaders[0]]));
        assert_eq!(decoded["findings"][0]["count"], expected, "{passes} with alpha {alpha}");
    }
}
