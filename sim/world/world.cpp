// Builds the world's indexes, and says where each body is at a given time.
#include "sim/world/world.h"

#include <projsim/queries.h>

#include <algorithm>
#include <utility>

namespace projsim {
namespace {

/// These bounds, relative to a body, cover the whole range wherever the body is.
constexpr Bounds kUnbounded = Bounds::everywhere().grown(Fixed::whole(4'000'000));

Bounds extent_at_any_turn(const Collider& collider) {
  return collider.is_unbounded() ? kUnbounded : Bounds{}.grown(collider.bounds({}).reach());
}

/// Returns bounds, relative to the body's position, that hold the part at every point of `track`.
Bounds extent_of(const Collider& collider, const Track& track) {
  return track.turns() || collider.is_unbounded()
             ? extent_at_any_turn(collider)
             : collider.bounds({{}, track.first_pose().rotation});
}

Fixed longest_rewind(const Scenario& scenario) {
  Fixed longest;
  for (const Command& command : scenario.timeline) {
    if (const auto* fire = std::get_if<FireCommand>(&command.action)) {
      longest = std::max(longest, fire->rewind);
    }
  }
  for (const Launcher& launcher : scenario.launchers) {
    longest = std::max(longest, launcher.rewind);
  }
  return longest;
}

/// A shooter also needs the step before the moment that it sees, for the target's velocity.
Fixed longest_reaction(const Scenario& scenario) {
  Fixed longest;
  for (const Launcher& launcher : scenario.launchers) {
    if (launcher.shooter) {
      longest =
          std::max(longest, launcher.shooter->reaction_time + quotient(kOne, scenario.tick_rate));
    }
  }
  return longest;
}

bool may_pose_solids(const Scenario& scenario) {
  return scenario.is_live || !scenario.start.empty() ||
         std::any_of(scenario.timeline.begin(), scenario.timeline.end(), [&](const Command& one) {
           const auto* pose = std::get_if<PoseCommand>(&one.action);
           return pose != nullptr && !scenario[pose->actor].actor;
         });
}

/// Estimates how far a shot goes in a step, which sets the width of the column grids.
Fixed typical_step(const Scenario& scenario) {
  constexpr std::int64_t kMaxShotsSampled = 1000;
  Fixed speed;  // A running mean.
  std::int64_t count = 0;
  const auto add = [&](Fixed one) { speed.raw += (one - speed).raw / ++count; };
  for (const Command& command : scenario.timeline) {
    if (const auto* fire = std::get_if<FireCommand>(&command.action);
        fire != nullptr && count < kMaxShotsSampled) {
      add(fire->speed);
    }
  }
  for (const Launcher& launcher : scenario.launchers) {
    for (const auto& [name, load] : launcher.loads) {
      add(load.speed);
    }
  }
  return quotient(speed, scenario.tick_rate);
}

}  // namespace

World::World(const Scenario& scenario, const Actors& actors)
    : scenario_(scenario),
      actors_(&actors),
      look_back_(longest_rewind(scenario)),
      reaction_(longest_reaction(scenario)),
      upright_(std::abs(scenario.up.z.raw) > std::abs(scenario.up.y.raw) ? Axis::kZ : Axis::kY),
      typical_step_(typical_step(scenario)) {
  std::vector<Tree::Item> still;
  tracks_.reserve(scenario.bodies.size());
  proxies_.reserve(scenario.bodies.size());
  first_proxies_.push_back(0);
  for (std::uint32_t index = 0; index < scenario.bodies.size(); ++index) {
    add_body(BodyId{index}, &still);
  }
  has_moving_solids_ = has_moving_solids_ || may_pose_solids(scenario);
  std::vector<Tree::Item> still_actors;
  std::copy_if(still.begin(), still.end(), std::back_inserter(still_actors),
               [&](const Tree::Item& item) { return proxies_[item.index].is_actor; });
  still_actors_ = Tree(std::move(still_actors));
  static_index_.tree = Tree(std::move(still));
  build_column_grid();
  // Only penetration needs to know which parts of a mesh are closed.
  if (std::any_of(scenario.projectile_types.begin(), scenario.projectile_types.end(),
                  [](const ProjectileType& type) { return type.penetration.has_value(); })) {
    for (auto& [mesh, indexed] : *meshes_) {
      indexed->find_shells();
    }
  }
}

void World::add_body(BodyId id, std::vector<Tree::Item>* still) {
  const Body& body = scenario_[id];
  const Track& track = tracks_.emplace_back(body, scenario_.seed);
  has_pushables_ = has_pushables_ || (body.actor && body.actor->mass);
  body_traits_.push_back({!body.actor && !body.volume, body.actor.has_value(),
                          voxels_of(body) != nullptr, index_regions(id),
                          track.moves() || is_pushable(id)});
  has_moving_solids_ = has_moving_solids_ || (is_solid(id) && track.moves());
  const bool is_still = still != nullptr && !traits_of(id).moves;
  const std::uint32_t first = first_proxies_.back();
  for (const Part& part : body.parts) {
    const auto index = static_cast<std::uint32_t>(proxies_.size());
    const Proxy& proxy = proxies_.emplace_back(Proxy{id, body.actor.has_value(), is_still, 0, &part,
                                                     track.first_pose(), Collider(part, *meshes_)});
    constexpr std::size_t kLargeMesh = 1024;
    proxy_traits_.push_back(
        {proxy.collider.mesh() != nullptr && proxy.collider.piece_count() >= kLargeMesh,
         traits_of(id).has_region});
    has_special_proxies_ |= proxy_traits_.back().is_large_mesh || proxy_traits_.back().has_region;
    if (is_still) {
      still->push_back({CoarseBounds::of(proxy.collider.bounds(track.first_pose())), index});
      continue;
    }
    const Bounds extent = extent_of(proxy.collider, track);
    extents_.resize(index);  // Still proxies get unused entries, so that the indices match.
    extents_.push_back(CoarseBounds::of(extent));
    if (index == first) {
      movers_.push_back({id, extent});
    }
    movers_.back().extent.add(extent);
    body_extents_.resize(static_cast<std::size_t>(id));
    body_extents_.push_back(CoarseBounds::of(movers_.back().extent));
  }
  first_proxies_.push_back(static_cast<std::uint32_t>(proxies_.size()));
  if (body.actor) {
    std::uint16_t rank = 0;
    for (const std::size_t part : in_order_of_name(body.parts)) {
      Proxy& proxy = proxies_[first + part];
      proxy.rank = rank++;
      proxy.shape_reach = extent_at_any_turn(proxy.collider.placed_at({})).high.x;
    }
  }
}

// A created body goes among the moving ones even if it is still, since that index is rebuilt.
void World::replace_bodies_from(BodyId first) {
  const std::size_t kept = std::min(static_cast<std::size_t>(first), tracks_.size());
  const auto truncate = [](auto& list, std::size_t size) {
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(size), list.end());
  };
  truncate(tracks_, kept);
  truncate(body_traits_, kept);
  truncate(first_proxies_, kept + 1);
  truncate(proxies_, first_proxies_.back());
  truncate(proxy_traits_, first_proxies_.back());
  std::erase_if(movers_, [&](const Mover& mover) { return mover.body >= first; });
  std::erase_if(water_solids_, [&](BodyId body) { return body >= first; });
  std::erase_if(portal_solids_, [&](BodyId body) { return body >= first; });
  turning_extents_.erase(turning_extents_.lower_bound(first), turning_extents_.end());
  while (tracks_.size() < scenario_.bodies.size()) {
    add_body(static_cast<BodyId>(tracks_.size()), nullptr);
  }
  invalidate_index();
}

/// Returns bounds, relative to its position, that hold a body however commands have turned it.
Bounds World::redirected_extent(BodyId body) {
  if (const Skeleton* skeleton = skeleton_of(body)) {
    Fixed largest;
    for (const Proxy& proxy : proxies_of(body)) {
      largest = std::max(largest, proxy.shape_reach);
    }
    return Bounds{}.grown(skeleton->reach() + largest);
  }
  const auto [entry, is_new] = turning_extents_.try_emplace(body);
  for (const Proxy& proxy : is_new ? proxies_of(body) : std::span<const Proxy>()) {
    entry->second.add(extent_at_any_turn(proxy.collider));
  }
  return entry->second;
}

void World::build_column_grid() {
  // Each simulation builds its own grid, so past this many pieces the shapes are added whole.
  constexpr std::size_t kMostPieces = std::size_t{1} << 21;
  const auto is_divisible = [](const Proxy& proxy) {
    return proxy.is_still && proxy.collider.piece_count() <= kMostPieces;
  };
  std::uint64_t pieces = 0;
  for (const Proxy& proxy : proxies_) {
    pieces += is_divisible(proxy) ? proxy.collider.piece_count() : 0;
  }
  std::vector<Tree::Item> items;
  for (std::uint32_t index = 0; index < proxies_.size(); ++index) {
    const Proxy& proxy = proxies_[index];
    const auto add = [&](const Bounds& bounds) {
      items.push_back({CoarseBounds::of(bounds), index});
    };
    if (!proxy.is_still) {
      continue;
    }
    if (pieces <= kMostPieces && is_divisible(proxy)) {
      proxy.collider.for_each_piece(proxy.body_pose, add);
    } else {
      add(proxy.collider.bounds(proxy.body_pose));
    }
  }
  has_landscape_ = items.size() > 2 * proxies_.size();
  static_index_.column_grid.assign(std::move(items), upright_, typical_step_);
}

void World::take_no_shortcuts() {
  takes_shortcuts_ = false;
  static_index_.column_grid = {};
  invalidate_index();
}

void World::prepare(Interval step, std::size_t casts) {
  if (prepared_ && prepared_->start <= step.start && step.end <= prepared_->end) {
    return;
  }
  // While every motion is known in advance, one index serves for this step and sixteen more.
  const bool looks_ahead = takes_shortcuts_ && !has_pushables_ && actors_->redirected().empty();
  if (looks_ahead) {
    step.end = narrow<Seconds::kBits>(step.end + shift_up<4>(step.end - step.start));
  }
  prepared_ = step;
  std::vector<Tree::Item> items;
  items.reserve(movers_.size());
  // Even if no shot rewinds, a pushed actor sees its ground as it was just before the step.
  constexpr Fixed kLeastLookBack{4};
  const Interval seen{QueryTime::earlier(step.start, std::max(look_back_, kLeastLookBack)),
                      step.end};
  const auto may_be_seen = [&](BodyId body) {
    return actors_->may_exist(body) || actors_->presence_changed_since(body, seen.start);
  };
  const auto add = [&](BodyId body, const Bounds& extent) {
    const Bounds path = path_bounds(body, seen);
    items.push_back({CoarseBounds::of({path.low + extent.low, path.high + extent.high}),
                     static_cast<std::uint32_t>(body)});
  };
  for (const auto& [body, extent] : movers_) {
    if (may_be_seen(body) && !is_redirected(body)) {
      add(body, extent);
    }
  }
  // A body that a command has moved may be in the static index too, but at its old place.
  for (const BodyId moved : actors_->redirected()) {
    if (may_be_seen(moved)) {
      add(moved, redirected_extent(moved));
    }
  }
  const bool is_worth_a_grid = looks_ahead && casts >= items.size();
  moving_index_.column_grid.assign(is_worth_a_grid ? items : std::vector<Tree::Item>(), upright_,
                                   typical_step_);
  moving_index_.tree.assign(std::move(items));
}

std::span<const Proxy> World::proxies_of(BodyId body) const {
  const auto index = static_cast<std::size_t>(body);
  return std::span(proxies_).subspan(first_proxies_[index],
                                     first_proxies_[index + 1] - first_proxies_[index]);
}

BodyMotion World::motion_of(BodyId body, const EarlierSpawn* past) const {
  const Actors::Changes& now = actors_->changes_of(body);
  const Knockback& knockback = past != nullptr ? past->knockback : now.knockback;
  return {track(body), past != nullptr ? past->track_overrides : now.track_overrides, knockback,
          knockback.slides.empty() ? Fixed{} : scenario_[body].actor->friction};
}

Pose World::pose_of(BodyId body, const Seconds& time) const {
  Pose pose = track_at(body, time).pose_at(time);
  pose.position = pose.position + knockback_at(body, time);
  return pose;
}

Collider World::collider_at(const Proxy& proxy, const Seconds& time) const {
  const Skeleton* skeleton = skeleton_of(proxy.body);
  return skeleton != nullptr ? proxy.collider.placed_at(skeleton->at(time).pose(proxy.rank))
                             : proxy.collider;
}

Vec3 World::displacement(BodyId body, const Part* part, const Vec3& point,
                         const QueryTime& query) const {
  const Skeleton* skeleton = part != nullptr ? skeleton_of(body) : nullptr;
  if (skeleton == nullptr) {
    return displacement(body, point, query);
  }
  const std::size_t rank =
      proxies_of(body)[static_cast<std::size_t>(part - scenario_[body].parts.data())].rank;
  const auto hitbox_at = [&](const Seconds& time) {
    return pose_of(body, time).place(skeleton->at(time).pose(rank));
  };
  const Interval when = seen_by(query, body);
  return hitbox_at(when.end).to_parent(hitbox_at(when.start).to_local(point)) - point;
}

const Track& World::track_at(BodyId body, const Seconds& time) const {
  return is_redirected(body) ? motion_of(body, actors_->past_life(body, time)).track_at(time)
                             : track(body);
}

Vec3 World::knockback_at(BodyId body, const Seconds& time) const {
  if (!has_pushables_) {
    return {};
  }
  const EarlierSpawn* past = is_redirected(body) ? actors_->past_life(body, time) : nullptr;
  return motion_of(body, past).offset_at(time);
}

Vec3 World::velocity_of(BodyId body, const Seconds& time) const {
  const BodyMotion now = motion_of(body, nullptr);
  return track_at(body, time).velocity_at(time) + now.knockback.velocity_at(time, now.friction);
}

Fixed World::most_travel(BodyId body, const Interval& when, Fixed radius) const {
  // A rewound step may see one track end and the next start. The jump between them is not travel.
  // The margin keeps out a track that starts at the very end of the step, despite rounding.
  constexpr Fixed kMargin{2};
  const Track& first = track_at(body, when.start);
  const Track& last = track_at(body, QueryTime::earlier(when.end, kMargin));
  const bool changes_track = &last != &first && to_fixed(when.end) > to_fixed(when.start) + kMargin;
  return first.most_travel(when, radius) +
         (changes_track ? last.most_travel(when, radius) : Fixed{}) +
         length(knockback_at(body, when.end) - knockback_at(body, when.start));
}

bool World::exists_at(BodyId body, const QueryTime& query, Unit fraction) const {
  if (query.rewind == Fixed{}) {
    return exists(body);
  }
  const Interval seen = seen_by(query, body);
  if (query.poses_only) {
    // The body must not have been spawned since. The extra raw step allows for rounding.
    return exists(body) &&
           to_fixed(seen.end) + Fixed{1} >= actors_->changes_of(body).overrides.spawned;
  }
  return actors_->existed_at(body, seen.at(fraction));
}

/// Returns bounds on the body's position during `step`, in every life that a shot may see.
Bounds World::path_bounds(BodyId body, const Interval& step) const {
  if (!is_pushable(body) && !is_redirected(body)) {
    return track(body).bounds(step);
  }
  Bounds bounds = motion_of(body, nullptr).bounds(step);
  for (const EarlierSpawn& past : actors_->changes_of(body).earlier_spawns) {
    if (past.end > to_fixed(step.start)) {
      bounds.add(motion_of(body, &past).bounds(step));
    }
  }
  return bounds;
}

Bounds World::bounds_at(BodyId body, const Seconds& time) const {
  const Pose pose = pose_of(body, time);
  const std::span<const Proxy> proxies = proxies_of(body);
  Bounds all = proxies.empty() ? Bounds{pose.position, pose.position}
                               : collider_at(proxies.front(), time).bounds(pose);
  for (const Proxy& proxy : proxies) {
    all.add(collider_at(proxy, time).bounds(pose));
  }
  return all;
}

Convex World::hull_of(BodyId body) const {
  std::vector<Convex> parts;
  for (const Proxy& proxy : proxies_of(body)) {
    if (!proxy.collider.is_unbounded()) {
      parts.push_back(proxy.collider.hull());
    }
  }
  if (parts.size() <= 1) {
    return parts.empty() ? Convex{} : parts.front();
  }
  Bounds all = parts.front().bounds();
  for (const Convex& part : parts) {
    all.add(part.bounds());
  }
  return to_convex(all);
}

Vec3 World::platform_rewind_offset(BodyId rider, const Seconds& time, Fixed rewind) const {
  const Pose pose = pose_of(rider, time);
  if (rewind == Fixed{} || !has_movers() ||
      max_abs_component(pose.position) > limits::kCoordinate) {
    return {};
  }
  // The ray reaches the rider's own height below its feet, so a rider in mid-jump still counts.
  const Direction& up = scenario_.up;
  const Convex hull = hull_of(rider).placed_at(pose);
  const auto [bottom, top] = hull.extent_along(up);
  const Vec3& middle = std::get<OrientedBox>(hull.core).centre;
  const Fixed reach = std::min(top - bottom, limits::kCoordinate);
  const std::optional<Contact> floor =
      cast({middle, middle - up * (reach + reach * kHalf + kSlack), {}}, QueryTime::instant(time),
           [&](BodyId body) { return body != rider && is_solid(body); });
  const Vec3 offset =
      floor ? carried(floor->body, pose.position, {time, QueryTime::earlier(time, rewind)}) -
                  pose.position
            : Vec3{};
  return max_abs_component(offset) > kRoundingError ? offset : Vec3{};
}

}  // namespace projsim
