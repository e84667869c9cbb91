//! What every check needs to know of the module.

use std::rc::Rc;

use inkwell::values::FunctionValue;
use rustc_hash::FxHashMap;

use crate::Place;
use crate::analysis::Inventory;
use crate::dxil::{EntryPoint, Shader, Stage, memory};
use crate::llvm::{Type, TypeKind, Value};

pub struct Subject<'a, 'ctx> {
    pub shader: &'a Shader<'ctx>,
    pub inventory: Rc<Inventory<'ctx>>,
    /// The minor number of the shader model.
    pub model: u32,
    pub is_library: bool,
    pub has_minimum_precision: bool,
    /// The index of the entry point that each function is, or is the patch constant function of.
    entries: FxHashMap<FunctionValue<'ctx>, usize>,
}

impl<'a, 'ctx> Subject<'a, 'ctx> {
    pub fn new(shader: &'a Shader<'ctx>, inventory: Rc<Inventory<'ctx>>) -> Self {
        let functions = |entry: &EntryPoint<'ctx>| {
            entry.function.into_iter().chain(entry.patch_constant_function())
        };
        let entries = (inventory.entries.iter().enumerate().rev())
            .flat_map(|(index, entry)| functions(entry).map(move |function| (function, index)));
        Self {
            shader,
            model: inventory.model.version.minor,
            is_library: inventory.model.is_library(),
            has_minimum_precision: inventory.flags().has_minimum_precision(),
            entries: entries.collect(),
            inventory,
        }
    }

    /// The entry points, without a library's own record.
    pub fn entries(&self) -> &[EntryPoint<'ctx>] {
        &self.inventory.entries[usize::from(self.is_library)..]
    }

    /// The entry point that `function` is, or is the patch constant function of.
    pub fn entry_of(&self, function: FunctionValue<'ctx>) -> Option<&EntryPoint<'ctx>> {
        self.entries.get(&function).map(|&index| &self.inventory.entries[index])
    }

    /// The stage whose operations `function` may use.
    pub fn stage_of(&self, function: FunctionValue<'ctx>) -> Stage {
        self.entry_of(function).map_or(self.inventory.model.stage, |entry| entry.stage)
    }

    /// The functions that have a body.
    pub fn bodies(&self) -> impl Iterator<Item = FunctionValue<'ctx>> + use<'ctx> {
        self.shader.module().get_functions().filter(|&function| has_body(function))
    }

    pub fn size_of(&self, ty: Type<'_>) -> u32 {
        memory::size_of(ty, self.has_minimum_precision)
    }
}

pub fn has_body(function: FunctionValue<'_>) -> bool {
    function.get_first_basic_block().is_some()
}

/// What a typed pointer points at.
pub fn pointee(ty: Type<'_>) -> Option<Type<'_>> {
    if let TypeKind::Pointer(pointee) = ty.kind() { pointee } else { None }
}

/// The element of an array of any depth; any other type itself.
pub fn without_arrays(mut ty: Type<'_>) -> Type<'_> {
    while let TypeKind::Array(element, _) = ty.kind() {
        ty = element;
    }
    ty
}

pub fn is_struct(ty: Type<'_>) -> bool {
    matches!(ty.kind(), TypeKind::Struct(_))
}

pub fn in_function(function: FunctionValue<'_>) -> Place {
    Place { function: Some(Value::from(function).name().into()), ..Place::default() }
}
