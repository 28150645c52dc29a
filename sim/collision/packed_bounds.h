#pragma once

#include <projsim/math/vector.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace projsim {

/// Eight boxes on a grid of 128 steps a side, with a byte of each word for each box. Six
/// subtractions test them all, and no branch depends on what they hold.
class PackedBounds {
 public:
  static constexpr std::size_t kSize = 8;
  static constexpr std::int64_t kLastStep = 126;  ///< The next marks an empty place.

  struct Box {
    Vector<Word> low;
    Vector<Word> high;
  };

  /// It keeps order, so boxes that overlap still do.
  static Word step_of(std::int64_t place) {
    return static_cast<Word>(std::clamp<std::int64_t>(place, 0, kLastStep));
  }

  void put(std::size_t place, const Box& box) {
    for (const Axis axis : kAxes) {
      lows_[axis] ^= (box.low[axis] ^ (kLastStep + 1)) << (8 * place);
      highs_[axis] |= box.high[axis] << (8 * place);
    }
  }

  /// The top bit of each byte whose box overlaps `box`. It is what a subtraction would borrow.
  PROJSIM_INLINE Word overlapping(const Box& box) const {
    const auto along = [&](Axis axis) {
      return ((box.high[axis] * kOnes | kTops) - lows_[axis]) &
             (highs_[axis] - box.low[axis] * kOnes);
    };
    return along(Axis::kX) & along(Axis::kY) & along(Axis::kZ) & kTops;
  }

 private:
  static constexpr Word kOnes = 0x0101'0101'0101'0101;
  static constexpr Word kTops = kOnes << 7;

  Vector<Word> lows_{~kTops, ~kTops, ~kTops};
  Vector<Word> highs_{kTops, kTops, kTops};
};

}  // namespace projsim
