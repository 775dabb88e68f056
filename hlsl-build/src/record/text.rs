//! A record as text, and back.
//!
//! A row `settings` starts a block of settings. They hold for the rows `defaults` and `source` up to the next block.

use std::path::Path;

use hlsl_core::Code;

use super::{Record, settings};
use crate::error::unplaced;
use crate::files::Mount;
use crate::folder::Planned;
use crate::job::Source;
use crate::rows::{self, Row, Rows};
use crate::{Error, Settings, With};

impl Record {
    /// The record as text. It leaves out where the crate is, if the base folder is `crate_dir` or below it.
    pub(crate) fn to_text(&self, crate_dir: &Path) -> String {
        let mut rows = Rows::default();
        rows.push("base", &[&self.base.strip_prefix(crate_dir).unwrap_or(&self.base).display()]);
        if let Some(folder) = &self.folder {
            rows.push("folder", &[&folder.display()]);
        }
        for pattern in &self.excluded {
            rows.push("exclude", &[pattern]);
        }
        for with in &self.with {
            rows.push("with", &[&with.name()]);
        }
        for library in &self.defaults.libraries {
            rows.push_list("library", library.to_values());
        }
        let mut block = settings::write(&self.defaults);
        push_block(&block, &mut rows);
        rows.push("defaults", &[]);
        for Planned { job, names } in &self.planned {
            rows.push_list(if job.is_program { "program" } else { "shader" }, names);
            for source in &job.sources {
                let own_block = settings::write(&source.settings);
                if own_block != block {
                    block = own_block;
                    push_block(&block, &mut rows);
                }
                rows.push("source", &[&source.path.display()]);
            }
        }
        rows.text
    }

    /// The record that [`Record::to_text`] wrote for the crate in `crate_dir`.
    pub(crate) fn from_text(text: &str, crate_dir: &Path) -> Result<Self, Error> {
        let mut record = Self {
            base: crate_dir.to_owned(),
            folder: None,
            excluded: Vec::new(),
            defaults: Settings::default(),
            with: Vec::new(),
            planned: Vec::new(),
        };
        let mut block = Settings::default();
        for row in rows::parse(text) {
            // To pass over a row would be to compile other shaders than the build did.
            if record.read_row(&row, &mut block).is_none() {
                let message = format!("cannot read `{}` in the record of a build", row.key);
                let help = "another version of hlsl-build wrote it: use the version that the build script has";
                return Err(unplaced(Code::BuildOptions, message, [help.to_owned()]).into());
            }
        }
        Ok(record)
    }

    fn read_row(&mut self, row: &Row<'_>, block: &mut Settings) -> Option<()> {
        match row.key {
            "base" => self.base.extend(Path::new(row.values.first()?)),
            "folder" => self.folder = Some(row.get(0)?),
            "exclude" => self.excluded.push(row.get(0)?),
            "with" => self.with.push(With::named(row.values.first()?)?),
            "library" => self.defaults.libraries.push(Mount::from_values(&row.values)?),
            "settings" => {
                *block = Settings::default();
                block.libraries = self.defaults.libraries.clone();
            }
            "defaults" => self.defaults = block.clone(),
            "shader" | "program" => {
                let mut job = self.job(Vec::new());
                job.is_program = row.key == "program";
                self.planned.push(Planned { job, names: row.values.clone() });
            }
            "source" => {
                let source = Source { path: row.get(0)?, inline: None, settings: block.clone() };
                self.planned.last_mut()?.job.sources.push(source);
            }
            _ => {
                settings::read(row, block)?;
            }
        }
        Some(())
    }
}

fn push_block(block: &Rows, rows: &mut Rows) {
    rows.push("settings", &[]);
    rows.text += &block.text;
}
