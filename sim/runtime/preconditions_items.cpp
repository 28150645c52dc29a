// The preconditions of launchers and commands. A processor checks its own settings.
#include <projsim/queries.h>
#include <projsim/schedule.h>

#include "sim/runtime/ranges.h"

namespace projsim::ranges {
namespace {

class Validity {
 public:
  Validity(const Scenario& scenario, Tick longest) : scenario_(scenario), longest_(longest) {}

  bool operator()(const Launcher& launcher) const {
    const Ammo ammo = launcher.ammo.value_or(Ammo{});
    const auto is_load = [&](const auto& load) {
      return is_in(load.second.type, scenario_.projectile_types) && is_speed(load.second.speed);
    };
    const auto is_in_a_set = [&](const Action& action) {
      return action.set.empty() || has(launcher.sets, action.set);
    };
    return within(launcher.position, limits::kCoordinate) && is_unit(launcher.direction) &&
           (!launcher.top || is_unit(*launcher.top)) && is_length(abs(launcher.barrel_length)) &&
           is_length(abs(launcher.barrel_lift)) && is_count(launcher.count) &&
           between(launcher.spread.cone.degrees, {}, Fixed::whole(180)) &&
           is_share(launcher.spread.triangular) &&
           is_angle(launcher.formation.value_or(Formation{}).angle) &&
           between(launcher.elevation.degrees, -limits::kAngle, limits::kAngle) &&
           is_rounds(ammo.chamber) && is_rounds(ammo.reserve.value_or(0)) &&
           is_aim(launcher.aim, launcher.rewind) && are_stats(launcher.stats) &&
           has_unique_names(launcher.modes) && all(launcher.modes) && all(launcher.actions) &&
           std::all_of(launcher.loads.begin(), launcher.loads.end(), is_load) &&
           std::all_of(launcher.actions.begin(), launcher.actions.end(), is_in_a_set);
  }

  bool operator()(const Mark& mark) const { return is_duration(mark.time); }
  bool operator()(const Processor& processor) const {
    return is_duration(processor.delay) && all(processor.requirements);
  }
  bool operator()(const Requirement& requirement) const {
    return within({requirement.range.low, requirement.range.high, {}}, limits::kPoints);
  }

  bool operator()(const Mode& mode) const {
    return mode.duration > Tick{} && is_duration(mode.duration) && all(mode.marks) &&
           are_keyframes(mode.swing, {}, limits::kReach);
  }

  bool operator()(const TriggerShape& shape) const {
    return within(shape.base, limits::kReach) && within(shape.tip, limits::kReach) &&
           between(shape.radius, {}, limits::kReach) &&
           are_keyframes(shape.swing, {}, limits::kReach) && is_duration(shape.from) &&
           is_duration(shape.until.value_or(Tick{}));
  }

  bool operator()(const Action& action) const {
    const auto& [whole, fraction] = action.update_interval;
    return is_duration(whole) && is_share(fraction) &&
           is_duration(action.duration.value_or(Tick{})) && is_duration(action.cooldown) &&
           is_duration(action.buffer) && all(action.marks) && all(action.processors) &&
           all(action.requirements) && (!action.trigger || (*this)(*action.trigger));
  }

  bool operator()(const FireCommand& fire) const {
    return is_launcher(fire.launcher) && is_in(fire.type, scenario_.projectile_types) &&
           is_speed(fire.speed) && is_count(fire.count.value_or(1)) && fire.number != 0U &&
           fire.number.value_or(1) - 1 <=
               UINT32_MAX - fire.count.value_or(scenario_[fire.launcher].count) &&
           is_point(fire.position) && (!fire.direction || is_unit(*fire.direction)) &&
           (!fire.top || is_unit(*fire.top)) && is_aim(fire.aim, fire.rewind);
  }

  bool operator()(const ProfileCommand& command) const {
    return is_actor(command.actor) &&
           is_in(command.profile, scenario_[command.actor].actor->profiles);
  }
  bool operator()(const InputCommand& command) const { return is_launcher(command.launcher); }
  bool operator()(const EquipCommand& command) const { return is_launcher(command.launcher); }
  bool operator()(const SwapCommand& command) const {
    return is_launcher(command.launcher) && has(scenario_[command.launcher].sets, command.set);
  }
  bool operator()(const SpawnCommand& command) const {
    return is_actor(command.actor) &&
           is_place(command.position.value_or(Vec3{}), command.rotation.value_or(Euler{}));
  }
  bool operator()(const MoveCommand& command) const {
    return (*this)(SpawnCommand{command.actor, command.position, command.rotation}) &&
           within(command.velocity.value_or(Vec3{}), limits::kSpeed) &&
           is_duration(command.duration);
  }
  bool operator()(const PoseCommand& pose) const {
    return (*this)(MoveCommand{pose.actor, pose.position, pose.rotation, pose.velocity});
  }
  bool operator()(const AimCommand& command) const {
    return is_actor(command.actor) && (!command.target || is_actor(*command.target)) &&
           is_point(command.point);
  }
  bool operator()(const HealCommand& command) const {
    return is_actor(command.actor) && is_points(command.amount);
  }
  bool operator()(const StrikeCommand& command) const {
    return is_actor(command.actor) && is_length(command.reach) &&
           (!command.direction || is_unit(*command.direction));
  }
  bool operator()(const RemoveCommand& command) const { return is_actor(command.actor); }
  bool operator()(const StateCommand& command) const { return is_actor(command.actor); }

  bool operator()(const SwitchCommand& command) const {
    const auto* body = std::get_if<BodyId>(&command.subject);
    return body != nullptr ? is_in(*body, scenario_.bodies)
                           : is_launcher(std::get<LauncherId>(command.subject));
  }

  bool operator()(const StatCommand& command) const {
    const auto* actor = std::get_if<BodyId>(&command.subject);
    const auto* launcher = std::get_if<LauncherId>(&command.subject);
    return between(command.value, -limits::kPoints, limits::kPoints) &&
           (actor != nullptr
                ? is_actor(*actor) && scenario_[*actor].actor->stats.contains(command.name)
                : is_launcher(*launcher) && scenario_[*launcher].stats.contains(command.name));
  }

 private:
  bool all(const auto& list) const { return std::all_of(list.begin(), list.end(), *this); }
  bool is_duration(Tick ticks) const { return Tick{} <= ticks && ticks <= longest_; }
  bool is_launcher(LauncherId id) const { return is_in(id, scenario_.launchers); }
  bool is_actor(BodyId id) const { return is_in(id, scenario_.bodies) && scenario_[id].actor; }
  static bool is_count(std::uint32_t count) { return count >= 1 && count <= limits::kCount; }
  static bool is_rounds(std::uint32_t count) {
    return count <= limits::kPoints.raw >> Fixed::kFractionBits;
  }
  static bool is_point(const std::optional<Vec3>& point) {
    return within(point.value_or(Vec3{}), limits::kCoordinate);
  }

  bool is_aim(const std::optional<Aim>& aim, Fixed rewind) const {
    const auto* body = aim ? std::get_if<BodyId>(&aim->target) : nullptr;
    const auto* point = aim ? std::get_if<Vec3>(&aim->target) : nullptr;
    return (body == nullptr || is_in(*body, scenario_.bodies)) &&
           (point == nullptr || is_point(*point)) && between(rewind, {}, limits::kSeconds);
  }

  const Scenario& scenario_;
  Tick longest_;
};

}  // namespace

void check(const Launcher& launcher, const Scenario& scenario, Tick longest) {
  require(!launcher.owner || is_in(*launcher.owner, scenario.bodies), launcher.name,
          "its owner is not in the scenario");
  require(Validity(scenario, longest)(launcher), launcher.name,
          "its position, its direction or another value, or an action or a mode, is out of range");
}

void check(const Command& command, const Scenario& scenario, Tick longest) {
  require(command.tick >= Tick{} && command.every > Tick{} && command.every <= Tick{1LL << 32} &&
              last_run(command, scenario).value_or(Tick{}) <= longest,
          "timeline", "a command's ticks are out of range");
  check(command.action, scenario, longest);
}

void check(const Command::Action& command, const Scenario& scenario, Tick longest) {
  require(std::visit(Validity(scenario, longest), command), "command",
          "a value is out of range, or its launcher, type or actor is not in the scenario");
}

}  // namespace projsim::ranges
