//! The stages and shader models that have each operation.

use inkwell::values::FunctionValue;

use crate::analysis::ShaderFlags;
use crate::analysis::needs::{Barrier, Stages, operations};
use crate::analysis::validation::rule::{Checked, require};
use crate::analysis::validation::subject::Subject;
use crate::dxil::Op::{self, *};
use crate::dxil::{Call, Property, Stage};
use crate::llvm::{Metadata, TypeKind, Value};

/// The shader models of operations that the linker can translate, and that a function therefore
/// does not pass on as needs.
const TRANSLATED: [(Op, u32); 7] = [
    (RawBufferLoad, 2),
    (RawBufferStore, 2),
    (CreateHandleForLib, 3),
    (AnnotateHandle, 6),
    (CreateHandleFromBinding, 6),
    (QuadVote, 7),
    (BarrierByMemoryType, 8),
];

const BROADCASTING: u32 = 1;
const COALESCING: u32 = 2;

const UAV_FENCE: u32 = 2;
const GROUP_UAV_FENCE: u32 = 4;
const GROUP_SHARED_FENCE: u32 = 8;

/// What holds for every call with the opcode.
pub fn check_opcode(subject: &Subject<'_, '_>, opcode: u32, stage: Stage) -> Checked {
    let op = Op::from_repr(opcode);
    let name = op.map_or("this operation", Op::name);
    let (model, stages) = operations::limits(opcode);
    require!(
        stages.contains(Stages::of(&[stage])),
        OperationStage,
        "a {stage} shader cannot use {name}"
    );
    let mut model = TRANSLATED.iter().find(|it| Some(it.0) == op).map_or(model, |it| it.1);
    let is_compute = matches!(stage, Stage::Compute | Stage::Mesh | Stage::Amplification);
    if is_compute && operations::flags(opcode).contains(ShaderFlags::USES_DERIVATIVES) {
        require!(
            subject.inventory.validator >= (1, 8) || subject.model < 6,
            OperationStage,
            "validators since 1.8 refuse {name} in a {stage} shader unless !dx.valver is 1.8 or later"
        );
        model = model.max(6);
    }
    needs_model(subject, model, name)?;
    match op {
        Some(CreateHandle) => {
            require!(
                !subject.is_library,
                OperationStage,
                "a library makes handles with CreateHandleForLib"
            );
            require!(
                subject.model < 6,
                OperationModel,
                "from shader model 6.6, CreateHandleFromBinding replaces CreateHandle"
            );
        }
        Some(CreateHandleForLib) => {
            require!(subject.is_library, OperationStage, "only a library can use {name}")
        }
        _ => {}
    }
    Ok(())
}

fn needs_model(subject: &Subject<'_, '_>, model: u32, what: &str) -> Checked {
    let own = subject.model;
    require!(
        model <= own,
        OperationModel,
        "{what} needs shader model 6.{model} here, and the module has 6.{own}"
    );
    Ok(())
}

/// What depends on the call's types, operands or function.
pub fn check_call<'ctx>(
    subject: &Subject<'_, 'ctx>,
    call: Call<'ctx>,
    function: FunctionValue<'ctx>,
    stage: Stage,
) -> Checked {
    let has_bits = |value: Value<'_>, bits| {
        let ty = match value.ty().kind() {
            TypeKind::Struct(fields) => fields.first().copied().unwrap_or(value.ty()),
            _ => value.ty().scalar(),
        };
        matches!(ty.kind(), TypeKind::Integer(own) | TypeKind::Float(own) if own == bits)
    };
    let uses_bits = |bits| call.arguments().chain([call.value()]).any(|it| has_bits(it, bits));
    match call.op() {
        AtomicBinOp | AtomicCompareExchange if uses_bits(64) => {
            needs_model(subject, 6, "a 64-bit atomic")
        }
        RawBufferLoad | RawBufferStore if subject.model < 3 && uses_bits(64) => {
            needs_model(subject, 3, "a 64-bit access")
        }
        IsNaN | IsInf | IsFinite | IsNormal if uses_bits(16) => {
            needs_model(subject, 9, "classifying a `half`")
        }
        op @ (ThreadId | GroupId | ThreadIdInGroup | FlattenedThreadIdInGroup)
            if stage == Stage::Node =>
        {
            let launch = subject
                .entry_of(function)
                .and_then(|entry| entry.property(Property::NodeLaunchType));
            let launch = launch.and_then(Metadata::as_u32);
            let is_in_group = matches!(op, ThreadIdInGroup | FlattenedThreadIdInGroup);
            require!(
                launch == Some(BROADCASTING) || (is_in_group && launch == Some(COALESCING)),
                OperationStage,
                "a node that is launched in this way has no {}",
                op.name()
            );
            Ok(())
        }
        _ => Barrier::of(call).map_or(Ok(()), |barrier| check_barrier(subject, barrier, stage)),
    }
}

fn check_barrier(subject: &Subject<'_, '_>, barrier: Barrier, stage: Stage) -> Checked {
    let (memory, semantics) = match barrier {
        Barrier::Legacy { mode: Some(mode) } => {
            require!(
                mode & (UAV_FENCE | GROUP_UAV_FENCE | GROUP_SHARED_FENCE) != 0,
                Barrier,
                "the mode {mode} fences no memory"
            );
            require!(
                mode & UAV_FENCE == 0 || mode & GROUP_UAV_FENCE == 0,
                Barrier,
                "the mode {mode} fences UAVs both for the device and for the group"
            );
            (0, 0)
        }
        Barrier::Legacy { mode: None } => (0, 0),
        Barrier::ByType { memory, semantics } => (memory, semantics),
        Barrier::ByHandle { semantics } => (0, semantics),
    };
    require!(memory <= 15, Barrier, "the kinds of memory {memory} have unknown bits");
    let known = if subject.model >= 9 { 15 } else { 7 };
    require!(semantics <= known, Barrier, "the semantics {semantics} have unknown bits");
    require!(
        barrier.limits().1.contains(Stages::of(&[stage])),
        Barrier,
        "a {stage} shader lacks the memory or the scope that this barrier names"
    );
    Ok(())
}
