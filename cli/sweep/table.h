// Makes the table of a sweep, and warns of what could mislead its reader.
#pragma once

#include <functional>

#include "cli/sweep/runner.h"
#include "cli/sweep/solver.h"

namespace projsim {

using Cells = std::vector<std::string>;
using TakeRow = std::function<void(Cells)>;

/// Returns the names of the swept fields, then any solved field, and then the columns.
Cells sweep_header(const Grid& grid, const Solver* solver, const ScoreColumns& columns);

/// Passes on a row for each combination.
void tabulate(const Grid& grid, const SweepRunner& runner, const TakeRow& take);

/// Solves each combination, and passes on a row for each of its solutions.
void tabulate_solutions(const Grid& grid, const Solver& solver, const SweepRunner& runner,
                        const TakeRow& take);

}  // namespace projsim
