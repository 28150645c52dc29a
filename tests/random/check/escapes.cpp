#include <fmt/format.h>

#include <map>

#include "io/log/values.h"
#include "tests/random/check/invariants.h"

namespace projsim::test {
namespace {

/// The manual lets a projectile go on from this near to a contact.
constexpr double kNearWall = 0.000001;

class Warder {
 public:
  Warder(const Transcript& run, const Room& room) : run_(run), room_(room) {}

  /// False if it has escaped.
  bool note(const Transcript::Entry& event) {
    const Vec3* position = event.find<Vec3>("position");
    if (event.name == "fire") {
      admit(event.projectile, *event.find<std::string>("type"), *position);
    }
    const auto inmate = inmates_.find(event.projectile);
    if (inmate == inmates_.end()) {
      return true;
    }
    const Vec3* exit = event.name == "portal" ? event.find<Vec3>("exit") : nullptr;
    if (event.name == "cloud" || (exit != nullptr && !is_well_inside(*exit))) {
      inmates_.erase(inmate);
      return true;
    }
    const bool is_elsewhere = event.name == "park" || event.name == "teleport";
    if (position != nullptr && !is_elsewhere && !holds(event.projectile, *position)) {
      return false;
    }
    if (sticks(event, inmate->second.type)) {
      if (event.name == "impact" && event.find<std::string>("target")->starts_with("room")) {
        inmate->second.is_in_wall = true;
      } else {
        inmates_.erase(inmate);
      }
    }
    return true;
  }

  bool holds(const std::string& projectile, const Vec3& position) const {
    const auto inmate = inmates_.find(projectile);
    return inmate == inmates_.end() || inmate->second.is_in_wall ||
           room_.overstep(real(position)) <= kNearWall;
  }

 private:
  struct Inmate {
    std::string type;
    bool is_in_wall = false;  ///< By its depth. Its children must still start inside.
  };

  bool is_well_inside(const Vec3& position) const {
    return room_.overstep(real(position)) < -kNearWall;
  }

  void admit(const std::string& id, const std::string& type, const Vec3& position) {
    const std::size_t slash = id.rfind('/');
    if (slash == std::string::npos ? is_well_inside(position)
                                   : inmates_.contains(id.substr(0, slash))) {
      inmates_.emplace(id, Inmate{type});
    }
  }

  bool sticks(const Transcript::Entry& event, const std::string& type) const {
    return event.name == "attach" ||
           (event.name == "impact" && run_.types_that_stick_in_solids.contains(type)) ||
           (event.name == "hit" && run_.types_that_stick_in_actors.contains(type));
  }

  const Transcript& run_;
  const Room& room_;
  std::map<std::string, Inmate> inmates_;
};

}  // namespace

Breach find_escape(const Transcript& run, const Room& room) {
  Warder warder(run, room);
  for (const Transcript::Moment& moment : run.moments) {
    const auto tell = [&](const Vec3& position, const std::string& what) {
      return fmt::format("out of the room by {:.3} at tick {}: {}", room.overstep(real(position)),
                         moment.tick.count, what);
    };
    for (const Transcript::Entry& event : moment.events) {
      if (!warder.note(event)) {
        return tell(*event.find<Vec3>("position"), event.text());
      }
    }
    for (const Transcript::Sighting& seen : moment.live) {
      if (!warder.holds(seen.projectile, seen.position)) {
        return tell(seen.position, seen.projectile + " is at " + to_text(seen.position));
      }
    }
  }
  return std::nullopt;
}

}  // namespace projsim::test
