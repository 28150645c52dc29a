// A column of `projsim sweep` that sums up one field of one kind of event, such as "hit.health".
#pragma once

#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/log/event_fields.h"

namespace projsim {

/// What the events of some runs had in one field.
struct FieldTotals {
  std::size_t events = 0;
  std::size_t values = 0;  ///< The events that had a number in the field.
  double sum = 0;
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
  std::size_t runs = 0;  ///< The runs that had such a number.
  double sum_of_firsts = 0;
  double sum_of_lasts = 0;
  std::map<std::string, std::size_t> texts{};

  void add(const FieldTotals& other);
};

class EventColumn {
 public:
  /// `name` is EVENT, EVENT.FIELD, EVENT.FIELD:SUMMARY or EVENT.FIELD=TEXT. Throws
  /// `std::runtime_error`, whose hint may suggest one of `other_columns`.
  EventColumn(const std::string& name, bool is_for_a_game,
              const std::vector<std::string>& other_columns);

  const std::string& event() const { return event_; }
  const std::string& field() const { return field_; }

  /// Adds one event's value to the totals of one run. A vector counts as its length.
  static void record(const EventValue& value, FieldTotals& run);
  std::string cell(const FieldTotals& totals, std::size_t runs) const;

 private:
  enum class Summary : std::uint8_t { kMean, kMin, kMax, kSum, kFirst, kLast };

  void check_against_schema(const std::string& name,
                            const std::vector<std::string>& other_columns) const;

  std::string event_;
  std::string field_;
  Summary summary_ = Summary::kMean;
  std::optional<std::string> wanted_text_;
};

}  // namespace projsim
