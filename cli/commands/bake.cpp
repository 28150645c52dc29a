// `projsim bake` writes a scenario, with its imports and its level, for the runtime library.
#include "cli/scenario_input.h"
#include "io/file/output.h"

namespace projsim {
namespace {

class Bake : public Subcommand {
 public:
  About about() const override {
    return {"bake", "Pack a scenario and its level into one binary file for a game to load",
            "projsim bake arena.txtpb -o arena.baked"};
  }

  void declare(Options& options) override { input_.declare(options); }

  ExitCode run() override {
    if (is_standard_stream(input_.output) && is_terminal(stdout)) {
      throw std::runtime_error("a baked scenario is binary, so write it to a file with -o");
    }
    write_file(input_.output,
               bake(for_a_game(input_.load({.with_inlined = true, .for_a_game = true}))));
    return ExitCode::kOk;
  }

 private:
  ScenarioInput input_;
};

}  // namespace

std::unique_ptr<Subcommand> make_bake() { return std::make_unique<Bake>(); }

}  // namespace projsim
