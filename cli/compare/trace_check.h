#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/compare/engine_trace.h"
#include "io/log/sink.h"

namespace projsim {

/// One sample, held against the simulation.
struct Deviation {
  const Sample* sample = nullptr;
  /// "position" or "velocity", with the two values; or else why the simulation has none.
  std::string field{};
  Real3 traced{};
  Real3 simulated{};
  double size = 0;  ///< Infinite if the simulation has none.
};

struct ProjectileFit {
  const TracedProjectile* traced = nullptr;
  std::string id{};  ///< The simulator's; empty if it has no such projectile.
  std::size_t failures = 0;
  std::optional<Deviation> first_failure{};
  std::optional<Deviation> worst_position{};
  std::optional<Deviation> worst_velocity{};
};

/// When a simulated shot flew, in ticks.
struct Flight {
  std::string id;
  const TracedProjectile* traced = nullptr;  ///< Null if the trace has no sample of the shot.
  double fired = 0;
  double last_moved = 0;  ///< Before `ended` if the shot stuck or came to rest. Set only if traced.
  double ended = 0;       ///< For a shot with no `end` event, the last tick in which it was live.
};

/// Holds each sample against the path that the simulation sweeps, which is straight between ticks.
class TraceCheck : public Sink {
 public:
  enum class Pairing : std::uint8_t { kById, kByOrder };

  struct Tolerances {
    double position = 0;
    double velocity = 0;
  };

  /// `traced` must outlast this.
  TraceCheck(const std::vector<TracedProjectile>& traced, Pairing pairing, Tolerances tolerances,
             double tick_rate);

  void on_tick(const TickReport& report, const Simulation& simulation) override;
  void on_end(const Simulation& simulation) override;

  /// In the order of the trace.
  const std::vector<ProjectileFit>& fits() const { return fits_; }
  /// Every shot of the run, in order of firing.
  const std::vector<Flight>& flights() const { return flights_; }

 private:
  struct Point {
    double tick = 0;
    Real3 position;
    std::optional<Real3> velocity;
  };

  /// A projectile that is in flight.
  struct Follower {
    ProjectileFit* fit = nullptr;  ///< Null if the projectile is not in the trace.
    std::size_t flight = 0;
    std::size_t next = 0;  ///< The first sample not yet compared.
    std::optional<Point> last{};
  };

  void start(const ProjectileId& id);
  /// Compares the samples up to `until`. Past `point`, the projectile is taken to stay there.
  void advance(Follower& follower, const Point& point, double until);
  static void give_up(Follower& follower, const std::string& reason);

  Pairing pairing_;
  Tolerances tolerances_;
  double tick_rate_;
  std::vector<ProjectileFit> fits_;
  std::map<std::string, ProjectileFit*> by_id_;
  std::map<ProjectileId, Follower> followers_;
  std::vector<Flight> flights_;
  double now_ = 0;
};

}  // namespace projsim
