//! A file as people save it reads like a clean one, or is refused with its place and cause.

use datasets::files::{Decimal, Dialect, Result, Roles, Rows, Schema, Source, Want};
use proptest::prelude::*;

const CLEAN: &str =
    "width,colour,mass,label\n1.5,red,1200.5,yes\n-2.25,blå,30,no\n3,red,4000,yes\n";

fn learn(name: &str, bytes: impl AsRef<[u8]>) -> Result<(Schema, Rows)> {
    Source::from_bytes(name, bytes.as_ref()).learn(Dialect::default(), &Roles::default())
}

fn query(name: &str, training: &str, text: &str) -> Result<Rows> {
    let schema = learn(name, training)?.0;
    Source::from_bytes(name, text.as_bytes()).read(
        Dialect::default(),
        &schema,
        Want::Features,
        false,
    )
}

fn numbers(rows: &Rows) -> Vec<f64> {
    rows.x.to_dense().unwrap().iter().copied().collect()
}

#[test]
fn a_clean_table_has_its_numbers_and_one_feature_for_each_category() {
    let (schema, rows) = learn("a.csv", CLEAN).unwrap();
    assert_eq!(schema.feature_names(), ["width", "colour=blå", "colour=red", "mass"]);
    assert_eq!(numbers(&rows)[..8], [1.5, 0.0, 1.0, 1200.5, -2.25, 1.0, 0.0, 30.0]);
    assert_eq!(rows.labels, ["yes", "no", "yes"]);
}

#[test]
fn every_way_to_save_a_table_reads_the_same() {
    let each_line = |edit: &dyn Fn(usize, &str) -> String| -> String {
        CLEAN.lines().enumerate().map(|(at, line)| edit(at, line) + "\n").collect()
    };
    let numbered = |first: &'static str| {
        each_line(&|at, line| {
            if at == 0 { format!("{first}{line}") } else { format!("{at},{line}") }
        })
    };
    let european = CLEAN.replace(',', ";").replace('.', ",");
    let texts = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " , "),
        CLEAN.replace('\n', ",\n \n,,,,\n"),
        CLEAN.replace('å', "a\u{30a}").replace('-', "−"),
        CLEAN.replace("1200.5", "\"$1,200.50\"").replace("4000", "\"4,000\""),
        CLEAN.replace("label", "Class"),
        CLEAN.split_once('\n').unwrap().1.to_owned(),
        european.replace("1200", "1.200").replace("4000", "4.000"),
        format!("sep=;\n{european}"),
        format!("\u{feff}Results, March;;;\n\n{european}"),
        format!("Exported,2024,,\nBy,me,,\n{CLEAN}"),
        format!("Run,by,me,today\n\n{}", CLEAN.replace("label", "answer")),
        format!("size,,weight,\n{CLEAN}"),
        format!("{CLEAN}Total,,5230.5,\nAverage:,,1743.5,\n"),
        CLEAN.replace("1200.5", "1200.5\u{a0}€"),
        format!("```csv\n{CLEAN}```\n"),
        format!("{CLEAN}4,red,NA,no\n5,,6,no\n6,red,7,\n"),
        each_line(&|_, line| format!("\"{}\"", line.replace(',', "\", \""))),
        numbered(","),
        numbered("\"\","),
        numbered("Unnamed: 0,"),
        numbered("ID,"),
        numbered("Customer ID,"),
        numbered("PassengerId,"),
        each_line(&|at, line| {
            if at == 0 { format!("day,{line}") } else { format!("2024-03-0{},{line}", at / 2 + 1) }
        }),
        numbered(""),
    ];
    let utf16 = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let clean = learn("a.csv", CLEAN).unwrap().1;
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let text = String::from_utf8_lossy(&bytes);
        let rows = learn("a.csv", &bytes).unwrap_or_else(|error| panic!("{error}\n{text}")).1;
        assert_eq!((&rows.x, &rows.labels), (&clean.x, &clean.labels), "{text}");
    }
}

#[test]
fn excels_legacy_encoding_is_decoded() {
    let (schema, rows) = learn("a.csv", b"L\xe4nge;Klasse\n1,5;gro\xdf\n2;sch\xf6n\n").unwrap();
    assert_eq!(schema.feature_names(), ["Länge"]);
    assert_eq!(rows.labels, ["groß", "schön"]);
}

#[test]
fn a_table_of_text_alone_keeps_its_first_row_only_if_that_is_data() {
    let body = "red,big,a\nblue,big,b\nred,small,a\n";
    assert_eq!(learn("a.csv", body).unwrap().1.x.rows(), 3);
    assert_eq!(learn("a.csv", format!("colour,size,kind\n{body}")).unwrap().1.x.rows(), 3);
}

#[test]
fn a_header_may_be_years_or_the_numbers_that_pandas_gives() {
    let rows = "1.5,2,3,0\n4.5,5,6,1\n7.5,8,9,0\n";
    for (first, count) in [("0,1,2,3", 3), ("2019,2020,2021,2022", 3), ("0,1,2,1", 4)] {
        assert_eq!(
            learn("a.csv", format!("{first}\n{rows}")).unwrap().1.x.rows(),
            count,
            "{first}"
        );
    }
}

#[test]
fn a_fault_is_refused_with_its_line_and_cause() {
    for (name, text, line, cause) in [
        ("a.csv", "x,y\r\n\r\n1,a\r\n2.O,b\r\n3,a\r\n", Some(4), "\"2.O\" in column \"x\""),
        ("a.csv", "3,3.O,1\n4,5,1\n1,1,0\n", Some(1), "\"3.O\""),
        ("a.csv", "x,y\nten,a\n1,b\n2,a\n", Some(2), "\"ten\""),
        ("a.csv", "x,y\n1,a\ninf,b\n", Some(3), "not a finite number"),
        ("a.csv", "x,y\n1,a\n2,b,c\n3,a\n4,b\n5,a\n", Some(3), "has 3 cells"),
        ("a.csv", "x,z,y\n1,1,a\n2,b\n3,1,a\n4,1,b\n", Some(3), "has 2 cells"),
        ("a.csv", "x,y\n1,a\n2,\"b\n3,a\n", Some(3), "quotation mark"),
        ("a.csv", "x,y\n\"1,234\",a\n5,b\n", Some(2), "--decimal"),
        ("a.csv", "x;y\n1.5;a\n2.5;b\n3,5;a\n", Some(4), "decimal mark"),
        ("a.csv", "x,y\n1,5,a\n1,7,b\n1,2,a\n", Some(1), "semicolons"),
        ("a.csv", "x,label\ncm,\n1,a\n2,b\n", Some(2), "\"cm\""),
        ("a.csv", "x,class,target\n1,a,b\n", None, "--label"),
        ("a.csv", "x,label\n", None, "no rows"),
        ("a.csv", " \n", None, "empty"),
        ("a.csv", "x y\n1 2\n3 4\n", None, "separate columns"),
        ("a.xlsx", "PK\u{3}\u{4}", None, "as CSV"),
        ("a.svm", "1 1:1\n\n2 1:1 1:2\n", Some(3), "given twice"),
        ("a.svm", "1 1:1\n1:2\n", Some(2), "no label"),
        ("a.svm", "1,2 1:1\n", Some(1), "one label"),
        ("a.svm", "1 1:1\nnan 1:2\n", Some(2), "finite"),
        ("a.svm", "1 99999999999:1\n", Some(1), "limit"),
    ] {
        let error = learn(name, text).expect_err(text);
        assert!(error.line == line && error.cause.contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn the_user_settles_an_ambiguous_number() {
    for (decimal, value) in [(Decimal::Point, 1234.0), (Decimal::Comma, 1.234)] {
        let dialect = Dialect { decimal: Some(decimal), header: None };
        let source = Source::from_bytes("a.csv", b"x;y\n1,234;a\n5;b\n");
        assert_eq!(numbers(&source.learn(dialect, &Roles::default()).unwrap().1), [value, 5.0]);
    }
}

#[test]
fn a_table_past_the_limits_is_refused() {
    let wide = "1,".repeat(datasets::files::MOST_COLUMNS) + "a\n";
    assert!(learn("a.csv", wide).unwrap_err().cause.contains("limit"));
}

#[test]
fn columns_of_names_or_of_gaps_are_left_out_with_a_notice() {
    let notes = ["late", "", "", "ill", "", ""];
    let row = |at: usize| format!("person {at},{},{},{}\n", at * at, notes[at % 6], at % 2);
    let text = format!("name,size,notes,y\n{}", (0..12).map(row).collect::<String>());
    let (schema, rows) = learn("a.csv", text).unwrap();
    assert_eq!((schema.feature_names(), rows.x.rows()), (vec!["size".to_owned()], 12));
    assert!(rows.notices.iter().all(|notice| notice.starts_with("left out column")));
    assert_eq!(rows.notices.len(), 2);
}

#[test]
fn a_last_row_of_sums_is_skipped_whatever_it_is_called() {
    let rows: String = (1..=12).map(|k| format!("{},{},{}\n", k % 5, 10 * k % 70, k % 2)).collect();
    let count = |last: &str| learn("a.csv", format!("a,b,y\n{rows}{last}\n")).unwrap().1.x.rows();
    assert_eq!(["23,360,6", "Razem,360,", "4,360,1"].map(count), [12, 12, 13]);
}

#[test]
fn totals_are_skipped_among_the_rows_and_above_other_statistics_and_notes() {
    let (north, south) = ("a,1,10\nb,2,20\nc,6,60\n", "d,4,40\ne,7,70\n");
    let clean = learn("a.csv", format!("id,x,y\n{north}{south}")).unwrap().1;
    for (middle, foot) in [
        ("", "Total,20,200\n,,\nSource: the office,,\n"),
        ("", "Mean,4,40\nSD,2.5,25\nn,5,5\n"),
        ("", "Average,4,40\nHighest,7,70\nLowest,1,10\n"),
        ("", "Class average,4,40\n"),
        ("Subtotal,9,90\n", "Subtotal,11,110\nTotal,20,200\n"),
        ("North Total,9,90\n", "South Total,11,110\nGrand Total,20,200\n"),
    ] {
        let rows = learn("a.csv", format!("id,x,y\n{north}{middle}{south}{foot}")).unwrap().1;
        assert_eq!((&rows.x, &rows.labels), (&clean.x, &clean.labels), "{foot}");
        assert_eq!(rows.kept[3], middle.is_empty(), "a subtotal keeps its place");
    }
    for last in ["Max,5,20", "Total Fitness,5,20"] {
        assert_eq!(learn("a.csv", format!("id,x,y\n{north}{last}\n")).unwrap().1.x.rows(), 4);
    }
    let rated = "rating,x,y\ngood,1,a\npoor,3,b\naverage,2,a\ngood,5,a\naverage,8,b\npoor,1,a\n";
    assert_eq!(learn("a.csv", rated).unwrap().1.x.rows(), 6, "2 is a mean by chance");
}

#[test]
fn a_number_that_has_lost_its_percent_sign_is_refused() {
    let training = "rate,y\n10%,a\n0.2,b\n90%,a\n0,b\n";
    assert_eq!(numbers(&query("a.csv", training, "rate\n1.5\n500%\n").unwrap()), [1.5, 5.0]);
    assert_eq!(query("a.csv", training, "rate\n0.1\n10\n").unwrap_err().line, Some(3));
    assert_eq!(learn("a.csv", format!("{training}15,a\n")).unwrap_err().line, Some(6));
}

#[test]
fn a_column_of_ticks_is_one_or_zero() {
    let rows = learn("a.csv", "member,y\nx,a\n,b\n,b\nx,a\n,b\n").unwrap().1;
    assert_eq!(numbers(&rows), [1.0, 0.0, 0.0, 1.0, 0.0]);
    assert_eq!(rows.notices.len(), 1, "{:?}", rows.notices);
}

#[test]
fn a_name_with_a_comma_is_found_in_a_list() {
    let source = Source::from_bytes("a.csv", b"a,\"good, overall\",b,y\n1,2,3,p\n4,5,6,q\n");
    let ignore = "good, overall,b".split(',').map(String::from).collect();
    let schema = source.learn(Dialect::default(), &Roles { ignore, ..Roles::default() }).unwrap().0;
    assert_eq!(schema.feature_names(), ["a"]);
}

#[test]
fn amounts_of_money_are_no_classes() {
    let rows: String = (0..30).map(|k| format!("{},${k}.50\n", k % 7)).collect();
    let (schema, rows) = learn("a.csv", format!("x,y\n{rows}3,n.d.\n")).unwrap();
    let error = lab::Data::from_rows(rows, schema).unwrap_err();
    assert!(error.to_string().contains("--regression"));
}

#[test]
fn a_category_called_average_is_no_row_of_totals() {
    let text = "quality,label\ngood,a\naverage,b\ngood,b\naverage,a\n";
    assert_eq!(learn("a.csv", text).unwrap().1.x.rows(), 4);
    assert_eq!(query("a.csv", text, "quality\ngood\naverage\n").unwrap().x.rows(), 2);
}

#[test]
fn rising_numbers_are_left_out_only_under_the_name_of_a_counter() {
    let rows: String =
        (0..30).map(|k| format!("{},{},{},{}\n", 3 * k, 1990 + k, k % 7, k % 2)).collect();
    let (schema, rows) = learn("a.csv", format!("Nr.,year,paid,y\n{rows}")).unwrap();
    assert_eq!(schema.feature_names(), ["year", "paid"]);
    assert!(rows.notices[1].contains("--ignore \"year\""));
}

#[test]
fn dollars_settle_a_thousands_mark() {
    assert_eq!(numbers(&learn("a.csv", "x,y\n\"$1,234\",a\n$5,b\n").unwrap().1), [1234.0, 5.0]);
}

#[test]
fn a_missing_number_is_filled_with_the_mean_and_a_category_with_none() {
    let source = Source::from_bytes("a.csv", b"x,c,y\n1,p,a\n,q,b\n5,,a\n3,p,\n");
    let roles = Roles { fill: true, ..Roles::default() };
    let rows = source.learn(Dialect::default(), &roles).unwrap().1;
    assert_eq!(numbers(&rows), [1.0, 1.0, 0.0, 3.0, 0.0, 1.0, 5.0, 0.0, 0.0]);
}

#[test]
fn a_file_that_is_read_in_parts_keeps_its_order_its_lines_and_its_quoted_cells() {
    for note in ["x".repeat(300), format!("\"{}\"", "two\nlines".repeat(40))] {
        let row = |k: usize| format!("{},{note},{}\n{}", k * 7 % 1000, k % 2, ",,\n".repeat(k % 2));
        let text = format!("size,note,y\n{}", (0..5000).map(row).collect::<String>());
        let (schema, rows) = learn("a.csv", &text).unwrap();
        assert_eq!(schema.feature_names(), ["size"]);
        assert!(numbers(&rows).into_iter().eq((0..5000).map(|k| f64::from(k * 7 % 1000))));
        assert_eq!(rows.kept.len(), 7499);
        let fault = learn("a.csv", format!("{text}oops,x,1\n3,x,1\n")).unwrap_err();
        assert_eq!(fault.line, Some(text.lines().count() + 1));
    }
}

#[test]
fn a_query_is_matched_by_name_or_else_by_position() {
    for text in [
        "MASS,extra,Colour,width\n7,x,red,2.5\n",
        "2.5,red,7\n",
        "width,colour,mass\n２．５,Red.,7\n",
        "2.5,red,7,yes\n",
        "width;colour;mass;label\n2,5;red;7;\n",
    ] {
        assert_eq!(numbers(&query("a.csv", CLEAN, text).unwrap()), [2.5, 0.0, 1.0, 7.0], "{text}");
    }
    let lacking = query("a.csv", CLEAN, "width,colour\n1,red\n").unwrap_err();
    assert!(lacking.cause.contains("no column \"mass\""));
}

#[test]
fn a_query_of_one_column_may_have_decimal_commas() {
    let rows = query("a.csv", "x;y\n0,5;a\n2;b\n", "x\n1,5\n2,125\n").unwrap();
    assert_eq!(numbers(&rows), [1.5, 2.125]);
}

#[test]
fn a_query_keeps_count_of_incomplete_rows_and_notes_new_categories() {
    let rows = query("a.csv", CLEAN, "width,colour,mass\nNA,red,1\n1,pink,2\n").unwrap();
    assert_eq!((numbers(&rows), rows.kept), (vec![1.0, 0.0, 0.0, 2.0], vec![false, true]));
    assert!(rows.notices[0].contains("1 in \"width\"") && rows.notices[1].contains("line 2"));
    assert!(rows.notices[2].contains("pink"));
}

#[test]
fn a_libsvm_index_means_in_a_query_what_it_meant_in_training() {
    let from_zero = query("a.svm", "1 0:1 1:1\n2 2:1\n", "1 1:5\n").unwrap();
    assert_eq!(numbers(&from_zero), [0.0, 5.0, 0.0]);
    let from_one = query("a.svm", "1 2:1 1:1\n2 qid:3 2:1\n", "0:7 1:5\n").unwrap();
    assert_eq!(numbers(&from_one), [5.0, 0.0, 7.0]);
}

#[test]
fn a_libsvm_file_is_known_by_its_contents() {
    let (schema, rows) = learn("letter.scale", "# note\n+1\n-1 2:0.5\n").unwrap();
    assert_eq!((schema.features(), numbers(&rows)), (2, vec![0.0, 0.0, 0.0, 0.5]));
}

#[test]
fn words_are_counted_and_each_row_has_length_one() {
    let roles = Roles { words: vec!["text".into()], ..Roles::default() };
    let source =
        Source::from_bytes("a.csv", b"kind,text\na,\"Go, go GO stop stop stop stop\"\nb,go\n");
    let (schema, rows) = source.learn(Dialect::default(), &roles).unwrap();
    assert_eq!(schema.feature_names(), ["text=go", "text=stop"]);
    assert_eq!((numbers(&rows), rows.x.as_sparse().is_some()), (vec![0.6, 0.8, 1.0, 0.0], true));
}

/// Text made of the pieces that the readers care about.
fn rubble() -> impl Strategy<Value = String> {
    let pieces =
        "1|0|2.5|1,234|-|e9|,|,|;|\t|\n|\n|\r|\"|:| |#|NA|inf|label|x|é|€|%|(|)|sep=|```|\0";
    let piece = proptest::sample::select(pieces.split('|').collect::<Vec<_>>());
    proptest::collection::vec(piece, 0..60).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn no_text_makes_a_reader_panic_or_lose_count(text in rubble()) {
        for (name, training) in [("a.csv", CLEAN), ("a.svm", "1 1:1\n2 2:1\n"), ("a", "x,y\n1,2\n")] {
            if let Ok((schema, rows)) = learn(name, &text) {
                prop_assert!(schema.is_sound());
                prop_assert_eq!((rows.x.rows(), rows.x.columns()), (rows.labels.len(), schema.features()));
            }
            if let Ok(rows) = query(name, training, &text) {
                prop_assert_eq!(rows.x.rows(), rows.kept.iter().filter(|&&kept| kept).count());
            }
        }
    }

    #[test]
    fn any_bytes_are_read_or_refused_by_name(bytes in proptest::collection::vec(any::<u8>(), 0..80)) {
        prop_assert!(learn("a", &bytes).err().is_none_or(|error| error.file == "a"));
    }

    #[test]
    fn a_table_of_numbers_keeps_every_digit(
        values in proptest::collection::vec([proptest::num::f64::NORMAL, proptest::num::f64::NORMAL], 2..6),
        european: bool,
    ) {
        let text: String = values.iter().map(|[a, b]| format!("{a:e},{b:e},yes\n")).collect();
        let text = if european { text.replace(',', ";").replace('.', ",") } else { text };
        prop_assert_eq!(numbers(&learn("a.csv", text).unwrap().1), values.concat());
    }
}
