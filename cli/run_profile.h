// The report of `run --profile`.
#pragma once

#include <projsim/simulation.h>

#include <chrono>
#include <map>
#include <string>

namespace projsim {

/// Where the time of a run went.
struct RunProfile {
  std::chrono::nanoseconds load{};
  std::chrono::nanoseconds set_up{};  ///< Checking the scenario and indexing its world.
  std::chrono::nanoseconds output{};  ///< Writing the log and checking the expectations.
  std::uint64_t ticks = 0;
  StepProfile steps{};
  std::map<std::string, std::uint64_t> busy_by_name{};

  /// Takes `steps` and `busy_by_name` from the simulation.
  void read_steps(const Simulation& simulation);
};

/// Returns a table of the times, and then how the projectiles were stepped.
std::string describe_profile(const RunProfile& profile);

}  // namespace projsim
