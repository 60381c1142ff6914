//! Files held in memory, and the few ways in which they reach the disk.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use zip::write::SimpleFileOptions;

use crate::walk;

/// Files by their `/`-separated path from the root of a workspace.
#[derive(Clone, Default)]
pub struct Tree(pub BTreeMap<String, Vec<u8>>);

impl Tree {
    /// Reads the named files and folders of `root`.
    pub fn read(root: &Path, parts: &[String]) -> Result<Self> {
        let mut tree = Self::default();
        for part in parts {
            let files = walk::files(root, part)
                .with_context(|| format!("cannot list {}", root.join(part).display()))?;
            for file in files {
                // An editor's temporary file may be gone by now.
                if let Some(bytes) = read_if_present(&root.join(&file))? {
                    tree.insert(file, bytes);
                }
            }
        }
        Ok(tree)
    }

    /// Adds or replaces a file.
    pub fn insert(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), bytes.into());
    }

    /// Returns a file's bytes, if it is there.
    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.0.get(path).map(Vec::as_slice)
    }

    /// Returns a text file, with `\n` at the end of its lines.
    pub fn text(&self, path: &str) -> Result<String> {
        let bytes = self.get(path).with_context(|| format!("{path} is missing"))?;
        let text = str::from_utf8(bytes).with_context(|| format!("{path} is not UTF-8 text"))?;
        Ok(text.replace("\r\n", "\n"))
    }

    /// Parses a TOML file.
    pub fn toml<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        toml::from_str(&self.text(path)?).with_context(|| format!("{path} is not valid"))
    }

    /// Returns the files whose path passes `keep`.
    pub fn filter(&self, keep: impl Fn(&str) -> bool) -> Self {
        let kept = self.0.iter().filter(|(path, _)| keep(path));
        Self(kept.map(|(path, bytes)| (path.clone(), bytes.clone())).collect())
    }

    /// Returns a [`fingerprint`] of every path and file.
    pub fn fingerprint(&self) -> String {
        fingerprint(self.0.iter().flat_map(|(path, bytes)| [path.as_bytes(), bytes]))
    }

    /// Writes the files under `root`. Those that are already right keep their time stamps.
    pub fn write(&self, root: &Path) -> Result<()> {
        for (path, bytes) in &self.0 {
            let path = root.join(path);
            if read_if_present(&path)?.as_ref() != Some(bytes) {
                write(&path, bytes)?;
            }
        }
        Ok(())
    }

    /// Writes the files as a zip, in which those named in `programs` are executable.
    pub fn write_zip(&self, programs: &[&str], out: &Path) -> Result<()> {
        ensure!(out.extension() == Some("zip".as_ref()), "{} should end in .zip", out.display());
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &self.0 {
            let mode = if programs.contains(&path.as_str()) { 0o755 } else { 0o644 };
            zip.start_file(path, SimpleFileOptions::default().unix_permissions(mode))?;
            zip.write_all(bytes)?;
        }
        write(out, zip.finish()?.into_inner())
    }

    /// Makes the named parts of `root`, a scratch folder, hold these files and no others.
    pub fn mirror(&self, root: &Path, parts: &[String]) -> Result<()> {
        for part in parts.iter().filter(|part| root.join(part).exists()) {
            for file in walk::files(root, part)?.iter().filter(|file| self.get(file).is_none()) {
                fs::remove_file(root.join(file))?;
            }
        }
        self.write(root)
    }
}

/// Returns a quick hash for caches. Unlike [`digest`], it may change with the Rust release.
pub fn fingerprint<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    use std::hash::{DefaultHasher, Hash, Hasher};
    let mut hasher = DefaultHasher::new();
    parts.into_iter().for_each(|part| part.hash(&mut hasher));
    format!("{:016x}", hasher.finish())
}

/// Returns a lasting digest of a file, the same after git or an editor changes its line endings.
pub fn digest(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(text) => sha1_smol::Sha1::from(text.replace("\r\n", "\n")).hexdigest(),
        Err(_) => sha1_smol::Sha1::from(bytes).hexdigest(),
    }
}

/// Reads a file, or returns `None` if there is none.
pub fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).with_context(|| format!("cannot read {}", path.display())),
    }
}

/// Writes a file whole or not at all, and makes its folder if need be.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let attempt = || -> Result<()> {
        let path = std::path::absolute(path)?;
        let folder = path.parent().context("it is no file")?;
        fs::create_dir_all(folder)?;
        let mut file =
            tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        file.write_all(bytes.as_ref())?;
        file.persist(&path)?;
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// Removes the file `path` of `root`, if it is there, and the folders that this leaves empty.
pub fn remove(root: &Path, path: &str) -> Result<()> {
    if root.join(path).exists() {
        fs::remove_file(root.join(path)).with_context(|| format!("cannot remove {path}"))?;
    }
    // Cargo takes an empty folder for a broken crate. One that holds anything stays.
    for folder in Path::new(path).ancestors().skip(1).filter(|it| it.file_name().is_some()) {
        let _ = fs::remove_dir(root.join(folder));
    }
    Ok(())
}

/// Waits until no other process works in `folder`, and keeps them out until the result is dropped.
pub fn lock(folder: &Path) -> Result<fs::File> {
    let attempt = || {
        fs::create_dir_all(folder)?;
        let file = fs::File::create(folder.join(".lock"))?;
        file.lock().map(|()| file)
    };
    attempt().with_context(|| format!("cannot lock {}", folder.display()))
}
