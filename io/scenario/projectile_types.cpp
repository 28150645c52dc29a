#include "io/scenario/projectile_types.h"

#include <fmt/format.h>
#include <projsim/math/algebra.h>

#include <algorithm>

#include "io/scenario/aftermath.h"
#include "io/scenario/movements.h"

namespace projsim {
namespace {

constexpr double kDefaultLifetime = 10;

Span build_span(const v1::Between& written, double fallback, const Place& place,
                Findings& findings) {
  const double low = written.has_min()
                         ? written.min()
                         : std::min(fallback, written.has_max() ? written.max() : fallback);
  const double high = written.has_max() ? written.max() : low;
  if (high < low) {
    findings.error(place, fmt::format("max is {}, which is less than min", high));
  }
  return {to_fixed(low), to_fixed(high)};
}

Strike build_strike(const v1::Projectile& shot, const Blame& blame, BuildContext& context) {
  const v1::Damage& damage = shot.damage();
  Strike strike{
      .critical_chance = to_unit(damage.critical_chance()),
      .miss_chance = to_unit(damage.miss_chance()),
      .damage_per_speed = to_fixed(damage.per_speed()),
      .rounds_up = damage.round_up(),
      .element = damage.element(),
      .reaction = shot.reaction(),
      .against = build_damage_table(damage.against(), blame("damage") / "against", context)};
  if (damage.has_critical_multiplier()) {
    strike.critical_multiplier = to_fixed(damage.critical_multiplier());
  }
  if (const v1::Damage::Falloff& falloff = damage.falloff(); damage.has_falloff()) {
    if (!falloff.has_end() || falloff.end() < falloff.start()) {
      context.findings.error(blame("damage") / "falloff",
                             "falloff needs an end, no nearer than its start");
    }
    strike.falloff = {{to_fixed(falloff.start()), to_fixed(falloff.end())},
                      to_unit(falloff.least())};
  }
  if (const v1::Push& push = shot.push(); shot.has_push()) {
    const Span force = build_span(push.force(), 0, blame("push") / "force", context.findings);
    const Fixed multiplier = to_fixed_if(push.has_multiplier(), push.multiplier()).value_or(kOne);
    strike.push = {{times(force.low, multiplier), times(force.high, multiplier)},
                   static_cast<Push::Mode>(push.mode())};
  }
  if (shot.has_interactor()) {
    strike.interactor = static_cast<std::int32_t>(shot.interactor());
  }
  if (shot.has_hit_stop()) {
    strike.hit_stop = {to_fixed(shot.hit_stop().time()), to_fixed(shot.hit_stop().speed())};
  }
  return strike;
}

impacts::Bounce build_bounce(const v1::Impact::Bounce& written) {
  const double friction = written.has_friction() ? written.friction() : 0.2;
  const double sliding = written.rolls() ? 0 : friction;
  return {to_unit(written.has_restitution() ? written.restitution() : 0.6),
          to_unit(friction),
          to_fixed(written.drag()),
          to_fixed(written.has_sliding_friction() ? written.sliding_friction() : sliding),
          written.rolls(),
          written.has_gravity() ? std::optional(to_vec3(written.gravity())) : std::nullopt};
}

Impact build_impact(const v1::Impact& written, const BuildContext& context) {
  Impact impact{.life_after = context.ticks(written.life_after())};
  if (written.has_disable()) {
    impact.kind = impacts::Disable{};
  } else if (written.has_stop()) {
    impact.kind = impacts::Stop{};
  } else if (written.has_stick()) {
    impact.kind =
        impacts::Stick{to_fixed(written.stick().depth()), written.stick().into_projectiles()};
  } else if (written.has_bounce()) {
    impact.kind = build_bounce(written.bounce());
  } else if (written.has_pulse()) {
    impact.kind = impacts::Pulse{};
  } else if (written.has_drop()) {
    impact.kind = impacts::Drop{to_unit(written.drop().rebound())};
  }
  return impact;
}

void add_contact_rules(ProjectileType& type, const v1::Projectile& shot, const Blame& blame,
                       BuildContext& context) {
  for (int i = 0; i < shot.spawns_size(); ++i) {
    if (shot.spawns(i).projectile().empty()) {
      context.findings.error(blame("spawns")[i], "a spawn needs a projectile");
    }
  }
  type.pierce = shot.pierce();
  type.impact = build_impact(shot.impact(), context);
  if (shot.has_actor_impact()) {
    type.actor_impact = build_impact(shot.actor_impact(), context);
  }
  if (const v1::Penetration& given = shot.penetration(); shot.has_penetration()) {
    type.penetration = {
        to_fixed(given.power()),
        to_fixed_if(given.has_merge_gap(), given.merge_gap()).value_or(Penetration{}.merge_gap),
        to_fixed_if(given.has_default_hardness(), given.default_hardness()), given.mean_hardness()};
  }
  if (const v1::Ricochet& given = shot.ricochet(); shot.has_ricochet()) {
    type.ricochet = {{to_fixed(given.max_angle())},
                     to_fixed(given.speed_loss()),
                     to_fixed(given.min_hardness())};
  }
  if (const v1::Proximity& given = shot.proximity(); shot.has_proximity()) {
    if (!given.has_radius()) {
      context.findings.error(blame("proximity"), "a proximity fuse needs a radius");
    }
    type.proximity = {to_fixed(given.radius()), context.ticks(given.arm_time())};
  }
}

void add_feedback(ProjectileType& type, const v1::Projectile& shot, const Blame& blame,
                  BuildContext& context) {
  type.trail = shot.trail();
  for (int i = 0; i < shot.effects_size(); ++i) {
    const v1::SurfaceEffect& given = shot.effects(i);
    const Place place = blame("effects")[i];
    type.effects.push_back({context.material(given.material()), given.effect(),
                            context.ticks(given.duration()), given.sound(),
                            build_span(given.volume(), 1, place / "volume", context.findings),
                            build_span(given.pitch(), 1, place / "pitch", context.findings)});
  }
  for (int i = 0; i < shot.callbacks_size(); ++i) {
    const v1::Callback& given = shot.callbacks(i);
    if (!given.has_on() || given.name().empty()) {
      context.findings.error(blame("callbacks")[i], "a callback needs on and a name");
    }
    type.callbacks.push_back(
        {static_cast<Callback::When>(given.on() - v1::Callback::FIRE), given.name(),
         given.tag().empty() ? std::nullopt : std::optional(context.tags[given.tag()])});
  }
}

}  // namespace

Filter build_filter(const v1::Filter& written, const Place& place, BuildContext& context) {
  Filter filter{.hit_owner = written.hit_owner(),
                .skip_team = written.skip_team(),
                .hit_triggers = written.hit_triggers(),
                .skip_actors = written.skip_actors(),
                .skip_solids = written.skip_solids(),
                .kinds = context.kinds_of(written.kinds()),
                .hit_owner_later = written.hit_owner_later(),
                .hit_projectiles = written.hit_projectiles(),
                .use_portals = written.use_portals()};
  for (int i = 0; i < written.layers_size(); ++i) {
    warn_if_unused("layer", written.layers(i), context.layers_in_world, (place / "layers")[i],
                   context);
    filter.layers.push_back(context.layers[written.layers(i)]);
  }
  if (!written.required_tag().empty()) {
    warn_if_unused("tag", written.required_tag(), context.tags_in_world, place / "required_tag",
                   context);
    filter.required_tag = context.tags[written.required_tag()];
  }
  for (const std::string& name : written.ignore()) {
    if (const std::optional<BodyId> body = context.body(name)) {
      filter.ignore.push_back(*body);
    }
  }
  return filter;
}

ProjectileType build_projectile_type(const v1::Projectile& shot, const Blame& blame,
                                     BuildContext& context) {
  const Message& filtering = blame("filter").anchor;
  const Place filter{filtering,
                     filtering.GetDescriptor() == v1::Launcher::descriptor() ? "" : "filter"};
  ProjectileType type{
      .name = shot.name(),
      .lifetime = context.ticks(shot.has_lifetime() ? shot.lifetime() : kDefaultLifetime),
      .max_distance = to_fixed_if(shot.has_max_distance(), shot.max_distance()),
      .radius = to_fixed(shot.radius()),
      .movement = build_movement(shot.movement(), blame("movement"), context),
      .filter = build_filter(shot.filter(), filter, context),
      .damage = to_fixed(shot.damage().amount()),
      .extra = Extra(shot.extra().begin(), shot.extra().end()),
      .strike = build_strike(shot, blame, context),
      .attitude = build_attitude(shot),
      .offset = to_vec3(shot.position_offset()),
      .frozen_poses = shot.frozen_poses(),
      .actor_margin = to_fixed(shot.actor_margin()),
      .size = to_fixed(shot.size()),
      .tether = to_fixed_if(shot.has_tether(), shot.tether()),
      .rewinds_poses_only = shot.rewind_poses_only()};
  for (const double seconds : shot.lifetime_dice()) {
    type.lifetime_dice.push_back(context.ticks(seconds));
  }
  if (type.lifetime_dice.size() > limits::kLifetimeDice) {
    context.findings.error(
        blame("lifetime_dice"),
        fmt::format("there may be at most {} lifetime_dice", limits::kLifetimeDice));
  }
  if (const v1::Pool& pool = shot.pool(); shot.has_pool()) {
    type.pool = {pool.has_size() ? std::optional(pool.size()) : std::nullopt,
                 to_vec3(pool.parking())};
  }
  add_contact_rules(type, shot, blame, context);
  add_aftermath(type, shot, blame, context);
  if (shot.movement().flying().burn_time() != 0 && shot.movement().flying().thrust() == 0) {
    context.findings.warn(blame("movement") / "flying" / "burn_time",
                          "burn_time has no effect without thrust");
  }
  if (shot.movement().has_hitscan() && shot.impact().has_bounce()) {
    context.findings.warn(blame("impact"), "a hitscan shot cannot bounce, and ends there",
                          "give it a ricochet");
  }
  if (shot.movement().has_hitscan() && (type.filter.hit_projectiles || type.filter.use_portals)) {
    context.findings.warn(filter, "a hitscan shot passes portals and other projectiles");
  }
  add_feedback(type, shot, blame, context);
  return type;
}

}  // namespace projsim
