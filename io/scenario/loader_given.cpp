// The commands that a game gives.
#include <fmt/format.h>
#include <projsim/schedule.h>

#include <stdexcept>

#include "io/scenario/check_fields.h"
#include "io/scenario/commands.h"
#include "io/scenario/loader.h"

namespace projsim {
namespace {

/// What only the timeline can do, since it is settled when the scenario is loaded.
void refuse_plans(const v1::Command& command, Findings& findings) {
  if (command.has_tick() || command.has_times() || command.has_every()) {
    findings.error({command},
                   "a live command runs once, in the next tick, so it has no tick, times or every");
  } else if (command.has_spawn()) {
    findings.error({command}, "a live command cannot define an actor",
                   "put it in the scenario with active: false, and give respawn");
  } else if (command.fire().has_number()) {
    findings.error({command}, "a live shot cannot choose its number");
  } else if (!changes_only_speed(command.fire().modifier())) {
    findings.error({command}, "a live shot's modifier can set only speed",
                   "put a launcher with the other values in the scenario");
  }
}

}  // namespace

Command::Action Loader::build_given(v1::Command& command) {
  findings_.clear();
  std::optional<Command::Action> action = try_given(command);
  if (action && !findings_.has_errors()) {
    return std::move(*action);
  }
  std::string faults;
  for (const Problem& problem : findings_.in_order()) {
    if (problem.severity == Problem::Severity::kError) {
      faults += (faults.empty() ? "" : "\n") + problem.in_words();
    }
  }
  throw std::invalid_argument(faults);
}

std::optional<Command::Action> Loader::try_given(v1::Command& command) {
  refuse_plans(command, findings_);
  if (!findings_.has_errors()) {
    check_fields(command, catalog_, findings_);
  }
  if (findings_.has_errors()) {
    return std::nullopt;
  }
  std::optional<Command::Action> action = command.has_fire()
                                              ? launcher_builder_->build(command.fire())
                                              : build_command(command, context_);
  const BodyOrLauncher subject = action ? subject_of(*action) : BodyId{};
  if (const auto* launcher = std::get_if<LauncherId>(&subject);
      launcher != nullptr && !launchers_in_use_[static_cast<std::size_t>(*launcher)]) {
    const std::string name = quote(scenario_[*launcher].name);
    findings_.error(
        {command}, fmt::format("launcher {} takes no part: it is a preset's, or is extended", name),
        fmt::format("add live {{ launchers: {} }} to the scenario", name));
  }
  return action;
}

}  // namespace projsim
