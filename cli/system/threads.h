#pragma once

#include <projsim/simulation.h>

#include <cstddef>

namespace projsim {

/// However many are asked for.
inline constexpr std::size_t kMostThreads = 256;

/// Fewer projectiles than this are stepped sooner than another thread can wake.
inline constexpr std::size_t kLeastPerThread = 1024;

/// Shares work among up to `threads` threads, or one for each core if that is 0. They start when
/// there is first more than `grain` to do.
ParallelFor thread_pool(std::size_t threads, std::size_t grain = kLeastPerThread);

}  // namespace projsim
