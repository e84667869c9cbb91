//! The colour of each count.

pub(super) type Rgb = [u8; 3];

/// Maps 0..=`top` to Inferno, whose lightness rises evenly, also in grey and for the colour-blind.
pub(super) struct Scale {
    pub top: u32,
    colours: [Rgb; 256],
}

impl Scale {
    pub fn new(top: u32) -> Self {
        let colours =
            std::array::from_fn(|step| colorous::INFERNO.eval_rational(step, 256).into_array());
        Self { top: top.max(1), colours }
    }

    pub fn colour(&self, value: u32) -> Rgb {
        // Rounding up keeps a single hit apart from none, however high the top is.
        let step = (u64::from(value.min(self.top)) * 255).div_ceil(self.top.into());
        self.colours[step as usize]
    }
}
