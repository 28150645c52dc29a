#include "io/log/preset_migration.h"

#include <projsim/v1/scenario.pb.h>

#include "io/message/format.h"

namespace projsim {

std::string with_games_own_rules(const std::string& scenario) {
  v1::Scenario message;
  if (parse(scenario, Format::kBinary, message)) {
    return scenario;  // The loader says what is wrong with it.
  }
  for (v1::Projectile& shot : *message.mutable_projectiles()) {
    const bool is_minecrafts = shot.name().starts_with("minecraft:");
    if (shot.name() == "hindsight:bullet") {
      shot.set_rewind_poses_only(true);
      shot.mutable_penetration()->set_mean_hardness(true);
    }
    if (is_minecrafts && shot.has_cloud()) {
      shot.mutable_cloud()->set_through_solids(true);
    }
    if (is_minecrafts && shot.has_pickup()) {
      shot.mutable_pickup()->set_through_solids(true);
    }
  }
  return serialize(message, Format::kBinary);
}

}  // namespace projsim
