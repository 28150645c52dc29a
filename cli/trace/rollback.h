// Puts a tick together from its rows. A game with rollback writes a tick several times, and only
// the last of those writes counts.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "cli/trace/trace.h"

namespace projsim {

class TickAssembler {
 public:
  /// `file` is what errors call the trace.
  explicit TickAssembler(const std::string& file) : file_(file) {}

  /// Starts a block: rows of the tick that are consecutive in the file.
  void start_block() { block_starts_.push_back(rows_.size()); }
  void add(TraceRow&& row) { rows_.push_back(std::move(row)); }

  /// Moves the rows that count into `tick`. If the tick was written again, this returns the index
  /// of the block in which its last write starts. Throws `FileError`.
  std::optional<std::size_t> finish(TraceTick& tick);

 private:
  /// A field's name, and its two values in rows that seem to be about the same entity.
  using Clash = std::tuple<std::string, RowValue, RowValue>;

  void sort_rows();
  std::optional<std::size_t> keep_last_write(Tick tick);
  std::size_t start_of_rewrite(std::size_t repeat);
  void refuse_distinct_entities(const TraceRow& first, const TraceRow& second, Tick tick);

  const std::string& file_;
  std::vector<TraceRow> rows_;
  std::vector<std::size_t> block_starts_;
  std::vector<TraceRow*> sorted_;
  const TraceRow* sorted_from_ = nullptr;  ///< Where `rows_` was when `sorted_` was filled.
  /// For inputs and for events, whether the file has ever written them after a tick's state.
  std::array<bool, 2> follows_state_{};
  std::vector<Clash> clashes_;  ///< Those of the tick `clash_tick_`.
  Tick clash_tick_;
};

}  // namespace projsim
