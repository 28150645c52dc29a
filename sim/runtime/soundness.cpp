#include "sim/runtime/soundness.h"

#include <projsim/math/algebra.h>
#include <projsim/math/clock.h>
#include <projsim/queries.h>

#include <algorithm>
#include <set>

#include "sim/flight/flying.h"
#include "sim/runtime/fields.h"

namespace projsim {
namespace {

/// What is pushed, or rides with a body, may be some way out of range.
constexpr Fixed kFarthest = Fixed::whole(4'000'000);

bool up_to(Fixed value, Fixed most) { return Fixed{} <= value && value <= most; }
bool either_way(Fixed value, Fixed most) { return -most <= value && value <= most; }
bool either_way(const Vec3& v, Fixed most) {
  return either_way(v.x, most) && either_way(v.y, most) && either_way(v.z, most);
}
bool is_heading(const Vec3& v) { return either_way(v, kOne + limits::kSmallestSize); }
bool is_velocity(const Vec3& v) { return either_way(v, kFarthest); }

class Soundness {
 public:
  Soundness(const State& state, const Scenario& scenario)
      : state_(state), scenario_(scenario), clock_(scenario.tick_rate) {}

  bool holds() const {
    const Tick latest = clock_.ticks(to_seconds(limits::kSeconds)) + limits::kOverrun + Tick{1};
    return Tick{} <= state_.next_tick && state_.next_tick <= latest && projectiles_hold() &&
           all(state_.actors.changed()) && all(state_.items.changed()) && all(state_.effects);
  }

  bool operator()(const std::pair<const BodyId, Actors::Changes>& entry) const {
    const Actors::Changes& changes = entry.second;
    const BodyOverrides& overrides = changes.overrides;
    const AimTarget aim_target = overrides.aim_target.value_or(AimTarget{});
    return either_way(changes.health.value_or(Fixed{}), limits::kPoints + limits::kPoints) &&
           holds(changes.knockback, changes.legs) && all(changes.past_lives) &&
           is_past(overrides.spawned) &&
           overrides.presence.value_or(Presence::kOn) <= Presence::kAway &&
           either_way(aim_target.point.value_or(Vec3{}), limits::kCoordinate) &&
           all(overrides.stats) && either_way(overrides.fall_height.value_or(Fixed{}), kFarthest) &&
           up_to(overrides.sunk, kFarthest) &&
           up_to(changes.shield.value_or(Shield{}).arc, Fixed::whole(360)) &&
           std::is_sorted(changes.comings_and_goings.begin(), changes.comings_and_goings.end());
  }

  bool operator()(const PastLife& life) const {
    return is_past(life.end) && holds(life.knockback, life.legs);
  }

  bool operator()(const Knockback::Slide& slide) const {
    return is_past(slide.start) && either_way(slide.offset, limits::kCoordinate) &&
           is_velocity(slide.velocity);
  }

  bool operator()(const Leg& leg) const {
    return is_past(leg.start) && all(leg.track.keys()) &&
           in_order(leg.track.keys(), &Keyframe::time);
  }

  bool operator()(const Keyframe& key) const {
    return -limits::kSeconds <= key.time && key.time <= Fixed::whole(2'140'000'000) &&
           either_way(key.position, kFarthest) &&
           either_way(degrees_of(key.rotation), limits::kAngle + limits::kAngle);
  }

  bool operator()(const std::pair<const std::string, Fixed>& stat) const {
    return either_way(stat.second, limits::kPoints);
  }

  bool operator()(const std::pair<const std::string_view, Items::Entry>& entry) const {
    const Item& item = entry.second.item;
    const Launcher& launcher = scenario_[entry.second.launcher];
    return all(item.stats) && all(item.timers) && all(item.memos) &&
           (!item.playing || (*this)(*item.playing)) &&
           (!item.mode || is_past(item.mode->started)) && is_deadline(item.combo_until) &&
           item.combo_step <= UINT16_MAX && (launcher.ammo || (!item.chamber && !item.reserve)) &&
           std::max(item.chamber, item.reserve).value_or(0) < INT32_MAX / 2;
  }

  bool operator()(const Playing& playing) const {
    return is_past(playing.started) && is_past(playing.charge_from.value_or(Tick{})) &&
           is_deadline(playing.charge_full) && all(playing.touching) &&
           playing.updates / limits::kRunsPerTick <=
               static_cast<std::uint64_t>((state_.next_tick - playing.started).count);
  }

  bool operator()(const Timer& timer) const {
    const auto& [touched, elapsed, charge, mark] = timer.cause;
    return timer.kind <= Timer::Kind::kLasting && is_deadline(timer.deadline) &&
           (!touched || (*this)(*touched)) && up_to(charge.value_or(Fixed{}), kOne);
  }

  bool operator()(const Memo& memo) const { return up_to(memo.value, limits::kPoints); }

  bool operator()(const Touched& touched) const {
    const Body& body = scenario_[touched.body];
    const Voxels* voxels = voxels_of(body);
    const auto is_it = [&](const Part& part) { return part.name == touched.part; };
    return std::any_of(body.parts.begin(), body.parts.end(), is_it) &&
           either_way(touched.position, kFarthest) && is_heading(touched.normal) &&
           touched.block < (voxels != nullptr ? voxels->palette.size() : 1);
  }

  bool operator()(const PendingEffect& effect) const { return is_deadline(effect.deadline); }

 private:
  bool all(const auto& list) const { return std::all_of(list.begin(), list.end(), *this); }

  static bool in_order(const auto& list, auto time) {
    return std::adjacent_find(list.begin(), list.end(), [&](const auto& a, const auto& b) {
             return b.*time <= a.*time;
           }) == list.end();
  }

  bool is_past(Tick tick) const { return Tick{} <= tick && tick <= state_.next_tick; }
  bool is_past(Fixed time) const { return up_to(time, to_fixed(clock_.seconds(state_.next_tick))); }
  static bool is_deadline(Tick tick) { return Tick{} <= tick && tick <= Tick{1LL << 60}; }

  bool projectiles_hold() const {
    const Projectiles& live = state_.projectiles;
    std::map<std::uint64_t, std::uint64_t> hosts;
    for (std::size_t slot = 0; slot < live.size(); ++slot) {
      const Flight& flight = live.flights[slot];
      const ExtendedState* extended = live.extended_states[slot].get();
      if (!holds(flight) ||
          ((extended == nullptr || !extended->off_parabola) && !has_a_parabola(flight)) ||
          (extended != nullptr && !holds(*extended, scenario_[flight.type])) ||
          !hosts.emplace(flight.key, extended != nullptr ? extended->host : 0).second) {
        return false;
      }
    }
    return has_no_ring(std::move(hosts));
  }

  /// No projectile is stuck in itself, by way of others.
  static bool has_no_ring(std::map<std::uint64_t, std::uint64_t> hosts) {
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

  bool holds(const Knockback& knockback, const std::vector<Leg>& legs) const {
    // A push is taken on from the start of the next step.
    const Fixed last_tick = to_fixed(clock_.seconds(std::max(state_.next_tick - Tick{1}, Tick{})));
    return all(knockback.slides) && in_order(knockback.slides, &Knockback::Slide::start) &&
           (knockback.slides.empty() ||
            (state_.next_tick > Tick{} && knockback.slides.back().start <= last_tick)) &&
           all(legs) && in_order(legs, &Leg::start);
  }

  bool holds(const Flight& flight) const {
    return is_past(flight.fired) && flight.fired != state_.next_tick &&
           either_way(flight.position, kFarthest) && either_way(flight.origin, kFarthest) &&
           is_velocity(flight.velocity) && is_velocity(flight.launch_velocity) &&
           up_to(flight.travelled, limits::kPathLength + limits::kPathLength);
  }

  /// Whether true motion from its launch keeps it anywhere near the range.
  bool has_a_parabola(const Flight& flight) const {
    const auto* flying = std::get_if<Flying>(&scenario_[flight.type].movement);
    if (flying == nullptr || !is_plain(*flying) || !flying->step_order.empty()) {
      return true;
    }
    const Fixed age = to_fixed(clock_.seconds(state_.next_tick - Tick{1} - flight.fired));
    const Fixed gained = times(largest_part(flying->gravity), age);
    return gained <= kFarthest &&
           times(largest_part(flight.launch_velocity) + gained, age) <= Fixed::whole(100'000'000);
  }

  bool holds(const ExtendedState& extended, const ProjectileType& type) const {
    const std::array headings{
        extended.support, extended.heading, extended.spin_axis, extended.base_forward,
        extended.base_up, extended.forward, extended.up};
    return extended.phase <= ExtendedState::Phase::kHeld &&
           !to_string(extended.last_reason).empty() &&
           std::all_of(headings.begin(), headings.end(), is_heading) &&
           either_way(extended.hold, kFarthest) && either_way(extended.way_out, kFarthest) &&
           is_velocity(extended.ground_velocity) &&
           either_way(extended.goal.value_or(Vec3{}), kFarthest) && is_past(extended.cloud_start) &&
           up_to(extended.cloud_loss, limits::kPoints) &&
           up_to(extended.rewind, limits::kSeconds) && up_to(extended.weakness, kOne) &&
           up_to(extended.power_spent, limits::kPoints) &&
           up_to(extended.crossing, kFarthest + kFarthest) && extended.slot >= Fixed{} &&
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

bool is_sound(const State& state, const Scenario& scenario) {
  return Soundness(state, scenario).holds();
}

}  // namespace projsim
