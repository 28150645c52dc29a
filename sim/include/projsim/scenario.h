// What a simulation is made from: plain structs, with names resolved and inheritance applied.
// Later releases add members at the end, so fill them in by name.
#pragma once

#include <projsim/numbers.h>

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace projsim {

/// Positions in the lists of a `Scenario`.
enum class BodyId : std::uint32_t {};
enum class ProjectileTypeId : std::uint32_t {};
enum class LauncherId : std::uint32_t {};

/// Labels, which are only ever compared for equality.
enum class LayerId : std::uint32_t {};
enum class TagId : std::uint32_t {};
enum class TeamId : std::uint32_t {};

struct Box {
  Vec3 half_size{};
};

struct Sphere {
  Fixed radius{};
};

/// Everything within `radius` of the Y axis between ±`half_length`.
struct Capsule {
  Fixed radius{};
  Fixed half_length{};
};

/// Through the origin. Everything behind it is solid.
struct Plane {
  Direction normal{.y = Unit::one()};
};

/// Two-sided triangles, with no inside.
struct Mesh {
  std::vector<Vec3> vertices{};
  std::vector<std::array<std::uint32_t, 3>> triangles{};
};

/// Parts that share a mesh also share its index.
using Shape = std::variant<Box, Sphere, Capsule, Plane, std::shared_ptr<const Mesh>>;

/// A solid's shape, or one of an actor's hitboxes, placed in its body's frame.
struct Part {
  std::string name{};
  Shape shape{};
  Vec3 position{};
  Euler rotation{};
  Fixed damage_multiplier = Fixed::whole(1);
};

struct Keyframe {
  Fixed time{};  ///< Seconds.
  Vec3 position{};
  Euler rotation{};
};

struct Actor {
  std::optional<TeamId> team{};
  std::optional<Fixed> health{};  ///< Unset: it never dies.
};

/// A solid, or an actor.
struct Body {
  std::string name{};  ///< Unique.
  std::vector<Part> parts{};
  Vec3 position{};
  Euler rotation{};
  Vec3 velocity{};
  /// In rising order of time. If there are any, they replace the three members above.
  std::vector<Keyframe> keyframes{};
  LayerId layer{};
  std::vector<TagId> tags{};
  std::optional<Actor> actor{};
};

enum class Stage : std::uint8_t { kMove, kAccelerate, kDrag };

struct Flying {
  Vec3 gravity{};
  /// The stages of a step, each at most once. Empty: the exact parabola.
  std::vector<Stage> step_order{};
  Unit keep_per_tick = Unit::one();
};

using Movement = std::variant<Flying>;

struct Filter {
  std::vector<LayerId> layers{};  ///< Empty: all.
  std::optional<TagId> required_tag{};
  bool hit_owner = false;
  bool skip_team = false;
  std::vector<BodyId> ignore{};
};

using Extra = std::map<std::string, std::string>;

/// A projectile as it is fired: with its launcher's values and any modifier applied.
struct ProjectileType {
  std::string name{};
  Tick lifetime{600};
  std::optional<Fixed> max_distance{};
  Fixed radius{};  ///< Zero: a ray.
  Movement movement{};
  Filter filter{};
  Fixed damage{};
  Extra extra{};
};

struct Launcher {
  std::string name{};  ///< Unique.
  std::optional<BodyId> owner{};
  /// In the owner's frame, if it has one.
  Vec3 position{};
  Direction direction{.z = Unit::one()};
};

struct FireCommand {
  LauncherId launcher{};
  ProjectileTypeId type{};
  Fixed speed{};
  /// In the world, in place of the launcher's.
  std::optional<Vec3> position{};
  std::optional<Direction> direction{};
  /// The shot's number among its launcher's in the tick, from 1. Unset: the lowest free one.
  std::optional<std::uint32_t> number{};
};

struct Command {
  Tick tick{};
  std::uint32_t times = 1;
  Tick every{1};
  std::variant<FireCommand> action{};
};

struct Scenario {
  Fixed tick_rate = Fixed::whole(60);
  std::uint64_t seed = 0;
  std::optional<Tick> last_tick{};  ///< Unset: run to completion.
  Direction up{.y = Unit::one()};
  std::vector<Body> bodies{};
  std::vector<ProjectileType> projectile_types{};
  std::vector<Launcher> launchers{};
  std::vector<Command> timeline{};  ///< Commands of one tick run in this order.

  const Body& operator[](BodyId id) const { return bodies[static_cast<std::size_t>(id)]; }
  const ProjectileType& operator[](ProjectileTypeId id) const {
    return projectile_types[static_cast<std::size_t>(id)];
  }
  const Launcher& operator[](LauncherId id) const {
    return launchers[static_cast<std::size_t>(id)];
  }
};

}  // namespace projsim
