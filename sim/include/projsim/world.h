// Solids, actors and volumes. Later releases add members at the end.
#pragma once

#include <projsim/ids.h>
#include <projsim/numbers.h>
#include <projsim/shapes.h>

#include <array>
#include <cstdint>
#include <map>
#include <memory>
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
};

struct Keyframe {
  Fixed time{};  ///< Seconds.
  Vec3 position{};
  Euler rotation{};
};

/// How an actor takes damage.
struct Profile {
  std::string name{};
  Fixed multiplier = Fixed::whole(1);
  std::map<std::string, Fixed> elements{};  ///< A further multiplier for each.
  std::string reaction{};                   ///< In place of the actor's.
};

using Stats = std::map<std::string, Fixed>;

/// What an actor uses to work the things near it.
struct Interactor {
  std::int32_t id = 0;
  Fixed radius{};
};

struct Actor {
  std::optional<TeamId> team{};
  std::optional<Fixed> health{};  ///< Unset: it never dies.
  std::optional<Fixed> mass{};    ///< Unset: it cannot be pushed.
  Fixed friction{};               ///< The speed that a push loses in a second.
  bool on_ground = false;         ///< Then a push has no vertical part.
  std::optional<BodyId> aim_target{};
  std::optional<Vec3> aim_point{};
  std::vector<Profile> profiles{};  ///< It starts with the first.
  std::string reaction{};
  Stats stats{};
  std::string state{};
  std::string stance{};
  std::optional<Interactor> interactor{};
  KindId kind{};
  std::vector<std::string> types{};  ///< What it extends, the nearest first.
  Fixed eye_height{};
  /// The downward acceleration once a push throws it upward or off a ledge. The default is 9.81.
  Fixed gravity{42'133'629'174};
};

struct Air {
  Fixed density{5'261'334'938};             ///< 1.225.
  Fixed speed_of_sound{1'461'551'601'025};  ///< 340.294.
  Vec3 wind{};
};

/// Only a projectile that asks to meets it, and then as it would a solid.
struct Trigger {};

/// Water or wind, which takes the place of the air.
struct Medium {
  Air air{};
  Fixed drag{};  ///< Linear, on top of a projectile's own.
  bool is_water = false;

  static constexpr Medium still_water() {
    return {{Fixed::whole(1000), Fixed::whole(1481)}, {}, true};
  }
};

using Volume = std::variant<Trigger, Medium, Portal>;

struct Material {
  std::string name{};
  std::optional<Fixed> hardness{};  ///< Unset: impenetrable.
};

struct Interactable {
  std::optional<std::int32_t> interactor{};  ///< Unset: any.
};

enum class Presence : std::uint8_t {
  kOn,
  kOff,   ///< Out of the world until it is switched on.
  kAway,  ///< Out of it until it is spawned.
};

/// A solid, an actor or a volume.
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
  std::optional<Volume> volume{};
  std::optional<MaterialId> material{};
  std::optional<Interactable> interactable{};
  Presence presence = Presence::kOn;  ///< At the start.
};

}  // namespace projsim
