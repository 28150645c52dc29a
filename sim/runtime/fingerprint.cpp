#include "sim/runtime/fingerprint.h"

#include <projsim/encoding.h>
#include <projsim/math/rotation.h>

#include "sim/runtime/hashes.h"

namespace projsim {

// Saved states hold this, so what it covers must not change.
Hash fingerprint_of(const Scenario& scenario) {
  if (scenario.fingerprint != 0) {
    return scenario.fingerprint;
  }
  Hash sum = 0;
  Encoder out;
  const auto add = [&](std::string_view name, const auto&... values) {
    out.clear();
    sum += hash_bytes(out.add(name, values...).bytes());
  };
  for (const Body& body : scenario.bodies) {
    add(body.name, body.position, degrees_of(body.rotation), body.velocity, body.parts.size(),
        body.keyframes.size(), body.actor ? body.actor->health.value_or(Fixed{}) : Fixed{-1});
  }
  for (const ProjectileType& type : scenario.projectile_types) {
    add(type.name, type.variant, type.lifetime, type.radius, type.damage, type.movement.index());
  }
  for (const Launcher& launcher : scenario.launchers) {
    add(launcher.name, launcher.position, launcher.count, launcher.actions.size());
  }
  for (const Command& command : scenario.timeline) {
    add({}, command.tick, command.times, command.action.index());
  }
  return sum;
}

}  // namespace projsim
