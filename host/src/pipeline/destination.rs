//! Standard output, or a file that appears only once it is complete.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::AutoStream;
use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use crate::input::Input;
use crate::printable::Printable;

/// The most symbolic links that are followed, as in Linux.
const MAX_LINKS: usize = 40;

/// Where results go.
pub struct Destination {
    target: Target,
    path: Option<PathBuf>,
    is_discarded: bool,
}

enum Target {
    /// Standard output, to a file or a pipe.
    Stdout(io::Stdout),
    /// Standard output, to a terminal. The stream makes Windows show colours, and removes them where they are unwanted.
    Terminal(AutoStream<io::Stdout>),
    Stderr(io::Stderr),
    /// A device, a named pipe or an open descriptor, which can't be replaced.
    Special(File),
    Replacement(AtomicWriteFile),
}

impl Destination {
    /// Opens the file at `path`, or else standard output. Neither may be one of `inputs`.
    pub fn open(path: Option<&Path>, inputs: &[Input]) -> Result<Self> {
        let path = path.filter(|path| *path != Path::new("-"));
        let mut destination = Self { target: Target::stdout(), path: path.map(Path::to_owned), is_discarded: false };
        let written = path.map_or_else(|| regular_file(Handle::stdout()), regular_file_at);
        let is_read = |input: &Input| match input {
            Input::File(path) => regular_file_at(path) == written,
            Input::Stdin => regular_file(Handle::stdin()) == written,
            Input::Text(_) => false,
        };
        ensure!(written.is_none() || !inputs.iter().any(is_read), "{} is also an input", destination.name());
        if let Some(path) = path {
            destination.target = Target::open(path).with_context(|| destination.name())?;
        }
        Ok(destination)
    }

    /// Whether the results go to a terminal.
    pub fn is_terminal(&self) -> bool {
        matches!(self.target, Target::Terminal(_))
    }

    /// Leaves the file as it was, whatever is written.
    pub fn discard(&mut self) {
        self.is_discarded = true;
    }

    /// Puts the file in place. Without this call it is left as it was.
    pub fn commit(mut self) -> Result<()> {
        self.flush()?;
        let name = self.name();
        let Target::Replacement(file) = self.target else { return Ok(()) };
        ensure!(!self.is_discarded, "{name} was not written, since some input could not be read");
        file.commit().context(name)
    }

    fn name(&self) -> String {
        self.path.as_ref().map_or("the output".into(), |path| Printable(&path.to_string_lossy()).to_string())
    }

    fn with_writer<T>(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        let result = match &mut self.target {
            Target::Stdout(stdout) => write(stdout),
            Target::Terminal(terminal) => write(terminal),
            Target::Stderr(stderr) => write(stderr),
            Target::Special(file) => write(file),
            Target::Replacement(file) => write(file),
        };
        result.map_err(|error| io::Error::new(error.kind(), format!("cannot write {}: {error}", self.name())))
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.with_writer(|writer| writer.write(bytes))
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.with_writer(|writer| writer.write_all(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.with_writer(|writer| writer.flush())
    }
}

impl Target {
    fn stdout() -> Self {
        let stdout = io::stdout();
        if stdout.is_terminal() { Self::Terminal(AutoStream::auto(stdout)) } else { Self::Stdout(stdout) }
    }

    fn open(path: &Path) -> io::Result<Self> {
        let mut path = path.to_owned();
        // A link stays a link, so the file is put where the last link points, whether or not one is there.
        for _ in 0..MAX_LINKS {
            let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
            if is_descriptor_folder(folder) {
                return Self::descriptor(&path);
            }
            match path.read_link() {
                Ok(target) => path = folder.join(target),
                Err(_) => break,
            }
        }
        // Opening comes first, so that a file that may not be written is not replaced either. Windows' devices, such as
        // NUL, can be opened but have no metadata.
        match File::options().write(true).open(&path) {
            Ok(file) if !is_regular(&file) => Ok(Self::Special(file)),
            Ok(_) => AtomicWriteFile::open(path).map(Self::Replacement),
            Err(error) if error.kind() == io::ErrorKind::NotFound => AtomicWriteFile::open(path).map(Self::Replacement),
            Err(error) => Err(error),
        }
    }

    /// Opens a path such as `/dev/fd/3`. The shell has opened that file, and may have written to it, so it is added to.
    fn descriptor(path: &Path) -> io::Result<Self> {
        match path.file_name().and_then(OsStr::to_str) {
            Some("1") => Ok(Self::stdout()),
            Some("2") => Ok(Self::Stderr(io::stderr())),
            _ => File::options().append(true).open(path).map(Self::Special),
        }
    }
}

/// Whether a folder lists this process's open files, as `/dev/fd` and `/proc/self/fd` do.
fn is_descriptor_folder(folder: &Path) -> bool {
    let is_folder =
        |own: &str| Path::new(own).canonicalize().is_ok_and(|own| folder.canonicalize().is_ok_and(|real| real == own));
    ["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"].into_iter().any(is_folder)
}

/// The regular file at a path. Nothing else is opened, since opening a pipe has effects.
fn regular_file_at(path: &Path) -> Option<Handle> {
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}

/// The file behind a handle, if it is a regular one.
fn regular_file(handle: io::Result<Handle>) -> Option<Handle> {
    handle.ok().filter(|handle| is_regular(handle.as_file()))
}

fn is_regular(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.is_file())
}
