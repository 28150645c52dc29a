// Packs the values that a number takes in successive ticks into a little text, with no loss.
//
// The numbers are written as whole multiples of one unit, a power of 2 or of 10. Motion is smooth,
// so their differences, or the differences of those, are small. This is the fixed polynomial
// predictor of Robinson's Shorten (1994) and of FLAC. docs/reference/traces.md has the format.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/diff/rows.h"

namespace projsim {

struct PackedSeries {
  std::size_t count = 0;  ///< How many of the values were packed.
  std::string text{};     ///< Such as "2^-23 2 kB4CAC". It leaves out the first value.
};

/// Packs as many of the first values as one unit suits. That is none if the first is not a finite
/// number. A null pointer is a value that is missing.
PackedSeries pack_series(std::span<const RowValue* const> values);

/// Returns the values that follow `first`, or nothing if `text` is damaged or has more than `most`.
std::optional<std::vector<RowValue>> unpack_series(const RowValue& first, std::string_view text,
                                                   std::size_t most);

}  // namespace projsim
