#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "proto/log/sink.h"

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

/// Runs a scenario to its end. Throws `FileError`, for the file `name`, if it has none.
RunSummary play(Scenario scenario, const std::string& name, const std::vector<Sink*>& sinks);

}  // namespace projsim
