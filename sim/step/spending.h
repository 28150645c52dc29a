#pragma once

#include <projsim/scenario.h>

#include <cstdint>
#include <string_view>

namespace projsim {

/// What a run has taken of its budget. It is not state: a restore gives nothing back.
/// It throws `Overspend` from anywhere in a step, which then gives up.
class Spending {
 public:
  explicit Spending(const Budget& budget) : budget_(budget) {}

  /// Only the members that add up over a run are counted.
  const Budget& used() const { return used_; }

  void on_tick(std::size_t live) {
    contacts_ = 0;
    aiming_left_ = budget_.aiming_in_a_tick;
    require(++used_.ticks <= budget_.ticks, "ticks");
    used_.steps += live;
    require(used_.steps <= budget_.steps, "steps");
  }

  /// `earlier` are those of the same tick.
  void on_event(std::size_t earlier) {
    require(earlier < budget_.events_in_a_tick, "events_in_a_tick");
    require(++used_.events <= budget_.events, "events");
  }

  /// The threads that fly projectiles may ask, and must not throw.
  bool allows_contacts(std::uint64_t more) const {
    return contacts_ + more <= budget_.contacts_in_a_tick;
  }
  void on_contacts(std::uint64_t more) {
    require(allows_contacts(more), "contacts_in_a_tick");
    contacts_ += more;
  }

  /// For `solve_aim` to take from.
  std::uint64_t& aiming_left() { return aiming_left_; }

  void on_launch(std::size_t live) {
    require(++used_.projectiles <= budget_.projectiles, "projectiles");
    foresee(live + 1);
  }

  /// So that a burst is stopped before it has taken its memory.
  void foresee(std::uint64_t live) const {
    require(live <= budget_.live_projectiles, "live_projectiles");
  }

 private:
  static void require(bool holds, std::string_view member) {
    if (!holds) [[unlikely]] {
      throw Overspend{member};
    }
  }

  Budget budget_;
  Budget used_{.ticks = 0, .projectiles = 0, .events = 0, .steps = 0};
  std::uint64_t contacts_ = 0;     ///< In this tick.
  std::uint64_t aiming_left_ = 0;  ///< Likewise.
};

}  // namespace projsim
