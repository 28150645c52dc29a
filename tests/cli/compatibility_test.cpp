// What users stored with a release must open in every later one. So nothing in tests/fixtures/v1
// may change, though schema.txt grows.
#include <fmt/format.h>
#include <projsim/live.h>
#include <projsim/v1/recording.pb.h>
#include <projsim/v1/scenario.pb.h>

#include <set>

#include "io/file/text.h"
#include "io/log/state_lines.h"
#include "io/scenario/field_rules.h"
#include "tests/support/catch.h"
#include "tests/support/workspace.h"

namespace projsim::test {
namespace {

std::string fixture(const std::string& name) {
  return read_file(Path(PROJSIM_SOURCE_DIR) / "tests/fixtures/v1" / name);
}

Outcome among_fixtures(const std::string& command) {
  return Workspace().run(R"(cp -r "$SOURCE/tests/fixtures/v1/." . && )" + command);
}

TEST_CASE("scenarios of format version 1 pass their goldens, which accept only marks anew") {
  const Outcome outcome = among_fixtures("projsim check");
  CHECK(outcome.code == 0);
  CHECK_THAT(outcome.out,
             has("stale: the behaviour revision is now 2") && has("4 passed, 0 failed\n"));
  CHECK(among_fixtures(R"(projsim accept >/dev/null &&
      diff -r golden "$SOURCE/tests/fixtures/v1/golden" | grep '^[<>]' | sort -u)")
            .out == "< revision 2\n> revision 1\n");
}

TEST_CASE("a game's golden of format version 1 holds its trace, and passes with its project") {
  CHECK(among_fixtures("cd game && projsim diff golden/duel.log trace.jsonl").code == 0);
  CHECK(among_fixtures("cd game && projsim check").out == "1 passed, 0 failed\n");
}

TEST_CASE("a recording of format version 1 replays, and gives its scenario and its log") {
  const Outcome outcome = among_fixtures(
      "projsim replay run.rec && projsim convert run.rec a.json && projsim run a.json --golden "
      "run.rec");
  CHECK(outcome.code == 0);
  CHECK_THAT(outcome.out, has("every tick agrees"));
}

TEST_CASE("a recording of revision 1 keeps Hindsight's rules, which were then the defaults") {
  CHECK_THAT(among_fixtures("projsim replay live/presets.rec").out, has("every tick agrees"));
}

TEST_CASE("what meets a correction fails, and names both revisions") {
  for (const std::string command : {"projsim check", "projsim replay kerb.rec"}) {
    const Outcome outcome = among_fixtures("cd corrected && " + command);
    CHECK(outcome.code == 1);
    CHECK_THAT(outcome.out, has("splash man") && has("revision went from 1 to 2 (2: "));
  }
}

LiveSimulation restored(const std::string& scenario, const std::string& state) {
  LiveSimulation game =
      LiveSimulation::from_bytes(fixture("live/" + scenario + ".txtpb"), {.scripted = true});
  const std::string bytes = fixture("live/" + state + ".state");
  game.restore(std::as_bytes(std::span(bytes)));
  return game;
}

TEST_CASE("state that was saved in format version 1 goes on to the digest that it had then") {
  for (const std::string name : {"plain", "presets"}) {
    LiveSimulation game = restored(name, name);
    CHECK(game.simulation().next_tick() == Tick{40});
    while (game.simulation().status() == Status::kRunning) {
      game.step();
    }
    CHECK_THAT(fixture("live/" + name + ".log"),
               has(fmt::format("digest {:016x}", game.simulation().digest())));
  }
  CHECK_THROWS_WITH(restored("plain", "presets"), has("from another scenario"));
}

TEST_CASE("each line of state that version 1 printed is still printed, and still read") {
  const std::string then = fixture("state.jsonl");
  const std::string now = among_fixtures("projsim state scenarios/text.txtpb --tick 20").out;
  const auto entities_in = [](std::string_view lines) {
    std::vector<Entity> entities;
    while (!lines.empty()) {
      if (StateLine line = read_state_line(take_line(lines), "state", 1);
          std::holds_alternative<Entity>(line)) {
        entities.push_back(std::get<Entity>(std::move(line)));
      }
    }
    return entities;
  };
  REQUIRE(entities_in(then).size() > 3);
  CHECK((entities_in(then) == entities_in(now)));
}

/// What must stay of each field and each value of an enum, with its range if it has one.
using Promises = std::map<std::string, std::optional<rules::Range>>;

std::string bare_name(const auto& type) {
  return std::string(type.full_name()).substr(type.file()->package().size() + 1);
}

void gather_promises(const google::protobuf::Descriptor& type, std::set<std::string>& seen,
                     Promises& all) {
  if (!seen.insert(bare_name(type)).second) {
    return;
  }
  for (int i = 0; i < type.field_count(); ++i) {
    const Field& field = *type.field(i);
    std::string kind(field.type_name());
    if (const auto* inner = field.message_type()) {
      kind = bare_name(*inner);
      gather_promises(*inner, seen, all);
    } else if (const auto* values = field.enum_type()) {
      kind = bare_name(*values);
      for (int k = 0; k < values->value_count(); ++k) {
        all[fmt::format("{}.{} = {}", kind, std::string(values->value(k)->name()),
                        values->value(k)->number())];
      }
    }
    const auto* choice = field.real_containing_oneof();
    const FieldRule* rule = rules::rule_for(field);
    const bool is_range = rule != nullptr && rule->kind == FieldRule::Kind::kRange;
    all[fmt::format("{} = {} as {}: {} {}", bare_name(field), field.number(),
                    std::string(field.json_name()),
                    choice != nullptr      ? "oneof " + std::string(choice->name())
                    : field.is_repeated()  ? "repeated"
                    : field.has_presence() ? "optional"
                                           : "plain",
                    kind)] = is_range ? rules::range_of(*rule) : std::nullopt;
  }
}

TEST_CASE("the schema keeps each field that it has had, with a range no narrower") {
  Promises now;
  std::set<std::string> seen;
  gather_promises(*v1::Scenario::descriptor(), seen, now);
  gather_promises(*v1::Record::descriptor(), seen, now);

  const std::string promised = fixture("schema.txt");
  for (std::string_view lines = promised; !lines.empty();) {
    const std::string_view line = take_line(lines);
    const std::size_t low = line.find(" from ");
    const auto kept = now.extract(std::string(line.substr(0, low)));
    INFO("this is gone, or has changed: " << line);
    REQUIRE_FALSE(kept.empty());
    if (const std::optional<rules::Range>& range = kept.mapped()) {
      const std::size_t high = line.rfind(" to ");
      REQUIRE(low != std::string_view::npos);
      CHECK(range->holds(parse_double(line.substr(low + 6, high - low - 6)).value()));
      CHECK(range->holds(parse_double(line.substr(high + 4)).value()));
    }
  }

  std::string added;
  for (const auto& [promise, range] : now) {
    added += promise + (range ? fmt::format(" from {} to {}\n", range->low, range->high) : "\n");
  }
  INFO("add these to tests/fixtures/v1/schema.txt:\n" << added);
  CHECK(now.empty());
}

}  // namespace
}  // namespace projsim::test
