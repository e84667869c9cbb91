//! The stores by which `include/dxil_opt.hlsli` spells out a `printf` or an `assert`.
//!
//! A statement is a store to `BEGIN`, its arguments, its text, and a store of its line. The marker
//! buffer has the log's default binding, so that a root signature need name only that. It is set
//! aside before the first pass that logs, and no pass takes its stores for the shader's own.

use inkwell::basic_block::BasicBlock;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::ControlFlow;
use crate::capture::log::NumberType;
use crate::container::RootSignatureSite;
use crate::container::root_signature::ParameterKind;
use crate::dxil::resources::{Binding, Resource, ResourceClass};
use crate::dxil::{Call, Operands, Shader, Verdict};
use crate::llvm::{self, Value};
use crate::{Diagnostic, Error, Result};

const AS_COMPILED: Binding = Binding { space: 65001, lower_bound: 0, size: 1 };
const SET_ASIDE: Binding = Binding { space: 0x7fff_d710, ..AS_COMPILED };

/// The address of the first [`Mark`]. The others follow 16 bytes apart.
const FIRST_ADDRESS: u32 = 0xd710_0000;

/// How the names of the header's functions begin.
const HEADER_PREFIX: &str = "DxilOpt";

/// What a store means.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Begin,
    /// Four bytes of the text.
    Text,
    Printf,
    Assert,
    /// The start of an argument.
    Argument,
    /// One of its components.
    Number(NumberType),
}

/// A store to the marker buffer.
#[derive(Clone, Copy)]
pub struct Marker<'ctx> {
    pub store: Value<'ctx>,
    pub mark: Mark,
    handle: Value<'ctx>,
}

impl<'ctx> Marker<'ctx> {
    fn of(store: Value<'ctx>) -> Option<Self> {
        use NumberType::{F32, F64, I32, I64, U32, U64};
        let (Operands::BufferStore { uav, coord0: address, .. }
        | Operands::RawBufferStore { uav, index: address, .. }) = Call::of(store)?.operands()
        else {
            return None;
        };
        let numbers = [I32, U32, F32, I64, U64, F64].map(Mark::Number);
        let marks = [Mark::Begin, Mark::Text, Mark::Printf, Mark::Assert, Mark::Argument];
        let index = address.get().as_u32()?.checked_sub(FIRST_ADDRESS)? / 16;
        let mark = marks.into_iter().chain(numbers).nth(index as usize)?;
        Some(Self { store, mark, handle: uav.get() })
    }

    /// The words that it stores, and then `undef`.
    pub fn words(self) -> impl Iterator<Item = Value<'ctx>> {
        let operands = Call::of(self.store).into_iter().flat_map(Call::each_operand);
        operands.filter(|operand| operand.name().starts_with("value")).map(|operand| operand.get())
    }
}

/// One `printf` or `assert`.
pub struct Statement<'ctx> {
    /// Its last store, which has its source line.
    pub end: Marker<'ctx>,
    /// The stores before that, in order, each with the copies that the compiler made of it. It may
    /// share a statement's start between branches, and then duplicate that.
    pub parts: Vec<Vec<Marker<'ctx>>>,
}

/// Frees the marker's binding, and takes the root parameter that stood for it, or for the `log`, out
/// of the root signatures.
pub(super) fn set_aside(shader: &mut Shader<'_>, log: Binding) -> Result<()> {
    let code = if shader.is_dxil() { code_of(shader, AS_COMPILED)? } else { None };
    let is_marker = |binding| binding == log || code.is_some() && binding == AS_COMPILED;
    shader.edit_root_signatures(|site, signature| {
        signature.parameters.retain(|parameter| {
            matches!(site, RootSignatureSite::Local(_))
                || !matches!(&parameter.kind,
                    ParameterKind::Uav(it) if is_marker(Binding::single(it.register, it.space)))
        });
        Ok(Verdict::Keep)
    })?;
    let Some(code) = code else { return Ok(()) };
    let binding = shader.builder().binding_constant(ResourceClass::Uav, SET_ASIDE);
    for value in code {
        value.mark();
        if let Some(Operands::CreateHandleFromBinding { bind, .. }) =
            Call::of(value).map(Call::operands)
        {
            bind.set(binding);
        }
    }
    let is_in_header = |value: &Value<'_>| {
        value.source_frames().first().is_some_and(|it| it.function.starts_with(HEADER_PREFIX))
    };
    shader.module().instructions().filter(is_in_header).for_each(Value::mark);
    shader.has_marks = true;
    let mut resources = shader.resources()?;
    resources
        .iter_mut()
        .filter(|it| is_at(it, AS_COMPILED))
        .for_each(|it| it.binding = Some(SET_ASIDE));
    shader.set_resources(&resources)
}

/// Whether this is the marker buffer, once it has been set aside.
pub fn is_marker(resource: &Resource<'_>) -> bool {
    is_at(resource, SET_ASIDE)
}

fn is_at(resource: &Resource<'_>, binding: Binding) -> bool {
    resource.ty.class == ResourceClass::Uav && resource.binding == Some(binding)
}

/// The handles of the UAV at `binding` and their uses, if it exists and all those are markers.
fn code_of<'ctx>(shader: &Shader<'ctx>, binding: Binding) -> Result<Option<Vec<Value<'ctx>>>> {
    if !shader.resources()?.iter().any(|resource| is_at(resource, binding)) {
        return Ok(None);
    }
    shader.forget_analyses();
    let map = shader.resource_map()?;
    let is_handle = |value| map.resources_of(value).any(|resource| is_at(resource, binding));
    let code =
        shader.module().instructions().filter(|it| is_handle(*it) || it.operands().any(is_handle));
    let code = Vec::from_iter(code);
    let is_sound = |&value: &Value<'ctx>| match Marker::of(value) {
        Some(marker) => is_handle(marker.handle),
        None => is_handle(value),
    };
    Ok(code.iter().all(is_sound).then_some(code))
}

/// Every statement that can be reached, in the order of the code.
pub fn statements<'ctx>(shader: &Shader<'ctx>) -> Result<Vec<Statement<'ctx>>> {
    let code = code_of(shader, SET_ASIDE)?.unwrap_or_default();
    let markers =
        FxHashMap::from_iter(code.into_iter().filter_map(|it| Some((it, Marker::of(it)?))));
    let mut statements = Vec::new();
    for function in shader.module().get_functions().filter(|_| !markers.is_empty()) {
        let flow = ControlFlow::of(function);
        let in_block = |&block| {
            let own = llvm::instructions_in(block).filter_map(|it| markers.get(&it).copied());
            (block, Vec::from_iter(own))
        };
        let by_block = FxHashMap::from_iter(flow.blocks().iter().map(in_block));
        for &block in flow.blocks() {
            for (count, &end) in by_block[&block].iter().enumerate() {
                if matches!(end.mark, Mark::Printf | Mark::Assert) {
                    let parts = parts_before(&flow, &by_block, block, count).ok_or_else(|| {
                        Error::Malformed(format!(
                            "the markers before `{}` are out of order",
                            end.store
                        ))
                    })?;
                    statements.push(Statement { end, parts });
                }
            }
        }
    }
    Ok(statements)
}

/// Walks back along every path, from the first `count` markers of `block` to a `Begin`.
fn parts_before<'ctx>(
    flow: &ControlFlow<'ctx>,
    by_block: &FxHashMap<BasicBlock<'ctx>, Vec<Marker<'ctx>>>,
    block: BasicBlock<'ctx>,
    count: usize,
) -> Option<Vec<Vec<Marker<'ctx>>>> {
    let (mut parts, mut seen) = (Vec::<Vec<Marker<'ctx>>>::new(), FxHashSet::default());
    let mut pending = vec![(block, count, 0)];
    'paths: while let Some((block, count, mut depth)) = pending.pop() {
        for &marker in by_block[&block][..count].iter().rev() {
            match (marker.mark, parts.get_mut(depth)) {
                (Mark::Printf | Mark::Assert, _) => return None,
                (_, None) => parts.push(vec![marker]),
                (mark, Some(copies)) => copies.push((mark == copies[0].mark).then_some(marker)?),
            }
            depth += 1;
            if marker.mark == Mark::Begin {
                continue 'paths;
            }
        }
        flow.predecessors(block).next()?;
        let earlier = flow.predecessors(block).filter(|&it| seen.insert(it));
        pending.extend(earlier.map(|it| (it, by_block[&it].len(), depth)));
    }
    parts.reverse();
    Some(parts)
}

/// Erases the marker buffer and its stores. Returns whether there was any store.
pub fn remove(shader: &mut Shader<'_>) -> Result<bool> {
    let Some(code) = code_of(shader, SET_ASIDE)? else { return Ok(false) };
    code.iter().copied().for_each(Value::detach);
    let mut symbol = None;
    shader.remove_resources(|resource| {
        symbol = symbol.or(resource.symbol.filter(|_| is_marker(resource)));
        is_marker(resource)
    })?;
    let global = symbol.map(Value::base_pointer).filter(|it| it.as_global().is_some());
    global.into_iter().for_each(Value::erase_global);
    Ok(!code.is_empty())
}

/// Erases the markers that no pass has read, since the shader cannot run with them.
pub fn drop_unread(shader: &mut Shader<'_>) -> Result<()> {
    if remove(shader)? {
        let message = "the shader's printf and assert are dropped; the pass `printf` keeps them";
        shader.diagnose(Diagnostic::warning("printf-dropped", message));
    }
    Ok(())
}
