// The state of the actors: health, presence, knock-back, and the history for lag compensation.
#pragma once

#include <projsim/scenario.h>

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sim/world/motion.h"
#include "sim/world/skeleton.h"

namespace projsim {

constexpr std::string_view to_string(Presence presence) {
  return std::array{"on", "off", "away"}.at(static_cast<std::size_t>(presence));
}

/// What an actor aims at. `point` applies when there is no target, or the target is gone.
struct AimTarget {
  std::optional<BodyId> target{};
  std::optional<Vec3> point{};

  static constexpr void fields(auto& aim_target, auto&& field) {
    field("target", aim_target.target);
    field("point", aim_target.point);
  }
  friend bool operator==(const AimTarget&, const AimTarget&) = default;
};

/// An actor is alight.
struct Burning {
  Tick next;  ///< The tick of the next burn.
  Tick last;  ///< No burn comes after this tick.
  Tick interval;
  Fixed damage;

  static constexpr void fields(auto& burning, auto&& field) {
    field("next", burning.next);
    field("last", burning.last);
    field("interval", burning.interval);
    field("damage", burning.damage);
  }
  friend bool operator==(const Burning&, const Burning&) = default;
};

/// What commands and items have changed in a body. An unset member leaves the scenario's value.
struct BodyOverrides {
  std::optional<Presence> presence{};
  Fixed spawned{};  ///< The time of the last spawn, in seconds.
  std::optional<AimTarget> aim_target{};
  std::optional<std::string> state{};
  std::optional<std::string> stance{};
  bool strafing = false;
  Stats stats{};
  bool falling = false;  ///< A push has thrown the actor upward or off a ledge.
  /// For an actor that stood on no solid, the height of its knock-back offset at which it lands.
  std::optional<Fixed> fall_height{};
  Fixed sunk{};  ///< How far the actor was sunk in the ground before it fell. Landing keeps this.
  std::optional<std::string> team{};
  std::optional<std::string> layer{};
  bool is_destroyed = false;
  Tick immune_until{};  ///< The first tick in which the actor is no longer immune.
  Fixed immune_to{};    ///< The largest damage that has come in that time.
  std::optional<Burning> burning{};
  Fixed armour_lost{};

  static constexpr void fields(auto& overrides, auto&& field) {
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
    field("team", overrides.team);
    field("layer", overrides.layer);
    field("destroyed", overrides.is_destroyed);
    field("immune_until", overrides.immune_until);
    field("immune_to", overrides.immune_to);
    field("burning", overrides.burning);
    field("armour_lost", overrides.armour_lost);
  }

  void end_fall() {
    falling = false;
    fall_height.reset();
    sunk = {};
  }

  friend bool operator==(const BodyOverrides&, const BodyOverrides&) = default;
};

/// How an actor moved before a later spawn, kept for the shots that rewind to that time.
struct EarlierSpawn {
  Fixed end;  ///< The time of the later spawn, in seconds.
  Knockback knockback;
  std::vector<TrackOverride> track_overrides;
};

/// Limits an actor's damage profile to an arc in front of it.
struct Shield {
  Fixed arc{};  ///< Degrees.
  std::uint32_t profile_behind = 0;

  static constexpr void fields(auto& shield, auto&& field) {
    field("arc", shield.arc);
    field("profile_behind", shield.profile_behind);
  }
};

/// The state of the actors, and of any other body that has been switched on or off.
class Actors {
 public:
  /// How one body differs from the scenario. A member at its default has not changed.
  struct Changes {
    std::optional<Fixed> health{};
    std::uint32_t profile = 0;
    Knockback knockback{};
    BodyOverrides overrides{};
    /// The replacement tracks in order of time, as far back as a shot may rewind.
    std::vector<TrackOverride> track_overrides{};
    Skeleton skeleton{};

    // The rest is saved but not hashed, since it follows from state that was hashed earlier.
    std::optional<Shield> shield{};
    /// The times at which the body entered or left the world, as far back as a shot may rewind.
    std::vector<Fixed> presence_changes{};
    /// The earlier spawns in order of time, as far back as a shot may rewind.
    std::vector<EarlierSpawn> earlier_spawns{};

    // These are the ids of `overrides.team` and `overrides.layer`, and are not saved.
    std::optional<TeamId> team{};
    LayerId layer{};
  };

  /// `scenario` must outlast this.
  explicit Actors(const Scenario& scenario);
  Actors(Actors&&) = default;
  Actors& operator=(Actors&&) = default;

  /// Forgets all about a created body whose place has been taken or freed.
  void reset_place(BodyId body);

  /// Whether the body is in the world. A killed actor still is, until `remove_the_dead`.
  bool exists(BodyId body) const { return !gone_[static_cast<std::size_t>(body)]; }
  bool is_alive(BodyId body) const { return health(body).value_or(Fixed{1}) > Fixed{}; }
  bool is_in_play(BodyId body) const { return exists(body) && is_alive(body); }
  /// Whether the body is in the world or only switched off. Any other needs a spawn to come back.
  bool may_exist(BodyId body) const { return exists(body) || off_[static_cast<std::size_t>(body)]; }
  /// Takes the killed actors out of the world, at the end of a tick.
  void remove_the_dead();

  /// Sets the time of the changes that follow, and for how many seconds they must be remembered.
  void start_tick(Fixed now, Fixed memory) {
    now_ = now;
    oldest_ = now - memory;
  }
  /// Returns what `exists` gave at `time`, after the commands of that time had run.
  bool existed_at(BodyId body, const Seconds& time) const;
  bool presence_changed_since(BodyId body, const Seconds& time) const;
  /// Returns the earlier spawn that covers `time`, or null if the body has not been spawned since.
  const EarlierSpawn* past_life(BodyId body, const Seconds& time) const;
  /// Resets the actor and puts it in the world, on `track`.
  void spawn(BodyId body, Track track);

  /// Whether the body was created, and has been destroyed. It then has no hash.
  bool is_forgettable(BodyId body) const {
    return changes_of(body).overrides.is_destroyed && (*scenario_)[body].is_created;
  }

  /// Whether the body is one that a command creates, and is yet to come or has been destroyed.
  bool needs_creating(BodyId body) const {
    const BodyOverrides& overrides = changes_of(body).overrides;
    return (overrides.is_destroyed || !overrides.presence) && (*scenario_)[body].is_created;
  }

  Presence presence(BodyId body) const;
  std::optional<TeamId> team(BodyId body) const;
  /// Whether the body is in any of `layers`.
  bool is_in(BodyId body, const std::vector<LayerId>& layers) const;
  /// Returns the layer of this name, if the scenario or a command has named it.
  std::optional<LayerId> find_layer(std::string_view name) const;
  /// Whether a projectile with `filter`, fired for `owner`, may hit `target`.
  bool may_hit(const Filter& filter, std::optional<BodyId> owner, BodyId target) const;
  /// Returns nothing for a body that never dies. Health below zero is the overkill.
  std::optional<Fixed> health(BodyId body) const;
  /// Subtracts `damage` from the health, if the body has any.
  void deal(BodyId body, Fixed damage);

  /// Returns null if the actor has no profiles.
  const Profile* profile(BodyId body) const;
  /// Returns null if the actor has never been pushed.
  const Knockback* knockback(BodyId body) const;
  /// Returns what the body aims at, leaving out a target that is gone.
  AimTarget aim_target(BodyId body) const;

  /// The bodies whose own track has been replaced.
  const std::set<BodyId>& redirected() const { return redirected_; }
  bool is_redirected(BodyId body) const { return is_redirected_[static_cast<std::size_t>(body)]; }

  /// Every actor that a push still moves, and perhaps some that have just stopped.
  const std::set<BodyId>& pushed() const { return pushed_; }
  void mark_stopped(BodyId body) { pushed_.erase(body); }

  const std::set<BodyId>& burning() const { return burning_; }

  const std::map<BodyId, Changes>& changed() const { return changed_; }
  const Changes& changes_of(BodyId body) const {
    const auto index = static_cast<std::size_t>(body);
    return index < entries_.size() && entries_[index] != nullptr ? *entries_[index] : no_changes();
  }

  /// Returns the bodies that have changed since the list was cleared. A body may be listed twice.
  std::span<const BodyId> dirty_bodies() const { return dirty_; }
  void clear_dirty_bodies() { dirty_.clear(); }

  /// Changes a body through `edit(Changes&)`, and keeps the indexes of this class up to date.
  void change(BodyId body, const auto& edit) {
    edit(entry_of(body));
    update_indexes(body);
  }

 private:
  static const Changes& no_changes();
  Changes& entry_of(BodyId body);
  /// Brings `exists`, and each list of bodies below, up to date with the changes to `body`.
  void update_indexes(BodyId body);
  /// Sets whether the body is out of the world, and dates any change `delay` after the tick's time.
  void set_gone(BodyId body, bool is_gone, Fixed delay);
  std::optional<std::uint32_t> find_label(const std::vector<std::string>& known,
                                          std::string_view name) const;
  std::uint32_t label_id(const std::vector<std::string>& known, const std::string& name);

  const Scenario* scenario_;
  std::map<BodyId, Changes> changed_;
  std::vector<Changes*> entries_;  ///< For each body, its entry in `changed_`, or null.
  std::vector<bool> gone_;         ///< For each body, whether it is out of the world.
  std::vector<bool> off_;          ///< For each body, whether it is switched off.
  std::vector<bool> is_redirected_;
  /// The teams and layers that only commands have named. Their ids count down from the highest.
  std::vector<std::string> new_labels_;
  std::vector<BodyId> dirty_;
  std::vector<BodyId> dying_;
  std::set<BodyId> redirected_;
  std::set<BodyId> pushed_;
  std::set<BodyId> burning_;
  std::optional<Fixed> now_;  ///< Unset while a saved state is read.
  Fixed oldest_;              ///< The earliest time that must be remembered.
};

/// Returns true only if `Actors::may_hit` holds for every solid and actor but the owner.
inline bool accepts_any_body(const Filter& filter) {
  // Every member is named, so that a new one does not compile until it has been considered here.
  const auto& [layers, required_tag, hit_owner, skip_team, ignore, hit_triggers, skip_actors,
               skip_solids, kinds, hit_owner_later, hit_projectiles, use_portals] = filter;
  return !skip_solids && !skip_actors && !skip_team && layers.empty() && !required_tag &&
         ignore.empty() && kinds.empty();
}

}  // namespace projsim
