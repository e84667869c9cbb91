//! Spreads numbered pieces of work over threads, each with a worker process of its own.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::Mutex;
use std::thread;

/// Waking a worker for each shader would cost a good part of what the shader does.
const PIECES_AT_ONCE: usize = 16;

/// Hands shares of `0..count` to `work`, with the state that `start` made for its thread.
pub fn spread<T>(
    count: usize,
    threads: Option<NonZeroUsize>,
    start: impl Fn() -> T + Sync,
    work: impl Fn(&mut T, Range<usize>) + Sync,
) {
    let threads = threads.or_else(|| thread::available_parallelism().ok());
    let threads = threads.map_or(1, NonZeroUsize::get).min(count).max(1);
    let next = Mutex::new(0);
    let take = || {
        let mut next = next.lock().expect("no thread panics");
        // Shares shrink towards the end, so that the threads finish together.
        let share = (count - *next).div_ceil(threads * 4).min(PIECES_AT_ONCE);
        *next += share;
        (share > 0).then(|| *next - share..*next)
    };
    let run = || {
        let mut state = start();
        while let Some(share) = take() {
            work(&mut state, share);
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            scope.spawn(run);
        }
        run();
    });
}
