#include "cli/view/trace_sample.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "io/file/text.h"

namespace projsim {
namespace {

class TraceSampler {
 public:
  TraceSampler(TraceSurvey& survey, const Thinning& thinning)
      : survey_(survey), thinning_(thinning), heads_(survey.traces.size()) {
    for (const ViewedTrace& trace : survey.traces) {
      sources_.push_back(trace.open());
      advance(sources_.size() - 1);
    }
  }

  void run(const std::function<bool(Tick, const TickRows&)>& visit) {
    while (const std::optional<Tick> now = earliest_tick()) {
      const bool is_kept = keeps(*now);
      TickRows rows(heads_.size());
      for (std::size_t i = 0; i < heads_.size(); ++i) {
        if (is_at(i, *now)) {
          std::erase_if(heads_[i]->rows,
                        [&](const TraceRow& row) { return !is_kept && !is_always_kept(row); });
          survey_.rules.remove_ignored(*heads_[i]);
          rows[i] = heads_[i]->rows;
        }
      }
      const auto has_rows = [](std::span<TraceRow> own) { return !own.empty(); };
      if (std::any_of(rows.begin(), rows.end(), has_rows) && !visit(*now, rows)) {
        return;
      }
      for (std::size_t i = 0; i < heads_.size(); ++i) {
        if (is_at(i, *now)) {
          advance(i);
        }
      }
    }
  }

 private:
  void advance(std::size_t trace) {
    do {
      heads_[trace] = sources_[trace]->next();
    } while (heads_[trace] != nullptr && survey_.are_peers && heads_[trace]->is_unfinished);
  }

  bool is_at(std::size_t trace, Tick tick) const {
    return heads_[trace] != nullptr && heads_[trace]->tick == tick;
  }

  std::optional<Tick> earliest_tick() const {
    std::optional<Tick> earliest;
    for (const TraceTick* head : heads_) {
      earliest = head != nullptr ? std::min(head->tick, earliest.value_or(head->tick)) : earliest;
    }
    return earliest;
  }

  /// Ticks are counted apart by which traces have state in them, so that the stride cannot step
  /// over all the state of a trace that writes it at intervals.
  bool keeps(Tick now) {
    std::string writers;
    bool is_an_end = false;
    for (std::size_t i = 0; i < heads_.size(); ++i) {
      writers += is_at(i, now) && heads_[i]->has_state() ? '1' : '0';
      is_an_end = is_an_end || now == survey_.ticks[i].first || now == survey_.ticks[i].last;
    }
    const auto& whole = thinning_.whole;
    return counts_[writers]++ % thinning_.stride == 0 || is_an_end ||
           (whole && (*whole)[0] <= now && now <= (*whole)[1]);
  }

  bool is_always_kept(const TraceRow& row) const {
    return row.kind != RowKind::kState && thinning_.complete_events.contains(row.event);
  }

  TraceSurvey& survey_;
  const Thinning& thinning_;
  std::vector<std::unique_ptr<TraceSource>> sources_;
  std::vector<TraceTick*> heads_;  ///< Each trace's next tick, or null after its last.
  std::map<std::string, std::size_t> counts_;
};

}  // namespace

Thinning::Thinning(const TraceSurvey& survey, double share, std::optional<Tick> centre,
                   std::size_t most_events) {
  if (share >= 1) {
    return;
  }
  stride = static_cast<std::size_t>(std::ceil((centre ? 2 : 1) / share));
  std::multimap<std::size_t, std::string> by_count;
  for (const auto& [name, count] : survey.event_counts) {
    by_count.emplace(count, name);
  }
  std::size_t events = 0;
  for (const auto& [count, name] : by_count) {
    events += count;
    if (events <= most_events) {
      complete_events.insert(name);
    } else {
      thinned_events.push_back(name.empty() ? "input" : printable(name));
    }
  }
  if (by_count.size() == TraceSurvey::kMostEventNames) {
    thinned_events = {"many names"};
  }
  if (centre) {
    const TickSet& all = survey.all_ticks;
    const Tick reach{1 + std::llround(static_cast<double>(all.count) * share / 4)};
    whole = {*centre - std::min(reach, *centre - all.first),
             *centre + std::min(reach, all.last - *centre)};
  }
}

std::vector<std::string> Thinning::notices() const {
  if (stride == 1) {
    return {};
  }
  const std::string range =
      whole ? fmt::format(", and every tick from {} to {}", (*whole)[0].count, (*whole)[1].count)
            : "";
  const std::string events =
      thinned_events.empty()
          ? "No event is left out."
          : fmt::format("The most frequent events ({}) are kept only in those ticks.",
                        truncated(fmt::format("{}", fmt::join(thinned_events, ", ")), 80));
  return {fmt::format("The trace is too long to show whole, so this has one tick in {}{}. {}",
                      stride, range, events)};
}

void sample_traces(TraceSurvey& survey, const Thinning& thinning,
                   const std::function<bool(Tick, const TickRows&)>& visit) {
  TraceSampler(survey, thinning).run(visit);
}

}  // namespace projsim
