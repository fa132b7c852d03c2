//! Bytes that are put aside until they are needed, so that a large suite costs little memory.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::sync::{Arc, Mutex};

use super::lock;

/// One file for all, since a suite may have more tests than a process may have open files.
/// It has no name, so no program can open it and no kill leaves it behind.
static SHELF: Mutex<Option<(Arc<File>, u64)>> = Mutex::new(None);

/// Bytes in a temporary file.
pub(crate) struct Shelved {
    file: Arc<File>,
    start: u64,
    length: usize,
}

impl Shelved {
    pub fn new(bytes: &[u8]) -> io::Result<Self> {
        let mut shelf = lock(&SHELF);
        let (file, end) = match &mut *shelf {
            Some(shelf) => shelf,
            None => shelf.insert((Arc::new(tempfile::tempfile()?), 0)),
        };
        let (file, start, length) = (file.clone(), *end, bytes.len());
        file.write_all_at(bytes, start)?;
        *end += length as u64;
        Ok(Self {
            file,
            start,
            length,
        })
    }

    pub fn read(&self) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; self.length];
        self.file.read_exact_at(&mut bytes, self.start)?;
        Ok(bytes)
    }
}

/// A hunt makes cases without end, so their room on the disk is given back.
#[cfg(target_os = "linux")]
impl Drop for Shelved {
    fn drop(&mut self) {
        use rustix::fs::{FallocateFlags, fallocate};

        let hole = FallocateFlags::PUNCH_HOLE | FallocateFlags::KEEP_SIZE;
        let _not_on_every_disk = fallocate(&*self.file, hole, self.start, self.length as u64);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_come_back_whole_after_their_neighbours_are_gone() {
        let [first, middle, last] = [1, 2, 3].map(|byte| Shelved::new(&[byte; 5000]).unwrap());
        drop((first, last));
        assert_eq!(middle.read().unwrap(), [2; 5000]);
    }
}
