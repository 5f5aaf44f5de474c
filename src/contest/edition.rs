//! A value that can be replaced while others borrow it. No old one is freed before the whole.

use std::sync::OnceLock;

#[derive(Default)]
pub struct Edition<T> {
    value: T,
    next: OnceLock<Box<Edition<T>>>,
}

impl<T> Edition<T> {
    pub fn of(value: T) -> Self {
        Self {
            value,
            next: OnceLock::new(),
        }
    }

    pub fn latest(&self) -> &T {
        &self.last().value
    }

    /// The caller lets one thread at a time do this.
    pub fn replace(&self, value: T) {
        let _ = self.last().next.set(Self::of(value).into());
    }

    fn last(&self) -> &Self {
        let mut edition = self;
        while let Some(next) = edition.next.get() {
            edition = next;
        }
        edition
    }
}
