// `projsim verify`: checks that each scenario gives the same run in every trial. A trial runs it
// again in a way that must not matter, such as on more threads or with its lists shuffled.
#include <fmt/format.h>

#include "cli/console.h"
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
    return {"verify", "Prove runs independent of threads, list order, saving, and short cuts",
            "projsim verify scenarios\n"
            "projsim verify level.txtpb --saves 10000"};
  }

  void declare(Options& options) override {
    options.required({"SCENARIO", "Scenarios, folders of them, or - for standard input"}, paths_);
    options.optional({"--saves", "Save and restore at up to this many ticks (default: 200)", "N"},
                     saves_);
    printer_.declare(options);
  }

  ExitCode run() override {
    const std::size_t saves = count_option("--saves", saves_);
    std::vector<Path> files;
    std::vector<Path> misnamed;  // Scenarios with a wrong extension, such as ".txtbp".
    for (const std::string& given : paths_) {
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
      return load_scenario(
          file, {.read = [&](const Path& path) { return files.read(path); }, .with_inlined = true});
    };
    const LoadedScenario loaded = load();
    if (loaded.is_library()) {
      return;
    }
    print_problems(loaded.warnings);
    const TrialReport report = run_trials(loaded, {load, input_name(file), saves});
    const std::string name = printable(input_name(file));
    if (report.failures.empty()) {
      ++passed_;
      printer_.print({{fmt::format("ok   {}: {} agree; saved at {} of {}; digest {}", name,
                                   counted(report.trials, "trial"), report.saves,
                                   counted(report.ticks, "tick"), to_hex(report.digest))}});
    } else {
      ++failed_;
      printer_.print({{"FAIL " + name, Tone::kBad}});
      printer_.print(indented(report.failures));
    }
  }

  std::vector<std::string> paths_;
  std::string saves_ = "200";
  ReportPrinter printer_;
  std::size_t passed_ = 0;
  std::size_t failed_ = 0;
};

}  // namespace

std::unique_ptr<Subcommand> make_verify() { return std::make_unique<Verify>(); }

}  // namespace projsim
