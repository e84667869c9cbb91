//! The strip under a heat map: a title, the colour bar and its numbers.

use font8x8::legacy::BASIC_LEGACY;

use super::scale::{Rgb, Scale};

pub(super) const BACKGROUND: Rgb = [48, 48, 52];
const INK: Rgb = [235, 235, 235];

// Measures in dots. A dot is one pixel, or several under a wide map.
const MIN_WIDTH: usize = 256;
const GLYPH: usize = 8;
const MARGIN: usize = 8;
const TITLE_TOP: usize = 6;
const BAR_TOP: usize = 18;
const BAR_HEIGHT: usize = 12;
const TICK_HEIGHT: usize = 3;
const LABEL_TOP: usize = 35;
const HEIGHT: usize = 48;

/// How many pixels of width make a dot one pixel larger.
const WIDTH_PER_ZOOM: usize = 640;

pub(super) struct Strip {
    pub width: usize,
    pub pixels: Vec<Rgb>,
    zoom: usize,
}

/// Draws the legend of a map `map_width` pixels wide. `clipped` says that values pass the top.
pub(super) fn draw(map_width: usize, title: &str, scale: &Scale, clipped: bool) -> Strip {
    let width = map_width.max(MIN_WIDTH);
    let zoom = (width / WIDTH_PER_ZOOM).max(1);
    let mut strip = Strip { width, pixels: vec![BACKGROUND; width * HEIGHT * zoom], zoom };
    strip.text(MARGIN, TITLE_TOP, title);

    // Each value has a band of its own, so small counts read as distinct swatches.
    let bar = width / zoom - 2 * MARGIN;
    let bands = u64::from(scale.top) + 1;
    for x in 0..bar {
        let value = x as u64 * bands / bar as u64;
        strip.column(MARGIN + x, BAR_TOP, BAR_HEIGHT, scale.colour(value as u32));
    }

    let top_label = format!("{}{}", scale.top, if clipped { "+" } else { "" });
    let label_room = (top_label.len() + 1) * GLYPH * 3 / 2;
    for value in ticks(scale.top, bar / label_room) {
        let x = MARGIN + ((2 * u64::from(value) + 1) * bar as u64 / (2 * bands)) as usize;
        strip.column(x, BAR_TOP + BAR_HEIGHT, TICK_HEIGHT, INK);
        let label = if value == scale.top { top_label.clone() } else { value.to_string() };
        let length = label.len() * GLYPH;
        strip.text(x.saturating_sub(length / 2).min(width / zoom - length), LABEL_TOP, &label);
    }
    strip
}

/// Round values from 0, then `top`, that divide the bar into at most `intervals`.
fn ticks(top: u32, intervals: usize) -> impl Iterator<Item = u32> {
    let least = top.div_ceil(intervals.max(1) as u32);
    let power = 10u64.pow(least.ilog10());
    let round = [1, 2, 5].into_iter().map(|digit| digit * power).find(|&step| step >= least.into());
    let step = round.unwrap_or(10 * power) as usize;
    (0..=top - least).step_by(step).chain([top])
}

impl Strip {
    pub fn height(&self) -> usize {
        HEIGHT * self.zoom
    }

    fn column(&mut self, x: usize, top: usize, height: usize, colour: Rgb) {
        for row in self.pixels.chunks_mut(self.width).skip(top * self.zoom).take(height * self.zoom)
        {
            row[x * self.zoom..][..self.zoom].fill(colour);
        }
    }

    fn text(&mut self, left: usize, top: usize, ascii: &str) {
        for (place, letter) in ascii.bytes().enumerate() {
            for (y, dots) in BASIC_LEGACY[usize::from(letter)].into_iter().enumerate() {
                for x in (0..GLYPH).filter(|x| dots >> x & 1 != 0) {
                    self.column(left + place * GLYPH + x, top + y, 1, INK);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::ticks;

    #[test]
    fn ticks_are_round_and_end_at_the_top() {
        assert_eq!(ticks(3, 10).collect::<Vec<_>>(), [0, 1, 2, 3]);
        assert_eq!(ticks(21, 5).collect::<Vec<_>>(), [0, 5, 10, 15, 21]);
        assert_eq!(ticks(u32::MAX, 1).collect::<Vec<_>>(), [0, u32::MAX]);
    }
}
