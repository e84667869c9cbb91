//! How the time and the memory of decoding grow with the number of prints.

use std::fs;
use std::process::Command;

use crate::measure::{best_of, peak_megabytes, processor_seconds};
use crate::print_heading;
use crate::support::{Run, convert, dxil_decode, hlsl, repository, scratch};

const THREADS_IN_GROUP: u32 = 250;

pub fn growth(runs: u32) {
    print_heading("Decoding prints to JSON", &["Prints", "Log, MB", "ms", "Peak MB"]);
    let [small, large] = [125_000, 1_000_000].map(|prints| {
        let (size, decoder) = decoder_of(prints);
        let [seconds, peak] =
            best_of(runs, || [processor_seconds(&decoder), peak_megabytes(&decoder)]);
        println!("| {prints} | {:.0} | {:.0} | {peak:.0} |", size as f64 / 1e6, seconds * 1e3);
        [seconds, peak]
    });
    println!("| 8 times | | {:.1} | {:.1} |", large[0] / small[0], large[1] / small[1]);
    println!("\nEach log has the size that an overflow asked for. Goal: about 8 times or less.");
    scratch("prints");
}

/// Overflows the default log, and fills one of the size that the decoder asks for. Returns that
/// size, and the command that decodes it.
fn decoder_of(prints: u32) -> (u64, Command) {
    let original = hlsl::compile(&[repository("benches/ratios/shaders/prints.hlsl")]);
    let folder = scratch("prints");
    let [log, manifest, json] = ["log.bin", "manifest.jsonl", "log.json"].map(|it| folder.join(it));
    let mut decoder = dxil_decode();
    decoder.arg("log").arg(&log).arg("--manifest").arg(&manifest).arg("-o").arg(&json);
    let mut warnings_at = |size: u64| {
        let flags =
            [format!("-passes=printf<size={size}>"), format!("--manifest={}", manifest.display())];
        let mut command = Command::new(repository("scripts/execute"));
        command.args(convert(&original, &flags.each_ref().map(String::as_str), &folder));
        command.arg(format!("--dispatch={}", prints / THREADS_IN_GROUP));
        command.arg(format!("--buffer=u0:65001=zero:{size}"));
        command.arg(format!("--read=u0:65001={}", log.display())).succeeds();
        decoder.succeeds().stderr
    };
    let warning = warnings_at(4 << 20);
    let size = warning.split('`').find_map(|it| it.strip_prefix("size=")?.parse().ok());
    let size = size.expect("a size that would have sufficed");
    assert_eq!(warnings_at(size), "");
    let texts = fs::read_to_string(json).expect("reading the JSON").matches("\"thread ").count();
    assert_eq!(texts, prints as usize);
    (size, decoder)
}
