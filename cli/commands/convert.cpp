// `projsim convert` rewrites a scenario in another of its three formats.
#include "cli/console.h"
#include "cli/option_values.h"
#include "cli/scenario_input.h"
#include "io/file/output.h"
#include "io/log/recording.h"
#include "io/message/document.h"

namespace projsim {
namespace {

/// Rewrites the scenario's relative paths for a move of its file from `from` to `to`.
void rebase_paths(v1::Scenario& scenario, const Path& from, const Path& to) {
  const Path old_folder = canonical_path(from.parent_path() / ".");
  const Path new_folder = canonical_path(to.parent_path() / ".");
  if (old_folder == new_folder) {
    return;
  }
  for_each_path(scenario, [&](std::string& written) {
    if (path_from_text(written).is_relative()) {
      const Path target = old_folder / path_from_text(written);
      const Path folder = canonical_path(target.parent_path()).lexically_proximate(new_folder);
      written = to_string((folder / target.filename()).lexically_normal());
    }
  });
}

/// Returns the paths of the scenario that `bytes` came from, and of its imports and meshes.
std::vector<Path> files_read_by(const Path& scenario, const std::string& bytes) {
  std::vector<Path> files{scenario};
  try {
    load_scenario(scenario, {.read = preloaded_reader(scenario, bytes, listing_reader(files)),
                             .allows_external = true});
  } catch (const FileError&) {
    return files;  // An invalid scenario can still be converted.
  }
  return files;
}

class Convert : public Subcommand {
 public:
  About about() const override {
    return {"convert", "Convert a scenario between .txtpb, .json and .pb",
            "projsim convert level.txtpb level.pb\n"
            "projsim convert level.pb - --to json"};
  }

  void declare(Options& options) override {
    options.required(
        {"IN", "A scenario, a recording to extract the scenario from, or - for standard input"},
        input_);
    options.required({"OUT", "The file to write, or - for standard output"}, output_);
    options.choice({"--to", "The format to write (default: chosen by the extension of OUT)"},
                   format_, {"txtpb", "json", "pb"});
    options.flag({"--inline", "Embed the scenario's imports, meshes and schematics in the output"},
                 inline_);
    options.optional({"--part-at",
                      "If a game's recording has several parts, convert the part that contains "
                      "tick N (default: the last part)",
                      "N"},
                     part_at_);
  }

  ExitCode run() override {
    const std::optional<Format> format =
        format_named_by(format_.empty() ? output_ : "out." + format_);
    if (!format) {
      throw FileError({.file = output_,
                       .message = "the output's name does not say what format to write",
                       .hint = "end the name in .txtpb, .json or .pb, or give --to"});
    }
    std::string bytes = read_file(input_);
    const bool is_recording = bytes.starts_with(kRecordingMagic);
    if (is_recording) {
      RecordingReader reader(source_of(bytes), input_name(input_));
      bytes = reader.whole_scenario(optional_tick_option("--part-at", part_at_));
      if (!reader.note_on_parts().empty()) {
        print_error("note: " + reader.note_on_parts());
      }
    }
    if (std::filesystem::exists(output_)) {
      refuse_to_overwrite(files_read_by(input_, bytes), output_);
    }
    if (inline_ && !is_recording) {
      bytes = load_scenario(input_, {.read = preloaded_reader(input_, bytes, read_file),
                                     .with_inlined = true,
                                     .allows_external = true})
                  .inlined;
    }
    // An inlined spreadsheet is a binary scenario, whatever its file is named.
    Document document(inline_ && is_sheet_file(input_) ? "scenario.pb" : input_, bytes);
    if (!document.problems().empty()) {
      throw FileError(document.problems());
    }
    print_problems(document.warnings());
    if (!is_recording && !inline_ && !is_standard_stream(input_) && !is_standard_stream(output_)) {
      rebase_paths(document.scenario(), input_, output_);
    }
    write_file(output_, serialize(document.scenario(), *format));
    return ExitCode::kOk;
  }

 private:
  std::string input_;
  std::string output_;
  std::string format_;
  std::string part_at_;
  bool inline_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> make_convert() { return std::make_unique<Convert>(); }

}  // namespace projsim
