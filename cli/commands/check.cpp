#include <fmt/core.h>

#include "cli/console.h"
#include "cli/diff/narration.h"
#include "cli/golden/verdict.h"

namespace projsim {
namespace {

class Check : public Subcommand {
 public:
  About about() const override {
    return {"check", "Run scenarios against their goldens",
            "projsim check\n"
            "projsim check scenarios/weapons --golden-dir golden"};
  }

  void declare(Options& options) override { suite_.declare(options); }

  ExitCode run() override {
    using Kind = Verdict::Kind;
    ExitCode code = ExitCode::kOk;
    std::size_t passed = 0;
    std::size_t failed = 0;
    for (const Case& subject : find_cases(suite_)) {
      Verdict verdict = judge(subject);
      print_problems(verdict.warnings);
      if (verdict.kind == Kind::kSame || verdict.kind == Kind::kLibrary) {
        passed += verdict.kind == Kind::kSame ? 1 : 0;
        continue;
      }
      ++failed;
      const bool is_error =
          verdict.kind == Kind::kBadScenario || verdict.kind == Kind::kDamagedGolden;
      code = std::max(code, is_error ? ExitCode::kError : ExitCode::kDiffers);
      const std::string name = to_string(subject.scenario);
      if (verdict.kind != Kind::kBadScenario) {
        verdict.story.push_back("to accept: projsim accept " + suite_.arguments_for(subject));
      }
      print(fmt::format("{} {}\n{}", is_error ? "ERROR" : "FAIL", name, indented(verdict.story)));
    }
    if (passed + failed == 0) {
      throw std::runtime_error("there is no scenario to check: no file has a timeline");
    }
    print(fmt::format("{} passed, {} failed\n", passed, failed));
    return code;
  }

 private:
  SuiteOptions suite_;
};

}  // namespace

std::unique_ptr<Subcommand> make_check() { return std::make_unique<Check>(); }

}  // namespace projsim
