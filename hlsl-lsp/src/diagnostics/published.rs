//! What the editor is showing. A header's diagnostics come from several shaders, and are sent as one list.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types::{Diagnostic, PublishDiagnosticsParams};

use super::{Finding, Update};
use crate::workspace::Workspace;

/// The latest findings, and what has been sent of them.
#[derive(Default)]
pub struct Published {
    by_owner: BTreeMap<PathBuf, Vec<Finding>>,
    sent: HashMap<PathBuf, Sent>,
}

#[derive(Default, PartialEq)]
struct Sent {
    /// A file that is not open has none.
    version: Option<i32>,
    diagnostics: Vec<Diagnostic>,
}

impl Published {
    /// The file's next list is sent even if it is the same as the last.
    pub fn forget(&mut self, path: &Path) {
        self.sent.remove(path);
    }

    /// Takes in what a check has found, and gives the lists that have changed. That of the owner comes last.
    pub fn update(&mut self, update: Update, workspace: &Workspace) -> Vec<PublishDiagnosticsParams> {
        let file_of = |finding: &Finding| PathBuf::from(finding.file.path());
        let mut touched = BTreeSet::new();
        let mut last = None;
        match update {
            Update::Found { owner, findings } => {
                touched.extend(findings.iter().map(file_of));
                touched.extend(self.by_owner.insert(owner.clone(), findings).iter().flatten().map(file_of));
                touched.remove(&owner);
                last = Some(owner);
            }
            Update::Only(owners) => {
                self.by_owner.retain(|owner, _| owners.contains(owner));
                touched.extend(self.sent.keys().cloned());
            }
        }
        touched.into_iter().chain(last).filter_map(|path| self.changed_list(path, workspace)).collect()
    }

    fn changed_list(&mut self, path: PathBuf, workspace: &Workspace) -> Option<PublishDiagnosticsParams> {
        let document = workspace.documents().get(&path);
        // What another shader has found in an earlier text may point anywhere in this one.
        let is_here = |finding: &&Finding| match document {
            Some(document) => Arc::ptr_eq(&finding.file, &document.source),
            None => Path::new(finding.file.path()) == path,
        };
        let mut seen = HashSet::new();
        let here = self.by_owner.values().flatten().filter(is_here).map(|finding| &finding.diagnostic);
        let diagnostics: Vec<_> = here.filter(|each| seen.insert((each.range, &each.message))).cloned().collect();
        let now = Sent { version: document.map(|document| document.version), diagnostics };
        let before = self.sent.remove(&path).unwrap_or_default();
        let params = if now == before {
            None
        } else {
            Some(PublishDiagnosticsParams::new(workspace.uri(&path), now.diagnostics.clone(), now.version))
        };
        if now != Sent::default() {
            self.sent.insert(path, now);
        }
        params
    }
}
