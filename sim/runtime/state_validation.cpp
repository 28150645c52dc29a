// Checks that a restored state is within the ranges that the arithmetic relies on.
#include <projsim/math/algebra.h>
#include <projsim/validation.h>

#include <algorithm>
#include <set>

#include "sim/flight/integrator.h"
#include "sim/runtime/state.h"

namespace projsim {
namespace {

/// Knock-back, or riding on a body, can carry a position some way past `limits::kCoordinate`.
constexpr Fixed kMaxDistance = Fixed::whole(4'000'000);

bool up_to(Fixed value, Fixed most) { return Fixed{} <= value && value <= most; }
bool abs_up_to(Fixed value, Fixed most) { return -most <= value && value <= most; }
bool abs_up_to(const Vec3& v, Fixed most) {
  return abs_up_to(v.x, most) && abs_up_to(v.y, most) && abs_up_to(v.z, most);
}
bool is_heading(const Vec3& v) { return abs_up_to(v, kOne + limits::kSmallestSize); }
bool is_velocity(const Vec3& v) { return abs_up_to(v, kMaxDistance); }

/// Each `operator()` says whether one kind of entry in a list or a map is valid.
class StateValidator {
 public:
  StateValidator(const State& state, const Scenario& scenario)
      : state_(state), scenario_(scenario), clock_(scenario.tick_rate) {}

  bool is_valid() const {
    const Tick latest = latest_tick(scenario_.tick_rate) + limits::kOverrun + Tick{1};
    return Tick{} <= state_.next_tick && state_.next_tick <= latest && projectiles_are_valid() &&
           all_valid(state_.actors.changed()) && all_valid(state_.items.changed()) &&
           all_valid(state_.effects);
  }

  bool operator()(const std::pair<const BodyId, Actors::Changes>& entry) const {
    const Actors::Changes& changes = entry.second;
    const BodyOverrides& overrides = changes.overrides;
    const AimTarget aim_target = overrides.aim_target.value_or(AimTarget{});
    return abs_up_to(changes.health.value_or(Fixed{}), limits::kPoints + limits::kPoints) &&
           is_valid(changes.knockback, changes.track_overrides) &&
           all_valid(changes.earlier_spawns) && is_past(overrides.spawned) &&
           overrides.presence.value_or(Presence::kOn) <= Presence::kAway &&
           abs_up_to(aim_target.point.value_or(Vec3{}), limits::kCoordinate) &&
           all_valid(overrides.stats) &&
           abs_up_to(overrides.fall_height.value_or(Fixed{}), kMaxDistance) &&
           up_to(overrides.sunk, kMaxDistance) && is_deadline(overrides.immune_until) &&
           up_to(overrides.armour_lost, limits::kPoints) && overrides.immune_to >= Fixed{} &&
           (!overrides.burning || is_valid(*overrides.burning)) &&
           up_to(changes.shield.value_or(Shield{}).arc, Fixed::whole(360)) &&
           std::is_sorted(changes.presence_changes.begin(), changes.presence_changes.end()) &&
           is_valid(changes.skeleton) &&
           (!changes.skeleton.is_posed() || !changes.track_overrides.empty());
  }

  bool operator()(const Skeleton::Frame& frame) const {
    return is_past(frame.start) && frame.start <= frame.end;
  }

  bool operator()(const Skeleton::Playback& playback) const {
    return up_to(playback.since, kLatestTime) &&
           up_to(playback.animation.speed, Animation::kMostSpeed) &&
           up_to(playback.animation.start, limits::kSeconds);
  }

  bool operator()(const EarlierSpawn& earlier) const {
    return is_past(earlier.end) && is_valid(earlier.knockback, earlier.track_overrides);
  }

  bool operator()(const Knockback::Slide& slide) const {
    return is_past(slide.start) && abs_up_to(slide.offset, limits::kCoordinate) &&
           is_velocity(slide.velocity);
  }

  bool operator()(const TrackOverride& track_override) const {
    const Track& track = track_override.track;
    return is_past(track_override.start) && all_valid(track.keys()) &&
           is_increasing(track.keys(), &Keyframe::time) &&
           (track.period() == Fixed{} || is_closed_loop(track));
  }

  bool operator()(const Keyframe& key) const {
    return -limits::kSeconds <= key.time && key.time <= kLatestTime &&
           abs_up_to(key.position, kMaxDistance) &&
           abs_up_to(degrees_of(key.rotation), limits::kAngle + limits::kAngle);
  }

  bool operator()(const std::pair<const std::string, Fixed>& stat) const {
    return abs_up_to(stat.second, limits::kPoints);
  }

  bool operator()(const std::pair<const std::string_view, Items::Entry>& entry) const {
    const ItemState& item = entry.second.item;
    const Launcher& launcher = scenario_[entry.second.launcher];
    return all_valid(item.stats) && all_valid(item.timers) && all_valid(item.stored_values) &&
           (!item.playing || (*this)(*item.playing)) &&
           (!item.mode || is_past(item.mode->started)) && is_deadline(item.combo_until) &&
           is_deadline(item.slowed_until) && up_to(item.slowness, kOne) && up_to(item.lag, kOne) &&
           is_valid(item.gun, launcher) && item.combo_step <= UINT16_MAX &&
           (launcher.ammo || (!item.chamber && !item.reserve)) &&
           std::max(item.chamber, item.reserve).value_or(0) < INT32_MAX / 2;
  }

  bool operator()(const ActiveAction& playing) const {
    return is_past(playing.started) && is_past(playing.charge_from.value_or(Tick{})) &&
           is_deadline(playing.charge_full) && all_valid(playing.touching) &&
           playing.updates / limits::kRunsPerTick <=
               static_cast<std::uint64_t>((state_.next_tick - playing.started).count);
  }

  bool operator()(const Timer& timer) const {
    const auto& [contact, elapsed, charge, mark] = timer.payload;
    return timer.kind <= Timer::Kind::kAlarm && is_deadline(timer.deadline) &&
           (!contact || (*this)(*contact)) && up_to(charge.value_or(Fixed{}), kOne);
  }

  bool operator()(const StoredValue& stored) const { return up_to(stored.value, limits::kPoints); }

  bool operator()(const TriggerContact& contact) const {
    const Body& body = scenario_[contact.body];
    const Voxels* voxels = voxels_of(body);
    return find_by_name(body.parts, contact.part) != nullptr &&
           abs_up_to(contact.position, kMaxDistance) && is_heading(contact.normal) &&
           contact.block < (voxels != nullptr
                                ? voxels->palette.size()
                                : std::max<std::size_t>(body.surface_materials.size(), 1));
  }

  bool operator()(const PendingEffect& effect) const { return is_deadline(effect.deadline); }

 private:
  static constexpr Fixed kLatestTime = Fixed::whole(2'140'000'000);  // A `Fixed` is below 2^31.

  static bool is_closed_loop(const Track& track) {
    const Keyframe& last = track.keys().back();
    const auto starts_loop = [&](const Keyframe& key) {
      return exact(last.time) - exact(key.time) == exact(track.period()) &&
             key.position == last.position && key.rotation == last.rotation;
    };
    return std::any_of(track.keys().begin(), track.keys().end(), starts_loop);
  }

  bool is_valid(const GunState& gun, const Launcher& launcher) const {
    const auto& [up, side, bloom] = gun.kick;
    return is_deadline(gun.ready) && up_to(gun.overdue, kOne) && is_past(gun.kicked) &&
           abs_up_to(Vec3{up, side, bloom}, Fixed::whole(180)) && bloom >= Fixed{} &&
           (launcher.rounds_per_minute || (!gun.is_held && gun.burst_fired == 0)) &&
           (launcher.ammo || !gun.is_reloading);
  }

  static bool is_valid(const Burning& burning) {
    return is_deadline(burning.next) && is_deadline(burning.last) &&
           is_deadline(burning.interval) && burning.interval != Tick{} &&
           up_to(burning.damage, limits::kPoints);
  }

  /// Only a fade into a clip may end in the future.
  bool is_valid(const Skeleton& skeleton) const {
    return all_valid(skeleton.frames()) && all_valid(skeleton.playbacks()) &&
           is_increasing(skeleton.frames(), &Skeleton::Frame::end) &&
           (!skeleton.is_posed() || skeleton.playing() != nullptr ||
            is_past(skeleton.frames().back().end));
  }

  bool all_valid(const auto& list) const { return std::all_of(list.begin(), list.end(), *this); }

  static bool is_increasing(const auto& list, auto time) {
    return std::adjacent_find(list.begin(), list.end(), [&](const auto& a, const auto& b) {
             return b.*time <= a.*time;
           }) == list.end();
  }

  bool is_past(Tick tick) const { return Tick{} <= tick && tick <= state_.next_tick; }
  bool is_past(Fixed time) const { return up_to(time, to_fixed(clock_.seconds(state_.next_tick))); }
  static bool is_deadline(Tick tick) { return Tick{} <= tick && tick <= Tick{1LL << 60}; }

  bool projectiles_are_valid() const {
    const Projectiles& live = state_.projectiles;
    std::map<std::uint64_t, std::uint64_t> hosts;
    std::vector<std::uint64_t> keys;
    for (const Projectile* projectile : live.all()) {
      const Flight flight = live.flight_of(*projectile);
      const ProjectileType& type = scenario_[projectile->shot.type];
      const ExtendedState& extended = projectile->state();
      if (!is_valid(flight) || (!extended.off_parabola && !parabola_is_in_range(flight, type)) ||
          (projectile->extension && !is_valid(extended, type))) {
        return false;
      }
      keys.push_back(projectile->shot.key);
      if (extended.host != 0) {
        hosts.emplace(projectile->shot.key, extended.host);
      }
    }
    std::sort(keys.begin(), keys.end());
    return std::adjacent_find(keys.begin(), keys.end()) == keys.end() &&
           has_no_cycle(std::move(hosts));
  }

  /// `hosts` maps the key of each projectile that is stuck in another to the key of that one.
  static bool has_no_cycle(std::map<std::uint64_t, std::uint64_t> hosts) {
    while (!hosts.empty()) {
      std::set<std::uint64_t> chain;
      std::uint64_t key = hosts.begin()->first;
      for (; hosts.contains(key); key = hosts.extract(key).mapped()) {
        chain.insert(key);
      }
      if (chain.contains(key)) {
        return false;
      }
    }
    return true;
  }

  bool is_valid(const Knockback& knockback,
                const std::vector<TrackOverride>& track_overrides) const {
    // A push takes effect at the start of the next step.
    const Fixed last_tick = to_fixed(clock_.seconds(std::max(state_.next_tick - Tick{1}, Tick{})));
    return all_valid(knockback.slides) &&
           is_increasing(knockback.slides, &Knockback::Slide::start) &&
           (knockback.slides.empty() ||
            (state_.next_tick > Tick{} && knockback.slides.back().start <= last_tick)) &&
           all_valid(track_overrides) && is_increasing(track_overrides, &TrackOverride::start);
  }

  bool is_valid(const Flight& flight) const {
    return is_past(flight.fired) && flight.fired != state_.next_tick &&
           abs_up_to(flight.position, kMaxDistance) && abs_up_to(flight.origin, kMaxDistance) &&
           is_velocity(flight.velocity) && is_velocity(flight.launch_velocity) &&
           up_to(flight.travelled, limits::kPathLength + limits::kPathLength);
  }

  /// Returns whether the closed-form flight from the launch can be computed without overflow.
  bool parabola_is_in_range(const Flight& flight, const ProjectileType& type) const {
    const auto* flying = std::get_if<Flying>(&type.movement);
    if (flying == nullptr || !is_gravity_only(*flying) || !flying->step_order.empty()) {
      return true;
    }
    const Fixed age = to_fixed(clock_.seconds(state_.next_tick - Tick{1} - flight.fired));
    const Fixed gained = times(max_abs_component(flying->gravity), age);
    return gained <= kMaxDistance && times(max_abs_component(flight.launch_velocity) + gained,
                                           age) <= Fixed::whole(100'000'000);
  }

  bool is_valid(const ExtendedState& extended, const ProjectileType& type) const {
    const std::array headings{
        extended.support, extended.heading, extended.spin_axis, extended.base_forward,
        extended.base_up, extended.forward, extended.up};
    return extended.phase <= ExtendedState::Phase::kHeld &&
           !to_string(extended.last_reason).empty() &&
           std::all_of(headings.begin(), headings.end(), is_heading) &&
           abs_up_to(extended.hold, kMaxDistance) && abs_up_to(extended.way_out, kMaxDistance) &&
           is_velocity(extended.ground_velocity) &&
           abs_up_to(extended.goal.value_or(Vec3{}), kMaxDistance) &&
           is_past(extended.cloud_start) && is_past(extended.stopped_at) &&
           up_to(extended.cloud_loss, limits::kPoints) &&
           up_to(extended.rewind, limits::kSeconds) &&
           up_to(kOne - std::max(extended.weakness, -limits::kPoints), limits::kDamageScale) &&
           (extended.hitbox == 0 ||
            (extended.anchor && extended.hitbox <= scenario_[*extended.anchor].parts.size())) &&
           up_to(extended.power_spent, limits::kPoints) &&
           up_to(extended.crossing, kMaxDistance + kMaxDistance) && extended.slot >= Fixed{} &&
           (extended.slot == Fixed{} || type.pool) && (!extended.is_resting || extended.anchor) &&
           (!extended.is_deflected || type.when_struck) &&
           (extended.host == 0 || !extended.anchor) &&
           std::none_of(extended.within.begin(), extended.within.end(),
                        [&](BodyId body) { return scenario_[body].parts.empty(); });
  }

  const State& state_;
  const Scenario& scenario_;
  Clock clock_;
};

}  // namespace

bool is_valid_state(const State& state, const Scenario& scenario) {
  return StateValidator(state, scenario).is_valid();
}

}  // namespace projsim
