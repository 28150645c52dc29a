// The bodies of a scenario: where each one is at any time, and the queries among them.
#pragma once

#include <projsim/math/algebra.h>
#include <projsim/scenario.h>

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "sim/base/scratch.h"
#include "sim/collision/broad_phase.h"
#include "sim/collision/collider.h"
#include "sim/collision/joints.h"
#include "sim/world/actors.h"
#include "sim/world/moving_cast.h"
#include "sim/world/query_types.h"

namespace projsim {

/// One part of a body, ready for queries.
struct Proxy {
  BodyId body{};
  bool is_actor = false;
  bool is_still = false;
  std::uint16_t rank = 0;  ///< A hitbox's place among its actor's, in order of name.
  const Part* part = nullptr;
  Pose body_pose;       ///< Valid only if the body is still.
  Collider collider;    ///< This ignores any pose of a hitbox, which `World::collider_at` heeds.
  Fixed shape_reach{};  ///< How far a hitbox's shape reaches from its own origin.
};

/// The shapes and motions of a scenario's bodies, indexed for queries. None of it is saved.
/// A query finds only the bodies that its filter accepts and that are in the world at its time.
class World {
 public:
  /// Both arguments must outlast the world.
  World(const Scenario& scenario, const Actors& actors);
  /// Copies the indexes of `other` for another run of its scenario, which is quicker than building
  /// them.
  World(const World& other, const Actors& actors) : World(other) {
    actors_ = &actors;
    invalidate_index();
  }

  /// Indexes the scenario's bodies from `first` on again, after some were created or forgotten.
  void replace_bodies_from(BodyId first);

  const Scenario& scenario() const { return scenario_; }
  const Actors& actors() const { return *actors_; }
  /// The most seconds that any shot rewinds.
  Fixed look_back() const { return look_back_; }
  /// The most seconds by which any shooter sees a target late, on top of a rewind.
  Fixed reaction() const { return reaction_; }
  /// Raises `look_back` to `rewind`, for a shot that a game fires during the run.
  void allow_rewind(Fixed rewind) {
    if (rewind > look_back_) {
      look_back_ = rewind;
      invalidate_index();
    }
  }
  /// Media and portals may be either volumes or voxel blocks.
  bool has_media() const { return has_media_; }
  bool has_portals() const { return has_portals_; }
  /// Whether the body is neither an actor nor a volume.
  bool is_solid(BodyId body) const { return traits_of(body).is_solid; }
  bool is_actor(BodyId body) const { return traits_of(body).is_actor; }
  bool is_voxels(BodyId body) const { return traits_of(body).is_voxels; }

  /// Indexes the moving bodies for queries within `step`, unless that is done already. If many
  /// `casts` are expected, it builds a faster index.
  void prepare(Interval step, std::size_t casts = 0);
  /// Drops the index of moving bodies, after a change to an actor's track or past.
  void invalidate_index() { prepared_.reset(); }
  /// Makes queries use plain trees that are rebuilt in each step. The results are the same.
  void take_no_shortcuts();
  bool takes_shortcuts() const { return takes_shortcuts_; }

  std::span<const Proxy> proxies_of(BodyId body) const;
  Pose pose_of(BodyId body, const Seconds& time) const;
  /// Returns null unless the body's hitboxes have been posed.
  const Skeleton* skeleton_of(BodyId body) const {
    const Skeleton* skeleton = is_redirected(body) ? &actors_->changes_of(body).skeleton : nullptr;
    return skeleton != nullptr && skeleton->is_posed() ? skeleton : nullptr;
  }
  /// Returns the part as it stands in its body at `time`.
  Collider collider_at(const Proxy& proxy, const Seconds& time) const;
  /// Returns the interval in which `query` sees the body.
  Interval seen_by(const QueryTime& query, BodyId body) const {
    const Interval seen = query.actors_at && is_actor(body)
                              ? Interval{*query.actors_at, *query.actors_at}
                              : query.when;
    return query.rewind == Fixed{} || (query.poses_only && !is_actor(body))
               ? seen
               : Interval{QueryTime::earlier(seen.start, query.rewind),
                          QueryTime::earlier(seen.end, query.rewind)};
  }
  /// Returns the pose in which `query` sees the body, at the end of its interval.
  Pose seen_pose(BodyId body, const QueryTime& query) const {
    return pose_of(body, seen_by(query, body).end);
  }
  /// Returns the track that the body follows at `time`, apart from any push.
  const Track& track_at(BodyId body, const Seconds& time) const;
  Vec3 knockback_at(BodyId body, const Seconds& time) const;
  Vec3 velocity_of(BodyId body, const Seconds& time) const;
  /// Returns the bounds of all the body's parts, or of its position if it has none.
  Bounds bounds_at(BodyId body, const Seconds& time) const;
  /// Returns the hull of the body's only part, or else a box about its parts, in its own frame.
  /// Planes are left out, and hitboxes are as the scenario has them.
  Convex hull_of(BodyId body) const;
  /// Returns a bound on how far a point within `radius` of the body moves in `when`, which must be
  /// at most one step long.
  Fixed most_travel(BodyId body, const Interval& when, Fixed radius) const;

  bool exists(BodyId body) const { return actors_->exists(body); }
  /// Whether `query` sees the body in the world, at `fraction` of the way through its interval.
  bool exists_at(BodyId body, const QueryTime& query, Unit fraction = Unit::one()) const;
  /// Whether `query` sees the body in the world at the start or the end of its interval.
  bool is_ever_there(BodyId body, const QueryTime& query) const {
    return exists_at(body, query) || exists_at(body, query, {});
  }
  /// Whether `query` sees the body as it was before its last spawn.
  bool is_past_life(BodyId body, const QueryTime& query) const {
    return query.rewind != Fixed{} && !query.poses_only &&
           actors_->past_life(body, seen_by(query, body).end) != nullptr;
  }
  bool has_movers() const { return !movers_.empty() || !actors_->redirected().empty(); }
  /// Returns false only if no solid can move in this run.
  bool has_moving_solids() const { return has_moving_solids_; }
  /// Whether the body is in play, and stays where it is until a command changes it.
  bool is_steady(BodyId body) const { return !moves(body) && actors_->is_in_play(body); }
  bool moves(BodyId body) const { return traits_of(body).moves || is_redirected(body); }
  bool turns(BodyId body) const { return track(body).turns() || is_redirected(body); }

  /// Returns where `point` is at the end of `when`, if it is fixed to `body` from the start.
  Vec3 carried(BodyId body, const Vec3& point, const Interval& when) const {
    return moves(body)
               ? pose_of(body, when.end).to_parent(pose_of(body, when.start).to_local(point))
               : point;
  }
  /// Returns how far a point that is fixed to `body` moves in the interval that `query` sees.
  Vec3 displacement(BodyId body, const Vec3& point, const QueryTime& query) const {
    return moves(body) ? carried(body, point, seen_by(query, body)) - point : Vec3{};
  }
  /// The same for a point of one part, which may be a hitbox that moves in its body.
  Vec3 displacement(BodyId body, const Part* part, const Vec3& point, const QueryTime& query) const;
  /// Returns how far lag compensation moves `rider`, by rewinding the platform under it. The world
  /// must be prepared for `time`.
  Vec3 platform_rewind_offset(BodyId rider, const Seconds& time, Fixed rewind) const;

  /// Returns false only if no moving body comes within `reach` of `point` in the prepared step.
  bool may_touch_mover(const Vec3& point, Fixed reach) const;

  /// Hints that a short cast will soon start at `point`.
  PROJSIM_INLINE void prefetch_near(const Vec3& point) const {
    static_index_.column_grid.prefetch_near(point);
    moving_index_.column_grid.prefetch_near(point);
  }

  /// Returns the heights above which a path with this reach hits nothing in the prepared step.
  Ceiling ceiling(Fixed reach) const;

  /// Returns the radius of a cast's probe. The margin counts twice, because a rotated box grows by
  /// up to √3 margins along an axis.
  static Fixed reach_of(Fixed radius, Fixed margin) { return radius + margin + margin; }

  /// Finds the candidates of the sweeps that have a bit in `chosen`, and returns the bits of those
  /// that have any. Their radii come from `reach_of`. Each pass prefetches for the next.
  Word cull(std::span<const Sweep> sweeps, Word chosen, std::span<Candidates> candidates) const;

  /// Returns the first contact, which is never of the sliding kind. Ties go by the name of the
  /// body, and then of the part. Given what `cull` found for the sweep, it does not search again.
  std::optional<Contact> cast(const Sweep& sweep, const QueryTime& query, const auto& filter,
                              const Candidates* candidates = nullptr) const {
    return cast_filtered(sweep, query, std::cref(filter), candidates);  // This allocates nothing.
  }

  /// As `cast`, but a shot that is launched upward from a floor counts as on top of it, however its
  /// triangles are wound. In that case the sweep's arrival is changed.
  std::optional<Contact> cast_from_launch(Sweep& sweep, const QueryTime& query, const auto& filter,
                                          const Candidates* candidates = nullptr) const {
    const std::optional<Contact> contact = cast(sweep, query, filter, candidates);
    if (is_launched_from_floor(sweep, contact)) {
      sweep.arrival = Arrival::kPlaced;
      return cast(sweep, query, filter, candidates);
    }
    return contact;
  }

  bool is_launched_from_floor(const Sweep& sweep, const std::optional<Contact>& contact) const {
    return sweep.arrival == Arrival::kInFront && contact &&
           dot(contact->touch.normal, scenario_.up) < -kHalf;
  }

  /// Finds the contacts with every part along the sweep, the latest first, for `next_contact`.
  /// Returns false if the sweep slides along a surface, which only `cast` can settle.
  bool cast_through(const Sweep& sweep, const QueryTime& query, const BodyFilter& filter,
                    std::vector<Contact>& contacts) const;
  /// Returns what `cast` would, for a filter that accepts no more than that of `cast_through` did.
  /// It drops the contacts that the filter no longer accepts.
  std::optional<Contact> next_contact(std::vector<Contact>& contacts, const Sweep& sweep,
                                      const BodyFilter& filter) const;

  /// Returns every convex piece of a part that `sweep` touches, in no order. Each body is taken to
  /// go straight from its first pose in `query` to its last.
  std::vector<ConvexContact> touch_all(const Sweep& sweep, const QueryTime& query,
                                       const BodyFilter& filter) const;

  /// Returns where `ray` passes through the parts that are near `focus`, a piece of it, as they
  /// stand at the end of `query`. The passages are in order of entry, and then of name.
  Scratch<BodyPassage> passages(const Sweep& ray, const Sweep& focus, const QueryTime& query,
                                const BodyFilter& filter) const;

  /// Returns the nearest point of each body within `reach` at the end of `query`, in order of name.
  std::vector<NearestPoint> nearest_points(const Vec3& from, Fixed reach, const QueryTime& query,
                                           const BodyFilter& filter) const;
  /// Returns the nearest body within `reach`. Ties go by name. A search whose filter accepts only
  /// actors may say so, and then need not look among the still solids.
  enum class Among : std::uint8_t { kBodies, kOnlyActors };
  std::optional<BodyId> nearest_body(const Vec3& from, Fixed reach, const QueryTime& query,
                                     const BodyFilter& filter, Among among = Among::kBodies) const;
  /// Returns the bodies that may come within `reach` in the prepared step, in order of name.
  std::vector<BodyId> bodies_near(const Vec3& from, Fixed reach, const QueryTime& query,
                                  const BodyFilter& filter) const;

  /// Returns the water and wind that touch a cube whose bottom face is centred on `foot`, in order
  /// of name. Against a volume, the cube counts as a sphere.
  std::vector<BodyId> media_at(const Vec3& foot, Fixed size, const QueryTime& query,
                               const BodyFilter& filter) const;
  /// Returns the bubble columns whose cells such a cube touches, even above their water, and the
  /// flow of `water`, which is a volume or a solid with water blocks.
  WaterMotion water_motion_at(std::optional<BodyId> water, const Vec3& foot, Fixed size,
                              const QueryTime& query) const;
  /// Returns the first place on `ray` at which a cube of `size` enters a solid's water blocks, or
  /// leaves those of a solid in `within`. Ties go by name.
  std::optional<Contact> first_water_edge(const Sweep& ray, Fixed size, const QueryTime& query,
                                          const std::vector<BodyId>& within) const;
  /// Returns the first portal that `ray` is in. Ties go by name.
  std::optional<Contact> first_portal(const Sweep& ray, const QueryTime& query,
                                      const PortalFilter& filter) const;

 private:
  World(const World&) = default;

  /// A body that moves by itself or can be pushed.
  struct Mover {
    BodyId body{};
    Bounds extent;  ///< The bounds of all its parts at any time, relative to its position.
  };

  /// A cast that is under way.
  struct CastState {
    const Sweep& sweep;
    const QueryTime& query;
    Probe probe;
    /// Set for a ray that skims a surface, which then passes over the seams in it.
    std::optional<Vec3> lift{};
    bool wants_all =
        false;  ///< If so, the probe is never shortened, and a part may be found twice.
    Scratch<Contact> found{};
  };

  /// The motion of a body that goes straight through a query's interval, and does not turn.
  struct Translation {
    Pose start;
    Vec3 move;
  };

  /// What a query asks of a body most often, apart from the large `Body`.
  struct BodyTraits {
    bool is_solid = false;
    bool is_actor = false;
    bool is_voxels = false;
    bool has_region = false;  ///< The body is water, wind or a portal, or has blocks that are.
    bool moves = false;       ///< The body has a motion of its own, or can be pushed.
  };

  /// What `cull` asks of a proxy.
  struct ProxyTraits {
    bool is_large_mesh = false;
    bool has_region = false;
  };

  PROJSIM_INLINE static Probe probe_for(const Sweep& sweep, const QueryTime& query) {
    return {sweep.from, sweep.to, reach_of(sweep.radius, query.margin)};
  }

  const BodyTraits& traits_of(BodyId body) const {
    return body_traits_[static_cast<std::size_t>(body)];
  }
  const Track& track(BodyId body) const { return tracks_[static_cast<std::size_t>(body)]; }
  bool is_pushable(BodyId body) const {
    return has_pushables_ && scenario_[body].actor && scenario_[body].actor->mass;
  }
  bool is_redirected(BodyId body) const { return actors_->is_redirected(body); }
  /// Returns the motion of an earlier spawn or, if `past` is null, the motion since the last spawn.
  BodyMotion motion_of(BodyId body, const EarlierSpawn* past) const;
  Bounds path_bounds(BodyId body, const Interval& step) const;
  /// `still` takes the parts that go in the static index. If it is null, none do.
  void add_body(BodyId id, std::vector<Tree::Item>* still);
  Bounds redirected_extent(BodyId body);
  void build_column_grid();
  inline void prefetch_mover(BodyId body) const;
  /// Records and returns whether the body has any water, wind or portal.
  bool index_regions(BodyId body);

  // These are in world_cast.cpp.
  std::optional<Contact> cast_filtered(const Sweep& sweep, const QueryTime& query,
                                       const BodyFilter& filter,
                                       const Candidates* candidates) const;
  void collect_contacts(CastState& state, const BodyFilter& filter,
                        const Candidates* candidates) const;
  std::optional<ShapeHit> cast_proxy(const Proxy& proxy, const Sweep& sweep, const QueryTime& query,
                                     const Translation* translation) const;
  void add_contact(const Proxy& proxy, CastState& state,
                   const Translation* translation = nullptr) const;
  void add_mover_contacts(BodyId body, CastState& state) const;
  void add_hitbox_contacts(BodyId body, const Skeleton& skeleton, CastState& state) const;
  std::optional<Contact> first_contact(std::vector<Contact>& found, const Sweep& sweep) const;

  // These are in world_queries.cpp.
  void search(const Probe& probe, const QueryTime& query, const BodyFilter& filter,
              const auto& visit) const;
  void search_nearest(const Tree& still, const Vec3& from, const Fixed& reach,
                      const QueryTime& query, const BodyFilter& filter, const auto& visit) const;
  void sort_by_name(std::vector<BodyId>& bodies) const;

  const Scenario& scenario_;
  const Actors* actors_;
  Fixed look_back_;
  Fixed reaction_;
  Axis upright_;
  bool has_media_ = false;
  bool has_portals_ = false;
  bool has_pushables_ = false;
  bool has_moving_solids_ = false;
  /// Most of the column grid is pieces of meshes or voxels. Among boxes, its height map does not
  /// pay.
  bool has_landscape_ = false;
  bool has_special_proxies_ = false;  ///< Some proxy has a trait, so that `cull` must look.
  std::shared_ptr<MeshLibrary> meshes_ = std::make_shared<MeshLibrary>();
  std::vector<Track> tracks_;
  std::vector<BodyTraits> body_traits_;
  std::vector<Proxy> proxies_;
  std::vector<std::uint32_t> first_proxies_;  ///< Each body's first proxy, and then the end.
  std::vector<Mover> movers_;
  std::vector<BodyId> water_solids_;
  std::vector<BodyId> portal_solids_;
  std::vector<CoarseBounds> extents_;       ///< As `Mover::extent`, but for each moving proxy.
  std::vector<CoarseBounds> body_extents_;  ///< `Mover::extent` by the index of the body.
  std::vector<ProxyTraits> proxy_traits_;
  /// For the bodies that commands have moved, their extents at any turn. It is filled on demand.
  std::map<BodyId, Bounds> turning_extents_;
  BroadPhase static_index_;  ///< Its items are proxies.
  BroadPhase moving_index_;  ///< Its items are whole bodies.
  Tree still_actors_;        ///< The actors' proxies of `static_index_`.
  Fixed typical_step_;
  bool takes_shortcuts_ = true;
  std::optional<Interval> prepared_;
};

/// Whether no solid is between the two points. A line that only touches a surface is clear. The
/// world must be prepared for the time of `query`, here and in `can_see`.
bool has_line_of_sight(const World& world, const Vec3& from, const Vec3& to,
                       const QueryTime& query);

/// Whether any part of `actor` can be seen from `eye`. A gap that shows less than a 64th of the
/// actor's size may be missed.
bool can_see(const World& world, const Vec3& eye, BodyId actor, const QueryTime& query);

}  // namespace projsim
