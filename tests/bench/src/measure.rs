//! Clocks, statistics and the rows of the table.

use std::time::Instant;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

pub fn row(measure: &str, measured: &str, target: &str, is_met: bool) {
    println!("| {measure} | {measured} | {target} | {} |", if is_met { "yes" } else { "**no**" });
}

/// The mean CPU milliseconds, user and system, of several runs.
pub fn cpu_ms(who: UsageWho, runs: usize, mut work: impl FnMut()) -> f64 {
    let now = || {
        let usage = getrusage(who).expect("resource usage");
        (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e3
    };
    let before = now();
    (0..runs).for_each(|_| work());
    (now() - before) / runs as f64
}

/// Wall-clock milliseconds of many runs.
pub struct Latencies(Vec<f64>);

impl Latencies {
    pub fn of(runs: usize, mut work: impl FnMut(usize)) -> Latencies {
        (0..runs).map(|run| wall_ms(|| work(run))).collect()
    }

    pub fn median(&self) -> f64 {
        self.0[self.0.len() / 2]
    }

    pub fn p99(&self) -> f64 {
        self.0[self.0.len() * 99 / 100]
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
