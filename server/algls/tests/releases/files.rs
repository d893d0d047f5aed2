//! A folder held in memory, so that each step gets a fresh copy and its writes can be seen.

use std::collections::BTreeMap;
use std::path::Path;

/// Contents by path, with `/` between folders.
pub struct Files(pub BTreeMap<String, Vec<u8>>);

impl Files {
    pub fn read(folder: &Path) -> Files {
        let mut files = BTreeMap::new();
        for entry in folder.read_dir().unwrap().map(Result::unwrap) {
            let (name, path) = (entry.file_name().into_string().unwrap(), entry.path());
            if path.is_dir() {
                let inner = Files::read(&path).0.into_iter();
                files.extend(inner.map(|(rest, bytes)| (format!("{name}/{rest}"), bytes)));
            } else {
                files.insert(name, std::fs::read(path).unwrap());
            }
        }
        Files(files)
    }

    pub fn write(&self, folder: &Path) {
        for (name, bytes) in &self.0 {
            let path = folder.join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, bytes).unwrap();
        }
    }
}
