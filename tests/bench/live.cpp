#include "tests/bench/live.h"

#include <fmt/format.h>
#include <projsim/live.h>

#include <cmath>
#include <vector>

#include "tests/bench/timing.h"

namespace projsim::bench {
namespace {

constexpr int kPlayers = 64;
constexpr int kLiveTicks = 600;

std::string match_with(int history) {
  std::string text = fmt::format(
      R"(world {{ history: {} solids {{ name: "ground" shape {{ plane {{}} }} }} )", history);
  for (int i = 0; i < kPlayers; ++i) {
    text += fmt::format(
        R"(actors {{ name: "p{}" shape {{ capsule {{ radius: 0.4 height: 1.8 }} }} }} )", i);
  }
  text += R"(} projectiles { name: "bullet" speed: 100 lifetime: 1 } )";
  for (int i = 0; i < kPlayers; ++i) {
    text += fmt::format(R"(launchers {{ name: "p{0}" owner: "p{0}" projectile: "bullet" }} )", i);
  }
  return text;
}

/// Each player walks in a ring and turns, and fires five times a second.
void play_tick(LiveSimulation& game, int tick) {
  for (int i = 0; i < kPlayers; ++i) {
    const std::string name = fmt::format("p{}", i);
    const double angle = i + tick * 0.002;
    game.set_pose(name, {.position = {{40 * std::cos(angle), 1, 40 * std::sin(angle)}},
                         .rotation = {{0, tick + 40.0 * i, 0}}});
    if ((tick + i) % 12 == 0) {
      game.fire(name);
    }
  }
  game.step();
}

double milliseconds_each(const std::vector<Run>& runs) {
  return figure_of(runs, &Run::steps).median * 1e3 / kLiveTicks;
}

}  // namespace

void skeletons(int runs) {
  constexpr int kBones = 15;
  std::string text = R"(world { history: 0.2 solids { name: "ground" shape { plane {} } } )";
  std::vector<std::string> bones;
  for (int i = 0; i < kPlayers * kBones; ++i) {
    bones.push_back(fmt::format("p{}.{}", i / kBones, i % kBones));
    text +=
        fmt::format(R"(actors {{ name: "{}" shape {{ capsule {{ radius: 0.1 height: 0.5 }} }} }} )",
                    bones.back());
  }
  text += R"(} projectiles { name: "bullet" speed: 100 lifetime: 1 } )";
  for (int i = 0; i < kPlayers; ++i) {
    // Each fires across the ring, at the players on its far side.
    text += fmt::format(
        R"(launchers {{ name: "p{}" projectile: "bullet" position {{ x: {} y: 1 z: {} }} direction {{ x: {} z: {} }} spread {{ cone: 1 }} }} )",
        i, 18 * std::cos(i), 18 * std::sin(i), -std::cos(i), -std::sin(i));
  }
  const auto play = [&] {
    auto game = LiveSimulation::from_bytes(text);
    Run run;
    const Stopwatch watch;
    for (int tick = 0; tick < kLiveTicks; ++tick) {
      for (int i = 0; i < kPlayers * kBones; ++i) {
        const int player = i / kBones;
        const double angle = player + tick * 0.002;
        game.set_pose(
            bones[static_cast<std::size_t>(i)],
            {.position = {{20 * std::cos(angle), 0.3 + 0.1 * (i % kBones), 20 * std::sin(angle)}},
             .rotation = {{40 * std::sin(0.2 * tick + i), tick + 40.0 * player, 0}}});
        if (i % kBones == 0 && (tick + player) % 12 == 0) {
          game.fire(fmt::format("p{}", player));
        }
      }
      for (const Event& event : game.step().events) {
        run.tally.hits += std::holds_alternative<events::Hit>(event.details) ? 1U : 0U;
      }
    }
    run.steps = watch.seconds();
    return run;
  };
  const std::vector<Run> results = alternate({play}, runs).front();
  fmt::print(
      "\nskeletons: {} of {} turning bones, each posed in each tick, under fire\n  a tick {:.2f} "
      "ms, with its commands; {} hits\n",
      kPlayers, kBones, milliseconds_each(results), results.front().tally.hits);
}

void live_game(int runs) {
  fmt::print(
      "\nlive: {} players, each posed in each tick and firing five times a second, with a "
      "recording\n",
      kPlayers);
  for (const int history : {0, 1}) {
    std::vector<Run> ticks;
    std::vector<Run> saves;
    std::vector<Run> restores;
    std::vector<std::byte> saved;
    std::size_t recorded = 0;
    for (int run = 0; run < runs; ++run) {
      auto game = LiveSimulation::from_bytes(match_with(history));
      game.record();
      const auto time = [](const auto& act) {
        const Stopwatch watch;
        for (int tick = 0; tick < kLiveTicks; ++tick) {
          act(tick);
        }
        return Run{.steps = watch.seconds()};
      };
      ticks.push_back(time([&](int tick) { play_tick(game, tick); }));
      saves.push_back(time([&](int /*tick*/) { saved = game.simulation().save(); }));
      restores.push_back(time([&](int /*tick*/) { game.restore(saved); }));
      recorded = game.recording().size();
    }
    fmt::print(
        "  history {}: a tick {:.2f} ms, a save {:.2f} ms and {} KiB, a restore {:.2f} ms; {} "
        "bytes recorded a tick\n",
        history, milliseconds_each(ticks), milliseconds_each(saves), saved.size() / 1024,
        milliseconds_each(restores), recorded / kLiveTicks);
  }
}

}  // namespace projsim::bench
