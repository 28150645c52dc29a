// Checks of a scenario that need no file: its ranges, its spawns and its launchers' actions.
#pragma once

#include <projsim/body_definition.h>
#include <projsim/math/clock.h>
#include <projsim/queries.h>
#include <projsim/scenario.h>

#include <span>

namespace projsim {

/// Throws `std::invalid_argument` at the first thing in `scenario` that would break an index, a bit
/// budget or the order of events. This guards a game that fills in the structs itself; the loader
/// of scenario files finds the same faults first, and says where they are.
void require_valid(const Scenario& scenario);

/// Throws `std::invalid_argument` unless a game may give this command to `scenario`, which is
/// valid.
void require_valid(const Command::Action& given, const Scenario& scenario);

/// Throws `std::invalid_argument` unless the body can be added to `scenario`, which is valid.
void require_valid(const BodyDefinition& definition, const Scenario& scenario);

/// Whether the body is an actor whose hitboxes are within the limits of hitbox_pose.h.
bool can_pose_hitboxes(const Body& body);
inline constexpr std::string_view kCannotPoseHitboxes =
    "only an actor's hitboxes can be posed, if it has at most 1024 and each is within 8000 of it";

/// Whether keyframes can loop: the last has the position and the rotation of the first, and is at
/// least a tick after it.
bool can_loop(const std::vector<Keyframe>& keys, Fixed tick_rate);

/// The last tick at which a command may run.
Tick latest_tick(Fixed tick_rate);

/// How many projectiles one shot of each type leads to. The count is unset for a type that spawns
/// too deep or too many, as one that spawns itself does.
std::vector<std::optional<std::uint32_t>> count_descendants(const Scenario& scenario);

/// Whether the speed is past the limit by more than the rounding of a launch at the limit.
bool is_too_fast(const Vec3& velocity);

/// The turn from one set of angles to another, summed over the axes.
Angle turn_between(const Euler& from, const Euler& to);

/// The tick at which the saved `state` resumes. Throws `std::invalid_argument` if the state is
/// damaged or does not fit `scenario`.
Tick first_tick_of(std::span<const std::byte> state, const Scenario& scenario);

/// A fault in one of a launcher's actions.
struct ActionError {
  std::size_t action = 0;
  std::optional<std::size_t> processor{};
  /// The field's path in the schema, from the processor if there is one, or else from the action.
  std::string path{};
  std::string message{};
  std::string name{};                  ///< The name that is unknown, if that is the fault.
  std::vector<std::string> choices{};  ///< The names that are known.
  bool depends_on_owner = false;       ///< Giving the launcher another owner could fix the fault.
};

/// What `inspect_actions` learns of one action.
struct ActionReport {
  std::vector<std::string> summary;  ///< A line for the action, its trigger and each processor.
  bool updates = false;              ///< Whether any processor runs on `On::kUpdate`.
  /// The processors that wait for a signal which no earlier processor sends.
  std::vector<std::size_t> never_signalled;
};

/// Returns a report for each of the launcher's actions, and adds their faults to `errors`.
std::vector<ActionReport> inspect_actions(const Launcher& launcher, const Scenario& scenario,
                                          const Clock& clock, BodyNames& bodies,
                                          std::vector<ActionError>& errors);

}  // namespace projsim
