// Finds what the items' trigger shapes enter and leave in the step that ends now.
//
// A shape is tested at the middle of the step, inflated by the farthest that it and a body can move
// in that time. If that overlaps, each half of the step is tested in the same way. So no speed
// makes a shape miss. It may touch a body that it only passes within 0.00006, or within a 2,048th
// of the step's movement.
#include "sim/weapons/actions/runner.h"

namespace projsim {
namespace {

struct TimedContact {
  Seconds time;
  TriggerContact contact;
};

/// One trigger shape's motion through the step.
class TriggerSweep {
 public:
  /// The times of `keys` count from `started`. The context and the shape must outlast the object.
  TriggerSweep(const WeaponContext& context, LauncherId launcher, const TriggerShape& shape,
               const std::vector<Keyframe>& keys, Tick started)
      : context_(context),
        launcher_(context.scenario[launcher]),
        shape_(shape),
        track_(Track::starting_at(to_fixed(context.clock.seconds(started)), {.keyframes = keys})),
        step_(context.now > Tick{} ? context.step() : Interval{}),
        rewind_offset_(platform_rewind_offset(context, launcher)),
        extent_(std::max(length(shape.base), length(shape.tip))) {
    for (const Keyframe& key : track_.keys()) {
      reach_ = std::max(reach_, length(launcher_.position + key.position) + extent_);
    }
  }

  /// Returns the bodies that the shape enters, in order of name. It misses an actor behind a solid.
  std::vector<TimedContact> new_contacts(const ActiveAction& playing) const {
    const std::vector<TriggerContact>& touching = playing.touching;
    const Vec3 origin = world_point({}, step_.end);
    if (!in_range(origin)) {
      return {};
    }
    context_.world.prepare(step_);
    const auto is_new = [&](BodyId body) {
      return !has(playing.entered, body) &&
             context_.actors.may_hit(shape_.filter, launcher_.owner, body) &&
             std::none_of(touching.begin(), touching.end(),
                          [&](const TriggerContact& one) { return one.body == body; });
    };
    std::vector<TimedContact> all;
    for (const BodyId body : context_.world.bodies_near(
             origin, extent_ + shape_.radius + own_travel(step_), query_time(step_), is_new)) {
      const Fixed tolerance = tolerance_for(body);
      if (const std::optional<Overlap> found = first_overlap(body, step_, tolerance);
          found && !context_.world.is_past_life(body, query_time(found->time))) {
        TriggerContact contact = contact_at(*found, tolerance);
        if (!context_.scenario[body].actor ||
            has_line_of_sight(context_.world, world_point({}, found->time), contact.position,
                              query_time(found->time))) {
          all.push_back({found->time, std::move(contact)});
        }
      }
    }
    return all;
  }

  /// Returns the shape's base and tip, at `fraction` of the way through the step.
  std::pair<Vec3, Vec3> ends_at(Unit fraction) const {
    const Seconds time = step_.at(fraction);
    return {world_point(shape_.base, time), world_point(shape_.tip, time)};
  }

  bool still_touches(BodyId body) const {
    context_.world.prepare(step_);
    // The tolerance is doubled, so that a contact that was only just made does not flicker.
    const Fixed tolerance = tolerance_for(body);
    return overlap(body, step_.end, tolerance + tolerance).has_value();
  }

 private:
  struct Overlap {
    Seconds time;
    Contact contact;
  };

  /// Other bodies are rewound by the launcher's lag compensation.
  QueryTime query_time(const Interval& when) const { return {when, launcher_.rewind}; }
  QueryTime query_time(const Seconds& time) const { return {{time, time}, launcher_.rewind}; }

  /// Returns the world position of a point in the item's frame.
  Vec3 world_point(const Vec3& point, const Seconds& time) const {
    const Vec3 held = launcher_.position + track_.pose_at(time).to_parent(point);
    return launcher_.owner
               ? context_.world.pose_of(*launcher_.owner, time).to_parent(held) + rewind_offset_
               : held;
  }

  /// Returns an upper bound on how far any point of the shape moves.
  Fixed own_travel(const Interval& when) const {
    const Fixed carried =
        launcher_.owner ? context_.world.most_travel(*launcher_.owner, when, reach_) : Fixed{};
    return std::min(track_.most_travel(when, extent_) + carried, limits::kCoordinate);
  }

  Fixed relative_travel(BodyId body, const Interval& when) const {
    const World& world = context_.world;
    if (!world.moves(body)) {
      return own_travel(when);
    }
    // A plane is endless, so only the part of a body within `near` of its origin counts.
    const Interval seen = context_.world.seen_by(query_time(when), body);
    const Fixed apart =
        length(world_point({}, when.start) - world.pose_of(body, seen.start).position);
    const Fixed near =
        apart + extent_ + shape_.radius + own_travel(when) + world.most_travel(body, seen, {});
    return std::min(own_travel(when) + world.most_travel(body, seen, near), limits::kCoordinate);
  }

  Fixed tolerance_for(BodyId body) const {
    constexpr Fixed kLeastTolerance{1 << 18};  // 0.00006.
    return std::max(Fixed{relative_travel(body, step_).raw / 2048}, kLeastTolerance);
  }

  std::optional<Contact> overlap(BodyId body, const Seconds& time, Fixed slack) const {
    const Sweep along{world_point(shape_.base, time), world_point(shape_.tip, time),
                      shape_.radius + slack};
    if (!in_range(along.from) || !in_range(along.to)) {
      return std::nullopt;
    }
    return context_.world.cast(along, query_time(time), [&](BodyId one) { return one == body; });
  }

  std::optional<Overlap> first_overlap(BodyId body, const Interval& when, Fixed tolerance) const {
    const Seconds middle = when.at(kHalf);
    const Fixed slack = relative_travel(body, when);
    const bool is_fine =
        slack <= tolerance || to_fixed(when.end) - to_fixed(when.start) <= Fixed{1};
    const std::optional<Contact> contact = overlap(body, middle, is_fine ? tolerance : slack);
    if (!contact || is_fine) {
      return contact ? std::optional(Overlap{middle, *contact}) : std::nullopt;
    }
    const std::optional<Overlap> early = first_overlap(body, {when.start, middle}, tolerance);
    return early ? early : first_overlap(body, {middle, when.end}, tolerance);
  }

  TriggerContact contact_at(const Overlap& found, Fixed tolerance) const {
    const auto& [time, contact] = found;
    const Vec3 point = lerp(shape_.base, shape_.tip, contact.touch.time);
    const Vec3 centre = world_point(point, time);
    const auto nearest =
        context_.world.nearest_points(centre, shape_.radius + tolerance + kOne, query_time(time),
                                      [&](BodyId one) { return one == found.contact.body; });
    const Vec3 position =
        nearest.empty() ? centre - contact.touch.normal * shape_.radius : nearest.front().point;

    // The velocity is measured over a 1,024th of the step, from `time` toward the step's middle.
    constexpr int kShortening = 10;
    const Seconds moment = shift_down(context_.clock.step(), kShortening);
    // Adding zero gives both branches the same integer width.
    const Seconds before =
        narrow<Seconds::kBits>(step_.share_at(time) < kHalf ? time + Seconds() : time - moment);
    const Vec3 move =
        world_point(point, narrow<Seconds::kBits>(before + moment)) - world_point(point, before);
    const Vec3 velocity = each(move, [&](Fixed part) {
      return times(part, times(context_.scenario.tick_rate, Fixed::whole(1 << kShortening)));
    });
    const Direction normal = contact.touch.kind == ShapeHit::Kind::kSurface
                                 ? contact.touch.normal
                                 : normalize(centre - position)
                                       .value_or(normalize(-move).value_or(context_.scenario.up));
    return {contact.body,  contact.part->name, position,
            normal * kOne, velocity,           contact.touch.block};
  }

  const WeaponContext& context_;
  const Launcher& launcher_;
  const TriggerShape& shape_;
  Track track_;  ///< The item's motion in the owner's frame.
  Interval step_;
  Vec3 rewind_offset_;  ///< How far rewinding the platform under the owner moves the owner.
  Fixed extent_;        ///< The distance from the item's origin to the shape's farther end.
  Fixed reach_;         ///< The farthest that the shape gets from the owner's origin.
};

/// Whether the item's active `action` has a trigger shape that is open in this step.
bool is_open(const WeaponContext& context, LauncherId launcher, const CompiledAction& action) {
  const std::optional<TriggerShape>& shape = action.definition.trigger;
  const Tick age = context.now - context.items[launcher].playing->started;
  return shape && shape->from < age && age <= shape->until.value_or(age);
}

/// `action` is the item's active action, and has a trigger shape.
TriggerSweep sweep_of(const WeaponContext& context, LauncherId launcher,
                      const CompiledAction& action) {
  const ItemState& state = context.items[launcher];
  const TriggerShape& shape = *action.definition.trigger;
  const Mode* mode = state.mode && state.mode->action == action.key
                         ? find_by_name(context.scenario[launcher].modes, state.mode->name)
                         : nullptr;
  return mode != nullptr && !mode->swing.empty()
             ? TriggerSweep(context, launcher, shape, mode->swing, state.mode->started)
             : TriggerSweep(context, launcher, shape, shape.swing, state.playing->started);
}

}  // namespace

BladeShape blade_shape_of(const WeaponContext& context, LauncherId launcher,
                          const CompiledAction& action) {
  const TriggerSweep sweep = sweep_of(context, launcher, action);
  BladeShape blade{launcher, action.definition.trigger->radius, is_open(context, launcher, action)};
  for (std::uint32_t i = 0; i < BladeShape::kPlaces; ++i) {
    blade.places[i] =
        sweep.ends_at(clamped_fraction(as_fixed(i), as_fixed(BladeShape::kPlaces - 1)));
  }
  return blade;
}

// Contacts begin in order of time, so the first blade to land wins a duel. Blades that land within
// a 1,024th of the step of each other all count.
void ItemRunner::sweep_triggers() {
  std::vector<std::pair<LauncherId, TriggerSweep>> sweeps;
  std::vector<std::pair<LauncherId, TimedContact>> contacts;
  for (const LauncherId launcher : playing_items()) {
    if (const CompiledAction& action = *active_action(launcher);
        is_open(context_, launcher, action) && !has(stalled_, launcher)) {
      const TriggerSweep& sweep =
          sweeps.emplace_back(launcher, sweep_of(context_, launcher, action)).second;
      for (TimedContact& contact : sweep.new_contacts(*item(launcher).playing)) {
        contacts.emplace_back(launcher, std::move(contact));
      }
    }
  }
  std::stable_sort(contacts.begin(), contacts.end(),
                   [](const auto& a, const auto& b) { return a.second.time < b.second.time; });
  const Seconds together = shift_down(context_.clock.step(), 10);
  for (auto next = contacts.begin(); next != contacts.end();) {
    // A blade that meets two bodies at once runs its processors for one, and then the other.
    for (const auto last = next->second.time + together;
         next != contacts.end() && next->second.time <= last && !has(striking_, next->first);
         ++next) {
      begin_contact(next->first, next->second.contact);
    }
    run_queue();
    striking_.clear();
  }

  for (const auto& entry : sweeps) {
    const LauncherId launcher = entry.first;
    if (const CompiledAction* action = active_action(launcher)) {
      ActiveAction& playing = *item(launcher).playing;
      const bool closes = context_.now - playing.started == action->definition.trigger->until;
      for (const TriggerContact& contact :
           take_if(playing.touching, [&](const TriggerContact& one) {
             return closes || !entry.second.still_touches(one.body);
           })) {
        end_contact(launcher, *action, contact);
      }
      run_queue();
    }
  }
}

void ItemRunner::begin_contact(LauncherId launcher, const TriggerContact& contact) {
  const CompiledAction* action = active_action(launcher);
  if (action == nullptr || !is_usable(launcher)) {
    return;
  }
  const Body& body = context_.scenario[contact.body];
  ActiveAction& playing = *item(launcher).playing;
  striking_.push_back(launcher);
  playing.touching.push_back(contact);
  if (action->definition.trigger->once) {
    playing.entered.push_back(contact.body);
  }
  // Only an actor's parts have names.
  const auto part =
      body.actor ? std::optional<std::string_view>(find_by_name(body.parts, contact.part)->name)
                 : std::nullopt;
  emit(launcher, events::TriggerEnter{body.name, part, contact.position, contact.normal},
       action->definition.name);
  notify_action(launcher, *action, Hook::kTriggerEnter, {contact});
  trigger({launcher, action}, On::kTriggerEnter, {contact});
}

void ItemRunner::end_contact(LauncherId launcher, const CompiledAction& action,
                             const TriggerContact& contact) {
  emit(launcher, events::TriggerExit{context_.scenario[contact.body].name}, action.definition.name);
  notify_action(launcher, action, Hook::kTriggerExit, {contact});
  trigger({launcher, &action}, On::kTriggerExit, {contact});
}

}  // namespace projsim
