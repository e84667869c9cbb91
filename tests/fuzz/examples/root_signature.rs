//! No text makes the parser of root signatures panic, and what it accepts prints as it reads.
#![no_main]

use dxil_opt::container::RootSignature;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(signature) = String::from_utf8_lossy(bytes).parse::<RootSignature>() {
        assert_eq!(RootSignature::parse(&signature.to_bytes()).as_ref(), Ok(&signature));
        assert_eq!(signature.to_string().parse(), Ok(signature));
    }
    if let Ok(stored) = RootSignature::parse(bytes) {
        let reread = stored.to_string().parse::<RootSignature>();
        assert!(reread.is_err() || stored.check().is_ok());
    }
});
