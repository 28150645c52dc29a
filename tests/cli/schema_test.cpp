#include "tests/support/catch.h"
#include "tests/support/workspace.h"

namespace projsim::test {
namespace {

/// Debian's, which has the modules that ./dev installs.
const std::string kPython = "PATH=/usr/bin:$PATH python3";

TEST_CASE("protoc takes the printed schema by itself, and encodes a scenario that runs the same") {
  const Workspace here;
  const Outcome encoded =
      here.run(R"(cp "$SOURCE/scenarios/weapons/bow.txtpb" . && projsim schema > projsim.proto &&
    "$PROTOC" --encode=projsim.v1.Scenario projsim.proto < bow.txtpb > bow.pb && projsim run bow.pb --digest)");
  INFO(encoded.err);
  CHECK(encoded.code == 0);
  CHECK(encoded.out == here.run("projsim run bow.txtpb --digest").out);
}

TEST_CASE("the JSON Schema passes each example, and finds a wrong name, type, range or choice") {
  const Workspace here;
  here.write("faults.py", R"(
import json, sys, jsonschema
schema = json.load(open("schema.json"))
jsonschema.Draft202012Validator.check_schema(schema)
validator = jsonschema.Draft202012Validator(schema)
for file in sys.argv[1:]:
    print(len(list(validator.iter_errors(json.load(open(file))))), end="")
)");
  here.write("good.json",
             R"({"$schema": "schema.json", "tickRate": 30, "seed": "7", "max_ticks": 9})");
  here.write("bad.json",
             R"({"tick_rat": 30, "tick_rate": 0, "max_ticks": 1.5, "golden_detail": "SHORT",
                             "projectiles": [{"speed": -1}], "world": {"solids": [{"position": {"w": 1}}]}})");
  REQUIRE(here.run(R"(projsim schema --format json > schema.json && mkdir all &&
    find "$SOURCE/scenarios" -name '*.txtpb' | while read -r file; do projsim convert "$file" "all/$((n += 1)).json"; done)")
              .code == 0);
  const Outcome examples = here.run(kPython + " faults.py all/*");
  INFO(examples.err);
  CHECK(examples.out.size() > 50);
  CHECK(examples.out == std::string(examples.out.size(), '0'));
  CHECK(here.run(kPython + " faults.py good.json bad.json").out == "06");
  CHECK(here.run("projsim validate good.json").code == 0);
  CHECK_THAT(here.run("jq -r .properties.tick_rate.description schema.json").out,
             has("ticks per second"));
}

TEST_CASE("the manual's reference is what the program prints from the schema") {
  const Outcome difference = Workspace().run(
      R"(projsim schema --format markdown | diff "$SOURCE/docs/reference/fields.md" -)");
  INFO(difference.out << difference.err);
  INFO("to update it: build/projsim schema --format markdown >docs/reference/fields.md");
  CHECK(difference.code == 0);
}

TEST_CASE("the reference has a field's type, range and comment, its alternatives and its choices") {
  const std::string page = Workspace().run("projsim schema --format markdown").out;
  CHECK_THAT(
      page,
      has("| `tick_rate` | number | 0.1 to 1e6 | The number of ticks per second. Default 60. |\n"));
  CHECK_THAT(page, has("| `times` | integer | 1 to 4294967295 |"));
  CHECK_THAT(page, has("| `vertices` | [Vec3](#vec3) list | ±1e6 |"));
  CHECK_THAT(page, has("| `stats` | number map | ±1e9 |"));
  CHECK_THAT(page, has("| `owner` | name | an actor |"));
  CHECK_THAT(page, has("| `box` ◇ | [Box](#shapebox) |") && has("\n### Shape.Box\n"));
  CHECK_THAT(page,
             has("| | | `LINEAR` | The fraction of the damage is s. This is the default. |\n") &&
                 !has("UNSPECIFIED"));
}

TEST_CASE("the reference describes every field but x, y and z, and sets examples apart") {
  const Outcome undescribed = Workspace().run(
      R"(projsim schema --format markdown > page.md && grep '^| `.*| |$' page.md | cut -d'`' -f2 | sort -u)");
  CHECK(undescribed.out == "x\ny\nz\n");
  const std::string page = Workspace().run("projsim schema --format markdown").out;
  CHECK_THAT(page, has("\n\nExample: `types { blocks: \"create:*\" like: \"stone\" }`\n\n"));
  CHECK_THAT(page, has("in which \\* matches any text"));
}

TEST_CASE("convert --inline makes a scenario that needs no other file") {
  const Workspace here;
  CHECK(
      here.run(
              R"(projsim convert "$SOURCE/scenarios/showcase.txtpb" all.pb --inline && projsim run - --digest < all.pb)")
          .out == here.run(R"(sed -n 's/^digest //p' "$SOURCE/golden/showcase.log")").out);
  CHECK_THAT(here.run("projsim convert all.pb - --to txtpb").out,
             has("assets {") && !has("imports"));
}

}  // namespace
}  // namespace projsim::test
