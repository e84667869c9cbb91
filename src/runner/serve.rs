//! The worker's end: answer inputs until the parent hangs up.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{env, io, panic, process, thread};

use super::protocol::{self, Progress, Reply, Setup, VERSION, WORKER_FLAG};
use crate::{Error, Pipeline, Result};

/// LLVM recurses on nested types and constants, and a main thread on Windows has only 1 MiB.
const STACK_BYTES: usize = 64 << 20;
const HEARTBEAT: Duration = Duration::from_millis(50);

static IS_BUSY: AtomicBool = AtomicBool::new(false);

/// Serves a [`Worker`](super::Worker) and exits if this process was started as one; else returns.
///
/// Call it first in `main` to use [`std::env::current_exe`] as the worker's program. `parse` makes
/// the pipeline from its text: [`Pipeline::parse`], or a function that adds passes of your own.
pub fn serve_if_worker(parse: fn(&str) -> Result<Pipeline>) {
    let mut arguments = env::args_os().skip(1);
    if arguments.next().is_none_or(|argument| argument != WORKER_FLAG) {
        return;
    }
    if arguments.next().is_none_or(|version| version != VERSION) {
        eprintln!("the worker is dxil-opt {VERSION}, but its parent is not");
        process::exit(1);
    }
    panic::set_hook(Box::new(|panic| {
        let _ = reply(Progress::Panicked(panic.to_string().replacen('\n', " ", 1)), &[]);
        process::exit(1);
    }));
    // Ctrl-C reaches the workers too. Dying of it would look like a crash, so leave it to the parent.
    let _ = ctrlc::set_handler(|| ());
    let server = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        // Serving ends only when a pipe closes.
        let _ = serve(parse);
        process::exit(0)
    });
    server.expect("starting a thread");

    // The heartbeat shows the parent the memory in use, and notices when there is no parent.
    loop {
        thread::sleep(HEARTBEAT);
        if IS_BUSY.load(Ordering::Relaxed) && reply(Progress::Busy, &[]).is_err() {
            process::exit(1);
        }
    }
}

fn serve(parse: fn(&str) -> Result<Pipeline>) -> io::Result<()> {
    let mut requests = io::stdin().lock();
    let (setup, _) = protocol::receive::<Setup>(&mut requests, &mut Vec::new())?;
    let pipeline = parse(&setup.pipeline).map_err(|error| error.to_string());
    loop {
        let (lengths, inputs): (Vec<usize>, _) = protocol::receive(&mut requests, &mut Vec::new())?;
        let mut rest = &inputs[..];
        for input in lengths.into_iter().map_while(|length| rest.split_off(..length)) {
            IS_BUSY.store(true, Ordering::Relaxed);
            let result = match &pipeline {
                Ok(pipeline) => pipeline.run(input, &setup.settings),
                Err(message) => Err(Error::Pipeline(message.clone())),
            };
            IS_BUSY.store(false, Ordering::Relaxed);
            match result {
                Ok(output) => reply(Progress::Done(Box::new(output.report)), &output.bytes),
                Err(Error::NotApplicable(message)) => reply(Progress::NotApplicable(message), &[]),
                Err(error) => reply(Progress::Rejected(error.to_string()), &[]),
            }?;
        }
    }
}

fn reply(progress: Progress, payload: &[u8]) -> io::Result<()> {
    let resident_bytes = memory_stats::memory_stats().map_or(0, |used| used.physical_mem as u64);
    protocol::send(&mut io::stdout().lock(), &Reply { resident_bytes, progress }, payload)
}
