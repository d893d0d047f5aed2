//! Clocks, statistics and the rows of the table.

use std::time::Instant;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

pub fn row(measure: &str, measured: &str) {
    println!("| {measure} | {measured} |");
}

/// As in `100,000`.
pub fn with_commas(number: usize) -> String {
    match number {
        0..1_000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1_000), number % 1_000),
    }
}

/// CPU milliseconds, user and system.
pub fn cpu_ms(who: UsageWho, work: impl FnOnce()) -> f64 {
    let now = || {
        let usage = getrusage(who).expect("resource usage");
        (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e3
    };
    let before = now();
    work();
    now() - before
}

/// The milliseconds that many runs took, in rising order.
pub struct Latencies(Vec<f64>);

impl Latencies {
    /// Times each run by the wall clock.
    pub fn of(runs: usize, mut work: impl FnMut(usize)) -> Latencies {
        (0..runs).map(|run| wall_ms(|| work(run))).collect()
    }

    pub fn median(&self) -> f64 {
        self.0[self.0.len() / 2]
    }

    pub fn summary(&self) -> String {
        let p99 = self.0[self.0.len() * 99 / 100];
        format!("median {:.2} ms, p99 {p99:.2} ms", self.median())
    }
}

impl FromIterator<f64> for Latencies {
    fn from_iter<I: IntoIterator<Item = f64>>(times: I) -> Latencies {
        let mut times = Vec::from_iter(times);
        times.sort_by(f64::total_cmp);
        Latencies(times)
    }
}

pub fn wall_ms(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}
