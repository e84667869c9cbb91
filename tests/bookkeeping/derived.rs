//! Flags, masks and parts, derived from a module alone, are those that it was shipped with.

use std::fs;
use std::path::{Path, PathBuf};

use dxil_opt::container::{Container, FourCc, Strip};
use dxil_opt::dxil::Shader;
use dxil_opt::inkwell::context::Context;
use dxil_opt::llvm::io;
use dxil_opt::pipeline::bookkeeping;

use crate::support::{self, msdxc};

const DERIVED: [FourCc; 7] = [
    FourCc::SFI0,
    FourCc::ISG1,
    FourCc::OSG1,
    FourCc::PSG1,
    FourCc::PSV0,
    FourCc::RDAT,
    FourCc::STAT,
];

/// The flags that a shader's author chooses, by compiler options or attributes.
const CHOSEN_FLAGS: u64 = 0b1_0000_1011 | 1 << 23;
/// Also a choice, but only recorded while the shader uses a UAV.
const RESOURCES_DO_NOT_ALIAS: u64 = 1 << 33;

/// Writes the container again after forgetting all that follows from its code. Returns the
/// result and what differs from the original.
fn derive_again(file: &Path) -> dxil_opt::Result<(Vec<u8>, Vec<String>)> {
    let original = Container::parse(&fs::read(file).unwrap())?;
    let context = Context::create();
    let bitcode = original.program(FourCc::DXIL)?.bitcode;
    let module = io::read_bitcode(&context, bitcode, &mut Vec::new())?;
    let mut container = original.clone();
    container.strip(Strip::DEBUG);
    for name in [FourCc::SFI0, FourCc::ISG1, FourCc::OSG1, FourCc::PSG1] {
        container.remove_part(name);
    }
    let mut shader = Shader::new(&module, container);
    let (entries, resources) = (shader.entry_points()?, shader.resources()?);
    let view_state = shader.module().named_metadata("dx.viewIdState");
    forget(&mut shader)?;

    bookkeeping::update_module(&mut shader)?;
    let bytes = bookkeeping::write_container(&mut shader, false, Strip::empty())?;

    let written = Container::parse(&bytes)?;
    let mut differences = Vec::new();
    let mut compare = |what: &str, is_same: bool| {
        differences.extend((!is_same).then(|| format!("{}: {what}", file.display())));
    };
    for (new, old) in shader.entry_points()?.iter().zip(&entries) {
        compare(
            &format!("flags {:#x}, not {:#x}", new.flags(), old.flags()),
            new.flags() == old.flags(),
        );
        compare("inputs", new.inputs == old.inputs);
        compare("outputs", new.outputs == old.outputs);
        compare("patch constants", new.patch_constants == old.patch_constants);
    }
    compare("resources", shader.resources()? == resources);
    compare("view state", shader.module().named_metadata("dx.viewIdState") == view_state);
    for name in DERIVED {
        compare(&name.to_string(), written.part(name) == original.part(name));
    }
    Ok((bytes, differences))
}

fn forget(shader: &mut Shader<'_>) -> dxil_opt::Result<()> {
    let mut entry = shader.entry_points()?.remove(0);
    let flags = entry.flags();
    // With no flags at all, the shader would count as promising that resources do not alias.
    const DOUBLES: u64 = 1 << 2;
    entry.set_flags(flags & (CHOSEN_FLAGS | RESOURCES_DO_NOT_ALIAS) | DOUBLES);
    for element in
        entry.inputs.iter_mut().chain(&mut entry.outputs).chain(&mut entry.patch_constants)
    {
        (element.usage_mask, element.dynamic_mask) = (0, 0);
    }
    shader.update_entry_point(&entry);

    let mut resources = shader.resources()?;
    resources.iter_mut().for_each(|resource| resource.ty.atomic64 = false);
    shader.set_resources(&resources)
}

fn assert_derived_as_shipped(name: &str, files: &[PathBuf]) {
    let folder = support::scratch(name);
    let mut differences = Vec::new();
    let mut outputs = Vec::new();
    for file in files {
        match derive_again(file) {
            Ok((bytes, found)) => {
                let output = folder.join(file.file_name().unwrap());
                fs::write(&output, bytes).unwrap();
                outputs.push(output);
                differences.extend(found);
            }
            Err(error) => differences.push(format!("{}: {error}", file.display())),
        }
    }
    assert!(
        differences.is_empty(),
        "{} differences:\n{}",
        differences.len(),
        differences.join("\n")
    );
    msdxc::assert_valid(&outputs);
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_parts_are_derived_as_shipped() {
    assert_derived_as_shipped("corpus", &support::corpus());
}
