//! One run: inputs into LLVM, each pass over them in turn, and outputs out.

use std::mem;
use std::rc::Rc;
use std::time::Instant;

use inkwell::context::Context;
use inkwell::module::Module;

use super::attach::Attachment;
use super::bookkeeping::{self, Edits};
use super::input::Input;
use super::logging::{Logging, Origin};
use super::state::StateCheck;
use super::step::Step;
use super::{Emit, Output, Report, Settings, describe, output, validation};
use crate::analysis::{Reflection, ResourceSummary};
use crate::container::{Checksum, Container, Strip};
use crate::dxil::resources::ReflectedConstants;
use crate::dxil::{Lookup, Shader, Stage};
use crate::llvm::{copy_module, io};
use crate::pass::{Member, Outcome};
use crate::{Diagnostic, Error, Result, Severity};

pub struct Run<'a> {
    pub steps: &'a [Step],
    pub logging: &'a Logging,
    pub settings: &'a Settings,
    /// Whether the inputs are the stages of a pipeline state, rather than one shader.
    pub is_state: bool,
}

/// An input with its module.
struct Loaded<'a, 'ctx> {
    name: Option<&'a str>,
    input: Input<'a>,
    origin: Origin<'a>,
    module: Module<'ctx>,
    warnings: Vec<String>,
    /// What is found out once, for all copies of the module.
    is_verified: bool,
    constants: Rc<ReflectedConstants>,
}

/// The inputs of a run, in their order.
pub struct Parsed<'a, 'ctx>(Vec<Loaded<'a, 'ctx>>);

impl Parsed<'_, '_> {
    /// Spares each copy the verifier. A faulty module is left for the run to report.
    pub fn for_copying(mut self) -> Self {
        self.0.iter_mut().for_each(|it| it.is_verified = io::verify(&it.module).is_ok());
        self
    }
}

impl Run<'_> {
    /// An output for each input, in order.
    pub fn on_bytes(&self, inputs: &[(Option<&str>, &[u8])]) -> Result<Vec<Output>> {
        let contexts: Vec<_> = inputs.iter().map(|_| Context::create()).collect();
        let Parsed(loaded) = self.parse(inputs, &contexts)?;
        self.on_modules(&loaded, loaded.iter().map(|it| &it.module))
    }

    /// Reads each input into its own context.
    pub fn parse<'a, 'ctx>(
        &self,
        inputs: &[(Option<&'a str>, &'a [u8])],
        contexts: &'ctx [Context],
    ) -> Result<Parsed<'a, 'ctx>> {
        let load = |(&(name, bytes), context)| {
            self.load(name, bytes, context).map_err(|error| error.in_input(name))
        };
        inputs.iter().zip(contexts).map(load).collect::<Result<_>>().map(Parsed)
    }

    /// Like [`Self::on_bytes`], for inputs that are to serve again.
    pub fn on_copy(&self, Parsed(loaded): &Parsed<'_, '_>) -> Result<Vec<Output>> {
        let copies = Vec::from_iter(loaded.iter().map(|it| copy_module(&it.module)));
        self.on_modules(loaded, copies.iter())
    }

    fn on_modules<'a, 'ctx: 'a>(
        &self,
        loaded: &[Loaded<'_, '_>],
        modules: impl Iterator<Item = &'a Module<'ctx>>,
    ) -> Result<Vec<Output>> {
        let members = (loaded.iter().zip(modules))
            .map(|(it, module)| it.member(module).map_err(|error| error.in_input(it.name)));
        let mut members: Vec<_> = (0..).zip(members.collect::<Result<Vec<_>>>()?).collect();
        members.sort_by_key(|(_, member)| StateCheck::place(member));
        let (order, mut members): (Vec<usize>, Vec<_>) = members.into_iter().unzip();

        let counts = Vec::from_iter(members.iter().map(|it| self.instruction_count(&it.shader)));
        let new_root = self.settings.root_signature.as_ref();
        let new_root = new_root.map(|file| Attachment::prepare(file, &mut members)).transpose()?;
        let check = self.is_state.then(|| StateCheck::before(&mut members)).transpose()?;
        for (&index, member) in order.iter().zip(&mut members) {
            self.logging.begin(member, &loaded[index].origin, &self.settings.name)?;
        }
        let skipped_because = self.on_members(&mut members)?;
        members.iter_mut().try_for_each(|member| self.logging.end(member, self.settings.emit))?;
        check.map_or(Ok(()), |check| check.after(&mut members))?;

        let mut outputs = vec![Output::default(); loaded.len()];
        for ((index, mut member), count) in order.into_iter().zip(members).zip(counts) {
            new_root.iter().try_for_each(|it| it.apply(&mut member))?;
            outputs[index] = self.finish(&mut member, &loaded[index], &skipped_because)?;
            outputs[index].report.instructions_before = count;
        }
        self.conclude(outputs, skipped_because)
    }

    pub fn on_module(&self, module: &Module<'_>) -> Result<Report> {
        let mut members = [member(None, Shader::new(module, Container::default()), None)?];
        self.logging.begin(&mut members[0], &Origin::default(), "")?;
        if let Some(cause) = self.on_members(&mut members)? {
            // Root signatures that the module carries follow the passes, as a container's do.
            if members[0].shader.notes().instrumentation.is_empty() {
                return Err(Error::NotApplicable(cause));
            }
            members[0].outcome = Outcome::Changed;
        }
        let [mut member] = members;
        self.logging.end(&mut member, Emit::Text)?;
        if member.outcome == Outcome::Changed {
            member.work(|shader| bookkeeping::update_module(shader, Edits::Any))?;
        }
        member.shader.embed_parts()?;
        Ok(Report::new(member.outcome, mem::take(member.shader.notes()), Vec::new()))
    }

    fn load<'a, 'ctx>(
        &self,
        name: Option<&'a str>,
        bytes: &'a [u8],
        context: &'ctx Context,
    ) -> Result<Loaded<'a, 'ctx>> {
        let mut warnings = Vec::new();
        let mut input = Input::recognise(bytes, &mut warnings)?;
        if self.settings.sign {
            // All that is known so far is a wrong checksum, which the user means to mend.
            warnings.clear();
        }
        let origin = self.logging.trace(&mut input, self.settings)?;
        let module = if self.needs_module(&input) {
            let module = input.read_module(context, &mut warnings);
            module.map_err(|error| validation::of_reading(error, &input, self.settings))?
        } else {
            context.create_module("")
        };
        let (is_verified, constants) = (false, Rc::default());
        Ok(Loaded { name, input, origin, module, warnings, is_verified, constants })
    }

    /// Spares a batch from parsing the shaders that it skips.
    fn needs_module(&self, input: &Input<'_>) -> bool {
        let is_served = |stage| self.steps.iter().any(|step| step.info.serves(stage));
        let shows_module = matches!(self.settings.emit, Emit::Text | Emit::Bitcode)
            || self.settings.describe_resources
            || self.settings.resource_table
            || self.settings.reflect
            || self.settings.validate == Some(true)
            || self.settings.root_signature.is_some();
        !input.container().is_some_and(Container::is_root_signature)
            && (self.is_state
                || self.steps.is_empty()
                || shows_module
                || input.single_stage().is_none_or(is_served))
    }

    /// Runs every pass. If none applied to any member, returns why the first did not.
    fn on_members(&self, members: &mut [Member<'_>]) -> Result<Option<String>> {
        let settings = self.settings;
        let (mut idle, mut times) = (Vec::new(), String::new());
        let dump = |step: &Step, members: &mut [Member<'_>], moment| {
            let with_code = members.iter_mut().filter(|member| !member.is_root_signature());
            with_code.for_each(|member| step.dump(&mut member.shader, moment));
        };
        for (index, step) in self.steps.iter().enumerate() {
            self.logging.prepare(members, self.steps, index)?;
            if settings.print_before_all {
                dump(step, members, "Before");
            }
            let start = Instant::now();
            let refusals = step.run(members, self.is_state, settings)?;
            times +=
                &format!("{:>10.3} ms  {}\n", start.elapsed().as_secs_f64() * 1e3, step.name());
            if settings.print_after_all {
                dump(step, members, "After");
            }
            if members.iter().all(|member| member.declined.is_some()) {
                match refusals.into_iter().next() {
                    Some(cause) if !settings.batch => return Err(Error::NotApplicable(cause)),
                    Some(cause) => idle.push(cause),
                    None if self.is_state => {
                        idle.push(format!("{} serves no stage of this pipeline state", step.name()))
                    }
                    None => idle.extend(members[0].declined.clone()),
                }
            }
        }
        if settings.time_passes {
            members[0].shader.notes().printed += &format!("Pass execution timing report\n{times}");
        }
        warn_of_misses(members);
        for cause in idle.iter().filter(|_| !settings.batch) {
            members[0].shader.diagnose(Diagnostic::new(Severity::Note, "pass-not-applied", cause));
        }
        // `verify` applies to everything, but is not what the user came for.
        let workers = self.steps.iter().filter(|step| step.name() != "verify").count();
        Ok((idle.len() >= workers).then(|| idle.into_iter().next()).flatten())
    }

    fn finish(
        &self,
        member: &mut Member<'_>,
        Loaded { input, origin, .. }: &Loaded<'_, '_>,
        skipped_because: &Option<String>,
    ) -> Result<Output> {
        let mut settings = self.settings.clone();
        settings.rewrite &= skipped_because.is_none();
        if settings.root_signature.is_some() {
            settings.strip.remove(Strip::ROOT_SIGNATURE);
        }
        if origin.is_borrowed() {
            settings.strip |= Strip::DEBUG;
        }
        let is_signed = matches!(input, Input::Container { checksum: Checksum::Signed, .. });
        let only_observes = is_signed && !settings.rewrite && member.is_only_observed;
        let edits = if only_observes { Edits::OnlyObserving } else { Edits::Any };
        let outcome = member.outcome;
        let is_rebuilt = outcome == Outcome::Changed || settings.rewrite;
        // The hash and the flags of a changed shader are known only once it is written.
        if settings.reflect
            && settings.emit == Emit::Nothing
            && (is_rebuilt || !settings.strip.is_empty())
        {
            settings.emit = Emit::Container;
        }
        member.work(|shader| {
            validation::check(shader, input, outcome, &settings)?;
            let resources = describe_resources(shader, &settings)?;
            let instructions = self.instruction_count(shader);
            let has_grown = Outcome::changed_if(!shader.notes().instrumentation.is_empty());
            let (bytes, outcome) = output::write(shader, input, outcome, edits, &settings)?;
            let reflection = settings.reflect.then(|| match settings.emit {
                Emit::Nothing => Reflection::of_shader(shader),
                _ => describe::reflection(&bytes),
            });
            let mut report =
                Report::new(outcome.max(has_grown), mem::take(shader.notes()), resources);
            (report.reflection, report.instructions_after) =
                (reflection.transpose()?, instructions);
            if settings.emit == Emit::Container || !is_rebuilt {
                report.hash =
                    shader.container().shader_hash().ok().flatten().map(|it| it.to_string());
            }
            let bytes = if self.settings.emit == Emit::Nothing { Vec::new() } else { bytes };
            Ok(Output { bytes, report })
        })
    }

    fn instruction_count(&self, shader: &Shader<'_>) -> Option<u32> {
        self.settings.describe_resources.then(|| shader.instruction_count())
    }

    /// A run that no pass applied to, and that left every root signature alone, was skipped.
    fn conclude(&self, mut outputs: Vec<Output>, cause: Option<String>) -> Result<Vec<Output>> {
        let has_edited_root = |Output { report, .. }: &Output| {
            !report.instrumentation.is_empty()
                || self.settings.batch && self.settings.root_signature.is_some()
                || report.diagnostics.iter().any(|it| it.name == Shader::ROOT_SIGNATURE_DROPPED)
        };
        match cause.filter(|_| !outputs.iter().any(has_edited_root)) {
            Some(cause) if !self.settings.batch => return Err(Error::NotApplicable(cause)),
            cause => outputs.iter_mut().for_each(|it| it.report.skipped_because.clone_from(&cause)),
        }
        Ok(outputs)
    }
}

impl Loaded<'_, '_> {
    /// `module` is its own, or a copy.
    fn member<'ctx>(&self, module: &'ctx Module<'_>) -> Result<Member<'ctx>> {
        let container = self.input.container().cloned().unwrap_or_default();
        let mut shader = Shader::new(module, container);
        shader.reflected_constants = Rc::clone(&self.constants);
        if self.is_verified {
            shader.assume_verified();
        }
        shader.notes().warnings.clone_from(&self.warnings);
        shader.notes().name_warnings("input");
        member(self.name, shader, self.input.single_stage())
    }
}

/// `stated` is the stage in the container's header, which serves if the module was not read.
fn member<'ctx>(
    name: Option<&str>,
    mut shader: Shader<'ctx>,
    stated: Option<Stage>,
) -> Result<Member<'ctx>> {
    shader.extract_parts()?;
    bookkeeping::adopt_metadata_parts(&mut shader)?;
    let stage =
        if shader.is_dxil() { shader.model().ok().map(|model| model.stage) } else { stated };
    Ok(Member::new(name, shader, stage))
}

/// Warns of each name that no member has, once.
fn warn_of_misses(members: &mut [Member<'_>]) {
    let lookups: Vec<_> = members.iter_mut().map(|it| it.shader.notes().lookups.clone()).collect();
    let all = || (0..).zip(&lookups).flat_map(|(index, own)| own.iter().map(move |it| (index, it)));
    for (index, lookup) in all() {
        let alike = || all().filter(|(_, it)| (&it.pass, &it.name) == (&lookup.pass, &lookup.name));
        // The miss that has a suggestion speaks for the others.
        let speaker = alike().min_by_key(|(_, it)| (it.miss.is_some(), it.nearest.is_none()));
        if let Some(miss) = lookup.miss.as_ref().filter(|_| speaker == Some((index, lookup))) {
            members[index].shader.diagnose(Diagnostic::warning(Lookup::WARNING, miss));
        }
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
