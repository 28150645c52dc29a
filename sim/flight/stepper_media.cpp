// Going into and out of water and wind.
#include <projsim/queries.h>

#include "sim/flight/rebound.h"
#include "sim/flight/stepper.h"

namespace projsim {
namespace {

const InWater* water_rule(const Movement& movement) {
  const auto* flying = std::get_if<Flying>(&movement);
  return flying != nullptr && flying->in_water ? &*flying->in_water : nullptr;
}

}  // namespace

bool ProjectileStepper::feels_air() const {
  return context_.world.has_media() && !is_hitscan() &&
         extended_.phase != ExtendedState::Phase::kHeld &&
         (std::holds_alternative<Flying>(type_.movement) ||
          extended_.phase == ExtendedState::Phase::kLoose);
}

/// Or else it enters and leaves water and wind where its path crosses the edge.
bool ProjectileStepper::senses_by_step() const { return water_rule(type_.movement) != nullptr; }

std::optional<Medium> ProjectileStepper::medium() const {
  if (extended_.media.empty()) {
    return std::nullopt;
  }
  const auto* volume = volume_as<Medium>(scenario_[extended_.media.back()]);
  return volume != nullptr ? *volume : Medium::still_water();
}

Unit ProjectileStepper::keep_per_tick(const Flying& flying) const {
  return flying.in_water && medium().value_or(Medium{}).is_water
             ? flying.in_water->keep_per_tick.value_or(flying.keep_per_tick)
             : flying.keep_per_tick;
}

void ProjectileStepper::sense_media() {
  if (!feels_air() || !senses_by_step()) {
    return;
  }
  const std::vector<BodyId> before = extended_.media;
  const std::vector<BodyId> around = context_.world.media_at(
      flight_.position, type_.size, query_time_at(step_.end), [](BodyId /*any*/) { return true; });
  for (const BodyId body : before) {
    if (!has(around, body)) {
      toggle_medium(body);
    }
  }
  for (const BodyId body : around) {
    if (!has(before, body)) {
      toggle_medium(body);
    }
  }
  const InWater* rule = medium().value_or(Medium{}).is_water ? water_rule(type_.movement) : nullptr;
  if (rule != nullptr && rule->fate == InWater::Fate::kEnds) {
    end(EndReason::kWater);
  } else if (rule != nullptr && rule->fate == InWater::Fate::kFloats) {
    float_up();
  }
}

/// It climbs by half units to the first that is dry, and finds the surface within that by halving.
void ProjectileStepper::float_up() {
  constexpr Fixed kDeepest = Fixed::whole(4096);
  const auto is_wet = [&](Fixed height) {
    const Vec3 place = flight_.position + scenario_.up * height;
    return in_range(place) &&
           has(context_.world.media_at(place, type_.size, query_time_at(step_.end),
                                       [&](BodyId body) { return body == extended_.media.back(); }),
               extended_.media.back());
  };
  Fixed height;
  for (Fixed rise = kOne * kHalf; rise != Fixed{};) {
    if (height < kDeepest && is_wet(height + rise)) {
      height = height + rise;
    } else {
      rise.raw /= 2;
    }
  }
  flight_.position = short_of_solids(flight_.position + scenario_.up * height);
  land(nullptr, type_.impact);
  hold();
  note(events::Rest{flight_.position});
}

Vec3 ProjectileStepper::short_of_solids(const Vec3& goal) const {
  const Vec3 way = goal - flight_.position;
  const std::optional<Contact> solid = first_solid(flight_.position, way, type_.radius);
  constexpr Fixed kGap{1 << 16};
  return solid ? flight_.position + slowed(way * solid->touch.time, kGap) : goal;
}

void ProjectileStepper::toggle_medium(BodyId medium) {
  const std::string_view name = scenario_[medium].name;
  if (std::erase(extended_.media, medium) > 0) {
    note(events::Exit{name, flight_.position, flight_.velocity});
  } else {
    extended_.media.push_back(medium);
    note(events::Enter{name, flight_.position, flight_.velocity});
  }
  extended_.off_parabola = true;
}

std::optional<Contact> ProjectileStepper::next_boundary(const Segment& segment) const {
  if (!feels_air() || senses_by_step()) {
    return std::nullopt;
  }
  // A volume stands where the step leaves it.
  const auto first_touch = [&](const Vec3& from, const Vec3& to, const auto& counts) {
    return context_.world.cast({from, to, {}}, query_time_at(step_.end), counts);
  };
  std::optional<Contact> first =
      first_touch(segment.from.position, segment.to.position, [&](BodyId body) {
        return volume_as<Medium>(scenario_[body]) != nullptr && !has(extended_.media, body) &&
               body != last_boundary_;
      });
  for (const BodyId medium : extended_.media) {
    if (!scenario_[medium].volume) {
      continue;
    }
    const auto back = first_touch(segment.to.position, segment.from.position,
                                  [&](BodyId body) { return body == medium; });
    const Unit time = back ? Unit::one() - back->touch.time : Unit{};
    const bool stays =
        back ? back->touch.kind == ShapeHit::Kind::kInside : medium == last_boundary_;
    if (!stays && (!first || time < first->touch.time)) {
      first = {ShapeHit::surface(time, {}), medium};
    }
  }
  const std::optional<Contact> blocks =
      context_.world.first_water_edge({segment.from.position, segment.to.position, {}}, type_.size,
                                      query_time(segment.when), extended_.media);
  return blocks && (!first || blocks->touch.time < first->touch.time) ? blocks : first;
}

ProjectileStepper::Next ProjectileStepper::cross_boundary(const Contact& boundary) {
  toggle_medium(boundary.body);
  last_boundary_ = boundary.body;
  return plan({flight_.position, flight_.velocity}, now_);
}

}  // namespace projsim
