// What a projectile is, and what follows from its contacts. Later releases add members at the end.
#pragma once

#include <projsim/ids.h>
#include <projsim/movement.h>
#include <projsim/numbers.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace projsim {

struct Filter {
  std::vector<LayerId> layers{};  ///< Empty: all.
  std::optional<TagId> required_tag{};
  bool hit_owner = false;
  bool skip_team = false;
  std::vector<BodyId> ignore{};
  bool hit_triggers = false;
  bool skip_actors = false;
  bool skip_solids = false;
  std::vector<KindId> kinds{};   ///< Of actors. Empty: all.
  bool hit_owner_later = false;  ///< Once it has been clear of it.
  bool hit_projectiles = false;
  bool use_portals = false;
};

/// Both ends are included.
struct Span {
  Fixed low{};
  Fixed high{};
};

struct Falloff {
  Span distance{};  ///< From full damage to the least.
  Unit least{};     ///< A share.
};

struct Push {
  enum class Mode : std::uint8_t { kImpulse, kVelocityChange, kForce, kAcceleration };

  Span force{};
  Mode mode = Mode::kImpulse;
};

struct HitStop {
  Fixed seconds{};
  Fixed speed{};
};

/// Damage, by an actor's name or one of its `types`.
using DamageTable = std::map<std::string, Fixed>;

/// All that a hit does, beside its plain damage.
struct Strike {
  Unit critical_chance{};
  Fixed critical_multiplier = Fixed::whole(2);
  Unit miss_chance{};
  Fixed damage_per_speed{};
  bool rounds_up = false;  ///< The damage, with that from speed, to a whole number.
  std::optional<Falloff> falloff{};
  std::string element{};
  std::optional<Push> push{};
  std::string reaction{};  ///< In place of the target's.
  std::optional<std::int32_t> interactor{};
  std::optional<HitStop> hit_stop{};
  DamageTable against{};
};

struct Penetration {
  Fixed power{};
  Fixed merge_gap{429'496'730};             ///< 0.1. Solids nearer than this are one medium.
  std::optional<Fixed> default_hardness{};  ///< Of what would be impenetrable.
  /// Hindsight's rule: a medium costs its whole thickness times the mean hardness of its solids.
  bool mean_hardness = false;
};

struct Ricochet {
  Angle max_angle{};  ///< From the surface.
  Fixed speed_loss{};
  Fixed min_hardness{};
};

namespace impacts {

struct Destroy {};
/// It goes back to its pool.
struct Disable {};
struct Stop {};

struct Stick {
  Fixed depth{};
  bool into_projectiles = false;
};

struct Bounce {
  Unit restitution{};
  Unit friction{};
  Fixed drag{};
  Fixed sliding_friction{};       ///< Coulomb's coefficient, once it no longer leaves the surface.
  bool rolls = false;             ///< As a solid ball, which a slope speeds up 5/7 as fast.
  std::optional<Vec3> gravity{};  ///< From the first bounce.
};

/// It flies on, and meets the first thing in its way again in each step.
struct Pulse {};

/// It falls from an actor, and meets no other. On a solid it stops.
struct Drop {
  Unit rebound{};
};

}  // namespace impacts

struct Impact {
  std::variant<impacts::Destroy, impacts::Disable, impacts::Stop, impacts::Stick, impacts::Bounce,
               impacts::Pulse, impacts::Drop>
      kind{};
  Tick life_after{};  ///< Zero: its lifetime runs on.
};

struct Explosion {
  /// At strength s: s, √s and (s² + s) ÷ 2.
  enum class Curve : std::uint8_t { kLinear, kSquareRoot, kSteep };
  enum class Cover : std::uint8_t { kNearestPoint, kNone, kExposure };

  Fixed radius{};
  Fixed damage{};
  bool skip_direct_target = false;
  Fixed owner_multiplier = Fixed::whole(1);
  Fixed knockback{};  ///< An impulse, at the centre.
  Curve curve = Curve::kLinear;
  Fixed base_damage{};
  Cover cover = Cover::kNearestPoint;
  bool to_position = false;       ///< And not to an actor's nearest point.
  std::optional<Fixed> height{};  ///< How far it reaches up and down.
  bool full_on_direct_target = false;
  bool only_on_impact = false;
  std::vector<KindId> kinds{};  ///< Empty: all.
  std::string status{};
};

/// Where it ends after an impact, it brings its owner.
struct Teleport {
  Fixed damage{};
};

/// A disc about a projectile that is held.
struct Cloud {
  Fixed radius{};
  Fixed growth{};  ///< In a second.
  Fixed height{};
  Tick delay{};
  Tick interval{1};  ///< For each actor.
  Fixed shrink_per_use{};
  Fixed damage{};
  std::vector<KindId> kinds{};  ///< Empty: all.
  std::string status{};
  bool through_solids = false;  ///< It also reaches the actors that solids hide.
};

struct Pickup {
  Fixed reach{};
  std::string by{};  ///< An actor's name or one of its `types`. Empty: any.
  bool only_owner = false;
  bool through_solids = false;  ///< An actor that solids hide may take it too.
};

struct WhenStruck {
  bool is_destroyed = false;     ///< Or else it is deflected.
  std::optional<Fixed> speed{};  ///< Unset: the one that it has.
  DamageTable against{};
};

struct Proximity {
  Fixed radius{};
  Tick arming{};  ///< It does nothing in its first steps.
};

struct Spawn {
  enum class When : std::uint8_t { kEnd, kImpact };
  enum class Toward : std::uint8_t { kTravel, kNormal, kReflection, kUp };

  ProjectileTypeId type{};  ///< No type may come to spawn itself.
  Fixed speed{};
  When when = When::kEnd;
  std::uint32_t count = 1;
  Toward toward = Toward::kTravel;
  Angle cone{};    ///< Its half-angle.
  Unit inherit{};  ///< The share of its parent's velocity that each adds to its own.
  Unit chance = Unit::one();
};

struct Pool {
  std::optional<std::uint32_t> size{};  ///< Unset: it grows.
  Vec3 parking{};
};

struct SurfaceEffect {
  std::optional<MaterialId> material{};
  std::string effect{};
  Tick duration{};  ///< Zero: it is never released.
  std::string sound{};
  Span volume{Fixed::whole(1), Fixed::whole(1)};
  Span pitch{Fixed::whole(1), Fixed::whole(1)};
};

/// An event under a game's own name, where the game would call back.
struct Callback {
  enum class When : std::uint8_t {
    kFire,
    kContact,  ///< Just before a `hit` or an `impact`.
    kImpact,
    kHit,
    kSideHit,
    kMiss,
    kCritical,
    kInteract,
    kRollEnd,
    kEnd,
  };

  When when = When::kFire;
  std::string name{};
  std::optional<TagId> tag{};  ///< Only if the target has it.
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
  Strike strike{};
  bool pierce = false;
  std::optional<Penetration> penetration{};
  std::optional<Ricochet> ricochet{};
  Impact impact{};
  std::optional<Impact> actor_impact{};
  std::optional<Explosion> explosion{};
  std::optional<Proximity> proximity{};
  std::vector<Spawn> spawns{};
  std::optional<Attitude> attitude{};
  Vec3 offset{};              ///< From the muzzle, in the launcher's frame.
  bool frozen_poses = false;  ///< Through each step, bodies stand where the step leaves them.
  Fixed actor_margin{};       ///< It sees the parts of actors this much larger on every side.
  std::optional<Pool> pool{};
  std::string trail{};
  std::vector<SurfaceEffect> effects{};  ///< The first is for any material that has none.
  std::vector<Callback> callbacks{};
  Fixed size{};                       ///< Of a cube that stands on its position.
  std::vector<Tick> lifetime_dice{};  ///< Each adds from 0 to this many ticks.
  std::optional<Fixed> tether{};      ///< The farthest that it goes from its owner.
  std::optional<Teleport> teleport{};
  std::optional<Cloud> cloud{};
  std::optional<Pickup> pickup{};
  std::optional<WhenStruck> when_struck{};
  /// Tells apart the types of one name, such as an arrow as each of two bows fires it.
  std::uint64_t variant = 0;
  /// Hindsight's rule: a rewind takes back only the poses of the actors that are in the world now.
  bool rewinds_poses_only = false;
};

}  // namespace projsim
