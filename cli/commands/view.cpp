// `projsim view` draws a run as an HTML page or an SVG image.
#include <fmt/format.h>

#include "cli/console.h"
#include "cli/option_values.h"
#include "cli/scenario_input.h"
#include "cli/view/pages.h"
#include "io/file/output.h"
#include "io/log/recording.h"

namespace projsim {
namespace {

class View : public Subcommand {
 public:
  About about() const override {
    return {"view", "Draw a run, as a page to explore or as a still",
            "projsim view scenarios/siege.txtpb -o siege.html\n"
            "projsim view scenarios/siege.txtpb --golden golden/siege.log -o siege.html\n"
            "projsim view match.rec --from top -o match.svg"};
  }

  void declare(Options& options) override {
    options.required({"FILE", "A scenario or a recording, or - for standard input"}, input_.path);
    options.required({"-o,--output", "The .html or .svg file to write, or -", "FILE"},
                     input_.output);
    options.optional({"--golden", "Lay this log over the run, and open where they part", "LOG"},
                     golden_);
    options.choice({"--format", "What to write, whatever the extension"}, format_, {"html", "svg"});
    options.choice({"--from", "Of a still (default: side)"}, from_, {"side", "top"});
    options.optional(
        {"--tick", "Of a still's bodies (default: the first difference, or the start)", "N"},
        tick_);
    input_.declare_changes(options);
  }

  ExitCode run() override {
    const bool is_still = choose_format() == "svg";
    if (!is_still && !(from_ + tick_).empty()) {
      throw std::runtime_error(
          "--from and --tick are only for a still\n  a page opens at a tick by its address, as in "
          "out.html#tick=212");
    }
    const Tick given = tick_.empty() ? Tick{} : tick_option("--tick", tick_);
    refuse_to_overwrite({golden_, input_.path}, input_.output);
    const Picture picture = picture_of_input();
    if (!tick_.empty() && (given < picture.first_tick || given > picture.last_tick)) {
      throw std::runtime_error(fmt::format("there is no tick {}: the run has ticks {} to {}",
                                           given.count, picture.first_tick.count,
                                           picture.last_tick.count));
    }
    const Tick default_tick =
        picture.first_difference ? picture.first_difference->tick : picture.first_tick;
    const Viewpoint viewpoint = from_ == "top" ? Viewpoint::kTop : Viewpoint::kSide;
    write_file(input_.output,
               is_still ? draw_still(picture, viewpoint, tick_.empty() ? default_tick : given)
                        : viewer_page(picture));
    for (const std::string& notice : picture.notices) {
      print_error("note: " + notice);
    }
    return ExitCode::kOk;
  }

 private:
  std::string choose_format() const {
    const std::string extension = extension_of(input_.output);
    if (format_.empty() && extension != ".html" && extension != ".htm" && extension != ".svg") {
      throw FileError({.file = input_.output,
                       .message = "its name does not say what format to write",
                       .hint = "end it in .html or .svg, or give --format"});
    }
    return format_.empty() ? extension.substr(1) : format_;
  }

  /// Runs the input. A recording's scenario is run again, and any recorded events that differ are
  /// laid over the new run.
  Picture picture_of_input() const {
    const std::string name = input_.name();
    const std::string bytes = read_file(input_.path);
    std::optional<OldRun> old;
    if (!golden_.empty()) {
      old = read_golden_run(golden_);
    }
    if (!bytes.starts_with(kRecordingMagic)) {
      return take_picture(input_.load({.read = preloaded_reader(input_.path, bytes, read_file)}),
                          name, old);
    }
    const LoadedScenario loaded = load_inlined(RecordingReader(source_of(bytes), name).scenario(),
                                               name, input_.with_changes({}));
    std::string fault;
    try {
      if (!old) {
        old = OldRun{.name = "recorded", .log = read_log(bytes, name), .only_if_it_differs = true};
      }
    } catch (const FileError& error) {
      fault = error.problems().front().message;
    }
    Picture picture = take_picture(loaded, name, old);
    if (!fault.empty()) {
      picture.notices.push_back(fmt::format(
          "This is a new run of the recording's scenario, and is not checked against it: {}.",
          fault));
    }
    return picture;
  }

  ScenarioInput input_;
  std::string golden_;
  std::string format_;
  std::string from_;
  std::string tick_;
};

}  // namespace

std::unique_ptr<Subcommand> make_view() { return std::make_unique<View>(); }

}  // namespace projsim
