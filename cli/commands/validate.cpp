// `projsim validate` loads scenarios without running them, and reports their problems.
#include <fmt/format.h>

#include "cli/console.h"
#include "cli/external/project.h"
#include "cli/golden/suite.h"
#include "io/file/text.h"
#include "io/scenario/load.h"

namespace projsim {
namespace {

class Validate : public Subcommand {
 public:
  About about() const override {
    return {"validate", "Report every error and warning in scenarios, without running them",
            "projsim validate level.txtpb\n"
            "projsim validate scenarios"};
  }

  void declare(Options& options) override {
    options.required({"SCENARIO", "Scenario files, folders of them, or - for standard input"},
                     paths_);
  }

  ExitCode run() override {
    for (const std::string& given : paths_) {
      reporting_errors([&] {
        std::vector<Path> misnamed;  // Scenarios with a wrong extension, such as ".txtbp".
        for (const Path& path : scenarios_at(given, &misnamed)) {
          reporting_errors([&] { validate(path); });
        }
        for (const Path& path : misnamed) {
          print_problems({misnamed_scenario_error(path)});
          code_ = ExitCode::kError;
        }
      });
    }
    return code_;
  }

 private:
  static void validate(const Path& path) {
    if (is_project_file(path)) {
      print(fmt::format("{}: ok ({})\n", printable(to_string(path)),
                        counted(read_engines(path).size(), "engine")));
      return;
    }
    const LoadedScenario loaded =
        load_scenario(path, {.with_fingerprints = false, .allows_external = true});
    if (loaded.external) {
      engine_for(*loaded.external, project_file_for(path));
    }
    print_problems(loaded.warnings);
    print(fmt::format("{}: ok{}\n", printable(input_name(path)),
                      loaded.is_library() ? " (a library: it has no timeline)" : ""));
  }

  void reporting_errors(const auto& action) {
    try {
      action();
    } catch (const FileError& error) {
      print_problems(error.problems());
      code_ = ExitCode::kError;
    }
  }

  std::vector<std::string> paths_;
  ExitCode code_ = ExitCode::kOk;
};

}  // namespace

std::unique_ptr<Subcommand> make_validate() { return std::make_unique<Validate>(); }

}  // namespace projsim
