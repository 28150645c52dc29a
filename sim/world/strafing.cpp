#include "sim/world/strafing.h"

#include "sim/base/random_stream.h"

namespace projsim {

std::vector<Keyframe> strafing_keyframes(const Body& body, Fixed start, std::uint64_t seed) {
  constexpr std::size_t kTurns = 256;
  const Strafing& rule = *body.strafe;
  std::vector<Keyframe> keys{{start, body.position, body.rotation}};
  if (rule.speed == Fixed{}) {
    return keys;
  }
  keys.reserve(kTurns + 2);
  const Direction line = Rotation(body.rotation).apply(rule.direction);
  Fixed offset;
  const auto run_to = [&](Fixed next) {
    const Fixed seconds = quotient(abs(next - offset), rule.speed);
    keys.push_back({keys.back().time + std::max(seconds, Fixed{1}),
                    clamp_to_world(body.position + line * next), body.rotation});
    offset = next;
  };
  RandomStream random(seed, static_cast<std::uint64_t>(start.raw), "strafe");
  random.about(body.name);
  Fixed velocity = random.chance(kHalf) ? rule.speed : -rule.speed;
  for (std::size_t turn = 0; turn < kTurns; ++turn, velocity = -velocity) {
    const Fixed run = times(velocity, random.between(rule.min_time, rule.max_time));
    run_to(std::clamp(offset + run, -rule.distance, rule.distance));
  }
  run_to({});
  return keys;
}

}  // namespace projsim
