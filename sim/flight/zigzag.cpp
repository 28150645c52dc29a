#include "sim/flight/zigzag.h"

#include <array>
#include <vector>

namespace projsim {

Fixed length_left(const Tack& tack, const Vec3& gap) {
  const Fixed ahead = dot(gap, tack.heading);
  return tack.is_detour ? limits::kCoordinate : (ahead < limits::kSmallestSize ? Fixed{} : ahead);
}

Tack next_tack(const Vec3& gap, const Direction& last, const TackTest& is_open,
               RandomStream& random) {
  if (largest_part(gap) < limits::kSmallestSize) {
    return {};
  }
  // From the best to the worst: a turn toward it, straight on, and a detour.
  std::array<std::vector<Tack>, 3> choices;
  for (const Axis axis : kAxes) {
    Direction toward;
    toward[axis] = gap[axis] < Fixed{} ? -Unit::one() : Unit::one();
    const bool is_level = length_left({toward}, gap) == Fixed{};
    for (const Tack& tack : {Tack{toward, is_level}, Tack{-toward, true}}) {
      if (is_open(tack)) {
        choices[tack.is_detour ? 2 : (last[axis] == Unit{} ? 0 : 1)].push_back(tack);
      }
    }
  }
  for (const std::vector<Tack>& equals : choices) {
    if (!equals.empty()) {
      return equals[random.pick(equals.size())];
    }
  }
  return {};
}

}  // namespace projsim
