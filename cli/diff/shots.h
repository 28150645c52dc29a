// Pairs the shots of two logs, and compares their events as rows.
#pragma once

#include <cstdint>
#include <functional>
#include <future>
#include <span>
#include <vector>

#include "cli/diff/rows.h"
#include "io/log/log.h"

namespace projsim {

/// A log with more events than this is worth a thread of its own.
inline constexpr std::size_t kManyEvents = 20'000;

/// Returns `work(0)` and `work(1)`. If `is_large`, they run side by side.
auto for_both_sides(bool is_large, const auto& work) {
  // With both policies, a system that refuses a thread gets the work done on this one.
  auto second =
      std::async(is_large ? std::launch::async | std::launch::deferred : std::launch::deferred,
                 work, std::size_t{1});
  auto first = work(std::size_t{0});
  return std::array{std::move(first), second.get()};
}

/// The events of one subject, in order. The subject is nearly always a projectile.
using Shot = std::span<const LoggedEvent* const>;

/// Returns the event's projectile, or else its launcher, or else its target.
std::string_view subject_of(const LoggedEvent& event);

/// Calls `visit(before, after)` for each shot of either log, in a stable order. One side is empty
/// for a shot that the other log lacks.
///
/// Adding a shot renumbers the later shots of the same launcher and tick. Among those, shots with
/// equal first events are therefore paired first, and the rest in order.
void pair_shots(const Log& before, const Log& after, const std::function<void(Shot, Shot)>& visit);

/// How one event of a shot differs between two logs.
struct EventChange {
  /// In rising order of severity.
  enum class Kind : std::uint8_t {
    kNone,
    kDrift,    ///< The same thing happens in the same tick, with other numbers.
    kHealth,   ///< The target is left with other health, which another shot may have caused.
    kOutcome,  ///< Something else happens, or in another tick, or for other damage.
  };

  Kind kind = Kind::kNone;
  const LoggedEvent* before = nullptr;  ///< Null if only the new log has the event.
  const LoggedEvent* after = nullptr;   ///< Null if only the old log has it.
  std::vector<RowDifference> fields{};  ///< The most severe first.

  /// Returns whichever of the two events happens first.
  const LoggedEvent& earlier() const;
};

/// A number that moves by no more than `tolerance` counts as drift, even if it is damage or health.
EventChange compare_events(const LoggedEvent* before, const LoggedEvent* after, Fixed tolerance);

}  // namespace projsim
