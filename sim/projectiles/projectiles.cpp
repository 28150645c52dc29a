#include "sim/projectiles/projectiles.h"

#include <algorithm>
#include <numeric>

namespace projsim {

std::vector<std::size_t> Projectiles::in_order(const Scenario& scenario) const {
  std::vector<std::size_t> slots(size());
  std::iota(slots.begin(), slots.end(), std::size_t{0});
  std::sort(slots.begin(), slots.end(),
            [&](std::size_t a, std::size_t b) { return id(a, scenario) < id(b, scenario); });
  return slots;
}

}  // namespace projsim
