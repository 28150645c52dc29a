// What a scenario says about a hit: whether it may happen, on what material, and for what damage.
#pragma once

#include <projsim/queries.h>

namespace projsim {

/// Returns the name of a kind of block, or nothing unless the body is made of voxels.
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

/// Returns whether the actor is of one of `kinds`. An empty list matches every actor.
inline bool is_among(const std::vector<KindId>& kinds, const Actor& actor) {
  return kinds.empty() || has(kinds, actor.kind);
}

/// Returns the table's entry for the actor's name, or else for the nearest of its types.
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

}  // namespace projsim
