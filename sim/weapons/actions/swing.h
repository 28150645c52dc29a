// A trigger shape's way through the step that ends now.
//
// It is tested at the middle of the step, made larger by the farthest that it and a body can move
// in that time. If that touches, each half is tested in the same way. So no speed lets it miss, and
// it errs only by touching what it passes within 0.00006 of, or a 2,048th of the step's movement.
#pragma once

#include <optional>
#include <vector>

#include "sim/weapons/actor_control.h"

namespace projsim {

/// Nothing for a solid, whose one part has no name.
std::optional<std::string_view> part_named(const Body& body, std::string_view name);

class Swing {
 public:
  /// `keys` count from `started`. The context and the shape must outlast it.
  Swing(const WeaponContext& context, LauncherId launcher, const TriggerShape& shape,
        const std::vector<Keyframe>& keys, Tick started);

  struct Entry {
    Seconds time;
    Touched touched;
  };

  /// In order of name. An actor that is behind a solid is not touched.
  std::vector<Entry> newly_touched(const Playing& playing) const;
  bool still_touches(BodyId body) const;

 private:
  struct Found {
    Seconds time;
    Contact contact;
  };

  /// The other bodies are where the item's rewind sees them.
  QueryTime query_time(const Interval& when) const { return {when, launcher_.rewind}; }
  /// In the world, of a point in the item's frame.
  Vec3 place_of(const Vec3& point, const Seconds& time) const;
  Fixed own_travel(const Interval& when) const;
  Fixed travel_against(BodyId body, const Interval& when) const;
  Fixed tolerance_for(BodyId body) const;
  std::optional<Contact> overlap(BodyId body, const Seconds& time, Fixed slack) const;
  std::optional<Found> first_overlap(BodyId body, const Interval& when, Fixed tolerance) const;
  Touched details_of(const Found& found, Fixed tolerance) const;

  const WeaponContext& context_;
  const Launcher& launcher_;
  const TriggerShape& shape_;
  Track track_;  ///< In the owner's frame.
  Interval step_;
  Vec3 ride_;     ///< How far the rewind takes its owner back, with what that stands on.
  Fixed length_;  ///< From the item's origin to the farther end.
  Fixed lever_;   ///< The most from the owner's.
};

}  // namespace projsim
