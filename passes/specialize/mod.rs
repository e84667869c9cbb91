//! Bakes values of constant buffers and placeholders into a shader, and removes what they make dead.

mod assignment;
mod choice;
mod constants;
mod index;
mod literal;
mod loads;
mod names;
mod placeholders;
mod reach;
mod reads;
mod resolve;
mod slot;

use assignment::Assignment;
use placeholders::Placeholders;
use resolve::Neighbours;
use rustc_hash::FxHashSet;

use super::optimizer::Session;
use crate::analysis::Access;
use crate::analysis::memory::using_functions;
use crate::dxil::Shader;
use crate::dxil::resources::ResourceClass;
use crate::llvm::Value;
use crate::pass::{OptionInfo, OptionKind, Options, Outcome, Pass, PassInfo, PipelineState};
use crate::{Diagnostic, Error, Result};

const PASS: &str = Specialize::INFO.name;

const VALUES: OptionInfo = OptionInfo::new(
    "VARIABLE",
    OptionKind::Assignments,
    "A value, by name (`useFog=1`, `tint=1,0,0`, `lights[*].type=1`), by place (`b0:0+16=1.5f`), \
     for some bits (`flags&8=8`) or for a placeholder (`const:0x45678900=7`); `{0,1}` gives an \
     output for each",
);

pub struct Specialize {
    assignments: Vec<Assignment>,
}

impl Pass for Specialize {
    const INFO: PassInfo =
        PassInfo::new("specialize", "Make values of constant buffers constant, and fold the code")
            .aliases(&["specialise"])
            .options(&[VALUES])
            .takes_choices();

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
        let mut lookups = Vec::new();
        let constants = resolve::constants(shader, &self.assignments, neighbours, &mut lookups)?;
        let has_placeholders =
            !Placeholders::find(shader, &self.assignments, &mut lookups)?.is_empty();
        shader.notes().lookups.extend_from_slice(&lookups);
        if constants.buffers.is_empty() && !has_placeholders {
            let misses = Vec::from_iter(lookups.into_iter().filter_map(|lookup| lookup.miss));
            return Err(Error::NotApplicable(misses.join("; ")));
        }

        let was_unused = unused_resources(shader)?;
        let mut warnings = Vec::new();
        let outcome = Session::with_new_constants(shader, |shader, hidden| {
            // Legalising may have rebuilt the instructions that were found above.
            let placeholders = Placeholders::find(shader, &self.assignments, &mut Vec::new())?;
            placeholders.replace()?;
            hidden.extend(&placeholders.others);
            Ok(loads::replace(shader, &constants, &mut warnings)? || !placeholders.is_empty())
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
    let map = shader.resource_map()?;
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
