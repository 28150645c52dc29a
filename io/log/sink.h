#pragma once

#include <projsim/simulation.h>

namespace projsim {

/// Takes a run as it happens.
class Sink {
 public:
  Sink() = default;
  Sink(const Sink&) = delete;
  Sink& operator=(const Sink&) = delete;
  virtual ~Sink() = default;

  /// After each tick that runs. Ticks in which nothing can happen are left out.
  virtual void on_tick(const TickReport& report, const Simulation& simulation) = 0;
  virtual void on_end(const Simulation& /*simulation*/) {}
};

}  // namespace projsim
