// Plays one scenario for projsim. Put your own game in place of the archer and the knight, or make
// the same calls from your game mode's Tick.
#include "CoreMinimal.h"
#include "HAL/IConsoleManager.h"
#include "Modules/ModuleManager.h"
#include "ProjsimTrace.h"

IMPLEMENT_MODULE(FDefaultModuleImpl, Projsim)

static void PlayScenario() {
  constexpr double kSpeed = 0.5;  // In metres per tick.
  constexpr int kDamage = 40;

  ProjsimTrace::Scenario scenario;  // Seed your random numbers with its Seed.
  ProjsimTrace::Trace trace;
  const double range = std::atof(scenario.Params["range"].c_str());
  std::map<std::string, FVector> arrows;
  int hp = 100;

  for (int tick = 0; tick < 120; ++tick) {
    trace.Tick(tick);
    for (ProjsimTrace::Row& row : scenario.Inputs[tick]) {
      const bool fire = row["fire"] == "true";
      trace.Input(row["input"], {{"fire", fire}});
      if (fire) arrows.emplace("arrow" + std::to_string(tick), FVector(0, 1, 0));
    }
    for (auto [name, pos] : std::exchange(arrows, {})) {
      pos.Z += kSpeed;
      trace.State(name, {{"pos", pos}});
      if (pos.Z < range) {
        arrows.emplace(name, pos);
        continue;
      }
      hp -= kDamage;
      trace.Event("hit", name, {{"target", "knight"}, {"damage", kDamage}});
      if (hp <= 0) trace.Event("kill", name, {{"target", "knight"}});
    }
    trace.State("knight", {{"pos", FVector(0, 1, range)}, {"hp", hp}});
  }
  trace.Close();
  FPlatformMisc::RequestExit(false);
}

static FAutoConsoleCommand PlayCommand(TEXT("Projsim.Play"), TEXT("Plays a scenario, and quits."),
                                       FConsoleCommandDelegate::CreateStatic(&PlayScenario));
