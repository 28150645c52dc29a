#include "cli/diff/narration.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/wording.h"
#include "proto/io/text.h"

namespace projsim {
namespace {

using Lines = std::vector<std::string>;

/// "hit knight (head) for 80".
std::string gist(const LoggedEvent& event) {
  std::string text(event.name);
  const auto add = [&](std::string_view field, fmt::format_string<std::string_view> pattern) {
    if (const std::string_view value = event.field(field); !value.empty()) {
      text += fmt::format(pattern, std::string_view(value));
    }
  };
  add("type", " {}");
  add("target", " {}");
  add("part", " ({})");
  add("damage", " for {}");
  add("reason", " ({})");
  return text;
}

void tell_change(Lines& lines, std::string_view title, const EventChange& change,
                 const Sides& sides) {
  const LoggedEvent& first = change.earlier();
  const FieldChange& field = change.fields.front();
  lines.push_back(fmt::format("{} at {}: {}, {}", title, moment(first.tick, first.time),
                              first.projectile.empty() ? first.field("launcher") : first.projectile,
                              field.name));
  const auto tell_side = [&](std::string_view label, const LoggedEvent* event,
                             std::string_view value) {
    std::string text = event != nullptr ? gist(*event) : "nothing";
    if (event != nullptr && field.name != "tick" && event->tick != first.tick) {
      text += fmt::format(" at tick {}", event->tick.count);
    }
    if (field.name != "event" && field.name != "target" && field.name != "part" &&
        field.name != "damage" && field.name != "type" && field.name != "reason") {
      text += fmt::format(", {} {}", field.name, value.empty() ? "unset" : value);
    }
    lines.push_back(fmt::format("  {:<{}}  {}", label,
                                std::max(sides.before.size(), sides.after.size()), text));
  };
  tell_side(sides.before, change.before, field.before);
  tell_side(sides.after, change.after, field.after);
}

void tell_shots(Lines& lines, const Difference& difference) {
  Lines parts;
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
  if (!parts.empty()) {
    lines.push_back(fmt::format("in all: {}", fmt::join(parts, ", ")));
  }
}

}  // namespace

Lines narrate(const Difference& difference, const Sides& sides) {
  Lines lines;
  if (difference.first) {
    tell_change(lines, "first difference", *difference.first, sides);
    if (difference.first_outcome && difference.first->kind == EventChange::Kind::kDrift) {
      tell_change(lines, "first change of outcome", *difference.first_outcome, sides);
    }
    tell_shots(lines, difference);
  } else if (difference.kind == Difference::Kind::kOrder) {
    lines.emplace_back("the same things happen, but in another order or under other ids");
  } else if (difference.state) {
    lines.push_back(fmt::format(
        "every event is the same, but the hidden state of the {} differs in ticks {} to {}",
        fmt::join(difference.state->subsystems, " and "), difference.state->first.count,
        difference.state->last.count));
  }
  if (difference.edited) {
    lines.emplace_back("one log has been edited: its lines are not those that its digest covers");
  }
  if (difference.revision_before != difference.revision_after) {
    lines.push_back(fmt::format("behaviour revision: {} {}, {} {}", sides.before,
                                difference.revision_before, sides.after,
                                difference.revision_after));
  }
  return lines;
}

std::string indented(const Lines& lines) {
  std::string text;
  for (const std::string& line : lines) {
    text += fmt::format("  {}\n", line);
  }
  return text;
}

}  // namespace projsim
