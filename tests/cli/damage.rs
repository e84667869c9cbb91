//! No file can take a batch down, or change what its neighbours become.

use std::fs;
use std::path::PathBuf;

use dxil_opt::container::{Checksum, Container};
use fastrand::Rng;

use crate::support::{self, Run, hlsl};
use crate::{COUNT, Desk};

const DAMAGED_FILES: usize = 10_000;
const DAMAGED_PER_GOOD_FILE: usize = 20;

#[test]
fn ten_thousand_damaged_containers_fail_alone() {
    survive_damage(&hlsl::compile(&hlsl::sources("")));
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_ten_thousand_damaged_containers_fail_alone() {
    // Size adds time but no new kind of damage.
    let mut originals = support::corpus();
    originals.retain(|path| fs::metadata(path).unwrap().len() < 12 << 10);
    survive_damage(&originals);
}

fn survive_damage(originals: &[PathBuf]) {
    let desk = Desk::new();
    let originals: Vec<_> = originals.iter().map(|path| fs::read(path).unwrap()).collect();
    let mut random = Rng::with_seed(7);
    let (mut all, mut good) = (Vec::new(), Vec::new());
    for index in 0..DAMAGED_FILES {
        let original = random.choice(&originals).unwrap();
        if index % DAMAGED_PER_GOOD_FILE == 0 {
            good.push(format!("in/{index}-good.dxil"));
            all.extend(good.last().cloned());
            desk.write(good.last().unwrap(), original);
        }
        all.push(format!("in/{index}.dxil"));
        desk.write(all.last().unwrap(), damage(original.clone(), &mut random));
    }

    let run = |name: &str, inputs: &[String]| {
        desk.write("inputs.rsp", inputs.join("\n"));
        let mut command = desk.dxil_opt(&format!("@inputs.rsp -o {name} --report {name}.jsonl"));
        command.args([COUNT, "--rewrite"]);
        command
    };
    // A few sound shaders are refused by design, so the status of this run is either.
    run("alone", &good).output().unwrap();
    let stderr = run("out", &all).exits_with(1).stderr;

    let report = desk.report("out.jsonl");
    assert_eq!(report.len(), all.len());
    let mut written = 0;
    for (input, line) in all.iter().zip(&report) {
        assert_eq!(line["input"], *input);
        let output = fs::read(desk.path(input.replace("in/", "out/"))).ok();
        assert_eq!(output.is_none(), line["status"] == "failed", "{line}");
        if let Some(error) = line["error"].as_str() {
            assert!(stderr.contains(&format!("error: {input}: {error}")), "{line}");
            assert!(!error.contains("panicked"), "{line}");
        }
        if line["status"] == "changed" {
            assert_eq!(Checksum::of(output.as_ref().unwrap()), Ok(Checksum::Signed), "{line}");
        }
        if input.ends_with("-good.dxil") {
            assert!(output == fs::read(desk.path(input.replace("in/", "alone/"))).ok(), "{line}");
        }
        written += usize::from(output.is_some());
    }
    assert_eq!(desk.files("out").len(), written);
    assert!(desk.files("alone").len() > good.len() * 9 / 10);
    fs::remove_dir_all(&desk.0).unwrap();
}

fn damage(mut bytes: Vec<u8>, random: &mut Rng) -> Vec<u8> {
    let length = bytes.len();
    match random.u8(0..8) {
        0 => bytes.truncate(random.usize(..length)),
        1 | 2 => {
            let offset = random.choice(size_and_count_fields(&bytes)).unwrap();
            let truth = word_at(&bytes, offset);
            let lies = [0, 1, truth.wrapping_sub(1), truth.wrapping_add(4), 1 << 31, u32::MAX];
            bytes[offset..][..4].copy_from_slice(&random.choice(lies).unwrap().to_le_bytes());
        }
        kind => {
            for _ in 0..if kind == 3 { 8 } else { 1 } {
                bytes[random.usize(..length)] ^= 1 << random.u8(..8);
            }
        }
    }
    // A sound checksum around the damage shows that nothing relies on the checksum.
    match Container::parse(&bytes) {
        Ok(container) if random.bool() => container.to_bytes(),
        _ => bytes,
    }
}

/// The offsets of the header's size and count, the part table, and the first words of each part.
fn size_and_count_fields(container: &[u8]) -> Vec<usize> {
    let table = (0..word_at(container, 28) as usize).map(|index| 32 + 4 * index);
    let parts = table.clone().map(|entry| word_at(container, entry) as usize);
    let in_parts = parts.flat_map(|part| (1..10).map(move |word| part + 4 * word));
    let fields = [24, 28].into_iter().chain(table).chain(in_parts);
    fields.filter(|offset| offset + 4 <= container.len()).collect()
}

fn word_at(bytes: &[u8], offset: usize) -> u32 {
    u32::from_le_bytes(*bytes[offset..].first_chunk().unwrap())
}
