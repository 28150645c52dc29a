#include "cli/sweep/table.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/console.h"
#include "io/file/text.h"

namespace projsim {
namespace {

void warn_of_sweep(const std::string& message) { print_error("projsim: warning: " + message); }

std::string describe_point(const Assignments& point) {
  std::string text;
  for (const auto& [path, value] : point) {
    text +=
        fmt::format("{}{}={}", text.empty() ? " with " : ", ", printable(path), printable(value));
  }
  return text;
}

Cells row_for(const Assignments& point, const Score& score, const ScoreColumns& columns) {
  Cells row;
  for (const auto& [path, value] : point) {
    row.push_back(value);
  }
  const Cells measured = columns.cells(score);
  row.insert(row.end(), measured.begin(), measured.end());
  return row;
}

/// Notes what the reader of the rows should know, and says each thing once.
class Caveats {
 public:
  void add(const Assignments& point, const Score& score) {
    hits_ += score.hits;
    has_two_sides_ |= score.has_two_sides;
    partly_lethal_ += score.runs_with_a_kill > 0 && score.runs_with_a_kill < score.runs ? 1 : 0;
    if (!score.unreachable.empty() && out_of_reach_++ == 0) {
      first_out_of_reach_ = score.unreachable + (point.empty() ? "" : ",") + describe_point(point);
    }
  }

  void print(const SweepRunner& runner) const {
    if (runner.runs_a_game() && hits_ == 0) {
      warn_of_sweep("no run has an event named hit or splash, for the --launcher and --target");
    }
    if (has_two_sides_) {
      warn_of_sweep(
          "both sides of a fight are counted together, so a kill may be either side's\n"
          "  to measure one weapon, give --launcher NAME");
    }
    if (partly_lethal_ > 0) {
      warn_of_sweep(
          fmt::format("in {}, only some runs kill, so there is no mean time to kill\n"
                      "  see kill_rate, the percentiles and time_to_kill_if_killed",
                      counted(partly_lethal_, "row")));
    }
    if (out_of_reach_ > 0) {
      warn_of_sweep(fmt::format("in {}, an aimed shot is out of reach\n  {}",
                                counted(out_of_reach_, "row"), first_out_of_reach_));
    }
  }

 private:
  std::size_t hits_ = 0;
  bool has_two_sides_ = false;
  std::size_t partly_lethal_ = 0;
  std::size_t out_of_reach_ = 0;
  std::string first_out_of_reach_;
};

}  // namespace

Cells sweep_header(const Grid& grid, const Solver* solver, const ScoreColumns& columns) {
  Cells header;
  for (const auto& [path, value] : grid.point(0)) {
    header.push_back(path);
  }
  if (solver != nullptr) {
    header.insert(header.end(), {solver->path(), "goal"});
  }
  header.insert(header.end(), columns.names().begin(), columns.names().end());
  return header;
}

void tabulate(const Grid& grid, const SweepRunner& runner, const TakeRow& take) {
  Caveats caveats;
  std::vector<Hash> digests;
  runner.run(
      grid.size(), [&](std::size_t index) { return grid.point(index); },
      [&](std::size_t index, const Score& score) {
        take(row_for(grid.point(index), score, runner.columns()));
        caveats.add(grid.point(index), score);
        digests.push_back(score.digests);
      });
  caveats.print(runner);
  for (const std::string& path : grid.idle_axes(digests)) {
    warn_of_sweep(
        fmt::format("every value of {} gave the same run, so the scenario may not use that field",
                    printable(path)));
  }
}

void tabulate_solutions(const Grid& grid, const Solver& solver, const SweepRunner& runner,
                        const TakeRow& take) {
  const Cells& names = runner.columns().names();
  const auto column = static_cast<std::size_t>(
      std::find(names.begin(), names.end(), solver.column()) - names.begin());
  const std::vector<std::string> scanned = solver.scanned_values();
  Caveats caveats;
  for (std::size_t index = 0; index < grid.size(); ++index) {
    const auto point_for = [&](const std::string& value) {
      Assignments point = grid.point(index);
      point.emplace_back(solver.path(), value);
      return point;
    };
    std::map<std::string, Score> scores;
    const auto score_at = [&](const std::string& value) -> const Score& {
      if (!scores.contains(value)) {
        runner.run(
            1, [&](std::size_t /*index*/) { return point_for(value); },
            [&](std::size_t /*index*/, const Score& score) { scores[value] = score; });
      }
      return scores[value];
    };
    const auto measure = [&](const std::string& value) {
      return parse_double(runner.columns().cells(score_at(value))[column]).value_or(HUGE_VAL);
    };
    if (const Score& first = score_at(scanned.front());
        std::all_of(scanned.begin(), scanned.end(), [&](const std::string& value) {
          return score_at(value).digests == first.digests;
        })) {
      caveats.add(grid.point(index), first);
      Assignments point = point_for("");
      point.emplace_back("goal", "no_effect");
      take(row_for(point, first, runner.columns()));
      warn_of_sweep(fmt::format("{} makes no difference from {} to {}{}", printable(solver.path()),
                                solver.first_value(), solver.last_value(),
                                describe_point(grid.point(index))));
      continue;
    }
    for (const auto& [value, verdict] : solver.solve(measure)) {
      Assignments point = point_for(value);
      caveats.add(point, scores[value]);
      point.emplace_back("goal", verdict);
      take(row_for(point, scores[value], runner.columns()));
      if (scores[value].has_expired_shots && scores[value].flight_time.count == 0) {
        warn_of_sweep(
            fmt::format("{}, the projectile's lifetime ends before it lands\n"
                        "  a longer lifetime may give another answer",
                        trim(describe_point(point_for(value)))));
      }
      if (verdict == "nearest") {
        warn_of_sweep(fmt::format("no {} from {} to {} reaches the goal{}",
                                  printable(solver.path()), solver.first_value(),
                                  solver.last_value(), describe_point(grid.point(index))));
      }
    }
  }
  caveats.print(runner);
}

}  // namespace projsim
