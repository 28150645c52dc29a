// Builds the timeline, and refuses one that is sure to run past a limit.
#include <fmt/format.h>
#include <projsim/schedule.h>
#include <projsim/validation.h>

#include "io/scenario/launchers.h"

namespace projsim {
namespace {

/// For each type, counts one projectile and the descendants that it is sure to spawn if it ends
/// within bounds.
std::vector<std::uint64_t> family_sizes(const Scenario& scenario) {
  std::vector<std::uint64_t> sizes(scenario.projectile_types.size(), 1);
  for (std::size_t generation = 0; generation < limits::kSpawnDepth && !scenario.last_tick;
       ++generation) {
    const std::vector<std::uint64_t> younger = sizes;
    for (std::size_t type = 0; type < sizes.size(); ++type) {
      sizes[type] = 1;
      for (const Spawn& spawn : scenario.projectile_types[type].spawns) {
        const bool is_sure = spawn.when == Spawn::When::kEnd && spawn.chance == Unit::one() &&
                             !scenario[spawn.type].pool;
        sizes[type] += is_sure ? spawn.count * younger[static_cast<std::size_t>(spawn.type)] : 0;
        // A larger family is reported as an error elsewhere.
        sizes[type] = std::min<std::uint64_t>(sizes[type], limits::kDescendants + 1);
      }
    }
  }
  return sizes;
}

/// How many projectiles each run of a command is sure to make. Those that ammunition or a pool may
/// hold back are left to the run's budget.
std::uint64_t projectiles_of(const Command& command, const Scenario& scenario,
                             std::span<const std::uint64_t> families) {
  const auto* fire = std::get_if<FireCommand>(&command.action);
  return fire != nullptr && !scenario[fire->launcher].ammo && !scenario[fire->type].pool
             ? count_of(*fire, scenario) * families[static_cast<std::size_t>(fire->type)]
             : 0;
}

/// Returns false if the timeline is too large. `sources` has each of its commands as written.
bool check_limits(const std::vector<const v1::Command*>& sources, BuildContext& context) {
  const Tick latest = latest_tick(context.scenario.tick_rate);
  const std::vector<std::uint64_t> families = family_sizes(context.scenario);
  std::uint64_t runs = 0;
  std::uint64_t projectiles = 0;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const Command& command = context.scenario.timeline[i];
    const Tick last = last_run(command, context.scenario).value_or(Tick{});
    const auto times = static_cast<std::uint64_t>(runs_by(command, last));
    runs += times;
    projectiles += times * projectiles_of(command, context.scenario, families);
    if (runs > limit_value(Limit::kCommands)) {
      context.diagnostics.past_limit(Limit::kCommands, {*sources[i], "times"},
                                     "the number of commands that would run");
      return false;
    }
    if (projectiles > limit_value(Limit::kProjectilesInARun)) {
      context.diagnostics.past_limit(Limit::kProjectilesInARun, {*sources[i], "times"},
                                     "the number of projectiles that would be fired and spawned");
      return false;
    }
    if (last > latest) {
      context.diagnostics.error({*sources[i], "tick"},
                                "this command would run after the limit of 1000000000 seconds");
    }
  }
  return true;
}

/// Reports each trigger that is still held when the timeline ends, in a run that has no last tick.
void check_triggers(const std::vector<const v1::Command*>& sources, BuildContext& context) {
  const Scenario& scenario = context.scenario;
  if (scenario.last_tick || context.written.has_live()) {
    return;
  }
  std::map<LauncherId, std::pair<Tick, const v1::Command*>> last_inputs;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const auto* input = std::get_if<InputCommand>(&scenario.timeline[i].action);
    const std::optional<Tick> tick = last_run(scenario.timeline[i], scenario);
    if (input != nullptr && input->action.empty() && !sources[i]->has_interrupt() &&
        tick >= last_inputs[input->launcher].first) {
      last_inputs[input->launcher] = {*tick, sources[i]};
    }
  }
  for (const auto& [launcher, input] : last_inputs) {
    if (input.second != nullptr && input.second->has_press()) {
      context.diagnostics.error({*input.second, "press"},
                                "the trigger is never released, so the run might never end",
                                "add a release, or give the scenario a max_ticks");
    }
  }
}

}  // namespace

void build_timeline(LauncherBuilder& launchers, BuildContext& context) {
  const v1::Scenario& written = context.written;
  std::vector<Command>& timeline = context.scenario.timeline;
  std::vector<const v1::Command*> sources;
  timeline.reserve(static_cast<std::size_t>(written.timeline_size()));
  constexpr int kMostLateWarnings = 5;
  int late = 0;
  for (const v1::Command& command : written.timeline()) {
    if (command.has_every() && !command.has_times()) {
      context.diagnostics.warn({command, "every"}, "the field every has no effect without times");
    }
    if (written.has_max_ticks() && command.tick() > written.max_ticks() &&
        ++late <= kMostLateWarnings) {
      context.diagnostics.warn(
          {command, "tick"}, "this command is after max_ticks, so it never runs",
          late == kMostLateWarnings ? "any further commands after max_ticks are not listed" : "");
    }
    if (std::optional<Command::Action> action = launchers.build(command)) {
      RowReader({command, context})
          .read(timeline.emplace_back(Command{.action = std::move(*action)}));
      sources.push_back(&command);
    }
  }
  launchers.finish();
  check_triggers(sources, context);

  if (check_limits(sources, context)) {
    for (const NumberClash& clash : find_number_clashes(context.scenario)) {
      const v1::Command::Fire& fire = sources[clash.command]->fire();
      context.diagnostics.error(
          {fire, "number"}, fmt::format("another shot of {} at tick {} already has number {}, or "
                                        "the number of a later projectile of this shot",
                                        quote(fire.launcher()), clash.tick.count, fire.number()));
    }
  }
}

}  // namespace projsim
