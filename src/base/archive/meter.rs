//! Bounds what a library reads, since the libraries hold a header whole however large it is.

use std::cell::Cell;
use std::io::{self, Read, Seek, SeekFrom};
use std::rc::Rc;

/// Stays with the caller while a library owns the reader.
#[derive(Default)]
pub struct Meter {
    allowed: Cell<u64>,
    was_exceeded: Cell<bool>,
    met_the_end: Cell<bool>,
}

pub struct Metered<R> {
    source: R,
    meter: Rc<Meter>,
}

impl Meter {
    /// Nothing can be read before [`Meter::allow`].
    pub fn on<R>(source: R) -> (Metered<R>, Rc<Self>) {
        let meter = Rc::new(Self::default());
        let metered = Metered {
            source,
            meter: Rc::clone(&meter),
        };
        (metered, meter)
    }

    /// From now on. A read past this many bytes fails.
    pub fn allow(&self, bytes: u64) {
        self.allowed.set(bytes);
    }

    pub fn was_exceeded(&self) -> bool {
        self.was_exceeded.get()
    }

    pub fn met_the_end(&self) -> bool {
        self.met_the_end.get()
    }
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        if count == 0 && !buffer.is_empty() {
            self.meter.met_the_end.set(true);
        }
        let Some(left) = self.meter.allowed.get().checked_sub(count as u64) else {
            self.meter.was_exceeded.set(true);
            return Err(io::ErrorKind::FileTooLarge.into());
        };
        self.meter.allowed.set(left);
        Ok(count)
    }
}

impl<R: Seek> Seek for Metered<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.source.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.source.stream_position()
    }
}
