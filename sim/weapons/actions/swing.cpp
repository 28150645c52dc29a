#include "sim/weapons/actions/swing.h"

#include <algorithm>

#include "sim/world/line_of_sight.h"

namespace projsim {

std::optional<std::string_view> part_named(const Body& body, std::string_view name) {
  for (const Part& part : body.parts) {
    if (body.actor && part.name == name) {
      return part.name;
    }
  }
  return std::nullopt;
}

Swing::Swing(const WeaponContext& context, LauncherId launcher, const TriggerShape& shape,
             const std::vector<Keyframe>& keys, Tick started)
    : context_(context),
      launcher_(context.scenario[launcher]),
      shape_(shape),
      track_(Track::starting_at(to_fixed(context.clock.seconds(started)), {.keyframes = keys})),
      step_(context.step()),
      ride_(rewound_ride(context, launcher)),
      length_(std::max(length(shape.base), length(shape.tip))) {
  for (const Keyframe& key : track_.keys()) {
    lever_ = std::max(lever_, length(launcher_.position + key.position) + length_);
  }
}

std::vector<Swing::Entry> Swing::newly_touched(const Playing& playing) const {
  const std::vector<Touched>& touching = playing.touching;
  const Vec3 origin = place_of({}, step_.end);
  if (!in_range(origin)) {
    return {};
  }
  context_.world.prepare(step_);
  const auto is_new = [&](BodyId body) {
    return !has(playing.entered, body) &&
           may_hit(shape_.filter, launcher_.owner, body, context_.scenario) &&
           std::none_of(touching.begin(), touching.end(),
                        [&](const Touched& one) { return one.body == body; });
  };
  std::vector<Entry> all;
  for (const BodyId body : context_.world.bodies_near(
           origin, length_ + shape_.radius + own_travel(step_), query_time(step_), is_new)) {
    const Fixed tolerance = tolerance_for(body);
    if (const std::optional<Found> found = first_overlap(body, step_, tolerance);
        found && !context_.world.is_past_life(body, query_time({found->time, found->time}))) {
      Touched touched = details_of(*found, tolerance);
      if (!context_.scenario[body].actor ||
          has_line_of_sight(context_.world, place_of({}, found->time), touched.position,
                            query_time({found->time, found->time}))) {
        all.push_back({found->time, std::move(touched)});
      }
    }
  }
  return all;
}

bool Swing::still_touches(BodyId body) const {
  context_.world.prepare(step_);
  // With room to spare, so that what it only just reached does not come and go.
  const Fixed tolerance = tolerance_for(body);
  return overlap(body, step_.end, tolerance + tolerance).has_value();
}

Vec3 Swing::place_of(const Vec3& point, const Seconds& time) const {
  const Vec3 held = launcher_.position + track_.pose_at(time).to_parent(point);
  return launcher_.owner ? context_.world.pose_of(*launcher_.owner, time).to_parent(held) + ride_
                         : held;
}

Fixed Swing::own_travel(const Interval& when) const {
  const Fixed carried =
      launcher_.owner ? context_.world.most_travel(*launcher_.owner, when, lever_) : Fixed{};
  return std::min(track_.most_travel(when, length_) + carried, limits::kCoordinate);
}

Fixed Swing::travel_against(BodyId body, const Interval& when) const {
  const World& world = context_.world;
  if (!world.moves(body)) {
    return own_travel(when);
  }
  // A plane has no end, so what counts of any body is only the part that is this near.
  const Interval seen = query_time(when).of(context_.scenario[body]);
  const Fixed apart = length(place_of({}, when.start) - world.pose_of(body, seen.start).position);
  const Fixed near =
      apart + length_ + shape_.radius + own_travel(when) + world.most_travel(body, seen, {});
  return std::min(own_travel(when) + world.most_travel(body, seen, near), limits::kCoordinate);
}

Fixed Swing::tolerance_for(BodyId body) const {
  return std::max(Fixed{travel_against(body, step_).raw / 2048}, Fixed{1 << 18});
}

std::optional<Contact> Swing::overlap(BodyId body, const Seconds& time, Fixed slack) const {
  const Sweep along{place_of(shape_.base, time), place_of(shape_.tip, time), shape_.radius + slack};
  if (!in_range(along.from) || !in_range(along.to)) {
    return std::nullopt;
  }
  return context_.world.cast(along, query_time({time, time}),
                             [&](BodyId one) { return one == body; });
}

std::optional<Swing::Found> Swing::first_overlap(BodyId body, const Interval& when,
                                                 Fixed tolerance) const {
  const Seconds middle = when.at(kHalf);
  const Fixed slack = travel_against(body, when);
  const bool is_fine = slack <= tolerance || to_fixed(when.end) - to_fixed(when.start) <= Fixed{1};
  const std::optional<Contact> contact = overlap(body, middle, is_fine ? tolerance : slack);
  if (!contact || is_fine) {
    return contact ? std::optional(Found{middle, *contact}) : std::nullopt;
  }
  const std::optional<Found> early = first_overlap(body, {when.start, middle}, tolerance);
  return early ? early : first_overlap(body, {middle, when.end}, tolerance);
}

Touched Swing::details_of(const Found& found, Fixed tolerance) const {
  const auto& [time, contact] = found;
  const Vec3 point = lerp(shape_.base, shape_.tip, contact.touch.time);
  const Vec3 centre = place_of(point, time);
  const auto nearest = context_.world.nearest_points(
      centre, shape_.radius + tolerance + kOne, query_time({time, time}),
      [&](BodyId one) { return one == found.contact.body; });
  const Vec3 position =
      nearest.empty() ? centre - contact.touch.normal * shape_.radius : nearest.front().point;

  // Over a 1,024th of the step, on whichever side is within it.
  constexpr int kShortening = 10;
  const Seconds moment = shift_down(context_.clock.step(), kShortening);
  const Seconds before =
      narrow<Seconds::kBits>(step_.share_at(time) < kHalf ? time + Seconds() : time - moment);
  const Vec3 move =
      place_of(point, narrow<Seconds::kBits>(before + moment)) - place_of(point, before);
  const Vec3 velocity = each(move, [&](Fixed part) {
    return times(part, times(context_.scenario.tick_rate, Fixed::whole(1 << kShortening)));
  });
  const Direction normal =
      contact.touch.kind == ShapeHit::Kind::kSurface
          ? contact.touch.normal
          : normalize(centre - position).value_or(normalize(-move).value_or(context_.scenario.up));
  return {contact.body, contact.part->name, position, normal * kOne, velocity, contact.touch.block};
}

}  // namespace projsim
