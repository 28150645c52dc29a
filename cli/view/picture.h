// All that is drawn of a run, by a page or by a still.
#pragma once

#include <projsim/scenario.h>

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "cli/lines.h"
#include "cli/view/curve.h"
#include "io/log/log.h"
#include "io/scenario/load.h"

namespace projsim {

struct Extent {
  static constexpr double kFar = std::numeric_limits<double>::max();

  Spot low{kFar, kFar, kFar};
  Spot high{-kFar, -kFar, -kFar};

  bool is_empty() const { return low.x > high.x; }
  Spot centre() const { return (low + high) * 0.5; }

  void add(const Spot& point, double margin = 0) {
    for (const Axis axis : kAxes) {
      low[axis] = std::min(low[axis], point[axis] - margin);
      high[axis] = std::max(high[axis], point[axis] + margin);
    }
  }
};

/// How a path or an event stands to the golden.
enum class Likeness : std::uint8_t {
  kSame,
  kChanged,  ///< Or added.
  kOld,      ///< It is the golden's, and this run has it otherwise or not at all.
};

struct Flown {
  std::string id;
  Curve curve;
  std::string type{};
  Likeness likeness = Likeness::kSame;
  std::optional<std::size_t> twin{};  ///< The same shot in the other run.
  double rewind = 0;                  ///< In ticks.
  Fixed radius{};
};

struct Happening {
  Tick tick;
  double when = 0;  ///< In ticks.
  std::string name;
  std::string details;
  std::optional<std::size_t> flown{};
  std::optional<Spot> position{};
  Likeness likeness = Likeness::kSame;
  std::vector<std::string> changed_fields{};
  std::optional<BodyId> met{};  ///< What it touches at its position.
};

struct Standing {
  Tick from;
  bool is_in_play = true;
  std::optional<Fixed> health;
};

struct Figure {
  Curve positions;
  Curve angles;
  std::vector<Standing> standings{};
};

struct Parting {
  double when = 0;
  Tick tick;
  std::optional<std::size_t> flown{};
};

struct Picture {
  std::string name;
  Scenario scenario;
  Tick first_tick{};
  Tick last_tick{};
  Hash digest = 0;
  std::vector<Flown> flown{};
  std::vector<Happening> happenings{};  ///< In order of time.
  std::vector<Figure> figures{};        ///< One for each body.
  Extent focus{};                       ///< Where the action is.
  std::vector<std::string> notices{};   ///< What is left out, or is not exact.

  /// What it is held against: "golden" or "recorded". Empty if nothing.
  std::string old_name{};
  Lines story{};
  std::optional<Parting> parting{};  ///< The first difference.
};

struct OldRun {
  std::string name;
  Log log;
  bool only_if_it_differs = false;
};

/// Throws `FileError`.
OldRun read_golden_run(const Path& file);

/// Runs the scenario twice: for its log, and then for the paths of what it chooses to show.
Picture take_picture(const LoadedScenario& loaded, const std::string& name,
                     const std::optional<OldRun>& old);

}  // namespace projsim
