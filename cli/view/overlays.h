// Drawings that show why an actor was or was not hurt: blasts, clouds, fuses, blades and shields.
#pragma once

#include <projsim/scenario.h>

#include <array>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "cli/view/curve.h"

namespace projsim {

/// One drawing, which shows from one time until another. The page and the still draw the same ones.
struct Overlay {
  /// A ball, a level ring, or with an `end` a rod.
  struct Round {
    Vec3d centre;
    double radius = 0;
    Vec3d end{};
  };

  /// Chooses the colour and the legend's entry: "blast", "clear", "blocked", "unreached", "cloud",
  /// "fuse", "blade", "shield" or "hit".
  std::string kind;
  double from = 0;  ///< In ticks.
  double until = 0;
  std::string projectile{};  ///< The id of the projectile that it belongs to, if any.
  /// It is part of the record of a run, so it also shows at other times, if there are few such.
  bool is_kept = false;
  bool is_faint = false;            ///< It is not in effect, as a fuse that is not armed.
  bool follows_projectile = false;  ///< Its points are relative to the projectile.
  std::optional<BodyId> body{};     ///< Its points are in this body's frame.
  std::vector<Round> balls{};
  std::vector<Round> rings{};
  std::vector<Round> rods{};
  std::vector<std::array<Vec3d, 2>> lines{};
  std::vector<std::array<Vec3d, 3>> triangles{};
  std::string label{};
  Vec3d label_at{};
  std::optional<double> counts_down_to{};  ///< The label ends in the seconds until this tick.
};

struct Overlays {
  std::vector<Overlay> all;
  Vec3d forward;                     ///< The way that an actor faces, in its own frame.
  std::optional<Tick> cut_off_at{};  ///< There were too many, so none starts after this tick.

  /// Whether the overlays that are kept are few enough to show all at once.
  bool shows_all_kept() const;
  /// Widens `focus` to hold the blasts, clouds and blades, if they are few.
  void add_to(Bounds3d& focus) const;
};

/// Runs the scenario through `last_tick`, unless it has nothing that needs an overlay.
Overlays trace_overlays(const Scenario& scenario, Tick last_tick);

/// Returns the `RunOverlays` of page/overlay_types.d.ts.
nlohmann::json json_of_overlays(const Overlays& overlays);

}  // namespace projsim
