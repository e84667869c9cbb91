//! Sends programs through variants, and requires valid shaders that compute the same.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{env, fs};

use fastrand::Rng;

use crate::program::{Licence, Program};
use crate::support::{msdxc, scratch};
use crate::variant::{Build, Variant};

/// The programs that share one call of the compiler and one of the validator.
const BATCH: usize = 20;

pub struct Trial {
    /// Names the folder under `target/tmp` in which the files of failing seeds stay.
    pub name: &'static str,
    /// `scripts/random` gives others, in `RANDOM_SEEDS`.
    pub seeds: Range<u64>,
    pub licence: Licence,
    pub variants: fn(&Program, &mut Rng) -> Vec<Variant>,
}

#[derive(Default)]
struct Tally {
    /// The programs that DXC does not compile, or that do not run as it compiled them.
    left_out: usize,
    validated: usize,
    compared: usize,
    /// The results that differ from the input's, and are those of DXC's other build.
    like_the_other_build: usize,
    faults: Vec<(PathBuf, String)>,
}

impl Trial {
    pub fn run(&self) {
        let seeds = Vec::from_iter(env::var("RANDOM_SEEDS").map_or(self.seeds.clone(), |text| {
            let (first, end) = text.split_once("..").expect("RANDOM_SEEDS is FIRST..END");
            first.parse().expect("a first seed")..end.parse().expect("an end")
        }));
        let folder =
            scratch(format!("{}-{}", self.name, seeds.first().expect("at least one seed")));
        let mut tally = Tally::default();
        seeds.chunks(BATCH).for_each(|batch| self.try_batch(batch, &folder, &mut tally));

        let Tally { left_out, validated, compared, like_the_other_build, faults } = tally;
        println!(
            "{}: {} seeds, {left_out} left out; {validated} outputs validated, {compared} compared, \
             {like_the_other_build} like DXC's other build; {} faults",
            self.name,
            seeds.len(),
            faults.len()
        );
        assert!(faults.is_empty(), "{faults:#?}");
        assert!(compared > 0 && left_out <= seeds.len().div_ceil(5), "too little was compared");
    }

    fn try_batch(&self, seeds: &[u64], folder: &Path, tally: &mut Tally) {
        let builds = Vec::from_iter(seeds.iter().map(|&seed| {
            Build::new(
                Program::new(seed, self.licence),
                folder.join(seed.to_string()),
                seed % 2 == 0,
            )
        }));
        Build::compile(&Vec::from_iter(&builds), 0);
        let mut outputs = Vec::new();
        for (build, &seed) in builds.iter().zip(seeds) {
            let variants = (self.variants)(&build.program, &mut Rng::with_seed(!seed));
            outputs.extend(tally.try_build(build, &variants));
        }
        let verdicts = if outputs.is_empty() { Vec::new() } else { msdxc::validate(&outputs) };
        tally.validated += outputs.len();
        for (output, verdict) in outputs.iter().zip(verdicts) {
            verdict.unwrap_or_else(|error| tally.fault(output, format!("invalid: {error}")));
        }
        for Build { folder, .. } in &builds {
            if !tally.faults.iter().any(|(file, _)| file.starts_with(folder)) {
                fs::remove_dir_all(folder).unwrap();
            }
        }
    }
}

impl Tally {
    /// Returns the distinct shaders that the variants made.
    fn try_build(&mut self, build: &Build, variants: &[Variant]) -> Vec<PathBuf> {
        let (shader, plain) = (build.shader(0), Variant::new("plain", &[]));
        let Ok(original) = fs::read(&shader) else {
            self.left_out += 1;
            return Vec::new();
        };
        let report = |error: &String| println!("{} does not run: {error}", shader.display());
        let expected = build.execute(&shader, &plain).inspect_err(report).ok();
        self.left_out += usize::from(expected.is_none());
        let (mut outputs, mut seen, mut second_opinion) = (Vec::new(), vec![original], None);
        for variant in variants {
            let output = match variant.apply(&shader) {
                Ok(output) => output,
                Err(error) => {
                    self.fault(&shader, format!("refused by {}: {error}", variant.name));
                    continue;
                }
            };
            let bytes = fs::read(&output).unwrap();
            if seen.contains(&bytes) {
                continue;
            }
            seen.push(bytes);
            outputs.push(output.clone());
            let Some(expected) = &expected else { continue };
            self.compared += 1;
            let found = match build.execute(&output, variant) {
                Ok(found) => found,
                Err(error) => {
                    self.fault(&output, format!("no longer runs: {error}"));
                    continue;
                }
            };
            let Some(at) = (0..found.len()).find(|&at| found[at] != expected[at]) else { continue };
            // Where DXC's two builds disagree, it or the driver is wrong about one of them.
            let other = second_opinion.get_or_insert_with(|| {
                Build::compile(&[build], 1);
                build.execute(&build.shader(1), &plain)
            });
            if other.as_ref() == Ok(&found) {
                self.like_the_other_build += 1;
            } else {
                self.fault(&output, format!("differs from word {} on", at / 4));
            }
        }
        outputs
    }

    fn fault(&mut self, file: &Path, what: String) {
        println!("{}: {what}", file.display());
        self.faults.push((file.to_owned(), what));
    }
}
