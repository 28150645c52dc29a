#include "cli/diff/rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <tuple>

#include "io/file/text.h"
#include "io/log/state_lines.h"
#include "io/log/values.h"

namespace projsim {
namespace {

struct ValueDistance {
  double operator()(const auto& /*a*/, const auto& /*b*/) const { return HUGE_VAL; }
  double operator()(Fixed a, Fixed b) const {
    // The subtraction is unsigned, so that it cannot overflow.
    const std::uint64_t steps = static_cast<std::uint64_t>(std::max(a, b).raw) -
                                static_cast<std::uint64_t>(std::min(a, b).raw);
    return static_cast<double>(steps) / static_cast<double>(Fixed::whole(1).raw);
  }
  double operator()(const Vec3& a, const Vec3& b) const {
    return std::max({(*this)(a.x, b.x), (*this)(a.y, b.y), (*this)(a.z, b.z)});
  }
  double operator()(const Real3& a, const Real3& b) const {
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
  }
};

struct ValueText {
  std::string operator()(std::monostate /*absent*/) const { return "nothing"; }
  std::string operator()(const std::string& text) const { return printable(text); }
  std::string operator()(std::integral auto number) const { return std::to_string(number); }
  std::string operator()(Literal word) const {
    return std::string(kLiterals.at(static_cast<std::size_t>(word)));
  }
  /// This is the shortest decimal that reads back to the same bits.
  std::string operator()(Real number) const {
    return std::isnan(number.value)   ? "NaN"
           : std::isinf(number.value) ? (number.value < 0 ? "-Infinity" : "Infinity")
           : number.value == 0        ? "-0.0"
                                      : fmt::format("{}", number.value);
  }
  std::string operator()(Fixed number) const { return to_string(number); }
  std::string operator()(const Vec3& v) const { return to_text(v); }
  std::string operator()(const Real3& v) const {
    // Adding zero turns -0 into 0.
    return fmt::format("({:.9g}, {:.9g}, {:.9g})", v.x + 0, v.y + 0, v.z + 0);
  }
};

}  // namespace

std::vector<RowDifference> compare_rows(const std::vector<Row>& a, const std::vector<Row>& b,
                                        double tolerance) {
  std::vector<RowDifference> differences;
  const auto key = [](const Row& row) { return std::tie(row.tick, row.entity, row.field); };
  pair_by_key(a, b, key, [&](const Row* x, const Row* y) {
    static const RowValue kAbsent;
    const RowValue& first = x != nullptr ? x->value : kAbsent;
    const RowValue& second = y != nullptr ? y->value : kAbsent;
    const double distance = first == second ? 0 : std::visit(ValueDistance(), first, second);
    if (const Row& row = x != nullptr ? *x : *y; !(distance <= tolerance)) {
      differences.push_back({row.tick, row.entity, row.field, {first, second}, distance});
    }
  });
  const auto precedes = [](const RowDifference& x, const RowDifference& y) {
    return std::tie(x.tick, x.entity) < std::tie(y.tick, y.entity);
  };
  if (!std::is_sorted(differences.begin(), differences.end(), precedes)) {
    std::stable_sort(differences.begin(), differences.end(), precedes);
  }
  return differences;
}

std::vector<RowDifference> compare_hashes(const std::map<std::string, std::uint64_t>& a,
                                          const std::map<std::string, std::uint64_t>& b) {
  std::array<std::vector<Row>, 2> rows;
  for (std::size_t side = 0; side < rows.size(); ++side) {
    for (const auto& [name, hash] : side == 0 ? a : b) {
      rows[side].push_back({{}, name, "hash", hash});
    }
  }
  return compare_rows(rows[0], rows[1]);
}

Lines describe_difference(const RowDifference& difference, const Sides& sides,
                          const DifferenceWording& wording) {
  Lines lines{{fmt::format("{} at {}: {}{}{}{}", wording.title, wording.when, difference.entity,
                           difference.field.empty() ? "" : ", ", printable(difference.field),
                           wording.field_note)}};
  const std::array values{value_text(difference.values[0]), value_text(difference.values[1])};
  for (std::size_t side = 0; side < sides.size(); ++side) {
    std::string text = values[side];
    if (wording.side_text) {
      text = wording.side_text(side, text);
    } else if (const auto* number = std::get_if<Fixed>(&difference.values[side])) {
      text = fmt::format("{:<{}}  {}", text, std::max(values[0].size(), values[1].size()),
                         raw_bits(*number));
    }
    lines.push_back(
        {fmt::format("  {:<{}}  {}", sides[side], std::max(sides[0].size(), sides[1].size()), text),
         side == 0 ? Tone::kBad : Tone::kGood});
  }
  return lines;
}

std::string value_text(const RowValue& value) { return std::visit(ValueText(), value); }

}  // namespace projsim
