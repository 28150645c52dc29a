#include "sim/flight/step_outcomes.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "sim/base/prefetch.h"
#include "sim/base/scratch.h"

namespace projsim {
namespace {

/// Consecutive outcomes of one projectile at one moment, which are sorted as one.
struct OutcomeRun {
  std::uint64_t moment = 0;  ///< Twice the time, plus one for a timer.
  Tick fired;
  std::uint32_t number = 0;
  LauncherId launcher{};
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

void find_runs(std::span<Outcome* const> outcomes, std::vector<OutcomeRun>& runs) {
  constexpr std::size_t kAhead = 16;
  for (std::uint32_t place = 0; place < outcomes.size(); ++place) {
    if (place + 2 * kAhead < outcomes.size()) {
      prefetch(outcomes[place + 2 * kAhead]->projectile);
      prefetch(outcomes[place + kAhead]->shot());
    }
    const Outcome& outcome = *outcomes[place];
    const std::uint64_t moment =
        2 * static_cast<std::uint64_t>(outcome.time.raw) + (outcome.is_timer ? 1U : 0U);
    if (runs.empty() || runs.back().moment != moment ||
        outcomes[place - 1]->projectile != outcome.projectile) {
      const Shot& shot = outcome.shot();
      runs.push_back({moment, shot.id.fired, shot.id.number, shot.launcher, place});
    }
    ++runs.back().count;
  }
}

}  // namespace

std::vector<Outcome>& OutcomeBuffer::with_room() {
  constexpr std::size_t kChunk = 512;
  constexpr std::size_t kUsualMost = 16;  // For one projectile in one step.
  current_ += chunks_[current_].size() + kUsualMost > kChunk ? 1U : 0U;
  if (current_ == chunks_.size()) {
    chunks_.emplace_back().reserve(kChunk);
  }
  return chunks_[current_];
}

void OutcomeBuffer::list_in(std::vector<Outcome*>& list) {
  for (std::vector<Outcome>& chunk : chunks_) {
    for (Outcome& outcome : chunk) {
      list.push_back(&outcome);
    }
  }
}

void OutcomeBuffer::clear() {
  chunks_.resize(std::min(chunks_.size(), current_ + 2));
  for (std::vector<Outcome>& chunk : chunks_) {
    chunk.clear();
  }
  current_ = 0;
}

// This is a bucket sort. Times are spread through the step, so each bucket holds few outcomes.
void sort_outcomes(std::vector<Outcome*>& outcomes) {
  Scratch<OutcomeRun> runs;
  find_runs(outcomes, runs);
  if (runs.size() <= 1) {
    return;
  }
  const auto [earliest, latest] = std::minmax_element(
      runs.begin(), runs.end(), [](const auto& a, const auto& b) { return a.moment < b.moment; });
  const auto shift = std::bit_width((latest->moment - earliest->moment) / runs.size());
  const auto bucket_of = [&, first = earliest->moment](const OutcomeRun& run) {
    return static_cast<std::size_t>((run.moment - first) >> shift);
  };
  Scratch<std::uint32_t> ends;
  ends.resize(bucket_of(*latest) + 1);
  for (const OutcomeRun& run : runs) {
    ++ends[bucket_of(run)];
  }
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), std::uint32_t{0});
  Scratch<OutcomeRun> sorted;
  sorted.resize(runs.size());
  for (const OutcomeRun& run : runs) {
    sorted[ends[bucket_of(run)]++] = run;
  }

  const auto precedes = [&](const OutcomeRun& a, const OutcomeRun& b) {
    if (a.moment != b.moment) {
      return a.moment < b.moment;
    }
    if (a.launcher == b.launcher && (a.fired != b.fired || a.number != b.number)) {
      return a.fired != b.fired ? a.fired < b.fired : a.number < b.number;
    }
    const ProjectileId& id = outcomes[a.first]->shot().id;
    const ProjectileId& other_id = outcomes[b.first]->shot().id;
    return id == other_id ? a.first < b.first : id < other_id;
  };
  auto begin = sorted.begin();
  for (const std::uint32_t end : ends) {
    const auto next = sorted.begin() + static_cast<std::ptrdiff_t>(end);
    if (next - begin > 1 && !std::is_sorted(begin, next, precedes)) {
      std::sort(begin, next, precedes);
    }
    begin = next;
  }

  Scratch<Outcome*> unsorted;
  unsorted.assign(outcomes.begin(), outcomes.end());
  auto place = outcomes.begin();
  for (const OutcomeRun& run : sorted) {
    for (std::uint32_t i = 0; i < run.count; ++i) {
      *place++ = unsorted[run.first + i];
    }
  }
}

}  // namespace projsim
