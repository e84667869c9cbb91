//! Specialising an uber-shader in every way, beside compiling it in every way.

use std::path::Path;

use crate::measure::{best_of, milliseconds, processor_seconds};
use crate::print_heading;
use crate::support::{Run, files_under, hlsl, instruction_count, msdxc, repository, scratch, uber};

pub fn against_dxc(runs: u32) {
    let [compiled, specialized] = &["compiled", "specialized"].map(scratch);
    // What DXC takes for next to nothing is Wine's start, which is not its fault.
    let trivial = repository("tests/cli/pixel.hlsl");
    let mut start = msdxc::command("compile");
    start.arg(scratch("start").join("out.dxil")).arg("--");
    start.args(hlsl::dxc_arguments(&trivial).expect("a `// dxc:` line").split(' ')).arg(trivial);
    start.succeeds();

    let [dxc, start, ours, one, all] = best_of(runs, || {
        let with_jobs = |jobs: &[&str]| {
            let mut command = uber::specialize(&scratch("specialized"));
            command.args(jobs);
            command
        };
        let elapsed = |jobs| {
            let mut command = with_jobs(jobs);
            milliseconds(|| drop(command.succeeds())) / 1e3
        };
        let [dxc, start] = [&uber::compile(compiled), &start].map(processor_seconds);
        [dxc, start, processor_seconds(&with_jobs(&["-j1"])), elapsed(&["-j1"]), elapsed(&[])]
    });
    let dxc = dxc - start;
    let [their_size, our_size] = [compiled, specialized].map(|folder| instructions_in(folder));
    let columns = ["DXC", "-j1", "DXC ÷ -j1", "-j1 ÷ all cores", "DXC's instructions", "Ours"];
    print_heading(&format!("{} permutations, in seconds", uber::COUNT), &columns);
    println!(
        "| {dxc:.2} | {ours:.2} | {:.1} | {:.2} | {their_size} | {our_size} |\n\n\
         The first two are the processor time of whole runs that write files, with our worker and \
         less Wine's start; the fourth compares elapsed times.\n\
         Goals: DXC ÷ -j1 at least 10, and no more instructions than DXC's.",
        dxc / ours,
        one / all
    );
}

fn instructions_in(folder: &Path) -> usize {
    let files = files_under(folder, "dxil");
    assert_eq!(files.len(), uber::COUNT as usize);
    msdxc::disassemble(&files).iter().map(|listing| instruction_count(listing)).sum()
}
