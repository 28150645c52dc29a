// Casts a sweep against the bodies that the broad phase has found.
#include <algorithm>
#include <array>
#include <tuple>

#include "sim/base/prefetch.h"
#include "sim/base/set_bits.h"
#include "sim/world/world.h"

namespace projsim {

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
    return cast_body({proxy.collider}, track(body), sweep, when);
  }
  // A shot that rewinds may see a spawn in mid-step. The motions before and after the spawn are
  // both cast, and a hit counts only if its time is on that motion's side of the spawn.
  const auto life_at = [&](Unit fraction) {
    return query.rewind == Fixed{} || query.poses_only
               ? nullptr
               : actors_->past_life(body, when.at(fraction));
  };
  const auto cast_at = [&](const EarlierSpawn* past) {
    const auto touch = cast_motion({proxy.collider, skeleton_of(body), proxy.rank},
                                   motion_of(body, past), sweep, when);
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
  if (const Skeleton* skeleton = skeleton_of(body)) {
    add_hitbox_contacts(body, *skeleton, state);
    return;
  }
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
  if (!is_pushable(body) && (is_instant || (!own.turns() && !own.has_key_within(when)))) {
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

/// Culls the posed hitboxes in the actor's frame at the end of the sweep, as spheres that are grown
/// by how far they move. That needs the actor not to jump on the way.
void World::add_hitbox_contacts(BodyId body, const Skeleton& skeleton, CastState& state) const {
  const Interval when = seen_by(state.query, body);
  const EarlierSpawn* life = actors_->past_life(body, when.start);
  const bool may_jump =
      life != actors_->past_life(body, when.end) || motion_of(body, life).jumps_within(when);
  const Sweep local = to_frame(pose_of(body, when.end), state.sweep);
  const Probe probe(local.from, local.to,
                    reach_of(local.radius, state.query.margin) + kSlack +
                        most_travel(body, when, skeleton.reach()));
  const Skeleton::Blend start = skeleton.at(when.start);
  const Skeleton::Blend end = skeleton.at(when.end);
  // A clip may pass any number of its frames in one step, where poses pass at most one.
  Scratch<Fixed> times;
  Scratch<Skeleton::Blend> between;
  if (!skeleton.playbacks().empty()) {
    skeleton.add_times_within(when, times);
  }
  for (const Fixed time : times) {
    between.push_back(skeleton.at(to_seconds(time)));
  }
  for (const Proxy& proxy : proxies_of(body)) {
    Bounds path = position_bounds(start, end, proxy.rank);
    for (const Skeleton::Blend& blend : between) {
      path.add(position_bounds(blend, blend, proxy.rank));
    }
    const CoarseBounds bounds = CoarseBounds::of(path.grown(proxy.shape_reach));
    if (may_jump || !takes_shortcuts_ ||
        (bounds.overlaps(probe.bounds()) && probe.line_passes(bounds))) {
      add_contact(proxy, state);
    }
  }
}

/// Finds the earliest contacts, and perhaps later ones too.
void World::collect_contacts(CastState& state, const BodyFilter& filter,
                             const Candidates* candidates) const {
  const auto is_wanted = [&](BodyId body) {
    return (exists(body) || state.query.rewind != Fixed{}) && filter(body);
  };
  const auto try_still = [&](std::uint32_t index) {
    if (is_wanted(proxies_[index].body)) {
      add_contact(proxies_[index], state);
    }
  };
  const auto try_mover = [&](std::uint32_t body) {
    if (is_wanted(BodyId{body})) {
      add_mover_contacts(BodyId{body}, state);
    }
  };
  if (candidates == nullptr || candidates->is_incomplete) {
    static_index_.search_deduplicated(state.probe, try_still);
    moving_index_.search_deduplicated(state.probe, try_mover);
    return;
  }
  for (const std::uint32_t item : candidates->listed()) {
    (item & Candidates::kIsMover) != 0 ? try_mover(item & ~Candidates::kIsMover) : try_still(item);
  }
}

std::optional<Contact> World::cast_filtered(const Sweep& sweep, const QueryTime& query,
                                            const BodyFilter& filter,
                                            const Candidates* candidates) const {
  CastState state{sweep, query, probe_for(sweep, query)};
  collect_contacts(state, filter, candidates);
  if (state.found.empty()) {
    return std::nullopt;
  }
  state.lift = resolve_slides(state.found);
  if (state.lift && !state.found.empty()) {
    state.found.clear();
    state.probe = probe_for(sweep, query);
    collect_contacts(state, filter, candidates);
    resolve_slides(state.found);
  }
  return first_contact(state.found, sweep);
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
