//! The parent's end of one worker process.

use std::io::{self, BufReader, PipeReader};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{env, thread};

use super::limits::{Failure, Limits, MIB};
use super::protocol::{self, Answer, Order, Progress, Reply, Setup, VERSION, WORKER_FLAG, Work};

/// A worker that holds more than this after an input is replaced, so memory cannot pile up.
const RETIREMENT_BYTES: u64 = 128 * MIB;
const PIPE_BUFFER_BYTES: usize = 64 << 10;

pub struct Process {
    child: Arc<Watched>,
    requests: ChildStdin,
    replies: BufReader<PipeReader>,
    /// Dropping it ends the watchdog.
    _leash: Sender<()>,
    limits: Limits,
    /// How many requests the child has been given and not yet answered.
    unanswered: usize,
    is_reusable: bool,
}

impl Process {
    pub fn start(program: &Path, setup: &Setup, limits: Limits) -> io::Result<Self> {
        if env::args_os().nth(1).is_some_and(|argument| argument == WORKER_FLAG) {
            return Err(io::Error::other("a worker's `main` must call `serve_if_worker` first"));
        }
        let (replies, reply_end) = io::pipe()?;
        let mut child = without_console(program)
            .args([WORKER_FLAG, VERSION])
            .stdin(Stdio::piped())
            .stdout(reply_end.try_clone()?)
            .stderr(reply_end)
            .spawn()?;
        let requests = child.stdin.take().expect("standard input is piped");
        let child = Arc::new(Watched {
            child: Mutex::new(child),
            timed_out: false.into(),
            turns: 0.into(),
        });
        let (leash, leash_end) = mpsc::channel();
        let mut process = Self {
            child: Arc::clone(&child),
            requests,
            replies: BufReader::with_capacity(PIPE_BUFFER_BYTES, replies),
            _leash: leash,
            limits,
            unanswered: 0,
            is_reusable: true,
        };
        thread::Builder::new().spawn(move || child.enforce(limits.time, &leash_end))?;
        protocol::send(&mut process.requests, setup, &[])?;
        Ok(process)
    }

    pub fn is_reusable(&self) -> bool {
        self.is_reusable && !self.child.timed_out.load(Ordering::SeqCst)
    }

    /// The result of the first of the `pending` requests. The child goes on with the others, so
    /// the next call must be given those.
    pub fn run_first(&mut self, pending: &[Work<'_>]) -> Result<(Answer, Vec<u8>), Failure> {
        self.child.turns.fetch_add(1, Ordering::SeqCst);
        let result = self.exchange(pending);
        self.child.turns.fetch_add(1, Ordering::SeqCst);
        result
    }

    fn exchange(&mut self, pending: &[Work<'_>]) -> Result<(Answer, Vec<u8>), Failure> {
        self.is_reusable = false;
        if self.unanswered == 0 {
            let order = |(request, inputs): &Work<'_>| -> Order {
                (request.clone(), inputs.iter().map(|input| input.len()).collect())
            };
            let orders: Vec<_> = pending.iter().map(order).collect();
            let inputs: Vec<_> = pending.iter().flat_map(|(_, inputs)| inputs).copied().collect();
            // If the child has died, reading finds that out too, and gets its last words.
            let _ = protocol::send(&mut self.requests, &orders, &inputs.concat());
            self.unanswered = pending.len();
        }
        self.unanswered -= 1;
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
                Progress::Panicked(message) => return Err(Failure::Panicked(message)),
                Progress::NotApplicable(message) => Err(Failure::NotApplicable(message)),
                Progress::Invalid(faults) => Err(Failure::Invalid(faults)),
                Progress::Rejected(message) => Err(Failure::Rejected(message)),
                Progress::Done(mut answer) => {
                    if let Answer::Outputs(reports) = &mut answer
                        && let Some((report, _)) = reports.first_mut()
                    {
                        report.printed.push_str(&String::from_utf8_lossy(&printed));
                    }
                    Ok((answer, bytes))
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

/// On Windows this keeps Ctrl-C from a worker, and a window from opening for a graphical parent's.
fn without_console(program: &Path) -> Command {
    #[allow(unused_mut, reason = "only Windows changes it")]
    let mut command = Command::new(program);
    #[cfg(windows)]
    {
        const DETACHED_PROCESS: u32 = 8;
        std::os::windows::process::CommandExt::creation_flags(&mut command, DETACHED_PROCESS);
    }
    command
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
    /// Counts the starts and ends of inputs, so it is odd during one. Waking a thread costs more.
    turns: AtomicU64,
}

impl Watched {
    fn end(&self) -> io::Result<ExitStatus> {
        let mut child = self.child.lock().unwrap_or_else(PoisonError::into_inner);
        child.kill()?;
        child.wait()
    }

    /// Ends the child when one input takes longer than `limit`.
    fn enforce(&self, limit: Duration, leash: &Receiver<()>) {
        // Waiting in slices charges a suspended program (Ctrl-Z) only one of them.
        const SLICES: u32 = 16;
        let (mut last_turn, mut slices) = (0, 0);
        while leash.recv_timeout(limit / SLICES) == Err(RecvTimeoutError::Timeout) {
            let turn = self.turns.load(Ordering::SeqCst);
            slices = if turn == last_turn && turn % 2 == 1 { slices + 1 } else { 0 };
            last_turn = turn;
            if slices == SLICES {
                self.timed_out.store(true, Ordering::SeqCst);
                let _ = self.end();
                return;
            }
        }
    }
}
