#include <projsim/math/clock.h>
#include <projsim/queries.h>
#include <projsim/schedule.h>
#include <projsim/validation.h>

#include <set>

#include "sim/runtime/ranges.h"

namespace projsim {
namespace {

using namespace ranges;

/// More than any duration, and far from overflow.
constexpr Tick kMostTicks{std::int64_t{1} << 52};

bool is_valid(const Portal& portal) {
  return within(portal.exit.value_or(Vec3{}), limits::kCoordinate);
}

bool is_valid(const Air& air) {
  return between(air.density, {1}, limits::kRate) &&
         between(air.speed_of_sound, {1}, limits::kSpeed) && within(air.wind, limits::kSpeed);
}

bool is_valid(const Flying& flying) {
  const auto repeats = [&](Stage stage) {
    return std::count(flying.step_order.begin(), flying.step_order.end(), stage) > 1;
  };
  const auto is_gain = [&](Axis axis) {
    return -Unit::one() <= flying.gain_per_tick[axis] && flying.gain_per_tick[axis] < Unit::one();
  };
  return std::all_of(kAxes.begin(), kAxes.end(), is_gain) &&
         is_share(flying.in_water.value_or(InWater{}).keep_per_tick.value_or(Unit{})) &&
         within(flying.gravity, limits::kAcceleration) && is_share(flying.keep_per_tick) &&
         std::none_of(flying.step_order.begin(), flying.step_order.end(), repeats) &&
         is_points(flying.gravity_after) && between(flying.thrust, {}, limits::kAcceleration) &&
         is_speed(flying.top_speed.value_or(Fixed{})) && is_rate(flying.linear_drag) &&
         is_rate(flying.quadratic_drag) &&
         between(flying.ballistics.value_or(Ballistics{}).coefficient, {1}, limits::kRate) &&
         is_length(flying.look_ahead);
}

bool is_valid(const Rolling& rolling) {
  return is_speed(rolling.speed) && is_length(abs(rolling.start_offset)) &&
         is_length(rolling.height_offset) && is_angle(rolling.max_up_slope) &&
         is_angle(rolling.max_down_slope) && is_length(rolling.side_radius);
}

bool is_valid(const Homing& homing) {
  return is_length(homing.search_radius.value_or(Fixed{})) && is_speed(homing.speed) &&
         is_angle(homing.turn_rate) && homing.turn_rate != Angle{} && is_angle(homing.lose_angle);
}

bool is_valid(const Hitscan& hitscan) { return is_length(hitscan.range); }

bool is_valid(const Zigzag& zigzag) {
  return is_speed(zigzag.speed) && Tick{} < zigzag.shortest_leg &&
         zigzag.shortest_leg <= zigzag.longest_leg && zigzag.longest_leg <= kMostTicks &&
         is_length(zigzag.clearance) && within(zigzag.gravity, limits::kAcceleration);
}

bool is_valid(const Gliding& gliding) {
  return is_length(gliding.reach) && is_length(gliding.rise) && Tick{} < gliding.duration &&
         gliding.duration <= kMostTicks;
}

bool is_valid(const DamageTable& table) {
  return std::all_of(table.begin(), table.end(),
                     [](const auto& entry) { return is_points(entry.second); });
}

bool is_valid(const Cloud& cloud) {
  return is_length(cloud.radius) && is_length(abs(cloud.growth)) && is_length(cloud.height) &&
         Tick{} <= cloud.delay && Tick{} < cloud.interval && cloud.interval <= kMostTicks &&
         is_length(cloud.shrink_per_use) && is_points(cloud.damage);
}

bool is_valid(const Strike& strike) {
  return is_valid(strike.against) && is_share(strike.critical_chance) &&
         is_share(strike.miss_chance) && is_points(strike.critical_multiplier) &&
         is_points(strike.damage_per_speed) && (!strike.push || is_span(strike.push->force)) &&
         (!strike.falloff ||
          (is_span(strike.falloff->distance) && is_share(strike.falloff->least)));
}

bool is_valid(const Impact& impact, Tick longest) {
  const auto* stick = std::get_if<impacts::Stick>(&impact.kind);
  const auto* bounce = std::get_if<impacts::Bounce>(&impact.kind);
  const auto* drop = std::get_if<impacts::Drop>(&impact.kind);
  return (drop == nullptr || is_share(drop->rebound)) && Tick{} <= impact.life_after &&
         impact.life_after <= longest && (stick == nullptr || is_length(stick->depth)) &&
         (bounce == nullptr || (is_share(bounce->restitution) && is_share(bounce->friction) &&
                                is_rate(bounce->drag) && is_rate(bounce->sliding_friction) &&
                                within(bounce->gravity.value_or(Vec3{}), limits::kAcceleration)));
}

bool has_valid_contacts(const ProjectileType& type, Tick longest) {
  const Penetration penetration = type.penetration.value_or(Penetration{});
  const Ricochet ricochet = type.ricochet.value_or(Ricochet{});
  const Explosion explosion = type.explosion.value_or(Explosion{});
  const auto is_effect = [&](const SurfaceEffect& effect) {
    return Tick{} <= effect.duration && effect.duration <= longest && is_span(effect.volume) &&
           is_span(effect.pitch);
  };
  return is_valid(type.strike) && between(type.actor_margin, {}, Fixed::whole(1000)) &&
         is_valid(type.impact, longest) &&
         is_valid(type.actor_impact.value_or(Impact{}), longest) && is_points(penetration.power) &&
         is_length(penetration.merge_gap) &&
         is_rate(penetration.default_hardness.value_or(Fixed{})) && is_angle(ricochet.max_angle) &&
         is_speed(ricochet.speed_loss) && is_length(explosion.radius) &&
         is_points(explosion.damage) && is_points(explosion.owner_multiplier) &&
         is_points(explosion.knockback) && is_points(explosion.base_damage) &&
         is_length(explosion.height.value_or(Fixed{})) &&
         (!type.proximity || is_size(type.proximity->radius)) &&
         std::all_of(type.effects.begin(), type.effects.end(), is_effect);
}

bool has_valid_aftermath(const ProjectileType& type, Tick longest) {
  const WhenStruck struck = type.when_struck.value_or(WhenStruck{});
  const auto is_die = [&](Tick most) { return Tick{} <= most && most <= longest; };
  return between(type.size, type.when_struck ? limits::kSmallestSize : Fixed{},
                 limits::kProjectileSize) &&
         type.lifetime_dice.size() <= limits::kLifetimeDice &&
         std::all_of(type.lifetime_dice.begin(), type.lifetime_dice.end(), is_die) &&
         is_length(type.tether.value_or(Fixed{})) &&
         is_points(type.teleport.value_or(Teleport{}).damage) &&
         is_valid(type.cloud.value_or(Cloud{})) &&
         is_length(type.pickup.value_or(Pickup{}).reach) &&
         is_speed(struck.speed.value_or(Fixed{})) && is_valid(struck.against);
}

void check(const Actor& actor, const Body& body, const Scenario& scenario) {
  const auto is_profile = [](const Profile& profile) {
    return is_points(profile.multiplier) &&
           std::all_of(profile.elements.begin(), profile.elements.end(),
                       [](const auto& element) { return is_points(element.second); });
  };
  require(between(actor.health.value_or(limits::kPoints), limits::kSmallestSize, limits::kPoints),
          body.name, "its health is out of range");
  require(between(actor.mass.value_or(Fixed{1}), {1}, limits::kPoints) && is_rate(actor.friction) &&
              is_in(actor.aim_target.value_or(BodyId{}), scenario.bodies) &&
              within(actor.aim_point.value_or(Vec3{}), limits::kCoordinate) &&
              std::all_of(actor.profiles.begin(), actor.profiles.end(), is_profile) &&
              !body.volume && are_stats(actor.stats) && is_length(actor.eye_height) &&
              between(actor.gravity, {}, limits::kAcceleration) &&
              is_length(actor.interactor.value_or(Interactor{}).radius),
          body.name,
          "its mass, friction, gravity, aim, interactor, a stat or a profile is out of range");
}

void check(const Body& body, const Scenario& scenario) {
  require(is_place(body.position, body.rotation) && within(body.velocity, limits::kSpeed),
          body.name, "its position, rotation or velocity is out of range");
  require(has_unique_names(body.parts), body.name, "two parts have the same name");
  for (const Part& part : body.parts) {
    require(is_place(part.position, part.rotation) && part.damage_multiplier >= Fixed{} &&
                is_valid_shape(part.shape),
            body.name, "a part is out of range");
    if (const auto* voxels = std::get_if<std::shared_ptr<const Voxels>>(&part.shape)) {
      require(body.parts.size() == 1 && !body.actor && !body.volume, body.name,
              "voxels must be a solid's only part");
      for (const Block& block : (*voxels)->palette) {
        require(!block.material || is_in(*block.material, scenario.materials), body.name,
                "a block's material is not in the scenario");
      }
    }
  }
  require(are_keyframes(body.keyframes, -limits::kSeconds, limits::kCoordinate), body.name,
          "a keyframe is out of range or out of order");
  const auto* medium = volume_as<Medium>(body);
  const auto* portal = volume_as<Portal>(body);
  require((portal == nullptr || is_valid(*portal)) &&
              (medium == nullptr || (is_valid(medium->air) && is_rate(medium->drag))) &&
              (!body.material || is_in(*body.material, scenario.materials)),
          body.name, "its medium, portal or material is out of range");
  if (body.actor) {
    check(*body.actor, body, scenario);
  }
}

void check(const ProjectileType& type, const Scenario& scenario, Tick longest) {
  const Attitude attitude = type.attitude.value_or(Attitude{});
  require(Tick{} < type.lifetime && type.lifetime <= longest &&
              between(type.max_distance.value_or(Fixed{1}), Fixed{1}, limits::kPathLength) &&
              (type.radius == Fixed{} || is_size(type.radius)) && is_points(type.damage) &&
              std::visit([](const auto& movement) { return is_valid(movement); }, type.movement) &&
              has_valid_contacts(type, longest) && has_valid_aftermath(type, longest) &&
              is_place(type.offset, attitude.offset) && is_angle({abs(attitude.spin.degrees)}) &&
              (!attitude.spin_axis || is_unit(*attitude.spin_axis)),
          type.name, "a value is out of range");
  for (const Spawn& spawn : type.spawns) {
    require(is_in(spawn.type, scenario.projectile_types) && is_speed(spawn.speed) &&
                is_share(spawn.inherit) && is_share(spawn.chance) &&
                between(spawn.cone.degrees, {}, Fixed::whole(180)),
            type.name, "a spawn is out of range");
  }
}

}  // namespace

std::vector<std::optional<std::uint32_t>> count_descendants(const Scenario& scenario) {
  // Each round allows one more generation.
  std::vector<std::optional<std::uint32_t>> counts(scenario.projectile_types.size());
  for (std::size_t depth = 0; depth <= limits::kSpawnDepth; ++depth) {
    const auto shallower = counts;
    for (std::size_t type = 0; type < counts.size(); ++type) {
      std::uint64_t count = 0;
      for (const Spawn& spawn : scenario.projectile_types[type].spawns) {
        const std::uint64_t each_has =
            shallower[static_cast<std::size_t>(spawn.type)].value_or(limits::kDescendants);
        count += std::max(spawn.count, 1U) * (each_has + 1);
      }
      counts[type] = count <= limits::kDescendants
                         ? std::optional(static_cast<std::uint32_t>(count))
                         : std::nullopt;
    }
  }
  return counts;
}

Tick latest_tick(Fixed tick_rate) { return Clock(tick_rate).ticks(to_seconds(limits::kSeconds)); }

void require_valid(const Command::Action& given, const Scenario& scenario) {
  ranges::check(given, scenario, latest_tick(scenario.tick_rate));
  if (const auto* fire = std::get_if<FireCommand>(&given)) {
    require(!fire->number && fire->rewind <= scenario.history, "command",
            "a shot that is given cannot have a number, or rewind past the history");
  }
}

void require_valid(const Scenario& scenario) {
  require(between(scenario.tick_rate, limits::kLowestTickRate, limits::kHighestTickRate) &&
              is_unit(scenario.up) && scenario.last_tick.value_or(Tick{}) >= Tick{} &&
              between(scenario.history, {}, limits::kSeconds),
          "scenario", "its tick rate, last tick, history or up direction is out of range");
  require(has_unique_names(scenario.bodies) && has_unique_names(scenario.launchers), "scenario",
          "two bodies, or two launchers, have the same name");
  std::set<std::pair<std::string_view, std::uint64_t>> types;
  const Tick longest = latest_tick(scenario.tick_rate);
  for (const Body& body : scenario.bodies) {
    check(body, scenario);
  }
  for (const ProjectileType& type : scenario.projectile_types) {
    check(type, scenario, longest);
    require(types.emplace(type.name, type.variant).second, type.name,
            "another projectile type has the same name and variant");
  }
  for (const std::optional<std::uint32_t>& count : count_descendants(scenario)) {
    require(count.has_value(), "scenario", "a projectile spawns too deep, or too many");
  }
  for (const Material& material : scenario.materials) {
    require(is_rate(material.hardness.value_or(Fixed{})), material.name,
            "its hardness is out of range");
  }
  require(is_valid(scenario.air), "scenario", "its air is out of range");
  for (const Launcher& launcher : scenario.launchers) {
    ranges::check(launcher, scenario, longest);
  }
  for (const Command& command : scenario.timeline) {
    ranges::check(command, scenario, longest);
  }
  require(find_number_clashes(scenario).empty(), "timeline", "two shots have the same id");
}

}  // namespace projsim
