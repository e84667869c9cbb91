//! `printf` in every stage, its formats against C's, and what it refuses.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use dxil_opt::capture::log::{Decoded, Manifest};
use serde_json::json;

use crate::support::{Run, assert_mentions, convert, dxil_opt, hlsl, msdxc, repository, scratch};

/// Compiles each text, with its arguments, after a line that includes the header.
fn compile(name: &str, sources: &[(String, String)]) -> Vec<PathBuf> {
    let (folder, header) = (scratch(name), repository("include"));
    let save = |(number, (arguments, text)): (usize, &(String, String))| {
        let path = folder.join(format!("{number}.hlsl"));
        let arguments = format!("{arguments} -DDXIL_OPT_DEBUG \"-I{}\"", header.display());
        fs::write(&path, format!("// dxc: {arguments}\n#include \"dxil_opt.hlsli\"\n{text}"))
            .unwrap();
        path
    };
    hlsl::compile(&Vec::from_iter(sources.iter().enumerate().map(save)))
}

#[test]
fn every_stage_can_print() {
    let text = r#"
        #define SAY(x) printf("said %f", float(x)); assert(x > 0)
        struct Point { float4 p : SV_Position; };
        struct Patch { float edge[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
        struct Load { uint n; };
        Point vs(min16float x : X) { SAY(x); Point v = { x.xxxx }; return v; }
        Patch constants(uint id : SV_PrimitiveID) { SAY(id); return (Patch)1; }
        [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
        [outputcontrolpoints(3)] [patchconstantfunc("constants")]
        Point hs(InputPatch<Point, 3> v, uint id : SV_OutputControlPointID) { SAY(id); return v[id]; }
        [domain("tri")] Point ds(Patch patch, OutputPatch<Point, 3> v) { SAY(patch.inside); return v[0]; }
        [maxvertexcount(1)] void gs(point Point v[1], inout PointStream<Point> stream) {
          SAY(v[0].p.x);
          stream.Append(v[0]);
        }
        [numthreads(1, 1, 1)] void as(uint t : SV_GroupID) { SAY(t); Load load = { t }; DispatchMesh(1, 1, 1, load); }
        [numthreads(1, 1, 1)] [outputtopology("line")]
        void ms(uint t : SV_GroupID, out vertices Point v[1], out indices uint2 lines[1]) {
          SetMeshOutputCounts(1, 1);
          SAY(t);
          v[0].p = t;
          lines[0] = 0;
        }
        #if __SHADER_TARGET_STAGE == __SHADER_STAGE_LIBRARY
        [shader("node")] [NodeLaunch("thread")] void lib(ThreadNodeInputRecord<Load> load) { SAY(load.Get().n); }
        #endif"#;
    let stages = ["vs_6_0", "hs_6_0", "ds_6_1", "gs_6_0", "as_6_5", "ms_6_6", "lib_6_8"];
    let source = |it: &str| (format!("-T {it} -E {}", &it[..it.len() - 4]), text.into());
    let (inputs, folder) = (compile("printing", &stages.map(source)), scratch("printed"));
    let manifest = folder.join("manifest.jsonl");
    let flags =
        ["-passes=printf,profile,track-access,trace", "--manifest", manifest.to_str().unwrap()];
    let outputs = convert(&inputs, &flags, &folder);
    msdxc::assert_valid(&outputs);
    let lines = fs::read_to_string(manifest).unwrap();
    let counts = lines.lines().map(|line| line.matches("said %f").count());
    assert_eq!(Vec::from_iter(counts), [1, 2, 1, 1, 1, 1, 5], "hull shaders have two functions");
    for listing in [msdxc::disassemble(&outputs), msdxc::reflect(&outputs)].concat() {
        assert!(listing.contains("DxilOptLog") && !listing.contains("DxilOptMarker"), "{listing}");
    }
}

#[test]
fn a_format_that_does_not_fit_is_refused_with_its_line() {
    let long = format!("\"{}\"", "x".repeat(1024));
    let cases = [
        (r#""%d and %d", t"#, "takes 2 argument(s), but gets 1"),
        (r#""none", t"#, "takes 0 argument(s), but gets 1"),
        (r#""%u %f", t, t"#, "`%f` does not fit argument 2, of type uint; `%u` would"),
        (r#""%d", 0.5"#, "of type float"),
        (r#""%v2f", float3(t, t, t)"#, "of type float3; `%v3f` would"),
        (r#""%u", uint64_t(t)"#, "`%llu` would"),
        (r#""%llu", t"#, "`%u` would"),
        (r#""%s", t"#, "needs a string"),
        (r#""50%!""#, "`%!` is no conversion"),
        (r#""%9999d", t"#, "wider than 1024"),
        (&long, "longer than 1,023 bytes"),
    ];
    let source = |arguments: &str, call| {
        let text = format!(
            "[numthreads(1, 1, 1)] void main(uint t : SV_GroupID) {{\n printf({call});\n}}"
        );
        (format!("-T cs_6_0 {arguments}"), text)
    };
    let mut sources = Vec::from_iter(cases.iter().map(|case| source("", case.0)));
    sources.push(source("-Zi -Qembed_debug", cases[0].0));
    let (inputs, output) =
        (compile("wrong-formats", &sources), scratch("refused").join("out.dxil"));
    let refusal = |input| {
        dxil_opt().arg(input).arg("-passes=sanitize").arg("-o").arg(&output).exits_with(1).stderr
    };
    for (input, (_, cause)) in inputs.iter().zip(cases) {
        assert_mentions(&refusal(input), &["line 4: ", cause]);
    }
    assert_mentions(&refusal(&inputs[cases.len()]), &["11.hlsl:4:2: ", cases[0].1]);
    assert!(!output.exists());
}

/// What the decoder makes of one record for each value of 64 bits.
fn decode(format: &str, ty: &str, values: &[u64]) -> Vec<String> {
    const BYTES: usize = 65536;
    let site = json!({"kind": "printf", "format": format, "types": [ty], "function": "", "instruction": 0, "operation": ""});
    let line = json!({"version": 1, "id": 1, "shader": "", "stage": "", "passes": "", "register": 0,
        "space": 0, "size": BYTES, "tagged": false, "sites": [site]});
    let mut manifest = Manifest::default();
    assert_eq!(manifest.read(line.to_string().as_bytes()), None);
    let record = |&bits: &u64| [1, 1 << 28 | 7 << 20, 0, 0, 0, bits as u32, (bits >> 32) as u32];
    let mut log = vec![0; BYTES * 10 / 16];
    log.extend(values.iter().flat_map(record).flat_map(u32::to_le_bytes));
    log.resize(BYTES, 0);
    Decoded::new(&log, &manifest).unwrap().prints.into_iter().map(|print| print.text).collect()
}

/// What the C library prints, through the program of the same name.
fn in_c(format: &str, values: impl IntoIterator<Item = String>) -> Vec<String> {
    let output = Command::new("printf")
        .env("LC_ALL", "C")
        .arg(format!("{format}\\n"))
        .args(values)
        .succeeds();
    output.stdout.lines().map(String::from).collect()
}

#[test]
fn conversions_agree_with_the_c_library() {
    let integers = [0, 1, -1, 42, -4096, i64::MAX, i64::MIN];
    let floats = [
        0.0,
        -0.0,
        0.5,
        2.5,
        -1.125,
        0.1,
        1e-5,
        99999.95,
        1234567.0,
        1e21,
        f64::INFINITY,
        f64::NAN,
    ];
    for flags in ["", "-9", "+", " ", "#", "012", "+08.3", ".0", "#.0", "-+20.12"] {
        for letter in "diuoxX".chars().filter(|it| !flags.contains('#') || "oxX".contains(*it)) {
            let found =
                decode(&format!("%{flags}ll{letter}"), "i64", &integers.map(|it| it as u64));
            assert_eq!(
                found,
                in_c(&format!("%{flags}{letter}"), integers.map(|it| it.to_string())),
                "%{flags}{letter}"
            );
        }
        for format in "fFeEgG".chars().map(|letter| format!("%{flags}{letter}")) {
            // The program reads a `long double`, so it needs every digit.
            let expected = in_c(&format, floats.map(|it| format!("{it:.80}")));
            assert_eq!(decode(&format, "f64", &floats.map(f64::to_bits)), expected, "{format}");
        }
    }
    let bits = [0.0, 1.0, -0.1, 1.96875, 5e-324].map(f64::to_bits);
    let expected =
        ["0x0p+0", "0x1p+0", "-0x1.999999999999ap-4", "0x1.f8p+0", "0x0.0000000000001p-1022"];
    assert_eq!(decode("%a", "f64", &bits), expected);
    assert_eq!(decode("%.1A", "f64", &bits[1..4]), ["0X1.0P+0", "-0X1.AP-4", "0X2.0P+0"]);
}
