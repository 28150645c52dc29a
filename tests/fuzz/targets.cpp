// A checksum or compression would stop nearly every input at the door, so targets add their own.
#include "tests/fuzz/targets.h"

#include <projsim/digest.h>
#include <projsim/encoding.h>
#include <zlib.h>

#include <array>

#include "cli/compare/samples.h"
#include "cli/diff/log_report.h"
#include "cli/expectations.h"
#include "cli/option_values.h"
#include "cli/sweep/grid.h"
#include "cli/trace/trace_log.h"
#include "cli/trace/trace_reader.h"
#include "io/assets/character.h"
#include "io/assets/height_image.h"
#include "io/assets/level_cache.h"
#include "io/file/text.h"
#include "io/log/recording.h"
#include "io/log/sinks.h"
#include "io/log/state_lines.h"
#include "io/message/format.h"
#include "tests/fuzz/seeds.h"

namespace projsim::test {
namespace {

void insist(bool holds, const char* what) {
  if (!holds) {
    throw std::logic_error(what);
  }
}

/// Nothing if `read` throws its own kind of refusal.
template <class Refusal = FileError>
auto unless_refused(const auto& read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

/// What loads must also run, and write a log that can be read.
bool loads_and_runs(const LoadOptions& options) {
  std::optional<LoadedScenario> loaded =
      unless_refused([&] { return load_scenario("in", options); });
  if (!loaded) {
    return false;
  }
  loaded->scenario.budget = {.ticks = 12, .projectiles = 300, .events = 2000};
  Output output;
  TextLogWriter writer(output, loaded->fingerprints);
  ExpectationCheck expectations(*loaded, ExpectationCheck::Scope::kOneRun);
  Simulation simulation(loaded->scenario);
  for (simulation.skip_idle_ticks(); simulation.status() == Status::kRunning;
       simulation.skip_idle_ticks()) {
    const TickReport report = simulation.step();
    writer.on_tick(report, simulation);
    expectations.on_tick(report, simulation);
  }
  writer.on_end(simulation);
  static_cast<void>(expectations.failures());
  insist(read_log(output.buffer(), "log").digest == simulation.digest(),
         "the log has another digest");
  if (simulation.status() != Status::kOverBudget) {
    simulation.restore(simulation.save());
  }
  return true;
}

bool takes_scenario(const std::string& input) {
  return loads_and_runs({.read = reading_only("in", input),
                         .with_descriptions = input.size() % 8 == 0,
                         .with_inventory = input.size() % 8 == 1});
}

bool takes_sheet(const std::string& input) {
  const auto read = [&](const Path& path) {
    return path == "in" ? "imports: 'a.csv' timeline { fire { launcher: 'A' } }" : input;
  };
  return loads_and_runs({.read = read, .with_descriptions = input.size() % 8 == 0});
}

bool takes_log(const std::string& input) {
  const std::optional<Log> log = unless_refused([&] { return read_log(input, "in"); });
  if (!log) {
    return false;
  }
  static const std::vector<Log> kOthers = [] {
    std::vector<Log> logs;
    for (const std::string& text : log_seeds()) {
      logs.push_back(read_log(text, "seed"));
    }
    return logs;
  }();
  insist(compare_logs(*log, *log).passes(), "a log differs from itself");
  // Most often this is the seed that it came from, so that the two have shots in common.
  const auto other = std::find_if(kOthers.begin(), kOthers.end() - 1, [&](const Log& one) {
    return one.header.inputs == log->header.inputs;
  });
  for (const Difference& difference :
       {compare_logs(*log, *other), compare_logs(*other, *log, Fixed{1 << 20})}) {
    static_cast<void>(narrate(difference, {"golden", "now"}));
    static_cast<void>(to_json(difference));
  }
  return true;
}

std::string as_recording(std::string_view records) {
  std::string bytes(kRecordingMagic);
  Checksum checksum;
  for (std::size_t end = 0; (end = records.find(kRecordEnd)) != std::string_view::npos;
       records.remove_prefix(end + kRecordEnd.size())) {
    std::size_t size = end + Checksum::kSize;
    for (; size >= 0x80; size >>= 7) {
      bytes += static_cast<char>(size | 0x80);
    }
    bytes += static_cast<char>(size);
    bytes.append(records.substr(0, end)).append(checksum.next(records.substr(0, end)));
  }
  return bytes.append(records);
}

bool takes_recording(const std::string& input) {
  const std::string bytes = input.starts_with('!') ? input.substr(1) : as_recording(input);
  const auto is_whole = unless_refused([&] {
    RecordingReader reader(source_of(bytes), "in");
    while (reader.next_tick()) {
    }
    return reader.end().has_value();
  });
  return is_whole && unless_refused([&] { return totals_of(read_log(bytes, "in")); });
}

bool takes_state_lines(const std::string& input) {
  bool has_any = false;
  for (std::string_view rest = input; !rest.empty();) {
    const auto line = unless_refused([&] { return read_state_line(take_line(rest), "in", 1); });
    has_any = has_any || (line && !std::holds_alternative<std::monostate>(*line));
  }
  return has_any;
}

bool takes_saved_state(const std::string& input) {
  static std::vector<Simulation> simulations = [] {
    std::vector<Simulation> all;
    for (const LoadedScenario& loaded : gallery()) {
      Scenario scenario = loaded.scenario;
      scenario.budget = {.events_in_a_tick = 2000};
      all.emplace_back(std::move(scenario));
    }
    return all;
  }();
  if (input.empty()) {
    return false;
  }
  Simulation& simulation = simulations[static_cast<std::uint8_t>(input[0]) % simulations.size()];
  const std::span<const std::byte> body = std::as_bytes(std::span(input)).subspan(1);
  std::vector<std::byte> saved(body.begin(), body.end());
  saved.resize(body.size() + kNumberSize);
  store_number(&saved[body.size()], hash_bytes(body));
  if (!unless_refused<std::invalid_argument>([&] {
        simulation.restore(saved);
        return true;
      })) {
    return false;
  }
  static_cast<void>(simulation.entities());
  for (int tick = 0; tick < 4 && simulation.status() == Status::kRunning; ++tick) {
    simulation.step();
    simulation.skip_idle_ticks();
  }
  return true;
}

bool takes_trace(const std::string& input) {
  return unless_refused([&] { return read_csv_samples(input, "in", {}, 60); }).has_value();
}

/// Whatever is read must come back whole from its golden.
bool takes_open_trace(const std::string& input) {
  const ScratchFolder folder;
  const Path file = write_scratch_file(folder.path() / "in", input);
  const auto log = unless_refused([&] {
    const auto source = read_trace(PlainFile(file, "in"), {});
    TraceLogWriter writer("game", {});
    while (const TraceTick* tick = source->next()) {
      writer.add(*tick);
    }
    return writer.finish();
  });
  if (log) {
    FieldRules rules;
    const Difference again = compare_log_files({*log, "log"}, {*log, "log"}, rules);
    insist(again.kind == Difference::Kind::kNone, "a golden does not have its own digest");
  }
  return log.has_value();
}

bool takes_game_log(const std::string& input) {
  static const std::string kOther = game_log_seeds().front();
  FieldRules rules({"*.x"}, {"pos=0.5"});
  const auto difference = unless_refused([&] {
    return compare_log_files({input, "in"}, {kOther, "seed"}, rules);
  });
  if (difference) {
    static_cast<void>(narrate(*difference, {"golden", "now"}));
    static_cast<void>(to_json(*difference));
  }
  return difference.has_value();
}

bool takes_mesh(const std::string& input, const Path& name) {
  const ReadFile read = reading_only(name, input);
  const auto level = unless_refused([&] { return LevelCache().get(name, {}, read); });
  if (!level) {
    return false;
  }
  for (const LevelSolid& solid : (*level)->solids) {
    // A mesh that has a search tree is taken to be valid, so this checks a copy.
    const auto mesh = std::get<std::shared_ptr<const Mesh>>(display_shape(solid.shape).geometry);
    insist(is_valid_shape(std::make_shared<const Mesh>(*mesh)), "a mesh is out of range");
  }
  unless_refused([&] {
    const Character character(name, {}, read);
    return character.clip_names().empty() ? Clip() : character.sample(0, std::array{Attachment{0}});
  });
  return true;
}

/// As a PNG if it starts as one does, and otherwise as a RAW file.
bool takes_heights(const std::string& input) {
  const auto image = unless_refused([&] { return read_height_image(input, "in.raw", {}); });
  insist(!image || image->samples.size() == std::size_t{image->columns} * image->rows,
         "the heights do not fill their grid");
  return image.has_value();
}

std::string gzipped(std::string bytes) {
  z_stream stream{};
  deflateInit2(&stream, Z_NO_COMPRESSION, Z_DEFLATED, 16 + 9, 1, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, bytes.size()) + 64, '\0');
  stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

/// Through the loader, which reads the names of its blocks.
bool takes_schematic(const std::string& input) {
  const std::string file = input.starts_with('\x1f') ? input : gzipped(input);
  const auto read = [&](const Path& path) {
    return path == "in" ? "world { solids { name: 'a' shape { voxels { file: 'a.schem' } } } }"
                        : file;
  };
  return unless_refused([&] { return load_scenario("in", {read}); }).has_value();
}

/// As `--set` takes it, for one run or for a sweep; and as the other options with a grammar do.
bool takes_option(const std::string& input) {
  static const std::string kScenario = R"(
    world { actors { name: "knight" shape { sphere { radius: 1 } } position { z: 3 } } }
    projectiles { name: "arrow" speed: 48 } projectiles { name: "heavy" extends: "arrow" }
    launchers { name: "bow" projectile: "heavy" stats { key: "power" value: 1 }
                actions { name: "shoot" processors { fire {} } } }
    timeline { press { launcher: "bow" action: "shoot" } })";
  const auto may_refuse = [](const auto& read) {
    return unless_refused<std::runtime_error>([&] {
             read();
             return true;
           })
        .has_value();
  };
  may_refuse([&] { TraceFormat().map_columns(input); });
  may_refuse([&] { TraceFormat().set_axes(input, 1); });
  may_refuse([&] { tick_range_option("--ticks", input); });
  bool has_run = false;
  may_refuse([&] {
    const Grid grid({input});
    has_run = loads_and_runs(
        {.read = reading_only("in", kScenario), .assignments = grid.point(grid.size() - 1)});
  });
  return has_run;
}

constexpr std::array<FuzzTarget, 15> kFuzzTargets{
    {{"text", takes_scenario, text_seeds},
     {"binary", takes_scenario, binary_seeds},
     {"sheet", takes_sheet, sheet_seeds},
     {"log", takes_log, log_seeds},
     {"recording", takes_recording, recording_seeds},
     {"state_lines", takes_state_lines, state_line_seeds},
     {"saved_state", takes_saved_state, saved_state_seeds},
     {"trace", takes_trace, trace_seeds},
     {"open_trace", takes_open_trace, open_trace_seeds},
     {"game_log", takes_game_log, game_log_seeds},
     {"obj", [](const std::string& input) { return takes_mesh(input, "in.obj"); }, obj_seeds},
     {"gltf", [](const std::string& input) { return takes_mesh(input, "in.gltf"); }, gltf_seeds},
     {"schematic", takes_schematic, schematic_seeds},
     {"heights", takes_heights, height_seeds},
     {"options", takes_option, option_seeds}}};

}  // namespace

std::span<const FuzzTarget> fuzz_targets() { return kFuzzTargets; }

}  // namespace projsim::test
