//! Flags, masks and parts, derived from a module alone, are those that its compiler wrote.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use dxil_opt::container::{Container, FourCc, Strip};
use dxil_opt::dxil::Shader;
use dxil_opt::pass::{Options, Outcome, Pass, PassInfo};
use dxil_opt::{Emit, Pipeline, Result, Settings};

use crate::support::{self, hlsl, msdxc};

/// The parts that follow from the module alone.
const DERIVED: [FourCc; 6] =
    [FourCc::SFI0, FourCc::ISG1, FourCc::OSG1, FourCc::PSG1, FourCc::PSV0, FourCc::RDAT];

/// The entry points of `features.hlsli`, by the least shader model 6.x and the stage.
const FEATURES: [(u32, &str, &str); 18] = [
    (0, "vs", "vertex"),
    (0, "hs", "hull"),
    (0, "ds", "domain_stage"),
    (0, "gs", "geometry"),
    (0, "ps", "branches raster_order stencil inner low_precision tiled"),
    (0, "cs", "group doubles int64 msad wave typed_load many_uavs"),
    (1, "ps", "views barycentrics"),
    (3, "lib", "all"),
    (4, "ps", "rate"),
    (5, "ps", "feedback"),
    (5, "cs", "ray_query"),
    (5, "as", "amplification"),
    (5, "ms", "mesh"),
    (6, "cs", "atomics heaps"),
    (8, "as", "derivatives"),
    (7, "ps", "writable_msaa"),
    (8, "ps", "compare_bias"),
    (8, "vs", "command_info"),
];

/// Each feature, compiled for each validator that knows it.
static FEATURE_SHADERS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let folder = support::scratch("features");
    let mut sources = Vec::new();
    for (least_model, stage, entries) in FEATURES {
        for (entry, validator) in
            entries.split(' ').flat_map(|e| (least_model..=10).map(move |v| (e, v)))
        {
            // Builds of validator 1.9 disagree on RDAT, so it cannot be made without the old one.
            if stage == "lib" && validator == 9 {
                continue;
            }
            let profile = format!("{stage}_6_{}", validator.min(9));
            let header =
                format!("// dxc: -T {profile} -E {entry} -validator-version 1.{validator}");
            let source = folder.join(format!("{entry}_{validator}.hlsl"));
            fs::write(&source, format!("{header}\n{}", include_str!("features.hlsli"))).unwrap();
            sources.push(source);
        }
    }
    hlsl::compile(&sources)
});

/// Falsifies all that the module says about its own code.
struct Forget;

impl Pass for Forget {
    const INFO: PassInfo = PassInfo::new("forget", "Falsify flags and masks");

    fn new(_: &Options) -> Result<Self> {
        Ok(Self)
    }

    fn run(&self, shader: &mut Shader<'_>) -> Result<Outcome> {
        // Compiler options, attributes, and the one flag on which compilers disagree.
        const CHOSEN: u64 = 0b1_0000_1011 | 1 << 14 | 1 << 23 | 1 << 26 | 1 << 33;
        const DOUBLES: u64 = 1 << 2;
        let mut entry = shader.entry_points()?.remove(0);
        entry.set_flags(entry.flags() & CHOSEN | DOUBLES);
        let signatures = [&mut entry.inputs, &mut entry.outputs, &mut entry.patch_constants];
        for element in signatures.into_iter().flatten() {
            (element.usage_mask, element.dynamic_mask) = (0, 0);
        }
        shader.update_entry_point(&entry);

        let mut resources = shader.resources()?;
        if resources.iter().any(|resource| resource.ty.atomic64) {
            resources.iter_mut().for_each(|resource| resource.ty.atomic64 = false);
            shader.set_resources(&resources)?;
        }
        Ok(Outcome::Changed)
    }
}

/// The module's metadata as text.
fn metadata(container: &Container) -> Result<Vec<String>> {
    let mut settings = Settings::default();
    settings.emit = Emit::Text;
    let text = Pipeline::default().run(container.program(FourCc::DXIL)?.bitcode, &settings)?.bytes;
    let text = String::from_utf8_lossy(&text);
    Ok(text.lines().filter(|line| line.starts_with('!')).map(str::to_owned).collect())
}

/// Writes the container again after forgetting all that follows from its code. Returns the
/// result and what differs from the original.
fn derive_again(file: &Path) -> Result<(Vec<u8>, Vec<String>)> {
    let mut original = Container::parse(&fs::read(file).unwrap())?;
    original.strip(Strip::DEBUG);
    let mut input = original.clone();
    for name in DERIVED {
        // Only RDAT holds the subobjects.
        if name != FourCc::RDAT || original.subobjects()?.is_empty() {
            input.remove_part(name);
        }
    }
    let bytes =
        Pipeline::default().push(Forget).run(&input.to_bytes(), &Settings::default())?.bytes;

    let written = Container::parse(&bytes)?;
    let names = DERIVED.into_iter().chain([FourCc::STAT]);
    let changed = names.filter(|&name| written.part(name) != original.part(name));
    let mut differences: Vec<_> = changed.map(|name| name.to_string()).collect();
    let (new, old) = (metadata(&written)?, metadata(&original)?);
    if new != old {
        let first = new.iter().zip(&old).find(|(new, old)| new != old);
        differences.push(format!("the module's metadata, first in {first:#?}"));
    }
    Ok((bytes, differences))
}

fn assert_derived_as_shipped(name: &str, files: &[PathBuf]) {
    let folder = support::scratch(name);
    let mut failures = Vec::new();
    let mut outputs = Vec::new();
    for file in files {
        let (bytes, differences) =
            derive_again(file).unwrap_or_else(|error| panic!("{file:?}: {error}"));
        failures.extend(differences.iter().map(|what| format!("{}: {what}", file.display())));
        let output = folder.join(file.file_name().unwrap());
        fs::write(&output, bytes).unwrap();
        outputs.push(output);
    }
    assert!(failures.is_empty(), "{} differences:\n{}", failures.len(), failures.join("\n"));
    msdxc::assert_valid(&outputs);
}

#[test]
fn every_feature_is_derived_as_each_validator_expects() {
    assert_derived_as_shipped("derived-features", &FEATURE_SHADERS);
}

#[test]
fn the_features_cover_sfi0_and_every_version_of_psv0() {
    let (mut features, mut versions) = (0, Vec::new());
    for file in &*FEATURE_SHADERS {
        let container = Container::parse(&fs::read(file).unwrap()).unwrap();
        features |= u64::from_le_bytes(container.part(FourCc::SFI0).unwrap().try_into().unwrap());
        versions.extend(container.part(FourCc::PSV0).map(|part| part[0]));
    }
    versions.sort_unstable();
    versions.dedup();
    assert_eq!(versions, [24, 36, 48, 52, 56]);
    // Two are for shader model 4, 18 needs a compiler option, and DXC 1.9 sets neither 21 nor 27.
    let unset: Vec<_> = (0..=32).filter(|bit| features >> bit & 1 == 0).collect();
    assert_eq!(unset, [1, 7, 18, 21, 27]);
}

#[test]
fn every_test_shader_is_derived_as_shipped() {
    assert_derived_as_shipped("derived-tests", &hlsl::compile(&hlsl::sources("")));
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_parts_are_derived_as_shipped() {
    assert_derived_as_shipped("derived-corpus", &support::corpus());
}
