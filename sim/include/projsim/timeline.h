// What happens when. Later releases add members at the end, and kinds of command.
#pragma once

#include <projsim/ids.h>
#include <projsim/launcher.h>
#include <projsim/numbers.h>

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

namespace projsim {

struct FireCommand {
  LauncherId launcher{};
  ProjectileTypeId type{};
  Fixed speed{};
  /// In the world, in place of the launcher's.
  std::optional<Vec3> position{};
  std::optional<Direction> direction{};
  /// Of its first projectile among the launcher's in the tick, from 1. Unset: the lowest free one.
  std::optional<std::uint32_t> number{};
  std::optional<Aim> aim{};              ///< In place of any direction.
  Fixed rewind{};                        ///< It meets actors as they were this many seconds before.
  std::optional<std::uint32_t> count{};  ///< In place of the launcher's.
  std::optional<Direction> top{};        ///< For its `direction`, as a launcher has it.
};

struct ProfileCommand {
  BodyId actor{};
  std::uint32_t profile = 0;
};

struct InputCommand {
  enum class Kind : std::uint8_t { kPress, kRelease, kInterrupt };

  Kind kind = Kind::kPress;
  LauncherId launcher{};
  std::string action{};
};

struct EquipCommand {
  LauncherId launcher{};
  bool holsters = false;
};

struct SwapCommand {
  LauncherId launcher{};
  std::string set{};
};

/// Puts an actor in the world as new, with its launchers. Its motion counts time from then.
struct SpawnCommand {
  BodyId actor{};
  /// Either takes the place of its keyframes too.
  std::optional<Vec3> position{};
  std::optional<Euler> rotation{};
};

/// What is not given goes on as it was.
struct MoveCommand {
  BodyId actor{};
  std::optional<Vec3> position{};
  std::optional<Euler> rotation{};
  std::optional<Vec3> velocity{};  ///< From when it reaches any position.
  Tick duration{};
};

struct AimCommand {
  BodyId actor{};
  std::optional<BodyId> target{};
  std::optional<Vec3> point{};
  bool turns = false;  ///< To face it, at once.
};

struct HealCommand {
  BodyId actor{};
  Fixed amount = limits::kPoints;
};

struct RemoveCommand {
  BodyId actor{};
};

using BodyOrLauncher = std::variant<BodyId, LauncherId>;

struct SwitchCommand {
  BodyOrLauncher subject{};
  bool on = true;
};

struct StateCommand {
  BodyId actor{};
  std::optional<std::string> state{};
  std::optional<std::string> stance{};
};

struct StatCommand {
  BodyOrLauncher subject{};
  std::string name{};
  Fixed value{};
};

/// The actor strikes the nearest projectile that can be struck.
struct StrikeCommand {
  BodyId actor{};
  Fixed reach = Fixed::whole(3);
  std::optional<Direction> direction{};  ///< Unset: back the way that it came.
};

/// Where an actor is at its tick. Unlike other commands it runs before the step that ends then, and
/// the actor is swept there through that step; but after a spawn or a jump of the same actor in
/// this tick, it is simply put there. It logs nothing.
struct PoseCommand {
  BodyId actor{};
  std::optional<Vec3> position{};
  std::optional<Euler> rotation{};
  std::optional<Vec3> velocity{};  ///< From then on.
};

struct Command {
  using Action = std::variant<FireCommand, ProfileCommand, InputCommand, EquipCommand, SwapCommand,
                              SpawnCommand, MoveCommand, AimCommand, HealCommand, RemoveCommand,
                              SwitchCommand, StateCommand, StatCommand, StrikeCommand, PoseCommand>;

  Tick tick{};
  std::uint32_t times = 1;
  Tick every{1};
  Action action{};
};

}  // namespace projsim
