#include "io/scenario/check_actions.h"

#include <fmt/format.h>
#include <projsim/validation.h>

#include "io/file/suggest.h"

namespace projsim {
namespace {

void warn_of_idle_parts(const Action& action, const ActionReport& report, const Place& place,
                        Findings& findings) {
  for (const std::size_t i : report.never_signalled) {
    findings.warn((place / "processors")[static_cast<int>(i)] / "on",
                  "no processor above this one signals, and signals only go down");
  }
  const auto& [whole, fraction] = action.update_interval;
  if (!report.updates && (whole != Tick{1} || fraction != Unit{})) {
    findings.warn(place / "update_interval",
                  "update_interval has no effect, since nothing runs ON_UPDATE");
  }
}

void warn_of_unset_labels(const Action& action, const Place& place, BuildContext& context) {
  const auto check = [&](const std::vector<Requirement>& requirements, const Place& owner) {
    for (std::size_t i = 0; i < requirements.size(); ++i) {
      const Requirement& one = requirements[i];
      const auto labels = context.owner_labels.find(one.kind);
      if (labels != context.owner_labels.end() && !labels->second.contains(one.name)) {
        context.findings.warn((owner / "conditions")[static_cast<int>(i)],
                              fmt::format("nothing ever sets {}", quote(one.name)),
                              suggest(one.name, {labels->second.begin(), labels->second.end()}));
      }
    }
  };
  check(action.requirements, place);
  for (std::size_t i = 0; i < action.processors.size(); ++i) {
    check(action.processors[i].requirements, (place / "processors")[static_cast<int>(i)]);
  }
}

void warn_of_emptied_actions(const v1::Launcher& written, BuildContext& context) {
  const v1::Launcher* base = context.launchers.base_of(written);
  for (int i = 0; base != nullptr && i < written.actions_size(); ++i) {
    if (written.actions(i).processors().empty() && !context.launchers[*base].actions().empty()) {
      context.findings.warn(
          Place{written, "actions"}[i],
          "it has no processors, since a list of actions replaces the inherited one whole",
          "write out each action that it keeps; projsim presets prints a preset's");
    }
  }
}

}  // namespace

void check_actions(const v1::Launcher& written, const Launcher& launcher,
                   const std::vector<Place>& places, BuildContext& context) {
  std::vector<ActionError> errors;
  const std::vector<ActionReport> reports =
      inspect_actions(launcher, context.scenario, context.clock, context.body_names, errors);
  const bool is_in_use = context.launchers_in_use.contains(written.name());
  // Whatever extends a template may complete it.
  const bool is_judged = context.launchers.is_whole(written) && context.catalog.complete &&
                         (is_in_use || !context.launchers.is_base(written));
  for (const ActionError& error : errors) {
    if (!is_judged || (error.is_owners && !is_in_use)) {
      continue;
    }
    const Place& action = places[error.action];
    const Place owner =
        error.processor ? (action / "processors")[static_cast<int>(*error.processor)] : action;
    const bool names = error.message.starts_with("unknown");
    std::string hint = names ? suggest(error.name, error.choices) : "";
    if (&action.anchor != &written) {
      hint += fmt::format("{}in launcher {}, which inherits this, at {}", hint.empty() ? "" : "; ",
                          quote(written.name()), context.findings.where({written}));
    }
    context.findings.error(error.path.empty() ? owner : owner / error.path,
                           error.message + (names ? " " + quote(error.name) : ""), hint);
  }
  warn_of_emptied_actions(written, context);
  for (std::size_t i = 0; i < reports.size(); ++i) {
    warn_of_idle_parts(launcher.actions[i], reports[i], places[i], context.findings);
    if (is_in_use) {
      warn_of_unset_labels(launcher.actions[i], places[i], context);
    }
    for (const std::string& line : reports[i].summary) {
      context.action_summaries[written.name()] += printable(line) + '\n';
    }
  }
}

}  // namespace projsim
