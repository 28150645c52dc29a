#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "io/log/sink.h"

namespace projsim {

struct RunSummary {
  Tick last_tick;
  Fixed time;
  std::size_t shots = 0;
  std::size_t hits = 0;
  std::size_t kills = 0;
  std::size_t in_flight = 0;
  bool stopped = false;  ///< By `max_ticks`.
  Hash digest = 0;
};

/// One line, with no line end.
std::string to_string(const RunSummary& summary);

/// Skips idle ticks, and says whether there is another to run. Throws `FileError`, for the file
/// `name`, if the run has passed the limit on one that does not end.
bool goes_on(Simulation& simulation, const std::string& name);

/// Runs the next tick. Throws `FileError`, for the file `name`, if that passes a limit: the tick is
/// then only half done, and must not be written or compared.
TickReport step_or_throw(Simulation& simulation, const std::string& name);

/// Runs a scenario to its end, on as many threads as `thread_pool` takes. A sink may be null.
RunSummary play(Scenario scenario, const std::string& name, std::vector<Sink*> sinks,
                std::size_t threads = 1);

}  // namespace projsim
