#pragma once

#include <string>

#include "tests/support/workspace.h"

namespace projsim::test {

/// Three arrows, of which the third kills the knight. Each number can be edited by its text.
inline const std::string kDuel = R"(world {
  actors { name: "knight" shape { sphere { radius: 1 } } position { z: 11 } health: 100 }
  solids { name: "wall" shape { box { size { x: 9 y: 9 z: 1 } } } position { z: 20.5 } }
}
projectiles { name: "arrow" speed: 48 damage { amount: 40 } }
launchers { name: "bow" projectile: "arrow" }
timeline { times: 3 every: 30 fire { launcher: "bow" } }
)";

/// A workspace with scenarios/duel.txtpb and its golden.
struct Project : Workspace {
  Project() {
    write("scenarios/duel.txtpb", kDuel);
    run("projsim accept");
  }

  void change(const std::string& from, const std::string& to) const {
    edit("scenarios/duel.txtpb", from, to);
  }
};

}  // namespace projsim::test
