// Encodes, decodes and lists any piece of state from the one declaration of its members. Hashes and
// saved state use the same bytes.
//
// A struct with a static `fields` function is encoded as the name and value of each member that
// differs from its default, and then an empty name. So a new member changes no existing hash or
// save. A struct with a `tuple_of` overload below is encoded as all its members in order, with no
// names. A list, a map and an optional value are each a count and then their items. A body is
// encoded as its name.
#pragma once

#include <projsim/encoding.h>
#include <projsim/queries.h>
#include <projsim/simulation.h>

#include <stdexcept>
#include <tuple>
#include <type_traits>

#include "sim/base/scratch.h"
#include "sim/runtime/roster.h"
#include "sim/runtime/row_check.h"
#include "sim/runtime/type_traits.h"
#include "sim/weapons/items.h"

namespace projsim {

auto tuple_of(MaybeConst<Pools::Stock> auto& stock) { return std::tie(stock.made, stock.parked); }
auto tuple_of(MaybeConst<Knockback> auto& knockback) { return std::tie(knockback.slides); }
auto tuple_of(MaybeConst<Knockback::Slide> auto& slide) {
  return std::tie(slide.start, slide.offset, slide.velocity);
}
auto tuple_of(MaybeConst<EarlierSpawn> auto& earlier) {
  return std::tie(earlier.end, earlier.knockback, earlier.track_overrides);
}
auto tuple_of(MaybeConst<Keyframe> auto& key) {
  auto& [x, y, z] = key.rotation;
  return std::tie(key.time, key.position, x.degrees, y.degrees, z.degrees);
}
auto tuple_of(MaybeConst<Skeleton::Frame> auto& frame) { return std::tie(frame.start, frame.end); }
auto tuple_of(MaybeConst<Skeleton::Playback> auto& playback) {
  auto& [clip, speed, start, loops] = playback.animation;
  return std::tie(playback.since, clip, speed, start, loops);
}

template <class T>
concept HasFields = requires(T& value) {
  T::fields(value, [](std::string_view, auto&) {});
};
template <class T>
concept HasTuple = requires(T& value) {
  tuple_of(value);
};

template <class T>
bool is_default(const T& value) {
  if constexpr (IsOptional<T>) {
    return !value.has_value();
  } else {
    // A `BodyId` has no default, since which body is 0 depends on the scenario's order.
    return !std::is_same_v<T, BodyId> && value == T{};
  }
}

/// Calls `visit(name, member)` for each member that differs from its default.
void for_each_changed(const HasFields auto& state, const auto& visit) {
  state.fields(state, [&](std::string_view name, const auto& value) {
    if (!is_default(value)) {
      visit(name, value);
    }
  });
}

/// Encodes state. `out(a, b)` appends the bytes of `a` and `b`.
struct StateWriter {
  const Scenario& scenario;
  Encoder& encoder;
  std::vector<bool>* named_bodies =
      nullptr;  ///< If this is set, each body written is marked in it.

  void operator()(const auto&... values) const { (write(values), ...); }

  void mark(BodyId body) const {
    if (named_bodies != nullptr) {
      (*named_bodies)[static_cast<std::size_t>(body)] = true;
    }
  }

  template <class T>
  void write(const T& value) const {
    if constexpr (std::is_same_v<T, BodyId>) {
      encoder.add(scenario[value].name);
      mark(value);
    } else if constexpr (std::is_same_v<T, std::span<const HitboxPose>>) {
      auto& packed = thread_instance<std::string>();
      pack(value, packed);
      encoder.add(packed);
    } else if constexpr (std::is_same_v<T, Skeleton>) {
      (*this)(value.frames(), std::span(value.poses()), value.playbacks());
    } else if constexpr (std::is_same_v<T, TrackOverride>) {
      // A track always has keyframes, so a count of zero marks one that loops.
      const Track& track = value.track;
      track.period() == Fixed{} ? (*this)(value.start, track.keys())
                                : (*this)(value.start, 0, track.period(), track.keys());
    } else if constexpr (IsInteger<T>) {
      encoder.add(static_cast<std::uint64_t>(value));
    } else if constexpr (HasFields<T>) {
      for_each_changed(value, *this);
      encoder.add(std::string_view());
    } else if constexpr (HasTuple<T>) {
      std::apply(*this, tuple_of(value));
    } else if constexpr (requires { value.second; }) {
      std::apply(*this, value);
    } else if constexpr (IsOptional<T>) {
      value ? (*this)(1, *value) : (*this)(0);
    } else if constexpr (IsMap<T> || IsList<T>) {
      encoder.add(value.size());
      for (const auto& item : value) {
        write(item);
      }
    } else {
      encoder.add(value);
    }
  }
};

/// Refuses a saved state unless `holds`. `problem` completes the sentence "the saved state ...".
inline void require_valid_save(bool holds, std::string_view problem) {
  if (!holds) {
    throw std::invalid_argument("the saved state " + std::string(problem));
  }
}

/// Refuses a saved state unless `fits`. `name` is the thing on which it and the scenario disagree.
inline void require_matches_scenario(bool fits, std::string_view name) {
  if (!fits) {
    require_valid_save(false, "is from another scenario: \"" + std::string(name) +
                                  "\" is missing here, or is of another kind");
  }
}

/// Decodes state. `in(a, b)` reads into `a` and `b`. Throws `std::invalid_argument` if the bytes
/// run out, or name a body or a member that is unknown.
class StateReader : public Decoder {
 public:
  StateReader(std::span<const std::byte> bytes, const Roster& roster)
      : Decoder(bytes), roster_(roster) {}

  LauncherId launcher_named(std::string_view name) const {
    const std::optional<LauncherId> launcher = roster_.find_launcher(handle_of(name));
    require_matches_scenario(launcher.has_value(), name);
    return *launcher;
  }

  template <class... T>
  void operator()(T&... values) {
    ((values = get<T>()), ...);
  }

  template <class T>
  T get() {
    if constexpr (std::is_same_v<T, TrackOverride>) {  // A `Track` is built from its keyframes.
      auto [start, keys] = get<std::pair<Fixed, std::vector<Keyframe>>>();
      Fixed period;
      if (keys.empty()) {
        (*this)(period, keys);
      }
      require_valid_save(!keys.empty(), "is damaged");
      return {start, Track(std::move(keys), period)};
    } else if constexpr (std::is_same_v<T, Skeleton>) {
      auto frames = get<std::vector<Skeleton::Frame>>();
      std::vector<HitboxPose> poses = unpack_hitboxes(text());
      return {std::move(frames), std::move(poses), get<std::vector<Skeleton::Playback>>()};
    } else {
      T value{};
      fill(value);
      return value;
    }
  }

  /// Reads a count, and calls `read_item` that many times.
  void repeat(const auto& read_item) {
    for (std::uint64_t count = number(); count > 0; --count) {
      read_item();
    }
  }

 private:
  template <class T>
  void fill(T& value) {
    if constexpr (std::is_same_v<T, BodyId>) {
      const std::string_view name = text();
      const std::optional<BodyId> body = roster_.find_body(handle_of(name));
      require_matches_scenario(body.has_value(), name);
      value = *body;
    } else if constexpr (IsInteger<T>) {
      value = static_cast<T>(number());
    } else if constexpr (HasFields<T>) {
      static_assert(row_check::kHasRowForEachMember<T>, "each member needs one line in fields()");
      for (std::string_view saved = text(); !saved.empty(); saved = text()) {
        bool is_known = false;
        T::fields(value, [&](std::string_view name, auto& member) {
          if (name == saved) {
            (*this)(member);
            is_known = true;
          }
        });
        require_valid_save(is_known, "is from a later release");
      }
    } else if constexpr (HasTuple<T>) {
      std::apply(*this, tuple_of(value));
    } else if constexpr (requires { value.second; }) {
      std::apply(*this, value);
    } else if constexpr (IsOptional<T>) {
      repeat([&] { value = get<typename T::value_type>(); });
    } else if constexpr (IsMap<T>) {
      repeat([&] { (*this)(value[get<typename T::key_type>()]); });
    } else if constexpr (IsList<T>) {
      const std::uint64_t count = number();
      constexpr std::uint64_t kMostReserved = 256;  // The count may be damaged.
      value.reserve(static_cast<std::size_t>(std::min(count + count / 4, kMostReserved)));
      while (value.size() < count) {
        value.push_back(get<typename T::value_type>());
      }
    } else {
      read(value);
    }
  }

  const Roster& roster_;
};

}  // namespace projsim
