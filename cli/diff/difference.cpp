#include "cli/diff/difference.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "cli/diff/shots.h"
#include "io/log/summary.h"

namespace projsim {
namespace {

using Kind = Difference::Kind;
using Weight = EventChange::Kind;

/// Zero if the log has no such fingerprint.
Hash input_of(const Log& log, const std::string& input) {
  const auto found = log.header.inputs.find(input);
  return found != log.header.inputs.end() ? found->second : 0;
}

void keep_earlier(std::optional<EventChange>& first, const EventChange& change) {
  const auto when = [](const EventChange& c) {
    const LoggedEvent& event = c.earlier();
    // At one instant, the order of the log decides. Events of different logs have none.
    return std::tuple(event.tick, event.time, &event != c.before, &event);
  };
  if (!first || when(change) < when(*first)) {
    first = change;
  }
}

void note(const EventChange& change, Difference& difference) {
  keep_earlier(difference.first, change);
  if (change.kind >= Weight::kHealth) {
    keep_earlier(difference.first_outcome, change);
  }
}

void note_drift(const EventChange& change, std::optional<Drift>& largest) {
  for (const FieldChange& field : change.fields) {
    if (field.size && (!largest || *field.size > largest->size)) {
      largest = {field, *field.size, change.after};
    }
  }
}

/// Events are paired in order, except that a kill which only one side has is paired with nothing.
Weight compare_shot(Shot before, Shot after, Fixed tolerance, Difference& difference) {
  const auto starts_with_kill = [](Shot shot) { return !shot.empty() && shot[0]->name == "kill"; };
  const auto take = [](Shot& shot) {
    const LoggedEvent* first = shot.empty() ? nullptr : shot[0];
    shot = shot.subspan(shot.empty() ? 0 : 1);
    return first;
  };
  Weight weight = Weight::kNone;
  std::optional<Drift> largest = difference.largest_drift;
  while (!before.empty() || !after.empty()) {
    const bool old_kill = starts_with_kill(before);
    const bool new_kill = starts_with_kill(after);
    const LoggedEvent* old_event = new_kill && !old_kill ? nullptr : take(before);
    const LoggedEvent* new_event = old_kill && !new_kill ? nullptr : take(after);
    const EventChange change = compare_events(old_event, new_event, tolerance);
    if (change.kind != Weight::kNone) {
      weight = std::max(weight, change.kind);
      note(change, difference);
      note_drift(change, largest);
    }
  }
  if (weight == Weight::kDrift) {
    difference.largest_drift = largest;
  }
  return weight;
}

/// A blade may hit one target many times, so its hits pair off in order.
void add_hits_not_in(Shot other, Shot shot, std::vector<const LoggedEvent*>& hits) {
  std::map<std::string_view, std::size_t> unpaired;
  for (const LoggedEvent* event : other) {
    unpaired[event->field("target")] += event->name == "hit" ? 1U : 0U;
  }
  for (const LoggedEvent* event : shot) {
    std::size_t& left = unpaired[event->field("target")];
    if (event->name == "hit" && left == 0) {
      hits.push_back(event);
    } else if (event->name == "hit" && event->projectile.empty()) {
      --left;
    }
  }
}

/// For each launcher, the ticks of the shots that it has lost, and of those that it has gained.
using LoneShots = std::map<std::string_view, std::array<std::vector<Tick>, 2>>;

std::vector<Retiming> find_retimings(LoneShots& lone) {
  std::vector<Retiming> found;
  for (auto& [launcher, sides] : lone) {
    auto& [lost, gained] = sides;
    std::sort(lost.begin(), lost.end());
    std::sort(gained.begin(), gained.end());
    const Tick shift = lost.size() == gained.size() ? gained.front() - lost.front() : Tick{};
    if (shift != Tick{} && std::equal(lost.begin(), lost.end(), gained.begin(),
                                      [&](Tick a, Tick b) { return b - a == shift; })) {
      found.push_back({launcher, lost.size(), shift});
    }
  }
  return found;
}

void compare_shots(const Log& before, const Log& after, Fixed tolerance, Difference& difference) {
  LoneShots lone;
  pair_shots(before, after, [&](Shot old_shot, Shot new_shot) {
    const Weight weight = compare_shot(old_shot, new_shot, tolerance, difference);
    const LoggedEvent& first = *(old_shot.empty() ? new_shot : old_shot).front();
    if (weight == Weight::kOutcome) {
      add_hits_not_in(old_shot, new_shot, difference.hits_gained);
      add_hits_not_in(new_shot, old_shot, difference.hits_lost);
    }
    if (first.projectile.empty()) {
      difference.items_changed +=
          weight == Weight::kOutcome && !first.field("launcher").empty() ? 1U : 0U;
      return;
    }
    ++difference.shots;
    if (old_shot.empty() || new_shot.empty()) {
      ++(old_shot.empty() ? difference.shots_added : difference.shots_removed);
      lone[first.projectile.substr(0, first.projectile.rfind('@'))][old_shot.empty() ? 1 : 0]
          .push_back(first.tick);
    } else if (weight == Weight::kOutcome || weight == Weight::kDrift) {
      ++(weight == Weight::kOutcome ? difference.shots_changed : difference.shots_drifted);
    }
  });
  difference.retimed = find_retimings(lone);
  std::sort(difference.hits_gained.begin(), difference.hits_gained.end());
  std::sort(difference.hits_lost.begin(), difference.hits_lost.end());
}

std::optional<StateChange> compare_state(const Log& before, const Log& after) {
  std::int64_t width = 1;
  for (const Log* log : {&before, &after}) {
    width = log->spans.empty()
                ? width
                : std::max(width, (log->spans[0].last - log->spans[0].first).count + 1);
  }
  // What is in both logs cancels out.
  std::set<std::tuple<Tick, Tick, std::string_view, Hash>> unmatched;
  for (const Log* log : {&before, &after}) {
    for (const StateSpan& span : widened(log->spans, width)) {
      for (const auto& [subsystem, hash] : span.hashes) {
        if (const auto [entry, is_new] = unmatched.emplace(span.first, span.last, subsystem, hash);
            !is_new) {
          unmatched.erase(entry);
        }
      }
    }
  }
  if (unmatched.empty()) {
    return std::nullopt;
  }
  StateChange change{std::get<0>(*unmatched.begin()), std::get<1>(*unmatched.rbegin()), {}};
  for (const auto& [first, last, subsystem, hash] : unmatched) {
    if (std::count(change.subsystems.begin(), change.subsystems.end(), subsystem) == 0) {
      change.subsystems.emplace_back(subsystem);
    }
  }
  return change;
}

void compare_tallies(const Tally& before, const Tally& after, Fixed tolerance,
                     Difference& difference) {
  difference.targets = compare_totals(before.targets, after.targets, tolerance);
  difference.launchers = compare_totals(before.launchers, after.launchers, tolerance);
}

Kind compare_summaries(const Log& before, const Log& after, Fixed tolerance,
                       Difference& difference) {
  const Tally old_totals = shortened(totals_of(before));
  const Tally new_totals = shortened(totals_of(after));
  difference.state = compare_state(before, after);
  if (before.digest == after.digest && old_totals == new_totals && !difference.state) {
    return Kind::kNone;
  }
  difference.edited = before.digest == after.digest;
  compare_tallies(old_totals, new_totals, tolerance, difference);
  if (!difference.targets.empty() || !difference.launchers.empty()) {
    return Kind::kOutcome;
  }
  // Equal totals do not prove drift: other shots may have hit, or hit in other ticks.
  return difference.edited ? Kind::kEdited : Kind::kOutcome;
}

Kind compare_in_full(const Log& before, const Log& after, Fixed tolerance, Difference& difference) {
  const bool same_events = before.events == after.events;
  const bool same_lines = same_events && before.spans == after.spans;
  if (same_lines && before.digest == after.digest) {
    return Kind::kNone;
  }
  // A digest also covers what came before a saved state that the run starts from.
  difference.edited = (same_lines && input_of(before, "start") == input_of(after, "start")) ||
                      before.digest == after.digest;
  difference.state = compare_state(before, after);
  compare_shots(before, after, tolerance, difference);
  if (difference.first_outcome) {
    compare_tallies(totals_of(before), totals_of(after), tolerance, difference);
    return Kind::kOutcome;
  }
  if (difference.edited) {
    return Kind::kEdited;
  }
  if (difference.first) {
    return Kind::kDrift;
  }
  return same_events ? Kind::kHiddenState : Kind::kOrder;
}

/// Hashes cannot say how far state has drifted. Only where each shot ends can vouch for it.
bool is_within(Fixed tolerance, const Difference& difference, const Log& log) {
  if (difference.kind == Kind::kDrift) {
    return difference.largest_drift && difference.largest_drift->size <= tolerance;
  }
  const auto count = [&](std::string_view name) {
    return std::count_if(log.events.begin(), log.events.end(),
                         [&](const LoggedEvent& event) { return event.name == name; });
  };
  return difference.kind == Kind::kHiddenState && tolerance > Fixed{} &&
         count("fire") == count("end");
}

}  // namespace

std::string_view to_string(Kind kind) {
  constexpr std::array kNames{"none", "hidden_state", "drift", "order", "edited", "outcome"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::optional<std::vector<InputChange>> compare_inputs(const Fingerprints& before,
                                                       const Fingerprints& after) {
  if (before.empty() || after.empty()) {
    return std::nullopt;
  }
  std::vector<InputChange> changes;
  for (const auto& [input, hash] : after) {
    if (const auto old = before.find(input); old == before.end() || old->second != hash) {
      changes.push_back(
          {input, old == before.end() ? InputChange::Kind::kAdded : InputChange::Kind::kChanged});
    }
  }
  for (const auto& [input, hash] : before) {
    if (!after.contains(input)) {
      changes.push_back({input, InputChange::Kind::kRemoved});
    }
  }
  return changes;
}

Difference compare_logs(const Log& before, const Log& after, std::optional<Fixed> tolerance) {
  Difference difference;
  difference.revision_before = before.header.revision;
  difference.revision_after = after.header.revision;
  difference.inputs = compare_inputs(before.header.inputs, after.header.inputs);
  difference.from_summary =
      before.header.detail == Detail::kSummary || after.header.detail == Detail::kSummary;
  difference.kind = (difference.from_summary ? compare_summaries : compare_in_full)(
      before, after, tolerance.value_or(Fixed{}), difference);
  difference.tolerated = tolerance && is_within(*tolerance, difference, after);
  return difference;
}

}  // namespace projsim
