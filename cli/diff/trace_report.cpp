#include "cli/diff/trace_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/trace/values.h"
#include "io/file/text.h"

namespace projsim {
namespace {

constexpr std::size_t kMaxNamed = 6;

/// Describes a row by at most a few of its fields, among which is `kept`.
std::string abridged_row(TraceRow row, const std::string& kept = {}) {
  constexpr std::size_t kMaxFields = 8;
  row.sort_fields();
  std::size_t count = 0;
  const std::size_t dropped = std::erase_if(row.fields, [&](const TraceField& field) {
    return field.name != kept && ++count > kMaxFields;
  });
  return describe_row(row) + (dropped > 0 ? " ..." : "");
}

std::string describe_range(const TickSet& ticks) {
  const bool has_gaps = static_cast<std::int64_t>(ticks.count) <= (ticks.last - ticks.first).count;
  return ticks.count == 1 ? fmt::format("tick {}", ticks.first.count)
         : has_gaps       ? fmt::format("{} ticks from {} to {}", ticks.count, ticks.first.count,
                                        ticks.last.count)
                          : fmt::format("ticks {} to {}", ticks.first.count, ticks.last.count);
}

/// Returns "player1, hp", with what kind of row it is unless that is state.
std::string describe_subject(const TraceChange& change) {
  const std::string entity = spell_name(change.row.entity);
  if (change.kind == RowKind::kEvent) {
    return fmt::format("event {} of {}", spell_name(change.event), entity);
  }
  return change.kind == RowKind::kInput ? "input of " + entity : entity;
}

const char* fate_of_row(const TraceChange& change) { return change.rows[0] ? "lost" : "gained"; }

std::string describe_place(const TraceChange& change) {
  return fmt::format("{} {}", describe_subject(change),
                     change.is_whole_row() ? fmt::format("({})", fate_of_row(change))
                                           : spell_name(change.row.field));
}

Lines describe_trace_change(std::string_view title, const TraceChange& change, const Sides& sides,
                            const std::array<std::string, 2>& absences) {
  RowDifference row = change.row;
  row.entity = spell_name(row.entity);
  const std::string ulps = describe_ulps(row.values[0], row.values[1]);
  std::string note = ulps.empty() ? "" : ", off by " + ulps;
  if (change.is_whole_row()) {
    note =
        fmt::format(" {}{}", change.kind == RowKind::kEvent ? spell_name(change.event) + ' ' : "",
                    fate_of_row(change));
  }
  const auto side_text = [&](std::size_t side, const std::string& value) {
    if (!change.rows[side]) {
      return value + absences[side];
    }
    if (change.kind != RowKind::kState || change.is_whole_row()) {
      return (change.kind == RowKind::kInput ? "input " : "") +
             abridged_row(*change.rows[side], row.field);
    }
    return row.has_value(side) ? spell_value(row.values[side]) : "no such field";
  };
  return describe_difference(row, sides,
                             {title, fmt::format("tick {}", row.tick.count), note, side_text});
}

std::string describe_events(const std::string& name, EventFate fate, const EventChanges& changes) {
  constexpr std::array kFates{"lost", "gained", "changed"};
  const TraceChange& first = changes.first;
  const auto spell = [&](std::size_t side) {
    return first.row.has_value(side) ? spell_value(first.row.values[side]) : "unset";
  };
  return fmt::format("{} {}, {}at tick {}: {}", counted(changes.count, spell_name(name) + " event"),
                     kFates.at(static_cast<std::size_t>(fate)),
                     changes.count > 1 ? "the first " : "", first.row.tick.count,
                     fate == EventFate::kChanged
                         ? fmt::format("{} has {} {} (was {})", spell_name(first.row.entity),
                                       spell_name(first.row.field), spell(1), spell(0))
                         : abridged_row(*first.rows[fate == EventFate::kLost ? 0 : 1]));
}

std::string list_peers(const std::vector<std::size_t>& peers,
                       const std::vector<std::string>& names) {
  std::vector<std::string> listed;
  listed.reserve(peers.size());
  for (const std::size_t peer : peers) {
    listed.push_back(names[peer]);
  }
  return fmt::format("{}", fmt::join(listed, ", "));
}

}  // namespace

Lines describe_first_changes(const TraceDifference& diff, const Sides& sides) {
  if (!diff.differs()) {
    return {};
  }
  const TraceChange& first = diff.first.front();
  std::array<std::string, 2> absences;
  for (std::size_t side = 0; side < sides.size(); ++side) {
    if (const TickSet& ticks = diff.ticks[side]; diff.lacks_first_tick[side]) {
      absences[side] = ticks.count > 0 && ticks.last < first.row.tick
                           ? fmt::format(", since it ends at tick {}", ticks.last.count)
                           : ", since it has no such tick";
    }
  }
  Lines lines = describe_trace_change("first difference", first, sides, absences);
  std::vector<std::string> others;
  for (const TraceChange& change : std::span(diff.first).subspan(1)) {
    others.push_back(describe_place(change));
  }
  if (!others.empty() && absences == std::array<std::string, 2>{}) {
    lines.push_back({"also in that tick: " + list_of(others, kMaxNamed)});
  }
  if (diff.first_outcome && diff.first_outcome->row.tick != first.row.tick) {
    append(lines, describe_trace_change("first change of outcome", *diff.first_outcome, sides, {}));
  }
  return lines;
}

std::string describe_ticks(const TraceDifference& diff) {
  const TickSet& ticks = diff.differing;
  if (ticks.count == 0) {
    return "every number is within its tolerance";
  }
  const auto& [before, after] = diff.ticks;
  const std::string ending =
      before.last != after.last ? fmt::format(", and the trace ends at tick {} (was {})",
                                              after.last.count, before.last.count)
      : ticks.last < diff.compared.last
          ? fmt::format(", and they agree again after tick {}", ticks.last.count)
          : fmt::format(", up to the last, tick {}", ticks.last.count);
  return fmt::format("{} of {} differ{}{}", ticks.count, counted(diff.compared.count, "tick"),
                     ticks.count == 1 ? "s" : "", ending);
}

Lines describe_spread(const TraceDifference& diff) {
  Lines lines;
  std::vector<std::string> later;
  for (const auto& [entity, tick] : diff.entities) {
    if (tick != diff.differing.first) {
      later.push_back(fmt::format("{} at tick {}", spell_name(entity), tick.count));
    }
  }
  if (!later.empty()) {
    lines.push_back({"it spreads to " + list_of(later, kMaxNamed) +
                     (diff.entities.size() < TraceDifference::kMostKept ? "" : " at least")});
  }
  if (diff.differing.count > 1 && !diff.fields.empty()) {
    std::vector<std::string> names(diff.fields.size());
    std::transform(diff.fields.begin(), diff.fields.end(), names.begin(), spell_name);
    const bool has_more = names.size() > kMaxNamed;
    names.resize(std::min(names.size(), kMaxNamed));
    std::sort(names.begin(), names.end());
    lines.push_back({fmt::format("state differs in {}{}", fmt::join(names, ", "),
                                 has_more ? ", and more" : "")});
  }
  if (diff.differing_inputs.count > 0) {
    lines.push_back({"inputs differ in " + describe_range(diff.differing_inputs)});
  }
  std::vector<std::pair<Tick, std::string>> events;
  events.reserve(diff.events.size());
  for (const auto& [key, changes] : diff.events) {
    events.emplace_back(changes.first.row.tick, describe_events(key.first, key.second, changes));
  }
  std::sort(events.begin(), events.end());
  std::vector<std::string> texts(events.size());
  std::transform(events.begin(), events.end(), texts.begin(), [](auto& one) { return one.second; });
  for (std::string& text : abridged(texts, 2 * kMaxNamed)) {
    lines.push_back({std::move(text)});
  }
  if (const auto& drift = diff.largest_drift; drift && diff.differing.count != 1) {
    lines.push_back({fmt::format("largest drift: {:.6g}, in {} at tick {}", drift->row.distance,
                                 describe_place(*drift), drift->row.tick.count)});
  }
  return lines;
}

Lines describe_facts(const std::string& file, const TraceFacts& facts) {
  Lines lines;
  const auto add = [&](const std::string& text) {
    lines.push_back({fmt::format("note: {} {}", file, text), Tone::kNotice});
  };
  if (facts.cut_line) {
    add(fmt::format("is cut off: it ends in the middle of line {}", *facts.cut_line));
  }
  if (facts.rewritten_ticks > 0) {
    add(fmt::format("writes {} again, as a rollback does; the last write counts",
                    counted(static_cast<std::size_t>(facts.rewritten_ticks), "tick")));
  }
  if (facts.longest_rollback > kLongestRollback) {
    add(
        fmt::format("goes back by {} ticks; if its ticks start again, as for a new round, the "
                    "earlier round is not compared",
                    facts.longest_rollback - 1));
  }
  if (facts.lacks_state) {
    add("is a log of the simulator, so only its events are compared");
  }
  return lines;
}

Lines describe_peers(const PeerComparison& peers, const std::vector<std::string>& names,
                     const std::vector<TraceFacts>& facts) {
  Lines lines;
  if (peers.shared_by_all.count > 0) {
    lines.push_back({"the peers share " + describe_range(peers.shared_by_all)});
  }
  if (peers.compared.count > peers.shared_by_all.count) {
    lines.push_back({"two or more of them have " + describe_range(peers.compared)});
  }
  if (peers.ticks_with_state > 0 && peers.ticks_with_state < peers.compared.count) {
    lines.push_back({"state is compared in " + counted(peers.ticks_with_state, "tick")});
  }
  const bool are_alike =
      std::all_of(peers.ticks.begin(), peers.ticks.end(),
                  [&](const TickSet& ticks) { return ticks.count == peers.shared_by_all.count; });
  for (std::size_t peer = 0; peer < names.size(); ++peer) {
    if (!are_alike) {
      lines.push_back({fmt::format("  {} has {}", names[peer], describe_range(peers.ticks[peer]))});
    }
    if (peers.unfinished[peer].count > 0) {
      lines.push_back(
          {fmt::format("  {} stops before it has finished or confirmed {}, which is not compared",
                       names[peer], describe_range(peers.unfinished[peer]))});
    }
  }
  if (!peers.odd_ones.empty()) {
    lines.push_back({fmt::format("odd one out: {}; at tick {}, these agree: {}",
                                 list_peers(peers.odd_ones, names), peers.vote_tick.count,
                                 list_peers(peers.groups[0], names)),
                     Tone::kBad});
  } else if (!peers.groups.empty()) {
    std::vector<std::string> groups;
    groups.reserve(peers.groups.size());
    for (const std::vector<std::size_t>& group : peers.groups) {
      groups.push_back(list_peers(group, names));
    }
    lines.push_back({fmt::format("there is no majority; at tick {}, it is {}",
                                 peers.vote_tick.count, fmt::join(groups, " against ")),
                     Tone::kBad});
  }
  if (!peers.difference.differs()) {
    return lines;
  }
  if (peers.difference.first.front().kind == RowKind::kInput) {
    lines.push_back({"the inputs differ first, so look at the network, and not at the simulation",
                     Tone::kNotice});
  }
  for (const std::size_t peer : peers.pair) {
    const Tick left = peers.ticks[peer].last - peers.difference.differing.first;
    if (left.count < facts[peer].longest_rollback) {
      lines.push_back(
          {fmt::format(
               "{} stops too soon to have rolled that tick back, so it may be only a prediction",
               names[peer]),
           Tone::kNotice});
    }
    if (facts[peer].rewritten_ticks > 0 && !facts[peer].has_markers) {
      lines.push_back(
          {fmt::format(
               R"({} rolls back, but does not start each write with a row such as {{"tick":12}}; if this tick is one that it wrote again, add those)",
               names[peer]),
           Tone::kNotice});
    }
  }
  return lines;
}

}  // namespace projsim
