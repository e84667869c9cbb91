//! Carries in text the pointee types that nothing else names once pointers are opaque: those of
//! resources' symbols, and of functions' results and parameters.
//!
//! ```text
//! !dxil-opt.pointees = !{!{i32 VERSION}, !{i32 CLASS, i32 ID, %T undef, !"VARIABLE"}…,
//!                        !{!"FUNCTION", %T undef or null…}…}
//! ```

use std::iter;

use inkwell::values::FunctionValue;
use rustc_hash::FxHashMap;

use super::Shader;
use super::fields::Fields;
use crate::llvm::{Metadata, ModuleRef, Type, Value};
use crate::{Error, Result};

const NAME: &str = "dxil-opt.pointees";
const VERSION: u32 = 1;

/// What a module's pointers pointed at when it was printed.
#[derive(Default)]
pub(crate) struct Pointees<'ctx> {
    /// By class and original id, each with the name of its variable, which may be empty.
    pub resources: FxHashMap<(u32, u32), (Type<'ctx>, String)>,
    /// By name, one for each of the function's [`slots`].
    pub functions: FxHashMap<String, Vec<Option<Type<'ctx>>>>,
}

/// The type of a function's result, unless it has none, and of each parameter.
pub(crate) fn slots(function: FunctionValue<'_>) -> Vec<Option<Type<'_>>> {
    let parameters = (0..).map_while(|index| Value::from(function).parameter(index));
    let result = function.get_type().get_return_type().map(Type::from);
    iter::once(result).chain(parameters.map(|it| Some(it.ty()))).collect()
}

impl<'ctx> Pointees<'ctx> {
    pub fn of(shader: &Shader<'ctx>) -> Self {
        let mut pointees = Self::default();
        let has_parts = !shader.container().parts().is_empty();
        // Text is also for looking at a module whose resources make no sense.
        for resource in shader.resources().unwrap_or_default() {
            let class = resource.ty.class;
            // Which resources were removed is carried with the parts.
            let id = if has_parts { shader.original_id(class, resource.id) } else { resource.id };
            if let Some((symbol, ty)) =
                resource.symbol.and_then(|it| Some((it, it.ty().pointee()?)))
            {
                let variable = symbol.base_pointer().name().into_owned();
                pointees.resources.insert((class as u32, id), (ty, variable));
            }
        }
        for function in shader.module().get_functions() {
            let (value, slots) = (Value::from(function), slots(function).into_iter());
            let types = Vec::from_iter(slots.map(|ty| ty?.pointee()));
            if !value.name_starts_with("llvm.") && types.iter().any(Option::is_some) {
                pointees.functions.insert(value.name().into(), types);
            }
        }
        pointees
    }

    /// Takes out of a module what [`Self::put`] left there, if anything.
    pub fn take(module: &ModuleRef<'ctx>) -> Result<Self> {
        let (nodes, mut pointees) = (module.named_metadata(NAME), Self::default());
        let Some((&header, records)) = nodes.split_first() else { return Ok(pointees) };
        let version = Fields::of("the header of !dxil-opt.pointees", header)?.u32(0)?;
        if version != VERSION {
            return Err(Error::Malformed(format!(
                "!{NAME} has version {version}, which needs a newer dxil-opt"
            )));
        }
        for &record in records {
            let fields = Fields::of("a record of !dxil-opt.pointees", record)?;
            let ty = |index| {
                Some(fields.get(index)?.as_value()?.ty()).filter(|it| it.as_basic().is_some())
            };
            if let Ok(name) = fields.string(0) {
                let types = fields.map(|index| Ok(ty(index)))?;
                pointees.functions.insert(name, types[1..].to_vec());
            } else if let Some(ty) = ty(2) {
                pointees
                    .resources
                    .insert((fields.u32(0)?, fields.u32(1)?), (ty, fields.string(3)?));
            }
        }
        module.erase_named_metadata(NAME);
        Ok(pointees)
    }

    pub fn put(&self, module: &ModuleRef<'ctx>) {
        let context = module.get_context();
        let word = |word| Some(Metadata::u32(context, word));
        let value = |ty: Type<'ctx>| ty.as_basic().map(|_| Metadata::constant(ty.undef()));
        let text = |text| Some(Metadata::string(context, text));
        let mut records = Vec::new();

        let mut resources = Vec::from_iter(&self.resources);
        resources.sort_by_key(|it| it.0);
        for (&(class, id), (ty, variable)) in resources {
            records.push(vec![word(class), word(id), value(*ty), text(variable)]);
        }
        let mut functions = Vec::from_iter(&self.functions);
        functions.sort_by_key(|it| it.0);
        for (name, types) in functions {
            let types = types.iter().map(|ty| ty.and_then(value));
            records.push(iter::once(text(name)).chain(types).collect());
        }

        if !records.is_empty() {
            let records = iter::once(vec![word(VERSION)]).chain(records);
            let nodes = Vec::from_iter(records.map(|it| Metadata::tuple(context, it)));
            module.set_named_metadata(NAME, &nodes);
        }
    }
}
