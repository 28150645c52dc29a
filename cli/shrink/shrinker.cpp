#include "cli/shrink/shrinker.h"

#include <projsim/digest.h>

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "cli/play.h"
#include "cli/shrink/shot_numbers.h"

namespace projsim {
namespace {

Message& whole(v1::Scenario& scenario) { return scenario; }
Message& world(v1::Scenario& scenario) { return *scenario.mutable_world(); }

const Field& field_of(const Message& message, const char* name) {
  return *message.GetDescriptor()->FindFieldByName(name);
}

int size_of(const Message& owner, const Field& list) {
  return owner.GetReflection()->FieldSize(owner, &list);
}

void remove_items(Message& owner, const Field& list, int first, int count) {
  const auto& reflection = *owner.GetReflection();
  for (int i = first; i + count < size_of(owner, list); ++i) {
    reflection.SwapElements(&owner, &list, i, i + count);
  }
  for (int i = 0; i < count; ++i) {
    reflection.RemoveLast(&owner, &list);
  }
}

/// With the vertices that only they use.
void remove_triangles(v1::Shape::Mesh& mesh, int first, int count) {
  v1::Shape::Mesh rest;
  std::map<std::uint32_t, std::uint32_t> new_places;
  for (int i = 0; i < mesh.indices_size(); ++i) {
    if (i / 3 < first || first + count <= i / 3) {
      const auto [place, is_new] = new_places.try_emplace(mesh.indices(i), new_places.size());
      if (is_new) {
        *rest.add_vertices() = mesh.vertices(static_cast<int>(mesh.indices(i)));
      }
      rest.add_indices(place->second);
    }
  }
  mesh = std::move(rest);
}

/// Tries to take half of `size` away, then a quarter, and so on, to leave at least `least`.
void halve(std::uint32_t size, std::uint32_t least,
           const std::function<bool(std::uint32_t left)>& keeps) {
  for (std::uint32_t cut = std::bit_floor(size - least); cut > 0; cut /= 2) {
    if (size - least >= cut && keeps(size - cut)) {
      size -= cut;
    }
  }
}

}  // namespace

Shrinker::Shrinker(const LoadedScenario& loaded, Oracle oracle) : oracle_(std::move(oracle)) {
  parse(loaded.inlined, Format::kBinary, best_);
  finding_ = oracle_({best_, loaded.inlined, loaded});
  if (!finding_.is_broken) {
    throw std::runtime_error("there is nothing to shrink: " + finding_.words);
  }
  last_tick_ = play(loaded.scenario, "the scenario", {}).last_tick;
  pinned_ = best_;
  pin_shot_numbers(pinned_, loaded.scenario);
}

void Shrinker::run(std::function<void()> on_progress) {
  on_progress_ = std::move(on_progress);
  report();
  if (serialize(pinned_, Format::kBinary) != serialize(best_, Format::kBinary) &&
      !attempt([&](v1::Scenario& scenario) { scenario = std::move(pinned_); })) {
    throw std::runtime_error(
        "the break went away when the shots were numbered, which changes nothing in the run\n"
        "  it must show each time, and depend on behaviour alone");
  }
  // What is slow to run goes first, and whatever names a thing goes before that thing.
  const std::vector<std::function<void()>> passes{
      [&] { stop_sooner(); },
      [&] { thin_out_list(whole, field_of(best_, "expect")); },
      [&] { thin_out_list(whole, field_of(best_, "timeline")); },
      [&] {
        for (int command = best_.timeline_size(); command-- > 0;) {
          thin_out_repeats(command);
        }
      },
      [&] { thin_out_list(whole, field_of(best_, "launchers")); },
      [&] { thin_out_list(whole, field_of(best_, "projectiles")); },
      [&] { thin_out_list(world, field_of(best_.world(), "solids")); },
      [&] { thin_out_below(whole); },
      [&] {
        attempt([](v1::Scenario& scenario) {
          scenario.clear_description();
          if (scenario.world().ByteSizeLong() == 0) {
            scenario.clear_world();
          }
        });
      }};
  for (std::size_t next = 0, fruitless = 0; fruitless < passes.size(); ++next) {
    const std::size_t before = gains_;
    passes[next % passes.size()]();
    fruitless = gains_ == before ? fruitless + 1 : 0;
    if (fruitless == 0) {
      report();
    }
  }
}

void Shrinker::report() {
  last_report_ = std::chrono::steady_clock::now();
  on_progress_();
}

bool Shrinker::attempt(const std::function<void(v1::Scenario&)>& change) {
  if (std::chrono::steady_clock::now() - last_report_ > std::chrono::seconds(5)) {
    report();
  }
  v1::Scenario candidate = best_;
  change(candidate);
  const std::string bytes = serialize(candidate, Format::kBinary);
  if (bytes == serialize(best_, Format::kBinary) ||
      !tried_.insert(hash_bytes(std::as_bytes(std::span(bytes)))).second) {
    return false;
  }
  try {
    const LoadedScenario loaded = load_inlined(bytes, "the candidate");
    if (loaded.is_library()) {
      return false;
    }
    ++tests_;
    Finding finding = oracle_({candidate, bytes, loaded});
    if (!finding.is_broken) {
      return false;
    }
    finding_ = std::move(finding);
  } catch (const FileError&) {
    return false;
  }
  best_ = std::move(candidate);
  ++gains_;
  return true;
}

void Shrinker::thin_out(int size, const Remove& remove) {
  for (int chunk = size; chunk > 0; chunk = chunk == 1 ? 0 : (std::min(chunk, size) + 1) / 2) {
    // From the end, since what comes later is less often the cause.
    for (int end = size; end > 0; end -= chunk) {
      const int count = std::min(chunk, end);
      if (attempt([&](v1::Scenario& scenario) { remove(scenario, end - count, count); })) {
        size -= count;
      }
    }
  }
}

void Shrinker::thin_out_list(const Locate& locate, const Field& list) {
  v1::Scenario copy = best_;  // Finding a message may add it.
  thin_out(size_of(locate(copy), list), [&](v1::Scenario& scenario, int first, int count) {
    remove_items(locate(scenario), list, first, count);
  });
}

void Shrinker::thin_out_triangles(const Locate& locate) {
  const auto mesh_in = [&](v1::Scenario & scenario) -> auto& {
    return static_cast<v1::Shape::Mesh&>(locate(scenario));
  };
  thin_out(mesh_in(best_).indices_size() / 3, [&](v1::Scenario& scenario, int first, int count) {
    remove_triangles(mesh_in(scenario), first, count);
  });
}

/// Each list of messages or of names, at any depth: actors, hitboxes, keyframes, tags and the rest.
void Shrinker::thin_out_below(const Locate& locate) {
  if (locate(best_).GetDescriptor() == v1::Shape::Mesh::descriptor()) {
    thin_out_triangles(locate);
    return;
  }
  for (const Field* field : fields_set_in(locate(best_))) {
    const bool holds_messages = field->cpp_type() == Field::CPPTYPE_MESSAGE;
    if (field->is_map() || (!holds_messages && field->cpp_type() != Field::CPPTYPE_STRING)) {
      continue;
    }
    if (field->is_repeated()) {
      thin_out_list(locate, *field);
    }
    const int count = field->is_repeated() ? size_of(locate(best_), *field) : 1;
    for (int i = 0; holds_messages && i < count; ++i) {
      thin_out_below([&](v1::Scenario& scenario) -> Message& {
        Message& owner = locate(scenario);
        const auto& reflection = *owner.GetReflection();
        return field->is_repeated() ? *reflection.MutableRepeatedMessage(&owner, field, i)
                                    : *reflection.MutableMessage(&owner, field);
      });
    }
  }
}

void Shrinker::thin_out_repeats(int command) {
  const auto times = [&] { return std::max(best_.timeline(command).times(), 1U); };
  const auto keeps = [&](std::uint32_t skipped, std::uint32_t count) {
    return attempt([&](v1::Scenario& scenario) {
      *scenario.mutable_timeline(command) = runs_of(best_.timeline(command), skipped, count);
    });
  };
  halve(times(), 1, [&](std::uint32_t left) { return keeps(0, left); });
  halve(times(), 1, [&](std::uint32_t left) { return keeps(times() - left, left); });

  // Both ends are needed. A gap in the middle makes two commands, which later rounds trim.
  const std::uint32_t all = times();
  for (std::uint32_t gap = all > 2 ? all - 2 : 0; gap > 0; gap /= 2) {
    constexpr std::uint32_t kMostTries = 32;
    for (std::uint32_t head = 1; head + gap < all && head <= kMostTries * gap; head += gap) {
      if (attempt([&](v1::Scenario& scenario) {
            auto& timeline = *scenario.mutable_timeline();
            *timeline.Add() = runs_of(timeline[command], head + gap, all - head - gap);
            timeline[command] = runs_of(timeline[command], 0, head);
            std::rotate(timeline.pointer_begin() + command + 1, timeline.pointer_end() - 1,
                        timeline.pointer_end());
          })) {
        return;
      }
    }
  }
}

void Shrinker::stop_sooner() {
  const auto stops_at = [&](std::uint32_t tick) {
    return attempt([&](v1::Scenario& scenario) { scenario.set_max_ticks(tick); });
  };
  const auto writable = [](Tick tick) {
    return static_cast<std::uint32_t>(std::min<std::int64_t>(tick.count, UINT32_MAX));
  };
  const std::uint32_t last = best_.has_max_ticks() ? best_.max_ticks() : UINT32_MAX;
  if (!finding_.tick) {
    halve(std::min(last, writable(last_tick_)), 0, stops_at);
  } else if (writable(*finding_.tick) < last) {
    stops_at(writable(*finding_.tick));
  }
}

}  // namespace projsim
