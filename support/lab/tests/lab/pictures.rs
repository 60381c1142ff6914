//! What each kind of plot shows.

use crate::Bench;

fn plot(bench: &Bench, train: &str, plot: &str) -> String {
    bench.ok(&format!("train {train} --out m"));
    bench.ok(&format!("plot m {plot} --out p.svg"));
    bench.read("p.svg").unwrap()
}

#[test]
fn every_kind_says_what_it_shows() {
    let bench = Bench::with(&[("line.csv", "x,y\n0,1\n1,3\n2,5\n")]);
    let (perceptron, mlp) =
        ("iris --model perceptron --epochs 3", "--model mlp --hidden 3 --epochs 3");
    for (train, kind, words) in [
        (perceptron, "iris", "principal component 1 (92% of the variance)"),
        (perceptron, "iris --columns petal_length,petal_width", "other features at their means"),
        (perceptron, "--kind loss", "mistakes"),
        (perceptron, "iris --kind importance", "petal_length"),
        ("iris --model svm", "iris --kind confusion", "\n50\n"),
        (&format!("moons {mlp} --early-stopping"), "--kind loss", "held-out rows"),
        (&format!("diabetes {mlp}"), "diabetes", "predicted target"),
        ("line.csv --model svm --regression", "line.csv", "prediction"),
    ] {
        assert!(plot(&bench, train, kind).contains(words), "{train}; {kind}");
    }
    bench.refuses("plot m line.csv --kind regions --out p.svg", 1, "--kind fit");
    bench.ok("tune iris --c 1,10 --gamma 0.125 --plot p.svg");
    assert!(bench.read("p.svg").unwrap().contains("0.125"));
}

#[test]
fn the_columns_that_decide_the_class_are_suggested_as_axes() {
    let row = |k: usize| format!("{},{},{},{}\n", k % 7, k % 5, k % 3, u8::from(k % 7 + k % 3 > 4));
    let bench =
        Bench::with(&[("a.csv", &format!("a,b,c,y\n{}", (0..105).map(row).collect::<String>()))]);
    bench.ok("train a.csv --model svm --out m");
    assert!(bench.ok("plot m a.csv --out p.svg").err.contains("--columns \"a,c\""));
}

#[test]
fn each_support_vector_is_ringed() {
    let bench = Bench::with(&[("a.csv", "x1,x2,label\n3,3,1\n4,5,1\n1,1,-1\n1,2,-1\n")]);
    let svg = plot(&bench, "a.csv --model svm --kernel linear --hard", "a.csv");
    let rings =
        svg.lines().filter(|line| line.starts_with("<circle") && line.contains("fill=\"none\""));
    assert_eq!(rings.count(), 3, "two support vectors, and one ring in the legend");
}

#[test]
fn names_stay_text_and_odd_ranges_are_drawn() {
    let data = "<b>&x\u{1b},label\n1700000000,<script>\n1700000001,]]>\n";
    let bench = Bench::with(&[("a.csv", data), ("flat.csv", "x,y,z,label\n1,1,1,a\n1,1,1,b\n")]);
    let svg = plot(&bench, "a.csv --model svm --header yes", "a.csv --header yes");
    assert!(svg.contains("&lt;script&gt;") && svg.contains("&lt;b&gt;&amp;x"));
    assert!(!svg.contains("<script>") && !svg.contains('\u{1b}'));
    assert!(!plot(&bench, "flat.csv --model svm", "flat.csv").contains("NaN"));
}
