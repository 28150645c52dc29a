// Scores the trace of an external game for `projsim sweep`, by events with the simulator's names.
#pragma once

#include <map>
#include <set>

#include "cli/sweep/score.h"
#include "cli/trace/trace.h"

namespace projsim {

/// Scores one run, counting only events with this `launcher` and `target`. An empty name matches
/// any. An event with no launcher has that of its entity's `fire`.
class TraceScorer {
 public:
  TraceScorer(double tick_rate, std::string launcher, std::string target)
      : tick_rate_(tick_rate), launcher_(std::move(launcher)), target_(std::move(target)) {}

  void on_trace_tick(const TraceTick& tick) {
    for (const TraceRow* event : events_as_written(tick)) {
      const bool is_counted = launcher_.empty() || event->text("launcher") == launcher_ ||
                              (event->event != "fire" && shots_.contains(event->entity));
      if (is_counted) {
        count_event(*event, time_of(*event, tick.tick, tick_rate_));
      }
    }
  }

  const Score& score() const { return score_; }

 private:
  void count_event(const TraceRow& event, double time) {
    const std::string target = event.text("target");
    if (event.event == "fire") {
      ++score_.attacks;
      shots_.insert(event.entity);
      landed_.erase(event.entity);
    } else if (!target_.empty() && target != target_) {
      return;
    } else if (event.event == "hit" || event.event == "splash") {
      // A hit that names no shot is taken for the only one of its attack.
      const bool is_first = !shots_.contains(event.entity) || landed_.insert(event.entity).second;
      score_.add(
          {.landed = is_first ? 1U : 0U, .hits = 1, .damage = event.number("damage").value_or(0)});
      first_hits_.try_emplace(target, time);
    } else if (event.event == "kill") {
      const auto first_hit = first_hits_.extract(target);
      const double seconds = first_hit ? time - first_hit.mapped() : 0;
      score_.add({.kills = 1,
                  .total_time_to_kill = seconds,
                  .least_time_to_kill = seconds,
                  .most_time_to_kill = seconds,
                  .total_kill_time = time});
    }
  }

  double tick_rate_;
  std::string launcher_;
  std::string target_;
  std::set<std::string> shots_;   ///< The entity of each `fire` that was counted.
  std::set<std::string> landed_;  ///< Those that have hit since they last fired.
  std::map<std::string, double> first_hits_;
  Score score_{.runs = 1};
};

}  // namespace projsim
