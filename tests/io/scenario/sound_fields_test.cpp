#include "io/scenario/sound_fields.h"

#include "io/message/content_check.h"
#include "io/scenario/check_fields.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

std::string binary_of(const std::string& text) {
  v1::Scenario scenario;
  REQUIRE_FALSE(parse(text, Format::kText, scenario));
  return serialize(scenario, Format::kBinary);
}

const std::string kBulk = "world { solids " + box("a", {1, 2, 3}, {4, 5, 6}) + "solids " +
                          mesh_box("b", {1, 2, 3}, {}) + "actors " +
                          box("c", {1, 1, 1}, {}, "motion { velocity { x: 49000 y: 49000 } }") +
                          "}" + one_shot("") + R"(
  timeline { tick: 5 times: 2 every: 3 fire { launcher: "gun" direction { x: 1 } rewind: 0.1
                                              modifier { speed: 90000 radius: 0.5 } } })";

/// Every fault in its form and its fields, with the sieve or by reflection alone.
struct Checked {
  Checked(const std::string& bytes, bool sieves) {
    Findings findings;
    const Documents documents = read_with_imports("a.pb", reading({{"a.pb", bytes}}), findings);
    const Catalog catalog(documents, findings);
    v1::Scenario& scenario = documents.all.front()->scenario();
    const std::string_view binary = sieves ? std::string_view(bytes) : "";
    sound = sound_fields(binary, catalog).size();
    check_content(scenario, binary, [&](const std::string& field, const std::string& message) {
      faults += field + message;
    });
    check_fields(scenario, binary, catalog, findings);
    for (const Problem& problem : findings.in_order()) {
      faults += to_string(problem);
    }
  }

  std::string faults;
  std::size_t sound = 0;
};

TEST_CASE("a world and a timeline with no fault need no reflection") {
  const Checked checked(binary_of(kBulk), true);
  CHECK(checked.faults.empty());
  CHECK(checked.sound == 4);
}

TEST_CASE("the sieve hides no fault of a damaged binary scenario") {
  const std::string whole = binary_of(kBulk);
  Random random(1);
  int faulty = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string bytes = whole;
    // The mesh is most of it, so half of the damage goes to the timeline at the end.
    const std::uint64_t place = random.below(round % 2 == 0 ? bytes.size() : 90);
    bytes[bytes.size() - 1 - static_cast<std::size_t>(place)] = static_cast<char>(random.bits());
    if (v1::Scenario parsed; !parse(bytes, Format::kBinary, parsed)) {
      CAPTURE(round);
      const std::string wanted = Checked(bytes, false).faults;
      REQUIRE(Checked(bytes, true).faults == wanted);
      faulty += wanted.empty() ? 0 : 1;
    }
  }
  CHECK(faulty > 200);
}

TEST_CASE("the sieve hides no fault that is in two fields together") {
  for (const std::string& bytes :
       {binary_of(kBulk + "timeline { fire { launcher: 'gun' direction { x: 1 } facing {} } }"),
        binary_of(kBulk) + binary_of("world { actors { name: 'd' shape { sphere { radius: 1 } } "
                                     "hitboxes { name: 'e' } } }")}) {
    CHECK_THAT(Checked(bytes, true).faults, has("not both"));
  }
}

}  // namespace
}  // namespace projsim::test
