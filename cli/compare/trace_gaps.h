// Finds the parts of a run that a trace leaves out.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cli/compare/trace_check.h"

namespace projsim {

struct TraceGaps {
  /// One sentence for each part of a shot that the trace lacks, in order of firing.
  std::vector<std::string> missing;
  /// The number of shots that have no sample because they start and end between two samples.
  std::size_t too_brief = 0;
};

/// A trace is whole if it lacks no sample that its own sampling interval would have given.
TraceGaps find_gaps(const std::vector<TracedProjectile>& traced,
                    const std::vector<Flight>& flights);

}  // namespace projsim
