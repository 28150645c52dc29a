// Scores the trace of an external game for `projsim sweep`, by events with the simulator's names.
#pragma once

#include <map>
#include <set>

#include "cli/expected_events.h"
#include "cli/sweep/scorer.h"
#include "cli/trace/trace.h"

namespace projsim {

/// Scores one run. An event with no launcher has that of its entity's `fire`. A trace does not say
/// who is alive, so the shots that follow the last killing shot count only if something is hit
/// later.
class TraceScorer {
 public:
  /// The arguments must outlast the scorer.
  TraceScorer(double tick_rate, const ScoreFilter& filter, const ScoreColumns& columns)
      : tick_rate_(tick_rate), filter_(filter), columns_(columns) {
    score_.fields.resize(columns.of_events().size());
  }

  void on_trace_tick(const TraceTick& tick) {
    for (const TraceRow* event : events_as_written(tick)) {
      const bool is_counted = filter_.launcher.empty() ||
                              event->text("launcher") == filter_.launcher ||
                              (event->event != "fire" && shots_.contains(event->entity));
      const std::string target = event->text("target");
      if (is_counted && (event->event == "fire" || filter_.target.empty() ||
                         target == filter_.target || target.empty())) {
        count_event(*event, target, time_of(*event, tick.tick, tick_rate_));
        count_columns({*event, tick.tick, tick_rate_});
      }
    }
  }

  Score finish() {
    score_.attacks = ends_with_a_kill_ ? std::max(last_killing_shot_, score_.landed) : fired_;
    score_.landed_shots = score_.landed;
    score_.finish_run();
    return std::move(score_);
  }

 private:
  void count_event(const TraceRow& event, const std::string& target, double time) {
    const auto shot = shots_.find(event.entity);
    if (event.event == "fire") {
      shots_[event.entity] = ++fired_;
      landed_.erase(event.entity);
    } else if (!filter_.target.empty() && target.empty()) {
      return;
    } else if (event.event == "hit" || event.event == "splash") {
      // A hit that names no shot is taken for the only hit of the latest shot.
      score_.landed += shot == shots_.end() || landed_.insert(event.entity).second ? 1U : 0U;
      ++score_.hits;
      score_.damage += event.number("damage").value_or(0);
      first_hits_.try_emplace(target, time);
      last_hitting_shot_ = shot != shots_.end() ? shot->second : fired_;
      ends_with_a_kill_ = false;
    } else if (event.event == "kill") {
      const auto first_hit = first_hits_.extract(target);
      const std::size_t shots = std::max(last_hitting_shot_, last_killing_shot_ + 1);
      score_.add_kill(first_hit ? first_hit.mapped() : time, time, shots - last_killing_shot_);
      last_killing_shot_ = last_hitting_shot_;
      ends_with_a_kill_ = fired_ > 0;
    }
  }

  void count_columns(const TracedEvent& event) {
    for (std::size_t i = 0; i < score_.fields.size(); ++i) {
      const EventColumn& column = columns_.of_events()[i];
      if (event.name() != column.event()) {
        continue;
      }
      EventValue value = event.value_for({column.field(), QuantityRange(), ""});
      value = value.index() != 0 ? value : event.value_for({column.field(), Neighbourhood(), ""});
      value = value.index() != 0 ? value : event.value_for({column.field(), std::string(), ""});
      EventColumn::record(value, score_.fields[i]);
    }
  }

  double tick_rate_;
  const ScoreFilter& filter_;
  const ScoreColumns& columns_;
  std::size_t fired_ = 0;
  std::map<std::string, std::size_t> shots_;  ///< The number of each entity's `fire`, from 1.
  std::set<std::string> landed_;              ///< The entities that have hit since they were fired.
  std::map<std::string, double> first_hits_;
  std::size_t last_hitting_shot_ = 0;
  std::size_t last_killing_shot_ = 0;
  bool ends_with_a_kill_ = false;  ///< Nothing has been hit since the latest kill.
  Score score_;
};

}  // namespace projsim
