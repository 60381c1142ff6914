use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use super::*;
use crate::tree::Tree;

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        if name.ends_with('/') {
            zip.add_directory(*name, SimpleFileOptions::default()).unwrap();
            continue;
        }
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Writes `files`, and describes the submissions in `root` for an assignment of `svm`.
fn read(files: &[(&str, &[u8])], root: &str) -> Vec<String> {
    let mut tree = Tree::default();
    for (chapter, names) in [("perceptron", &["margin"][..]), ("svm", &["margin", "hinge"])] {
        let entries: String = names
            .iter()
            .map(|name| format!("[[exercise]]\nname='{name}'\ntitle=''\npoints=1\n"))
            .collect();
        tree.insert(
            format!("{chapter}/exercises.toml"),
            format!("title=''\norder=1\nshowcase=''\n{entries}"),
        );
    }
    let syllabus = Syllabus::read(&tree).unwrap();
    let folder = tempfile::tempdir().unwrap();
    Tree(files.iter().map(|&(path, bytes)| (format!("class/{path}"), bytes.into())).collect())
        .write(folder.path())
        .unwrap();
    let root = folder.path().join("class").join(root);
    let class =
        read_class(&root, folder.path(), &syllabus, &syllabus.chapters[1].exercises).unwrap();
    assert_eq!(folder.path().read_dir().unwrap().count(), 1, "nothing is unpacked");
    let describe = |submission: &Submission| {
        let files = submission
            .files
            .iter()
            .map(|(id, bytes)| format!(" {id}={}", String::from_utf8_lossy(bytes)));
        let id = submission.platform_id.as_ref().map(|id| format!("#{id}")).unwrap_or_default();
        format!(
            "{}{id}{}{}",
            submission.student,
            files.collect::<String>(),
            "!".repeat(submission.notes.len())
        )
    };
    class.iter().map(describe).collect()
}

#[test]
fn exercise_files_are_found_at_any_depth_and_nothing_else_is_taken() {
    let inner = zip(&[("hw\\svm\\src\\exercises\\hinge.rs", b"B"), ("__MACOSX/hinge.rs", b"x")]);
    let files: &[(&str, &[u8])] = &[
        ("ann/a/b/svm/src/exercises/hinge.rs", b"A"),
        ("ann/a/b/svm/tests/theorems/margin.rs", b"x"),
        ("ann/a/b/perceptron/src/exercises/margin.rs", b"x"),
        ("ann/a/b/target/course/svm/src/exercises/hinge.rs", b"x"),
        ("ann/a/b/support/live/src/figures/margin.rs", b"x"),
        ("ann/a/b/.course/saved/svm/margin.rs", b"x"),
        ("bo.zip", &zip(&[("again.zip", &inner)])),
        ("cy/Hinge (1).rs", b"C"),
        ("cy/margin.rs", b"cargo test -p perceptron margin::"),
        ("di_margin.rs", b"D"),
        ("escape.zip", &zip(&[("../../../hinge.rs", b"E")])),
        ("notes.txt", b"x"),
    ];
    let expected = [
        "ann svm/hinge=A",
        "bo svm/hinge=B",
        "cy svm/hinge=C",
        "di svm/margin=D",
        "escape svm/hinge=E",
    ];
    assert_eq!(read(files, ""), expected);
}

#[test]
fn a_canvas_download_is_grouped_by_user() {
    let download = zip(&[
        ("liwei_11_901_hinge.rs", b"old"),
        ("liwei_11_902_hinge-1.rs", b"new"),
        ("liwei_LATE_12_903_submission.zip", &zip(&[("svm/src/exercises/margin.rs", b"M")])),
        ("anon_aB3xZ_904_hinge.rs", b"N"),
        ("李明_13_905_essay_1_2.pdf", b"x"),
    ]);
    let expected = [
        "anon#aB3xZ svm/hinge=N",
        "liwei (11)#11 svm/hinge=new!",
        "liwei (12)#12 svm/margin=M",
        "李明#13!",
    ];
    assert_eq!(read(&[("submissions.zip", &download)], "submissions.zip"), expected);
    assert_eq!(read(&[("submissions.zip", &download)], ""), expected);
}

#[test]
fn a_moodle_download_is_grouped_by_participant() {
    let files: &[(&str, &[u8])] = &[
        ("Zoë O'Neil_7_assignsubmission_file/hinge.rs", b"Z"),
        ("王 芳_8_assignsubmission_file_/work.zip", &zip(&[("margin.rs", b"W")])),
        ("Al_Bo_9_assignsubmission_file_hinge.rs", b"F"),
    ];
    assert_eq!(
        read(files, ""),
        ["Al_Bo#9 svm/hinge=F", "Zoë O'Neil#7 svm/hinge=Z", "王 芳#8 svm/margin=W"]
    );
}

#[test]
fn a_broken_or_endless_archive_costs_only_its_owner() {
    let deep = (0..20).fold(zip(&[("hinge.rs", b"x")]), |inner, _| zip(&[("a.zip", &inner)]));
    let files: &[(&str, &[u8])] =
        &[("ann.zip", b"PK\x03\x04 cut short"), ("bo.zip", &deep), ("cy/hinge.rs", b"C")];
    assert_eq!(read(files, ""), ["ann!", "bo!", "cy svm/hinge=C"]);

    let large = zip(&[("hinge.rs", &vec![b' '; 1_000_000])]);
    assert_eq!(
        read(&[("a.zip", &large)], "")[0].len(),
        "a svm/hinge=".len() + crate::guard::FILE_BYTES + 1
    );
}

#[test]
fn one_crowded_submission_in_a_zipped_folder_costs_nobody_else() {
    let names: Vec<_> = (0..10_001).map(|number| format!("all/ann/{number}/")).collect();
    let mut files: Vec<(&str, &[u8])> =
        names.iter().map(|name| (name.as_str(), &b""[..])).collect();
    files.push(("all/bo/hinge.rs", b"B"));
    assert_eq!(read(&[("all.zip", &zip(&files))], "all.zip"), ["ann!", "bo svm/hinge=B"]);
}
