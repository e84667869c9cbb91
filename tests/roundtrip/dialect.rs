//! What we write is encoded as DXC encodes it, since drivers' readers are tested on nothing else.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use dxil_opt::container::{Container, FourCc};

use crate::debug_info::debug_builds;
use crate::encoding::{Block, Field, Item};
use crate::support::{corpus, counterpart, dxil_opt, hlsl, scratch};

const MODULE: u64 = 8;
const ATTRIBUTE_LISTS: u64 = 9;
const ATTRIBUTE_GROUPS: u64 = 10;
const CONSTANTS: u64 = 11;
const FUNCTION: u64 = 12;
const METADATA: u64 = 15;
const TYPES: u64 = 17;
const USE_LIST: u64 = 18;

const MOST_FOR_A_PASS: usize = 150;
const PIPELINES: [&str; 4] =
    ["--rewrite", "-O", "-passes=check-nan", "-passes=pixel-hit<rt-width=8;num-pixels=64>"];

#[test]
fn plain_and_debug_builds_are_written_in_dxcs_dialect() {
    let folder = scratch("dialect-cases");
    let mut builds = hlsl::compile(&hlsl::sources("roundtrip"));
    builds.extend(debug_builds("roundtrip", &folder));
    assert_same_dialect(&builds, &hlsl::compile(&hlsl::sources("")), &folder);
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_is_written_in_dxcs_dialect() {
    assert_same_dialect(&corpus(), &hlsl::compile(&hlsl::sources("")), &scratch("dialect-corpus"));
}

/// Requires that outputs have only the habits that DXC shows in the `inputs` and in more `samples`,
/// and that a rewritten module has just the abbreviations and the order of metadata that it had.
fn assert_same_dialect(inputs: &[PathBuf], samples: &[PathBuf], folder: &Path) {
    let mut known = Habits::new();
    for path in inputs.iter().chain(samples) {
        for (_, module) in modules(path).iter().filter(|(_, module)| is_from_dxc(module)) {
            note_module(module, path, &mut known);
        }
    }

    let (mut ours, mut compared) = (Habits::new(), 0);
    for (index, pipeline) in PIPELINES.into_iter().enumerate() {
        let folder = folder.join(index.to_string());
        // Passes cost far more than they add, so each takes a share of a large set.
        let share = if index == 0 { 1 } else { inputs.len().div_ceil(MOST_FOR_A_PASS) };
        let inputs: Vec<_> = inputs.iter().skip(index % share).step_by(share).collect();
        // A pass may refuse a shader, but that leaves no output to go unchecked.
        dxil_opt().args(&inputs).args([pipeline, "-o"]).arg(&folder).output().unwrap();
        for input in inputs {
            let output = counterpart(input, &folder, "dxil");
            if index > 0 && !fs::read(&output).is_ok_and(|bytes| bytes != fs::read(input).unwrap())
            {
                continue;
            }
            let old = modules(input);
            for (part, module) in modules(&output) {
                let old = old.iter().find(|(name, _)| *name == part).map(|(_, old)| old).unwrap();
                if part != FourCc::STAT || is_from_dxc(old) {
                    note_module(&module, &output, &mut ours);
                }
                if index == 0 && is_from_dxc(old) {
                    assert_eq!(definitions(&module), definitions(old), "{part} of {output:?}");
                    assert_eq!(
                        metadata_codes(&module),
                        metadata_codes(old),
                        "{part} of {output:?}"
                    );
                    compared += 1;
                }
            }
        }
    }
    assert!(compared >= inputs.len() / 2, "only {compared} modules are DXC's");
    ours.retain(|habit, _| !known.contains_key(habit));
    assert!(ours.is_empty(), "DXC never writes these: {ours:#?}");
}

fn modules(path: &Path) -> Vec<(FourCc, Block)> {
    let container = Container::parse(&fs::read(path).unwrap()).unwrap();
    let module = |part| Some((part, Block::of_module(container.program(part).ok()?.bitcode)));
    [FourCc::DXIL, FourCc::ILDB, FourCc::STAT].into_iter().filter_map(module).collect()
}

/// Mesa has a writer of its own, and says so in `llvm.ident`.
fn is_from_dxc(module: &Block) -> bool {
    let mesa = b"Mesa".map(u64::from);
    !module
        .blocks(METADATA)
        .flat_map(Block::records)
        .any(|record| record.operands.starts_with(&mesa))
}

/// Each abbreviation that the module defines, with its exact widths.
fn definitions(block: &Block) -> Vec<String> {
    let of_item = |item: &Item| match item {
        // The count of values sets a width here, and LLVM 16 makes more from debug info.
        Item::Definition(fields) if block.id == CONSTANTS => vec![shape(fields)],
        Item::Definition(fields) => vec![format!("block {}: {fields:?}", block.id)],
        Item::Block(inner) => definitions(inner),
        Item::Record(_) => Vec::new(),
    };
    block.items.iter().flat_map(of_item).collect()
}

fn metadata_codes(module: &Block) -> Vec<u64> {
    module.blocks(METADATA).take(1).flat_map(Block::records).map(|record| record.code).collect()
}

/// Each way of writing something, with a file that shows it.
type Habits = BTreeMap<String, PathBuf>;

fn note_module(module: &Block, path: &Path, habits: &mut Habits) {
    let mut note = |habit: String| _ = habits.entry(habit).or_insert_with(|| path.to_owned());
    note_block(module, "", &mut note);

    let globals = module.records().filter(|record| matches!(record.code, 7 | 8)).count();
    for constants in module.blocks(CONSTANTS) {
        let values = globals + constants.records().filter(|record| record.code != 1).count();
        let element = Field::Fixed((values.ilog2() + 1).into());
        let fits = matches!(&constants.items[0], Item::Definition(fields) if fields[2] == element);
        note(format!("an aggregate's elements are as wide as the count of values: {fits}"));
    }

    let counts_up = |block: &Block, first| {
        block.records().zip(first..).all(|(record, id)| record.operands[0] == id)
    };
    for groups in module.blocks(ATTRIBUTE_GROUPS) {
        note(format!("attribute groups have no gaps: {}", counts_up(groups, 1)));
        for group in groups.records() {
            note(format!("an attribute group is empty: {}", group.operands.len() == 2));
        }
    }
    for list in module.blocks(ATTRIBUTE_LISTS).flat_map(Block::records) {
        note(format!("an attribute list is empty: {}", list.operands.is_empty()));
    }
    let [nodes, kinds] = module.blocks(METADATA).collect::<Vec<_>>()[..] else {
        panic!("{path:?} does not have two blocks of metadata");
    };
    note(format!("kinds have no gaps: {}", counts_up(kinds, 0)));
    // Only debug info has cycles that pass through several nodes.
    let has_debug_info = nodes.records().any(|record| record.code > 11);
    for (record, number) in
        nodes.records().zip(1..).filter(|(record, _)| matches!(record.code, 3 | 5))
    {
        if record.operands.iter().any(|&operand| operand > number) {
            note(format!("node {} refers forward; debug info: {has_debug_info}", record.code));
        }
    }
}

fn note_block(block: &Block, outer: &str, note: &mut impl FnMut(String)) {
    let place = format!("{outer}/{}", block.id);
    note(format!("{place} has IDs of {} bits; empty: {}", block.id_width, block.items.is_empty()));
    let mut previous = String::new();
    let mut seen = Vec::new();
    for item in &block.items {
        let kind = match item {
            // Readers skip these, and we write none.
            Item::Block(inner) if inner.id == USE_LIST => continue,
            Item::Block(inner) => {
                note_block(inner, &place, note);
                format!("block {}", inner.id)
            }
            Item::Definition(fields) => {
                note(format!("{place} defines {}", shape(fields)));
                "a definition".to_owned()
            }
            Item::Record(record) => {
                let length =
                    has_fixed_length(block.id, record.code).then_some(record.operands.len());
                let form = (record.code, &record.abbreviation, length);
                if !seen.contains(&form) {
                    note(format!(
                        "{place} record {} as {}, length {length:?}",
                        form.0,
                        shape(form.1)
                    ));
                    seen.push(form);
                }
                if block.id == MODULE { format!("record {}", record.code) } else { String::new() }
            }
        };
        if kind != previous {
            note(format!("{place} has [{previous}] then [{kind}]"));
            previous = kind;
        }
    }
}

/// An abbreviation without its fixed widths, most of which depend on the module's size.
fn shape(fields: &[Field]) -> String {
    let any_width =
        |&field: &Field| if let Field::Fixed(_) = field { Field::Fixed(0) } else { field };
    format!("{:?}", fields.iter().map(any_width).collect::<Vec<_>>())
}

/// Whether the record holds no list, so that its length tells which fields it has.
fn has_fixed_length(block: u64, code: u64) -> bool {
    match block {
        MODULE => matches!(code, 1 | 7 | 8),
        CONSTANTS => matches!(code, 1..=4 | 6 | 10 | 11),
        FUNCTION => !matches!(code, 12 | 16 | 34 | 43),
        METADATA => matches!(code, 2 | 7 | 13..=28 | 31),
        TYPES => !matches!(code, 18..=21),
        _ => false,
    }
}
