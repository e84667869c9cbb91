//! No log and no manifest makes the decoder panic, and what decodes can be written.
#![no_main]

use std::io;

use dxil_opt::capture::log::{Decoded, Layout, Manifest};

/// A site of each kind.
const MANIFEST: &str = concat!(
    r#"{"version":1,"id":1,"shader":"a","stage":"compute","passes":"","register":0,"space":0,"#,
    r#""size":4096,"tagged":true,"sources":{"a":"é\tb"},"sites":["#,
    r#"{"kind":"finding","check":"c","harm":"defined","function":"f","instruction":0,"operation":"o","#,
    r#""message":{"format":"%d %lg %L","words":[null,1,null,null]},"#,
    r#""location":{"file":"a","line":1,"column":2}},"#,
    r#"{"kind":"print","function":"f","instruction":1,"operation":"o","#,
    r#""message":{"format":"%u %x %g","words":[null,null,null]}},"#,
    r#"{"kind":"vertex","entry":"e","source":{"geometry":{"stream":0,"strips":"triangle"}},"#,
    r#""has_view":false,"outputs":[[0,0,"SV_Position",0,4,"Float32"]],"stored":[15],"#,
    r#""function":"f","instruction":3,"operation":"o"},"#,
    r#"{"kind":"counters","name":"n","first":0,"length":200,"function":"f","instruction":2,"operation":"o"}]}"#,
);

fn decode(buffer: &[u8], text: &[u8]) {
    let mut manifest = Manifest::default();
    let problem = manifest.read(text);
    assert!(text != MANIFEST.as_bytes() || problem.is_none());
    if let Ok(decoded) = Decoded::new(buffer, &manifest) {
        decoded.to_string();
        decoded.write_json(io::sink()).unwrap();
        decoded.write_sarif(io::sink()).unwrap();
        decoded.write_html(&manifest, io::sink()).unwrap();
        decoded.write_lcov(io::sink()).unwrap();
        decoded.geometry(&Default::default()).unwrap().write_glb(io::sink()).unwrap();
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Repeated, a short input reaches every region.
    let buffer = Vec::from_iter(bytes.iter().copied().cycle().take(Layout::MIN_BYTES as usize));
    decode(bytes, MANIFEST.as_bytes());
    decode(&buffer, MANIFEST.as_bytes());
    decode(&buffer, bytes);
    if let Some((&place, change)) = bytes.split_first_chunk() {
        let mut text = MANIFEST.as_bytes().to_vec();
        let place = usize::from(u16::from_le_bytes(place)) % text.len();
        text.splice(place..=place, change.iter().copied().take(12));
        decode(&buffer, &text);
    }
});
