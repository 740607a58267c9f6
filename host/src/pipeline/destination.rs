//! Standard output, or a file that appears only once it is complete.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use crate::input::Input;
use crate::terminal::Printable;

/// The most symbolic links that are followed, as in Linux.
const MOST_LINKS: usize = 40;

/// Where results go.
pub struct Destination {
    target: Target,
    path: Option<PathBuf>,
    is_discarded: bool,
}

enum Target {
    Stdout(io::Stdout),
    Stderr(io::Stderr),
    /// A device, a named pipe or an open descriptor, which can't be replaced.
    Special(File),
    Replacement(AtomicWriteFile),
}

impl Destination {
    /// The file at `path`, or standard output. Neither may be one of `inputs`.
    pub fn open(path: Option<&Path>, inputs: &[Input]) -> Result<Self> {
        let path = path.filter(|path| *path != Path::new("-"));
        let mut destination =
            Self { target: Target::Stdout(io::stdout()), path: path.map(Path::to_owned), is_discarded: false };
        let written = path.map_or_else(|| regular(Handle::stdout()), existing);
        let is_read = |input: &Input| match input {
            Input::File(path) => existing(path) == written,
            Input::Stdin => regular(Handle::stdin()) == written,
            Input::Typed(_) => false,
        };
        ensure!(written.is_none() || !inputs.iter().any(is_read), "{} is also an input", destination.name());
        if let Some(path) = path {
            destination.target = Target::open(path).with_context(|| destination.name())?;
        }
        Ok(destination)
    }

    /// Whether a person is watching.
    pub fn is_terminal(&self) -> bool {
        matches!(&self.target, Target::Stdout(stdout) if stdout.is_terminal())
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

    fn flush(&mut self) -> io::Result<()> {
        self.with_writer(|writer| writer.flush())
    }
}

impl Target {
    fn open(path: &Path) -> io::Result<Self> {
        let mut path = path.to_owned();
        // A link stays a link, so the file is put where the last link points, whether or not one is there.
        for _ in 0..MOST_LINKS {
            let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
            if is_descriptor_folder(folder) {
                return Self::descriptor(&path);
            }
            match path.read_link() {
                Ok(target) => path = folder.join(target),
                Err(_) => break,
            }
        }
        match path.metadata() {
            Ok(metadata) if !metadata.is_file() => File::options().write(true).open(path).map(Self::Special),
            Ok(_) => {
                // A file that may not be written is not replaced either.
                File::options().write(true).open(&path)?;
                AtomicWriteFile::open(path).map(Self::Replacement)
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => AtomicWriteFile::open(path).map(Self::Replacement),
            Err(error) => Err(error),
        }
    }

    /// A path such as `/dev/fd/3`. The shell has opened that file, and may have written to it, so it is added to.
    fn descriptor(path: &Path) -> io::Result<Self> {
        match path.file_name().and_then(OsStr::to_str) {
            Some("1") => Ok(Self::Stdout(io::stdout())),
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
fn existing(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

fn regular(handle: io::Result<Handle>) -> Option<Handle> {
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file()))
}
