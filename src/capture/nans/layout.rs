//! A header, then two counters for each site.

use md5::{Digest, Md5};

use super::Site;

/// The header's first word is `MARK << 8 | version`.
pub(super) const MARK: u32 = 0x4e_61_4e;
pub(super) const VERSION: u32 = 1;

const HEADER_WORDS: u32 = 3;

/// What a site produced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// A NaN, from operands that were not NaN.
    Nan,
    /// An infinity, from finite operands.
    Infinity,
}

/// The buffer of one shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    sites: u32,
    fingerprint: u32,
}

impl Layout {
    /// The layout for a shader with these sites. Their locations do not affect it.
    pub fn new(sites: &[Site]) -> Self {
        let mut hash = Md5::new();
        for site in sites {
            hash.update(&site.operation);
            hash.update([0]);
        }
        let fingerprint = u128::from_le_bytes(hash.finalize().into()) as u32;
        Self { sites: sites.len() as u32, fingerprint }
    }

    /// What every invocation writes at the start of the buffer: the mark and version, the number
    /// of sites, and a hash of their operations. It shows that the shader ran, and which it was.
    pub fn header(self) -> [u32; HEADER_WORDS as usize] {
        [MARK << 8 | VERSION, self.sites, self.fingerprint]
    }

    /// The word that counts how often site number `site` produced `class`.
    pub const fn counter_word(self, site: u32, class: Class) -> u32 {
        HEADER_WORDS + 2 * site + class as u32
    }

    /// The size of the buffer that the application must provide.
    pub const fn size_in_bytes(self) -> u32 {
        4 * self.counter_word(self.sites, Class::Nan)
    }
}
