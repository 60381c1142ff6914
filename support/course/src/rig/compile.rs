//! The rig's calls of rustc.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail};

use super::libraries::Crate;
use super::{BUILD, CompileErrors, PROGRAMS, RUN, Rig, SOURCES, Step};
use crate::process::{self, Ending, Limits};
use crate::syllabus::Exercise;
use crate::tree::{self, Tree, fingerprint};

const LIMITS: Limits = Limits { cpu_seconds: 120, wall_seconds: 1200, memory_bytes: 4 << 30 };

impl Rig<'_> {
    /// Compiles the chapter as `tree` has it, with the tests of `exercises`, hidden ones
    /// included if `tree` holds any. Returns the test program.
    pub fn build(
        &self,
        tree: &Tree,
        exercises: &[&Exercise],
    ) -> Result<Result<PathBuf, CompileErrors>> {
        let chapter = self.libraries.chapter();
        let name = if let [only] = exercises { &only.name } else { "several" };
        let main = format!("{}/tests/theorems/only-{name}.rs", chapter.name);
        let mut sources = tree.filter(|path| self.compiles(path));
        sources.insert(&main, test_main(tree, &chapter.name, exercises)?);
        for (path, bytes) in &mut sources.0 {
            let is_given =
                path.contains("/src/") && path.ends_with(".rs") && !path.contains("/exercises/");
            if let (true, Ok(source)) = (is_given, str::from_utf8(bytes)) {
                *bytes = compiled_on_demand(source).into();
            }
        }
        let parts: Vec<_> = self.libraries.crates.iter().map(|own| own.name.clone()).collect();
        sources.mirror(&self.folder.join(SOURCES), &parts)?;
        sources.filter(|path| !path.ends_with(".rs")).mirror(&self.folder.join(RUN), &parts)?;

        let mut inputs = self.libraries_fingerprint()?;
        for own in &self.libraries.crates {
            inputs += &sources
                .filter(|path| path.starts_with(&format!("{}/src/", own.name)))
                .fingerprint();
            let mut rustc = self.rustc(own, &own.name, &own.name);
            rustc.arg(format!("{}/src/lib.rs", own.name)).arg("--crate-type=rlib");
            if let Err(errors) = self.compile(rustc, &self.rlib(&own.name), &inputs)? {
                return Ok(Err(errors));
            }
        }

        inputs += &sources.fingerprint();
        let mut rustc = self.rustc(chapter, "theorems", &format!("theorems-{name}"));
        rustc.arg(main).arg("--test");
        link(&mut rustc, &chapter.name, &self.rlib(&chapter.name));
        for library in &chapter.test_libraries {
            link(&mut rustc, &library.name, &library.file);
        }
        let program = format!("theorems-{name}{}", std::env::consts::EXE_SUFFIX);
        let program = self.folder.join(PROGRAMS).join(program);
        Ok(self.compile(rustc, &program, &inputs)?.map(|()| program))
    }

    fn rlib(&self, chapter: &str) -> PathBuf {
        self.folder.join(BUILD).join(format!("lib{chapter}.rlib"))
    }

    /// Returns a fingerprint that changes whenever cargo has rebuilt a library.
    pub fn libraries_fingerprint(&self) -> Result<String> {
        let mut state = String::new();
        for library in &self.libraries.all {
            // In whole seconds, which is all that a container's image keeps.
            let built =
                library.file.metadata()?.modified()?.duration_since(std::time::UNIX_EPOCH)?;
            state += &format!("{:?}{}", library.file, built.as_secs());
        }
        Ok(fingerprint([state.as_bytes()]))
    }

    fn rustc(&self, own: &Crate, crate_name: &str, cache: &str) -> Command {
        let build = self.folder.join(BUILD);
        let mut rustc = process::command(self.libraries.sysroot.join("bin/rustc"));
        rustc.current_dir(self.folder.join(SOURCES));
        rustc.env("CARGO_MANIFEST_DIR", self.folder.join(RUN).join(&own.name));
        rustc.env("CARGO_PKG_NAME", &own.name).env("CARGO_CRATE_NAME", crate_name);
        rustc.args(["--crate-name", crate_name, "--edition=2024", "--error-format=json"]);
        rustc.args(["-Awarnings", "-Dunsafe_code", "-Cembed-bitcode=no"]);
        // On Linux this makes linking quicker. Elsewhere it is one more program to run.
        rustc.args(cfg!(target_os = "linux").then_some("-Cstrip=symbols"));
        rustc.arg(joined("-Cincremental=", &build.join("incremental").join(cache)));

        let mut folders: Vec<_> =
            self.libraries.all.iter().filter_map(|l| l.file.parent()).collect();
        folders.dedup();
        for folder in folders.into_iter().chain([build.as_path()]) {
            rustc.arg(joined("-Ldependency=", folder));
        }
        rustc.args(self.libraries.linker_paths.iter().map(|path| format!("-L{path}")));
        for library in &own.libraries {
            link(&mut rustc, &library.name, &library.file);
        }
        for chapter in &own.chapters {
            link(&mut rustc, chapter, &self.rlib(chapter));
        }
        rustc
    }

    /// Runs `rustc`, unless `output` was last made from the same `inputs`.
    fn compile(
        &self,
        mut rustc: Command,
        output: &Path,
        inputs: &str,
    ) -> Result<Result<(), CompileErrors>> {
        let stamp = output.with_extension("stamp");
        if output.exists() && fs::read_to_string(&stamp).is_ok_and(|last| last == inputs) {
            return Ok(Ok(()));
        }
        tree::write(&stamp, "")?;
        rustc.arg("-o").arg(output);
        let finished = self.launcher.launch(rustc, Step::Compile, &self.folder, LIMITS)?;
        if finished.succeeded() {
            return tree::write(&stamp, inputs).map(Ok);
        }

        if let Some(errors) = CompileErrors::read(&finished.output) {
            return Ok(Err(errors));
        }
        Ok(Err(CompileErrors::saying(match finished.ending {
            Ending::Exited(status) if status.code() == Some(1) => {
                bail!("cannot run the compiler: {}", finished.output)
            }
            Ending::Exited(status) => {
                format!("the compiler crashed or ran out of memory ({status})")
            }
            Ending::TimedOut | Ending::Flooded => "the compiler did not finish".to_owned(),
        })))
    }
}

/// Marks each function `#[inline]`, without moving any line. Rustc makes
/// code for such a function only where it is called, and most tests call little of the trainer.
fn compiled_on_demand(source: &str) -> String {
    let mark = |line: &str| {
        let starts = ["fn ", "pub fn ", "pub(crate) fn ", "pub(super) fn "];
        let is_function = starts.iter().any(|start| line.trim_start().starts_with(start));
        format!("{}{line}", if is_function { "#[inline] " } else { "" })
    };
    source.split_inclusive('\n').map(mark).collect()
}

/// Returns the chapter's `main.rs` with only the modules that `exercises` need.
fn test_main(tree: &Tree, chapter: &str, exercises: &[&Exercise]) -> Result<String> {
    let is_unwanted = |line: &str| {
        let module = line.strip_prefix("mod ").and_then(|rest| rest.strip_suffix(';'));
        module.is_some_and(|module| {
            let is_exercise = tree.get(&format!("{chapter}/src/exercises/{module}.rs")).is_some();
            module == "model"
                || is_exercise && !exercises.iter().any(|wanted| wanted.name == module)
        })
    };
    let main = tree.text(&format!("{chapter}/tests/theorems/main.rs"))?;
    let mut main: String =
        main.split_inclusive('\n').filter(|line| !is_unwanted(line.trim())).collect();
    main += "\n#[path = \"../hidden\"]\nmod hidden {\n";
    for exercise in exercises.iter().filter(|exercise| tree.get(&exercise.hidden_tests()).is_some())
    {
        main += &format!("    mod {};\n", exercise.name);
    }
    Ok(main + "}\n")
}

fn link(rustc: &mut Command, name: &str, file: &Path) {
    rustc.arg(joined(&format!("--extern={name}="), file));
}

fn joined(option: &str, path: &Path) -> OsString {
    let mut joined = OsString::from(option);
    joined.push(path);
    joined
}
