// Times the stages of a step. No result depends on the clock.
#pragma once

#include <projsim/step_profile.h>

#include <utility>

namespace projsim {

inline StageTimes* times_in(StepProfile* profile) {
  return profile != nullptr ? &profile->times : nullptr;
}

class StageTimer {
 public:
  /// With null `times`, the timer never reads the clock.
  explicit StageTimer(StageTimes* times) : times_(times) { lap(); }

  /// Adds the time since the last call, or since the timer was made, to `stage`.
  void finish(StepStage stage) {
    if (times_ != nullptr) {
      (*times_)[static_cast<std::size_t>(stage)] += lap();
    }
  }

  /// Leaves out the time since the last call, which other timers have counted.
  void skip() { lap(); }

 private:
  using SystemClock = std::chrono::steady_clock;

  std::chrono::nanoseconds lap() {
    const SystemClock::time_point now = times_ != nullptr ? SystemClock::now() : last_;
    return now - std::exchange(last_, now);
  }

  StageTimes* times_;
  SystemClock::time_point last_;
};

}  // namespace projsim
