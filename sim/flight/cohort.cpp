#include "sim/flight/cohort.h"

#include "sim/flight/flight_hash.h"

namespace projsim {
namespace {

std::uint64_t step_one_at_a_time(const CohortStep& step) {
  Cohort& cohort = step.cohort;
  const Flying& flying = cohort.flying();
  const bool has_drag = !is_gravity_only(flying);
  const bool measures = counts_distance(*cohort.type);
  const Conditions conditions = conditions_for(flying, step.air, {}, {});
  std::uint64_t sum = 0;
  std::size_t index = step.first_block;
  for (BlockStep& block : step.blocks) {
    const LaunchBlock& launches = cohort.launches[index];
    MotionBlock* motions = cohort.stores_motion ? &cohort.motions[index] : nullptr;
    block.is_low = block.is_unsettled = 0;
    for (std::size_t lane = 0; lane < std::min(kLanes, cohort.size - index * kLanes); ++lane) {
      const Kinematics launch{launches.origin.at(lane), launches.velocity.at(lane)};
      const Kinematics from =
          motions != nullptr ? motions->at(lane) : on_parabola(launch, cohort.before);
      const Fixed travelled{motions != nullptr ? motions->travelled[lane] : 0};
      const Kinematics to = has_drag ? fly(flying, conditions, from, step.seconds, Unit::one())
                                     : on_parabola(launch, cohort.now);
      const Fixed distance = measures ? length(to.position - from.position) : Fixed{};
      if (motions != nullptr) {
        motions->set(lane, to, travelled + distance);
      }
      sum += hash_of(launches.key[lane], to, travelled + distance);
      block.from.set(lane, from, travelled);
      block.to.set(lane, to.position);
      block.is_low |= Word{step.ceiling.is_reached_by(from.position, to.position)} << lane;
      block.is_unsettled |=
          Word{!is_moderate(to) || reaches_max_distance(*cohort.type, travelled, distance)} << lane;
    }
    ++index;
  }
  return sum;
}

}  // namespace

bool Cohort::suits(const ProjectileType& type, const Air& air) {
  const auto* flying = std::get_if<Flying>(&type.movement);
  if (flying == nullptr || !flying->step_order.empty()) {
    return false;
  }
  Flying without_drag = *flying;
  without_drag.linear_drag = without_drag.quadratic_drag = {};
  without_drag.ballistics.reset();
  // These limits keep the kernels' products within 64 bits.
  constexpr Fixed kMostDrag = Fixed::whole(256);
  constexpr Fixed kMostDensity = Fixed::whole(2048);
  constexpr Fixed kLeastDivisor{1 << 20};
  return is_gravity_only(without_drag) &&
         std::max(flying->linear_drag, flying->quadratic_drag) < kMostDrag &&
         (!flying->ballistics ||
          (air.density < kMostDensity &&
           std::min(air.speed_of_sound, flying->ballistics->coefficient) >= kLeastDivisor));
}

Flight Cohort::flight_at(std::size_t index) const {
  const std::size_t lane = index % kLanes;
  const LaunchBlock& block = launches[index / kLanes];
  const Kinematics launch{block.origin.at(lane), block.velocity.at(lane)};
  const Kinematics state =
      stores_motion ? motions[index / kLanes].at(lane) : on_parabola(launch, now);
  const Fixed travelled{stores_motion ? motions[index / kLanes].travelled[lane] : 0};
  return {state.position, state.velocity, launch.position, launch.velocity, travelled, fired};
}

void Cohort::push_back(const Flight& flight, std::uint64_t key, Projectile& projectile) {
  const std::size_t lane = size++ % kLanes;
  if (lane == 0) {
    launches.emplace_back();
    motions.resize(stores_motion ? launches.size() : 0);
  }
  LaunchBlock& block = launches.back();
  block.origin.set(lane, flight.origin);
  block.velocity.set(lane, flight.launch_velocity);
  block.key[lane] = key;
  block.projectile[lane] = &projectile;
  if (stores_motion) {
    motions.back().set(lane, {flight.position, flight.velocity}, flight.travelled);
  }
}

void Cohort::erase(std::size_t index) {
  const std::size_t lane = index % kLanes;
  const std::size_t last = --size % kLanes;
  LaunchBlock& block = launches[index / kLanes];
  block.origin.set(lane, launches.back().origin.at(last));
  block.velocity.set(lane, launches.back().velocity.at(last));
  block.key[lane] = launches.back().key[last];
  block.projectile[lane] = launches.back().projectile[last];
  if (stores_motion) {
    motions[index / kLanes].set(lane, motions.back().at(last), {motions.back().travelled[last]});
  }
  if (last == 0) {
    launches.pop_back();
    motions.resize(stores_motion ? launches.size() : 0);
  }
}

std::vector<CohortKernel> cohort_kernels() {
  std::vector<CohortKernel> kernels = vector_kernels();
  kernels.push_back(step_one_at_a_time);
  return kernels;
}

}  // namespace projsim
