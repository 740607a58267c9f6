//! The engine, on the thread that asks.

use anyhow::{Context, Result};
use ninefold_core::engine::{Puzzles, Simd, Solver};
use ninefold_core::{Answer, Query};

use super::{Backend, Worker};

/// The processor, at a SIMD level that it has.
#[derive(Clone, Copy, Debug)]
pub struct Cpu(Solver);

impl Cpu {
    /// At this level, or else the best.
    pub fn new(simd: Option<Simd>) -> Result<Self> {
        let simd = simd.unwrap_or_else(Simd::best);
        let lacking = || format!("this processor has no {}; its best is {}", simd.name(), Simd::best().name());
        Solver::with_simd(simd).map(Self).with_context(lacking)
    }

    /// Its engine.
    pub fn solver(self) -> Solver {
        self.0
    }
}

impl Backend for Cpu {
    fn worker(&self) -> Result<Box<dyn Worker + '_>> {
        Ok(Box::new(*self))
    }

    fn name(&self) -> String {
        format!("cpu ({})", self.0.simd().name())
    }
}

impl Worker for Cpu {
    fn run(&mut self, puzzles: Puzzles, query: Query, answers: &mut [Answer]) -> Result<()> {
        self.0.run(puzzles, query, answers);
        Ok(())
    }
}
