//! Clocks and scales.

use std::process::Command;
use std::time::Instant;

use crate::support::Run;

/// How many milliseconds `work` takes.
pub fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

/// The least of each figure over `runs` rounds. Rivals share a round, and so any drift in load.
pub fn best_of<const N: usize>(runs: u32, mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    (0..runs).fold([f64::INFINITY; N], |best, _| {
        let figures = round();
        std::array::from_fn(|index| best[index].min(figures[index]))
    })
}

/// The peak resident memory, in MB, of the largest process that `command` starts.
pub fn peak_megabytes(command: &Command) -> f64 {
    usage(command, "%M") * 1024.0 / 1e6
}

/// The processor time of `command` on all its threads, which other load hardly changes.
pub fn processor_seconds(command: &Command) -> f64 {
    usage(command, "%U %S")
}

/// The sum of the figures that GNU time gives for `format`.
fn usage(command: &Command, format: &str) -> f64 {
    let mut timed = Command::new("time");
    timed.args(["--format", format]).arg(command.get_program()).args(command.get_args());
    let stderr = timed.succeeds().stderr;
    let figures = stderr.lines().last().expect("a line of figures").split(' ');
    figures.map(|figure| figure.parse::<f64>().expect("a figure")).sum()
}
