// `projsim accept`: writes the goldens that are missing or differ, and prunes orphaned ones.
#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "cli/console.h"
#include "cli/golden/verdict.h"
#include "cli/option_values.h"
#include "cli/review/failure_groups.h"
#include "cli/review/renames.h"
#include "cli/trace/trace_log.h"
#include "io/file/platform.h"
#include "io/file/text.h"
#include "io/log/log.h"

namespace projsim {
namespace {

namespace fs = std::filesystem;
using Kind = Verdict::Kind;

bool has_shots_or_hits(const Path& golden) {
  std::string text = read_file(golden);
  if (is_external_log(text)) {
    return true;
  }
  const Tally totals = totals_of(read_log(std::move(text), to_string(golden)));
  return std::any_of(totals.launchers.begin(), totals.launchers.end(), [](const auto& launcher) {
    return launcher.second.shots > 0 || launcher.second.hits > 0;
  });
}

/// Throws if a symbolic link leads `path` out of the goldens, where `accept` must change nothing.
void require_among_goldens(const Path& path, const Case& subject) {
  if (!is_in(canonical_path(path), canonical_path(subject.roots.goldens))) {
    throw FileError(
        {.file = to_string(subject.golden),
         .message = fmt::format("a symbolic link leads from this path to {}, outside the goldens",
                                printable(to_string(canonical_path(path)))),
         .hint = "remove the link, or name the folder that it leads to with --golden-dir"});
  }
}

/// Removes a golden, and the folders that this leaves empty.
void remove_golden(const Case& subject) {
  Path folder = absolute_of(subject.golden).parent_path();
  require_among_goldens(folder, subject);
  std::error_code error;
  if (fs::remove(subject.golden, error); error) {
    throw FileError({.file = to_string(subject.golden),
                     .message = "cannot remove this golden: " + error.message()});
  }
  while (folder != absolute_of(subject.roots.goldens) && !fs::is_symlink(folder) &&
         fs::remove(folder, error)) {
    folder = folder.parent_path();
  }
}

/// Throws if a folder has no scenario. Its path may be mistyped, and pruning would then remove
/// every golden.
void require_scenarios_to_keep(const SuiteOptions& suite) {
  for (const std::string& given : suite.paths_or_default()) {
    const std::vector<Path> files = files_below(given);
    if ((fs::is_directory(given) || !fs::exists(given)) &&
        std::none_of(files.begin(), files.end(),
                     [](const Path& file) { return format_named_by(file).has_value(); })) {
      throw FileError({.file = given,
                       .message = "there is no scenario at this path, so nothing is pruned",
                       .hint = "if you deleted the last scenario here, remove its golden yourself, "
                               "with rm or git rm"});
    }
  }
}

/// Returns what to say about a golden that has just been written.
Lines describe_written(const Verdict& verdict) {
  if (verdict.kind == Kind::kDamagedGolden) {
    const bool has_markers =
        plain_text(verdict.explanation).find("marker of a merge conflict") != std::string::npos;
    return {{fmt::format("the old golden {}, so it was replaced without a comparison",
                         has_markers ? "had conflict markers" : "could not be read")}};
  }
  return verdict.kind == Kind::kNoGolden && verdict.old_golden.empty() ? Lines()
                                                                       : verdict.explanation;
}

class Accept : public Subcommand {
 public:
  About about() const override {
    return {"accept",
            "Run scenarios, and save their logs as goldens where those are missing or differ",
            "projsim accept\n"
            "projsim accept scenarios/weapons/bow.txtpb\n"
            "projsim accept --only drift --review"};
  }

  void declare(Options& options) override {
    suite_.declare(options);
    options.choice(
        {"--only",
         "Accept only drift: numbers changed, but no outcome did (default: accept every change)"},
        only_, {"drift"});
    options.flag({"--review", "Show each change, and ask whether to accept it"}, review_);
    options.flag({"--prune", "Also delete the goldens that have no scenario"}, prune_);
    options.exclusive("--only", "--prune");
    printer_.declare(options);
  }

  ExitCode run() override {
    defer_output_errors();
    if (prune_) {
      require_scenarios_to_keep(suite_);
    }
    const std::vector<Case> cases = find_suite(suite_);
    Renames renames(suite_);
    judge_all(cases, {}, jobs_option(suite_.jobs), [&](Verdict verdict) {
      renames.explain(verdict, {});
      if (review_ &&
          !quit_) {  // This runs git for each scenario, which only a review has time for.
        find_changed_values({&verdict, 1});
      }
      reporting_errors(verdict.subject, [&] { accept_case(verdict); });
      if (std::error_code ignored;
          verdict.kind == Kind::kNoGolden && !fs::exists(verdict.subject.golden, ignored)) {
        without_golden_ = verdict.subject.scenario;
      }
      return true;
    });
    prune_orphans();
    if (written_ + removed_ + unchanged_ + left_ + invalid_.size() == 0) {
      require_a_scenario(cases);
    }
    printer_.print(
        {{fmt::format("{} written, {} unchanged{}{}{}", written_, unchanged_,
                      removed_ > 0 ? fmt::format(", {} removed", removed_) : "",
                      left_ > 0 ? fmt::format(", {} left failing", left_) : "",
                      invalid_.empty() ? "" : fmt::format(", {} invalid", invalid_.size())),
          code_ == ExitCode::kOk ? Tone::kGood : Tone::kBad}});
    return code_;
  }

 private:
  void reporting_errors(const Case& subject, const auto& action) {
    try {
      action();
    } catch (const FileError& error) {
      leave_failing(subject, "ERROR", lines_of(error.what()), ExitCode::kError);
    }
  }

  void accept_case(const Verdict& verdict) {
    const Case& subject = verdict.subject;
    if (verdict.kind == Kind::kBadScenario) {
      printer_.print_entry("ERROR", subject.name(), Tone::kBad, verdict.explanation);
      invalid_.push_back(subject.scenario);
      code_ = ExitCode::kError;
    } else if (verdict.kind == Kind::kLaterGolden) {
      leave_failing(subject, "ERROR", verdict.explanation, ExitCode::kError);
    } else if (verdict.kind == Kind::kOutside) {
      printer_.print_entry("NOTE", subject.name(), Tone::kNotice, verdict.explanation);
    } else if (!verdict.unmet.empty()) {
      Lines lines = verdict.report();
      lines.push_back({"a golden is accepted only when the scenario's expectations hold"});
      leave_failing(subject, "REFUSED", lines, ExitCode::kDiffers);
    } else if (verdict.kind <= Kind::kLibrary) {
      unchanged_ += verdict.kind == Kind::kSame ? 1 : 0;
    } else if (const std::optional<Path> owner = owner_of_same_golden(subject)) {
      leave_failing(subject, "ERROR",
                    {{fmt::format("this scenario would overwrite the golden of {}",
                                  printable(to_string(*owner)))},
                     {"rename the scenario, or give it a --golden-dir of its own"}},
                    ExitCode::kError);
    } else if (verdict.kind == Kind::kOrphan) {
      accept_orphan(subject, verdict);
    } else if (verdict.fires_nothing && verdict.kind == Kind::kDiffers &&
               has_shots_or_hits(subject.golden)) {
      Lines lines = verdict.explanation;
      lines.push_back({verdict.engine
                           ? "the game now writes only ticks, with no state or events; if that is "
                             "intended, remove the golden"
                           : "the golden has shots or hits, but the scenario now fires nothing"});
      leave_failing(subject, "REFUSED", lines, ExitCode::kDiffers);
    } else if (!only_.empty() && verdict.kind > Kind::kDrifted) {
      leave_failing(subject, "LEFT", verdict.explanation, verdict.exit_code());
    } else if (is_approved(verdict, "accept")) {
      require_among_goldens(subject.golden, subject);
      make_folders(subject.golden.parent_path());
      write_file(subject.golden, verdict.log);
      ++written_;
      printer_.print_entry(verdict.kind == Kind::kNoGolden ? "created" : "updated",
                           to_string(subject.golden), Tone::kGood,
                           review_ ? Lines() : describe_written(verdict));
    }
  }

  void accept_orphan(const Case& subject, const Verdict& verdict) {
    const Lines advice{verdict.explanation.front(), {"to remove the golden, add --prune"}};
    if (!prune_ && subject.scenario.empty()) {
      printer_.print_entry("NOTE", subject.name(), Tone::kNotice, advice);
    } else if (!prune_) {
      leave_failing(subject, "LEFT", advice, ExitCode::kDiffers);
    } else if (!looks_like_a_golden(subject.golden)) {
      leave_failing(subject, "LEFT",
                    {{"this is not a log that projsim wrote, so remove it yourself"}},
                    ExitCode::kDiffers);
    } else {
      orphans_.push_back(verdict);
    }
  }

  /// Removes the goldens that have no scenario, unless some scenario is invalid or has no golden.
  /// That one may have been renamed, and its old golden is then the only record of its behaviour.
  void prune_orphans() {
    if (orphans_.empty()) {
      return;
    }
    const std::optional<Path> invalid =
        invalid_.empty() ? find_invalid_scenario(suite_) : invalid_.front();
    const std::optional<Path> obstacle = invalid ? invalid : without_golden_;
    for (const Verdict& orphan : orphans_) {
      const Case& subject = orphan.subject;
      if (obstacle) {
        leave_failing(
            subject, "LEFT",
            {orphan.explanation.front(),
             {fmt::format("nothing is pruned while {} {}", printable(to_string(*obstacle)),
                          invalid ? "is invalid" : "has no golden")}},
            invalid ? ExitCode::kError : ExitCode::kDiffers);
      } else if (is_approved(orphan, "remove")) {
        reporting_errors(subject, [&] {
          remove_golden(subject);
          ++removed_;
          printer_.print_entry("removed", to_string(subject.golden), Tone::kGood, {});
        });
      }
    }
  }

  /// With --review, asks the user, and counts a failure that is declined as left failing. The end
  /// of the input means no, to this and to all the rest.
  bool is_approved(const Verdict& verdict, std::string_view action) {
    if (review_ && !quit_) {
      printer_.print_entry("REVIEW", verdict.subject.name(), Tone::kNotice, verdict.explanation);
    }
    while (review_ && !quit_) {
      print(fmt::format("{}? [y]es, [n]o, [a]ll the rest, [q]uit: ", action));
      if (deferred_output_error()) {
        throw std::runtime_error(
            "accept stopped before the end, as it cannot write the review to standard output");
      }
      std::string answer;
      answer = std::getline(std::cin, answer) ? lower_case(trim(answer)) : "q";
      if (!std::cin || !is_terminal(stdin)) {
        print("\n");  // No terminal has echoed the end of the line.
      }
      review_ = answer != "a" && answer != "all";
      quit_ = answer == "q" || answer == "quit";
      if (answer == "y" || answer == "yes") {
        return true;
      }
      if (answer == "n" || answer == "no") {
        break;
      }
    }
    if (review_ && verdict.exit_code() != ExitCode::kOk) {
      ++left_;
      code_ = std::max(code_, verdict.exit_code());
    }
    return !review_;
  }

  /// Reports a case that is left failing.
  void leave_failing(const Case& subject, std::string_view label, const Lines& why, ExitCode code) {
    printer_.print_entry(label, subject.name(), Tone::kBad, why);
    ++left_;
    code_ = std::max(code_, code);
  }

  SuiteOptions suite_;
  std::string only_;
  bool review_ = false;
  bool prune_ = false;
  ReportPrinter printer_;

  bool quit_ = false;
  std::size_t written_ = 0;
  std::size_t removed_ = 0;
  std::size_t unchanged_ = 0;
  std::size_t left_ = 0;
  std::vector<Path> invalid_;
  std::optional<Path> without_golden_;  ///< A scenario that is left with no golden.
  std::vector<Verdict> orphans_;        ///< The goldens to prune.
  ExitCode code_ = ExitCode::kOk;
};

}  // namespace

std::unique_ptr<Subcommand> make_accept() { return std::make_unique<Accept>(); }

}  // namespace projsim
