#include "io/scenario/launcher_builder.h"

#include <fmt/format.h>
#include <projsim/validation.h>

#include "io/message/file_references.h"
#include "io/scenario/actions.h"
#include "io/scenario/bodies.h"
#include "io/scenario/check_actions.h"
#include "io/scenario/facing.h"
#include "io/scenario/launchers.h"
#include "io/scenario/message_hasher.h"
#include "io/scenario/movements.h"
#include "io/scenario/presets.h"

namespace projsim {
namespace {

/// The modifier's values, else the launcher's, else the projectile's.
v1::Projectile combine(v1::Projectile shot, const v1::Launcher& launcher,
                       const v1::Projectile& modifier) {
  v1::Projectile modified = shot;
  inherit(modified, modifier);

  if (launcher.has_speed()) {
    shot.set_speed(launcher.speed());
  }
  if (launcher.has_movement()) {
    *shot.mutable_movement() = launcher.movement();
  }
  if (!modified.keep_values()) {
    if (launcher.has_damage()) {
      overlay(*shot.mutable_damage(), launcher.damage());
    }
    if (!launcher.layers().empty()) {
      *shot.mutable_filter()->mutable_layers() = launcher.layers();
    }
    if (launcher.has_hit_triggers()) {
      shot.mutable_filter()->set_hit_triggers(launcher.hit_triggers());
    }
  }
  inherit(shot, modifier);
  return shot;
}

bool is_from_preset(std::string_view name) {
  const std::size_t colon = name.find(':');
  return colon != std::string_view::npos &&
         find_preset(std::string(kBuiltinPrefix) + std::string(name.substr(0, colon))) != nullptr;
}

std::string key_of(const v1::Command::Fire& fire) {
  if (changes_only_speed(fire.modifier())) {
    return {};
  }
  v1::Projectile rest = fire.modifier();
  rest.clear_speed();
  return std::to_string(MessageHasher()(rest));
}

std::map<Requirement::Kind, std::set<std::string>> owner_labels_of(const Scenario& scenario) {
  std::set<std::string> states{""};
  std::set<std::string> stances{""};
  std::set<std::string> modes;
  for (const Body& body : scenario.bodies) {
    if (body.actor) {
      states.insert(body.actor->state);
      stances.insert(body.actor->stance);
    }
  }
  for (const Command& command : scenario.timeline) {
    if (const auto* change = std::get_if<StateCommand>(&command.action)) {
      states.insert(change->state.value_or(""));
      stances.insert(change->stance.value_or(""));
    }
  }
  for (const Launcher& launcher : scenario.launchers) {
    for (const Mode& mode : launcher.modes) {
      modes.insert(mode.name);
    }
  }
  return {{Requirement::Kind::kState, states},
          {Requirement::Kind::kStance, stances},
          {Requirement::Kind::kMode, modes}};
}

}  // namespace

bool changes_only_speed(const v1::Projectile& modifier) {
  constexpr std::size_t kSpeedBytes = 9;  // A tag and a double.
  return modifier.ByteSizeLong() == (modifier.has_speed() ? kSpeedBytes : 0);
}

LauncherBuilder::LauncherBuilder(const v1::Scenario& written, BuildContext& context)
    : context_(context), live_(written.has_live() ? &written.live() : nullptr) {
  context.scenario.launchers.resize(context.catalog.launchers.size());
  const Permutation places = context.arrange(context.catalog.launchers.size());
  for (const auto& [name, launcher] : context.catalog.launchers) {
    Entry entry{static_cast<LauncherId>(places[launchers_.size()]), launcher};
    built(entry) = build_launcher(*launcher, context);
    entry.action_places = build_actions(*launcher, built(entry), context);
    context.launcher_ids.emplace(name, entry.id);
    launchers_.emplace(name, std::move(entry));
  }
  for (const v1::Command& command : written.timeline()) {
    if (command.has_aim()) {
      aimers_.insert(command.aim().actor());
    }
  }
}

void LauncherBuilder::arm() {
  std::set<std::string_view>& in_use = context_.launchers_in_use;
  for (auto& [name, entry] : launchers_) {
    Launcher& launcher = built(entry);
    const bool has_projectile = !context_.launchers[*entry.written].projectile().empty();
    if (is_for_a_game(entry)) {
      in_use.insert(name);
    }
    if (context_.launchers.is_base(*entry.written) && !in_use.contains(name)) {
      if (live_ != nullptr && launcher.owner) {
        context_.findings.warn(
            {*entry.written, "owner"},
            "another extends it, so it is only a template, which a game cannot use",
            fmt::format("to use it too, add live {{ launchers: {} }}", quote(name)));
      }
      launcher.owner.reset();  // It is only a template.
    } else if (launcher.owner && !launcher.actions.empty()) {
      in_use.insert(name);
    }
    if (in_use.contains(name) && !launcher.actions.empty()) {
      load_for_actions(entry);
    }
    if (in_use.contains(name) && live_ != nullptr && has_projectile) {
      load(entry, v1::Command::Fire::default_instance());
    }
  }
  if (live_ == nullptr) {  // A game may set any.
    context_.owner_labels = owner_labels_of(context_.scenario);
  }
  std::map<std::pair<BodyId, std::string>, std::string_view> drawn;
  for (const auto& [name, entry] : launchers_) {
    if (const Launcher& item = built(entry); item.owner && !item.slot.empty() && !item.holstered) {
      if (const auto [first, is_new] = drawn.try_emplace({*item.owner, item.slot}, name); !is_new) {
        context_.findings.warn(
            {*entry.written},
            fmt::format("it starts drawn, and so does {} of the same slot", quote(first->second)),
            "give one of them holstered: true");
      }
    }
    check_actions(*entry.written, built(entry), entry.action_places, context_);
    if (!in_use.contains(name)) {
      built(entry).actions.clear();
    }
  }
}

bool LauncherBuilder::is_for_a_game(const Entry& launcher) const {
  const std::string& name = launcher.written->name();
  return live_ != nullptr &&
         ((!context_.launchers.is_base(*launcher.written) && !is_from_preset(name)) ||
          std::find(live_->launchers().begin(), live_->launchers().end(), name) !=
              live_->launchers().end());
}

void LauncherBuilder::load_for_actions(Entry& launcher) {
  const v1::Command::Fire& plain = v1::Command::Fire::default_instance();
  Launcher& item = built(launcher);
  item.aim = build_aim(plain, *launcher.written);
  for (const Action& action : item.actions) {
    for (const Processor& processor : action.processors) {
      const auto named = processor.settings.find("projectile");
      const std::string other =
          named != processor.settings.end() ? std::get<std::string>(named->second) : "";
      if (processor.kind == "fire") {
        // One that cannot be loaded has been reported.
        item.loads[other] = load(launcher, plain, other).value_or(Load{});
      }
    }
  }
}

std::optional<FireCommand> LauncherBuilder::build(const v1::Command::Fire& fire) {
  const v1::Projectile& modifier = fire.modifier();
  if (modifier.has_name() || modifier.has_extends()) {
    const char* field = modifier.has_name() ? "name" : "extends";
    context_.findings.error({modifier, field}, fmt::format("a modifier cannot set {}", field),
                            "to fire another projectile, use a launcher that extends this one");
  }
  if (fire.launcher().empty()) {
    context_.findings.error({fire, "launcher"}, "fire needs a launcher");
  }
  const auto launcher = launchers_.find(fire.launcher());
  const auto loaded = launcher != launchers_.end() ? load(launcher->second, fire) : std::nullopt;
  if (!loaded) {
    return std::nullopt;
  }
  context_.launchers_in_use.insert(launcher->first);
  if (fire.has_number() && fire.number() - 1 > UINT32_MAX - built(launcher->second).count) {
    context_.findings.error({fire, "number"},
                            "the last projectile's number would be past 4294967295");
  }
  const auto [direction, top] = build_bearing(fire);
  return FireCommand{
      .launcher = launcher->second.id,
      .type = loaded->type,
      .speed = modifier.has_speed() ? to_fixed(modifier.speed()) : loaded->speed,
      .position = fire.has_position() ? std::optional(to_vec3(fire.position())) : std::nullopt,
      .direction = direction,
      .number = fire.has_number() ? std::optional(fire.number()) : std::nullopt,
      .aim = build_aim(fire, *launcher->second.written),
      .rewind = fire.has_rewind() ? context_.rewind(fire.rewind()) : built(launcher->second).rewind,
      .top = top};
}

std::optional<Aim> LauncherBuilder::build_aim(const v1::Command::Fire& fire,
                                              const v1::Launcher& launcher) const {
  const v1::Launcher& source = context_.launchers[launcher];
  if (!fire.has_aim() && (fire.has_direction() || fire.has_facing() || !source.has_aim())) {
    return std::nullopt;
  }
  const v1::Aim& aim = fire.has_aim() ? fire.aim() : source.aim();
  if (const std::optional<BodyId> actor = context_.body(aim.actor())) {
    return Aim{*actor, aim.high_arc()};
  }
  if (aim.owner() && !source.owner().empty()) {
    return Aim{Aim::Owners{}, aim.high_arc()};
  }
  if (aim.owner() && !fire.has_aim()) {
    return std::nullopt;  // A preset need not be given an owner.
  }
  if (!aim.has_point() && aim.actor().empty()) {
    context_.findings.error(fire.has_aim()
                                ? Place{fire, "aim"}
                                : Place{context_.launchers.source_of(launcher, "aim"), "aim"},
                            aim.owner() ? "this aim needs the launcher to have an owner"
                                        : "an aim needs a point or an actor");
  }
  return Aim{to_vec3(aim.point()), aim.high_arc()};
}

std::optional<Load> LauncherBuilder::load(Entry& launcher, const v1::Command::Fire& fire,
                                          const std::string& other) {
  const std::string key = other.empty() ? key_of(fire) : '\0' + other;
  if (const auto known = launcher.loads.find(key); known != launcher.loads.end()) {
    return known->second;
  }
  const v1::Launcher& written = *launcher.written;
  const v1::Launcher& source = context_.launchers[written];
  const std::string& name = other.empty() ? source.projectile() : other;
  if (name.empty() && context_.launchers.is_whole(written)) {
    context_.findings.error({written, "projectile"}, "it is fired, but has no projectile");
  }
  const auto named = context_.catalog.projectiles.find(name);
  if (named == context_.catalog.projectiles.end() ||
      !context_.projectiles.is_whole(*named->second)) {
    return std::nullopt;
  }
  const v1::Projectile& projectile = *named->second;
  fired_.insert(&projectile);

  v1::Projectile modifier = fire.modifier();
  modifier.clear_speed();
  const v1::Projectile shot = combine(context_.projectiles[projectile], source, modifier);
  const Blame blame = [&](const char* field) {
    const char* in_launcher = std::string_view(field) == "filter" ? "layers" : field;
    if (is_set(modifier, field)) {
      return Place{fire.modifier(), field};
    }
    if (v1::Launcher::descriptor()->FindFieldByName(in_launcher) != nullptr &&
        is_set(source, in_launcher)) {
      return Place{context_.launchers.source_of(written, in_launcher), field};
    }
    return blame_for(projectile)(field);
  };
  const Load loaded{add_type(shot, blame), to_fixed(shot.speed())};
  context_.scenario.projectile_types[static_cast<std::size_t>(loaded.type)].variant = hash_bytes(
      Encoder()
          .add(std::string_view(written.name()), std::string_view(other), MessageHasher()(modifier))
          .bytes());
  check_homing(loaded.type, launcher, blame("movement"));
  if (shot.movement().flying().has_gain_per_tick() && source.has_speed() && !written.has_speed()) {
    context_.findings.warn(
        {written, "projectile"},
        fmt::format("{} multiplies its speed in each tick, and {} gives it one of its own",
                    quote(name), quote(context_.launchers.source_of(written, "speed").name())),
        "to have it fly straight, give this launcher movement { flying {} }");
  }
  launcher.loads.emplace(key, loaded);
  return loaded;
}

ProjectileTypeId LauncherBuilder::add_type(const v1::Projectile& shot, const Blame& blame) {
  std::vector<ProjectileType>& types = context_.scenario.projectile_types;
  const auto add = [&](const v1::Projectile& resolved, const Blame& its_blame) {
    types.push_back(build_projectile_type(resolved, its_blame, context_));
    const auto id = static_cast<ProjectileTypeId>(types.size() - 1);
    if (!resolved.spawns().empty()) {
      spawners_.emplace_back(id, its_blame("spawns"));
    }
    return id;
  };
  const ProjectileTypeId first = add(shot, blame);
  // Not by recursion, since a chain of spawns may be of any length until it is checked.
  std::vector<std::pair<ProjectileTypeId, const v1::Projectile*>> waiting{{first, &shot}};
  while (!waiting.empty()) {
    const auto [parent, written] = waiting.back();
    waiting.pop_back();
    for (const v1::Spawn& spawn : written->spawns()) {
      const auto named = context_.catalog.projectiles.find(spawn.projectile());
      if (named == context_.catalog.projectiles.end()) {
        continue;  // Reported with the field.
      }
      const v1::Projectile& child = context_.projectiles[*named->second];
      if (!spawned_.contains(named->second)) {
        fired_.insert(named->second);
        waiting.emplace_back(spawned_[named->second] = add(child, blame_for(*named->second)),
                             &child);
      }
      types[static_cast<std::size_t>(parent)].spawns.push_back(
          {spawned_[named->second],
           to_fixed(spawn.has_speed() ? spawn.speed() : child.speed()),
           static_cast<Spawn::When>(spawn.on()),
           std::max(spawn.count(), 1U),
           static_cast<Spawn::Toward>(spawn.toward()),
           {to_fixed(spawn.cone())},
           to_unit(spawn.inherit_velocity()),
           to_unit(spawn.has_chance() ? spawn.chance() : 1)});
    }
  }
  return first;
}

Blame LauncherBuilder::blame_for(const v1::Projectile& written) const {
  return [this, &written](const char* field) {
    return Place{context_.projectiles.source_of(written, field), field};
  };
}

void LauncherBuilder::check_homing(ProjectileTypeId type, const Entry& launcher,
                                   const Place& place) const {
  const Scenario& scenario = context_.scenario;
  const auto* homing = std::get_if<Homing>(&scenario[type].movement);
  const std::optional<BodyId> owner = scenario[launcher.id].owner;
  const Actor* aimer = owner && scenario[*owner].actor ? &*scenario[*owner].actor : nullptr;
  const bool aims =
      aimer != nullptr && (aimer->aim_target || aimer->aim_point || live_ != nullptr ||
                           aimers_.contains(scenario[*owner].name));
  if (homing != nullptr && !homing->search_radius && !aims && context_.catalog.complete) {
    context_.findings.error(
        place / "homing",
        fmt::format("homing has no way to find a target, when {} fires it",
                    quote(launcher.written->name())),
        "give the launcher an owner with an aim_target or aim_point, or use NEAREST_IN_RADIUS");
  }
}

void LauncherBuilder::check_unused() {
  const auto descendants = count_descendants(context_.scenario);
  for (const auto& [type, place] : spawners_) {
    if (!descendants[static_cast<std::size_t>(type)]) {
      context_.findings.error(
          place,
          fmt::format(
              "one shot may lead to {} others, in {} generations, and this would lead to more",
              limits::kDescendants, limits::kSpawnDepth),
          "a projectile cannot come to spawn itself");
    }
  }
  const auto check = [&](const auto& inheritance, const auto& written) {
    if (!inheritance.is_base(written) && inheritance.is_whole(written)) {
      build_movement(inheritance[written].movement(),
                     {inheritance.source_of(written, "movement"), "movement"}, context_);
    }
  };
  for (const auto& [name, projectile] : context_.catalog.projectiles) {
    if (!fired_.contains(projectile)) {
      check(context_.projectiles, *projectile);
    }
  }
  for (const auto& [name, launcher] : launchers_) {
    if (launcher.loads.empty()) {
      check(context_.launchers, *launcher.written);
    }
  }
}

}  // namespace projsim
