// A tick of a run, in the form in which two runs are compared: its hashes, and all that they cover.
#pragma once

#include <projsim/simulation.h>

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace projsim {

/// A tick's events count as one more subsystem.
inline constexpr std::string_view kEvents = "events";

struct TickHashes {
  Tick tick{-1};
  Fixed time{};
  Hash events = 0;                      ///< Zero if there are none.
  std::map<std::string, Hash> state{};  ///< By subsystem, but for those that are zero.

  /// Both kinds together, as files have them.
  std::map<std::string, Hash> all() const;
  void set(std::string_view subsystem, Hash hash);

  /// Whether it is what `latest` says of this tick, which is that one or a later, quiet one.
  bool agrees_with(const TickHashes& latest) const {
    return state == latest.state && events == (tick == latest.tick ? latest.events : 0);
  }

  /// Whether this tick must be written down, if the last one that was is `previous`.
  bool is_news_after(const TickHashes& previous) const {
    return events != 0 || state != previous.state;
  }
};

/// `events` are those of `tick`, and `simulation` has changed nothing since.
TickHashes hashes_at(Tick tick, std::span<const Event> events, const Simulation& simulation);

using Value = std::variant<std::string, Fixed, Vec3>;

struct NamedValue {
  std::string name;
  Value value;

  friend bool operator==(const NamedValue&, const NamedValue&) = default;
};

/// A projectile, an actor, or an event. An event has the name of its projectile, if it has one.
struct Entity {
  std::string subsystem;
  std::string name;
  std::vector<NamedValue> fields{};

  void add(std::string_view field, std::string_view text);
  void add(std::string_view field, Fixed number);
  void add(std::string_view field, Flag /*flag*/) { add(field, std::string_view("true")); }
  void add(std::string_view field, const Vec3& v);
  void add(std::string_view field, const Extra& labels);

  friend bool operator==(const Entity&, const Entity&) = default;
};

/// `event` is an `Event`, or anything with its members.
Entity entity_of_event(const auto& event) {
  Entity entity{std::string(kEvents), event.projectile ? to_string(*event.projectile) : ""};
  entity.add("event", event.name());
  event.fields([&](std::string_view field, const auto& value) { entity.add(field, value); });
  entity.add("time", event.time);
  return entity;
}

struct Snapshot {
  std::vector<Entity> events{};
  /// After the tick. Unset if it is not known, as in most ticks of a recording.
  std::optional<std::vector<Entity>> state{};
};

Snapshot snapshot_of(std::span<const Event> events, const Simulation& simulation);

/// How a run ended.
struct RunEnd {
  Tick last_tick;
  Hash digest = 0;
};

}  // namespace projsim
