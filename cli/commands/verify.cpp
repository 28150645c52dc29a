// `projsim verify`: checks that each scenario gives the same run in every trial. A trial runs it
// again in a way that must not matter, such as on more threads or with its lists shuffled.
#include <fmt/format.h>

#include "cli/console.h"
#include "cli/diff/log_report.h"
#include "cli/external/game.h"
#include "cli/golden/suite.h"
#include "cli/option_values.h"
#include "cli/scenario_input.h"
#include "cli/verify/trials.h"
#include "io/file/text.h"
#include "io/log/values.h"

namespace projsim {
namespace {

class Verify : public Subcommand {
 public:
  About about() const override {
    return {
        "verify",
        "Test determinism: check that threads, list order, saving and optimisations change no run",
        "projsim verify scenarios\n"
        "projsim verify level.txtpb --saves 10000"};
  }

  void declare(Options& options) override {
    options.optional({"SCENARIO",
                      "Scenario files, folders of them, or - for standard input (default: the "
                      "folder named scenarios)"},
                     paths_);
    options.optional(
        {"--saves",
         "Test saving and restoring the state at up to N ticks of each run (default: 200)", "N"},
        saves_);
    options.optional(
        {"--runs", "Run an external game N times, and compare the runs (default: 3)", "N"}, runs_);
    printer_.declare(options);
  }

  ExitCode run() override {
    const std::size_t saves = count_option("--saves", saves_);
    if (count_option("--runs", runs_) < 2) {
      throw std::runtime_error(
          "--runs must be at least 2, since verify compares the runs with each other");
    }
    if (paths_.empty()) {
      SuiteOptions().require_paths();
    }
    std::vector<Path> files;
    std::vector<Path> misnamed;  // Scenarios with a wrong extension, such as ".txtbp".
    for (const std::string& given :
         paths_.empty() ? std::vector{std::string(kScenarioFolder)} : paths_) {
      const std::vector<Path> found = scenarios_at(given, &misnamed);
      files.insert(files.end(), found.begin(), found.end());
    }
    for (const Path& path : misnamed) {
      print_problems({misnamed_scenario_error(path)});
    }
    std::size_t errors = misnamed.size();
    for (const Path& file : files) {
      try {
        verify(file, saves);
      } catch (const FileError& error) {
        print_problems(error.problems());
        ++errors;
      }
    }
    if (passed_ + failed_ + errors == 0) {
      throw std::runtime_error("there is no scenario to run: no file has a timeline");
    }
    printer_.print({{fmt::format("{} verified, {} failed{}", passed_, failed_,
                                 errors == 0 ? "" : ", " + counted(errors, "error")),
                     failed_ + errors == 0 ? Tone::kGood : Tone::kBad}});
    return errors > 0 ? ExitCode::kError : failed_ > 0 ? ExitCode::kDiffers : ExitCode::kOk;
  }

 private:
  void verify(const Path& file, std::size_t saves) {
    FileCache files;  // The trials load the scenario again, and must see the same bytes.
    const auto load = [&] {
      return load_scenario(file, {.read = [&](const Path& path) { return files.read(path); },
                                  .with_inlined = true,
                                  .allows_external = true});
    };
    const LoadedScenario loaded = load();
    if (loaded.is_library()) {
      return;
    }
    print_problems(loaded.warnings);
    if (loaded.external) {
      verify_game(file, *loaded.external);
      return;
    }
    const TrialReport trials = run_trials(loaded, {load, input_name(file), saves});
    report(file, trials.failures,
           fmt::format("{} agree; saved at {} of {}; digest {}", counted(trials.trials, "trial"),
                       trials.saves, counted(trials.ticks, "tick"), to_hex(trials.digest)));
  }

  /// Compares later runs with the first, and reports the one that parts from it soonest.
  void verify_game(const Path& file, const ExternalRun& run) {
    const Engine engine = engine_for(run, project_file_for(file));
    const std::size_t runs = count_option("--runs", runs_);
    const GameRun first = run_game(engine, run, input_name(file));
    std::size_t differing = 0;
    std::optional<Tick> soonest;
    Lines failure;
    for (std::size_t i = 2; i <= runs; ++i) {
      const std::string label = fmt::format("run {}", i);
      FieldRules rules = engine.rules();
      Difference diff = compare_log_files(
          {first.log, "run 1"}, {run_game(engine, run, input_name(file)).log, label}, rules);
      diff.inputs.reset();  // Nothing has changed between the runs, so there is no cause to name.
      differing += diff.passes() ? 0U : 1U;
      if (const Tick tick = diff.trace->differing.first;
          !diff.passes() && (!soonest || tick < *soonest)) {
        soonest = tick;
        failure = narrate(diff, {"run 1", label});
      }
    }
    if (differing > 0) {
      failure.insert(
          failure.begin(),
          {fmt::format("the game is not deterministic: {} of {} differ{} from the first", differing,
                       counted(runs - 1, "later run"), differing == 1 ? "s" : "")});
    }
    report(file, failure,
           fmt::format("{} runs agree in {}; digest {}", runs, counted(first.ticks, "tick"),
                       to_hex(first.digest)));
  }

  void report(const Path& file, const Lines& failures, const std::string& success) {
    const std::string name = printable(input_name(file));
    if (failures.empty()) {
      ++passed_;
      printer_.print({{fmt::format("ok   {}: {}", name, success)}});
    } else {
      ++failed_;
      printer_.print({{"FAIL " + name, Tone::kBad}});
      printer_.print(indented(failures));
    }
  }

  std::vector<std::string> paths_;
  std::string saves_ = "200";
  std::string runs_ = "3";
  ReportPrinter printer_;
  std::size_t passed_ = 0;
  std::size_t failed_ = 0;
};

}  // namespace

std::unique_ptr<Subcommand> make_verify() { return std::make_unique<Verify>(); }

}  // namespace projsim
