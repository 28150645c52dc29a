#include <algorithm>
#include <atomic>
#include <mutex>

#include "sim/math/set_bits.h"
#include "sim/projectiles/traits.h"
#include "sim/state/flight_hash.h"
#include "sim/step/journey.h"

namespace projsim {
namespace {

/// What the plain flights of one type and age have in common in a step.
struct Cohort {
  ProjectileTypeId type{};
  Tick fired{-1};
  const Flying* flying = nullptr;  ///< Null unless such a flight may be uneventful.
  bool has_stages = false;
  Seconds age{};
  Vec3 gained{};  ///< From gravity, since the launch.
  Fixed reach{};
  Fixed ceiling{};  ///< Above this it meets nothing.
};

/// Whether it holds only what a flight carries along unchanged.
bool is_passive(const Course& course) {
  return course ==
         Course{.rewind = course.rewind, .weakness = course.weakness, .slot = course.slot};
}

/// Slots that fly together.
struct Batch {
  static constexpr std::size_t kSize = kWordBits;

  std::size_t first = 0;
  std::size_t end = 0;
  Word low = 0;  ///< A bit for each plain flight that has been moved, but may have met something.
  // Of those. The radius of each path is the reach of its probe.
  std::array<Sweep, kSize> paths;
  std::array<Vec3, kSize> first_velocities;
};

/// It is large, and most steps need little of it, so each thread keeps one.
Batch& threads_batch() {
  thread_local Batch batch;
  return batch;
}

/// Moves a range of slots. In most steps nothing happens to a plain flight, which is much quicker
/// to find than a journey is to make. Its hash is taken then too, while it is at hand.
class Flyer {
 public:
  Flyer(const Context& context, const Company& company, const Interval& step,
        std::atomic<std::uint64_t>& contacts, std::vector<Outcome>& outcomes)
      : context_(context),
        company_(company),
        step_(step),
        projectiles_(context.state.projectiles),
        contacts_(contacts),
        outcomes_(outcomes),
        batch_(threads_batch()) {}

  /// A batch at a time, through ever closer looks at the world. Each settles most of what is left.
  void run(std::size_t begin, std::size_t end) {
    const World& world = context_.world;
    for (std::size_t first = begin; first < end && context_.spending.allows_contacts(contacts_);
         first += Batch::kSize) {
      make_room(first - begin, end - begin);
      batch_.first = first;
      batch_.end = std::min(first + Batch::kSize, end);
      batch_.low = 0;
      world.upright() == Axis::kZ ? advance<Axis::kZ>() : advance<Axis::kY>();
      if (batch_.low != 0 && !world.has_media()) {
        batch_.low = world.near_anything(batch_.paths, batch_.low);
      }
      for (const std::size_t place : SetBits(batch_.low)) {
        cast(place);
      }
    }
  }

 private:
  /// For as many outcomes as the rest will have at this rate, since growing would copy them all.
  void make_room(std::size_t done, std::size_t total) {
    if (const std::size_t size = outcomes_.size();
        size > 4 * Batch::kSize && size + 2 * Batch::kSize > outcomes_.capacity()) {
      outcomes_.reserve(size + std::min(size, 2 * done) * (total / done));
    }
  }

  template <Axis Up>
  PROJSIM_APART void advance() {
    const std::span<Flight> flights = projectiles_.flights;
    for (std::size_t slot = batch_.first, end = batch_.end; slot < end; ++slot) {
      prefetch_after(flights, slot, 16);
      Flight& flight = flights[slot];
      if (flight.type != cohort_.type || flight.fired != cohort_.fired) [[unlikely]] {
        join_cohort(flight);
      }
      if (cohort_.flying == nullptr ||
          (projectiles_.courses[slot] && projectiles_.hashes[slot].of_course == 0)) [[unlikely]] {
        journey(slot, nullptr);
      } else if (cohort_.has_stages) {
        const Kinematics from{flight.position, flight.velocity};
        move<Up>(slot, flight, after_stages(*cohort_.flying, from, context_.clock.step()));
      } else {
        move<Up>(slot, flight, on_parabola(flight, cohort_.gained, cohort_.age));
      }
    }
  }

  template <Axis Up>
  PROJSIM_INLINE void move(std::size_t slot, Flight& flight, const Kinematics& to) {
    if (!is_plainly_tame(to) && (!in_range(to.position) || !is_plainly_slow(to.velocity)))
        [[unlikely]] {
      journey(slot, nullptr);
      return;
    }
    if (std::min(flight.position[Up].raw, to.position[Up].raw) <= cohort_.ceiling.raw) {
      const std::size_t place = slot - batch_.first;
      batch_.low |= Word{1} << place;
      batch_.paths[place].from = flight.position;
      copy_parts(batch_.paths[place].to, to.position);
      batch_.paths[place].radius = cohort_.reach;
      batch_.first_velocities[place] = flight.velocity;
    }
    copy_parts(flight.position, to.position);
    copy_parts(flight.velocity, to.velocity);
    projectiles_.hashes[slot].of_flight = hash_of(flight);
  }

  /// A copy of the whole would go through memory, and wait there for each part.
  PROJSIM_INLINE static void copy_parts(Vec3& into, const Vec3& from) {
    into.x.raw = from.x.raw;
    into.y.raw = from.y.raw;
    into.z.raw = from.z.raw;
  }

  PROJSIM_APART void join_cohort(const Flight& flight) {
    const ProjectileType& type = context_.scenario[flight.type];
    const Tick age = context_.now - flight.fired;
    cohort_ = {flight.type, flight.fired};
    if (context_.shortcuts[flight.type].is_plain && age < type.lifetime &&
        could_still_fall(type, age)) {
      cohort_.flying = &std::get<Flying>(type.movement);
      cohort_.age = context_.clock.seconds(age);
      cohort_.has_stages = !cohort_.flying->step_order.empty();
      cohort_.gained = cohort_.has_stages ? Vec3{} : over(cohort_.flying->gravity, cohort_.age);
      cohort_.reach = World::reach_of(type.radius, type.actor_margin) + water_reach(type);
      cohort_.ceiling = context_.world.ceiling() + cohort_.reach;
    }
  }

  /// How far from its position a projectile's cube can touch water, however that is turned.
  Fixed water_reach(const ProjectileType& type) const {
    return context_.world.has_media() ? type.size + type.size : Fixed{};
  }

  /// Or else it has stopped long ago, and what it would have gained does not fit a `Fixed`.
  bool could_still_fall(const ProjectileType& type, Tick age) const {
    return times(largest_part(std::get<Flying>(type.movement).gravity),
                 to_fixed(context_.clock.seconds(age))) < limits::kPoints;
  }

  void cast(std::size_t place) {
    const World& world = context_.world;
    const std::size_t slot = batch_.first + place;
    const Kinematics from{batch_.paths[place].from, batch_.first_velocities[place]};
    const Flight& flight = projectiles_.flights[slot];
    const ProjectileType& type = context_.scenario[flight.type];
    const Course* course = projectiles_.courses[slot].get();
    const Sight sight = sight_of(type, course != nullptr ? course->rewind : Fixed{}, step_, step_);
    const bool is_new =
        context_.now - flight.fired == Tick{1} && projectiles_.births[slot].lineage[0] == 0;
    Sweep sweep{from.position, flight.position, type.radius,
                is_new ? Arrival::kInFront : Arrival::kFlown};
    if (world.has_media() &&
        world.may_meet({sweep.from, sweep.to, type.radius + water_reach(type)}, sight)) {
      start_over(slot, from, nullptr);
      return;
    }
    const auto contact = world.cast_from_launch(sweep, sight, [&](BodyId body) {
      return context_.may_hit(flight.type, flight.launcher, body);
    });
    if (contact && context_.shortcuts[flight.type].only_crashes && sight.rewind == Fixed{} &&
        !runs_along(sweep.travel(), contact->touch.normal)) {
      crash(slot, from, *contact, course != nullptr ? course->weakness : Fixed{});
    } else if (contact) {
      const Journey::Foresight seen{*contact, sweep.arrival};
      start_over(slot, from, &seen);
    }
  }

  void start_over(std::size_t slot, const Kinematics& from, const Journey::Foresight* seen) {
    projectiles_.flights[slot].position = from.position;
    projectiles_.flights[slot].velocity = from.velocity;
    journey(slot, seen);
  }

  void crash(std::size_t slot, const Kinematics& from, const Contact& contact, Fixed weakness) {
    const Flight& flight = projectiles_.flights[slot];
    const Touch& touch = contact.touch;
    const Kinematics at = Stride{from, {flight.position, flight.velocity}, step_}.at(touch.time);
    append_made(outcomes_, [&] {
      return Outcome{.shot = projectiles_.shot(slot, context_.scenario),
                     .slot = slot,
                     .time = to_fixed(step_.at(touch.time)),
                     .what = Crash{{.body = contact.body,
                                    .part = contact.part,
                                    .at = at,
                                    .normal = normal_of(touch, at.velocity, context_.scenario.up),
                                    .travelled = flight.travelled,
                                    .block = touch.block}},
                     .weakness = weakness,
                     .owner = context_.scenario[flight.launcher].owner};
    });
  }

  PROJSIM_APART void journey(std::size_t slot, const Journey::Foresight* seen) {
    std::unique_ptr<Course>& course = projectiles_.courses[slot];
    const Shot shot = projectiles_.shot(slot, context_.scenario);
    projectiles_.hashes[slot] = {};
    Journey journey(context_, company_, shot, slot, projectiles_.flights[slot],
                    course ? *course : blank_, outcomes_);
    const bool has_ended = journey.run(step_, seen);
    if (journey.contacts() > 0) {
      contacts_ += journey.contacts();
    }
    if (has_ended) {
      if (!course) {
        blank_ = {};
      }
    } else if (!course && !blank_.is_blank()) {
      course = std::make_unique<Course>(std::exchange(blank_, {}));
    } else if (course && context_.shortcuts[shot.type].is_plain && is_passive(*course)) {
      projectiles_.hashes[slot].of_course = hash_of(*course, shot.key, context_.scenario);
    }
  }

  const Context& context_;
  const Company& company_;
  const Interval& step_;
  Projectiles& projectiles_;
  std::atomic<std::uint64_t>& contacts_;  ///< Of all the threads.
  std::vector<Outcome>& outcomes_;
  Cohort cohort_;
  Course blank_;
  Batch& batch_;
};

}  // namespace

void fly_projectiles(const Context& context, const ParallelFor& parallel_for,
                     std::vector<Outcome>& outcomes) {
  const std::size_t count = context.state.projectiles.size();
  if (count == 0) {
    return;
  }
  const Interval step = context.step();
  context.world.prepare(step, count);
  const Shortcuts& shortcuts = context.shortcuts;
  const Company company{
      shortcuts.any_sticks_in_projectiles ? Neighbours::perches(context) : Neighbours(),
      shortcuts.any_hits_projectiles ? Neighbours::targets(context) : Neighbours()};

  std::atomic<std::uint64_t> contacts = 0;
  std::mutex mutex;
  parallel_for(count, [&](std::size_t begin, std::size_t end) {
    if (begin == end) {
      return;  // Another may have the whole, and take no lock.
    }
    if (end - begin == count) {
      Flyer(context, company, step, contacts, outcomes).run(begin, end);
      return;
    }
    std::vector<Outcome> found;
    Flyer(context, company, step, contacts, found).run(begin, end);
    const std::scoped_lock lock(mutex);
    if (context.spending.allows_contacts(contacts)) {
      outcomes.insert(outcomes.end(), found.begin(), found.end());
    }
  });
  context.spending.on_contacts(contacts);
}

}  // namespace projsim
