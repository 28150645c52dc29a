// Solids, actors and volumes. Later releases add members at the end.
#pragma once

#include <projsim/animation.h>
#include <projsim/ids.h>
#include <projsim/rows.h>
#include <projsim/shapes.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace projsim {

/// A solid's shape, or one of an actor's hitboxes, placed in its body's frame.
struct Part {
  std::string name{};
  Shape shape{};
  Vec3 position{};
  Euler rotation{};
  Fixed damage_multiplier = Fixed::whole(1);

  static constexpr void rows(auto& self, auto& row) {
    row("name", self.name);
    row(kComputed, self.shape);
    row("position", self.position, allowed::kPosition);
    row("rotation", self.rotation, allowed::kRotation);
    row("damage_multiplier", self.damage_multiplier,
        allowed::Range<Fixed>{allowed::kPoints, {}, {INT64_MAX}});
  }
};

struct Keyframe {
  Fixed time{};  ///< In seconds.
  Vec3 position{};
  Euler rotation{};

  static constexpr void rows(auto& self, auto& row) {
    row("time", self.time, allowed::either_way(limits::kSeconds));
    row("position", self.position, allowed::kPosition);
    row("rotation", self.rotation, allowed::kRotation);
  }
};

/// Moves a body from side to side, with turns at random times.
struct Strafing {
  Fixed speed{};
  Fixed distance = Fixed::whole(3);       ///< The farthest that the body goes from its position.
  Fixed min_time{std::int64_t{1} << 30};  ///< Seconds between turns. The default is 0.25.
  Fixed max_time = Fixed::whole(1);
  Direction direction{.x = Unit::one()};  ///< In the body's frame.

  static constexpr void rows(auto& self, auto& row) {
    constexpr Fixed kHundredth{42'949'672};
    row("speed", self.speed,
        allowed::required(allowed::up_to(Fixed::whole(10'000)), "strafe needs a speed"));
    row("distance", self.distance, allowed::between(kHundredth, limits::kCoordinate));
    row("min_time", self.min_time, allowed::between(kHundredth, Fixed::whole(1000)));
    row("max_time", self.max_time, allowed::between(kHundredth, Fixed::whole(1000)));
    row("direction", self.direction);
  }
};

/// How an actor takes damage.
struct Profile {
  std::string name{};
  Fixed multiplier = Fixed::whole(1);
  std::map<std::string, Fixed> elements{};  ///< A further multiplier for each element.
  std::string reaction{};                   ///< Replaces the actor's reaction.
  Fixed hit_multiplier = Fixed::whole(1);   ///< For the direct hits of projectiles.

  static constexpr void rows(auto& self, auto& row) {
    row("name", self.name);
    row("multiplier", self.multiplier, allowed::kPoints);
    row("elements", self.elements, allowed::kPoints);
    row("reaction", self.reaction);
    row("hit_multiplier", self.hit_multiplier, allowed::kPoints);
  }
};

/// The fractions of its velocity that a pushed actor keeps in a tick, as in Minecraft.
struct ActorDrag {
  Unit ground = Unit::one();
  Unit air = Unit::one();
  Unit vertical = Unit::one();
  Fixed min_speed{};

  static constexpr void rows(auto& self, auto& row) {
    row("ground", self.ground, allowed::kShare);
    row("air", self.air, allowed::kShare);
    row("vertical", self.vertical, allowed::kShare);
    row("min_speed", self.min_speed, allowed::kSpeed);
  }
};

using Stats = std::map<std::string, Fixed>;

/// Lets an actor use the interactables within a radius.
struct Interactor {
  std::int32_t id = 0;
  Fixed radius{};

  static constexpr void rows(auto& self, auto& row) {
    row("id", self.id, allowed::kId);
    row("radius", self.radius, allowed::kRadius);
  }
};

struct Actor {
  std::optional<TeamId> team{};
  std::optional<Fixed> health{};  ///< Unset: the actor never dies.
  std::optional<Fixed> mass{};    ///< Unset: the actor cannot be pushed.
  Fixed friction{};               ///< The speed that a push loses in a second.
  bool on_ground = false;         ///< If true, a push has no vertical part.
  std::optional<BodyId> aim_target{};
  std::optional<Vec3> aim_point{};
  std::vector<Profile> profiles{};  ///< The actor starts with the first.
  std::string reaction{};
  Stats stats{};
  std::string state{};
  std::string stance{};
  std::optional<Interactor> interactor{};
  KindId kind{};
  std::vector<std::string> types{};  ///< The names of what the actor extends, the nearest first.
  Fixed eye_height{};
  /// The downward acceleration once a push throws it upward or off a ledge. The default is 9.81.
  Fixed gravity{42'133'629'174};
  std::vector<std::shared_ptr<const Clip>> clips{};
  std::optional<Animation> animation{};  ///< What the actor plays from each spawn.
  Tick immunity{};  ///< For this long after it is hurt, only greater damage counts.
  Unit knockback_resistance{};
  bool ignores_harmless_hits = false;
  std::optional<ActorDrag> drag{};  ///< With this, `friction` must be zero.
  Fixed armour{};                   ///< Points that take damage before the health does.
  Unit armour_share = Unit::one();  ///< The fraction of any damage that the armour takes.

  /// Returns null if the actor has no clip of this name.
  const Clip* find_clip(std::string_view name) const {
    const auto found = std::find_if(clips.begin(), clips.end(),
                                    [&](const auto& clip) { return clip->name == name; });
    return found != clips.end() ? found->get() : nullptr;
  }

  static constexpr void rows(auto& self, auto& row) {
    row("team", self.team);
    row("health", self.health, allowed::between(limits::kSmallestSize, limits::kPoints));
    row("mass", self.mass, allowed::positive(limits::kPoints));
    row("friction", self.friction, allowed::kRate);
    row("on_ground", self.on_ground);
    row("aim_target", self.aim_target, allowed::kBody);
    row("aim_point", self.aim_point, allowed::kPosition);
    row("profiles", self.profiles);
    row("reaction", self.reaction);
    row("stats", self.stats, allowed::kAmount);
    row("state", self.state);
    row("stance", self.stance);
    row("interactor", self.interactor);
    row("kind", self.kind, allowed::with_default("living"));
    row(kComputed, self.types);
    row("eye_height", self.eye_height, allowed::kLength);
    row("gravity", self.gravity, allowed::up_to(limits::kAcceleration));
    row(kComputed, self.clips);
    row("animation", self.animation);
    row("immunity", self.immunity, allowed::kDuration);
    row("knockback_resistance", self.knockback_resistance, allowed::kShare);
    row("ignore_harmless_hits", self.ignores_harmless_hits);
    row("drag", self.drag);
    row("armour", self.armour, allowed::kPoints);
    row("armour_share", self.armour_share, allowed::kShare);
  }
};

struct Air {
  Fixed density{5'261'334'938};             ///< The default is 1.225.
  Fixed speed_of_sound{1'461'551'601'025};  ///< The default is 340.294.
  Vec3 wind{};

  static constexpr void rows(auto& self, auto& row) {
    row("density", self.density, allowed::positive(limits::kRate));
    row("speed_of_sound", self.speed_of_sound, allowed::positive(limits::kSpeed));
    row("wind", self.wind, allowed::kVelocity);
  }
};

/// A volume that is solid to a projectile whose filter has `hit_triggers`, and to no other.
struct Trigger {};

/// A volume of water or wind, which takes the place of the air.
struct Medium {
  Air air{};
  Fixed drag{};  ///< Added to a projectile's own linear drag.
  bool is_water = false;

  static constexpr Medium still_water() {
    return {{Fixed::whole(1000), Fixed::whole(1481)}, {}, true};
  }

  static constexpr void rows(auto& self, auto& row) {
    row(kComputed, self.air);
    row("drag", self.drag, allowed::kRate);
    row(kComputed, self.is_water);
  }
};

using Volume = std::variant<Trigger, Medium, Portal>;

struct Material {
  std::string name{};
  std::optional<Fixed> hardness{};  ///< Unset: impenetrable.

  static constexpr void rows(auto& self, auto& row) {
    row("name", self.name);
    row("hardness", self.hardness, allowed::kRate);
  }
};

struct Interactable {
  std::optional<std::int32_t> interactor{};  ///< The id that can use it. Unset: any.
  static constexpr void rows(auto& self, auto& row) {
    row("interactor", self.interactor, allowed::kId);
  }
};

enum class Presence : std::uint8_t {
  kOn,
  kOff,   ///< Out of the world until it is switched on.
  kAway,  ///< Out of the world until it is spawned.
};

/// A solid, an actor or a volume.
struct Body {
  std::string name{};  ///< Unique among the bodies.
  std::vector<Part> parts{};
  Vec3 position{};
  Euler rotation{};
  Vec3 velocity{};
  /// In rising order of time. If there are any, they replace the position, rotation and velocity.
  std::vector<Keyframe> keyframes{};
  LayerId layer{};
  std::vector<TagId> tags{};
  std::optional<Actor> actor{};
  std::optional<Volume> volume{};
  std::optional<MaterialId> material{};
  std::optional<Interactable> interactable{};
  Presence presence = Presence::kOn;  ///< At the start of the run.
  bool is_created = false;            ///< Whether `make_body` has made it.
  /// The materials of a mesh's `surfaces`. A surface that has none here has the body's.
  std::vector<std::optional<MaterialId>> surface_materials{};
  std::vector<LayerId> more_layers{};  ///< The body is in these too, until its layer is changed.
  /// The keyframes repeat. The last must then have the position and the rotation of the first.
  bool loops = false;
  std::optional<Strafing> strafe{};  ///< Replaces the velocity and the keyframes.

  bool has_motion() const { return velocity != Vec3{} || !keyframes.empty() || strafe; }

  static constexpr void rows(auto& self, auto& row) {
    row("name", self.name);
    row(kComputed, self.parts);
    row("position", self.position, allowed::kPosition);
    row("rotation", self.rotation, allowed::kRotation);
    row("motion.velocity", self.velocity, allowed::kVelocity);
    row("motion.keyframes", self.keyframes);
    row("layer", self.layer, allowed::with_default("default"));
    row("tags", self.tags);
    row(kComputed, self.actor);
    row(kComputed, self.volume);
    row(kComputed, self.material);
    row("interactable", self.interactable);
    row(kComputed, self.presence);
    row(kComputed, self.is_created);
    row(kComputed, self.surface_materials);
    row(kComputed, self.more_layers);
    row("motion.loop", self.loops);
    row("motion.strafe", self.strafe);
  }
};

}  // namespace projsim
