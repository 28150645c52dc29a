// `projsim init` creates a starter scenario, its golden and a CI job.
#include <fmt/format.h>

#include "cli/console.h"
#include "cli/embedded.h"
#include "cli/golden/verdict.h"
#include "io/file/text.h"

namespace projsim {
namespace {

bool is_taken(const Path& path) {
  return std::filesystem::exists(std::filesystem::symlink_status(path));
}

/// Writes `file` unless it exists, and reports which it did.
void create(const Path& file, std::string_view content) {
  const bool taken = is_taken(file);
  if (!taken) {
    make_folders(file.parent_path());
    write_file(file, content);
  }
  print(fmt::format("{} {}\n", taken ? "kept" : "created",
                    printable(to_string(file.lexically_normal()))));
}

/// The scenario and its golden must match, so if either exists, neither is written.
void create_first_duel(const Path& root) {
  const Path scenario = root / kScenarioFolder / "first_duel.txtpb";
  const Path golden = root / kGoldenFolder / "first_duel.log";
  if (is_taken(scenario) || is_taken(golden)) {
    create(is_taken(scenario) ? scenario : golden, {});  // This only reports it as kept.
  } else {
    create(scenario, embedded::starter_scenario());
    create(golden, judge({scenario, golden, {}}, {}).log);
  }
}

class Init : public Subcommand {
 public:
  About about() const override {
    return {"init",
            "Create a project with a scenario, its golden and a CI job, keeping any existing files",
            "projsim init\n"
            "projsim init my-game --ci gitlab\n"
            "projsim init --engine godot"};
  }

  void declare(Options& options) override {
    options.optional({"DIR", "The folder to create the project in (default: the current folder)"},
                     folder_);
    options.choice({"--engine",
                    "Test your own game on this engine: write projsim.txtpb, a scenario and a "
                    "trace writer (default: use the built-in simulator)"},
                   engine_, {"godot", "unity", "unreal", "node", "python"});
    options.choice({"--ci", "The CI service to write a job for (default: github)"}, ci_,
                   {"github", "gitlab", "none"});
  }

  ExitCode run() override {
    defer_output_errors();
    const Path root = folder_;
    if (engine_.empty()) {
      create_first_duel(root);
    }
    for (const auto& [path, content] : embedded::starter_engine_files()) {
      if (path.starts_with(engine_ + '/')) {
        create(root / path.substr(engine_.size() + 1), content);
      }
    }
    create(root / kGoldenFolder / ".gitignore", "# Even if the project ignores logs.\n!*.log\n");
    const Path attributes = root / ".gitattributes";
    create(attributes, embedded::starter_gitattributes());
    if (read_file(attributes).find("golden/") == std::string::npos) {
      print(
          fmt::format("  add these lines to it:\n{}",
                      plain_text(indented(indented(lines_of(embedded::starter_gitattributes()))))));
    }
    if (ci_ == "github") {
      create(root / ".github/workflows/projsim.yml", embedded::starter_github());
    } else if (ci_ == "gitlab") {
      create(root / ".gitlab-ci.yml", embedded::starter_gitlab());
    }
    print(fmt::format("next: {}{}projsim {}\n",
                      engine_.empty() ? "" : "check the command in projsim.txtpb, and then run ",
                      folder_ == "." ? "" : "cd " + as_argument(folder_) + " && ",
                      engine_.empty() ? "check" : "accept"));
    return ExitCode::kOk;
  }

 private:
  std::string folder_ = ".";
  std::string engine_;
  std::string ci_ = "github";
};

}  // namespace

std::unique_ptr<Subcommand> make_init() { return std::make_unique<Init>(); }

}  // namespace projsim
