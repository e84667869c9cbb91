//! Imports point one way. `docs/architecture.md` has the order.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use syn::visit::{self, Visit};
use syn::{Attribute, ItemUse, UseTree};

use crate::support::{Run, cargo, files_under, repository};

/// From the bottom. A module may use those before it, but none in its own group.
const LAYERS: &[&[&str]] = &[
    &["diagnostic", "printable"],
    &["bitcode", "container"],
    &["capture"],
    &["error"],
    &["llvm"],
    &["dxil"],
    &["text"],
    &["analysis"],
    &["pass"],
    &["probe"],
    &["passes"],
    &["pipeline"],
    &["runner", "exports", "released"],
];

/// Paths that are re-exported where they used to be, for programs that were written against them.
const MOVED: [(&str, &str); 2] =
    [("src/pass/mod.rs", "pipeline"), ("src/dxil/resources/mod.rs", "analysis")];

type ModulePath = Vec<String>;

/// Every path that a file names, apart from its documentation.
#[derive(Default)]
struct Paths {
    used: Vec<ModulePath>,
    /// With `pub use`, each under the name that it gets.
    exported: Vec<(String, ModulePath)>,
    hidden: Vec<ModulePath>,
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &ItemUse) {
        let is_hidden =
            |it: &Attribute| it.path().is_ident("doc") && it.meta.require_list().is_ok();
        for path in leaves(&item.tree) {
            match item.vis {
                syn::Visibility::Inherited => self.used.push(path),
                _ if item.attrs.iter().any(is_hidden) && path[0] == "crate" => {
                    self.hidden.push(path)
                }
                _ => self.exported.push((path.last().unwrap().clone(), path)),
            }
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.used.push(path.segments.iter().map(|it| it.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    /// The only modules inside files are their tests.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}
}

fn leaves(tree: &UseTree) -> Vec<ModulePath> {
    match tree {
        UseTree::Path(step) => leaves(&step.tree)
            .into_iter()
            .map(|rest| [vec![step.ident.to_string()], rest].concat())
            .collect(),
        UseTree::Name(syn::UseName { ident }) | UseTree::Rename(syn::UseRename { ident, .. }) => {
            vec![vec![ident.to_string()]]
        }
        UseTree::Glob(_) => vec![vec!["*".into()]],
        UseTree::Group(group) => group.items.iter().flat_map(leaves).collect(),
    }
}

/// The library's files, by their module.
struct Tree(BTreeMap<ModulePath, (PathBuf, Paths)>);

impl Tree {
    fn of(sources: impl IntoIterator<Item = (PathBuf, String)>) -> Self {
        let read = |(file, text): (PathBuf, String)| {
            let steps = file.with_extension("");
            let steps = steps.iter().map(|it| it.to_string_lossy().into_owned());
            let module = steps.filter(|it| !["src", "mod", "lib"].contains(&it.as_str())).collect();
            let mut paths = Paths::default();
            paths.visit_file(&syn::parse_file(&text).unwrap());
            (module, (file, paths))
        };
        Self(sources.into_iter().map(read).collect())
    }

    /// The module that defines what `path` names from inside `module`, if that is ours.
    fn resolve(&self, module: &[String], path: &[String]) -> Option<ModulePath> {
        let mut at = module.to_vec();
        for (index, step) in path.iter().enumerate() {
            let child = [&at[..], std::slice::from_ref(step)].concat();
            match step.as_str() {
                "crate" => at.clear(),
                "super" => _ = at.pop(),
                "self" => {}
                _ if self.0.contains_key(&child) => at = child,
                _ if index == 0 => return None,
                name => {
                    let paths = &self.0.get(&at)?.1;
                    let exported = paths.exported.iter().map(|(_, source)| source);
                    let source = exported
                        .chain(&paths.hidden)
                        .find(|it| it.last().is_some_and(|it| it == name));
                    return source.map_or(Some(at.clone()), |source| self.resolve(&at, source));
                }
            }
        }
        Some(at)
    }

    /// Each file with each module that it uses.
    fn imports(&self) -> BTreeSet<(&ModulePath, &Path, ModulePath)> {
        let mut imports = BTreeSet::new();
        for (module, (file, paths)) in self.0.iter().filter(|(module, _)| !module.is_empty()) {
            let is_moved = |path: &&ModulePath| {
                MOVED.iter().any(|it| file == Path::new(it.0) && path[1] == it.1)
            };
            let hidden = paths.hidden.iter().filter(|path| !is_moved(path));
            let all = paths.used.iter().chain(paths.exported.iter().map(|it| &it.1)).chain(hidden);
            let targets =
                all.filter_map(|path| self.resolve(module, path)).filter(|it| !it.is_empty());
            imports.extend(targets.map(|target| (module, file.as_path(), target)));
        }
        imports
    }

    fn faults(&self) -> Vec<String> {
        let height = |name: &str| {
            LAYERS
                .iter()
                .position(|it| it.contains(&name))
                .unwrap_or_else(|| panic!("{name} is in no layer"))
        };
        let against = self
            .imports()
            .into_iter()
            .filter(|(from, _, to)| from[0] != to[0] && height(&to[0]) >= height(&from[0]));
        against.map(|(_, file, to)| format!("{} uses {}", file.display(), to.join("::"))).collect()
    }
}

#[test]
fn no_import_runs_against_the_layers() {
    let files =
        ["src", "passes"].into_iter().flat_map(|folder| files_under(&repository(folder), "rs"));
    let sources = files.filter(|file| !file.starts_with(repository("src/bin"))).map(|file| {
        (file.strip_prefix(repository("")).unwrap().to_owned(), fs::read_to_string(&file).unwrap())
    });
    let tree = Tree::of(sources);
    assert!(tree.imports().len() > 500, "the imports are no longer found");
    assert_eq!(tree.faults(), [""; 0]);
}

#[test]
fn one_that_does_is_found_however_it_is_spelt() {
    for import in [
        "use crate::pipeline::Pipeline;",
        "use crate::{Pipeline, llvm};",
        "use super::super::pipeline::*;",
        "fn f(_: crate::Pipeline) {}",
    ] {
        let sources = [
            ("src/lib.rs", "pub use pipeline::Pipeline;"),
            ("src/pipeline/mod.rs", "use crate::llvm::value::Value;"),
            ("src/llvm/mod.rs", ""),
            ("src/llvm/value.rs", import),
        ];
        let tree = Tree::of(sources.map(|(file, text)| (file.into(), text.into())));
        assert_eq!(tree.faults(), ["src/llvm/value.rs uses pipeline"], "{import}");
    }
}

#[test]
fn a_library_user_compiles_only_what_the_features_ask_for() {
    let has = |features: &str, names: [&str; 3]| {
        let mut tree: Command = cargo("tree");
        tree.args([
            "--package",
            "dxil-opt",
            "--edges",
            "no-dev",
            "--prefix",
            "none",
            "--no-default-features",
        ]);
        let packages = tree.args(["--features", features]).succeeds().stdout;
        names.map(|name| packages.lines().any(|line| line.split(' ').next() == Some(name)))
    };
    assert_eq!(has("", ["inkwell", "llvm-sys", "serde"]), [false, false, true]);
    assert_eq!(has("llvm16", ["clap", "indicatif", "mimalloc"]), [false; 3]);
    assert_eq!(has("cli", ["clap", "indicatif", "mimalloc"]), [true; 3]);
}
