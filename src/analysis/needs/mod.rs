//! What code needs of a device: shader flags, a shader model, and a stage that can run it.

mod barrier;
mod function;
mod handles;
pub mod operations;
mod requirements;

pub use barrier::Barrier;
use inkwell::values::FunctionValue;
pub use requirements::{Needs, Stages};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Inventory, ShaderFlags};
use crate::Result;
use crate::container::SubobjectKind;
use crate::dxil::resources::{Resource, ResourceClass, ResourceKind};
use crate::dxil::{EntryPoint, SemanticKind, Shader, Stage, Version, stage_state};

pub struct ModuleNeeds<'ctx> {
    /// The flags that the module should declare.
    pub flags: ShaderFlags,
    /// Each function that has a body, in order.
    pub functions: Vec<(FunctionValue<'ctx>, Needs)>,
    /// The ids of the UAVs that 64-bit atomics work on.
    atomic_64_uavs: FxHashSet<u32>,
}

impl<'ctx> ModuleNeeds<'ctx> {
    pub fn of(shader: &Shader<'ctx>, inventory: &Inventory<'ctx>) -> Result<Self> {
        let entries: FxHashMap<_, _> =
            inventory.entries.iter().filter_map(|entry| Some((entry.function?, entry))).collect();
        let common_flags = flags_of_every_function(shader, inventory)?;
        let mut scanner = function::Scanner::new(shader.context(), inventory);
        let bodies =
            shader.module().get_functions().filter(|f| f.get_first_basic_block().is_some());
        let mut functions: Vec<_> = bodies
            .map(|function| {
                let mut needs = scanner.scan(function);
                needs.flags |= common_flags;
                if let Some(entry) = entries.get(&function) {
                    needs.flags |= entry_flags(entry, needs.flags, inventory);
                }
                needs.flags -= unknown_flags(inventory);
                (function, needs)
            })
            .collect();

        if inventory.validator >= (1, 8) {
            add_callees(&mut functions, &scanner.callers);
        }
        for (function, needs) in &mut functions {
            settle(needs, entries.get(function).copied(), inventory.validator)?;
        }

        let of_code = functions.iter().map(|(_, needs)| needs.flags).collect();
        let flags = module_flags(of_code, shader.dxil_version()?, inventory);
        Ok(Self { flags, functions, atomic_64_uavs: scanner.atomic_64_uavs })
    }

    /// The module's resources, each saying whether 64-bit atomics work on it.
    pub fn mark_64_bit_atomics(&self, inventory: &Inventory<'ctx>) -> Vec<Resource<'ctx>> {
        let mut resources = inventory.resources.clone();
        for uav in resources.iter_mut().filter(|resource| resource.ty.class == ResourceClass::Uav) {
            uav.ty.atomic64 =
                inventory.validator >= (1, 6) && self.atomic_64_uavs.contains(&uav.id);
        }
        resources
    }
}

/// The flags that a validator is too old to derive.
fn unknown_flags(inventory: &Inventory<'_>) -> ShaderFlags {
    let validator = inventory.validator;
    // Builds that call themselves 1.9 and 1.10 differ on this one, so the module's compiler decides.
    let knows_feedback =
        validator >= (1, 9) && inventory.flags().contains(ShaderFlags::SAMPLER_FEEDBACK);
    ShaderFlags::BARYCENTRICS.when(validator < (1, 6))
        | ShaderFlags::OF_FUNCTIONS.when(validator < (1, 8))
        | ShaderFlags::SAMPLER_FEEDBACK.when(!knows_feedback)
}

/// Before 1.8, some flags follow from what the module declares rather than what a function uses.
fn flags_of_every_function(shader: &Shader<'_>, inventory: &Inventory<'_>) -> Result<ShaderFlags> {
    const ALLOW_STATE_OBJECT_ADDITIONS: u32 = 4;
    let mut flags = inventory.flags() & ShaderFlags::NATIVE_LOW_PRECISION;
    if inventory.validator < (1, 8) {
        flags.extend(inventory.resources_of(ResourceClass::Uav).map(|uav| handles::flags(&uav.ty)));
    }
    if ((1, 5)..(1, 8)).contains(&inventory.validator) {
        let subobjects = shader.container().subobjects()?;
        let is_tier_1_1 = subobjects.iter().any(|subobject| match subobject.kind {
            SubobjectKind::StateObjectConfig { flags } => flags & ALLOW_STATE_OBJECT_ADDITIONS != 0,
            SubobjectKind::PipelineConfig1 { .. } => true,
            _ => false,
        });
        flags |= ShaderFlags::RAYTRACING_TIER_1_1.when(is_tier_1_1);
    }
    Ok(flags)
}

/// The flags that follow from an entry point's stage and signatures.
fn entry_flags(
    entry: &EntryPoint<'_>,
    of_code: ShaderFlags,
    module: &Inventory<'_>,
) -> ShaderFlags {
    use SemanticKind::*;
    use Stage::{Domain, Geometry, Hull, Pixel, Vertex};
    let stage = entry.stage;
    let inputs = entry.inputs.iter().map(|input| match input.semantic {
        ViewportArrayIndex | RenderTargetArrayIndex => ShaderFlags::ARRAY_INDEX_FROM_ANY_STAGE
            .when(
                stage == Geometry || (matches!(stage, Hull | Domain) && module.validator >= (1, 4)),
            ),
        ShadingRate => ShaderFlags::SHADING_RATE,
        Barycentrics => ShaderFlags::BARYCENTRICS,
        _ => ShaderFlags::empty(),
    });
    let outputs = entry.outputs.iter().map(|output| match (output.semantic, stage) {
        (ViewportArrayIndex | RenderTargetArrayIndex, Vertex | Hull | Domain) => {
            ShaderFlags::ARRAY_INDEX_FROM_ANY_STAGE
        }
        (StencilRef, Pixel) => ShaderFlags::STENCIL_REF,
        (InnerCoverage, Pixel) => ShaderFlags::INNER_COVERAGE,
        (ShadingRate, _) => ShaderFlags::SHADING_RATE,
        _ => ShaderFlags::empty(),
    });
    // From 1.8 this waits until the callees are known; before, libraries never get it.
    let derivatives = ShaderFlags::DERIVATIVES_IN_MESH_STAGES
        .when(of_code.contains(ShaderFlags::USES_DERIVATIVES) && is_mesh_stage(module.model.stage));
    inputs.chain(outputs).chain([derivatives]).collect()
}

fn is_mesh_stage(stage: Stage) -> bool {
    matches!(stage, Stage::Mesh | Stage::Amplification)
}

/// Merges each function's needs into its callers', until nothing changes.
fn add_callees<'ctx>(
    functions: &mut [(FunctionValue<'ctx>, Needs)],
    callers: &FxHashMap<FunctionValue<'ctx>, Vec<FunctionValue<'ctx>>>,
) {
    let index_of: FxHashMap<_, _> = functions.iter().map(|&(f, _)| f).zip(0..).collect();
    let mut pending: Vec<usize> = (0..functions.len()).collect();
    while let Some(index) = pending.pop() {
        let (callee, callee_needs) = functions[index];
        for caller in callers.get(&callee).into_iter().flatten().map(|caller| index_of[caller]) {
            let before = functions[caller].1;
            functions[caller].1.merge(callee_needs);
            if functions[caller].1 != before {
                pending.push(caller);
            }
        }
    }
}

/// Adds what follows from the function's stage, and the shader model that its flags need.
fn settle(needs: &mut Needs, entry: Option<&EntryPoint<'_>>, validator: (u32, u32)) -> Result<()> {
    use ShaderFlags as Flags;
    needs.stages &= entry.map_or(Stages::known_to(validator), |entry| Stages::of(&[entry.stage]));

    let flags = needs.flags;
    let mut require = |model: u32, condition: bool| {
        needs.model = needs.model.max(if condition { model } else { 0 });
    };
    require(1, flags.intersects(Flags::VIEW_ID | Flags::BARYCENTRICS));
    require(2, flags.contains(Flags::LOW_PRECISION | Flags::NATIVE_LOW_PRECISION));
    if validator < (1, 8) {
        return Ok(());
    }
    let atomics =
        Flags::ATOMIC64_ON_TYPED | Flags::ATOMIC64_ON_GROUP_SHARED | Flags::ATOMIC64_ON_HEAP;
    require(4, flags.contains(Flags::SHADING_RATE));
    require(5, flags.intersects(Flags::RAYTRACING_TIER_1_1 | Flags::SAMPLER_FEEDBACK));
    require(6, flags.intersects(atomics | Flags::RESOURCE_HEAP | Flags::SAMPLER_HEAP));
    require(7, flags.intersects(Flags::ADVANCED_TEXTURE_OPS | Flags::WRITABLE_MSAA));
    require(8, flags.intersects(Flags::SAMPLE_CMP_GRADIENT_OR_BIAS | Flags::EXTENDED_COMMAND_INFO));

    let Some(entry) = entry else { return Ok(()) };
    let (is_mesh, derivatives) =
        (is_mesh_stage(entry.stage), flags.contains(Flags::USES_DERIVATIVES));
    let wave_size = stage_state::wave_size(entry)?;
    require(3, Stages::RAY_TRACING.contains(Stages::of(&[entry.stage])));
    require(5, is_mesh);
    require(6, wave_size.is_some() || (derivatives && (is_mesh || entry.stage == Stage::Compute)));
    require(8, entry.stage == Stage::Node || wave_size.is_some_and(|size| size.is_range()));
    needs.flags |= Flags::DERIVATIVES_IN_MESH_STAGES.when(derivatives && is_mesh);
    Ok(())
}

/// The flags of the whole module, given those of all its functions.
fn module_flags(of_code: ShaderFlags, dxil: Version, inventory: &Inventory<'_>) -> ShaderFlags {
    let declared = inventory.flags();
    let mut flags =
        declared.chosen() | (of_code - ShaderFlags::OF_FUNCTIONS) | resource_flags(inventory);

    // `RESOURCES_DO_NOT_ALIAS` is a promise of the author's, which the validator takes as made
    // when there are no flags at all. If the last flag goes, a harmless one withholds it.
    let may_alias = !declared.is_empty() && !declared.contains(ShaderFlags::RESOURCES_DO_NOT_ALIAS);
    if dxil < Version::new(1, 7) {
        flags -= ShaderFlags::RESOURCES_DO_NOT_ALIAS;
    } else if may_alias && flags == ShaderFlags::RESOURCES_DO_NOT_ALIAS {
        flags = ShaderFlags::DISABLE_MATH_REFACTORING;
    } else if may_alias {
        flags -= ShaderFlags::RESOURCES_DO_NOT_ALIAS;
    }
    flags
}

/// The flags that follow from the resources that the module declares.
fn resource_flags(inventory: &Inventory<'_>) -> ShaderFlags {
    const FEW_UAVS: u64 = 8;
    let uavs = || inventory.resources_of(ResourceClass::Uav);
    // Before 1.6 an array counts as one.
    let registers = |uav: &Resource<'_>| match uav.binding {
        Some(binding) if inventory.validator >= (1, 6) => u64::from(binding.size),
        _ => 1,
    };
    let uav_count: u64 = uavs().map(registers).sum();
    let stage_lacks_uavs = match inventory.model.stage {
        Stage::Pixel | Stage::Compute => false,
        Stage::Vertex | Stage::Hull | Stage::Domain | Stage::Geometry => true,
        _ => inventory.validator < (1, 8),
    };
    let is_untyped_buffer = |resource: &Resource<'_>| {
        matches!(resource.ty.kind, ResourceKind::RawBuffer | ResourceKind::StructuredBuffer)
    };
    ShaderFlags::MANY_UAVS.when(uav_count > FEW_UAVS)
        | ShaderFlags::UAVS_AT_EVERY_STAGE.when(uav_count > 0 && stage_lacks_uavs)
        | ShaderFlags::ROVS.when(uavs().any(|uav| uav.ty.rasterizer_ordered))
        | ShaderFlags::RAW_AND_STRUCTURED_BUFFERS
            .when(inventory.resources.iter().any(is_untyped_buffer))
}
