//! Compares shaders by DXC's disassembly of them.

use std::collections::HashMap;
use std::path::PathBuf;

use crate::support::msdxc;

/// How much of a listing has to agree.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// Also the opening comments, which describe the container's other parts.
    Container,
    /// Types, variables, code, attributes and metadata.
    Module,
}

/// Requires that each output is valid, and reads as its original does. Only the hash, the order
/// of declarations, and alignments that the original left implicit may differ.
#[track_caller]
pub fn assert_same(originals: &[PathBuf], outputs: &[PathBuf], extent: Extent) {
    msdxc::assert_valid(outputs);
    let listings = msdxc::disassemble(originals).into_iter().zip(msdxc::disassemble(outputs));
    let differences: Vec<_> = (outputs.iter().zip(listings))
        .filter_map(|(path, (before, after))| {
            let difference = first_difference(&lines(&before, extent), &lines(&after, extent))?;
            Some(format!("{}:\n{difference}", path.display()))
        })
        .collect();
    assert!(
        differences.is_empty(),
        "{} of {} differ:\n{}",
        differences.len(),
        outputs.len(),
        differences.join("\n")
    );
}

fn first_difference(before: &[String], after: &[String]) -> Option<String> {
    assert!(before.iter().any(|line| line.starts_with("target triple")), "not a listing");
    let agree = |old: &str, new: &str| old == new || old == without_alignment(new);
    match before.iter().zip(after).find(|(old, new)| !agree(old, new)) {
        Some((old, new)) => Some(format!("- {old}\n+ {new}")),
        None => (before.len() != after.len())
            .then(|| format!("{} lines became {}", before.len(), after.len())),
    }
}

fn without_alignment(line: &str) -> String {
    let Some((start, rest)) = line.split_once(", align ") else { return line.to_owned() };
    start.to_owned() + rest.trim_start_matches(|digit: char| digit.is_ascii_digit())
}

/// The lines that count, with declarations last and sorted. Attribute groups are numbered in the
/// order of declarations, so they are spelled out.
fn lines(listing: &str, extent: Extent) -> Vec<String> {
    let groups: HashMap<_, _> = (listing.lines())
        .filter_map(|line| line.strip_prefix("attributes ")?.split_once(" = "))
        .collect();
    let spell_out = |line: &str| {
        let words = line
            .split(' ')
            .map(|word| groups.get(word.trim_end_matches(',')).unwrap_or(&word).to_owned());
        words.collect::<Vec<_>>().join(" ")
    };
    let ignored = ["; shader hash:", "; Function Attrs:", "attributes #"];
    let (mut declarations, mut lines): (Vec<_>, Vec<_>) = (listing.lines())
        .filter(|line| !line.is_empty() && !ignored.iter().any(|start| line.starts_with(start)))
        .skip_while(|line| extent == Extent::Module && line.starts_with(';'))
        .map(spell_out)
        .partition(|line| line.starts_with("declare "));
    declarations.sort();
    lines.append(&mut declarations);
    lines
}

#[test]
fn a_changed_operand_attribute_or_alignment_is_a_difference() {
    let listing = "target triple = \"dxil-ms-dx\"\n  store i32 1, i32* @a, align 4\n\
                   declare void @f() #0\nattributes #0 = { readnone }";
    let differs = |old, new| {
        let [before, after] =
            [listing, &listing.replace(old, new)].map(|text| lines(text, Extent::Module));
        first_difference(&before, &after).is_some()
    };
    assert!(!differs("#0", "#1"));
    assert!(differs("i32 1", "i32 2"));
    assert!(differs("readnone", "readonly"));
    assert!(differs("align 4", "align 8"));
    assert!(differs(", align 4", ""));
    assert!(differs("declare void @f() #0", ""));
}
