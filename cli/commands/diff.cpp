#include <fmt/core.h>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/diff/narration.h"
#include "proto/io/files.h"
#include "proto/log/decimal.h"

namespace projsim {
namespace {

class Diff : public Subcommand {
 public:
  About about() const override {
    return {"diff", "Say where two logs part, and what that means for play",
            "projsim diff old.log new.log\n"
            "projsim run scenarios/bow.txtpb | projsim diff golden/bow.log -"};
  }

  void declare(Options& options) override {
    options.required({"OLD", "A log, or - for standard input"}, before_);
    options.required({"NEW", "Another"}, after_);
  }

  ExitCode run() override {
    const Log before = read_log(read_file(before_), input_name(before_));
    const Log after = read_log(read_file(after_), input_name(after_));
    const Difference difference = compare_logs(before, after);
    if (difference.kind == Difference::Kind::kNone) {
      print(fmt::format("no difference: both have digest {}\n", to_hex(after.digest)));
      return ExitCode::kOk;
    }
    print(fmt::format("{} (old) and {} (new) differ\n{}", input_name(before_), input_name(after_),
                      indented(narrate(difference, {"old", "new"}))));
    return ExitCode::kDiffers;
  }

 private:
  std::string before_;
  std::string after_;
};

}  // namespace

std::unique_ptr<Subcommand> make_diff() { return std::make_unique<Diff>(); }

}  // namespace projsim
