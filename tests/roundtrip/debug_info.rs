//! Debug builds keep their source, lines and variables, with and without a pass.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::listing::{self, Extent};
use crate::support::{dxil_opt, hlsl, msdxc, scratch};
use crate::{convert, counterpart, rewrite, text};

#[test]
pub fn debug_builds_come_back_from_bitcode_and_text() {
    let folder = scratch("debug-roundtrip");
    let builds = debug_builds("roundtrip", &folder);
    assert_survive_rewrite(&builds, &folder);
    text::assert_survive_our_text(&builds, &folder.join("ours"));
    text::assert_survive_dxc_text(&builds, &folder);
    text::assert_survive_stock_opt(&builds, &folder.join("opt"));
}

#[test]
fn mesh_output_keeps_debug_info() {
    assert_passes_keep(
        "mesh-output",
        &["mesh-output", "mesh-output<expand-payload>", "amplification-id"],
    );
}

#[test]
fn pixel_hit_keeps_debug_info() {
    assert_passes_keep("pixel-hit", &["pixel-hit<rt-width=64;num-pixels=4096;add-pixel-cost>"]);
}

#[test]
fn reduce_msaa_keeps_debug_info() {
    assert_passes_keep("reduce-msaa", &["reduce-msaa"]);
}

#[test]
fn eliminate_output_dynamic_keeps_debug_info() {
    assert_passes_keep("eliminate-output-dynamic", &["eliminate-output-dynamic"]);
}

#[test]
fn printing_resources_keeps_debug_info() {
    let folder = scratch("debug-resources");
    let builds = debug_builds("resources", &folder);
    assert_survive_rewrite(&builds, &folder);
    let printed =
        convert(&builds, &["--rewrite", "-passes=print<dxil-resources>"], &folder.join("printed"));
    listing::assert_same(&builds, &printed, Extent::Container);
}

/// Each source of a folder of `tests/`, with embedded debug info, optimised and not.
pub fn debug_builds(group: &str, folder: &Path) -> Vec<PathBuf> {
    let mut copies = Vec::new();
    for source in hlsl::sources(group) {
        let text = fs::read_to_string(&source).unwrap();
        for (extension, flags) in [("hlsl", ""), ("Od.hlsl", "-Od")] {
            let includes = source.parent().unwrap().display();
            let arguments = format!("// dxc: -Zi -Qembed_debug {flags} -I \"{includes}\"");
            let copy = counterpart(&source, folder, extension);
            fs::write(&copy, text.replacen("// dxc:", &arguments, 1)).unwrap();
            copies.push(copy);
        }
    }
    hlsl::compile(&copies)
}

fn assert_survive_rewrite(builds: &[PathBuf], folder: &Path) {
    let outputs = rewrite::assert_survive(builds, &folder.join("rewritten"));
    // The disassembler shows `ILDB` if there is one, but the GPU runs `DXIL`.
    let strip = |files, name| convert(files, &["--strip=debug"], &folder.join(name));
    listing::assert_same(&strip(builds, "before"), &strip(&outputs, "after"), Extent::Container);
}

fn assert_passes_keep(group: &str, pipelines: &[&str]) {
    let folder = scratch(format!("debug-{group}"));
    let builds = debug_builds(group, &folder);
    assert_survive_rewrite(&builds, &folder);

    let plain = hlsl::compile(&hlsl::sources(group));
    for (index, pipeline) in pipelines.iter().enumerate() {
        let folder = folder.join(index.to_string());
        let outputs = attempt(&builds, pipeline, &folder);
        // Sources show what a pass refuses too, but debug info must never be the reason.
        let accepted = attempt(&plain, pipeline, &folder.join("plain"));
        for (accepted, outputs) in accepted.iter().zip(outputs.chunks(2)) {
            let agree = outputs.iter().all(|output| output.exists() == accepted.exists());
            assert!(agree, "{pipeline} treats the debug builds {outputs:?} differently");
        }

        let is_changed = |(build, output): &(PathBuf, PathBuf)| {
            fs::read(output).is_ok_and(|bytes| bytes != fs::read(build).unwrap())
        };
        let (before, after): (Vec<_>, Vec<_>) =
            builds.iter().cloned().zip(outputs).filter(is_changed).unzip();
        assert!(!after.is_empty(), "{pipeline} changed nothing");
        msdxc::assert_valid(&after);
        let listings = msdxc::disassemble(&before).into_iter().zip(msdxc::disassemble(&after));
        for (path, (before, after)) in after.iter().zip(listings) {
            assert_debug_info_kept(&before, &after, path);
        }
    }
}

/// Where each output is, if the pipeline accepts its input.
fn attempt(inputs: &[PathBuf], pipeline: &str, folder: &Path) -> Vec<PathBuf> {
    dxil_opt().args(inputs).args(["-passes", pipeline, "-o"]).arg(folder).output().unwrap();
    inputs.iter().map(|input| counterpart(input, folder, "dxil")).collect()
}

fn assert_debug_info_kept(before: &str, after: &str, path: &Path) {
    let path = path.display();
    assert_eq!(embedded_source(before), embedded_source(after), "{path}");
    assert_eq!(variable_names(before), variable_names(after), "{path}");
    let kept = located_instructions(after);
    for (instruction, count) in located_instructions(before) {
        // A store with a variable row becomes one into a local array, on the same line.
        let local_store = instruction.1.split_once("  ; Store").map(|(line, _)| ("store", line));
        let forms = [instruction].into_iter().chain(local_store);
        let found: usize = forms.filter_map(|form| kept.get(&form)).sum();
        assert!(found >= count, "{path} has lost {instruction:?}");
    }
}

fn embedded_source(listing: &str) -> &str {
    let node = listing.lines().find(|line| line.starts_with('!') && line.contains("// dxc:"));
    node.expect("the listing shows its source").split_once(" = ").unwrap().1
}

fn variable_names(listing: &str) -> Vec<&str> {
    let variables = (listing.lines())
        .filter(|line| line.contains("!DILocalVariable(") || line.contains("!DIGlobalVariable("));
    let mut names: Vec<_> = variables.filter_map(|line| line.split('"').nth(1)).collect();
    names.sort_unstable();
    names
}

/// How often each opcode occurs with each comment, which has the line and operation, or a variable.
fn located_instructions(listing: &str) -> BTreeMap<(&str, &str), usize> {
    let mut counts = BTreeMap::new();
    for line in listing.lines().filter(|line| line.starts_with("  ")) {
        let Some((code, location)) = line.split_once(", !dbg ") else { continue };
        let code = code.split_once(" = ").map_or(code, |(_, code)| code).trim_start();
        let opcode = code.split(' ').next().unwrap();
        *counts.entry((opcode, location.split_once("; ").unwrap().1)).or_default() += 1;
    }
    assert!(!counts.is_empty(), "the listing shows no locations");
    counts
}
