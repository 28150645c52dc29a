// A run's totals by launcher and by target, and the summary log, which holds those totals in place
// of the events. A summary takes a few kilobytes and has the same digest as the full log.
#pragma once

#include <projsim/events.h>

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/log/sinks.h"

namespace projsim {

struct Moment {
  Tick tick;
  Fixed time;

  friend bool operator==(const Moment&, const Moment&) = default;
};

/// What one launcher did, or what was done to one target.
struct Totals {
  std::int64_t shots = 0;
  std::int64_t impacts = 0;
  std::int64_t hits = 0;
  std::int64_t kills = 0;
  Fixed damage{};                     ///< The sum stops at the largest `Fixed`.
  std::optional<Moment> first_hit{};  ///< Only a target has this and `killed`.
  std::optional<Moment> killed{};

  /// Adds the counts and the damage, and leaves the moments alone.
  void add(const Totals& other);
  /// Returns the seconds from the first hit to the kill.
  std::optional<Fixed> time_to_kill() const;

  friend bool operator==(const Totals&, const Totals&) = default;
};

/// The totals of a whole run. Names are spelled as they are in the text log.
struct Tally {
  using ByName = std::map<std::string, Totals, std::less<>>;

  /// The name of the entry for everything that a summary does not list. No real name is spelled so.
  static constexpr std::string_view kOthers = "*";

  ByName launchers;
  ByName targets;

  /// Returns whether events with this name add to any total.
  static bool counts(std::string_view event);
  /// `target` is empty for an event that has none.
  void add(std::string_view event, Moment when, std::string_view launcher, std::string_view target,
           Fixed damage);
  void add(const Event& event);

  friend bool operator==(const Tally&, const Tally&) = default;
};

class SummaryWriter : public Sink {
 public:
  SummaryWriter(Output& output, const Fingerprints& inputs);
  void on_tick(const TickReport& report, const Simulation& simulation) override;
  void on_end(const Simulation& simulation) override;

 private:
  Output& output_;
  Tally tally_;
  std::vector<StateSpan> spans_;
};

/// Keeps at most 24 launchers and 24 targets, those with hits first, and sums the others.
Tally shortened(Tally tally);

/// Merges spans into spans of `width` ticks, which must be a multiple of their own width. Hashes
/// are summed, so the result can be merged again.
std::vector<StateSpan> widened(const std::vector<StateSpan>& spans, std::int64_t width);

/// Adds the rest of a summary's `total` line to `tally`. Returns false if the line is invalid.
bool read_total(std::string_view line, Tally& tally);

}  // namespace projsim
