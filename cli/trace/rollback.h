// Puts a tick together from its rows. A game with rollback writes a tick several times, and only
// the last of those writes counts. docs/reference/traces.md states the rules.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "cli/trace/trace.h"

namespace projsim {

class TickAssembler {
 public:
  /// Where the last write of a tick starts.
  enum class Rewrite : std::uint8_t { kNone, kInAnEarlierBlock, kInTheLastBlock };

  /// `file` is what errors call the trace.
  explicit TickAssembler(const std::string& file) : file_(file) {}

  /// Starts a block: rows of the tick that are consecutive in the file.
  void start_block();
  void add(TraceRow&& row);
  /// Moves the rows that count into `tick`. Throws `FileError`.
  Rewrite finish(TraceTick& tick);

  bool has_seen_a_marker() const { return has_seen_a_marker_; }

 private:
  /// A block, or a part of one that starts at a repeated marker.
  struct Part {
    std::size_t start = 0;
    bool is_marked = false;  ///< It has a marker before any state.
    bool has_state = false;
  };

  /// A field's name, and its two values in rows that seem to be about the same entity.
  using Clash = std::tuple<std::string, RowValue, RowValue>;

  void sort_rows();
  Rewrite keep_last_write();
  std::size_t last_write_in(const Part& part, std::size_t end);
  std::size_t start_of_rewrite(std::size_t repeat);
  bool looks_like_two_entities(const TraceRow& first, const TraceRow& second);
  bool only_one_entity_repeats(std::size_t start, std::size_t repeat, std::size_t end);
  [[noreturn]] void refuse_repeat(const TraceRow& first, const TraceRow& second) const;

  const std::string& file_;
  Tick tick_;
  std::vector<TraceRow> rows_;
  std::vector<Part> parts_;
  std::size_t last_block_start_ = 0;
  std::vector<TraceRow*> sorted_;
  const TraceRow* sorted_from_ = nullptr;  ///< Where `rows_` was when `sorted_` was filled.
  bool has_seen_a_marker_ = false;
  /// For inputs and for events, whether the file has ever written them after a tick's state.
  std::array<bool, 2> follows_state_{};

  // What has looked suspect in the latest ticks.
  std::vector<Clash> clashes_;
  Tick clash_tick_;
  std::vector<Tick> ticks_with_a_lone_repeat_;
};

}  // namespace projsim
