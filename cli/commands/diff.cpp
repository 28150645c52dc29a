// `projsim diff`: compares logs, traces or peers, or summarises how a git branch changed the
// goldens.
#include <fmt/format.h>

#include <algorithm>

#include "cli/console.h"
#include "cli/diff/log_report.h"
#include "cli/diff/trace_report.h"
#include "cli/golden/layout.h"
#include "cli/markup.h"
#include "cli/review/branch_report.h"
#include "cli/review/case_pairs.h"
#include "cli/trace/trace_reader.h"
#include "io/file/text.h"

namespace projsim {
namespace {

using Sources = std::vector<std::unique_ptr<TraceSource>>;

class Diff : public Subcommand {
 public:
  About about() const override {
    return {"diff", "Show where two logs or traces differ, or how a git branch changed the goldens",
            "projsim diff old.log new.log\n"
            "projsim diff before.jsonl after.jsonl --ignore '*.animation' --tolerance pos=0.001\n"
            "projsim diff --peers host.jsonl guest1.jsonl guest2.jsonl\n"
            "projsim diff --base main --format markdown"};
  }

  void declare(Options& options) override {
    options.optional(
        {"PATH",
         "The old and the new log, recording or trace. With --peers: two or more traces. With "
         "--base: goldens or scenarios (default: the folder named golden)"},
        paths_);
    options.flag(
        {"--peers",
         "Find a desync between networked peers, comparing only the ticks that their traces share"},
        peers_);
    options.optional(
        {"--base", "Summarise what the current git branch changed since it forked from REV", "REV"},
        base_);
    options.flag(
        {"--strict",
         "With --base, also exit with 1 if a definition changed but no golden shows the change"},
        strict_);
    options.optional(
        {"--ignore", "Ignore a field, written as FIELD or ENTITY.FIELD; * matches any text",
         "PATTERN"},
        ignored_);
    options.optional({"--tolerance",
                      "Pass if no outcome changes and no number changes by more than D. With "
                      "FIELD=, only that field may change (default: exact match)",
                      "[FIELD=]D"},
                     tolerances_);
    options.optional({"--columns",
                      "The traces' own column names for tick, entity, event, input or a field, "
                      "such as tick=Step",
                      "NAME=HEADER,..."},
                     columns_);
    options.choice({"--format", "The format of the report (default: text)"}, format_,
                   {"text", "json", "markdown"});
    options.exclusive("--base", "--peers");
    options.exclusive("--base", "--ignore");
    options.exclusive("--base", "--columns");
    printer_.declare(options);
  }

  ExitCode run() override {
    if (strict_ && base_.empty()) {
      throw std::runtime_error("--strict needs --base, to know which definitions changed");
    }
    rules_ = FieldRules(ignored_, tolerances_);
    const DiffReport report = base_.empty() ? diff_files() : diff_goldens();
    if (format_ == "text") {
      printer_.print(report.text);
    } else {
      print(format_ == "json" ? report.json + '\n' : report.markdown);
    }
    return report.code;
  }

 private:
  DiffReport diff_files() {
    if (paths_.size() < 2 || (paths_.size() > 2 && !peers_) ||
        std::count(paths_.begin(), paths_.end(), "-") > 1) {
      throw std::runtime_error(
          "diff takes two logs or traces, or --peers with two or more traces, or --base REV\n"
          "  see projsim diff --help");
    }
    std::vector<PlainFile> files;
    for (const std::string& path : paths_) {
      files.emplace_back(path, input_name(path));
      names_.push_back(printable(input_name(path)));
    }
    const Columns columns = parse_columns(columns_);
    if (!peers_ && columns.empty() && !rules_.has_patterns() && is_a_log(files[0]) &&
        is_a_log(files[1])) {
      const Difference difference = compare_log_files({files[0].head(), files[0].name()},
                                                      {files[1].head(), files[1].name()}, rules_);
      return report_of(difference, describe_pair(difference));
    }
    Sources sources;
    for (PlainFile& file : files) {
      sources.push_back(read_any_trace(std::move(file), columns));
    }
    return peers_ ? diff_peers(sources, columns) : diff_traces(sources, columns);
  }

  DiffReport diff_traces(const Sources& sources, const Columns& columns) {
    const Difference difference = classify(compare_traces(*sources[0], *sources[1], rules_));
    const std::vector<TraceFacts> facts = checked_facts(sources, columns, *difference.trace);
    Lines lines = describe_pair(difference);
    append(lines, notes_on(facts));
    return report_of(difference, lines, cut_off_member(facts));
  }

  DiffReport diff_peers(const Sources& sources, const Columns& columns) {
    const PeerComparison peers = compare_peers(sources, rules_);
    const Difference difference = classify(peers.difference);
    const std::vector<TraceFacts> facts = checked_facts(sources, columns, peers.difference);
    Lines lines = narrate_peers(peers, names_, facts);
    append(lines, notes_on(facts));

    const auto json_names = [&](const auto& indices) {
      std::vector<std::string> quoted;
      quoted.reserve(indices.size());
      for (const std::size_t peer : indices) {
        quoted.push_back(json_string(sources[peer]->name()));
      }
      return fmt::format("[{}]", fmt::join(quoted, ","));
    };
    return report_of(
        difference, lines,
        fmt::format(R"({},"odd_one_out":{},"pair":{},"ticks":{{"first":{},"last":{},"count":{}}})",
                    cut_off_member(facts), json_names(peers.odd_ones), json_names(peers.pair),
                    peers.compared.first.count, peers.compared.last.count, peers.compared.count));
  }

  /// Returns each source's facts. Throws if an option matched nothing, or left nothing to compare.
  std::vector<TraceFacts> checked_facts(const Sources& sources, const Columns& columns,
                                        const TraceDifference& difference) const {
    std::vector<TraceFacts> facts = facts_of(sources);
    require_columns_found(columns, facts);
    rules_.require_all_matched();
    difference.require_some_tick();
    return facts;
  }

  Lines notes_on(const std::vector<TraceFacts>& facts) const {
    Lines lines;
    for (std::size_t i = 0; i < facts.size(); ++i) {
      append(lines, describe_facts(names_[i], facts[i]));
    }
    return lines;
  }

  std::string cut_off_member(const std::vector<TraceFacts>& facts) const {
    std::vector<std::string> items;
    for (std::size_t i = 0; i < facts.size(); ++i) {
      if (facts[i].cut_line) {
        items.push_back(fmt::format(R"({{"file":{},"line":{}}})",
                                    json_string(input_name(paths_[i])), *facts[i].cut_line));
      }
    }
    return fmt::format(R"(,"cut_off":[{}])", fmt::join(items, ","));
  }

  Lines describe_pair(const Difference& difference) const {
    return narrate_pair(difference, fmt::format("{} (old) and {} (new)", names_[0], names_[1]),
                        {"old", "new"});
  }

  DiffReport report_of(const Difference& difference, const Lines& lines,
                       const std::string& more_members = {}) const {
    return {difference.passes() ? ExitCode::kOk : ExitCode::kDiffers, lines, markdown_block(lines),
            format_ == "json" ? to_json(difference, more_members) : ""};
  }

  DiffReport diff_goldens() {
    if (rules_.has_patterns()) {
      throw std::runtime_error("with --base, --tolerance takes a number and no field");
    }
    std::vector<Path> goldens;
    for (const std::string& path : paths_.empty() ? std::vector<std::string>{"golden"} : paths_) {
      goldens.push_back(goldens_at(path));
    }
    const Branch branch(base_, goldens);
    for (const Path& golden : goldens) {
      branch.require_path(golden);
    }
    const BranchReport report(
        review_branch(branch, suites_of_goldens(branch, goldens), goldens, rules_));
    const bool is_unguarded = strict_ && report.unreached_count() + report.unnoticed_count() > 0;
    return {std::max(report.exit_code(), is_unguarded ? ExitCode::kDiffers : ExitCode::kOk),
            report.as_text(), report.as_markdown(), report.as_json()};
  }

  std::vector<std::string> paths_;
  bool peers_ = false;
  std::string base_;
  bool strict_ = false;
  std::vector<std::string> ignored_;
  std::vector<std::string> tolerances_;
  std::vector<std::string> columns_;
  std::string format_ = "text";
  ReportPrinter printer_;

  FieldRules rules_;
  std::vector<std::string> names_;  ///< What the report calls each file.
};

}  // namespace

std::unique_ptr<Subcommand> make_diff() { return std::make_unique<Diff>(); }

}  // namespace projsim
