#include "io/scenario/launchers.h"

#include <fmt/format.h>
#include <projsim/digest.h>
#include <projsim/encoding.h>
#include <projsim/math/algebra.h>
#include <projsim/validation.h>

#include <array>

#include "io/message/document.h"
#include "io/scenario/presets.h"

namespace projsim {
namespace {

/// Takes each value from the command's modifier, or else from the launcher's, or else from the
/// launcher, or else from the projectile.
v1::Projectile combine(v1::Projectile shot, const v1::Launcher& launcher,
                       const v1::Projectile& modifier) {
  v1::Projectile modified = shot;
  inherit(modified, launcher.modifier());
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
      shot.mutable_filter()->clear_layer_mask();
    } else if (launcher.has_layer_mask()) {
      shot.mutable_filter()->set_layer_mask(launcher.layer_mask());
      shot.mutable_filter()->clear_layers();
    }
    if (launcher.has_hit_triggers()) {
      shot.mutable_filter()->set_hit_triggers(launcher.hit_triggers());
    }
  }
  inherit(shot, launcher.modifier());
  inherit(shot, modifier);
  return shot;
}

bool is_from_preset(std::string_view name) {
  const std::size_t colon = name.find(':');
  return colon != std::string_view::npos &&
         find_preset(std::string(kBuiltinPrefix) + std::string(name.substr(0, colon))) != nullptr;
}

void check_modifier(const v1::Projectile& modifier, const Place& place, Diagnostics& diagnostics) {
  for (const char* field : {"name", "extends", "mixins"}) {
    if (is_set(modifier, field)) {
      diagnostics.error(place / field, std::string("a modifier cannot set ") + field,
                        "to fire another projectile, use a launcher that extends this one");
    }
  }
}

v1::Projectile without_speed(v1::Projectile modifier) {
  modifier.clear_speed();
  return modifier;
}

/// Adds the actions of the launcher's sets, and notes where each of its actions is written.
void add_action_sets(Launcher& launcher, const Source& source) {
  const auto& written = source.as<v1::Launcher>();
  std::vector<Place>& places = source.context.action_places[written.name()];
  for (int i = 0; i < written.actions_size(); ++i) {
    places.push_back(source.place_of("actions")[i]);
  }
  for (int i = 0; i < written.action_sets_size(); ++i) {
    const v1::ActionSet& set = written.action_sets(i);
    const Source set_source = source.at("action_sets", i);
    if (set.name().empty() || has(launcher.sets, set.name())) {
      set_source.error_at("name", "each set needs a name of its own");
    }
    launcher.sets.push_back(set.name());
    for (int k = 0; k < set.actions_size(); ++k) {
      const Source action = set_source.at("actions", k);
      places.push_back(action.place);
      launcher.actions.push_back(read_rows(action, Action{.set = set.name()}));
    }
  }
}

/// Reports the settings of a gun that contradict each other, or that need another.
void check_gun(const Launcher& launcher, const Source& source) {
  const auto& written = source.as<v1::Launcher>();
  if (written.has_magazine() && written.ammo().has_chamber()) {
    source.error_at("magazine", "magazine and ammo { chamber } both give the magazine's size",
                    R"(to drop an inherited one, add clear: "ammo")");
  }
  if (launcher.reload_time && !launcher.ammo) {
    source.warn_at("reload_time", "reload_time has no effect without a magazine");
  }
  if (launcher.burst > 1 && !launcher.rounds_per_minute) {
    source.warn_at("burst", "burst has no effect without rounds_per_minute");
  }
  if (launcher.sight && written.aim().has_part()) {
    source.error_at("aim", "a launcher with a sight cannot aim at a part");
  }
}

}  // namespace

bool changes_only_speed(const v1::Projectile& modifier) {
  constexpr std::size_t kSpeedBytes = 9;  // A tag and a double.
  return modifier.ByteSizeLong() == (modifier.has_speed() ? kSpeedBytes : 0);
}

std::pair<double, double> angles_of(const v1::Facing& facing) {
  // The yaw and the pitch of each side. With no side, the facing gives its own.
  const std::array<std::pair<double, double>, v1::Facing::Side_ARRAYSIZE> angles{
      {{facing.yaw(), facing.pitch()}, {0, 0}, {90, 0}, {180, 0}, {-90, 0}, {0, -90}, {0, 90}}};
  return angles[v1::Facing::Side_IsValid(facing.side()) ? static_cast<std::size_t>(facing.side())
                                                        : 0];
}

std::pair<Direction, Direction> axes_of(const v1::Facing& facing) {
  const auto [yaw, pitch] = angles_of(facing);
  const auto [forward, up] = Frame::facing({to_fixed(yaw)}, {to_fixed(pitch)});
  return {forward, up};
}

void finish_reading(Launcher& launcher, const Source& source) {
  const auto& written = source.as<v1::Launcher>();
  launcher.rewind = std::min(launcher.rewind, source.context.scenario.history);
  launcher.disabled = written.has_active() && !written.active();
  if (written.has_facing()) {
    std::tie(launcher.direction, launcher.top) = axes_of(written.facing());
  }
  if (written.pattern().has_fan()) {
    launcher.formation = {Formation::Kind::kFan, {to_fixed(written.pattern().fan())}};
  } else if (written.pattern().has_ring()) {
    launcher.formation = {Formation::Kind::kRing, {to_fixed(written.pattern().ring())}};
  }
  check_modifier(written.modifier(), source.place_of("modifier"), source.context.diagnostics);
  if (launcher.level_speed != Fixed{} && !launcher.max_pitch) {
    source.error_at("level_speed", "level_speed needs a max_pitch");
  }
  if (launcher.ammo && !written.ammo().endless_reserve()) {
    launcher.ammo->reserve = written.ammo().reserve();
  }
  if (written.has_magazine()) {
    launcher.ammo = {written.magazine(),
                     written.ammo().has_reserve() ? launcher.ammo->reserve : std::nullopt};
  }
  check_gun(launcher, source);
  for (std::size_t i = 0; i < launcher.modes.size(); ++i) {
    const Mode& mode = launcher.modes[i];
    if (mode.name.empty() || find_by_name(launcher.modes, mode.name) != &mode ||
        mode.duration == Tick{}) {
      source.at("modes", i).error("each mode needs a name of its own, and a duration");
    }
  }
  add_action_sets(launcher, source);
}

LauncherBuilder::LauncherBuilder(BuildContext& context) : context_(context) {
  context.scenario.launchers.resize(context.catalog.launchers.size());
  const Permutation order = context.options.arrange(context.catalog.launchers.size());
  for (const auto& [name, launcher] : context.catalog.launchers) {
    const Entry entry{static_cast<LauncherId>(order[launchers_.size()]), launcher};
    const Source source = resolve(*launcher, context.launchers, context);
    built(entry) = read_rows<Launcher>(source);
    if (const auto& resolved = source.as<v1::Launcher>();
        resolved.has_ammo() && !resolved.ammo().has_chamber() && !resolved.has_magazine() &&
        !context.launchers.is_base(*launcher)) {
      source.warn_at("ammo", "this launcher's ammo has no chamber, so it can never fire");
    }
    context.launcher_ids.emplace(name, entry.id);
    launchers_.emplace(name, entry);
  }
  for (const auto& [name, original] : context.catalog.launcher_copies) {
    context.launcher_ids.emplace(name, static_cast<LauncherId>(context.scenario.launchers.size()));
    context.scenario.launchers.push_back({.name = name});
  }
  copy_for_created_bodies();
  for (const v1::Command& command : context.written.timeline()) {
    if (command.has_aim()) {
      aimers_.insert(command.aim().actor());
      if (const auto create = look_up(context.catalog.created, command.aim().actor())) {
        aimers_.insert((*create)->like());
      }
    }
  }
}

void LauncherBuilder::copy_for_created_bodies() {
  Scenario& scenario = context_.scenario;
  for (const auto& [name, original] : context_.catalog.launcher_copies) {
    scenario.launchers[static_cast<std::size_t>(context_.launcher_ids.at(name))] = {.name = name};
  }
  for (const auto& [name, written] : context_.catalog.created) {
    if (!context_.catalog.actors.contains(written->like())) {
      continue;
    }
    for (Launcher& copy : copy_launchers(context_.body_ids.at(written->like()),
                                         context_.body_ids.at(name), scenario)) {
      if (const std::optional<LauncherId> id = look_up(context_.launcher_ids, copy.name)) {
        scenario.launchers[static_cast<std::size_t>(*id)] = std::move(copy);
      }
    }
  }
}

std::optional<Command::Action> LauncherBuilder::build(const v1::Command& command) {
  return command.has_fire() ? build_fire(command.fire()) : build_command(command, context_);
}

std::optional<FireCommand> LauncherBuilder::build_fire(const v1::Command::Fire& fire) {
  const v1::Projectile& modifier = fire.modifier();
  if (fire.has_modifier()) {
    check_modifier(modifier, {modifier}, context_.diagnostics);
  }
  const Source source{fire, context_};
  if (fire.launcher().empty()) {
    source.error_at("launcher", "fire needs a launcher");
  }
  const auto entry = launchers_.find(context_.catalog.original_of(fire.launcher()));
  const auto loaded = entry != launchers_.end() ? load(entry->second, fire) : std::nullopt;
  if (!loaded) {
    return std::nullopt;
  }
  context_.launchers_in_use.emplace(entry->first);
  const Launcher& launcher = built(entry->second);
  if (fire.has_number() && fire.number() - 1 > UINT32_MAX - launcher.count) {
    source.error_at("number", "the last projectile's number would be past 4294967295");
  }
  FireCommand command = read_rows(
      source,
      FireCommand{.type = loaded->type,
                  .speed = modifier.has_speed() ? to_fixed(modifier.speed()) : loaded->speed,
                  .aim = build_aim(fire, *entry->second.written),
                  .rewind = launcher.rewind});
  command.rewind = std::min(command.rewind, context_.scenario.history);
  if (fire.has_facing()) {
    std::tie(command.direction, command.top) = axes_of(fire.facing());
  }
  return command;
}

std::optional<Aim> LauncherBuilder::build_aim(const v1::Command::Fire& fire,
                                              const v1::Launcher& launcher) const {
  const v1::Launcher& resolved = context_.launchers[launcher];
  if (!fire.has_aim() && (fire.has_direction() || fire.has_facing() || !resolved.has_aim())) {
    return std::nullopt;
  }
  const v1::Aim& aim = fire.has_aim() ? fire.aim() : resolved.aim();
  const Place place = fire.has_aim() ? Place{fire, "aim"}
                                     : Place{context_.launchers.source_of(launcher, "aim"), "aim"};
  const std::optional<BodyId> actor = look_up(context_.body_ids, aim.actor());
  if (aim.has_part()) {
    check_aimed_part(aim, actor, place);
  }
  const Handle part = aim.has_part() ? handle_of(aim.part()) : 0;
  if (actor) {
    return Aim{*actor, aim.high_arc(), part};
  }
  if (aim.owner() && !resolved.owner().empty()) {
    return Aim{Aim::Owners{}, aim.high_arc(), part};
  }
  if (aim.owner() && !fire.has_aim()) {
    return std::nullopt;  // A launcher from a preset need not be given an owner.
  }
  if (!aim.has_point() && aim.actor().empty()) {
    context_.diagnostics.error(place, aim.owner() ? "this aim needs the launcher to have an owner"
                                                  : "an aim needs a point or an actor");
  }
  return Aim{to_vec3(aim.point()), aim.high_arc()};
}

void LauncherBuilder::check_aimed_part(const v1::Aim& aim, std::optional<BodyId> actor,
                                       const Place& place) const {
  const Scenario& scenario = context_.scenario;
  const auto hitboxes = actor ? names_of(scenario[*actor].parts) : hitbox_names(scenario);
  if (aim.has_point()) {
    context_.diagnostics.error(place / "part", "an aim at a point cannot have a part");
  } else if (!has(hitboxes, aim.part()) && (actor || !context_.written.has_live())) {
    context_.diagnostics.error(
        place / "part",
        fmt::format("{} hitbox named {}", actor ? quote(aim.actor()) + " has no" : "no actor has a",
                    quote(aim.part())),
        suggest(aim.part(), hitboxes));
  }
}

std::optional<Load> LauncherBuilder::load(Entry& launcher, const v1::Command::Fire& fire,
                                          const std::string& override_name) {
  // The leading NUL keeps a projectile's name from clashing with a modifier's hash.
  const std::string key = !override_name.empty() ? '\0' + override_name
                          : changes_only_speed(fire.modifier())
                              ? std::string()
                              : std::to_string(hash_message(without_speed(fire.modifier())));
  if (const std::optional<Load> known = look_up(launcher.loads, key)) {
    return known;
  }
  const v1::Launcher& written = *launcher.written;
  const v1::Launcher& resolved = context_.launchers[written];
  const std::string& name = override_name.empty() ? resolved.projectile() : override_name;
  if (name.empty() && context_.launchers.has_all_bases(written)) {
    context_.diagnostics.error({written, "projectile"},
                               "this launcher is fired, but has no projectile");
  }
  const auto named = look_up(context_.catalog.projectiles, name);
  if (!named || !context_.projectiles.has_all_bases(**named)) {
    return std::nullopt;
  }
  const v1::Projectile& projectile = **named;
  fired_.insert(&projectile);

  const v1::Projectile modifier = without_speed(fire.modifier());
  const v1::Projectile shot = combine(context_.projectiles[projectile], resolved, modifier);
  const auto locate = [&](const char* field) {
    // A launcher has no filter, but has a filter's `layers` among its own fields.
    const bool is_filter = std::string_view(field) == "filter";
    const char* in_launcher = is_filter ? "layers" : field;
    if (is_set(modifier, field)) {
      return Place{fire.modifier(), field};
    }
    if (is_set(resolved.modifier(), field)) {
      return Place{context_.launchers.source_of(written, "modifier"), "modifier"} / field;
    }
    if (v1::Launcher::descriptor()->FindFieldByName(in_launcher) != nullptr &&
        is_set(resolved, in_launcher)) {
      return Place{context_.launchers.source_of(written, in_launcher), is_filter ? "" : field};
    }
    return Place{context_.projectiles.source_of(projectile, field), field};
  };
  const Source source{shot, context_, {projectile}, locate};
  const Load loaded{add_type(source), to_fixed(shot.speed())};
  context_.scenario.projectile_types[static_cast<std::size_t>(loaded.type)].variant =
      hash_bytes(Encoder()
                     .add(std::string_view(written.name()), std::string_view(override_name),
                          hash_message(modifier))
                     .bytes());
  check_homing(loaded.type, launcher, source);
  if (shot.movement().flying().has_gain_per_tick() && resolved.has_speed() &&
      !written.has_speed()) {
    context_.diagnostics.warn(
        {written, "projectile"},
        fmt::format("projectile {} multiplies its speed in each tick, but launcher {} also gives "
                    "it a speed",
                    quote(name), quote(context_.launchers.source_of(written, "speed").name())),
        "to make the projectile fly straight, give this launcher movement { flying {} }");
  }
  launcher.loads.emplace(key, loaded);
  return loaded;
}

ProjectileTypeId LauncherBuilder::add_type(const Source& shot) {
  std::vector<ProjectileType>& types = context_.scenario.projectile_types;
  // This is a work list, not recursion, since a chain of spawns has any length until it is checked.
  std::vector<std::pair<std::size_t, const v1::Projectile*>> waiting;
  const auto add = [&](const Source& source) {
    const auto id = static_cast<ProjectileTypeId>(types.size());
    waiting.emplace_back(types.size(), &source.as<v1::Projectile>());
    if (!types.emplace_back(read_rows<ProjectileType>(source)).spawns.empty()) {
      spawners_.emplace_back(id, source.place_of("spawns"));
    }
    return id;
  };
  const ProjectileTypeId first = add(shot);
  while (!waiting.empty()) {
    const auto [parent, resolved] = waiting.back();
    waiting.pop_back();
    auto written = resolved->spawns().begin();
    for (Spawn spawn : std::exchange(types[parent].spawns, {})) {
      const v1::Spawn& given = *written++;
      const auto named = context_.catalog.projectiles.find(given.projectile());
      if (named == context_.catalog.projectiles.end()) {
        continue;  // `check_fields` has reported it.
      }
      const v1::Projectile& child = *named->second;
      if (!spawned_.contains(&child)) {
        fired_.insert(&child);
        spawned_[&child] = add(resolve(child, context_.projectiles, context_));
      }
      spawn.type = spawned_[&child];
      spawn.speed = given.has_speed() ? spawn.speed : to_fixed(context_.projectiles[child].speed());
      types[parent].spawns.push_back(spawn);
    }
  }
  return first;
}

void LauncherBuilder::check_homing(ProjectileTypeId type, const Entry& launcher,
                                   const Source& shot) const {
  const Scenario& scenario = context_.scenario;
  const auto* homing = std::get_if<Homing>(&scenario[type].movement);
  const std::optional<BodyId> owner = scenario[launcher.id].owner;
  const Actor* aimer = owner && scenario[*owner].actor ? &*scenario[*owner].actor : nullptr;
  const bool aims =
      aimer != nullptr && (aimer->aim_target || aimer->aim_point || context_.written.has_live() ||
                           aimers_.contains(scenario[*owner].name));
  if (homing != nullptr && !homing->search_radius && !aims && context_.catalog.all_imports_read) {
    context_.diagnostics.error(
        shot.place_of("movement") / "homing",
        fmt::format("homing has no way to find a target, when {} fires it",
                    quote(launcher.written->name())),
        "give the launcher an owner with an aim_target or aim_point, or use NEAREST_IN_RADIUS");
  }
}

void LauncherBuilder::finish() {
  for (auto& [name, launcher] : launchers_) {
    load_if_in_use(launcher);
  }
  check_slots();
  check_actions(context_);
  copy_for_created_bodies();
  check_spawns();
  check_unfired();
}

void LauncherBuilder::load_if_in_use(Entry& launcher) {
  const v1::Launcher& written = *launcher.written;
  const std::string& name = written.name();
  Launcher& item = built(launcher);
  const bool is_base = context_.launchers.is_base(written);
  const auto& listed = context_.written.live().launchers();
  const bool is_for_a_game = context_.written.has_live() &&
                             ((!is_base && !is_from_preset(name)) ||
                              std::find(listed.begin(), listed.end(), name) != listed.end());
  const bool is_carried = !is_base && item.owner && !item.actions.empty();
  if (!is_for_a_game && !is_carried && !context_.launchers_in_use.contains(name)) {
    item.is_template = true;
    item.rounds_per_minute.reset();  // It has nothing loaded for a trigger to fire.
    if (is_base && item.owner && context_.written.has_live()) {
      context_.diagnostics.warn(
          {written, "owner"},
          "another launcher extends this one, so this one is only a template, which a game cannot "
          "use",
          fmt::format("to let a game use this launcher too, add live {{ launchers: {} }}",
                      quote(name)));
    }
    if (is_base) {
      item.owner.reset();  // An unused base is only a template, so no actor carries it.
    }
    return;
  }
  if (context_.launchers_in_use.insert(name).second && !is_carried) {
    context_.game_only_launchers.push_back(launcher.id);
  }
  const v1::Command::Fire& plain = v1::Command::Fire::default_instance();
  if (!item.actions.empty() || item.rounds_per_minute || context_.written.has_live()) {
    item.aim = build_aim(plain, written);
  }
  for (const Action& action : item.actions) {
    for (const Processor& processor : action.processors) {
      if (processor.kind == "fire") {
        const Setting named = look_up(processor.settings, "projectile").value_or(std::string());
        const auto& override_name = std::get<std::string>(named);
        item.loads[override_name] = load(launcher, plain, override_name).value_or(Load{});
      }
    }
  }
  if (item.rounds_per_minute ||
      (context_.written.has_live() && !context_.launchers[written].projectile().empty())) {
    item.loads[""] = load(launcher, plain).value_or(Load{});
  }
}

void LauncherBuilder::check_slots() const {
  std::map<std::pair<BodyId, std::string>, std::string_view> drawn;
  for (const auto& [name, entry] : launchers_) {
    if (const Launcher& item = built(entry); item.owner && !item.slot.empty() && !item.holstered) {
      if (const auto [first, is_new] = drawn.try_emplace({*item.owner, item.slot}, name); !is_new) {
        context_.diagnostics.warn(
            {*entry.written},
            fmt::format("this launcher starts drawn, and so does {}, which has the same slot",
                        quote(first->second)),
            "give one of them holstered: true");
      }
    }
  }
}

void LauncherBuilder::check_spawns() const {
  const auto descendants = count_descendants(context_.scenario);
  for (const auto& [type, place] : spawners_) {
    if (!descendants[static_cast<std::size_t>(type)]) {
      context_.diagnostics.error(
          place,
          fmt::format("one shot may spawn at most {} projectiles, in at most {} generations, and "
                      "this would spawn more",
                      limits::kDescendants, limits::kSpawnDepth),
          "check that no projectile spawns itself, directly or through others");
    }
  }
}

/// Reads the movements of the projectiles and launchers that nothing fires, to find their errors.
void LauncherBuilder::check_unfired() const {
  const auto check = [&](const auto& inheritance, const auto& written) {
    if (!inheritance.is_base(written) && inheritance.has_all_bases(written)) {
      Movement unused;
      RowReader(resolve(written, inheritance, context_))("movement.kind", unused);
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
