#include "cli/system/threads.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <memory>
#include <optional>

namespace projsim {
namespace {

struct Arena {
  explicit Arena(int threads)
      : limit(tbb::global_control::max_allowed_parallelism, static_cast<std::size_t>(threads)),
        arena(threads) {}

  tbb::global_control limit;  // Or it would stop at the number of cores.
  tbb::task_arena arena;
};

}  // namespace

ParallelFor thread_pool(std::size_t threads, std::size_t grain) {
  return [threads, grain, pool = std::make_shared<std::optional<Arena>>()](std::size_t count,
                                                                           const RangeTask& task) {
    if (threads == 1 || count <= grain) {
      task(0, count);
      return;
    }
    if (!pool->has_value()) {
      pool->emplace(threads == 0 ? tbb::info::default_concurrency()
                                 : static_cast<int>(std::min(threads, kMostThreads)));
    }
    pool->value().arena.execute([&] {
      using Range = tbb::blocked_range<std::size_t>;
      tbb::parallel_for(Range(0, count, grain),
                        [&](const Range& range) { task(range.begin(), range.end()); });
    });
  };
}

}  // namespace projsim
