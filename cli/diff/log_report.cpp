#include "cli/diff/log_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/diff/trace_report.h"
#include "io/file/text.h"
#include "io/log/header.h"
#include "io/log/values.h"

namespace projsim {
namespace {

/// The most lines of each kind in a report. The JSON form leaves none out.
constexpr std::size_t kMaxListed = 8;

/// The fields that sum up an event, as in "hit knight (head) for 80".
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kSummaryFields{
    {{"type", " {}"},
     {"name", " {}"},
     {"target", " {}"},
     {"part", " ({})"},
     {"damage", " for {}"},
     {"reason", " ({})"},
     {"action", ", in {}"}}};

Lines describe_event_change(std::string_view title, const EventChange& change, const Sides& sides) {
  const RowDifference& row = change.fields.front();
  const auto side_text = [&](std::size_t side, const std::string& value) {
    const LoggedEvent* event = side == 0 ? change.before : change.after;
    if (event == nullptr) {
      return value;
    }
    std::string text(event->name);
    bool shows_field = row.field == "event";
    for (const auto& [field, pattern] : kSummaryFields) {
      const std::string_view part = event->field(field);
      text += part.empty() ? "" : fmt::format(fmt::runtime(pattern), part);
      shows_field = shows_field || row.field == field;
    }
    if (row.field != "tick" && event->tick != row.tick) {
      text += fmt::format(" at tick {}", event->tick.count);
    }
    return shows_field
               ? text
               : fmt::format("{}, {} {}", text, row.field, row.has_value(side) ? value : "unset");
  };
  return describe_difference(row, sides,
                             {title, moment(row.tick, change.earlier().time), "", side_text});
}

std::string totals_name(const TotalsChange& change) {
  return change.name == Tally::kOthers ? "all the others" : change.name;
}

/// Returns "bow: 4 shots (was 3), 160 damage (was 120)", or nothing if no total changed.
std::string describe_counts(const TotalsChange& change) {
  std::vector<std::string> parts;
  for (const RowDifference& total : change.fields) {
    const auto* count = std::get_if<std::int64_t>(&total.values[1]);
    parts.push_back(count != nullptr
                        ? fmt::format("{} (was {})",
                                      counted(static_cast<std::size_t>(*count), total.field),
                                      value_text(total.values[0]))
                        : fmt::format("{} damage (was {})", rounded(change.after.damage, 6),
                                      rounded(change.before.damage, 6)));
  }
  return parts.empty() ? "" : fmt::format("{}: {}", totals_name(change), fmt::join(parts, ", "));
}

/// Returns "knight takes 90 damage in 3 hits (was 120 in 3)", or "wall: 3 impacts (was 4)".
std::string describe_target(const TotalsChange& change) {
  const bool damage_changed = !change.fields.empty() && change.fields.back().field == "damage";
  if (change.before.impacts != change.after.impacts ||
      (!damage_changed && change.before.hits == change.after.hits)) {
    return change.kill_changed ? "" : describe_counts(change);
  }
  if (change.before.hits + change.after.hits == 0) {
    return describe_counts(change);  // All its damage is from explosions.
  }
  return fmt::format("{} take{} {} damage in {} (was {} in {})", totals_name(change),
                     change.name == Tally::kOthers ? "" : "s", rounded(change.after.damage, 6),
                     counted(static_cast<std::size_t>(change.after.hits), "hit"),
                     rounded(change.before.damage, 6), change.before.hits);
}

/// Describes each change, and leaves out those for which `describe` returns nothing.
Lines describe_each(const std::vector<TotalsChange>& changes, const auto& describe) {
  Lines lines;
  for (const TotalsChange& change : changes) {
    if (std::string text = describe(change); !text.empty()) {
      lines.push_back({std::move(text)});
    }
  }
  return lines;
}

void append_abridged(Lines& lines, Lines more) {
  if (more.size() > kMaxListed) {
    more[kMaxListed] = {fmt::format("and {} more like these", more.size() - kMaxListed)};
    more.resize(kMaxListed + 1);
  }
  append(lines, more);
}

void append_hits(Lines& lines, const std::vector<const LoggedEvent*>& hits, std::string_view verb) {
  constexpr std::size_t kMaxNamed = 3;
  std::vector<std::string> named;
  for (const LoggedEvent* hit : std::span(hits).first(std::min(hits.size(), kMaxNamed))) {
    named.push_back(fmt::format("{} on {}", subject_of(*hit), hit->field("target")));
  }
  if (!hits.empty()) {
    lines.push_back({fmt::format("{} {}: {}{}", counted(hits.size(), "hit"), verb,
                                 fmt::join(named, ", "), hits.size() > kMaxNamed ? ", ..." : "")});
  }
}

std::string describe_state(const StateChange& state) {
  return fmt::format("state of the {} differs in ticks {} to {}",
                     fmt::join(state.subsystems, " and "), state.first.count, state.last.count);
}

/// Says what differs when no shot does, such as the health that a hit leaves its target with.
std::string describe_side_effect(const Difference& diff) {
  if (!diff.first || diff.first->before == nullptr || diff.first->after == nullptr) {
    return "no shot changed its course";
  }
  const LoggedEvent& event = *diff.first->after;
  const RowDifference& row = diff.first->fields.front();
  const std::string_view target = event.field("target");
  return fmt::format("the shots are the same, but {}'s {} is {} at tick {} (was {})",
                     target.empty() ? subject_of(event) : target, row.field,
                     value_text(row.values[1]), event.tick.count, value_text(row.values[0]));
}

std::string describe_shots(const Difference& diff) {
  std::vector<std::string> parts;
  for (const auto& [verb, count] :
       {std::pair("changed", diff.shots_changed), std::pair("added", diff.shots_added),
        std::pair("removed", diff.shots_removed), std::pair("drifted", diff.shots_drifted)}) {
    if (count > 0) {
      const std::string total = parts.empty() ? " of " + counted(diff.shots, "shot") : "";
      parts.push_back(fmt::format("{}{} {}", count, total, verb));
    }
  }
  if (diff.items_changed > 0) {
    parts.push_back(fmt::format("{} act{} differently", counted(diff.items_changed, "item"),
                                diff.items_changed == 1 ? "s" : ""));
  }
  return parts.empty() ? describe_side_effect(diff) : fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace

std::string describe_extent(const Difference& diff) {
  if (diff.kind == Difference::Kind::kNone) {
    return "the behaviour is the same";
  }
  const char* const drift =
      diff.kind == Difference::Kind::kDrift ? "numeric drift only, and no outcome changed; " : "";
  if (diff.trace && (diff.trace->differs() || diff.tolerated)) {
    return drift + describe_ticks(*diff.trace);
  }
  if (diff.kind == Difference::Kind::kEdited) {
    const bool only_state = diff.state && !diff.first && !diff.from_summary;
    return only_state ? "the " + describe_state(*diff.state) : "no outcome changed";
  }
  if (diff.from_summary) {
    return diff.targets.empty() && diff.launchers.empty()
               ? "the totals are the same, but the digest is not"
               : "the totals changed";
  }
  if (diff.kind == Difference::Kind::kHiddenState && diff.state) {
    return "every event is the same, but the hidden " + describe_state(*diff.state);
  }
  if (diff.kind == Difference::Kind::kOrder) {
    return "the same things happen, but in another order or under other ids";
  }
  return drift + describe_shots(diff);
}

Lines describe_kills(const Difference& diff) {
  const auto death = [&](const Totals& totals) {
    const Tick killed = totals.killed->tick;
    const Tick ticks = killed - totals.first_hit.value_or(*totals.killed).tick;
    return fmt::format("killed at tick {}, {} after the first hit", killed.count,
                       diff.trace ? counted(static_cast<std::size_t>(std::abs(ticks.count)), "tick")
                                  : rounded(totals.time_to_kill().value_or(Fixed{}), 3) + " s");
  };
  return describe_each(diff.targets, [&](const TotalsChange& change) {
    return change.kill_changed
               ? fmt::format("{} {} ({})", change.name,
                             change.after.killed ? "is " + death(change.after) : "survives",
                             change.before.killed ? "was " + death(change.before) : "survived")
               : "";
  });
}

Lines describe_outcome(const Difference& diff) {
  Lines lines;
  append_abridged(lines, describe_kills(diff));
  append_abridged(lines, describe_each(diff.targets, describe_target));
  if (diff.trace) {
    append(lines, describe_spread(*diff.trace));
  }
  for (const auto& [launcher, shots, shift] :
       std::span(diff.retimed).first(std::min(diff.retimed.size(), kMaxListed))) {
    lines.push_back({fmt::format("{} fires {} {} {}", launcher, counted(shots, "shot"),
                                 counted(static_cast<std::size_t>(std::abs(shift.count)), "tick"),
                                 shift > Tick{} ? "later" : "sooner")});
  }
  append_hits(lines, diff.hits_lost, "lost");
  append_hits(lines, diff.hits_gained, "gained");
  if (diff.from_summary) {
    append_abridged(lines, describe_each(diff.launchers, describe_counts));
    if (diff.state) {
      lines.push_back({"the " + describe_state(*diff.state)});
    }
  }
  if (diff.largest_drift) {
    const auto& [size, field, event] = *diff.largest_drift;
    lines.push_back(
        {fmt::format("largest drift: {}, in the {} of {}'s {} at tick {}", to_string(size), field,
                     subject_of(*event), event->name, event->tick.count)});
  }
  return lines;
}

Cause cause_of(const Difference& diff) {
  const bool is_same = diff.kind == Difference::Kind::kNone;
  Cause cause{.fingerprints = diff.fingerprints};
  for (const RowDifference& input : diff.inputs.value_or(std::vector<RowDifference>())) {
    cause.inputs.push_back(input.entity);
  }
  if (diff.edited) {
    cause.notes.emplace_back(
        "a log was edited, since its lines are not those that its digest covers");
  } else if (diff.inputs && cause.inputs.empty() && !is_same) {
    cause.notes.emplace_back(diff.trace ? "the scenario is the same, so the game changed"
                                        : "the input is the same, so the simulator changed");
  }
  if (const auto [before, after] = diff.revisions; before != after) {
    // The corrections between revisions are listed only if one of them may be to blame.
    cause.notes.push_back(is_same ? fmt::format("the behaviour revision is now {}", after)
                                  : describe_revisions(before, after));
  }
  return cause;
}

std::string describe_cause(const Difference& diff) {
  return fmt::format("{}", fmt::join(cause_of(diff).phrases(), "; "));
}

Lines narrate(const Difference& diff, const Sides& sides) {
  Lines lines = diff.trace ? describe_first_changes(*diff.trace, sides) : Lines();
  if (diff.first) {
    lines = describe_event_change("first difference", *diff.first, sides);
    if (diff.first_outcome && diff.first->kind == EventChange::Kind::kDrift) {
      append(lines, describe_event_change("first change of outcome", *diff.first_outcome, sides));
    }
  }
  lines.push_back({(lines.empty() ? "" : "in all: ") + describe_extent(diff)});
  append(lines, indented(describe_outcome(diff)));
  append(lines, cause_of(diff).lines());
  return lines;
}

Lines narrate_pair(const Difference& diff, const std::string& subject, const Sides& sides) {
  if (diff.kind != Difference::Kind::kNone) {
    Lines lines{
        {fmt::format("{} differ{}", subject, diff.tolerated ? ", within the tolerance" : ""),
         diff.tolerated ? Tone::kGood : Tone::kBad}};
    append(lines, indented(narrate(diff, sides)));
    return lines;
  }
  Lines lines{{diff.trace ? "no difference in " + counted(diff.trace->compared.count, "tick")
                          : "no difference: both have digest " + to_hex(diff.logs[1]->digest),
               Tone::kGood}};
  if (const std::string cause = describe_cause(diff); !cause.empty()) {
    lines.push_back({"  with no effect: " + cause, Tone::kNotice});
  }
  return lines;
}

Lines narrate_peers(const PeerComparison& peers, const std::vector<std::string>& names,
                    const std::vector<TraceFacts>& facts) {
  const Difference diff = classify(peers.difference);
  Lines lines{diff.passes()
                  ? Line{fmt::format("no desync: the {} peers agree{}", names.size(),
                                     diff.tolerated ? ", within the tolerance" : ""),
                         Tone::kGood}
                  : Line{fmt::format("desync at tick {}", peers.difference.differing.first.count),
                         Tone::kBad}};
  append(lines, indented(describe_peers(peers, names, facts)));
  if (!diff.passes()) {
    append(lines, indented(narrate(diff, {names[peers.pair[0]], names[peers.pair[1]]})));
  }
  return lines;
}

}  // namespace projsim
