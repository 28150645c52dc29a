// Casts a sweep against still, moving and turning bodies.
#include <algorithm>
#include <array>
#include <tuple>

#include "sim/base/prefetch.h"
#include "sim/base/set_bits.h"
#include "sim/world/world.h"

namespace projsim {
namespace {

constexpr Fixed kLargestSubStep = Fixed::whole(1);  // Degrees.
constexpr Fixed kLargestStray{1 << 15};             // 0.0000076.

/// The sweep's centre at one instant, relative to the body.
struct PathSample {
  Seconds time;
  Unit fraction;  ///< How far along the whole sweep the sample is.
  Euler angles;   ///< The body's angles.
  Vec3 local;     ///< The centre in the body's frame.
  Vec3 offset;    ///< The centre less the body's position, along the world's axes.
};

/// Returns a bound on how far the curve between two samples strays from its chord: an eighth of its
/// second derivative, which for a turn of θ radians is at most θ² |offset| + 2θ |travel|.
Fixed stray_between(const PathSample& a, const PathSample& b, Angle turn) {
  const Unit theta =
      fraction_of(exact(turn.degrees * kMostRadiansPerDegree), exact(Fixed::whole(1)));
  const auto length_bound = [](const Vec3& v) { return Fixed{to_int64(taxicab_length(point(v)))}; };
  const Fixed reach = std::max(length_bound(a.offset), length_bound(b.offset));
  return (reach * theta * kHalf + length_bound(b.offset - a.offset)) * theta * kHalf * kHalf;
}

/// A sweep against one part of a moving body, followed in that body's frame.
struct MovingCast {
  const Collider& part;
  const Track& track;
  const Sweep& sweep;
  const Interval& when;

  std::optional<ShapeHit> run() const {
    std::optional<ShapeHit> slide;
    PathSample from = sample_at(when.start, Unit{});
    const std::span<const Keyframe> keys = track.keys_within(when);
    for (std::size_t i = 0; i <= keys.size(); ++i) {
      const PathSample to =
          i < keys.size() ? sample_at(to_seconds(keys[i].time)) : sample_at(when.end, Unit::one());
      const auto touch = follow(from, to);
      if (touch && touch->kind != ShapeHit::Kind::kSliding) {
        return touch;
      }
      slide = i == 0 ? touch : slide;
      from = to;
    }
    return slide;
  }

  PathSample sample_at(const Seconds& time, Unit fraction) const {
    const Track::Place place = track.place_at(time);
    const Vec3 centre = sweep.at(fraction);
    return {time, fraction, place.angles, track.pose_of(place).to_local(centre),
            centre - place.position};
  }

  PathSample sample_at(const Seconds& time) const { return sample_at(time, when.share_at(time)); }

  /// Halves the curve until its chord is close enough, and skips the halves that are clear.
  std::optional<ShapeHit> follow(const PathSample& a, const PathSample& b) const {
    const Angle turn = turn_between(a.angles, b.angles);
    if (turn == Angle{}) {
      return cast_chord(a, b);
    }
    constexpr Fixed kLargestBounded = Fixed::whole(45);  // Larger turns could overflow a Unit.
    if (turn.degrees <= kLargestBounded) {
      const Fixed stray = stray_between(a, b, turn);
      if (turn.degrees <= kLargestSubStep && stray <= kLargestStray) {
        const auto touch = cast_chord(a, b);
        return touch && touch->kind == ShapeHit::Kind::kSliding ? std::nullopt : touch;
      }
      if (!part.cast({a.local, b.local, sweep.radius + stray + kLargestStray})) {
        return std::nullopt;
      }
    }
    const PathSample middle = sample_at(Interval{a.time, b.time}.at(kHalf));
    const auto touch = follow(a, middle);
    return touch ? touch : follow(middle, b);
  }

  std::optional<ShapeHit> cast_chord(const PathSample& a, const PathSample& b) const {
    const Arrival arrival =
        a.fraction == Unit{} || !is_placed(sweep.arrival) ? sweep.arrival : Arrival::kFlown;
    auto touch = part.cast({a.local, b.local, sweep.radius, arrival});
    if (touch) {
      touch->time = a.fraction + (b.fraction - a.fraction) * touch->time;
      touch->normal = track.pose_at(when.at(touch->time)).rotation.apply(touch->normal);
    }
    return touch;
  }
};

/// Casts against a body that may be pushed or redirected. A track is replaced only on a tick, but a
/// shot that rewinds may see the change in mid-step, so the sweep is split there.
std::optional<ShapeHit> cast_motion(const Collider& part, const BodyMotion& motion,
                                    const Sweep& in_world, const Interval& when) {
  const Sweep sweep{in_world.from - motion.offset_at(when.start),
                    in_world.to - motion.offset_at(when.end), in_world.radius, in_world.arrival};
  const Track& first = motion.track_at(when.start);
  const auto next = std::find_if(
      motion.track_overrides.begin(), motion.track_overrides.end(),
      [&](const TrackOverride& replacement) { return replacement.start > to_fixed(when.start); });
  if (next == motion.track_overrides.end() || next->start >= to_fixed(when.end)) {
    return cast_body(part, first, sweep, when);
  }
  const Seconds change = to_seconds(next->start);
  const Unit fraction = when.share_at(change);
  auto touch = cast_body(part, first, {sweep.from, sweep.at(fraction), sweep.radius, sweep.arrival},
                         {when.start, change});
  if (touch) {
    touch->time = touch->time * fraction;
    return touch;
  }
  touch = cast_body(part, next->track, {sweep.at(fraction), sweep.to, sweep.radius},
                    {change, when.end});
  if (touch) {
    touch->time = fraction + touch->time * (Unit::one() - fraction);
  }
  return touch;
}

}  // namespace

std::optional<ShapeHit> cast_body(const Collider& part, const Track& track, const Sweep& sweep,
                                  const Interval& when) {
  if (track.moves()) {
    return MovingCast{part, track, sweep, when}.run();
  }
  return cast_in_frame(track.first_pose(), sweep,
                       [&](const Sweep& local) { return part.cast(local); });
}

std::optional<ShapeHit> World::cast_proxy(const Proxy& proxy, const Sweep& sweep,
                                          const QueryTime& query,
                                          const Translation* translation) const {
  if (query.margin != Fixed{} && proxy.is_actor) {
    Proxy larger = proxy;
    larger.collider = proxy.collider.grown(query.margin);
    QueryTime plain = query;
    plain.margin = {};
    return cast_proxy(larger, sweep, plain, translation);
  }
  const auto cast_local = [&](const Sweep& local) { return proxy.collider.cast(local); };
  if (translation != nullptr) {
    return cast_in_frame(translation->start,
                         {sweep.from, sweep.to - translation->move, sweep.radius, sweep.arrival},
                         cast_local);
  }
  const BodyId body = proxy.body;
  if (proxy.is_still && !is_redirected(body)) {
    return cast_in_frame(proxy.body_pose, sweep, cast_local);
  }
  const Interval when = seen_by(query, body);
  if (!is_pushable(body) && !is_redirected(body)) {
    return cast_body(proxy.collider, track(body), sweep, when);
  }
  // A shot that rewinds may see a spawn in mid-step. The motions before and after the spawn are
  // both cast, and a hit counts only if its time is on that motion's side of the spawn.
  const auto life_at = [&](Unit fraction) {
    return query.rewind == Fixed{} || query.poses_only
               ? nullptr
               : actors_->past_life(body, when.at(fraction));
  };
  const auto cast_at = [&](const EarlierSpawn* past) {
    const auto touch = cast_motion(proxy.collider, motion_of(body, past), sweep, when);
    return touch && life_at(touch->time) == past ? touch : std::nullopt;
  };
  const EarlierSpawn* first = life_at({});
  const std::optional<ShapeHit> touch = cast_at(first);
  return touch || life_at(Unit::one()) == first ? touch : cast_at(life_at(Unit::one()));
}

/// Adds any contact with a part that has none yet, and shortens the probe to the earliest contact.
void World::add_contact(const Proxy& proxy, CastState& state,
                        const Translation* translation) const {
  const auto cast_at_proxy = [&](const Sweep& path) {
    return cast_proxy(proxy, path, state.query, translation);
  };
  const auto is_same_part = [&](const Contact& contact) { return contact.part == proxy.part; };
  const std::optional<ShapeHit> touch =
      !state.wants_all && std::any_of(state.found.begin(), state.found.end(), is_same_part)
          ? std::nullopt
          : cast_at_proxy(state.sweep);
  // A hollow shape has no inside, so a lifted ray could start behind it.
  if (touch && exists_at(proxy.body, state.query, touch->time) &&
      (!state.lift || is_hollow(proxy.part->shape) ||
       !is_seam(*touch, state.sweep, *state.lift, cast_at_proxy))) {
    state.found.push_back({*touch, proxy.body, proxy.part});
    if (state.wants_all) {
      return;
    }
    Unit earliest = Unit::one();
    for (const Contact& contact : state.found) {
      earliest = kIsSliding(contact) ? earliest : std::min(earliest, contact.touch.time);
    }
    state.probe.end_at(state.sweep.at(earliest));
  }
}

/// The index bounds a whole body over the longest rewind, so each part is culled again here.
void World::add_mover_contacts(BodyId body, CastState& state) const {
  const std::span<const Proxy> proxies = proxies_of(body);
  if (is_redirected(body)) {
    for (const Proxy& proxy : proxies) {
      add_contact(proxy, state);
    }
    return;
  }
  // The parts of a body that goes straight share its poses, which are then found only once.
  const Interval when = seen_by(state.query, body);
  const Track& own = track(body);
  const bool is_instant = when.start == when.end;
  std::optional<Translation> translation;
  if (!is_pushable(body) && (is_instant || (!own.turns() && own.keys_within(when).empty()))) {
    const Pose start = own.pose_at(when.start);
    translation = {start, is_instant ? Vec3{} : own.place_at(when.end).position - start.position};
  }
  const CoarseBounds path = CoarseBounds::of(
      translation ? bounds_of(std::array{translation->start.position,
                                         translation->start.position + translation->move})
                  : path_bounds(body, when));
  const auto may_pass = [&](const CoarseBounds& extent) {
    const CoarseBounds bounds = path.swept_by(extent);
    return bounds.overlaps(state.probe.bounds()) && state.probe.line_passes(bounds);
  };
  if (proxies.size() > 1 && !may_pass(body_extents_[static_cast<std::size_t>(body)])) {
    return;
  }
  // The parts are culled a word's worth at a time, so that those that are left load together.
  const std::size_t first_proxy = first_proxies_[static_cast<std::size_t>(body)];
  for (std::size_t first = 0; first < proxies.size(); first += kWordBits) {
    Word near = 0;
    for (std::size_t i = first; i < std::min(first + kWordBits, proxies.size()); ++i) {
      if (may_pass(extents_[first_proxy + i])) {
        prefetch(proxies[i]);
        near |= Word{1} << (i - first);
      }
    }
    for (const std::size_t bit : SetBits(near)) {
      const Proxy& proxy = proxies[first + bit];
      add_contact(proxy, state, translation ? &*translation : nullptr);
    }
  }
}

bool World::cast_through(const Sweep& sweep, const QueryTime& query, const BodyFilter& filter,
                         std::vector<Contact>& contacts) const {
  CastState state{
      .sweep = sweep, .query = query, .probe = probe_for(sweep, query), .wants_all = true};
  collect_contacts(state, filter, nullptr);
  contacts = state.found;
  std::sort(contacts.begin(), contacts.end(),
            [](const Contact& a, const Contact& b) { return a.touch.time > b.touch.time; });
  return std::none_of(contacts.begin(), contacts.end(), kIsSliding);
}

std::optional<Contact> World::next_contact(std::vector<Contact>& contacts, const Sweep& sweep,
                                           const BodyFilter& filter) const {
  while (!contacts.empty() && !filter(contacts.back().body)) {
    contacts.pop_back();
  }
  Scratch<Contact> earliest;
  for (auto contact = contacts.rbegin();
       contact != contacts.rend() &&
       contact->touch.time - contacts.back().touch.time <= sweep.instant();
       ++contact) {
    if (filter(contact->body)) {
      earliest.push_back(*contact);
    }
  }
  return first_contact(earliest, sweep);
}

std::optional<Contact> World::first_contact(std::vector<Contact>& found, const Sweep& sweep) const {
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
  use_exposed_normal(first.touch, found, latest);
  return first;
}

}  // namespace projsim
