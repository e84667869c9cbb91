//! The masks of stores to UAVs.

use crate::analysis::validation::rule::{Checked, require};
use crate::dxil::Call;
use crate::dxil::resources::ResourceKind;

/// Checks the mask of a store that has one, against the resource and the four values.
pub fn check_mask(call: Call<'_>, kind: ResourceKind) -> Checked {
    let Some(mask) = call.each_operand().find(|operand| operand.name() == "mask") else {
        return Ok(());
    };
    let mask = mask.constant()?;
    let is_untyped = matches!(kind, ResourceKind::RawBuffer | ResourceKind::StructuredBuffer);
    require!(
        is_untyped || mask == 15,
        WriteMask,
        "a store to a {kind} has the mask 15, not {mask}"
    );
    require!(matches!(mask, 1 | 3 | 7 | 15), WriteMask, "the mask is {mask}, not 1, 3, 7 or 15");
    let values = call.each_operand().filter(|operand| operand.name().starts_with("value"));
    let given: u32 =
        values.zip([1, 2, 4, 8]).filter(|(value, _)| !value.get().is_undef()).map(|it| it.1).sum();
    require!(
        mask == given,
        WriteMask,
        "the mask is {mask}, but the values that are not `undef` make {given}"
    );
    Ok(())
}
