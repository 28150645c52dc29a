#include "cli/shrink/input_shrinker.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/console.h"
#include "cli/diff/log_diff.h"
#include "cli/expectations.h"
#include "cli/external/game.h"
#include "cli/external/other_game.h"
#include "cli/scenario_input.h"
#include "cli/shrink/shrinker.h"
#include "cli/trace/plain_file.h"
#include "io/file/output.h"
#include "io/file/text.h"
#include "io/message/format.h"

namespace projsim {
namespace {

class InputShrinker {
 public:
  InputShrinker(const LoadedScenario& loaded, const InputShrinkOptions& options)
      : loaded_(loaded), options_(options) {
    const ExternalRun& run = *loaded.external;
    if (!run.inputs) {
      throw FileError(
          {.file = name_, .message = "the scenario has no inputs, so there is nothing to shrink"});
    }
    parse(loaded.inlined, Format::kBinary, scenario_);
    const bool is_gzipped = extension_of(run.inputs_path) == ".gz";
    extension_ = extension_of(is_gzipped ? run.inputs_path.stem() : run.inputs_path);
    const ScratchFolder folder;
    split_rows(PlainFile(write_scratch_file(folder.path() / "inputs", *run.inputs),
                         to_string(run.inputs_path))
                   .head());
    if (!is_standard_stream(options.output)) {
      refuse_to_overwrite({run.inputs_path}, inputs_beside(options.output));
      refuse_to_overwrite({project_}, options.output);
      refuse_to_replace_other_inputs();
    }
  }

  void run() {
    result_ = test(rows_);
    if (!result_.is_broken) {
      throw std::runtime_error("there is nothing to shrink: " + result_.description);
    }
    print_error(fmt::format("{}; {}", counted(rows_.size(), "input"), result_.description));
    save();
    // Removing one row can make another needless, so the passes repeat until none is removed.
    for (std::size_t before = SIZE_MAX; rows_.size() < before;) {
      before = rows_.size();
      remove_chunks(static_cast<int>(rows_.size()),
                    [&](int first, int count) { return try_without(first, count); });
    }
    if (is_standard_stream(options_.output)) {
      print(serialize(with_inline_inputs(rows_), Format::kText));
    }
    print_error(fmt::format("{}: {} after {}; {}", printable(to_string(options_.output)),
                            counted(rows_.size(), "input"), counted(tests_, "test"),
                            result_.description));
    if (!is_standard_stream(options_.output)) {
      print_error("  the inputs are in " + printable(to_string(inputs_beside(options_.output))));
    }
  }

 private:
  using Rows = std::vector<std::string>;

  /// The user names only the scenario, so a file beside it is replaced only if it is that one's
  /// own.
  void refuse_to_replace_other_inputs() const {
    const Path inputs = inputs_beside(options_.output);
    if (std::filesystem::exists(inputs) &&
        (!std::filesystem::exists(options_.output) ||
         read_file(options_.output).find(to_string(inputs.filename())) == std::string::npos)) {
      throw FileError({.file = to_string(inputs),
                       .message = "the shrunk inputs would overwrite this file",
                       .hint = "choose another name for the output"});
    }
  }

  /// Each line is a row, except for the header of CSV, which is the first that names the tick.
  void split_rows(const std::string& bytes) {
    const std::string text = decode_text(bytes);
    for (std::string_view rest = text; !rest.empty();) {
      if (const std::string_view line = take_line(rest); !trim(line).empty()) {
        rows_.push_back(std::string(line) + '\n');
      }
    }
    if (rows_.empty() || trim(rows_[0]).starts_with('{')) {
      return;
    }
    const auto names_the_tick = [](const std::string& row) {
      return matches_pattern("*tick*", lower_case(row)) ||
             matches_pattern("*frame*", lower_case(row));
    };
    const auto header = std::find_if(rows_.begin(), rows_.end(), names_the_tick);
    const auto body = (header != rows_.end() ? header : rows_.begin()) + 1;
    header_ = fmt::format("{}", fmt::join(rows_.begin(), body, ""));
    rows_.erase(rows_.begin(), body);
  }

  std::string text_of(const Rows& rows) const {
    return fmt::format("{}{}", header_, fmt::join(rows, ""));
  }

  Path inputs_beside(Path scenario) const {
    return scenario.replace_extension(".inputs" + extension_);
  }

  v1::Scenario with_inline_inputs(const Rows& rows) const {
    v1::Scenario scenario = scenario_;
    scenario.mutable_external()->set_inputs("inputs" + extension_);
    scenario.mutable_external()->set_inputs_content(text_of(rows));
    return scenario;
  }

  void write_scenario(const Path& path, const Rows& rows, const auto& write) const {
    v1::Scenario scenario = scenario_;
    scenario.mutable_external()->clear_inputs_content();
    scenario.mutable_external()->set_inputs(to_string(inputs_beside(path).filename()));
    write(inputs_beside(path), text_of(rows));
    write(path, serialize(scenario, format_named_by(path).value_or(Format::kText)));
  }

  /// The files always hold the best inputs so far, so that Ctrl-C loses little.
  void save() const {
    if (!is_standard_stream(options_.output)) {
      write_scenario(options_.output, rows_, write_file);
    }
  }

  bool try_without(int first, int count) {
    Rows rest = rows_;
    rest.erase(rest.begin() + first, rest.begin() + first + count);
    try {
      OracleResult result = test(rest);
      if (!result.is_broken) {
        return false;
      }
      result_ = std::move(result);
    } catch (const FileError&) {
      return false;  // The game fails on these inputs, which is another break.
    }
    rows_ = std::move(rest);
    save();
    if (2 * rows_.size() <= reported_) {
      reported_ = rows_.size();
      print_error(
          fmt::format("  {} after {}", counted(rows_.size(), "input"), counted(tests_, "test")));
    }
    return true;
  }

  OracleResult test(const Rows& rows) {
    ++tests_;
    if (!options_.test.empty()) {
      const ScratchFolder folder;
      const Path file = folder.path() / "candidate.txtpb";
      write_scenario(file, rows, write_scratch_file);
      return test_by_command(options_.test, file);
    }
    ExternalRun run = *loaded_.external;
    run.inputs_path = "inputs" + extension_;
    run.inputs = text_of(rows);
    run.inputs_are_inline = true;
    return options_.against.empty() ? test_expectation(run) : test_against_other(run, rows);
  }

  OracleResult test_expectation(const ExternalRun& run) {
    ExpectationCheck check(loaded_);
    run_game(engine_, run, name_, [&](const TraceTick& tick) { check.on_trace_tick(tick); });
    for (const Problem& failure : check.failures()) {
      const std::string place = failure.place() + failure.field;
      if (place == wanted_.value_or(place)) {
        wanted_ = place;
        return {.is_broken = true, .description = failure.message};
      }
    }
    return {
        .description =
            "every expectation holds; to shrink another kind of failure, give --against or --test"};
  }

  /// The same field must still be among the first to differ. Its entity need not be the same, since
  /// removing an input may renumber entities.
  OracleResult test_against_other(const ExternalRun& run, const Rows& rows) {
    const std::string& other = options_.against;
    const std::optional<Engine> engine = find_other_engine(other, project_);
    FieldRules rules = engine_.rules();
    const Difference diff = compare_log_files(
        {run_game(engine_, run, name_).log, "this run"},
        {engine ? run_game(*engine, run, name_).log
                : log_from_other_projsim(other, "-",
                                         serialize(with_inline_inputs(rows), Format::kBinary)),
         other},
        rules);
    for (const TraceChange& change : diff.trace->first) {
      const std::string place = change.event + ' ' + change.row.field;
      if (place == wanted_.value_or(place)) {
        wanted_ = place;
        return {true, change.row.tick,
                fmt::format("it diverges at tick {}: {}, {}", change.row.tick.count,
                            printable(change.row.entity), printable(change.row.field))};
      }
    }
    return {.description = "every tick agrees with the other engine"};
  }

  const LoadedScenario& loaded_;
  const InputShrinkOptions& options_;
  std::string name_ = input_name(options_.scenario);
  Path project_ = project_file_for(options_.scenario);
  Engine engine_ = engine_for(*loaded_.external, project_);
  v1::Scenario scenario_;
  std::string extension_;  ///< That of the inputs, without any ".gz".
  std::string header_;
  Rows rows_;  ///< The fewest so far that show the break.
  OracleResult result_;
  std::optional<std::string> wanted_;  ///< Tells the break of the whole inputs from any other.
  std::size_t tests_ = 0;
  std::size_t reported_ = SIZE_MAX;
};

}  // namespace

void shrink_inputs(const LoadedScenario& loaded, const InputShrinkOptions& options) {
  InputShrinker(loaded, options).run();
}

}  // namespace projsim
