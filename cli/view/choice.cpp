#include "cli/view/choice.h"

#include <projsim/digest.h>

#include <algorithm>
#include <tuple>

#include "cli/diff/event_change.h"
#include "cli/diff/shots.h"

namespace projsim {
namespace {

struct Candidate {
  std::tuple<bool, bool, Hash> rank;
  bool is_projectile = false;
  ShownShot shot;
};

bool are_alike(Shot old, Shot now) {
  return std::equal(old.begin(), old.end(), now.begin(), now.end(),
                    [](const LoggedEvent* a, const LoggedEvent* b) {
                      return compare_events(a, b, {}).kind == EventChange::Kind::kNone;
                    });
}

}  // namespace

Choice choose_shots(const Log& now, const Log* old, const LoggedEvent* first) {
  std::vector<Candidate> candidates;
  const Log nothing;
  pair_shots(old != nullptr ? *old : nothing, now, [&](Shot before, Shot after) {
    const LoggedEvent& start = *(after.empty() ? before : after).front();
    const bool differs = old != nullptr && !are_alike(before, after);
    const auto has_first = [&](Shot shot) {
      return std::find(shot.begin(), shot.end(), first) != shot.end();
    };
    const std::string_view label = start.projectile.empty() ? start.details : start.projectile;
    candidates.push_back({{!has_first(before) && !has_first(after), !differs,
                           hash_bytes(std::as_bytes(std::span(label)))},
                          !start.projectile.empty(),
                          {{after.begin(), after.end()},
                           {before.begin(), differs ? before.end() : before.begin()},
                           differs}});
  });
  std::stable_sort(candidates.begin(), candidates.end(),
                   [](const Candidate& a, const Candidate& b) { return a.rank < b.rank; });

  Choice choice;
  std::size_t events = 0;
  for (auto& [rank, is_projectile, shot] : candidates) {
    choice.projectiles += is_projectile ? 1 : 0;
    if (events < kMostEventsShown && (!is_projectile || choice.projectiles_shown < kMostShown)) {
      events += shot.now.size() + shot.old.size();
      choice.events_shown += shot.now.size();
      choice.projectiles_shown += is_projectile ? 1 : 0;
      choice.shots.push_back(std::move(shot));
    }
  }
  return choice;
}

}  // namespace projsim
