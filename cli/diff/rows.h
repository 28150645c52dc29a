// Finds and describes differences, for every command that compares two runs. A source, such as a
// log's events, a snapshot of state, a set of hashes or a trace's samples, turns its data into
// rows. `compare_rows` finds the rows that differ, and `describe_difference` words one of them.
#pragma once

#include <projsim/numbers.h>

#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "cli/lines.h"

namespace projsim {

using Real3 = Vector<double>;

/// A double that compares by its bits, so that a NaN equals itself and minus zero is not zero.
struct Real {
  double value = 0;

  std::uint64_t bits() const { return std::bit_cast<std::uint64_t>(value); }
  friend bool operator==(Real a, Real b) { return a.bits() == b.bits(); }
};

/// The values of JSON that are neither numbers nor text, and their spellings.
enum class Literal : std::uint8_t { kNull, kFalse, kTrue, kEmptyList, kEmptyObject };
inline constexpr std::array<std::string_view, 5> kLiterals{"null", "false", "true", "[]", "{}"};

/// `std::monostate` stands for a row that one side lacks.
using RowValue = std::variant<std::monostate, std::string, std::int64_t, std::uint64_t, Fixed, Vec3,
                              Real3, Real, Literal>;

/// Returns an integer or a `Real` as the nearest double.
inline std::optional<double> number_in(const RowValue& value) {
  if (const auto* real = std::get_if<Real>(&value)) {
    return real->value;
  }
  if (const auto* whole = std::get_if<std::int64_t>(&value)) {
    return static_cast<double>(*whole);
  }
  const auto* large = std::get_if<std::uint64_t>(&value);
  return large != nullptr ? std::optional(static_cast<double>(*large)) : std::nullopt;
}

/// The value of one field of one entity at one tick.
struct Row {
  Tick tick;
  std::string entity;  ///< The entity's name, as a report prints it.
  std::string field;
  RowValue value;
};

/// A row's value on each side. Only `compare_rows` makes these.
struct RowDifference {
  Tick tick;
  std::string entity;
  std::string field;
  std::array<RowValue, 2> values;
  /// The distance is taken along the farthest axis for a `Vec3`, and in a straight line for a
  /// `Real3`. It is exact up to 2^21 between fixed-point numbers, and infinite for other kinds.
  double distance = 0;

  bool has_value(std::size_t side) const { return values[side].index() != 0; }
  bool exceeds(double tolerance) const { return !(distance <= tolerance); }
};

/// Pairs rows by tick, entity and field. Returns the pairs that differ by more than `tolerance`,
/// and the rows that one side lacks, ordered by tick, then by entity, then as they were given.
std::vector<RowDifference> compare_rows(const std::vector<Row>& a, const std::vector<Row>& b,
                                        double tolerance = 0);

/// Compares two sets of named hashes. Each name is the entity of a row.
std::vector<RowDifference> compare_hashes(const std::map<std::string, std::uint64_t>& a,
                                          const std::map<std::string, std::uint64_t>& b);

/// Calls `visit(x, y)` for each item of `a` and its partner in `b`, then for the rest of `b`. Items
/// with equal keys pair off in order, and a missing partner is null. A large source pairs its
/// records with this, and makes rows only for those that differ.
template <class Item>
void pair_by_key(const std::vector<Item>& a, const std::vector<Item>& b, const auto& key,
                 const auto& visit) {
  // The lists usually line up, and then no index is built.
  auto x = a.begin();
  auto y = b.begin();
  for (; x != a.end() && y != b.end() && key(*x) == key(*y); ++x, ++y) {
    visit(&*x, &*y);
  }
  std::multimap<decltype(key(*y)), const Item*> index;
  std::set<const Item*> unpaired;
  for (; y != b.end(); ++y) {
    index.emplace(key(*y), &*y);
    unpaired.insert(unpaired.end(), &*y);
  }
  for (; x != a.end(); ++x) {
    const auto match = index.lower_bound(key(*x));
    const Item* partner =
        match != index.end() && match->first == key(*x) ? index.extract(match).mapped() : nullptr;
    unpaired.erase(partner);
    visit(&*x, partner);
  }
  for (const Item* item : unpaired) {
    visit(nullptr, item);
  }
}

/// As `pair_by_key`, for lists that are sorted. `order(x, y)` is below, at or above 0.
template <class Item>
void pair_sorted(std::span<Item> a, std::span<Item> b, const auto& order, const auto& visit) {
  auto x = a.begin();
  auto y = b.begin();
  while (x != a.end() || y != b.end()) {
    const int side = x == a.end() ? 1 : y == b.end() ? -1 : order(*x, *y);
    Item* const first = side <= 0 ? &*x++ : nullptr;
    Item* const second = side >= 0 ? &*y++ : nullptr;
    visit(first, second);
  }
}

/// What a report calls the two sides, such as "golden" and "now".
using Sides = std::array<std::string_view, 2>;

/// What a command adds to the description of a difference.
struct DifferenceWording {
  std::string_view title;    ///< Such as "first difference".
  std::string when;          ///< Such as "tick 13 (0.208 s)".
  std::string field_note{};  ///< Follows the field's name, as " off by 0.03" does.
  /// Makes the text of one side's line from its printed value. If this is unset, the line is the
  /// value, with the raw bits of a fixed-point number.
  std::function<std::string(std::size_t side, const std::string& value)> side_text{};
};

/// Returns the line "TITLE at WHEN: ENTITY, FIELD", and then a line for each side's value.
Lines describe_difference(const RowDifference& difference, const Sides& sides,
                          const DifferenceWording& wording);

/// Prints a value as a report shows it.
std::string value_text(const RowValue& value);

}  // namespace projsim
