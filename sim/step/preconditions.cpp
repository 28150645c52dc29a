#include "sim/step/preconditions.h"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <unordered_set>

#include "sim/launchers/numbering.h"
#include "sim/launchers/schedule.h"
#include "sim/math/clock.h"

namespace projsim {
namespace {

void require(bool holds, std::string_view subject, std::string_view problem) {
  if (!holds) {
    throw std::invalid_argument(std::string(subject) + ": " + std::string(problem));
  }
}

bool between(Fixed value, Fixed low, Fixed high) { return low <= value && value <= high; }

bool within(const Vec3& v, Fixed limit) {
  return between(v.x, -limit, limit) && between(v.y, -limit, limit) && between(v.z, -limit, limit);
}

bool is_size(Fixed size) {
  return between(size, {limits::kSmallestSize.raw / 2}, limits::kCoordinate);
}

bool is_place(const Vec3& position, const Euler& rotation) {
  return within(position, limits::kCoordinate) &&
         within(each(rotation, [](Angle angle) { return angle.degrees; }), limits::kAngle);
}

bool is_unit(const Direction& direction) {
  const auto wide = each(direction, [](Unit part) { return Int<64>(part.raw); });
  return bit_width(length_squared(wide) - square(exact(Unit::one()))) <
         2 * Unit::kFractionBits - 50;
}

template <class Id>
bool is_in(Id id, const auto& list) {
  return static_cast<std::size_t>(id) < list.size();
}

bool has_unique_names(const auto& list) {
  std::unordered_set<std::string_view> names;
  return list.size() < 2 || std::all_of(list.begin(), list.end(), [&](const auto& item) {
           return names.insert(item.name).second;
         });
}

bool is_valid(const Box& box) {
  return is_size(box.half_size.x) && is_size(box.half_size.y) && is_size(box.half_size.z);
}
bool is_valid(const Sphere& sphere) { return is_size(sphere.radius); }
bool is_valid(const Plane& plane) { return is_unit(plane.normal); }
bool is_valid(const Capsule& capsule) {
  return is_size(capsule.radius) &&
         between(capsule.half_length, {}, limits::kCoordinate - capsule.radius);
}
bool is_valid(const std::shared_ptr<const Mesh>& mesh) {
  return mesh && !mesh->triangles.empty() &&
         std::all_of(mesh->vertices.begin(), mesh->vertices.end(),
                     [](const Vec3& vertex) { return within(vertex, limits::kCoordinate); }) &&
         std::all_of(mesh->triangles.begin(), mesh->triangles.end(), [&](const auto& corners) {
           return is_in(*std::max_element(corners.begin(), corners.end()), mesh->vertices);
         });
}

bool is_valid(const Flying& flying) {
  const auto repeats = [&](Stage stage) {
    return std::count(flying.step_order.begin(), flying.step_order.end(), stage) > 1;
  };
  return within(flying.gravity, limits::kAcceleration) && Unit{} <= flying.keep_per_tick &&
         flying.keep_per_tick <= Unit::one() &&
         std::none_of(flying.step_order.begin(), flying.step_order.end(), repeats);
}

void check(const Body& body) {
  require(is_place(body.position, body.rotation) && within(body.velocity, limits::kSpeed),
          body.name, "its position, rotation or velocity is out of range");
  require(has_unique_names(body.parts), body.name, "two parts have the same name");
  for (const Part& part : body.parts) {
    require(is_place(part.position, part.rotation) && part.damage_multiplier >= Fixed{} &&
                std::visit([](const auto& shape) { return is_valid(shape); }, part.shape),
            body.name, "a part is out of range");
  }
  Fixed earliest = -limits::kSeconds;
  for (const Keyframe& key : body.keyframes) {
    require(between(key.time, earliest, limits::kSeconds) && is_place(key.position, key.rotation),
            body.name, "a keyframe is out of range or out of order");
    earliest = key.time + Fixed{1};
  }
  const std::optional<Fixed> health = body.actor ? body.actor->health : std::nullopt;
  require(!health || between(*health, limits::kSmallestSize, limits::kPoints), body.name,
          "its health is out of range");
}

void check(const ProjectileType& type, Tick longest) {
  require(Tick{} < type.lifetime && type.lifetime <= longest &&
              between(type.max_distance.value_or(Fixed{1}), Fixed{1}, limits::kPathLength) &&
              (type.radius == Fixed{} || is_size(type.radius)) &&
              between(type.damage, {}, limits::kPoints) &&
              std::visit([](const auto& movement) { return is_valid(movement); }, type.movement),
          type.name, "a value is out of range");
}

void check(const Launcher& launcher, const Scenario& scenario) {
  require(!launcher.owner || is_in(*launcher.owner, scenario.bodies), launcher.name,
          "its owner is not in the scenario");
  require(within(launcher.position, limits::kCoordinate) && is_unit(launcher.direction),
          launcher.name, "its position or direction is out of range");
}

void check(const Command& command, const Scenario& scenario, Tick longest) {
  require(command.tick >= Tick{} && command.every > Tick{} && command.every <= Tick{1LL << 32} &&
              last_run(command, scenario).value_or(Tick{}) <= longest,
          "timeline", "a command's ticks are out of range");
  const auto& fire = std::get<FireCommand>(command.action);
  require(is_in(fire.launcher, scenario.launchers) && is_in(fire.type, scenario.projectile_types),
          "timeline", "a command's launcher or type is not in the scenario");
  require(between(fire.speed, {}, limits::kSpeed) && fire.number != 0U &&
              within(fire.position.value_or(Vec3{}), limits::kCoordinate) &&
              (!fire.direction || is_unit(*fire.direction)),
          "timeline", "a shot's speed, number, position or direction is out of range");
}

}  // namespace

void require_valid(const Scenario& scenario) {
  require(between(scenario.tick_rate, limits::kLowestTickRate, limits::kHighestTickRate) &&
              is_unit(scenario.up) && scenario.last_tick.value_or(Tick{}) >= Tick{},
          "scenario", "its tick rate, last tick or up direction is out of range");
  require(has_unique_names(scenario.bodies) && has_unique_names(scenario.launchers), "scenario",
          "two bodies, or two launchers, have the same name");
  const Tick longest = Clock(scenario.tick_rate).ticks(to_seconds(limits::kSeconds));
  for (const Body& body : scenario.bodies) {
    check(body);
  }
  for (const ProjectileType& type : scenario.projectile_types) {
    check(type, longest);
  }
  for (const Launcher& launcher : scenario.launchers) {
    check(launcher, scenario);
  }
  for (const Command& command : scenario.timeline) {
    check(command, scenario, longest);
  }
  require(find_number_clashes(scenario).empty(), "timeline", "two shots have the same id");
}

}  // namespace projsim
