#include "sim/math/work.h"
#include "sim/step/journey.h"

namespace projsim {

std::optional<Tick> rehearse(const Context& context, std::size_t slot, Tick last_tick,
                             std::uint64_t most_work) {
  const Projectiles& live = context.state.projectiles;
  const Shot shot = live.shot(slot, context.scenario);
  Flight flight = live.flights[slot];
  Course course = live.courses[slot] ? *live.courses[slot] : Course();
  const Company nobody;
  std::vector<Outcome> outcomes;
  std::optional<Tick> end;

  const WorkMeter meter;
  for (Context then = context; !end && then.now <= last_tick && WorkMeter::total() < most_work;
       then.now = then.now + Tick{1}) {
    const Interval step = then.step();
    then.world.prepare(step);
    outcomes.clear();
    if (Journey(then, nobody, shot, slot, flight, course, outcomes).run(step)) {
      end = then.now;
    }
  }
  context.world.forget_preparation();
  return end;
}

}  // namespace projsim
