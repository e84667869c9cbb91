//! No part's reader panics, and what can be written reads back the same.
#![no_main]

use dxil_opt::container::{Container, FourCc, Part, Program, RootSignature};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(signature) = RootSignature::parse(bytes) {
        assert_eq!(RootSignature::parse(&signature.to_bytes()), Ok(signature));
    }
    if let Ok(program) = Program::parse(FourCc::DXIL, bytes) {
        assert_eq!(Program::parse(FourCc::DXIL, &program.to_bytes()), Ok(program));
    }

    let names = [FourCc::HASH, FourCc::ILDN, FourCc::ISG1, FourCc::RDAT];
    let mut container = Container::from_iter(names.map(|name| Part { name, data: bytes.to_vec() }));
    let _ = container.shader_hash();
    let _ = container.pdb_name();
    let _ = container.signature_rows(FourCc::ISG1);
    let _ = container.subobjects();
    let _ = container.edit_root_signatures(|_, signature| signature.parameters.pop().is_some());
});
