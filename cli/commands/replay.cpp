#include <fmt/format.h>

#include "cli/console.h"
#include "cli/divergence/local_run.h"
#include "cli/divergence/recorded_run.h"
#include "cli/divergence/report.h"
#include "cli/option_values.h"
#include "cli/system/threads.h"
#include "cli/terminal.h"
#include "io/file/text.h"
#include "io/log/corrections.h"

namespace projsim {
namespace {

constexpr Sides kSides{"recorded", "here"};

/// A game may record the tick in which its actions run away, so here that is an end and no error.
class ReplayedRun : public LocalRun {
 public:
  using LocalRun::LocalRun;

  bool has_run_away() { return simulation().status() == Status::kRunaway; }

  std::optional<Tick> next_tick() override {
    return has_run_away() ? std::nullopt : LocalRun::next_tick();
  }
};

class Replay : public Subcommand {
 public:
  About about() const override {
    return {"replay", "Run a recording again, and check each tick against it",
            "projsim run level.txtpb --format pb -o level.rec\n"
            "projsim replay level.rec\n"
            "projsim replay level.rec --tick 212"};
  }

  void declare(Options& options) override {
    options.required({"RECORDING", "What run --format pb wrote, or - for standard input"}, path_);
    options.optional({"--tick", "Stop after this tick, and print the state as JSON lines", "N"},
                     tick_);
    declare_threads(options, threads_);
    painter_.declare(options);
  }

  ExitCode run() override {
    const auto last_tick =
        tick_.empty() ? std::nullopt : std::optional(tick_option("--tick", tick_));
    const std::size_t threads = threads_option(threads_);
    const std::string name = input_name(path_);
    RecordedRun recorded(path_);
    ReplayedRun here(load_inlined(recorded.scenario(), name), name);
    here.simulation().use_threads(thread_pool(threads));

    const Comparison comparison = compare_runs(recorded, here, {.last_tick = last_tick});
    if (comparison.differs()) {
      report(tell_failure(comparison, recorded));
      return ExitCode::kDiffers;
    }
    require_whole(comparison, {name, name});
    if (last_tick) {
      Output output("-");
      here.write_state_at(*last_tick, output);
      output.commit();
    }
    report({{fmt::format("{}: {}", printable(name), tell_agreement(comparison)), Tone::kGood}});
    if (here.has_run_away()) {
      print_error("note: the run was stopped: " + printable(here.simulation().unfinished()));
    }
    return ExitCode::kOk;
  }

 private:
  Lines tell_failure(const Comparison& comparison, const Playback& recorded) const {
    Lines lines;
    if (const auto revision = recorded.header().revision; revision != kBehaviourRevision) {
      lines.push_back({tell_revisions(revision, kBehaviourRevision), Tone::kNotice});
    }
    append(lines, tell_divergence(comparison, kSides));
    if (lacks_state(comparison)) {
      append(lines, tell_how_to_record(comparison.divergence->tick, "where it was made", "replay"));
    }
    lines = indented(lines);
    lines.insert(lines.begin(), {"FAIL " + printable(input_name(path_)), Tone::kBad});
    return lines;
  }

  /// Standard output is for the state, if that is asked for.
  void report(const Lines& lines) const {
    if (tick_.empty()) {
      painter_.print(lines);
    } else {
      print_error(trim(plain_text(lines)));
    }
  }

  std::string path_;
  std::string tick_;
  std::string threads_;
  Painter painter_;
};

}  // namespace

std::unique_ptr<Subcommand> make_replay() { return std::make_unique<Replay>(); }

}  // namespace projsim
