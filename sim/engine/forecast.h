#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "sim/items/rack.h"
#include "sim/launchers/schedule.h"
#include "sim/step/phases.h"

namespace projsim {

/// A limit that is above any real run takes long to reach. So a run that has used up its
/// `Budget::patience` is judged by where it is heading. This only ever stops a run.
///
/// It cuts the run into stretches of equal work, and looks back over the last eight. The *old*
/// projectiles are those that were fired in the first of these or before it, and their children.
class Forecast {
 public:
  /// All of it must outlast the forecast.
  struct Run {
    const Scenario& scenario;
    const Rack& rack;
    const State& state;
    const Schedule& schedule;
    const Spending& spending;
  };

  explicit Forecast(const Run& run)
      : run_(run), stretch_(run.scenario.budget.patience / kStretches) {}

  void add_work(std::uint64_t work) { work_ += work; }

  /// Before each tick. True if it is time to ask `first_passed`.
  bool is_due();

  /// The member of the budget that the run would pass, if any. `is_driven` is whether a command or
  /// an action has more to do.
  std::optional<std::string_view> first_passed(const Context& context, Tick last_tick,
                                               bool is_driven) const;

  /// For when time goes back.
  void start_over() { marks_.clear(); }
  void give_up() { stretch_ = UINT64_MAX; }

 private:
  static constexpr std::size_t kStretches = 8;

  /// How the run stands between two stretches.
  struct Mark {
    Tick tick;
    Budget used;
    std::optional<Tick> next_change;  ///< In what the timeline does.
    Tick items_until{};               ///< The last that any action or timer is set to end.
    std::uint64_t rounds = 0;         ///< In the launchers that have been used, and can run out.
  };

  Mark mark() const;
  Tick steady_until(Tick last_tick) const;
  std::optional<std::string_view> verdict(std::vector<Tick>& deadlines, Tick steady,
                                          bool is_driven) const;
  bool are_replaced(std::vector<Tick>& deadlines) const;
  std::optional<std::string_view> if_they_stay(const std::vector<Tick>& deadlines) const;
  std::optional<std::string_view> at_this_pace(Tick end, Tick thinning) const;

  Run run_;
  std::uint64_t stretch_;   ///< The work in each.
  std::uint64_t work_ = 0;  ///< In this one.
  std::vector<Mark> marks_;
};

}  // namespace projsim
