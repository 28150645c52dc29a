#include "sim/engine/forecast.h"

#include <algorithm>
#include <array>
#include <utility>

#include "sim/math/int.h"

namespace projsim {
namespace {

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

/// How long `left` lasts, if in `ticks` an amount went from `before` to `after`.
std::uint64_t ticks_to_use(std::uint64_t left, std::uint64_t before, std::uint64_t after,
                           Tick ticks) {
  if (after <= before) {
    return UINT64_MAX;
  }
  const auto exact = [](std::uint64_t amount) {
    return Int<63>(static_cast<std::int64_t>(std::min<std::uint64_t>(amount, INT64_MAX)));
  };
  const Int<126> quotient = divide_down(exact(left) * Int<63>(ticks.count), exact(after - before));
  return quotient < exact(UINT64_MAX) ? static_cast<std::uint64_t>(to_int64(quotient)) : UINT64_MAX;
}

/// The tick by which one in `parts` has come. It reorders them.
Tick quantile_of(std::span<Tick> ticks, std::size_t parts) {
  const auto place = ticks.begin() + static_cast<std::ptrdiff_t>(ticks.size() / parts);
  std::nth_element(ticks.begin(), place, ticks.end());
  return *place;
}

/// One in this many is hardly any.
constexpr std::size_t kFew = 16;

}  // namespace

bool Forecast::is_due() {
  if (!marks_.empty() && work_ <= stretch_) {
    return false;
  }
  if (marks_.size() > kStretches) {
    marks_.erase(marks_.begin(), marks_.begin() + kStretches / 2);
  }
  marks_.push_back(mark());
  work_ = 0;
  return marks_.size() > kStretches;
}

Forecast::Mark Forecast::mark() const {
  Mark mark{run_.state.next_tick, run_.spending.used(), run_.schedule.next_change()};
  mark.used.live_projectiles = run_.state.projectiles.size();
  const Items& items = run_.state.items;
  for (const auto& [name, entry] : items.changed()) {
    for (const Timer& timer : entry.item.timers) {
      mark.items_until = std::max(mark.items_until, timer.deadline);
    }
    if (const std::optional<Playing>& playing = entry.item.playing) {
      const Action& action = *run_.rack.action(entry.launcher, playing->action).given;
      mark.items_until =
          std::max(mark.items_until, playing->started + action.duration.value_or(Tick{}));
    }
    mark.rounds += items.chamber(entry.launcher).value_or(0);
    mark.rounds += items.reserve(entry.launcher).value_or(0);
  }
  return mark;
}

std::optional<std::string_view> Forecast::first_passed(const Context& context, Tick last_tick,
                                                       bool is_driven) const {
  const Projectiles& live = run_.state.projectiles;
  std::vector<std::size_t> old;
  std::vector<Tick> deadlines;
  for (std::size_t slot = 0; slot < live.size(); ++slot) {
    if (live.births[slot].shot < marks_[1].tick) {
      const Flight& flight = live.flights[slot];
      old.push_back(slot);
      deadlines.push_back(std::min(
          last_tick, deadline_of(flight, live.courses[slot].get(), run_.scenario[flight.type])));
    }
  }
  const Tick steady = steady_until(last_tick);
  const std::optional<std::string_view> passed = verdict(deadlines, steady, is_driven);
  if (!passed || old.empty()) {
    return passed;
  }

  // A lifetime may be far more than is needed, so a few are flown ahead to see.
  std::array<Tick, 3> ends;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    const std::size_t slot = old[old.size() * (2 * i + 1) / (2 * ends.size())];
    ends[i] = rehearse(context, slot, last_tick, stretch_ / 2).value_or(last_tick);
  }
  const Tick usual_end = quantile_of(ends, 2);
  for (Tick& deadline : deadlines) {
    deadline = std::min(deadline, usual_end);
  }
  return verdict(deadlines, steady, is_driven);
}

/// The commands and actions go on as they are until something is due that has been pending all the
/// while, or the ammunition is gone. Timers that keep being renewed are part of the pace.
Tick Forecast::steady_until(Tick last_tick) const {
  const Mark& then = marks_[1];  // The first may be from before anything had started.
  const Mark& now = marks_.back();
  const Tick window = now.tick - then.tick;
  Tick until = std::min(last_tick, then.next_change.value_or(last_tick));
  if (then.items_until >= then.tick &&
      now.items_until - then.items_until <= Tick{window.count / 2}) {
    until = std::min(until, then.items_until);
  }
  const std::uint64_t lasts = ticks_to_use(now.rounds, now.rounds, then.rounds, window);
  return lasts < ticks_from(now.tick, until) ? now.tick + Tick{static_cast<std::int64_t>(lasts)}
                                             : until;
}

/// `deadlines` are those of the old, which it reorders.
std::optional<std::string_view> Forecast::verdict(std::vector<Tick>& deadlines, Tick steady,
                                                  bool is_driven) const {
  if (deadlines.empty()) {
    return is_driven ? at_this_pace(steady, steady) : std::nullopt;
  }
  const Tick thinning = std::min(steady, quantile_of(deadlines, kFew));
  if (const auto passed =
          at_this_pace(is_driven && are_replaced(deadlines) ? steady : thinning, thinning)) {
    return passed;
  }
  // If hardly any have ended, nothing is likely to end the rest.
  const std::uint64_t before = marks_[1].used.live_projectiles;
  return deadlines.size() >= before - before / kFew ? if_they_stay(deadlines) : std::nullopt;
}

/// Whether new ones that last are coming at least half as fast as the old will go.
bool Forecast::are_replaced(std::vector<Tick>& deadlines) const {
  const Mark& now = marks_.back();
  return ticks_to_use(deadlines.size() / 4, deadlines.size(), now.used.live_projectiles,
                      now.tick - marks_[1].tick) < ticks_from(now.tick, quantile_of(deadlines, 2));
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

/// Each amount is taken to grow as it did in the slower half of the stretches: the number alive
/// until `thinning`, and the rest until `end`.
std::optional<std::string_view> Forecast::at_this_pace(Tick end, Tick thinning) const {
  const Mark& now = marks_.back();
  const Mark& middle = marks_[kStretches / 2];
  std::uint64_t soonest = UINT64_MAX;
  std::optional<std::string_view> passed;
  for (const auto& [name, member] : kGrowing) {
    const auto lasts = [&, amount = member](const Mark& from, const Mark& to) {
      return ticks_to_use(run_.scenario.budget.*amount - now.used.*amount, from.used.*amount,
                          to.used.*amount, to.tick - from.tick);
    };
    const std::uint64_t ticks = std::max(lasts(marks_.front(), middle), lasts(middle, now));
    const Tick until = member == &Budget::live_projectiles ? thinning : end;
    if (ticks < std::min(soonest, ticks_from(now.tick, until))) {
      soonest = ticks;
      passed = name;
    }
  }
  return passed;
}

}  // namespace projsim
