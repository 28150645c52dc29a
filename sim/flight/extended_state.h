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
struct ExtendedState {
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

  static void fields(auto& extended, auto&& field) {
    field("rewind", extended.rewind);
    field("slot", extended.slot);
    field("weakness", extended.weakness);
    field("phase", extended.phase);
    field("off_parabola", extended.off_parabola);
    field("has_landed", extended.has_landed);
    field("landed_on_actor", extended.landed_on_actor);
    field("has_ricocheted", extended.has_ricocheted);
    field("is_resting", extended.is_resting);
    field("gave_up", extended.gave_up);
    field("deadline", extended.deadline);
    field("last_reason", extended.last_reason);
    field("power_spent", extended.power_spent);
    field("crossing", extended.crossing);
    field("within", extended.within);
    field("struck", extended.struck);
    field("media", extended.media);
    field("target", extended.target);
    field("anchor", extended.anchor);
    field("host", extended.host);
    field("creeps", extended.creeps);
    field("support", extended.support);
    field("hold", extended.hold);
    field("way_out", extended.way_out);
    field("heading", extended.heading);
    field("spin_axis", extended.spin_axis);
    field("base_forward", extended.base_forward);
    field("base_up", extended.base_up);
    field("forward", extended.forward);
    field("up", extended.up);
    field("is_deflected", extended.is_deflected);
    field("owner", extended.owner);
    field("left_owner", extended.left_owner);
    field("has_dropped", extended.has_dropped);
    field("from_portal", extended.from_portal);
    field("goal", extended.goal);
    field("leg_end", extended.leg_end);
    field("is_detour", extended.is_detour);
    field("cloud_start", extended.cloud_start);
    field("cloud_loss", extended.cloud_loss);
    field("respites", extended.respites);
    field("is_riding", extended.is_riding);
    field("ground_velocity", extended.ground_velocity);
  }

  friend bool operator==(const ExtendedState&, const ExtendedState&) = default;

  bool is_blank() const {
    static const ExtendedState kBlank;
    return *this == kBlank;
  }
};

constexpr std::string_view to_string(ExtendedState::Phase phase) {
  return std::array{"free", "loose", "held"}.at(static_cast<std::size_t>(phase));
}

}  // namespace projsim
