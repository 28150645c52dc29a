#include "cli/system/threads.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <map>

namespace projsim {
namespace {

/// Arenas are kept, because TBB grows larger and slower with every arena that it has ever made.
tbb::task_arena& arena_of(std::size_t threads) {
  // By default TBB uses no more threads than there are cores.
  static const tbb::global_control kLimit(tbb::global_control::max_allowed_parallelism,
                                          kMaxThreads);
  thread_local std::map<std::size_t, tbb::task_arena> arenas;
  const int size = threads == 0 ? tbb::info::default_concurrency()
                                : static_cast<int>(std::min(threads, kMaxThreads));
  return arenas.try_emplace(threads, size).first->second;
}

}  // namespace

ParallelFor thread_pool(std::size_t threads, std::size_t grain) {
  return [threads, grain](std::size_t count, const RangeTask& task) {
    if (threads == 1 || count <= grain) {
      task(0, count);
      return;
    }
    arena_of(threads).execute([&] {
      using Range = tbb::blocked_range<std::size_t>;
      tbb::parallel_for(Range(0, count, grain),
                        [&](const Range& range) { task(range.begin(), range.end()); });
    });
  };
}

}  // namespace projsim
