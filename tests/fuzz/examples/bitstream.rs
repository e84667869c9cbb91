//! Neither the bitstream reader nor the transcoder panics, and the transcoder writes a bitstream.
#![no_main]

use dxil_opt::bitcode::stream::{Entry, Reader, Record};
use dxil_opt::bitcode::{Error, transcode};

fn read_all(bytes: &[u8]) -> Result<(), Error> {
    let mut reader = Reader::new(bytes)?;
    let mut record = Record::default();
    let mut depth = 0_u32;
    loop {
        match reader.advance(&mut record)? {
            Entry::Block(_) => depth += 1,
            Entry::Record => {}
            Entry::End if depth == 0 => return Ok(()),
            Entry::End => depth -= 1,
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = read_all(bytes);
    if let Ok(written) = transcode(bytes) {
        assert_eq!(read_all(&written), Ok(()));
    }
});
