// `projsim view` draws a run, or traces, as an HTML page or an SVG image.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cli/console.h"
#include "cli/expectations.h"
#include "cli/external/game.h"
#include "cli/golden/verdict.h"
#include "cli/golden/watch.h"
#include "cli/option_values.h"
#include "cli/scenario_input.h"
#include "cli/trace/trace_reader.h"
#include "cli/view/input_file.h"
#include "cli/view/trace_drawing.h"
#include "io/file/output.h"
#include "io/log/recording.h"

namespace projsim {
namespace {

class View : public Subcommand {
 public:
  About about() const override {
    return {"view", "Draw a run or traces, as a page to explore or as a still",
            "projsim view scenarios/siege.txtpb -o siege.html\n"
            "projsim view scenarios/siege.txtpb --golden golden/siege.log -o siege.html\n"
            "projsim view scenarios/siege.txtpb -o siege.html --watch\n"
            "projsim view host.jsonl guest1.jsonl guest2.jsonl -o desync.html\n"
            "projsim view match.rec --from top -o match.svg"};
  }

  void declare(Options& options) override {
    options.required(
        {"FILE", "A scenario, a recording, or one or more traces; - is standard input"}, paths_);
    options.required(
        {"-o,--output", "The .html or .svg file to write, or - for standard output", "FILE"},
        input_.output);
    options.optional(
        {"--golden", "Draw this golden log or trace over the run, and open at the first difference",
         "LOG"},
        golden_);
    options.choice({"--format", "The output's format (default: from the file's extension)"},
                   format_, {"html", "svg"});
    options.choice({"--from", "The viewpoint of an SVG still (default: side)"}, from_,
                   {"side", "top"});
    options.optional({"--tick",
                      "The tick at which an SVG still shows the bodies (default: the first "
                      "difference, or else the start)",
                      "N"},
                     tick_);
    options.optional({"--part-at",
                      "If a game's recording has several parts, draw the part that contains tick N "
                      "(default: the last part)",
                      "N"},
                     part_at_);
    options.flag({"--watch", "Draw again whenever an input file is saved, until Ctrl-C"}, watch_);
    input_.declare_changes(options);
    options.flag({"--peers", "Compare only the ticks that two traces share, as with three or more"},
                 peers_);
    options.optional(
        {"--ignore", "Leave FIELD or ENTITY.FIELD out of traces; * stands for anything", "PATTERN"},
        ignored_);
    options.optional({"--tolerance", "Let the numbers of traces differ by this much", "[FIELD=]D"},
                     tolerances_);
    options.optional({"--columns", "A trace's own names for tick, entity, event, input or a field",
                      "NAME=HEADER,..."},
                     columns_);
  }

  ExitCode run() override {
    is_still_ = choose_format() == "svg";
    if (!is_still_ && !(from_ + tick_).empty()) {
      throw std::runtime_error(
          "--from and --tick are only for a still\n  a page opens at a tick by its address, as in "
          "out.html#tick=212");
    }
    given_tick_ = optional_tick_option("--tick", tick_);
    std::vector<Path> inputs(paths_.begin(), paths_.end());
    inputs.emplace_back(golden_);
    if (std::count_if(inputs.begin(), inputs.end(), is_standard_stream) > 1) {
      throw std::runtime_error("only one file can be standard input");
    }
    refuse_to_overwrite(inputs, input_.output);
    if (watch_) {
      watch(inputs);
    }
    write(draw());
    return ExitCode::kOk;
  }

 private:
  void write(const Drawing& drawing) const {
    write_file(input_.output, drawing.text);
    for (const std::string& notice : drawing.notices) {
      print_error("note: " + notice);
    }
  }

  /// After an error, the page keeps its last drawing and shows the error over it.
  [[noreturn]] void watch(const std::vector<Path>& inputs) {
    if (is_standard_stream(input_.output) ||
        std::any_of(inputs.begin(), inputs.end(), is_standard_stream)) {
      throw std::runtime_error("--watch needs files, and cannot use standard input or output");
    }
    std::string last_page;
    repeat_on_change([&](FileWatcher& watcher) {
      for (const Path& input : inputs) {
        watcher.add(input);
      }
      watcher_ = &watcher;
      try {
        Drawing drawing = draw();
        if (!is_still_) {
          last_page = std::move(drawing.text);
          drawing.text = watched_page(last_page, "");
        }
        write(drawing);
      } catch (const std::runtime_error& error) {
        if (!last_page.empty()) {
          write_file(input_.output, watched_page(last_page, error.what()));
        }
        throw;
      }
    });
  }

  std::string choose_format() const {
    const std::string extension = extension_of(input_.output);
    if (format_.empty() && extension != ".html" && extension != ".htm" && extension != ".svg") {
      throw FileError({.file = input_.output,
                       .message = "its name does not say what format to write",
                       .hint = "end it in .html or .svg, or give --format"});
    }
    return format_.empty() ? extension.substr(1) : format_;
  }

  Drawing draw() {
    std::vector<std::shared_ptr<InputFile>> files;
    for (const std::string& path : paths_) {
      const InputFile& file = *files.emplace_back(std::make_shared<InputFile>(path));
      if (paths_.size() > 1 && file.has_a_scenario_extension() && !file.is_trace()) {
        throw FileError({.file = path,
                         .message = "this is a scenario, and only traces are drawn together",
                         .hint = "to lay a log or a trace over its run, give that as --golden"});
      }
    }
    // Only the user's own name for the tick may show that a file is a trace.
    if (files.size() > 1 || files[0]->is_trace() ||
        (!columns_.empty() && !files[0]->has_a_scenario_extension())) {
      return draw_files(files);
    }
    if (peers_ || !ignored_.empty() || !tolerances_.empty() || !columns_.empty()) {
      throw std::runtime_error(
          "--peers, --ignore, --tolerance and --columns are only for traces\n  a game's scenario "
          "takes the rules of its engine, in projsim.txtpb");
    }
    input_.path = paths_[0];
    const std::string bytes = files[0]->read();
    if (files[0]->is_recording()) {
      return draw_picture(picture_of_recording(bytes));
    }
    const ReadFile read = watcher_ != nullptr ? watcher_->reader() : ReadFile(read_file);
    const LoadedScenario loaded =
        input_.load({.read = preloaded_reader(input_.path, bytes, read), .allows_external = true});
    return loaded.external ? draw_game(loaded, *loaded.external)
                           : draw_picture(take_picture(loaded, input_.name(), golden_run()));
  }

  static ViewedTrace trace_in(const std::string& name, const std::shared_ptr<InputFile>& file,
                              const Columns& columns) {
    return {name, [file, columns] { return read_any_trace(file->open(), columns); }};
  }

  /// Starts a set of traces with the golden, if there is one.
  TraceSet set_with_golden(const std::string& title, FieldRules rules,
                           const Columns& columns) const {
    TraceSet set{.title = title, .rules = std::move(rules)};
    if (!golden_.empty()) {
      set.traces.push_back(trace_in("golden", std::make_shared<InputFile>(golden_), columns));
    }
    return set;
  }

  Drawing draw_files(const std::vector<std::shared_ptr<InputFile>>& files) const {
    if (!input_.seed.empty() || !input_.assignments.empty()) {
      throw std::runtime_error("--seed and --set are only for a scenario, and this is a trace");
    }
    if (!golden_.empty() && files.size() > 1) {
      throw std::runtime_error("--golden is for one trace\n  to draw more, list them all as FILE");
    }
    if (peers_ && golden_.empty() && files.size() == 1) {
      throw std::runtime_error("--peers takes two or more traces");
    }
    // The traces go by their files' names without the folders, if that tells them apart.
    std::vector<std::string> names;
    std::set<Path> short_names;
    for (const std::string& path : paths_) {
      short_names.insert(Path(path).filename());
    }
    const bool are_distinct = short_names.size() == paths_.size();
    names.reserve(paths_.size());
    for (const std::string& path : paths_) {
      names.push_back(input_name(are_distinct ? Path(path).filename() : Path(path)));
    }
    const Columns columns = parse_columns(columns_);
    TraceSet set = set_with_golden(fmt::format("{}", fmt::join(names, ", ")),
                                   FieldRules(ignored_, tolerances_), columns);
    for (std::size_t i = 0; i < files.size(); ++i) {
      set.traces.push_back(trace_in(names[i], files[i], columns));
    }
    set.are_peers = peers_ || files.size() > 2;
    TraceSurvey survey = survey_traces(std::move(set));
    require_columns_found(columns, survey.facts);
    survey.rules.require_all_matched();
    if (survey.traces.size() > 1) {
      survey.difference.require_some_tick();
    }
    return draw_traces(survey);
  }

  Drawing draw_game(const LoadedScenario& loaded, const ExternalRun& external) const {
    if (watcher_ != nullptr) {
      watcher_->add(project_file_for(input_.path));
    }
    const Engine engine = engine_for(external, project_file_for(input_.path));
    TraceSet set = set_with_golden(input_.name(), engine.rules(), engine.columns);
    ExpectationCheck expectations(loaded);
    const GameRun game = run_game(engine, external, input_.name(),
                                  [&](const TraceTick& tick) { expectations.on_trace_tick(tick); });
    set.traces.push_back(trace_of_log("now", game.log));
    TraceSurvey survey = survey_traces(std::move(set));
    survey.report =
        Verdict{.explanation = survey.report, .unmet = expectations.failures()}.report();
    return draw_traces(survey);
  }

  Drawing draw_traces(TraceSurvey& survey) const {
    if (!is_still_) {
      return draw_trace_page(survey);
    }
    const TickSet& all = survey.all_ticks;
    return draw_trace_still(survey, viewpoint(),
                            still_tick(all.first, all.last, survey.first_difference()));
  }

  Drawing draw_picture(const Picture& picture) const {
    if (!is_still_) {
      return {viewer_page(picture), picture.notices};
    }
    const auto& first = picture.first_difference;
    const Tick tick = still_tick(picture.first_tick, picture.last_tick,
                                 first ? std::optional(first->tick) : std::nullopt);
    return {draw_still(picture, viewpoint(), tick), picture.notices};
  }

  Viewpoint viewpoint() const { return from_ == "top" ? Viewpoint::kTop : Viewpoint::kSide; }

  Tick still_tick(Tick first, Tick last, std::optional<Tick> first_difference) const {
    if (given_tick_ && (*given_tick_ < first || *given_tick_ > last)) {
      throw std::runtime_error(fmt::format("there is no tick {}: the run has ticks {} to {}",
                                           given_tick_->count, first.count, last.count));
    }
    return given_tick_.value_or(first_difference.value_or(first));
  }

  std::optional<OldRun> golden_run() const {
    return golden_.empty() ? std::nullopt : std::optional(read_golden_run(golden_, input_.path));
  }

  /// Runs a recording's scenario again, and lays any recorded events that differ over the new run.
  Picture picture_of_recording(const std::string& bytes) const {
    const std::string name = input_.name();
    std::optional<OldRun> old = golden_run();
    RecordingReader reader(source_of(bytes), name);
    const std::string scenario = reader.whole_scenario(optional_tick_option("--part-at", part_at_));
    const LoadedScenario loaded = load_inlined(scenario, name, input_.with_changes({}));
    std::string fault = reader.note_on_parts();
    try {
      if (!old && fault.empty()) {
        old = OldRun{.name = "recorded", .log = read_log(bytes, name), .only_if_it_differs = true};
      }
    } catch (const FileError& error) {
      fault = error.problems().front().message;
    }
    if (old && golden_.empty()) {
      old->find_scenario = [&] {
        return OldScenario{load_inlined(scenario, name), "the recording's scenario"};
      };
    }
    Picture picture = take_picture(loaded, name, old);
    if (!fault.empty()) {
      picture.notices.push_back(
          fmt::format("This is a new run of the recording's scenario, and is not checked against "
                      "it: {}. To check it, use projsim replay.",
                      fault));
    }
    return picture;
  }

  std::vector<std::string> paths_;
  ScenarioInput input_;
  std::string golden_;
  std::string format_;
  std::string from_;
  std::string tick_;
  std::string part_at_;
  bool watch_ = false;
  bool peers_ = false;
  std::vector<std::string> ignored_;
  std::vector<std::string> tolerances_;
  std::vector<std::string> columns_;

  bool is_still_ = false;
  FileWatcher* watcher_ = nullptr;  ///< Null without --watch.
  std::optional<Tick> given_tick_;
};

}  // namespace

std::unique_ptr<Subcommand> make_view() { return std::make_unique<View>(); }

}  // namespace projsim
