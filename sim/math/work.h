// A rough count of the work that a run does, which stands in for a clock. No result depends on it.
#pragma once

#include <cstdint>
#include <utility>

namespace projsim {

/// What each costs, where a plain step costs 1.
enum class Work : std::uint8_t {
  kStep = 1,
  kCast = 4,      ///< A search of the world.
  kIndexing = 6,  ///< Of something that moves.
  kJourney = 8,   ///< A step that is not plain, or one that aiming tries.
  kRecord = 12,   ///< A tick's hash of an item, a timer or an effect.
  kShape = 16,    ///< An exact test against one.
  kTick = 20,
  kEvent = 30,
  kLineOfSight = 40,
  kAction = 80,  ///< A tick of one that is playing.
};

/// Counts this thread's work for as long as it lasts. What it counts, no outer one does.
class WorkMeter {
 public:
  WorkMeter() = default;
  WorkMeter(const WorkMeter&) = delete;
  WorkMeter& operator=(const WorkMeter&) = delete;
  ~WorkMeter() { count = outer_; }

  static void add(Work kind, std::uint64_t times = 1) {
    count += static_cast<std::uint64_t>(kind) * times;
  }

  /// Of the innermost.
  static std::uint64_t total() { return count; }

 private:
  static inline thread_local std::uint64_t count = 0;

  std::uint64_t outer_ = std::exchange(count, 0);
};

}  // namespace projsim
