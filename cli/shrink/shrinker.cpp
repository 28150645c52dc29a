#include "cli/shrink/shrinker.h"

#include <projsim/digest.h>
#include <projsim/schedule.h>

#include <algorithm>
#include <bit>
#include <chrono>
#include <map>
#include <unordered_set>
#include <utility>

#include "cli/play.h"
#include "cli/system/process.h"
#include "io/message/format.h"

namespace projsim {
namespace {

/// Returns `count` repeats of a repeating command, starting after the first `skipped`.
v1::Command slice_repeats(v1::Command command, std::uint32_t skipped, std::uint32_t count) {
  if (skipped > 0) {
    command.set_tick(command.tick() + skipped * std::max(command.every(), 1U));
  }
  command.set_times(count);
  if (count == 1) {
    command.clear_times();
    command.clear_every();
  }
  return command;
}

/// Writes each shot's number into its command, so that removing other shots cannot change its id.
/// A repeating command is split where its number changes. `scenario` is loaded from `message`.
void pin_shot_numbers(v1::Scenario& message, const Scenario& scenario) {
  constexpr Tick kLastWritable{UINT32_MAX};
  // For each command, each number that its shots have, and for how many consecutive repeats.
  std::vector<std::vector<std::pair<std::uint32_t, std::uint32_t>>> runs(scenario.timeline.size());
  Numbering numbering(scenario);
  Schedule schedule(scenario.timeline, Tick{});
  for (auto tick = schedule.next_tick(); tick && tick <= scenario.last_tick.value_or(*tick);
       tick = schedule.next_tick()) {
    const std::span<const std::uint32_t> due = schedule.take(*tick);
    numbering.start_tick(due);
    for (const std::uint32_t index : due) {
      const auto* fire = std::get_if<FireCommand>(&scenario.timeline[index].action);
      // Only a run can tell how the shots of a launcher with actions or ammunition are numbered.
      const bool is_known = fire != nullptr && scenario[fire->launcher].actions.empty() &&
                            !scenario[fire->launcher].ammo;
      const std::uint32_t number = is_known ? numbering.next(*fire) : 1;
      if (runs[index].empty() || (runs[index].back().first != number && *tick <= kLastWritable)) {
        runs[index].emplace_back(number, 0);
      }
      ++runs[index].back().second;
    }
  }
  google::protobuf::RepeatedPtrField<v1::Command> original;
  message.mutable_timeline()->Swap(&original);
  for (std::size_t index = 0; index < runs.size(); ++index) {
    std::uint32_t done = 0;
    for (const auto& [number, repeats] : runs[index]) {
      v1::Command& command = *message.add_timeline();
      command = slice_repeats(original[static_cast<int>(index)], done, repeats);
      // With every other number pinned, an unnumbered shot gets 1 as the lowest that is free.
      if (number != 1) {
        command.mutable_fire()->set_number(number);
      }
      done += repeats;
    }
  }
}

int list_size(const Message& owner, const Field& list) {
  return owner.GetReflection()->FieldSize(owner, &list);
}

void remove_items(Message& owner, const Field& list, int first, int count) {
  const auto& reflection = *owner.GetReflection();
  for (int i = first; i + count < list_size(owner, list); ++i) {
    reflection.SwapElements(&owner, &list, i, i + count);
  }
  for (int i = 0; i < count; ++i) {
    reflection.RemoveLast(&owner, &list);
  }
}

/// Also removes the vertices that no other triangle uses.
void remove_triangles(Message& message, int first, int count) {
  auto& mesh = static_cast<v1::Shape::Mesh&>(message);
  v1::Shape::Mesh rest;
  std::map<std::uint32_t, std::uint32_t> new_indices;
  for (int i = 0; i < mesh.indices_size(); ++i) {
    if (i / 3 < first || first + count <= i / 3) {
      const auto [index, is_new] = new_indices.try_emplace(mesh.indices(i), new_indices.size());
      if (is_new) {
        *rest.add_vertices() = mesh.vertices(static_cast<int>(mesh.indices(i)));
      }
      rest.add_indices(index->second);
    }
  }
  mesh = std::move(rest);
}

/// Tries to cut `size` by about a half, then a quarter, and so on, but never below `least`.
void halve(std::uint32_t size, std::uint32_t least,
           const std::function<bool(std::uint32_t size)>& try_size) {
  for (std::uint32_t cut = std::bit_floor(size - least); cut > 0; cut /= 2) {
    if (size - least >= cut && try_size(size - cut)) {
      size -= cut;
    }
  }
}

class Shrinker {
 public:
  Shrinker(const Oracle& oracle, const std::function<void(const ShrinkProgress&)>& on_progress)
      : oracle_(oracle), on_progress_(on_progress) {}

  ShrinkProgress run(const LoadedScenario& loaded) {
    parse(loaded.inlined, Format::kBinary, best_);
    progress_.result = oracle_(best_, loaded);
    if (!progress_.result.is_broken) {
      throw std::runtime_error("there is nothing to shrink: " + progress_.result.description);
    }
    const Tick last_tick = play(loaded.scenario, "the scenario", {}).last_tick;
    report();
    v1::Scenario pinned = best_;
    pin_shot_numbers(pinned, loaded.scenario);
    if (serialize(pinned, Format::kBinary) != serialize(best_, Format::kBinary) &&
        !attempt([&](v1::Scenario& scenario) { scenario = std::move(pinned); })) {
      throw std::runtime_error(
          "the failure went away when the shots were numbered, which changes nothing in the run\n"
          "  the failure must happen on every run, and depend only on the run's behaviour");
    }
    const Locate root = [](v1::Scenario& scenario) -> Message& { return scenario; };
    const Locate world = [](v1::Scenario& s) -> Message& { return *s.mutable_world(); };
    const auto field = [](const Message& message, const char* name) -> const Field& {
      return *message.GetDescriptor()->FindFieldByName(name);
    };
    // The passes remove what is slow to run first, and references before what they refer to.
    const std::vector<std::function<void()>> passes{
        [&] { stop_sooner(last_tick); },
        [&] { reduce_list(root, field(best_, "expect")); },
        [&] { reduce_list(root, field(best_, "timeline")); },
        [&] {
          for (int command = best_.timeline_size(); command-- > 0;) {
            reduce_repeats(command);
          }
        },
        [&] { reduce_list(root, field(best_, "launchers")); },
        [&] { reduce_list(root, field(best_, "projectiles")); },
        [&] { reduce_list(world, field(best_.world(), "solids")); },
        [&] { reduce_nested(root); },
        [&] {
          attempt([](v1::Scenario& scenario) {
            scenario.clear_description();
            if (scenario.world().ByteSizeLong() == 0) {
              scenario.clear_world();
            }
          });
        }};
    for (std::size_t next = 0, fruitless = 0; fruitless < passes.size(); ++next) {
      has_shrunk_ = false;
      passes[next % passes.size()]();
      fruitless = has_shrunk_ ? 0 : fruitless + 1;
      if (fruitless == 0) {
        report();
      }
    }
    return progress_;
  }

 private:
  /// Finds the same message in any copy of the scenario.
  using Locate = std::function<Message&(v1::Scenario&)>;

  void report() {
    last_report_ = std::chrono::steady_clock::now();
    on_progress_(progress_);
  }

  /// Changes a copy of the best scenario, and keeps it if it is valid and shows the break.
  bool attempt(const std::function<void(v1::Scenario&)>& change) {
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
      ++progress_.tests;
      OracleResult result = oracle_(candidate, loaded);
      if (!result.is_broken) {
        return false;
      }
      progress_.result = std::move(result);
    } catch (const FileError&) {
      return false;
    }
    best_ = std::move(candidate);
    has_shrunk_ = true;
    return true;
  }

  /// Tries to remove ever smaller chunks from a list of `size` items in the located message.
  void reduce(const Locate& locate, int size,
              const std::function<void(Message&, int first, int count)>& remove) {
    remove_chunks(size, [&](int first, int count) {
      return attempt([&](v1::Scenario& scenario) { remove(locate(scenario), first, count); });
    });
  }

  void reduce_list(const Locate& locate, const Field& list) {
    v1::Scenario copy = best_;  // Locating a message adds it if it is absent.
    reduce(locate, list_size(locate(copy), list),
           [&](Message& owner, int first, int count) { remove_items(owner, list, first, count); });
  }

  /// Reduces every list of messages or names, at any depth: actors, hitboxes, tags and so on.
  void reduce_nested(const Locate& locate) {
    // A convex hull has no indices, so its vertices are a list like any other.
    if (const Message& message = locate(best_);
        message.GetDescriptor() == v1::Shape::Mesh::descriptor() &&
        !static_cast<const v1::Shape::Mesh&>(message).indices().empty()) {
      reduce(locate, static_cast<const v1::Shape::Mesh&>(message).indices_size() / 3,
             remove_triangles);
      return;
    }
    for (const Field* field : fields_set_in(locate(best_))) {
      const bool holds_messages = field->cpp_type() == Field::CPPTYPE_MESSAGE;
      if (field->is_map() || (!holds_messages && field->cpp_type() != Field::CPPTYPE_STRING)) {
        continue;
      }
      if (field->is_repeated()) {
        reduce_list(locate, *field);
      }
      const int count = field->is_repeated() ? list_size(locate(best_), *field) : 1;
      for (int i = 0; holds_messages && i < count; ++i) {
        reduce_nested([&](v1::Scenario& scenario) -> Message& {
          Message& owner = locate(scenario);
          const auto& reflection = *owner.GetReflection();
          return field->is_repeated() ? *reflection.MutableRepeatedMessage(&owner, field, i)
                                      : *reflection.MutableMessage(&owner, field);
        });
      }
    }
  }

  void reduce_repeats(int command) {
    const auto times = [&] { return std::max(best_.timeline(command).times(), 1U); };
    const auto try_slice = [&](std::uint32_t skipped, std::uint32_t count) {
      return attempt([&](v1::Scenario& scenario) {
        *scenario.mutable_timeline(command) =
            slice_repeats(best_.timeline(command), skipped, count);
      });
    };
    halve(times(), 1, [&](std::uint32_t left) { return try_slice(0, left); });
    halve(times(), 1, [&](std::uint32_t left) { return try_slice(times() - left, left); });

    // The first and last repeats are needed now. Cutting a gap between them makes two commands,
    // which later passes reduce.
    const std::uint32_t all = times();
    for (std::uint32_t gap = all > 2 ? all - 2 : 0; gap > 0; gap /= 2) {
      constexpr std::uint32_t kMaxTries = 32;
      for (std::uint32_t head = 1; head + gap < all && head <= kMaxTries * gap; head += gap) {
        if (attempt([&](v1::Scenario& scenario) {
              auto& timeline = *scenario.mutable_timeline();
              *timeline.Add() = slice_repeats(timeline[command], head + gap, all - head - gap);
              timeline[command] = slice_repeats(timeline[command], 0, head);
              std::rotate(timeline.pointer_begin() + command + 1, timeline.pointer_end() - 1,
                          timeline.pointer_end());
            })) {
          return;
        }
      }
    }
  }

  /// Lowers `max_ticks`. `last_tick` is where the run of the original scenario ended.
  void stop_sooner(Tick last_tick) {
    const auto try_limit = [&](std::uint32_t tick) {
      return attempt([&](v1::Scenario& scenario) { scenario.set_max_ticks(tick); });
    };
    const std::uint32_t limit = best_.has_max_ticks() ? best_.max_ticks() : UINT32_MAX;
    const auto tick = static_cast<std::uint32_t>(
        std::min<std::int64_t>(progress_.result.tick.value_or(last_tick).count, limit));
    if (!progress_.result.tick) {
      halve(tick, 0, try_limit);
    } else if (tick < limit) {
      try_limit(tick);
    }
  }

  const Oracle& oracle_;
  const std::function<void(const ShrinkProgress&)>& on_progress_;
  ShrinkProgress progress_;
  v1::Scenario& best_ = progress_.best;
  std::chrono::steady_clock::time_point last_report_;
  std::unordered_set<Hash> tried_;
  bool has_shrunk_ = false;  ///< Whether the current pass has removed anything.
};

}  // namespace

OracleResult test_by_command(const std::string& command, const Path& candidate) {
  Process process({.shell_line = command, .arguments = {to_string(candidate)}});
  if (process.wait() == 1) {
    return {.is_broken = true, .description = "the test exits with 1"};
  }
  return {.description = "the test must exit with 1 while the failure is present, but " +
                         process.describe_failure()};
}

void remove_chunks(int size, const std::function<bool(int first, int count)>& try_removing) {
  for (int chunk = size; chunk > 0; chunk = chunk == 1 ? 0 : (std::min(chunk, size) + 1) / 2) {
    // Chunks are tried from the end, since later items are less often the cause.
    for (int end = size; end > 0; end -= chunk) {
      const int count = std::min(chunk, end);
      size -= try_removing(end - count, count) ? count : 0;
    }
  }
}

ShrinkProgress shrink(const LoadedScenario& loaded, const Oracle& oracle,
                      const std::function<void(const ShrinkProgress&)>& on_progress) {
  return Shrinker(oracle, on_progress).run(loaded);
}

}  // namespace projsim
