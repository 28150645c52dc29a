#pragma once

#include <projsim/scenario.h>

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "sim/world/knockback.h"
#include "sim/world/track.h"

namespace projsim {

constexpr std::string_view to_string(Presence presence) {
  return std::array{"on", "off", "away"}.at(static_cast<std::size_t>(presence));
}

/// What an actor aims at. The point is for when there is no target, or that is gone.
struct AimTarget {
  std::optional<BodyId> target{};
  std::optional<Vec3> point{};

  static void fields(auto& aim_target, auto&& field) {
    field("target", aim_target.target);
    field("point", aim_target.point);
  }
  friend bool operator==(const AimTarget&, const AimTarget&) = default;
};

/// What commands and items have made of a body. Whatever is unset is as the scenario has it.
struct BodyOverrides {
  std::optional<Presence> presence{};
  Fixed spawned{};  ///< Seconds.
  std::optional<AimTarget> aim_target{};
  std::optional<std::string> state{};
  std::optional<std::string> stance{};
  bool strafing = false;
  Stats stats{};
  bool falling = false;  ///< A push has thrown it upward or off a ledge, and it has not landed.
  /// If it stood on no solid, the height of its push's offset at which the fall ends.
  std::optional<Fixed> fall_height{};
  Fixed sunk{};  ///< How deep in the ground it stood before the fall. It lands as deep.

  static void fields(auto& overrides, auto&& field) {
    field("presence", overrides.presence);
    field("spawned", overrides.spawned);
    field("aim", overrides.aim_target);
    field("state", overrides.state);
    field("stance", overrides.stance);
    field("strafing", overrides.strafing);
    field("stats", overrides.stats);
    field("falling", overrides.falling);
    field("fall_height", overrides.fall_height);
    field("sunk", overrides.sunk);
  }

  void end_fall() {
    falling = false;
    fall_height.reset();
    sunk = {};
  }

  friend bool operator==(const BodyOverrides&, const BodyOverrides&) = default;
};

/// A track that takes the place of an actor's own, from `start` until the next leg's.
struct Leg {
  Fixed start;
  Track track;
};

/// How an actor moved before it was last spawned, for a shot that rewinds to then.
struct PastLife {
  Fixed end;  ///< Seconds.
  Knockback knockback;
  std::vector<Leg> legs;
};

/// An actor's profile that holds only in front of it.
struct Shield {
  Fixed arc{};  ///< Degrees.
  std::uint32_t profile_behind = 0;

  static void fields(auto& shield, auto&& field) {
    field("arc", shield.arc);
    field("profile_behind", shield.profile_behind);
  }
};

/// What has become of the actors, and of any other body that has been switched on or off.
class Actors {
 public:
  /// Each member is as it starts if it has not changed.
  struct Changes {
    std::optional<Fixed> health{};
    std::uint32_t profile = 0;
    Knockback knockback{};
    BodyOverrides overrides{};
    /// In order. Earlier ones are kept for as long as a shot may look back.
    std::vector<Leg> legs{};

    // These are saved but not hashed, since each follows from state that was hashed in its time.
    std::optional<Shield> shield{};
    /// The times at which it came into the world or left it, as far back as a shot may look.
    std::vector<Fixed> comings_and_goings{};
    std::vector<PastLife> past_lives{};  ///< In order, and as far back.
  };

  /// `scenario` must outlast this.
  explicit Actors(const Scenario& scenario);

  /// Whether it is in the world. One that is killed still stands until `remove_the_dead`.
  bool exists(BodyId body) const { return !gone_[static_cast<std::size_t>(body)]; }
  bool is_alive(BodyId body) const { return health(body).value_or(Fixed{1}) > Fixed{}; }
  bool is_in_play(BodyId body) const { return exists(body) && is_alive(body); }
  /// Or else only a spawn can bring it back.
  bool may_exist(BodyId body) const { return exists(body) || off_[static_cast<std::size_t>(body)]; }
  /// At the end of a tick.
  void remove_the_dead();

  /// Dates the changes that follow, and says for how many seconds they must be remembered.
  void start_tick(Fixed now, Fixed memory) { tick_ = {now, memory}; }
  /// As `exists` was once the commands of that time had run.
  bool existed_at(BodyId body, const Seconds& time) const;
  bool has_come_or_gone_since(BodyId body, const Seconds& time) const;
  /// Null if `time` is in its present life.
  const PastLife* past_life(BodyId body, const Seconds& time) const;
  /// It starts afresh, in the world and on `track`.
  void spawn(BodyId body, Track track);

  Presence presence(BodyId body) const;
  /// Nothing for a body that never dies. Below zero, it is how much more than enough was dealt.
  std::optional<Fixed> health(BodyId body) const;
  void deal(BodyId body, Fixed damage);

  /// Null if it has none.
  const Profile* profile(BodyId body) const;
  /// Null if it has never been pushed.
  const Knockback* knockback(BodyId body) const;
  /// It has no target that is gone.
  AimTarget aim_target(BodyId body) const;

  /// Those that have legs.
  const std::set<BodyId>& redirected() const { return redirected_; }

  /// Each actor that a push still moves, and perhaps some that have just stopped.
  const std::set<BodyId>& pushed() const { return pushed_; }
  void note_stopped(BodyId body) { pushed_.erase(body); }

  const std::map<BodyId, Changes>& changed() const { return changed_; }
  const Changes& changes_of(BodyId body) const;

  /// Those that have changed since this was last called; some more than once.
  std::vector<BodyId> take_fresh_changes() { return std::exchange(fresh_, {}); }

  /// `edit(Changes&)` makes the change.
  void change(BodyId body, const auto& edit) {
    edit(changed_[body]);
    follow_change(body);
  }

 private:
  struct TickTime {
    Fixed now;
    Fixed memory;
  };

  void follow_change(BodyId body);
  /// `delay` is from the tick's own instant.
  void set_gone(BodyId body, bool is_gone, Fixed delay);

  const Scenario* scenario_;
  std::map<BodyId, Changes> changed_;
  std::vector<bool> gone_;
  std::vector<bool> off_;
  std::vector<BodyId> fresh_;
  std::vector<BodyId> dying_;
  std::set<BodyId> redirected_;
  std::set<BodyId> pushed_;
  std::optional<TickTime> tick_;  ///< Unset while a saved state is read.
};

}  // namespace projsim
