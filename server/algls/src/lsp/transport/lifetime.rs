//! Decides when the process exits, even if other threads are blocked.

use std::process::ExitCode;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use serde_json::Value;

const TICK: Duration = Duration::from_millis(500);
/// How long pending requests may still run after the input ends.
const GRACE: Duration = Duration::from_secs(2);

pub enum Event {
    Client(u32),
    Shutdown,
    InputEnded,
    Finished,
}

impl Event {
    /// The client process to watch. One that is not visible at the start may be in another
    /// container, and is not watched.
    pub fn client(initialize_params: &Value) -> Option<Event> {
        let id = initialize_params["processId"].as_u64()?.try_into().ok()?;
        is_running(id).then_some(Event::Client(id))
    }
}

/// The protocol asks for status 1 unless `shutdown` came first.
pub fn wait(events: &Receiver<Event>) -> ExitCode {
    let (mut code, mut client, mut input_ended) = (ExitCode::FAILURE, None, None::<Instant>);
    while client.is_none_or(is_running) && input_ended.is_none_or(|at| at.elapsed() < GRACE) {
        match events.recv_timeout(TICK) {
            Ok(Event::Client(id)) => client = Some(id),
            Ok(Event::Shutdown) => code = ExitCode::SUCCESS,
            Ok(Event::InputEnded) => input_ended = Some(Instant::now()),
            Ok(Event::Finished) => break,
            Err(_) => {}
        }
    }
    code
}

#[cfg(unix)]
fn is_running(id: u32) -> bool {
    use rustix::process::{Pid, test_kill_process};
    let process = id.try_into().ok().and_then(Pid::from_raw);
    process.is_some_and(|process| test_kill_process(process) != Err(rustix::io::Errno::SRCH))
}

/// Outside Unix, only the end of the input shows that the client has exited.
#[cfg(not(unix))]
fn is_running(_id: u32) -> bool {
    true
}
