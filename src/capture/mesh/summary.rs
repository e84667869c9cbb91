//! The figures that describe a whole capture.

use std::fmt;

use serde::Serialize;

use super::{Capture, Layout, Records};

/// What was captured and what was lost. Displays as the lines that `dxil-decode` prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The layout of the records; `None` if there are none.
    pub records: Option<Records>,
    /// How many groups wrote anything. Each view of a group counts.
    pub groups: usize,
    /// The vertices of which anything was recorded.
    pub vertices: usize,
    /// The primitives of which anything was recorded, culled ones included.
    pub primitives: usize,
    /// The primitives with `SV_CullPrimitive` set; `None` for `pix` records, which do not say.
    pub culled_primitives: Option<usize>,
    /// The bytes of the records that fitted.
    pub bytes_captured: u32,
    /// The bytes of those that did not: a lower bound once the shader asks for 3 GiB.
    pub bytes_lost: u32,
    /// The smallest `uav-size` that holds every record; `None` if no buffer is large enough.
    pub uav_size_needed: Option<u32>,
}

impl Capture {
    /// Counts what was captured and what was lost.
    pub fn summary(&self) -> Summary {
        let primitives = || self.groups.iter().flat_map(|group| group.primitives.values());
        let culled = primitives().filter(|primitive| self.is_culled(primitive)).count();
        Summary {
            records: self.records,
            groups: self.groups.len(),
            vertices: self.groups.iter().map(|group| group.vertices.len()).sum(),
            primitives: primitives().count(),
            culled_primitives: (self.records != Some(Records::Pix)).then_some(culled),
            bytes_captured: self.bytes_captured,
            bytes_lost: self.bytes_asked - self.bytes_captured,
            uav_size_needed: Layout::holding(self.bytes_asked).map(Layout::size_in_bytes),
        }
    }

    /// Reasons to doubt that the capture shows the whole draw.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.bytes_asked == 0 {
            warnings.push("the buffer holds no record: the shader output nothing, or the buffer was not bound".into());
        }
        if self.bytes_asked > self.bytes_captured {
            let remedy = match Layout::holding(self.bytes_asked) {
                Some(layout) => {
                    format!("uav-size={} would have been enough", layout.size_in_bytes())
                }
                None => "no uav-size is enough, so capture a smaller draw".into(),
            };
            warnings.push(format!(
                "the buffer overflowed, so groups may be missing or incomplete; {remedy}"
            ));
        }
        if self.rewrites > 0 {
            warnings.push(format!(
                "{} records replace an earlier value: the shader writes outputs twice, or groups share an id \
                 (several draws, no expand-payload, or for `pix` several views or wrong dispatchArgY and dispatchArgZ)",
                self.rewrites
            ));
        }
        warnings
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn or(value: Option<impl ToString>, absent: &str) -> String {
            value.map_or_else(|| absent.into(), |value| value.to_string())
        }
        writeln!(f, "records: {}", or(self.records, "none"))?;
        writeln!(f, "groups: {}", self.groups)?;
        writeln!(f, "vertices: {}", self.vertices)?;
        writeln!(f, "primitives: {}", self.primitives)?;
        writeln!(f, "culled primitives: {}", or(self.culled_primitives, "not recorded"))?;
        writeln!(f, "bytes captured: {}", self.bytes_captured)?;
        let saturated = self.bytes_captured + self.bytes_lost >= Layout::COUNTER_CEILING;
        writeln!(
            f,
            "bytes lost to overflow: {}{}",
            self.bytes_lost,
            if saturated { " or more" } else { "" }
        )?;
        writeln!(f, "uav-size needed: {}", or(self.uav_size_needed, "more than the largest"))
    }
}
