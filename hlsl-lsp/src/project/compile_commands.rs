//! The shaders of a `compile_commands.json`, whose commands have DXC's flags.

use std::path::{Path, PathBuf};

use hlsl_build::command_line::parse::parse_leniently;
use hlsl_build::editor::{SearchPath, normalize, read_file};
use hlsl_core::{Target, WarningLevel};
use serde::Deserialize;

use super::Shader;
use super::listing::{Listing, Model};

pub(super) const FILE_NAME: &str = "compile_commands.json";

/// Most entries of such a file are for these, and their flags need not be read.
const OTHER_LANGUAGES: [&str; 8] = ["c", "cc", "cpp", "cxx", "cu", "m", "mm", "s"];

#[derive(Deserialize)]
struct Command {
    #[serde(default)]
    directory: PathBuf,
    file: PathBuf,
    arguments: Option<Vec<String>>,
    command: Option<String>,
}

/// Adds the shaders that the file at `path` lists, and says whether there are any.
pub(super) fn read(path: &Path, listing: &mut Listing) -> bool {
    let commands = match parse(path) {
        Ok(commands) => commands,
        Err(why) => {
            listing.report(format!("cannot read `{}`: {why}", path.display()));
            return false;
        }
    };
    let mut has_shaders = false;
    for command in commands {
        if let Some(shader) = command.into_shader(path, listing) {
            has_shaders = true;
            listing.models.push(Model { scope: PathBuf::new(), shader: shader.clone() });
            listing.add(shader);
        }
    }
    has_shaders
}

fn parse(path: &Path) -> Result<Vec<Command>, Box<dyn std::error::Error>> {
    Ok(serde_json::from_str(read_file(path)?.text())?)
}

impl Command {
    /// `None` if it runs some other compiler. `list` is the file that it is in.
    fn into_shader(self, list: &Path, listing: &mut Listing) -> Option<Shader> {
        let extension = self.file.extension().unwrap_or_default();
        if OTHER_LANGUAGES.iter().any(|other| extension.eq_ignore_ascii_case(other)) {
            return None;
        }
        let Some(words) = self.arguments.or_else(|| split(&self.command?)) else {
            listing.report(format!("cannot read the command for `{}` in `{}`", self.file.display(), list.display()));
            return None;
        };
        let (program, arguments) = words.split_first()?;
        let program = Path::new(program).file_stem()?;
        let (request, errors) = parse_leniently(arguments);
        if request.profile.is_none() && program != "dxc" && program != "hlslc" {
            return None;
        }
        for error in errors {
            listing.report(format!("a flag in `{}` is ignored: {error}", list.display()));
        }

        let mut options = request.options.clone();
        let is_for_direct3d = program != "hlslc" && !arguments.iter().any(|flag| flag == "-spirv" || flag == "/spirv");
        if is_for_direct3d && options.target == Target::default() {
            // The limits of Vulkan 1.0 are no errors there.
            options.target = Target::Vulkan1_3;
        }
        if request.messages.hide_warnings {
            options.warnings.push(("everything".to_owned(), WarningLevel::Allow));
        }
        let base = normalize(&list.parent()?.join(&self.directory));
        let locate = |path: &PathBuf| normalize(&base.join(path));
        let search = SearchPath::new(request.include_dirs.iter().map(locate).collect());
        Some(Shader::new(locate(&self.file), options, request.select(), &base, search))
    }
}

/// The words of a shell's command line.
fn split(command: &str) -> Option<Vec<String>> {
    if cfg!(windows) {
        // There a backslash escapes only a quote.
        return shlex::split(&command.replace('\\', r"\\").replace('\'', r"\'").replace(r#"\\""#, r#"\""#));
    }
    shlex::split(command)
}
