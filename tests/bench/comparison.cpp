#include "tests/bench/comparison.h"

#include <fmt/format.h>

#include "tests/bench/peers.h"
#include "tests/bench/scenarios.h"
#include "tests/bench/simulator.h"

namespace projsim::bench {
namespace {

/// Bullet's casts at convex shapes stop when they are about a centimetre away.
constexpr double kConvexTolerance = 0.02;
/// A shot that starts in a box ends at once in projsim, but among faces only at its far side.
constexpr double kTickTolerance = 0.005;

constexpr std::string_view kRow =
    "  {:<15}{:>7} {:>13}{:>7}{:>11}{:>9}{:>12}{:>9}{:>7}{:>11}{:>14}{:>12}\n";

struct Peer {
  std::string_view name;
  Trial trial;
  double tolerance = 0;
};

bool has_only_bullets(const Workload& work) {
  return std::all_of(work.shots.begin(), work.shots.end(),
                     [](const Shot& shot) { return shot.round == Round::kBullet; });
}

std::vector<Peer> peers_for(const Workload& work) {
  const auto bullet = [&](Solids solids) {
    return [&work, solids] { return run_bullet(work, solids); };
  };
  const auto embree = [&](Rays rays) { return [&work, rays] { return run_embree(work, rays); }; };
  std::vector<Peer> peers;
  if (!work.crates.empty()) {
    peers.push_back(
        {"Bullet, boxes", bullet(Solids::kBoxes), std::max(work.tolerance, kConvexTolerance)});
  }
  if (has_only_bullets(work)) {
    peers.push_back({"Bullet, meshes", bullet(Solids::kMeshes), work.tolerance});
    peers.push_back({"Embree, single", embree(Rays::kSingle), work.tolerance});
    peers.push_back({"Embree, 16", embree(Rays::kPackets), work.tolerance});
    peers.push_back({"Embree, stream", embree(Rays::kStream), work.tolerance});
    peers.push_back({"Embree, default",
                     [&work] { return run_embree(work, Rays::kPackets, EmbreeTree::kDefault); },
                     work.tolerance});
  }
  return peers;
}

bool agree(const Tally& theirs, const Tally& ours, double tolerance) {
  const auto within = [&](std::size_t Tally::*count, double share) {
    const auto wanted = static_cast<double>(ours.*count);
    return std::abs(static_cast<double>(theirs.*count) - wanted) <= share * wanted;
  };
  return within(&Tally::projectile_ticks, std::max(tolerance, kTickTolerance)) &&
         within(&Tally::impacts, tolerance) && within(&Tally::hits, tolerance) &&
         within(&Tally::ricochets, tolerance) && within(&Tally::penetrations, tolerance);
}

void print_row(std::string_view engine, const std::vector<Run>& runs, const std::vector<Run>& ours,
               std::string_view verdict) {
  const Figure time = figure_of(runs, &Run::nanoseconds);
  const Tally& tally = runs.front().tally;
  fmt::print(kRow, engine, fmt::format("{:.1f}", time.median),
             fmt::format("{:.0f} to {:.0f}", time.least, time.most),
             fmt::format("{:.2f}", median_ratio(runs, ours)),
             fmt::format("{:.1f}", figure_of(runs, &Run::set_up).median * 1e3),
             fmt::format("{:.3f}", figure_of(runs, &Run::total).median), tally.projectile_ticks,
             tally.impacts, tally.hits, tally.ricochets, tally.penetrations, verdict);
}

void print_ours(std::string_view title, const std::vector<Run>& ours) {
  fmt::print("\n{} (digest {:016x})\n", title, ours.front().digest);
  fmt::print(kRow, "", "ns", "range", "ratio", "set-up ms", "total s", "proj-ticks", "impacts",
             "hits", "ricochets", "penetrations", "within");
  print_row("projsim", ours, ours, "-");
}

/// Prints the least time that each stage takes, in further runs with the timers on.
void print_stages(const Scenario& scenario, int runs) {
  StageTimes least = profile_projsim(scenario);
  for (int run = 1; run < runs; ++run) {
    const StageTimes profile = profile_projsim(scenario);
    std::transform(least.begin(), least.end(), profile.begin(), least.begin(),
                   [](auto a, auto b) { return std::min(a, b); });
  }
  fmt::print("  stages, in ms:");
  for (std::size_t stage = 0; stage < least.size(); ++stage) {
    fmt::print(" {} {:.1f}", kStepStageNames[stage],
               std::chrono::duration<double, std::milli>(least[stage]).count());
  }
  fmt::print("\n");
}

}  // namespace

bool compare(std::string_view title, const Workload& work, int runs) {
  const Scenario scenario = scenario_of(work);
  const std::vector<Peer> peers = peers_for(work);
  std::vector<Trial> trials{[&] { return run_projsim(scenario); }};
  for (const Peer& peer : peers) {
    trials.push_back(peer.trial);
  }
  const std::vector<std::vector<Run>> results = alternate(trials, runs);
  const std::vector<Run>& ours = results.front();

  print_ours(title, ours);
  bool passed = true;
  for (std::size_t i = 0; i < peers.size(); ++i) {
    const std::vector<Run>& theirs = results[i + 1];
    const bool agrees = agree(theirs.front().tally, ours.front().tally, peers[i].tolerance);
    print_row(peers[i].name, theirs, ours,
              fmt::format("{} {:g}%", agrees ? "ok" : "FAIL", peers[i].tolerance * 100));
    passed = passed && agrees;
  }
  if (!has_only_bullets(work)) {
    fmt::print(kRow, "Embree", "-", "-", "-", "-", "-", "-", "-", "-", "-", "-", "-");
  }
  print_stages(scenario, runs);
  return passed;
}

void time_alone(std::string_view title, const Scenario& scenario, int runs) {
  print_ours(title, alternate({[&] { return run_projsim(scenario); }}, runs).front());
  print_stages(scenario, runs);
}

void print_legend(int runs) {
  fmt::print(
      "Medians of {}. ns: for each live projectile in each tick. ratio: the row's ns over "
      "projsim's,\nas the median of their turns. "
      "total: set-up and steps. within: how near a peer's counts must be to projsim's; for\n"
      "projectile-ticks, never less than {:g}%.\n",
      runs, kTickTolerance * 100);
}

}  // namespace projsim::bench
