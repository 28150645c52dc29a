// The regions that can hurt or protect an actor, and that no event describes. A viewer draws them.
#pragma once

#include <projsim/events.h>

#include <array>
#include <optional>
#include <vector>

namespace projsim {

/// What an explosion did to one actor in or near its radius, and why.
struct BlastLine {
  enum class Verdict : std::uint8_t {
    kHurt,
    kBehindCover,
    kOutOfRange,
    kAboveOrBelow,  ///< The actor is outside the explosion's `height`.
    kExempt,        ///< The explosion does not affect its kind, or it is the skipped direct target.
  };

  BodyId actor{};
  Verdict verdict = Verdict::kHurt;
  Vec3 nearest{};    ///< The actor's nearest point.
  Fixed distance{};  ///< As the explosion's own rule measures it.
  /// The first solid on the line to `nearest`. An actor is hurt anyway if another part of it shows.
  std::optional<BodyId> cover{};
  Vec3 blocked_at{};
};

struct BlastShape {
  ProjectileId projectile;
  Fixed time;
  Vec3 centre;
  Fixed radius;
  std::vector<BlastLine> lines{};  ///< One for each actor within twice the radius.
};

/// An upright cylinder that stands on `base`.
struct CloudShape {
  ProjectileId projectile;
  Vec3 base;
  Fixed radius;
  Fixed height;
  bool is_active = false;  ///< Its delay is over.
};

/// A projectile that has a proximity fuse, or that explodes when its time is up.
struct FuseShape {
  ProjectileId projectile;
  Fixed radius{};  ///< Zero if it has no proximity fuse.
  bool is_armed = false;
  std::optional<Tick> explodes_at{};
};

/// The trigger shape of an action that is playing.
struct BladeShape {
  static constexpr std::size_t kPlaces = 5;

  LauncherId launcher{};
  Fixed radius{};
  bool is_open = false;  ///< It can hit in this step.
  /// Its base and its tip at evenly spaced times, from the start of the step to the end.
  std::array<std::pair<Vec3, Vec3>, kPlaces> places{};
};

struct ShieldShape {
  BodyId actor{};
  Angle arc{};  ///< Centred on the way that the actor faces.
};

/// A shot, a blast or a blow reached an actor whose shield was raised.
struct ShieldTest {
  BodyId actor{};
  bool is_in_arc = false;
};

struct DebugShapes {
  std::vector<BlastShape> blasts;
  std::vector<CloudShape> clouds;
  std::vector<FuseShape> fuses;
  std::vector<BladeShape> blades;
  std::vector<ShieldShape> shields;
  std::vector<ShieldTest> shield_tests;
};

}  // namespace projsim
