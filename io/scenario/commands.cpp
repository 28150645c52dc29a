#include "io/scenario/commands.h"

#include <fmt/format.h>
#include <projsim/queries.h>

#include "io/file/suggest.h"
#include "io/scenario/facing.h"

namespace projsim {
namespace {

using Built = std::optional<Command::Action>;
using Written = v1::Command;

class Builder {
 public:
  Builder(BuildContext& context, std::string_view kind) : context_(context), kind_(kind) {}

  Built build(const Written::SetProfile& written) {
    const std::optional<BodyId> actor = actor_of(written);
    const std::vector<std::string> names =
        actor ? names_of(context_.scenario[*actor].actor->profiles) : std::vector<std::string>();
    if (!actor || !is_known({written, "profile"}, written.actor(), written.profile(), names)) {
      return std::nullopt;
    }
    const auto place = std::find(names.begin(), names.end(), written.profile()) - names.begin();
    return ProfileCommand{*actor, static_cast<std::uint32_t>(place)};
  }

  Built build(const Written::Input& written, InputCommand::Kind kind) {
    const std::optional<LauncherId> launcher = launcher_of(written);
    const bool is_for_all = kind == InputCommand::Kind::kInterrupt && written.action().empty();
    if (!launcher ||
        (!is_for_all && !is_known({written, "action"}, written.launcher(), written.action(),
                                  names_of(context_.scenario[*launcher].actions)))) {
      return std::nullopt;
    }
    return InputCommand{kind, *launcher, written.action()};
  }

  Built build(const Written::Equip& written) {
    const std::optional<LauncherId> launcher = launcher_of(written);
    return launcher ? Built(EquipCommand{*launcher, kind_ == "holster"}) : std::nullopt;
  }

  Built build(const Written::SwapSet& written) {
    const std::optional<LauncherId> launcher = launcher_of(written);
    return launcher && is_known({written, "set"}, written.launcher(), written.set(),
                                context_.scenario[*launcher].sets)
               ? Built(SwapCommand{*launcher, written.set()})
               : std::nullopt;
  }

  Built build(const Written::Spawn& written) {
    needs(written.has_actor(), {written, "actor"}, "an actor");
    const std::optional<BodyId> actor = context_.body(written.actor().name());
    return actor ? Built(SpawnCommand{*actor}) : std::nullopt;
  }

  Built build(const Written::Respawn& written) {
    const std::optional<BodyId> actor = actor_of(written);
    return actor ? Built(SpawnCommand{*actor, position_of(written), rotation_of(written)})
                 : std::nullopt;
  }

  Built build(const Written::Move& written) {
    const bool has_goal = written.has_position() || written.has_rotation();
    needs(has_goal || written.has_velocity(), {written}, "a position, a rotation or a velocity");
    needs(has_goal || !written.has_seconds(), {written, "seconds"},
          "a position or a rotation, to take seconds over");
    const std::optional<BodyId> actor = actor_of(written);
    return actor ? Built(MoveCommand{*actor, position_of(written), rotation_of(written),
                                     vector_if(written.has_velocity(), written.velocity()),
                                     context_.ticks(written.seconds())})
                 : std::nullopt;
  }

  Built build(const Written::Pose& written) {
    needs(written.has_position() || written.has_rotation() || written.has_velocity(), {written},
          "a position, a rotation or a velocity");
    const std::optional<BodyId> actor = actor_of(written);
    return actor ? Built(PoseCommand{*actor, position_of(written), rotation_of(written),
                                     vector_if(written.has_velocity(), written.velocity())})
                 : std::nullopt;
  }

  Built build(const Written::SetAim& written) {
    const std::optional<BodyId> actor = actor_of(written);
    return actor
               ? Built(AimCommand{*actor, context_.body(written.target()),
                                  vector_if(written.has_point(), written.point()), written.turn()})
               : std::nullopt;
  }

  Built build(const Written::Heal& written) {
    const std::optional<BodyId> actor = actor_of(written);
    needs(!actor || context_.scenario[*actor].actor->health, {written, "actor"},
          "an actor that has health");
    return actor
               ? Built(HealCommand{
                     *actor,
                     to_fixed_if(written.has_amount(), written.amount()).value_or(limits::kPoints)})
               : std::nullopt;
  }

  Built build(const Written::Remove& written) {
    const std::optional<BodyId> actor = actor_of(written);
    return actor ? Built(RemoveCommand{*actor}) : std::nullopt;
  }

  Built build(const Written::SetActive& written) {
    needs(written.has_active(), {written, "active"}, "active: true, or active: false");
    needs(written.has_launcher() || !written.name().empty(), {written}, "a name or a launcher");
    const auto subject = either(context_.body(written.name()), written);
    return subject ? Built(SwitchCommand{*subject, written.active()}) : std::nullopt;
  }

  Built build(const Written::SetState& written) {
    needs(written.has_state() || written.has_stance(), {written}, "a state or a stance");
    const std::optional<BodyId> actor = actor_of(written);
    return actor ? Built(StateCommand{
                       *actor, written.has_state() ? std::optional(written.state()) : std::nullopt,
                       written.has_stance() ? std::optional(written.stance()) : std::nullopt})
                 : std::nullopt;
  }

  Built build(const Written::SetStat& written) {
    const auto holder = either(written.has_launcher() ? std::nullopt : actor_of(written), written);
    if (!holder) {
      return std::nullopt;
    }
    const Scenario& scenario = context_.scenario;
    std::vector<std::string> names;
    for (const auto& [name, value] : written.has_launcher()
                                         ? scenario[std::get<LauncherId>(*holder)].stats
                                         : scenario[std::get<BodyId>(*holder)].actor->stats) {
      names.push_back(name);
    }
    return is_known({written, "stat"}, written.actor() + written.launcher(), written.stat(), names)
               ? Built(StatCommand{*holder, written.stat(), to_fixed(written.value())})
               : std::nullopt;
  }

  Built build(const Written::Strike& written) {
    const std::optional<BodyId> actor = actor_of(written);
    const Fixed reach =
        to_fixed_if(written.has_reach(), written.reach()).value_or(StrikeCommand{}.reach);
    return actor ? Built(StrikeCommand{*actor, reach, build_bearing(written).direction})
                 : std::nullopt;
  }

 private:
  void needs(bool holds, const Place& place, std::string_view what) {
    if (!holds) {
      context_.findings.error(place, fmt::format("{} needs {}", kind_, what));
    }
  }

  /// The place's field is the noun.
  bool is_known(const Place& place, const std::string& holder, const std::string& name,
                const std::vector<std::string>& names) {
    if (!has(names, name)) {
      context_.findings.error(
          place, fmt::format("{} has no {} {}", quote(holder), place.path, quote(name)),
          suggest(name, names));
    }
    return has(names, name);
  }

  // A name that is unknown has been reported with its field.
  std::optional<BodyId> actor_of(const auto& written) {
    needs(!written.actor().empty(), {written, "actor"}, "an actor");
    const std::optional<BodyId> body = context_.body(written.actor());
    return body && context_.scenario[*body].actor ? body : std::nullopt;
  }

  std::optional<LauncherId> launcher_of(const auto& written) {
    needs(!written.launcher().empty(), {written, "launcher"}, "a launcher");
    const auto found = context_.launcher_ids.find(written.launcher());
    if (found == context_.launcher_ids.end()) {
      return std::nullopt;
    }
    context_.launchers_in_use.insert(found->first);
    return found->second;
  }

  std::optional<BodyOrLauncher> either(std::optional<BodyId> body, const auto& written) {
    return written.has_launcher() ? std::optional<BodyOrLauncher>(launcher_of(written)) : body;
  }

  static std::optional<Vec3> vector_if(bool is_set, const v1::Vec3& v) {
    return is_set ? std::optional(to_vec3(v)) : std::nullopt;
  }
  static std::optional<Vec3> position_of(const auto& written) {
    return vector_if(written.has_position(), written.position());
  }
  static std::optional<Euler> rotation_of(const auto& written) {
    return written.has_rotation() ? std::optional(to_euler(written.rotation())) : std::nullopt;
  }

  BuildContext& context_;
  std::string_view kind_;
};

}  // namespace

std::optional<Command::Action> build_command(const v1::Command& written, BuildContext& context) {
  const Field* kind = Written::descriptor()->FindFieldByNumber(written.kind_case());
  Builder builder(context, kind != nullptr ? std::string_view(kind->name()) : "");
  switch (written.kind_case()) {
    case Written::kPress:
      return builder.build(written.press(), InputCommand::Kind::kPress);
    case Written::kRelease:
      return builder.build(written.release(), InputCommand::Kind::kRelease);
    case Written::kInterrupt:
      return builder.build(written.interrupt(), InputCommand::Kind::kInterrupt);
    case Written::kSetProfile:
      return builder.build(written.set_profile());
    case Written::kEquip:
      return builder.build(written.equip());
    case Written::kHolster:
      return builder.build(written.holster());
    case Written::kSwapSet:
      return builder.build(written.swap_set());
    case Written::kSpawn:
      return builder.build(written.spawn());
    case Written::kRespawn:
      return builder.build(written.respawn());
    case Written::kMove:
      return builder.build(written.move());
    case Written::kPose:
      return builder.build(written.pose());
    case Written::kAim:
      return builder.build(written.aim());
    case Written::kHeal:
      return builder.build(written.heal());
    case Written::kRemove:
      return builder.build(written.remove());
    case Written::kSetActive:
      return builder.build(written.set_active());
    case Written::kSetState:
      return builder.build(written.set_state());
    case Written::kSetStat:
      return builder.build(written.set_stat());
    case Written::kStrike:
      return builder.build(written.strike());
    case Written::kFire:
    case Written::KIND_NOT_SET:
      break;
  }
  context.findings.error({written}, "this command does nothing",
                         "give it fire { launcher: \"NAME\" }");
  return std::nullopt;
}

}  // namespace projsim
