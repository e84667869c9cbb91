//! Bytes and a pipeline in, bytes and a report out.
//!
//! `syntax` reads pipeline text, `run` drives, `input` and `output` take a shader in and out of
//! LLVM, `step` runs one pass, `state` checks a pipeline state, and `bookkeeping` keeps the
//! container in step with the module. `permutations` makes many outputs of one input.

mod attach;
mod bookkeeping;
pub mod describe;
mod input;
mod logging;
mod output;
mod pdbs;
mod permutations;
mod report;
mod run;
mod settings;
mod slashes;
mod state;
mod step;
mod syntax;
mod validation;

use std::fmt;
use std::str::FromStr;

use inkwell::module::Module;

use self::logging::Logging;
use self::permutations::Table;
pub use self::permutations::{Permutation, Permuted};
pub use self::report::{Output, Report, Status};
use self::run::Run;
pub use self::settings::{Emit, Settings};
use self::step::Step;
use crate::pass::{Pass, Registration};
pub use crate::passes::REGISTRY;
use crate::{Diagnostic, Error, Result};

/// Passes to run, in order. One pipeline can serve any number of shaders, from any thread.
#[derive(Default)]
pub struct Pipeline {
    steps: Vec<Step>,
    logging: Logging,
    /// The choices. `steps` have the first of each.
    table: Table,
}

impl Pipeline {
    /// Reads `opt`'s syntax: `name,name<option=value;flag>`.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_with(text, &[])
    }

    /// Like [`Self::parse`], but the text may also name passes of your own.
    pub fn parse_with(text: &str, own_passes: &[Registration]) -> Result<Self> {
        let known: Vec<_> = own_passes.iter().chain(REGISTRY).collect();
        let (mut steps, mut table) = (Vec::new(), Table::default());
        for element in syntax::elements(&slashes::to_brackets(text))? {
            steps.extend(Step::named(element, &known, &steps, &mut table)?);
        }
        let mut logging = Logging::default();
        steps.iter().try_for_each(|step| logging.add(step))?;
        Ok(Self { steps, logging, table })
    }

    /// Appends a pass that is already configured.
    pub fn push<P: Pass>(&mut self, pass: P) -> &mut Self {
        let step = Step::new(P::INFO, Box::new(pass));
        // It says nothing of the log, so it cannot disagree.
        _ = self.logging.add(&step);
        self.steps.push(step);
        self
    }

    /// Runs the passes over a container, bitcode or `.ll` text. Each applies if it serves the
    /// shader's stage, and extends its root signature in any case.
    ///
    /// LLVM trusts its input, so damaged bytes can crash this process. See [`crate::runner`] for
    /// a way to survive them.
    pub fn run(&self, input: &[u8], settings: &Settings) -> Result<Output> {
        self.refuse_choices()?;
        let run = self.prepare(settings, false);
        Ok(run.on_bytes(&[(None, input)])?.swap_remove(0))
    }

    /// Runs the passes over the stages of one pipeline state, and at most one root signature, in
    /// any order. Each input is a name for messages and its bytes; the outputs have their order.
    ///
    /// The stages are checked against each other and the root signature. A fault that was there
    /// before is a warning, and one that the passes made is an error.
    pub fn run_on_state(
        &self,
        inputs: &[(&str, &[u8])],
        settings: &Settings,
    ) -> Result<Vec<Output>> {
        self.refuse_choices()?;
        let inputs: Vec<_> = inputs.iter().map(|&(name, bytes)| (Some(name), bytes)).collect();
        self.prepare(settings, true).on_bytes(&inputs)
    }

    /// Runs the passes over a module that you hold, and updates its flags and signatures.
    /// Container parts that it carries, as the output of `-S` does, follow too.
    pub fn run_on_module(&self, module: &Module<'_>) -> Result<Report> {
        self.refuse_choices()?;
        self.prepare(&Settings::default(), false).on_module(module)
    }

    fn prepare<'a>(&'a self, settings: &'a Settings, is_state: bool) -> Run<'a> {
        Run { steps: &self.steps, logging: &self.logging, settings, is_state }
    }

    /// Whether shaders that share a root signature may come out with different ones if they are
    /// run one by one, because a pass edits it by what it finds in each.
    pub fn may_part_root_signatures(&self) -> bool {
        self.steps.iter().any(|step| step.info.edits_root_signatures)
    }
}

impl FromStr for Pipeline {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text)
    }
}

impl fmt::Debug for Pipeline {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.steps.iter().map(Step::name)).finish()
    }
}

/// Checks a container, bitcode or `.ll` text as `--validate` does, and gives the warnings. Faults
/// come as [`Error::Invalid`]. As with [`Pipeline::run`], damaged bytes can crash this process.
///
/// ```
/// let text = std::fs::read_to_string("examples/overdraw.ll")?;
/// assert_eq!(dxil_opt::validate(text.as_bytes())?, []);
///
/// let edited = text.replacen("(i32 5,", "(i32 999,", 1);
/// let result = dxil_opt::validate(edited.as_bytes());
/// assert!(matches!(result, Err(dxil_opt::Error::Invalid(faults)) if faults[0].name == "opcode"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn validate(input: &[u8]) -> Result<Vec<Diagnostic>> {
    let settings = Settings { emit: Emit::Nothing, validate: Some(true), ..Settings::default() };
    Ok(Pipeline::default().run(input, &settings)?.report.diagnostics)
}
