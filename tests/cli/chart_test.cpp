#include <fmt/format.h>

#include <cmath>
#include <regex>
#include <set>
#include <sstream>

#include "cli/chart/charts.h"
#include "tests/support/catch.h"
#include "tests/support/workspace.h"

namespace projsim::test {
namespace {

/// Reads a chart back with xmllint, as a reader would: by its axes' labels and its lines' colours.
class SvgReader {
 public:
  static constexpr std::string_view kFirstColour = "#0072b2";

  SvgReader(const ChartTable& table, const std::vector<std::string>& charts) {
    // Without its namespace, a path can name an element plainly.
    const std::string svg = chart_svg(table, charts);
    here_.write("whole.svg", svg);
    here_.write("a.svg", std::regex_replace(svg, std::regex(R"( xmlns="[^"]*")"), ""));
    const Outcome linted = here_.run("xmllint --noout whole.svg");
    REQUIRE(linted.err.empty());
    REQUIRE(linted.code == 0);
  }

  std::string text(const std::string& path) const {
    const std::string query = sh_quoted("string(" + path + ")");
    const std::string out = here_.run("xmllint --xpath " + query + " a.svg").out;
    return out.substr(0, out.size() - 1);
  }

  int count(const std::string& path) const { return std::stoi(text("count(" + path + ")")); }
  int count_text(const std::string& words) const { return count("//text[.='" + words + "']"); }

  std::vector<double> numbers(const std::string& path) const {
    std::istringstream words(std::regex_replace(text(path), std::regex("[^-0-9.]"), " "));
    return {std::istream_iterator<double>(words), {}};
  }

  /// The value at a pixel of the first plot, from the places of the labels 0 and `label`.
  double x_value(double pixel, double label) const { return along("middle", 0, pixel, label); }
  double y_value(double pixel, double label) const { return along("end", 1, pixel, label); }

  static std::string first_line() {
    return fmt::format("/svg//svg//path[@stroke='{}'][@stroke-width='2']/@d", kFirstColour);
  }

 private:
  double along(std::string_view anchor, std::size_t axis, double pixel, double label) const {
    const auto place = [&](double value) {
      return numbers(
                 fmt::format("/svg//svg/text[@text-anchor='{}'][.='{}']/@transform", anchor, value))
          .at(axis);
    };
    return label * (pixel - place(0)) / (place(label) - place(0));
  }

  Workspace here_;
};

ChartTable kill_times(std::vector<std::vector<std::string>> rows) {
  return {.title = "duel",
          .axis_count = 2,
          .header = {"launchers.gun.extends", "world.actors.foe.position.z", "kill_rate",
                     "time_to_kill_p10", "time_to_kill_p50", "time_to_kill_p90"},
          .rows = std::move(rows)};
}

/// Each of `weapons` kills in one second at each of `ranges`.
ChartTable equal_weapons(int weapons, int ranges) {
  ChartTable table = kill_times({});
  for (int i = 0; i < weapons * ranges; ++i) {
    table.rows.push_back(
        {fmt::format("gun{}", i / ranges), std::to_string(i % ranges), "1", "1", "1", "1"});
  }
  return table;
}

std::string chart_refusal(const ChartTable& table, const std::vector<std::string>& charts) {
  try {
    chart_svg(table, charts);
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return {};
}

TEST_CASE("a chart's line and band are where the numbers say, in the order of the x axis") {
  const SvgReader svg(kill_times({{"rifle", "100", "1", "1.5", "1.75", "2"},
                                  {"rifle", "0", "1", "0.2", "0.3", "0.5"},
                                  {"rifle", "25", "1", "0.4", "0.65", "0.9"}}),
                      {"time_to_kill"});
  const auto check_path = [&](const std::string& path, const std::vector<double>& expected) {
    const std::vector<double> pixels = svg.numbers(path);
    REQUIRE(pixels.size() == expected.size());
    for (std::size_t i = 0; i < pixels.size(); i += 2) {
      CHECK(std::abs(svg.x_value(pixels[i], 100) - expected[i]) < 0.1);
      CHECK(std::abs(svg.y_value(pixels[i + 1], 2) - expected[i + 1]) < 0.002);
    }
  };
  check_path(SvgReader::first_line(), {0, 0.3, 25, 0.65, 100, 1.75});
  check_path("//path[@fill-opacity='0.16']/@d",
             {0, 0.5, 25, 0.9, 100, 2, 100, 1.5, 25, 0.4, 0, 0.2});
}

TEST_CASE("a chart draws no line across a missing time to kill, and marks runs that do not kill") {
  const SvgReader svg(kill_times({{"bow", "0", "1", "1", "1", "1"},
                                  {"bow", "10", "1", "1", "1", "1"},
                                  {"bow", "20", "0", "", "", ""},
                                  {"bow", "30", "0.3", "1", "", ""},
                                  {"bow", "40", "0.999", "1", "2", "2"},
                                  {"bow", "50", "0.6", "1", "2", ""}}),
                      {"time_to_kill"});
  CHECK(std::regex_replace(svg.text(SvgReader::first_line()), std::regex("[^A-Z]"), "") == "MLML");
  CHECK(std::abs(svg.x_value(svg.numbers(SvgReader::first_line()).at(4), 50) - 40) < 0.1);
  for (const auto& [words, range] : {std::pair{"no kill", 20}, {"30%", 30}, {">99%", 40}}) {
    const double x = svg.numbers(fmt::format("//text[.='{}']/@transform", words)).at(0);
    CHECK(std::abs(svg.x_value(x, 50) - range) < 0.1);
  }
  CHECK(svg.count(fmt::format("//path[@fill='#fff'][@stroke='{}']", SvgReader::kFirstColour)) == 2);
}

TEST_CASE("lines that coincide have markers in different places, and names that do not overlap") {
  const SvgReader svg(equal_weapons(8, 3), {"time_to_kill"});
  std::set<std::string> shapes;
  double last_x = 0;
  double last_y = -100;
  for (int i = 0; i < 8; ++i) {
    const std::string marker =
        fmt::format("//path[@ecmeta_series_index={}][@ecmeta_data_index=1]", i);
    shapes.insert(svg.text(marker + "/@d"));
    const double x = svg.numbers(marker + "/@transform").at(4);
    const double y = svg.numbers(fmt::format("/svg//svg/text[.='gun{}']/@transform", i)).at(1);
    CHECK(x - last_x > 8);
    CHECK(y - last_y > 12);
    last_x = x;
    last_y = y;
  }
  CHECK(shapes.size() == 8);
}

TEST_CASE("one very slow kill adds a close-up of the others") {
  ChartTable table = equal_weapons(3, 3);
  CHECK(SvgReader(table, {"time_to_kill"}).count("/svg//svg") == 1);
  table.rows.back() = {"gun2", "2", "1", "20", "20", "20"};
  const SvgReader svg(table, {"time_to_kill"});
  CHECK(svg.text("((/svg//svg)[1]/text[@text-anchor='end'])[last()]") == "20");
  CHECK(svg.text("((/svg//svg)[2]/text[@text-anchor='end'])[last()]") == "1.2");
}

TEST_CASE("a sweep with no numeric axis is drawn as bars") {
  const SvgReader svg(kill_times({{"rifle", "30", "1", "0.75", "0.75", "0.75"},
                                  {"smg", "30", "1", "2", "2", "2"},
                                  {"bow", "30", "0", "", "", ""}}),
                      {"time_to_kill"});
  const std::vector<double> bar = svg.numbers("//path[@ecmeta_data_index=0]/@d");
  CHECK(std::abs(svg.x_value(bar.at(0) + bar.at(2), 2) - 0.75) < 0.005);
  CHECK(svg.count_text("no kill") == 1);
  CHECK(svg.count_text("foe position z = 30") == 1);
  CHECK(SvgReader({"one run", 0, {"hit_rate"}, {{"0.25"}}}, {}).count_text("25%") == 1);
}

TEST_CASE("the last numeric axis is a chart's x axis, and the standard charts need data") {
  const SvgReader svg(
      {"duel",
       3,
       {"launchers.gun.spread.cone", "range", "gun", "hit_rate", "damage_per_shot", "drop"},
       {{"1", "0", "smg", "", "30", "0.25"},
        {"1", "50", "smg", "", "22.5", "1.5"},
        {"2", "0", "bow", "", "80", "0"},
        {"2", "50", "bow", "", "", ""}}},
      {});
  CHECK(svg.count("/svg//svg") == 2);
  CHECK(svg.count_text("Damage per shot") == 2);
  CHECK(svg.count("/svg//svg/text[.='range']") == 2);
  CHECK(svg.text("normalize-space((//g[@class='card'])[1])") ==
        "gun spread cone = 1 range Drop Damage per shot 0 0.25 30.0 50 1.50 22.5");
}

/// Three weapons, by two parts, two armours and two ranges. The slowest kill takes 4 s, and it is
/// in the last panel.
ChartTable armoured_duel() {
  ChartTable table{"duel",
                   4,
                   {"launchers.gun.aim.part", "launchers.gun.extends", "world.actors.foe.armour",
                    "world.actors.foe.position.z", "time_to_kill_p50"}};
  for (int i = 0; i < 24; ++i) {
    const int part = i / 12;
    const int armour = i / 2 % 2;
    table.rows.push_back({part == 0 ? "head" : "chest", fmt::format("gun{}", i / 4 % 3),
                          std::to_string(50 * armour), std::to_string(10 * (i % 2)),
                          std::to_string(1 + 2 * part + armour)});
  }
  return table;
}

TEST_CASE("a chart's lines are the axis with the most values, and the others make panels") {
  const SvgReader svg(armoured_duel(), {"time_to_kill"});
  REQUIRE(svg.count("/svg//svg") == 4);
  int seconds = 0;
  for (const std::string title :
       {"gun aim part = head, foe armour = 0", "gun aim part = head, foe armour = 50",
        "gun aim part = chest, foe armour = 0", "gun aim part = chest, foe armour = 50"}) {
    const std::string panel = fmt::format("(//text[.='{}']/following::svg)[1]", title);
    CHECK(svg.count(panel + "//path[@stroke-width='2']") == 3);
    CHECK(svg.count(panel + "/text[.='gun2']") == 1);
    CHECK(svg.count(panel + "/text[.='foe position z']") == 1);
    // Every panel has the first colour, and is read here by the first panel's scale.
    const std::vector<double> line = svg.numbers(fmt::format(
        "{}//path[@stroke='{}'][@stroke-width='2']/@d", panel, SvgReader::kFirstColour));
    CHECK(std::abs(svg.y_value(line.at(1), 4) - ++seconds) < 0.01);
  }
}

TEST_CASE("a chart's panels of bars share one scale") {
  ChartTable table = armoured_duel();
  std::erase_if(table.rows, [](const auto& row) { return row[2] != "0" || row[3] != "0"; });
  const SvgReader svg(table, {"time_to_kill"});
  const auto length = [&](int panel) {
    return svg.numbers(fmt::format("(/svg//svg)[{}]//path[@ecmeta_data_index=0]/@d", panel)).at(2);
  };
  CHECK(std::abs(length(2) / length(1) - 3) < 0.01);
}

TEST_CASE("a chart of a time to kill says when its clock starts") {
  const ChartTable table{"grenade",
                         1,
                         {"range", "time_to_kill_p50", "kill_time_p50"},
                         {{"0", "0", "2.7"}, {"10", "0", "3"}}};
  const SvgReader standard(table, {});
  CHECK(standard.count_text("Time to kill from the first hit (median, in seconds)") == 1);
  CHECK(standard.count_text("Time to kill from the start of the fight (median, in seconds)") == 1);
  const SvgReader svg(table, {"kill_time"});
  CHECK(std::abs(svg.y_value(svg.numbers(SvgReader::first_line()).at(1), 3) - 2.7) < 0.01);
}

TEST_CASE("the damage chart and the range card count a whole shot, and not one pellet") {
  const SvgReader svg({"shotgun", 0, {"damage_per_hit", "damage_per_shot"}, {{"12", "96"}}}, {});
  CHECK(svg.count_text("96") == 2);
  CHECK(svg.count_text("12") == 0);
}

TEST_CASE("a chart says how many runs each point has, and warns of a single run") {
  const auto note = [](const std::string& runs) {
    const ChartTable table{
        "duel", 1, {"range", "runs", "hit_rate"}, {{"0", runs, "1"}, {"9", runs, "0"}}};
    return SvgReader(table, {}).text("//text[starts-with(., 'Each point')]");
  };
  CHECK(note("200") == "Each point is from 200 runs.");
  CHECK(note("1") ==
        "Each point is from 1 run. One run shows luck as if it were a trend. Add --seeds 100 to "
        "average it out.");
}

TEST_CASE("two fields that would have the same label in a chart keep their paths") {
  const SvgReader svg({"duel",
                       3,
                       {"launchers.a.speed", "projectiles.a.speed", "tick_rate", "hit_rate"},
                       {{"1", "2", "60", "1"}}},
                      {});
  CHECK(svg.count_text("launchers.a.speed = 1, projectiles.a.speed = 2, tick rate = 60") == 1);
}

TEST_CASE("a sweep with too many lines or panels for a chart is refused before it runs") {
  const Workspace here;
  here.write("a.txtpb", R"(projectiles { name: "p" speed: 1 }
    launchers { name: "gun" projectile: "p" } timeline { fire { launcher: "gun" } })");
  const auto refusal = [&](int speeds, int lifetimes) {
    // These runs would take many minutes.
    const Outcome outcome = here.run(
        fmt::format("projsim sweep a.txtpb --set projectiles.p.speed=1:{}:1 --set "
                    "projectiles.p.lifetime=1:{}:1 --set tick_rate=30,60 --seeds 200000 -o a.svg",
                    speeds, lifetimes));
    CHECK(outcome.code == 2);
    return outcome.err;
  };
  CHECK(refusal(65, 2).find("would have 65 lines") != std::string::npos);
  CHECK(refusal(40, 33).find("33 panels, but it shows at most 32\n  sweep fewer values of "
                             "projectiles.p.lifetime,") != std::string::npos);
  CHECK(refusal(40, 13).find("520 lines in all its panels") != std::string::npos);
}

TEST_CASE("names in a chart stay text") {
  ChartTable table = kill_times({});
  const std::vector<std::string> names = {"<script>", "]]>&amp;\"", "{a|b}{c}", "__proto__",
                                          "弓🏹"};
  for (const std::string& name : names) {
    table.rows.push_back({name, "0", "1", "1", "1", "1"});
    table.rows.push_back({name, "9", "0.5", "1", "2", ""});
  }
  table.rows.push_back({"\x01\xff\xef\xbf\xbf\n", "0", "1", "1", "1", "1"});
  table.title = "</title><script>";
  table.header[1] = "<a href='x'>";
  const SvgReader svg(table, {});
  CHECK(svg.count("//script | //a") == 0);
  CHECK(svg.text("//title") == table.title);
  for (const std::string& name : names) {
    CAPTURE(name);
    CHECK(svg.count_text(name) == 4);  // The legend, the line, the strip of kills and the card.
  }
}

TEST_CASE("a chart that cannot be drawn is refused with the reason") {
  CHECK(
      chart_refusal(equal_weapons(1, 2), {"time_to_kil"}) ==
      "--chart \"time_to_kil\" is neither a chart nor a column\n  did you mean \"time_to_kill\"?");
  CHECK(chart_refusal(equal_weapons(1, 2), {"pie"}).ends_with("range_card, or any column"));
  CHECK(chart_refusal(equal_weapons(1, 2), {"launchers.gun.extends"})
            .ends_with("\"gun0\" is not a number"));
  CHECK(chart_refusal(equal_weapons(65, 2), {}).starts_with("the chart would have 65 lines"));
  CHECK(chart_refusal(equal_weapons(1, 5001), {}).starts_with("the sweep has 5001 combinations"));
  CHECK_NOTHROW(check_chart_names({"range_card", "damage", "hit.health"}, {"hit.health"}));
}

}  // namespace
}  // namespace projsim::test
