// `projsim replay`: runs a recording's scenario again, and compares each tick with the recording.
#include <fmt/format.h>

#include "cli/console.h"
#include "cli/lockstep/lockstep.h"
#include "cli/lockstep/replayed_run.h"
#include "cli/option_values.h"
#include "cli/system/threads.h"
#include "io/file/text.h"
#include "io/log/header.h"

namespace projsim {
namespace {

class Replay : public Subcommand {
 public:
  About about() const override {
    return {"replay", "Run a recording again, and check that every tick matches what was recorded",
            "projsim run level.txtpb --format pb -o level.rec\n"
            "projsim replay level.rec\n"
            "projsim replay level.rec --tick 212"};
  }

  void declare(Options& options) override {
    options.required(
        {"RECORDING", "A recording made by a game or by run --format pb, or - for standard input"},
        path_);
    options.optional(
        {"--tick",
         "Stop after tick N, and print the state as JSON lines (default: replay to the end)", "N"},
        tick_);
    declare_threads(options, threads_);
    printer_.declare(options);
  }

  ExitCode run() override {
    const auto last_tick = optional_tick_option("--tick", tick_);
    const std::size_t threads = threads_option(threads_);
    const std::string name = input_name(path_);
    RecordedRun recorded(path_);
    const std::unique_ptr<ReplayedRun> here = replay_of(recorded, name, thread_pool(threads));

    const RunComparison comparison = compare_runs(recorded, *here, {.last_tick = last_tick});
    if (comparison.differs()) {
      report({{"FAIL " + printable(name), Tone::kBad}});
      report(describe_failure(comparison, recorded));
      return ExitCode::kDiffers;
    }
    require_not_cut_off(comparison, {name, name});
    if (last_tick) {
      Output output("-");
      here->write_state_at(*last_tick, output);
      output.commit();
    }
    report({{fmt::format("{}: {}", printable(name), describe_agreement(comparison)), Tone::kGood}});
    if (const std::string cause = here->runaway_cause(); !cause.empty()) {
      print_error("note: the run was stopped: " + printable(cause));
    }
    if (comparison.ends[0] && !recorded.reader().end()) {
      print_error(
          "note: the game did not finish this recording, so it ends at its last whole tick");
    }
    return ExitCode::kOk;
  }

 private:
  static Lines describe_failure(const RunComparison& comparison, const Playback& recorded) {
    Lines lines;
    if (const auto revision = recorded.header().revision; revision != kBehaviourRevision) {
      lines.push_back({describe_revisions(revision, kBehaviourRevision), Tone::kNotice});
    }
    append(lines, describe_divergence(comparison, {"recorded", "here"}));
    if (lacks_state(comparison)) {
      append(lines,
             describe_how_to_record(comparison.divergence->tick, "where it was made", "replay"));
    }
    return indented(lines);
  }

  /// With --tick, standard output holds the state, so the report goes to standard error.
  void report(const Lines& lines) const {
    if (tick_.empty()) {
      printer_.print(lines);
    } else {
      for (const Line& line : lines) {
        print_error(line.text);
      }
    }
  }

  std::string path_;
  std::string tick_;
  std::string threads_;
  ReportPrinter printer_;
};

}  // namespace

std::unique_ptr<Subcommand> make_replay() { return std::make_unique<Replay>(); }

}  // namespace projsim
