//! The engine, on the thread that asks.

use anyhow::{Result, ensure};
use ninefold_core::engine::{Puzzles, Simd, Solver};
use ninefold_core::{Answer, Query};

use super::{Backend, Worker};

/// The processor, at a SIMD level that it has.
#[derive(Clone, Copy, Debug)]
pub struct Cpu(Simd);

impl Cpu {
    /// At this level, or else the best.
    pub fn new(simd: Option<Simd>) -> Result<Self> {
        let simd = simd.unwrap_or_else(Simd::best);
        ensure!(simd.is_available(), "this processor has no {}; its best is {}", simd.name(), Simd::best().name());
        Ok(Self(simd))
    }

    /// An engine for one thread.
    pub fn solver(self) -> Box<Solver> {
        Box::new(Solver::with_simd(self.0).expect("the level is available"))
    }
}

impl Backend for Cpu {
    fn worker(&self) -> Result<Box<dyn Worker + '_>> {
        Ok(self.solver())
    }

    fn name(&self) -> String {
        format!("cpu ({})", self.0.name())
    }
}

impl Worker for Solver {
    fn run(&mut self, puzzles: Puzzles, query: Query, answers: &mut [Answer]) -> Result<()> {
        Solver::run(self, puzzles, query, answers);
        Ok(())
    }
}
