//! Expanding `*` and `?` in the names of inputs, which shells on Windows leave to the program.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use wildmatch::WildMatch;

use crate::printable;

/// Replaces each pattern by what it matches, sorted. A pattern that matches nothing is an error.
#[doc(hidden)]
pub fn expand_wildcards(paths: &[PathBuf]) -> io::Result<Vec<PathBuf>> {
    let mut expanded = Vec::new();
    for path in paths {
        if path.components().all(|part| pattern(part).is_none()) || path.exists() {
            expanded.push(path.clone());
            continue;
        }
        let found = matches(path);
        if found.is_empty() {
            let message = format!("no file matches {}", printable(path.display()));
            return Err(io::Error::new(ErrorKind::NotFound, message));
        }
        expanded.extend(found);
    }
    Ok(expanded)
}

fn matches(path: &Path) -> Vec<PathBuf> {
    let mut found = vec![PathBuf::new()];
    for part in path.components() {
        found = match pattern(part) {
            Some(pattern) => found.iter().flat_map(|folder| entries(folder, &pattern)).collect(),
            None => found.iter().map(|folder| folder.join(part)).collect(),
        };
    }
    found.retain(|path| path.exists());
    found.sort();
    found
}

fn pattern(part: Component<'_>) -> Option<WildMatch> {
    // The `?` in the prefix of `\\?\C:\a` is none.
    let Component::Normal(name) = part else { return None };
    let name = name.to_str().filter(|name| name.contains(['*', '?']))?;
    Some(if cfg!(windows) { WildMatch::new_case_insensitive(name) } else { WildMatch::new(name) })
}

fn entries(folder: &Path, pattern: &WildMatch) -> Vec<PathBuf> {
    let listing = fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
    let names = listing.map(|entry| entry.file_name());
    names
        .filter(|name| pattern.matches(&name.to_string_lossy()))
        .map(|name| folder.join(name))
        .collect()
}
