//! What the code that is being written may use.

use fastrand::Rng;

use super::constants::Read;
use super::types::{Type, pick};

pub const THREADS: usize = 16;
pub const GROUPS: usize = 2;
/// The words of output of each thread. It may read and write the first eight at any time.
pub const SLOTS: usize = 40;
/// The atomic operations that commute, so that all threads may share a word for each.
pub const COUNTERS: [&str; 4] = ["Add", "Or", "Xor", "Max"];

/// What sets one program apart.
#[derive(Clone, Copy)]
pub struct Features {
    pub waves: bool,
    pub minimum_precision: bool,
    pub denormals: bool,
    /// Values that are uninitialised or read out of bounds, and on which nothing depends.
    pub undefined_values: bool,
}

pub struct Scope {
    pub rng: Rng,
    pub features: Features,
    /// Commoner ones are repeated.
    pub types: Vec<Type>,
    pub reads: Vec<Read>,
    /// The first two, `v0` and `v1`, are words.
    pub locals: Vec<(String, Type)>,
    /// The counters of the loops around.
    pub loops: Vec<String>,
    pub names: usize,
}

impl Scope {
    pub fn chance(&mut self, probability: f32) -> bool {
        self.rng.f32() < probability
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        pick(&mut self.rng, choices)
    }

    pub fn type_where(&mut self, fits: impl Fn(Type) -> bool) -> Type {
        self.pick(&Vec::from_iter(self.types.iter().copied().filter(|&ty| fits(ty))))
    }

    pub fn new_name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }
}
