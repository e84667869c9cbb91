//! The figures that describe a whole render target.

use std::fmt;

use serde::Serialize;

use super::Hits;

/// Coverage and overdraw. Displays as the lines that `dxil-decode` prints.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// Width times height.
    pub pixels: usize,
    /// The pixels with at least one hit.
    pub covered: usize,
    /// The hits of all pixels.
    pub hits: u64,
    /// Hits for each covered pixel; 0 if none is covered.
    pub mean_overdraw: f64,
    /// The most hits on one pixel.
    pub max_overdraw: u32,
    /// Present if costs were decoded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<CostSummary>,
}

/// The costs of a whole render target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CostSummary {
    /// The weight that the buffer held when it was read back.
    pub weight: u32,
    /// The costs of all pixels.
    pub total: u64,
    /// The highest cost of one pixel.
    pub max: u32,
}

impl Hits {
    /// Counts coverage and overdraw.
    pub fn summary(&self) -> Summary {
        let covered = self.counts.iter().filter(|&&count| count != 0).count();
        let hits = total(&self.counts);
        Summary {
            pixels: self.counts.len(),
            covered,
            hits,
            mean_overdraw: hits as f64 / covered.max(1) as f64,
            max_overdraw: highest(&self.counts),
            cost: self.cost.as_ref().map(|cost| CostSummary {
                weight: cost.weight,
                total: total(&cost.per_pixel),
                max: highest(&cost.per_pixel),
            }),
        }
    }
}

fn total(values: &[u32]) -> u64 {
    values.iter().copied().map(u64::from).sum()
}

pub(super) fn highest(values: &[u32]) -> u32 {
    values.iter().copied().max().unwrap_or(0)
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let share = 100.0 * self.covered as f64 / self.pixels as f64;
        writeln!(f, "pixels covered: {} of {} ({share:.1}%)", self.covered, self.pixels)?;
        writeln!(f, "hits: {}", self.hits)?;
        writeln!(f, "mean overdraw: {:.2}", self.mean_overdraw)?;
        writeln!(f, "maximum overdraw: {}", self.max_overdraw)?;
        if let Some(cost) = self.cost {
            writeln!(f, "weight: {}", cost.weight)?;
            writeln!(f, "total cost: {}", cost.total)?;
            writeln!(f, "maximum cost: {}", cost.max)?;
        }
        Ok(())
    }
}
