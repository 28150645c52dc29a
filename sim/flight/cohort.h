// Projectiles that were launched together, stored as arrays for vector instructions.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "sim/flight/integrator.h"
#include "sim/world/query_types.h"

namespace projsim {

struct Projectile;

/// One value for each projectile of a block.
template <class T>
using Lanes = std::array<T, 8>;
inline constexpr std::size_t kLanes = std::tuple_size_v<Lanes<Word>>;

struct alignas(64) LaneVectors : Vector<Lanes<std::int64_t>> {
  Vec3 at(std::size_t lane) const { return {{x[lane]}, {y[lane]}, {z[lane]}}; }
  void set(std::size_t lane, const Vec3& v) {
    x[lane] = v.x.raw;
    y[lane] = v.y.raw;
    z[lane] = v.z.raw;
  }
};

/// What never changes in eight projectiles.
struct LaunchBlock {
  LaneVectors origin;
  LaneVectors velocity;
  Lanes<std::uint64_t> key{};
  Lanes<Projectile*> projectile{};
};

/// The motion of eight projectiles at one tick.
struct MotionBlock {
  LaneVectors position;
  LaneVectors velocity;
  Lanes<std::int64_t> travelled{};

  Kinematics at(std::size_t lane) const { return {position.at(lane), velocity.at(lane)}; }
  void set(std::size_t lane, const Kinematics& state, Fixed distance) {
    position.set(lane, state.position);
    velocity.set(lane, state.velocity);
    travelled[lane] = distance.raw;
  }
};

/// Projectiles of one type that were launched in one tick, and to which nothing has happened since.
/// They have all but their own motion in common.
struct Cohort {
  /// Whether the type flies by an integrator that the kernels have: the closed form of a parabola,
  /// or the midpoint method with drag alone.
  static bool suits(const ProjectileType& type, const Air& air);

  const ProjectileType* type = nullptr;
  Tick fired;
  /// If false, the motion follows from the launch and the age, so that a step writes nothing.
  bool stores_motion = false;
  ParabolaAge before;  ///< At the start of the latest step. Only a parabola uses these two.
  ParabolaAge now;
  std::size_t size = 0;
  std::vector<LaunchBlock> launches;
  std::vector<MotionBlock> motions;

  const Flying& flying() const { return *std::get_if<Flying>(&type->movement); }
  Flight flight_at(std::size_t index) const;
  Projectile& projectile_at(std::size_t index) const {
    return *launches[index / kLanes].projectile[index % kLanes];
  }
  void push_back(const Flight& flight, std::uint64_t key, Projectile& projectile);
  /// Moves the last projectile to `index`, in place of the one that was there.
  void erase(std::size_t index);
};

/// What one step does to the projectiles of a block.
struct BlockStep {
  MotionBlock from;  ///< These two are set only for the lanes that have a bit below.
  LaneVectors to;
  alignas(64) Lanes<std::int64_t> measure{};  ///< A kernel may keep a speed or a distance here.
  Word is_low = 0;                            ///< A bit for each path that may reach the ceiling.
  /// A bit for each projectile that is at its range, is near a limit, or is past what the kernel
  /// can compute. Its new motion is then meaningless, and its step must be taken again.
  Word is_unsettled = 0;
};

/// The blocks of a cohort that one call of a kernel takes through a step.
struct CohortStep {
  Cohort& cohort;
  std::size_t first_block = 0;
  std::span<BlockStep> blocks;
  const Air& air;
  Seconds seconds;
  const Ceiling& ceiling;
};

/// Integrates the blocks, and returns the sum of the hashes of their flights.
using CohortKernel = std::uint64_t (*)(const CohortStep& step);

/// Returns the kernels that this processor can run, with the fastest first and the scalar one last.
/// They all give the same bits.
std::vector<CohortKernel> cohort_kernels();
/// Returns only those that use vector instructions.
std::vector<CohortKernel> vector_kernels();

}  // namespace projsim
