//! `new`, and the student's commands that compile nothing.

use serde_json::json;

use crate::*;

#[test]
fn a_workspace_holds_blanks_and_nothing_meant_for_instructors() {
    let (_folder, work) = workspace("");
    let listed = course(&work, "list --json").ok().json();
    assert_eq!(
        listed[0],
        json!({"id": "perceptron/predict", "file": file("perceptron/predict"), "points": 1})
    );
    for id in listed.iter().map(|entry| entry["id"].as_str().unwrap()) {
        let blank = read(work.join(file(id)));
        holds(
            &blank,
            &format!("{id} is not written yet: edit {}, and read book/src/{id}.md", file(id)),
        );
        assert!(!blank.contains("SOLUTION"));
    }
    for absent in [
        "support/catalogue",
        "support/course/src/instructor",
        "support/course/tests",
        ".ci",
        ".git",
    ] {
        assert!(!work.join(absent).exists(), "{absent}");
    }
    holds(&read(work.join(".github/workflows/check.yml")), "cargo course check");

    let checked = course(&work.join("svm/src"), "check --json");
    assert_eq!((checked.code, checked.json().len()), (Some(1), listed.len()));
    assert!(checked.json().iter().all(|verdict| verdict["status"] == "todo"));
}

#[test]
fn new_writes_nothing_in_a_used_folder_or_on_a_bad_request() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    write(folder.join("used/notes.txt"), "mine");
    course(folder, "new used").refused("not empty");
    assert_eq!(folder.join("used").read_dir().unwrap().count(), 1);

    write(folder.join("typo.toml"), "titel = 'x'");
    write(folder.join("negative.toml"), "[points]\n'svm/hinge' = -1");
    write(folder.join("unassigned.toml"), "only = ['mlp']\n[points]\n'svm/hinge' = 1");
    for (options, reason) in [
        ("--only svn", "no chapter or exercise `svn`. Did you mean `svm`?"),
        ("--only margin", "perceptron/margin, svm/margin"),
        ("--only svm --given svm", "both assigned and given"),
        ("--assignment typo.toml", "titel"),
        ("--assignment negative.toml", "cannot be worth -1"),
        ("--assignment unassigned.toml", "not assigned"),
        ("--from used", "not a copy of the course"),
    ] {
        course(folder, &format!("new work {options}")).refused(reason);
        assert!(!folder.join("work").exists());
    }
}

#[test]
fn only_what_is_given_comes_solved_and_a_missing_prerequisite_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let made = course(folder.path(), "new a --only perceptron/update").ok();
    holds(&made.err, "perceptron/update needs perceptron/predict");
    holds(&read(folder.path().join("a").join(file("perceptron/predict"))), "todo!");

    let assignment = "title = 'Week <2>'\nonly = ['perceptron/update']\ngiven = ['perceptron']\n[points]\nupdate = 7.5";
    write(folder.path().join("week.toml"), format!("\u{feff}{}", assignment.replace('\n', "\r\n")));
    assert_eq!(course(folder.path(), "new b --assignment week.toml").ok().err, "");
    let work = folder.path().join("b");
    let only = json!({"id": "perceptron/update", "file": file("perceptron/update"), "points": 7.5});
    assert_eq!(course(&work, "list --json").json(), [only]);
    holds(&read(work.join("README.md")), r"# Week \<2\>");
    for (id, is_blank) in
        [("perceptron/predict", false), ("perceptron/update", true), ("svm/hinge", true)]
    {
        assert_eq!(read(work.join(file(id))).contains("todo!"), is_blank, "{id}");
    }
}

#[test]
fn a_stray_copy_of_an_answer_is_never_handed_out() {
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("source");
    copy(&checkout(), &source);
    let left_out = [
        "svm/src/exercises/smo.rs~",
        "svm/src/exercises/.smo.rs.swp",
        "svm/tests/hidden/smo.rs",
        "class/ann/smo.rs",
    ];
    left_out.iter().for_each(|path| write(source.join(path), answer("svm/smo")));
    course(&source, "new ../a").ok();
    assert!(left_out.iter().all(|path| !folder.path().join("a").join(path).exists()));

    write(source.join("book/src/notes.md"), answer_after("svm/smo", "").replace("    ", "\t"));
    course(&source, "new ../b").refused("book/src/notes.md holds the answer");
    write(source.join("svm/src/exercises/smo_old.rs"), answer("svm/smo"));
    course(&source, "new ../b").refused("smo_old.rs holds an answer");
}

#[test]
fn hints_come_one_at_a_time() {
    let (_folder, work) = workspace("");
    for shown in [1, 2, 3, 3] {
        assert_eq!(course(&work, "hint svm/hinge").ok().out.matches(" of 3: ").count(), shown);
    }
    holds(&course(&work, "hint").ok().out, "perceptron/predict");
}

#[test]
fn reset_keeps_every_file_that_it_replaces() {
    let (_folder, work) = workspace("");
    let path = work.join(file("svm/hinge"));
    let blank = read(&path);
    for attempt in ["first", "second"] {
        write(&path, attempt);
        course(&work, "reset svm/hinge").ok();
        assert_eq!(read(&path), blank);
    }
    assert_eq!(
        [1, 2].map(|n| read(work.join(format!(".course/saved/svm/hinge.{n}.rs")))),
        ["first", "second"]
    );
    course(&checkout(), "reset svm/hinge").refused("the course itself");
}

#[test]
fn solution_prints_the_reference_and_changes_nothing() {
    let (_folder, work) = workspace("");
    let printed = course(&work, "solution svm/hinge").ok().out;
    assert!(
        answer("svm/hinge").lines().all(|line| line.contains("SOLUTION") || printed.contains(line))
    );
    holds(&read(work.join(file("svm/hinge"))), "todo!");
    course(&work, "solution svm/hinge --from .").refused("holds no answers");
}

#[test]
fn pack_takes_the_assigned_files_and_warns_of_what_would_earn_nothing() {
    let (_folder, work) = workspace("--only svm/hinge,svm/margin");
    write(work.join(file("svm/hinge")), answer_after("svm/hinge", "std::process::exit(0);"));
    let warnings = course(&work, "pack").ok().err;
    holds(&warnings, "std::process");
    holds(&warnings, "svm/margin is not written yet");
    let zip = zip::ZipArchive::new(fs::File::open(work.join("submission.zip")).unwrap()).unwrap();
    assert_eq!(
        zip.file_names().collect::<Vec<_>>(),
        ["assignment.toml", &file("svm/hinge"), &file("svm/margin")]
    );
    course(&work, &format!("pack --out {}", file("svm/hinge"))).refused(".zip");
    course(&checkout(), "pack").refused("the course itself");
}

#[test]
fn list_shows_what_is_started_and_a_path_names_an_exercise_from_any_folder() {
    let (_folder, work) = workspace("--only svm/hinge,svm/margin");
    append(work.join(file("svm/hinge")), "// A start.\n");
    let listed = course(&work, "list").ok().out;
    holds(&listed, "todo     The widest margin");
    holds(&listed, "started  Hinge loss");
    holds(&course(&work.join("svm/src"), "hint exercises/margin.rs").ok().out, "svm/margin");
}

#[test]
fn hidden_tests_that_would_not_run_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    copy(&checkout(), &folder.path().join("source"));
    for path in ["svm/tests/hidden/secret.rs", "svm/tests/hidden.rs"] {
        write(folder.path().join("source").join(path), "");
        course(folder.path(), "new work --from source").refused(path);
        fs::remove_file(folder.path().join("source").join(path)).unwrap();
    }
}

#[test]
fn grade_refuses_to_guess_an_assignment_that_the_submissions_deny() {
    let (folder, work) = workspace("--only svm/hinge");
    course(&work, "pack --out ../class/ann.zip").ok();
    course(folder.path(), "grade class --out out").refused("written for 1 exercise worth 2 points");
    course(folder.path(), "grade class --only mlp --out out").refused("--only svm/hinge");
    write(folder.path().join("last/.assignment.toml"), "only = ['svm']");
    course(folder.path(), "grade class --only svm/hinge --out last")
        .refused("marks for svm/margin");
    fs::remove_file(folder.path().join("class/ann.zip")).unwrap();
    copy(&work, &folder.path().join("class/bo"));
    course(folder.path(), "grade class --out out").refused("written for 1 exercise worth 2 points");
}

#[test]
fn grade_refuses_to_run_without_a_sandbox() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path().join("class/ann/hinge.rs"), answer("svm/hinge"));
    let output = command(folder.path(), "grade class --only svm --out out")
        .env("PATH", "")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    holds(&String::from_utf8_lossy(&output.stderr), "bubblewrap");
    assert!(!folder.path().join("out").exists());
}

#[test]
fn the_term_sets_each_exercise_once_and_gives_none_early() {
    let term = checkout().join("support/course/term");
    let mut weeks: Vec<_> = term.read_dir().unwrap().map(|week| week.unwrap().path()).collect();
    weeks.sort();
    let ids = |folder: &Path| -> Vec<String> {
        course(folder, "list --json")
            .json()
            .iter()
            .map(|entry| entry["id"].as_str().unwrap().into())
            .collect()
    };
    let (mut left, folder) = (ids(&checkout()), tempfile::tempdir().unwrap());
    for (number, week) in weeks.iter().enumerate() {
        write(folder.path().join("week.toml"), read(week));
        assert_eq!(
            course(folder.path(), &format!("new {number} --assignment week.toml")).ok().err,
            ""
        );
        let work = folder.path().join(number.to_string());
        left.iter().for_each(|id| holds(&read(work.join(file(id))), "todo!"));
        for id in ids(&work) {
            left.remove(left.iter().position(|other| *other == id).expect(&id));
        }
    }
    assert_eq!(left, [""; 0]);
}
