//! Where the counts, the costs and the weight are.

/// The most pixels for which every byte offset, and the buffer's size, fits 32 bits.
pub const MAX_PIXELS: u32 = (u32::MAX / 4 - 1) / 2;

/// The buffer in 32-bit words: a count for each pixel, then a cost for each, then the weight.
///
/// Pixel (x, y) is number `x + y * width`. Without costs, the buffer ends after the counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// How many pixels are counted; at most [`MAX_PIXELS`].
    pub pixels: u32,
}

impl Layout {
    /// The most pixels that a layout can hold.
    pub const MAX_PIXELS: u32 = MAX_PIXELS;

    /// How many words after a pixel's count its cost is.
    pub const fn cost_word_offset(self) -> u32 {
        self.pixels
    }

    /// The word in which the application puts the weight of one hit.
    pub const fn weight_word(self) -> u32 {
        2 * self.pixels
    }

    /// The size of the buffer that the application must provide.
    pub const fn size_in_bytes(self, with_cost: bool) -> u32 {
        4 * if with_cost { self.weight_word() + 1 } else { self.pixels }
    }
}
