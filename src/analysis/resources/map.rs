//! Maps each handle to its resource.

use rustc_hash::FxHashMap;

use super::flow::{Access, Flow};
use crate::dxil::resources::llvm_form::Declaration;
use crate::dxil::resources::{Resource, ResourceClass, ResourceType};
use crate::dxil::{Call, Op, Operands, Shader};
use crate::llvm::Value;
use crate::{Error, Result};

/// Every resource of a shader, heap resources included, and which of them each handle may be.
///
/// It describes the module as it was when made: make it again after editing.
#[derive(Clone, Debug, Default)]
pub struct ResourceMap<'ctx> {
    resources: Vec<Resource<'ctx>>,
    accesses: Vec<Access>,
    handles: FxHashMap<Value<'ctx>, Vec<usize>>,
    calls: Vec<Value<'ctx>>,
}

/// A resource and the values from which its handles flow.
struct Origin<'ctx> {
    resource: Resource<'ctx>,
    sources: Vec<Value<'ctx>>,
}

impl<'ctx> ResourceMap<'ctx> {
    /// Analyses a shader in either form. Names are the module's own, which are usually stripped;
    /// see [`Shader::named_resource_map`].
    pub fn of(shader: &Shader<'ctx>) -> Result<Self> {
        let mut map = Self::default();
        let mut origins = map.dxil_origins(shader)?;
        if origins.is_empty() {
            origins = map.llvm_origins(shader)?;
        }
        // Stable, so unbound and heap resources stay in the order of their ids.
        origins.sort_by_key(|origin| {
            (origin.resource.ty.class, origin.resource.binding.is_none(), origin.resource.binding)
        });
        for origin in origins {
            map.add(origin)?;
        }
        Ok(map)
    }

    /// The records, sorted by class and then binding. In each class heap resources come last.
    pub fn resources(&self) -> &[Resource<'ctx>] {
        &self.resources
    }

    /// What the shader does with each of [`Self::resources`].
    pub fn accesses(&self) -> &[Access] {
        &self.accesses
    }

    /// The calls that make a handle, in order. Annotating one does not count.
    pub fn handle_calls(&self) -> &[Value<'ctx>] {
        &self.calls
    }

    /// The indices in [`Self::resources`] of all that `handle` may be: several after a phi or select.
    pub fn indices_of(&self, handle: Value<'ctx>) -> &[usize] {
        self.handles.get(&handle).map_or(&[], Vec::as_slice)
    }

    /// All that `handle` may be.
    pub fn resources_of(&self, handle: Value<'ctx>) -> impl Iterator<Item = &Resource<'ctx>> {
        self.indices_of(handle).iter().map(|&index| &self.resources[index])
    }

    /// The type that `handle` is used as. Its annotation decides, since the resource itself may
    /// come from a caller that is not in the module.
    pub fn type_of(&self, handle: Value<'ctx>) -> Option<ResourceType> {
        match Call::of(handle) {
            Some(call) if call.op() == Op::AnnotateHandle => ResourceType::annotated_by(call).ok(),
            _ => self.resources_of(handle).next().map(|resource| resource.ty),
        }
    }

    fn add(&mut self, Origin { mut resource, sources }: Origin<'ctx>) -> Result<()> {
        let flow = Flow::from(sources.iter().copied());
        let mut annotations = flow
            .annotations
            .into_iter()
            .map(ResourceType::annotated_by)
            .collect::<Result<Vec<_>>>()?;
        // They were met in the order of use lists, which must not matter.
        annotations.sort_by_key(ResourceType::to_annotation);
        annotations.iter().for_each(|annotation| resource.ty.refine(annotation));
        // A heap resource flows from its annotations, but the handles beneath them are its too.
        let calls = sources.iter().filter_map(|&source| Call::of(source));
        let beneath = calls.flat_map(heap_handles_behind);
        let index = self.resources.len();
        for handle in flow.carriers.into_iter().chain(beneath) {
            let indices = self.handles.entry(handle).or_default();
            if indices.last() != Some(&index) {
                indices.push(index);
            }
        }
        self.resources.push(resource);
        self.accesses.push(flow.access);
        Ok(())
    }

    fn dxil_origins(&mut self, shader: &Shader<'ctx>) -> Result<Vec<Origin<'ctx>>> {
        let declared = shader.resources()?.into_iter().map(|resource| {
            let global = resource
                .symbol
                .map(Value::base_pointer)
                .filter(|symbol| symbol.as_global().is_some());
            Origin { resource, sources: global.into_iter().collect() }
        });
        let mut origins: Vec<_> = declared.collect();
        let mut by_id = FxHashMap::default();
        let mut by_binding = FxHashMap::default();
        for (index, Origin { resource, .. }) in origins.iter().enumerate() {
            by_id.insert([resource.ty.class as u32, resource.id], index);
            by_binding.extend(resource.binding.map(|binding| {
                ([binding.lower_bound, binding.space, resource.ty.class as u32], index)
            }));
        }
        let mut from_heap = Vec::new();
        for call in shader.calls() {
            let index = match call.operands() {
                Operands::CreateHandle { resourceClass, rangeId, .. } => {
                    by_id.get(&[resourceClass.constant()?, rangeId.constant()?])
                }
                Operands::CreateHandleFromBinding { bind, .. } => {
                    match bind.get().as_integers().as_deref() {
                        Some(&[lower_bound, _, space, class]) => {
                            by_binding.get(&[lower_bound, space, class])
                        }
                        _ => return Err(bind.wrong("a constant binding")),
                    }
                }
                Operands::CreateHandleFromHeap { .. } | Operands::CreateHandleForLib { .. } => {
                    from_heap.extend((call.op() == Op::CreateHandleFromHeap).then_some(call));
                    self.calls.push(call.value());
                    continue;
                }
                _ => continue,
            };
            let undeclared = || {
                Error::Malformed(format!(
                    "!dx.resources does not declare the resource of `{}`",
                    call.value()
                ))
            };
            origins[*index.ok_or_else(undeclared)?].sources.push(call.value());
            self.calls.push(call.value());
        }
        if !from_heap.is_empty() {
            add_heap_origins(shader, &mut origins)?;
        }
        Ok(origins)
    }

    fn llvm_origins(&mut self, shader: &Shader<'ctx>) -> Result<Vec<Origin<'ctx>>> {
        let symbol =
            crate::llvm::Type::from(shader.context().i8_type()).pointer(0).get_undef().into();
        let mut origins: Vec<Origin<'ctx>> = Vec::new();
        let mut known = FxHashMap::default();
        for call in shader.module().instructions() {
            let Some(Declaration { name, binding, order, ty }) = Declaration::of(call)? else {
                continue;
            };
            let index = *known.entry((binding, order, ty)).or_insert_with(|| {
                let resource = Resource {
                    symbol: Some(symbol),
                    name,
                    id: 0,
                    binding: Some(binding),
                    ty,
                    origin: None,
                };
                origins.push(Origin { resource, sources: Vec::new() });
                origins.len() - 1
            });
            origins[index].sources.push(call);
            self.calls.push(call);
        }
        origins.sort_by_key(|origin| origin.resource.binding);
        let mut ids = NextIds::default();
        origins
            .iter_mut()
            .for_each(|origin| origin.resource.id = ids.take(origin.resource.ty.class));
        Ok(origins)
    }
}

impl<'ctx> Shader<'ctx> {
    /// [`ResourceMap::of`], named as in [`Self::named_resources`].
    pub fn named_resource_map(&mut self) -> Result<ResourceMap<'ctx>> {
        let mut map = ResourceMap::clone(&*self.resource_map()?);
        self.fill_names(&mut map.resources, None);
        Ok(map)
    }
}

#[derive(Default)]
struct NextIds([u32; 4]);

impl NextIds {
    fn take(&mut self, class: ResourceClass) -> u32 {
        self.0[class as usize] += 1;
        self.0[class as usize] - 1
    }
}

/// A heap resource has no metadata: it is a heap index together with the type it is used as.
fn add_heap_origins<'ctx>(shader: &Shader<'ctx>, origins: &mut Vec<Origin<'ctx>>) -> Result<()> {
    let mut ids = NextIds::default();
    origins.iter().for_each(|origin| _ = ids.take(origin.resource.ty.class));
    let mut known = FxHashMap::default();
    for annotation in shader.calls_to(Op::AnnotateHandle) {
        for heap_call in heap_handles_behind(annotation).into_iter().filter_map(Call::of) {
            let Operands::CreateHandleFromHeap { index, .. } = heap_call.operands() else {
                continue;
            };
            let ty = ResourceType::annotated_by(annotation)?;
            // Only the uses that touch a counter are annotated with it.
            let key = (index.get(), ResourceType { has_counter: false, ..ty });
            let index = *known.entry(key).or_insert_with(|| {
                let resource = Resource {
                    symbol: None,
                    name: String::new(),
                    id: ids.take(ty.class),
                    binding: None,
                    ty,
                    origin: None,
                };
                origins.push(Origin { resource, sources: Vec::new() });
                origins.len() - 1
            });
            origins[index].resource.ty.has_counter |= ty.has_counter;
            origins[index].sources.push(annotation.value());
        }
    }
    Ok(())
}

/// The `createHandleFromHeap` calls that an annotation may be of, and the phis and selects on the way.
fn heap_handles_behind(annotation: Call<'_>) -> Vec<Value<'_>> {
    use inkwell::values::InstructionOpcode::{Phi, Select};
    let Operands::AnnotateHandle { res, .. } = annotation.operands() else { return Vec::new() };
    let handle = res.get();
    let is_merge = |value: Value<'_>| {
        matches!(value.opcode(), Some(Phi | Select)) && value.ty() == handle.ty()
    };
    let is_heap_call = |value: Value<'_>| {
        Call::of(value).is_some_and(|call| call.op() == Op::CreateHandleFromHeap)
    };
    let mut found = Vec::new();
    let mut seen = rustc_hash::FxHashSet::default();
    let mut pending = vec![handle];
    while let Some(value) = pending.pop() {
        if (is_merge(value) || is_heap_call(value)) && seen.insert(value) {
            found.push(value);
            pending.extend(value.operands().filter(|_| is_merge(value)));
        }
    }
    found
}
