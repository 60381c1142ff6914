//! `check` and watch mode, on a workspace that really compiles.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::sync::{Mutex, MutexGuard, mpsc};
use std::time::Duration;

use crate::*;

const PREDICT: &str = "perceptron/predict";
const MARGIN: &str = "perceptron/margin";
const BOUND: &str = "perceptron/bound";

/// The tests take turns in one workspace, to build its dependencies only once.
fn blank_workspace() -> (MutexGuard<'static, ()>, PathBuf) {
    static TURN: Mutex<()> = Mutex::new(());
    let turn = TURN.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let work = folder.join("workspace");
    // `update` puts back what is missing.
    let _ = fs::remove_dir_all(work.join("perceptron/src/exercises"));
    let _ = fs::remove_dir_all(work.join("target/course/hints"));
    course(folder, if work.exists() { "update workspace" } else { "new workspace" }).ok();
    (turn, work)
}

#[track_caller]
fn expect(work: &Path, id: &str, status: &str, message: &str) {
    let checked = course(work, &format!("check {id} --json"));
    let verdict = &checked.json()[0];
    assert_eq!(verdict["status"], status, "{verdict}");
    assert_eq!(checked.code, Some(i32::from(status != "passed")));
    holds(verdict["message"].as_str().unwrap(), message);
}

fn with_wrong_sign() -> String {
    answer(PREDICT).replace(">=", ">")
}

#[test]
#[ignore = "compiles a chapter"]
fn an_exercise_is_blocked_until_its_prerequisite_passes() {
    let (_turn, work) = blank_workspace();
    write(work.join(file(MARGIN)), answer(MARGIN));
    for prerequisite in
        [read(work.join(file(PREDICT))), "fn (".into(), answer_after(PREDICT, "assert!(false);")]
    {
        write(work.join(file(PREDICT)), prerequisite);
        expect(&work, MARGIN, "blocked", PREDICT);
    }
    write(work.join(file(PREDICT)), answer(PREDICT));
    expect(&work, MARGIN, "passed", "tests pass");
}

#[test]
#[ignore = "compiles a chapter"]
fn a_file_that_does_not_compile_costs_only_itself() {
    let (_turn, work) = blank_workspace();
    write(work.join(file(PREDICT)), answer(PREDICT));
    for (broken, message) in [
        (answer_after(BOUND, "let x = ;").into_bytes(), "bound.rs:"),
        (answer_after(BOUND, "let x: u8 = 0.5;").into_bytes(), "mismatched types"),
        (answer(BOUND).replace("pub fn ", "fn ").into_bytes(), "as they were given"),
        (vec![0xff], "not UTF-8"),
    ] {
        write(work.join(file(BOUND)), broken);
        expect(&work, BOUND, "error", message);
        expect(&work, PREDICT, "passed", "");
    }
    // The compiler's note on this error quotes `margin`, and only that note is left out.
    write(work.join(file(BOUND)), answer_after(BOUND, "functional_margin(0);"));
    expect(&work, BOUND, "error", "functional_margin(0);");
    fs::remove_file(work.join(file(BOUND))).unwrap();
    expect(&work, BOUND, "error", "course reset");
}

#[test]
#[ignore = "compiles a chapter"]
fn runaway_code_gets_a_verdict_and_leaves_no_process() {
    let (_turn, work) = blank_workspace();
    for (code, status, message) in [
        ("loop {}", "timeout", "never ends"),
        ("loop { println!(\"{}\", \"flood\".repeat(99)); }", "timeout", "printed too much"),
        ("fn down() -> u8 { down() + 1 } down();", "failed", "overflowed the stack"),
        ("std::process::exit(0);", "failed", "without reporting"),
        ("println!(\"my note\"); assert!(false);", "failed", "my note"),
        ("println!(\"my note\");", "passed", ""),
        ("std::thread::yield_now();", "passed", "a grader would not run"),
    ] {
        write(work.join(file(PREDICT)), answer_after(PREDICT, code));
        expect(&work, PREDICT, status, message);
        let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
        let mut programs =
            processes.filter_map(|process| process.path().join("exe").read_link().ok());
        assert!(!programs.any(|program| program.starts_with(&work)));
    }
}

#[test]
#[ignore = "compiles a chapter"]
fn in_watch_mode_each_save_leads_to_a_new_verdict() {
    let (_turn, work) = blank_workspace();
    let mut watch =
        command(&work, "").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut keys, screen) =
        (watch.stdin.take().unwrap(), BufReader::new(watch.stdout.take().unwrap()));
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || screen.lines().try_for_each(|line| sender.send(line.unwrap())));
    let wait_for = |text: &str| {
        while !lines.recv_timeout(Duration::from_secs(600)).expect(text).contains(text) {}
    };

    wait_for("todo     perceptron/predict");
    wait_for(
        "The ndarray you need, then Notation and conventions, then The perceptron, then Scores",
    );
    writeln!(keys, "h").unwrap();
    wait_for("Hint 1 of 3");
    write(work.join(file(PREDICT)), with_wrong_sign());
    wait_for("failed   perceptron/predict");

    // As many editors do.
    write(work.join("saving.tmp"), answer(PREDICT));
    fs::rename(work.join("saving.tmp"), work.join(file(PREDICT))).unwrap();
    wait_for("passed   perceptron/predict");
    wait_for("[#-------] 1/8");
    writeln!(keys, "n").unwrap();
    wait_for("todo     perceptron/margin");
    writeln!(keys, "l").unwrap();
    wait_for("passed   predict");

    write(work.join(file(MARGIN)), answer(MARGIN));
    wait_for("[##------] 2/8");
    write(work.join(file(PREDICT)), answer(PREDICT).replace("+ plane.b", ""));
    wait_for("failed   perceptron/predict");
    wait_for("[--------] 0/8");
    writeln!(keys, "q").unwrap();
    assert!(watch.wait().unwrap().success());
}
