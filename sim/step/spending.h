#pragma once

#include <projsim/scenario.h>

#include <cstdint>
#include <string_view>

namespace projsim {

/// Thrown from anywhere in a step, which then gives up.
struct OverBudget {
  std::string_view member;
};

/// What a run has taken of its budget. It is not state: a restore gives nothing back.
class Spending {
 public:
  explicit Spending(const Budget& budget) : budget_(budget) {}

  void on_tick(std::size_t live) {
    require(++ticks_ <= budget_.ticks, "ticks");
    steps_ += live;
    require(steps_ <= budget_.steps, "steps");
  }

  /// `earlier` are those of the same tick.
  void on_event(std::size_t earlier) {
    require(earlier < budget_.events_in_a_tick, "events_in_a_tick");
    require(++events_ <= budget_.events, "events");
  }

  void on_launch(std::size_t live) {
    require(++projectiles_ <= budget_.projectiles, "projectiles");
    foresee(live + 1);
  }

  /// So that a burst is stopped before it has taken its memory.
  void foresee(std::uint64_t live) const {
    require(live <= budget_.live_projectiles, "live_projectiles");
  }

 private:
  static void require(bool holds, std::string_view member) {
    if (!holds) [[unlikely]] {
      throw OverBudget{member};
    }
  }

  Budget budget_;
  std::uint64_t ticks_ = 0;
  std::uint64_t projectiles_ = 0;
  std::uint64_t events_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace projsim
