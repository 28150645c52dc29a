#include "sim/weapons/actions/action_table.h"

namespace projsim {

std::string summary_of(const Requirement& requirement, const Clock& clock) {
  constexpr std::array kSubjects{"",       "chamber",  "reserve",  "combo step",
                                 "charge", "health",   "state ",   "stance ",
                                 "mode ",  "strafing", "a target", "a full chamber"};
  Phrase out(clock);
  out << (requirement.negate ? "not " : "")
      << kSubjects.at(static_cast<std::size_t>(requirement.kind)) << requirement.name;
  const auto& [low, high] = requirement.range;
  if (low > -limits::kPoints && high < limits::kPoints) {
    out << " " << requirement.range;
  } else if (low > -limits::kPoints) {
    out << " at least " << low;
  } else if (high < limits::kPoints) {
    out << " at most " << high;
  }
  return (out << (requirement.only_at_start ? " at the start" : "")).text();
}

std::string summary_of(const Action& action, const Clock& clock) {
  Phrase out(clock);
  out << "action " << action.name << (action.set.empty() ? "" : " in set ") << action.set;
  for (const Requirement& requirement : action.requirements) {
    out << ", if " << summary_of(requirement, clock);
  }
  if (action.duration) {
    out << ", for " << *action.duration
        << (action.ignores_release ? " even if released" : " unless released");
  }
  if (action.cooldown != Tick{}) {
    out << ", cooldown " << action.cooldown;
  }
  if (action.buffer != Tick{}) {
    out << ", buffer " << action.buffer;
  }
  if (action.priority != 0) {
    out << ", priority " << std::to_string(action.priority);
  }
  if (const auto& [whole, fraction] = action.update_interval;
      whole != Tick{1} || fraction != Unit{}) {
    out << ", updates every " << to_fixed(clock.seconds(whole)) + to_fixed(clock.step()) * fraction
        << " s";
  }
  for (const Mark& mark : action.marks) {
    out << ", mark " << mark.name << " at " << mark.time;
  }
  return out.text();
}

std::string summary_of(const TriggerShape& shape, const Clock& clock) {
  Phrase out(clock);
  out << "trigger from " << shape.base << " to " << shape.tip << " of radius " << shape.radius
      << ", open from " << shape.from;
  if (shape.until) {
    out << " until " << *shape.until;
  }
  out << (shape.once ? ", once for each body" : "")
      << (shape.filter.skip_team ? ", not for team mates" : "");
  for (const auto& [time, position, rotation] : shape.swing) {
    out << "; at " << time << " s moved " << position << " and turned " << degrees_of(rotation);
  }
  return out.text();
}

std::string summary_of(const ReadyProcessor& processor, const Clock& clock) {
  constexpr std::array kTriggers{"start",
                                 "update",
                                 "release",
                                 "trigger enter",
                                 "trigger exit",
                                 "mark",
                                 "previous completed",
                                 "previous interrupted"};
  const Processor& given = *processor.given;
  Phrase out(clock);
  out << (given.active ? "" : "(inactive) ") << (processor.on.empty() ? "by hooks alone" : "");
  for (const On& trigger : processor.on) {
    out << (&trigger == processor.on.data() ? "on " : " or ")
        << kTriggers.at(static_cast<std::size_t>(trigger));
    out << (trigger == On::kAnimation && !given.mark.empty() ? " " + given.mark : "");
  }
  if (given.delay != Tick{}) {
    out << ", after " << given.delay;
  }
  for (const Requirement& requirement : given.requirements) {
    out << ", if " << summary_of(requirement, clock);
  }
  if (processor.behaviour) {
    processor.behaviour->summarise(out << ": ");
  }
  return out.text();
}

std::vector<ActionReport> inspect_actions(const Launcher& launcher, const Scenario& scenario,
                                          const Clock& clock, BodyNames& bodies,
                                          std::vector<ActionError>& errors) {
  std::vector<ActionReport> reports;
  for (const ReadyAction& action : make_ready({scenario, clock, bodies, launcher, errors})) {
    ActionReport& report =
        reports.emplace_back(ActionReport{{summary_of(*action.given, clock)}, action.updates, {}});
    if (action.given->trigger) {
      report.summary.push_back("  " + summary_of(*action.given->trigger, clock));
    }
    bool is_signalled = false;
    for (std::size_t i = 0; i < action.processors.size(); ++i) {
      const ReadyProcessor& one = action.processors[i];
      report.summary.push_back("  " + summary_of(one, clock));
      if (!is_signalled && (has(one.on, On::kPrevCompleted) || has(one.on, On::kPrevInterrupted))) {
        report.never_signalled.push_back(i);
      }
      is_signalled = is_signalled || !one.behaviour || one.behaviour->signals();
    }
  }
  return reports;
}

}  // namespace projsim
