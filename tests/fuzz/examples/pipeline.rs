//! Any text is a pipeline or an error, alone and as the options of each pass.
#![no_main]

use dxil_opt::Pipeline;
use dxil_opt::pass::REGISTRY;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = Pipeline::parse(text);
    for pass in REGISTRY {
        let _ = Pipeline::parse(&format!("{}<{text}>", pass.info.name));
    }
});
