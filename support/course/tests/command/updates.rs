//! `update`, and the format of a workspace.

use crate::*;

const TEST: &str = "perceptron/tests/theorems/update.rs";

#[test]
fn update_brings_what_is_new_and_keeps_what_was_edited() {
    let folder = tempfile::tempdir().unwrap();
    let [source, work] = ["source", "work"].map(|name| folder.path().join(name));
    copy(&checkout(), &source);
    write(source.join("book/src/old.md"), "To be withdrawn.");
    course(&source, "new ../work").ok();

    write(work.join(file("svm/hinge")), "my work");
    write(work.join("book/src/new.md"), "my notes");
    // Git on Windows does this to every file, and it is no edit.
    write(work.join(TEST), read(work.join(TEST)).replace('\n', "\r\n"));
    for changed in [TEST, &file("svm/hinge"), &file("svm/margin")] {
        append(source.join(changed), "// A correction.\n");
    }
    fs::remove_file(source.join("book/src/old.md")).unwrap();
    write(source.join("book/src/new.md"), "A new page.");
    write(
        source.join("extra/exercises.toml"),
        "title='Extra'\norder=9\nshowcase='a'\n[[exercise]]\nname='one'\ntitle='One'\npoints=1",
    );
    write(
        source.join(file("extra/one")),
        "fn one() -> u8 {\n// BEGIN SOLUTION\n1\n// END SOLUTION\n}\n",
    );

    holds(&course(&source, "update ../work").ok().out, &format!("kept     {}", file("svm/hinge")));
    assert_eq!(read(work.join(file("svm/hinge"))), "my work");
    assert_eq!(read(work.join("book/src/new.md")), "my notes");
    for corrected in [TEST, &file("svm/margin"), &format!(".course/updates/{}", file("svm/hinge"))]
    {
        holds(&read(work.join(corrected)), "A correction.");
    }
    assert!(!work.join("book/src/old.md").exists());
    holds(&course(&work, "list").ok().out, "extra/one");
    holds(&read(work.join(file("extra/one"))), "todo!");

    course(&source, "update ../work").ok();
    assert_eq!(read(work.join(file("svm/hinge"))), "my work");
    assert_eq!(read(work.join("book/src/new.md")), "my notes");
}

#[test]
fn a_student_updates_from_the_next_handout() {
    let (folder, work) = workspace("--only kernels");
    write(work.join(file("kernels/rbf")), "my work");
    holds(&course(&work, "update .").ok().out, "up to date");

    course(folder.path(), "new next --only svm --given kernels").ok();
    let told = course(&work, "update . --from ../next").ok().out;
    holds(&told, "Now given, with the answers: kernels/linear");
    holds(&told, "It now comes solved");
    assert_eq!(course(&work, "list --json").json()[0]["id"], "svm/margin");
    assert_eq!(read(work.join(file("kernels/rbf"))), "my work");
    assert!(!read(work.join(file("kernels/linear"))).contains("todo!"));

    // An instructor adds a due date, tries an exercise, and zips the folder with its name.
    append(folder.path().join("next/README.md"), "Due on Friday.");
    write(folder.path().join("next").join(file("svm/hinge")), "an answer");
    holds(&course(folder.path(), "update next").ok().out, "holds work on svm/hinge");
    copy(&folder.path().join("next"), &folder.path().join("unzipped/next"));
    course(&work, "update . --from ../unzipped").ok();
    holds(&read(work.join("README.md")), "Due on Friday.");
    holds(&read(work.join(file("svm/hinge"))), "todo!");

    course(&work, "update . --from ../next.zip").refused("Unzip or clone");
    course(folder.path(), "update .").refused("not a workspace");
}

#[test]
fn a_note_follows_the_assignment_to_the_student() {
    let (folder, work) = workspace("--only kernels --note Monday");
    copy(&work, &folder.path().join("handout"));
    course(folder.path(), "update handout --note Friday").ok();
    holds(&course(&work, "update . --from ../handout").ok().out, "updated  README.md");
    holds(&read(work.join("README.md")), "**Friday**");
    assert_eq!(course(&work, "list --json").json().len(), 6);
}

#[test]
fn other_exercises_inherit_no_given_answers() {
    let (_folder, work) = workspace("--only svm/smo --given svm");
    course(&work, "update . --only mlp").ok();
    holds(&read(work.join(file("svm/smo"))), "todo!");
}

#[test]
fn a_students_own_edits_are_not_taken_for_a_handout() {
    let (folder, work) = workspace("--only perceptron");
    copy(&work, &folder.path().join("fresh"));
    course(&work, "update . --from .").refused("the workspace itself");
    append(work.join(TEST), "// My note.\n");
    course(folder.path(), "update fresh --from work").refused(TEST);
}

#[test]
fn an_older_handout_blanks_no_answer_without_a_copy() {
    let (folder, work) = workspace("--only svm --given kernels");
    let given = read(work.join(file("kernels/rbf")));
    course(folder.path(), "new older --only kernels").ok();
    holds(&course(&work, "update . --from ../older").ok().out, "No longer given: kernels/linear");
    assert_eq!(read(work.join(".course/saved/kernels/rbf.1.rs")), given);
}

#[test]
fn an_edited_test_is_called_outdated_until_reset_takes_the_new_one() {
    let (folder, work) = workspace("--only perceptron");
    let source = folder.path().join("source");
    copy(&checkout(), &source);
    append(work.join(TEST), "// My note.\n");
    append(source.join(TEST), "// A correction.\n");
    course(&source, "update ../work").ok();
    for command in ["check", "pack"] {
        holds(&course(&work, command).err, &format!("cargo course reset {TEST}"));
    }

    course(&work, &format!("reset {TEST}")).ok();
    holds(&read(work.join(TEST)), "A correction.");
    holds(&read(work.join(".course/saved/perceptron/tests/theorems/update.1.rs")), "My note.");
    assert_eq!(course(&work, "check").err, "");
    append(source.join(TEST), "// Another.\n");
    holds(&course(&source, "update ../work").ok().out, &format!("updated  {TEST}"));
}

#[test]
fn a_workspace_of_format_1_still_opens() {
    let folder = tempfile::tempdir().unwrap();
    let work = folder.path();
    copy(&checkout().join("support/course/tests/fixtures/workspace-1"), work);
    course(work, "update .").ok();
    let listed = course(work, "list --json").ok().json();
    assert_eq!((listed.len(), listed[0]["points"].as_f64()), (1, Some(2.5)));
    holds(&read(work.join("README.md")), "# Week 9");

    let record = work.join(".course/workspace.toml");
    let text = read(&record);
    write(&record, text.replace("format = 1", "format = 2"));
    course(work, "list").refused("format 2");
    write(&record, text + "'../outside' = '0'\n");
    course(work, "update .").refused("outside the workspace");
}
