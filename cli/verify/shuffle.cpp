#include "cli/verify/shuffle.h"

#include <projsim/v1/scenario.pb.h>

#include <algorithm>
#include <random>

#include "io/message/format.h"

namespace projsim {
namespace {

template <class Item>
using List = google::protobuf::RepeatedPtrField<Item>;

template <class Item>
void rearrange(List<Item>& list, const Permutation& places) {
  const std::vector<Item*> items(list.pointer_begin(), list.pointer_end());
  for (std::size_t i = 0; i < items.size(); ++i) {
    list.pointer_begin()[static_cast<std::ptrdiff_t>(places[i])] = items[i];
  }
}

template <class Item>
void rearrange(List<Item>& list, const Permute& permute) {
  rearrange(list, permute(static_cast<std::size_t>(list.size())));
}

void rearrange_actors(List<v1::Actor>& actors, const Permute& permute) {
  rearrange(actors, permute);
  for (v1::Actor& actor : actors) {
    rearrange(*actor.mutable_hitboxes(), permute);
  }
}

/// Commands that may share a tick run in the order given, so they move as a group.
Permutation places_of_commands(const List<v1::Command>& timeline, const Permute& permute) {
  const auto command = [&](std::size_t index) -> auto& {
    return timeline[static_cast<int>(index)];
  };
  std::vector<std::size_t> order = same_order(static_cast<std::size_t>(timeline.size()));
  std::sort(order.begin(), order.end(),
            [&](std::size_t a, std::size_t b) { return command(a).tick() < command(b).tick(); });

  std::vector<std::size_t> group_of(order.size());
  std::size_t groups = 0;
  std::uint64_t first_free_tick = 0;
  for (const std::size_t index : order) {
    const v1::Command& next = command(index);
    groups += next.tick() >= first_free_tick ? 1U : 0U;
    group_of[index] = groups - 1;
    const std::uint64_t repeats = std::max(next.times(), 1U) - 1;
    first_free_tick =
        std::max(first_free_tick, next.tick() + repeats * std::max(next.every(), 1U) + 1);
  }

  const Permutation group_places = permute(groups);
  std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return std::pair(group_places[group_of[a]], a) < std::pair(group_places[group_of[b]], b);
  });
  Permutation places(order.size());
  for (std::size_t place = 0; place < order.size(); ++place) {
    places[order[place]] = place;
  }
  return places;
}

}  // namespace

Permutation reversed(std::size_t count) {
  Permutation places = same_order(count);
  std::reverse(places.begin(), places.end());
  return places;
}

Permute shuffled_by(std::uint64_t seed) {
  // Not `std::shuffle`, which each library does its own way.
  return [random = std::mt19937_64(seed)](std::size_t count) mutable {
    Permutation places = same_order(count);
    for (std::size_t left = count; left > 1; --left) {
      std::swap(places[left - 1], places[static_cast<std::size_t>(random() % left)]);
    }
    return places;
  };
}

LoadedScenario load_rearranged(const std::string& inlined, const std::string& name,
                               const Permute& permute) {
  v1::Scenario scenario;
  parse(inlined, Format::kBinary, scenario);
  rearrange(*scenario.mutable_materials(), permute);
  rearrange(*scenario.mutable_projectiles(), permute);
  rearrange(*scenario.mutable_launchers(), permute);
  rearrange(*scenario.mutable_assets(), permute);
  rearrange(*scenario.mutable_world()->mutable_solids(), permute);
  rearrange(*scenario.mutable_world()->mutable_volumes(), permute);
  rearrange_actors(*scenario.mutable_world()->mutable_actors(), permute);
  rearrange_actors(*scenario.mutable_actor_types(), permute);
  rearrange(*scenario.mutable_timeline(), places_of_commands(scenario.timeline(), permute));
  return load_inlined(serialize(scenario, Format::kBinary), name, {.arrange = permute});
}

}  // namespace projsim
