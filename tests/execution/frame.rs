//! From shaders and their PDBs to messages: one buffer for a frame, and what may go wrong with it.

use std::fs;
use std::path::Path;

use dxil_opt::container::{Container, FourCc};
use serde_json::Value;

use crate::job::Job;
use crate::logged::{LOG, LOG_BYTES, Logged};
use crate::shader::{Folder, Shader};
use crate::support::{Run, assert_mentions, dxil_decode, dxil_opt, msdxc, repository};

const PASSES: &str = "-passes=sanitize<size=65536>";

/// Writes the shader to `NAME.dxil`, and the PDB that it had in `PRIV` to `pdb`, or under the name
/// that the shader gives if that is a folder.
fn split(shader: &Shader, to: &Path, pdb: &Path) {
    let mut container = Container::parse(&fs::read(shader.path()).unwrap()).unwrap();
    let name = container.pdb_name().unwrap().unwrap();
    let pdb = if pdb.is_dir() { pdb.join(name) } else { pdb.into() };
    fs::write(pdb, container.remove_part(FourCc::PRIV).unwrap()).unwrap();
    fs::write(to, container.to_bytes()).unwrap();
}

/// It stores past the end on line `number + 4`.
fn source(number: usize) -> String {
    let blank = "\n".repeat(number);
    format!(
        "RWStructuredBuffer<uint> words : register(u0);\n[numthreads(1, 1, 1)] void main() {{{blank}\n\
         words[{}] = 1;\n}}",
        100 + number
    )
}

fn json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

#[test]
fn twenty_shaders_of_twenty_runs_share_one_buffer() {
    let flags = ["", "-Zss", "-Od", "-Qsource_in_debug_module"];
    let sources =
        (0..20).map(|it| (format!("-T cs_6_0 -Zi -Qpdb_in_private {}", flags[it % 4]), source(it)));
    let folder = Folder::new();
    let file = |number: usize, extension: &str| folder.join(format!("{number}.{extension}"));
    let pdbs = folder.join("pdbs");
    fs::create_dir_all(pdbs.join("deeper")).unwrap();
    for (number, shader) in Shader::from_hlsl_all(&Vec::from_iter(sources)).iter().enumerate() {
        // Some have another name, and are found by their hash.
        let pdb =
            if number % 3 == 0 { pdbs.join(format!("deeper/{number}.PDB")) } else { pdbs.clone() };
        split(shader, &file(number, "dxil"), &pdb);
    }
    let mut log = vec![0u8; LOG_BYTES];
    for number in 0..20 {
        let mut command = dxil_opt();
        command.arg(file(number, "dxil")).arg(PASSES).arg("--pdb").arg(&pdbs);
        command
            .arg("--manifest")
            .arg(file(number, "jsonl"))
            .arg("-o")
            .arg(file(number, "out"))
            .succeeds();
        let output = Container::parse(&fs::read(file(number, "out")).unwrap()).unwrap();
        assert!(output.part(FourCc::ILDB).is_none(), "the PDB's contents stay out of the shader");
        let job = Job::new().zeroed("u0", 4).buffer(LOG, &log);
        log = job.run_once(&[&Shader::at(file(number, "out"))]).bytes(LOG).into();
    }
    msdxc::assert_valid(&Vec::from_iter((0..20).map(|number| file(number, "out"))));

    fs::write(folder.join("log.bin"), log).unwrap();
    let mut command = dxil_decode();
    command.arg("log").arg(folder.join("log.bin")).arg("-o").arg(folder.join("log.json"));
    let shown =
        command.arg("--manifest").args((0..20).map(|it| file(it, "jsonl"))).succeeds().stdout;
    let decoded = json(&folder.join("log.json"));
    assert_eq!(decoded["findings"].as_array().unwrap().len(), 20);
    for number in 0..20 {
        let finding = &decoded["findings"][number];
        assert_eq!(finding["shader"], file(number, "dxil").to_str().unwrap());
        assert_eq!(finding["location"]["line"], number + 4);
        let (line, index) = (number + 4, 100 + number);
        assert_mentions(
            &shown,
            &[&format!("element {index} "), &format!("{line} | words[{index}] = 1;")],
        );
    }
}

#[test]
fn a_pdb_is_used_only_if_it_matches_and_has_lines() {
    let builds = [("-Zi", 0), ("-Zi", 1), ("-Zs", 2)];
    let sources =
        builds.map(|(flag, it)| (format!("-T cs_6_0 {flag} -Qpdb_in_private"), source(it)));
    let (shaders, folder) = (Shader::from_hlsl_all(&sources), Folder::new());
    for (shader, name) in shaders.iter().zip(["own", "other", "slim"]) {
        split(shader, &folder.join(name), &folder.join(format!("{name}.pdb")));
    }
    fs::write(folder.join("cut.pdb"), &fs::read(folder.join("own.pdb")).unwrap()[..700]).unwrap();
    fs::create_dir(folder.join("empty")).unwrap();
    let run = |shader: &Path, pdb: Option<&str>| {
        let mut command = dxil_opt();
        command.current_dir(folder.join("")).arg(shader).args([
            PASSES,
            "--manifest=-",
            "-o",
            "out",
        ]);
        command.args(pdb.map(|pdb| format!("--pdb={pdb}")));
        command
    };
    for (pdb, status, cause) in [
        ("other.pdb", 1, "own: the PDB other.pdb does not match the shader"),
        ("cut.pdb", 1, "cannot read the PDB cut.pdb"),
        ("absent", 2, "absent"),
    ] {
        assert_mentions(&run("own".as_ref(), Some(pdb)).exits_with(status).stderr, &[cause]);
        assert!(!folder.join("out").exists());
    }
    for (shader, pdb, cause) in [
        ("slim", "slim.pdb", "the PDB slim.pdb is slim (-Zs) and has no lines"),
        ("own", "empty", "--pdb has no PDB with the shader's hash"),
    ] {
        let finished = run(shader.as_ref(), Some(pdb)).succeeds();
        assert_mentions(&finished.stderr, &[cause]);
        assert_mentions(&finished.stdout, &[cause, r#""location":null"#]);
    }
    let from_private = run(shaders[0].path(), None).succeeds().stdout;
    assert_mentions(&from_private, &[r#""line":4"#, "words[100] = 1;"]);
}

/// The manual's example, and its log after two pixels were white.
fn histogram(debug: &str) -> (Logged, Vec<u8>) {
    let text = fs::read_to_string(repository("examples/histogram.hlsl")).unwrap();
    let logged =
        Logged::new(&[Shader::from_hlsl(&format!("-T cs_6_0 {debug}"), &text)], "sanitize");
    let brightness = Vec::from_iter((0..64).map(|pixel| if pixel % 32 == 5 { 1f32 } else { 0.5 }));
    let job = Job::new().texture("t0", "8x8,r32f", &brightness);
    let job = job.zeroed("u0", 256).zeroed(LOG, LOG_BYTES);
    let log = job.run_once(&[&logged.shaders[0]]).bytes(LOG).into();
    (logged, log)
}

const MESSAGE: &str = "error: atomic operation at index 64 of the group-shared array `bins`";

#[test]
fn a_finding_is_shown_as_a_compiler_would_and_as_sarif() {
    let (logged, log) = histogram("-Zi -Qembed_debug");
    let sarif = logged.manifest.with_extension("sarif");
    let shown = logged.decoder(&log).arg("-o").arg(&sarif).succeeds().stdout;
    assert_mentions(
        &shown,
        &[
            &format!(
                ".hlsl:8:3: {MESSAGE}, which has 64 elements [bounds]\n    8 |   InterlockedAdd(bins["
            ),
            ".hlsl:15:3: note: called from `main`\n   15 |   count(brightness[pixel]);\n      |   ^\n",
            "note: 2 invocations of ",
            "\n1 finding\n",
        ],
    );
    let sarif = json(&sarif);
    let result = &sarif["runs"][0]["results"][0];
    assert_eq!(
        [&sarif["version"], &result["ruleId"], &result["level"]],
        ["2.1.0", "bounds", "error"]
    );
    let frames = result["stacks"][0]["frames"].as_array().unwrap().iter();
    let places = frames.map(|frame| &frame["location"]).chain([&result["locations"][0]]);
    let lines = Vec::from_iter(places.map(|it| &it["physicalLocation"]["region"]["startLine"]));
    assert_eq!(lines, [8, 15, 8]);

    assert_eq!(logged.decoder(&log).arg("--fail").exits_with(1).stdout, shown);
    assert_eq!(logged.decoder(&[0; LOG_BYTES]).arg("--fail").succeeds().stdout, "no findings\n");
}

#[test]
fn damage_is_named_and_the_rest_is_decoded() {
    let (logged, log) = histogram("");
    let clean = logged.decoder(&log).succeeds().stdout;
    assert_mentions(
        &clean,
        &["(atomicrmw) of `main`", MESSAGE, "for source lines, compile with -Zi"],
    );

    let with = |at: usize, words: &[u32]| {
        let mut log = log.clone();
        let bytes = words.iter().flat_map(|word| word.to_le_bytes());
        log.splice(at..at + 4 * words.len(), bytes);
        log
    };
    let records = LOG_BYTES / 16 * 10;
    for (buffer, cause) in [
        (
            log[..LOG_BYTES / 2 + 1].to_vec(),
            "log.bin: the buffer is short: it ends after 32769 bytes",
        ),
        (with(records + 8, &[7, 7, 7]), "in 1 place(s); the first is at byte 0xa008"),
        (
            with(records, &[99, 0x1050_0000, 0, 0, 0]),
            "unknown shader(s), such as the one with id 99",
        ),
        ([&log[..], &[1]].concat(), "data follows the log's 65536 bytes"),
    ] {
        let finished = logged.decoder(&buffer).exits_with(1);
        assert_mentions(&finished.stderr, &[cause]);
        assert_eq!(finished.stdout, clean);
    }
    assert_mentions(&logged.decoder(&[0xab; LOG_BYTES]).exits_with(1).stderr, &["was not zeroed"]);

    let line = fs::read_to_string(&logged.manifest).unwrap();
    let saved = format!("\u{feff}\r\n{}\r\n\u{feff}{line}", line.trim());
    for bytes in
        [saved.clone().into(), Vec::from_iter(saved.encode_utf16().flat_map(u16::to_le_bytes))]
    {
        fs::write(&logged.manifest, bytes).unwrap();
        assert_eq!(logged.decoder(&log).succeeds().stdout, clean);
    }
    let foreign = line.replace(r#""id":"#, r#""id":1,"was":"#);
    let newer = line.replace(r#""version":1"#, r#""version":2"#);
    for (text, cause, is_decoded) in [
        (
            format!("{}\n{line}", &line[..40]),
            "manifest.jsonl: line 1: it is not a line of a manifest",
            true,
        ),
        (foreign, "the manifest is incomplete, or from another build", false),
        (newer, "line 1: it has version 2; this release reads version 1", false),
        (String::new(), "manifest.jsonl: the manifest lists no shader", false),
    ] {
        fs::write(&logged.manifest, text).unwrap();
        let finished = logged.decoder(&log).exits_with(1);
        assert_mentions(&finished.stderr, &[cause]);
        assert_eq!(finished.stdout.contains(MESSAGE), is_decoded, "{cause}");
    }
    fs::remove_file(&logged.manifest).unwrap();
    assert_mentions(&logged.decoder(&log).exits_with(1).stderr, &["error: ", "manifest.jsonl: "]);
}
