// The canonical bytes of the state's colder parts, which hashes and saves share. Bodies go by name.
#pragma once

#include <projsim/simulation.h>

#include <string_view>
#include <unordered_map>
#include <vector>

#include "sim/launchers/pools.h"
#include "sim/projectiles/effects.h"
#include "sim/state/encoding.h"

namespace projsim {

/// Throws `std::invalid_argument` for a name that the scenario lacks.
class BodyNames {
 public:
  explicit BodyNames(const Scenario& scenario) : scenario_(scenario) {}

  BodyId operator[](std::string_view name);

 private:
  const Scenario& scenario_;
  std::unordered_map<std::string_view, BodyId> ids_;  // Made when it is first needed.
};

/// The name and value of each member that is not as it starts, and then an empty name.
void encode(const Course& course, const Scenario& scenario, Encoder& out);
Course decode_course(Decoder& in, BodyNames& names);
/// The same members, for people.
void describe(const Course& course, const Scenario& scenario, std::vector<StateField>& fields);

void encode(const Pools::Name& name, const Pools::Stock& stock, Encoder& out);
void encode(const PendingEffect& effect, Encoder& out);

}  // namespace projsim
