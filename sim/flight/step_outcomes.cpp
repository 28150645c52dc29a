#include "sim/flight/step_outcomes.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace projsim {
namespace {

/// An outcome is large, so the sort compares this small part of it first.
struct SortKey {
  std::uint64_t moment = 0;  ///< Twice the outcome's time, plus one for a timer.
  Tick fired;
  std::uint32_t number = 0;
  LauncherId launcher{};
};

}  // namespace

// This is a bucket sort. Times are spread through the step, so each bucket holds few outcomes.
std::vector<std::uint32_t> in_order(std::span<const Outcome> outcomes) {
  std::vector<SortKey> keys;
  keys.reserve(outcomes.size());
  std::uint64_t first = UINT64_MAX;
  std::uint64_t last = 0;
  for (const Outcome& outcome : outcomes) {
    const std::uint64_t moment =
        2 * static_cast<std::uint64_t>(outcome.time.raw) + (outcome.is_timer ? 1U : 0U);
    keys.push_back({moment, outcome.shot.id.fired, outcome.shot.id.number, outcome.shot.launcher});
    first = std::min(first, moment);
    last = std::max(last, moment);
  }
  if (keys.empty()) {
    return {};
  }
  const auto shift = std::bit_width((last - first) / keys.size());
  const auto bucket_of = [&](const SortKey& key) {
    return static_cast<std::size_t>((key.moment - first) >> shift);
  };
  std::vector<std::uint32_t> ends(bucket_of({.moment = last, .fired = {}}) + 1);
  for (const SortKey& key : keys) {
    ++ends[bucket_of(key)];
  }
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), std::uint32_t{0});
  std::vector<std::uint32_t> order(keys.size());
  for (std::uint32_t place = 0; place < keys.size(); ++place) {
    order[ends[bucket_of(keys[place])]++] = place;
  }

  const auto precedes = [&](std::uint32_t one, std::uint32_t other) {
    const SortKey& a = keys[one];
    const SortKey& b = keys[other];
    if (a.moment != b.moment) {
      return a.moment < b.moment;
    }
    if (a.launcher == b.launcher && (a.fired != b.fired || a.number != b.number)) {
      return a.fired != b.fired ? a.fired < b.fired : a.number < b.number;
    }
    const ProjectileId& id = outcomes[one].shot.id;
    const ProjectileId& other_id = outcomes[other].shot.id;
    return id == other_id ? one < other : id < other_id;
  };
  auto begin = order.begin();
  for (const std::uint32_t end : ends) {
    const auto next = order.begin() + static_cast<std::ptrdiff_t>(end);
    if (next - begin > 1 && !std::is_sorted(begin, next, precedes)) {
      std::sort(begin, next, precedes);
    }
    begin = next;
  }
  return order;
}

}  // namespace projsim
