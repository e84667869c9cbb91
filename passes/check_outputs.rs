//! Finds a NaN or an infinity that a shader stores to an output or a UAV.

use inkwell::values::InstructionOpcode::{BitCast, ExtractValue};

use crate::Result;
use crate::analysis::ResourceMap;
use crate::dxil::{Call, EntryPoint, Op, OutputStore};
use crate::llvm::{TypeKind, Value};
use crate::pass::{Options, PassInfo};
use crate::probe::{Check, Log, Probe, escape};

pub(super) const NAN: Check = Check::defined("nan");

pub struct CheckOutputs;

impl Probe for CheckOutputs {
    const INFO: PassInfo =
        PassInfo::new("check-outputs", "Find NaNs and infinities stored to an output or a UAV");

    fn new(_: &Options) -> Result<Self> {
        Ok(Self)
    }

    fn instrument(&self, log: &mut Log<'_, '_>) -> Result<()> {
        for Sink { call, name, values } in sinks(log)? {
            log.before(call.value())?;
            let message = format!("is stored to {}", escape(&name));
            values.into_iter().try_for_each(|value| report_if_not_finite(log, value, &message))?;
        }
        Ok(())
    }
}

/// Reports a component of `value` that is a NaN or an infinity: the number, and then `message`.
pub(super) fn report_if_not_finite<'ctx>(
    log: &mut Log<'_, 'ctx>,
    value: Value<'ctx>,
    message: &str,
) -> Result<()> {
    let builder = log.builder();
    builder.components(value)?.into_iter().try_for_each(|number| {
        let words = builder.words(number)?;
        let conversion = if words.len() == 2 { "%lg" } else { "%g" };
        let values = Vec::from_iter(words.iter().map(|&word| word.into()));
        log.report(NAN, builder.is_not_finite(&words)?, &format!("{conversion} {message}"), &values)
    })
}

/// A store by which floating-point values leave the shader.
pub(super) struct Sink<'ctx> {
    pub call: Call<'ctx>,
    /// What it stores to.
    pub name: String,
    pub values: Vec<Value<'ctx>>,
}

pub(super) fn sinks<'ctx>(log: &mut Log<'_, 'ctx>) -> Result<Vec<Sink<'ctx>>> {
    let (entries, resources) = (log.shader().entry_points()?, log.shader().named_resource_map()?);
    let mut sinks = Vec::new();
    for call in log.calls() {
        let name = match OutputStore::of(call)? {
            Some(store) => output_name(&store, &entries),
            None => uav_name(call, &resources),
        };
        let Some(name) = name else { continue };
        let stored = call.each_operand().filter(|operand| operand.name().starts_with("value"));
        let mut values: Vec<_> = stored.filter_map(|operand| float(operand.get())).collect();
        values.dedup();
        sinks.push(Sink { call, name, values });
    }
    Ok(sinks)
}

fn output_name(store: &OutputStore<'_>, entries: &[EntryPoint<'_>]) -> Option<String> {
    let function = store.call.value().function();
    let runs =
        |it: &&EntryPoint<'_>| [it.function, it.patch_constant_function()].contains(&function);
    let entry = entries.iter().find(runs).or(entries.last())?;
    let elements = if store.is_patch_constant() { &entry.patch_constants } else { &entry.outputs };
    let element = elements.iter().find(|element| element.id == store.element)?;
    let row = Value::from(store.row).as_u32().unwrap_or(0) as usize;
    let index = element.semantic_indices.get(row).filter(|&&index| index > 0);
    Some(format!("`{}{}`", element.name, index.map(u32::to_string).unwrap_or_default()))
}

fn uav_name<'ctx>(call: Call<'ctx>, resources: &ResourceMap<'ctx>) -> Option<String> {
    use Op::{BufferStore, RawBufferStore, RawBufferVectorStore, TextureStore, TextureStoreSample};
    let is_store = matches!(
        call.op(),
        BufferStore | RawBufferStore | RawBufferVectorStore | TextureStore | TextureStoreSample
    );
    let resource = resources.resources_of(call.arguments().next().filter(|_| is_store)?).next();
    resource.map_or(Some("a UAV".into()), |it| (!it.carries_intrinsics()).then(|| it.to_string()))
}

/// The number that is stored. A raw buffer takes `asuint` of a float, or the halves of a double.
fn float(stored: Value<'_>) -> Option<Value<'_>> {
    let is_float = |value: &Value<'_>| matches!(value.ty().scalar().kind(), TypeKind::Float(_));
    let source = stored.operand(0).and_then(|source| match stored.opcode()? {
        BitCast => Some(source),
        ExtractValue => {
            Call::of(source).filter(|it| it.op() == Op::SplitDouble)?.arguments().next()
        }
        _ => None,
    });
    [Some(stored), source].into_iter().flatten().find(is_float).filter(|value| !value.is_undef())
}
