#include "sim/engine/subjects.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <tuple>

namespace projsim {

std::vector<std::size_t> running_order(std::span<const Command::Action> given,
                                       const Scenario& scenario) {
  std::set<LauncherId> equipped;
  for (const Command::Action& command : given) {
    if (const auto* equip = std::get_if<EquipCommand>(&command);
        equip != nullptr && !equip->holsters) {
      equipped.insert(equip->launcher);
    }
  }
  std::set<std::tuple<int, std::string_view, std::size_t>> ranks;
  for (std::size_t place = 0; place < given.size(); ++place) {
    const BodyOrLauncher subject = subject_of(given[place]);
    if (const auto* launcher = std::get_if<LauncherId>(&subject)) {
      ranks.emplace(equipped.contains(*launcher) ? 2 : 1, scenario[*launcher].name, place);
    } else {
      ranks.emplace(0, scenario[std::get<BodyId>(subject)].name, place);
    }
  }
  std::vector<std::size_t> order;
  order.reserve(ranks.size());
  for (const auto& [group, name, place] : ranks) {
    order.push_back(place);
  }
  return order;
}

}  // namespace projsim
