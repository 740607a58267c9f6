//! The engine, on the thread that asks.

use ninefold_core::engine::{Puzzles, Simd, Solver};
use ninefold_core::{Answer, Query};

use super::{Backend, Error, Worker};

/// The processor, at a SIMD level that it has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cpu(Solver);

impl Cpu {
    /// Uses the widest level that the processor has.
    pub fn new() -> Self {
        Self(Solver::new())
    }

    /// Uses this level.
    ///
    /// # Errors
    /// [`Error::NoSimd`], if the processor lacks it.
    pub fn with_simd(simd: Simd) -> Result<Self, Error> {
        Solver::with_simd(simd).map(Self).ok_or(Error::NoSimd(simd))
    }

    /// The core's solver at that level.
    pub fn solver(self) -> Solver {
        self.0
    }
}

impl Backend for Cpu {
    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(CpuWorker { solver: self.0, workspace: Vec::new() })
    }

    fn name(&self) -> String {
        format!("cpu ({})", self.0.simd().name())
    }
}

struct CpuWorker {
    solver: Solver,
    workspace: Vec<u32>,
}

impl Worker for CpuWorker {
    fn run(&mut self, puzzles: Puzzles, query: Query, answers: &mut [Answer]) -> Result<(), Error> {
        let words = Solver::workspace_for(query.goal.limit());
        if self.workspace.len() < words {
            // Unlike `resize`, this touches none of it, so the system gives it memory only as it is used.
            self.workspace = vec![0; words];
        }
        self.solver.run_in(&mut self.workspace, puzzles, query, answers);
        Ok(())
    }
}
