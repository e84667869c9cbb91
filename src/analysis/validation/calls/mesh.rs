//! The calls that mesh and amplification shaders make once, and their payloads.

use inkwell::values::FunctionValue;

use crate::analysis::validation::findings::Findings;
use crate::analysis::validation::rule::{Checked, fault, require};
use crate::analysis::validation::subject::{Subject, in_function, pointee};
use crate::dxil::stage_state::StageState;
use crate::dxil::{Call, Op};
use crate::llvm::{self, Value};

const MAX_PAYLOAD: u32 = 16 << 10;

/// `calls` are those of the function's operations that only these stages have.
pub fn check<'ctx>(
    subject: &Subject<'_, 'ctx>,
    function: FunctionValue<'ctx>,
    calls: &[Call<'ctx>],
    findings: &mut Findings,
) {
    let calls_to = |op| calls.iter().copied().filter(move |call| call.op() == op);
    for op in [Op::SetMeshOutputCounts, Op::GetMeshPayload, Op::DispatchMesh] {
        if let Some(second) = calls_to(op).nth(1) {
            let fault = fault!(MeshCalls, "{} may be called only once", op.name());
            findings.add(fault, || second.value().into());
            return;
        }
    }
    // Whether every path to `later` passes through the block of `earlier`.
    let precedes = |earlier: Call<'ctx>, later: Value<'ctx>| {
        let block = |value: Value<'ctx>| value.as_instruction()?.get_parent();
        let loops = subject.shader.loops(function);
        let flow = loops.control_flow();
        block(earlier.value()).zip(block(later)).is_none_or(|(earlier, later)| {
            flow.dominates(earlier, later) || !flow.dominates(flow.blocks()[0], later)
        })
    };
    match subject.entry_of(function).map(StageState::of) {
        Some(Ok(StageState::Mesh { payload, .. })) => {
            let counts = calls_to(Op::SetMeshOutputCounts).next();
            let mut stores = calls
                .iter()
                .filter(|call| !matches!(call.op(), Op::SetMeshOutputCounts | Op::GetMeshPayload));
            if let Some(early) =
                stores.find(|store| !counts.is_some_and(|counts| precedes(counts, store.value())))
            {
                let fault = fault!(MeshCalls, "SetMeshOutputCounts must come first, on every path");
                findings.add(fault, || early.value().into());
            }
            for call in calls_to(Op::GetMeshPayload) {
                let size = size_behind(subject, call.value());
                findings.check(payload_fits(size, size, payload), || call.value().into());
            }
        }
        Some(Ok(StageState::Amplification { payload, .. })) => {
            let returns = llvm::returns(function);
            let dispatch = calls_to(Op::DispatchMesh)
                .find(|&call| returns.iter().all(|&end| precedes(call, end.into())));
            let dispatch =
                dispatch.ok_or_else(|| fault!(MeshCalls, "every path must call DispatchMesh"));
            if let Some(call) = findings.check(dispatch, || in_function(function)) {
                let size =
                    call.arguments().last().map_or(0, |pointer| size_behind(subject, pointer));
                // Microsoft's validator compares the declared size with the pointer's own.
                findings.check(payload_fits(size, size.min(4), payload), || call.value().into());
                findings.doubt(payload_fits(size, size, payload), || call.value().into());
            }
        }
        _ => {}
    }
}

fn size_behind(subject: &Subject<'_, '_>, pointer: Value<'_>) -> u32 {
    pointee(pointer.ty()).map_or(0, |ty| subject.size_of(ty))
}

fn payload_fits(size: u32, least: u32, declared: u32) -> Checked {
    let largest = size.max(declared);
    require!(
        largest <= MAX_PAYLOAD,
        PayloadSize,
        "the payload has {largest} bytes, and may have {MAX_PAYLOAD}"
    );
    require!(
        least <= declared,
        PayloadSize,
        "{declared} bytes are declared for a payload of {size}"
    );
    Ok(())
}
