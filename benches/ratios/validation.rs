//! What `--validate` adds to a rewrite.

use std::path::Path;

use crate::measure::{best_of, milliseconds};
use crate::print_heading;
use crate::support::{self, Run};

pub fn cost(folder: &Path, runs: u32) {
    print_heading(
        "--validate, in ms a shader",
        &["Shaders", "--rewrite", "With --validate", "Added"],
    );
    let count = support::files_under(folder, "dxil").len();
    let time = |flag: &str| {
        let mut command = support::dxil_opt();
        command.arg(folder).args(["--rewrite", flag, "-j1", "-o"]).arg(support::scratch("outputs"));
        milliseconds(|| drop(command.succeeds())) / count as f64
    };
    let [plain, checked] = best_of(runs, || ["--no-validate", "--validate"].map(time));
    println!("| {count} | {plain:.2} | {checked:.2} | {:.0}% |", (checked / plain - 1.0) * 100.0);
    println!("\nAll the folder's shaders, as a whole process. Goal: at most 25%.");
}
