// Finishes a projectile type: the members that rows cannot give, and the rules between fields.
#include <fmt/format.h>
#include <projsim/math/algebra.h>

#include <algorithm>

#include "io/file/text.h"
#include "io/scenario/row_reader.h"

namespace projsim {
namespace {

// A file's defaults, where they are not the structs'.
constexpr double kDefaultLifetime = 10;
constexpr double kDefaultCloudInterval = 1;
constexpr double kDefaultRestitution = 0.6;
constexpr double kDefaultFriction = 0.2;

void check_damage_table(const DamageTable& table, const Source& source, const char* owner) {
  const Catalog& catalog = source.context.catalog;
  for (const auto& [name, damage] : table) {
    if (catalog.complete && !catalog.has(NameKind::kActorBase, name)) {
      source.context.diagnostics.error(source.place_of(owner) / "against",
                                       "unknown actor or actor type " + quote(name),
                                       suggest(name, catalog.names(NameKind::kActorBase)));
    }
  }
}

bool can_come_to_rest(const v1::Projectile& shot) {
  const auto stays = [](const v1::Impact& impact) {
    return impact.has_stop() || impact.has_stick() || impact.has_bounce() || impact.has_drop();
  };
  return stays(shot.impact()) || stays(shot.actor_impact()) || shot.movement().rolling().wait() ||
         shot.movement().flying().in_water().fate() == v1::InWater::FLOATS;
}

void warn_of_idle_fields(const ProjectileType& type, const Source& source) {
  const auto& shot = source.as<v1::Projectile>();
  Diagnostics& diagnostics = source.context.diagnostics;
  for (const char* field : {"cloud", "pickup"}) {
    if (is_set(shot, field) && !can_come_to_rest(shot)) {
      diagnostics.warn(source.place_of(field),
                       std::string(field) + " has no effect, since it never comes to a stop",
                       "give it impact { stop {} }");
    }
  }
  if (shot.movement().flying().burn_time() != 0 && shot.movement().flying().thrust() == 0) {
    diagnostics.warn(source.place_of("movement") / "flying.burn_time",
                     "burn_time has no effect without thrust");
  }
  if (shot.movement().has_hitscan() && shot.impact().has_bounce()) {
    diagnostics.warn(source.place_of("impact"), "a hitscan shot cannot bounce, and ends there",
                     "give it a ricochet");
  }
  if (shot.movement().has_hitscan() && (type.filter.hit_projectiles || type.filter.use_portals)) {
    diagnostics.warn(source.place_of("filter"),
                     "a hitscan shot passes portals and other projectiles");
  }
}

}  // namespace

void finish_reading(Span& span, const Source& source) {
  const auto& written = source.as<v1::Between>();
  if (!written.has_max()) {
    span.high = span.low;
  } else if (!written.has_min()) {
    span.low = std::min(span.low, span.high);
  } else if (written.max() < written.min()) {
    source.error(fmt::format("max is {}, which is less than min", written.max()));
  }
}

void finish_reading(Falloff& falloff, const Source& source) {
  const auto& written = source.as<v1::Damage::Falloff>();
  if (!written.has_end() || written.end() < written.start()) {
    source.error("falloff needs an end, no nearer than its start");
  }
  falloff.distance = {to_fixed(written.start()), to_fixed(written.end())};
}

void finish_reading(Push& push, const Source& source) {
  if (const auto& written = source.as<v1::Push>(); written.has_multiplier()) {
    const Fixed multiplier = to_fixed(written.multiplier());
    push.force = {times(push.force.low, multiplier), times(push.force.high, multiplier)};
  }
}

void finish_reading(impacts::Bounce& bounce, const Source& source) {
  const auto& written = source.as<v1::Impact::Bounce>();
  const double friction = written.has_friction() ? written.friction() : kDefaultFriction;
  bounce.friction = to_unit(friction);
  if (!written.has_restitution()) {
    bounce.restitution = to_unit(kDefaultRestitution);
  }
  if (!written.has_sliding_friction() && !bounce.rolls) {
    bounce.sliding_friction = to_fixed(friction);
  }
}

void finish_reading(Cloud& cloud, const Source& source) {
  cloud.interval = source.as<v1::Cloud>().has_interval()
                       ? std::max(cloud.interval, Tick{1})
                       : source.context.ticks(kDefaultCloudInterval);
}

void finish_reading(WhenStruck& struck, const Source& source) {
  const auto& written = source.as<v1::WhenStruck>();
  if (!written.has_deflect() && !written.has_destroy()) {
    source.error("when_struck needs deflect {} or destroy {}");
  }
  struck.is_destroyed = written.has_destroy();
  check_damage_table(struck.against, source, "deflect");
}

/// `LauncherBuilder` sets the type later, since building that may lead to more spawns.
void finish_reading(Spawn& /*spawn*/, const Source& source) {
  if (source.as<v1::Spawn>().projectile().empty()) {
    source.error("a spawn needs a projectile");
  }
}

void finish_reading(Callback& callback, const Source& source) {
  if (!source.as<v1::Callback>().has_on() || callback.name.empty()) {
    source.error("a callback needs on and a name");
  }
}

void finish_reading(ProjectileType& type, const Source& source) {
  const auto& shot = source.as<v1::Projectile>();
  if (!shot.has_lifetime()) {
    type.lifetime = source.context.ticks(kDefaultLifetime);
  }
  type.attitude = build_attitude(shot);
  check_damage_table(type.strike.against, source, "damage");
  if (type.lifetime_dice.size() > limits::kLifetimeDice) {
    source.error_at("lifetime_dice",
                    fmt::format("there may be at most {} lifetime_dice", limits::kLifetimeDice));
  }
  if (type.when_struck && shot.size() == 0) {
    source.error_at("when_struck", "a projectile needs a size to be struck");
  }
  warn_of_idle_fields(type, source);
}

void check_actor_kinds(BuildContext& context) {
  const Catalog& catalog = context.catalog;
  std::set<std::string> of_types{"living"};
  for (const auto& [name, type] : catalog.actor_types) {
    of_types.insert(type->kind());
  }
  std::set<std::string> of_actors = of_types;
  for (const auto& [name, actor] : catalog.actors) {
    of_actors.insert(actor->kind());
  }
  const auto check = [&](const std::string& kind, const std::set<std::string>& known,
                         const Place& place, const std::string& problem) {
    if (catalog.complete && !kind.empty() && !known.contains(kind)) {
      context.diagnostics.warn(place, problem + quote(kind),
                               suggest(kind, {known.upper_bound(""), known.end()}));
    }
  };

  std::set<std::string> listed;
  for (const auto& [name, shot] : catalog.projectiles) {
    for (const auto& [field, kinds] : {std::pair("filter", &shot->filter().kinds()),
                                       {"explosion", &shot->explosion().kinds()},
                                       {"cloud", &shot->cloud().kinds()}}) {
      for (const std::string& kind : *kinds) {
        listed.insert(kind);
        check(kind, of_actors, Place{*shot, field} / "kinds",
              "no actor or actor type has the kind ");
      }
    }
  }
  if (!listed.empty()) {
    listed.merge(of_types);
    for (const auto& [name, actor] : catalog.actors) {
      check(actor->kind(), listed, {*actor, "kind"},
            "shots that go by kind will pass it, since none lists ");
    }
  }
}

}  // namespace projsim
