//! The buffer of the `pixel-hit` pass: how often each pixel was shaded, and at what cost.
//!
//! ```
//! use dxil_opt::capture::pixel_hits::Hits;
//!
//! let buffer = [0u32, 1, 3, 2].map(u32::to_le_bytes).concat();
//! let hits = Hits::decode(&buffer, 2, 2, false)?;
//! assert_eq!(hits.summary().max_overdraw, 3);
//! # Ok::<(), dxil_opt::capture::Error>(())
//! ```

mod heat_map;
mod layout;
mod legend;
mod scale;
mod summary;
mod tables;

use super::Error;
use super::words::Words;
pub use layout::{Layout, MAX_PIXELS};
pub use summary::{CostSummary, Summary};

/// The decoded counts of one render target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hits {
    width: u32,
    height: u32,
    counts: Vec<u32>,
    cost: Option<Cost>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Cost {
    weight: u32,
    per_pixel: Vec<u32>,
}

impl Hits {
    /// Reads the buffer of a shader instrumented with `rt-width` = `width` and `num-pixels` =
    /// `width * height`. Zero padding may follow, as may costs that are not asked for.
    pub fn decode(buffer: &[u8], width: u32, height: u32, with_cost: bool) -> Result<Self, Error> {
        let pixels = width.checked_mul(height).filter(|pixels| (1..=MAX_PIXELS).contains(pixels));
        let pixels = pixels.ok_or_else(|| {
            Error::Request(format!("{width} x {height} is not between 1 and {MAX_PIXELS} pixels"))
        })?;
        let layout = Layout { pixels };
        let words = Words::new(buffer)?;
        let subject =
            format!("{width} x {height} pixels{}", if with_cost { " with costs" } else { "" });
        check_size(words, layout, with_cost, &subject)?;

        let area = |start: u32| words.iter().skip(start as usize).take(pixels as usize).collect();
        let cost = with_cost.then(|| Cost {
            weight: words.at(layout.weight_word() as usize),
            per_pixel: area(layout.cost_word_offset()),
        });
        Ok(Self { width, height, counts: area(0), cost })
    }

    /// Reads a frame of `width` by `height` from the top left of a larger table: that of a shader
    /// instrumented with `rt-width` = `table_width` and `num-pixels` = `table_pixels`.
    pub fn decode_frame(
        buffer: &[u8],
        [table_width, table_pixels]: [u32; 2],
        [width, height]: [u32; 2],
        with_cost: bool,
    ) -> Result<Self, Error> {
        let end = (u64::from(height.max(1)) - 1) * u64::from(table_width) + u64::from(width);
        if width == 0 || height == 0 || width > table_width || end > table_pixels.into() {
            return Err(Error::Request(format!(
                "a frame of {width} x {height} does not fit a table of {table_pixels} pixels that is \
                 {table_width} wide"
            )));
        }
        let table = Self::decode(buffer, table_pixels, 1, with_cost)?;
        let crop = |values: &[u32]| {
            let rows = values.chunks(table_width as usize).take(height as usize);
            rows.flat_map(|row| &row[..width as usize]).copied().collect()
        };
        let cost = table.cost.map(|cost| Cost { per_pixel: crop(&cost.per_pixel), ..cost });
        Ok(Self { width, height, counts: crop(&table.counts), cost })
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The hits of each pixel, row by row from the top.
    pub fn counts(&self) -> &[u32] {
        &self.counts
    }

    /// The cost of each pixel, if costs were decoded.
    pub fn costs(&self) -> Option<&[u32]> {
        self.cost.as_ref().map(|cost| cost.per_pixel.as_slice())
    }
}

fn check_size(
    words: Words<'_>,
    layout: Layout,
    with_cost: bool,
    subject: &str,
) -> Result<(), Error> {
    let size = layout.size_in_bytes(with_cost) as usize;
    if 4 * words.len() < size {
        let cause =
            format!("the buffer ends after {} bytes, but {subject} need {size}", 4 * words.len());
        return Err(Error::at_word(words.len(), cause));
    }
    let size_with_cost = layout.size_in_bytes(true) as usize;
    let has_weight = words.array(layout.weight_word() as usize).is_some_and(|[weight]| weight != 0);
    let holds_costs = has_weight || 4 * words.len() == size_with_cost;
    match words.next_written(if holds_costs { size_with_cost } else { size } / 4) {
        None => Ok(()),
        Some(word) => Err(Error::at_word(
            word,
            format!(
                "data follows the {size} bytes of {subject}; \
                 the width and height must match rt-width and num-pixels"
            ),
        )),
    }
}
