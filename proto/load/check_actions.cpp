#include "proto/load/check_actions.h"

#include <fmt/format.h>

#include "proto/io/suggest.h"
#include "sim/items/rack.h"

namespace projsim {
namespace {

void warn_of_idle_parts(const ReadyAction& action, const Place& place, Findings& findings) {
  bool is_signalled = false;
  for (std::size_t i = 0; i < action.processors.size(); ++i) {
    const ReadyProcessor& one = action.processors[i];
    if (!is_signalled && (has(one.on, On::kPrevCompleted) || has(one.on, On::kPrevInterrupted))) {
      findings.warn((place / "processors")[static_cast<int>(i)] / "on",
                    "no processor above this one signals, and signals only go down");
    }
    is_signalled = is_signalled || !one.behaviour || one.behaviour->signals();
  }
  const auto& [whole, fraction] = action.given->update_interval;
  if (!action.updates && (whole != Tick{1} || fraction != Unit{})) {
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

std::string lines_for(const ReadyAction& action, const Clock& clock) {
  std::string text = printable(summary_of(*action.given, clock)) + '\n';
  if (action.given->trigger) {
    text += fmt::format("  {}\n", summary_of(*action.given->trigger, clock));
  }
  for (const ReadyProcessor& processor : action.processors) {
    text += fmt::format("  {}\n", printable(summary_of(processor, clock)));
  }
  return text;
}

}  // namespace

void check_actions(const v1::Launcher& written, const Launcher& launcher,
                   const std::vector<Place>& places, BuildContext& context) {
  std::vector<Flaw> flaws;
  const std::vector<ReadyAction> ready =
      make_ready({context.scenario, context.clock, context.body_names, launcher, flaws});
  const bool is_in_use = context.launchers_in_use.contains(written.name());
  // Whatever extends a template may complete it.
  const bool is_judged = context.launchers.is_whole(written) && context.catalog.complete &&
                         (is_in_use || !context.launchers.is_base(written));
  for (const Flaw& flaw : flaws) {
    if (!is_judged || (flaw.is_owners && !is_in_use)) {
      continue;
    }
    const Place& action = places[flaw.action];
    const Place owner =
        flaw.processor ? (action / "processors")[static_cast<int>(*flaw.processor)] : action;
    const bool names = flaw.message.starts_with("unknown");
    std::string hint = names ? suggest(flaw.name, flaw.choices) : "";
    if (&action.anchor != &written) {
      hint += fmt::format("{}in launcher {}, which inherits this, at {}", hint.empty() ? "" : "; ",
                          quote(written.name()), context.findings.where({written}));
    }
    context.findings.error(flaw.path.empty() ? owner : owner / flaw.path,
                           flaw.message + (names ? " " + quote(flaw.name) : ""), hint);
  }
  warn_of_emptied_actions(written, context);
  for (std::size_t i = 0; i < ready.size(); ++i) {
    warn_of_idle_parts(ready[i], places[i], context.findings);
    if (is_in_use) {
      warn_of_unset_labels(*ready[i].given, places[i], context);
    }
    context.action_summaries[written.name()] += lines_for(ready[i], context.clock);
  }
}

}  // namespace projsim
