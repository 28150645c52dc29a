#include "cli/golden/runner.h"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include "cli/console.h"

namespace projsim {
namespace {

/// Threads that judge cases in order, and stay only so far ahead of the one who takes them, since
/// a verdict may hold a whole log.
class Workers {
 public:
  Workers(const std::vector<Case>& cases, const JudgeOptions& options, std::size_t jobs)
      : cases_(cases), options_(options), lead_(64 * jobs) {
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
      started_ = cases_.size();
    }
    room_.notify_all();
    for (std::thread& thread : threads_) {
      thread.join();
    }
  }

  /// The next in order.
  Verdict take(Progress& progress) {
    std::unique_lock lock(mutex_);
    do {
      progress.show(taken_ + ready_.size());
    } while (!arrival_.wait_for(lock, std::chrono::milliseconds(100),
                                [&] { return ready_.contains(taken_); }));
    room_.notify_one();
    return std::move(ready_.extract(taken_++).mapped());
  }

 private:
  void work() {
    std::unique_lock lock(mutex_);
    while (true) {
      room_.wait(lock, [&] { return started_ == cases_.size() || started_ < taken_ + lead_; });
      if (started_ == cases_.size()) {
        room_.notify_all();
        return;
      }
      const std::size_t index = started_++;
      lock.unlock();
      Verdict verdict = judge(cases_[index], options_);
      lock.lock();
      ready_.emplace(index, std::move(verdict));
      arrival_.notify_one();
    }
  }

  const std::vector<Case>& cases_;
  const JudgeOptions& options_;
  const std::size_t lead_;
  std::mutex mutex_;
  std::condition_variable room_;
  std::condition_variable arrival_;
  std::size_t started_ = 0;
  std::size_t taken_ = 0;
  std::map<std::size_t, Verdict> ready_;
  std::vector<std::thread> threads_;
};

}  // namespace

void judge_all(const std::vector<Case>& cases, const JudgeOptions& options, std::size_t jobs,
               const TakeVerdict& take) {
  constexpr std::size_t kMostThreads = 256;
  Workers workers(cases, options, std::min({jobs, cases.size(), kMostThreads}));
  Progress progress(cases.size());
  std::set<std::string> warned;  // A library's warning would come with each scenario that uses it.
  for (const Case& subject : cases) {
    Verdict verdict = workers.take(progress);
    if (verdict.kind > Verdict::Kind::kLibrary || !verdict.unmet.empty() ||
        !verdict.problems.empty()) {
      progress.erase();
    }
    for (const Problem& problem : verdict.problems) {
      if (verdict.kind != Verdict::Kind::kBadScenario && warned.insert(to_string(problem)).second) {
        print_problems({problem});
      }
    }
    if (!take(subject, verdict)) {
      return;
    }
  }
}

}  // namespace projsim
