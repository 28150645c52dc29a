// Reports the review of a branch as text, Markdown, JSON and annotations.
#pragma once

#include <string>
#include <vector>

#include "cli/command.h"
#include "cli/review/branch_review.h"

namespace projsim {

class BranchReport {
 public:
  explicit BranchReport(BranchReview review);

  /// Returns `kDiffers` if any golden changed its behaviour, and `kError` if one is damaged or
  /// a scenario does not load.
  ExitCode exit_code() const;
  std::size_t unreached_count() const { return review_.unreached.size(); }
  std::size_t unnoticed_count() const { return review_.unnoticed.size(); }

  /// Notes that a run differs from its golden, so that the edits to its scenario were noticed.
  void add_failed_run(const Path& golden);

  Lines as_text() const;
  /// Leaves out the last lines of a report that would be longer than `most` bytes.
  std::string as_markdown(std::size_t most = SIZE_MAX) const;
  std::string as_json() const;
  /// Returns GitHub Actions annotations: a notice on each cause, and a warning on each expectation.
  /// `of_unguarded` is the severity of the unreached and the unnoticed changes.
  std::string as_annotations(Problem::Severity of_unguarded) const;

 private:
  struct Section {
    std::string title;
    std::string markdown_title;
    Lines body;
  };

  /// The goldens that have one cause.
  using Group = std::vector<GoldenChange>;

  std::string headline() const;
  std::vector<Section> sections() const;
  Section section_of(const Group& group) const;

  BranchReview review_;
  std::vector<Group> groups_;  ///< The most severe is first.
  std::size_t failed_runs_ = 0;
};

}  // namespace projsim
