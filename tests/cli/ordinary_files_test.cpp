// Files as people really save them.
#include <fmt/format.h>

#include "tests/support/catch.h"
#include "tests/support/project.h"

namespace projsim::test {
namespace {

/// `text` is ASCII.
std::map<std::string, std::string> savings_of(const std::string& text) {
  std::string windows;
  std::string mac;
  for (const char c : text) {
    windows += c == '\n' ? "\r\n" : std::string(1, c);
    mac += c == '\n' ? '\r' : c;
  }
  std::string little = "\xff\xfe";
  std::string big = "\xfe\xff";
  for (const char c : windows) {
    little += {c, '\0'};
    big += {'\0', c};
  }
  return {{"a byte-order mark", "\xef\xbb\xbf" + text},
          {"CRLF", windows},
          {"CR", mac},
          {"PowerShell", little},
          {"big-endian UTF-16", big},
          {"no last line end", text.substr(0, text.size() - 1)},
          {"empty lines at the end", text + "\n \n"}};
}

const std::string kPane = "# a pane\nv -1 -1 5.5\nv 1 -1 5.5\nv 1 1 5.5\nv -1 1 5.5\nf 1 2 3 4\n";

std::string shot_at(const std::string& mesh) {
  return "# One shot.\nworld { solids { name: 'pane' shape { mesh { file: '" + mesh + R"(' } } } }
projectiles { name: "ball" speed: 30.5 }
launchers { name: "gun" projectile: "ball" }
timeline { fire { launcher: "gun" } }
)";
}

TEST_CASE("each kind of text file reads the same, however it was saved") {
  const Workspace here;
  here.write("pane.obj", kPane);
  here.write("a.txtpb", shot_at("pane.obj"));
  here.write("b.txtpb", "imports: 'a.txtpb' timeline { fire { launcher: 'gun' } }");
  here.run(
      "projsim convert a.txtpb a.json; projsim run a.txtpb -o a.log; projsim trace a.txtpb -o "
      "a.csv");
  for (const auto& [file, command] :
       std::vector<std::pair<std::string, std::string>>{{"a.txtpb", "run a.txtpb"},
                                                        {"a.txtpb", "run - <a.txtpb"},
                                                        {"a.txtpb", "run b.txtpb"},
                                                        {"a.json", "run a.json"},
                                                        {"pane.obj", "run a.txtpb"},
                                                        {"a.log", "run a.txtpb --golden a.log"},
                                                        {"a.csv", "compare a.txtpb a.csv"}}) {
    const std::string clean = here.read(file);
    const Outcome expected = here.run("projsim " + command);
    REQUIRE(expected.code == 0);
    for (const auto& [how, bytes] : savings_of(clean)) {
      CAPTURE(file, command, how);
      here.write(file, bytes);
      const Outcome outcome = here.run("projsim " + command);
      CHECK(outcome.code == 0);
      CHECK(outcome.out == expected.out);
    }
    here.write(file, clean);
  }
}

TEST_CASE("a scenario is found and read under each usual name, and under a wrong one") {
  const Project here;
  const std::string golden = here.read("golden/duel.log");
  for (const auto& [name, format] :
       std::map<std::string, std::string>{{"a.TXTPB", "txtpb"},
                                          {"b.textproto", "txtpb"},
                                          {"c.pbtxt", "txtpb"},
                                          {"cc.textpb", "txtpb"},
                                          {"ccc.prototxt", "txtpb"},
                                          {"d.binpb", "pb"},
                                          {"e.PB", "pb"},
                                          {"f.Json", "json"},
                                          {"g.pb", "txtpb"},
                                          {"h.txtpb", "pb"},
                                          {"i.pb", "json"},
                                          {"mes niveaux/été 関.txtpb", "txtpb"}}) {
    here.write("scenarios/" + name,
               here.run("projsim convert scenarios/duel.txtpb - --to " + format).out);
    here.write("golden/" + name.substr(0, name.find('.')) + ".log", golden);
  }
  CHECK(here.run("projsim check").out == "13 passed, 0 failed\n");
}

TEST_CASE(
    "a path in a scenario may have backslashes, spaces, any letters, and capitals in its "
    "extension") {
  const Workspace here;
  here.write("pane.obj", kPane);
  here.write("a.txtpb", shot_at("pane.obj"));
  here.write("my art/vitré.OBJ", kPane);
  here.write("my lib/größe.txtpb", shot_at(R"(..\\my art\\vitré.OBJ)"));
  here.write("b.txtpb", R"(imports: "my lib\\größe.txtpb" timeline { fire { launcher: "gun" } })");
  CHECK(here.run("projsim run b.txtpb").out == here.run("projsim run a.txtpb").out);

  // A single one starts an escape, which the format may or may not know.
  for (const std::string path : {R"(lib\guns.txtpb)", R"(lib\rifles.txtpb)"}) {
    here.write("b.txtpb", "imports: '" + path + "'");
    CHECK_THAT(here.run("projsim run b.txtpb").err, has("a backslash starts an escape"));
  }
}

TEST_CASE("the locale changes nothing") {
  const Project here;
  here.run(
      "mkdir locales; localedef -i de_DE -f UTF-8 locales/de_DE.UTF-8; localedef -i tr_TR -f "
      "ISO-8859-9 locales/tr_TR");
  here.write("pane.obj", kPane);
  here.write("I.TXTPB", shot_at("pane.obj"));
  here.change("speed: 48", "speed: 1048.5");
  const std::string commands =
      "projsim run I.TXTPB; projsim convert I.TXTPB - --to json | projsim convert - - --to txtpb; "
      "projsim check; "
      "projsim trace I.TXTPB | projsim compare I.TXTPB - --tolerance 0.5; projsim describe "
      "I.TXTPB; "
      "projsim sweep I.TXTPB --set projectiles.ball.speed=1000.5:1001:0.25; projsim view I.TXTPB "
      "-o a.svg; cat a.svg";
  const Outcome plain = here.run(commands);
  for (const std::string locale : {"de_DE.UTF-8", "tr_TR"}) {
    const std::string setting = "export LOCPATH=$PWD/locales LC_ALL=" + locale + "; ";
    REQUIRE(here.run(setting + "locale decimal_point").out == ",\n");
    const Outcome local = here.run(setting + commands);
    CHECK(local.out == plain.out);
    CHECK(local.err == plain.err);
  }
}

}  // namespace
}  // namespace projsim::test
