#include "bindings/text/give_message.h"

#include <projsim/validation.h>

#include "io/scenario/launchers.h"
#include "io/scenario/quaternions.h"

namespace projsim {
namespace {

void require(bool holds, const std::string& problem) {
  if (!holds) {
    throw std::invalid_argument(problem);
  }
}

Triple triple_of(const v1::Vec3& v) { return {v.x(), v.y(), v.z()}; }

std::optional<Triple> given(bool is_set, const v1::Vec3& v) {
  return is_set ? std::optional(triple_of(v)) : std::nullopt;
}

std::optional<LiveFacing> given(bool is_set, const v1::Facing& facing) {
  const auto [yaw, pitch] = angles_of(facing);
  return is_set ? std::optional(LiveFacing{yaw, pitch}) : std::nullopt;
}

template <class T>
std::optional<T> given(bool is_set, const T& value) {
  return is_set ? std::optional(value) : std::nullopt;
}

std::optional<Ref> named(const std::string& name) {
  return name.empty() ? std::nullopt : std::optional<Ref>(name);
}

/// Returns the `rotation` of a message, or the angles of its `quaternion`.
std::optional<v1::Vec3> rotation_in(const auto& written) {
  if (!written.has_quaternion()) {
    return written.has_rotation() ? std::optional(written.rotation()) : std::nullopt;
  }
  require(!written.has_rotation(), "give either rotation or quaternion, not both");
  std::optional<v1::Vec3> angles = angles_of(written.quaternion());
  require(angles.has_value(), std::string(kBadQuaternion));
  return angles;
}

/// `written` has a position and a rotation, and may have a velocity.
LivePose pose_in(const auto& written) {
  const std::optional<v1::Vec3> rotation = rotation_in(written);
  LivePose pose{given(written.has_position(), written.position()),
                rotation ? std::optional(triple_of(*rotation)) : std::nullopt};
  if constexpr (requires { written.velocity(); }) {
    pose.velocity = given(written.has_velocity(), written.velocity());
  }
  return pose;
}

void give_fire(LiveSimulation& game, const v1::Command::Fire& fire) {
  require(changes_only_speed(fire.modifier()),
          "a live shot's modifier can set only speed\n"
          "  put a launcher with the other values in the scenario");
  const v1::Aim& aim = fire.aim();
  require(!aim.has_part(),
          "a live shot's aim cannot name a part\n  give the part in the launcher's own aim");
  game.fire(
      fire.launcher(),
      {given(fire.has_position(), fire.position()), given(fire.has_direction(), fire.direction()),
       given(fire.modifier().has_speed(), fire.modifier().speed()),
       given(fire.has_rewind(), fire.rewind()), given(fire.has_velocity(), fire.velocity()),
       given(fire.has_seed(), fire.seed()), given(fire.has_damage_scale(), fire.damage_scale()),
       given(fire.has_lifetime(), fire.lifetime()),
       given(fire.has_aim(), LiveAim{given(aim.has_point(), aim.point()), named(aim.actor()),
                                     aim.owner(), aim.high_arc()}),
       given(fire.has_facing(), fire.facing()), given(fire.has_number(), fire.number())});
}

std::vector<HitboxPose> poses_by_name(const v1::Command::Pose& pose, const Body& body) {
  require(can_pose_hitboxes(body), std::string(kCannotPoseHitboxes));
  const std::vector<std::size_t> order = in_order_of_name(body.parts);
  std::vector<HitboxPose> poses(order.size());
  for (const v1::Command::Pose::Hitbox& hitbox : pose.hitboxes()) {
    const Part* part = find_by_name(body.parts, hitbox.name());
    require(part != nullptr, quote(body.name) + " has no hitbox " + quote(hitbox.name()));
    const auto holds = [](const v1::Vec3& v, Fixed limit) {
      return is_within(v.x(), limit) && is_within(v.y(), limit) && is_within(v.z(), limit);
    };
    require(
        holds(hitbox.position(), limits::kHitboxOffset) && holds(hitbox.rotation(), limits::kAngle),
        "the pose of hitbox " + quote(hitbox.name()) + " is out of range");
    const auto rank =
        std::find(order.begin(), order.end(), part - body.parts.data()) - order.begin();
    poses[static_cast<std::size_t>(rank)] =
        HitboxPose::of(hitbox.has_position() ? to_vec3(hitbox.position()) : part->position,
                       rotation_in(hitbox) ? to_euler(*rotation_in(hitbox)) : part->rotation);
  }
  return poses;
}

void give_pose(LiveSimulation& game, const v1::Command::Pose& written) {
  const Ref body = written.has_solid() ? written.solid() : written.actor();
  const std::vector<HitboxPose> hitboxes =
      written.hitboxes().empty()
          ? unpack_hitboxes(written.packed_hitboxes())
          : poses_by_name(written, game.simulation().scenario()[game.find_body(body)]);
  LivePose pose = pose_in(written);
  pose.exact_hitboxes = hitboxes;
  game.set_pose(body, pose);
}

LiveShape shape_of(const v1::Shape& shape) {
  using Kind = LiveShape::Kind;
  if (shape.has_cylinder()) {
    return {.kind = Kind::kCylinder,
            .radius = shape.cylinder().radius(),
            .height = shape.cylinder().height()};
  }
  require(shape.has_box() || shape.has_sphere() || shape.has_capsule(),
          "a live shape is a box, a sphere, a capsule or a cylinder\n"
          "  for another shape, set like to a body that has that shape");
  return {shape.has_box()      ? Kind::kBox
          : shape.has_sphere() ? Kind::kSphere
                               : Kind::kCapsule,
          triple_of(shape.box().size()),
          shape.has_sphere() ? shape.sphere().radius() : shape.capsule().radius(),
          shape.capsule().height()};
}

void give_create(LiveSimulation& game, const v1::Command::Create& create) {
  const LivePose pose = pose_in(create);
  LiveBody body{create.name(),
                named(create.like()),
                create.actor() || !create.hitboxes().empty(),
                pose.position,
                pose.rotation,
                {},
                given(create.has_health(), create.health()),
                given(create.has_material(), create.material()),
                given(create.has_team(), create.team()),
                given(create.has_layer(), create.layer())};
  if (create.has_shape()) {
    body.shapes.push_back(shape_of(create.shape()));
  }
  for (const v1::Actor::Hitbox& hitbox : create.hitboxes()) {
    LiveShape& shape = body.shapes.emplace_back(shape_of(hitbox.shape()));
    shape.name = hitbox.name();
    shape.position = triple_of(hitbox.position());
    shape.rotation = triple_of(rotation_in(hitbox).value_or(v1::Vec3()));
    require(!hitbox.has_bone(), "a created hitbox cannot have a bone");
    shape.damage_multiplier = hitbox.has_damage_multiplier() ? hitbox.damage_multiplier() : 1;
  }
  game.create(body);
}

}  // namespace

// NOLINTBEGIN(readability-avoid-return-with-void-value): each case is then one statement.
void give_message(LiveSimulation& game, const v1::Command& command) {
  using Written = v1::Command;
  switch (command.kind_case()) {
    case Written::kFire:
      return give_fire(game, command.fire());
    case Written::kPress:
      return game.press(command.press().launcher(), command.press().action());
    case Written::kRelease:
      return game.release(command.release().launcher(), command.release().action());
    case Written::kInterrupt:
      return game.interrupt(command.interrupt().launcher(), command.interrupt().action());
    case Written::kSetProfile:
      return game.set_profile(command.set_profile().actor(), command.set_profile().profile());
    case Written::kEquip:
      return game.equip(command.equip().launcher());
    case Written::kHolster:
      return game.holster(command.holster().launcher());
    case Written::kSwapSet:
      return game.swap_set(command.swap_set().launcher(), command.swap_set().set());
    case Written::kSpawn:
      throw std::invalid_argument(
          "a live command cannot define an actor\n"
          "  give create, or respawn an actor that the scenario has with active: false");
    case Written::kRespawn:
      return game.respawn(command.respawn().actor(), pose_in(command.respawn()));
    case Written::kMove: {
      const Written::Move& move = command.move();
      return game.move(move.actor(), pose_in(move), given(move.has_seconds(), move.seconds()));
    }
    case Written::kAim: {
      const Written::SetAim& aim = command.aim();
      return game.set_aim(aim.actor(),
                          {named(aim.target()), given(aim.has_point(), aim.point()), aim.turn()});
    }
    case Written::kHeal:
      return game.heal(command.heal().actor(),
                       given(command.heal().has_amount(), command.heal().amount()));
    case Written::kRemove:
      return game.remove(command.remove().actor());
    case Written::kSetActive: {
      const Written::SetActive& set = command.set_active();
      require(set.has_active(), "set_active needs active: true, or active: false");
      return set.has_launcher() ? game.set_launcher_active(set.launcher(), set.active())
                                : game.set_active(set.name(), set.active());
    }
    case Written::kSetState: {
      const Written::SetState& set = command.set_state();
      return game.set_state(set.actor(), given<std::string_view>(set.has_state(), set.state()),
                            given<std::string_view>(set.has_stance(), set.stance()));
    }
    case Written::kSetStat: {
      const Written::SetStat& set = command.set_stat();
      return set.has_launcher() ? game.set_launcher_stat(set.launcher(), set.stat(), set.value())
                                : game.set_stat(set.actor(), set.stat(), set.value());
    }
    case Written::kStrike: {
      const Written::Strike& blow = command.strike();
      return game.strike(blow.actor(), {given(blow.has_reach(), blow.reach()),
                                        given(blow.has_direction(), blow.direction()),
                                        given(blow.has_facing(), blow.facing())});
    }
    case Written::kPose:
      return give_pose(game, command.pose());
    case Written::kAnimate:
      throw std::invalid_argument(
          "a live command cannot play a clip\n  give a pose with the hitboxes that the game has");
    case Written::kCreate:
      return give_create(game, command.create());
    case Written::kDestroy:
      return game.destroy(command.destroy().name());
    case Written::kSetTeam:
      return game.set_team(command.set_team().actor(), command.set_team().team());
    case Written::kSetLayer:
      return game.set_layer(command.set_layer().name(), command.set_layer().layer());
    case Written::kDamage: {
      const Written::Damage& damage = command.damage();
      require(damage.has_amount(), "damage needs an amount");
      return game.damage(damage.actor(), damage.amount(), damage.element());
    }
    case Written::kDetonate:
      return game.detonate(command.detonate().projectile());
    case Written::kRemoveProjectile:
      return game.remove_projectile(command.remove_projectile().projectile());
    case Written::KIND_NOT_SET:
      break;
  }
  throw std::invalid_argument("this command does nothing\n  give it fire { launcher: \"NAME\" }");
}
// NOLINTEND(readability-avoid-return-with-void-value)

}  // namespace projsim
