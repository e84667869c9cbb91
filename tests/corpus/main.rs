//! The passes on real shaders, from the folder that `DXIL_CORPUS` names, and on our own cases.
//!
//! Microsoft's validator, disassembler and reflection are the judges.

#[path = "../support/mod.rs"]
mod support;

mod checks;
mod optimizer;
mod permutations;
mod pixel_hit;
mod rebind;
mod resources;
mod shared_root_signatures;
mod stock_llvm;
mod transforms;
mod vertex_output;

use std::fs;
use std::path::Path;

use dxil_opt::container::root_signature::RootSignature;
use dxil_opt::container::{Container, FourCc};

fn container(path: &Path) -> Container {
    Container::parse(&fs::read(path).unwrap()).unwrap()
}

fn root_signature(path: &Path) -> Option<RootSignature> {
    container(path).part(FourCc::RTS0).map(|part| RootSignature::parse(part).unwrap())
}
