#include "io/scenario/aftermath.h"

#include <projsim/math/algebra.h>

#include "io/file/suggest.h"
#include "io/scenario/bodies.h"

namespace projsim {
namespace {

Explosion build_explosion(const v1::Explosion& given, const Place& place, BuildContext& context) {
  if (!given.has_radius()) {
    context.findings.error(place, "an explosion needs a radius");
  }
  return {to_fixed(given.radius()),
          to_fixed(given.damage()),
          given.skip_direct_target(),
          to_fixed_if(given.has_owner_multiplier(), given.owner_multiplier()).value_or(kOne),
          to_fixed(given.knockback()),
          static_cast<Explosion::Curve>(given.curve()),
          to_fixed(given.base_damage()),
          static_cast<Explosion::Cover>(given.cover()),
          given.to_position(),
          to_fixed_if(given.has_height(), given.height()),
          given.full_on_direct_target(),
          given.only_on_impact(),
          context.kinds_of(given.kinds()),
          given.status()};
}

Cloud build_cloud(const v1::Cloud& given, const Place& place, BuildContext& context) {
  if (!given.has_radius()) {
    context.findings.error(place, "a cloud needs a radius");
  }
  return {to_fixed(given.radius()),
          to_fixed(given.growth()),
          to_fixed(given.height()),
          context.ticks(given.delay()),
          std::max(context.ticks(given.has_interval() ? given.interval() : 1), Tick{1}),
          to_fixed(given.shrink_per_use()),
          to_fixed(given.damage()),
          context.kinds_of(given.kinds()),
          given.status(),
          given.through_solids()};
}

WhenStruck build_when_struck(const v1::Projectile& shot, const Place& place,
                             BuildContext& context) {
  const v1::WhenStruck& given = shot.when_struck();
  if (!given.has_deflect() && !given.has_destroy()) {
    context.findings.error(place, "when_struck needs deflect {} or destroy {}");
  }
  if (shot.size() == 0) {
    context.findings.error(place, "a projectile needs a size to be struck");
  }
  return {given.has_destroy(), to_fixed_if(given.deflect().has_speed(), given.deflect().speed()),
          build_damage_table(given.deflect().against(), place / "deflect" / "against", context)};
}

bool can_stay(const v1::Projectile& shot) {
  const auto stays = [](const v1::Impact& impact) {
    return impact.has_stop() || impact.has_stick() || impact.has_bounce() || impact.has_drop();
  };
  return stays(shot.impact()) || stays(shot.actor_impact()) || shot.movement().rolling().wait() ||
         shot.movement().flying().in_water().fate() == v1::InWater::FLOATS;
}

}  // namespace

void add_aftermath(ProjectileType& type, const v1::Projectile& shot, const Blame& blame,
                   BuildContext& context) {
  if (shot.has_explosion()) {
    type.explosion = build_explosion(shot.explosion(), blame("explosion"), context);
  }
  if (shot.has_cloud()) {
    type.cloud = build_cloud(shot.cloud(), blame("cloud"), context);
  }
  if (shot.has_teleport()) {
    type.teleport = {to_fixed(shot.teleport().damage())};
  }
  if (const v1::Pickup& given = shot.pickup(); shot.has_pickup()) {
    if (!given.has_reach()) {
      context.findings.error(blame("pickup"), "a pickup needs a reach");
    }
    type.pickup = {to_fixed(given.reach()), given.by(), given.only_owner(), given.through_solids()};
  }
  if (shot.has_when_struck()) {
    type.when_struck = build_when_struck(shot, blame("when_struck"), context);
  }
  for (const char* field : {"cloud", "pickup"}) {
    if (is_set(shot, field) && !can_stay(shot)) {
      context.findings.warn(blame(field),
                            std::string(field) + " has no effect, since it never comes to a stop",
                            "give it impact { stop {} }");
    }
  }
}

DamageTable build_damage_table(const google::protobuf::Map<std::string, double>& written,
                               const Place& place, BuildContext& context) {
  const Catalog& catalog = context.catalog;
  DamageTable table = build_amounts(written);
  for (const auto& [name, damage] : table) {
    if (catalog.complete && !catalog.has(NameKind::kActorBase, name)) {
      context.findings.error(place, "unknown actor or actor type " + quote(name),
                             suggest(name, catalog.names(NameKind::kActorBase)));
    }
  }
  return table;
}

}  // namespace projsim
