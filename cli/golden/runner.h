#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "cli/golden/verdict.h"

namespace projsim {

/// Takes each verdict, in the order of the cases. It returns false to stop.
using TakeVerdict = std::function<bool(const Case&, Verdict&)>;

/// Judges the cases on up to `jobs` threads, showing progress on a terminal. `take` runs on the
/// calling thread, and may print. Warnings are printed here, each once.
void judge_all(const std::vector<Case>& cases, const JudgeOptions& options, std::size_t jobs,
               const TakeVerdict& take);

}  // namespace projsim
