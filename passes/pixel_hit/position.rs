//! The `SV_Position` input, which says which pixel is being shaded.

use inkwell::types::FloatType;
use inkwell::values::{FloatValue, IntValue};

use crate::analysis::linkage::{Row, is_generated};
use crate::dxil::{
    Builder, ComponentType, EntryPoint, Interpolation, Packing, SemanticKind, Shader,
    SignatureElement, Stage,
};
use crate::{Diagnostic, Error, Result};

#[derive(Clone, Copy)]
pub struct Position<'ctx> {
    element: u32,
    ty: FloatType<'ctx>,
}

impl<'ctx> Position<'ctx> {
    /// The entry point's own input, or else a new one: in `row`, where the stage `before` writes
    /// it, or in the first free row.
    pub fn find_or_add(
        shader: &mut Shader<'ctx>,
        entry: &mut EntryPoint<'ctx>,
        row: Option<u32>,
        before: Option<&EntryPoint<'_>>,
    ) -> Result<Self> {
        let context = shader.context();
        let own = match position_in(&entry.inputs) {
            Some(own) => own.clone(),
            None => add(shader, entry, row, before)?,
        };
        if let Some((asked, actual)) =
            row.zip(own.start_row).filter(|(asked, actual)| asked != actual)
        {
            let name = &entry.name;
            let message = format!(
                "`{name}` already has SV_Position, in row {actual}; it is not moved to row {asked}"
            );
            shader.diagnose(Diagnostic::warning("position-not-moved", message).at(&*entry));
        }
        if own.component_type != ComponentType::F16 {
            return Ok(Self { element: own.id, ty: context.f32_type() });
        }
        let message = format!(
            "the SV_Position of `{}` has 16 bits, which may not tell pixels apart beyond 1024",
            entry.name
        );
        shader.diagnose(Diagnostic::warning("position-imprecise", message).at(&*entry));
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

fn position_in(signature: &[SignatureElement]) -> Option<&SignatureElement> {
    signature.iter().find(|it| it.semantic == SemanticKind::Position && it.stream == 0)
}

fn add<'ctx>(
    shader: &mut Shader<'ctx>,
    entry: &mut EntryPoint<'ctx>,
    asked_row: Option<u32>,
    before: Option<&EntryPoint<'_>>,
) -> Result<SignatureElement> {
    let source = before.map(|before| {
        position_in(&before.outputs).ok_or_else(|| {
            Error::Refused(format!("the {} shader writes no SV_Position", before.stage))
        })
    });
    let source = source.transpose()?;
    // A mesh shader's outputs are matched by semantic, so after one any row will do.
    let by_rows = before.filter(|before| before.stage != Stage::Mesh);
    if let Some(before) = by_rows {
        make_way(shader, entry, before)?;
    }
    let row = free_row(entry, asked_row.or(by_rows.and(source).and_then(|it| it.start_row)))?;
    let mut position = SignatureElement::position(entry.inputs.len() as u32, row);
    position.component_type = source.map_or(position.component_type, |it| it.component_type);
    let has_conservative_depth = |output: &SignatureElement| {
        matches!(output.semantic, SemanticKind::DepthGreaterEqual | SemanticKind::DepthLessEqual)
    };
    // The validator asks for this. The centroid lies in the same pixel as the centre.
    if entry.outputs.iter().any(has_conservative_depth) {
        position.interpolation = Interpolation::LinearNoperspectiveCentroid;
    }
    entry.inputs.push(position.clone());
    shader.update_entry_point(entry);
    if before.is_none() {
        let message = format!(
            "added SV_Position to the inputs of `{}` in row {row}; the previous stage must write it \
             in that row (--pso finds the row, and the option `sv-position-row` sets it)",
            entry.name
        );
        shader.diagnose(Diagnostic::warning("position-added", message).at(&*entry));
    }
    if let Some(report) = shader.notes().instrumentation.last_mut() {
        report.details.entry("sv-position-row".into()).or_insert(row);
        report.added_sv_position_row.get_or_insert(row);
    }
    Ok(position)
}

/// Moves the inputs that the rasteriser generates to where DXC would put them if the shader
/// declared all that `before` outputs.
fn make_way(
    shader: &Shader<'_>,
    entry: &mut EntryPoint<'_>,
    before: &EntryPoint<'_>,
) -> Result<()> {
    let mut packing = Packing::new(shader.has_minimum_precision()?);
    for output in before.outputs.iter().filter(|output| output.stream == 0) {
        // The pixel shader's own declaration decides how a row is interpolated.
        let own = Row { element: output, offset: 0 }.counterpart(&entry.inputs);
        let interpolation = own.map_or(output.interpolation, |own| own.element.interpolation);
        packing.occupy(&SignatureElement { interpolation, ..output.clone() });
    }
    let declared = entry.inputs.clone();
    for input in &mut entry.inputs {
        let is_given = Row { element: input, offset: 0 }.counterpart(&before.outputs).is_some();
        let is_moved = input.start_row.is_some() && is_generated(input, before.stage) && !is_given;
        if is_moved && !packing.place(input) {
            let name = &input.name;
            return Err(Error::Refused(format!("no row is left for {name} beside SV_Position")));
        }
    }
    if entry.inputs != declared {
        shader.forget_dependences(entry.stage);
    }
    Ok(())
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
