// Finds the edits to things that scenarios use, which no golden shows and so no golden guards. An
// example is the reload time of a gun that no scenario reloads.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "cli/diff/cause.h"
#include "cli/review/branch.h"
#include "cli/review/scenario_source.h"

namespace projsim {

struct UnnoticedChange {
  FieldChange change;
  std::vector<Path> goldens{};  ///< Those of the scenarios that use what was edited.
};

class UnnoticedChanges {
 public:
  /// `branch` must outlast this.
  explicit UnnoticedChanges(const Branch& branch) : branch_(branch) {}

  /// Notes the edits to a scenario whose golden has the behaviour that it had at the base.
  void add_same(const ScenarioSource& before, const ScenarioSource& after, const Path& golden);
  /// Notes the edits to a scenario whose golden changed. Any of them may be the cause.
  void add_changed(const ScenarioSource& before, const ScenarioSource& after);
  /// Notes a scenario with a new golden, which is taken to guard each definition that it uses.
  void add_new(const ScenarioSource& source);

  /// Lists each edit once, by file and line.
  std::vector<UnnoticedChange> list() const;

 private:
  const Branch& branch_;
  std::map<std::string, UnnoticedChange> candidates_;
  std::set<std::string> noticed_;  ///< The keys of edits, and of whole definitions.
};

}  // namespace projsim
