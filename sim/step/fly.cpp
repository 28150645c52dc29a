#include <algorithm>
#include <mutex>

#include "sim/projectiles/filter.h"
#include "sim/projectiles/flying.h"
#include "sim/step/phases.h"

namespace projsim {
namespace {

Ending ending_at(std::size_t slot, const Stride& stride, Unit share,
                 const std::variant<Contact, EndReason>& cause) {
  return {slot, to_fixed(stride.when.at(share)), stride.at(share), cause};
}

std::optional<Contact> first_contact(const Context& context, const Flight& flight,
                                     const Stride& stride) {
  const Scenario& scenario = context.scenario;
  const ProjectileType& type = scenario[flight.type];
  const Arrival arrival =
      context.now - flight.fired == Tick{1} ? Arrival::kPlaced : Arrival::kFlown;
  const Sweep sweep{stride.from.position, stride.to.position, type.radius, arrival};
  return context.world.cast(sweep, stride.when, [&](BodyId body) {
    return context.state.actors.exists(body) &&
           may_hit(type.filter, scenario[flight.launcher].owner, body, scenario);
  });
}

/// The first of a contact, the end of its distance and the edge of the range, if any is in
/// `stride`.
std::optional<Ending> find_ending(const Context& context, std::size_t slot, Stride stride) {
  Flight& flight = context.state.projectiles.flights[slot];
  const std::optional<Unit> edge = leaves_range(stride);
  if (edge) {
    stride = stride.until(*edge);
  }

  std::optional<Unit> spent;
  const Sweep path{stride.from.position, stride.to.position, {}};
  if (const std::optional<Fixed>& most = context.scenario[flight.type].max_distance) {
    const Fixed distance = length(path.travel());
    spent = uses_up(*most - flight.travelled, distance);
    flight.travelled = flight.travelled + distance;
  }

  const std::optional<Contact> contact = first_contact(context, flight, stride);
  if (contact && (!spent || contact->touch.time <= *spent + path.instant())) {
    return ending_at(slot, stride, contact->touch.time, *contact);
  }
  if (spent) {
    return ending_at(slot, stride, *spent, EndReason::kDistance);
  }
  if (edge || is_too_fast(stride.to.velocity)) {
    return ending_at(slot, stride, Unit::one(), EndReason::kBounds);
  }
  return std::nullopt;
}

/// True of most steps, and much quicker to find than that there is no ending.
PROJSIM_INLINE bool is_plainly_clear(const Vec3& from, const Flight& flight,
                                     const ProjectileType& type, const World& world) {
  return !type.max_distance && in_range(flight.position) && is_plainly_slow(flight.velocity) &&
         !world.may_meet(Probe({from, flight.position, type.radius}));
}

std::vector<Ending> fly_slots(const Context& context, const Interval& step, std::size_t begin,
                              std::size_t end) {
  std::vector<Flight>& flights = context.state.projectiles.flights;
  const Clock& clock = context.clock;
  std::vector<Ending> endings;
  for (std::size_t slot = begin; slot < end; ++slot) {
    Flight& flight = flights[slot];
    const ProjectileType& type = context.scenario[flight.type];
    const Kinematics from{flight.position, flight.velocity};
    std::visit([&](const auto& movement) { advance(movement, flight, context.now, clock); },
               type.movement);

    if (!is_plainly_clear(from.position, flight, type, context.world)) {
      if (auto ending =
              find_ending(context, slot, {from, {flight.position, flight.velocity}, step})) {
        endings.push_back(*ending);
        continue;
      }
    }
    if (context.now - flight.fired >= type.lifetime) {
      endings.push_back(
          {slot, to_fixed(step.end), {flight.position, flight.velocity}, EndReason::kLifetime});
    }
  }
  return endings;
}

}  // namespace

void fly_projectiles(const Context& context, const ParallelFor& parallel_for,
                     std::vector<Ending>& endings) {
  const std::size_t count = context.state.projectiles.size();
  if (count == 0) {
    return;
  }
  const Clock& clock = context.clock;
  const Interval step{clock.seconds(context.now - Tick{1}), clock.seconds(context.now)};
  context.world.prepare(step);

  std::mutex mutex;
  parallel_for(count, [&](std::size_t begin, std::size_t end) {
    const std::vector<Ending> found = fly_slots(context, step, begin, end);
    const std::scoped_lock lock(mutex);
    const auto place = std::partition_point(
        endings.begin(), endings.end(), [&](const Ending& other) { return other.slot < begin; });
    endings.insert(place, found.begin(), found.end());
  });
}

}  // namespace projsim
