#include "io/log/snapshot.h"

#include <projsim/digest.h>

namespace projsim {

std::map<std::string, Hash> TickHashes::all() const {
  std::map<std::string, Hash> hashes = state;
  if (events != 0) {
    hashes.emplace(kEvents, events);
  }
  return hashes;
}

void TickHashes::set(std::string_view subsystem, Hash hash) {
  if (subsystem == kEvents) {
    events = hash;
  } else if (hash != 0) {
    state.emplace(subsystem, hash);
  }
}

TickHashes hashes_at(Tick tick, std::span<const Event> events, const Simulation& simulation) {
  Digest chain;
  chain.add_events(events);
  TickHashes hashes{tick, simulation.time_of(tick), chain.value()};
  for (const auto& [subsystem, hash] : simulation.state_hashes()) {
    hashes.set(subsystem, hash);
  }
  return hashes;
}

void Entity::add(std::string_view field, std::string_view text) {
  fields.push_back({std::string(field), std::string(text)});
}

void Entity::add(std::string_view field, const Extra& labels) {
  for (const auto& [key, text] : labels) {
    add(std::string(field) + '.' + key, text);
  }
}

Snapshot snapshot_of(std::span<const Event> events, const Simulation& simulation) {
  Snapshot snapshot;
  for (const Event& event : events) {
    snapshot.events.push_back(entity_of_event(event));
  }
  std::vector<Entity>& state = snapshot.state.emplace();
  for (EntityState& entity : simulation.entities()) {
    state.push_back(
        {std::string(entity.subsystem), std::move(entity.name), std::move(entity.fields)});
  }
  return snapshot;
}

}  // namespace projsim
