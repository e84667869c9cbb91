//! DXIL's minimum-precision layout aligns `i8` to 32 bits, which LLVM 16 rejects.
//!
//! While LLVM holds the module, 32 is only the preferred alignment. The way back does not rely on
//! that spelling, so text whose layout was patched by hand is restored too.

/// The layout as LLVM 16 accepts it.
pub fn for_llvm(layout: &str) -> String {
    replace_entries(layout, |entry| entry.starts_with("i8:32").then(|| "i8:8:32".to_owned()))
}

/// The layout as DXIL states it: where `i16` is widened to 32 bits, so is `i8`.
pub fn for_dxil(layout: &str) -> String {
    let widened = layout.split('-').find(|entry| entry.starts_with("i16:32"));
    replace_entries(layout, |entry| {
        widened.filter(|_| entry.starts_with("i8:")).map(|i16| i16.replacen("i16", "i8", 1))
    })
}

fn replace_entries(layout: &str, replace: impl Fn(&str) -> Option<String>) -> String {
    let entries = layout.split('-').map(|entry| replace(entry).unwrap_or_else(|| entry.to_owned()));
    entries.collect::<Vec<_>>().join("-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_layout_of_dxc_comes_back() {
        for layout in [
            "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64",
            "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64",
            "e-m:e-p:32:32-i1:32:32-i8:32:32-i16:32:32-i64:64-f16:32-f80:32-n8:16:32-a:0:32-S32",
            "e-m:e-p:32:32-i64:64-f80:32-n8:16:32-a:0:32-S32",
        ] {
            assert!(!for_llvm(layout).contains("i8:32"));
            assert_eq!(for_dxil(&for_llvm(layout)), layout);
        }
    }

    #[test]
    fn a_layout_patched_by_hand_comes_back() {
        assert_eq!(for_dxil("e-i8:8-i16:32-n8:16"), "e-i8:32-i16:32-n8:16");
        assert_eq!(for_dxil("e-i8:08-i16:32-n8:16"), "e-i8:32-i16:32-n8:16");
    }
}
