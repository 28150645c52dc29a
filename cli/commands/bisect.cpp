// `projsim bisect`: finds where a run diverges from another program's, recording's or commit's.
#include "cli/bisect/bisect.h"

#include <fmt/format.h>

#include "cli/console.h"
#include "cli/diff/log_report.h"
#include "cli/external/game.h"
#include "cli/external/other_game.h"
#include "io/file/text.h"

namespace projsim {
namespace {

constexpr Sides kSides{"here", "other"};

class Bisect : public Subcommand {
 public:
  About about() const override {
    return {"bisect",
            "Find the first tick and field where two runs differ, or the commit that caused it",
            "projsim bisect level.txtpb --against ../old/projsim\n"
            "projsim bisect level.txtpb --against 'ssh console projsim'\n"
            "projsim bisect linux.rec windows.rec\n"
            "projsim bisect scenarios/siege.txtpb --good v1.2 --bad main\n"
            "projsim bisect level.txtpb --good v1.2 --bad main --build make --program bin/projsim"};
  }

  void declare(Options& options) override {
    options.required(
        {"FILE", "One scenario (with --against or --good), or two recordings to compare"}, files_);
    options.optional({"--against",
                      "Compare with OTHER: another projsim, a command that runs one, or an engine "
                      "in projsim.txtpb",
                      "OTHER"},
                     against_);
    options.flag(
        {"--send", "Send the scenario to OTHER on standard input, instead of passing its path"},
        send_);
    options.optional(
        {"--good", "Search the git history, starting from this commit with the correct behaviour",
         "REV"},
        good_);
    options.optional({"--bad", "A later commit with the wrong behaviour (default: HEAD)", "REV"},
                     bad_);
    options.optional({"--build",
                      "A shell command that builds each commit, run in this folder of the commit's "
                      "checkout (default: none)",
                      "CMD"},
                     build_);
    options.optional({"--program",
                      "The projsim program to run at each commit, such as the one that --build "
                      "makes (default: this program)",
                      "PATH"},
                     program_);
    options.flag({"--expect",
                  "Find the first commit at which an expectation fails, and ignore other changes"},
                 expect_);
    for (const char* of_commits : {"--good", "--bad", "--build", "--program", "--expect"}) {
      options.exclusive("--against", of_commits);
    }
    printer_.declare(options);
  }

  ExitCode run() override {
    const bool of_commits = expect_ || !(good_ + bad_ + build_ + program_).empty();
    if (files_.size() != (of_commits || !against_.empty() ? 1 : 2) ||
        (of_commits && good_.empty()) || (send_ && against_.empty())) {
      throw std::runtime_error(
          "bisect takes a scenario and --against, a scenario and --good, or two recordings\n"
          "  see projsim bisect --help");
    }
    if (is_standard_stream(files_[0]) && is_standard_stream(files_.back()) && against_.empty()) {
      throw std::runtime_error("bisect needs a file here, and not standard input");
    }
    if (of_commits) {
      return bisect_commits({files_[0], build_, program_, expect_}, good_,
                            bad_.empty() ? "HEAD" : bad_, printer_);
    }
    return against_.empty() ? two_recordings() : against_other();
  }

 private:
  ExitCode against_other() const {
    const LoadedScenario loaded =
        load_scenario(files_[0], {.with_inlined = true, .allows_external = true});
    print_problems(loaded.warnings);
    if (loaded.external) {
      return against_other_game(loaded);
    }
    LocalRun here(loaded, input_name(files_[0]));
    const std::unique_ptr<Playback> other = start_other(loaded, start_remote_run);
    printer_.print(describe_inputs(here, *other, kSides));
    if (here.header().inputs != other->header().inputs && !send_) {
      printer_.print(
          {{"  if the other projsim's files are only out of date, add --send to give it yours"}});
    }
    return report(compare_runs(here, *other), kSides);
  }

  ExitCode against_other_game(const LoadedScenario& loaded) const {
    const ExternalRun& run = *loaded.external;
    const std::string name = input_name(files_[0]);
    const Path project = project_file_for(files_[0]);
    const Engine engine = engine_for(run, project);
    const std::optional<Engine> other = find_other_engine(against_, project);
    FieldRules rules = engine.rules();
    Difference diff = compare_log_files(
        {run_game(engine, run, name).log, "this run"},
        {other ? run_game(*other, run, name).log : start_other(loaded, log_from_other_projsim),
         against_},
        rules);
    if (diff.passes()) {
      printer_.print({{fmt::format("no divergence: all {} agree{}",
                                   counted(diff.trace->compared.count, "tick"),
                                   diff.tolerated ? ", within the tolerance" : ""),
                       Tone::kGood}});
      return ExitCode::kOk;
    }
    if (other) {
      diff.inputs.reset();  // Two engines are bound to differ in their names, which is no cause.
    }
    printer_.print(narrate(diff, kSides));
    return ExitCode::kDiffers;
  }

  /// Gives the other program the scenario's path if it can, so that its loader is tested too.
  template <class Start>
  std::invoke_result_t<Start, std::string, std::string, std::string> start_other(
      const LoadedScenario& loaded, Start start) const {
    const std::string& path = files_[0];
    std::optional<Problem> path_error;
    // A shell command gets the path only if it needs no quotes, since ssh would parse it again.
    if (!send_ && !path.starts_with('-') && (is_program(against_) || shell_word(path) == path)) {
      try {
        return start(against_, path, "");
      } catch (const FileError& refusal) {
        path_error = refusal.problems().front();
      }
    }
    try {
      auto other = start(against_, "-", loaded.inlined);
      if (path_error) {
        print_error(
            "note: the scenario was sent on standard input, because passing its path to the other "
            "projsim failed: " +
            path_error->message);
      }
      return other;
    } catch (const FileError& refusal) {
      Problem sent = refusal.problems().front();
      if (!path_error || path_error->message == sent.message) {
        throw;
      }
      path_error->message.insert(0, "when given the scenario's path, ");
      sent.message.insert(0, "when sent the scenario, ");
      sent.hint =
          "the --against command must be able to read the path, or must pass on standard input "
          "(docker run -i)";
      throw FileError(std::vector{*path_error, sent});
    }
  }

  ExitCode two_recordings() const {
    const std::array names{printable(input_name(files_[0])), printable(input_name(files_[1]))};
    const Sides sides{names[0], names[1]};
    const RecordingComparison found = compare_recordings({files_[0], files_[1]}, sides);
    printer_.print(found.inputs);
    require_not_cut_off(found.runs, sides);
    if (found.parted_before) {
      printer_.print(
          {{fmt::format(
                "those ticks agree, but the digests do not: the runs diverged before tick {}",
                found.parted_before->count),
            Tone::kBad},
           {"  keep more ticks, or write both recordings as soon as their digests differ"}});
      return ExitCode::kDiffers;
    }
    if (found.reproduced[0] != found.reproduced[1]) {
      printer_.print({{"this projsim agrees with " + names[found.reproduced[0] ? 0 : 1]}});
    }
    const ExitCode code = report(found.runs, sides);
    if (lacks_state(found.runs)) {
      const auto& [a, b] = found.runs.divergence->snapshots;
      const std::string where = a.state || b.state
                                    ? fmt::format("where {} was made", names[a.state ? 1 : 0])
                                    : "on both machines";
      printer_.print(describe_how_to_record(found.runs.divergence->tick, where, "bisect"));
    }
    return code;
  }

  ExitCode report(const RunComparison& comparison, const Sides& sides) const {
    if (!comparison.differs()) {
      printer_.print({{"no divergence: " + describe_agreement(comparison), Tone::kGood}});
      return ExitCode::kOk;
    }
    printer_.print(describe_divergence(comparison, sides));
    return ExitCode::kDiffers;
  }

  std::vector<std::string> files_;
  std::string against_;
  bool send_ = false;
  bool expect_ = false;
  std::string good_;
  std::string bad_;
  std::string build_;
  std::string program_;
  ReportPrinter printer_;
};

}  // namespace

std::unique_ptr<Subcommand> make_bisect() { return std::make_unique<Bisect>(); }

}  // namespace projsim
