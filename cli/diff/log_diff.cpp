#include "cli/diff/log_diff.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "cli/trace/trace_log.h"
#include "io/core/numbers.h"

namespace projsim {
namespace {

using Severity = EventChange::Kind;

void keep_earlier(std::optional<EventChange>& first, const EventChange& change) {
  const auto when = [](const EventChange& c) {
    const LoggedEvent& event = c.earlier();
    // Within one instant the old log's events come first, and then the order of the lines decides.
    return std::tuple(event.tick, event.time, &event != c.before, &event);
  };
  if (!first || when(change) < when(*first)) {
    first = change;
  }
}

void keep_largest(std::optional<Drift>& largest, const EventChange& drift) {
  for (const RowDifference& field : drift.fields) {
    const Fixed size = to_fixed(std::min(field.distance, double{INT32_MAX}));
    if (!largest || size > largest->size) {
      largest = {size, field.field, drift.after};
    }
  }
}

/// Compares a shot's events in order, and updates the first changes and largest drift in `diff`.
/// A kill that only one side has is paired with nothing.
Severity compare_shot(Shot before, Shot after, Fixed tolerance, Difference& diff) {
  const auto starts_with_kill = [](Shot shot) { return !shot.empty() && shot[0]->name == "kill"; };
  const auto take = [](Shot& shot) {
    return shot.empty() ? nullptr : std::exchange(shot, shot.subspan(1)).front();
  };
  Severity severity = Severity::kNone;
  std::optional<Drift> largest = diff.largest_drift;
  while (!before.empty() || !after.empty()) {
    const bool old_kill = starts_with_kill(before);
    const bool new_kill = starts_with_kill(after);
    const EventChange change =
        compare_events(new_kill && !old_kill ? nullptr : take(before),
                       old_kill && !new_kill ? nullptr : take(after), tolerance);
    severity = std::max(severity, change.kind);
    if (change.kind != Severity::kNone) {
      keep_earlier(diff.first, change);
    }
    if (change.kind == Severity::kDrift) {
      keep_largest(largest, change);
    } else if (change.kind != Severity::kNone) {
      keep_earlier(diff.first_outcome, change);
    }
  }
  if (severity == Severity::kDrift) {
    diff.largest_drift = largest;
  }
  return severity;
}

/// Adds the hits of `shot` on targets that `other` does not hit. A melee weapon, which has no
/// projectile, may hit one target many times, so its hits pair off in order.
void add_hits_not_in(Shot other, Shot shot, std::vector<const LoggedEvent*>& hits) {
  std::map<std::string_view, std::size_t> unpaired;
  for (const LoggedEvent* event : other) {
    if (event->name == "hit") {
      ++unpaired[event->field("target")];
    }
  }
  for (const LoggedEvent* event : shot) {
    if (event->name != "hit") {
      continue;
    }
    std::size_t& left = unpaired[event->field("target")];
    if (left == 0) {
      hits.push_back(event);
    } else if (event->projectile.empty()) {
      --left;
    }
  }
}

void compare_shots(const Log& before, const Log& after, Fixed tolerance, Difference& diff) {
  // For each launcher, the ticks of the shots that it lost and of those that it gained.
  std::map<std::string_view, std::array<std::vector<Tick>, 2>> unpaired;
  pair_shots(before, after, [&](Shot old_shot, Shot new_shot) {
    const Severity severity = compare_shot(old_shot, new_shot, tolerance, diff);
    const LoggedEvent& first = *(old_shot.empty() ? new_shot : old_shot).front();
    if (severity == Severity::kOutcome) {
      add_hits_not_in(old_shot, new_shot, diff.hits_gained);
      add_hits_not_in(new_shot, old_shot, diff.hits_lost);
    }
    if (first.projectile.empty()) {
      diff.items_changed +=
          severity == Severity::kOutcome && !first.field("launcher").empty() ? 1U : 0U;
      return;
    }
    ++diff.shots;
    if (old_shot.empty() || new_shot.empty()) {
      ++(old_shot.empty() ? diff.shots_added : diff.shots_removed);
      const std::string_view launcher = first.projectile.substr(0, first.projectile.rfind('@'));
      unpaired[launcher][old_shot.empty() ? 1 : 0].push_back(first.tick);
    } else if (severity == Severity::kOutcome || severity == Severity::kDrift) {
      ++(severity == Severity::kOutcome ? diff.shots_changed : diff.shots_drifted);
    }
  });
  std::sort(diff.hits_gained.begin(), diff.hits_gained.end());
  std::sort(diff.hits_lost.begin(), diff.hits_lost.end());
  for (auto& [launcher, sides] : unpaired) {
    auto& [lost, gained] = sides;
    std::sort(lost.begin(), lost.end());
    std::sort(gained.begin(), gained.end());
    const Tick shift = lost.size() == gained.size() ? gained.front() - lost.front() : Tick{};
    if (shift != Tick{} && std::equal(lost.begin(), lost.end(), gained.begin(),
                                      [&](Tick a, Tick b) { return b - a == shift; })) {
      diff.retimed.push_back({launcher, lost.size(), shift});
    }
  }
}

/// A summary's hashes cover longer spans than a full log's, so both are widened to the longer.
std::optional<StateChange> compare_state_hashes(const Log& before, const Log& after) {
  const auto width_of = [](const Log& log) {
    return log.spans.empty() ? 1 : (log.spans[0].last - log.spans[0].first).count + 1;
  };
  const auto width = std::max<std::int64_t>({1, width_of(before), width_of(after)});
  const auto rows_of = [&](const Log& log) {
    std::vector<Row> rows;
    for (const StateSpan& span : widened(log.spans, width)) {
      for (const auto& [subsystem, hash] : span.hashes) {
        rows.push_back({span.first, std::string(subsystem), "hash", hash});
      }
    }
    return rows;
  };
  const std::vector<RowDifference> hashes = compare_rows(rows_of(before), rows_of(after));
  if (hashes.empty()) {
    return std::nullopt;
  }
  StateChange change{hashes.front().tick, hashes.back().tick + Tick{width - 1}, {}};
  for (const RowDifference& hash : hashes) {
    if (std::count(change.subsystems.begin(), change.subsystems.end(), hash.entity) == 0) {
      change.subsystems.push_back(hash.entity);
    }
  }
  return change;
}

std::vector<TotalsChange> compare_totals(const Tally::ByName& before, const Tally::ByName& after,
                                         Fixed tolerance) {
  tolerance = std::max(tolerance, limits::kSmallestSize);
  const auto has_moved = [&](const std::optional<Moment>& a, const std::optional<Moment>& b) {
    // The moments of a trace have no time, and so are all at 0.
    return a && b ? a->tick != b->tick && (abs(a->time - b->time) > tolerance ||
                                           (a->time == Fixed{} && b->time == Fixed{}))
                  : a.has_value() != b.has_value();
  };
  Tally::ByName in_either = before;
  in_either.insert(after.begin(), after.end());
  std::vector<TotalsChange> changes;
  for (const auto& entry : in_either) {
    const std::string& name = entry.first;
    // A name that a summary does not list may be counted under `Tally::kOthers`.
    const auto is_unknown = [&](auto& all) {
      return !all.contains(name) && all.contains(Tally::kOthers);
    };
    if (is_unknown(before) || is_unknown(after)) {
      continue;
    }
    const Totals a = before.contains(name) ? before.at(name) : Totals{};
    const Totals b = after.contains(name) ? after.at(name) : Totals{};
    const auto rows_of = [&](const Totals& totals) {
      return std::vector<Row>{{{}, name, "shot", totals.shots},
                              {{}, name, "impact", totals.impacts},
                              {{}, name, "hit", totals.hits},
                              {{}, name, "kill", totals.kills},
                              {{}, name, "damage", totals.damage}};
    };
    TotalsChange change{
        name, a, b, compare_rows(rows_of(a), rows_of(b), to_double(tolerance)),
        has_moved(a.killed, b.killed) || (a.killed && has_moved(a.first_hit, b.first_hit))};
    if (change.kill_changed || !change.fields.empty()) {
      changes.push_back(std::move(change));
    }
  }
  std::stable_sort(changes.begin(), changes.end(), [](const auto& a, const auto& b) {
    return std::pair(a.kill_changed, a.before.hits + a.after.hits > 0) >
           std::pair(b.kill_changed, b.before.hits + b.after.hits > 0);
  });
  return changes;
}

void compare_tallies(const Tally& before, const Tally& after, Fixed tolerance, Difference& diff) {
  diff.targets = compare_totals(before.targets, after.targets, tolerance);
  diff.launchers = compare_totals(before.launchers, after.launchers, tolerance);
}

Difference::Kind compare_summaries(const Log& before, const Log& after, Fixed tolerance,
                                   Difference& diff) {
  const Tally old_totals = shortened(totals_of(before));
  const Tally new_totals = shortened(totals_of(after));
  diff.state = compare_state_hashes(before, after);
  if (before.digest == after.digest && old_totals == new_totals && !diff.state) {
    return Difference::Kind::kNone;
  }
  diff.edited = before.digest == after.digest;
  compare_tallies(old_totals, new_totals, tolerance, diff);
  // Equal totals do not prove drift: other shots may have hit, or hit in other ticks.
  return diff.edited && diff.targets.empty() && diff.launchers.empty() ? Difference::Kind::kEdited
                                                                       : Difference::Kind::kOutcome;
}

Difference::Kind compare_full_logs(const Log& before, const Log& after, Fixed tolerance,
                                   Difference& diff) {
  using enum Difference::Kind;
  const bool same_events = before.events == after.events;
  const bool same_lines = same_events && before.spans == after.spans;
  if (same_lines && before.digest == after.digest) {
    return kNone;
  }
  // A digest also covers whatever came before the saved state that a run starts from.
  const auto start_of = [](const Log& log) {
    return log.header.inputs.contains("start") ? log.header.inputs.at("start") : 0;
  };
  diff.edited =
      (same_lines && start_of(before) == start_of(after)) || before.digest == after.digest;
  diff.state = compare_state_hashes(before, after);
  compare_shots(before, after, tolerance, diff);
  if (diff.first_outcome) {
    const auto [old_totals, new_totals] =
        for_both_sides(before.events.size() > kManyEvents,
                       [&](std::size_t side) { return totals_of(side == 0 ? before : after); });
    compare_tallies(old_totals, new_totals, tolerance, diff);
    return kOutcome;
  }
  return diff.edited ? kEdited : diff.first ? kDrift : same_events ? kHiddenState : kOrder;
}

/// Returns whether the logs differ only by drift within `tolerance`. Hashes do not show how far the
/// state has drifted, so a change in them passes only if each shot has an `end` event to compare.
bool is_tolerated(const Difference& diff, const Log& log, Fixed tolerance) {
  if (diff.kind == Difference::Kind::kDrift) {
    return diff.largest_drift && diff.largest_drift->size <= tolerance;
  }
  const auto count = [&](std::string_view name) {
    return std::count_if(log.events.begin(), log.events.end(),
                         [&](const LoggedEvent& event) { return event.name == name; });
  };
  return diff.kind == Difference::Kind::kHiddenState && tolerance > Fixed{} &&
         count("fire") == count("end");
}

void compare_headers(const LogHeader& before, const LogHeader& after, Difference& diff) {
  diff.headers_differ = before != after;
  diff.fingerprints = {before.inputs, after.inputs};
  diff.revisions = {before.revision, after.revision};
  if (!before.inputs.empty() && !after.inputs.empty()) {
    diff.inputs = compare_hashes(before.inputs, after.inputs);
    std::stable_partition(diff.inputs->begin(), diff.inputs->end(),
                          [](const RowDifference& input) { return input.has_value(1); });
  }
}

}  // namespace

Difference compare_logs(const Log& before, const Log& after, std::optional<Fixed> tolerance) {
  Difference diff;
  compare_headers(before.header, after.header, diff);
  diff.from_summary =
      before.header.detail == Detail::kSummary || after.header.detail == Detail::kSummary;
  diff.kind = (diff.from_summary ? compare_summaries : compare_full_logs)(
      before, after, tolerance.value_or(Fixed{}), diff);
  diff.tolerated = tolerance && is_tolerated(diff, after, *tolerance);
  return diff;
}

Difference classify(TraceDifference trace) {
  using enum Difference::Kind;
  Difference diff;
  diff.kind = trace.first_outcome ? kOutcome : trace.largest_drift ? kDrift : kNone;
  diff.tolerated = diff.kind == kDrift && !trace.differs();
  if (diff.kind == kOutcome) {
    diff.targets = compare_totals(trace.tallies[0].targets, trace.tallies[1].targets, {});
  }
  diff.trace = std::move(trace);
  return diff;
}

Difference compare_log_files(LogFile before, LogFile after, FieldRules& rules) {
  if (!is_external_log(before.bytes) && !is_external_log(after.bytes)) {
    constexpr std::size_t kEventSize = 100;
    const auto logs =
        for_both_sides(before.bytes.size() > kManyEvents * kEventSize, [&](std::size_t side) {
          LogFile& file = side == 0 ? before : after;
          return std::make_shared<const Log>(read_log(std::move(file.bytes), file.name));
        });
    const std::optional<double> tolerance = rules.general_tolerance();
    Difference diff = compare_logs(*logs[0], *logs[1],
                                   tolerance ? std::optional(to_fixed(*tolerance)) : std::nullopt);
    diff.logs = logs;
    return diff;
  }
  const auto a = read_log_as_trace(std::move(before.bytes), before.name);
  const auto b = read_log_as_trace(std::move(after.bytes), after.name);
  Difference diff = classify(compare_traces(*a, *b, rules));
  compare_headers(a->header, b->header, diff);
  diff.edited = a->facts().is_edited || b->facts().is_edited;
  if (diff.edited && diff.kind != Difference::Kind::kOutcome) {
    diff.kind = Difference::Kind::kEdited;
    diff.tolerated = false;
  }
  return diff;
}

}  // namespace projsim
