// The tests that preconditions are made of.
#pragma once

#include <projsim/math/rotation.h>
#include <projsim/scenario.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <unordered_set>
#include <utility>

namespace projsim::ranges {

inline void require(bool holds, std::string_view subject, std::string_view problem) {
  if (!holds) {
    throw std::invalid_argument(std::string(subject) + ": " + std::string(problem));
  }
}

inline bool between(Fixed value, Fixed low, Fixed high) { return low <= value && value <= high; }

inline bool within(const Vec3& v, Fixed limit) {
  return between(v.x, -limit, limit) && between(v.y, -limit, limit) && between(v.z, -limit, limit);
}

inline bool is_size(Fixed size) {
  return between(size, {limits::kSmallestSize.raw / 2}, limits::kCoordinate);
}

inline bool is_place(const Vec3& position, const Euler& rotation) {
  return within(position, limits::kCoordinate) && within(degrees_of(rotation), limits::kAngle);
}

inline bool is_unit(const Direction& direction) {
  const auto wide = each(direction, [](Unit part) { return Int<64>(part.raw); });
  return bit_width(length_squared(wide) - square(exact(Unit::one()))) <
         2 * Unit::kFractionBits - 50;
}

template <class Id>
inline bool is_in(Id id, const auto& list) {
  return static_cast<std::size_t>(id) < list.size();
}

inline bool has_unique_names(const auto& list) {
  std::unordered_set<std::string_view> names;
  return list.size() < 2 || std::all_of(list.begin(), list.end(), [&](const auto& item) {
           return names.insert(item.name).second;
         });
}

inline bool is_rate(Fixed value) { return between(value, {}, limits::kRate); }
inline bool is_length(Fixed value) { return between(value, {}, limits::kCoordinate); }
inline bool is_speed(Fixed value) { return between(value, {}, limits::kSpeed); }
inline bool is_points(Fixed value) { return between(value, {}, limits::kPoints); }
inline bool is_angle(Angle angle) { return between(angle.degrees, {}, limits::kAngle); }
inline bool is_share(Unit share) { return Unit{} <= share && share <= Unit::one(); }
inline bool is_span(const Span& span) {
  return is_points(span.low) && between(span.high, span.low, limits::kPoints);
}

inline bool are_stats(const Stats& stats) {
  return std::all_of(stats.begin(), stats.end(), [](const auto& stat) {
    return between(stat.second, -limits::kPoints, limits::kPoints);
  });
}

/// In rising order of time, from `earliest`.
inline bool are_keyframes(const std::vector<Keyframe>& keys, Fixed earliest, Fixed reach) {
  return std::all_of(keys.begin(), keys.end(), [&](const Keyframe& key) {
    return between(key.time, std::exchange(earliest, key.time + Fixed{1}), limits::kSeconds) &&
           is_place(key.position, key.rotation) && within(key.position, reach);
  });
}

// In preconditions_items.cpp. No duration may be past `longest`.
void check(const Launcher& launcher, const Scenario& scenario, Tick longest);
void check(const Command& command, const Scenario& scenario, Tick longest);
void check(const Command::Action& command, const Scenario& scenario, Tick longest);

}  // namespace projsim::ranges
