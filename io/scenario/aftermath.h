// What follows a projectile's flight: explosions, clouds, teleports, being picked up or struck.
#pragma once

#include "io/scenario/projectile_types.h"

namespace projsim {

void add_aftermath(ProjectileType& type, const v1::Projectile& shot, const Blame& blame,
                   BuildContext& context);

DamageTable build_damage_table(const google::protobuf::Map<std::string, double>& written,
                               const Place& place, BuildContext& context);

}  // namespace projsim
