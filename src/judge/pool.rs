//! A pool of threads that works through tasks, the least first. A task may add further tasks.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use super::lock;

struct Queue<T> {
    waiting: BinaryHeap<Reverse<T>>,
    running: usize,
}

struct Pool<T> {
    queue: Mutex<Queue<T>>,
    changed: Condvar,
}

/// Returns when no task is left. `work` does one task and returns those that it made possible.
pub fn run<T: Ord + Send>(jobs: usize, first: Vec<T>, work: impl Fn(T) -> Vec<T> + Sync) {
    let waiting = first.into_iter().map(Reverse).collect();
    let pool = Pool {
        queue: Mutex::new(Queue {
            waiting,
            running: 0,
        }),
        changed: Condvar::new(),
    };
    let serve = || {
        while let Some(task) = pool.take() {
            let mut turn = Turn {
                pool: &pool,
                next: Vec::new(),
            };
            turn.next = work(task);
        }
    };
    thread::scope(|scope| {
        for _ in 1..jobs {
            // A machine that is out of threads does the same work with fewer.
            let _ = thread::Builder::new().spawn_scoped(scope, serve);
        }
        serve();
    });
}

impl<T: Ord> Pool<T> {
    fn take(&self) -> Option<T> {
        let more_may_come = |queue: &mut Queue<T>| queue.waiting.is_empty() && queue.running > 0;
        let queue = self.changed.wait_while(lock(&self.queue), more_may_come);
        let mut queue = queue.unwrap_or_else(PoisonError::into_inner);
        let Reverse(task) = queue.waiting.pop()?;
        queue.running += 1;
        Some(task)
    }
}

/// Ends a task on drop, so that even a panic cannot leave the other threads waiting for it.
struct Turn<'a, T: Ord> {
    pool: &'a Pool<T>,
    next: Vec<T>,
}

impl<T: Ord> Drop for Turn<'_, T> {
    fn drop(&mut self) {
        let mut queue = lock(&self.pool.queue);
        queue.running -= 1;
        let news = !self.next.is_empty() || queue.running == 0;
        queue.waiting.extend(self.next.drain(..).map(Reverse));
        if news {
            self.pool.changed.notify_all();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tree_of_tasks(jobs: usize) -> Vec<u32> {
        let done = Mutex::new(Vec::new());
        run(jobs, vec![1], |task| {
            lock(&done).push(task);
            [2 * task + 1, 2 * task]
                .into_iter()
                .filter(|&t| t < 200)
                .collect()
        });
        done.into_inner().unwrap()
    }

    #[test]
    fn the_least_task_goes_first() {
        assert_eq!(tree_of_tasks(1), (1..200).collect::<Vec<_>>());
    }

    #[test]
    fn many_threads_do_each_task_once() {
        let mut done = tree_of_tasks(8);
        done.sort_unstable();
        assert_eq!(done, (1..200).collect::<Vec<_>>());
    }
}
