//! Comparing text with a stored insta snapshot.

use std::path::Path;

use crate::failure::fail;

const FOLDER: &str = "tests/theorems/snapshots";

/// Claims that `text` is the snapshot stored as `name`, and shows the first line that is not.
///
/// To record a snapshot, run the test with `INSTA_UPDATE=always`.
pub fn snapshot(name: &str, text: &str) {
    if std::env::var_os("INSTA_UPDATE").is_some_and(|mode| mode == "always") {
        return record(name, text);
    }
    let path = Path::new(FOLDER).join(format!("{name}.snap"));
    let stored = match insta::Snapshot::from_file(&path) {
        Ok(stored) => stored.as_text().map(ToString::to_string).unwrap_or_default(),
        Err(error) => fail(format!("cannot read {}: {error}", path.display()), None),
    };
    let (wanted, got): (Vec<_>, Vec<_>) =
        (stored.trim().lines().collect(), text.trim().lines().collect());
    if let Some(at) = (0..wanted.len().max(got.len())).find(|&at| wanted.get(at) != got.get(at)) {
        let [wanted, got] =
            [wanted, got].map(|lines| lines.get(at).copied().unwrap_or("(the end)"));
        let place = format!(
            "line {} is not what every right answer gives, which this chapter keeps in\n{}",
            at + 1,
            path.display()
        );
        fail(format!("{place}\nexpected  {wanted}\ngot       {got}"), None);
    }
}

fn record(name: &str, text: &str) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(std::path::absolute(FOLDER).expect("there is a current folder"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, text));
}
