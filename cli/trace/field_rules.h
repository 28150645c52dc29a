// Which fields of a trace are ignored, and how far the others may move.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "cli/trace/trace.h"

namespace projsim {

/// A pattern is FIELD or ENTITY.FIELD, with * for any text. A field also stands for its parts, as
/// "pos" does for "pos[0]", and an event's name can stand in place of its entity.
class FieldRules {
 public:
  FieldRules() = default;
  /// Each tolerance is "D" or "PATTERN=D". Throws `std::runtime_error`.
  FieldRules(const std::vector<std::string>& ignored, const std::vector<std::string>& tolerances);

  /// Returns whether any rule names a field.
  bool has_patterns() const { return !rules_.empty(); }
  /// Returns the tolerance that names no field.
  std::optional<double> general_tolerance() const { return general_; }

  /// Removes the ignored fields from a tick. "ENTITY.*" removes that entity's whole rows.
  void remove_ignored(TraceTick& tick);
  /// Of the tolerances that name the field, the last that was given counts.
  std::optional<double> tolerance_for(const TraceRow& row, const std::string& field) {
    return rules_.empty() || !rules_.back().tolerance ? general_ : look_up_tolerance(row, field);
  }

  /// Throws `std::runtime_error` if a pattern has matched nothing in `remove_ignored`.
  void require_all_matched() const;

 private:
  struct Rule {
    std::string pattern;
    std::optional<double> tolerance{};  ///< This is unset for a pattern to ignore.
    bool has_matched = false;
  };

  /// A rule that covers some field, for the entities that match `entity`.
  struct Candidate {
    std::size_t rule = 0;
    std::string entity;
  };

  const std::vector<Candidate>& candidates_for(const std::string& field);
  std::optional<double> look_up_tolerance(const TraceRow& row, const std::string& field);
  bool is_row_ignored(const TraceRow& row);
  bool is_field_ignored(const TraceRow& row, const TraceField& field);

  std::vector<Rule> rules_;
  std::optional<double> general_;
  std::unordered_map<std::string, std::vector<Candidate>> candidates_;
};

}  // namespace projsim
