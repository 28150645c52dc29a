// The flight phase of a step. Plain flights take the fast path here, in batches; any other flight,
// and any contact that does more than end one, goes to `ProjectileStepper`.
#include <algorithm>
#include <atomic>
#include <mutex>

#include "sim/base/set_bits.h"
#include "sim/flight/flight_hash.h"
#include "sim/flight/stepper.h"

namespace projsim {
namespace {

/// What the plain flights of one type and age have in common in a step.
struct StepConstants {
  ProjectileTypeId type{};
  Tick fired{-1};
  const Flying* flying = nullptr;  ///< Null unless such a flight may take the fast path.
  bool has_step_order = false;
  Seconds age{};
  Vec3 gained{};    ///< The velocity gained from gravity since the launch.
  Fixed reach{};    ///< The radius of the flight's broad-phase probe.
  Fixed ceiling{};  ///< A flight that stays above this height hits nothing.
};

/// Whether the state holds only values that a plain flight carries along unchanged.
bool is_passive(const ExtendedState& extended) {
  return extended == ExtendedState{.rewind = extended.rewind,
                                   .weakness = extended.weakness,
                                   .slot = extended.slot};
}

/// Whether the position is in range, and the velocity is well within the speed limit.
PROJSIM_INLINE bool is_within_limits(const Kinematics& state) {
  // `excess` is zero if each raw component is within ±2^bits, which settles nearly every case.
  const auto excess = [](const Vec3& v, int bits) {
    const auto raised = [&](Fixed part) { return static_cast<Word>(part.raw) + (Word{1} << bits); };
    return (raised(v.x) | raised(v.y) | raised(v.z)) >> (bits + 1);
  };
  static_assert(Fixed{std::int64_t{1} << 51} < limits::kCoordinate &&
                Fixed{std::int64_t{1} << 47} < limits::kSpeed * kHalf);
  return (excess(state.position, 51) | excess(state.velocity, 47)) == 0 ||
         (in_range(state.position) && max_abs_component(state.velocity) <= limits::kSpeed * kHalf);
}

/// Consecutive slots that are moved together.
struct Batch {
  static constexpr std::size_t kSize = kWordBits;

  std::size_t first = 0;
  std::size_t end = 0;
  Word to_cast = 0;  ///< A bit for each plain flight that has moved, and may have hit something.
  // The arrays are set for the flights in `to_cast`. Each path has the radius of its probe.
  std::array<Sweep, kSize> paths;
  std::array<Vec3, kSize> start_velocities;
};

/// A batch is large, and most steps use little of it, so each thread keeps one.
Batch& batch_of_this_thread() {
  thread_local Batch batch;
  return batch;
}

/// Moves a range of slots. In most steps nothing happens to a plain flight, and finding that out is
/// much quicker than running a `ProjectileStepper`. The flight is hashed then too, while in cache.
class FastPathStepper {
 public:
  FastPathStepper(const StepContext& context, const HittableProjectiles& hittable,
                  std::atomic<std::uint64_t>& contacts, std::vector<Outcome>& outcomes)
      : context_(context), hittable_(hittable), contacts_(contacts), outcomes_(outcomes) {}

  /// Takes each batch through three tests, each of which settles most of the flights that are left:
  /// the world's ceiling, the broad phase, and an exact cast.
  void run(std::size_t begin, std::size_t end) {
    const World& world = context_.world;
    for (std::size_t first = begin; first < end && context_.budget.allows_contacts(contacts_);
         first += Batch::kSize) {
      reserve_outcomes(first - begin, end - begin);
      batch_.first = first;
      batch_.end = std::min(first + Batch::kSize, end);
      batch_.to_cast = 0;
      world.upright() == Axis::kZ ? advance<Axis::kZ>() : advance<Axis::kY>();
      if (batch_.to_cast != 0 && !world.has_media()) {
        batch_.to_cast = world.cull_batch(batch_.paths, batch_.to_cast);
      }
      for (const std::size_t place : SetBits(batch_.to_cast)) {
        cast(place);
      }
    }
  }

 private:
  /// Reserves for the whole range at the rate so far, up to two outcomes a slot, to avoid regrowth.
  void reserve_outcomes(std::size_t done, std::size_t total) {
    if (const std::size_t size = outcomes_.size();
        size > 4 * Batch::kSize && size + 2 * Batch::kSize > outcomes_.capacity()) {
      outcomes_.reserve(size + std::min(size, 2 * done) * (total / done));
    }
  }

  /// Moves the batch's plain flights and marks those to cast. Any other flight is stepped in full.
  template <Axis Up>
  PROJSIM_NOINLINE void advance() {
    const std::span<Flight> flights = projectiles_.flights;
    for (std::size_t slot = batch_.first, end = batch_.end; slot < end; ++slot) {
      prefetch_after(flights, slot, 16);
      Flight& flight = flights[slot];
      if (flight.type != constants_.type || flight.fired != constants_.fired) [[unlikely]] {
        update_constants(flight);
      }
      if (constants_.flying == nullptr ||
          (projectiles_.extended_states[slot] && projectiles_.hashes[slot].of_extended == 0))
          [[unlikely]] {
        step_in_full(slot);
      } else if (constants_.has_step_order) {
        const Kinematics from{flight.position, flight.velocity};
        move<Up>(slot, flight, apply_step_order(*constants_.flying, from, context_.clock.step()));
      } else {
        move<Up>(slot, flight, on_parabola(flight, constants_.gained, constants_.age));
      }
    }
  }

  template <Axis Up>
  PROJSIM_INLINE void move(std::size_t slot, Flight& flight, const Kinematics& to) {
    if (!is_within_limits(to)) [[unlikely]] {
      step_in_full(slot);
      return;
    }
    if (std::min(flight.position[Up].raw, to.position[Up].raw) <= constants_.ceiling.raw) {
      const std::size_t place = slot - batch_.first;
      batch_.to_cast |= Word{1} << place;
      batch_.paths[place].from = flight.position;
      copy_parts(batch_.paths[place].to, to.position);
      batch_.paths[place].radius = constants_.reach;
      batch_.start_velocities[place] = flight.velocity;
    }
    copy_parts(flight.position, to.position);
    copy_parts(flight.velocity, to.velocity);
    projectiles_.hashes[slot].of_flight = hash_of(flight);
  }

  /// Copying the whole vector would go through memory, and stall on the store of each part.
  PROJSIM_INLINE static void copy_parts(Vec3& into, const Vec3& from) {
    into.x.raw = from.x.raw;
    into.y.raw = from.y.raw;
    into.z.raw = from.z.raw;
  }

  PROJSIM_NOINLINE void update_constants(const Flight& flight) {
    const ProjectileType& type = context_.scenario[flight.type];
    const Tick age = context_.now - flight.fired;
    constants_ = {flight.type, flight.fired};
    if (context_.fast_paths[flight.type].is_plain && age < type.lifetime &&
        gravity_gain_fits(type, age)) {
      constants_.flying = &std::get<Flying>(type.movement);
      constants_.age = context_.clock.seconds(age);
      constants_.has_step_order = !constants_.flying->step_order.empty();
      constants_.gained = constants_.has_step_order
                              ? Vec3{}
                              : integrate(constants_.flying->gravity, constants_.age);
      constants_.reach = World::reach_of(type.radius, type.actor_margin) + water_reach(type);
      constants_.ceiling = context_.world.ceiling() + constants_.reach;
    }
  }

  /// Returns how far from its position a projectile's cube can touch water, at any orientation.
  Fixed water_reach(const ProjectileType& type) const {
    return context_.world.has_media() ? type.size + type.size : Fixed{};
  }

  /// Whether gravity × `age` fits a `Fixed`. If not, the projectile stopped long ago.
  bool gravity_gain_fits(const ProjectileType& type, Tick age) const {
    return times(max_abs_component(std::get<Flying>(type.movement).gravity),
                 to_fixed(context_.clock.seconds(age))) < limits::kPoints;
  }

  void cast(std::size_t place) {
    const World& world = context_.world;
    const std::size_t slot = batch_.first + place;
    const Kinematics from{batch_.paths[place].from, batch_.start_velocities[place]};
    const Flight& flight = projectiles_.flights[slot];
    const ProjectileType& type = context_.scenario[flight.type];
    const ExtendedState* extended = projectiles_.extended_states[slot].get();
    const QueryTime query_time =
        query_time_of(type, extended != nullptr ? extended->rewind : Fixed{}, step_, step_);
    const bool is_just_launched =
        context_.now - flight.fired == Tick{1} && projectiles_.births[slot].lineage[0] == 0;
    Sweep sweep{from.position, flight.position, type.radius,
                is_just_launched ? Arrival::kInFront : Arrival::kFlown};
    if (world.has_media() &&
        world.may_overlap({sweep.from, sweep.to, type.radius + water_reach(type)}, query_time)) {
      start_over(slot, from, nullptr);
      return;
    }
    const auto contact = world.cast_from_launch(sweep, query_time, [&](BodyId body) {
      const std::optional<BodyId> owner = context_.scenario[flight.launcher].owner;
      return (context_.fast_paths[flight.type].hits_any_solid && world.is_solid(body) &&
              owner != body) ||
             may_hit(type.filter, owner, body, context_.scenario);
    });
    if (contact && context_.fast_paths[flight.type].ends_at_first_contact &&
        query_time.rewind == Fixed{} && !runs_along(sweep.travel(), contact->touch.normal)) {
      final_contact(slot, from, *contact, extended != nullptr ? extended->weakness : Fixed{});
    } else if (contact) {
      const KnownContact known{*contact, sweep.arrival};
      start_over(slot, from, &known);
    }
  }

  /// Undoes the fast path's move, and takes the step again in full.
  void start_over(std::size_t slot, const Kinematics& from, const KnownContact* known) {
    projectiles_.flights[slot].position = from.position;
    projectiles_.flights[slot].velocity = from.velocity;
    step_in_full(slot, known);
  }

  void final_contact(std::size_t slot, const Kinematics& from, const Contact& contact,
                     Fixed weakness) {
    const Flight& flight = projectiles_.flights[slot];
    const ShapeHit& touch = contact.touch;
    const Kinematics at = Segment{from, {flight.position, flight.velocity}, step_}.at(touch.time);
    append_made(outcomes_, [&] {
      return Outcome{
          .shot = projectiles_.shot(slot, context_.scenario),
          .slot = slot,
          .time = to_fixed(step_.at(touch.time)),
          .what = FinalContact{{.body = contact.body,
                                .part = contact.part,
                                .at = at,
                                .normal = normal_of(touch, at.velocity, context_.scenario.up),
                                .travelled = flight.travelled,
                                .block = touch.block}},
          .weakness = weakness,
          .owner = context_.scenario[flight.launcher].owner};
    });
  }

  PROJSIM_NOINLINE void step_in_full(std::size_t slot, const KnownContact* known = nullptr) {
    std::unique_ptr<ExtendedState>& extended = projectiles_.extended_states[slot];
    const Shot shot = projectiles_.shot(slot, context_.scenario);
    projectiles_.hashes[slot] = {};
    ProjectileStepper stepper(context_, hittable_, shot, slot, projectiles_.flights[slot],
                              extended ? *extended : blank_, outcomes_);
    const bool has_ended = stepper.run(step_, known);
    if (stepper.contacts() > 0) {
      contacts_ += stepper.contacts();
    }
    if (has_ended) {
      if (!extended) {
        blank_ = {};
      }
    } else if (!extended && !blank_.is_blank()) {
      extended = std::make_unique<ExtendedState>(std::exchange(blank_, {}));
    } else if (extended && context_.fast_paths[shot.type].is_plain && is_passive(*extended)) {
      projectiles_.hashes[slot].of_extended = hash_of(*extended, shot.key, context_.scenario);
    }
  }

  const StepContext& context_;
  const HittableProjectiles& hittable_;
  std::atomic<std::uint64_t>& contacts_;  ///< The count for all the threads.
  std::vector<Outcome>& outcomes_;
  Projectiles& projectiles_ = context_.projectiles;
  Interval step_ = context_.step();
  StepConstants constants_;
  ExtendedState blank_;  ///< Stands in for the state of a projectile that has none.
  Batch& batch_ = batch_of_this_thread();
};

}  // namespace

void fly_projectiles(const StepContext& context, const ParallelFor& parallel_for,
                     std::vector<Outcome>& outcomes) {
  const std::size_t count = context.projectiles.size();
  if (count == 0) {
    return;
  }
  context.world.prepare(context.step(), count);
  const HittableProjectiles hittable = find_hittable_projectiles(context);

  std::atomic<std::uint64_t> contacts = 0;
  std::mutex mutex;
  parallel_for(count, [&](std::size_t begin, std::size_t end) {
    if (begin == end) {
      return;  // Another range may be the whole, which writes to `outcomes` without the lock.
    }
    if (end - begin == count) {
      FastPathStepper(context, hittable, contacts, outcomes).run(begin, end);
      return;
    }
    std::vector<Outcome> found;
    FastPathStepper(context, hittable, contacts, found).run(begin, end);
    const std::scoped_lock lock(mutex);
    if (context.budget.allows_contacts(contacts)) {
      outcomes.insert(outcomes.end(), found.begin(), found.end());
    }
  });
  context.budget.on_contacts(contacts);
}

}  // namespace projsim
