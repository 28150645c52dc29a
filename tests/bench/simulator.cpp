#include "tests/bench/simulator.h"

#include <malloc.h>

#include <bit>

namespace {
thread_local std::size_t allocation_count = 0;
}  // namespace

// The library's own `operator delete` frees what this returns.
void* operator new(std::size_t size) {  // NOLINT(*-new-delete-overloads, cert-dcl54-cpp)
  ++allocation_count;
  void* memory = std::malloc(std::max<std::size_t>(size, 1));  // NOLINT(*-no-malloc)
  return memory != nullptr ? memory : throw std::bad_alloc();
}

namespace projsim::bench {
namespace {

template <class Kind>
std::size_t one_if(const Event& event) {
  return std::holds_alternative<Kind>(event.details) ? 1 : 0;
}

}  // namespace

std::size_t allocations_so_far() { return allocation_count; }

double heap_in_use() {
  const auto heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

void time_step(Simulation& simulation, Run& run) {
  run.tally.projectile_ticks += simulation.projectile_count();
  const Stopwatch watch;
  const TickReport report = simulation.step();
  run.steps += watch.seconds();
  for (const Event& event : report.events) {
    run.tally.impacts += one_if<events::Impact>(event);
    run.tally.hits += one_if<events::Hit>(event);
    run.tally.ricochets += one_if<events::Ricochet>(event);
    run.tally.penetrations += one_if<events::Penetrate>(event);
  }
}

StageTimes profile_projsim(const Scenario& scenario) {
  Simulation simulation(scenario);
  simulation.start_profile();
  while (simulation.status() == Status::kRunning) {
    simulation.step();
  }
  return simulation.profile().times;
}

Run run_projsim(const Scenario& scenario, const ParallelFor& threads) {
  const double heap_before = heap_in_use();
  Scenario copy = scenario;
  const Stopwatch watch;
  Simulation simulation(std::move(copy));
  Run run{.set_up = watch.seconds()};
  if (threads) {
    simulation.use_threads(threads);
  }
  for (std::uint64_t tick = 0; simulation.status() == Status::kRunning; ++tick) {
    time_step(simulation, run);
    if (std::popcount(tick) <= 1 || simulation.status() != Status::kRunning) {
      run.heap = std::max(run.heap, heap_in_use() - heap_before);
    }
  }
  const Stopwatch last_events;
  run.digest = simulation.digest();
  run.steps += last_events.seconds();
  return run;
}

}  // namespace projsim::bench
