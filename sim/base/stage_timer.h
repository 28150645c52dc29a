// Times the stages of a step. No result depends on the clock.
#pragma once

#include <projsim/step_profile.h>

#include <utility>

namespace projsim {

class StageTimer {
 public:
  /// With a null `profile`, the timer never reads the clock.
  explicit StageTimer(StepProfile* profile) : profile_(profile) { lap(); }

  /// Adds the time since the last call, or since the timer was made, to `stage`.
  void finish(StepStage stage) {
    if (profile_ != nullptr) {
      (*profile_)[static_cast<std::size_t>(stage)] += lap();
    }
  }

  /// Leaves out the time since the last call, which other timers have counted.
  void skip() { lap(); }

 private:
  using SystemClock = std::chrono::steady_clock;

  std::chrono::nanoseconds lap() {
    const SystemClock::time_point now = profile_ != nullptr ? SystemClock::now() : last_;
    return now - std::exchange(last_, now);
  }

  StepProfile* profile_;
  SystemClock::time_point last_;
};

}  // namespace projsim
