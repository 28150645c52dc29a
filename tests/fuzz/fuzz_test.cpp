#include "tests/fuzz/targets.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"

namespace projsim::test {
namespace {

TEST_CASE("each fuzz target takes its seeds, and takes or refuses them with a byte changed") {
  Random random(1);
  for (const FuzzTarget& target : fuzz_targets()) {
    CAPTURE(target.name);
    const Inputs seeds = target.seeds();
    for (const std::string& seed : seeds) {
      CAPTURE(seed);
      REQUIRE(target.takes(seed));
    }
    int refused = 0;
    for (int i = 0; i < 200; ++i) {
      std::string input = seeds.at(static_cast<std::size_t>(random.below(seeds.size())));
      input.resize(i % 8 == 0 ? input.size() / 64 + 1 : input.size());
      input[static_cast<std::size_t>(random.below(input.size()))] =
          static_cast<char>(random.bits());
      refused += target.takes(input) ? 0 : 1;
    }
    CHECK(refused > 0);
  }
}

}  // namespace
}  // namespace projsim::test
