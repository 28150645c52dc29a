#include "cli/run_profile.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <vector>

#include "io/file/text.h"

namespace projsim {
namespace {

double percent(auto part, auto whole) {
  return 100 * static_cast<double>(part) / std::max(static_cast<double>(whole), 1.0);
}

std::string describe_times(const RunProfile& profile) {
  std::vector<std::pair<std::string_view, std::chrono::nanoseconds>> rows{
      {"load", profile.load}, {"set up", profile.set_up}};
  for (std::size_t stage = 0; stage < kStepStageNames.size(); ++stage) {
    rows.emplace_back(kStepStageNames[stage], profile.steps.times[stage]);
  }
  rows.emplace_back("output", profile.output);
  std::chrono::nanoseconds total{};
  for (const auto& [stage, time] : rows) {
    total += time;
  }
  rows.emplace_back("total", total);
  std::string text = fmt::format("{:<10}{:>12}{:>8}\n", "stage", "ms", "share");
  for (const auto& [stage, time] : rows) {
    text += fmt::format("{:<10}{:>12.3f}{:>7.0f}%\n", stage,
                        std::chrono::duration<double, std::milli>(time).count(),
                        percent(time.count(), total.count()));
  }
  return text;
}

std::string describe_steps(const RunProfile& profile) {
  std::vector<std::pair<std::uint64_t, std::string_view>> busiest;
  std::uint64_t busy = 0;
  for (const auto& [name, count] : profile.busy_by_name) {
    busiest.emplace_back(count, name);
    busy += count;
  }
  std::sort(busiest.begin(), busiest.end(), std::greater<>());
  constexpr std::size_t kMostNamed = 5;
  busiest.resize(std::min(busiest.size(), kMostNamed));

  const StepProfile& steps = profile.steps;
  const std::uint64_t total = steps.in_cohorts + steps.alone + steps.asleep + busy;
  std::string text =
      fmt::format("{} ticks ran, with {} steps of projectiles", profile.ticks, total);
  const auto add_row = [&](std::uint64_t count, std::string_view how) {
    if (count > 0) {
      text += fmt::format("\n{:>5.0f}% {}", percent(count, total), how);
    }
  };
  add_row(steps.in_cohorts, "were integrated in batches");
  add_row(steps.alone, "were integrated one at a time");
  add_row(steps.asleep, "were asleep");
  for (const auto& [count, name] : busiest) {
    add_row(count, fmt::format("were of {}, which was resolved in each", quote(name)));
    busy -= count;
  }
  add_row(busy, "were of other projectiles, which were resolved in each");
  return text;
}

}  // namespace

void RunProfile::read_steps(const Simulation& simulation) {
  steps = simulation.profile();
  for (std::size_t type = 0; type < steps.busy.size(); ++type) {
    if (steps.busy[type] > 0) {
      busy_by_name[simulation.scenario().projectile_types[type].name] += steps.busy[type];
    }
  }
}

std::string describe_profile(const RunProfile& profile) {
  return describe_times(profile) + describe_steps(profile);
}

}  // namespace projsim
