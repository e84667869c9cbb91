//! A shader while probes add to it: its own code, the place being built at, and the sites so far.

use std::iter;
use std::rc::Rc;

use inkwell::values::InstructionOpcode::{Alloca, Phi};
use inkwell::values::{FunctionValue, InstructionValue, IntValue, PointerValue, StructValue};
use rustc_hash::FxHashMap;

use super::place;
use crate::capture::log::{Harm, Layout, ShaderEntry, Site, SiteKind, layout};
use crate::dxil::resources::{Binding, Resource, ResourceClass, ResourceKind, ResourceType};
use crate::dxil::{Builder, Call, Op, Shader, ShaderModel, Stage, Version};
use crate::llvm::{self, Value};
use crate::{Error, Result};

/// A shader's way to the log.
///
/// Choose an instruction with [`Self::before`] or [`Self::after`], and compute with the builder that
/// they return. Then [`Self::report`], [`Self::print`] or [`Self::count`], which add their code where
/// the builder is, and give that instruction's source line. In a helper lane they have no effect.
pub struct Log<'a, 'ctx> {
    pub(super) shader: &'a mut Shader<'ctx>,
    pub(super) builder: Rc<Builder<'ctx>>,
    pub(super) entry: ShaderEntry,
    layout: Layout,
    own: Vec<Value<'ctx>>,
    /// The place of each own instruction in its function.
    pub(super) numbers: FxHashMap<Value<'ctx>, u32>,
    subject: Option<Value<'ctx>>,
    pub(super) functions: FxHashMap<FunctionValue<'ctx>, Function<'ctx>>,
    /// The variables through which entry points tell the functions they call who is running.
    pub(super) shared_invocation: Option<[PointerValue<'ctx>; 3]>,
    /// How many counters the sites have.
    pub(super) counters: u32,
    pub(super) waves_may_have_helpers: bool,
}

/// A kind of fault. Of each, an invocation reports the first that it meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Check {
    pub(super) name: &'static str,
    pub(super) harm: Harm,
}

impl Check {
    /// A fault after which Direct3D promises nothing.
    pub const fn undefined(name: &'static str) -> Self {
        Self { name, harm: Harm::Undefined }
    }

    /// A fault whose result Direct3D defines.
    pub const fn defined(name: &'static str) -> Self {
        Self { name, harm: Harm::Defined }
    }
}

/// A word that each call of a function has, and that starts as 0. It takes no memory.
#[derive(Clone, Copy, Debug)]
pub struct Variable<'ctx>(pub(super) PointerValue<'ctx>);

impl<'ctx> Variable<'ctx> {
    /// Reads it.
    pub fn get(self, builder: &Builder<'ctx>) -> Result<IntValue<'ctx>> {
        Ok(builder.build_load(builder.context().i32_type(), self.0, "")?.into_int_value())
    }

    /// Writes it.
    pub fn set(self, builder: &Builder<'ctx>, value: IntValue<'ctx>) -> Result<()> {
        Ok(builder.build_store(self.0, value).map(drop)?)
    }
}

/// What has been added to one function.
#[derive(Default)]
pub(super) struct Function<'ctx> {
    /// Ends the code that runs first. It goes with the variables.
    pub prologue_end: Option<InstructionValue<'ctx>>,
    handle: Option<StructValue<'ctx>>,
    tag: Option<IntValue<'ctx>>,
    pub invocation: Option<[IntValue<'ctx>; 3]>,
    pub reads_shared_invocation: bool,
    /// The byte offset of each page of counters that is known by a constant.
    pub pages: FxHashMap<u32, IntValue<'ctx>>,
    pub variables: Vec<Variable<'ctx>>,
    pub faults: Vec<Fault<'ctx>>,
    /// Instructions that may fold once the variables are values.
    pub foldable: Vec<Value<'ctx>>,
}

/// An invocation's first fault of one check.
#[derive(Clone)]
pub(super) struct Fault<'ctx> {
    pub check: Check,
    /// The site's label, or 0.
    pub site: Variable<'ctx>,
    pub values: Vec<Variable<'ctx>>,
}

impl<'a, 'ctx> Log<'a, 'ctx> {
    pub(super) fn new(shader: &'a mut Shader<'ctx>, entry: ShaderEntry) -> Result<Self> {
        let layout = Layout::new(entry.size)
            .ok_or_else(|| Error::Malformed(format!("no log has {} bytes", entry.size)))?;
        let is_own = |value: &Value<'_>| {
            let is_note = |callee| Value::from(callee).name_starts_with("llvm.dbg.");
            !value.is_added() && !value.callee().is_some_and(is_note)
        };
        let functions = shader.module().get_functions();
        let numbers = functions.flat_map(|it| llvm::instructions(it).filter(is_own).zip(0..));
        let numbers = numbers.collect();
        shader.calls_to(Op::SetMeshOutputCounts).for_each(move_outputs_after);
        let ends = entry.sites.iter().map(|site| site.kind.counters().end as u32);
        let ShaderModel { stage, version } = shader.model()?;
        Ok(Self {
            builder: Rc::new(shader.builder()),
            own: shader.module().instructions().filter(is_own).collect(),
            waves_may_have_helpers: version >= Version::new(6, 7)
                && matches!(stage, Stage::Pixel | Stage::Library),
            counters: ends.max().unwrap_or(0),
            shader,
            entry,
            layout,
            numbers,
            subject: None,
            functions: FxHashMap::default(),
            shared_invocation: None,
        })
    }

    pub(super) fn into_entry(self) -> ShaderEntry {
        self.entry
    }

    /// The shader.
    pub fn shader(&mut self) -> &mut Shader<'ctx> {
        self.shader
    }

    /// The log's regions.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The shader's own instructions, in order: none that a pass added to observe it.
    pub fn instructions(&self) -> Vec<Value<'ctx>> {
        self.own.iter().copied().filter(|value| value.function().is_some()).collect()
    }

    /// The `dx.op` calls among [`Self::instructions`].
    pub fn calls(&self) -> Vec<Call<'ctx>> {
        self.instructions().into_iter().filter_map(Call::of).collect()
    }

    /// The builder, wherever it is.
    pub fn builder(&self) -> Rc<Builder<'ctx>> {
        Rc::clone(&self.builder)
    }

    /// Builds before `instruction`, or after the phis if it is one, and about it.
    pub fn before(&mut self, instruction: Value<'ctx>) -> Result<Rc<Builder<'ctx>>> {
        self.position(instruction, 0)
    }

    /// Builds after `instruction`, and about it.
    pub fn after(&mut self, instruction: Value<'ctx>) -> Result<Rc<Builder<'ctx>>> {
        self.position(instruction, 1)
    }

    /// Gives the sites that follow the source line of `instruction`, and leaves the builder be.
    pub fn about(&mut self, instruction: Value<'ctx>) {
        self.subject = Some(instruction);
    }

    fn position(&mut self, subject: Value<'ctx>, distance: usize) -> Result<Rc<Builder<'ctx>>> {
        let own = subject.as_instruction();
        let next = iter::successors(own, |it| it.get_next_instruction())
            .skip(distance)
            .find(|it| !matches!(it.get_opcode(), Phi | Alloca))
            .ok_or_else(|| Error::Malformed(format!("no code can go next to `{subject}`")))?;
        self.builder.position_before(&next);
        self.builder.set_location(own.and_then(InstructionValue::get_debug_location));
        self.about(subject);
        Ok(self.builder())
    }

    /// Has `build` add code that runs only if `condition` holds. Building then goes on after it.
    pub fn when(
        &mut self,
        condition: IntValue<'ctx>,
        build: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let next = self.next_instruction()?;
        self.elsewhere(|log| {
            if condition != log.builder.bool(true) {
                log.builder.branch_if(condition, next, "")?;
            }
            build(log)
        })
    }

    /// Has `build` add code at the start of the current function, after what was added there before.
    pub fn at_start<T>(&mut self, build: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let end = match self.state()?.prologue_end {
            Some(end) => end,
            None => {
                let variable = self.variable()?;
                let builder = self.shader.builder();
                builder.position_at_start(self.function()?);
                let end = variable.get(&builder)?.as_instruction().ok_or_else(not_positioned)?;
                *self.state()?.prologue_end.insert(end)
            }
        };
        self.elsewhere(|log| {
            log.builder.position_before(&end);
            build(log)
        })
    }

    /// A new variable of the current function.
    pub fn variable(&mut self) -> Result<Variable<'ctx>> {
        let builder = self.shader.builder();
        builder.position_at_start(self.function()?);
        let variable = Variable(builder.build_alloca(builder.context().i32_type(), "")?);
        variable.set(&builder, builder.u32(0))?;
        self.state()?.variables.push(variable);
        Ok(variable)
    }

    /// A number for the current instruction, by which another site's message names it as `%L`.
    pub fn place(&mut self) -> Result<u32> {
        self.add_site(SiteKind::Place)
    }

    /// The current function's handle to the log, for [`Layout::scratch`].
    pub fn handle(&mut self) -> Result<StructValue<'ctx>> {
        if let Some(handle) = self.state()?.handle {
            return Ok(handle);
        }
        let ty = ResourceType::new(ResourceClass::Uav, ResourceKind::RawBuffer);
        let handle = self.create_handle("DxilOptLog", ty, "struct.RWByteAddressBuffer")?;
        Ok(*self.state()?.handle.insert(handle))
    }

    /// The application's tag, if the option `tag` asks for one.
    pub fn tag(&mut self) -> Result<Option<IntValue<'ctx>>> {
        if self.entry.tagged && self.state()?.tag.is_none() {
            let mut ty = ResourceType::new(ResourceClass::CBuffer, ResourceKind::CBuffer);
            ty.cbuffer_size = 4;
            let handle = self.create_handle("DxilOptTag", ty, "DxilOptTag")?;
            self.state()?.tag = Some(self.at_start(|Self { builder, .. }| {
                let word = builder.context().i32_type();
                let row = builder.named_struct("dx.types.CBufRet.i32", &[word.into(); 4]);
                let arguments = [handle.into(), builder.u32(0).into()];
                let row: StructValue<'ctx> =
                    builder.call(Op::CBufferLoadLegacy, Some(word.into()), row, &arguments, "")?;
                Ok(builder.build_extract_value(row, 0, "")?.into_int_value())
            })?);
        }
        Ok(self.state()?.tag)
    }

    /// Declares the resource on first use, so that a shader with nothing to say stays as it is.
    fn create_handle(
        &mut self,
        name: &str,
        ty: ResourceType,
        type_name: &str,
    ) -> Result<StructValue<'ctx>> {
        let binding = Binding::single(self.entry.register, self.entry.space);
        let is_it = |it: &Resource<'_>| it.ty.class == ty.class && it.binding == Some(binding);
        let resource = match self.shader.resources()?.into_iter().find(is_it) {
            Some(resource) => resource,
            None => {
                let word = self.builder.context().i32_type().into();
                let hlsl_type = self.builder.named_struct(type_name, &[word]);
                self.shader.add_resource(name, binding, ty, hlsl_type)?
            }
        };
        self.at_start(|log| log.builder.create_handle(log.shader.model()?, &resource, ""))
    }

    pub(crate) fn add_site(&mut self, kind: SiteKind) -> Result<u32> {
        let subject = self.subject.ok_or_else(not_positioned)?;
        let number = self.entry.sites.len() as u32;
        if number == layout::MAX_SITES {
            return Err(Error::Limit(format!("a shader can log at no more than {number} places")));
        }
        let place = place::of(subject, self.numbers.get(&subject).copied().unwrap_or(0));
        self.entry.sites.push(Site { kind, place });
        Ok(number)
    }

    /// Lets `build` move the builder, and split blocks, and then puts it back.
    pub fn elsewhere<T>(&mut self, build: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (next, location) =
            (self.next_instruction()?, self.builder.get_current_debug_location());
        let result = build(self)?;
        self.builder.position_before(&next);
        self.builder.set_location(location);
        Ok(result)
    }

    pub(super) fn next_instruction(&self) -> Result<InstructionValue<'ctx>> {
        llvm::insertion_point(&self.builder).ok_or_else(not_positioned)
    }

    pub(super) fn function(&self) -> Result<FunctionValue<'ctx>> {
        self.builder.get_insert_block().and_then(|it| it.get_parent()).ok_or_else(not_positioned)
    }

    pub(super) fn state(&mut self) -> Result<&mut Function<'ctx>> {
        let function = self.function()?;
        Ok(self.functions.entry(function).or_default())
    }
}

fn not_positioned() -> Error {
    Error::Malformed("the log's builder is not before an instruction".into())
}

/// The validator lets a mesh shader write outputs before their counts, but only in the same block,
/// which added code would split. Nothing can read an output, so the stores can wait.
pub(crate) fn move_outputs_after(counts: Call<'_>) {
    let earlier =
        iter::successors(Some(counts.instruction()), |it| it.get_previous_instruction()).skip(1);
    let outputs = earlier.filter_map(|it| Call::of(it.into())).filter(|call| {
        matches!(call.op(), Op::StoreVertexOutput | Op::StorePrimitiveOutput | Op::EmitIndices)
    });
    Vec::from_iter(outputs).into_iter().for_each(|it| it.value().move_after(counts.value()));
}
