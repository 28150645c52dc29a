#include <fmt/format.h>

#include "io/log/sinks.h"
#include "io/log/values.h"
#include "tests/support/big.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

TEST_CASE("a number prints as the shortest decimal that reads back to the same bits") {
  Random random(1);
  for (int round = 0; round < 20000; ++round) {
    const Fixed value = round % 2 == 0 ? Fixed{random.integer(63)}
                                       : fixed(static_cast<double>(random.integer(30)) / 1e4);
    // The nearest decimal with each number of places, until one reads back.
    std::size_t places = 0;
    Big digits;
    for (Big scale = 1;; scale *= 10, ++places) {
      digits = rounded_quotient(big(value.raw) * scale, power_of_two(32));
      if (rounded_quotient(digits * power_of_two(32), scale) == big(value.raw)) {
        break;
      }
    }
    std::string want = fmt::format("{:0>{}}", Big(abs(digits)).get_str(), places + 1);
    want.insert(want.size() - places, places > 0 ? "." : "");
    REQUIRE(to_string(value) == (digits < 0 ? "-" : "") + want);
    REQUIRE(parse_decimal(to_string(value)) == value);
  }
  CHECK(to_string(Fixed{INT64_MIN}) == "-2147483648");
}

TEST_CASE("only a plain decimal in range is read as a number") {
  for (const char* text : {"", "-", "1.", ".5", "1e3", "+1", "1.-5", "--1", "2147483648", "1,5",
                           "1.2.3", "18446744073709551617", "0.1234567890123456789"}) {
    CAPTURE(text);
    CHECK_FALSE(parse_decimal(text));
  }
}

TEST_CASE("names with spaces, quotes and line ends stay one field of one line") {
  const Played run(R"(world { actors { name: 'a "b"\nc=d' shape { sphere { radius: 1 } } } }
      projectiles { name: '9mm' extra { key: 'k k' value: '} x=1' } }
      launchers { name: 'x=y z' projectile: '9mm' } timeline { fire { launcher: 'x=y z' } })");
  const LoggedEvent hit = run.one("hit", R"("x=y z"@0)");
  CHECK(hit.field("target") == R"("a \"b\"\nc=d")");
  CHECK(hit.field("extra") == R"({"k k"="} x=1"})");
  CHECK(hit.field("x").empty());
  CHECK(run.one("fire").field("type") == R"("9mm")");
}

TEST_CASE("a CSV cell is never a formula, and never two cells") {
  CHECK(to_csv_cell("bow@2") == "bow@2");
  CHECK(to_csv_cell("=1+1@0") == "'=1+1@0");
  CHECK(to_csv_cell("a,\"b\"") == R"("a,""b""")");
}

TEST_CASE("a log that is cut short anywhere is damaged") {
  const std::string text = Played(one_shot("speed: 1")).text();
  for (std::size_t size = 0; size + 1 < text.size(); ++size) {
    REQUIRE_THROWS_AS(read_log(text.substr(0, size), "a.log"), FileError);
  }
  CHECK_THROWS_WITH(read_log(text.substr(0, text.find("digest")), "a.log"), has("cut short"));
  CHECK_THROWS_WITH(read_log(text + text, "a.log"), has("more after its digest"));
  CHECK_THROWS_WITH(read_log("projsim-log 2\n", "a.log"), has("format version 2"));
}

}  // namespace
}  // namespace projsim::test
