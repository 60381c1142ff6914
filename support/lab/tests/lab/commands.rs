//! What each command prints, writes and refuses.

use approx::assert_abs_diff_eq;

use crate::Bench;

const OPENING: &str = "x1,x2,label\n3,3,1\n4,5,1\n1,1,-1\n1,2,-1\n";

fn cells(csv: &str) -> Vec<Vec<&str>> {
    csv.lines().map(|line| line.split(',').collect()).collect()
}

#[test]
fn train_names_the_label_and_points_to_scaling_and_to_a_cap() {
    let bench = Bench::with(&[]);
    let run = bench.ok("train wine --model perceptron --epochs 2");
    for words in ["column \"label\"", "--scale", "without converging"] {
        assert!(run.err.contains(words), "{}", run.err);
    }
    assert!(!bench.ok("train wine --model perceptron --scale").err.contains("--scale"));
}

#[test]
fn the_weights_of_a_scaled_model_are_in_the_files_units() {
    let bench = Bench::with(&[("a.csv", OPENING)]);
    let report = bench.json("train a.csv --model perceptron --scale --out m");
    let [w1, w2, b] = [&report["weights"][0], &report["weights"][1], &report["bias"]]
        .map(|v| v.as_f64().unwrap());
    let score: f64 = cells(&bench.ok("predict m a.csv --scores").out)[2][1].parse().unwrap();
    assert_abs_diff_eq!(4.0 * w1 + 5.0 * w2 + b, score, epsilon = 1e-9);
}

#[test]
fn a_test_file_may_spell_classes_otherwise_or_have_new_ones() {
    let test = "label,x2,x1\n+1.0,5,4\n-1,1,1\n-1,5,4\n7,5,4\n";
    let bench = Bench::with(&[("a.csv", OPENING), ("b.csv", test)]);
    assert_eq!(bench.json("train a.csv --model perceptron --test b.csv")["test_accuracy"], 0.5);
}

#[test]
fn predict_keeps_a_row_for_each_row() {
    let bench = Bench::with(&[
        ("a.csv", OPENING),
        ("b.csv", "x1,x2\n4,5\nNA,1\n1,1\n"),
        ("c.csv", "x1,x2\n1,\n"),
    ]);
    bench.ok("train a.csv --model perceptron --out m");
    assert_eq!(bench.ok("predict m b.csv --scores").out, "prediction,score\n1,2.0\n,\n-1,-3.0\n");
    assert_eq!(bench.ok("predict m b.csv").out, "prediction\n1\n\"\"\n-1\n");
    for model in ["perceptron", "mlp", "svm"] {
        bench.ok(&format!("train a.csv --model {model} --scale --out m"));
        assert_eq!(bench.ok("predict m c.csv --scores").out, "prediction,score\n,\n");
    }
}

#[test]
fn predictions_are_written_beside_their_rows_in_the_sheets_own_style() {
    let query = "name;x1;x2\n=Zoë;4,5;5\n;;\nAl;-1;1\n";
    let bench = Bench::with(&[("a.csv", OPENING), ("b.csv", query)]);
    bench.ok("train a.csv --model perceptron --out m");
    bench.ok("predict m b.csv --scores --out p.csv");
    let written = "\u{feff}name;x1;x2;prediction;score\n'=Zoë;4,5;5;1;3,5\n;;;;\nAl;-1;1;-1;-9,0\n";
    assert_eq!(bench.read("p.csv").unwrap(), written);
    bench.refuses("predict m b.csv --out b.csv", 1, "is kept");
}

#[test]
fn compare_says_when_nothing_is_learnt_and_how_a_rare_class_fares() {
    let rows: String = (0..100).map(|k| format!("{},{}\n", k % 2, u8::from(k >= 90))).collect();
    let printed = Bench::with(&[("a.csv", &rows)]).ok("compare a.csv --only svm").out;
    assert!(
        printed.contains("not clearly better") && printed.contains("0.0% of the rare class \"1\"")
    );
}

#[test]
fn a_label_beside_probabilities_is_their_largest() {
    let bench = Bench::with(&[]);
    for model in ["svm --probability", "mlp --hidden 4 --epochs 3"] {
        bench.ok(&format!("train iris --model {model} --out m"));
        let printed = bench.ok("predict m iris --probabilities").out;
        let rows = cells(&printed);
        assert_eq!((rows.len(), &rows[0][1..]), (151, &["setosa", "versicolor", "virginica"][..]));
        for row in &rows[1..] {
            let p = |class: usize| row[class].parse::<f64>().unwrap();
            assert_abs_diff_eq!(p(1) + p(2) + p(3), 1.0, epsilon = 1e-9);
            assert_eq!(row[0], rows[0][(1..4).max_by(|&a, &b| p(a).total_cmp(&p(b))).unwrap()]);
        }
    }
    bench.ok("train iris --model svm --out m");
    bench.refuses("predict m iris --probabilities", 1, "--probability");
}

#[test]
fn a_label_stays_text_in_a_spreadsheet() {
    let bench = Bench::with(&[("a.csv", "x,label\n-5,=1+1\n0,-ve\n5,+SUM(A1)\n")]);
    bench.ok("train a.csv --model svm --hard --out m");
    assert_eq!(bench.ok("predict m a.csv").out, "prediction\n'=1+1\n-ve\n'+SUM(A1)\n");
}

#[test]
fn a_new_libsvm_feature_has_no_weight_in_a_perceptron() {
    let bench = Bench::with(&[("a.svm", "1 1:1\n-1 1:-1\n"), ("b.svm", "1:1 9:50\n")]);
    bench.ok("train a.svm --model perceptron --scale --out m");
    assert_eq!(bench.ok("predict m b.svm --scores").out, "prediction,score\n1,2.0\n");
}

#[test]
fn class_weights_move_a_contested_point() {
    let bench = Bench::with(&[("a.csv", "x,label\n0,a\n0,a\n0,b\n")]);
    bench.ok("train a.csv --model svm --class-weights b=5 --out m");
    assert_eq!(bench.ok("predict m a.csv").out, "prediction\nb\nb\nb\n");
    bench.refuses("train a.csv --model svm --class-weights c=5", 1, "no class \"c\"");
}

#[test]
fn a_number_taken_for_classes_points_to_regression() {
    let rows: String = (0..600).map(|row| format!("{},{row}.5\n", row % 7)).collect();
    Bench::with(&[("a.csv", &rows)]).refuses("train a.csv --model svm", 1, "--regression");
}

#[test]
fn nothing_is_lost_to_a_failed_fit_or_a_slip_of_out() {
    let bench = Bench::with(&[("a.csv", OPENING), ("b.csv", OPENING), ("data", OPENING)]);
    bench.ok("train a.csv --model perceptron --out m");
    let model = bench.read("m");
    bench.refuses("train moons --model svm --kernel linear --hard --out m", 1, "separable");
    bench.refuses("train a.csv --model svm --out b.csv", 1, "it is kept");
    bench.refuses("train data --model svm --out ./data", 1, "it is kept");
    bench.refuses("train a.csv --model svm --out none/m", 1, "folder");
    bench.refuses("plot m a.csv --out a.csv", 2, ".svg");
    assert_eq!(bench.read("m"), model);
    assert!(["a.csv", "b.csv", "data"].iter().all(|name| bench.read(name).unwrap() == OPENING));
}

#[test]
fn bad_usage_exits_with_2_and_bad_values_with_1() {
    let bench = Bench::with(&[]);
    for (flags, status, cause) in [
        ("--model perceptron --kernel rbf", 2, "--model svm"),
        ("--model svm --epochs 3", 2, "--epochs"),
        ("--model svm --hard --c 2", 2, "--hard"),
        ("--model svm --epsilon 1", 2, "--regression"),
        ("--model mlp --momentum 0.5", 2, "sgd"),
        ("--model svm --c -1", 1, "positive"),
        ("--model svm --sigma 0", 1, "positive"),
        ("--model mlp --hidden 0", 1, "hidden"),
        ("--model svm --label species", 1, "\"sepal_length\""),
    ] {
        bench.refuses(&format!("train iris {flags}"), status, cause);
    }
    bench.refuses("train irs --model svm", 1, "iris, wine");
}

#[test]
fn the_model_does_not_depend_on_the_threads() {
    let bench = Bench::with(&[]);
    bench.ok("train iris --model svm --threads 1 --out one");
    bench.ok("train iris --model svm --threads 3 --out three");
    assert_eq!(bench.read("one"), bench.read("three"));
}

#[test]
fn compare_shows_that_only_some_models_can_learn_xor() {
    let report = Bench::with(&[]).json("compare xor --only perceptron,svm --folds 3");
    let mean = |name: &str| {
        let models = report["models"].as_array().unwrap();
        models.iter().find(|model| model["model"] == name).unwrap()["mean"].as_f64().unwrap()
    };
    assert!(mean("perceptron") < 0.8 && mean("SVM, linear") < 0.8 && mean("SVM, RBF") > 0.95);
}

#[test]
fn compare_takes_a_class_of_one_row_and_suggests_a_command_that_runs() {
    let bench = Bench::with(&[("a.csv", "y,x\na,1\na,2\na,3\nb,7\nb,8\nb,9\nc,20\n")]);
    let printed = bench.ok("compare a.csv --label y --folds 3").out;
    assert_eq!(printed.matches("% ± ").count(), 6, "{printed}");
    bench.ok(printed.lines().last().unwrap().split_once("lab ").unwrap().1);
    assert!(bench.ok("predict model.json a.csv").out.starts_with("prediction\na\n"));
}

#[test]
fn tune_agrees_with_compare_on_the_same_folds_and_saves_its_best() {
    let bench = Bench::with(&[]);
    let tuned = bench.json("tune iris --c 1,0.001 --gamma 0.25,100 --out m");
    let compared = bench.json("compare iris --only svm");
    assert_eq!(compared["models"][2]["model"], "SVM, RBF");
    assert_eq!(tuned["mean"][0][1], compared["models"][2]["mean"]);
    assert_eq!((&tuned["best"]["c"], &tuned["best"]["gamma"]), (&1.0.into(), &0.25.into()));
    assert!(bench.read("m").unwrap().contains("\"rbf\":{\"gamma\":0.25}"));
}

#[test]
fn on_many_rows_tune_stops_raising_c_when_that_stops_helping() {
    let rows: String = (0..2000).map(|k| format!("{},{}\n", k % 2 * 50 + k % 7, k % 2)).collect();
    let tuned = Bench::with(&[("a.csv", &rows)]).json("tune a.csv --gamma 1 --folds 2");
    assert_eq!(tuned["mean"], serde_json::json!([[1.0, 1.0, null, null, null]]));
}

#[test]
fn tune_takes_a_regression_in_its_own_units() {
    for unit in [1e-6, 1e6] {
        let rows: String = (0..40).map(|x| format!("{x},{}\n", unit * f64::from(x))).collect();
        let tuned =
            Bench::with(&[("a.csv", &rows)]).json("tune a.csv --regression --kernel linear");
        assert!(tuned["best"]["mean"].as_f64().unwrap() > 0.98, "{tuned}");
    }
}

#[test]
fn a_large_svms_training_accuracy_is_that_of_predicting_every_row() {
    // Three classes in a line, which overlap where a row is moved by the second term.
    let x = |row: usize| (row % 3 * 1000 + row * 7919 % 1040) as f64 / 100.0;
    let rows: String = (0..2100).map(|row| format!("{},{}\n", x(row), row % 3)).collect();
    let bench = Bench::with(&[("a.csv", &rows)]);
    for flags in ["", "--class-weights 1=0.2"] {
        let report =
            bench.json(&format!("train a.csv --test a.csv --model svm --kernel linear {flags}"));
        assert_eq!(report["train_accuracy"], report["test_accuracy"]);
        assert!(report["train_accuracy"].as_f64().unwrap() < 0.995);
    }
}

#[test]
fn the_books_two_projects_go_as_it_says() {
    let bench = Bench::with(&[
        ("seedlings.csv", include_str!("../../../../book/src/practice/seedlings.csv")),
        ("aside.csv", include_str!("../../../../book/src/practice/seedlings-aside.csv")),
        ("messages.csv", include_str!("../../../../book/src/practice/messages.csv")),
        (
            "plants.csv",
            "soil;temperature;water (ml);lamp hours\nloam;21,5;500;10\nsand;31;150;12\n",
        ),
        ("new.csv", "text\nClaim your free prize today\nAre you free for lunch?\nZebras\n"),
    ]);
    let project = include_str!("../../../../book/src/practice/project.md");
    let tuned = bench.ok("tune seedlings.csv --c 100,1000 --gamma 0.0039 --out m");
    let best = tuned.out.lines().find(|line| line.starts_with("Best")).unwrap();
    for line in tuned.err.lines().take(6).chain([best]) {
        assert!(project.contains(line), "{line}");
    }
    bench.ok("plot m aside.csv --kind confusion --out p.svg");
    assert!(bench.read("p.svg").unwrap().contains("95.0% of 40 rows"));
    assert_eq!(bench.ok("predict m plants.csv").out, "prediction\nthrived\nwilted\n");

    let text = include_str!("../../../../book/src/practice/text.md");
    let report =
        bench.ok("train messages.csv --words text --model svm --kernel linear --out m").out;
    assert!(text.contains(report.lines().next().unwrap()));
    assert!(report.lines().any(|line| line.starts_with("largest") && line.ends_with("text=your")));
    assert_eq!(bench.ok("predict m new.csv").out, "prediction\nspam\nnormal\nspam\n");
}
