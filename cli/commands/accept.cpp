// `projsim accept`: writes the goldens that are missing or differ, and prunes orphaned ones.
#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "cli/console.h"
#include "cli/golden/golden_file.h"
#include "cli/golden/verdict.h"
#include "io/file/text.h"

namespace projsim {
namespace {

using Kind = Verdict::Kind;

class Accept : public Subcommand {
 public:
  About about() const override {
    return {"accept", "Write the goldens that are missing or differ",
            "projsim accept\n"
            "projsim accept scenarios/weapons/bow.txtpb\n"
            "projsim accept --only drift --review"};
  }

  void declare(Options& options) override {
    suite_.declare(options);
    options.choice({"--only", "Accept numeric drift, and leave every other difference failing"},
                   only_, {"drift"});
    options.flag({"--review", "Show each change, and ask"}, review_);
    options.flag({"--prune", "Remove the goldens that have no scenario"}, prune_);
    options.exclusive("--only", "--prune");
    painter_.declare(options);
  }

  ExitCode run() override {
    return finish_if_output_is_lost([&] { return accept_all(); });
  }

 private:
  ExitCode accept_all() {
    const Suite suite = find_suite(suite_);
    std::vector<Case> cases = suite.cases;
    cases.insert(cases.end(), suite.strays.begin(), suite.strays.end());
    judge_all(cases, {}, suite_.job_count(), [&](const Case& subject, const Verdict& verdict) {
      reporting_errors(subject, [&] { accept_case(subject, verdict); });
      if (std::error_code ignored;
          verdict.kind == Kind::kNoGolden && !std::filesystem::exists(subject.golden, ignored)) {
        without_golden_ = subject.scenario;
      }
      return true;
    });
    prune_orphans();
    if (written_ + removed_ + unchanged_ + left_ + invalid_.size() == 0) {
      require_a_scenario(suite.cases);
    }
    painter_.print(
        {{fmt::format("{} written, {} unchanged{}{}{}", written_, unchanged_,
                      removed_ > 0 ? fmt::format(", {} removed", removed_) : "",
                      left_ > 0 ? fmt::format(", {} left failing", left_) : "",
                      invalid_.empty() ? "" : fmt::format(", {} invalid", invalid_.size())),
          code_ == ExitCode::kOk ? Tone::kGood : Tone::kBad}});
    return code_;
  }

  void reporting_errors(const Case& subject, const auto& action) {
    try {
      action();
    } catch (const FileError& error) {
      leave(subject, "ERROR", lines_of(error.what()), ExitCode::kError);
    }
  }

  void accept_case(const Case& subject, const Verdict& verdict) {
    if (verdict.kind == Kind::kBadScenario) {
      print_entry("ERROR", subject.name(), Tone::kBad, verdict.explanation);
      invalid_.push_back(subject.scenario);
      code_ = ExitCode::kError;
    } else if (verdict.kind == Kind::kLaterGolden) {
      leave(subject, "ERROR", verdict.explanation, ExitCode::kError);
    } else if (verdict.kind == Kind::kOutside) {
      print_entry("NOTE", subject.name(), Tone::kNotice, verdict.explanation);
    } else if (!verdict.unmet.empty()) {
      Lines lines = verdict.report();
      lines.push_back({"a golden is accepted only when the scenario's expectations hold"});
      leave(subject, "REFUSED", lines, ExitCode::kDiffers);
    } else if (verdict.kind <= Kind::kLibrary) {
      unchanged_ += verdict.kind == Kind::kSame ? 1 : 0;
    } else if (const std::optional<Path> owner = rightful_owner(subject)) {
      leave(subject, "ERROR",
            {{fmt::format("it would take the golden of {}", printable(to_string(*owner)))},
             {"rename it, or give it a --golden-dir of its own"}},
            ExitCode::kError);
    } else if (verdict.kind == Kind::kOrphan) {
      accept_orphan(subject, verdict);
    } else if (verdict.fires_nothing && verdict.kind == Kind::kDiffers &&
               has_shots_or_hits(subject.golden)) {
      Lines lines = verdict.explanation;
      lines.push_back({"the golden has shots or hits, but the scenario now fires nothing"});
      leave(subject, "REFUSED", lines, ExitCode::kDiffers);
    } else if (!only_.empty() && verdict.kind > Kind::kDrifted) {
      leave(subject, "LEFT", verdict.explanation, verdict.exit_code());
    } else if (is_approved(subject, verdict, "accept")) {
      write_golden(subject, verdict.log);
      ++written_;
      print_entry(verdict.kind == Kind::kNoGolden ? "created" : "updated", subject.golden,
                  Tone::kGood,
                  review_ || verdict.kind == Kind::kNoGolden ? Lines() : verdict.explanation);
    }
  }

  void accept_orphan(const Case& subject, const Verdict& verdict) {
    const Lines advice{verdict.explanation.front(), {"to remove the golden, add --prune"}};
    if (!prune_ && subject.scenario.empty()) {
      print_entry("NOTE", subject.name(), Tone::kNotice, advice);
    } else if (!prune_) {
      leave(subject, "LEFT", advice, ExitCode::kDiffers);
    } else if (!looks_like_a_golden(subject.golden)) {
      leave(subject, "LEFT", {{"this is not a log that projsim wrote, so remove it yourself"}},
            ExitCode::kDiffers);
    } else {
      orphans_.emplace_back(subject, verdict);
    }
  }

  /// A scenario that is invalid, or has no golden yet, may be an orphan's own under a new name. The
  /// orphan is then the only record of its behaviour, so pruning waits for every verdict.
  void prune_orphans() {
    if (orphans_.empty()) {
      return;
    }
    const std::optional<Path> invalid =
        invalid_.empty() ? find_invalid_scenario(suite_) : invalid_.front();
    const std::optional<Path> obstacle = invalid ? invalid : without_golden_;
    for (const std::pair<Case, Verdict>& orphan : orphans_) {
      const Case& subject = orphan.first;
      if (obstacle) {
        leave(subject, "LEFT",
              {orphan.second.explanation.front(),
               {fmt::format("nothing is pruned while {} {}", printable(to_string(*obstacle)),
                            invalid ? "is invalid" : "has no golden")}},
              invalid ? ExitCode::kError : ExitCode::kDiffers);
      } else if (is_approved(subject, orphan.second, "remove")) {
        reporting_errors(subject, [&] {
          remove_golden(subject);
          ++removed_;
          print_entry("removed", subject.golden, Tone::kGood, {});
        });
      }
    }
  }

  /// With --review, asks the user. The end of the input means no, to this and to all the rest.
  bool is_approved(const Case& subject, const Verdict& verdict, std::string_view action) {
    if (review_ && !quit_) {
      print_entry("REVIEW", subject.name(), Tone::kNotice, verdict.explanation);
    }
    while (review_ && !quit_) {
      print(fmt::format("{}? [y]es, [n]o, [a]ll the rest, [q]uit: ", action));
      if (is_output_lost()) {
        throw std::runtime_error(
            "accept stopped before the end, as it cannot write the review to standard output");
      }
      std::string answer = "q";
      std::getline(std::cin, answer);
      answer = std::cin ? lower_case(trim(answer)) : "q";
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
  void leave(const Case& subject, std::string_view label, const Lines& why, ExitCode code) {
    print_entry(label, subject.name(), Tone::kBad, why);
    ++left_;
    code_ = std::max(code_, code);
  }

  void print_entry(std::string_view label, const Path& file, Tone tone,
                   const Lines& details) const {
    painter_.print({{fmt::format("{} {}", label, printable(to_string(file))), tone}});
    painter_.print(indented(details));
  }

  SuiteOptions suite_;
  std::string only_;
  bool review_ = false;
  bool prune_ = false;
  Painter painter_;

  bool quit_ = false;
  std::size_t written_ = 0;
  std::size_t removed_ = 0;
  std::size_t unchanged_ = 0;
  std::size_t left_ = 0;
  std::vector<Path> invalid_;
  std::optional<Path> without_golden_;             ///< A scenario that is left with no golden.
  std::vector<std::pair<Case, Verdict>> orphans_;  ///< The goldens to prune.
  ExitCode code_ = ExitCode::kOk;
};

}  // namespace

std::unique_ptr<Subcommand> make_accept() { return std::make_unique<Accept>(); }

}  // namespace projsim
