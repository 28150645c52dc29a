// What a projectile is, and what follows from its contacts. Later releases add members at the end.
#pragma once

#include <projsim/ids.h>
#include <projsim/movement.h>
#include <projsim/rows.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace projsim {

/// What a projectile or a trigger shape can hit.
struct Filter {
  std::vector<LayerId> layers{};  ///< Empty: every layer.
  std::optional<TagId> required_tag{};
  bool hit_owner = false;
  bool skip_team = false;
  std::vector<BodyId> ignore{};
  bool hit_triggers = false;
  bool skip_actors = false;
  bool skip_solids = false;
  std::vector<KindId> kinds{};   ///< The kinds of actor. Empty: every kind.
  bool hit_owner_later = false;  ///< The owner can be hit once the projectile has been clear of it.
  bool hit_projectiles = false;
  bool use_portals = false;

  static constexpr void rows(auto& self, auto& row) {
    row("layers", self.layers, allowed::kLabelInWorld);
    row("required_tag", self.required_tag, allowed::kLabelInWorld);
    row("hit_owner", self.hit_owner);
    row("skip_team", self.skip_team);
    row("ignore", self.ignore, allowed::only_in_files(allowed::kBody));
    row("hit_triggers", self.hit_triggers);
    row("skip_actors", self.skip_actors);
    row("skip_solids", self.skip_solids);
    row("kinds", self.kinds);
    row("hit_owner_later", self.hit_owner_later);
    row("hit_projectiles", self.hit_projectiles);
    row("use_portals", self.use_portals);
  }
};

/// A range that includes both ends.
struct Span {
  Fixed low{};
  Fixed high{};

  static constexpr void rows(auto& self, auto& row) {
    row("min", self.low, allowed::kPoints);
    row("max", self.high, allowed::kPoints);
  }
};

/// The damage from one length of path on.
struct FalloffStep {
  Fixed from{};
  std::optional<Fixed> amount{};  ///< Replaces the full damage.
  Fixed share = Fixed::whole(1);

  static constexpr void rows(auto& self, auto& row) {
    row("from", self.from,
        allowed::required(allowed::up_to(limits::kPathLength), "a step needs a from"));
    row("amount", self.amount, allowed::kPoints);
    row("share", self.share, allowed::up_to(Fixed::whole(100)));
  }
};

struct Falloff {
  Span distance{};  ///< Damage is full up to the low end, and least from the high end.
  Unit least{};     ///< The fraction of the full damage that is left at long range.
  /// In rising order of distance. If there are any, they replace the other members.
  std::vector<FalloffStep> steps{};
  std::optional<Fixed> least_amount{};  ///< The damage that is left, in place of `least`.

  static constexpr void rows(auto& self, auto& row) {
    row(kComputed, self.distance);
    row("least", self.least, allowed::kShare);
    row("steps", self.steps);
    row("least_amount", self.least_amount, allowed::kPoints);
  }
};

struct Push {
  enum class Mode : std::uint8_t { kImpulse, kVelocityChange, kForce, kAcceleration };

  Span force{};
  Mode mode = Mode::kImpulse;

  static constexpr void rows(auto& self, auto& row) {
    row("force", self.force);
    row("mode", self.mode);
  }
};

/// Slows the attacker's animation after a hit.
struct HitStop {
  Fixed seconds{};
  Fixed speed{};

  static constexpr void rows(auto& self, auto& row) {
    row("time", self.seconds, allowed::only_in_files(allowed::kDuration));
    row("speed", self.speed, allowed::only_in_files(allowed::kRate));
  }
};

/// A critical hit of d adds a whole number from 0 to floor(share × d) + plus.
struct CriticalRoll {
  Unit share{};
  std::uint32_t plus = 0;

  static constexpr void rows(auto& self, auto& row) {
    row("share", self.share, allowed::kShare);
    row("plus", self.plus, allowed::count(0, 1'000'000));
  }
};

/// Minecraft's knock-back, along the projectile's horizontal travel.
struct HitKnockback {
  Fixed speed{};
  Unit keep = Unit::one();  ///< The fraction of an earlier push that remains.
  Fixed max_lift{};
  Fixed extra{};  ///< Applies even to an actor that is still immune from an earlier hit.
  Fixed extra_lift{};

  static constexpr void rows(auto& self, auto& row) {
    row("speed", self.speed, allowed::kSpeed);
    row("keep", self.keep, allowed::kShare);
    row("max_lift", self.max_lift, allowed::kSpeed);
    row("extra", self.extra, allowed::kSpeed);
    row("extra_lift", self.extra_lift, allowed::kSpeed);
  }
};

/// Sets the actor that is hit alight.
struct Ignite {
  Tick duration{};
  Fixed damage{};
  Tick interval{1};

  static constexpr void rows(auto& self, auto& row) {
    row("seconds", self.duration, allowed::kDuration);
    row("damage", self.damage, allowed::kPoints);
    row("interval", self.interval, allowed::with_default("1", allowed::kInterval));
  }
};

/// Damage by an actor's name, or by one of its `types`.
using DamageTable = std::map<std::string, Fixed>;

/// Everything that a hit does besides its plain damage.
struct Strike {
  Unit critical_chance{};
  Fixed critical_multiplier = Fixed::whole(2);
  Unit miss_chance{};
  Fixed damage_per_speed{};
  bool rounds_up = false;  ///< Rounds the damage, with the part from speed, up to a whole number.
  std::optional<Falloff> falloff{};
  std::string element{};
  std::optional<Push> push{};
  std::string reaction{};  ///< Replaces the target's own reaction.
  std::optional<std::int32_t> interactor{};
  std::optional<HitStop> hit_stop{};
  DamageTable against{};
  std::optional<CriticalRoll> critical_roll{};  ///< Replaces `critical_multiplier`.
  bool critical_needs_full_charge = false;
  Fixed per_speed_noise{};
  bool ignores_shields = false;
  std::optional<HitKnockback> knockback{};
  std::optional<Ignite> ignite{};
  std::optional<std::uint32_t> max_pierced{};
  /// The fraction of its speed with which the projectile rebounds from an actor that refuses it.
  std::optional<Unit> refused_rebound{};
  /// Replaces the damage multiplier of the hitboxes with these names.
  std::map<std::string, Fixed> part_multipliers{};
  Unit armour_penetration{};

  static constexpr void rows(auto& self, auto& row) {
    row("damage.critical_chance", self.critical_chance, allowed::kShare);
    row("damage.critical_multiplier", self.critical_multiplier, allowed::kPoints);
    row("damage.miss_chance", self.miss_chance, allowed::kShare);
    row("damage.per_speed", self.damage_per_speed, allowed::kPoints);
    row("damage.round_up", self.rounds_up);
    row("damage.falloff", self.falloff);
    row("damage.element", self.element);
    row("push", self.push);
    row("reaction", self.reaction);
    row("interactor", self.interactor, allowed::kId);
    row("hit_stop", self.hit_stop);
    row("damage.against", self.against, allowed::kPoints);
    row("damage.critical_roll", self.critical_roll);
    row("damage.critical_needs_full_charge", self.critical_needs_full_charge);
    row("damage.per_speed_noise", self.per_speed_noise, allowed::kRate);
    row("damage.ignore_shields", self.ignores_shields);
    row("knockback", self.knockback);
    row("ignite", self.ignite);
    row("max_pierced", self.max_pierced, allowed::count(1, 1'000'000));
    row("refused_rebound", self.refused_rebound, allowed::kShare);
    row("damage.part_multipliers", self.part_multipliers, allowed::kPoints);
    row("damage.armour_penetration", self.armour_penetration, allowed::kShare);
  }
};

/// Lets a projectile pass through solids. A medium is a run of solids that it crosses as one.
struct Penetration {
  Fixed power{};
  Fixed merge_gap{429'496'730};  ///< Solids nearer than this are one medium. The default is 0.1.
  std::optional<Fixed> default_hardness{};  ///< For solids that would be impenetrable.
  /// If true, a medium costs its whole thickness times its solids' mean hardness, as in Hindsight.
  bool mean_hardness = false;

  static constexpr void rows(auto& self, auto& row) {
    row("power", self.power, allowed::kPoints);
    row("merge_gap", self.merge_gap, allowed::kLength);
    row("default_hardness", self.default_hardness, allowed::kRate);
    row("mean_hardness", self.mean_hardness);
  }
};

struct Ricochet {
  Angle max_angle{};  ///< Between the path and the surface.
  Fixed speed_loss{};
  Fixed min_hardness{};

  static constexpr void rows(auto& self, auto& row) {
    row("max_angle", self.max_angle, allowed::angle(0, 360));
    row("speed_loss", self.speed_loss, allowed::kSpeed);
    row("min_hardness", self.min_hardness, allowed::only_in_files(allowed::kRate));
  }
};

namespace impacts {

struct Destroy {};
/// The projectile goes back to its pool.
struct Disable {};
struct Stop {};

struct Stick {
  Fixed depth{};
  bool into_projectiles = false;

  static constexpr void rows(auto& self, auto& row) {
    row("depth", self.depth, allowed::kLength);
    row("into_projectiles", self.into_projectiles);
  }
};

struct Bounce {
  Unit restitution{};
  Unit friction{};
  Fixed drag{};
  Fixed sliding_friction{};       ///< Coulomb's coefficient, once it no longer leaves the surface.
  bool rolls = false;             ///< It rolls as a solid ball, which gains speed 5/7 as fast.
  std::optional<Vec3> gravity{};  ///< Replaces the movement's gravity from the first bounce.
  bool keeps_step_order = false;  ///< It does not change to true motion at the first bounce.
  bool ends_step = false;         ///< It waits where it bounces, for the rest of the step.

  static constexpr void rows(auto& self, auto& row) {
    row("restitution", self.restitution, allowed::with_default("0.6", allowed::kShare));
    row("friction", self.friction, allowed::with_default("0.2", allowed::kShare));
    row("drag", self.drag, allowed::kRate);
    row("sliding_friction", self.sliding_friction, allowed::kRate);
    row("rolls", self.rolls);
    row("gravity", self.gravity, allowed::kAcceleration);
    row("keeps_step_order", self.keeps_step_order);
    row("ends_step", self.ends_step);
  }
};

/// The projectile flies on, and in each step hits the first thing in its way again.
struct Pulse {};

/// The projectile falls from an actor and hits no other. It stops on a solid.
struct Drop {
  Unit rebound{};
  std::optional<Unit> vertical_rebound{};

  static constexpr void rows(auto& self, auto& row) {
    row("rebound", self.rebound, allowed::kShare);
    row("vertical_rebound", self.vertical_rebound, allowed::kShare);
  }
};

}  // namespace impacts

struct Impact {
  /// The alternatives are in the order of the schema's oneof.
  std::variant<impacts::Destroy, impacts::Disable, impacts::Stop, impacts::Stick, impacts::Bounce,
               impacts::Pulse, impacts::Drop>
      kind{};
  Tick life_after{};  ///< Replaces what is left of the lifetime, unless it is zero.

  static constexpr void rows(auto& self, auto& row) {
    row("kind", self.kind);
    row("life_after", self.life_after, allowed::kDuration);
  }
};

struct Explosion {
  /// The fraction of the damage that is dealt at strength s: s, √s and (s² + s) ÷ 2, in that order.
  enum class Curve : std::uint8_t { kLinear, kSquareRoot, kSteep };
  enum class Cover : std::uint8_t { kNearestPoint, kNone, kExposure };

  Fixed radius{};
  Fixed damage{};
  bool skip_direct_target = false;
  Fixed owner_multiplier = Fixed::whole(1);
  Fixed knockback{};  ///< The impulse at the centre.
  Curve curve = Curve::kLinear;
  Fixed base_damage{};
  Cover cover = Cover::kNearestPoint;
  bool to_position = false;       ///< Measures to an actor's position, not to its nearest point.
  std::optional<Fixed> height{};  ///< How far the blast reaches up and down.
  bool full_on_direct_target = false;
  bool only_on_impact = false;
  std::vector<KindId> kinds{};  ///< The kinds of actor that it reaches. Empty: every kind.
  std::string status{};
  Fixed standoff{};         ///< How far out from a solid's surface the centre is.
  bool lifts = false;       ///< The knock-back lifts an actor that is `on_ground`.
  bool box_to_box = false;  ///< Measures from the projectile's cube to an actor's enlarged bounds.

  static constexpr void rows(auto& self, auto& row) {
    row("radius", self.radius, allowed::required(allowed::kRadius, "an explosion needs a radius"));
    row("damage", self.damage, allowed::kPoints);
    row("skip_direct_target", self.skip_direct_target);
    row("owner_multiplier", self.owner_multiplier, allowed::kPoints);
    row("knockback", self.knockback, allowed::kPoints);
    row("curve", self.curve);
    row("base_damage", self.base_damage, allowed::kPoints);
    row("cover", self.cover);
    row("to_position", self.to_position);
    row("height", self.height, allowed::kLength);
    row("full_on_direct_target", self.full_on_direct_target);
    row("only_on_impact", self.only_on_impact);
    row("kinds", self.kinds);
    row("status", self.status);
    row("standoff", self.standoff, allowed::kLength);
    row("lifts", self.lifts);
    row("box_to_box", self.box_to_box);
  }
};

/// Moves the owner to where the projectile ends after an impact.
struct Teleport {
  Fixed damage{};
  bool from_step_start = false;  ///< The owner goes to where the last step started.

  static constexpr void rows(auto& self, auto& row) {
    row("damage", self.damage, allowed::kPoints);
    row("from_step_start", self.from_step_start);
  }
};

/// A disc around a projectile that has stopped or stuck, which damages the actors in it.
struct Cloud {
  Fixed radius{};
  Fixed growth{};  ///< How much the radius grows in a second.
  Fixed height{};
  Tick delay{};
  Tick interval{1};  ///< The time between two splashes on one actor.
  Fixed shrink_per_use{};
  Fixed damage{};
  std::vector<KindId> kinds{};  ///< The kinds of actor that it reaches. Empty: every kind.
  std::string status{};
  bool through_solids = false;  ///< The cloud also reaches actors that solids hide.
  Tick period{};                ///< If set, the cloud acts only when its age is a multiple of this.
  Fixed least_radius{};
  Tick growth_delay{};

  static constexpr void rows(auto& self, auto& row) {
    row("radius", self.radius, allowed::required(allowed::kRadius, "a cloud needs a radius"));
    row("growth", self.growth, allowed::kPosition);
    row("height", self.height, allowed::kLength);
    row("delay", self.delay, allowed::Range<Tick>{allowed::kDuration, {}, {INT64_MAX}});
    row("interval", self.interval, allowed::with_default("1", allowed::kInterval));
    row("shrink_per_use", self.shrink_per_use, allowed::kLength);
    row("damage", self.damage, allowed::kPoints);
    row("kinds", self.kinds);
    row("status", self.status);
    row("through_solids", self.through_solids);
    row("period", self.period, allowed::kDuration);
    row("least_radius", self.least_radius, allowed::kLength);
    row("growth_delay", self.growth_delay, allowed::kDuration);
  }
};

struct Pickup {
  Fixed reach{};
  std::string by{};  ///< An actor's name or one of its `types`. Empty: any actor.
  bool only_owner = false;
  bool through_solids = false;  ///< An actor that solids hide may take the projectile too.
  Tick delay{};
  bool to_reserve = false;
  bool only_middle = false;  ///< Only the middle projectile of a shot can be taken.

  static constexpr void rows(auto& self, auto& row) {
    row("reach", self.reach, allowed::required(allowed::kRadius, "a pickup needs a reach"));
    row("by", self.by, allowed::kActorOrType);
    row("only_owner", self.only_owner);
    row("through_solids", self.through_solids);
    row("delay", self.delay, allowed::kDuration);
    row("to_reserve", self.to_reserve);
    row("only_middle", self.only_middle);
  }
};

/// Brings a projectile that has dropped or stopped back to its owner's eyes.
struct Recall {
  Tick delay{};
  Fixed pull{};  ///< The speed gained in a tick.
  Unit keep = Unit::one();
  Unit rise{};  ///< The fraction of the height to the eyes that it is moved by in a tick.

  static constexpr void rows(auto& self, auto& row) {
    row("delay", self.delay, allowed::kDuration);
    row("pull", self.pull, allowed::kSpeed);
    row("keep", self.keep, allowed::kShare);
    row("rise", self.rise, allowed::kShare);
  }
};

/// When a type's `actor_margin` applies.
struct MarginRules {
  Tick delay{};
  std::optional<Fixed> growth{};  ///< In a second. Unset: the margin is whole after the delay.
  bool only_from_outside = false;
  bool needs_sight = false;

  static constexpr void rows(auto& self, auto& row) {
    row("delay", self.delay, allowed::kDuration);
    row("growth", self.growth, allowed::kRate);
    row("only_from_outside", self.only_from_outside);
    row("needs_sight", self.needs_sight);
  }
};

struct WhenStruck {
  bool is_destroyed = false;     ///< If false, the projectile is deflected.
  std::optional<Fixed> speed{};  ///< After the deflection. Unset: the speed does not change.
  DamageTable against{};

  static constexpr void rows(auto& self, auto& row) {
    row(kComputed, self.is_destroyed);
    row("deflect.speed", self.speed, allowed::kSpeed);
    row("deflect.against", self.against, allowed::kPoints);
  }
};

struct Proximity {
  Fixed radius{};
  Tick arming{};  ///< The fuse senses nothing for this many steps.

  static constexpr void rows(auto& self, auto& row) {
    row("radius", self.radius,
        allowed::required(allowed::kSize, "a proximity fuse needs a radius"));
    row("arm_time", self.arming, allowed::only_in_files(allowed::kDuration));
  }
};

/// Child projectiles that a projectile launches.
struct Spawn {
  enum class When : std::uint8_t { kEnd, kImpact };
  enum class Toward : std::uint8_t { kTravel, kNormal, kReflection, kUp };

  ProjectileTypeId type{};  ///< No type may spawn itself, even through others.
  Fixed speed{};
  When when = When::kEnd;
  std::uint32_t count = 1;
  Toward toward = Toward::kTravel;
  Angle cone{};    ///< The half-angle.
  Unit inherit{};  ///< The fraction of the parent's velocity that each child adds to its own.
  Unit chance = Unit::one();

  static constexpr void rows(auto& self, auto& row) {
    row(kComputed, self.type);
    row("speed", self.speed, allowed::kSpeed);
    row("on", self.when);
    row("count", self.count, allowed::only_in_files(allowed::count(1, limits::kDescendants)));
    row("toward", self.toward);
    row("cone", self.cone, allowed::kCone);
    row("inherit_velocity", self.inherit, allowed::kShare);
    row("chance", self.chance, allowed::kShare);
  }
};

struct Pool {
  std::optional<std::uint32_t> size{};  ///< Unset: the pool grows as needed.
  Vec3 parking{};

  static constexpr void rows(auto& self, auto& row) {
    row("size", self.size, allowed::only_in_files(allowed::count(1, INT32_MAX)));
    row("parking", self.parking, allowed::only_in_files(allowed::kPosition));
  }
};

struct SurfaceEffect {
  std::optional<MaterialId> material{};
  std::string effect{};
  Tick duration{};  ///< Zero: the effect never ends.
  std::string sound{};
  Span volume{Fixed::whole(1), Fixed::whole(1)};
  Span pitch{Fixed::whole(1), Fixed::whole(1)};

  static constexpr void rows(auto& self, auto& row) {
    row("material", self.material, allowed::only_in_files(allowed::kMaterial));
    row("effect", self.effect);
    row("duration", self.duration, allowed::kDuration);
    row("sound", self.sound);
    row("volume", self.volume);
    row("pitch", self.pitch);
  }
};

/// An event under a game's own name, logged where that game would make a callback.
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
  std::optional<TagId> tag{};  ///< The event is logged only if the target has this tag.

  static constexpr void rows(auto& self, auto& row) {
    row("on", self.when);
    row("name", self.name);
    row("tag", self.tag, allowed::kLabelInWorld);
  }
};

using Extra = std::map<std::string, std::string>;

/// A projectile as it is fired, with its launcher's values and any modifier applied.
struct ProjectileType {
  std::string name{};
  Tick lifetime{600};
  std::optional<Fixed> max_distance{};
  Fixed radius{};  ///< Zero: the projectile is a ray.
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
  bool frozen_poses = false;  ///< Bodies keep their end-of-step poses throughout each step.
  Fixed actor_margin{};       ///< Enlarges the parts of actors by this much on every side.
  std::optional<Pool> pool{};
  std::string trail{};
  std::vector<SurfaceEffect> effects{};  ///< The first is the default for other materials.
  std::vector<Callback> callbacks{};
  /// The edge of the cube that touches water and can be struck. The position is its bottom centre.
  Fixed size{};
  std::vector<Tick> lifetime_dice{};  ///< Each adds from 0 to this many ticks to the lifetime.
  std::optional<Fixed> tether{};      ///< The farthest that it goes from its owner.
  std::optional<Teleport> teleport{};
  std::optional<Cloud> cloud{};
  std::optional<Pickup> pickup{};
  std::optional<WhenStruck> when_struck{};
  /// Tells apart the types of one name, such as an arrow as each of two bows fires it.
  std::uint64_t variant = 0;
  /// If true, a rewind affects only the poses of the actors that exist now, as in Hindsight.
  bool rewinds_poses_only = false;
  std::optional<MarginRules> margin_rules{};
  std::optional<Recall> recall{};

  static constexpr void rows(auto& self, auto& row) {
    constexpr auto kLifetime = allowed::in_files(
        allowed::kNonzeroDuration, allowed::zero_or(allowed::positive(limits::kSeconds)));
    row("name", self.name);
    row("lifetime", self.lifetime, allowed::with_default("10", kLifetime));
    row("max_distance", self.max_distance, allowed::positive(limits::kPathLength));
    row("radius", self.radius, allowed::zero_or(allowed::kSize));
    row("movement.kind", self.movement);
    row("filter", self.filter);
    row("damage.amount", self.damage, allowed::kPoints);
    row("extra", self.extra);
    row(kSameMessage, self.strike);
    row("pierce", self.pierce);
    row("penetration", self.penetration);
    row("ricochet", self.ricochet);
    row("impact", self.impact);
    row("actor_impact", self.actor_impact);
    row("explosion", self.explosion);
    row("proximity", self.proximity);
    row("spawns", self.spawns);
    row(kComputed, self.attitude);
    row("position_offset", self.offset, allowed::kPosition);
    row("frozen_poses", self.frozen_poses);
    row("actor_margin", self.actor_margin, allowed::up_to(Fixed::whole(1000)));
    row("pool", self.pool);
    row("trail", self.trail);
    row("effects", self.effects);
    row("callbacks", self.callbacks);
    row("size", self.size, allowed::zero_or(allowed::positive(limits::kProjectileSize)));
    row("lifetime_dice", self.lifetime_dice, allowed::kDuration);
    row("tether", self.tether, allowed::kRadius);
    row("teleport", self.teleport);
    row("cloud", self.cloud);
    row("pickup", self.pickup);
    row("when_struck", self.when_struck);
    row(kComputed, self.variant, allowed::kAnything);
    row("rewind_poses_only", self.rewinds_poses_only);
    row("margin_rules", self.margin_rules);
    row("recall", self.recall);
  }
};

}  // namespace projsim
