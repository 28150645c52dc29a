// `projsim describe` prints each definition of a scenario with what it inherits, or the nodes of an
// OBJ or a glTF.
#include <fmt/format.h>
#include <projsim/queries.h>

#include "cli/lines.h"
#include "cli/scenario_input.h"
#include "io/assets/scene.h"
#include "io/file/output.h"
#include "io/file/text.h"

namespace projsim {
namespace {

class Describe : public Subcommand {
 public:
  About about() const override {
    return {"describe",
            "Print a scenario's definitions with their inherited values, or list a level file's "
            "contents",
            "projsim describe scenarios/weapons/bow.txtpb\n"
            "projsim describe scenarios/weapons/sword.txtpb sword shield\n"
            "projsim describe scenarios/levels/outpost.glb"};
  }

  void declare(Options& options) override {
    input_.declare(options);
    options.optional({"NAME", "Print only the definitions with these names (default: all)"},
                     names_);
  }

  ExitCode run() override {
    refuse_to_overwrite({input_.path}, input_.output);
    // A binary scenario may be named .bin too.
    const std::vector<Description> descriptions =
        is_geometry_file(input_.path) && extension_of(input_.path) != ".bin"
            ? describe_scene_file(input_.path)
            : input_.load({.with_fingerprints = false, .with_descriptions = true}).descriptions;
    Output output(input_.output);
    std::vector<std::string> known;
    for (const auto& [kind, name, base, lines] : descriptions) {
      known.push_back(name);
      if (names_.empty() || has(names_, name)) {
        output.buffer() += fmt::format("{}{} {}{}{}\n{}", output.buffer().empty() ? "" : "\n", kind,
                                       printable(name), base.empty() ? "" : ", from ",
                                       printable(base), plain_text(indented(lines_of(lines))));
      }
    }
    for (const std::string& name : names_) {
      if (!has(known, name)) {
        throw FileError({.file = input_.name(),
                         .message = "the file defines no " + quote(name),
                         .hint = suggest(name, known)});
      }
    }
    output.commit();
    return ExitCode::kOk;
  }

 private:
  ScenarioInput input_;
  std::vector<std::string> names_;
};

}  // namespace

std::unique_ptr<Subcommand> make_describe() { return std::make_unique<Describe>(); }

}  // namespace projsim
