//! The compiler's errors, and what a student is shown of them.

use serde::Deserialize;

use crate::syllabus::Exercise;
use crate::words::counted;

/// Why a chapter does not compile.
pub struct CompileErrors(Vec<Diagnostic>);

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    message: String,
    rendered: String,
    spans: Vec<Span>,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    is_primary: bool,
}

impl Diagnostic {
    fn is_in(&self, file: &str) -> bool {
        self.spans.iter().any(|span| span.is_primary && span.file_name.replace('\\', "/") == file)
    }

    /// The compiler's text, less the notes that quote an exercise other than `file`.
    fn without_secrets(&self, file: &str) -> Option<String> {
        let elsewhere = |text: &str| text.replace('\\', "/").replace(file, "");
        if elsewhere(&self.rendered).contains("/hidden/") {
            return None;
        }
        let lines: Vec<_> = self.rendered.split_inclusive('\n').collect();
        let parts =
            lines.chunk_by(|_, next| !next.starts_with("note:") && !next.starts_with("help:"));
        let mut parts = parts.map(<[_]>::concat);
        let is_open = |part: &String| !elsewhere(part).contains("/src/exercises/");
        Some(match parts.next().filter(is_open) {
            Some(first) => first + &parts.filter(is_open).collect::<String>(),
            None => format!("error: {}", self.message),
        })
    }
}

impl CompileErrors {
    /// The errors among rustc's lines of JSON, if there are any.
    pub(super) fn read(output: &str) -> Option<Self> {
        let diagnostics = output.lines().filter_map(|line| serde_json::from_str(line).ok());
        let mut errors: Vec<Diagnostic> = diagnostics.collect();
        errors.retain(|error| error.level == "error" && !error.message.starts_with("aborting due"));
        (!errors.is_empty()).then_some(Self(errors))
    }

    /// One error, which lies in no file.
    pub(super) fn saying(message: String) -> Self {
        let rendered = format!("error: {message}");
        Self(vec![Diagnostic { level: "error".into(), message, rendered, spans: Vec::new() }])
    }

    /// Whether an error lies in `file`.
    pub fn touch(&self, file: &str) -> bool {
        self.0.iter().any(|error| error.is_in(file))
    }

    /// Whether every error lies in one of `files`.
    pub fn lie_within(&self, files: &[String]) -> bool {
        self.0.iter().all(|error| files.iter().any(|file| error.is_in(file)))
    }

    /// Explains the first error to the author of `exercise`, as later ones often follow from it.
    /// It quotes no other exercise, which may hold an answer, and no hidden test.
    pub fn explain(&self, exercise: &Exercise) -> String {
        let file = exercise.file();
        let own = self.touch(&file);
        let mut text = if own || self.0.iter().all(|error| error.spans.is_empty()) {
            format!("{file} does not compile.\n")
        } else {
            format!(
                "The code that calls {file} does not compile.\n\
                 Keep each function's name, parameters, return type and `pub` as they were given.\n"
            )
        };
        let errors = self.0.iter().filter(|error| !own || error.is_in(&file));
        let mut shown = errors.filter_map(|error| error.without_secrets(&file));
        text.extend(shown.next().map(|error| format!("\n{}\n", error.trim_end())));
        match shown.count() {
            0 => text,
            more => text + &format!("\n({} not shown.)\n", counted(more, "later error")),
        }
    }
}

impl std::fmt::Display for CompileErrors {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.iter().try_for_each(|error| formatter.write_str(&error.rendered))
    }
}
