#include "io/scenario/catalog.h"

#include <fmt/format.h>
#include <projsim/body_definition.h>

#include <span>

#include "io/core/numbers.h"

namespace projsim {
namespace {

/// Adds the definitions in `list` to `named`. Their names must not be in `others` either.
template <class Definition, class... Other>
void define(const auto& list, Named<Definition>& named, Diagnostics& diagnostics,
            const Named<Other>&... others) {
  for (const Definition& definition : list) {
    const Message* first = nullptr;
    ((first = others.contains(definition.name()) ? others.at(definition.name()) : first), ...);
    if (definition.name().empty()) {
      diagnostics.error({definition, "name"},
                        fmt::format("this {} needs a name",
                                    lower_case(std::string(Definition::descriptor()->name()))));
    } else if (first == nullptr) {
      const auto [entry, added] = named.emplace(definition.name(), &definition);
      first = added ? nullptr : entry->second;
    }
    if (first != nullptr) {
      diagnostics.error({definition, "name"}, "this name is already in use",
                        "the other definition is at " + diagnostics.where({*first, "name"}));
    }
  }
}

/// Calls `visit` on each map that holds names of this kind.
void for_each_map(const Catalog& catalog, NameKind kind, const auto& visit) {
  switch (kind) {
    case NameKind::kProjectile:
      visit(catalog.projectiles);
      return;
    case NameKind::kLauncher:
      visit(catalog.launchers);
      return;
    case NameKind::kMaterial:
      visit(catalog.materials);
      return;
    case NameKind::kBody:
      visit(catalog.solids);
      visit(catalog.level_solids);
      visit(catalog.volumes);
      break;
    case NameKind::kActorBase:
      visit(catalog.actor_types);
      break;
    case NameKind::kActor:
      break;
  }
  visit(catalog.actors);
}

void set_once(const v1::World& world, const char* field, const v1::World*& first,
              Diagnostics& diagnostics) {
  if (is_set(world, field) && first != nullptr) {
    diagnostics.error({world, field}, fmt::format("{} is also set at {}", field,
                                                  diagnostics.where({*first, field})));
  } else if (is_set(world, field)) {
    first = &world;
  }
}

/// Returns the owner that a launcher has or inherits.
std::string_view owner_of(const v1::Launcher* launcher, const Named<v1::Launcher>& all) {
  // A cycle of bases is reported elsewhere.
  for (std::size_t left = all.size(); launcher != nullptr && left > 0; --left) {
    if (launcher->has_owner() ||
        std::count(launcher->clear().begin(), launcher->clear().end(), "owner") > 0) {
      return launcher->owner();
    }
    launcher = look_up(all, launcher->extends()).value_or(nullptr);
  }
  return {};
}

void name_launcher_copies(const v1::Command::Create& create, Catalog& catalog,
                          Diagnostics& diagnostics) {
  if (!catalog.actors.contains(create.like())) {
    return;
  }
  for (const auto& [name, launcher] : catalog.launchers) {
    if (owner_of(launcher, catalog.launchers) == create.like()) {
      const std::string copy = launcher_copy_name(create.name(), name);
      if (catalog.launchers.contains(copy) || !catalog.launcher_copies.emplace(copy, name).second) {
        diagnostics.error({create, "name"}, "another launcher is named " + quote(copy));
      }
    }
  }
}

}  // namespace

Catalog::Catalog(const Documents& documents, Diagnostics& diagnostics)
    : all_imports_read(documents.all_imports_read),
      is_external(documents.all.front()->scenario().has_external()) {
  // Imports come first, so that a clash is blamed on the file that the user is writing.
  for (auto document = documents.all.rbegin(); document != documents.all.rend(); ++document) {
    const v1::Scenario& file = (*document)->scenario();
    define(file.projectiles(), projectiles, diagnostics);
    define(file.launchers(), launchers, diagnostics);
    define(file.actor_types(), actor_types, diagnostics);
    define(file.world().solids(), solids, diagnostics, actors, volumes);
    define(file.world().actors(), actors, diagnostics, solids, volumes);
    define(file.world().volumes(), volumes, diagnostics, solids, actors);
    define(file.materials(), materials, diagnostics);
    set_once(file.world(), "air", air_from, diagnostics);
    set_once(file.world(), "default_filter", filter_from, diagnostics);
    set_once(file.world(), "history", history_from, diagnostics);
    set_once(file.world(), "layers", layers_from, diagnostics);
    if (convention_from == nullptr || file.world().convention() != convention()) {
      set_once(file.world(), "convention", convention_from, diagnostics);
    }

    if (file.has_tick_rate() && tick_rate_from == nullptr) {
      tick_rate_from = &file;
    } else if (file.has_tick_rate() && file.tick_rate() != tick_rate_from->tick_rate()) {
      diagnostics.error({file, "tick_rate"},
                        fmt::format("tick_rate is {} here, but {} at {}", file.tick_rate(),
                                    tick_rate_from->tick_rate(),
                                    diagnostics.where({*tick_rate_from, "tick_rate"})));
    }
    if (file.world().has_up() && up_from == nullptr) {
      up_from = &file.world();
    } else if (file.world().has_up() &&
               to_direction(file.world().up()) != to_direction(up_from->up())) {
      diagnostics.error({file.world(), "up"}, "up is set to a different direction at " +
                                                  diagnostics.where({*up_from, "up"}));
    }
  }
  for (const v1::Command& command : documents.all.front()->scenario().timeline()) {
    if (const v1::Command::Spawn& spawn = command.spawn(); spawn.has_actor()) {
      define(std::span(&spawn.actor(), 1), actors, diagnostics, solids, volumes);
      define(spawn.launchers(), launchers, diagnostics);
      spawned.insert(spawn.actor().name());
    }
  }
  for (const v1::Command& command : documents.all.front()->scenario().timeline()) {
    if (command.has_create()) {
      define(std::span(&command.create(), 1), created, diagnostics, solids, actors, volumes);
      name_launcher_copies(command.create(), *this, diagnostics);
    }
  }
  for (const v1::Command& command : documents.all.front()->scenario().timeline()) {
    if (const v1::Command::Animate& animate = command.animate(); animate.has_animation()) {
      const auto copy = look_up(created, animate.actor());
      animations.emplace(copy ? (*copy)->like() : animate.actor(), &animate.animation());
    }
  }
}

void adopt_spawned_launchers(v1::Scenario& scenario, Diagnostics& diagnostics) {
  for (v1::Command& command : *scenario.mutable_timeline()) {
    for (int i = 0; i < command.spawn().launchers_size(); ++i) {
      v1::Launcher& launcher = *command.mutable_spawn()->mutable_launchers(i);
      const std::string& actor = command.spawn().actor().name();
      if (launcher.has_owner() && launcher.owner() != actor) {
        diagnostics.error({launcher, "owner"},
                          "this launcher's owner must be the actor that it is spawned with");
      }
      launcher.set_owner(actor);
    }
  }
}

bool Catalog::has(NameKind kind, std::string_view name) const {
  const auto create = look_up(created, name);
  bool found =
      create && (kind == NameKind::kBody || (kind == NameKind::kActor && creates_actor(**create)));
  for_each_map(*this, kind, [&](const auto& named) { found = found || named.contains(name); });
  return found;
}

bool Catalog::creates_actor(const v1::Command::Create& create) const {
  return create.has_like() ? actors.contains(create.like())
                           : create.actor() || !create.hitboxes().empty();
}

std::vector<std::string> Catalog::names(NameKind kind) const {
  std::vector<std::string> names;
  for_each_map(*this, kind, [&](const auto& named) {
    for (const auto& [name, definition] : named) {
      names.emplace_back(name);
    }
  });
  for (const auto& [name, create] : created) {
    if (has(kind, name)) {
      names.emplace_back(name);
    }
  }
  for (auto copy = launcher_copies.begin();
       kind == NameKind::kLauncher && copy != launcher_copies.end(); ++copy) {
    names.push_back(copy->first);
  }
  return names;
}

}  // namespace projsim
