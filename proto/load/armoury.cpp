#include "proto/load/armoury.h"

#include <fmt/format.h>

#include "proto/load/projectile_types.h"
#include "proto/read/format.h"
#include "proto/read/numbers.h"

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
  }
  inherit(shot, modifier);
  return shot;
}

std::string key_of(const v1::Command::Fire& fire) {
  constexpr std::size_t kSpeedBytes = 9;  // A tag and a double.
  if (fire.modifier().ByteSizeLong() == (fire.modifier().has_speed() ? kSpeedBytes : 0)) {
    return {};
  }
  v1::Projectile rest = fire.modifier();
  rest.clear_speed();
  return serialize(rest, Format::kBinary);
}

}  // namespace

Armoury::Armoury(BuildContext& context) : context_(context) {
  std::vector<Launcher>& built = context.scenario.launchers;
  built.resize(context.catalog.launchers.size());
  const Permutation places = context.arrange(built.size());
  for (const auto& [name, written] : context.catalog.launchers) {
    const v1::Launcher& source = context.launchers[*written];
    Launcher launcher{.name = source.name(), .position = to_vec3(source.position())};
    launcher.direction = to_direction(source.direction()).value_or(launcher.direction);
    if (const auto owner = context.body_ids.find(source.owner()); owner != context.body_ids.end()) {
      launcher.owner = owner->second;
    }
    const std::size_t place = places[launchers_.size()];
    launchers_.emplace(name, Entry{static_cast<LauncherId>(place), written});
    built[place] = launcher;
  }
}

std::optional<FireCommand> Armoury::build(const v1::Command::Fire& fire) {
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
  return FireCommand{
      .launcher = launcher->second.id,
      .type = loaded->type,
      .speed = modifier.has_speed() ? to_fixed(modifier.speed()) : loaded->speed,
      .position = fire.has_position() ? std::optional(to_vec3(fire.position())) : std::nullopt,
      .direction = to_direction(fire.direction()),
      .number = fire.has_number() ? std::optional(fire.number()) : std::nullopt};
}

std::optional<Armoury::Loaded> Armoury::load(Entry& launcher, const v1::Command::Fire& fire) {
  const std::string key = key_of(fire);
  if (const auto known = launcher.loads.find(key); known != launcher.loads.end()) {
    return known->second;
  }
  const v1::Launcher& written = *launcher.written;
  const v1::Launcher& source = context_.launchers[written];
  if (source.projectile().empty() && context_.launchers.is_whole(written)) {
    context_.findings.error({written, "projectile"}, "it is fired, but has no projectile");
  }
  const auto named = context_.catalog.projectiles.find(source.projectile());
  if (named == context_.catalog.projectiles.end() ||
      !context_.projectiles.is_whole(*named->second)) {
    return std::nullopt;
  }
  const v1::Projectile& projectile = *named->second;
  fired_.insert(&projectile);

  v1::Projectile modifier = fire.modifier();
  modifier.clear_speed();
  const v1::Projectile shot = combine(context_.projectiles[projectile], source, modifier);
  const auto last_to_set = [&](const char* field, const char* in_launcher) -> const Message& {
    if (is_set(modifier, field)) {
      return fire.modifier();
    }
    if (is_set(source, in_launcher)) {
      return context_.launchers.source_of(written, in_launcher);
    }
    return context_.projectiles.source_of(projectile, field);
  };
  const Blame blame{last_to_set("movement", "movement"), last_to_set("filter", "layers")};

  std::vector<ProjectileType>& types = context_.scenario.projectile_types;
  const Loaded loaded{static_cast<ProjectileTypeId>(types.size()), to_fixed(shot.speed())};
  types.push_back(build_projectile_type(shot, blame, context_));
  launcher.loads.emplace(key, loaded);
  return loaded;
}

void Armoury::check_unused() {
  const auto check = [&](const auto& inheritance, const auto& written) {
    if (!inheritance.is_base(written) && inheritance.is_whole(written)) {
      build_movement(inheritance[written].movement(),
                     {inheritance.source_of(written, "movement"), "movement"}, context_.findings);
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
