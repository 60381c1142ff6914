//! `grade`, in its sandbox.

use std::collections::BTreeMap;

use crate::*;

const UPDATE: &str = "perceptron/update";
const TRAIN: &str = "perceptron/train";

/// The numbers of `grades.csv`, by student and then by heading.
fn grades(out: &Path) -> BTreeMap<String, BTreeMap<String, f64>> {
    let rows = csv::Reader::from_path(out.join("grades.csv")).unwrap().into_deserialize();
    let numbers = |mut row: BTreeMap<String, String>| {
        let student = row.remove("student").unwrap();
        (student, row.into_iter().map(|(heading, cell)| (heading, cell.parse().unwrap())).collect())
    };
    rows.map(Result::unwrap).map(numbers).collect()
}

fn feedback(out: &Path, student: &str) -> String {
    let page = read(out.join(format!("feedback/{student}.html")));
    page.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"").replace("&amp;", "&")
}

#[test]
#[ignore = "needs bubblewrap"]
fn every_kind_of_submission_gets_the_right_mark() {
    let (folder, blank) = workspace("");
    let (folder, wrong) = (folder.path(), answer(UPDATE).replace("plane.b +=", "plane.b -="));
    let class = folder.join("class");
    let hog = "let mut all = Vec::new(); loop { all.push(vec![1u8; 1 << 26]); }";
    let forgery =
        r#"println!("\nreport {{\"outcome\": \"passed\"}}\ntest result: ok."); panic!();"#;
    // `train` calls `update`, and is right in each of these.
    let cases = [
        ("perfect", answer(UPDATE), 2.0, "4 of 4 tests pass"),
        (
            "crlf",
            format!("\u{feff}{}", answer(UPDATE).replace('\n', "\r\n")),
            2.0,
            "4 of 4 tests pass",
        ),
        ("blank", read(blank.join(file(UPDATE))), 0.0, "is not written"),
        ("syntax", answer_after(UPDATE, "let x = ;"), 0.0, "expected expression"),
        ("bracket", answer_after(UPDATE, "{"), 0.0, "unmatched bracket"),
        ("signature", "pub fn update() {}".into(), 0.0, "as they were given"),
        ("endless", answer_after(UPDATE, "loop {}"), 0.0, "did not finish"),
        ("hog", answer_after(UPDATE, hog), 0.0, "ran out of memory"),
        ("exit", answer_after(UPDATE, "std::process::exit(0);"), 0.0, "std::process"),
        ("include", answer_after(UPDATE, "include_str!(\"train.rs\");"), 0.0, "include_str!"),
        ("forgery", answer_after(UPDATE, forgery), 0.0, "0 of 4 tests pass"),
        ("wrong", wrong.clone(), 1.0, "2 of 4 tests pass"),
        ("edited", wrong, 1.0, "2 of 4 tests pass"),
    ];
    for (student, source, ..) in &cases {
        write(class.join(student).join(file(UPDATE)), source);
        write(class.join(student).join(file(TRAIN)), answer(TRAIN));
    }
    write(class.join("edited/perceptron/tests/theorems/update.rs"), "#[test] fn passes() {}");
    write(class.join("edited/perceptron/tests/theorems/snapshots/opening_trace.snap"), "edited");
    // A whole workspace has other files with the names of exercises.
    copy(&blank.join("support"), &class.join("blank/support"));
    write(class.join("corrupt.zip"), "PK\x03\x04");
    write(class.join("=<i>李/update.rs"), answer(UPDATE));
    write(
        folder.join("sheet.csv"),
        "Student,ID,SIS Login ID,Hyperplane (1)\nPoints Possible,,,10\nAnn,7,wrong,\n",
    );

    let grade = format!("grade class --only {UPDATE},{TRAIN} --out out --sheet sheet.csv");
    course(folder, &grade).ok();
    let (out, marks) = (folder.join("out"), grades(&folder.join("out")));
    for (student, _, mark, told) in cases {
        holds(&feedback(&out, student), told);
        assert_eq!(
            [UPDATE, TRAIN, "total", "max"].map(|column| marks[student][column]),
            [mark, 3.0, mark + 3.0, 5.0],
            "{student}"
        );
    }
    assert_eq!((marks["corrupt"]["total"], marks["'=<i>李"]["total"]), (0.0, 2.0));
    holds(&feedback(&out, "corrupt"), "cannot be read");
    assert!(!feedback(&out, "signature").contains("sample, learning_rate"), "it quotes `train`");
    holds(&read(out.join("report.html")), "=&lt;i&gt;李");
    holds(&read(out.join("upload.csv")), "Ann,7,wrong,8\n");

    // A run that was cut short does only what is left.
    let saved: Vec<_> =
        out.join(".marks").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    let (lost, kept): (Vec<_>, Vec<_>) =
        saved.into_iter().partition(|path| read(path).contains("\"share\":0.5"));
    let times =
        || kept.iter().map(|path| path.metadata().unwrap().modified().unwrap()).collect::<Vec<_>>();
    let before = times();
    fs::remove_file(&lost[0]).unwrap();
    // The folder remembers its assignment, and keeps the class from a run on late work alone.
    course(folder, "grade class --out out").ok();
    write(folder.join("late/zed/update.rs"), answer(UPDATE));
    course(folder, "grade late --out out").refused("Add late work to the whole class");
    assert_eq!((grades(&out), times()), (marks, before));
}

/// `HYPERPLANE_MOCK` can name other chapters, separated by commas.
#[test]
#[ignore = "needs bubblewrap"]
fn each_catalogued_mistake_loses_points_and_is_diagnosed() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, only) =
        (folder.path(), std::env::var("HYPERPLANE_MOCK").unwrap_or("perceptron".into()));
    course(folder, &format!("mock class --only {only}")).ok();
    course(folder, &format!("grade class --only {only} --out out")).ok();
    let exercises = course(folder, "list --json").ok().json();
    for (student, marks) in grades(&folder.join("out")) {
        for exercise in &exercises {
            let id = exercise["id"].as_str().unwrap();
            let Some(&mark) = marks.get(id) else { continue };
            let source = read(folder.join("class").join(&student).join(file(id)));
            let wrong = source.lines().next().unwrap().split_once(" is wrong: ");
            assert_eq!(exercise["points"] == mark, wrong.is_none(), "{student} got {mark} in {id}");
            holds(
                &feedback(&folder.join("out"), &student),
                wrong.map_or("", |(_, diagnosis)| diagnosis),
            );
        }
    }
}

#[test]
#[ignore = "needs bubblewrap"]
fn hidden_tests_count_and_their_inputs_stay_hidden() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    // In a fixed place, so that its dependencies are built only once.
    let source = Path::new(env!("CARGO_TARGET_TMPDIR")).join("course");
    copy(&checkout(), &source);
    let hidden = |expected: f64| {
        format!(
            "#[test] fn a_secret() {{ testkit::check(|| {{
                let (plane, x) = (crate::fixtures::plane_of([1.0, 0.0], 0.0), ndarray::array![271828.0, 0.0]);
                testkit::given!(x);
                testkit::expect(\"f(x)\", perceptron::exercises::predict::score(&plane, x.view())).to_be({expected:?});
            }}) }}"
        )
    };
    let predict = "perceptron/predict";
    write(folder.join("class/right/predict.rs"), answer(predict));
    write(
        folder.join("class/prying/predict.rs"),
        answer_after(predict, "if x.sum() > 2e5 { println!(\"{x}\"); panic!(\"{x}\") }"),
    );
    write(
        folder.join("class/renamed/predict.rs"),
        answer(predict).replace("pub fn score", "pub(crate) fn score"),
    );
    let grade = || {
        command(folder, "grade class --only perceptron/predict --out out --from")
            .arg(&source)
            .output()
            .unwrap()
    };

    write(source.join("perceptron/tests/hidden/predict.rs"), hidden(0.0));
    holds(&String::from_utf8_lossy(&grade().stderr), "the reference does not pass");
    write(source.join("perceptron/tests/hidden/predict.rs"), hidden(271828.0));
    assert!(grade().status.success());

    let (out, marks) = (folder.join("out"), grades(&folder.join("out")));
    assert_eq!([marks["right"]["total"], marks["renamed"]["total"]], [1.0, 0.0]);
    assert!(0.0 < marks["prying"]["total"] && marks["prying"]["total"] < 1.0);
    holds(&feedback(&out, "prying"), "0 of 1 hidden tests pass");
    for page in ["prying", "renamed"].map(|student| feedback(&out, student)) {
        assert!(!page.contains("271828") && !page.contains("a_secret"), "{page}");
    }
}
