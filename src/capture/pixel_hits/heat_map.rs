//! The counts as a picture.

use std::io::{self, Write};
use std::num::NonZeroU32;

use super::Hits;
use super::legend;
use super::scale::Scale;
use super::summary::highest;

/// The side of Direct3D's largest render target.
const MAX_SIDE: u32 = 16384;

impl Hits {
    /// Writes a heat map of the costs if they were decoded, else of the hits, with a legend below.
    ///
    /// Pixel (x, y) of the picture is pixel (x, y) of the render target. The scale ends at `top`,
    /// or else at the highest value.
    pub fn write_png(&self, out: impl Write, top: Option<NonZeroU32>) -> io::Result<()> {
        if self.width.max(self.height) > MAX_SIDE {
            return Err(io::Error::other(format!(
                "a heat map is at most {MAX_SIDE} pixels wide and high"
            )));
        }
        let (values, title) = match self.costs() {
            Some(costs) => (costs, "cost per pixel"),
            None => (self.counts(), "hits per pixel"),
        };
        let highest = highest(values);
        let scale = Scale::new(top.map_or(highest, NonZeroU32::get));
        let legend = legend::draw(self.width as usize, title, &scale, highest > scale.top);

        let mut encoder =
            png::Encoder::new(out, legend.width as u32, self.height + legend.height() as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
        let mut file = encoder.write_header()?;
        let mut image = file.stream_writer()?;
        let mut line = vec![legend::BACKGROUND; legend.width];
        for row in values.chunks(self.width as usize) {
            for (pixel, &value) in line.iter_mut().zip(row) {
                *pixel = scale.colour(value);
            }
            image.write_all(line.as_flattened())?;
        }
        image.write_all(legend.pixels.as_flattened())?;
        image.finish()?;
        Ok(file.finish()?)
    }
}
