#include <fmt/format.h>

#include "cli/console.h"
#include "cli/golden/verdict.h"
#include "io/file/text.h"
#include "starter_files.h"

namespace projsim {
namespace {

bool is_taken(const Path& path) {
  return std::filesystem::exists(std::filesystem::symlink_status(path));
}

void create(const Path& file, std::string_view content) {
  const bool taken = is_taken(file);
  if (!taken) {
    make_folders(file.parent_path());
    write_file(file, content);
  }
  print(fmt::format("{} {}\n", taken ? "kept" : "created",
                    printable(to_string(file.lexically_normal()))));
}

class Init : public Subcommand {
 public:
  About about() const override {
    return {"init", "Start a project: a scenario, its golden and a CI job. It overwrites nothing",
            "projsim init\n"
            "projsim init my-game --ci gitlab"};
  }

  void declare(Options& options) override {
    options.optional({"DIR", "The project's folder (default: this one)"}, folder_);
    options.choice({"--ci", "Which CI file to write (default: github)"}, ci_,
                   {"github", "gitlab", "none"});
  }

  ExitCode run() override {
    return finish_if_output_is_lost([&] { return create_project(); });
  }

 private:
  ExitCode create_project() const {
    const Path root = folder_;
    const Path scenario = root / kScenarioFolder / "first_duel.txtpb";
    const Path golden = root / kGoldenFolder / "first_duel.log";
    // The two go together, so either one that is there already leaves no room for the other.
    if (is_taken(scenario) || is_taken(golden)) {
      print(fmt::format(
          "kept {}\n",
          printable(to_string((is_taken(scenario) ? scenario : golden).lexically_normal()))));
    } else {
      create(scenario, starter::kScenario);
      create(golden, judge({scenario, golden, {}, {}}, {}).log);
    }

    create(root / kGoldenFolder / ".gitignore", "# Even if the project ignores logs.\n!*.log\n");
    const Path attributes = root / ".gitattributes";
    create(attributes, starter::kGitAttributes);
    if (read_file(attributes).find("golden/") == std::string::npos) {
      print(fmt::format("  add these lines to it:\n{}",
                        plain_text(indented(indented(lines_of(starter::kGitAttributes))))));
    }
    if (ci_ == "github") {
      create(root / ".github/workflows/projsim.yml", starter::kGitHubWorkflow);
    } else if (ci_ == "gitlab") {
      create(root / ".gitlab-ci.yml", starter::kGitLabPipeline);
    }
    print(fmt::format("next: {}projsim check\n",
                      folder_ == "." ? "" : "cd " + as_argument(folder_) + " && "));
    return ExitCode::kOk;
  }

  std::string folder_ = ".";
  std::string ci_ = "github";
};

}  // namespace

std::unique_ptr<Subcommand> make_init() { return std::make_unique<Init>(); }

}  // namespace projsim
