//! Work on many shaders at once.

use std::collections::HashSet;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use hlsl_core::SourceFile;
use hlsl_core::analysis::{self, Index, Place, Usages};

use super::context::with_tests;
use super::{Answer, Snapshot};
use crate::project::Shader;

/// A shader, and what its names stand for.
pub struct Indexed {
    pub shader: Arc<Shader>,
    pub index: Arc<Index>,
}

/// A shader, and the files that it may read.
struct Reaching {
    shader: Arc<Shader>,
    files: Arc<Vec<Arc<SourceFile>>>,
}

impl Snapshot {
    /// The usages of the name at `place` in its own shader.
    pub fn usages_nearby(&self, place: &Place) -> Answer<(Usages, Indexed)> {
        let shader = self.context_with_tests(&place.file)?;
        let index = self.index(&shader)?;
        let mut usages = Usages::new(place);
        usages.add(&index);
        Ok((usages, Indexed { shader, index }))
    }

    /// Its usages in every shader that reaches one of the files that `needed` names, and those shaders.
    pub fn usages(&self, place: &Place, needed: fn(&Usages) -> Vec<&str>) -> Answer<(Usages, Vec<Indexed>)> {
        let (mut usages, own) = self.usages_nearby(place)?;
        let mut searched = vec![own];
        if needed(&usages).is_empty() {
            return Ok((usages, searched));
        }
        let mut remaining = self.all_shaders(&place.file.text()[place.range.clone()])?;
        loop {
            let files: HashSet<_> = needed(&usages).into_iter().collect();
            // A macro of the options is declared in no file, and any shader may have it.
            let is_anywhere = files.iter().any(|file| !Path::new(file).has_root());
            let is_needed =
                |each: &mut Reaching| is_anywhere || each.files.iter().any(|file| files.contains(file.path()));
            let next: Vec<_> = remaining.extract_if(.., is_needed).collect();
            if next.is_empty() {
                return Ok((usages, searched));
            }
            for indexed in self.index_each(&next)? {
                usages.add(&indexed.index);
                searched.push(indexed);
            }
        }
    }

    /// Every shader, and every file outside the build that may have `word`, with its index.
    pub fn index_all(&self, word: &str) -> Answer<Vec<Indexed>> {
        self.index_each(&self.all_shaders(word)?)
    }

    fn index_each(&self, shaders: &[Reaching]) -> Answer<Vec<Indexed>> {
        let indexed = in_parallel(shaders, |each| {
            Ok(Indexed { shader: Arc::clone(&each.shader), index: self.index(&each.shader)? })
        });
        self.memos.sweep();
        indexed
    }

    /// Each permutation of each shader of the build, the open files that are checked on their own, the other files
    /// that may have `word`, and the tests of all those.
    fn all_shaders(&self, word: &str) -> Answer<Vec<Reaching>> {
        let mut shaders: Vec<_> =
            self.project.shaders().flat_map(|shader| self.project.permutations(&shader.path)).cloned().collect();
        for (path, document) in self.documents.iter().filter(|(path, _)| self.project.shader(path).is_none()) {
            let shader = self.context(&document.source)?;
            if shader.path == *path {
                shaders.push(shader);
            }
        }
        let mut all = self.reach_each(&shaders)?;
        all.extend(self.outside_the_build(&all, word)?);
        let tested = all.iter().filter(|each| each.files.iter().any(|file| analysis::has_tests(file)));
        let tests: Vec<_> =
            tested.map(|each| Reaching { shader: with_tests(&each.shader), files: Arc::clone(&each.files) }).collect();
        all.extend(tests);
        Ok(all)
    }

    /// The files under the roots that none of `built` reaches, each as a shader of its own, if it reaches such a file
    /// with `word`. A `.h` counts only beside a file that is reached, since elsewhere it is C or C++.
    fn outside_the_build(&self, built: &[Reaching], word: &str) -> Answer<Vec<Reaching>> {
        let reached: HashSet<_> = built.iter().flat_map(|each| each.files.iter()).map(|file| file.path()).collect();
        let reached: HashSet<_> = reached.into_iter().map(Path::new).collect();
        let folders: HashSet<_> = reached.iter().map(|path| path.parent()).collect();
        let mut paths = self.files_under_roots();
        paths.retain(|path| {
            let is_hlsl = path.extension().is_none_or(|extension| extension != "h") || folders.contains(&path.parent());
            is_hlsl && !reached.contains(path.as_path())
        });
        let has_word = |path: &&PathBuf| self.read(path).is_ok_and(|file| file.text().contains(word));
        let with_word: HashSet<_> = paths.iter().filter(has_word).map(PathBuf::as_path).collect();
        if with_word.is_empty() {
            return Ok(Vec::new());
        }
        let shaders: Vec<_> = paths.iter().map(|path| self.project.unlisted(path)).collect();
        let mut outside = self.reach_each(&shaders)?;
        outside.retain(|each| each.files.iter().any(|file| with_word.contains(Path::new(file.path()))));
        Ok(outside)
    }

    /// A shader that cannot be read is left out.
    fn reach_each(&self, shaders: &[Arc<Shader>]) -> Answer<Vec<Reaching>> {
        let mut all =
            in_parallel(shaders, |shader| Ok(Reaching { shader: Arc::clone(shader), files: self.reach(shader)? }))?;
        all.retain(|each| !each.files.is_empty());
        Ok(all)
    }
}

/// The result of `work` for each of `items`, in their order, from as many threads as there are cores.
pub fn in_parallel<I: Sync, T: Send>(items: &[I], work: impl Fn(&I) -> Answer<T> + Sync) -> Answer<Vec<T>> {
    let next = AtomicUsize::new(0);
    let take_share = || -> Answer<Vec<(usize, T)>> {
        let positions =
            std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&at| at < items.len());
        let share = positions.map(|at| Ok((at, work(&items[at])?))).collect::<Answer<_>>();
        share.inspect_err(|_| next.store(items.len(), Ordering::Relaxed))
    };
    let threads = thread::available_parallelism().map_or(1, NonZero::get).min(items.len());
    let mut results = Vec::new();
    thread::scope(|scope| {
        for handle in (0..threads).map(|_| scope.spawn(take_share)).collect::<Vec<_>>() {
            results.extend(handle.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Answer::Ok(())
    })?;
    results.sort_by_key(|&(at, _)| at);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}
