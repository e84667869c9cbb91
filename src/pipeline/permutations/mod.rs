//! One input, and an output for each combination of the values in braces.
//!
//! `choices` reads the values, `table` combines them, and `threads` spreads the combinations over
//! cores. Each runs the whole pipeline on a copy of the parsed module, and so gives the bytes that
//! a run with only its values does.

mod choices;
mod table;
mod threads;

use inkwell::context::Context;
use serde::{Serialize, Serializer};
pub(super) use table::Table;

use self::table::Axis;
use super::logging::Logging;
use super::run::{Parsed, Run};
use super::step::Step;
use super::{Output, Pipeline, Settings};
use crate::pass::Options;
use crate::{Error, Result};

/// A context frees the metadata of a copy only when it ends, so it must not serve too many.
const COPIES_OF_ONE_PARSE: usize = 256;

/// One combination of a pipeline's choices.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Permutation {
    /// Its place among them all, from 0. The last choice in the text changes fastest.
    pub index: usize,
    /// A name for a file on any system, such as `useFog-0.flags@8-8`.
    pub name: String,
    /// Each target that has choices, and its value here, as the text spells them.
    #[serde(serialize_with = "as_object")]
    pub values: Vec<(String, String)>,
}

impl Permutation {
    /// The most that one pipeline may have.
    pub const LIMIT: usize = 16_384;
}

fn as_object<S: Serializer>(pairs: &[(String, String)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}

/// What became of one permutation.
#[derive(Debug)]
#[non_exhaustive]
pub struct Permuted<T = Output> {
    /// Which one it is.
    pub permutation: Permutation,
    /// Its output, or those of a pipeline state. One's failure does not stop the others.
    pub result: Result<T>,
    /// The index of the first permutation before it that has the same bytes.
    pub identical_to: Option<usize>,
}

impl Table {
    /// Takes over the choices among the options of the step with the index `step`, and leaves them
    /// the first of each. Each value is put to `check`, so that a mistake shows before any work.
    pub(super) fn extract(
        &mut self,
        step: usize,
        options: &mut Options,
        check: impl Fn(&Options) -> Result<()>,
    ) -> Result<()> {
        let mut axes = Vec::new();
        for (assignment, (target, text)) in options.assignments().to_vec().into_iter().enumerate() {
            if let Some(values) = choices::parse(&target, &text)? {
                options.set_assignment(assignment, &values[0]);
                axes.push((assignment, values.clone()));
                self.add(Axis { step, assignment, target, values })?;
            }
        }
        for (assignment, values) in axes {
            for value in values.iter().rev() {
                options.set_assignment(assignment, value);
                check(options)?;
            }
        }
        Ok(())
    }
}

impl Pipeline {
    /// Whether the text has choices, as `specialize<useFog={0,1}>` does, and so needs
    /// [`Self::permute`] instead of [`Self::run`].
    pub fn has_choices(&self) -> bool {
        self.table.has_choices()
    }

    /// Every combination of the choices, in order. Without choices there is one.
    pub fn permutations(&self) -> impl ExactSizeIterator<Item = Permutation> {
        (0..self.table.count()).map(|index| self.table.permutation(index))
    }

    pub(super) fn refuse_choices(&self) -> Result<()> {
        if !self.has_choices() {
            return Ok(());
        }
        Err(Error::Pipeline(
            "choices give several outputs, which only the dxil-opt program, `Pipeline::permute` \
             and `dxil_opt_permute` can return"
                .into(),
        ))
    }

    /// Runs the permutation `first`, and hands its outputs to `next`, which names another or none.
    /// Inputs have names if they are a pipeline state.
    pub(crate) fn run_permutations(
        &self,
        inputs: &[(Option<&str>, &[u8])],
        is_state: bool,
        settings: &Settings,
        first: usize,
        mut next: impl FnMut(Result<Vec<Output>>) -> Option<usize>,
    ) {
        let run = self.prepare(settings, is_state);
        let mut wanted = Some(first);
        while wanted.is_some() {
            let contexts: Vec<_> = inputs.iter().map(|_| Context::create()).collect();
            match run.parse(inputs, &contexts).map(Parsed::for_copying) {
                Err(error) => wanted = next(Err(error)),
                Ok(parsed) => {
                    for _ in 0..COPIES_OF_ONE_PARSE {
                        wanted = wanted.and_then(|index| next(self.on_copy(index, &run, &parsed)));
                    }
                }
            }
        }
    }

    fn on_copy(&self, index: usize, run: &Run<'_>, parsed: &Parsed<'_, '_>) -> Result<Vec<Output>> {
        if index >= self.table.count() {
            return Err(Error::Pipeline(format!("there is no permutation {index}")));
        }
        let choose = |(position, step): (usize, &Step)| {
            let own = self.table.values(index).filter(|(axis, _)| axis.step == position);
            step.with_values(own.map(|(axis, value)| (axis.assignment, value)))
        };
        let steps = self.steps.iter().enumerate().map(choose).collect::<Result<Vec<_>>>()?;
        let mut logging = Logging::default();
        steps.iter().try_for_each(|step| logging.add(step))?;
        Run { steps: &steps, logging: &logging, ..*run }.on_copy(parsed)
    }
}
