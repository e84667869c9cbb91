//! Gives every descriptor of a shader a slot, and finds the slot behind a handle.

use std::ops::Range;

use inkwell::values::InstructionOpcode::{BitCast, GetElementPtr, Load, Phi, Select};
use inkwell::values::IntValue;
use rustc_hash::FxHashMap;

use crate::analysis::ResourceMap;
use crate::capture::log::Tracked;
use crate::dxil::resources::{Binding, Resource};
use crate::dxil::{Call, Op, Operands};
use crate::llvm::{TypeKind, Value};
use crate::probe::Log;
use crate::{Error, Result};

/// How many descriptors of a heap or an unbounded array are told apart.
const MOST_DESCRIPTORS: u32 = 1 << 22;
const HEAPS: [&str; 2] = ["ResourceDescriptorHeap", "SamplerDescriptorHeap"];

/// The slot of no descriptor, or of one whose origin is unknown.
pub const NOWHERE: u32 = 0;

/// Which descriptor a handle is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Descriptor<'ctx> {
    /// A constant slot.
    Fixed(u32),
    /// Of the array whose slots start at `first`, the one at `index - bias`.
    Element { first: u32, length: u32, index: IntValue<'ctx>, bias: u32 },
    /// That of a library's resource which this pointer leads to.
    Pointer { first: u32, length: u32, pointer: Value<'ctx> },
    /// What a phi or a select chooses.
    Merged(Value<'ctx>),
}

pub struct Slots<'ctx> {
    map: ResourceMap<'ctx>,
    pub tracked: Vec<Tracked>,
    /// For each of the map's resources that is declared, and for each heap, its index in `tracked`.
    indices: FxHashMap<Owner, usize>,
    merged: FxHashMap<Value<'ctx>, IntValue<'ctx>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Owner {
    Declared(usize),
    Heap(u32),
}

impl<'ctx> Slots<'ctx> {
    pub fn new(map: ResourceMap<'ctx>, is_own: impl Fn(&Resource<'ctx>) -> bool) -> Result<Self> {
        let declared = map.resources().iter().enumerate().filter(|it| is_own(it.1)).filter_map(
            |(index, it)| {
                let name = if it.name.is_empty() { it.place() } else { it.name.clone() };
                Some((
                    Owner::Declared(index),
                    name,
                    Some(it.place()),
                    it.binding?.size.min(MOST_DESCRIPTORS),
                ))
            },
        );
        let uses_heap = map.resources().iter().any(|resource| resource.binding.is_none());
        let heaps = (0..).zip(HEAPS).filter(|_| uses_heap);
        let heaps =
            heaps.map(|(heap, name)| (Owner::Heap(heap), name.into(), None, MOST_DESCRIPTORS));
        let mut all = Vec::from_iter(declared.chain(heaps));
        // The small ones then share a page.
        all.sort_by_key(|&(.., length)| length);

        let (mut tracked, mut indices, mut first) = (Vec::new(), FxHashMap::default(), NOWHERE + 1);
        for (owner, name, register, length) in all {
            indices.insert(owner, tracked.len());
            tracked.push(Tracked { name, register, first, length });
            first = first.checked_add(length + 1).ok_or_else(|| {
                Error::Limit("no more than 1,023 unbounded arrays can be tracked".into())
            })?;
        }
        Ok(Self { map, tracked, indices, merged: FxHashMap::default() })
    }

    /// Every slot.
    pub fn all(&self) -> Range<u32> {
        NOWHERE..self.tracked.last().map_or(NOWHERE, |last| last.first + last.length) + 1
    }

    /// What a handle, or a library's resource or a pointer to one, stands for.
    pub fn descriptor(&self, value: Value<'ctx>) -> Option<Descriptor<'ctx>> {
        let declared =
            |value| self.indices.get(&Owner::Declared(*self.map.indices_of(value).first()?));
        let (owner, index, bias) = match (Call::of(value).map(Call::operands), value.opcode()) {
            (Some(Operands::AnnotateHandle { res: inner, .. }), _)
            | (Some(Operands::CreateHandleForLib { Resource: inner }), _) => {
                return self.descriptor(inner.get());
            }
            (Some(Operands::CreateHandleFromHeap { index, samplerHeap, .. }), _) => {
                (self.indices.get(&Owner::Heap(samplerHeap.get().as_u32()?))?, index, 0)
            }
            (
                Some(
                    Operands::CreateHandle { index, .. }
                    | Operands::CreateHandleFromBinding { index, .. },
                ),
                _,
            ) => {
                let Binding { lower_bound, .. } = self.map.resources_of(value).next()?.binding?;
                (declared(value)?, index, lower_bound)
            }
            _ if self.map.indices_of(value).is_empty() => return None,
            (_, Some(Phi | Select)) => return Some(Descriptor::Merged(value)),
            (_, opcode) => {
                let pointer = if opcode == Some(Load) { value.operand(0)? } else { value };
                let global = pointer.base_pointer();
                let is_symbol =
                    |it: &Resource<'ctx>| it.symbol.map(Value::base_pointer) == Some(global);
                self.map.resources_of(global).next().filter(|it| is_symbol(it))?;
                let Tracked { first, length, .. } = self.tracked[*declared(global)?];
                let element = Descriptor::Pointer { first, length, pointer };
                return Some(if length == 1 { Descriptor::Fixed(first) } else { element });
            }
        };
        let (Tracked { first, length, .. }, index) = (&self.tracked[*owner], index.int().ok()?);
        Some(match Value::from(index).as_u32() {
            Some(constant) => Descriptor::Fixed(first + constant.wrapping_sub(bias).min(*length)),
            None => Descriptor::Element { first: *first, length: *length, index, bias },
        })
    }

    /// Computes a descriptor's slot where the builder is, and returns it with all that it may be.
    pub fn build(
        &mut self,
        log: &mut Log<'_, 'ctx>,
        descriptor: Descriptor<'ctx>,
    ) -> Result<(IntValue<'ctx>, Range<u32>)> {
        let builder = log.builder();
        let (first, length, index) = match descriptor {
            Descriptor::Fixed(slot) => return Ok((builder.u32(slot), slot..slot + 1)),
            Descriptor::Merged(merge) => {
                return Ok((log.elsewhere(|log| self.merge(log, merge))?, self.all()));
            }
            Descriptor::Element { first, length, index, bias } => {
                (first, length, builder.offset(index, bias.wrapping_neg())?)
            }
            Descriptor::Pointer { first, length, pointer } => {
                (first, length, flat_index(log, pointer)?)
            }
        };
        let index = match Value::from(index).as_u32() {
            Some(constant) => builder.u32(constant.min(length)),
            None => builder.call_i32(Op::UMin, &[index.into(), builder.u32(length).into()], "")?,
        };
        Ok((builder.offset(index, first)?, first..first + length + 1))
    }

    /// Chooses among slots just as `merge` does among handles.
    fn merge(&mut self, log: &mut Log<'_, 'ctx>, merge: Value<'ctx>) -> Result<IntValue<'ctx>> {
        if let Some(&slot) = self.merged.get(&merge) {
            return Ok(slot);
        }
        let (builder, chosen) = (log.before(merge)?, log.variable()?);
        let slot = chosen.get(&builder)?;
        self.merged.insert(merge, slot);
        let condition = merge.operand(0).and_then(Value::as_int);
        for (position, handle) in (0..).zip(merge.operands()).skip(condition.is_some().into()) {
            let end = merge.incoming_block(position).and_then(|block| block.get_terminator());
            log.before(end.map_or(slot.into(), Value::from))?;
            let mut own =
                self.build(log, self.descriptor(handle).unwrap_or(Descriptor::Fixed(NOWHERE)))?.0;
            if let Some(condition) = condition.filter(|_| position == 2) {
                own = builder.choose(condition, chosen.get(&builder)?, own)?;
            }
            chosen.set(&builder, own)?;
        }
        Ok(slot)
    }
}

/// How many descriptors into its array a pointer leads.
fn flat_index<'ctx>(log: &Log<'_, 'ctx>, mut pointer: Value<'ctx>) -> Result<IntValue<'ctx>> {
    let (builder, mut terms) = (log.builder(), Vec::new());
    while let Some(base) =
        pointer.operand(0).filter(|_| matches!(pointer.opcode(), Some(BitCast | GetElementPtr)))
    {
        let pointee = if let TypeKind::Pointer(Some(ty)) = base.ty().kind() {
            Some(ty)
        } else {
            base.global_type()
        };
        let levels = std::iter::successors(pointee, |ty| match ty.kind() {
            TypeKind::Array(element, _) => Some(element),
            _ => None,
        });
        let levels = Vec::from_iter(levels);
        for (depth, index) in
            pointer.operands().skip(1).filter_map(Value::as_int).enumerate().take(levels.len())
        {
            let arrays = &levels[depth..levels.len() - 1];
            let stride = arrays
                .iter()
                .fold(1u32, |stride, ty| stride.wrapping_mul(ty.element_count() as u32));
            let index = builder.build_int_cast(index, builder.context().i32_type(), "")?;
            terms.push(if stride == 1 {
                index
            } else {
                builder.build_int_mul(index, builder.u32(stride), "")?
            });
        }
        pointer = base;
    }
    let mut terms = terms.into_iter().filter(|&term| term != builder.u32(0));
    let first = terms.next().unwrap_or(builder.u32(0));
    Ok(terms.try_fold(first, |sum, term| builder.build_int_add(sum, term, ""))?)
}
