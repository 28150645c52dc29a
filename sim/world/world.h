#pragma once

#include <projsim/math/algebra.h>
#include <projsim/scenario.h>

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "sim/base/prefetch.h"
#include "sim/collision/collider.h"
#include "sim/collision/index.h"
#include "sim/collision/joints.h"
#include "sim/collision/voxel_regions.h"
#include "sim/world/actors.h"
#include "sim/world/cast_body.h"
#include "sim/world/track.h"

namespace projsim {

struct Contact {
  ShapeHit touch;  ///< In the world's frame.
  BodyId body{};
  const Part* part = nullptr;
};

/// One convex piece of a body that a sweep touches.
struct ConvexContact {
  Contact contact;
  Convex shape;  ///< In the world, as the sweep leaves it.
};

/// The time in which a projectile sees the world.
struct QueryTime {
  Interval when;
  Fixed rewind{};  ///< It sees the world this much earlier, but not before time 0.
  Fixed margin{};  ///< In a cast, it sees actors this much larger.
  /// The rewind takes back only the poses of the actors that are in the world now.
  bool poses_only = false;
  /// If set, actors stand as they do at this time, while the other bodies move through `when`.
  std::optional<Seconds> actors_at{};

  static QueryTime instant(const Seconds& time, Fixed rewind = {}) {
    return {{time, time}, rewind};
  }

  Interval of(const Body& body) const {
    const Interval seen = actors_at && body.actor ? Interval{*actors_at, *actors_at} : when;
    return rewind == Fixed{} || (poses_only && !body.actor)
               ? seen
               : Interval{earlier(seen.start, rewind), earlier(seen.end, rewind)};
  }

  /// Never before time 0.
  static Seconds earlier(const Seconds& time, Fixed by) {
    return time > to_seconds(by) ? narrow<Seconds::kBits>(time - to_seconds(by)) : Seconds();
  }
};

struct BodyPassage {
  BodyId body{};
  Passage passage;
};

struct NearestPoint {
  BodyId body{};
  Vec3 point;
  Fixed distance;
};

using BodyFilter = std::function<bool(BodyId)>;

/// The shapes and motions of a scenario's bodies, indexed for casts. Nothing here is state.
/// No query finds a body that is out of the world at the time that it sees.
class World {
 public:
  /// Both must outlast the world.
  World(const Scenario& scenario, const Actors& actors);

  const Scenario& scenario() const { return scenario_; }
  /// The longest that any shot rewinds.
  Fixed look_back() const { return look_back_; }
  /// For a shot that the scenario does not foretell.
  void allow_rewind(Fixed rewind) {
    if (rewind > look_back_) {
      look_back_ = rewind;
      forget_preparation();
    }
  }
  /// As volumes or as blocks.
  bool has_media() const { return has_media_; }
  bool has_portals() const { return has_portals_; }

  /// Makes ready for queries within `step`, unless it is already. With many `casts` it takes more
  /// care.
  void prepare(Interval step, std::size_t casts = 0);
  /// For when an actor's track or past has changed.
  void forget_preparation() { prepared_.reset(); }
  /// Queries then go by trees that are made for each step, and find the same.
  void disable_fast_paths();

  Pose pose_of(BodyId body, const Seconds& time) const;
  /// The one that it follows at `time`, apart from any push.
  const Track& track_at(BodyId body, const Seconds& time) const;
  Vec3 knockback_at(BodyId body, const Seconds& time) const;
  Vec3 velocity_of(BodyId body, const Seconds& time) const;
  /// Of all its parts; or of its position, if it has none.
  Bounds bounds_at(BodyId body, const Seconds& time) const;
  /// In the body's frame: its one part, or else the box about them all. Planes are left out.
  Convex hull_of(BodyId body) const;
  /// No point within `lever` of its position goes farther than this in `when`, within one step.
  Fixed most_travel(BodyId body, const Interval& when, Fixed lever) const;

  bool exists(BodyId body) const { return actors_.exists(body); }
  /// Whether it is in the world as `query_time` has that, at `share` of the way through.
  bool is_there(BodyId body, const QueryTime& query_time, Unit share = Unit::one()) const;
  /// The same, at its start or its end.
  bool is_ever_there(BodyId body, const QueryTime& query_time) const {
    return is_there(body, query_time) || is_there(body, query_time, {});
  }
  /// Whether `query_time` sees it as it was before its last spawn.
  bool is_past_life(BodyId body, const QueryTime& query_time) const {
    return query_time.rewind != Fixed{} && !query_time.poses_only &&
           actors_.past_life(body, query_time.of(scenario_[body]).end) != nullptr;
  }
  bool has_movers() const { return !movers_.empty() || !actors_.redirected().empty(); }
  bool moves(BodyId body) const {
    return track(body).moves() || is_pushable(body) || has_legs(body);
  }
  bool turns(BodyId body) const { return track(body).turns() || has_legs(body); }

  /// Where `point` would be at the end of `when`, if it were fixed to `body` from the start.
  Vec3 carried(BodyId body, const Vec3& point, const Interval& when) const {
    return moves(body)
               ? pose_of(body, when.end).to_parent(pose_of(body, when.start).to_local(point))
               : point;
  }

  /// From where `rider` is at `time` to where it would be on the solid under its feet, as a rewind
  /// by so many seconds sees that solid. The world must be prepared for `time`.
  Vec3 rewound_ride(BodyId rider, const Seconds& time, Fixed rewind) const;

  /// False only if no cast of this sweep can find a contact.
  bool may_meet(const Sweep& sweep, const QueryTime& query_time) const {
    const CoarseBounds room = probe_for(sweep, query_time).bounds();
    return still_.tree.may_meet(room) || moving_.tree.may_meet(room);
  }

  /// Y or Z, whichever is nearer to up.
  Axis upright() const { return upright_; }
  /// On that axis, nothing is as high as this in the prepared step.
  Fixed ceiling() const { return std::max(still_.tree.top(upright_), moving_.tree.top(upright_)); }

  /// How far a probe must reach, for a cast. A turned box grows by up to √3 margins along an axis.
  static Fixed reach_of(Fixed radius, Fixed margin) { return radius + margin + margin; }

  /// Of the sweeps that have a bit in `chosen`, whose radii are reaches, those that may meet
  /// something. Each look prefetches for the next, so that all wait for memory together.
  Word near_anything(std::span<const Sweep> sweeps, Word chosen) const;

  /// The first contact with a body for which `may_hit(BodyId)`. Of contacts at the same instant,
  /// the first by the name of the body, then of the part. A contact is never of the sliding kind.
  std::optional<Contact> cast(const Sweep& sweep, const QueryTime& query_time,
                              const auto& may_hit) const {
    std::vector<Contact> found = touch_pieces(sweep, query_time, may_hit, std::nullopt);
    if (found.empty()) {
      return std::nullopt;
    }
    const std::optional<Vec3> lift = settle_slides(found);
    if (lift && !found.empty()) {
      found = touch_pieces(sweep, query_time, may_hit, lift);
      settle_slides(found);
    }
    return first_of(found, sweep);
  }

  /// The same, but what is launched upward from a floor is on top of it, however its triangles are
  /// wound. Then it changes the sweep's arrival.
  std::optional<Contact> cast_from_launch(Sweep& sweep, const QueryTime& query_time,
                                          const auto& may_hit) const {
    const std::optional<Contact> contact = cast(sweep, query_time, may_hit);
    if (sweep.arrival == Arrival::kInFront && contact &&
        dot(contact->touch.normal, scenario_.up) < -kHalf) {
      sweep.arrival = Arrival::kPlaced;
      return cast(sweep, query_time, may_hit);
    }
    return contact;
  }

  /// Every box, sphere, capsule, plane and triangle that `sweep` touches, in no order. Each body is
  /// taken to go straight from its first pose in `query_time` to its last.
  std::vector<ConvexContact> touch_all(const Sweep& sweep, const QueryTime& query_time,
                                       const BodyFilter& counts) const;

  /// Calls `visit(const Collider&)` for each of the body's parts.
  void for_each_part(BodyId body, const auto& visit) const {
    for (const Piece& piece : pieces_of(body)) {
      visit(piece.collider);
    }
  }

  /// Those of `ray`, through the parts that are near `stretch` of it, as they stand at the end of
  /// `query_time`. They are in order of entry, and then of name.
  std::vector<BodyPassage> passages(const Sweep& ray, const Sweep& stretch,
                                    const QueryTime& query_time, const BodyFilter& counts) const;

  /// Of each body within `reach` at the end of `query_time`, in order of name.
  std::vector<NearestPoint> nearest_points(const Vec3& from, Fixed reach,
                                           const QueryTime& query_time,
                                           const BodyFilter& counts) const;

  /// The nearest of those; of several, the first by name.
  std::optional<BodyId> nearest_body(const Vec3& from, Fixed reach, const QueryTime& query_time,
                                     const BodyFilter& counts) const;

  /// Those that may come within `reach` in the prepared step, in order of name.
  std::vector<BodyId> bodies_near(const Vec3& from, Fixed reach, const QueryTime& query_time,
                                  const BodyFilter& counts) const;

  /// The water and wind that touch a cube which stands on `foot`, in order of name. A volume takes
  /// that as a ball.
  std::vector<BodyId> media_at(const Vec3& foot, Fixed size, const QueryTime& query_time,
                               const BodyFilter& counts) const;

  /// The first place on `ray` at which such a cube goes into the water of a solid's blocks, or
  /// comes out of that of a solid among `within`. Of several solids, the first by name.
  std::optional<Contact> first_water_edge(const Sweep& ray, Fixed size, const QueryTime& query_time,
                                          const std::vector<BodyId>& within) const;

  /// The first that `ray` is in, as they stand in `query_time`; of several, the first by name.
  std::optional<Contact> first_portal(const Sweep& ray, const QueryTime& query_time,
                                      const PortalFilter& counts) const;

 private:
  struct Piece {
    BodyId body{};
    bool is_actor = false;
    bool is_still = false;
    const Part* part = nullptr;
    Pose stand;  ///< Its body's, if that is still.
    Collider collider;
  };

  /// A body that moves by itself.
  struct Mover {
    BodyId body{};
    Bounds about;  ///< Of all its pieces.
  };

  /// A cast that is under way.
  struct Casting {
    const Sweep& sweep;
    const QueryTime& query_time;
    const std::optional<Vec3>& lift;
    Probe probe;
    std::vector<Contact> found{};
  };

  PROJSIM_INLINE static Probe probe_for(const Sweep& sweep, const QueryTime& query_time) {
    return {sweep.from, sweep.to, reach_of(sweep.radius, query_time.margin)};
  }

  void search(const Probe& probe, const QueryTime& query_time, const auto& counts,
              const auto& visit) const {
    const auto is_wanted = [&](BodyId body) {
      return is_ever_there(body, query_time) && counts(body);
    };
    still_.tree.search(probe, [&](std::uint32_t index) {
      if (const Piece& piece = pieces_[index]; is_wanted(piece.body)) {
        visit(piece);
      }
    });
    moving_.tree.search(probe, [&](std::uint32_t body) {
      if (is_wanted(BodyId{body})) {
        for (const Piece& piece : pieces_of(BodyId{body})) {
          visit(piece);
        }
      }
    });
  }

  /// The earliest, at least. `lift` is set for a ray that skims a surface, which then meets no
  /// seam.
  std::vector<Contact> touch_pieces(const Sweep& sweep, const QueryTime& query_time,
                                    const auto& may_hit, const std::optional<Vec3>& lift) const {
    Casting casting{sweep, query_time, lift, probe_for(sweep, query_time)};
    const auto counts = [&](BodyId body) {
      return (exists(body) || query_time.rewind != Fixed{}) && may_hit(body);
    };
    still_.search_sparingly(casting.probe, [&](std::uint32_t index) {
      if (counts(pieces_[index].body)) {
        touch_piece(pieces_[index], casting);
      }
    });
    moving_.search_sparingly(casting.probe, [&](std::uint32_t body) {
      if (counts(BodyId{body})) {
        touch_mover(BodyId{body}, casting);
      }
    });
    return std::move(casting.found);
  }

  const Track& track(BodyId body) const { return tracks_[static_cast<std::size_t>(body)]; }
  bool is_pushable(BodyId body) const {
    return scenario_[body].actor && scenario_[body].actor->mass;
  }
  bool has_legs(BodyId body) const { return actors_.redirected().contains(body); }
  const Track& track_among(const std::vector<Leg>& legs, BodyId body, const Seconds& time) const;
  Vec3 offset_of(const Knockback& knockback, BodyId body, const Seconds& time) const;
  std::span<const Piece> pieces_of(BodyId body) const;
  Bounds path_bounds(BodyId body, const Interval& step) const;
  Bounds path_bounds(BodyId body, const Interval& step, const Knockback& knockback,
                     const std::vector<Leg>& legs) const;
  std::optional<ShapeHit> cast_piece(const Piece& piece, const Sweep& sweep,
                                     const QueryTime& query_time) const;
  std::optional<ShapeHit> cast_life(const Piece& piece, const Sweep& in_world, const Interval& when,
                                    const Knockback& knockback, const std::vector<Leg>& legs) const;
  void touch_piece(const Piece& piece, Casting& casting) const;
  void touch_mover(BodyId body, Casting& casting) const;
  static void add_scout(std::vector<IndexedMesh::Scout>& scouts, const Piece& piece,
                        const Sweep& sweep, Word mark);
  void build_column_grid();
  void search_nearest(const Vec3& from, const Fixed& reach, const QueryTime& query_time,
                      const BodyFilter& counts, const auto& visit) const;
  void note_regions(BodyId body);
  void keep_first(std::optional<Contact>& first, const std::optional<ShapeHit>& touch,
                  BodyId body) const;
  /// In the frame of a solid's voxels.
  Vec3 in_grid(BodyId solid, const Vec3& point, const Seconds& time) const;
  Sweep in_grid(BodyId solid, const Sweep& ray, const QueryTime& query_time) const;
  static void shorten(Probe& probe, const Sweep& sweep, const std::vector<Contact>& found);
  std::optional<Contact> first_of(std::vector<Contact>& found, const Sweep& sweep) const;

  const Scenario& scenario_;
  const Actors& actors_;
  Fixed look_back_;
  Axis upright_;
  bool has_media_ = false;
  bool has_portals_ = false;
  bool has_pushables_ = false;
  MeshLibrary meshes_;
  std::vector<Track> tracks_;
  std::vector<Piece> pieces_;
  std::vector<std::uint32_t> first_pieces_;  ///< Of each body, and then the end.
  std::vector<Mover> movers_;
  std::vector<BodyId> watery_;        ///< Solids with blocks of water,
  std::vector<BodyId> gated_;         ///< and of portals.
  std::vector<CoarseBounds> abouts_;  ///< For a mover's piece: from its position, at any time.
  std::vector<bool> are_large_meshes_;
  Index still_;
  Index moving_;  ///< Of whole bodies.
  Fixed usual_step_;
  bool uses_fast_paths_ = true;
  std::optional<Interval> prepared_;
};

}  // namespace projsim
