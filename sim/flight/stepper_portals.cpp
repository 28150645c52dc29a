#include <projsim/queries.h>

#include "sim/flight/stepper.h"

namespace projsim {
namespace {

const Portal& portal_met(const Body& body, BlockId block) {
  const Voxels* voxels = voxels_of(body);
  return voxels != nullptr ? *voxels->palette[block].portal : std::get<Portal>(*body.volume);
}

}  // namespace

std::optional<Contact> ProjectileStepper::next_portal(const Vec3& from, const Vec3& to,
                                                      PortalTest test) const {
  if (!type_.filter.use_portals || !context_.world.has_portals() || extended_.from_portal ||
      is_hitscan()) {
    return std::nullopt;
  }
  return context_.world.first_portal(
      {from, to, {}}, query_time_at(step_.end), [&](const Portal& portal) {
        return (portal.entry == Portal::Entry::kIfInside) == (test == PortalTest::kAtTick);
      });
}

void ProjectileStepper::cross_portal(const Segment& segment, const Contact& contact) {
  if (portal_met(scenario_[contact.body], contact.touch.block).entry == Portal::Entry::kAfterStep) {
    Segment rest = segment.after(contact.touch.time);
    rest = rest.until(leaves_range(rest).value_or(Unit::one()));
    const auto wall = cast(rest, type_.radius, [&](BodyId body) {
      return !scenario_[body].actor && collides_with(body);
    });
    move_to(rest, wall ? wall->touch.time : Unit::one());
  }
  flight_.velocity = segment.to.velocity;
  enter_portal(contact);
}

void ProjectileStepper::sense_portals() {
  if (extended_.from_portal) {
    extended_.from_portal =
        context_.world
            .first_portal({flight_.position, flight_.position, {}}, query_time_at(step_.end),
                          [](const Portal& /*any*/) { return true; })
            .has_value();
  } else if (const auto contact =
                 next_portal(flight_.position, flight_.position, PortalTest::kAtTick)) {
    enter_portal(*contact);
  }
}

void ProjectileStepper::enter_portal(const Contact& contact) {
  const Body& body = scenario_[contact.body];
  const Portal& portal = portal_met(body, contact.touch.block);
  note(events::Portal{body.name, flight_.position, flight_.velocity, portal.exit,
                      block_name(body, contact.touch.block)});
  const bool sends_owner = portal.sends_owner && type_.teleport;
  if (sends_owner) {
    note(OwnerTeleport{portal.exit.value_or(flight_.position), {}});
  }
  if (sends_owner || !portal.exit || is_too_fast(flight_.velocity)) {
    end(EndReason::kPortal);
    return;
  }
  if (extended_.phase == ExtendedState::Phase::kHeld) {
    extended_.come_loose();
  }
  flight_.position = *portal.exit;
  extended_.off_parabola = extended_.from_portal = was_turned_ = true;
}

}  // namespace projsim
