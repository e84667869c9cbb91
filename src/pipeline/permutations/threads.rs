//! Makes all the permutations in this process, on all cores.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use super::Permuted;
use crate::llvm::STACK_BYTES;
use crate::pipeline::{Output, Pipeline, Settings};
use crate::{Error, Result};

impl Pipeline {
    /// Does what [`Self::run`] does for each of [`Self::permutations`], on [`Settings::threads`]
    /// threads. `progress` is told on this thread how many are done, and of how many; if it breaks,
    /// the call fails.
    ///
    /// ```no_run
    /// use std::ops::ControlFlow;
    ///
    /// let pipeline = dxil_opt::Pipeline::parse("specialize<useFog={0,1};flags&8={0,8}>")?;
    /// let uber = std::fs::read("uber.dxil")?;
    /// for each in pipeline.permute(&uber, &Default::default(), |_, _| ControlFlow::Continue(()))? {
    ///     std::fs::write(format!("uber.{}.dxil", each.permutation.name), each.result?.bytes)?;
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn permute(
        &self,
        input: &[u8],
        settings: &Settings,
        progress: impl FnMut(usize, usize) -> ControlFlow<()>,
    ) -> Result<Vec<Permuted>> {
        let only = |Permuted { permutation, result, identical_to }: Permuted<Vec<Output>>| {
            Permuted { permutation, result: result.map(|mut it| it.swap_remove(0)), identical_to }
        };
        Ok(self
            .spread(&[(None, input)], false, settings, progress)?
            .into_iter()
            .map(only)
            .collect())
    }

    /// Like [`Self::permute`], for what [`Self::run_on_state`] does. Two permutations are identical
    /// if all their stages are.
    pub fn permute_state(
        &self,
        inputs: &[(&str, &[u8])],
        settings: &Settings,
        progress: impl FnMut(usize, usize) -> ControlFlow<()>,
    ) -> Result<Vec<Permuted<Vec<Output>>>> {
        let inputs: Vec<_> = inputs.iter().map(|&(name, bytes)| (Some(name), bytes)).collect();
        self.spread(&inputs, true, settings, progress)
    }

    fn spread(
        &self,
        inputs: &[(Option<&str>, &[u8])],
        is_state: bool,
        settings: &Settings,
        mut progress: impl FnMut(usize, usize) -> ControlFlow<()>,
    ) -> Result<Vec<Permuted<Vec<Output>>>> {
        let (count, taken) = (self.table.count(), AtomicUsize::new(0));
        let threads = settings.threads.or_else(|| thread::available_parallelism().ok());
        let take = || Some(taken.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < count);
        let mut results = Vec::new();
        thread::scope(|scope| {
            // Leaving early closes the channel, which ends the threads.
            let (sender, finished) = mpsc::channel();
            for _ in 0..threads.map_or(1, NonZeroUsize::get).min(count) {
                let sender = sender.clone();
                let work = move || {
                    let Some(mut index) = take() else { return };
                    self.run_permutations(inputs, is_state, settings, index, |result| {
                        sender.send((index, result)).ok()?;
                        index = take()?;
                        Some(index)
                    });
                };
                let started =
                    thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
                started.map_err(|it| Error::Refused(format!("cannot start a thread: {it}")))?;
            }
            drop(sender);
            for result in finished {
                results.push(result);
                if progress(results.len(), count).is_break() {
                    return Err(Error::Refused("cancelled by the caller".into()));
                }
            }
            Ok(())
        })?;
        results.sort_by_key(|&(index, _)| index);

        let twins = twins(results.iter().map(|(_, result)| result.as_deref().ok()));
        let describe = |((index, result), identical_to)| Permuted {
            permutation: self.table.permutation(index),
            result,
            identical_to,
        };
        Ok(results.into_iter().zip(twins).map(describe).collect())
    }
}

/// For each permutation, the first before it that has its bytes, if it has any.
fn twins<'a>(results: impl Iterator<Item = Option<&'a [Output]>>) -> Vec<Option<usize>> {
    let mut firsts = HashMap::new();
    let twin = |(index, outputs): (usize, Option<&'a [Output]>)| {
        let bytes = Vec::from_iter(outputs?.iter().map(|output| &output.bytes[..]));
        let has_bytes = bytes.iter().any(|it| !it.is_empty());
        Some(*firsts.entry(bytes).or_insert(index)).filter(|&first| has_bytes && first != index)
    };
    results.enumerate().map(twin).collect()
}
