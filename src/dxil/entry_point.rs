//! The records of `!dx.entryPoints`.

use std::iter;

use inkwell::context::ContextRef;
use inkwell::values::FunctionValue;
use rustc_hash::FxHashSet;

use super::fields::{Fields, Tagged, tagged_tuple, tuple_or_null};
use super::{Call, Shader, ShaderModel, SignatureElement, Stage};
use crate::llvm::{self, Metadata, Value};
use crate::{Error, Place, Result};

const ENTRY_POINTS: &str = "dx.entryPoints";
const RESOURCES_FIELD: usize = 3;

/// The tag of a property of an entry point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Property {
    ShaderFlags,
    GeometryState,
    DomainState,
    HullState,
    NumThreads,
    AutoBindingSpace,
    RayPayloadSize,
    RayAttributeSize,
    Stage,
    MeshState,
    AmplificationState,
    WaveSize,
    RootSignature,
    NodeLaunchType,
    NodeIsProgramEntry,
    NodeId,
    NodeLocalRootArgumentsTableIndex,
    NodeShareInputOf,
    NodeDispatchGrid,
    NodeMaxRecursionDepth,
    NodeInputs,
    NodeOutputs,
    NodeMaxDispatchGrid,
    WaveSizeRange,
    GroupSharedLimit,
}

/// A copy of an entry point's record. [`Shader::update_entry_point`] stores changes to it.
///
/// A library's first record has the stage [`Stage::Library`] and no function.
#[derive(Clone, Debug, PartialEq)]
pub struct EntryPoint<'ctx> {
    /// The function that runs.
    pub function: Option<FunctionValue<'ctx>>,
    /// The name that it is exported under.
    pub name: String,
    /// Where it runs.
    pub stage: Stage,
    /// The input signature.
    pub inputs: Vec<SignatureElement>,
    /// The output signature.
    pub outputs: Vec<SignatureElement>,
    /// The patch constants, or a mesh shader's per-primitive outputs.
    pub patch_constants: Vec<SignatureElement>,
    properties: Tagged<'ctx>,
    index: u32,
    context: ContextRef<'ctx>,
}

impl<'ctx> EntryPoint<'ctx> {
    /// The shader flag that runs depth and stencil tests before a pixel shader.
    pub const EARLY_DEPTH_STENCIL: u64 = 1 << 3;

    /// A property's value.
    pub fn property(&self, property: Property) -> Option<Metadata<'ctx>> {
        self.properties.iter().find(|(tag, _)| *tag == property as u32)?.1
    }

    /// Replaces or adds a property, or with `None` removes it.
    pub fn set_property(&mut self, property: Property, value: Option<Metadata<'ctx>>) {
        match self.properties.iter_mut().find(|(tag, _)| *tag == property as u32) {
            Some((_, old)) => *old = value,
            // DXC writes the flags first.
            None if property == Property::ShaderFlags => {
                self.properties.insert(0, (property as u32, value))
            }
            None => self.properties.push((property as u32, value)),
        }
        self.properties.retain(|(tag, value)| *tag != property as u32 || value.is_some());
    }

    /// The shader flags. The pipeline recomputes those that follow from the code.
    pub fn flags(&self) -> u64 {
        self.property(Property::ShaderFlags).and_then(Metadata::as_u64).unwrap_or(0)
    }

    /// Replaces the shader flags.
    pub fn set_flags(&mut self, flags: u64) {
        self.set_property(
            Property::ShaderFlags,
            (flags != 0).then(|| Metadata::u64(self.context, flags)),
        );
    }

    /// The function, which must have a body.
    pub fn body(&self) -> Result<FunctionValue<'ctx>> {
        let body = self.function.filter(|function| function.get_first_basic_block().is_some());
        body.ok_or_else(|| {
            Error::Malformed(format!("the entry point `{}` has no function body", self.name))
        })
    }

    /// The inputs, the outputs, then the patch constants.
    pub(crate) fn elements(&self) -> impl Iterator<Item = &SignatureElement> {
        self.inputs.iter().chain(&self.outputs).chain(&self.patch_constants)
    }

    /// A hull shader's second function.
    pub fn patch_constant_function(&self) -> Option<FunctionValue<'ctx>> {
        (*self.property(Property::HullState)?.as_tuple()?.first()?)?.as_value()?.as_function()
    }

    /// Every function with a body that the entry point may run, its own first.
    pub fn functions(&self) -> Vec<FunctionValue<'ctx>> {
        let mut seen = FxHashSet::default();
        let mut is_new = |function: &FunctionValue<'ctx>| {
            function.get_first_basic_block().is_some() && seen.insert(*function)
        };
        let mut functions: Vec<_> = self
            .function
            .into_iter()
            .chain(self.patch_constant_function())
            .filter(&mut is_new)
            .collect();
        // Nearly every shader is one function, and then its code need not be read.
        let has_body = |other: FunctionValue<'ctx>| other.get_first_basic_block().is_some();
        if let [only] = functions[..]
            && !iter::successors(only.get_next_function(), |it| it.get_next_function())
                .any(has_body)
            && !iter::successors(only.get_previous_function(), |it| it.get_previous_function())
                .any(has_body)
        {
            return functions;
        }
        let mut next = 0;
        while let Some(&caller) = functions.get(next) {
            functions
                .extend(llvm::instructions(caller).filter_map(Value::callee).filter(&mut is_new));
            next += 1;
        }
        functions
    }

    /// Every `dx.op` call in [`Self::functions`], in order. Collect them before erasing any.
    pub fn calls(&self) -> impl Iterator<Item = Call<'ctx>> + use<'ctx> {
        self.functions().into_iter().flat_map(llvm::instructions).filter_map(Call::of)
    }

    fn from_metadata(
        context: ContextRef<'ctx>,
        model: ShaderModel,
        index: u32,
        node: Metadata<'ctx>,
    ) -> Result<Self> {
        let fields = Fields::of("an entry point", node)?;
        let signatures = Fields::of("an entry point's signatures", fields.get(2))?;
        let signature = |index| {
            let elements = Fields::of("a signature", signatures.get(index))?;
            elements.map(|index| SignatureElement::from_metadata(elements.get(index)))
        };
        let properties = Fields::of("an entry point's properties", fields.get(4))?;
        let stage = match properties.tagged_u32(Property::Stage as u32)? {
            Some(stage) => Stage::from_repr(stage).ok_or_else(|| {
                Error::Malformed(format!("an entry point has the unknown stage {stage}"))
            })?,
            None => model.stage,
        };
        Ok(Self {
            function: fields.get(0).and_then(|function| function.as_value()?.as_function()),
            name: fields.string(1)?,
            stage,
            inputs: signature(0)?,
            outputs: signature(1)?,
            patch_constants: signature(2)?,
            properties: properties.tagged()?,
            index,
            context,
        })
    }

    pub(crate) fn to_metadata(&self, resources: Option<Metadata<'ctx>>) -> Metadata<'ctx> {
        let context = self.context;
        let signatures = [&self.inputs, &self.outputs, &self.patch_constants].map(|elements| {
            tuple_or_null(
                context,
                elements.iter().map(|element| Some(element.to_metadata(context))).collect(),
            )
        });
        let fields = [
            self.function.map(Metadata::constant),
            Some(Metadata::string(context, &self.name)),
            tuple_or_null(context, signatures.to_vec()),
            resources,
            tagged_tuple(context, self.properties.iter().copied()),
        ];
        Metadata::tuple(context, fields)
    }
}

impl From<&EntryPoint<'_>> for Place {
    fn from(entry: &EntryPoint<'_>) -> Self {
        Self { function: Some(entry.name.clone()), ..Self::default() }
    }
}

impl<'ctx> Shader<'ctx> {
    /// Every record of `!dx.entryPoints`; there is at least one.
    pub fn entry_points(&self) -> Result<Vec<EntryPoint<'ctx>>> {
        let model = self.model()?;
        let nodes = self.module().named_metadata(ENTRY_POINTS);
        if nodes.is_empty() {
            return Err(Error::Malformed(format!("the module has no !{ENTRY_POINTS}")));
        }
        (0..)
            .zip(nodes)
            .map(|(index, node)| EntryPoint::from_metadata(self.context(), model, index, node))
            .collect()
    }

    /// The entry points of one stage: at most one, unless the module is a library.
    pub fn entry_points_of(&self, stage: Stage) -> Result<Vec<EntryPoint<'ctx>>> {
        let mut entries = self.entry_points()?;
        entries.retain(|entry| entry.stage == stage);
        Ok(entries)
    }

    /// Stores an edited entry point over the record that it was read from.
    pub fn update_entry_point(&mut self, entry: &EntryPoint<'ctx>) {
        self.forget_analyses();
        let old =
            self.module().named_operand(ENTRY_POINTS, entry.index).and_then(Metadata::as_tuple);
        let resources = old.and_then(|fields| *fields.get(RESOURCES_FIELD)?);
        self.module().set_named_operand(ENTRY_POINTS, entry.index, entry.to_metadata(resources));
    }

    /// The first record repeats `!dx.resources`.
    pub(super) fn set_entry_resources(&mut self, resources: Option<Metadata<'ctx>>) -> Result<()> {
        self.forget_analyses();
        let node = self.module().named_operand(ENTRY_POINTS, 0);
        let fields = Fields::of("an entry point", node)?;
        let fields = (0..5)
            .map(|index| if index == RESOURCES_FIELD { resources } else { fields.get(index) });
        self.module().set_named_operand(ENTRY_POINTS, 0, Metadata::tuple(self.context(), fields));
        Ok(())
    }
}

/// The name in the source, for a name such as `\01?shade@@YAXXZ`.
pub(crate) fn unmangled(name: &str) -> &str {
    name.strip_prefix("\u{1}?").and_then(|rest| rest.split('@').next()).unwrap_or(name)
}
