#pragma once

#include <functional>

#include "sim/base/random_stream.h"

namespace projsim {

/// A leg along one axis.
struct Tack {
  Direction heading;  ///< Zero if there is nowhere to go.
  bool is_detour = false;
};

/// Whether no solid is in the way of a tack.
using TackTest = std::function<bool(const Tack&)>;

/// How far `tack` goes until it is level with a target that is `gap` away. A detour has no end.
Fixed length_left(const Tack& tack, const Vec3& gap);

/// Toward the target, along another axis than the last if it can; and else any way that is open.
Tack next_tack(const Vec3& gap, const Direction& last, const TackTest& is_open,
               RandomStream& random);

}  // namespace projsim
