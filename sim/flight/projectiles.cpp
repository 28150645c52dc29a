#include "sim/flight/projectiles.h"

#include <projsim/math/words.h>

#include <algorithm>
#include <bit>
#include <numeric>

namespace projsim {

std::vector<std::size_t> Projectiles::in_order(const Scenario& scenario) const {
  std::vector<std::size_t> slots(size());
  std::iota(slots.begin(), slots.end(), std::size_t{0});
  std::sort(slots.begin(), slots.end(),
            [&](std::size_t a, std::size_t b) { return id(a, scenario) < id(b, scenario); });
  return slots;
}

// Slots are removed from the highest down, so that no removal moves one that is yet to go.
void Projectiles::remove_all(std::span<const std::size_t> slots) {
  std::vector<Word> marks(slots.empty() ? 0 : size() / kWordBits + 1);
  for (const std::size_t slot : slots) {
    marks[slot / kWordBits] |= Word{1} << (slot % kWordBits);
  }
  for (std::size_t word = marks.size(); word-- > 0;) {
    for (Word left = marks[word]; left != 0; left ^= std::bit_floor(left)) {
      remove(word * kWordBits + static_cast<std::size_t>(std::bit_width(left)) - 1);
    }
  }
}

}  // namespace projsim
