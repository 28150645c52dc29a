#include "cli/shrink/shot_numbers.h"

#include <projsim/schedule.h>

#include <algorithm>
#include <vector>

namespace projsim {
namespace {

/// Runs of a command, one after another, whose shots have the same number.
struct Stretch {
  std::uint32_t number = 1;
  std::uint32_t runs = 0;
};

std::vector<std::vector<Stretch>> stretches_by_command(const Scenario& scenario) {
  constexpr Tick kLastWritable{UINT32_MAX};
  std::vector<std::vector<Stretch>> all(scenario.timeline.size());
  Schedule schedule(scenario.timeline, Tick{});
  for (auto tick = schedule.next_tick(); tick && tick <= scenario.last_tick.value_or(*tick);
       tick = schedule.next_tick()) {
    const std::span<const std::uint32_t> due = schedule.take(*tick);
    Numbering numbering(scenario, due);
    for (const std::uint32_t index : due) {
      const auto* fire = std::get_if<FireCommand>(&scenario.timeline[index].action);
      // Only a run can tell how the shots of a launcher with actions or ammunition are numbered.
      const bool is_foreseen = fire != nullptr && scenario[fire->launcher].actions.empty() &&
                               !scenario[fire->launcher].ammo;
      const std::uint32_t number = is_foreseen ? numbering.next(*fire) : 1;
      std::vector<Stretch>& stretches = all[index];
      if (stretches.empty() || (stretches.back().number != number && *tick <= kLastWritable)) {
        stretches.push_back({number});
      }
      ++stretches.back().runs;
    }
  }
  return all;
}

}  // namespace

void pin_shot_numbers(v1::Scenario& written, const Scenario& built) {
  google::protobuf::RepeatedPtrField<v1::Command> timeline;
  int index = 0;
  for (const std::vector<Stretch>& stretches : stretches_by_command(built)) {
    std::uint32_t done = 0;
    for (const auto& [number, runs] : stretches) {
      v1::Command& command = *timeline.Add() = runs_of(written.timeline(index), done, runs);
      // With every other number pinned, 1 is the lowest that is free.
      if (number != 1) {
        command.mutable_fire()->set_number(number);
      }
      done += runs;
    }
    ++index;
  }
  written.mutable_timeline()->Swap(&timeline);
}

v1::Command runs_of(v1::Command command, std::uint32_t skipped, std::uint32_t count) {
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

}  // namespace projsim
