#include "io/scenario/check_kinds.h"

#include "io/file/suggest.h"

namespace projsim {

void check_kinds(BuildContext& context) {
  const Catalog& catalog = context.catalog;
  std::set<std::string> of_types{"living"};
  for (const auto& [name, type] : catalog.actor_types) {
    of_types.insert(type->kind());
  }
  std::set<std::string> of_actors = of_types;
  for (const auto& [name, actor] : catalog.actors) {
    of_actors.insert(actor->kind());
  }
  const auto check = [&](const std::string& kind, const std::set<std::string>& known,
                         const Place& place, const std::string& problem) {
    if (catalog.complete && !kind.empty() && !known.contains(kind)) {
      context.findings.warn(place, problem + quote(kind),
                            suggest(kind, {known.upper_bound(""), known.end()}));
    }
  };

  std::set<std::string> listed;
  for (const auto& [name, shot] : catalog.projectiles) {
    for (const auto& [field, kinds] : {std::pair("filter", &shot->filter().kinds()),
                                       {"explosion", &shot->explosion().kinds()},
                                       {"cloud", &shot->cloud().kinds()}}) {
      for (const std::string& kind : *kinds) {
        listed.insert(kind);
        check(kind, of_actors, Place{*shot, field} / "kinds",
              "no actor or actor type has the kind ");
      }
    }
  }
  if (!listed.empty()) {
    listed.merge(of_types);
    for (const auto& [name, actor] : catalog.actors) {
      check(actor->kind(), listed, {*actor, "kind"},
            "shots that go by kind will pass it, since none lists ");
    }
  }
}

}  // namespace projsim
