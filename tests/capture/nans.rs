//! `dxil-decode nans`.

use serde_json::json;

use crate::mesh::SHADER;
use crate::support::{self, Run};
use crate::{Bench, bytes};

/// The header of `planted.hlsl`. The last word starts the MD5 of `BufferLoad\0Sqrt\0fdiv\0`.
const HEADER: [u32; 3] = [0x4e61_4e01, 3, 0xf47d_cc50];

fn bench(test: &str, words: &[u32]) -> Bench {
    Bench::new("nans", test, &bytes(words)).with_shader("check-nan/planted.hlsl")
}

fn planted(test: &str) -> Bench {
    bench(test, &[&HEADER[..], &[0, 0, 2, 0, 0, 1]].concat())
}

#[test]
fn findings_have_their_source_lines() {
    let bench = planted("lines");
    let printed = bench.decode(SHADER).args(["-o", "out.json"]).succeeds().stdout;
    let lines: Vec<_> =
        printed.lines().filter_map(|line| line.rsplit(['/', '\\']).next()).collect();
    let expected = [
        "planted.hlsl:8:16: Sqrt (#1 in main): 2 NaN, 0 infinite",
        "planted.hlsl:9:17: fdiv (#2 in main): 0 NaN, 1 infinite",
        "2 of 3 checked instructions produced a NaN or an infinity",
    ];
    assert_eq!(lines, expected);

    let document = bench.json("out.json");
    let root = &document["findings"][0];
    assert_eq!(json!([document["version"], document["checked"]]), json!([1, 3]));
    assert_eq!(
        json!([root["operation"], root["location"]["line"], root["nans"]]),
        json!(["Sqrt", 8, 2])
    );
}

#[test]
fn the_instrumented_shader_serves_too_with_or_without_debug_info() {
    let bench = planted("instrumented");
    let decode_after = |flags: &[&str]| {
        let mut instrument = support::dxil_opt();
        instrument.current_dir(&bench.folder).args([
            "shader.dxil",
            "-passes=check-nan",
            "-o",
            "checked.dxil",
        ]);
        instrument.args(flags).succeeds();
        bench.decode("--shader checked.dxil").succeeds().stdout
    };
    assert_eq!(decode_after(&[]), bench.decode(SHADER).succeeds().stdout);
    assert!(decode_after(&["--strip=debug"]).starts_with("Sqrt (#1 in main): 2 NaN, 0 infinite\n"));
}

#[test]
fn a_clean_run_with_padding_has_no_findings() {
    let printed =
        bench("clean", &[&HEADER[..], &[0; 99]].concat()).decode(SHADER).succeeds().stdout;
    assert_eq!(printed, "0 of 3 checked instructions produced a NaN or an infinity\n");
}

#[test]
fn a_short_mismatched_or_garbled_buffer_is_an_error_that_says_where() {
    let [mark, sites, fingerprint] = HEADER;
    let faults: [(&[u32], _); 8] = [
        (&[mark], "0x4: the buffer ends inside its header"),
        (&HEADER, "0xc: the buffer ends after 12 bytes, but this shader needs 36"),
        (&[0; 9], "0x0: the header is blank"),
        (&[7; 9], "0x0: 0x7 does not start a check-nan buffer"),
        (&[mark + 1, sites, fingerprint], "0x0: the buffer has version 2"),
        (&[mark, 4, fingerprint], "0x4: the buffer is from a shader with 4 checked instructions"),
        (&[mark, sites, 0], "0x8: the buffer is from a shader with other instructions"),
        (
            &[mark, sites, fingerprint, 0, 0, 0, 0, 0, 0, 1],
            "0x24: data follows this shader's 36 bytes",
        ),
    ];
    for (words, message) in faults {
        bench("faults", words).assert_fails(SHADER, &format!("buffer.bin: at byte {message}"));
    }
}
