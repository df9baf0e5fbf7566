//! Indexes of host directories, so that a name in the wrong letter case, or the name of a new file,
//! does not cost a listing each time.
//!
//! The owner reports its own changes. Any other change is detected by the directory's modification
//! time. That time can be as coarse as two seconds, so an index also expires, after a multiple of
//! the time that listing took. Listing therefore stays a fixed share of a run at any size.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::{Instant, SystemTime};

use mmbasic_vfs::NameIndex;

const LIFETIME_PER_LISTING_TIME: u32 = 20;
const MAX_DIRECTORY_COUNT: usize = 256;

/// By canonical directory path.
#[derive(Debug, Default)]
pub struct NameCache(RefCell<HashMap<PathBuf, CachedIndex>>);

#[derive(Debug)]
struct CachedIndex {
    names: NameIndex,
    modified: Option<SystemTime>,
    expires_at: Instant,
}

impl NameCache {
    /// Returns the spellings of `name` in `directory`, whose modification time is `modified`. Calls
    /// `list_names` unless the index is current.
    pub fn find_spellings(
        &self,
        (directory, modified): (PathBuf, SystemTime),
        name: &OsStr,
        list_names: impl FnOnce() -> NameIndex,
    ) -> Vec<OsString> {
        let (mut indexes, start) = (self.0.borrow_mut(), Instant::now());
        if let Some(index) = indexes.get(&directory)
            && index.modified == Some(modified)
            && start < index.expires_at
        {
            return index.names.find_spellings(name);
        }
        if indexes.len() >= MAX_DIRECTORY_COUNT {
            indexes.clear();
        }
        let names = list_names();
        let expires_at = start + start.elapsed() * LIFETIME_PER_LISTING_TIME;
        let spellings = names.find_spellings(name);
        indexes.insert(directory, CachedIndex { names, modified: Some(modified), expires_at });
        spellings
    }

    /// Records that an entry was created at `path`, whose parent is canonical.
    pub fn insert(&self, path: &Path) {
        self.update_parent(path, NameIndex::insert);
    }

    /// Records that the entry at `path`, whose parent is canonical, was removed or moved.
    pub fn remove(&self, path: &Path) {
        self.0.borrow_mut().retain(|directory, _| !directory.starts_with(path));
        self.update_parent(path, NameIndex::remove);
    }

    fn update_parent(&self, path: &Path, update: fn(&mut NameIndex, &OsStr)) {
        if let Some((parent, name)) = path.parent().zip(path.file_name())
            && let Some(index) = self.0.borrow_mut().get_mut(parent)
        {
            update(&mut index.names, name);
            index.modified = parent.metadata().and_then(|metadata| metadata.modified()).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_directory_is_listed_again_only_after_an_unreported_change() {
        let directory = tempfile::tempdir().unwrap();
        let (cache, listing_count) = (NameCache::default(), Cell::new(0));
        let find = |name: &str, modified| {
            let spellings =
                cache.find_spellings((directory.path().into(), modified), name.as_ref(), || {
                    listing_count.update(|count| count + 1);
                    NameIndex::from_iter(["Old".into()])
                });
            let far_future = Instant::now() + Duration::from_secs(3600);
            cache.0.borrow_mut().values_mut().for_each(|index| index.expires_at = far_future);
            spellings
        };
        assert_eq!(find("OLD", SystemTime::UNIX_EPOCH), ["Old"]);
        cache.insert(&directory.path().join("New"));
        cache.remove(&directory.path().join("Old"));
        let modified = directory.path().metadata().unwrap().modified().unwrap();
        assert_eq!(find("new", modified), ["New"]);
        assert_eq!((find("old", modified).len(), listing_count.get()), (0, 1));
        assert_eq!(find("old", modified + Duration::from_secs(1)), ["Old"]);
    }
}
