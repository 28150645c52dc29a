// Compares the events in an engine's trace with those of a run of the simulator.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cli/compare/samples.h"
#include "io/log/sinks.h"

namespace projsim {

/// An event that only one side has, or that differs. The trace's side is first.
struct EventFailure {
  RowDifference row;
  std::array<std::optional<ComparedEvent>, 2> events;
};

struct EventCheck {
  std::size_t count = 0;                 ///< The number of events that are in either side.
  std::vector<EventFailure> failures{};  ///< In order of tick.
};

/// Collects the run's events of each kind that the trace has. If it has any, hits are collected
/// too, since a game that never hits writes none.
class EventComparer : public Sink {
 public:
  EventComparer(std::vector<ComparedEvent> traced, const Scenario& scenario);

  void on_tick(const TickReport& report, const Simulation& simulation) override;

  /// `shots` gives the simulator's id for each of the trace's. Damage may differ by `tolerance`.
  EventCheck check(const std::map<std::string, std::string>& shots, double tolerance);

 private:
  std::array<std::vector<ComparedEvent>, 2> events_;
  std::set<std::string, std::less<>> kinds_;
};

}  // namespace projsim
