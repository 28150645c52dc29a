#include "sim/world/world.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace projsim {
namespace {

/// Wherever its body is in range, this much about it is everywhere.
constexpr Bounds kEndless = Bounds::everywhere().grown(Fixed::whole(4'000'000));

Bounds bounds_at_any_turn(const Collider& collider) {
  return collider.is_endless() ? kEndless : Bounds{}.grown(collider.bounds({}).reach());
}

Bounds bounds_about_body(const Collider& collider, const Track& track) {
  return track.turns() || collider.is_endless()
             ? bounds_at_any_turn(collider)
             : collider.bounds({{}, track.first_pose().rotation});
}

CoarseBounds swept(const Bounds& path, const Bounds& about) {
  return CoarseBounds::of({path.low + about.low, path.high + about.high});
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

/// Roughly, how far a shot goes in a step.
Fixed usual_step(const Scenario& scenario) {
  Fixed speed;
  std::int64_t count = 0;
  const auto add = [&](Fixed one) { speed.raw += (one - speed).raw / ++count; };
  for (const Command& command : scenario.timeline) {
    if (const auto* fire = std::get_if<FireCommand>(&command.action);
        fire != nullptr && count < 1000) {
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
      actors_(actors),
      look_back_(longest_rewind(scenario)),
      upright_(std::abs(scenario.up.z.raw) > std::abs(scenario.up.y.raw) ? Axis::kZ : Axis::kY),
      usual_step_(usual_step(scenario)) {
  std::vector<Tree::Item> still;
  tracks_.reserve(scenario.bodies.size());
  for (const Body& body : scenario.bodies) {
    const auto id = static_cast<BodyId>(tracks_.size());
    const Track& track = tracks_.emplace_back(body);
    note_regions(id);
    has_pushables_ = has_pushables_ || is_pushable(id);
    first_pieces_.push_back(static_cast<std::uint32_t>(pieces_.size()));
    for (const Part& part : body.parts) {
      const auto index = static_cast<std::uint32_t>(pieces_.size());
      const Piece& piece = pieces_.emplace_back(Piece{id, body.actor.has_value(), !moves(id), &part,
                                                      track.first_pose(), Collider(part, meshes_)});
      constexpr std::size_t kLargeMesh = 1024;
      are_large_meshes_.push_back(piece.collider.mesh() != nullptr &&
                                  piece.collider.detail() >= kLargeMesh);
      if (piece.is_still) {
        still.push_back({CoarseBounds::of(piece.collider.bounds(track.first_pose())), index});
        continue;
      }
      const Bounds about = bounds_about_body(piece.collider, track);
      abouts_.resize(index);
      abouts_.push_back(CoarseBounds::of(about));
      if (index == first_pieces_.back()) {
        movers_.push_back({id, about});
      }
      movers_.back().about.add(about);
    }
  }
  first_pieces_.push_back(static_cast<std::uint32_t>(pieces_.size()));
  still_.tree = Tree(std::move(still));
  build_column_grid();
  if (std::any_of(scenario.projectile_types.begin(), scenario.projectile_types.end(),
                  [](const ProjectileType& type) { return type.penetration.has_value(); })) {
    for (auto& [mesh, indexed] : meshes_) {
      indexed.find_insides();
    }
  }
}

void World::build_column_grid() {
  std::size_t detail_left = std::size_t{1} << 21;  // A mesh may be placed any number of times.
  std::vector<Tree::Item> items;
  for (std::uint32_t index = 0; index < pieces_.size(); ++index) {
    const Piece& piece = pieces_[index];
    const Pose& pose = piece.stand;
    const auto add = [&](const Bounds& bounds) {
      items.push_back({CoarseBounds::of(bounds), index});
    };
    if (!piece.is_still) {
      continue;
    }
    if (piece.collider.detail() <= detail_left) {
      detail_left -= piece.collider.detail();
      piece.collider.outline(pose, add);
    } else {
      add(piece.collider.bounds(pose));
    }
  }
  still_.column_grid.assign(std::move(items), upright_, usual_step_);
}

void World::disable_fast_paths() {
  uses_fast_paths_ = false;
  still_.column_grid = {};
  forget_preparation();
}

void World::prepare(Interval step, std::size_t casts) {
  if (prepared_ && prepared_->start <= step.start && step.end <= prepared_->end) {
    return;
  }
  // While every motion is known in advance, one index does for several steps.
  const bool looks_ahead = uses_fast_paths_ && !has_pushables_ && actors_.redirected().empty();
  if (looks_ahead) {
    step.end = narrow<Seconds::kBits>(step.end + shift_up<3>(step.end - step.start));
  }
  prepared_ = step;
  std::vector<Tree::Item> items;
  items.reserve(movers_.size());
  const Interval seen{QueryTime::earlier(step.start, look_back_), step.end};
  const auto may_be_seen = [&](BodyId body) {
    return actors_.may_exist(body) ||
           (look_back_ != Fixed{} && actors_.has_come_or_gone_since(body, seen.start));
  };
  const auto add = [&](BodyId body, const Bounds& about) {
    items.push_back({swept(path_bounds(body, seen), about), static_cast<std::uint32_t>(body)});
  };
  for (const auto& [body, about] : movers_) {
    if (may_be_seen(body) && !has_legs(body)) {
      add(body, about);
    }
  }
  // One that has been moved may be among the still ones too, but where it would have been.
  for (const BodyId moved : actors_.redirected()) {
    if (may_be_seen(moved)) {
      Bounds about;
      for (const Piece& piece : pieces_of(moved)) {
        about.add(bounds_at_any_turn(piece.collider));
      }
      add(moved, about);
    }
  }
  const bool repays = looks_ahead && casts >= items.size();
  moving_.column_grid.assign(repays ? items : std::vector<Tree::Item>(), upright_, usual_step_);
  moving_.tree.assign(std::move(items));
}

Pose World::pose_of(BodyId body, const Seconds& time) const {
  Pose pose = track_at(body, time).pose_at(time);
  pose.position = pose.position + knockback_at(body, time);
  return pose;
}

const Track& World::track_at(BodyId body, const Seconds& time) const {
  if (!has_legs(body)) {
    return track(body);
  }
  const PastLife* past = actors_.past_life(body, time);
  return track_among(past != nullptr ? past->legs : actors_.changes_of(body).legs, body, time);
}

const Track& World::track_among(const std::vector<Leg>& legs, BodyId body,
                                const Seconds& time) const {
  for (auto leg = legs.rbegin(); leg != legs.rend(); ++leg) {
    if (leg->start <= to_fixed(time)) {
      return leg->track;
    }
  }
  return track(body);
}

bool World::is_there(BodyId body, const QueryTime& query_time, Unit share) const {
  if (query_time.rewind == Fixed{}) {
    return exists(body);
  }
  const Interval seen = query_time.of(scenario_[body]);
  if (query_time.poses_only) {
    return exists(body) &&
           to_fixed(seen.end) + Fixed{1} >= actors_.changes_of(body).overrides.spawned;
  }
  return actors_.existed_at(body, seen.at(share));
}

std::span<const World::Piece> World::pieces_of(BodyId body) const {
  const auto place = static_cast<std::size_t>(body);
  return std::span(pieces_).subspan(first_pieces_[place],
                                    first_pieces_[place + 1] - first_pieces_[place]);
}

Vec3 World::knockback_at(BodyId body, const Seconds& time) const {
  if (!has_pushables_) {
    return {};
  }
  const PastLife* past = has_legs(body) ? actors_.past_life(body, time) : nullptr;
  return offset_of(past != nullptr ? past->knockback : actors_.changes_of(body).knockback, body,
                   time);
}

Vec3 World::offset_of(const Knockback& knockback, BodyId body, const Seconds& time) const {
  return knockback.slides.empty() ? Vec3{}
                                  : knockback.offset_at(time, scenario_[body].actor->friction);
}

/// Of the body's position.
Bounds World::path_bounds(BodyId body, const Interval& step) const {
  if (!is_pushable(body) && !has_legs(body)) {
    return path_bounds(body, step, {}, {});
  }
  const Actors::Changes& changes = actors_.changes_of(body);
  Bounds bounds = path_bounds(body, step, changes.knockback, changes.legs);
  for (const PastLife& life : changes.past_lives) {
    if (life.end > to_fixed(step.start)) {
      bounds.add(path_bounds(body, step, life.knockback, life.legs));
    }
  }
  return bounds;
}

Bounds World::path_bounds(BodyId body, const Interval& step, const Knockback& knockback,
                          const std::vector<Leg>& legs) const {
  Bounds bounds =
      bounds_of(std::array{track_among(legs, body, step.end).place_at(step.end).position});
  const auto add = [&](const Track& part) {
    if (step.start != step.end || !legs.empty()) {
      bounds.add(bounds_of(std::array{part.place_at(step.start).position}));
    }
    if (!legs.empty()) {
      bounds.add(bounds_of(std::array{part.place_at(step.end).position}));
    }
    for (const Keyframe& key : part.keys_within(step)) {
      bounds.add({key.position, key.position});
    }
  };
  add(track_among(legs, body, step.start));
  for (auto leg = legs.rbegin(); leg != legs.rend(); ++leg) {
    add(leg->track);
    if (leg->start < to_fixed(step.start)) {
      break;
    }
  }
  if (!knockback.slides.empty()) {
    const Bounds offsets = knockback.bounds(step, scenario_[body].actor->friction);
    return {bounds.low + offsets.low, bounds.high + offsets.high};
  }
  return bounds;
}

std::optional<ShapeHit> World::cast_piece(const Piece& piece, const Sweep& sweep,
                                          const QueryTime& query_time) const {
  if (query_time.margin != Fixed{} && piece.is_actor) {
    Piece larger = piece;
    larger.collider = piece.collider.grown(query_time.margin);
    QueryTime plain = query_time;
    plain.margin = {};
    return cast_piece(larger, sweep, plain);
  }
  const BodyId body = piece.body;
  if (piece.is_still && !has_legs(body)) {
    return cast_in_frame(piece.stand, sweep,
                         [&](const Sweep& local) { return piece.collider.cast(local); });
  }
  const Interval when = query_time.of(scenario_[body]);
  if (!is_pushable(body) && !has_legs(body)) {
    return cast_body(piece.collider, track(body), sweep, when);
  }
  // A shot that rewinds may see a spawn in mid-step. A touch counts in the life that it falls in.
  const auto life_at = [&](Unit share) {
    return query_time.rewind == Fixed{} || query_time.poses_only
               ? nullptr
               : actors_.past_life(body, when.at(share));
  };
  const auto cast_at = [&](const PastLife* past) {
    const Actors::Changes& now = actors_.changes_of(body);
    const auto touch = past != nullptr ? cast_life(piece, sweep, when, past->knockback, past->legs)
                                       : cast_life(piece, sweep, when, now.knockback, now.legs);
    return touch && life_at(touch->time) == past ? touch : std::nullopt;
  };
  const PastLife* first = life_at({});
  const std::optional<ShapeHit> touch = cast_at(first);
  return touch || life_at(Unit::one()) == first ? touch : cast_at(life_at(Unit::one()));
}

/// A leg starts on a tick, but a shot that looks back may see that in mid-step.
std::optional<ShapeHit> World::cast_life(const Piece& piece, const Sweep& in_world,
                                         const Interval& when, const Knockback& knockback,
                                         const std::vector<Leg>& legs) const {
  const Sweep sweep{in_world.from - offset_of(knockback, piece.body, when.start),
                    in_world.to - offset_of(knockback, piece.body, when.end), in_world.radius,
                    in_world.arrival};
  const Track& first = track_among(legs, piece.body, when.start);
  const auto next = std::find_if(legs.begin(), legs.end(),
                                 [&](const Leg& leg) { return leg.start > to_fixed(when.start); });
  if (next == legs.end() || next->start >= to_fixed(when.end)) {
    return cast_body(piece.collider, first, sweep, when);
  }
  const Seconds change = to_seconds(next->start);
  const Unit share = when.share_at(change);
  auto touch =
      cast_body(piece.collider, first, {sweep.from, sweep.at(share), sweep.radius, sweep.arrival},
                {when.start, change});
  if (touch) {
    touch->time = touch->time * share;
    return touch;
  }
  touch = cast_body(piece.collider, next->track, {sweep.at(share), sweep.to, sweep.radius},
                    {change, when.end});
  if (touch) {
    touch->time = share + touch->time * (Unit::one() - share);
  }
  return touch;
}

void World::touch_piece(const Piece& piece, Casting& casting) const {
  const auto cast_at_it = [&](const Sweep& way) {
    return cast_piece(piece, way, casting.query_time);
  };
  const auto is_it = [&](const Contact& contact) { return contact.part == piece.part; };
  const std::optional<ShapeHit> touch =
      std::any_of(casting.found.begin(), casting.found.end(), is_it) ? std::nullopt
                                                                     : cast_at_it(casting.sweep);
  // A mesh has no inside, so a lifted ray could start behind it.
  if (touch && is_there(piece.body, casting.query_time, touch->time) &&
      (!casting.lift || std::holds_alternative<std::shared_ptr<const Mesh>>(piece.part->shape) ||
       !is_seam(*touch, casting.sweep, *casting.lift, cast_at_it))) {
    casting.found.push_back({*touch, piece.body, piece.part});
    shorten(casting.probe, casting.sweep, casting.found);
  }
}

/// The tree has all the time that any shot looks back over, and this has only the cast's own.
void World::touch_mover(BodyId body, Casting& casting) const {
  const std::span<const Piece> pieces = pieces_of(body);
  if (pieces.size() == 1 || has_legs(body)) {
    for (const Piece& piece : pieces) {
      touch_piece(piece, casting);
    }
    return;
  }
  const CoarseBounds path =
      CoarseBounds::of(path_bounds(body, casting.query_time.of(scenario_[body])));
  std::size_t index = first_pieces_[static_cast<std::size_t>(body)];
  for (const Piece& piece : pieces) {
    const CoarseBounds room = path.swept_by(abouts_[index++]);
    if (room.overlaps(casting.probe.bounds()) && casting.probe.line_passes(room)) {
      touch_piece(piece, casting);
    }
  }
}

void World::shorten(Probe& probe, const Sweep& sweep, const std::vector<Contact>& found) {
  Unit earliest = Unit::one();
  for (const Contact& contact : found) {
    earliest = kIsSliding(contact) ? earliest : std::min(earliest, contact.touch.time);
  }
  probe.end_at(sweep.at(earliest));
}

std::optional<Contact> World::first_of(std::vector<Contact>& found, const Sweep& sweep) const {
  if (found.size() <= 1) {
    return found.empty() ? std::nullopt : std::optional(found.front());
  }
  Unit earliest = Unit::one();
  for (const Contact& contact : found) {
    earliest = std::min(earliest, contact.touch.time);
  }
  const Unit latest = earliest + sweep.instant();
  const auto rank = [&](const Contact& contact) {
    return std::tuple(contact.touch.time > latest, std::string_view(scenario_[contact.body].name),
                      std::string_view(contact.part->name));
  };
  std::sort(found.begin(), found.end(),
            [&](const Contact& a, const Contact& b) { return rank(a) < rank(b); });

  Contact first = found.front();
  take_open_face(first.touch, found, latest);
  return first;
}

}  // namespace projsim
