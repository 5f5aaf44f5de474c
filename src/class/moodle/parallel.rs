//! Makes a few requests at once: enough to hide the network's delay, and no burden on a school's server.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::Result;

use crate::base::Cancel;
use crate::base::locks::lock;

pub const AT_ONCE: usize = 4;

/// How a caller follows a long exchange, and stops it.
#[derive(Clone, Copy)]
pub struct Watch<'a> {
    pub cancel: &'a Cancel,
    /// Hears how many steps of the present stage are done, and how many there are.
    pub on_step: &'a (dyn Fn(usize, usize) + Sync),
}

impl Watch<'_> {
    /// Keeps the order. After an error, or once it is cancelled, no further item is begun.
    pub(super) fn each<T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let next = AtomicUsize::new(0);
        let outcomes = Mutex::new(Vec::new());
        let serve = || {
            loop {
                let at = next.fetch_add(1, Ordering::Relaxed);
                let Some(item) = items.get(at) else {
                    return;
                };
                let outcome = match self.cancel.check() {
                    Ok(()) => work(item),
                    Err(cancelled) => Err(cancelled.into()),
                };
                if outcome.is_err() {
                    next.fetch_max(items.len(), Ordering::Relaxed);
                }
                let mut outcomes = lock(&outcomes);
                outcomes.push((at, outcome));
                (self.on_step)(outcomes.len(), items.len());
            }
        };
        thread::scope(|scope| {
            for _ in 1..AT_ONCE.min(items.len()) {
                // With fewer threads it only takes longer.
                let _ = thread::Builder::new().spawn_scoped(scope, serve);
            }
            serve();
        });
        let mut outcomes = std::mem::take(&mut *lock(&outcomes));
        outcomes.sort_by_key(|(at, _)| *at);
        outcomes.into_iter().map(|(_, outcome)| outcome).collect()
    }
}
