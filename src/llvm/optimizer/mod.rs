//! LLVM's own passes.
