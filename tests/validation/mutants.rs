//! Seeded mistakes in real shaders, with Microsoft's validator as the judge.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use dxil_opt::{Emit, Error};
use fastrand::Rng;

use crate::mutator::MUTATIONS;
use crate::support::{Run, corpus, dxil_opt, msdxc, scratch};
use crate::unchecked;

const MUTANTS: usize = 2500;
/// Larger shaders only take longer.
const MAX_BYTES: u64 = 12_000;

/// Containers with one mistake each that are signed if nothing validates them, and its kind.
/// The text of each lies beside it.
fn mutants(folder: &Path, seed: u64) -> Vec<(PathBuf, &'static str)> {
    let mut rng = Rng::with_seed(seed);
    let mut shaders = corpus();
    shaders.retain(|shader| fs::metadata(shader).unwrap().len() <= MAX_BYTES);
    let mut texts = BTreeMap::new();
    let mut mutants = Vec::new();
    while mutants.len() < MUTANTS {
        let shader = rng.choice(&shaders).expect("the corpus has small shaders");
        let text = texts.entry(shader).or_insert_with(|| {
            String::from_utf8(unchecked(&fs::read(shader).unwrap(), Emit::Text).unwrap()).unwrap()
        });
        let (kind, mutate) = rng.choice(MUTATIONS).unwrap();
        let Some(text) = mutate(&mut rng, text) else { continue };
        let Ok(container) = unchecked(text.as_bytes(), Emit::Container) else { continue };
        let stem = shader.file_stem().unwrap().display();
        let path = folder.join(format!("{}-{stem}.dxil", mutants.len()));
        fs::write(path.with_extension("ll"), text).unwrap();
        fs::write(&path, container).unwrap();
        mutants.push((path, kind));
    }
    mutants
}

/// Whether our validator refuses the file, which it must do with a rule and a place.
fn is_refused(path: &Path) -> bool {
    match dxil_opt::validate(&fs::read(path).unwrap()) {
        Ok(_) => false,
        Err(Error::Invalid(faults)) => {
            let is_placed = |it: &dxil_opt::Diagnostic| it.place != dxil_opt::Place::default();
            assert!(
                faults.iter().all(|it| is_placed(it) && !it.name.is_empty()),
                "{path:?}: {faults:?}"
            );
            true
        }
        Err(error) => panic!("{path:?} fails without a rule: {error}"),
    }
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_mistakes_are_caught_and_harmless_edits_are_not() {
    let seed = std::env::var("DXIL_SEED").map_or(1, |seed| seed.parse().expect("a number"));
    let (paths, kinds): (Vec<_>, Vec<_>) = mutants(&scratch("mutants"), seed).into_iter().unzip();
    let mut tally = BTreeMap::<_, [usize; 2]>::new();
    let mut false_alarms = Vec::new();
    for ((path, kind), verdict) in paths.iter().zip(kinds).zip(msdxc::validate(&paths)) {
        match verdict {
            Ok(()) => false_alarms.extend(is_refused(path).then_some(path)),
            Err(cause) => {
                let is_refused = is_refused(&path.with_extension("ll"));
                let [caught, rejected] = tally.entry(kind).or_default();
                (*caught, *rejected) = (*caught + usize::from(is_refused), *rejected + 1);
                if !is_refused {
                    println!("missed: {cause}");
                }
            }
        }
    }
    let [caught, rejected] = [0, 1].map(|index| tally.values().map(|it| it[index]).sum::<usize>());
    println!("caught {caught} of {rejected}: {tally:?}; {} mutants are valid", MUTANTS - rejected);
    assert!(false_alarms.is_empty(), "Microsoft's validator accepts {false_alarms:#?}");
    assert!(rejected >= 1000 && tally.len() == MUTATIONS.len(), "too few mistakes: {tally:?}");
    assert!(caught * 100 >= rejected * 95, "caught only {caught} of {rejected}");
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_draws_no_fault_and_no_warning() {
    let arguments = ["--validate", "-Werror", "-disable-output"];
    dxil_opt().args(corpus()).args(arguments).succeeds();
}
