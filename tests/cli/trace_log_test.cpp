// The golden of a game must give back every bit of its trace, and stay small.
#include "cli/trace/trace_log.h"

#include <bit>
#include <cmath>

#include "cli/trace/values.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"

namespace projsim::test {
namespace {

std::string log_of(const std::vector<TraceTick>& ticks) {
  TraceLogWriter writer("game", {});
  for (const TraceTick& tick : ticks) {
    writer.add(tick);
  }
  return writer.finish();
}

/// The value of a field of this kind at `time`, which is in ticks.
RowValue value_of_kind(std::uint64_t kind, double time, double scale, Random& random) {
  const double wave = scale * std::sin(time / 20);
  const std::vector<RowValue> awkward{Real{-0.0},
                                      Real{HUGE_VAL},
                                      canonical_number(NAN),
                                      Real{5e-324},
                                      Real{1.7e308},
                                      std::int64_t{INT64_MIN},
                                      std::uint64_t{UINT64_MAX},
                                      Literal::kNull,
                                      Literal::kEmptyList,
                                      "",
                                      "7",
                                      "nan",
                                      "a \"b\"=\n",
                                      "true"};
  switch (kind) {
    case 0:
      return canonical_number(wave);
    case 1:
      return canonical_number(static_cast<float>(wave));
    case 2:
      return canonical_number(std::round(wave * 1000) / 1000);
    case 3:
      return random.integer(63);
    case 4:
      return canonical_number(std::bit_cast<double>(random.bits()));
    case 5:
      return static_cast<std::int64_t>(time / 25);
    default:
      return random.below(9) == 0 ? awkward[static_cast<std::size_t>(random.below(awkward.size()))]
                                  : canonical_number(wave);
  }
}

TEST_CASE("a golden gives back every row and every bit of a random trace") {
  Random random(7);
  for (int trial = 0; trial < 30; ++trial) {
    const double scale = random.scale(1e-20, 1e20);
    const std::uint64_t odds_of_a_gap = random.below(2) == 0 ? 10 : 200;
    std::vector<TraceTick> ticks;
    for (std::int64_t tick = -70; tick < 130; tick += random.below(odds_of_a_gap) == 0 ? 9 : 1) {
      TraceTick& now = ticks.emplace_back(TraceTick{{tick}});
      now.rows.push_back({RowKind::kInput, "p 1", "", {{"keys", random.integer(3)}}});
      now.rows.push_back({RowKind::kEvent, "ticks", "state", {{"a=b", "digest"}}});
      for (const char* entity : {"\"", "7", "ball"}) {
        TraceRow row{.entity = entity};
        for (std::uint64_t kind = 0; kind < 7; ++kind) {
          if (random.below(odds_of_a_gap) != 0) {
            row.fields.push_back({"f " + std::to_string(kind),
                                  value_of_kind(kind, static_cast<double>(tick), scale, random)});
          }
        }
        if (random.below(odds_of_a_gap) != 0 && tick % 50 != 7) {
          now.rows.push_back(row);
        }
      }
    }
    const auto source = read_log_as_trace(log_of(ticks), "log");
    for (const TraceTick& wanted : ticks) {
      const TraceTick* found = source->next();
      REQUIRE(found != nullptr);
      REQUIRE(found->tick == wanted.tick);
      REQUIRE(std::equal(found->rows.begin(), found->rows.end(), wanted.rows.begin(),
                         wanted.rows.end(), [](const TraceRow& a, const TraceRow& b) {
                           return compare_subjects(a, b) == 0 && a.fields == b.fields;
                         }));
    }
    CHECK(source->next() == nullptr);
    CHECK_FALSE(source->facts().is_edited);
  }
}

TEST_CASE("a series is spelt as the manual says, and what changes seldom stays readable") {
  std::vector<TraceTick> ticks;
  ticks.reserve(60);
  for (std::int64_t tick = 0; tick < 60; ++tick) {
    ticks.push_back(
        {{tick},
         {{.entity = "a",
           .fields = {{"hp", std::int64_t{tick < 37 ? 100 : 75}},
                      {"x", canonical_number(1.5 - 0.25 * static_cast<double>(tick))}}}}});
  }
  // In quarters the first difference is -1, which zigzags to 1 or "B". The 58 second differences
  // are 0 or "A", and the count 57 = 25 + 1 × 32 is the letters 25 + 32 or "5", and 1 or "B".
  CHECK_THAT(
      log_of(ticks),
      has("ticks 0-59\n0 state a hp=100\n0 series a x=1.5 2^-2 2 BA5B\n37 state a hp=75\ndigest"));
}

}  // namespace
}  // namespace projsim::test
