#include "sim/launchers/schedule.h"

#include <algorithm>
#include <functional>

namespace projsim {
namespace {

constexpr Tick kFarPastLimits{std::int64_t{1} << 60};

/// `run` counts from 1.
Tick tick_of_run(const Command& command, std::int64_t run) {
  return command.tick + Tick{(run - 1) * command.every.count};
}

}  // namespace

std::int64_t runs_by(const Command& command, Tick last_tick) {
  if (last_tick < command.tick) {
    return 0;
  }
  if (command.times <= 1) {
    return command.times;  // As most are, and a division is slow.
  }
  return std::min<std::int64_t>(command.times,
                                (last_tick - command.tick).count / command.every.count + 1);
}

bool runs_at(const Command& command, Tick tick) {
  return runs_by(command, tick) != runs_by(command, tick - Tick{1});
}

std::optional<Tick> last_run(const Command& command, const Scenario& scenario) {
  const std::int64_t runs = runs_by(command, scenario.last_tick.value_or(kFarPastLimits));
  if (runs == 0) {
    return std::nullopt;
  }
  return tick_of_run(command, runs);
}

Schedule::Schedule(std::span<const Command> timeline, Tick from) : timeline_(timeline) {
  for (auto index = static_cast<std::uint32_t>(timeline.size()); index-- > 0;) {
    const Command& command = timeline[index];
    const std::int64_t done = runs_by(command, from - Tick{1});
    if (done < command.times) {
      waiting_.push_back({tick_of_run(command, done + 1), index,
                          static_cast<std::uint32_t>(command.times - done - 1)});
    }
  }
  if (!std::is_sorted(waiting_.begin(), waiting_.end(), std::greater<>())) {
    std::sort(waiting_.begin(), waiting_.end(), std::greater<>());
  }
}

std::optional<Tick> Schedule::next_tick() const {
  std::optional<Tick> next;
  if (!waiting_.empty()) {
    next = waiting_.back().tick;
  }
  if (!repeating_.empty() && (!next || repeating_.front().tick < *next)) {
    next = repeating_.front().tick;
  }
  return next;
}

std::span<const std::uint32_t> Schedule::take(Tick tick) {
  const auto make_due = [&](const Entry& entry) {
    due_.push_back(entry.command);
    if (entry.runs_left > 0) {
      repeating_.push_back(
          {tick + timeline_[entry.command].every, entry.command, entry.runs_left - 1});
      std::push_heap(repeating_.begin(), repeating_.end(), std::greater<>());
    }
  };
  due_.clear();
  for (; !waiting_.empty() && waiting_.back().tick == tick; waiting_.pop_back()) {
    make_due(waiting_.back());
  }
  const auto first_runs = static_cast<std::ptrdiff_t>(due_.size());
  while (!repeating_.empty() && repeating_.front().tick == tick) {
    std::pop_heap(repeating_.begin(), repeating_.end(), std::greater<>());
    const Entry entry = repeating_.back();
    repeating_.pop_back();
    make_due(entry);
  }
  std::inplace_merge(due_.begin(), due_.begin() + first_runs, due_.end());
  return due_;
}

}  // namespace projsim
