//! What mesh and amplification shaders declare about themselves.

use crate::capture::mesh::{Interface, Output, Scalar, Topology};
use crate::dxil::fields::Fields;
use crate::dxil::{ComponentType, EntryPoint, Property, Shader, SignatureElement, Stage};
use crate::llvm::Metadata;
use crate::{Error, Result};

// Fields of the state tuple. Both stages have the threads first and the payload's size last.
const THREADS: usize = 0;
const MAX_VERTICES: usize = 1;
const MAX_PRIMITIVES: usize = 2;
const TOPOLOGY: usize = 3;

/// The property that holds the stage's state, and the field of it that is the payload's size.
fn payload_field(entry: &EntryPoint<'_>) -> (Property, usize) {
    match entry.stage {
        Stage::Mesh => (Property::MeshState, 4),
        _ => (Property::AmplificationState, 1),
    }
}

fn state<'ctx>(entry: &EntryPoint<'ctx>) -> Result<Fields<'ctx>> {
    Fields::of("a mesh or amplification shader's state", entry.property(payload_field(entry).0))
}

pub fn threads_per_group(entry: &EntryPoint<'_>) -> Result<u32> {
    let counts = Fields::of("numthreads", state(entry)?.get(THREADS))?;
    Ok(counts.map(|axis| counts.u32(axis))?.into_iter().fold(1, u32::saturating_mul))
}

pub fn payload_size(entry: &EntryPoint<'_>) -> Result<u32> {
    state(entry)?.u32(payload_field(entry).1)
}

pub fn set_payload_size<'ctx>(
    shader: &mut Shader<'ctx>,
    entry: &EntryPoint<'ctx>,
    size: u32,
) -> Result<()> {
    let (context, old) = (shader.context(), state(entry)?);
    let (property, field) = payload_field(entry);
    let size = Metadata::u32(context, size);
    let fields = old.map(|index| Ok(if index == field { Some(size) } else { old.get(index) }))?;
    let mut entry = entry.clone();
    entry.set_property(property, Some(Metadata::tuple(context, fields)));
    shader.update_entry_point(&entry);
    Ok(())
}

/// The bytes that a mesh shader's outputs take by the validator's reckoning.
pub fn output_size(entry: &EntryPoint<'_>) -> Result<u64> {
    let state = state(entry)?;
    let bytes = |elements: &[SignatureElement], count: u32| {
        let components = elements.iter().map(|e| u64::from(e.rows) * u64::from(e.columns));
        4 * components.sum::<u64>() * u64::from(count).next_multiple_of(32)
    };
    Ok(bytes(&entry.outputs, state.u32(MAX_VERTICES)?)
        + bytes(&entry.patch_constants, state.u32(MAX_PRIMITIVES)?))
}

/// What the decoder must know of a mesh shader.
pub fn interface(entry: &EntryPoint<'_>) -> Result<Interface> {
    let state = state(entry)?;
    let topology = state.read(TOPOLOGY, "lines or triangles", |field| match field.as_u32()? {
        1 => Some(Topology::Line),
        2 => Some(Topology::Triangle),
        _ => None,
    })?;
    Ok(Interface {
        topology,
        max_vertices: state.u32(MAX_VERTICES)?,
        max_primitives: state.u32(MAX_PRIMITIVES)?,
        vertex_outputs: outputs(&entry.outputs)?,
        primitive_outputs: outputs(&entry.patch_constants)?,
    })
}

/// An output for each row of each element.
pub fn outputs(elements: &[SignatureElement]) -> Result<Vec<Output>> {
    let mut outputs = Vec::new();
    for element in elements {
        let scalar = scalar(element)?;
        outputs.extend((0..).zip(&element.semantic_indices).map(|(row, &semantic_index)| Output {
            element: element.id as u16,
            row,
            semantic: element.name.clone(),
            semantic_index,
            columns: element.columns.into(),
            scalar,
        }));
    }
    Ok(outputs)
}

fn scalar(element: &SignatureElement) -> Result<Scalar> {
    use ComponentType::*;
    Ok(match element.component_type {
        I1 => Scalar::Bool,
        I16 => Scalar::Int16,
        U16 => Scalar::Uint16,
        I32 => Scalar::Int32,
        U32 | PackedI8 | PackedU8 => Scalar::Uint32,
        F16 | SnormF16 | UnormF16 => Scalar::Float16,
        F32 | SnormF32 | UnormF32 => Scalar::Float32,
        other => {
            let name = &element.name;
            return Err(Error::Malformed(format!("the output {name} cannot have type {other}")));
        }
    })
}
