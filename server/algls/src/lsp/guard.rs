//! Runs work away from the message loop, where it can be stopped and a panic harms nothing.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tower_lsp::jsonrpc::{Error, ErrorCode, Result};

/// Tells long loops that nobody wants their result any more.
#[derive(Clone, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub fn check(&self) -> Result<()> {
        if self.is_set() { Err(Error::request_cancelled()) } else { Ok(()) }
    }
}

struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.set();
    }
}

/// Cancelling a request drops this future, which sets the flag.
pub async fn in_background<T: Send + 'static>(
    work: impl FnOnce(&Stop) -> Result<T> + Send + 'static,
) -> Result<T> {
    let guard = StopOnDrop(Stop::default());
    let stop = guard.0.clone();
    let task = tokio::task::spawn_blocking(move || {
        stop.check()?;
        contain(|| work(&stop))?
    });
    task.await.unwrap_or_else(|_| Err(Error::request_cancelled()))
}

pub fn contain<T>(work: impl FnOnce() -> T) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let reason = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no reason given");
        Error { message: format!("a bug in algls: {reason}").into(), ..Error::internal_error() }
    })
}

/// A sound request that cannot be met, with the reason for the user.
pub fn refusal(reason: impl Into<String>) -> Error {
    const REQUEST_FAILED: i64 = -32803;
    Error { message: reason.into().into(), ..Error::new(ErrorCode::ServerError(REQUEST_FAILED)) }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use tokio::sync::oneshot;

    use super::*;

    #[tokio::test]
    async fn a_panic_is_an_error_and_later_work_still_runs() {
        let error = in_background::<()>(|_| panic!("layer {} is missing", 4)).await.unwrap_err();
        assert_eq!(error.code, ErrorCode::InternalError);
        assert_eq!(error.message, "a bug in algls: layer 4 is missing");
        assert_eq!(in_background(|_| Ok(7)).await, Ok(7));
    }

    #[tokio::test]
    async fn dropping_the_future_stops_the_work() {
        let ((started, has_started), (ended, has_ended)) = (oneshot::channel(), oneshot::channel());
        let mut request = Box::pin(in_background(|stop| {
            started.send(()).unwrap();
            while !stop.is_set() {
                std::thread::yield_now();
            }
            Ok(ended.send(stop.check()))
        }));
        assert!((&mut request).now_or_never().is_none());
        has_started.await.unwrap();
        drop(request);
        assert_eq!(has_ended.await.unwrap(), Err(Error::request_cancelled()));
    }
}
