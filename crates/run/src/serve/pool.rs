//! Decides which instance answers a request.
//!
//! Each instance has its own copy of the program's state, so the *first* instance answers whenever it can. If the user
//! allows more, *spares* answer the requests that would otherwise wait for it.

use std::num::NonZero;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{self, Instant};

/// The requests that may wait for an instance.
const MAX_QUEUE: usize = 1024;

/// A spare is dropped once it has been idle for so long, or at most twice as long.
const SPARE_LIFE: Duration = Duration::from_secs(60);

pub(super) struct Pool<T> {
    shelf: Arc<Mutex<Shelf<T>>>,
    first_place: Arc<Semaphore>,
    spare_places: Arc<Semaphore>,
    queue: Semaphore,
}

/// The idle instances.
struct Shelf<T> {
    first: Option<T>,
    /// Each with the time of its return, the latest last.
    spares: Vec<(T, Instant)>,
}

/// The right to use one instance. Whichever instance it holds at the end goes back to the pool.
pub(super) struct Lease<T> {
    /// `None` if one has to be started.
    pub(super) instance: Option<T>,
    is_first: bool,
    shelf: Arc<Mutex<Shelf<T>>>,
    _place: OwnedSemaphorePermit,
}

impl<T> Pool<T> {
    pub(super) fn new(instances: NonZero<u16>) -> Self {
        let spares = usize::from(instances.get()) - 1;
        Self {
            shelf: Arc::new(Mutex::new(Shelf { first: None, spares: Vec::new() })),
            first_place: Arc::new(Semaphore::new(1)),
            spare_places: Arc::new(Semaphore::new(spares)),
            queue: Semaphore::new(MAX_QUEUE),
        }
    }

    /// Serves callers in the order of their arrival. `None` if too many are waiting.
    pub(super) async fn lease(&self) -> Option<Lease<T>> {
        let _ticket = self.queue.try_acquire().ok()?;
        let (place, is_first) = tokio::select! {
            biased;
            place = self.first_place.clone().acquire_owned() => (place.ok()?, true),
            place = self.spare_places.clone().acquire_owned() => (place.ok()?, false),
        };
        let mut shelf = lock(&self.shelf);
        let instance = if is_first { shelf.first.take() } else { None };
        // If the first instance has been dropped, a spare succeeds it.
        let instance = instance.or_else(|| shelf.spares.pop().map(|(spare, _)| spare));
        Some(Lease { instance, is_first, shelf: self.shelf.clone(), _place: place })
    }

    /// Never returns.
    pub(super) async fn retire_spares(&self) {
        loop {
            time::sleep(SPARE_LIFE).await;
            let is_old = |(_, returned): &mut (T, Instant)| returned.elapsed() >= SPARE_LIFE;
            // They are dropped outside the lock.
            let _retired: Vec<_> = lock(&self.shelf).spares.extract_if(.., is_old).collect();
        }
    }
}

impl<T> Drop for Lease<T> {
    fn drop(&mut self) {
        let mut shelf = lock(&self.shelf);
        if self.is_first {
            shelf.first = self.instance.take();
        } else {
            shelf.spares.extend(self.instance.take().map(|spare| (spare, Instant::now())));
        }
    }
}

fn lock<T>(shelf: &Mutex<Shelf<T>>) -> MutexGuard<'_, Shelf<T>> {
    shelf.lock().expect("nothing panics under the lock")
}

#[cfg(test)]
mod tests {
    use std::pin::Pin;
    use std::task::{Context, Poll, Waker};

    use super::*;

    fn poll<F: Future>(future: Pin<&mut F>) -> Poll<F::Output> {
        future.poll(&mut Context::from_waker(Waker::noop()))
    }

    #[tokio::test]
    async fn the_first_instance_goes_before_the_latest_spare() {
        let pool = Pool::new(NonZero::new(3).unwrap());
        let mut leases = [pool.lease().await, pool.lease().await, pool.lease().await].map(Option::unwrap);
        for (lease, name) in leases.iter_mut().zip(["first", "earlier", "later"]) {
            lease.instance = Some(name);
        }
        drop(leases);
        let mut leases = [pool.lease().await, pool.lease().await].map(Option::unwrap);
        assert_eq!(leases.each_mut().map(|lease| lease.instance.take()), [Some("first"), Some("later")]);
        drop(leases);
        assert_eq!(pool.lease().await.unwrap().instance, Some("earlier"));
    }

    #[test]
    fn the_queue_is_bounded_and_in_order() {
        let pool = Pool::<()>::new(NonZero::<u16>::MIN);
        let mut requests: Vec<_> = (0..MAX_QUEUE + 2).map(|_| Box::pin(pool.lease())).collect();
        let Poll::Ready(Some(lease)) = poll(requests[0].as_mut()) else { panic!("the instance is free") };
        assert!(requests[1..=MAX_QUEUE].iter_mut().all(|request| poll(request.as_mut()).is_pending()));
        assert!(matches!(poll(requests[MAX_QUEUE + 1].as_mut()), Poll::Ready(None)));
        drop(lease);
        assert!(poll(requests[2].as_mut()).is_pending());
        assert!(matches!(poll(requests[1].as_mut()), Poll::Ready(Some(_))));
    }
}
