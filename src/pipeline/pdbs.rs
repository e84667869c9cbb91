//! Finds the PDB of a shader that has no debug info of its own.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use walkdir::WalkDir;

use crate::container::{Container, FourCc, Pdb, ShaderHash};
use crate::{Error, Result};

/// What a search came to.
pub enum Search {
    /// The PDB, and what to call it.
    Found(Pdb, String),
    /// Why the user, who may expect one, gets none.
    Missing(String),
    /// There was nowhere to look.
    NotAsked,
}

/// The folders that have been listed. A pipeline keeps them, so that a batch lists each once.
#[derive(Default)]
pub struct Pdbs(Mutex<HashMap<PathBuf, Arc<Folder>>>);

#[derive(Default)]
struct Folder {
    /// In lower case, since the names come from Windows.
    by_name: HashMap<OsString, Vec<PathBuf>>,
    /// This takes reading every file, so it waits until a name fails.
    by_hash: std::sync::OnceLock<HashMap<[u8; 16], PathBuf>>,
}

impl Pdbs {
    /// Looks in `PRIV`, and then in `places`, which are files and folders.
    pub fn find(&self, shader: &Container, places: &[PathBuf]) -> Result<Search> {
        let private = shader.part(FourCc::PRIV).filter(|part| Pdb::is_pdb(part));
        if private.is_none() && places.is_empty() {
            return Ok(Search::NotAsked);
        }
        let hash = digest(shader)?;
        let private = private.map(|part| matching(part, hash, "the PDB in PRIV".into()));
        if let Some(Ok(found)) = private {
            return Ok(found);
        }
        let stated = shader.pdb_name()?.unwrap_or_default().to_ascii_lowercase();
        let stated = stated.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
        let names = [stated, format!("{}.pdb", hex::encode(hash))].map(OsString::from);
        let folders = places.iter().map(|place| self.folder(place)).collect::<Result<Vec<_>>>()?;

        let named =
            names.iter().flat_map(|name| folders.iter().filter_map(|it| it.by_name.get(name)));
        let by_hash = folders.iter().filter_map(|folder| folder.by_hash().get(&hash));
        // A file that was given alone was meant for this shader, whatever it is called.
        let alone = places.iter().filter(|place| places.len() == 1 && !place.is_dir());
        let mut refusal = None;
        for path in named.flatten().chain(by_hash).chain(alone) {
            let name = format!("the PDB {}", path.display());
            let bytes = read(path).map_err(|error| format!("cannot read {name}: {error}"));
            match bytes.and_then(|bytes| matching(&bytes, hash, name)) {
                Ok(found) => return Ok(found),
                Err(cause) => _ = refusal.get_or_insert(cause),
            }
        }
        match (refusal, private) {
            (Some(cause), _) => Err(Error::Refused(cause)),
            (None, Some(Err(cause))) => Ok(Search::Missing(cause)),
            (None, _) => Ok(Search::Missing(format!(
                "--pdb has no PDB with the shader's hash, {}; compile with -Zi and -Fd",
                hex::encode(hash)
            ))),
        }
    }

    fn folder(&self, place: &Path) -> Result<Arc<Folder>> {
        let mut folders = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = folders.get(place) {
            return Ok(Arc::clone(known));
        }
        let mut folder = Folder::default();
        for entry in WalkDir::new(place).sort_by_file_name() {
            let entry = entry.map_err(|error| Error::Refused(format!("--pdb: {error}")))?;
            if entry.path().is_file() {
                let name = entry.file_name().to_ascii_lowercase();
                folder.by_name.entry(name).or_default().push(entry.into_path());
            }
        }
        Ok(Arc::clone(folders.entry(place.into()).or_insert(Arc::new(folder))))
    }
}

impl Folder {
    fn by_hash(&self) -> &HashMap<[u8; 16], PathBuf> {
        self.by_hash.get_or_init(|| {
            let mut paths: Vec<_> = self.by_name.values().flatten().collect();
            paths.retain(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("pdb")));
            // Of two with one hash, the first by name stays.
            paths.sort_by(|left, right| right.cmp(left));
            let hash = |path| Some(Pdb::parse(&read(path).ok()?).ok()?.hash);
            paths.into_iter().filter_map(|path| Some((hash(path)?, path.clone()))).collect()
        })
    }
}

/// The folder may also hold the PDBs of programs, which are far larger.
fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    if fs::metadata(path)?.len() > Container::MAX_SIZE as u64 {
        return Err(std::io::ErrorKind::FileTooLarge.into());
    }
    fs::read(path)
}

/// It is computed where it can be, since a program that patches a shader may leave `HASH` stale.
fn digest(shader: &Container) -> Result<[u8; 16]> {
    Ok(match shader.shader_hash()? {
        Some(stated) if stated.includes_source => stated.digest,
        _ => ShaderHash::of(shader.program(FourCc::DXIL)?.bitcode, false).digest,
    })
}

fn matching(bytes: &[u8], hash: [u8; 16], name: String) -> Result<Search, String> {
    let pdb = Pdb::parse(bytes).map_err(|error| format!("cannot read {name}: {error}"))?;
    if pdb.hash != hash {
        let [theirs, ours] = [pdb.hash, hash].map(hex::encode);
        return Err(format!("{name} does not match the shader: it is for {theirs}, not {ours}"));
    }
    Ok(match pdb.container.part(FourCc::ILDB) {
        Some(_) => Search::Found(pdb, name),
        None => Search::Missing(format!("{name} is slim (-Zs) and has no lines; compile with -Zi")),
    })
}
