//! One pass of a pipeline.

use super::syntax::Element;
use crate::dxil::{Shader, Stage};
use crate::llvm::io;
use crate::pass::{Options, Outcome, PassInfo, Registration, Runner, did_you_mean, is_dxc_pass};
use crate::{Error, Result, text};

/// Work that `dxopt` has to be asked for, and that every run does here.
const ALWAYS_DONE: [&str; 6] = [
    "hlsl-dxilload",
    "hlsl-dxilemit",
    "hlsl-dxilfinalize",
    "viewid-state",
    "strip-dead-prototypes",
    "verify",
];

/// Tells our pass from LLVM's of the same name, inside `opt`.
const OWN_PREFIX: &str = "dxil-opt-";

pub struct Step {
    info: PassInfo,
    runner: Runner,
}

impl Step {
    pub fn new(info: PassInfo, runner: Runner) -> Self {
        Self { info, runner }
    }

    /// The pass that `element` names; `None` if it asks for what is always done.
    pub fn named(element: Element<'_>, known: &[&Registration]) -> Result<Option<Self>> {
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
        let Some((&&Registration { info, create }, options)) = found else {
            let names = || known.iter().flat_map(|pass| pass.info.names());
            let has_brackets =
                names().any(|own| own.split_once('<').is_some_and(|(stem, _)| stem == name));
            let typed = if has_brackets { &whole } else { element.name };
            return Err(unknown_pass(typed, names()));
        };
        let under_dxc_name = info.dxc_names.iter().any(|own| own.eq_ignore_ascii_case(name));
        let runner =
            Options::parse(info, options, under_dxc_name).and_then(|options| create(&options));
        Ok(Some(Self::new(info, runner.map_err(|error| error.in_pass(info.name))?)))
    }

    pub fn name(&self) -> &'static str {
        self.info.name
    }

    pub fn only_observes(&self) -> bool {
        self.info.only_observes
    }

    /// Refuses a module that the pass has no business with.
    pub fn check_shader(&self, shader: &Shader<'_>) -> Result<()> {
        if !shader.is_dxil() && self.info.takes_any_module {
            return Ok(());
        }
        let stage = shader.model().map_err(|error| error.in_pass(self.name()))?.stage;
        if stage != Stage::Library {
            return self.check_stages(stage, &[stage]);
        }
        let entry_stages: Vec<_> = shader.entry_points()?.iter().map(|entry| entry.stage).collect();
        self.check_stages(stage, &entry_stages)
    }

    pub fn check_stages(&self, module_stage: Stage, entry_stages: &[Stage]) -> Result<()> {
        if entry_stages.iter().any(|&stage| self.info.serves(stage)) {
            return Ok(());
        }
        let served: Vec<_> = self.info.stages.iter().map(Stage::to_string).collect();
        let found = match module_stage {
            Stage::Library => "this library has none".into(),
            Stage::Amplification => "this is an amplification shader".into(),
            stage => format!("this is a {stage} shader"),
        };
        Err(Error::NotApplicable(format!(
            "{} serves {} shaders, but {found}",
            self.name(),
            served.join(" and ")
        )))
    }

    pub fn run(&self, shader: &mut Shader<'_>, verify: bool) -> Result<Outcome> {
        let in_pass = |error: Error| error.in_pass(self.name());
        let module = shader.module().clone();
        let outcome = module.erasing(|| (self.runner)(shader)).map_err(in_pass)?;
        shader.notes().name_warnings(self.name());
        if outcome == Outcome::Changed {
            shader.forget_analyses();
        }
        if verify {
            io::verify(shader.module()).map_err(in_pass)?;
        }
        Ok(outcome)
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
        return Error::Pipeline(format!(
            "`{typed}` is a pass of DXC that dxil-opt does not have; --pass-details lists those it has"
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
