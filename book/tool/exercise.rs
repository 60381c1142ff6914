//! An exercise as the book shows it: its box, and the page with its file and tests.
//!
//! Only doc comments and signatures are ever copied from an exercise file. So no answer is
//! shown, whoever wrote it, and the file need not compile.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use mdbook_preprocessor::book::{Chapter, SectionNumber};
use pulldown_cmark::{BrokenLink, Event, Options, Parser, Tag, TagEnd};
use regex::Regex;
use serde::Deserialize;

use crate::{escape, read_text};

static ANSWER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?s)// BEGIN SOLUTION.*?(// END SOLUTION|\z)").unwrap());
static FUNCTION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)(?<docs>(?:^///.*\n)+)(?:^#\[.*\n)*^(?<signature>pub fn [^{}]*)\{").unwrap()
});

/// What the book needs of a chapter's `exercises.toml`.
#[derive(Deserialize)]
struct Manifest {
    exercise: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    name: String,
    title: String,
}

struct Function {
    docs: String,
    signature: String,
}

/// One exercise, without its answer.
pub struct Exercise {
    /// The chapter and the name, as in `svm/hinge`.
    pub id: String,
    title: String,
    file: String,
    tests_file: String,
    functions: Vec<Function>,
    tests: String,
}

impl Exercise {
    /// Reads the exercise `id` from a workspace.
    pub fn read(workspace: &Path, id: &str) -> Result<Self> {
        let (chapter, name) = id.split_once('/').context("expected CHAPTER/NAME")?;
        let list = format!("{chapter}/exercises.toml");
        let manifest: Manifest =
            toml::from_str(&read_text(&workspace.join(&list))?).context(list.clone())?;
        let entry = manifest.exercise.into_iter().find(|entry| entry.name == name);
        let title = entry.with_context(|| format!("{list} has no exercise {name}"))?.title;
        let file = format!("{chapter}/src/exercises/{name}.rs");
        let tests_file = format!("{chapter}/tests/theorems/{name}.rs");
        let functions = functions(&read_text(&workspace.join(&file))?);
        let tests = read_text(&workspace.join(&tests_file))?;
        Ok(Self { id: id.to_owned(), title, file, tests_file, functions, tests })
    }

    /// The box in the exercise's section, as one line of HTML.
    pub fn to_box(&self, to_root: &str) -> String {
        let (id, page) = (escape(&self.id), escape(&format!("{to_root}source/{}.html", self.id)));
        let (file, tests_file) = (escape(&self.file), escape(&self.tests_file));
        let function = |f: &Function| code("rust", &f.signature) + &prose(&f.docs);
        let functions: String = self.functions.iter().map(function).collect();
        let command = code("text", &format!("cargo course check {}", self.id));
        format!(
            "<section class=\"exercise\"><p class=\"exercise-title\">Exercise <code>{id}</code></p>\
             <p>In <a href=\"{page}#the-file\"><code>{file}</code></a>, write:</p>{functions}\
             <p class=\"exercise-check\">Check your answer against \
             <a href=\"{page}#the-tests\"><code>{tests_file}</code></a> with:</p>{command}\
             </section>\n"
        )
    }

    fn to_page(&self) -> Chapter {
        let Self { id, title, file, tests_file, .. } = self;
        let outline = |f: &Function| format!("{}{} {{ … }}", f.docs, f.signature);
        let outline: Vec<String> = self.functions.iter().map(outline).collect();
        let command = format!("cargo test -p {}::", id.replace('/', " --test theorems "));
        let content = format!(
            "# {id}\n\nThe exercise of the section [{}](../../{id}.md).\n\n\
             ## The file\n\n`{file}`, without the bodies of its functions:\n\n{}\n\n\
             ## The tests\n\n`{tests_file}`, which `{command}` runs:\n\n{}\n",
            escape(title),
            code("rust", &outline.join("\n\n")),
            code("rust", &self.tests),
        );
        Chapter::new(id, content, format!("source/{id}.md"), vec![SOURCES.to_owned()])
    }
}

const SOURCES: &str = "Exercise files and tests";

/// The book's last chapter, with a page for each exercise. mdBook folds only numbered chapters.
pub fn source_pages(exercises: &[Exercise], number: u32) -> Chapter {
    let item = |e: &Exercise| format!("- [`{0}`]({0}.md): {1}\n", e.id, escape(&e.title));
    let list: String = exercises.iter().map(item).collect();
    let mut index =
        Chapter::new(SOURCES, format!("# {SOURCES}\n\n{list}"), "source/index.md", vec![]);
    index.number = Some(SectionNumber::new([number]));
    for (section, exercise) in (1..).zip(exercises) {
        let number = Some(SectionNumber::new([number, section]));
        index.sub_items.push(Chapter { number, ..exercise.to_page() }.into());
    }
    index
}

/// The documented public functions of an exercise file.
fn functions(source: &str) -> Vec<Function> {
    let function = |found: regex::Captures| Function {
        docs: found["docs"].to_owned(),
        signature: found["signature"].trim_end().to_owned(),
    };
    FUNCTION.captures_iter(&ANSWER.replace_all(source, "")).map(function).collect()
}

fn code(language: &str, text: &str) -> String {
    format!(r#"<pre><code class="language-{language}">{}</code></pre>"#, escape(text))
}

/// A doc comment as one line of HTML. Its links are rustdoc's, so only their text is kept.
fn prose(docs: &str) -> String {
    let lines = docs.lines().map(|line| line.strip_prefix("/// ").unwrap_or(&line[3..]));
    let markdown = lines.collect::<Vec<_>>().join("\n");
    let item = |link: BrokenLink| link.reference.starts_with('`').then(|| ("".into(), "".into()));
    let events =
        Parser::new_with_broken_link_callback(&markdown, Options::ENABLE_TABLES, Some(item));
    let events = events.filter_map(|event| match event {
        Event::Start(Tag::Link { .. } | Tag::Image { .. }) => None,
        Event::End(TagEnd::Link | TagEnd::Image) => None,
        Event::Start(Tag::Heading { .. }) => Some(Event::Start(Tag::Strong)),
        Event::End(TagEnd::Heading(_)) => Some(Event::End(TagEnd::Strong)),
        Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
        other => Some(other),
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html.replace('\n', "&#10;")
}
