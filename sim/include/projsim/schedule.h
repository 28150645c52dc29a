#pragma once

#include <projsim/scenario.h>

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <utility>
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

inline std::uint32_t count_of(const FireCommand& fire, const Scenario& scenario) {
  return fire.count.value_or(scenario[fire.launcher].count);
}

class Numbering {
 public:
  /// `due` lists the tick's commands. Numbers that any of them asks for are kept for it.
  Numbering(const Scenario& scenario, std::span<const std::uint32_t> due);

  /// The first of a run of numbers, one for each of its projectiles.
  std::uint32_t next(const FireCommand& fire);

 private:
  const Scenario& scenario_;
  /// The last number of each run that is asked for, and its first.
  std::map<std::pair<LauncherId, std::uint64_t>, std::uint32_t> claimed_;
  std::map<LauncherId, std::uint32_t> last_given_;
};

/// A command that asks for a number which an earlier one has in the same tick.
struct NumberClash {
  std::uint32_t command = 0;
  Tick tick;
};

/// The first clash of each command that has one.
std::vector<NumberClash> find_number_clashes(const Scenario& scenario);

inline BodyOrLauncher subject_of(const Command::Action& command) {
  return std::visit(
      [](const auto& kind) -> BodyOrLauncher {
        if constexpr (requires { kind.subject; }) {
          return kind.subject;
        } else if constexpr (requires { kind.actor; }) {
          return kind.actor;
        } else {
          return kind.launcher;
        }
      },
      command);
}

/// The places in `given` of its commands, in the order in which they run. Bodies come first, so
/// that a shot leaves from where its owner has been put. A launcher that is being equipped comes
/// last, so that the one it replaces may act first. The rest goes by name, and then by arrival.
std::vector<std::size_t> running_order(std::span<const Command::Action> given,
                                       const Scenario& scenario);

}  // namespace projsim
