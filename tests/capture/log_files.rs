//! `dxil-decode log`: the page, coverage and drawings, from logs that are laid out here.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Run, assert_mentions, browse};
use crate::{Bench, bytes};

const WORDS: usize = 1 << 18;
const SIXTEENTH: usize = WORDS / 16;
const VERSION: u32 = 1 << 28;

/// Would end an element, start a comment, run code, fetch a file and turn the line round.
const MARKUP: &str =
    "</script><!--<script>alert(1)</script><img src=x onerror=alert(2)>&amp;\"'\0\u{1b}\u{202e}";
const SHOWN: &str = r#"</script><!--<script>alert(1)</script><img src=x onerror=alert(2)>&amp;"'\u0000\u001b\u202e"#;

#[derive(Default)]
struct Frame {
    manifest: String,
    findings: Vec<u32>,
    pages: Vec<u32>,
    records: Vec<u32>,
}

impl Frame {
    /// Each site is on its line of `file`.
    fn shader(&mut self, id: u32, name: &str, [file, text]: [&str; 2], sites: &[(u32, Value)]) {
        let sites = sites.iter().cloned().map(|(line, mut site)| {
            site["location"] = json!({ "file": file, "line": line, "column": 1 });
            (site["function"], site["instruction"]) = ("main".into(), 0.into());
            site["operation"] = "add".into();
            site
        });
        let entry = json!({
            "version": 1, "id": id, "shader": name, "stage": "compute", "passes": "", "tagged": false,
            "register": 0, "space": 65001, "size": 4 * WORDS,
            "sites": Value::from_iter(sites), "sources": { file: text },
        });
        self.manifest += &format!("{entry}\n");
    }

    fn finding(&mut self, id: u32, site: u32) {
        self.findings.extend([id, VERSION | site, 1].into_iter().chain([0; 13]));
    }

    fn counters(&mut self, id: u32, counts: &[u32]) {
        let words = [id, VERSION, 0, 0].into_iter().chain(counts.iter().copied());
        self.pages.extend(words.chain([0; 128]).take(132));
    }

    fn record(&mut self, id: u32, site: u32, thread: u32, values: &[u32]) {
        let label = VERSION | (5 + values.len() as u32) << 20 | site;
        self.records.extend([id, label, thread, 0, 0].iter().chain(values));
    }

    fn bench(&self, test: &str) -> Bench {
        let mut words = vec![0; WORDS];
        let regions =
            [(32, &self.findings), (SIXTEENTH + 132, &self.pages), (10 * SIXTEENTH, &self.records)];
        regions.iter().for_each(|&(at, own)| words[at..][..own.len()].copy_from_slice(own));
        let bench = Bench::new("log", test, &bytes(&words));
        fs::write(bench.folder.join("frame.jsonl"), &self.manifest).unwrap();
        bench
    }

    /// The bench, with `frame.EXTENSION` in it.
    fn written(&self, test: &str, extension: &str) -> Bench {
        let bench = self.bench(test);
        bench.decode(&format!("--manifest frame.jsonl -o frame.{extension}")).succeeds();
        bench
    }
}

fn finding(text: &str) -> Value {
    json!({ "kind": "finding", "check": "bounds", "harm": "undefined", "message": { "format": text } })
}

fn print(text: &str) -> Value {
    json!({ "kind": "print", "message": { "format": text } })
}

/// A branch on line 1 between lines 2 and 3. The counters are the lanes of each line.
fn profile() -> Vec<(u32, Value)> {
    let tally = |sum: u32| json!({ "lanes": sum, "waves": sum });
    let sums = [0, 1, 2].map(|counter| json!({ "counters": [counter] }));
    let mut sites = vec![
        (1, json!({ "kind": "profile", "first": 0, "length": 3, "sums": sums, "entry": tally(0) })),
        (1, json!({ "kind": "branch", "tally": tally(0), "taken": [tally(1), tally(2)] })),
    ];
    sites.extend((0..3).map(|sum| (sum + 1, json!({ "kind": "line", "tally": tally(sum) }))));
    sites
}

fn vertex(source: Value) -> Value {
    let outputs = json!([[0, 0, "P", 0, 1, "Uint32"]]);
    json!({ "kind": "vertex", "entry": "main", "source": source, "has_view": false, "outputs": outputs, "stored": [1] })
}

#[test]
fn coverage_adds_up_the_shaders_of_a_file() {
    let mut frame = Frame::default();
    for (id, file) in [(1, "common.hlsli"), (2, "./common.hlsli"), (3, "never\nran.hlsl")] {
        frame.shader(id, "shader", [file, ""], &profile());
    }
    frame.counters(1, &[5, 5, 0]);
    frame.counters(2, &[2, 2, 0]);
    let expected = "TN: SF:common.hlsli BRDA:1,0,0,7 BRDA:1,0,1,0 BRF:2 BRH:1 \
                    DA:1,7 DA:2,7 DA:3,0 LF:3 LH:2 end_of_record \
                    TN: SF:never\\u000aran.hlsl BRDA:1,0,0,- BRDA:1,0,1,- BRF:2 BRH:0 \
                    DA:1,0 DA:2,0 DA:3,0 LF:3 LH:0 end_of_record ";
    assert_eq!(frame.written("lcov", "INFO").text("frame.INFO"), expected.replace(' ', "\n"));
}

#[test]
fn an_empty_file_comes_with_its_reason() {
    let mut frame = Frame::default();
    frame.shader(1, "shader", ["a.hlsl", ""], &[]);
    let warnings =
        frame.bench("empty").decode("--manifest frame.jsonl -o a.info -o a.obj").succeeds().stderr;
    assert_mentions(&warnings, &["went through `profile`", "went through `vertex-output`"]);
}

#[test]
fn a_vertex_that_was_shaded_twice_is_drawn_once_under_a_safe_name() {
    let mut frame = Frame::default();
    frame.shader(1, "a \"b\"\nv 9 9 9 #\\", ["a.hlsl", ""], &[(1, vertex("vertex".into()))]);
    [2, 0, 2, 1].into_iter().for_each(|id| frame.record(1, 0, id, &[10 + id]));
    let bench = frame.written("drawn", "obj -o frame.gltf --position p --topology triangles");
    let expected = "o a_\"b\"_v_9_9_9____main_instance0\nv 10 0 0\nv 11 0 0\nv 12 0 0\nf 1 2 3\n";
    assert_eq!(bench.text("frame.obj"), expected);
    assert_eq!(bench.json("frame.gltf")["nodes"][0]["name"], "a \"b\"\nv 9 9 9 #\\_main_instance0");
}

#[test]
fn damaged_vertices_are_counted_and_the_rest_decode() {
    let mut frame = Frame::default();
    let points = json!({ "geometry": { "stream": 0, "strips": null } });
    frame.shader(1, "shader", ["a.hlsl", ""], &[(1, vertex(points))]);
    for values in [&[0, 7][..], &[99, 8], &[1], &[1, 9]] {
        frame.record(1, 0, 0, values);
    }
    let bench = frame.bench("damaged");
    let errors = bench.decode("--manifest frame.jsonl -o frame.json").exits_with(1).stderr;
    assert_mentions(&errors, &["in 2 place(s)", "a vertex follows one that is missing"]);
    let vertices = bench.json("frame.json")["vertices"].as_array().unwrap().clone();
    let found = vertices.iter().map(|it| json!([it["index"], it["outputs"]["P0"]]));
    assert_eq!(Value::from_iter(found), json!([[0, 7], [1, 9]]));
}

#[test]
fn the_page_keeps_text_as_text() {
    let mut frame = Frame::default();
    let source = format!("\u{feff}{MARKUP}\r\nsecond\r\n");
    frame.shader(1, MARKUP, [MARKUP, &source], &[(1, finding(MARKUP)), (2, print(MARKUP))]);
    frame.finding(1, 0);
    frame.record(1, 1, 0, &[]);
    let bench = frame.written("markup", "html");
    let text = bench.text("frame.html");
    assert_eq!(
        ["<script", "</script", "<!--", "<img"].map(|it| text.matches(it).count()),
        [2, 2, 0, 0]
    );

    let steps = [
        "text=h3 .text, #line-0-1 code, .finding strong, #line-0-2 code, samp",
        "text=h2",
        "click=.tabs [href$=prints]",
        "text=td:last-child",
        "key=k",
        "text=td:nth-child(2), td:nth-child(4)",
    ];
    let expected = json!([
        [SHOWN, SHOWN, SHOWN, "second", SHOWN],
        [format!("{SHOWN} compute")],
        [SHOWN],
        [SHOWN, SHOWN]
    ]);
    assert_eq!(Value::from(browse(&bench.folder.join("frame.html"), &steps)), expected);
}

#[test]
fn the_page_of_a_thousand_shaders_draws_one_and_follows_the_keyboard() {
    let mut frame = Frame::default();
    let source = "\n".repeat(1999) + "float value2000;";
    let sites =
        [vec![(900, finding("far")), (1500, finding("further")), (2, print("hello"))], profile()]
            .concat();
    for id in 1..=1000 {
        frame.shader(id, &format!("shaders/number{id}.dxil"), ["shared.hlsl", &source], &sites);
    }
    [0, 1].into_iter().for_each(|site| frame.finding(777, site));
    frame.counters(42, &[9, 6, 3]);
    (0..1500).for_each(|thread| frame.record(777, 2, thread, &[]));
    let bench = frame.written("thousand", "html");
    assert_eq!(bench.text("frame.html").matches("value2000;").count(), 1);

    let current = "text=#shaders [aria-current=true] .name";
    let lines = "evaluate=document.querySelectorAll('.lines .line').length";
    let focused = "text=:focus strong";
    let steps = [
        &[current, lines, "click=.fold", lines][..],
        &["key=n", "key=n", focused, "key=n", focused],
        &["click=.tabs [href$=prints]", "text=.tools .muted, .more"],
        &["click=.tools input", "type=(999,", "text=td:nth-child(2)"],
        &["click=#filter", "type=NUMBER42 compute", "key=ArrowDown", current],
        &["text=#shaders a:not([hidden]) .name", "text=.branch"],
        &["key=Enter", "key=/", "type=further", "key=Enter", current],
    ];
    let numbers = ["42".into()].into_iter().chain((420..430).map(|it| it.to_string()));
    let expected = json!([
        ["number777.dxil"],
        5 + 3 * 16,
        5 + 2 * 16 + 896,
        ["further"],
        ["far"],
        ["Of 1,500, these are the first of each place. The JSON output has all.", "800 more"],
        ["(999, 0, 0)"],
        ["number42.dxil"],
        Value::from_iter(numbers.map(|it| format!("number{it}.dxil"))),
        ["67% : 33%"],
        ["number777.dxil"],
    ]);
    assert_eq!(Value::from(browse(&bench.folder.join("frame.html"), &steps.concat())), expected);
}
