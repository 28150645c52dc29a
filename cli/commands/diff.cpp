// `projsim diff`: compares two logs, or summarises how a git branch changed the goldens.
#include <fmt/format.h>

#include "cli/console.h"
#include "cli/diff/log_report.h"
#include "cli/golden/layout.h"
#include "cli/markup.h"
#include "cli/option_values.h"
#include "io/file/text.h"
#include "io/log/values.h"

namespace projsim {
namespace {

class Diff : public Subcommand {
 public:
  About about() const override {
    return {"diff", "Say where two logs part, or what a branch did to the goldens",
            "projsim diff old.log new.log\n"
            "projsim run scenarios/bow.txtpb | projsim diff golden/bow.log - --tolerance 0.001\n"
            "projsim diff --base main --format markdown"};
  }

  void declare(Options& options) override {
    options.optional({"PATH",
                      "Two logs or recordings, old and new; with --base, goldens or scenarios "
                      "(default: golden)"},
                     paths_);
    options.optional(
        {"--base", "Sum up the goldens' changes since the branch left this revision", "REV"},
        base_);
    options.optional(
        {"--tolerance", "Pass if no outcome changes, and no number by more than this", "D"},
        tolerance_);
    options.choice({"--format", "The form of the report (default: text)"}, format_,
                   {"text", "json", "markdown"});
    printer_.declare(options);
  }

  ExitCode run() override {
    const DiffReport report = base_.empty() ? diff_logs() : diff_goldens();
    if (format_ == "text") {
      printer_.print(report.text);
    } else {
      print(format_ == "json" ? report.json + '\n' : report.markdown);
    }
    return report.code;
  }

 private:
  DiffReport diff_logs() const {
    if (paths_.size() != 2 || (is_standard_stream(paths_[0]) && is_standard_stream(paths_[1]))) {
      throw std::runtime_error("diff takes two logs, or --base\n  see projsim diff --help");
    }
    const std::optional<Fixed> tolerance = tolerance_option(tolerance_);
    const std::string old_name = input_name(paths_[0]);
    const std::string new_name = input_name(paths_[1]);
    const Log before = read_log(read_file(paths_[0]), old_name);
    const Log after = read_log(read_file(paths_[1]), new_name);
    const Difference difference = compare_logs(before, after, tolerance);

    Lines lines;
    if (difference.kind == Difference::Kind::kNone) {
      lines.push_back({"no difference: both have digest " + to_hex(after.digest), Tone::kGood});
      if (const std::string cause = describe_cause(difference); !cause.empty()) {
        lines.push_back({"  with no effect: " + cause, Tone::kNotice});
      }
    } else {
      lines.push_back(
          {fmt::format("{} (old) and {} (new) differ{}", printable(old_name), printable(new_name),
                       difference.tolerated ? ", within the tolerance" : ""),
           difference.tolerated ? Tone::kGood : Tone::kBad});
      append(lines, indented(narrate(difference, {"old", "new"})));
    }
    return {difference.passes() ? ExitCode::kOk : ExitCode::kDiffers, lines, markdown_block(lines),
            format_ == "json" ? to_json(difference) : ""};
  }

  DiffReport diff_goldens() const {
    std::vector<Path> goldens;
    for (const std::string& path : paths_.empty() ? std::vector<std::string>{"golden"} : paths_) {
      goldens.push_back(goldens_at(path));
    }
    return diff_branch(base_, goldens, tolerance_option(tolerance_));
  }

  std::vector<std::string> paths_;
  std::string base_;
  std::string tolerance_;
  std::string format_ = "text";
  ReportPrinter printer_;
};

}  // namespace

std::unique_ptr<Subcommand> make_diff() { return std::make_unique<Diff>(); }

}  // namespace projsim
