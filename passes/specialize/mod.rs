//! Bakes values of constant buffers into a shader, and removes what they make dead.

mod assignment;
mod choice;
mod constants;
mod index;
mod literal;
mod loads;
mod names;
mod reach;
mod reads;
mod resolve;
mod slot;

use assignment::Assignment;
use resolve::Neighbours;
use rustc_hash::FxHashSet;

use super::optimizer::Session;
use crate::analysis::memory::using_functions;
use crate::analysis::{Access, ResourceMap};
use crate::dxil::Shader;
use crate::dxil::resources::ResourceClass;
use crate::llvm::Value;
use crate::pass::{OptionInfo, OptionKind, Options, Outcome, Pass, PassInfo, PipelineState};
use crate::{Diagnostic, Error, Result};

const VALUES: OptionInfo = OptionInfo::new(
    "VARIABLE",
    OptionKind::Assignments,
    "A value, by name (`Settings.useFog=1`, `tint=1,0,0`) or by place (`b0:0+16=1.5f`)",
);

pub struct Specialize {
    assignments: Vec<Assignment>,
}

impl Pass for Specialize {
    const INFO: PassInfo =
        PassInfo::new("specialize", "Make values of constant buffers constant, and fold the code")
            .aliases(&["specialise"])
            .options(&[VALUES]);

    fn new(options: &Options) -> Result<Self> {
        let assignments = options.assignments().iter();
        let assignments: Vec<_> = assignments
            .map(|(target, values)| Assignment::parse(target, values))
            .collect::<Result<_>>()?;
        if assignments.is_empty() {
            return Err(Error::Pipeline(
                "nothing to specialise: write `NAME=VALUE` or `b0:0+16=VALUE`".into(),
            ));
        }
        Ok(Self { assignments })
    }

    fn run(&self, shader: &mut Shader<'_>) -> Result<Outcome> {
        self.specialize(shader, &Neighbours::default())
    }

    fn run_on_state(&self, state: &mut PipelineState<'_, '_>) -> Result<()> {
        let mut neighbours =
            Neighbours { root_signature: state.root_signature(), found: Vec::new() };
        for shader in state.shaders().filter(|shader| shader.is_dxil()) {
            neighbours.found.extend(resolve::named_targets(shader, &self.assignments)?);
        }
        state.each(|shader| self.specialize(shader, &neighbours))
    }
}

impl Specialize {
    fn specialize(&self, shader: &mut Shader<'_>, neighbours: &Neighbours) -> Result<Outcome> {
        let constants = resolve::constants(shader, &self.assignments, neighbours)?;
        let was_unused = unused_resources(shader)?;
        let mut warnings = Vec::new();
        let outcome = Session::run(shader, |session| {
            if !loads::replace(session.shader(), &constants, &mut warnings)? {
                return Ok(());
            }
            session.simplify_new_constants()
        })?;
        for warning in warnings {
            shader.diagnose(Diagnostic::warning("assumed-index-range", warning));
        }
        if outcome == Outcome::Changed {
            drop_resources(shader, &was_unused)?;
        }
        Ok(outcome)
    }
}

type ResourceIds = FxHashSet<(ResourceClass, u32)>;

/// The declared resources to which no handle is made.
fn unused_resources(shader: &Shader<'_>) -> Result<ResourceIds> {
    let map = ResourceMap::of(shader)?;
    let handled = map.handle_calls().iter().flat_map(|&handle| map.indices_of(handle));
    let handled: FxHashSet<_> = handled.copied().collect();
    let unused =
        map.resources().iter().zip(map.accesses()).enumerate().filter(|(index, (it, access))| {
            it.binding.is_some()
                && **access == Access::empty()
                && !handled.contains(index)
                && !is_loaded(it.symbol)
        });
    Ok(unused.map(|(_, (it, _))| (it.ty.class, it.id)).collect())
}

/// Whether code names the global that stands for a library's resource.
fn is_loaded(symbol: Option<Value<'_>>) -> bool {
    let global = symbol.map(Value::base_pointer).filter(|it| it.as_global().is_some());
    global.is_some_and(|global| !using_functions(global, false).is_empty())
}

/// Those that were unused all along stay, since the compiler was asked to keep them.
fn drop_resources(shader: &mut Shader<'_>, was_unused: &ResourceIds) -> Result<()> {
    let unused = unused_resources(shader)?;
    let mut globals = Vec::new();
    shader.remove_resources(|resource| {
        let id = (resource.ty.class, resource.id);
        let goes = unused.contains(&id) && !was_unused.contains(&id);
        globals.extend(resource.symbol.filter(|_| goes).map(Value::base_pointer));
        goes
    })?;
    globals.into_iter().filter(|it| it.as_global().is_some()).for_each(Value::erase_global);
    Ok(())
}
