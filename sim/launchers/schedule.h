#pragma once

#include <projsim/scenario.h>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace projsim {

/// How many times a command runs up to and including `last_tick`.
std::int64_t runs_by(const Command& command, Tick last_tick);

bool runs_at(const Command& command, Tick tick);

/// The tick of a command's last run in `scenario`, if it has any. Far past every limit on time,
/// the answer is held rather than let overflow.
std::optional<Tick> last_run(const Command& command, const Scenario& scenario);

/// The commands still to come. It follows from the timeline and the tick, so it is not state.
class Schedule {
 public:
  /// `timeline` must outlast the schedule.
  Schedule(std::span<const Command> timeline, Tick from);

  std::optional<Tick> next_tick() const;

  /// The places in the timeline of the commands due at `tick`, in order, until the next call.
  /// Nothing may be due earlier.
  std::span<const std::uint32_t> take(Tick tick);

 private:
  struct Entry {
    Tick tick;
    std::uint32_t command = 0;
    std::uint32_t runs_left = 0;  ///< After this one.

    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  std::span<const Command> timeline_;
  std::vector<Entry> waiting_;    ///< Not yet run, the latest first.
  std::vector<Entry> repeating_;  ///< A heap, with the earliest at the front.
  std::vector<std::uint32_t> due_;
};

}  // namespace projsim
