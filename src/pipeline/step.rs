//! One pass of a pipeline.

use std::sync::Arc;

use super::Settings;
use super::permutations::Table;
use super::syntax::Element;
use crate::dxil::resources::{Binding, ResourceClass};
use crate::dxil::{Shader, Stage};
use crate::llvm::io;
use crate::pass::buffer::Buffer;
use crate::pass::{
    AnyPass, LogOptions, Member, Options, Outcome, PassInfo, PipelineState, Registration,
    counterpart_of, did_you_mean, is_dxc_pass,
};
use crate::{Error, Result, text};

/// Work that `dxopt` has to be asked for, and that every run does here.
const ALWAYS_DONE: [&str; 5] = [
    "hlsl-dxilload",
    "hlsl-dxilemit",
    "hlsl-dxilfinalize",
    "viewid-state",
    "strip-dead-prototypes",
];

/// Tells our pass from LLVM's of the same name, inside `opt`.
const OWN_PREFIX: &str = "dxil-opt-";

#[derive(Clone)]
pub struct Step {
    pub info: PassInfo,
    pass: Arc<dyn AnyPass>,
    /// What it was made from, if that may have had choices.
    recipe: Option<(Registration, Options)>,
    buffers: Vec<Buffer>,
    /// What it says of the log, if it writes there.
    pub log: Option<LogOptions>,
    /// Its name and options.
    pub text: String,
}

impl Step {
    pub fn new(info: PassInfo, pass: Box<dyn AnyPass>) -> Self {
        let log = (info.logs && info.log_flag.is_none()).then(LogOptions::default);
        let (buffers, text) = (pass.all_buffers(), info.name.into());
        Self { info, buffers, pass: pass.into(), recipe: None, log, text }
    }

    /// The pass that `element` names; `None` if it asks for what is always done. Its choices go
    /// to `table`.
    pub fn named(
        element: Element<'_>,
        known: &[&Registration],
        earlier: &[Self],
        table: &mut Table,
    ) -> Result<Option<Self>> {
        let name = element.name.to_ascii_lowercase();
        let name = name.strip_prefix(OWN_PREFIX).unwrap_or(&name);
        if ALWAYS_DONE.contains(&name) {
            return Ok(None);
        }
        // Some names, such as `print<dxil-resources>`, include their brackets.
        let whole = if element.options.is_empty() {
            name.into()
        } else {
            format!("{name}<{}>", element.options)
        };
        let find = |name: &str| {
            known.iter().find(|pass| pass.info.names().any(|own| own.eq_ignore_ascii_case(name)))
        };
        let found =
            find(&whole).map(|pass| (pass, "")).or_else(|| Some((find(name)?, element.options)));
        let Some((&&registration, options)) = found else {
            let names = || known.iter().flat_map(|pass| pass.info.names());
            let has_brackets =
                names().any(|own| own.split_once('<').is_some_and(|(stem, _)| stem == name));
            let typed = if has_brackets { &whole } else { element.name };
            return Err(unknown_pass(typed, names()));
        };
        let Registration { info, create } = registration;
        let under_dxc_name = info.dxc_names.iter().any(|own| own.eq_ignore_ascii_case(name));
        let step = Options::parse(info, options, under_dxc_name).and_then(|mut options| {
            options.taken = earlier.iter().flat_map(Self::bindings).collect();
            if info.takes_choices {
                table.extract(earlier.len(), &mut options, |it| create(it).map(drop))?;
            }
            Self::made_of(registration, options)
        });
        step.map(Some).map_err(|error| error.in_pass(info.name))
    }

    fn made_of(registration: Registration, options: Options) -> Result<Self> {
        let Registration { info, create } = registration;
        let (log, text, pass) = (LogOptions::new(&options), options.spelled(), create(&options)?);
        let info = PassInfo { only_observes: info.only_observes && log.is_none(), ..info };
        let recipe = info.takes_choices.then_some((registration, options));
        Ok(Self { log, text, recipe, ..Self::new(info, pass) })
    }

    /// This step, with other values for the assignments at some indices.
    pub fn with_values<'a>(&self, values: impl Iterator<Item = (usize, &'a str)>) -> Result<Self> {
        let Some((registration, mut options)) = self.recipe.clone() else {
            return Ok(self.clone());
        };
        values.for_each(|(index, value)| options.set_assignment(index, value));
        Self::made_of(registration, options).map_err(|error| error.in_pass(self.name()))
    }

    pub fn name(&self) -> &'static str {
        self.info.name
    }

    fn bindings(&self) -> impl Iterator<Item = (ResourceClass, Binding)> {
        self.buffers.iter().map(Buffer::place)
    }

    /// Runs the pass on the members that it serves, and extends the root signatures of all.
    /// Returns why it turned down any of a stage that it serves.
    pub fn run(
        &self,
        members: &mut [Member<'_>],
        is_state: bool,
        settings: &Settings,
    ) -> Result<Vec<String>> {
        let mut state = PipelineState::new(members, self.info)?;
        if is_state {
            self.pass.run_together(&mut state)?;
        } else {
            state.each(|shader| self.pass.run_alone(shader))?;
        }
        let refusals = state.refusals;
        for member in members {
            let reserved = member.work(|shader| {
                shader.notes().name_warnings(self.name());
                let finish = |shader: &mut Shader<'_>| {
                    let before = shader.notes().count();
                    self.buffers.iter().try_for_each(|buffer| buffer.reserve(shader))?;
                    match (settings.verify_each, settings.validate) {
                        (false, _) => {}
                        (true, Some(false)) => io::verify(shader.module())?,
                        (true, _) => shader.validate()?,
                    }
                    Ok(Outcome::changed_if(shader.notes().count() != before))
                };
                finish(shader).map_err(|error: Error| error.in_pass(self.name()))
            })?;
            // Only a library has root signatures in its module; other modules can stay as they are.
            if member.stage == Some(Stage::Library) {
                member.outcome = member.outcome.max(reserved);
            }
        }
        Ok(refusals)
    }

    /// Prints the module under `opt`'s heading; `moment` is `Before` or `After`.
    pub fn dump(&self, shader: &mut Shader<'_>, moment: &str) {
        let module = text::print(shader.module());
        shader.notes().printed += &format!("; *** IR Dump {moment} {} ***\n{module}", self.name());
    }
}

fn unknown_pass(typed: &str, known: impl Iterator<Item = &'static str>) -> Error {
    const LEAST_SIMILARITY: f64 = 0.6;
    let name = typed.trim_start_matches(OWN_PREFIX);
    if is_dxc_pass(name) {
        let advice = counterpart_of(name)
            .map_or("--pass-details lists those it has".into(), |own| format!("use `{own}`"));
        return Error::Pipeline(format!(
            "`{typed}` is a pass of DXC that dxil-opt does not have; {advice}"
        ));
    }
    // DXC's names all begin alike, which would make any two of them seem near.
    let stem = |name: &str| -> String {
        let name = name.to_ascii_lowercase();
        name.trim_start_matches("hlsl-").trim_start_matches("dxil-").chars().take(64).collect()
    };
    let wanted = stem(name);
    let near = known.filter(|own| {
        let own = stem(own);
        own.starts_with(&wanted)
            || wanted.starts_with("print<") && own.starts_with("print<")
            || strsim::normalized_damerau_levenshtein(&own, &wanted) >= LEAST_SIMILARITY
    });
    Error::Pipeline(format!("unknown pass `{typed}`{}", did_you_mean(name, near)))
}
