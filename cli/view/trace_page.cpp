// Writes the data of the page of traces, which page/trace_types.d.ts describes.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "cli/diff/log_report.h"
#include "cli/trace/values.h"
#include "cli/view/trace_drawing.h"
#include "cli/view/trace_states.h"

namespace projsim {
namespace {

std::string json_list(const auto& items, const auto& json_of_item) {
  std::string list;
  for (const auto& item : items) {
    list.append(list.empty() ? "" : ",").append(json_of_item(item));
  }
  return '[' + list + ']';
}

/// One event or input, as each trace has it. A trace that lacks it has a null row.
using Versions = std::vector<TraceRow*>;

/// Pairs the rows of one subject across the traces: equal rows first, and then the rest in order.
std::vector<Versions> pair_versions(const std::vector<std::vector<TraceRow*>>& rows) {
  std::vector<Versions> events;
  std::multimap<std::string, std::size_t> known;
  for (std::size_t trace = 0; trace < rows.size(); ++trace) {
    auto unpaired = known;
    std::vector<TraceRow*> rest;
    for (TraceRow* row : rows[trace]) {
      row->sort_fields();
      if (const auto equal = unpaired.extract(describe_row(*row))) {
        events[equal.mapped()][trace] = row;
      } else {
        rest.push_back(row);
      }
    }
    std::size_t next = 0;
    for (TraceRow* row : rest) {
      for (; next < events.size() && events[next][trace] != nullptr; ++next) {
      }
      if (next == events.size()) {
        known.emplace(describe_row(*row), next);
        events.emplace_back(rows.size());
      }
      events[next][trace] = row;
    }
  }
  return events;
}

class TracePageWriter {
 public:
  explicit TracePageWriter(TraceSurvey& survey)
      : survey_(survey),
        states_(survey.traces.size(), survey.rules),
        comparers_(survey.traces.size(), TraceComparer(survey.rules)),
        differing_(survey.traces.size()) {}

  void add(Tick tick, const TickRows& rows) {
    compare(tick, rows);
    add_events(tick, rows);
    states_.add(tick, rows);
  }

  /// Events have some room of their own, so that listing them all does not thin out the state.
  std::size_t size() const {
    constexpr std::size_t kRoomForEvents = 40'000'000;
    return states_.size() + events_.size() - std::min(events_.size(), kRoomForEvents);
  }

  std::string finish(const Thinning& thinning) {
    std::vector<std::string> traces;
    traces.reserve(survey_.traces.size());
    for (std::size_t i = 0; i < survey_.traces.size(); ++i) {
      traces.push_back(
          fmt::format(R"({{"name":{},"first":{},"last":{},"isOdd":{},"ticks":{},"differing":{}}})",
                      json_string(survey_.traces[i].name), survey_.ticks[i].first.count,
                      survey_.ticks[i].last.count,
                      std::count(survey_.odd_ones.begin(), survey_.odd_ones.end(), i) > 0,
                      states_.ticks_of(i).json(), differing_[i].json()));
    }
    const auto line_json = [](const Line& line) {
      return fmt::format(R"({{"text":{},"tone":"{}"}})", json_string(line.text),
                         name_of(line.tone));
    };
    const auto spread_json = [](const std::pair<std::string, Tick>& entity) {
      return fmt::format("[{},{}]", json_string(entity.first), entity.second.count);
    };
    return fmt::format(
        R"({{"name":{},"first":{},"last":{},"arePeers":{},"reference":{},"traces":[{}],)"
        R"("report":{},"notices":{},"isThinned":{},"firstDifference":{},)"
        R"("spread":{},"events":[{}],{}}})",
        json_string(survey_.title), survey_.all_ticks.first.count, survey_.all_ticks.last.count,
        survey_.are_peers, survey_.reference, fmt::join(traces, ","),
        json_list(survey_.report, line_json), json_list(thinning.notices(), json_string),
        thinning.stride > 1, first_difference(),
        json_list(survey_.difference.entities, spread_json), events_, states_.finish());
  }

 private:
  /// A peer is not held to the ticks before it joined or after it stopped.
  bool is_compared(std::size_t trace, Tick tick) const {
    const TickSet& ticks = survey_.ticks[trace];
    return !survey_.are_peers || (ticks.first <= tick && tick <= ticks.last);
  }

  /// Notes which traces differ from the reference, or from the first other if it is not running.
  void compare(Tick tick, const TickRows& rows) {
    std::size_t base = survey_.reference;
    for (std::size_t i = 0; i < rows.size() && !is_compared(base, tick); ++i) {
      base = i;
    }
    for (std::size_t trace = 0; trace < rows.size(); ++trace) {
      if (trace == base || !is_compared(trace, tick)) {
        continue;
      }
      std::array sides{rows[base], rows[trace]};
      const bool skips_state = survey_.are_peers && has_state(sides[0]) != has_state(sides[1]);
      for (std::span<TraceRow>& side : sides) {
        while (skips_state && has_state(side)) {
          side = side.first(side.size() - 1);
        }
      }
      comparers_[trace].add(tick, sides[0], sides[1]);
      if (comparers_[trace].result().differing.count > differing_[trace].size()) {
        differing_[trace].add(tick);
      }
    }
  }

  void add_events(Tick tick, const TickRows& rows) {
    const auto precedes = [](const TraceRow* a, const TraceRow* b) {
      return compare_subjects(*a, *b) < 0;
    };
    std::map<const TraceRow*, std::vector<std::vector<TraceRow*>>, decltype(precedes)> subjects(
        precedes);
    for (std::size_t trace = 0; trace < rows.size(); ++trace) {
      for (TraceRow& row : rows[trace]) {
        if (row.kind != RowKind::kState) {
          subjects.try_emplace(&row, rows.size()).first->second[trace].push_back(&row);
        }
      }
    }
    for (const auto& [subject, own] : subjects) {
      for (const Versions& versions : pair_versions(own)) {
        add_event(tick, versions);
      }
    }
  }

  void add_event(Tick tick, const Versions& versions) {
    TraceRow& first =
        **std::find_if(versions.begin(), versions.end(), [](auto* row) { return row != nullptr; });
    const auto field_json = [](const TraceField& field) {
      return fmt::format("[{},{}]", json_string(field.name), cell_json(field.value));
    };
    std::vector<std::string> rows;
    std::set<std::string> changed;
    for (TraceRow* row : versions) {
      const bool is_repeat = row != nullptr && row != &first && row->fields == first.fields;
      rows.push_back(row == nullptr ? "null"
                     : is_repeat    ? "0"
                                    : json_list(row->fields, field_json));
      if (row != nullptr && row != &first && !is_repeat) {
        TraceComparer comparer(survey_.rules);
        comparer.add(tick, {&first, 1}, {row, 1});
        for (const TraceChange& change : comparer.result().first) {
          changed.insert(change.row.field);
        }
      }
    }
    const std::optional<Real3> at = first.position();
    const auto part_json = [](double part) { return cell_json(canonical_number(part)); };
    events_ += fmt::format("{}[{},{},{},[{}],{},{}]", events_.empty() ? "" : ",", tick.count,
                           first.kind == RowKind::kInput ? "null" : json_string(first.event),
                           json_string(first.entity), fmt::join(rows, ","),
                           json_list(changed, json_string),
                           at ? json_list(std::array{at->x, at->y, at->z}, part_json) : "null");
  }

  std::string first_difference() const {
    if (!survey_.difference.differs()) {
      return "null";
    }
    const TraceChange& first = survey_.difference.first.front();
    return fmt::format(R"({{"when":{},"entity":{},"event":{},"field":{}}})", first.row.tick.count,
                       json_string(first.row.entity),
                       first.kind == RowKind::kState
                           ? "null"
                           : json_string(first.kind == RowKind::kInput ? "input" : first.event),
                       first.is_whole_row() ? "null" : json_string(first.row.field));
  }

  TraceSurvey& survey_;
  StatePacker states_;
  std::vector<TraceComparer> comparers_;
  std::vector<TickList> differing_;  ///< The ticks in which each trace differs.
  std::string events_;
};

}  // namespace

Drawing draw_trace_page(TraceSurvey& survey) {
  // How well traces pack is not known beforehand. Those of a moderate weight are tried whole, and
  // any attempt that grows too large is given up for a thinner one.
  constexpr double kMostWeightTriedWhole = 12e6;
  constexpr double kThinnedWeight = 1e6;
  constexpr double kMostTicks = 100e3;
  constexpr std::size_t kMostBytes = 12'000'000;
  constexpr std::size_t kMostEvents = 300'000;
  const auto weight = static_cast<double>(survey.weight);
  const TickSet& all = survey.all_ticks;
  double share = std::min(weight <= kMostWeightTriedWhole ? 1 : kThinnedWeight / weight,
                          kMostTicks / static_cast<double>(all.count));
  while (true) {
    const Thinning thinning(survey, share, survey.first_difference(), kMostEvents);
    TracePageWriter writer(survey);
    std::optional<Tick> given_up;
    sample_traces(survey, thinning, [&](Tick tick, const TickRows& rows) {
      writer.add(tick, rows);
      if (writer.size() > kMostBytes && thinning.stride < all.count) {
        given_up = tick;
      }
      return !given_up;
    });
    if (!given_up) {
      return {trace_page(survey.title, writer.finish(thinning)), thinning.notices()};
    }
    const double done = static_cast<double>((*given_up - all.first).count) /
                        static_cast<double>((all.last - all.first).count);
    share *= std::max(done / 2, 0.05);
  }
}

}  // namespace projsim
