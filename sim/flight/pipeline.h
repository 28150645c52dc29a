// The flight phase of a step, which takes every projectile through the same stages.
#pragma once

#include <memory>
#include <span>

#include "sim/flight/step_context.h"

namespace projsim {

/// Holds the phase's buffers from one step to the next.
class FlightPipeline {
 public:
  FlightPipeline();
  ~FlightPipeline();
  FlightPipeline(const FlightPipeline&) = delete;
  FlightPipeline& operator=(const FlightPipeline&) = delete;
  FlightPipeline(FlightPipeline&&) = delete;
  FlightPipeline& operator=(FlightPipeline&&) = delete;

  /// Moves each projectile through the step that ends now. A projectile changes only itself, so all
  /// of them see the same world, and any thread may take any of them. Returns the outcomes in the
  /// order in which to apply them. They are valid until the next call.
  std::span<Outcome* const> run(const StepContext& context, const ParallelFor& parallel_for);

 private:
  struct Buffers;
  std::unique_ptr<Buffers> buffers_;
};

}  // namespace projsim
