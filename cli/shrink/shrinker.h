#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <string>
#include <unordered_set>

#include "cli/shrink/oracle.h"
#include "io/message/reflection.h"

namespace projsim {

/// Removes what it can from a scenario while a break remains, by Zeller and Hildebrandt's delta
/// debugging ("Simplifying and isolating failure-inducing input", 2002).
class Shrinker {
 public:
  /// `loaded` has its `inlined`. Throws `std::runtime_error` if it does not show the break.
  Shrinker(const LoadedScenario& loaded, Oracle oracle);

  /// Goes on until nothing more can be removed. It calls `on_progress` after each kind of removal
  /// that succeeds, and every few seconds.
  void run(std::function<void()> on_progress);

  const v1::Scenario& best() const { return best_; }
  const Finding& finding() const { return finding_; }
  std::size_t tests() const { return tests_; }

 private:
  /// Finds the same message in any copy of the scenario.
  using Locate = std::function<Message&(v1::Scenario&)>;
  /// Removes some of a list's items from a copy of the scenario.
  using Remove = std::function<void(v1::Scenario&, int first, int count)>;

  /// Keeps the changed scenario if it is valid and shows the break.
  bool attempt(const std::function<void(v1::Scenario&)>& change);
  void thin_out(int size, const Remove& remove);
  void thin_out_list(const Locate& locate, const Field& list);
  void thin_out_triangles(const Locate& locate);
  void thin_out_below(const Locate& locate);
  void thin_out_repeats(int command);
  void stop_sooner();
  void report();

  Oracle oracle_;
  std::function<void()> on_progress_;
  std::chrono::steady_clock::time_point last_report_;
  v1::Scenario best_;
  v1::Scenario pinned_;  ///< The first, with each shot numbered.
  Finding finding_;
  Tick last_tick_;  ///< Of the run that it started from.
  std::unordered_set<Hash> tried_;
  std::size_t tests_ = 0;
  std::size_t gains_ = 0;
};

}  // namespace projsim
