#include "cli/divergence/lockstep.h"

#include <algorithm>

namespace projsim {
namespace {

std::vector<std::string> subsystems_that_differ(const TickHashes& a, const TickHashes& b) {
  std::map<std::string, Hash> differing = a.all();
  for (const auto& [subsystem, hash] : b.all()) {
    if (const auto [entry, is_new] = differing.emplace(subsystem, hash);
        !is_new && entry->second == hash) {
      differing.erase(entry);
    }
  }
  std::vector<std::string> names;
  names.reserve(differing.size());
  for (const auto& [subsystem, hash] : differing) {
    names.push_back(subsystem);
  }
  return names;
}

enum class Scope : std::uint8_t { kState, kAll };

class Lockstep {
 public:
  Lockstep(Playback& a, Playback& b) : runs_{&a, &b} {}

  Comparison run(const LockstepOptions& options) {
    while (!options.last_tick || result_.agreed_through < options.last_tick) {
      const std::optional<Tick> tick = next_tick();
      if (!tick || *tick > options.last_tick.value_or(*tick)) {
        break;
      }
      const Fixed time = advance_to(*tick);
      if (*tick < options.first_tick) {
        continue;
      }
      const bool agree =
          hashes_[0].events == hashes_[1].events && hashes_[0].state == hashes_[1].state;
      if (!agree || (options.looks_closer && options.looks_closer(*tick))) {
        if (Divergence found = look_at(*tick, time, agree ? Scope::kState : Scope::kAll);
            !agree || !found.entities.empty()) {
          result_.divergence = std::move(found);
          break;
        }
      }
      result_.agreed_through = tick;
    }
    return std::move(result_);
  }

 private:
  /// Nothing once both have ended, or one is cut off.
  std::optional<Tick> next_tick() {
    for (std::size_t side = 0; side < runs_.size(); ++side) {
      next_[side] = runs_[side]->next_tick();
      if (!next_[side]) {
        result_.ends[side] = runs_[side]->end();
        result_.cut_off[side] = !result_.ends[side];
      }
    }
    if (result_.cut_off[0] || result_.cut_off[1]) {
      return std::nullopt;
    }
    return next_[0] && next_[1] ? std::min(next_[0], next_[1]) : std::max(next_[0], next_[1]);
  }

  /// Returns its time.
  Fixed advance_to(Tick tick) {
    Fixed time;
    for (std::size_t side = runs_.size(); side-- > 0;) {
      hashes_[side].events = 0;
      if (next_[side] == tick) {
        hashes_[side] = runs_[side]->advance();
        time = hashes_[side].time;
      }
    }
    return time;
  }

  Divergence look_at(Tick tick, Fixed time, Scope scope) {
    Divergence found{tick, time, subsystems_that_differ(hashes_[0], hashes_[1])};
    for (std::size_t side = 0; side < runs_.size(); ++side) {
      // After its end a run has no events, and no state to speak of.
      if (const std::optional<RunEnd>& end = result_.ends[side]; !end || tick <= end->last_tick) {
        found.snapshots[side] = runs_[side]->snapshot(tick);
      }
      if (scope == Scope::kState) {
        found.snapshots[side].events.clear();
      }
    }
    found.entities = compare_snapshots(found.snapshots[0], found.snapshots[1]);
    return found;
  }

  std::array<Playback*, 2> runs_;
  std::array<std::optional<Tick>, 2> next_;
  std::array<TickHashes, 2> hashes_;
  Comparison result_;
};

}  // namespace

Comparison compare_runs(Playback& a, Playback& b, const LockstepOptions& options) {
  return Lockstep(a, b).run(options);
}

}  // namespace projsim
