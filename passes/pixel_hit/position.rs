//! The `SV_Position` input, which says which pixel is being shaded.

use inkwell::types::FloatType;
use inkwell::values::{FloatValue, IntValue};

use crate::dxil::{
    Builder, ComponentType, EntryPoint, Interpolation, SemanticKind, Shader, SignatureElement,
};
use crate::{Error, Result};

#[derive(Clone, Copy)]
pub struct Position<'ctx> {
    element: u32,
    ty: FloatType<'ctx>,
}

impl<'ctx> Position<'ctx> {
    /// The entry point's own input, or else a new one in `row` or the first free row.
    pub fn find_or_add(
        shader: &mut Shader<'ctx>,
        entry: &mut EntryPoint<'ctx>,
        row: Option<u32>,
    ) -> Result<Self> {
        let context = shader.context();
        let Some(own) = entry.inputs.iter().find(|input| input.semantic == SemanticKind::Position)
        else {
            return Ok(Self { element: add(shader, entry, row)?, ty: context.f32_type() });
        };
        if let Some((asked, actual)) =
            row.zip(own.start_row).filter(|(asked, actual)| asked != actual)
        {
            shader.warn(format!(
                "`{}` already has SV_Position, in row {actual}; it is not moved to row {asked}",
                entry.name
            ));
        }
        if own.component_type != ComponentType::F16 {
            return Ok(Self { element: own.id, ty: context.f32_type() });
        }
        shader.warn(format!(
            "the SV_Position of `{}` has 16 bits, which may not tell pixels apart beyond 1024",
            entry.name
        ));
        Ok(Self { element: own.id, ty: context.f16_type() })
    }

    /// The pixel's column and row.
    pub fn load_pixel(self, builder: &Builder<'ctx>) -> Result<[IntValue<'ctx>; 2]> {
        let x: FloatValue<'ctx> = builder.load_input(self.ty, self.element, 0, "XPos")?;
        let y: FloatValue<'ctx> = builder.load_input(self.ty, self.element, 1, "YPos")?;
        let word = builder.context().i32_type();
        Ok([
            builder.build_float_to_unsigned_int(x, word, "XIndex")?,
            builder.build_float_to_unsigned_int(y, word, "YIndex")?,
        ])
    }
}

/// Returns the new element's id.
fn add<'ctx>(
    shader: &mut Shader<'ctx>,
    entry: &mut EntryPoint<'ctx>,
    asked_row: Option<u32>,
) -> Result<u32> {
    let row = free_row(entry, asked_row)?;
    let id = entry.inputs.len() as u32;
    let mut position = SignatureElement::position(id, row);
    let has_conservative_depth = |output: &SignatureElement| {
        matches!(output.semantic, SemanticKind::DepthGreaterEqual | SemanticKind::DepthLessEqual)
    };
    // The validator asks for this. The centroid lies in the same pixel as the centre.
    if entry.outputs.iter().any(has_conservative_depth) {
        position.interpolation = Interpolation::LinearNoperspectiveCentroid;
    }
    entry.inputs.push(position);
    shader.update_entry_point(entry);
    shader.warn(format!(
        "added SV_Position to the inputs of `{}` in row {row}; the previous stage must write it in that row (option `sv-position-row`)",
        entry.name
    ));
    if let Some(report) = shader.notes().instrumentation.last_mut() {
        report.added_sv_position_row.get_or_insert(row);
    }
    Ok(id)
}

fn free_row(entry: &EntryPoint<'_>, asked_row: Option<u32>) -> Result<u32> {
    let occupant = |row: u32| entry.inputs.iter().find(|input| input.row_range().contains(&row));
    let refuse = |cause: String| {
        Error::Refused(format!("cannot add SV_Position to `{}`: {cause}", entry.name))
    };
    let first_free = (0..SignatureElement::MAX_ROWS).find(|&row| occupant(row).is_none());
    let first_free = first_free.ok_or_else(|| {
        refuse(format!("all {} rows of its input signature are in use", SignatureElement::MAX_ROWS))
    })?;
    let row = asked_row.unwrap_or(first_free);
    match occupant(row) {
        None => Ok(row),
        Some(input) => Err(refuse(format!(
            "`sv-position-row` names row {row}, which holds {}; the first free row is {first_free}",
            input.name
        ))),
    }
}
