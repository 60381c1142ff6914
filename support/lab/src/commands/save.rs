//! Files that are written whole or not at all, and never over a user's data.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::Usage;
use super::output::notice;
use crate::Model;

/// Refuses, before the work starts, a model's path that cannot be written or that holds data.
pub fn check_model_path(path: &Path, inputs: &[&Path]) -> Result<()> {
    check_folder(path)?;
    let mut start = Vec::new();
    if File::open(path).and_then(|file| file.take(64).read_to_end(&mut start)).is_err() {
        return Ok(());
    }
    let is_input = inputs.iter().any(|input| input.canonicalize().ok() == path.canonicalize().ok());
    let kinds = ["csv", "tsv", "svm", "libsvm", "txt", "xlsx", "rs", "md", "toml"];
    let is_work = kinds.iter().any(|kind| has_extension(path, kind)) && !start.is_empty();
    if (is_input || is_work) && !Model::starts_file(&start) {
        bail!("{} is not a model file, so it is kept. Give --out another name", path.display());
    }
    Ok(())
}

/// Refuses, before the work starts, a table's path that cannot be written or is taken. Someone may
/// have worked on an earlier table, so not even that is replaced.
pub fn check_table_path(path: &Path) -> Result<()> {
    ensure!(!path.exists(), "{} exists, and is kept. Give --out another name", path.display());
    check_folder(path)
}

/// Refuses, before the work starts, a picture's path that cannot be written or is not an SVG's.
pub fn check_picture_path(path: &Path) -> Result<()> {
    if !has_extension(path, "svg") {
        bail!(Usage(format!("pictures are SVG, so {} must end in .svg", path.display())));
    }
    check_folder(path)
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn check_folder(path: &Path) -> Result<()> {
    ensure!(folder(path).is_dir(), "cannot write {}: its folder does not exist", path.display());
    ensure!(path.is_file() || !path.exists(), "cannot write {}: it is not a file", path.display());
    Ok(())
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes a file beside `path` and then renames it, so that a failure leaves `path` as it was.
pub fn file(path: &Path, write: impl FnOnce(&mut BufWriter<&File>) -> Result<()>) -> Result<()> {
    let attempt = || {
        let draft = tempfile::Builder::new().make_in(folder(path), |at| File::create_new(at))?;
        let mut out = BufWriter::with_capacity(1 << 16, draft.as_file());
        write(&mut out)?;
        out.into_inner().map_err(io::IntoInnerError::into_error)?.sync_all()?;
        draft.persist(path)?;
        anyhow::Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))?;
    notice(format!("wrote {}", path.display()));
    Ok(())
}

/// Saves a plot as an SVG file.
pub fn picture(path: &Path, plot: plots::Plot) -> Result<()> {
    let svg = crate::plot::svg(plot)?;
    file(path, |out| Ok(out.write_all(svg.as_bytes())?))
}
