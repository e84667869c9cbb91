//! Containers to run: compiled from HLSL, or written by `dxil-opt` and then validated.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, thread};

use md5::{Digest, Md5};
use tempfile::TempDir;

use crate::support::stock::Route;
use crate::support::{Run, dxil_opt, hlsl, msdxc};

/// A temporary folder that stays if the test fails, so that its commands can be repeated.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::with_prefix_in("execution-", env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    pub fn join(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        self.0.disable_cleanup(thread::panicking());
    }
}

/// A container that Microsoft's validator accepts.
#[derive(Clone)]
pub struct Shader {
    path: PathBuf,
    _folder: Option<Arc<Folder>>,
}

impl Shader {
    /// Compiles a source, named relative to `tests/`.
    pub fn of(source: &str) -> Self {
        Self::at(hlsl::container(source))
    }

    /// A container that exists already.
    pub fn at(path: PathBuf) -> Self {
        Self { path, _folder: None }
    }

    /// Compiles HLSL with the compiler's `arguments`, such as `-T ps_6_0`.
    pub fn from_hlsl(arguments: &str, text: &str) -> Self {
        Self::from_hlsl_all(&[(arguments, text)]).remove(0)
    }

    /// Like [`Self::from_hlsl`], in one call of the compiler.
    pub fn from_hlsl_all(sources: &[(impl AsRef<str>, impl AsRef<str>)]) -> Vec<Self> {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("generated");
        fs::create_dir_all(&folder).unwrap();
        let save = |arguments: &str, text: &str| {
            let source = format!("// dxc: {arguments}\n{text}");
            let path = folder.join(hex::encode(&Md5::digest(&source)[..8])).with_extension("hlsl");
            // Another test may be compiling the same text, so the file is replaced whole.
            let staged = tempfile::NamedTempFile::new_in(&folder).unwrap();
            fs::write(&staged, source).unwrap();
            staged.persist(&path).unwrap();
            path
        };
        let paths: Vec<_> = sources.iter().map(|(a, b)| save(a.as_ref(), b.as_ref())).collect();
        hlsl::compile(&paths).into_iter().map(Self::at).collect()
    }

    /// Assembles LLVM text with Microsoft's assembler.
    pub fn from_ir(text: &str) -> Self {
        let folder = Folder::new();
        let (source, path) = (folder.join("assembled.ll"), folder.join("assembled.dxil"));
        fs::write(&source, text).unwrap();
        msdxc::command("assemble").arg(&path).arg(&source).succeeds();
        Self::written(path, folder)
    }

    /// What `dxil-opt` makes of this shader.
    #[track_caller]
    pub fn through(&self, passes: &str) -> Self {
        let folder = Folder::new();
        let path = folder.join(self.path.file_name().unwrap());
        dxil_opt().arg(self).arg(format!("-passes={passes}")).arg("-o").arg(&path).succeeds();
        Self::written(path, folder)
    }

    /// What `dxil-opt --pso` makes of the stages of one pipeline state, which must draw no warning.
    #[track_caller]
    pub fn state_through(stages: &[Self], passes: &str) -> Vec<Self> {
        let folder = Arc::new(Folder::new());
        let mut command = dxil_opt();
        command.args(["--pso", "-Werror"]).args(stages).arg(format!("-passes={passes}"));
        command.arg("-o").arg(folder.join("")).succeeds();
        let paths: Vec<_> =
            stages.iter().map(|it| folder.join(it.path.file_name().unwrap())).collect();
        msdxc::assert_valid(&paths);
        paths.into_iter().map(|path| Self { path, _folder: Some(folder.clone()) }).collect()
    }

    /// What comes back from stock `opt`.
    #[track_caller]
    pub fn through_stock(&self, route: Route) -> Self {
        let folder = Folder::new();
        let path = route.all(std::slice::from_ref(&self.path), &folder.join("")).remove(0);
        Self::written(path, folder)
    }

    /// What `-O` makes of this shader; or `opt-22`, if `DXIL_THROUGH_OPT_22` is set.
    #[track_caller]
    pub fn optimised(&self) -> Self {
        if std::env::var_os("DXIL_THROUGH_OPT_22").is_some() {
            return self.through_stock(Route::PLAIN);
        }
        let folder = Folder::new();
        let path = folder.join(self.path.file_name().unwrap());
        dxil_opt().arg(self).args(["-O", "-o"]).arg(&path).succeeds();
        // Validating is slow, so skip it when nothing changed.
        let is_same = fs::read(&path).unwrap() == fs::read(self.path()).unwrap();
        if is_same { self.clone() } else { Self::written(path, folder) }
    }

    /// What `dxil-opt` makes of LLVM 16's text.
    #[track_caller]
    pub fn from_llvm(text: &str, passes: &str) -> Self {
        let folder = Folder::new();
        let source = folder.join("source.ll");
        fs::write(&source, text).unwrap();
        Self::at(source).through(passes)
    }

    /// This shader as it runs in a view. The harness itself always gives `SV_ViewID` 0.
    pub fn in_view(&self, view: u32) -> Self {
        let text = self.disassembly();
        let offset = |(number, line): (usize, &str)| match line
            .split_once(" = call i32 @dx.op.viewID")
        {
            Some((name, rest)) => format!(
                "%zero{number} = call i32 @dx.op.viewID{rest}\n{name} = add i32 %zero{number}, {view}\n"
            ),
            None => format!("{line}\n"),
        };
        Self::from_ir(&text.lines().enumerate().map(offset).collect::<String>())
    }

    #[track_caller]
    fn written(path: PathBuf, folder: Folder) -> Self {
        msdxc::assert_valid(&[&path]);
        Self { path, _folder: Some(Arc::new(folder)) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn disassembly(&self) -> String {
        msdxc::disassemble(&[&self.path]).remove(0)
    }
}

impl AsRef<OsStr> for Shader {
    fn as_ref(&self) -> &OsStr {
        self.path.as_ref()
    }
}
