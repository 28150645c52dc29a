#pragma once

#include <cstddef>
#include <string>

namespace projsim {

struct Shard {
  std::size_t index = 0;  ///< From 0.
  std::size_t count = 1;

  /// Dealing the sorted suite out in turn keeps shards within one scenario of each other.
  bool has(std::size_t place) const { return place % count == index; }
};

/// From "K/N" if that is given; or else from Bazel's environment, or a Slurm job array's. Tells
/// Bazel that sharding is understood. Throws `std::runtime_error`.
Shard choose_shard(const std::string& option);

}  // namespace projsim
