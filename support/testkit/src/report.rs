//! The message that a student reads, and the line that `course` reads.

use std::io::Write;

use crate::failure::Failure;

/// Inputs that need more columns than this get a line each.
const WIDTH: usize = 70;

/// Ends a test. `input_title` introduces a failure's inputs.
pub(crate) fn conclude(failure: Option<Failure>, input_title: &str) {
    let thread = std::thread::current();
    let test = thread.name().unwrap_or_default();
    let message = failure.as_ref().map(|failure| message(test, failure, input_title));

    if let Ok(token) = std::env::var("HYPERPLANE_REPORT") {
        let unwritten = failure.as_ref().and_then(|failure| failure.unwritten.as_ref());
        let outcome = match (&failure, unwritten) {
            (None, _) => "passed",
            (_, None) => "failed",
            _ => "todo",
        };
        let line = serde_json::json!({
            "test": test,
            "outcome": outcome,
            "message": message.as_deref().unwrap_or_default(),
            "diagnosis": failure.as_ref().and_then(|failure| failure.diagnosis.as_ref()),
            "unwritten": unwritten,
        });
        // Unlike `println!`, this is not captured by the test harness.
        let written = std::io::stdout().write_all(format!("\n{token} {line}\n").as_bytes());
        written.expect("the report should be writable");
    }
    if let Some(message) = message {
        println!("{message}");
        std::panic::resume_unwind(Box::new(()));
    }
}

fn message(test: &str, failure: &Failure, input_title: &str) -> String {
    let (module, _) = test.split_once("::").unwrap_or_default();
    let claim = test.rsplit("::").next().unwrap_or(test).replace('_', " ");
    let folder = std::env::current_dir().unwrap_or_default();
    let chapter = folder.file_name().unwrap_or_default().to_string_lossy();

    let mut lines = vec![format!("{chapter}/{module}: {claim}")];
    if failure.unwritten.is_some() {
        lines.extend(failure.complaint.lines().map(str::to_owned));
        return lines.join("\n  ");
    }
    let inputs: Vec<_> = failure.inputs.iter().map(|(name, it)| format!("{name} = {it}")).collect();
    let one_line = inputs.join(", ");
    if one_line.chars().count() > WIDTH {
        lines.push(input_title.to_owned());
        lines.extend(inputs.iter().map(|input| format!("  {input}")));
    } else if !inputs.is_empty() {
        lines.push(format!("{input_title}   {one_line}"));
    }
    lines.extend(failure.complaint.lines().map(str::to_owned));
    lines.extend(failure.notes.iter().cloned());
    lines.extend(failure.diagnosis.clone());
    lines.extend(title(module).map(|it| format!("Read: {it} (book/src/{chapter}/{module}.md)")));
    lines.join("\n  ")
}

/// The title of an exercise's page, if `module` tests an exercise.
fn title(module: &str) -> Option<String> {
    let manifest: toml::Table = std::fs::read_to_string("exercises.toml").ok()?.parse().ok()?;
    let named = |entry: &&toml::Value| entry.get("name").and_then(|it| it.as_str()) == Some(module);
    let entry = manifest.get("exercise")?.as_array()?.iter().find(named)?;
    Some(entry.get("title")?.as_str()?.to_owned())
}
