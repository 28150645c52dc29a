// Loads and runs scenarios that a test writes as text, with no files on disk.
#pragma once

#include <projsim/simulation.h>

#include <map>
#include <string>
#include <vector>

#include "proto/load/load.h"
#include "proto/log/log.h"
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

/// A projectile "shot" with these fields, a launcher "gun" with those, and one shot at tick 0.
std::string one_shot(const std::string& projectile, const std::string& launcher = {});

/// A solid across the Z axis, whose near face is at `z`.
std::string wall_at(double z, const std::string& name = "wall", const std::string& more = {});

}  // namespace projsim::test
