//! No file can take a batch down, or change what its neighbours become.

use std::fs;
use std::path::PathBuf;

use dxil_opt::container::Checksum;
use fastrand::Rng;

use crate::support::damage::damage;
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
