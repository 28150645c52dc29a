// Parallel work on TBB's threads: loops within a step, and jobs whose results stay in order.
#pragma once

#include <projsim/simulation.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <utility>

#include "cli/console.h"

namespace projsim {

/// No more threads than this are used, however many are asked for.
inline constexpr std::size_t kMostThreads = 256;

/// Returns a loop that runs on up to `threads` threads, or on one for each core if that is 0. A
/// loop of at most `grain` items stays on the calling thread: stepping 1,024 projectiles takes less
/// time than waking another thread does.
ParallelFor thread_pool(std::size_t threads, std::size_t grain = 1024);

/// Queues `task` for a pool of `threads` threads, which the calling thread is not one of.
void run_in_background(std::size_t threads, std::function<void()> task);

/// Runs `job(0)` to `job(count - 1)` on `threads` threads, and hands out the results in that order.
/// Results may be large, so at most 64 for each thread wait to be taken.
template <class Result>
class Workers {
 public:
  Workers(std::size_t count, std::size_t threads, std::function<Result(std::size_t)> job)
      : count_(count), threads_(std::min(threads, kMostThreads)), job_(std::move(job)) {}

  /// Skips the jobs that have not started, and waits for those that have.
  ~Workers() {
    is_cancelled_ = true;
    for (const std::future<Result>& result : results_) {
      result.wait();
    }
  }

  /// Waits for the next result, and updates `progress` meanwhile. Throws whatever that job threw.
  Result take(Progress& progress) {
    for (; queued_ < count_ && results_.size() < 64 * threads_; ++queued_) {
      const auto task = std::make_shared<std::packaged_task<Result()>>([this, index = queued_] {
        Result result = is_cancelled_ ? Result() : job_(index);
        ++finished_;
        return result;
      });
      run_in_background(threads_, [task] { (*task)(); });
      results_.push_back(task->get_future());
    }
    do {
      progress.show_count(finished_);
    } while (results_.front().wait_for(std::chrono::milliseconds(100)) !=
             std::future_status::ready);
    std::future<Result> next = std::move(results_.front());
    results_.pop_front();
    return next.get();
  }

 private:
  std::size_t count_;
  std::size_t threads_;
  std::function<Result(std::size_t)> job_;
  std::size_t queued_ = 0;
  std::atomic<std::size_t> finished_ = 0;
  std::atomic<bool> is_cancelled_ = false;
  std::deque<std::future<Result>> results_;
};

}  // namespace projsim
