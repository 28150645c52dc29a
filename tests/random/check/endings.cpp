#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "tests/random/check/invariants.h"

namespace projsim::test {
namespace {

class Register {
 public:
  explicit Register(const Transcript& run) : run_(run) {}

  Breach note(const Transcript::Entry& event, Tick tick) {
    const std::string& id = event.projectile;
    if (event.name == "fire") {
      if (ends_.contains(id) || !unended_.emplace(id, *event.find<std::string>("type")).second) {
        return "is fired twice";
      }
    } else if (const auto end = ends_.find(id); end != ends_.end()) {
      if (event.name == "end") {
        return "ends twice";
      }
      if (end->second != tick && event.name != "effect_end") {
        return fmt::format("has a {} after its end", event.name);
      }
    } else if (!unended_.contains(id)) {
      return fmt::format("has a {}, but was never fired", event.name);
    } else if (event.name == "end") {
      unended_.erase(id);
      ends_.emplace(id, tick);
    }
    return std::nullopt;
  }

  Breach close(const Transcript::Moment& moment) {
    for (const Transcript::Sighting& seen : moment.live) {
      if (!unended_.contains(seen.projectile)) {
        return seen.projectile + " is live, but has ended or was never fired";
      }
    }
    for (auto one = unended_.begin(); one != unended_.end();) {
      const std::string& id = one->first;
      if (std::any_of(moment.live.begin(), moment.live.end(),
                      [&](const auto& seen) { return seen.projectile == id; })) {
        one->second.clear();
        ++one;
      } else if (run_.hitscan_types.contains(one->second)) {
        ends_.emplace(id, moment.tick);
        one = unended_.erase(one);
      } else {
        return id + " is gone with no end";
      }
    }
    return moment.live.size() == unended_.size() ? Breach() : "a projectile is live twice over";
  }

 private:
  const Transcript& run_;
  std::map<std::string, std::string> unended_;  ///< With its type, until it has been seen live.
  std::map<std::string, Tick> ends_;
};

}  // namespace

Breach find_wrong_ending(const Transcript& run) {
  Register shots(run);
  for (const Transcript::Moment& moment : run.moments) {
    for (const Transcript::Entry& event : moment.events) {
      if (const Breach breach =
              event.projectile.empty() ? Breach() : shots.note(event, moment.tick)) {
        return fmt::format("at tick {}, {} {}", moment.tick.count, event.projectile, *breach);
      }
    }
    if (const Breach breach = shots.close(moment)) {
      return fmt::format("at tick {}, {}", moment.tick.count, *breach);
    }
  }
  if (run.status == Status::kComplete && !run.moments.empty() && !run.moments.back().live.empty()) {
    return "the run is complete with a projectile left";
  }
  return std::nullopt;
}

}  // namespace projsim::test
