#include <fmt/core.h>

#include "cli/console.h"
#include "cli/diff/narration.h"
#include "cli/golden/verdict.h"
#include "proto/io/output.h"

namespace projsim {
namespace {

class Accept : public Subcommand {
 public:
  About about() const override {
    return {"accept", "Write the goldens that are missing or differ",
            "projsim accept\n"
            "projsim accept scenarios/weapons/bow.txtpb"};
  }

  void declare(Options& options) override { suite_.declare(options); }

  ExitCode run() override {
    using Kind = Verdict::Kind;
    ExitCode code = ExitCode::kOk;
    std::size_t written = 0;
    std::size_t unchanged = 0;
    for (const Case& subject : find_cases(suite_)) {
      const Verdict verdict = judge(subject);
      print_problems(verdict.warnings);
      if (verdict.kind == Kind::kSame || verdict.kind == Kind::kLibrary) {
        unchanged += verdict.kind == Kind::kSame ? 1 : 0;
      } else if (verdict.kind == Kind::kBadScenario) {
        code = ExitCode::kError;
        print(fmt::format("ERROR {}\n{}", to_string(subject.scenario), indented(verdict.story)));
      } else {
        make_folders(subject.golden.parent_path());
        write_file(subject.golden, verdict.log);
        ++written;
        print(fmt::format("wrote {}\n{}", to_string(subject.golden),
                          verdict.kind == Kind::kDiffers ? indented(verdict.story) : ""));
      }
    }
    print(fmt::format("{} written, {} unchanged\n", written, unchanged));
    return code;
  }

 private:
  SuiteOptions suite_;
};

}  // namespace

std::unique_ptr<Subcommand> make_accept() { return std::make_unique<Accept>(); }

}  // namespace projsim
