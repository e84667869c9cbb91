//! No file makes the reader of PDBs panic. Seed it with PDBs, and with their `SRCI` parts.
#![no_main]

use dxil_opt::container::{Container, FourCc, Part, Pdb};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let parts = [(FourCc::HASH, vec![0; 20]), (FourCc::SRCI, bytes.to_vec())];
    let around = Container::from_iter(parts.map(|(name, data)| Part { name, data })).to_bytes();
    for file in [bytes, &around] {
        let _ = Pdb::parse(file).map(|pdb| pdb.sources());
    }
});
