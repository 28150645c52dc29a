#pragma once

#include <projsim/scenario.h>

#include <optional>
#include <vector>

#include "sim/geometry/collider.h"
#include "sim/geometry/tree.h"
#include "sim/world/cast_body.h"
#include "sim/world/track.h"

namespace projsim {

struct Contact {
  Touch touch;  ///< In the world's frame.
  BodyId body{};
  const Part* part = nullptr;
};

/// The shapes and motions of a scenario's bodies, indexed for casts. Nothing here is state.
class World {
 public:
  /// `scenario` must outlast the world.
  explicit World(const Scenario& scenario);

  /// Makes ready for casts made within `step`.
  void prepare(const Interval& step);

  Pose pose_of(BodyId body, const Seconds& time) const { return track(body).pose_at(time); }

  /// False only if no cast of this probe's sweep can find a contact.
  bool may_meet(const Probe& probe) const {
    return still_.may_meet(probe) || moving_.may_meet(probe);
  }

  /// The first contact with a body for which `may_hit(BodyId)`. Of contacts at the same instant,
  /// the first by the name of the body, then of the part. A contact is never of the sliding kind.
  std::optional<Contact> cast(const Sweep& sweep, const Interval& when, const auto& may_hit) const {
    std::vector<Contact> found;
    Probe probe(sweep);
    const auto try_piece = [&](std::uint32_t index) {
      const Piece& piece = pieces_[index];
      if (!may_hit(piece.body)) {
        return;
      }
      if (const auto touch = cast_body(piece.collider, track(piece.body), sweep, when)) {
        found.push_back({*touch, piece.body, piece.part});
        shorten(probe, sweep, found);
      }
    };
    still_.search(probe, try_piece);
    moving_.search(probe, try_piece);
    return found.empty() ? std::nullopt : first_of(found, sweep);
  }

 private:
  struct Piece {
    Collider collider;
    BodyId body{};
    const Part* part = nullptr;
  };

  /// A piece of a moving body.
  struct Mover {
    std::uint32_t piece = 0;
    std::optional<Bounds> about_body;  ///< From the body's position, at any time. Unset: endless.
  };

  const Track& track(BodyId body) const { return tracks_[static_cast<std::size_t>(body)]; }
  static void shorten(Probe& probe, const Sweep& sweep, const std::vector<Contact>& found);
  std::optional<Contact> first_of(std::vector<Contact>& found, const Sweep& sweep) const;

  const Scenario& scenario_;
  MeshLibrary meshes_;
  std::vector<Track> tracks_;
  std::vector<Piece> pieces_;
  std::vector<Mover> movers_;
  Tree still_;
  Tree moving_;
};

}  // namespace projsim
