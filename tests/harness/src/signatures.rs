//! Refuses stages that Direct3D would not link, though Vulkan might run them.
//!
//! It reads the containers' signature parts itself, so that it can judge what `dxil-opt` writes.

use std::ffi::CStr;

use anyhow::{Context, Result, bail, ensure};
use dxil_spirv::ShaderStage;

// System values, as `D3D_NAME` numbers them.
const PRIMITIVE_ID: u32 = 7;
const IS_FRONT_FACE: u32 = 9;
const SHADING_RATE: u32 = 24;
const NO_ROW: u32 = u32::MAX;

struct Element {
    semantic: String,
    system_value: u32,
    /// The component type and the minimum precision.
    format: [u32; 2],
    row: u32,
    mask: u32,
    /// The columns that are always read, of an input, or never written, of an output.
    access: u32,
}

/// Checks a stage against the one that feeds it. Each comes with its container.
pub fn check_link(from: (ShaderStage, &[u8]), to: (ShaderStage, &[u8])) -> Result<()> {
    let read = |container, part| signature(container, part).context("a signature is damaged");
    let mut outputs = read(from.1, b"OSG1")?;
    if from.0 == ShaderStage::Mesh {
        outputs.extend(read(from.1, b"PSG1")?);
    }
    compare(&outputs, &read(to.1, b"ISG1")?, from.0)?;
    if from.0 == ShaderStage::Hull {
        compare(&read(from.1, b"PSG1")?, &read(to.1, b"PSG1")?, from.0)?;
    }
    Ok(())
}

fn compare(outputs: &[Element], inputs: &[Element], from: ShaderStage) -> Result<()> {
    ensure!(
        from != ShaderStage::Hull || outputs.len() == inputs.len(),
        "a domain shader must declare all that the hull shader outputs"
    );
    for input in inputs.iter().filter(|input| input.row != NO_ROW) {
        let Element { semantic, row, .. } = input;
        let Some(output) = outputs.iter().find(|output| output.semantic == *semantic) else {
            match input.system_value {
                IS_FRONT_FACE | SHADING_RATE => continue,
                PRIMITIVE_ID if !matches!(from, ShaderStage::Geometry | ShaderStage::Mesh) => {
                    continue;
                }
                _ => bail!("{semantic} is read but not output"),
            }
        };
        let is_by_row = from != ShaderStage::Mesh;
        let columns = |element: &Element, mask: u32| {
            if is_by_row { mask } else { mask >> (element.mask | 16).trailing_zeros() }
        };
        ensure!(
            !is_by_row || output.row == *row,
            "{semantic} is read in row {row} but output in row {}",
            output.row
        );
        ensure!(output.format == input.format, "{semantic} is read as another type");
        let (given, taken) = (columns(output, output.mask), columns(input, input.mask));
        ensure!(taken & !given == 0, "{semantic} is declared with columns that are not output");
        let (never_written, always_read) =
            (columns(output, output.access), columns(input, input.access));
        ensure!(never_written & always_read == 0, "{semantic} is read but never written");
    }
    Ok(())
}

/// Whether a container's program is a library, whichever stage its first entry point has.
pub fn is_library(container: &[u8]) -> bool {
    const LIBRARY: u32 = 6;
    let version = part(container, b"DXIL").and_then(|program| word(program, 0));
    version.is_some_and(|version| version >> 16 == LIBRARY)
}

fn word(bytes: &[u8], at: u32) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at as usize..)?.first_chunk()?))
}

fn part<'a>(container: &'a [u8], name: &[u8; 4]) -> Option<&'a [u8]> {
    let mut parts = (0..word(container, 28)?).filter_map(|index| word(container, 32 + 4 * index));
    parts.find_map(|at| container.get(at as usize..)?.strip_prefix(name)?.get(4..))
}

/// The elements of stream 0 in a part; none if the part is absent.
fn signature(container: &[u8], name: &[u8; 4]) -> Option<Vec<Element>> {
    let Some(part) = part(container, name) else { return Some(Vec::new()) };
    let mut elements = Vec::new();
    for index in 0..word(part, 0)? {
        let field = |number: u32| word(part, word(part, 4)? + 32 * index + 4 * number);
        let name =
            CStr::from_bytes_until_nul(part.get(field(1)? as usize..)?).ok()?.to_string_lossy();
        let element = Element {
            semantic: format!("{}{}", name.to_ascii_uppercase(), field(2)?),
            system_value: field(3)?,
            format: [field(4)?, field(7)?],
            row: field(5)?,
            mask: field(6)? & 0xf,
            access: field(6)? >> 8 & 0xf,
        };
        elements.extend((field(0)? == 0).then_some(element));
    }
    Some(elements)
}
