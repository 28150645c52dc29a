#include "cli/divergence/snapshot_difference.h"

#include <algorithm>
#include <map>
#include <utility>

namespace projsim {
namespace {

using Scalars = std::vector<std::pair<std::string, Scalar>>;

Scalars scalars_of(const Entity& entity) {
  Scalars scalars;
  for (const auto& [name, value] : entity.fields) {
    if (const auto* v = std::get_if<Vec3>(&value)) {
      scalars.insert(scalars.end(),
                     {{name + ".x", v->x}, {name + ".y", v->y}, {name + ".z", v->z}});
    } else if (const auto* number = std::get_if<Fixed>(&value)) {
      scalars.emplace_back(name, *number);
    } else {
      scalars.emplace_back(name, std::get<std::string>(value));
    }
  }
  return scalars;
}

Scalar find(const Scalars& scalars, std::string_view name) {
  const auto found = std::find_if(scalars.begin(), scalars.end(),
                                  [&](const auto& scalar) { return scalar.first == name; });
  return found != scalars.end() ? found->second : Scalar();
}

/// "hit knight", for an event; for anything else, that it is there.
Scalar gist(const Entity* entity) {
  if (entity == nullptr || entity->subsystem != kEvents) {
    return entity != nullptr ? Scalar("yes") : Scalar();
  }
  const Scalars scalars = scalars_of(*entity);
  std::string text;
  for (const std::string_view field : {"event", "target", "reason"}) {
    const Scalar value = find(scalars, field);
    if (const auto* word = std::get_if<std::string>(&value)) {
      text += (text.empty() ? "" : " ") + *word;
    }
  }
  return text;
}

/// Either may be null.
EntityDifference compare(const Entity* a, const Entity* b) {
  const Entity& either = a != nullptr ? *a : *b;
  EntityDifference difference{either.subsystem, either.name, {}, {}};
  const bool is_event = either.subsystem == kEvents;
  const Scalars of_a = a != nullptr ? scalars_of(*a) : Scalars();
  const Scalars of_b = b != nullptr ? scalars_of(*b) : Scalars();
  const Scalar kind = find(of_a, "event");
  if (a == nullptr || b == nullptr || kind != find(of_b, "event")) {
    difference.fields.push_back({is_event ? "event" : "exists", {gist(a), gist(b)}});
    return difference;
  }
  if (const auto* name = std::get_if<std::string>(&kind)) {
    difference.event = *name;
  }
  for (const auto& [name, value] : of_a) {
    if (Scalar other = find(of_b, name); other != value) {
      difference.fields.push_back({name, {value, std::move(other)}});
    }
  }
  for (const auto& [name, value] : of_b) {
    if (find(of_a, name) == Scalar()) {
      difference.fields.push_back({name, {Scalar(), value}});
    }
  }
  // A field that only one release lists is the less likely cause.
  std::stable_partition(difference.fields.begin(), difference.fields.end(), [](const auto& field) {
    return field.values[0] != Scalar() && field.values[1] != Scalar();
  });
  return difference;
}

/// Pairs them by name. A projectile's events have the same name, and pair off in order.
void compare_lists(const std::vector<Entity>& a, const std::vector<Entity>& b,
                   std::vector<EntityDifference>& found) {
  using Key = std::pair<std::string_view, std::string_view>;
  std::multimap<Key, const Entity*> unpaired;
  for (const Entity& entity : b) {
    unpaired.emplace(Key(entity.subsystem, entity.name), &entity);
  }
  const auto take = [&](const Entity& entity) -> const Entity* {
    const Key key(entity.subsystem, entity.name);
    const auto first = unpaired.lower_bound(key);
    return first != unpaired.end() && first->first == key ? unpaired.extract(first).mapped()
                                                          : nullptr;
  };
  for (const Entity& entity : a) {
    if (const Entity* other = take(entity); other == nullptr || *other != entity) {
      found.push_back(compare(&entity, other));
    }
  }
  for (const auto& [key, entity] : unpaired) {
    found.push_back(compare(nullptr, entity));
  }
  std::erase_if(found, [](const EntityDifference& entity) { return entity.fields.empty(); });
}

/// For the same events in another order.
void compare_order(const std::vector<Entity>& a, const std::vector<Entity>& b,
                   std::vector<EntityDifference>& found) {
  const auto same_name = [](const Entity& x, const Entity& y) { return x.name == y.name; };
  const auto [in_a, in_b] = std::mismatch(a.begin(), a.end(), b.begin(), b.end(), same_name);
  if (in_a != a.end()) {
    const auto moved = std::find_if(in_b, b.end(), [&, &first = *in_a](const Entity& entity) {
      return same_name(entity, first);
    });
    found.push_back(
        {in_a->subsystem,
         in_a->name,
         {},
         {{"place among the tick's events",
           {std::to_string(in_a - a.begin() + 1), std::to_string(moved - b.begin() + 1)}}}});
  }
}

}  // namespace

std::vector<EntityDifference> compare_snapshots(const Snapshot& a, const Snapshot& b) {
  std::vector<EntityDifference> found;
  compare_lists(a.events, b.events, found);
  if (found.empty()) {
    compare_order(a.events, b.events, found);
  }
  if (a.state && b.state) {
    compare_lists(*a.state, *b.state, found);
  }
  return found;
}

}  // namespace projsim
