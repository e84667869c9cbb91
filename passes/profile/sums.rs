//! The numbers that the decoder derives from a function's counters.

use md5::{Digest, Md5};

use crate::capture::log::Sum;

/// Sums, each of which is known by its index.
pub struct Sums {
    pub all: Vec<Sum>,
    /// What each would be if the counters held arbitrary numbers.
    fingerprints: Vec<u64>,
}

impl Sums {
    pub const ZERO: u32 = 0;

    pub fn new() -> Self {
        Self { all: vec![Sum::default()], fingerprints: vec![0] }
    }

    pub fn of_counters(&mut self, counters: impl IntoIterator<Item = u32>) -> u32 {
        self.add(Sum { counters: counters.into_iter().collect(), ..Sum::default() })
    }

    pub fn combine(&mut self, plus: Vec<u32>, mut minus: Vec<u32>) -> u32 {
        minus.retain(|&sum| sum != Self::ZERO);
        match (&plus[..], &minus[..]) {
            (&[only], []) => only,
            _ => self.add(Sum { counters: Vec::new(), plus, minus }),
        }
    }

    /// A number that is the same for two sums if they are equal however the shader runs.
    pub fn fingerprint(&self, sum: u32) -> u64 {
        self.fingerprints[sum as usize]
    }

    fn add(&mut self, sum: Sum) -> u32 {
        let arbitrary =
            |counter: &u32| u128::from_le_bytes(Md5::digest(counter.to_le_bytes()).into()) as u64;
        let terms = (sum.counters.iter().map(arbitrary))
            .chain(sum.plus.iter().map(|&it| self.fingerprint(it)))
            .chain(sum.minus.iter().map(|&it| self.fingerprint(it).wrapping_neg()));
        self.fingerprints.push(terms.fold(0, u64::wrapping_add));
        self.all.push(sum);
        self.all.len() as u32 - 1
    }
}
