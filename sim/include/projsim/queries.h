// Read-only questions about a scenario, which the simulator and its tools both ask.
#pragma once

#include <projsim/scenario.h>

#include <algorithm>
#include <optional>
#include <string_view>
#include <unordered_map>

namespace projsim {

/// Null for any other body.
inline const Voxels* voxels_of(const Body& body) {
  const auto* voxels = body.parts.empty()
                           ? nullptr
                           : std::get_if<std::shared_ptr<const Voxels>>(&body.parts.front().shape);
  return voxels != nullptr ? voxels->get() : nullptr;
}

/// Null unless it is a volume of this kind.
template <class Kind>
const Kind* volume_as(const Body& body) {
  return body.volume ? std::get_if<Kind>(&*body.volume) : nullptr;
}

/// Nothing unless it is of voxels.
inline std::optional<std::string_view> block_name(const Body& body, BlockId block) {
  const Voxels* voxels = voxels_of(body);
  return voxels != nullptr ? std::optional<std::string_view>(voxels->palette[block].name)
                           : std::nullopt;
}

inline std::optional<MaterialId> material_of(const Body& body, BlockId block) {
  const Voxels* voxels = voxels_of(body);
  return voxels != nullptr && voxels->palette[block].material ? voxels->palette[block].material
                                                              : body.material;
}

template <class T>
bool has(const std::vector<T>& list, const T& value) {
  return std::find(list.begin(), list.end(), value) != list.end();
}

/// An empty list has every kind.
inline bool is_among(const std::vector<KindId>& kinds, const Actor& actor) {
  return kinds.empty() || has(kinds, actor.kind);
}

/// The entry for the actor's name, or else for the nearest of its types.
inline std::optional<Fixed> damage_against(const DamageTable& table, const Body& actor) {
  auto entry = table.find(actor.name);
  for (auto type = actor.actor->types.begin();
       entry == table.end() && type != actor.actor->types.end(); ++type) {
    entry = table.find(*type);
  }
  return entry != table.end() ? std::optional(entry->second) : std::nullopt;
}

/// Whether a projectile with `filter`, fired for `owner`, may hit `target`.
inline bool may_hit(const Filter& filter, std::optional<BodyId> owner, BodyId target,
                    const Scenario& scenario) {
  const auto team_of = [&](BodyId id) {
    const std::optional<Actor>& actor = scenario[id].actor;
    return actor ? actor->team : std::nullopt;
  };
  const Body& body = scenario[target];
  if (body.volume && !(filter.hit_triggers && std::holds_alternative<Trigger>(*body.volume))) {
    return false;
  }
  if ((body.actor ? filter.skip_actors || !is_among(filter.kinds, *body.actor)
                  : filter.skip_solids && !body.volume) ||
      (!filter.layers.empty() && !has(filter.layers, body.layer)) ||
      (filter.required_tag && !has(body.tags, *filter.required_tag)) ||
      has(filter.ignore, target)) {
    return false;
  }
  if (owner == target) {
    return filter.hit_owner;
  }
  return !(filter.skip_team && owner && team_of(*owner) && team_of(*owner) == team_of(target));
}

/// "SET/NAME", or its name if it is in every set.
inline std::string key_of(const Action& action) {
  return action.set.empty() ? action.name : action.set + '/' + action.name;
}

/// Null if it has none of that name.
inline const Mode* find_mode(const Launcher& launcher, std::string_view name) {
  for (const Mode& mode : launcher.modes) {
    if (mode.name == name) {
      return &mode;
    }
  }
  return nullptr;
}

std::vector<std::string> names_of(const auto& list) {
  std::vector<std::string> names;
  names.reserve(list.size());
  for (const auto& item : list) {
    names.push_back(item.name);
  }
  return names;
}

/// Finds bodies by name. The scenario may gain bodies between calls.
class BodyNames {
 public:
  explicit BodyNames(const Scenario& scenario) : scenario_(scenario) {}

  std::optional<BodyId> find(std::string_view name) {
    for (; indexed_ < scenario_.bodies.size(); ++indexed_) {
      ids_.emplace(scenario_.bodies[indexed_].name, static_cast<BodyId>(indexed_));
    }
    const auto found = ids_.find(name);
    return found != ids_.end() ? std::optional(found->second) : std::nullopt;
  }

 private:
  const Scenario& scenario_;
  std::unordered_map<std::string_view, BodyId> ids_;  // Made when it is first needed.
  std::size_t indexed_ = 0;
};

}  // namespace projsim
