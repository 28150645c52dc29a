// `projsim state` prints the state at one tick, or every tick's hashes.
#include "cli/lockstep/playback.h"
#include "cli/option_values.h"
#include "cli/scenario_input.h"
#include "cli/system/threads.h"
#include "io/log/state_lines.h"

namespace projsim {
namespace {

void write_hashes(Output& output, LocalRun& run) {
  write_state_line(output, run.header());
  for (TickHashes previous; run.next_tick();) {
    TickHashes hashes = run.advance();
    if (hashes.changed_since(previous)) {
      write_state_line(output, hashes);
    }
    previous = std::move(hashes);
  }
  write_state_line(output, LastLine{run.end()});
}

class PrintState : public Subcommand {
 public:
  About about() const override {
    return {"state",
            "Print a run's full state at one tick, or its checksums tick by tick, as JSON lines",
            "projsim state level.txtpb --tick 212\n"
            "projsim state level.txtpb --hashes"};
  }

  void declare(Options& options) override {
    input_.declare(options);
    options.optional({"--tick", "Print the events of tick N, and the state after that tick", "N"},
                     tick_);
    options.flag({"--hashes", "Print the checksums of each tick in which something changes"},
                 hashes_);
    options.exclusive("--tick", "--hashes");
    declare_threads(options, threads_);
  }

  ExitCode run() override {
    if (tick_.empty() && !hashes_) {
      throw std::runtime_error("state takes --tick N or --hashes\n  see projsim state --help");
    }
    const Tick tick = hashes_ ? Tick{} : tick_option("--tick", tick_);
    const std::size_t threads = threads_option(threads_);
    LocalRun run(input_.load({}), input_.name());
    run.simulation().use_threads(thread_pool(threads));
    Output output(input_.output);
    if (hashes_) {
      write_hashes(output, run);
    } else {
      run.write_state_at(tick, output);
    }
    output.commit();
    return ExitCode::kOk;
  }

 private:
  ScenarioInput input_;
  std::string tick_;
  std::string threads_;
  bool hashes_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> make_state() { return std::make_unique<PrintState>(); }

}  // namespace projsim
