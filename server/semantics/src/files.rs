//! How a document reaches other files, without knowing the disk.

use alg_grammar::Source;

pub trait Files {
    /// The file that `path` names when it is written in the file whose key is `from`.
    /// One file must always have one key. The error says why, for the user.
    fn read(&self, from: &str, path: &str) -> Result<Source, String>;

    /// The names in `folder`, a path as for [`Files::read`]. Those of folders end in `/`.
    fn list(&self, _from: &str, _folder: &str) -> Vec<String> {
        Vec::new()
    }
}

/// For a text that stands alone.
pub struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _from: &str, _path: &str) -> Result<Source, String> {
        Err("there are no other files here".into())
    }
}
