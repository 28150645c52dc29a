#include "cli/lockstep/lockstep.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "io/file/text.h"

namespace projsim {
namespace {

/// Returns a name such as "projectile bow@3". An event goes by the name of its projectile.
std::string entity_title(const Entity& entity) {
  std::string_view noun = entity.subsystem;
  noun = noun == kEvents ? "projectiles" : noun;
  noun.remove_suffix(noun.ends_with('s') ? 1 : 0);
  return entity.name.empty() ? "an event"
                             : fmt::format("{} {}", printable(noun), printable(entity.name));
}

/// Each axis of a vector gets a row of its own, so that a report can show its bits.
std::vector<Row> entity_rows(const Entity& entity, Tick tick) {
  const std::string title = entity_title(entity);
  std::vector<Row> rows;
  for (const auto& [name, value] : entity.fields) {
    if (const auto* v = std::get_if<Vec3>(&value)) {
      rows.insert(rows.end(), {{tick, title, name + ".x", v->x},
                               {tick, title, name + ".y", v->y},
                               {tick, title, name + ".z", v->z}});
    } else {
      rows.push_back({tick, title, name, std::visit([](auto& x) { return RowValue(x); }, value)});
    }
  }
  return rows;
}

/// Joins the text of those `fields` that the entity has, as in "hit knight".
std::string join_fields(const Entity& entity, std::initializer_list<std::string_view> fields) {
  std::string text;
  for (const std::string_view field : fields) {
    for (const auto& [name, value] : entity.fields) {
      if (const auto* word = std::get_if<std::string>(&value); word != nullptr && name == field) {
        text += (text.empty() ? "" : " ") + *word;
      }
    }
  }
  return text;
}

/// Returns a row that says whether one side has an entity, or which kind of event it has there.
/// `entity` is that side's, or null. `either` is from any side that has it, and names the row.
Row presence_row(const Entity* entity, const Entity& either, Tick tick) {
  if (either.subsystem != kEvents) {
    return {tick, entity_title(either), "exists", entity != nullptr ? "yes" : "no"};
  }
  return {tick, entity_title(either), "event",
          entity != nullptr ? join_fields(*entity, {"event", "target", "reason"}) : RowValue()};
}

/// An entity that one side lacks, or an event of another kind, counts as one difference.
EntityDifference compare_entities(const Entity* a, const Entity* b, Tick tick) {
  const Entity& either = a != nullptr ? *a : *b;
  const std::string event = join_fields(either, {"event"});
  if (a == nullptr || b == nullptr || event != join_fields(*b, {"event"})) {
    return {either.name, "",
            compare_rows({presence_row(a, either, tick)}, {presence_row(b, either, tick)})};
  }
  std::vector<RowDifference> fields = compare_rows(entity_rows(*a, tick), entity_rows(*b, tick));
  // A field that only one release lists is the less likely cause.
  std::stable_partition(fields.begin(), fields.end(),
                        [](auto& field) { return field.has_value(0) && field.has_value(1); });
  return {either.name, event, std::move(fields)};
}

/// Pairs entities by name. A projectile's events all have its name, and so pair off in order.
void compare_entity_lists(const std::vector<Entity>& a, const std::vector<Entity>& b, Tick tick,
                          std::vector<EntityDifference>& found) {
  const auto key = [](const Entity& entity) { return std::tie(entity.subsystem, entity.name); };
  std::multimap<decltype(key(b.front())), const Entity*> only_in_b;
  pair_by_key(a, b, key, [&](const Entity* x, const Entity* y) {
    if (x == nullptr) {
      only_in_b.emplace(key(*y), y);
    } else if (y == nullptr || *x != *y) {
      found.push_back(compare_entities(x, y, tick));
    }
  });
  for (const auto& [name, entity] : only_in_b) {
    found.push_back(compare_entities(nullptr, entity, tick));
  }
  std::erase_if(found, [](const EntityDifference& entity) { return entity.fields.empty(); });
}

/// Reports the first event that has moved. Both lists must hold the same events.
void compare_event_order(const std::vector<Entity>& a, const std::vector<Entity>& b, Tick tick,
                         std::vector<EntityDifference>& found) {
  const auto same_name = [](const Entity& x, const Entity& y) { return x.name == y.name; };
  const auto [in_a, in_b] = std::mismatch(a.begin(), a.end(), b.begin(), b.end(), same_name);
  if (in_a != a.end()) {
    const auto moved = std::search(in_b, b.end(), in_a, in_a + 1, same_name);
    const auto place = [tick, title = entity_title(*in_a)](std::int64_t index) {
      return Row{tick, title, "place among the tick's events", index + 1};
    };
    found.push_back(
        {in_a->name, "", compare_rows({place(in_a - a.begin())}, {place(moved - b.begin())})});
  }
}

/// Returns the earlier of the runs' next ticks, or nothing once both have ended or one is cut off.
/// It stores each run's next tick in `next`, and how a finished run ended in `result`.
std::optional<Tick> next_of_either(const std::array<Playback*, 2>& runs,
                                   std::array<std::optional<Tick>, 2>& next,
                                   RunComparison& result) {
  for (std::size_t side = 0; side < runs.size(); ++side) {
    next[side] = runs[side]->next_tick();
    if (!next[side]) {
      result.ends[side] = runs[side]->end();
      result.cut_off[side] = !result.ends[side];
    }
  }
  if (result.cut_off[0] || result.cut_off[1]) {
    return std::nullopt;
  }
  return next[0] && next[1] ? std::min(next[0], next[1]) : std::max(next[0], next[1]);
}

}  // namespace

std::vector<EntityDifference> compare_snapshots(const Snapshot& a, const Snapshot& b, Tick tick) {
  std::vector<EntityDifference> found;
  compare_entity_lists(a.events, b.events, tick, found);
  if (found.empty()) {
    compare_event_order(a.events, b.events, tick, found);
  }
  if (a.state && b.state) {
    compare_entity_lists(*a.state, *b.state, tick, found);
  }
  return found;
}

RunComparison compare_runs(Playback& a, Playback& b, const LockstepOptions& options) {
  const std::array runs{&a, &b};
  std::array<std::optional<Tick>, 2> next;
  std::array<TickHashes, 2> hashes;
  RunComparison result;
  while (!options.last_tick || result.agreed_through < options.last_tick) {
    const std::optional<Tick> tick = next_of_either(runs, next, result);
    if (!tick || *tick > options.last_tick.value_or(*tick)) {
      break;
    }
    for (std::size_t side = runs.size(); side-- > 0;) {
      hashes[side].events = 0;  // A run that is idle in this tick keeps its state's hashes.
      if (next[side] == tick) {
        hashes[side] = runs[side]->advance();
      }
    }
    if (*tick < options.first_tick) {
      continue;
    }
    const bool agree = hashes[0].events == hashes[1].events && hashes[0].state == hashes[1].state;
    if (!agree || (options.wants_state && options.wants_state(*tick))) {
      Divergence found{*tick, hashes[next[0] == tick ? 0 : 1].time};
      for (const RowDifference& hash : compare_hashes(hashes[0].all(), hashes[1].all())) {
        found.subsystems.push_back(hash.entity);
      }
      for (std::size_t side = 0; side < runs.size(); ++side) {
        if (!result.has_ended_before(side, *tick)) {
          found.snapshots[side] = runs[side]->snapshot(*tick);
        }
        if (agree) {  // `wants_state` may have restored one run, which drops its events.
          found.snapshots[side].events.clear();
        }
      }
      found.entities = compare_snapshots(found.snapshots[0], found.snapshots[1], *tick);
      if (!agree || !found.entities.empty()) {
        result.divergence = std::move(found);
        break;
      }
    }
    result.agreed_through = tick;
  }
  return result;
}

}  // namespace projsim
