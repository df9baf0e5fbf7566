//! A file system in memory, for tests, editor buffers and hosts without a disk.

mod file;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use crate::path::normalize;
use crate::{DirEntry, DiskSpace, File, FileSystem, FileType, Metadata, NameIndex, OpenMode};
use file::{Contents, MemoryFile, Quota};

/// The limit on the total size of the files.
const CAPACITY_BYTES: u64 = 256 << 20;
/// The modification time of every entry, 2020-01-01 00:00 UTC, so that runs are deterministic.
const MODIFIED: Duration = Duration::from_secs(1_577_836_800);

#[derive(Debug)]
enum Node {
    File(Arc<Contents>),
    /// Holds the names of its children.
    Directory(NameIndex),
}

impl Node {
    fn file_type(&self) -> FileType {
        match self {
            Self::File(_) => FileType::File,
            Self::Directory(_) => FileType::Directory,
        }
    }
}

/// A tree whose root is `/` by default. Relative paths start at the root.
#[derive(Debug)]
pub struct MemoryFileSystem {
    root: PathBuf,
    /// By normalised path. In this order a directory is followed by all its descendants.
    nodes: RefCell<BTreeMap<PathBuf, Node>>,
    quota: Arc<Quota>,
}

impl Default for MemoryFileSystem {
    fn default() -> Self {
        Self::new(Path::new("/"))
    }
}

impl MemoryFileSystem {
    /// Returns an empty file system whose top directory has the absolute, normalised path `root`.
    pub fn new(root: &Path) -> Self {
        let nodes =
            BTreeMap::from([(root.to_owned(), Node::Directory(NameIndex::default()))]).into();
        Self { root: root.to_owned(), nodes, quota: Arc::new(Quota::new(CAPACITY_BYTES)) }
    }

    /// Returns a file system with `files`, as pairs of path and contents, and their directories.
    pub fn with_files(
        files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>,
    ) -> io::Result<Self> {
        let file_system = Self::default();
        for (path, contents) in files {
            let path = file_system.normalize(path.as_ref());
            for directory in path.ancestors().skip(1).collect::<Vec<_>>().into_iter().rev() {
                if file_system.metadata(directory).is_err() {
                    file_system.create_dir(directory)?;
                }
            }
            file_system.replace(&path, contents.as_ref())?;
        }
        Ok(file_system)
    }

    /// Returns the path of each entry below the root, with `None` for a directory. A file has a
    /// number that changes whenever it is written, so that a host can mirror only what has changed.
    pub fn list_revisions(&self) -> BTreeMap<PathBuf, Option<u64>> {
        let get_revision = |node: &Node| match node {
            Node::File(contents) => Some(contents.revision()),
            Node::Directory(_) => None,
        };
        let nodes = self.nodes.borrow();
        nodes.iter().skip(1).map(|(path, node)| (path.clone(), get_revision(node))).collect()
    }

    fn normalize(&self, path: &Path) -> PathBuf {
        normalize(self.root(), path)
    }

    fn check_is_directory(&self, path: &Path) -> io::Result<()> {
        if self.metadata(path)?.is_dir() { Ok(()) } else { Err(ErrorKind::NotADirectory.into()) }
    }

    /// Returns the normalised `path`, whose parent must be a directory.
    fn resolve_child(&self, path: &Path) -> io::Result<PathBuf> {
        let path = self.normalize(path);
        self.check_is_directory(path.parent().ok_or(ErrorKind::InvalidInput)?)?;
        Ok(path)
    }

    /// Returns the normalised `path` and the paths of all its descendants.
    fn list_subtree(&self, path: &Path) -> Vec<PathBuf> {
        let nodes = self.nodes.borrow();
        let paths = nodes.range(path.to_owned()..).map(|(path, _)| path);
        paths.take_while(|descendant| descendant.starts_with(path)).cloned().collect()
    }

    fn get_contents(&self, path: &Path) -> io::Result<Option<Arc<Contents>>> {
        match self.nodes.borrow().get(path) {
            Some(Node::Directory(_)) => Err(ErrorKind::IsADirectory.into()),
            Some(Node::File(contents)) => Ok(Some(Arc::clone(contents))),
            None => Ok(None),
        }
    }

    fn insert_file(&self, path: &Path, bytes: &[u8]) -> io::Result<Arc<Contents>> {
        let path = self.resolve_child(path)?;
        let contents = Arc::new(Contents::new(bytes, Arc::clone(&self.quota))?);
        self.insert_node(path, Node::File(Arc::clone(&contents)));
        Ok(contents)
    }

    fn insert_node(&self, path: PathBuf, node: Node) {
        self.update_parent(&path, NameIndex::insert);
        self.nodes.borrow_mut().insert(path, node);
    }

    fn remove_node(&self, path: &Path) -> Option<Node> {
        self.update_parent(path, NameIndex::remove);
        self.nodes.borrow_mut().remove(path)
    }

    fn update_parent(&self, path: &Path, update: fn(&mut NameIndex, &OsStr)) {
        if let Some((parent, name)) = path.parent().zip(path.file_name())
            && let Some(Node::Directory(children)) = self.nodes.borrow_mut().get_mut(parent)
        {
            update(children, name);
        }
    }
}

impl FileSystem for MemoryFileSystem {
    fn root(&self) -> &Path {
        &self.root
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        self.metadata(path).map(|_| self.normalize(path))
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let nodes = self.nodes.borrow();
        let node = nodes.get(&self.normalize(path)).ok_or(ErrorKind::NotFound)?;
        let size = if let Node::File(contents) = node { contents.size() } else { 0 };
        let modified = SystemTime::UNIX_EPOCH + MODIFIED;
        Ok(Metadata { file_type: node.file_type(), size, modified })
    }

    fn read_dir(&self, path: &Path) -> io::Result<Vec<DirEntry>> {
        let path = self.normalize(path);
        let nodes = self.nodes.borrow();
        let Node::Directory(children) = nodes.get(&path).ok_or(ErrorKind::NotFound)? else {
            return Err(ErrorKind::NotADirectory.into());
        };
        let to_entry = |name: &OsString| {
            Some(DirEntry {
                name: name.clone(),
                file_type: nodes.get(&path.join(name))?.file_type(),
            })
        };
        Ok(children.names().filter_map(to_entry).collect())
    }

    fn find_spellings(&self, path: &Path, name: &OsStr) -> Vec<OsString> {
        match self.nodes.borrow().get(&self.normalize(path)) {
            Some(Node::Directory(children)) => children.find_spellings(name),
            Some(Node::File(_)) | None => Vec::new(),
        }
    }

    fn open(&self, path: &Path, mode: OpenMode) -> io::Result<Box<dyn File>> {
        let contents = match self.get_contents(&self.normalize(path))? {
            Some(contents) => contents,
            None if mode == OpenMode::Read => return Err(ErrorKind::NotFound.into()),
            None => self.insert_file(path, b"")?,
        };
        let file = MemoryFile::new(contents, mode);
        if mode == OpenMode::Truncate {
            file.set_size(0)?;
        }
        Ok(Box::new(file))
    }

    fn replace(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        self.get_contents(&self.normalize(path))?;
        self.insert_file(path, contents).map(drop)
    }

    fn create_dir(&self, path: &Path) -> io::Result<()> {
        if self.metadata(path).is_ok() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        let path = self.resolve_child(path)?;
        self.insert_node(path, Node::Directory(NameIndex::default()));
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let path = self.resolve_child(path)?;
        if self.list_subtree(&path).len() > 1 {
            return Err(ErrorKind::DirectoryNotEmpty.into());
        }
        self.remove_node(&path).map(drop).ok_or(ErrorKind::NotFound.into())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let (from, to) = (self.canonicalize(from)?, self.resolve_child(to)?);
        if to != from && to.starts_with(&from) {
            return Err(ErrorKind::InvalidInput.into());
        }
        for old_path in self.list_subtree(&from) {
            let mut new_path = to.clone();
            new_path.extend(old_path.iter().skip(from.iter().count()));
            if let Some(node) = self.remove_node(&old_path) {
                self.insert_node(new_path, node);
            }
        }
        Ok(())
    }

    fn disk_space(&self) -> io::Result<DiskSpace> {
        Ok(DiskSpace { total: CAPACITY_BYTES, free: self.quota.free_bytes() })
    }
}
