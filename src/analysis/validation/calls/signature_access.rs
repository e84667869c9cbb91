//! Calls that read and write signature elements, and the outputs that must be written.

use inkwell::values::FunctionValue;
use rustc_hash::FxHashMap;

use crate::Place;
use crate::analysis::signature_use::SignatureAccess;
use crate::analysis::validation::findings::Findings;
use crate::analysis::validation::rule::{Checked, fault, require};
use crate::analysis::validation::subject::Subject;
use crate::dxil::Op::{self, *};
use crate::dxil::stage_state::StageState;
use crate::dxil::{Call, EntryPoint, Interpolation, SemanticKind, SignatureElement, Stage};
use crate::llvm::Value;

const QUAD_DOMAIN: u32 = 3;

/// What functions have done so far.
#[derive(Default)]
pub struct Written<'ctx> {
    /// The columns that a function writes of an output, or of a patch constant.
    columns: FxHashMap<(FunctionValue<'ctx>, bool, u32), u32>,
    /// The form of coverage that a function reads.
    coverage: FxHashMap<FunctionValue<'ctx>, Op>,
}

impl<'ctx> Written<'ctx> {
    /// Requires that all of each system value is written, somewhere.
    pub fn check_required(&self, subject: &Subject<'_, 'ctx>, findings: &mut Findings) {
        for entry in subject.entries() {
            let is_hull = entry.stage == Stage::Hull;
            let (function, side, elements) = match is_hull {
                true => (entry.patch_constant_function(), "patch constant", &entry.patch_constants),
                false => (entry.function, "output", &entry.outputs),
            };
            for (index, element) in (0..).zip(elements) {
                let written = function.and_then(|it| self.columns.get(&(it, is_hull, index)));
                let place = || Place {
                    declaration: Some(format!("{side} {index} ({})", element.name)),
                    ..entry.into()
                };
                findings.check(complete(element, written.copied().unwrap_or(0)), place);
            }
        }
    }
}

fn complete(element: &SignatureElement, written: u32) -> Checked {
    if matches!(element.semantic, SemanticKind::Arbitrary | SemanticKind::Target) {
        return Ok(());
    }
    match (0..element.columns).find(|column| written & (1 << column) == 0) {
        Some(column) => {
            Err(fault!(RequiredOutput, "nothing writes column {column} of {}", element.name))
        }
        None => Ok(()),
    }
}

/// The signature that an operation accesses, with what its elements are called.
fn signature<'a>(
    op: Op,
    entry: &'a EntryPoint<'_>,
) -> Option<(&'static str, &'a [SignatureElement])> {
    Some(match op {
        LoadInput | EvalSnapped | EvalSampleIndex | EvalCentroid | AttributeAtVertex => {
            ("input", &entry.inputs)
        }
        StoreOutput | StoreVertexOutput | LoadOutputControlPoint => ("output", &entry.outputs),
        StorePatchConstant | LoadPatchConstant => ("patch constant", &entry.patch_constants),
        StorePrimitiveOutput => ("primitive output", &entry.patch_constants),
        _ => return None,
    })
}

pub fn check<'ctx>(
    subject: &Subject<'_, 'ctx>,
    written: &mut Written<'ctx>,
    call: Call<'ctx>,
    function: FunctionValue<'ctx>,
) -> Checked {
    let op = call.op();
    if !matches!(
        op,
        LoadInput
            | StoreOutput
            | StoreVertexOutput
            | StorePrimitiveOutput
            | StorePatchConstant
            | LoadOutputControlPoint
            | EvalSnapped
            | EvalSampleIndex
            | EvalCentroid
            | AttributeAtVertex
            | DomainLocation
            | OutputControlPointID
            | Coverage
            | InnerCoverage
            | ViewID
            | EmitStream
            | CutStream
            | EmitThenCutStream
    ) {
        return Ok(());
    }
    let name = op.name();
    let entry = subject.entry_of(function);
    let entry = entry.ok_or_else(|| {
        fault!(SignatureAccess, "only an entry point's own function can use {name}")
    })?;
    check_state(written, call, entry, function)?;
    let Some((side, elements)) = signature(op, entry) else { return Ok(()) };
    let (access, element) = locate(call, side, elements)?;
    let is_required = !matches!(element.semantic, SemanticKind::Arbitrary | SemanticKind::Target);
    let is_constant = element.interpolation == Interpolation::Constant;
    match op {
        LoadInput => vertex(call, entry)?,
        EvalSnapped | EvalSampleIndex | EvalCentroid => require!(
            !is_constant
                && element.interpolation != Interpolation::Undefined
                && element.semantic != SemanticKind::Position,
            SignatureAccess,
            "{name} takes a linear input other than SV_Position, not {}",
            element.name
        ),
        AttributeAtVertex => require!(
            is_constant,
            SignatureAccess,
            "{name} takes a `nointerpolation` input, not {}",
            element.name
        ),
        StoreOutput | StoreVertexOutput | StorePatchConstant if is_required => {
            let is_patch_constant = op == StorePatchConstant;
            if is_patch_constant == (entry.stage == Stage::Hull) {
                has_column(element, access.column)?;
            }
            *written.columns.entry((function, is_patch_constant, access.element)).or_default() |=
                1 << access.column;
        }
        _ => {}
    }
    Ok(())
}

/// Microsoft's validator allows one column too many, and does not look at loads of patch constants.
pub fn doubt<'ctx>(
    subject: &Subject<'_, 'ctx>,
    call: Call<'ctx>,
    function: FunctionValue<'ctx>,
) -> Checked {
    let Some((side, elements)) =
        subject.entry_of(function).and_then(|entry| signature(call.op(), entry))
    else {
        return Ok(());
    };
    let (access, element) = locate(call, side, elements)?;
    has_column(element, access.column)
}

fn locate<'a>(
    call: Call<'_>,
    side: &str,
    elements: &'a [SignatureElement],
) -> Checked<(SignatureAccess, &'a SignatureElement)> {
    let access = SignatureAccess::of(call);
    let access = access.ok_or_else(|| {
        fault!(ConstantOperand, "the element's id and the column must be constants")
    })?;
    let element = elements.get(access.element as usize).ok_or_else(|| {
        fault!(
            SignatureAccess,
            "there is no {side} {}: the signature has {}",
            access.element,
            elements.len()
        )
    })?;
    if let Some(row) = access.row {
        require!(
            row < element.rows,
            SignatureAccess,
            "{} has no row {row}: it has {}",
            element.name,
            element.rows
        );
    }
    if access.column != u32::from(element.columns) {
        has_column(element, access.column)?;
    }
    Ok((access, element))
}

fn has_column(element: &SignatureElement, column: u32) -> Checked {
    let SignatureElement { name, columns, .. } = element;
    require!(
        column < (*columns).into(),
        SignatureAccess,
        "{name} has no column {column}: it has {columns}"
    );
    Ok(())
}

fn vertex(call: Call<'_>, entry: &EntryPoint<'_>) -> Checked {
    let vertex = call.arguments().last().filter(|vertex| !vertex.is_undef());
    if matches!(entry.stage, Stage::Vertex | Stage::Pixel) {
        require!(
            vertex.is_none(),
            SignatureAccess,
            "a {} shader has one vertex, so the last operand is `undef`",
            entry.stage
        );
    } else if let Some(vertex) = vertex.and_then(Value::as_u32) {
        let count = entry.input_vertex_count().unwrap_or(0);
        require!(
            vertex < count,
            SignatureAccess,
            "there is no input vertex {vertex}: there are {count}"
        );
    }
    Ok(())
}

/// What depends on the stage's state, or on which of a hull shader's functions this is.
fn check_state<'ctx>(
    written: &mut Written<'ctx>,
    call: Call<'ctx>,
    entry: &EntryPoint<'ctx>,
    function: FunctionValue<'ctx>,
) -> Checked {
    let (op, is_main) = (call.op(), entry.function == Some(function));
    let constant = || call.arguments().next().and_then(Value::as_u32).unwrap_or(0);
    match op {
        OutputControlPointID => require!(
            is_main,
            OperationStage,
            "the patch constant function has no control point of its own"
        ),
        StorePatchConstant | LoadOutputControlPoint => require!(
            !is_main,
            OperationStage,
            "only the patch constant function can use {}",
            op.name()
        ),
        Coverage | InnerCoverage => require!(
            *written.coverage.entry(function).or_insert(op) == op,
            SignatureAccess,
            "a shader reads either Coverage or InnerCoverage"
        ),
        DomainLocation => require!(
            constant() < 2
                || !matches!(
                    StageState::of(entry),
                    Ok(StageState::Domain { domain: QUAD_DOMAIN, .. })
                ),
            OperandRange,
            "a location on a quad has two components"
        ),
        EmitStream | CutStream | EmitThenCutStream => {
            if let Ok(StageState::Geometry { streams, .. }) = StageState::of(entry) {
                require!(
                    streams & (1 << constant()) != 0,
                    OperandRange,
                    "the stream {} is not active",
                    constant()
                );
            }
        }
        _ => {}
    }
    Ok(())
}
