// `projsim presets` lists the built-in libraries, or prints one.
#include "io/scenario/presets.h"

#include <fmt/format.h>

#include "cli/console.h"
#include "io/message/document.h"

namespace projsim {
namespace {

class Presets : public Subcommand {
 public:
  About about() const override {
    return {"presets",
            "List the built-in libraries that a scenario can import, or print one of them",
            "projsim presets\n"
            "projsim presets hindsight"};
  }

  void declare(Options& options) override {
    options.optional({"NAME", "The built-in library to print (default: list them all)"}, name_);
  }

  ExitCode run() override {
    if (name_.empty()) {
      for (const Preset& preset : all_presets()) {
        const Document document(path_from_text(preset.name), std::string(preset.text));
        print(fmt::format("{:<30} {}\n", preset.name, document.scenario().description()));
      }
      return ExitCode::kOk;
    }
    const std::string name =
        name_.starts_with(kBuiltinPrefix) ? name_ : std::string(kBuiltinPrefix) + name_;
    const Preset* preset = find_preset(name);
    if (preset == nullptr) {
      throw std::runtime_error(
          fmt::format("unknown built-in library {}\n  {}", quote(name_), suggest_preset(name)));
    }
    print(preset->text);
    return ExitCode::kOk;
  }

 private:
  std::string name_;
};

}  // namespace

std::unique_ptr<Subcommand> make_presets() { return std::make_unique<Presets>(); }

}  // namespace projsim
