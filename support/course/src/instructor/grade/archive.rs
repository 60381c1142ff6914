//! Lists what was handed in, through folders and zips at any depth.
//!
//! Nothing is unpacked under a name that an archive chose, and no link is followed.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::guard::FILE_BYTES;

/// The most that is read or unpacked of one submission.
const SUBMISSION_BYTES: u64 = 256 << 20;
/// The most files that one submission may have, outside the folders that are skipped.
const SUBMISSION_FILES: u64 = 10_000;
/// How deep zips may lie in zips.
const ZIPS: usize = 8;

/// A file or folder that was handed in.
pub struct Item {
    /// The names of the folders and zips that lead to it, and last its own.
    pub path: Vec<String>,
    /// What it is.
    pub kind: Kind,
}

/// What an [`Item`] is.
pub enum Kind {
    /// A folder or a zip.
    Container,
    /// A file that was wanted, cut one byte past the largest that is graded.
    Wanted(Vec<u8>),
    /// Any other file.
    Other,
    /// Something that cannot be read, and why.
    Unreadable(String),
}

/// Lists `root`, a folder or a zip, apart from the folder `except`, and reads the files whose name
/// is `wanted`. The submissions lie inside `wrappers` folders, which the paths leave out.
pub fn list(
    root: &Path,
    except: &Path,
    wrappers: usize,
    wanted: &dyn Fn(&str) -> bool,
) -> Result<Vec<Item>> {
    let mut lister = Lister { items: Vec::new(), spent: BTreeMap::new(), except, wrappers, wanted };
    let listed = if root.is_dir() {
        lister.folder(root, &[])
    } else {
        File::open(root).map_err(Into::into).and_then(|file| lister.zip(file, &[], 0))
    };
    listed.with_context(|| format!("cannot read {} as a folder or a zip", root.display()))?;
    Ok(lister.items)
}

/// Whether a file has the name of a zip.
pub fn is_zip(name: &str) -> bool {
    name.to_lowercase().ends_with(".zip")
}

/// At the top, `target` may well be a student's name.
fn is_skipped(path: &[String], wrappers: usize) -> bool {
    let is_litter = |name: &String| {
        name.starts_with("._") || ["__MACOSX", ".git", ".DS_Store"].contains(&name.as_str())
    };
    let inside = path.get(wrappers + 1..).unwrap_or_default();
    let is_kept_copy = |pair: &[String]| pair[0] == ".course" && pair[1] != "workspace.toml";
    path.iter().any(is_litter)
        || inside.iter().any(|name| name == "target")
        || inside.windows(2).any(is_kept_copy)
}

struct Lister<'a> {
    items: Vec<Item>,
    /// The files and bytes so far, by submission.
    spent: BTreeMap<String, (u64, u64)>,
    except: &'a Path,
    wrappers: usize,
    wanted: &'a dyn Fn(&str) -> bool,
}

impl Lister<'_> {
    fn folder(&mut self, folder: &Path, above: &[String]) -> Result<()> {
        let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            let path = [above, &[entry.file_name().to_string_lossy().into_owned()]].concat();
            self.add(path, |lister, path| {
                let kind = entry.file_type()?;
                if kind.is_dir() {
                    if lister.except.canonicalize().ok() == Some(entry.path().canonicalize()?) {
                        return Ok(Kind::Other);
                    }
                    return lister.folder(&entry.path(), path).map(|()| Kind::Container);
                }
                ensure!(kind.is_file(), "it is a link or a device, not a file");
                let mut file = File::open(entry.path())?;
                if is_zip(&path[path.len() - 1]) {
                    return lister.zip(file, path, 1).map(|()| Kind::Container);
                }
                lister.file(&mut file, path)
            });
        }
        Ok(())
    }

    fn zip(&mut self, file: File, above: &[String], depth: usize) -> Result<()> {
        ensure!(depth <= ZIPS, "zips are nested more than {ZIPS} deep");
        let mut zip = zip::ZipArchive::new(io::BufReader::new(file))?;
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index)?;
            // Many tools write UTF-8 names without saying so.
            let name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name());
            let names = name.split(['/', '\\']).filter(|name| !["", ".", ".."].contains(name));
            let path: Vec<_> = above.iter().cloned().chain(names.map(String::from)).collect();
            let is_folder = entry.is_dir();
            drop(entry);
            if path.len() == above.len() {
                continue;
            }
            self.add(path, |lister, path| {
                if is_folder {
                    return Ok(Kind::Container);
                }
                let mut entry = zip.by_index(index)?;
                ensure!(!entry.is_symlink(), "it is a link, not a file");
                if !is_zip(&path[path.len() - 1]) {
                    return lister.file(&mut entry, path);
                }
                let mut copy = tempfile::tempfile()?;
                lister.copy(&mut entry, &mut copy, path)?;
                lister.zip(copy, path, depth + 1).map(|()| Kind::Container)
            });
        }
        Ok(())
    }

    /// Lists the item at `path`. Whatever goes wrong in `read` touches no other submission.
    fn add(&mut self, path: Vec<String>, read: impl FnOnce(&mut Self, &[String]) -> Result<Kind>) {
        if is_skipped(&path, self.wrappers) {
            return;
        }
        let (files, _) = self.spent(&path);
        *files += 1;
        let kind = match (*files).cmp(&SUBMISSION_FILES) {
            std::cmp::Ordering::Less => {
                read(self, &path).unwrap_or_else(|error| Kind::Unreadable(format!("{error:#}")))
            }
            std::cmp::Ordering::Equal => {
                Kind::Unreadable(format!("only the first {SUBMISSION_FILES} files are read"))
            }
            std::cmp::Ordering::Greater => return,
        };
        if path.len() > self.wrappers {
            self.items.push(Item { path: path[self.wrappers..].to_vec(), kind });
        }
    }

    fn file(&mut self, file: &mut dyn Read, path: &[String]) -> Result<Kind> {
        if !(self.wanted)(&path[path.len() - 1]) {
            return Ok(Kind::Other);
        }
        let mut bytes = Vec::new();
        self.copy(&mut file.take(FILE_BYTES as u64 + 1), &mut bytes, path)?;
        Ok(Kind::Wanted(bytes))
    }

    fn copy(&mut self, from: &mut dyn Read, to: &mut dyn io::Write, path: &[String]) -> Result<()> {
        let (_, bytes) = self.spent(path);
        let mut allowed = from.take(SUBMISSION_BYTES - *bytes);
        let copied = io::copy(&mut allowed, to);
        *bytes = SUBMISSION_BYTES - allowed.limit();
        ensure!(
            allowed.limit() > 0,
            "the submission unpacks to more than {} MB",
            SUBMISSION_BYTES >> 20
        );
        Ok(copied.map(drop)?)
    }

    fn spent(&mut self, path: &[String]) -> &mut (u64, u64) {
        self.spent.entry(path[self.wrappers.min(path.len() - 1)].clone()).or_default()
    }
}
