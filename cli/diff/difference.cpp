#include "cli/diff/difference.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "cli/diff/shots.h"

namespace projsim {
namespace {

using Weight = EventChange::Kind;

void keep_earlier(std::optional<EventChange>& first, const EventChange& change) {
  const auto when = [](const EventChange& c) {
    return std::pair(c.earlier().tick, c.earlier().time);
  };
  if (!first || when(change) < when(*first)) {
    first = change;
  }
}

/// Events are paired in order, but one that only a single side has, such as a `kill`, is passed.
Weight compare_shot(Shot before, Shot after, Difference& difference) {
  Weight weight = Weight::kNone;
  while (!before.empty() || !after.empty()) {
    const bool is_extra = before.size() != after.size() &&
                          (before.empty() || after.empty() ||
                           (before[0]->name != after[0]->name &&
                            (before[0]->name == "kill" || after[0]->name == "kill")));
    const bool takes_before = !is_extra || before.size() > after.size();
    const bool takes_after = !is_extra || after.size() > before.size();
    const EventChange change =
        compare_events(takes_before ? before[0] : nullptr, takes_after ? after[0] : nullptr, {});
    before = before.subspan(takes_before ? 1 : 0);
    after = after.subspan(takes_after ? 1 : 0);

    weight = std::max(weight, change.kind);
    if (change.kind != Weight::kNone) {
      keep_earlier(difference.first, change);
    }
    if (change.kind >= Weight::kHealth) {
      keep_earlier(difference.first_outcome, change);
    }
  }
  return weight;
}

void compare_shots(const Log& before, const Log& after, Difference& difference) {
  pair_shots(before, after, [&](Shot old_shot, Shot new_shot) {
    const Weight weight = compare_shot(old_shot, new_shot, difference);
    if ((old_shot.empty() ? new_shot : old_shot).front()->projectile.empty()) {
      return;
    }
    ++difference.shots;
    if (old_shot.empty() || new_shot.empty()) {
      ++(old_shot.empty() ? difference.shots_added : difference.shots_removed);
    } else if (weight == Weight::kOutcome || weight == Weight::kDrift) {
      ++(weight == Weight::kOutcome ? difference.shots_changed : difference.shots_drifted);
    }
  });
}

std::optional<StateChange> compare_state(const Log& before, const Log& after) {
  // What is in both logs cancels out.
  std::set<std::tuple<Tick, Tick, std::string_view, Hash>> unmatched;
  for (const Log* log : {&before, &after}) {
    for (const StateSpan& span : log->spans) {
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

Difference::Kind weigh(const Difference& difference, const Log& before, const Log& after) {
  using Kind = Difference::Kind;
  if (difference.first_outcome) {
    return Kind::kOutcome;
  }
  if (difference.edited) {
    return Kind::kEdited;
  }
  if (difference.first) {
    return Kind::kDrift;
  }
  return before.events != after.events ? Kind::kOrder : Kind::kHiddenState;
}

}  // namespace

Difference compare_logs(const Log& before, const Log& after) {
  Difference difference;
  difference.revision_before = before.revision;
  difference.revision_after = after.revision;
  const bool same_lines = before.events == after.events && before.spans == after.spans;
  if (same_lines && before.digest == after.digest) {
    return difference;
  }
  difference.edited = same_lines || before.digest == after.digest;
  compare_shots(before, after, difference);
  difference.state = compare_state(before, after);
  difference.kind = weigh(difference, before, after);
  return difference;
}

}  // namespace projsim
