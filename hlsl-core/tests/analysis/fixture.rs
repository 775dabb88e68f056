//! Files in one string. A line `//- NAME -DMACRO…` starts each, and those that end in `.hlsl` are shaders.

use std::sync::Arc;

use hlsl_core::analysis::{self, Analysis, Name, Place, Usages};
use hlsl_core::{Files, Options, Select, SourceFile, Unit};

/// A path and a byte of that file.
pub type Mark = (String, usize);

pub struct Fixture {
    files: Vec<(Arc<SourceFile>, Options)>,
    cursor: Mark,
    pub marks: Vec<Mark>,
}

impl Files for Fixture {
    fn include(&self, name: &str, _: bool, _: &[Arc<SourceFile>]) -> Result<Arc<SourceFile>, String> {
        let found = self.files.iter().find(|(file, _)| file.path() == name);
        found.map(|(file, _)| Arc::clone(file)).ok_or(format!("cannot find `{name}`"))
    }
}

impl Fixture {
    pub fn new(text: &str) -> Self {
        let text = if text.starts_with("//- ") { text.to_owned() } else { format!("//- main.hlsl\n{text}") };
        let mut fixture = Self { files: Vec::new(), cursor: ("main.hlsl".into(), 0), marks: Vec::new() };
        for part in text.split("//- ").skip(1) {
            let (head, body) = part.split_once('\n').unwrap();
            let mut words = head.split(" -D");
            let path = words.next().unwrap();
            let mut options = Options::default();
            options.defines.extend(words.map(|name| (name.to_owned(), "1".to_owned())));
            let mut plain = String::new();
            for character in body.replace("$0", "‸").chars() {
                match character {
                    '‸' => fixture.cursor = (path.to_owned(), plain.len()),
                    '«' => fixture.marks.push((path.to_owned(), plain.len())),
                    '»' => {}
                    _ => plain.push(character),
                }
            }
            fixture.files.push((SourceFile::new(path, plain), options));
        }
        fixture.marks.sort();
        fixture
    }

    pub fn units(&self) -> impl Iterator<Item = Unit<'_>> {
        let shaders = self.files.iter().filter(|(file, _)| file.path().ends_with(".hlsl"));
        shaders.map(|(file, options)| Unit::new(file, self, options, &Select::Discover { fallback_stage: None }))
    }

    /// The first shader.
    pub fn unit(&self) -> Unit<'_> {
        self.units().next().unwrap()
    }

    /// The file with the cursor.
    pub fn file(&self) -> Arc<SourceFile> {
        self.include(&self.cursor.0, false, &[]).unwrap()
    }

    pub fn offset(&self) -> usize {
        self.cursor.1
    }

    pub fn analysis(&self) -> Analysis {
        analysis::analyze(self.unit(), &self.file())
    }

    pub fn names(&self) -> Vec<Name> {
        self.analysis().names_at(self.offset()).to_vec()
    }

    /// Those of the name under the cursor, in all shaders.
    pub fn usages(&self) -> Usages {
        let mut usages = Usages::new(&Place { file: self.file(), range: self.names()[0].range.clone() });
        for unit in self.units() {
            usages.add(&analysis::index(unit));
        }
        usages
    }
}

pub fn marks<'a>(places: impl IntoIterator<Item = &'a Place>) -> Vec<Mark> {
    let mut marks: Vec<_> = places.into_iter().map(|place| (place.file.path().to_owned(), place.range.start)).collect();
    marks.sort();
    marks
}

/// Runs `check` on every case, and fails with all that it finds wrong.
pub fn check_all<C: std::fmt::Debug>(cases: &[C], check: impl Fn(&C) -> Option<String>) {
    let faults: Vec<_> = cases.iter().filter_map(|case| Some(format!("{case:?}\n    got {}", check(case)?))).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}
