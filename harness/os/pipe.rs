//! One of a process's outputs.

use std::fs::File;
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;

/// The bytes that a pipe holds. One that is written in odd pieces is full with fewer.
const CAPACITY: usize = 64 << 10;

pub(super) struct Pipe {
    /// Gone at the end of the output.
    pub file: Option<File>,
    /// The end of what was read: at least `keep` bytes of it.
    pub kept: Vec<u8>,
    keep: usize,
    pub echoes: Vec<&'static str>,
    pub total: usize,
    /// How many whole lines were read.
    pub lines: usize,
    /// Whether it was full at the last read, so that its writer may have waited for us.
    pub was_full: bool,
}

impl Pipe {
    pub fn new(pipe: Option<impl Into<OwnedFd>>, keep: usize, echoes: &[&'static str]) -> Self {
        let file = pipe.map(|pipe| File::from(pipe.into()));
        Self {
            file,
            kept: Vec::new(),
            keep,
            echoes: echoes.to_vec(),
            total: 0,
            lines: 0,
            was_full: false,
        }
    }

    /// Reads what is there. There is room for all that a pipe holds, so one read empties it.
    pub fn read(&mut self) -> io::Result<()> {
        let Some(file) = &self.file else {
            return Ok(());
        };
        let mut room = [MaybeUninit::uninit(); CAPACITY];
        let (bytes, _) = rustix::io::read(file, &mut room)?;
        if bytes.is_empty() {
            self.file = None;
        }
        self.was_full = bytes.len() > CAPACITY / 2;
        self.kept.drain(..self.kept.len().saturating_sub(self.keep));
        self.kept.extend_from_slice(bytes);
        self.total += bytes.len();
        self.lines += bytes.iter().filter(|&&byte| byte == b'\n').count();
        // On standard output too, where `2>&1` would let them spoil a right answer.
        while self.lines > 0
            && is_echo(&self.kept, &self.echoes)
            && let Some(end) = self.kept.iter().position(|&byte| byte == b'\n')
        {
            self.kept.drain(..=end);
            self.lines -= 1;
        }
        Ok(())
    }

    pub fn take(&mut self) -> Vec<u8> {
        self.total = 0;
        self.lines = 0;
        std::mem::take(&mut self.kept)
    }
}

/// `output` without the lines that begin as one of the `echoes` does.
pub(crate) fn without_echoes(output: &[u8], echoes: &[&str]) -> Vec<u8> {
    let lines = output.split_inclusive(|&byte| byte == b'\n');
    let lines: Vec<_> = lines.filter(|line| !is_echo(line, echoes)).collect();
    lines.concat()
}

fn is_echo(line: &[u8], echoes: &[&str]) -> bool {
    echoes.iter().any(|echo| line.starts_with(echo.as_bytes()))
}
