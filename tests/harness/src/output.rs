//! Results as files or text.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::resource::{Format, Kind, Resource, Scalar};
use crate::translate::Program;

/// Saves a resource: as a picture if the path ends in `.png`, else as its bytes.
pub fn write(resource: &Resource, path: &Path) -> Result<()> {
    let written = if path.extension().is_some_and(|extension| extension == "png") {
        encode_png(resource).and_then(|png| Ok(fs::write(path, png)?))
    } else {
        fs::write(path, &resource.bytes).map_err(Into::into)
    };
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Prints a resource, four words to a line.
pub fn print(resource: &Resource, scalar: Scalar) {
    for line in resource.bytes.as_chunks().0.chunks(4) {
        let words: Vec<_> = line.iter().map(|&word| scalar.decode(word)).collect();
        println!("{}", words.join(" "));
    }
}

pub fn write_spirv(program: &Program, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    for shader in &program.shaders {
        let stage = || format!("{:?}", shader.stage).to_lowercase();
        let path = folder.join(shader.entry.clone().unwrap_or_else(stage) + ".spv");
        fs::write(path, bytemuck::cast_slice(&shader.spirv))?;
    }
    Ok(())
}

/// Draws the first sample, mip level and layer.
fn encode_png(resource: &Resource) -> Result<Vec<u8>> {
    let Kind::Texture(shape) = resource.kind else {
        bail!("a buffer is not a picture");
    };
    let to_unorm = |&word| (f32::from_le_bytes(word) * 255.0).round() as u8;
    let pixels = match shape.format {
        Format::RGBA8 => resource.bytes.clone(),
        Format::RGBA32F => resource.bytes.as_chunks().0.iter().map(to_unorm).collect(),
        _ => bail!("only rgba32f and rgba8 textures can be saved as pictures"),
    };

    let [width, height, _] = shape.extent.size;
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(&pixels[..(width * height * 4) as usize])?;
    Ok(file)
}
