//! The spreadsheets: `grades.csv`, and the platform's own sheet filled in.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::mark::rounded;
use super::{Class, Graded};
use crate::words::{counted, say};

/// Returns `grades.csv`.
pub fn grades(class: &Class) -> Result<Vec<u8>> {
    let heading = ["student", "total", "max"]
        .into_iter()
        .chain(class.exercises.iter().map(|e| e.id.as_str()));
    let mut rows = vec![heading.map(String::from).collect()];
    for student in &class.students {
        let numbers =
            [class.total(student), class.maximum()].into_iter().chain(class.scores(student));
        rows.push(
            [student.submission.student.clone()]
                .into_iter()
                .chain(numbers.map(|n| n.to_string()))
                .collect(),
        );
    }
    write(&rows, b',', "")
}

fn write(rows: &[Vec<String>], separator: u8, start: &str) -> Result<Vec<u8>> {
    let mut csv =
        csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer(Vec::from(start));
    rows.iter().try_for_each(|row| csv.write_record(row.iter().map(|cell| inert(cell))))?;
    Ok(csv.into_inner()?)
}

/// Keeps a spreadsheet from taking `cell` for a formula.
fn inert(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@'])
        && cell != "-"
        && number(cell).is_none();
    if is_formula { format!("'{cell}") } else { cell.to_owned() }
}

fn number(cell: &str) -> Option<f64> {
    cell.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// A Canvas gradebook or a Moodle grading worksheet.
pub struct Sheet {
    rows: Vec<Vec<String>>,
    separator: u8,
    has_byte_order_mark: bool,
    is_canvas: bool,
    /// The column to fill in.
    column: usize,
}

impl Sheet {
    /// Reads the sheet, and finds the column with the given `heading`, or that of the assignment `title`.
    pub fn read(path: &Path, heading: Option<&str>, title: &str) -> Result<Self> {
        let text = std::fs::read_to_string(path).map_err(anyhow::Error::from);
        text.and_then(|text| Self::parse(&text, heading, title))
            .with_context(|| format!("cannot use the sheet {}", path.display()))
    }

    fn parse(text: &str, heading: Option<&str>, title: &str) -> Result<Self> {
        // The first heading, `Student` or `Identifier`, holds no separator in any language.
        let separator =
            text.bytes().find(|byte| b",;\t".contains(byte)).context("it is not a CSV file")?;
        let mut csv = csv::ReaderBuilder::new();
        let mut csv =
            csv.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
        let rows = csv.deserialize().collect::<Result<Vec<Vec<String>>, _>>()?;
        ensure!(rows.len() > 1, "it lists no students");

        // In some languages Moodle has an `ID` too, but as its first column.
        let is_canvas = rows[0].iter().skip(1).any(|cell| cell == "ID");
        let wanted = heading.unwrap_or(if is_canvas { title } else { "Grade" });
        // Canvas heads an assignment's column `Title (id)`.
        let assignment = |cell: &str| {
            let (title, id) = cell.strip_suffix(')')?.rsplit_once(" (")?;
            number(id).map(|_| title.to_owned())
        };
        let columns = |keep: &dyn Fn(&str) -> bool| {
            (0..rows[0].len()).filter(|&at| keep(&rows[0][at])).collect::<Vec<_>>()
        };
        let is_wanted = |text: &str| text.trim().to_lowercase() == wanted.trim().to_lowercase();
        let mut found =
            columns(&|cell| is_wanted(cell) || assignment(cell).is_some_and(|it| is_wanted(&it)));
        if found.is_empty() && heading.is_none() {
            // A gradebook's only assignment must be the one, unless it has marks already.
            found = columns(&|cell| assignment(cell).is_some());
            let has_mark = |row: &Vec<String>| {
                !is_points_row(row)
                    && found.iter().any(|&at| row.get(at).and_then(|cell| number(cell)).is_some())
            };
            found = if rows.iter().any(has_mark) { Vec::new() } else { found };
        }
        let [column] = found[..] else {
            let offered = columns(&|cell| !is_canvas || assignment(cell).is_some());
            let offered: Vec<&str> = offered.into_iter().map(|at| &*rows[0][at]).collect();
            let cause = heading.map_or("the column to fill in is in doubt".into(), |heading| {
                format!("no one column is called {heading:?}")
            });
            bail!("{cause}. Name one of these with --column: {}", offered.join(", "))
        };
        Ok(Self {
            separator,
            has_byte_order_mark: text.starts_with('\u{feff}'),
            is_canvas,
            column,
            rows,
        })
    }

    /// Returns the sheet with the class's marks, scaled to the sheet's own maximum.
    pub fn fill(mut self, class: &Class) -> Result<Vec<u8>> {
        let (mut filled, mut replaced) = (0, 0);
        for student in &class.students {
            let rows: Vec<_> =
                (1..self.rows.len()).filter(|&row| self.is_row_of(row, student)).collect();
            let [row] = rows[..] else {
                let name = student.submission.student.escape_debug();
                eprintln!(
                    "warning: {name} matches {} rows of the sheet, so that mark is not filled in",
                    rows.len()
                );
                continue;
            };
            let scale = self
                .maximum(row)
                .filter(|_| class.maximum() > 0.0)
                .map_or(1.0, |maximum| maximum / class.maximum());
            let mark = rounded(class.total(student) * scale).to_string();
            let cells = &mut self.rows[row];
            cells.resize(cells.len().max(self.column + 1), String::new());
            filled += 1;
            replaced += usize::from(
                number(&cells[self.column]).is_some_and(|old| Some(old) != number(&mark)),
            );
            // Where the separator is a semicolon, the decimal mark is a comma.
            cells[self.column] = if self.separator == b';' { mark.replace('.', ",") } else { mark };
        }
        let (column, students) = (
            &self.rows[0][self.column],
            self.rows.iter().skip(1).filter(|row| !is_points_row(row)),
        );
        say!(
            "Filled in {filled} of {} rows of {column:?}, scaled to the sheet's maximum.",
            students.count()
        );
        if replaced > 0 {
            eprintln!(
                "warning: that changes {} that {column:?} already had",
                counted(replaced, "mark")
            );
        }
        write(&self.rows, self.separator, if self.has_byte_order_mark { "\u{feff}" } else { "" })
    }

    /// Matches by the platform's number if the download gave one, else by a name, login or address.
    fn is_row_of(&self, row: usize, student: &Graded) -> bool {
        let cells = &self.rows[row];
        match &student.submission.platform_id {
            Some(id) if self.is_canvas => self.rows[0]
                .iter()
                .zip(cells)
                .any(|(heading, cell)| heading == "ID" && cell.trim() == id),
            // `Participant 12`, in any language.
            Some(id) => cells[0].split(|c: char| !c.is_ascii_digit()).any(|digits| digits == id),
            None => cells.iter().take(self.column.min(5)).any(|cell| {
                cell.trim().to_lowercase() == student.submission.student.to_lowercase()
            }),
        }
    }

    /// Canvas has a row of maximums. Moodle gives it after each grade.
    fn maximum(&self, row: usize) -> Option<f64> {
        let cell = if self.is_canvas {
            self.rows.iter().find(|row| is_points_row(row))?.get(self.column)
        } else {
            self.rows[row].get(self.column + 1)
        };
        number(cell?).filter(|maximum| *maximum > 0.0)
    }
}

fn is_points_row(row: &[String]) -> bool {
    row.first().is_some_and(|cell| cell.trim() == "Points Possible")
}

#[cfg(test)]
mod tests {
    use super::super::mark::{Mark, Standing};
    use super::super::submissions::Submission;
    use super::*;

    /// Both students have 1.5 of 2 points.
    fn class() -> Class {
        let student = |(name, id): (&str, Option<&str>)| Graded {
            submission: Submission {
                student: name.into(),
                platform_id: id.map(String::from),
                ..Submission::default()
            },
            marks: vec![Mark { share: 0.75, ..Mark::untested(Standing::Tested, String::new()) }],
        };
        let mut exercise: crate::syllabus::Exercise =
            toml::from_str("name='a'\ntitle=''\npoints=2").unwrap();
        exercise.id = "svm/a".into();
        let students = [("=1+1", Some("12")), ("王芳", None)].map(student).into();
        Class { title: "SVM".into(), seed: 0, exercises: vec![exercise], students }
    }

    fn filled(text: &str, heading: Option<&str>) -> Result<String> {
        Ok(String::from_utf8(Sheet::parse(text, heading, "SVM")?.fill(&class())?)?)
    }

    #[test]
    fn a_name_survives_and_is_never_a_formula() {
        assert_eq!(
            grades(&class()).unwrap(),
            "student,total,max,svm/a\n'=1+1,1.5,2,1.5\n王芳,1.5,2,1.5\n".as_bytes()
        );
    }

    #[test]
    fn a_canvas_gradebook_changes_in_one_column() {
        let sheet = "\u{feff}Student,ID,Section,Quiz (5),SVM (6)\r\n    Points Possible,,,5,10.00\r\n\
                     \"Li, Wei\",12,A,-1,\r\n王芳,112,A,4,\r\nAbsent,13,A,3,2\r\n";
        let expected = sheet.replace("-1,", "-1,7.5").replace("4,", "4,7.5").replace('\r', "");
        assert_eq!(filled(sheet, None).unwrap(), expected);
    }

    #[test]
    fn another_assignments_marks_are_not_overwritten_on_a_guess() {
        assert!(filled("Student,ID,Quiz (5)\nA,12,3\n", None).is_err());
        assert!(filled("Student,ID,Quiz (5),Essay (6)\nA,12,,\n", None).is_err());
        assert_eq!(
            filled("Student,ID,Quiz (5)\nA,12,\n", None).unwrap(),
            "Student,ID,Quiz (5)\nA,12,1.5\n"
        );
    }

    #[test]
    fn a_moodle_worksheet_is_filled_in_any_language() {
        let english = "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\nParticipant 12,A,,100.00,-\nParticipant 112,B,,100.00,-\n";
        assert_eq!(filled(english, None).unwrap(), english.replace("A,,", "A,75,"));
        let german = "ID;Name;Bewertung;Bestwertung\nTeilnehmer/in12;A;;10,00\n";
        assert!(filled(german, None).unwrap_err().to_string().contains("--column"));
        assert_eq!(filled(german, Some("Bewertung")).unwrap(), german.replace("A;;", "A;7,5;"));
    }
}
