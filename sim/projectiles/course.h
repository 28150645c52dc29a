#pragma once

#include <projsim/events.h>
#include <projsim/ids.h>
#include <projsim/numbers.h>

#include <cstdint>
#include <optional>
#include <vector>

namespace projsim {

/// An actor that a cloud leaves alone for a time.
struct Respite {
  BodyId actor{};
  Tick until;

  static void fields(auto& respite, auto&& field) {
    field("actor", respite.actor);
    field("until", respite.until);
  }
  friend bool operator==(const Respite&, const Respite&) = default;
};

/// The state of a projectile that does more than fly. A member that is as it starts is left out of
/// hashes and saves, so a feature that a scenario does not use leaves no trace.
struct Course {
  enum class Phase : std::uint8_t {
    kFree,
    kLoose,  ///< It has bounced or come unstuck, so it falls, whatever its movement was.
    kHeld,   ///< It has stopped, stuck or come to rest.
  };

  Phase phase = Phase::kFree;
  bool off_parabola = false;  ///< So each step starts from the last, and not from the launch.
  bool has_landed = false;    ///< Its first impact is past.
  bool landed_on_actor = false;
  bool has_ricocheted = false;
  bool is_resting = false;  ///< So something that moves can knock it loose.
  bool is_riding = false;   ///< It rests on a body that moves, at its `hold`.
  bool gave_up = false;     ///< Homing.
  bool is_deflected = false;
  bool left_owner = false;   ///< So it may hit it.
  bool has_dropped = false;  ///< From an actor, so it meets no other.
  bool from_portal = false;  ///< It has not been outside one since.
  bool is_detour = false;    ///< Its zigzag's leg does not lead to its target.
  Tick deadline{};           ///< In place of its lifetime.
  Tick leg_end{};
  Tick cloud_start{};
  Fixed cloud_loss{};  ///< Of its radius, by use.
  std::vector<Respite> respites{};
  std::optional<BodyId> owner{};  ///< Once it is deflected.
  std::optional<Vec3> goal{};     ///< A zigzag's point; or a glide's whole way, from its origin.
  EndReason last_reason{};        ///< What it ends with at that deadline.
  Fixed rewind{};
  Fixed weakness{};  ///< The share of its damage that it lacks, for want of charge.
  Fixed power_spent{};
  Fixed crossing{};              ///< How much farther it goes through the solids in `within`.
  Fixed slot{};                  ///< In its pool.
  std::vector<BodyId> within{};  ///< Solids that it has paid for, and is not yet clear of.
  std::vector<BodyId> struck{};  ///< Actors that it has dealt with.
  std::vector<BodyId> media{};   ///< The water and wind that it is in. The last counts.
  std::optional<BodyId> target{};
  std::optional<BodyId> anchor{};  ///< What it is stuck in or rests on.
  std::uint64_t host = 0;          ///< Or the key of the projectile that it is stuck in.
  std::uint64_t creeps = 0;        ///< How often its `support` has changed since it was last fast.
  Vec3 hold{};                     ///< Its place in the anchor's frame, or from its host.
  Vec3 way_out{};  ///< From its centre to just outside what it is stuck in, in the anchor's frame.
  Vec3 ground_velocity{};  ///< The part of a roller's velocity that moving ground gives it.
  /// These are of length one, or zero if they are not used.
  Vec3 support{};  ///< The normal of what it last slid slowly along.
  Vec3 heading{};
  Vec3 spin_axis{};
  Vec3 base_forward{};  ///< Its frame without its spin. Once it is stuck, in the anchor's frame.
  Vec3 base_up{};
  Vec3 forward{};
  Vec3 up{};

  void come_loose() {
    phase = Phase::kLoose;
    is_resting = is_riding = false;
    anchor.reset();
    host = 0;
    hold = way_out = {};
    base_forward = forward;
    base_up = up;
  }

  static void fields(auto& course, auto&& field) {
    field("rewind", course.rewind);
    field("slot", course.slot);
    field("weakness", course.weakness);
    field("phase", course.phase);
    field("off_parabola", course.off_parabola);
    field("has_landed", course.has_landed);
    field("landed_on_actor", course.landed_on_actor);
    field("has_ricocheted", course.has_ricocheted);
    field("is_resting", course.is_resting);
    field("gave_up", course.gave_up);
    field("deadline", course.deadline);
    field("last_reason", course.last_reason);
    field("power_spent", course.power_spent);
    field("crossing", course.crossing);
    field("within", course.within);
    field("struck", course.struck);
    field("media", course.media);
    field("target", course.target);
    field("anchor", course.anchor);
    field("host", course.host);
    field("creeps", course.creeps);
    field("support", course.support);
    field("hold", course.hold);
    field("way_out", course.way_out);
    field("heading", course.heading);
    field("spin_axis", course.spin_axis);
    field("base_forward", course.base_forward);
    field("base_up", course.base_up);
    field("forward", course.forward);
    field("up", course.up);
    field("is_deflected", course.is_deflected);
    field("owner", course.owner);
    field("left_owner", course.left_owner);
    field("has_dropped", course.has_dropped);
    field("from_portal", course.from_portal);
    field("goal", course.goal);
    field("leg_end", course.leg_end);
    field("is_detour", course.is_detour);
    field("cloud_start", course.cloud_start);
    field("cloud_loss", course.cloud_loss);
    field("respites", course.respites);
    field("is_riding", course.is_riding);
    field("ground_velocity", course.ground_velocity);
  }

  friend bool operator==(const Course&, const Course&) = default;

  bool is_blank() const {
    static const Course kBlank;
    return *this == kBlank;
  }
};

constexpr std::string_view to_string(Course::Phase phase) {
  return std::array{"free", "loose", "held"}.at(static_cast<std::size_t>(phase));
}

}  // namespace projsim
