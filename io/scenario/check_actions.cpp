// Reports the faults in each launcher's actions, and warns of the parts that can have no effect. It
// also records the actions' summaries, and removes the actions of launchers that are not in use.
#include <fmt/format.h>
#include <projsim/validation.h>

#include "io/file/text.h"
#include "io/scenario/build.h"

namespace projsim {
namespace {

/// The states and stances that a launcher's owner can have, and the modes that launchers have.
using OwnerLabels = std::map<Requirement::Kind, std::set<std::string>>;

OwnerLabels owner_labels_of(const Scenario& scenario) {
  OwnerLabels labels;
  std::set<std::string>& states = labels[Requirement::Kind::kState] = {""};
  std::set<std::string>& stances = labels[Requirement::Kind::kStance] = {""};
  std::set<std::string>& modes = labels[Requirement::Kind::kMode];
  for (const Body& body : scenario.bodies) {
    if (body.actor) {
      states.insert(body.actor->state);
      stances.insert(body.actor->stance);
    }
  }
  for (const Command& command : scenario.timeline) {
    if (const auto* change = std::get_if<StateCommand>(&command.action)) {
      states.insert(change->state.value_or(""));
      stances.insert(change->stance.value_or(""));
    }
  }
  for (const Launcher& launcher : scenario.launchers) {
    for (const Mode& mode : launcher.modes) {
      modes.insert(mode.name);
    }
  }
  return labels;
}

void warn_of_parts_with_no_effect(const Action& action, const ActionReport& report,
                                  const Place& place, Diagnostics& diagnostics) {
  // A processor signals when it completes or is interrupted, which only later processors see.
  for (const std::size_t i : report.never_signalled) {
    diagnostics.warn(
        (place / "processors")[i] / "on",
        "no processor above this one signals, and a signal reaches only later processors");
  }
  const auto& [whole, fraction] = action.update_interval;
  if (!report.updates && (whole != Tick{1} || fraction != Unit{})) {
    diagnostics.warn(place / "update_interval",
                     "update_interval has no effect, since nothing runs ON_UPDATE");
  }
}

void warn_of_unset_labels(const Action& action, const Place& place, const OwnerLabels& all_labels,
                          Diagnostics& diagnostics) {
  const auto check = [&](const std::vector<Requirement>& requirements, const Place& parent) {
    for (std::size_t i = 0; i < requirements.size(); ++i) {
      const Requirement& requirement = requirements[i];
      const auto labels = all_labels.find(requirement.kind);
      if (labels != all_labels.end() && !labels->second.contains(requirement.name)) {
        diagnostics.warn((parent / "conditions")[i], "nothing ever sets " + quote(requirement.name),
                         suggest(requirement.name, {labels->second.begin(), labels->second.end()}));
      }
    }
  };
  check(action.requirements, place);
  for (std::size_t i = 0; i < action.processors.size(); ++i) {
    check(action.processors[i].requirements, (place / "processors")[i]);
  }
}

void report_error(const ActionError& error, const v1::Launcher& written, const Place& action,
                  Diagnostics& diagnostics) {
  const Place parent = error.processor ? (action / "processors")[*error.processor] : action;
  const bool is_about_name = error.message.starts_with("unknown") || !error.name.empty();
  std::string hint = is_about_name ? suggest(error.name, error.choices) : "";
  if (&action.anchor != &written) {  // The action is inherited, so its place is in a base.
    hint += fmt::format("{}in launcher {}, which inherits this, at {}", hint.empty() ? "" : "; ",
                        quote(written.name()), diagnostics.where({written}));
  }
  diagnostics.error(error.path.empty() ? parent : parent / error.path,
                    error.message + (is_about_name ? " " + quote(error.name) : ""), hint);
}

}  // namespace

void check_actions(BuildContext& context) {
  // In a live scenario, the game may set any label.
  const OwnerLabels labels =
      context.written.has_live() ? OwnerLabels() : owner_labels_of(context.scenario);
  BodyNames bodies(context.scenario);
  for (const auto& [name, definition] : context.catalog.launchers) {
    Launcher& launcher =
        context.scenario.launchers[static_cast<std::size_t>(context.launcher_ids.at(name))];
    const std::vector<Place>& places = context.action_places[name];
    std::vector<ActionError> errors;
    const std::vector<ActionReport> reports =
        inspect_actions(launcher, context.scenario, context.clock, bodies, errors);
    const bool is_in_use = context.launchers_in_use.contains(name);
    // An unused base may have faults, since the launchers that extend it may supply what it lacks.
    const bool must_be_valid = context.launchers.has_all_bases(*definition) &&
                               context.catalog.all_imports_read &&
                               (is_in_use || !context.launchers.is_base(*definition));
    for (const ActionError& error : errors) {
      if (must_be_valid && (is_in_use || !error.depends_on_owner)) {
        report_error(error, *definition, places[error.action], context.diagnostics);
      }
    }
    for (std::size_t i = 0; i < reports.size(); ++i) {
      warn_of_parts_with_no_effect(launcher.actions[i], reports[i], places[i], context.diagnostics);
      if (is_in_use) {
        warn_of_unset_labels(launcher.actions[i], places[i], labels, context.diagnostics);
      }
      for (const std::string& line : reports[i].summary) {
        context.action_summaries[name] += printable(line) + '\n';
      }
    }
    if (!is_in_use) {
      launcher.actions.clear();  // Otherwise importing a library could change the log.
    }
  }
}

}  // namespace projsim
