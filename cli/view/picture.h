// Everything that is drawn of a run, whether in a page or in a still.
#pragma once

#include <projsim/math/algebra.h>
#include <projsim/scenario.h>

#include <optional>
#include <string>
#include <vector>

#include "cli/lines.h"
#include "cli/view/curve.h"
#include "cli/view/old_run.h"
#include "cli/view/overlays.h"
#include "io/log/log.h"
#include "io/scenario/load.h"

namespace projsim {

/// How a path or an event compares with the old run.
enum class DiffMark : std::uint8_t {
  kSame,
  kChanged,  ///< In this run, and different or absent in the old one.
  kOld,      ///< In the old run, and different or absent in this one.
};

constexpr const char* name_of(DiffMark diff) {
  return std::array{"same", "changed", "old"}.at(static_cast<std::size_t>(diff));
}

/// The path of one projectile.
struct DrawnPath {
  std::string id;
  Curve curve;
  std::string type{};
  DiffMark diff = DiffMark::kSame;
  std::optional<std::size_t> counterpart{};  ///< The same shot's path in the other run.
  double rewind = 0;                         ///< How many ticks in the past the shot sees actors.
  Fixed radius{};
};

/// A field of an event that the other run gives another value.
struct ChangedField {
  std::string name;
  std::string other_value;
};

struct DrawnEvent {
  Tick tick;
  double when = 0;  ///< The exact time, in ticks.
  std::string name;
  std::string details;
  std::optional<std::size_t> path{};  ///< An index into `Picture::paths`.
  std::optional<Vec3d> position{};
  DiffMark diff = DiffMark::kSame;
  std::vector<ChangedField> changed_fields{};
  std::optional<BodyId> touched{};  ///< The body that the event touches at its position.
  std::string projectile{};  ///< The projectile's id, which is known even if its path is left out.
};

/// A body's status from one tick on.
struct BodyStatus {
  Tick from;
  bool is_in_play = true;
  std::optional<Fixed> health;
};

/// `angles` holds Euler angles in degrees.
struct DrawnMotion {
  Curve positions;
  Curve angles;
};

/// A body's motion and status through the run.
struct DrawnBody : DrawnMotion {
  std::vector<BodyStatus> statuses{};
  /// The motion of each part in the body's frame, or nothing if no command poses them.
  std::vector<DrawnMotion> hitboxes{};
};

/// A body of the old run that differs in the new run.
struct OldBody {
  Body body;
  DrawnBody motion;
  /// The index in `Picture::bodies` of the body with the same name, if that has the same shape.
  std::optional<std::size_t> twin;
};

/// The first difference from the old run.
struct DrawnDifference {
  double when = 0;
  Tick tick;
  std::optional<std::size_t> path{};  ///< An index into `Picture::paths`.
};

struct Picture {
  std::string name;
  Scenario scenario;
  Tick first_tick{};
  Tick last_tick{};
  Hash digest = 0;
  std::size_t projectile_count = 0;  ///< Of the whole run, with any that are not drawn.
  std::size_t event_count = 0;       ///< Of the whole run, with any that are not listed.
  std::vector<DrawnPath> paths{};
  std::vector<DrawnEvent> events{};  ///< In order of time.
  std::vector<DrawnBody> bodies{};   ///< In the order of the scenario's bodies.
  Overlays overlays{};
  Bounds3d focus{};      ///< The region that the camera frames at first.
  ViewAxes side_view{};  ///< A view with the focus's longer horizontal side to the right.
  std::vector<std::string> notices{};  ///< Warnings of what is left out or inexact.

  /// The name of the old run, "golden" or "recorded". It is empty if there is none.
  std::string old_name{};
  /// Where the old scenario was found. It is empty if the old paths are only estimated.
  std::string old_source{};
  std::vector<OldBody> old_bodies{};
  Lines report{};  ///< The differences and the failed expectations, in words.
  std::optional<DrawnDifference> first_difference{};
};

/// Runs the scenario for its log, again for the paths of the shots that are shown, and again if it
/// has overlays.
/// It does the same for the old scenario, if the runs differ and that scenario is found.
Picture take_picture(const LoadedScenario& loaded, const std::string& name,
                     const std::optional<OldRun>& old);

/// Converts to fixed point, clamped to the range that a pose can rotate.
inline Vec3 to_vec3(const Vec3d& point) {
  return each(point, [](double part) { return to_fixed(std::clamp(part, -2e8, 2e8)); });
}

inline Pose pose_at(const DrawnMotion& motion, double tick) {
  return {to_vec3(motion.positions.at(tick).position),
          Rotation(each(to_vec3(motion.angles.at(tick).position),
                        [](Fixed degrees) { return Angle{degrees}; }))};
}

/// Returns "solid", "actor", "water", "wind", "portal" or "trigger".
inline std::string_view kind_of(const Body& body) {
  if (!body.volume) {
    return body.actor ? "actor" : "solid";
  }
  if (const auto* medium = std::get_if<Medium>(&*body.volume)) {
    return medium->is_water ? "water" : "wind";
  }
  return std::holds_alternative<Portal>(*body.volume) ? "portal" : "trigger";
}

}  // namespace projsim
