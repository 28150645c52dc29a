// A trace is read twice. The first pass splits it into runs, in each of which the ticks never fall.
// The second merges the runs. A file in order is one run, a rollback starts another, and a file
// that is sorted by entity has one for each entity.
#include "cli/trace/trace_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <queue>

#include "cli/trace/csv_rows.h"
#include "cli/trace/json_rows.h"
#include "cli/trace/rollback.h"
#include "cli/trace/trace_log.h"
#include "io/file/problem.h"
#include "io/file/text.h"

namespace projsim {
namespace {

constexpr std::size_t kReadBlock = 1 << 18;

/// A crash can leave zeros at the end of a file.
bool is_blank(std::string_view line) {
  return !line.starts_with('{') &&
         line.find_first_not_of(std::string_view(" \t\r\0", 4)) == std::string_view::npos;
}

FileError not_a_trace(const std::string& name, std::string_view start) {
  const auto error = [&](const char* message, const char* hint) {
    return FileError({.file = name, .message = message, .hint = hint});
  };
  if (is_lfs_pointer(start)) {
    return error("this file is only a Git LFS pointer", "git lfs pull fetches the file");
  }
  if (start.starts_with('[') && trim(start.substr(1)).starts_with('{')) {
    return error("this file is one JSON array, but a trace has one row to a line",
                 "convert it with jq -c '.[]'");
  }
  return error(
      R"(this is not a log, a trace in JSON lines, or CSV with a column "tick" or "frame")",
      "if it is CSV, name your column as in --columns tick=Step");
}

class RunMerger {
 public:
  RunMerger(PlainFile file, Columns columns)
      : file_(std::move(file)), columns_(std::move(columns)) {}

  /// Replaces `ticks` with the next few, which are none at the end.
  void read_batch(std::vector<TraceTick>& ticks) {
    if (runs_.empty()) {
      convert_to_json();
      find_runs();
    }
    constexpr std::size_t kFieldsInABatch = 1 << 14;
    spare_fields_.clear();
    for (TraceTick& tick : ticks) {
      for (TraceRow& row : tick.rows) {
        spare_fields_.push_back(std::move(row.fields));
      }
    }
    ticks.clear();
    for (std::size_t fields = 0; fields < kFieldsInABatch && !waiting_.empty();) {
      read_tick(ticks.emplace_back());
      for (const TraceRow& row : ticks.back().rows) {
        fields += row.fields.size() + 1;
      }
    }
  }

  TraceFacts facts() const {
    TraceFacts facts = facts_;
    facts.has_markers = assembler_.has_seen_a_marker();
    facts.columns_found = parser_.columns_found();
    return facts;
  }

 private:
  struct Cursor {
    LineReader lines;
    TraceRow row{};  ///< The run's next row.
  };

  struct Run {
    LineReader::Start start;
    std::unique_ptr<Cursor> cursor{};  ///< This exists only while the run is being merged.
  };

  auto reporting_line(const LineReader& lines, const auto& parse) {
    try {
      return parse();
    } catch (const BadRow& error) {
      throw FileError({.file = file_.name(),
                       .line = static_cast<std::size_t>(lines.start().line),
                       .message = error.what(),
                       .hint = error.hint});
    }
  }

  void convert_to_json() {
    constexpr std::size_t kSample = 1 << 16;
    const std::string head = decode_text(file_.head(kSample));
    const std::string_view start = trim(head);
    if (start.empty() || start.starts_with('{')) {
      return;
    }
    char last = 0;
    file_.read(file_.size() - 1, &last, 1);
    const bool is_csv = convert_csv_to_json(file_, columns_);
    is_unended_csv_ = is_csv && last != '\n';
    // A file whose later lines are JSON is read as that, so that the error names its first line.
    if (!is_csv && (start.starts_with('[') || head.find("\n{\"") == std::string::npos)) {
      throw not_a_trace(file_.name(), start);
    }
  }

  void find_runs() {
    end_ = file_.size();
    LineReader lines(file_, {}, end_, kReadBlock);
    LineReader::Start last_row;
    while (const std::optional<std::string_view> line = lines.next()) {
      if (lines.is_unended() && is_unclosed_object(*line)) {
        end_ = lines.start().offset;
        facts_.cut_line = lines.start().line;
        unfinished_from_ = leading_tick(*line).value_or(last_tick_);
      } else if (!is_blank(*line)) {
        const Tick tick = reporting_line(lines, [&] { return parser_.parse_tick(*line); });
        if (runs_.empty() || tick < last_tick_) {
          waiting_.emplace(tick, runs_.size());
          runs_.push_back({lines.start()});
          fall_ = runs_.size() > 1 ? std::max(fall_, (last_tick_ - tick).count) : 0;
        }
        last_tick_ = tick;
        highest_tick_ = std::max(highest_tick_, tick);
        last_row = lines.start();
      }
    }
    if (file_.is_cut_short() && !facts_.cut_line) {
      facts_.cut_line = lines.start().line + (lines.is_unended() ? 0 : 1);
      unfinished_from_ = last_tick_;
    }
    if (runs_.empty()) {
      throw FileError({.file = file_.name(),
                       .line = static_cast<std::size_t>(facts_.cut_line.value_or(0)),
                       .message = facts_.cut_line
                                      ? "the trace has no rows: the first row is only half written"
                                      : "the trace has no rows"});
    }
    // A writer flushes after each marker, so that is where the trace of a killed game ends.
    Cursor last{{file_, last_row, end_, kReadBlock}};
    if (advance(last) && last.row.is_marker()) {
      unfinished_from_ = std::min(unfinished_from_, last_tick_);
    }
  }

  /// Reads the run's next row, and returns its tick.
  std::optional<Tick> advance(Cursor& cursor) {
    while (const std::optional<std::string_view> line = cursor.lines.next()) {
      if (!is_blank(*line)) {
        cursor.row.line = cursor.lines.start().line;
        const Tick tick =
            reporting_line(cursor.lines, [&] { return parser_.parse(*line, cursor.row); });
        if (cursor.row.entity.empty()) {
          cursor.row.entity = kWorld;
        }
        return tick;
      }
    }
    return std::nullopt;
  }

  void read_block(std::size_t index, Tick tick) {
    Run& run = runs_[index];
    if (!run.cursor) {
      constexpr std::size_t kAllBuffers = 1 << 25;
      constexpr std::size_t kLeastBlock = 512;
      const std::uint64_t end = index + 1 < runs_.size() ? runs_[index + 1].start.offset : end_;
      run.cursor = std::make_unique<Cursor>(
          Cursor{{file_, run.start, end,
                  std::clamp(kAllBuffers / runs_.size(), kLeastBlock, kReadBlock)}});
      advance(*run.cursor);
    }
    assembler_.start_block();
    std::optional<Tick> next = tick;
    for (; next == tick; next = advance(*run.cursor)) {
      assembler_.add(std::exchange(run.cursor->row, {}));
      if (!spare_fields_.empty()) {
        run.cursor->row.fields = std::move(spare_fields_.back());
        spare_fields_.pop_back();
      }
    }
    if (next) {
      waiting_.emplace(*next, index);
    } else {
      run.cursor.reset();
    }
  }

  void read_tick(TraceTick& tick) {
    tick.tick = waiting_.top().first;
    std::size_t last_run = 0;
    while (!waiting_.empty() && waiting_.top().first == tick.tick) {
      last_run = waiting_.top().second;
      waiting_.pop();
      read_block(last_run, tick.tick);
    }
    const TickAssembler::Rewrite rewrite = assembler_.finish(tick);
    if (rewrite != TickAssembler::Rewrite::kNone) {
      ++facts_.rewritten_ticks;
      facts_.longest_rollback = fall_ + 1;
    }
    if (rewrite == TickAssembler::Rewrite::kInTheLastBlock && last_run + 1 == runs_.size() &&
        fall_ < kLongestRollback) {
      // The file ends in a rollback, so any later ticks are predictions that it has dropped.
      unfinished_from_ = std::min(unfinished_from_, last_tick_ + Tick{1});
    }
    tick.is_unfinished = tick.tick >= unfinished_from_;
    const std::int64_t ticks_left = (highest_tick_ - tick.tick).count;
    tick.doubts = {
        .ticks_left = ticks_left,
        .is_last_written = tick.tick == last_tick_,
        .may_be_cut = tick.tick == last_tick_ && is_unended_csv_,
        .may_be_predicted = ticks_left < std::min(facts_.longest_rollback, kLongestRollback),
        .is_rewritten = rewrite != TickAssembler::Rewrite::kNone};
  }

  using Waiting = std::pair<Tick, std::size_t>;  ///< A run's next tick, and the run's index.

  PlainFile file_;
  Columns columns_;
  JsonRowParser parser_{columns_};
  TickAssembler assembler_{file_.name()};
  /// The fields of rows that have been used, whose memory the next rows take over.
  std::vector<std::vector<TraceField>> spare_fields_;
  std::vector<Run> runs_;
  std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> waiting_;
  std::uint64_t end_ = 0;  ///< The end of the last whole row.
  Tick last_tick_;         ///< The tick of that row.
  std::int64_t fall_ = 0;  ///< The most that the tick falls from one row to the next.
  Tick highest_tick_{INT64_MIN};
  Tick unfinished_from_{INT64_MAX};
  bool is_unended_csv_ = false;
  TraceFacts facts_;
};

/// Parses the next batch of ticks on another thread, while the caller uses this one.
class TraceReader : public TraceSource {
 public:
  TraceReader(PlainFile file, const Columns& columns)
      : TraceSource(file.name()), merger_(std::move(file), columns) {
    read_ahead();
  }

  TraceTick* next() override {
    if (used_ == batch_.size() && reading_.valid()) {
      reading_.get();
      batch_.swap(next_batch_);
      used_ = 0;
      if (!batch_.empty()) {
        read_ahead();
      }
    }
    return used_ < batch_.size() ? &batch_[used_++] : nullptr;
  }

  TraceFacts facts() const override { return merger_.facts(); }

 private:
  void read_ahead() {
    // With both policies, a system that refuses a thread gets the work done on this one.
    reading_ = std::async(std::launch::async | std::launch::deferred,
                          [this] { merger_.read_batch(next_batch_); });
  }

  RunMerger merger_;
  std::vector<TraceTick> batch_;
  std::vector<TraceTick> next_batch_;
  std::size_t used_ = 0;
  std::future<void> reading_;  ///< This is last, since its destructor waits for the thread.
};

}  // namespace

std::unique_ptr<TraceSource> read_trace(PlainFile file, const Columns& columns) {
  return std::make_unique<TraceReader>(std::move(file), columns);
}

bool is_a_log(PlainFile& file) {
  constexpr std::size_t kHeadLength = 200;  // Damage, such as a merge marker, may come first.
  const std::string head = '\n' + decode_text(file.head(kHeadLength));
  return head.find('\n' + std::string(kLogMagic)) != std::string::npos ||
         head.find("projsim-recording") < kRecordingMagic.size();
}

std::unique_ptr<TraceSource> read_any_trace(PlainFile file, const Columns& columns) {
  return is_a_log(file) ? read_log_as_trace(file.head(), file.name())
                        : read_trace(std::move(file), columns);
}

std::vector<TraceFacts> facts_of(const std::vector<std::unique_ptr<TraceSource>>& sources) {
  std::vector<TraceFacts> facts;
  facts.reserve(sources.size());
  for (const auto& source : sources) {
    facts.push_back(source->facts());
  }
  return facts;
}

void require_columns_found(const Columns& columns, const std::vector<TraceFacts>& facts) {
  for (const Column& column : columns) {
    const auto has_it = [&](const TraceFacts& one) {
      return std::count(one.columns_found.begin(), one.columns_found.end(), column.header) > 0;
    };
    if (std::none_of(facts.begin(), facts.end(), has_it)) {
      throw std::runtime_error(fmt::format("--columns names {} for {}, but no row has it",
                                           quote(column.header), printable(column.name)));
    }
  }
}

}  // namespace projsim
