// Counts the verdicts of a check, and reports them in one line or as JUnit.
#pragma once

#include <string>

#include "cli/golden/verdict.h"

namespace projsim {

class CheckResults {
 public:
  /// `report` is all that `check` has to say about this verdict alone.
  void add(const Verdict& verdict, const Lines& report);
  /// Counts a verdict that neither passes nor fails, since another verdict's report covers it.
  void skip() { ++count_; }

  ExitCode exit_code() const;
  /// Returns the number of verdicts, which includes those of libraries.
  std::size_t count() const { return count_; }
  bool all_valid() const { return invalid_ == 0; }

  /// Returns "17 passed, 2 failed", and any counts of invalid scenarios and unreadable goldens.
  std::string summary() const;
  /// Returns XML that is valid against the JUnit schemas of both Ant and Jenkins.
  std::string as_junit() const;

 private:
  std::size_t count_ = 0;
  std::size_t passed_ = 0;
  std::size_t failed_ = 0;
  std::size_t errors_ = 0;
  std::size_t invalid_ = 0;  ///< The errors in which a scenario did not load or did not finish.
  double seconds_ = 0;
  std::string junit_cases_;
};

}  // namespace projsim
