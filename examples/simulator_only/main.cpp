// A scenario made of plain structs, with no file: a gun, and a wall 10.5 away.
#include <projsim/simulation.h>

#include <iomanip>
#include <iostream>

int main() {
  using projsim::Fixed;
  const projsim::Box slab{{Fixed::whole(2), Fixed::whole(2), Fixed{Fixed::whole(1).raw / 2}}};
  projsim::Simulation simulation({
      .bodies = {{.name = "wall", .parts = {{.shape = slab}}, .position = {.z = Fixed::whole(11)}}},
      .projectile_types = {{.name = "bullet"}},
      .launchers = {{.name = "gun"}},
      .is_live = true,
  });

  simulation.give(projsim::FireCommand{.speed = Fixed::whole(100)});
  for (int tick = 0; tick < 60; ++tick) {
    for (const projsim::Event& event : simulation.step().events) {
      std::cout << "tick " << tick << ": " << event.name() << '\n';
    }
  }
  std::cout << "digest " << std::hex << std::setfill('0') << std::setw(16) << simulation.digest()
            << '\n';
}
