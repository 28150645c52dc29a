// Loads and runs scenarios that a test writes as text, with no files on disk.
#pragma once

#include <projsim/simulation.h>

#include <map>
#include <string>
#include <vector>

#include "io/log/log.h"
#include "io/scenario/load.h"
#include "tests/support/real.h"

namespace projsim::test {

/// Contents by path.
using Files = std::map<std::string, std::string>;

ReadFile reading(Files files);

/// `text` is the file "test.txtpb".
LoadedScenario load(const std::string& text, Files others = {});

/// What loading the file `name` reports; empty if it loads.
std::string errors_in(const std::string& name, Files files);
std::string errors_of(const std::string& text, Files others = {});

std::string log_text(Scenario scenario);

/// A finished run.
class Played {
 public:
  explicit Played(Scenario scenario);
  explicit Played(const std::string& text, Files others = {});

  const Log& log() const { return log_; }
  const std::string& text() const { return *log_.text; }
  Hash digest() const { return log_.digest; }

  /// The events of one kind; of one projectile, if it is given.
  std::vector<LoggedEvent> all(std::string_view event, std::string_view projectile = {}) const;
  /// Throws unless there is exactly one.
  LoggedEvent one(std::string_view event, std::string_view projectile = {}) const;

 private:
  Log log_;
};

double number_in(const LoggedEvent& event, std::string_view field);
Real3 vector_in(const LoggedEvent& event, std::string_view field);

/// Steps until `tick` has run.
void run_through(Simulation& simulation, std::int64_t tick);

/// Each time in a fresh simulation. It skips no idle tick, where `Played` skips them all.
Hash digest_when_resumed_at_each_tick(const Scenario& scenario);

/// The first live projectile after `tick`.
struct Seen {
  Real3 position;
  Real3 velocity;
  Real3 forward;
  Real3 up;
};
Seen seen_at(const std::string& text, std::int64_t tick, std::size_t index = 0);

/// A projectile "shot" with these fields, a launcher "gun" with those, and one shot at tick 0.
std::string one_shot(const std::string& projectile, const std::string& launcher = {});

/// A box with this size and centre, as the fields of a solid, an actor or a volume.
std::string box(const std::string& name, Real3 size, Real3 centre, const std::string& more = {});
std::string ball(const std::string& name, double radius, Real3 centre,
                 const std::string& more = {});
/// The same box as twelve triangles.
std::string mesh_box(const std::string& name, Real3 size, Real3 centre,
                     const std::string& more = {});
/// "{ x: 1 y: 2 z: 3 }".
std::string xyz(Real3 v);

inline const std::string kGround = "solids { name: 'ground' shape { plane {} } }\n";

/// A solid across the Z axis, whose near face is at `z`.
std::string wall_at(double z, const std::string& name = "wall", const std::string& more = {});

}  // namespace projsim::test
