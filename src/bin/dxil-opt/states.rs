//! The pipeline states that `--pso` and `--pso-list` name.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use dxil_opt::printable;
use dxil_opt::runner::expand_wildcards;
use serde::Deserialize;

use crate::files::read_text;
use crate::options::Options;

#[derive(Deserialize)]
pub struct StateFiles {
    /// Its folder within the output folder. The one state of `--pso` has none.
    pub name: String,
    pub files: Vec<PathBuf>,
}

/// `None` if the inputs are shaders that have nothing to do with each other.
pub fn requested(options: &Options) -> Result<Option<Vec<StateFiles>>> {
    if options.pso {
        ensure!(
            !options.inputs.is_empty() && options.inputs.iter().all(|it| it != "-" && !it.is_dir()),
            "--pso needs the files of one pipeline state, not a folder or standard input"
        );
        return Ok(Some(vec![StateFiles {
            name: String::new(),
            files: expand_wildcards(&options.inputs)?,
        }]));
    }
    options.pso_list.as_deref().map(read_list).transpose()
}

fn read_list(path: &Path) -> Result<Vec<StateFiles>> {
    let (text, list) = (read_text(path)?, printable(path.display()));
    let mut names = HashSet::new();
    let mut read = |line: &str| {
        let mut state: StateFiles = serde_json::from_str(line)
            .context(r#"expected {"name": "sky", "files": ["vs.dxil", "ps.dxil"]}"#)?;
        let name = printable(&state.name);
        let mut steps = Path::new(&state.name).components();
        ensure!(
            !state.name.is_empty() && steps.all(|step| matches!(step, Component::Normal(_))),
            "the name `{name}` is no folder inside the output folder"
        );
        ensure!(names.insert(state.name.clone()), "the name `{name}` is given twice");
        ensure!(!state.files.is_empty(), "`{name}` has no files");
        let folder = path.parent().unwrap_or(path);
        state.files.iter_mut().for_each(|file| *file = folder.join(&file));
        Ok(state)
    };
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let states = lines.map(|(number, line)| read(line).with_context(|| format!("{list}:{number}")));
    let states = states.collect::<Result<Vec<_>>>()?;
    ensure!(!states.is_empty(), "{list} lists no pipeline state");
    Ok(states)
}
