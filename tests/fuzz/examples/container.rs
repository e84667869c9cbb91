//! A container that parses comes back signed, with the same parts.
#![no_main]

use dxil_opt::container::{Checksum, Container};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Checksum::of(bytes);
    if let Ok(container) = Container::parse(bytes) {
        let written = container.to_bytes();
        assert_eq!(Checksum::of(&written), Ok(Checksum::Signed));
        assert_eq!(Container::parse(&written), Ok(container));
    }
});
