// The commands of `LiveSimulation`. Each checks its arguments, gives the simulator a command, and
// keeps the same command as a message. The numbers in a message are the fields of timeline.proto.
#include <projsim/queries.h>

#include "bindings/cpp/command_message.h"
#include "bindings/cpp/live_impl.h"
#include "io/core/numbers.h"

namespace projsim {
namespace {

using Impl = LiveSimulation::Impl;
using Kind = CommandKind;

/// The body or the launcher that a command is for, and a message that names it.
template <class Id>
struct Subject {
  Subject(const Impl& impl, Id found, std::uint32_t field = 1)
      : id(found), definition(impl.simulation.scenario()[found]) {
    fields.add_bytes(field, definition.name);
  }

  Id id;
  const std::remove_cvref_t<decltype(std::declval<Scenario>()[Id{}])>& definition;
  WireMessage fields;
};

void give_command(Impl& impl, Command::Action command, Kind kind, const WireMessage& fields) {
  impl.require_live();
  std::string message = CommandMessage{kind, fields}.in_timeline(impl.simulation.next_tick());
  impl.simulation.give(std::move(command));
  impl.messages.push_back(std::move(message));
}

/// Returns a command, such as a `PoseCommand`, with the members that `pose` sets.
template <class Moving>
Moving with_pose(Subject<BodyId>& body, const LivePose& pose) {
  Moving command{body.id};
  if (pose.position) {
    command.position = vector_of(*pose.position, allowed::kPosition, "position");
  }
  if (pose.rotation) {
    command.rotation = angles_of(*pose.rotation);
  }
  body.fields.add(2, pose.position).add(3, pose.rotation);
  if constexpr (requires { command.velocity; }) {
    command.velocity = pose.velocity ? std::optional(velocity_of(*pose.velocity)) : std::nullopt;
    body.fields.add(4, pose.velocity);
  }
  return command;
}

void give_input(Impl& impl, LauncherId id, InputCommand::Kind input, Kind kind,
                std::string_view action) {
  Subject launcher(impl, id);
  if (!action.empty() ||
      (input != InputCommand::Kind::kInterrupt && !launcher.definition.rounds_per_minute)) {
    require_one_of(action, names_of(launcher.definition.actions), "action",
                   launcher.definition.name);
  }
  give_command(impl, InputCommand{input, id, std::string(action)}, kind,
               launcher.fields.add(2, action));
}

template <class Id>
void give_stat(Impl& impl, Subject<Id> holder, const Stats& stats, std::string_view stat,
               Number value) {
  std::vector<std::string> names;
  for (const auto& [name, initial] : stats) {
    names.push_back(name);
  }
  require_one_of(stat, names, "stat", holder.definition.name);
  give_command(
      impl, StatCommand{holder.id, std::string(stat), fixed_of(value, allowed::kAmount, "value")},
      Kind::kSetStat, holder.fields.add(3, stat).add(4, value));
}

void give_end(Impl& impl, const ProjectileId& id, Kind kind) {
  // The projectile of a launcher that has been destroyed may still be in flight.
  const std::vector<Launcher>& launchers = impl.simulation.scenario().launchers;
  const auto launcher =
      static_cast<LauncherId>(find_by_name(launchers, id.launcher) - launchers.data());
  give_command(impl, EndCommand{launcher, id.fired, id.number, id.lineage, kind == Kind::kDetonate},
               kind, WireMessage().add(1, to_string(id)));
}

}  // namespace

ProjectileId LiveSimulation::fire(Ref launcher, const LiveShot& shot) {
  impl_->require_live();
  const FireCommand command = shot_of(*this, launcher, shot);
  WireMessage fields = Subject(*impl_, command.launcher).fields;
  fields.add(2, shot.position).add(3, shot.direction).add(6, shot.rewind).add(8, shot.facing);
  fields.add(9, shot.velocity).add(10, shot.seed).add(11, shot.damage_scale).add(12, shot.lifetime);
  if (shot.speed) {
    constexpr std::uint32_t kSpeedField = 3;  // Of `Projectile`.
    fields.add(5, WireMessage().add(kSpeedField, *shot.speed));
  }
  if (shot.aim) {
    WireMessage aim;
    if (const auto* actor = std::get_if<BodyId>(&command.aim->target)) {
      aim.add(2, simulation().scenario()[*actor].name);
    } else {
      shot.aim->point ? aim.add(1, *shot.aim->point) : aim.add_flag(4, true);
    }
    fields.add(4, aim.add_flag(3, shot.aim->high_arc));
  }
  const ProjectileId id = impl_->simulation.fire(command);
  impl_->messages.push_back(
      CommandMessage{Kind::kFire, fields.add(7, id.number)}.in_timeline(id.fired));
  return id;
}

void LiveSimulation::press(Ref launcher, std::string_view action) {
  give_input(*impl_, find_launcher(launcher), InputCommand::Kind::kPress, Kind::kPress, action);
}

void LiveSimulation::release(Ref launcher, std::string_view action) {
  give_input(*impl_, find_launcher(launcher), InputCommand::Kind::kRelease, Kind::kRelease, action);
}

void LiveSimulation::interrupt(Ref launcher, std::string_view action) {
  give_input(*impl_, find_launcher(launcher), InputCommand::Kind::kInterrupt, Kind::kInterrupt,
             action);
}

void LiveSimulation::equip(Ref launcher) {
  const Subject item(*impl_, find_launcher(launcher));
  give_command(*impl_, EquipCommand{item.id}, Kind::kEquip, item.fields);
}

void LiveSimulation::holster(Ref launcher) {
  const Subject item(*impl_, find_launcher(launcher));
  give_command(*impl_, EquipCommand{.launcher = item.id, .holsters = true}, Kind::kHolster,
               item.fields);
}

void LiveSimulation::swap_set(Ref launcher, std::string_view set) {
  Subject item(*impl_, find_launcher(launcher));
  require_one_of(set, item.definition.sets, "set", item.definition.name);
  give_command(*impl_, SwapCommand{item.id, std::string(set)}, Kind::kSwapSet,
               item.fields.add(2, set));
}

void LiveSimulation::set_launcher_active(Ref launcher, bool is_active) {
  Subject item(*impl_, find_launcher(launcher), 2);
  give_command(*impl_, SwitchCommand{item.id, is_active}, Kind::kSetActive,
               item.fields.add_flag(3, is_active));
}

void LiveSimulation::set_launcher_stat(Ref launcher, std::string_view stat, Number value) {
  const Subject item(*impl_, find_launcher(launcher), 2);
  give_stat(*impl_, item, item.definition.stats, stat, value);
}

void LiveSimulation::detonate(Ref projectile) {
  give_end(*impl_, find_projectile(projectile), Kind::kDetonate);
}

void LiveSimulation::remove_projectile(Ref projectile) {
  give_end(*impl_, find_projectile(projectile), Kind::kRemoveProjectile);
}

Handle LiveSimulation::create(const LiveBody& body) {
  impl_->require_live();
  const Scenario& scenario = simulation().scenario();
  BodyDefinition definition{body.name.empty() ? "body" : body.name, {}, body.is_actor};
  if (body.like) {
    definition.like = find_body(*body.like);
    definition.is_actor = scenario[*definition.like].actor.has_value();
    definition.name = body.name.empty() ? scenario[*definition.like].name : body.name;
  }
  if (body.position) {
    definition.position = vector_of(*body.position, allowed::kPosition, "position");
  }
  if (body.rotation) {
    definition.rotation = angles_of(*body.rotation);
  }
  for (const LiveShape& shape : body.shapes) {
    definition.parts.push_back(part_of(shape, definition.is_actor));
  }
  if (body.health) {
    definition.health =
        fixed_of(*body.health, allowed::between(limits::kSmallestSize, limits::kPoints), "health");
  }
  if (body.material) {
    require_one_of(*body.material, names_of(scenario.materials), "material", {});
    definition.material = static_cast<MaterialId>(find_by_name(scenario.materials, *body.material) -
                                                  scenario.materials.data());
  }
  const std::optional<std::string> layer = body.layer == "" ? "default" : body.layer;
  // This checks the names, before any change.
  create_message(definition, body.team, layer, scenario);
  const BodyId created = impl_->simulation.create(definition, body.team, layer);
  impl_->hitbox_orders.erase(created);
  definition.name = scenario[created].name;
  impl_->messages.push_back(
      create_message(definition, body.team, layer, scenario).in_timeline(simulation().next_tick()));
  return handle_of(definition.name);
}

void LiveSimulation::destroy(Ref body) {
  const Subject found(*impl_, find_body(body));
  give_command(*impl_, DestroyCommand{found.id}, Kind::kDestroy, found.fields);
}

void LiveSimulation::set_pose(Ref body, const LivePose& pose) {
  const std::pair one(body, pose);
  set_poses({&one, 1});
}

void LiveSimulation::set_poses(std::span<const std::pair<Ref, LivePose>> poses) {
  impl_->require_live();
  std::vector<std::pair<PoseCommand, WireMessage>> drafts;
  drafts.reserve(poses.size());
  std::string packed;
  for (const auto& [body, pose] : poses) {
    const BodyId id = find_body(body);
    try {
      Subject posed(*impl_, id, simulation().scenario()[id].actor ? 1 : 5);
      auto command = with_pose<PoseCommand>(posed, pose);
      command.hitboxes = hitboxes_of(pose, posed.definition, impl_->hitbox_orders[id]);
      require(pose.position || pose.rotation || pose.velocity || !command.hitboxes.empty(),
              "pose needs a position, a rotation, a velocity or hitboxes");
      if (!command.hitboxes.empty()) {
        pack(command.hitboxes, packed);
        posed.fields.add_bytes(7, packed);
      }
      drafts.emplace_back(std::move(command), std::move(posed.fields));
    } catch (const std::invalid_argument& problem) {
      throw std::invalid_argument("the pose of " + quote(simulation().scenario()[id].name) + ": " +
                                  problem.what());
    }
  }
  for (auto& [command, fields] : drafts) {
    give_command(*impl_, std::move(command), Kind::kPose, fields);
  }
}

void LiveSimulation::set_active(Ref body, bool is_active) {
  Subject found(*impl_, find_body(body));
  give_command(*impl_, SwitchCommand{found.id, is_active}, Kind::kSetActive,
               found.fields.add_flag(3, is_active));
}

void LiveSimulation::set_layer(Ref body, std::string_view layer) {
  Subject found(*impl_, find_body(body));
  give_command(
      *impl_,
      LabelCommand{.body = found.id, .layer = std::string(layer.empty() ? "default" : layer)},
      Kind::kSetLayer, found.fields.add(2, layer));
}

void LiveSimulation::move(Ref actor, const LivePose& pose, std::optional<Number> seconds) {
  Subject found(*impl_, find_actor(*this, actor));
  require(pose.position || pose.rotation || pose.velocity,
          "move needs a position, a rotation or a velocity");
  require(pose.position || pose.rotation || !seconds,
          "move needs a position or a rotation when it has seconds");
  require(pose.hitboxes.empty() && pose.exact_hitboxes.empty(), "move takes no hitboxes");
  auto command = with_pose<MoveCommand>(found, pose);
  command.duration =
      to_ticks(checked(seconds.value_or(0), allowed::kDuration, "seconds"), impl_->clock);
  give_command(*impl_, command, Kind::kMove, found.fields.add(5, seconds));
}

void LiveSimulation::respawn(Ref actor, const LivePose& pose) {
  Subject found(*impl_, find_actor(*this, actor));
  require(!pose.velocity && pose.hitboxes.empty() && pose.exact_hitboxes.empty(),
          "respawn takes no velocity or hitboxes, so give a pose after it");
  const auto command = with_pose<SpawnCommand>(found, pose);
  give_command(*impl_, command, Kind::kRespawn, found.fields);
}

void LiveSimulation::remove(Ref actor) {
  const Subject found(*impl_, find_actor(*this, actor));
  give_command(*impl_, RemoveCommand{found.id}, Kind::kRemove, found.fields);
}

void LiveSimulation::set_team(Ref actor, std::string_view team) {
  Subject found(*impl_, find_actor(*this, actor));
  give_command(*impl_, LabelCommand{found.id, std::string(team)}, Kind::kSetTeam,
               found.fields.add(2, team));
}

void LiveSimulation::damage(Ref actor, Number amount, std::string_view element) {
  Subject found(*impl_, find_actor(*this, actor));
  give_command(
      *impl_,
      DamageCommand{found.id, fixed_of(amount, allowed::kPoints, "amount"), std::string(element)},
      Kind::kDamage, found.fields.add(2, amount).add(3, element));
}

void LiveSimulation::heal(Ref actor, std::optional<Number> amount) {
  Subject found(*impl_, find_actor(*this, actor));
  require(found.definition.actor->health.has_value(), "heal needs an actor that has health");
  give_command(*impl_,
               HealCommand{found.id, amount ? fixed_of(*amount, allowed::kPoints, "amount")
                                            : limits::kPoints},
               Kind::kHeal, found.fields.add(2, amount));
}

void LiveSimulation::set_profile(Ref actor, std::string_view profile) {
  Subject found(*impl_, find_actor(*this, actor));
  const std::vector<Profile>& profiles = found.definition.actor->profiles;
  require_one_of(profile, names_of(profiles), "profile", found.definition.name);
  const auto index = static_cast<std::uint32_t>(find_by_name(profiles, profile) - profiles.data());
  give_command(*impl_, ProfileCommand{found.id, index}, Kind::kSetProfile,
               found.fields.add(2, profile));
}

void LiveSimulation::set_state(Ref actor, std::optional<std::string_view> state,
                               std::optional<std::string_view> stance) {
  Subject found(*impl_, find_actor(*this, actor));
  require(state || stance, "set_state needs a state or a stance");
  give_command(
      *impl_,
      StateCommand{found.id, std::optional<std::string>(state), std::optional<std::string>(stance)},
      Kind::kSetState, found.fields.add(2, state).add(3, stance));
}

void LiveSimulation::set_stat(Ref actor, std::string_view stat, Number value) {
  const Subject found(*impl_, find_actor(*this, actor));
  give_stat(*impl_, found, found.definition.actor->stats, stat, value);
}

void LiveSimulation::set_aim(Ref actor, const LiveTarget& target) {
  Subject found(*impl_, find_actor(*this, actor));
  AimCommand command{.actor = found.id, .turns = target.turn};
  if (target.actor) {
    command.target = find_body(*target.actor);
    found.fields.add(2, simulation().scenario()[*command.target].name);
  }
  if (target.point) {
    command.point = vector_of(*target.point, allowed::kPosition, "point");
  }
  give_command(*impl_, command, Kind::kAim,
               found.fields.add(3, target.point).add_flag(4, target.turn));
}

void LiveSimulation::strike(Ref actor, const LiveStrike& blow) {
  Subject found(*impl_, find_actor(*this, actor));
  require(!blow.direction || !blow.facing, "give either direction or facing, not both");
  StrikeCommand command{found.id};
  command.reach = blow.reach ? fixed_of(*blow.reach, allowed::kLength, "reach") : command.reach;
  if (blow.direction || blow.facing) {
    command.direction =
        blow.facing ? frame_of(*blow.facing).forward : direction_of(*blow.direction);
  }
  give_command(*impl_, command, Kind::kStrike,
               found.fields.add(2, blow.reach).add(3, blow.direction).add(4, blow.facing));
}

}  // namespace projsim
