// Reorders a scenario's lists, for the trials of list order.
#include <projsim/v1/scenario.pb.h>

#include <algorithm>
#include <map>
#include <random>

#include "cli/verify/trials.h"
#include "io/message/format.h"

namespace projsim {
namespace {

template <class Item>
using List = google::protobuf::RepeatedPtrField<Item>;

template <class Item>
void rearrange(List<Item>& list, const Permute& permute) {
  const std::vector<Item*> items(list.pointer_begin(), list.pointer_end());
  const Permutation places = permute(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    list.pointer_begin()[static_cast<std::ptrdiff_t>(places[i])] = items[i];
  }
}

void rearrange_actors(List<v1::Actor>& actors, const Permute& permute) {
  rearrange(actors, permute);
  for (v1::Actor& actor : actors) {
    rearrange(*actor.mutable_hitboxes(), permute);
  }
}

/// Commands that may share a tick run in the order given, so they move as a group.
void rearrange_timeline(List<v1::Command>& timeline, const Permute& permute) {
  std::vector<v1::Command*> by_tick(timeline.pointer_begin(), timeline.pointer_end());
  std::sort(by_tick.begin(), by_tick.end(), [](auto* a, auto* b) { return a->tick() < b->tick(); });
  std::map<const v1::Command*, std::size_t> group_of;
  std::size_t groups = 0;
  std::uint64_t first_free_tick = 0;
  for (const v1::Command* command : by_tick) {
    groups += command->tick() >= first_free_tick ? 1U : 0U;
    group_of[command] = groups - 1;
    const std::uint64_t repeats = std::max(command->times(), 1U) - 1;
    first_free_tick =
        std::max(first_free_tick, command->tick() + repeats * std::max(command->every(), 1U) + 1);
  }
  const Permutation places = permute(groups);
  std::stable_sort(timeline.pointer_begin(), timeline.pointer_end(),
                   [&](auto* a, auto* b) { return places[group_of[a]] < places[group_of[b]]; });
}

}  // namespace

Permutation reversed(std::size_t count) {
  Permutation places = same_order(count);
  std::reverse(places.begin(), places.end());
  return places;
}

Permute shuffled_by(std::uint64_t seed) {
  // This is Fisher-Yates written out, since `std::shuffle` differs between standard libraries.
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
  rearrange_timeline(*scenario.mutable_timeline(), permute);
  return load_inlined(serialize(scenario, Format::kBinary), name, {.arrange = permute});
}

}  // namespace projsim
