#include <projsim/schedule.h>

#include <algorithm>
#include <set>

namespace projsim {
namespace {

using Claims = std::map<std::pair<LauncherId, std::uint64_t>, std::uint32_t>;

/// The claim that has any of the `count` numbers from `first`.
Claims::const_iterator find_rival(const Claims& claims, LauncherId launcher, std::uint64_t first,
                                  std::uint32_t count) {
  const auto next = claims.lower_bound({launcher, first});
  return next != claims.end() && next->first.first == launcher && next->second < first + count
             ? next
             : claims.end();
}

/// False if one of its numbers is taken.
bool claim(Claims& claims, const FireCommand& fire, const Scenario& scenario) {
  const std::uint32_t count = count_of(fire, scenario);
  return find_rival(claims, fire.launcher, *fire.number, count) == claims.end() &&
         claims.try_emplace({fire.launcher, std::uint64_t{*fire.number} + count - 1}, *fire.number)
             .second;
}

}  // namespace

Numbering::Numbering(const Scenario& scenario, std::span<const std::uint32_t> due)
    : scenario_(scenario) {
  for (const std::uint32_t index : due) {
    const auto* fire = std::get_if<FireCommand>(&scenario.timeline[index].action);
    if (fire != nullptr && fire->number) {
      claim(claimed_, *fire, scenario);
    }
  }
}

std::uint32_t Numbering::next(const FireCommand& fire) {
  if (fire.number) {
    return *fire.number;
  }
  const std::uint32_t count = count_of(fire, scenario_);
  std::uint32_t& last = last_given_[fire.launcher];
  for (auto rival = find_rival(claimed_, fire.launcher, last + 1, count); rival != claimed_.end();
       rival = find_rival(claimed_, fire.launcher, last + 1, count)) {
    last = static_cast<std::uint32_t>(rival->first.second);
  }
  return std::exchange(last, last + count) + 1;
}

std::vector<NumberClash> find_number_clashes(const Scenario& scenario) {
  std::vector<Command> numbered;
  std::vector<std::uint32_t> places;
  Claims all;
  bool may_clash = false;
  for (std::uint32_t index = 0; index < scenario.timeline.size(); ++index) {
    const auto* fire = std::get_if<FireCommand>(&scenario.timeline[index].action);
    if (fire != nullptr && fire->number) {
      numbered.push_back(scenario.timeline[index]);
      places.push_back(index);
      may_clash = !claim(all, *fire, scenario) || may_clash;
    }
  }
  std::vector<NumberClash> clashes;
  if (!may_clash) {
    return clashes;
  }

  std::set<std::uint32_t> reported;
  Schedule schedule(numbered, Tick{});
  for (auto tick = schedule.next_tick(); tick && tick <= scenario.last_tick.value_or(*tick);
       tick = schedule.next_tick()) {
    Claims taken;
    for (const std::uint32_t index : schedule.take(*tick)) {
      if (!claim(taken, std::get<FireCommand>(numbered[index].action), scenario) &&
          reported.insert(index).second) {
        clashes.push_back({places[index], *tick});
      }
    }
  }
  return clashes;
}

}  // namespace projsim
