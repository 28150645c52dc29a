#include "sim/state/entities.h"

#include <algorithm>

namespace projsim {

std::vector<EntityState> entities_of(const State& state, const Scenario& scenario) {
  std::vector<EntityState> entities;
  for (const std::size_t slot : state.projectiles.in_order(scenario)) {
    const Flight& flight = state.projectiles.flights[slot];
    std::vector<StateField> fields{{"type", scenario[flight.type].name}};
    Flight::fields(flight, [&](std::string_view name, const auto& value) {
      fields.push_back({name, value});
    });
    entities.push_back(
        {kProjectiles, to_string(state.projectiles.id(slot, scenario)), std::move(fields)});
  }

  const auto projectiles = std::ssize(entities);
  for (std::uint32_t index = 0; index < scenario.bodies.size(); ++index) {
    const auto body = static_cast<BodyId>(index);
    if (const std::optional<Fixed> health = state.actors.health(body)) {
      entities.push_back({kActors, scenario[body].name, {{"health", *health}}});
    }
  }
  std::sort(entities.begin() + projectiles, entities.end(),
            [](const EntityState& a, const EntityState& b) { return a.name < b.name; });
  return entities;
}

}  // namespace projsim
