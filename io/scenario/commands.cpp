// Builds each kind of command other than `fire`, which needs the launcher builder.
#include <fmt/format.h>
#include <projsim/validation.h>

#include "io/file/text.h"
#include "io/scenario/launchers.h"

namespace projsim {
namespace {

class CommandBuilder {
 public:
  using Built = std::optional<Command::Action>;

  CommandBuilder(const v1::Command& written, const Field& kind, BuildContext& context)
      : written_(written),
        kind_(kind.name()),
        source_{FieldValue{written, kind}.message(), context},
        scenario_(context.scenario) {}

  Built build() const {
    switch (written_.kind_case()) {
      case v1::Command::kPress:
        return input(InputCommand::Kind::kPress);
      case v1::Command::kRelease:
        return input(InputCommand::Kind::kRelease);
      case v1::Command::kInterrupt:
        return input(InputCommand::Kind::kInterrupt);
      case v1::Command::kEquip:
      case v1::Command::kHolster:
        return read_if(launcher().has_value(), EquipCommand{.holsters = written_.has_holster()});
      case v1::Command::kSwapSet:
        return swap_set();
      case v1::Command::kSetProfile:
        return set_profile();
      case v1::Command::kSpawn:
        return spawn(written_.spawn());
      case v1::Command::kRespawn:
        return for_actor(SpawnCommand{});
      case v1::Command::kMove:
        return move(written_.move());
      case v1::Command::kPose:
        return pose(written_.pose());
      case v1::Command::kAim:
        return for_actor(AimCommand{});
      case v1::Command::kHeal:
        return heal();
      case v1::Command::kRemove:
        return for_actor(RemoveCommand{});
      case v1::Command::kSetActive:
        return set_active(written_.set_active());
      case v1::Command::kSetState:
        needs(written_.set_state().has_state() || written_.set_state().has_stance(),
              "a state or a stance");
        return for_actor(StateCommand{});
      case v1::Command::kSetStat:
        return set_stat();
      case v1::Command::kStrike:
        return for_actor(written_.strike().has_facing()
                             ? StrikeCommand{.direction = axes_of(written_.strike().facing()).first}
                             : StrikeCommand{});
      case v1::Command::kCreate:
        return create();
      case v1::Command::kDestroy:
        return read_if(body("name").has_value(), DestroyCommand{});
      case v1::Command::kSetTeam:
        return label(actor(), {.team = text("team")});
      case v1::Command::kSetLayer:
        return label(body("name"), {.layer = text("layer").empty() ? "default" : text("layer")});
      case v1::Command::kDamage:
        return for_actor(DamageCommand{});
      case v1::Command::kDetonate:
      case v1::Command::kRemoveProjectile:
        return end_projectile();
      case v1::Command::kAnimate:
        return animate();
      case v1::Command::kFire:
      case v1::Command::KIND_NOT_SET:
        break;
    }
    return std::nullopt;
  }

 private:
  Built input(InputCommand::Kind kind) const {
    const std::optional<LauncherId> id = launcher();
    const bool is_for_all = kind == InputCommand::Kind::kInterrupt && text("action").empty();
    const bool has_trigger = id && scenario_[*id].rounds_per_minute;
    if (id && !is_for_all && scenario_[*id].actions.empty() &&
        has_trigger != text("action").empty()) {
      source_.error_at("action", "this launcher has no actions",
                       has_trigger ? "leave out the action, to use the launcher's trigger"
                                   : "give it rounds_per_minute, or use a fire command");
      return std::nullopt;
    }
    return read_if(id && (is_for_all || (has_trigger && text("action").empty()) ||
                          is_one_of("action", names_of(scenario_[*id].actions), "launcher")),
                   InputCommand{kind});
  }

  Built swap_set() const {
    const std::optional<LauncherId> id = launcher();
    return read_if(id && is_one_of("set", scenario_[*id].sets, "launcher"), SwapCommand{});
  }

  Built set_profile() const {
    const std::optional<BodyId> id = actor();
    const auto names = id ? names_of(scenario_[*id].actor->profiles) : std::vector<std::string>();
    const auto index = std::find(names.begin(), names.end(), text("profile")) - names.begin();
    return read_if(id && is_one_of("profile", names, "actor"),
                   ProfileCommand{.profile = static_cast<std::uint32_t>(index)});
  }

  Built spawn(const v1::Command::Spawn& written) const {
    needs(written.has_actor(), "an actor", "actor");
    const std::optional<BodyId> id = look_up(source_.context.body_ids, written.actor().name());
    return id ? Built(SpawnCommand{*id}) : std::nullopt;
  }

  Built move(const v1::Command::Move& written) const {
    const bool has_goal = written.has_position() || written.has_rotation();
    needs(has_goal || written.has_velocity(), "a position, a rotation or a velocity");
    needs(has_goal || !written.has_seconds(), "a position or a rotation when it has seconds",
          "seconds");
    return for_actor(MoveCommand{});
  }

  Built pose(const v1::Command::Pose& written) const {
    const bool has_hitboxes = !written.hitboxes().empty() || written.has_packed_hitboxes();
    needs(
        written.has_position() || written.has_rotation() || written.has_velocity() || has_hitboxes,
        "a position, a rotation, a velocity or hitboxes");
    const std::optional<BodyId> id = written.has_solid() ? body("solid") : actor();
    if (!id) {
      return std::nullopt;
    }
    const Body& posed = scenario_[*id];
    if (written.has_solid() && posed.actor) {
      source_.error_at("solid", quote(posed.name) + " is an actor",
                       "name it in the field actor, instead of solid");
    }
    PoseCommand command = read_rows(source_, PoseCommand{*id});
    if (has_hitboxes && !can_pose_hitboxes(posed)) {
      source_.error(kCannotPoseHitboxes);
    } else if (written.has_packed_hitboxes()) {
      needs(written.packed_hitboxes().size() == posed.parts.size() * kPackedHitboxBytes,
            "28 bytes for each of the actor's hitboxes", "packed_hitboxes");
      command.hitboxes = unpack_hitboxes(written.packed_hitboxes());
    } else if (has_hitboxes) {
      command.hitboxes = hitbox_poses(written, posed.parts);
    }
    return command;
  }

  std::vector<HitboxPose> hitbox_poses(const v1::Command::Pose& written,
                                       const std::vector<Part>& parts) const {
    const std::vector<std::size_t> order = in_order_of_name(parts);
    std::vector<HitboxPose> poses(parts.size());
    for (int i = 0; i < written.hitboxes_size(); ++i) {
      const v1::Command::Pose::Hitbox& given = written.hitboxes(i);
      const auto place = std::find_if(order.begin(), order.end(), [&](std::size_t index) {
        return parts[index].name == given.name();
      });
      if (place == order.end()) {
        source_.at("hitboxes", i)
            .error_at(
                "name",
                fmt::format("{} has no hitbox {}", quote(written.actor()), quote(given.name())),
                suggest(given.name(), names_of(parts)));
        continue;
      }
      HitboxPose& pose = poses[static_cast<std::size_t>(place - order.begin())];
      if (!pose.is_unset()) {
        source_.at("hitboxes", i).error_at("name", "this hitbox is posed twice");
      }
      pose = HitboxPose::of(
          given.has_position() ? to_vec3(given.position()) : parts[*place].position,
          given.has_rotation() ? to_euler(given.rotation()) : parts[*place].rotation);
    }
    return poses;
  }

  Built animate() const {
    const std::optional<BodyId> id = actor();
    const bool is_copy = source_.context.catalog.created.contains(text("actor"));
    needs(!id || !is_copy || !scenario_[*id].actor->clips.empty(), "an actor that has a model",
          "actor");
    return read_if(id.has_value(), AnimateCommand{});
  }

  Built create() const {
    if (written_.times() > 1) {
      source_.context.diagnostics.error({written_, "times"}, "a body is created only once",
                                        "respawn brings an actor back");
    }
    const std::optional<BodyId> id = look_up(source_.context.body_ids, text("name"));
    return read_if(id.has_value(), CreateCommand{id.value_or(BodyId{})});
  }

  static Built label(std::optional<BodyId> id, LabelCommand command) {
    command.body = id.value_or(BodyId{});
    return id ? Built(std::move(command)) : std::nullopt;
  }

  Built end_projectile() const {
    const std::string written = text("projectile");
    const std::optional<ProjectileId> id = parse_projectile_id(written);
    needs(id.has_value(), "a projectile's id, such as \"bow@212\"", "projectile");
    const auto launcher = id ? look_up(source_.context.launcher_ids, id->launcher) : std::nullopt;
    if (id && !launcher) {
      source_.error_at("projectile", "unknown launcher " + quote(id->launcher),
                       suggest(std::string(id->launcher), keys_of(source_.context.launcher_ids)));
    }
    return launcher ? Built(EndCommand{*launcher, id->fired, id->number, id->lineage,
                                       written_.has_detonate()})
                    : std::nullopt;
  }

  Built heal() const {
    const std::optional<BodyId> id = actor();
    needs(!id || scenario_[*id].actor->health, "an actor that has health", "actor");
    return read_if(id.has_value(), HealCommand{});
  }

  Built set_active(const v1::Command::SetActive& written) const {
    needs(written.has_active(), "active: true, or active: false", "active");
    needs(written.has_launcher() || !written.name().empty(), "a name or a launcher");
    const std::optional<BodyOrLauncher> subject =
        written.has_launcher() ? std::optional<BodyOrLauncher>(launcher())
                               : look_up(source_.context.body_ids, written.name());
    return subject ? read_if(true, SwitchCommand{*subject}) : std::nullopt;
  }

  Built set_stat() const {
    if (written_.set_stat().has_launcher()) {
      const std::optional<LauncherId> id = launcher();
      return read_if(id && is_one_of("stat", keys_of(scenario_[*id].stats), "launcher"),
                     StatCommand{id.value_or(LauncherId{})});
    }
    const std::optional<BodyId> id = actor();
    return read_if(id && is_one_of("stat", keys_of(scenario_[*id].actor->stats), "actor"),
                   StatCommand{id.value_or(BodyId{})});
  }

  Built read_if(bool is_valid, auto command) const {
    return is_valid ? Built(read_rows(source_, std::move(command))) : std::nullopt;
  }
  Built for_actor(auto command) const { return read_if(actor().has_value(), std::move(command)); }

  std::string text(const char* field) const {
    return FieldValue::named(source_.message, field).text();
  }

  void needs(bool holds, std::string_view what, const char* field = "") const {
    if (!holds) {
      source_.error_at(field, fmt::format("{} needs {}", kind_, what));
    }
  }

  /// Reports `field` unless it is one of `names`, which belong to what the field `holder` names.
  bool is_one_of(const char* field, const std::vector<std::string>& names,
                 const char* holder) const {
    const std::string name = text(field);
    if (!has(names, name)) {
      source_.error_at(field,
                       fmt::format("{} has no {} {}", quote(text(holder)), field, quote(name)),
                       suggest(name, names));
    }
    return has(names, name);
  }

  // For an unknown name these three return nothing, since `check_fields` has reported it.
  std::optional<BodyId> body(const char* field) const {
    needs(!text(field).empty(), "a name", field);
    return look_up(source_.context.body_ids, text(field));
  }

  std::optional<BodyId> actor() const {
    const std::string name = text("actor");
    needs(!name.empty(), "an actor", "actor");
    const std::optional<BodyId> id = look_up(source_.context.body_ids, name);
    return id && scenario_[*id].actor ? id : std::nullopt;
  }

  std::optional<LauncherId> launcher() const {
    const std::string name = text("launcher");
    needs(!name.empty(), "a launcher", "launcher");
    const std::optional<LauncherId> id = look_up(source_.context.launcher_ids, name);
    if (id) {
      source_.context.launchers_in_use.emplace(source_.context.catalog.original_of(name));
    }
    return id;
  }

  const v1::Command& written_;
  std::string_view kind_;
  Source source_;
  const Scenario& scenario_;
};

}  // namespace

std::optional<Command::Action> build_command(const v1::Command& written, BuildContext& context) {
  if (const Field* kind = v1::Command::descriptor()->FindFieldByNumber(written.kind_case())) {
    return CommandBuilder(written, *kind, context).build();
  }
  context.diagnostics.error({written}, "this command does nothing",
                            "give it fire { launcher: \"NAME\" }");
  return std::nullopt;
}

}  // namespace projsim
