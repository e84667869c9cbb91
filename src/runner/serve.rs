//! The worker's end: answer inputs until the parent hangs up.

use std::iter::{self, Peekable};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{env, io, panic, process, thread};

use super::protocol::{self, Answer, Order, Progress, Reply, Request, Setup, VERSION, WORKER_FLAG};
use crate::llvm::{STACK_BYTES, crash_quietly};
use crate::pipeline::describe;
use crate::{Error, Output, Pipeline, Result, Settings};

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
    crash_quietly();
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
    let frames = iter::from_fn(|| protocol::receive(&mut requests, &mut Vec::new()).ok());
    let mut jobs = frames.flat_map(jobs_in).peekable();
    while let Some((request, inputs)) = jobs.next() {
        IS_BUSY.store(true, Ordering::Relaxed);
        match (&pipeline, request) {
            (Err(message), _) => conclude(Err(Error::Pipeline(message.clone())))?,
            (Ok(pipeline), Request::Permutation { index, names }) => {
                let name = |position: usize| Some(names.as_ref()?.get(position)?.as_str());
                let named = inputs.iter().enumerate().map(|(at, bytes)| (name(at), &bytes[..]));
                let (named, is_state) = (Vec::from_iter(named), names.is_some());
                pipeline.run_permutations(&named, is_state, &setup.settings, index, |outputs| {
                    conclude(outputs.map(pack)).ok()?;
                    next_permutation(&mut jobs, &names, &inputs)
                });
            }
            (Ok(pipeline), request) => {
                let inputs = Vec::from_iter(inputs.iter().map(Vec::as_slice));
                conclude(answer(request, &inputs, pipeline, &setup.settings))?;
            }
        }
    }
    Ok(())
}

/// A request, with its inputs.
type Job = (Request, Vec<Vec<u8>>);

fn jobs_in((orders, payload): (Vec<Order>, Vec<u8>)) -> Vec<Job> {
    let mut rest = &payload[..];
    let mut take = |size| rest.split_off(..size).map(Vec::from);
    let job = |(request, sizes): Order| (request, sizes.into_iter().map_while(&mut take).collect());
    orders.into_iter().map(job).collect()
}

/// Takes the next job if it is another permutation of the same inputs.
fn next_permutation(
    jobs: &mut Peekable<impl Iterator<Item = Job>>,
    names: &Option<Vec<String>>,
    inputs: &[Vec<u8>],
) -> Option<usize> {
    match jobs.peek()? {
        &(Request::Permutation { index, names: ref next_names }, ref next_inputs)
            if next_names == names && next_inputs == inputs =>
        {
            jobs.next();
            IS_BUSY.store(true, Ordering::Relaxed);
            Some(index)
        }
        _ => None,
    }
}

fn conclude(result: Result<(Answer, Vec<u8>)>) -> io::Result<()> {
    IS_BUSY.store(false, Ordering::Relaxed);
    match result {
        Ok((answer, bytes)) => reply(Progress::Done(answer), &bytes),
        Err(Error::NotApplicable(message)) => reply(Progress::NotApplicable(message), &[]),
        Err(Error::Invalid(faults)) => reply(Progress::Invalid(faults), &[]),
        Err(error) => reply(Progress::Rejected(error.to_string()), &[]),
    }
}

fn answer(
    request: Request,
    inputs: &[&[u8]],
    pipeline: &Pipeline,
    settings: &Settings,
) -> Result<(Answer, Vec<u8>)> {
    let first = inputs.first().copied().unwrap_or_default();
    let outputs = match request {
        Request::Run => vec![pipeline.run(first, settings)?],
        Request::RunOnState { names } => {
            let named: Vec<_> =
                names.iter().map(String::as_str).zip(inputs.iter().copied()).collect();
            pipeline.run_on_state(&named, settings)?
        }
        Request::Permutation { .. } => unreachable!("`serve` answers it"),
        Request::MeshInterface { entry } => {
            let interface = describe::mesh_interface(first, entry.as_deref())?;
            return Ok((Answer::MeshInterface(interface), Vec::new()));
        }
        Request::Reflection => {
            return Ok((Answer::Reflection(describe::reflection(first)?.into()), Vec::new()));
        }
        Request::NanSites => {
            return Ok((Answer::NanSites(describe::nan_sites(first)?), Vec::new()));
        }
    };
    Ok(pack(outputs))
}

fn pack(outputs: Vec<Output>) -> (Answer, Vec<u8>) {
    let (reports, bytes): (_, Vec<_>) =
        outputs.into_iter().map(|it| ((it.report, it.bytes.len()), it.bytes)).unzip();
    (Answer::Outputs(reports), bytes.concat())
}

fn reply(progress: Progress, payload: &[u8]) -> io::Result<()> {
    let resident_bytes = memory_stats::memory_stats().map_or(0, |used| used.physical_mem as u64);
    protocol::send(&mut io::stdout().lock(), &Reply { resident_bytes, progress }, payload)
}
