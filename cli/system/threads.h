// Parallel work: loops within a step, and jobs whose results stay in order.
#pragma once

#include <fmt/format.h>
#include <projsim/simulation.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <future>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "cli/console.h"

namespace projsim {

/// No more threads than this are used, however many are asked for.
inline constexpr std::size_t kMaxThreads = 256;

/// Returns a loop that runs on up to `threads` threads, or on one for each core if that is 0. A
/// loop of at most `grain` items stays on the calling thread: stepping 1,024 projectiles takes less
/// time than waking another thread does.
ParallelFor thread_pool(std::size_t threads, std::size_t grain = 1024);

/// Runs `job(0)` to `job(count - 1)` on `threads` threads, and hands out the results in that order.
/// Results may be large, so at most 64 for each thread wait to be taken. This does not use TBB,
/// which aborts the program if the system refuses it a thread.
template <class Result>
class OrderedJobs {
 public:
  OrderedJobs(std::size_t count, std::size_t threads, std::function<Result(std::size_t)> job)
      : count_(count), job_(std::move(job)), window_(64 * threads) {
    try {
      while (threads_.size() < std::min({threads, count, kMaxThreads})) {
        threads_.emplace_back([this] { work(); });
      }
    } catch (const std::system_error&) {
      if (threads_.empty()) {  // Fewer threads than were asked for are only slower.
        throw;
      }
    }
  }

  /// Skips the jobs that have not started, and waits for those that have.
  ~OrderedJobs() {
    {
      const std::scoped_lock lock(mutex_);
      started_ = count_;
    }
    has_room_.notify_all();
    for (std::thread& thread : threads_) {
      thread.join();
    }
  }

  /// Waits for the next result, and meanwhile shows "3 of 8" and then `unit` in `progress`. Throws
  /// whatever that job threw.
  Result take(Progress& progress, std::string_view unit = {}) {
    std::unique_lock lock(mutex_);
    do {
      progress.show(fmt::format("{} of {}{}", taken_ + results_.size(), count_, unit));
    } while (!has_result_.wait_for(lock, std::chrono::milliseconds(100),
                                   [&] { return results_.contains(taken_); }));
    has_room_.notify_one();
    return results_.extract(taken_++).mapped().get();
  }

 private:
  void work() {
    std::unique_lock lock(mutex_);
    while (true) {
      has_room_.wait(lock, [&] { return started_ == count_ || started_ < taken_ + window_; });
      if (started_ == count_) {
        has_room_.notify_all();
        return;
      }
      const std::size_t index = started_++;
      lock.unlock();
      std::packaged_task<Result(std::size_t)> task(std::cref(job_));
      task(index);
      lock.lock();
      results_.emplace(index, task.get_future());
      has_result_.notify_one();
    }
  }

  const std::size_t count_;
  const std::function<Result(std::size_t)> job_;
  const std::size_t window_;
  std::mutex mutex_;
  std::condition_variable has_room_;
  std::condition_variable has_result_;
  std::size_t started_ = 0;
  std::size_t taken_ = 0;
  std::map<std::size_t, std::future<Result>> results_;
  std::vector<std::thread> threads_;
};

}  // namespace projsim
