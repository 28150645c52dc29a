#include "sim/engine/forecast.h"

#include <algorithm>
#include <array>
#include <utility>

#include "sim/math/int.h"

namespace projsim {
namespace {

// Roughly what each costs, where a plain step costs 1.
constexpr std::uint64_t kCostOfATick = 20;
constexpr std::uint64_t kCostOfAnEvent = 30;
constexpr std::uint64_t kCostOfAJourney = 10;

constexpr std::array<std::pair<std::string_view, std::uint64_t Budget::*>, 5> kGrowing{
    {{"ticks", &Budget::ticks},
     {"projectiles", &Budget::projectiles},
     {"live_projectiles", &Budget::live_projectiles},
     {"events", &Budget::events},
     {"steps", &Budget::steps}}};

/// Both ends are included.
std::uint64_t ticks_from(Tick first, Tick last) {
  return last < first ? 0 : static_cast<std::uint64_t>((last - first).count) + 1;
}

/// How long `left` lasts, if `used` goes in `ticks`.
std::uint64_t ticks_to_use(std::uint64_t left, std::uint64_t used, Tick ticks) {
  if (used == 0) {
    return UINT64_MAX;
  }
  const auto exact = [](std::uint64_t amount) {
    return Int<63>(static_cast<std::int64_t>(std::min<std::uint64_t>(amount, INT64_MAX)));
  };
  const Int<126> quotient = divide_down(exact(left) * Int<63>(ticks.count), exact(used));
  return quotient < exact(UINT64_MAX) ? static_cast<std::uint64_t>(to_int64(quotient)) : UINT64_MAX;
}

}  // namespace

bool Forecast::is_due() {
  if (marks_.empty()) {
    marks_.push_back(mark());
    moving_ = 0;
  }
  const std::uint64_t events = run_.spending.used().events - marks_.back().used.events;
  const bool ends_a_stretch = moving_ + events * kCostOfAnEvent > stretch_;
  if (ends_a_stretch) {
    if (marks_.size() > kStretches) {
      marks_.erase(marks_.begin(), marks_.begin() + kStretches / 2);
    }
    marks_.push_back(mark());
    moving_ = 0;
  }
  moving_ += kCostOfATick + cost_of_the_steps();
  return ends_a_stretch && marks_.size() > kStretches;
}

Forecast::Mark Forecast::mark() const {
  Mark mark{run_.state.next_tick, run_.spending.used(), run_.schedule.next_change(), {}};
  mark.used.live_projectiles = run_.state.projectiles.size();
  for (const auto& [name, entry] : run_.state.items.changed()) {
    for (const Timer& timer : entry.item.timers) {
      mark.items_until = std::max(mark.items_until, timer.deadline);
    }
    if (const std::optional<Playing>& playing = entry.item.playing) {
      const Action& action = *run_.rack.action(entry.launcher, playing->action).given;
      mark.items_until =
          std::max(mark.items_until, playing->started + action.duration.value_or(Tick{}));
    }
  }
  return mark;
}

/// One projectile stands for them all, and in the next tick another.
std::uint64_t Forecast::cost_of_the_steps() const {
  const Projectiles& live = run_.state.projectiles;
  if (live.size() == 0) {
    return 0;
  }
  constexpr std::uint64_t kLargePrime = 2'654'435'761;
  const auto slot =
      static_cast<std::size_t>(run_.spending.used().ticks * kLargePrime % live.size());
  const bool is_plain = run_.shortcuts[live.flights[slot].type].is_plain && !live.courses[slot];
  return std::uint64_t{live.size()} * (is_plain ? 1 : kCostOfAJourney);
}

std::optional<std::string_view> Forecast::first_passed(Tick last_tick, bool is_driven) const {
  std::vector<Tick> old = deadlines_of_the_old(last_tick);
  if (old.empty() && !is_driven) {
    return std::nullopt;
  }
  const Tick steady = std::min(last_tick, steady_until().value_or(last_tick));
  const Tick thinning =
      old.empty() ? steady : std::min(steady, *std::min_element(old.begin(), old.end()));
  if (const auto passed =
          at_this_pace(is_driven && are_replaced(old) ? steady : thinning, thinning)) {
    return passed;
  }
  // If hardly any have ended, nothing is likely to end the rest.
  const std::uint64_t before = marks_[1].used.live_projectiles;
  return old.size() >= before - before / 16 ? if_they_stay(old) : std::nullopt;
}

/// The commands and actions go on as they are until something is due that has been pending all the
/// while. Timers that keep being renewed are part of the pace.
std::optional<Tick> Forecast::steady_until() const {
  const Mark& first = marks_.front();
  const Mark& now = marks_.back();
  const bool are_renewed =
      now.items_until - first.items_until > Tick{(now.tick - first.tick).count / 2};
  if (first.items_until <= marks_[1].tick || are_renewed) {
    return first.next_change;
  }
  return std::min(first.items_until, first.next_change.value_or(first.items_until));
}

/// Of those that were fired in the first stretch or before it, and of their children.
std::vector<Tick> Forecast::deadlines_of_the_old(Tick last_tick) const {
  const Projectiles& live = run_.state.projectiles;
  std::vector<Tick> deadlines;
  for (std::size_t slot = 0; slot < live.size(); ++slot) {
    if (live.births[slot].shot < marks_[1].tick) {
      const Flight& flight = live.flights[slot];
      deadlines.push_back(std::min(
          last_tick, deadline_of(flight, live.courses[slot].get(), run_.scenario[flight.type])));
    }
  }
  return deadlines;
}

/// Whether new ones that last are coming at least half as fast as these will go. It reorders them.
bool Forecast::are_replaced(std::vector<Tick>& deadlines) const {
  if (deadlines.empty()) {
    return true;
  }
  const auto middle = deadlines.begin() + static_cast<std::ptrdiff_t>(deadlines.size() / 2);
  std::nth_element(deadlines.begin(), middle, deadlines.end());
  const Mark& now = marks_.back();
  const std::uint64_t young = now.used.live_projectiles - deadlines.size();
  return ticks_to_use(deadlines.size() / 4, young, now.tick - marks_[1].tick) <
         ticks_from(now.tick, *middle);
}

std::optional<std::string_view> Forecast::if_they_stay(const std::vector<Tick>& deadlines) const {
  const Budget& budget = run_.scenario.budget;
  const Mark& now = marks_.back();
  const std::uint64_t ticks_left = budget.ticks - now.used.ticks;
  std::uint64_t steps_left = budget.steps - now.used.steps;
  std::optional<std::string_view> passed;
  for (const Tick deadline : deadlines) {
    const std::uint64_t ticks = ticks_from(now.tick, deadline);
    const std::uint64_t steps = std::min(ticks, ticks_left);
    if (steps > steps_left) {
      return "steps";
    }
    steps_left -= steps;
    passed = ticks > ticks_left ? "ticks" : passed;
  }
  return passed;
}

/// Each amount is taken to grow as it did in its slowest stretch: the number alive until
/// `thinning`, and the rest until `end`.
std::optional<std::string_view> Forecast::at_this_pace(Tick end, Tick thinning) const {
  const Mark& now = marks_.back();
  std::uint64_t soonest = UINT64_MAX;
  std::optional<std::string_view> passed;
  for (const auto& [name, member] : kGrowing) {
    const std::uint64_t left = run_.scenario.budget.*member - now.used.*member;
    std::uint64_t ticks = 0;
    for (std::size_t i = 1; i < marks_.size(); ++i) {
      const std::uint64_t before = marks_[i - 1].used.*member;
      const std::uint64_t growth = std::max(marks_[i].used.*member, before) - before;
      ticks = std::max(ticks, ticks_to_use(left, growth, marks_[i].tick - marks_[i - 1].tick));
    }
    const Tick until = member == &Budget::live_projectiles ? thinning : end;
    if (ticks < std::min(soonest, ticks_from(now.tick, until))) {
      soonest = ticks;
      passed = name;
    }
  }
  return passed;
}

}  // namespace projsim
