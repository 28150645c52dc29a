#include <projsim/schedule.h>

#include <algorithm>
#include <functional>
#include <set>
#include <string_view>
#include <tuple>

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

std::vector<std::size_t> running_order(std::span<const Command::Action> given,
                                       const Scenario& scenario) {
  std::set<LauncherId> equipped;
  for (const Command::Action& command : given) {
    if (const auto* equip = std::get_if<EquipCommand>(&command);
        equip != nullptr && !equip->holsters) {
      equipped.insert(equip->launcher);
    }
  }
  std::set<std::tuple<int, std::string_view, std::size_t>> ranks;
  for (std::size_t place = 0; place < given.size(); ++place) {
    const BodyOrLauncher subject = subject_of(given[place]);
    if (const auto* launcher = std::get_if<LauncherId>(&subject)) {
      ranks.emplace(equipped.contains(*launcher) ? 2 : 1, scenario[*launcher].name, place);
    } else {
      ranks.emplace(0, scenario[std::get<BodyId>(subject)].name, place);
    }
  }
  std::vector<std::size_t> order;
  order.reserve(ranks.size());
  for (const auto& [group, name, place] : ranks) {
    order.push_back(place);
  }
  return order;
}

}  // namespace projsim
