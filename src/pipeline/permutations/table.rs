//! Numbers and names the combinations of a pipeline's choices.

use std::collections::HashSet;

use super::{Permutation, choices};
use crate::{Error, Result};

/// Leaves room for the input's name within the 255 bytes of a file's.
const LONGEST_NAME: usize = 128;

/// An assignment with choices.
pub struct Axis {
    pub step: usize,
    /// Its index among the step's.
    pub assignment: usize,
    pub target: String,
    pub values: Vec<String>,
}

#[derive(Default)]
pub struct Table {
    axes: Vec<Axis>,
    /// Whether names made of the values would be too long, or the same.
    is_numbered: bool,
}

impl Table {
    pub fn add(&mut self, axis: Axis) -> Result<()> {
        if self.axes.iter().any(|known| known.target == axis.target) {
            return Err(Error::Pipeline(format!("`{}` is given choices twice", axis.target)));
        }
        if self.count() * axis.values.len() > Permutation::LIMIT {
            return Err(choices::too_many());
        }
        let distinct: HashSet<_> = axis.values.iter().map(|it| axis.name_of(it)).collect();
        self.is_numbered |= distinct.len() < axis.values.len();
        self.axes.push(axis);
        let longest = |it: &Axis| it.values.iter().map(|value| it.name_of(value).len() + 1).max();
        self.is_numbered |= self.axes.iter().filter_map(longest).sum::<usize>() > LONGEST_NAME;
        Ok(())
    }

    pub fn has_choices(&self) -> bool {
        !self.axes.is_empty()
    }

    pub fn count(&self) -> usize {
        self.axes.iter().map(|axis| axis.values.len()).product()
    }

    /// The value of each axis in one combination. The last axis changes fastest.
    pub fn values(&self, index: usize) -> impl Iterator<Item = (&Axis, &str)> {
        let mut stride = self.count();
        self.axes.iter().map(move |axis| {
            stride /= axis.values.len();
            (axis, axis.values[index / stride % axis.values.len()].as_str())
        })
    }

    pub fn permutation(&self, index: usize) -> Permutation {
        let name = if self.is_numbered {
            format!("{index:0digits$}", digits = (self.count() - 1).to_string().len())
        } else {
            Vec::from_iter(self.values(index).map(|(axis, value)| axis.name_of(value))).join(".")
        };
        let values = self.values(index).map(|(axis, value)| (axis.target.clone(), value.into()));
        Permutation { index, name, values: values.collect() }
    }
}

impl Axis {
    /// It has only characters that mean nothing to a file system, a shell or a makefile.
    fn name_of(&self, value: &str) -> String {
        let plain = |character: char| match character {
            ' ' | ']' | '*' => None,
            '&' | '@' => Some('@'),
            '+' | '-' => Some(character),
            _ => Some(if character.is_ascii_alphanumeric() { character } else { '_' }),
        };
        // Windows drops a dot at the end of a name, and takes `nul.x` for a device.
        let value = value.trim_end_matches('.').to_ascii_lowercase().replace(',', "_");
        format!("{}-{value}", String::from_iter(self.target.chars().filter_map(plain)))
    }
}
