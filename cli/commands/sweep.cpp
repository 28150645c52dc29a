// `projsim sweep` runs a scenario for every combination of some values, and prints or charts the
// outcomes.
#include <fmt/format.h>

#include <cmath>

#include "cli/chart/charts.h"
#include "cli/console.h"
#include "cli/golden/watch.h"
#include "cli/option_values.h"
#include "cli/sweep/table.h"
#include "io/file/text.h"
#include "io/log/values.h"
#include "io/message/sheet.h"

namespace projsim {
namespace {

/// Leaves a finite number as it is, even a negative one, and escapes anything else, such as "-inf".
std::string csv_line(const Cells& cells) {
  std::string line;
  for (const std::string& cell : cells) {
    const bool is_plain = cell.empty() || std::isfinite(parse_double(cell).value_or(NAN));
    line += (is_plain ? cell : to_csv_cell(cell)) + ',';
  }
  line.back() = '\n';
  return line;
}

std::vector<Cells> swept_values(const Grid& grid) {
  std::vector<Cells> rows(grid.size());
  for (std::size_t index = 0; index < grid.size(); ++index) {
    for (const auto& [path, value] : grid.point(index)) {
      rows[index].push_back(value);
    }
  }
  return rows;
}

class Sweep : public Subcommand {
 public:
  About about() const override {
    return {"sweep",
            "Run a scenario with every combination of chosen field values, and print or chart the "
            "results",
            "projsim sweep duel.txtpb --set launchers.gun.spread.cone=2:10:2 --seeds 100\n"
            "projsim sweep duel.txtpb --set launchers.gun.extends=weapons.csv --set "
            "world.actors.foe.position.z=5:50:5 -o balance.html --watch\n"
            "projsim sweep mortar.txtpb --solve projectiles.shell.speed=20:60 --for "
            "landing_distance=120"};
  }

  void declare(Options& options) override {
    input_.declare_path(options);
    options.optional({"--set",
                      "A field to vary, and its values: a range, a list such as A,B,C, or a "
                      "spreadsheet of weapons",
                      "PATH=FROM:TO:STEP"},
                     axes_);
    options.optional({"--seeds",
                      "Run each combination with N random seeds, counting up from the scenario's "
                      "seed (default: 1)",
                      "N"},
                     seeds_);
    options.optional(
        {"--launcher", "Count only the shots and damage of this launcher (default: every launcher)",
         "NAME"},
        launcher_);
    options.optional(
        {"--target", "Count only the hits and damage on this actor (default: every actor)", "NAME"},
        target_);
    options.optional(
        {"--column", "Add a column to the results, such as hit.health:last or time_to_kill_p95",
         "NAME"},
        columns_);
    options.optional(
        {"--only", "Print only these columns, after the swept values (default: all columns)",
         "NAME,..."},
        only_);
    options.optional(
        {"--solve",
         "Search this range of a field for the value that reaches the goal given by --for",
         "PATH=FROM:TO[:STEP]"},
        solved_);
    options.optional(
        {"--for", "The result that --solve must reach, such as time_to_kill=0.5", "COLUMN=NUMBER"},
        goal_);
    options.choice(
        {"--format",
         "The output format (default: chosen by the output file's extension, or else csv)"},
        format_, {"csv", "svg", "html"});
    options.optional(
        {"--chart",
         "Draw only this chart: range_card, or the name of a column (default: the standard charts)",
         "NAME"},
        charts_);
    options.flag({"--watch", "Write the output again whenever an input changes, until Ctrl-C"},
                 watch_);
    input_.declare_output(options);
    declare_jobs(options, jobs_);
  }

  ExitCode run() override {
    choose_format();
    if (!goal_.empty() && solved_.empty()) {
      throw std::runtime_error("--for needs --solve, to say which field to change");
    }
    if (watch_ && is_standard_stream(input_.path)) {
      throw std::runtime_error("--watch needs a scenario in a file");
    }
    if (watch_) {
      repeat_on_change([&](FileWatcher& watcher) { sweep(watcher.reader()); });
    }
    sweep(read_file);
    return ExitCode::kOk;
  }

 private:
  void choose_format() {
    const std::string extension = extension_of(input_.output);
    if (format_.empty()) {
      const std::vector<std::string> others{".png",  ".jpg", ".jpeg", ".pdf",
                                            ".xlsx", ".ods", ".json"};
      if (has(others, extension)) {
        throw std::runtime_error(fmt::format(
            "sweep cannot write a {} file\n  name the output .csv, .svg or .html", extension));
      }
      format_ = extension == ".svg" ? "svg" : extension.starts_with(".htm") ? "html" : "csv";
    }
    if (format_ == "csv" && !charts_.empty()) {
      throw std::runtime_error("--chart needs an output that ends in .svg or .html");
    }
    if (format_ != "csv" && !only_.empty()) {
      throw std::runtime_error("--only is for CSV\n  to choose the charts, give --chart");
    }
  }

  /// A spreadsheet among a field's values stands for the names of all its weapons. Its path is from
  /// the working folder, or else from the scenario's.
  std::vector<std::string> expand_value(const std::string& value, const ReadFile& read) const {
    const Path given = path_from_text(value);
    if (!is_sheet_file(given)) {
      return {value};
    }
    const Path beside = Path(input_.path).parent_path() / given;
    const Path file =
        !std::filesystem::exists(given) && std::filesystem::exists(beside) ? beside : given;
    return load_scenario(file, {.read = read, .with_fingerprints = false}).sheets.front().weapons;
  }

  void sweep(const ReadFile& read_from_disk) const {
    std::vector<Path> files_read;
    FileCache files(listing_reader(files_read, read_from_disk));
    const ReadFile read = [&](const Path& path) { return files.read(path); };
    const Grid grid(axes_, [&](const std::string& value) { return expand_value(value, read); });
    SweepSettings settings{input_.path,
                           seeds_.empty() ? 1 : count_option("--seeds", seeds_),
                           jobs_option(jobs_),
                           {launcher_, target_},
                           columns_};
    for (const std::string_view name : split_trimmed(only_, ',')) {
      settings.extra_columns.emplace_back(name);
    }
    settings.has_standard_columns = only_.empty();
    constexpr std::size_t kMaxRuns = 1'000'000'000;
    if (settings.seeds > kMaxRuns / grid.size()) {
      throw std::runtime_error(fmt::format("a sweep has at most {} runs", kMaxRuns));
    }

    // The first and the last combination are loaded now, so that a value out of range fails early.
    Assignments first = grid.point(0);
    Assignments last = grid.point(grid.size() - 1);
    std::optional<Solver> solver;
    if (!solved_.empty()) {
      solver.emplace(solved_, goal_);
      settings.extra_columns.push_back(solver->column());
      first.emplace_back(solver->path(), solver->first_value());
      last.emplace_back(solver->path(), solver->last_value());
    }
    const SweepRunner runner(std::move(settings), first, read);
    runner.check(last);
    refuse_to_overwrite(files_read, input_.output);

    ChartTable table{input_.name(), first.size(),
                     sweep_header(grid, solver ? &*solver : nullptr, runner.columns())};
    if (format_ != "csv") {
      check_chart_names(charts_, table.header);
      check_chart_size(grid.size());
      if (!solver) {  // The solved values are an axis too, and they are not known yet.
        check_chart_axes({table.title, table.axis_count, table.header, swept_values(grid)});
      }
    }
    Output output(input_.output);
    if (format_ == "csv") {
      output.buffer() = csv_line(table.header);
    }
    const TakeRow take = [&](Cells row) {
      if (format_ == "csv") {
        output.buffer() += csv_line(row);
      } else {
        table.rows.push_back(std::move(row));
      }
    };
    solver ? tabulate_solutions(grid, *solver, runner, take) : tabulate(grid, runner, take);
    if (format_ != "csv") {
      output.buffer() =
          format_ == "svg" ? chart_svg(table, charts_) : chart_page(table, charts_, watch_);
    }
    output.commit();
  }

  ScenarioInput input_;
  std::vector<std::string> axes_;
  std::string seeds_;
  std::string launcher_;
  std::string target_;
  std::vector<std::string> columns_;
  std::string only_;
  std::string solved_;
  std::string goal_;
  std::string format_;
  std::vector<std::string> charts_;
  bool watch_ = false;
  std::string jobs_;
};

}  // namespace

std::unique_ptr<Subcommand> make_sweep() { return std::make_unique<Sweep>(); }

}  // namespace projsim
