// Finds the definitions that a branch changed and that no scenario uses, so that no golden guards
// them.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "cli/diff/cause.h"
#include "cli/review/branch.h"
#include "cli/review/scenario_source.h"

namespace projsim {

/// Returns whether a scenario uses one of the definitions in its files.
bool reaches(const ScenarioSource& source, const Definition& definition);

class UnreachedChanges {
 public:
  /// `branch` must outlast this.
  explicit UnreachedChanges(const Branch& branch) : branch_(branch) {}

  /// Notes what a scenario or a library defined at the base.
  void add_old(const ScenarioSource& source);
  /// Notes what a scenario or a library defines now. Only these definitions are listed.
  void add_new(const ScenarioSource& source);
  /// Notes which definitions a scenario reaches now.
  void add_uses(const ScenarioSource& source);

  /// Lists the edits by file and line. A new definition counts, but a moved or removed one does
  /// not.
  std::vector<FieldChange> list() const;
  /// Lists the removed definitions, except those that a scenario had for its own use.
  std::vector<FieldChange> list_removed() const;

 private:
  /// A definition's kind and name, and then the canonical path of its file.
  using Key = std::pair<std::string, Path>;

  /// Returns the definitions that are in files that the branch changed.
  std::map<Key, Definition> in_changed_files(const ScenarioSource& source) const;

  const Branch& branch_;
  std::map<Key, Definition> old_;
  std::map<Key, Definition> new_;
  std::set<Key> reached_;
  std::set<Key> old_private_;  ///< Those that a scenario both defined and used at the base.
};

}  // namespace projsim
