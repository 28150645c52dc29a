// `projsim run` runs a scenario, writes its log, and checks its expectations.
#include <fmt/format.h>

#include "cli/console.h"
#include "cli/expectations.h"
#include "cli/external/game.h"
#include "cli/golden/verdict.h"
#include "cli/option_values.h"
#include "cli/play.h"
#include "cli/scenario_input.h"
#include "cli/trace/trace_log.h"
#include "cli/unreachable_shots.h"
#include "io/file/platform.h"
#include "io/file/text.h"
#include "io/log/recording.h"

namespace projsim {
namespace {

struct SplashCounter : Sink {
  void on_tick(const TickReport& report, const Simulation& /*simulation*/) override {
    for (const Event& event : report.events) {
      count += std::holds_alternative<events::Splash>(event.details) ? 1U : 0U;
    }
  }

  std::size_t count = 0;
};

std::string describe_run(const RunSummary& summary, std::size_t splashes) {
  return fmt::format(
      "{}, {}{}, {}; {} {}{}", counted(summary.shots, "shot"), counted(summary.hits, "hit"),
      splashes == 0 ? "" : ", " + counted(splashes, "splash hit"), counted(summary.kills, "kill"),
      summary.stopped ? "stopped by max_ticks after" : "complete at",
      moment(summary.last_tick, summary.time),
      summary.in_flight == 0 ? "" : fmt::format(" with {} in flight", summary.in_flight));
}

class Run : public Subcommand {
 public:
  About about() const override {
    return {"run", "Run a scenario to completion, and print its log",
            "projsim run scenarios/showcase.txtpb\n"
            "projsim run level.pb --format jsonl -o events.jsonl\n"
            "projsim run level.pb --digest --golden golden/level.log\n"
            "projsim run level.pb --digest --profile"};
  }

  void declare(Options& options) override {
    input_.declare(options);
    options.choice({"--format",
                    "Write a log in the golden format (text, the default), events as JSON lines "
                    "(jsonl), or a recording (pb)"},
                   format_, {"text", "jsonl", "pb"});
    options.choice({"--detail",
                    "Whether the text log lists every event or only totals (default: the "
                    "scenario's golden_detail)"},
                   detail_, {"full", "summary"});
    options.flag(
        {"--digest", "Print only the run's digest, a checksum of all its events and state"},
        digest_only_);
    options.optional(
        {"--golden", "Compare the run with the golden log LOG, and exit with 1 if they differ",
         "LOG"},
        golden_);
    declare_threads(options, threads_);
    options.optional(
        {"--state-ticks",
         "With --format pb, also record the full state of ticks A to B, for projsim bisect", "A:B"},
        state_ticks_);
    options.flag({"--profile",
                  "Print the time spent in each stage of the simulation, summed over threads, on "
                  "standard error"},
                 profiles_);
    options.exclusive("--digest", "--format");
  }

  ExitCode run() override {
    const bool writes_text = format_ == "text" && !digest_only_;
    if (!detail_.empty() && !writes_text && golden_.empty()) {
      throw std::runtime_error("--detail is only for the text log");
    }
    if (format_ == "pb" && is_standard_stream(input_.output) && is_terminal(stdout)) {
      throw std::runtime_error("a recording is binary, so write it to a file with -o");
    }
    if (!state_ticks_.empty() && format_ != "pb") {
      throw std::runtime_error("--state-ticks is only for a recording, so give --format pb too");
    }
    const std::optional<TickRange> state_ticks = tick_range_option("--state-ticks", state_ticks_);
    const std::size_t threads = threads_option(threads_);
    const auto start = std::chrono::steady_clock::now();
    LoadedScenario loaded =
        input_.load({.with_fingerprints = writes_text || format_ == "pb" || !golden_.empty(),
                     .with_inlined = format_ == "pb",
                     .allows_external = format_ != "pb" && detail_ != "summary"});
    profile_.load = std::chrono::steady_clock::now() - start;
    if (profiles_ && loaded.external) {
      throw std::runtime_error(
          "--profile times projsim's own simulator, and this scenario runs a game");
    }
    if (!detail_.empty()) {
      loaded.golden_detail = detail_ == "full" ? Detail::kFull : Detail::kSummary;
    }
    refuse_to_overwrite({golden_}, input_.output);
    Output output(input_.output);
    Verdict verdict = loaded.external ? play_game(loaded, output)
                                      : simulate(loaded, output, state_ticks, threads);
    if (!golden_.empty()) {
      compare_with_golden(golden_, {}, verdict);
    }
    if (const Lines report = verdict.report(); !report.empty()) {
      print_error(trim(fmt::format("{} {}\n{}", label_for(verdict.exit_code()),
                                   printable(input_.name()), plain_text(indented(report)))));
    }
    return verdict.exit_code();
  }

 private:
  Verdict play_game(const LoadedScenario& loaded, Output& output) const {
    const Engine engine = engine_for(*loaded.external, project_file_for(input_.path));
    ExpectationCheck expectations(loaded);
    GameRun run = run_game(engine, *loaded.external, input_.name(),
                           [&](const TraceTick& tick) { expectations.on_trace_tick(tick); });
    if (format_ == "jsonl") {
      const auto source = read_log_as_trace(run.log, input_.name());
      while (const TraceTick* tick = source->next()) {
        for (const TraceRow& row : tick->rows) {
          append_json_row(output.buffer(), tick->tick, row);
        }
        output.flush_if_full();
      }
    } else {
      output.buffer() = run.log;
    }
    finish(output, run.digest,
           fmt::format("{}, {}", counted(run.ticks, "tick"), counted(run.events, "event")));
    return {.unmet = expectations.failures(),
            .log = std::move(run.log),
            .engine = engine,
            .game_output = std::move(run.output)};
  }

  Verdict simulate(LoadedScenario& loaded, Output& output, std::optional<TickRange> state_ticks,
                   std::size_t threads) {
    ExpectationCheck expectations(loaded);
    const std::unique_ptr<Sink> writer = make_writer(output, loaded, state_ticks);
    GoldenLogBuffer golden_log(loaded, input_.name());
    RunProgress progress(digest_only_ ? Path() : Path(input_.output));
    UnreachableShots unreachable;
    SplashCounter splashes;
    const std::vector<Sink*> sinks{&progress,    &expectations,
                                   &unreachable, &splashes,
                                   writer.get(), golden_.empty() ? nullptr : &golden_log};

    RunProfile* profile = profiles_ ? &profile_ : nullptr;
    RunSummary summary;
    try {
      summary = play(std::move(loaded.scenario), input_.name(), sinks, threads, profile);
    } catch (const FileError&) {
      print_profile();  // It may show why the run passed its limit.
      throw;
    }
    finish(output, summary.digest, describe_run(summary, splashes.count));
    print_profile();
    if (!unreachable.first().empty()) {
      print_error("projsim: warning: " + unreachable.first());
    }
    if (state_ticks && state_ticks->first > summary.last_tick) {
      print_error(
          "projsim: warning: the run ends before --state-ticks starts, so no state is recorded");
    }
    return {.unmet = expectations.failures(), .log = golden_log.take()};
  }

  void print_profile() const {
    if (profiles_) {
      print_error(describe_profile(profile_));
    }
  }

  void finish(Output& output, Hash digest, const std::string& summary) const {
    if (digest_only_) {
      output.buffer() = to_hex(digest) + '\n';
    }
    output.commit();
    if (!digest_only_) {
      print_error(
          fmt::format("{}: {}; digest {}", printable(input_.name()), summary, to_hex(digest)));
    }
  }

  std::unique_ptr<Sink> make_writer(Output& output, const LoadedScenario& loaded,
                                    std::optional<TickRange> state_ticks) const {
    if (digest_only_) {
      return nullptr;
    }
    if (format_ == "jsonl") {
      return std::make_unique<JsonLinesWriter>(output);
    }
    if (format_ == "pb") {
      return std::make_unique<RecordingWriter>(output, loaded.fingerprints, loaded.inlined,
                                               state_ticks);
    }
    return make_log_writer(output, loaded);
  }

  ScenarioInput input_;
  std::string format_ = "text";
  std::string detail_;
  std::string golden_;
  std::string threads_;
  std::string state_ticks_;
  bool digest_only_ = false;
  bool profiles_ = false;
  RunProfile profile_;
};

}  // namespace

std::unique_ptr<Subcommand> make_run() { return std::make_unique<Run>(); }

}  // namespace projsim
