// What is behind the C API's opaque handle.
#pragma once

#include <projsim/live.h>
#include <projsim/projsim.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "bindings/c/views.h"

struct projsim_sim {  // NOLINT(readability-identifier-naming)
  projsim::LiveSimulation live;
  projsim::Views views{};
  std::vector<std::byte> saved{};
  std::string recording{};
  std::uint64_t digest = live.simulation().digest();  ///< Kept, since taking it can fail.
  bool is_torn = false;                               ///< A change failed half-way.
};
