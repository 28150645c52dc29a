#include "cli/diff/narration.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "cli/diff/shots.h"
#include "cli/wording.h"
#include "io/file/text.h"
#include "io/log/corrections.h"
#include "io/log/decimal.h"

namespace projsim {
namespace {

/// Of each kind of line. The JSON form has them all.
constexpr std::size_t kMostListed = 8;

/// "hit knight (head) for 80".
std::string gist(const LoggedEvent& event) {
  std::string text(event.name);
  const auto add = [&](std::string_view field, fmt::format_string<std::string_view> pattern) {
    if (const std::string_view value = event.field(field); !value.empty()) {
      text += fmt::format(pattern, std::string_view(value));
    }
  };
  add("type", " {}");
  add("name", " {}");
  add("target", " {}");
  add("part", " ({})");
  add("damage", " for {}");
  add("reason", " ({})");
  add("action", ", in {}");
  return text;
}

void tell_change(Lines& lines, std::string_view title, const EventChange& change,
                 const Sides& sides) {
  const LoggedEvent& first = change.earlier();
  const FieldChange& field = change.fields.front();
  lines.push_back({fmt::format("{} at {}: {}, {}", title, moment(first.tick, first.time),
                               subject_of(first), field.name)});
  constexpr std::array<std::string_view, 8> kInGist{"event",  "type", "action", "name",
                                                    "target", "part", "damage", "reason"};
  const auto tell_side = [&](std::string_view label, const LoggedEvent* event,
                             std::string_view value) {
    std::string text = event != nullptr ? gist(*event) : "nothing";
    if (event != nullptr && field.name != "tick" && event->tick != first.tick) {
      text += fmt::format(" at tick {}", event->tick.count);
    }
    if (std::find(kInGist.begin(), kInGist.end(), field.name) == kInGist.end()) {
      text += fmt::format(", {} {}", field.name, value.empty() ? "unset" : value);
    }
    return fmt::format("  {:<{}}  {}", label, std::max(sides.before.size(), sides.after.size()),
                       text);
  };
  lines.push_back({tell_side(sides.before, change.before, field.before), Tone::kBad});
  lines.push_back({tell_side(sides.after, change.after, field.after), Tone::kGood});
}

void tell_each(Lines& lines, const std::vector<TotalsChange>& changes,
               std::string (*tell)(const TotalsChange&)) {
  std::size_t told = 0;
  for (const TotalsChange& change : changes) {
    if (const std::string text = tell(change); !text.empty() && ++told <= kMostListed) {
      lines.push_back({text});
    }
  }
  if (told > kMostListed) {
    lines.push_back({fmt::format("and {} more like these", told - kMostListed)});
  }
}

void tell_hits(Lines& lines, const std::vector<const LoggedEvent*>& hits, std::string_view verb) {
  constexpr std::size_t kMostNamed = 3;
  std::vector<std::string> named;
  for (std::size_t i = 0; i < std::min(hits.size(), kMostNamed); ++i) {
    named.push_back(fmt::format("{} on {}", subject_of(*hits[i]), hits[i]->field("target")));
  }
  if (!hits.empty()) {
    lines.push_back({fmt::format("{} {}: {}{}", counted(hits.size(), "hit"), verb,
                                 fmt::join(named, ", "), hits.size() > kMostNamed ? ", ..." : "")});
  }
}

std::string tell_state(const StateChange& state) {
  return fmt::format("state of the {} differs in ticks {} to {}",
                     fmt::join(state.subsystems, " and "), state.first.count, state.last.count);
}

std::string tell_shots(const Difference& difference) {
  std::vector<std::string> parts;
  for (const auto& [count, verb] :
       {std::pair(difference.shots_changed, "changed"), std::pair(difference.shots_added, "added"),
        std::pair(difference.shots_removed, "removed"),
        std::pair(difference.shots_drifted, "drifted")}) {
    if (count > 0) {
      parts.push_back(
          parts.empty() ? fmt::format("{} of {} {}", count, counted(difference.shots, "shot"), verb)
                        : fmt::format("{} {}", count, verb));
    }
  }
  if (difference.items_changed > 0) {
    parts.push_back(fmt::format("{} act{} differently", counted(difference.items_changed, "item"),
                                difference.items_changed == 1 ? "s" : ""));
  }
  return parts.empty() ? "no shot changed its course" : fmt::format("{}", fmt::join(parts, ", "));
}

std::string tell_input(const InputChange& change) {
  const bool is_definition = change.input.find(' ') != std::string::npos;
  constexpr std::array kVerbs{"changed", "is new", "is no longer used"};
  return fmt::format("{}{} {}", is_definition ? "" : "the ", change.input,
                     kVerbs.at(static_cast<std::size_t>(change.kind)));
}

}  // namespace

std::string tell_extent(const Difference& difference) {
  if (difference.kind == Difference::Kind::kNone) {
    return "the behaviour is the same";
  }
  if (difference.kind == Difference::Kind::kEdited) {
    const bool only_state = difference.state && !difference.first && !difference.from_summary;
    return only_state ? "the " + tell_state(*difference.state) : "no outcome changed";
  }
  if (difference.from_summary) {
    return difference.targets.empty() && difference.launchers.empty()
               ? "the totals are the same, but the digest is not"
               : "the totals changed";
  }
  if (difference.kind == Difference::Kind::kHiddenState && difference.state) {
    return "every event is the same, but the hidden " + tell_state(*difference.state);
  }
  if (difference.kind == Difference::Kind::kOrder) {
    return "the same things happen, but in another order or under other ids";
  }
  return (difference.kind == Difference::Kind::kDrift
              ? "numeric drift only, and no outcome changed; "
              : "") +
         tell_shots(difference);
}

Lines tell_outcome(const Difference& difference) {
  Lines lines;
  tell_each(lines, difference.targets, tell_kill);
  tell_each(lines, difference.targets, tell_target);
  for (const auto& [launcher, shots, shift] :
       std::span(difference.retimed).first(std::min(difference.retimed.size(), kMostListed))) {
    lines.push_back({fmt::format("{} fires {} {} {}", launcher, counted(shots, "shot"),
                                 counted(static_cast<std::size_t>(std::abs(shift.count)), "tick"),
                                 shift > Tick{} ? "later" : "sooner")});
  }
  tell_hits(lines, difference.hits_lost, "lost");
  tell_hits(lines, difference.hits_gained, "gained");
  if (difference.from_summary) {
    tell_each(lines, difference.launchers, tell_counts);
    if (difference.state) {
      lines.push_back({"the " + tell_state(*difference.state)});
    }
  }
  if (const std::optional<Drift>& drift = difference.largest_drift) {
    lines.push_back(
        {fmt::format("largest drift: {}, in the {} of {}'s {} at tick {}", to_string(drift->size),
                     drift->change.name, subject_of(*drift->event), drift->event->name,
                     drift->event->tick.count)});
  }
  return lines;
}

std::string tell_cause(const Difference& difference) {
  std::vector<std::string> causes;
  for (const InputChange& change : difference.inputs.value_or(std::vector<InputChange>())) {
    causes.push_back(tell_input(change));
  }
  causes = abridged(std::move(causes), kMostListed);
  if (difference.edited) {
    causes.emplace_back("a log was edited, since its lines are not those that its digest covers");
  } else if (difference.inputs && causes.empty() && difference.kind != Difference::Kind::kNone) {
    causes.emplace_back("the input is the same, so the simulator changed");
  }
  if (difference.revision_before != difference.revision_after) {
    // The corrections are listed only if one of them may be to blame.
    causes.push_back(
        difference.kind == Difference::Kind::kNone
            ? fmt::format("the behaviour revision is now {}", difference.revision_after)
            : tell_revisions(difference.revision_before, difference.revision_after));
  }
  return fmt::format("{}", fmt::join(causes, "; "));
}

Lines narrate(const Difference& difference, const Sides& sides) {
  Lines lines;
  if (difference.first) {
    tell_change(lines, "first difference", *difference.first, sides);
    if (difference.first_outcome && difference.first->kind == EventChange::Kind::kDrift) {
      tell_change(lines, "first change of outcome", *difference.first_outcome, sides);
    }
  }
  lines.push_back({(difference.first ? "in all: " : "") + tell_extent(difference)});
  append(lines, indented(tell_outcome(difference)));
  if (const std::string cause = tell_cause(difference); !cause.empty()) {
    lines.push_back({"cause: " + cause, Tone::kNotice});
  }
  return lines;
}

}  // namespace projsim
