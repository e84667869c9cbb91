//! Bytes and a pipeline in, bytes and a report out.
//!
//! `syntax` reads pipeline text, `input` and `output` take a shader in and out of LLVM, `step`
//! runs one pass, and `bookkeeping` keeps the container in step with the module.

mod bookkeeping;
mod input;
mod inspect;
mod output;
mod report;
mod settings;
mod step;
mod syntax;

use std::str::FromStr;
use std::time::Instant;
use std::{fmt, mem};

use inkwell::context::Context;
use inkwell::module::Module;

use self::bookkeeping::Edits;
use self::input::Input;
pub use self::report::{Output, Report, Status};
pub use self::settings::{Emit, Settings};
use self::step::Step;
use crate::analysis::ResourceSummary;
use crate::container::{Checksum, Container};
use crate::dxil::Shader;
use crate::pass::{self, Outcome, Pass, Registration};
pub use crate::passes::REGISTRY;
use crate::{Error, Result};

/// Passes to run, in order. One pipeline can serve any number of shaders, from any thread.
#[derive(Default)]
pub struct Pipeline {
    steps: Vec<Step>,
}

impl Pipeline {
    /// Reads `opt`'s syntax: `name,name<option=value;flag>`.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_with(text, &[])
    }

    /// Like [`Self::parse`], but the text may also name passes of your own.
    pub fn parse_with(text: &str, own_passes: &[Registration]) -> Result<Self> {
        let known: Vec<_> = own_passes.iter().chain(REGISTRY).collect();
        let elements = syntax::elements(text)?.into_iter();
        let steps = elements.filter_map(|element| Step::named(element, &known).transpose());
        Ok(Self { steps: steps.collect::<Result<_>>()? })
    }

    /// Appends a pass that is already configured.
    pub fn push<P: Pass>(&mut self, pass: P) -> &mut Self {
        self.steps.push(Step::new(P::INFO, pass::runner(pass)));
        self
    }

    /// Runs the passes over a container, bitcode or `.ll` text.
    ///
    /// LLVM trusts its input, so damaged bytes can crash this process. See [`crate::runner`] for
    /// a way to survive them.
    pub fn run(&self, input: &[u8], settings: &Settings) -> Result<Output> {
        let mut warnings = Vec::new();
        let input = Input::recognise(input, &mut warnings)?;
        if let Some(stage) = input.single_stage() {
            // Spares a batch from parsing the shaders that it skips.
            self.steps.iter().try_for_each(|step| step.check_stages(stage, &[stage]))?;
        }

        let context = Context::create();
        let module = input.read_module(&context, &mut warnings)?;
        let mut shader = Shader::new(&module, input.container().cloned().unwrap_or_default());
        shader.notes().warnings = warnings;
        shader.notes().name_warnings("input");
        let outcome = self.run_steps(&mut shader, settings)?;

        let resources = describe_resources(&mut shader, settings)?;
        let is_signed = matches!(input, Input::Container { checksum: Checksum::Signed, .. });
        let only_observes =
            is_signed && !settings.rewrite && self.steps.iter().all(Step::only_observes);
        let edits = if only_observes { Edits::OnlyObserving } else { Edits::Any };
        let (bytes, outcome) = shader
            .module()
            .clone()
            .erasing(|| output::write(&mut shader, &input, outcome, edits, settings))?;
        Ok(Output { bytes, report: Report::new(outcome, mem::take(shader.notes()), resources) })
    }

    /// Runs the passes over a module that you hold, and updates its flags and signatures.
    /// Container parts that it carries, as the output of `-S` does, follow too.
    pub fn run_on_module(&self, module: &Module<'_>) -> Result<Report> {
        let mut shader = Shader::new(module, Container::default());
        let outcome = self.run_steps(&mut shader, &Settings::default())?;
        if outcome == Outcome::Changed {
            shader
                .module()
                .clone()
                .erasing(|| bookkeeping::update_module(&mut shader, Edits::Any))?;
        }
        shader.embed_parts()?;
        Ok(Report::new(outcome, mem::take(shader.notes()), Vec::new()))
    }

    fn run_steps(&self, shader: &mut Shader<'_>, settings: &Settings) -> Result<Outcome> {
        shader.extract_parts()?;
        bookkeeping::adopt_metadata_parts(shader)?;
        self.steps.iter().try_for_each(|step| step.check_shader(shader))?;

        let mut outcome = Outcome::Unchanged;
        let mut times = String::new();
        for step in &self.steps {
            if settings.print_before_all {
                step.dump(shader, "Before");
            }
            let start = Instant::now();
            outcome = outcome.max(step.run(shader, settings.verify_each)?);
            times +=
                &format!("{:>10.3} ms  {}\n", start.elapsed().as_secs_f64() * 1e3, step.name());
            if settings.print_after_all {
                step.dump(shader, "After");
            }
        }
        if settings.time_passes {
            shader.notes().printed += &format!("Pass execution timing report\n{times}");
        }
        Ok(outcome)
    }
}

fn describe_resources(
    shader: &mut Shader<'_>,
    settings: &Settings,
) -> Result<Vec<ResourceSummary>> {
    if !settings.describe_resources && !settings.resource_table {
        return Ok(Vec::new());
    }
    let summaries = shader.named_resource_map()?.summaries();
    if settings.resource_table {
        shader.notes().printed += &ResourceSummary::table(&summaries);
    }
    Ok(summaries)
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
