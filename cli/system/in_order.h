#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <future>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "cli/system/threads.h"
#include "cli/terminal.h"

namespace projsim {

/// Threads that do numbered jobs in order, and stay only so far ahead of the one who takes the
/// results, since those may be large.
template <class Result>
class Workers {
 public:
  Workers(std::size_t count, std::size_t threads, std::function<Result(std::size_t)> job)
      : count_(count), job_(std::move(job)), lead_(64 * threads) {
    const std::size_t jobs = std::min({threads, count, kMostThreads});
    threads_.reserve(jobs);
    try {
      while (threads_.size() < jobs) {
        threads_.emplace_back([this] { work(); });
      }
    } catch (const std::system_error&) {
      if (threads_.empty()) {  // With any at all, it is only slower.
        throw;
      }
    }
  }
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  ~Workers() {
    {
      const std::scoped_lock lock(mutex_);
      started_ = count_;
    }
    room_.notify_all();
    for (std::thread& thread : threads_) {
      thread.join();
    }
  }

  /// The next in order. It throws what that job threw.
  Result take(Progress& progress) {
    std::unique_lock lock(mutex_);
    do {
      progress.show_count(taken_ + ready_.size());
    } while (!arrival_.wait_for(lock, std::chrono::milliseconds(100),
                                [&] { return ready_.contains(taken_); }));
    room_.notify_one();
    return ready_.extract(taken_++).mapped().get();
  }

 private:
  void work() {
    std::unique_lock lock(mutex_);
    while (true) {
      room_.wait(lock, [&] { return started_ == count_ || started_ < taken_ + lead_; });
      if (started_ == count_) {
        room_.notify_all();
        return;
      }
      const std::size_t index = started_++;
      lock.unlock();
      std::packaged_task<Result(std::size_t)> task(std::cref(job_));
      task(index);
      lock.lock();
      ready_.emplace(index, task.get_future());
      arrival_.notify_one();
    }
  }

  const std::size_t count_;
  const std::function<Result(std::size_t)> job_;
  const std::size_t lead_;
  std::mutex mutex_;
  std::condition_variable room_;
  std::condition_variable arrival_;
  std::size_t started_ = 0;
  std::size_t taken_ = 0;
  std::map<std::size_t, std::future<Result>> ready_;
  std::vector<std::thread> threads_;
};

}  // namespace projsim
