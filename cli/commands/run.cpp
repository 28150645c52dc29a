#include <fmt/core.h>

#include "cli/console.h"
#include "cli/diff/narration.h"
#include "cli/play.h"
#include "cli/scenario_input.h"
#include "proto/log/decimal.h"
#include "proto/log/json_lines.h"
#include "proto/log/text_log.h"

namespace projsim {
namespace {

class Run : public Subcommand {
 public:
  About about() const override {
    return {"run", "Run a scenario to completion, and print its log",
            "projsim run scenarios/showcase.txtpb\n"
            "projsim run level.pb --format jsonl -o events.jsonl\n"
            "projsim run level.pb --digest --golden golden/level.log"};
  }

  void declare(Options& options) override {
    input_.declare(options);
    options.choice({"--format", "text (default) is the golden format; jsonl has only the events"},
                   format_, {"text", "jsonl"});
    options.flag({"--digest", "Print only the digest of the run"}, digest_only_);
    options.optional({"--golden", "Exit with 1 if the run differs from this log", "LOG"}, golden_);
    options.exclusive("--digest", "--format");
  }

  ExitCode run() override {
    LoadedScenario loaded = input_.load();
    refuse_to_overwrite({golden_}, input_.output);
    Output output(input_.output);
    Output in_memory;
    std::vector<Sink*> sinks;
    const std::unique_ptr<Sink> writer = make_writer(output);
    if (writer) {
      sinks.push_back(writer.get());
    }
    TextLogWriter for_golden(in_memory);
    if (!golden_.empty()) {
      sinks.push_back(&for_golden);
    }

    const std::string name = input_name(input_.path);
    const RunSummary summary = play(std::move(loaded.scenario), name, sinks);
    if (digest_only_) {
      output.buffer() = to_hex(summary.digest) + '\n';
    }
    output.commit();
    if (!digest_only_) {
      print_error(fmt::format("{}: {}", name, to_string(summary)));
    }
    return golden_.empty() ? ExitCode::kOk
                           : hold_against_golden(std::move(in_memory.buffer()), name);
  }

 private:
  std::unique_ptr<Sink> make_writer(Output& output) const {
    if (digest_only_) {
      return nullptr;
    }
    if (format_ == "jsonl") {
      return std::make_unique<JsonLinesWriter>(output);
    }
    return std::make_unique<TextLogWriter>(output);
  }

  ExitCode hold_against_golden(std::string text, const std::string& name) const {
    if (!is_standard_stream(golden_) && !std::filesystem::exists(golden_)) {
      print_error(fmt::format("FAIL {}\n  it has no golden: {}", name, golden_));
      return ExitCode::kDiffers;
    }
    const Log before = read_log(read_file(golden_), input_name(golden_));
    const Log after = read_log(std::move(text), "this run");
    const Difference difference = compare_logs(before, after);
    if (difference.kind == Difference::Kind::kNone) {
      return ExitCode::kOk;
    }
    std::string report =
        fmt::format("FAIL {}\n{}", name, indented(narrate(difference, kGoldenAndNow)));
    report.pop_back();
    print_error(report);
    return ExitCode::kDiffers;
  }

  ScenarioInput input_;
  std::string format_ = "text";
  std::string golden_;
  bool digest_only_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> make_run() { return std::make_unique<Run>(); }

}  // namespace projsim
