#include "io/scenario/load.h"

#include <fmt/format.h>
#include <projsim/schedule.h>
#include <projsim/validation.h>

#include <stdexcept>

#include "io/message/document.h"
#include "io/message/format.h"
#include "io/scenario/field_rules.h"
#include "io/scenario/launchers.h"

namespace projsim {
namespace {

/// Reads the scenario and its imports, and makes the changes that the options ask for.
Documents read_documents(const Path& path, const LoadOptions& options, Diagnostics& diagnostics) {
  Documents documents = read_with_imports(path, options.read, diagnostics);
  v1::Scenario& written = documents.all.front()->scenario();
  adopt_spawned_launchers(written, diagnostics);
  const auto assign_where = [&](const auto& is_wanted) {
    for (const auto& [field, value] : options.assignments) {
      if (diagnostics.has_errors()) {
        throw FileError(diagnostics.in_order());  // The field may be in what could not be read.
      }
      if (is_wanted(field)) {
        assign(documents, field, value);
        diagnostics.note_change();
      }
    }
  };
  // The world comes first, since a spreadsheet's gravity and lengths depend on it.
  const auto is_in_world = [](const std::string& field) { return field.starts_with("world"); };
  assign_where(is_in_world);
  fit_sheets_to_world(documents, diagnostics);
  assign_where(std::not_fn(is_in_world));
  if (options.seed) {
    written.set_seed(*options.seed);
  }
  return documents;
}

/// The fields are checked before inheritance copies them, since the check replaces bad numbers. The
/// levels come first, because other fields may name their solids.
Catalog catalog_and_check(const Documents& documents, AssetFiles& files, Diagnostics& diagnostics) {
  Catalog catalog(documents, diagnostics);
  for (const auto& document : documents.all) {
    for (int i = 0; i < document->scenario().world().levels_size(); ++i) {
      v1::Level& level = *document->scenario().mutable_world()->mutable_levels(i);
      check_fields(level, catalog, diagnostics);
      read_level(level, files, catalog, diagnostics);
    }
  }
  for (const auto& document : documents.all) {
    check_fields(document->scenario(), catalog, diagnostics);
  }
  return catalog;
}

class Loader {
 public:
  /// Throws `FileError` with every problem that it can find.
  Loader(const Path& path, LoadOptions options);
  Loader(const Loader&) = delete;
  Loader& operator=(const Loader&) = delete;
  ~Loader() = default;

  /// Returns the scenario. The loader cannot be used after this.
  LoadedScenario release();

 private:
  v1::Scenario& written() const { return documents_.all.front()->scenario(); }
  void build_settings();
  /// Checks `live.start`, the saved state that the run begins from, and copies it to the scenario.
  void build_start();
  void list_sheets();
  void add_optional_outputs();

  LoadOptions options_;
  Diagnostics diagnostics_;
  Documents documents_;
  AssetFiles files_;
  Catalog catalog_;
  LoadedScenario loaded_;
  BuildContext context_;
};

Loader::Loader(const Path& path, LoadOptions options)
    : options_(std::move(options)),
      documents_(read_documents(path, options_, diagnostics_)),
      files_(documents_, options_.read),
      catalog_(catalog_and_check(documents_, files_, diagnostics_)),
      context_{written(), catalog_, options_, diagnostics_, files_, loaded_.scenario} {
  build_settings();
  const bool is_live_as_written = written().has_live();
  if (options_.for_a_game) {
    written().mutable_live();
    diagnostics_.note_change();
  }
  if (written().has_external()) {
    loaded_.external = build_external(context_);
  }
  for (const auto& document : documents_.all) {
    build_assets(document->scenario(), context_);
  }
  build_bodies(context_);
  LauncherBuilder launchers(context_);
  build_timeline(launchers, context_);
  if (!is_live_as_written) {
    loaded_.game_only_launchers = context_.game_only_launchers;
  }
  name_labels(context_);
  check_actor_kinds(context_);
  loaded_.expectations = build_expectations(context_);
  if (!diagnostics_.has_errors() && written().live().has_start()) {
    build_start();
  }
  if (diagnostics_.has_errors()) {
    throw FileError(diagnostics_.in_order());
  }
  loaded_.warnings = diagnostics_.in_order();
  list_sheets();
  add_optional_outputs();
}

void Loader::build_settings() {
  Scenario& scenario = loaded_.scenario;
  if (is_z_up(catalog_.convention())) {
    scenario.up = {.z = Unit::one()};
  }
  loaded_.is_left_handed =
      catalog_.convention() == v1::UNITY || catalog_.convention() == v1::UNREAL;
  // The catalog has reported any setting on which the files disagree.
  for (const auto& document : documents_.all) {
    RowReader({document->scenario(), context_}).read(scenario);
  }
  context_.clock = Clock(scenario.tick_rate);
  scenario.seed = written().seed();
  if (written().has_max_ticks()) {
    scenario.last_tick = Tick{written().max_ticks()};
  }
  // Without a game to end it, a live scenario needs a last tick.
  scenario.is_live = written().has_live() && written().has_max_ticks();
  scenario.budget = {.ticks = limit_value(Limit::kTicks),
                     .projectiles = limit_value(Limit::kProjectilesInARun),
                     .live_projectiles = limit_value(Limit::kLiveProjectiles),
                     .events = limit_value(Limit::kEventsInARun),
                     .events_in_a_tick = limit_value(Limit::kEventsInATick),
                     .contacts_in_a_tick = limit_value(Limit::kContactsInATick),
                     .steps = limit_value(Limit::kSteps)};
  if (written().golden_detail() == v1::Scenario::SUMMARY) {
    loaded_.golden_detail = Detail::kSummary;
  }
}

void Loader::build_start() {
  Scenario& scenario = loaded_.scenario;
  const auto bytes = std::as_bytes(std::span(written().live().start()));
  try {
    const Tick first = first_tick_of(bytes, scenario);
    if (first > scenario.last_tick.value_or(first)) {
      diagnostics_.error(
          {written(), "max_ticks"},
          fmt::format("max_ticks is before tick {}, at which the run starts", first.count));
    }
    scenario.start.assign(bytes.begin(), bytes.end());
  } catch (const std::invalid_argument& refusal) {
    diagnostics_.error({written().live(), "start"}, refusal.what(),
                       "you may change numbers, but everything in the saved state must still be in "
                       "the scenario, and be of the same kind");
  }
}

void Loader::list_sheets() {
  for (const auto& document : documents_.all) {
    if (document->is_sheet()) {
      Sheet& sheet = loaded_.sheets.emplace_back(Sheet{document->path(), {}});
      for (const v1::Launcher& launcher : document->scenario().launchers()) {
        sheet.weapons.push_back(launcher.name());
      }
    }
  }
}

void Loader::add_optional_outputs() {
  if (options_.with_fingerprints) {
    loaded_.fingerprints =
        loaded_.external ? fingerprints_of(*loaded_.external) : take_fingerprints(context_);
    loaded_.scenario.fingerprint = combine_fingerprints(loaded_.fingerprints);
    loaded_.scenario.uses_presets =
        std::any_of(documents_.all.begin(), documents_.all.end(), [](const auto& document) {
          return to_string(document->path()).starts_with(kBuiltinPrefix);
        });
  }
  if (options_.with_descriptions) {
    loaded_.descriptions = describe_definitions(context_);
  }
  if (options_.with_inventory) {
    loaded_.inventory = build_inventory(context_);
  }
  if (options_.with_inlined) {
    v1::Scenario inlined = inline_everything(documents_, context_);
    if (const auto& run = loaded_.external; run && run->inputs) {
      inlined.mutable_external()->set_inputs(to_string(run->inputs_path.filename()));
      inlined.mutable_external()->set_inputs_content(*run->inputs);
    }
    loaded_.inlined = serialize(inlined, Format::kBinary);
  }
}

LoadedScenario Loader::release() {
  if (!loaded_.expectations.empty()) {
    loaded_.place_of_expectation =
        [document = std::shared_ptr(std::move(documents_.all.front()))](std::size_t index) {
          return document->place_of("expect[" + std::to_string(index) + "]");
        };
  }
  return std::move(loaded_);
}

}  // namespace

LoadedScenario load_scenario(const Path& path, const LoadOptions& options) {
  return Loader(path, options).release();
}

BakedScenario for_a_game(LoadedScenario loaded) {
  BakedScenario baked{std::move(loaded.scenario), std::move(loaded.fingerprints),
                      std::move(loaded.inlined)};
  baked.scripted_is_live = std::exchange(baked.scenario.is_live, true);
  baked.scripted_budget = std::exchange(baked.scenario.budget, {});
  baked.game_only_launchers = std::move(loaded.game_only_launchers);
  return baked;
}

ReadFile reading_only(const Path& path, const std::string& bytes) {
  return [path, &bytes](const Path& file) {
    if (file != path) {
      throw FileError(
          {.file = to_string(file), .message = "this file is not embedded in the scenario"});
    }
    return bytes;
  };
}

LoadedScenario load_inlined(const std::string& bytes, const std::string& name,
                            LoadOptions options) {
  const Path inside = "scenario.pb";
  options.read = reading_only(inside, bytes);
  try {
    return load_scenario(inside, options);
  } catch (const FileError& error) {
    std::vector<Problem> problems = error.problems();
    for (Problem& problem : problems) {
      problem.file = name;
    }
    throw FileError(problems);
  }
}

}  // namespace projsim
