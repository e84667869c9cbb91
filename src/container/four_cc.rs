//! The names of parts.

use std::fmt;

/// The four characters that name a part.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FourCc(pub [u8; 4]);

impl FourCc {
    /// The magic number of the container itself.
    pub const CONTAINER: Self = Self(*b"DXBC");
    /// The program that the driver compiles.
    pub const DXIL: Self = Self(*b"DXIL");
    /// The shader hash, by which tools find debug info.
    pub const HASH: Self = Self(*b"HASH");
    /// The program with its debug info.
    pub const ILDB: Self = Self(*b"ILDB");
    /// The name of the PDB.
    pub const ILDN: Self = Self(*b"ILDN");
    /// The input signature.
    pub const ISG1: Self = Self(*b"ISG1");
    /// The output signature.
    pub const OSG1: Self = Self(*b"OSG1");
    /// Compiler arguments and sources, as a PDB holds them.
    pub const PDBI: Self = Self(*b"PDBI");
    /// The application's private data.
    pub const PRIV: Self = Self(*b"PRIV");
    /// The patch-constant or primitive signature.
    pub const PSG1: Self = Self(*b"PSG1");
    /// What the runtime checks a pipeline state against.
    pub const PSV0: Self = Self(*b"PSV0");
    /// What the runtime knows of a library.
    pub const RDAT: Self = Self(*b"RDAT");
    /// Reflection in the form of shader model 5, which converted shaders keep.
    pub const RDEF: Self = Self(*b"RDEF");
    /// The root signature.
    pub const RTS0: Self = Self(*b"RTS0");
    /// The optional features that the shader needs.
    pub const SFI0: Self = Self(*b"SFI0");
    /// The bytecode of shader model 4.
    pub const SHDR: Self = Self(*b"SHDR");
    /// The bytecode of shader model 5.
    pub const SHEX: Self = Self(*b"SHEX");
    /// The shader's sources.
    pub const SRCI: Self = Self(*b"SRCI");
    /// Reflection: a module with names and layouts but no code.
    pub const STAT: Self = Self(*b"STAT");
    /// The compiler's version.
    pub const VERS: Self = Self(*b"VERS");
}

impl fmt::Display for FourCc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.escape_ascii().to_string())
    }
}

impl fmt::Debug for FourCc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
