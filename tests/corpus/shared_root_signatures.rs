//! Containers that shared a root signature still share one, and are valid against it.

use std::collections::BTreeMap;
use std::fs;

use dxil_opt::container::{Container, FourCc};

use crate::container;
use crate::support::{convert, corpus, msdxc, scratch};

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_keeps_each_root_signature_one() {
    let folder = scratch("shared-root-signatures");
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for shader in corpus() {
        if let Some(part) = container(&shader).part(FourCc::RTS0) {
            groups.entry(part.to_vec()).or_default().push(shader);
        }
    }
    // Each group also gets its root signature as a container of its own.
    for (number, (part, members)) in groups.iter_mut().enumerate() {
        let mut alone = Container::default();
        alone.set_part(FourCc::RTS0, part.clone());
        members.push(folder.join(format!("root{number}.dxil")));
        fs::write(members.last().unwrap(), alone.to_bytes()).unwrap();
    }
    let inputs = Vec::from_iter(groups.values().flatten().cloned());
    let pipelines = [
        "pixel-hit<rt-width=64;num-pixels=4096>",
        "amplification-id,mesh-output<expand-payload>",
        "check-nan",
        "vertex-output",
        "sanitize<tag>,profile,track-access,trace<thread=0,0,0>",
        "constant-color<mod-mode=1>",
        "rebind<space-offset=100>",
        "pixel-hit<rt-width=64;num-pixels=4096>,check-nan,mesh-output,rebind<from=space0;to=space777>",
    ];
    let mut shaders = Vec::new();
    for (number, passes) in pipelines.into_iter().enumerate() {
        let mut outputs =
            convert(&inputs, &["-passes", passes], &folder.join(number.to_string())).into_iter();
        for (old, members) in &groups {
            let group = Vec::from_iter(outputs.by_ref().take(members.len()));
            let parts =
                Vec::from_iter(group.iter().map(|it| container(it).remove_part(FourCc::RTS0)));
            assert!(parts.iter().all(|part| *part == parts[0]), "{passes}: {group:?}");
            assert!(parts[0].as_ref().is_some_and(|new| new != old), "{passes}: {group:?}");
            shaders.extend_from_slice(&group[..group.len() - 1]);
        }
    }
    msdxc::assert_valid(&shaders);
    println!("{} containers with {} root signatures", inputs.len() - groups.len(), groups.len());
}
