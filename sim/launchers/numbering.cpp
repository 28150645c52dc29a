#include "sim/launchers/numbering.h"

#include "sim/launchers/schedule.h"

namespace projsim {

Numbering::Numbering(const Scenario& scenario, std::span<const std::uint32_t> due) {
  for (const std::uint32_t index : due) {
    const auto* fire = std::get_if<FireCommand>(&scenario.timeline[index].action);
    if (fire != nullptr && fire->number) {
      claimed_.emplace(fire->launcher, *fire->number);
    }
  }
}

std::uint32_t Numbering::next(const FireCommand& fire) {
  if (fire.number) {
    return *fire.number;
  }
  std::uint32_t& number = last_given_[fire.launcher];
  do {
    ++number;
  } while (claimed_.contains({fire.launcher, number}));
  return number;
}

std::vector<NumberClash> find_number_clashes(const Scenario& scenario) {
  using Claim = std::pair<LauncherId, std::uint32_t>;
  std::vector<Command> numbered;
  std::vector<std::uint32_t> places;
  std::vector<Claim> claims;
  for (std::uint32_t index = 0; index < scenario.timeline.size(); ++index) {
    const auto* fire = std::get_if<FireCommand>(&scenario.timeline[index].action);
    if (fire != nullptr && fire->number) {
      numbered.push_back(scenario.timeline[index]);
      places.push_back(index);
      claims.emplace_back(fire->launcher, *fire->number);
    }
  }
  std::vector<NumberClash> clashes;
  if (std::set(claims.begin(), claims.end()).size() == claims.size()) {
    return clashes;
  }

  std::set<std::uint32_t> reported;
  Schedule schedule(numbered, Tick{});
  for (auto tick = schedule.next_tick(); tick && tick <= scenario.last_tick.value_or(*tick);
       tick = schedule.next_tick()) {
    std::set<Claim> taken;
    for (const std::uint32_t index : schedule.take(*tick)) {
      if (!taken.insert(claims[index]).second && reported.insert(index).second) {
        clashes.push_back({places[index], *tick});
      }
    }
  }
  return clashes;
}

}  // namespace projsim
