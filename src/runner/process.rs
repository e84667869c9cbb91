//! The parent's end of one worker process.

use std::io::{self, BufReader, PipeReader};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{env, thread};

use super::protocol::{self, Progress, Reply, Setup, VERSION, WORKER_FLAG};
use super::{Failure, Limits, MIB};
use crate::Output;

/// A worker that holds more than this after an input is replaced, so memory cannot pile up.
const RETIREMENT_BYTES: u64 = 128 * MIB;
const PIPE_BUFFER_BYTES: usize = 64 << 10;

pub struct Process {
    child: Arc<Watched>,
    requests: ChildStdin,
    replies: BufReader<PipeReader>,
    /// Starts and stops the watchdog's clock, in turn.
    clock: Sender<()>,
    limits: Limits,
    is_reusable: bool,
}

impl Process {
    pub fn start(program: &Path, setup: &Setup, limits: Limits) -> io::Result<Self> {
        if env::args_os().nth(1).is_some_and(|argument| argument == WORKER_FLAG) {
            return Err(io::Error::other("a worker's `main` must call `serve_if_worker` first"));
        }
        let (replies, reply_end) = io::pipe()?;
        let mut child = Command::new(program)
            .args([WORKER_FLAG, VERSION])
            .stdin(Stdio::piped())
            .stdout(reply_end.try_clone()?)
            .stderr(reply_end)
            .spawn()?;
        let requests = child.stdin.take().expect("standard input is piped");
        let child = Arc::new(Watched { child: Mutex::new(child), timed_out: false.into() });
        let (clock, clock_end) = mpsc::channel();
        let mut process = Self {
            child: Arc::clone(&child),
            requests,
            replies: BufReader::with_capacity(PIPE_BUFFER_BYTES, replies),
            clock,
            limits,
            is_reusable: true,
        };
        thread::Builder::new().spawn(move || child.enforce(limits.time, &clock_end))?;
        protocol::send(&mut process.requests, setup, &[])?;
        Ok(process)
    }

    pub fn is_reusable(&self) -> bool {
        self.is_reusable && !self.child.timed_out.load(Ordering::SeqCst)
    }

    pub fn run(&mut self, input: &[u8]) -> Result<Output, Failure> {
        // A watchdog that has hung up has killed the child, and the exchange finds that out.
        let _ = self.clock.send(());
        let result = self.exchange(input);
        let _ = self.clock.send(());
        result
    }

    fn exchange(&mut self, input: &[u8]) -> Result<Output, Failure> {
        self.is_reusable = false;
        // If the child has died, reading finds that out too, and gets its last words.
        let _ = protocol::send(&mut self.requests, &(), input);
        let mut printed = Vec::new();
        loop {
            let (Reply { resident_bytes, progress }, bytes) =
                protocol::receive(&mut self.replies, &mut printed)
                    .map_err(|_| self.cause_of_death(&printed))?;
            if resident_bytes.div_ceil(MIB) > self.limits.memory_mib {
                return Err(Failure::OutOfMemory { limit_mib: self.limits.memory_mib });
            }
            let result = match progress {
                Progress::Busy => continue,
                Progress::NotApplicable(message) => Err(Failure::NotApplicable(message)),
                Progress::Rejected(message) => Err(Failure::Rejected(message)),
                Progress::Done(mut report) => {
                    report.printed.push_str(&String::from_utf8_lossy(&printed));
                    Ok(Output { bytes, report: *report })
                }
            };
            self.is_reusable = resident_bytes <= RETIREMENT_BYTES;
            return result;
        }
    }

    fn cause_of_death(&self, printed: &[u8]) -> Failure {
        let status = self.child.end().map_or_else(|error| error.to_string(), |s| s.to_string());
        if self.child.timed_out.load(Ordering::SeqCst) {
            return Failure::TimedOut(self.limits.time);
        }
        let printed = String::from_utf8_lossy(printed);
        let mut words: Vec<_> = printed.trim().lines().rev().take(2).map(str::trim).collect();
        words.push(&status);
        words.reverse();
        Failure::Crashed(words.join("; "))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // A worker owns no file, so there is nothing for it to finish.
        let _ = self.child.end();
    }
}

/// A child that both its owner and the watchdog thread can end.
struct Watched {
    child: Mutex<Child>,
    timed_out: AtomicBool,
}

impl Watched {
    fn end(&self) -> io::Result<ExitStatus> {
        let mut child = self.child.lock().unwrap_or_else(PoisonError::into_inner);
        child.kill()?;
        child.wait()
    }

    /// Ends the child when the clock runs for longer than `limit`.
    fn enforce(&self, limit: Duration, clock: &Receiver<()>) {
        // Waiting in slices charges a suspended program (Ctrl-Z) only one of them.
        const SLICES: u32 = 16;
        while clock.recv().is_ok() {
            let slice_passes =
                |_| clock.recv_timeout(limit / SLICES) == Err(RecvTimeoutError::Timeout);
            if (0..SLICES).all(slice_passes) {
                self.timed_out.store(true, Ordering::SeqCst);
                let _ = self.end();
                return;
            }
        }
    }
}
