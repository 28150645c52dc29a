#include "cli/diff/outcome.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "cli/wording.h"
#include "io/file/text.h"

namespace projsim {
namespace {

bool is_later_or_sooner(const std::optional<Moment>& a, const std::optional<Moment>& b,
                        Fixed tolerance) {
  return a && b ? a->tick != b->tick && abs(a->time - b->time) > tolerance
                : a.has_value() != b.has_value();
}

std::string name_of(const TotalsChange& change) {
  return change.name == Tally::kOthers ? "all the others" : change.name;
}

std::string death_of(const Totals& totals) {
  return fmt::format("killed at tick {}, {} s after the first hit",
                     totals.killed.value_or(Moment{}).tick.count,
                     rounded(totals.time_to_kill().value_or(Fixed{}), 3));
}

}  // namespace

std::vector<TotalsChange> compare_totals(const Tally::ByName& before, const Tally::ByName& after,
                                         Fixed tolerance) {
  tolerance = std::max(tolerance, limits::kSmallestSize);
  std::set<std::string_view> names;
  for (const Tally::ByName* all : {&before, &after}) {
    for (const auto& [name, totals] : *all) {
      names.insert(name);
    }
  }
  const auto totals_in = [](const Tally::ByName& all, std::string_view name) {
    const auto found = all.find(name);
    // What a summary does not list may be among its others.
    return found != all.end()             ? std::optional(found->second)
           : all.contains(Tally::kOthers) ? std::nullopt
                                          : std::optional(Totals{});
  };

  std::vector<TotalsChange> changes;
  for (const std::string_view name : names) {
    const std::optional<Totals> a = totals_in(before, name);
    const std::optional<Totals> b = totals_in(after, name);
    if (!a || !b) {
      continue;
    }
    TotalsChange change{std::string(name), *a, *b};
    change.kill_changed = is_later_or_sooner(a->killed, b->killed, tolerance) ||
                          (a->killed && is_later_or_sooner(a->first_hit, b->first_hit, tolerance));
    change.damage_changed = abs(a->damage - b->damage) > tolerance;
    if (change.kill_changed || !tell_counts(change).empty()) {
      changes.push_back(change);
    }
  }
  std::stable_partition(changes.begin(), changes.end(), [](const TotalsChange& change) {
    return change.before.hits + change.after.hits > 0;
  });
  std::stable_partition(changes.begin(), changes.end(),
                        [](const TotalsChange& change) { return change.kill_changed; });
  return changes;
}

std::string tell_kill(const TotalsChange& change) {
  if (!change.kill_changed) {
    return {};
  }
  return fmt::format("{} {} ({})", change.name,
                     change.after.killed ? "is " + death_of(change.after) : "survives",
                     change.before.killed ? "was " + death_of(change.before) : "survived");
}

std::string tell_target(const TotalsChange& change) {
  if (change.before.impacts != change.after.impacts ||
      (!change.damage_changed && change.before.hits == change.after.hits)) {
    return change.kill_changed ? "" : tell_counts(change);
  }
  return fmt::format("{} take{} {} damage in {} (was {} in {})", name_of(change),
                     change.name == Tally::kOthers ? "" : "s", rounded(change.after.damage, 6),
                     counted(static_cast<std::size_t>(change.after.hits), "hit"),
                     rounded(change.before.damage, 6), change.before.hits);
}

std::string tell_counts(const TotalsChange& change) {
  std::vector<std::string> parts;
  for (const auto& [noun, count] :
       {std::pair("shot", &Totals::shots), std::pair("impact", &Totals::impacts),
        std::pair("hit", &Totals::hits), std::pair("kill", &Totals::kills)}) {
    if (change.before.*count != change.after.*count) {
      parts.push_back(fmt::format("{} (was {})",
                                  counted(static_cast<std::size_t>(change.after.*count), noun),
                                  change.before.*count));
    }
  }
  if (change.damage_changed) {
    parts.push_back(fmt::format("{} damage (was {})", rounded(change.after.damage, 6),
                                rounded(change.before.damage, 6)));
  }
  return parts.empty() ? "" : fmt::format("{}: {}", name_of(change), fmt::join(parts, ", "));
}

}  // namespace projsim
