//! The feedback pages and the class report.

use std::collections::{BTreeMap, BTreeSet};

use super::folder::FEEDBACK;
use super::mark::{Mark, Standing, rounded};
use super::{Class, Graded};
use crate::rig::Outcome;

/// Markup. Any other text is escaped on its way in.
struct Html(String);

impl<T: std::fmt::Display> From<T> for Html {
    fn from(text: T) -> Self {
        Self(
            text.to_string()
                .replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;")
                .replace('"', "&quot;"),
        )
    }
}

fn tag(name: &str, content: impl Into<Html>) -> Html {
    Html(format!("<{name}>{}</{name}>\n", content.into().0))
}

fn join(parts: impl IntoIterator<Item = Html>) -> Html {
    Html(parts.into_iter().map(|part| part.0).collect())
}

fn table<const N: usize>(headings: [&str; N], rows: impl IntoIterator<Item = [Html; N]>) -> Html {
    let rows: Vec<_> =
        rows.into_iter().map(|row| tag("tr", join(row.map(|cell| tag("td", cell))))).collect();
    if rows.is_empty() {
        return tag("p", "None.");
    }
    tag("table", join([tag("tr", join(headings.map(|heading| tag("th", heading)))), join(rows)]))
}

fn page(title: &str, body: impl IntoIterator<Item = Html>) -> String {
    let head = include_str!("../../../templates/head.html");
    format!("{head}{}", join([tag("title", title), tag("h1", title), join(body)]).0)
}

/// Returns each student's feedback file, with a name that is safe and distinct on any system.
pub fn feedback_files(class: &Class) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let file = |student: &Graded| {
        let is_safe =
            |c: char| c.is_ascii_alphanumeric() || c == '-' || !c.is_ascii() && !c.is_control();
        let name: String = student
            .submission
            .student
            .chars()
            .take(50)
            .map(|c| if is_safe(c) { c } else { '_' })
            .collect();
        let mut names =
            (1..).map(|number| if number == 1 { name.clone() } else { format!("{name}-{number}") });
        let name = names
            .find(|name| !name.is_empty() && taken.insert(name.to_lowercase()))
            .unwrap_or_default();
        format!("{FEEDBACK}/{name}.html")
    };
    class.students.iter().map(file).collect()
}

/// Returns the page for one student.
pub fn feedback(class: &Class, student: &Graded) -> String {
    let mut body =
        vec![tag("p", format!("Total: {} of {}", class.total(student), class.maximum()))];
    body.extend(student.submission.notes.iter().map(|note| tag("p", note)));
    for (exercise, mark) in class.exercises.iter().zip(&student.marks) {
        body.push(tag(
            "h2",
            format!("{}: {} of {}", exercise.id, mark.score(exercise.points), exercise.points),
        ));
        body.push(tag("pre", mark.feedback()));
    }
    page(&format!("{}: {}", class.title, student.submission.student), body)
}

/// Returns the page for the instructor.
pub fn report(class: &Class) -> String {
    let size = class.students.len();
    let share =
        |count: usize| Html::from(format!("{count} ({:.0}%)", 100.0 * count as f64 / size as f64));
    let (mut exercises, mut mistakes, mut failures) =
        (Vec::new(), BTreeMap::new(), BTreeMap::new());
    for (column, exercise) in class.exercises.iter().enumerate() {
        let marks: Vec<_> = class.students.iter().map(|student| &student.marks[column]).collect();
        let count =
            |keep: &dyn Fn(&Mark) -> bool| share(marks.iter().filter(|mark| keep(mark)).count());
        let mean = marks.iter().map(|mark| mark.score(exercise.points)).sum::<f64>() / size as f64;
        exercises.push([
            Html::from(&exercise.id),
            count(&Mark::is_full),
            format!("{} of {}", rounded(mean), exercise.points).into(),
            count(&|mark| mark.standing == Standing::Missing),
            count(&|mark| mark.standing == Standing::Broken),
        ]);
        for mark in marks {
            let diagnoses: BTreeSet<_> =
                mark.tests.iter().filter_map(|result| result.diagnosis.as_ref()).collect();
            for diagnosis in diagnoses {
                *mistakes.entry((&exercise.id, diagnosis)).or_insert(0) += 1;
            }
            let public =
                mark.tests.iter().map(|result| (&result.test, result.outcome == Outcome::Passed));
            for (test, _) in public
                .chain(mark.hidden.iter().map(|(test, passed)| (test, *passed)))
                .filter(|(_, passed)| !passed)
            {
                *failures.entry((&exercise.id, test)).or_insert(0) += 1;
            }
        }
    }
    let commonest = |counts: BTreeMap<(&String, &String), usize>| {
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        counts
            .into_iter()
            .map(|((id, what), count)| [share(count), id.into(), what.into()])
            .collect::<Vec<_>>()
    };
    let notes = class.students.iter().flat_map(|student| {
        student
            .notes(&class.exercises)
            .into_iter()
            .map(|note| [Html::from(&student.submission.student), note.into()])
    });
    let students = class.students.iter().zip(feedback_files(class)).map(|(student, file)| {
        let (file, name) = (Html::from(file).0, Html::from(&student.submission.student).0);
        let late = if student.submission.is_late { " (late)" } else { "" };
        [Html(format!("<a href=\"{file}\">{name}</a>{late}")), class.total(student).into()]
    });
    let body = [
        tag(
            "p",
            format!(
                "{size} submissions, out of {} points, under seed {}.",
                class.maximum(),
                class.seed
            ),
        ),
        tag("h2", "To look at"),
        table(["Student", "Note"], notes),
        tag("h2", "Exercises"),
        table(["Exercise", "Full marks", "Mean", "Not written", "Does not compile"], exercises),
        tag("h2", "Commonest mistakes"),
        table(["Students", "Exercise", "Diagnosis"], commonest(mistakes)),
        tag("h2", "Properties that fail most"),
        table(["Students", "Exercise", "Test"], commonest(failures)),
        tag("h2", "Students"),
        table(["Student", "Total"], students),
    ];
    page(&format!("{}: the class", class.title), body)
}
