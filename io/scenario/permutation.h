#pragma once

#include <cstddef>
#include <functional>
#include <numeric>
#include <vector>

namespace projsim {

/// The new place of each item of a list.
using Permutation = std::vector<std::size_t>;
using Permute = std::function<Permutation(std::size_t count)>;

inline Permutation same_order(std::size_t count) {
  Permutation places(count);
  std::iota(places.begin(), places.end(), std::size_t{0});
  return places;
}

}  // namespace projsim
