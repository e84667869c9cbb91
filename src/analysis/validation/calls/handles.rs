//! How handles are made, and the type of resource that each one has.

use inkwell::values::InstructionOpcode::Load;
use rustc_hash::FxHashMap;

use super::prototypes;
use crate::analysis::validation::rule::{Checked, fault, require};
use crate::analysis::validation::subject::{Subject, pointee, without_arrays};
use crate::dxil::resources::{Resource, ResourceClass, ResourceKind, ResourceType};
use crate::dxil::{Call, Op, Operands};
use crate::llvm::Value;

pub struct Handles<'a, 'ctx> {
    subject: &'a Subject<'a, 'ctx>,
    /// Each class's resources in order, with their first and last registers.
    classes: [Vec<(&'a Resource<'ctx>, [u32; 2])>; 4],
    by_global: FxHashMap<Value<'ctx>, &'a Resource<'ctx>>,
    by_binding: FxHashMap<[u32; 4], &'a Resource<'ctx>>,
    types: FxHashMap<Value<'ctx>, ResourceType>,
    /// Whether each UAV's counter goes up.
    counters: FxHashMap<u32, bool>,
}

impl<'a, 'ctx> Handles<'a, 'ctx> {
    pub fn new(subject: &'a Subject<'a, 'ctx>) -> Self {
        let mut handles = Self {
            subject,
            classes: Default::default(),
            by_global: FxHashMap::default(),
            by_binding: FxHashMap::default(),
            types: FxHashMap::default(),
            counters: FxHashMap::default(),
        };
        for (resource, [space, first, last]) in subject.inventory.bindings() {
            let class = resource.ty.class;
            handles.classes[class as usize].push((resource, [first, last]));
            handles.by_binding.insert([first, last, space, class as u32], resource);
            handles
                .by_global
                .extend(resource.symbol.map(|symbol| (symbol.base_pointer(), resource)));
        }
        handles
    }

    /// The type of a handle that an operation is given. Merges and memory are not followed: the
    /// driver must see the resource in the call that made the operand.
    pub fn type_of(&mut self, handle: Value<'ctx>) -> Checked<ResourceType> {
        if let Some(&ty) = self.types.get(&handle) {
            return Ok(ty);
        }
        require!(!handle.is_constant(), UndefinedValue, "a handle is undefined or null");
        let unknown = || {
            let makers = match (self.subject.model >= 6, self.subject.is_library) {
                (true, _) => "AnnotateHandle",
                (false, true) => "CreateHandleForLib, of a declared resource",
                (false, false) => "CreateHandle, of a declared resource",
            };
            fault!(Handle, "a handle does not come straight from {makers}")
        };
        let call = Call::of(handle).ok_or_else(unknown)?;
        let ty = match call.operands() {
            Operands::AnnotateHandle { props, .. } => annotation(props.get())?,
            _ => self.declared(call).ok_or_else(unknown)?.ty,
        };
        require!(
            !ty.reorder_coherent || self.subject.model >= 9,
            OperationModel,
            "`reordercoherent` needs shader model 6.9"
        );
        self.types.insert(handle, ty);
        Ok(ty)
    }

    /// The resource of a `CreateHandle` or a `CreateHandleForLib`.
    fn declared(&self, call: Call<'ctx>) -> Option<&'a Resource<'ctx>> {
        match call.operands() {
            Operands::CreateHandle { resourceClass, rangeId, .. } => {
                let class = self.classes.get(resourceClass.get().as_u32()? as usize)?;
                Some(class.get(rangeId.get().as_u32()? as usize)?.0)
            }
            Operands::CreateHandleForLib { Resource: load }
                if load.get().opcode() == Some(Load) =>
            {
                self.by_global.get(&load.get().operand(0)?.base_pointer()).copied()
            }
            _ => None,
        }
    }

    /// Checks a call that makes a handle, or the handles that a call is given.
    pub fn check(&mut self, call: Call<'ctx>) -> Checked {
        match call.operands() {
            Operands::CreateHandle { resourceClass, rangeId, index, .. } => {
                let (class, id) = (resourceClass.constant()? as usize, rangeId.constant()?);
                let found = self.classes[class].get(id as usize);
                let &(resource, registers) = found.ok_or_else(|| {
                    fault!(
                        Handle,
                        "!dx.resources declares no {} with the id {id}",
                        ResourceClass::ALL[class]
                    )
                })?;
                let held = resource.symbol.and_then(|symbol| pointee(symbol.ty()));
                require!(
                    index.get().as_u32().is_some()
                        || held.is_none_or(|ty| without_arrays(ty) != ty),
                    Handle,
                    "{resource} is no array, so its register must be a constant"
                );
                within(index.get(), registers)
            }
            Operands::AnnotateHandle { .. } => self.type_of(call.value()).map(drop),
            Operands::CreateHandleForLib { .. }
            | Operands::AnnotateNodeHandle { .. }
            | Operands::AnnotateNodeRecordHandle { .. } => Ok(()),
            Operands::BufferUpdateCounter { uav, inc } => {
                self.count(uav.get(), inc.constant()? == 1)
            }
            _ => {
                for (letter, position) in prototypes::of(call.op()).1.zip(0..).skip(1) {
                    match (
                        letter,
                        matches!(letter, 'H' | 'N' | 'M')
                            .then(|| call.value().operand(position))
                            .flatten(),
                    ) {
                        ('H', Some(handle)) => drop(self.type_of(handle)?),
                        (_, Some(handle)) => require!(
                            !handle.is_constant(),
                            UndefinedValue,
                            "a handle is undefined or null"
                        ),
                        _ => {}
                    }
                }
                Ok(())
            }
        }
    }

    fn count(&mut self, handle: Value<'ctx>, goes_up: bool) -> Checked {
        let ty = self.type_of(handle)?;
        require!(
            ty.has_counter && ty.kind == ResourceKind::StructuredBuffer,
            Counter,
            "the resource is not a structured UAV that is declared with a counter"
        );
        let made = Call::of(handle).filter(|call| call.op() == Op::CreateHandle);
        if let Some(uav) = made.and_then(|call| self.declared(call)) {
            let is_one_way = *self.counters.entry(uav.id).or_insert(goes_up) == goes_up;
            require!(is_one_way, Counter, "the counter of {uav} goes both up and down");
        }
        Ok(())
    }

    /// From shader model 6.6, Microsoft's validator believes what calls say of their resources.
    pub fn doubt(&mut self, call: Call<'ctx>) -> Checked {
        let bound = |call: Call<'ctx>| match call.operands() {
            Operands::CreateHandleFromBinding { bind, .. } => {
                self.by_binding.get(&binding(bind.get()).ok()?).copied()
            }
            _ => None,
        };
        match call.operands() {
            Operands::CreateHandleFromBinding { bind, index, .. } => {
                let [first, last, ..] = binding(bind.get())?;
                within(index.get(), [first, last])?;
                require!(
                    bound(call).is_some(),
                    Handle,
                    "!dx.resources declares nothing with this binding"
                );
            }
            Operands::AnnotateHandle { res, .. } => {
                if let Some(resource) = Call::of(res.get()).and_then(bound) {
                    let (own, said) = (resource.ty, self.type_of(call.value())?);
                    require!(
                        (own.class, own.kind) == (said.class, said.kind),
                        Handle,
                        "the annotation says {} ({}), but {resource} is declared as {} ({})",
                        said.kind,
                        said.class,
                        own.kind,
                        own.class
                    );
                }
            }
            Operands::CBufferLoad { handle, .. } | Operands::CBufferLoadLegacy { handle, .. } => {
                let class = self.type_of(handle.get())?.class;
                require!(
                    class == ResourceClass::CBuffer,
                    ResourceClass,
                    "the handle has the class {class}, not CBuffer"
                );
            }
            _ => {}
        }
        Ok(())
    }
}

fn constant_words<const N: usize>(value: Value<'_>, what: &str) -> Checked<[u32; N]> {
    let words = value.as_integers().and_then(|words| words.try_into().ok());
    words.ok_or_else(|| fault!(ConstantOperand, "the {what} must be a constant"))
}

fn binding(value: Value<'_>) -> Checked<[u32; 4]> {
    constant_words(value, "binding")
}

fn annotation(value: Value<'_>) -> Checked<ResourceType> {
    let [basic, detail] = constant_words(value, "annotation")?;
    // An unknown element type only matters to the operations that ask for it.
    let ty = ResourceType::from_annotation([basic, detail])
        .or_else(|| ResourceType::from_annotation([basic, 0]));
    ty.filter(|ty| ty.kind != ResourceKind::Invalid)
        .ok_or_else(|| fault!(Handle, "there is no kind of resource {}", basic & 0xff))
}

fn within(index: Value<'_>, [first, last]: [u32; 2]) -> Checked {
    match index.as_u32().filter(|index| !(first..=last).contains(index)) {
        Some(index) => Err(fault!(
            Handle,
            "the register {index} is not among the resource's, {first} to {last}"
        )),
        None => Ok(()),
    }
}
