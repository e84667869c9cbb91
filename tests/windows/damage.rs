//! Workers contain accidents on Windows too.

use std::fs;

use fastrand::Rng;

use crate::support::damage::damage;
use crate::support::{Run, assert_mentions, hlsl};
use crate::{COUNT, Desk};

#[test]
fn a_thousand_damaged_files_each_get_an_output_or_a_named_error() {
    const FILES: usize = 1000;
    let desk = Desk::new();
    let originals = hlsl::compile(&hlsl::sources("pixel-hit"));
    let mut random = Rng::with_seed(11);
    let names: Vec<_> = (0..FILES).map(|index| format!("{index:04}.dxil")).collect();
    for name in &names {
        let original = fs::read(random.choice(&originals).unwrap()).unwrap();
        desk.write(&format!("in/{name}"), damage(original, &mut random));
    }
    let mut command = desk.exe(r"in\*.dxil --rewrite -j2 -o out --report report.jsonl");
    let stderr = command.arg(COUNT).exits_with(1).stderr;

    let report = desk.report("report.jsonl");
    assert_eq!(report.len(), FILES);
    let mut written = Vec::new();
    for (name, line) in names.iter().zip(&report) {
        match line["error"].as_str() {
            Some(error) => assert!(stderr.contains(&format!(r"error: in\{name}: ")), "{error}"),
            None => written.push(name.clone()),
        }
    }
    assert_eq!(desk.files("out"), written);
    let crashed = stderr.matches("crashed its worker").count();
    println!(
        "{} outputs, {} errors, {crashed} of them crashes",
        written.len(),
        FILES - written.len()
    );
    assert!(!written.is_empty() && !stderr.contains("panicked"), "{stderr}");
}

#[test]
fn a_crash_and_the_memory_limit_fail_one_input() {
    let desk = Desk::new();
    desk.write_nested("deep.ll", 2_000_000);
    let stderr = desk.exe("deep.ll pixel.dxil -j1 -o out").arg(COUNT).exits_with(1).stderr;
    assert_mentions(&stderr, &["error: deep.ll: ", "nest"]);
    assert_eq!(desk.read("out/pixel.dxil"), desk.counted());

    let stderr = desk.exe("pixel.dxil -S --max-memory 1").exits_with(1).stderr;
    assert_mentions(&stderr, &["pixel.dxil: needs more than the memory limit of 1 MiB"]);
}
