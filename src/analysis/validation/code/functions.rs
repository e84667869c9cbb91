//! Functions' parameters and attributes, and whether an entry point can run all that it calls.

use inkwell::attributes::AttributeLoc;
use inkwell::values::FunctionValue;

use crate::analysis::ShaderFlags;
use crate::analysis::needs::{Needs, Stages};
use crate::analysis::validation::findings::Findings;
use crate::analysis::validation::rule::{Checked, require};
use crate::analysis::validation::subject::{
    Subject, in_function, is_struct, pointee, without_arrays,
};
use crate::dxil::stage_state::{self, StageState};
use crate::dxil::{EntryPoint, Property, Stage};
use crate::llvm::{Metadata, Value};

const THREAD_LAUNCH: u32 = 3;

pub fn check(subject: &Subject<'_, '_>, findings: &mut Findings) {
    for function in subject.bodies() {
        let checked = parameters(subject, function).and_then(|()| attributes(subject, function));
        findings.check(checked, || in_function(function));
    }
}

/// Says no more than a fault of a single call would, so it is for a module that has none.
pub fn check_needs(subject: &Subject<'_, '_>, findings: &mut Findings) {
    let Ok(needs) = subject.shader.needs() else { return };
    for &(function, needs) in &needs.functions {
        if let Some(entry) =
            subject.entry_of(function).filter(|entry| entry.function == Some(function))
        {
            findings.check(can_run(subject, entry, needs), || in_function(function));
        }
    }
}

fn parameters<'ctx>(subject: &Subject<'_, 'ctx>, function: FunctionValue<'ctx>) -> Checked {
    let types = (0..).map_while(|index| Value::from(function).parameter(index)).map(Value::ty);
    let mut held = types.map(|ty| (ty, pointee(ty)));
    let Some(entry) = subject.entry_of(function) else {
        require!(
            subject.is_library
                || !held.any(|(ty, held)| is_struct(without_arrays(held.unwrap_or(ty)))),
            Function,
            "only in a library may a function take a structure"
        );
        return Ok(());
    };
    let (stage, found) = (entry.stage, function.count_params());
    let count = match stage {
        Stage::AnyHit | Stage::ClosestHit => 2,
        Stage::Miss | Stage::Callable => 1,
        _ => 0,
    };
    require!(found == count, Function, "a {stage} shader takes {count} parameters, not {found}");
    require!(
        held.all(|(_, held)| held.is_none_or(is_struct)),
        Function,
        "a {stage} shader takes only structures"
    );
    require!(
        function.get_type().get_return_type().is_none(),
        Function,
        "an entry point returns `void`"
    );
    Ok(())
}

fn attributes(subject: &Subject<'_, '_>, function: FunctionValue<'_>) -> Checked {
    let attributes = function.attributes(AttributeLoc::Function);
    for attribute in
        attributes.iter().filter(|attribute| !subject.is_library && attribute.is_string())
    {
        let name = attribute.get_string_kind_id().to_string_lossy();
        let value = attribute.get_string_value().to_string_lossy();
        require!(
            matches!(
                (&*name, &*value),
                ("fp32-denorm-mode", "any" | "ftz" | "preserve")
                    | ("waveops-include-helper-lanes", _)
            ),
            Function,
            "DXIL has no attribute \"{name}\"=\"{value}\""
        );
    }
    Ok(())
}

fn can_run(subject: &Subject<'_, '_>, entry: &EntryPoint<'_>, needs: Needs) -> Checked {
    let stage = entry.stage;
    require!(
        needs.stages.contains(Stages::of(&[stage])),
        OperationStage,
        "it calls code that a {stage} shader cannot run"
    );
    require!(
        needs.model <= subject.model,
        OperationModel,
        "its stage, types or operations need shader model 6.{}, and the module has 6.{}",
        needs.model,
        subject.model
    );
    let launch = entry.property(Property::NodeLaunchType).and_then(Metadata::as_u32);
    let group = match StageState::of(entry) {
        Ok(
            StageState::Compute { threads }
            | StageState::Mesh { threads, .. }
            | StageState::Amplification { threads, .. },
        ) => Some(threads),
        _ if stage == Stage::Node && launch != Some(THREAD_LAUNCH) => {
            Some(stage_state::counts(entry.property(Property::NumThreads))?)
        }
        _ => None,
    };
    require!(
        group.is_some() || !needs.flags.contains(ShaderFlags::REQUIRES_GROUP),
        OperationStage,
        "it uses a group's memory or barriers, but has no group"
    );
    let has_quads = match group {
        Some([x, 1, 1]) => x % 4 == 0,
        Some([x, y, _]) => x % 2 == 0 && y % 2 == 0,
        None => stage != Stage::Node,
    };
    require!(
        has_quads || !needs.flags.contains(ShaderFlags::USES_DERIVATIVES),
        ThreadGroup,
        "derivatives need a group of 4n by 1 by 1 threads, or one that is even in x and y"
    );
    Ok(())
}
