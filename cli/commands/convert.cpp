#include "cli/scenario_input.h"
#include "proto/io/output.h"
#include "proto/read/document.h"
#include "proto/read/file_references.h"

namespace projsim {
namespace {

/// Paths are relative to the file that they are in, so they must change when it moves.
void rebase_paths(v1::Scenario& scenario, const Path& from, const Path& to) {
  const Path old_folder = identity_of(from.parent_path() / ".");
  const Path new_folder = identity_of(to.parent_path() / ".");
  if (old_folder == new_folder) {
    return;
  }
  for_each_path(scenario, [&](std::string& written) {
    if (written_path(written).is_relative()) {
      const Path target = old_folder / written_path(written);
      const Path folder = identity_of(target.parent_path()).lexically_proximate(new_folder);
      written = to_string((folder / target.filename()).lexically_normal());
    }
  });
}

class Convert : public Subcommand {
 public:
  About about() const override {
    return {"convert", "Convert a scenario between .txtpb, .json and .pb",
            "projsim convert level.txtpb level.pb\n"
            "projsim convert level.pb - --to json"};
  }

  void declare(Options& options) override {
    options.required({"IN", "A scenario, or - for standard input"}, input_);
    options.required({"OUT", "The file to write, whose extension gives its format; or -"}, output_);
    options.choice({"--to", "The format to write, whatever the extension"}, format_,
                   {"txtpb", "json", "pb"});
  }

  ExitCode run() override {
    const std::optional<Format> format =
        format_named_by(format_.empty() ? output_ : "out." + format_);
    if (!format) {
      throw FileError({.file = output_,
                       .message = "its name does not say what format to write",
                       .hint = "end it in .txtpb, .json or .pb, or give --to"});
    }
    refuse_to_overwrite(input_, output_);
    Document document(input_, read_file(input_));
    if (!document.problems().empty()) {
      throw FileError(document.problems());
    }
    if (!is_standard_stream(input_) && !is_standard_stream(output_)) {
      rebase_paths(document.scenario(), input_, output_);
    }
    write_file(output_, serialize(document.scenario(), *format));
    return ExitCode::kOk;
  }

 private:
  std::string input_;
  std::string output_;
  std::string format_;
};

}  // namespace

std::unique_ptr<Subcommand> make_convert() { return std::make_unique<Convert>(); }

}  // namespace projsim
