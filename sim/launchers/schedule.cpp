#include "sim/launchers/schedule.h"

#include <algorithm>

namespace projsim {

std::int64_t runs_by(const Command& command, Tick last_tick) {
  if (last_tick < command.tick) {
    return 0;
  }
  return std::min<std::int64_t>(command.times,
                                (last_tick - command.tick).count / command.every.count + 1);
}

bool runs_at(const Command& command, Tick tick) {
  return runs_by(command, tick) != runs_by(command, tick - Tick{1});
}

std::optional<Tick> last_run(const Command& command, const Scenario& scenario) {
  constexpr Tick kFarPastLimits{std::int64_t{1} << 60};
  const std::int64_t runs = runs_by(command, scenario.last_tick.value_or(kFarPastLimits));
  if (runs == 0) {
    return std::nullopt;
  }
  return command.tick + Tick{(runs - 1) * command.every.count};
}

Schedule::Schedule(std::span<const Command> timeline, Tick from) : timeline_(timeline) {
  for (auto index = static_cast<std::uint32_t>(timeline.size()); index-- > 0;) {
    const Command& command = timeline[index];
    const std::int64_t done = runs_by(command, from - Tick{1});
    if (done < command.times) {
      waiting_.push_back({command.tick + Tick{done * command.every.count}, index});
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
  if (!repeating_.empty() && (!next || repeating_.top().tick < *next)) {
    next = repeating_.top().tick;
  }
  return next;
}

std::span<const std::uint32_t> Schedule::take(Tick tick) {
  due_.clear();
  for (; !waiting_.empty() && waiting_.back().tick == tick; waiting_.pop_back()) {
    due_.push_back(waiting_.back().command);
  }
  const auto first_runs = static_cast<std::ptrdiff_t>(due_.size());
  for (; !repeating_.empty() && repeating_.top().tick == tick; repeating_.pop()) {
    due_.push_back(repeating_.top().command);
  }
  std::inplace_merge(due_.begin(), due_.begin() + first_runs, due_.end());

  for (const std::uint32_t index : due_) {
    if (runs_by(timeline_[index], tick) < timeline_[index].times) {
      repeating_.push({tick + timeline_[index].every, index});
    }
  }
  return due_;
}

}  // namespace projsim
