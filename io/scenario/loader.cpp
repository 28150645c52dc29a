#include "io/scenario/loader.h"

#include <fmt/format.h>
#include <projsim/validation.h>

#include "io/message/file_references.h"
#include "io/message/numbers.h"
#include "io/scenario/assignments.h"
#include "io/scenario/bodies.h"
#include "io/scenario/check_fields.h"
#include "io/scenario/check_kinds.h"
#include "io/scenario/descriptions.h"
#include "io/scenario/expectations.h"
#include "io/scenario/fingerprints.h"
#include "io/scenario/inlining.h"
#include "io/scenario/shapes.h"
#include "io/scenario/stocktaking.h"
#include "io/scenario/timeline.h"

namespace projsim {
namespace {

/// With the changes that the options make.
Documents read_documents(const Path& path, const LoadOptions& options, Findings& findings) {
  Documents documents = read_with_imports(path, options.read, findings);
  v1::Scenario& written = documents.all.front()->scenario();
  adopt_spawned_launchers(written, findings);
  for (const auto& [field, value] : options.assignments) {
    if (findings.has_errors()) {
      throw FileError(findings.in_order());  // The field may be in what could not be read.
    }
    assign(documents, field, value);
    findings.note_change();
  }
  if (options.seed) {
    written.set_seed(*options.seed);
  }
  if (options.for_a_game) {
    written.mutable_live();
    findings.note_change();
  }
  return documents;
}

Scenario build_settings(const v1::Scenario& written, const Catalog& catalog) {
  Scenario scenario{.seed = written.seed()};
  if (written.has_max_ticks()) {
    scenario.last_tick = Tick{written.max_ticks()};
  }
  if (catalog.tick_rate_from != nullptr) {
    scenario.tick_rate = to_fixed(catalog.tick_rate_from->tick_rate());
  }
  if (catalog.up_from != nullptr) {
    scenario.up = to_direction(catalog.up_from->up()).value_or(scenario.up);
  }
  if (catalog.air_from != nullptr) {
    const v1::Air& air = catalog.air_from->air();
    scenario.air = {
        to_fixed_if(air.has_density(), air.density()).value_or(Air{}.density),
        to_fixed_if(air.has_speed_of_sound(), air.speed_of_sound()).value_or(Air{}.speed_of_sound),
        to_vec3(air.wind())};
  }
  if (catalog.history_from != nullptr) {
    scenario.history = to_fixed(catalog.history_from->history());
  }
  return scenario;
}

}  // namespace

Loader::Loader(const Path& path, LoadOptions options)
    : options_(std::move(options)),
      documents_(read_documents(path, options_, findings_)),
      catalog_(documents_, findings_),
      scenario_(check_and_start()),
      context_{catalog_,  options_.read, options_.arrange,
               findings_, scenario_,     Clock(scenario_.tick_rate)} {
  for (const auto& document : documents_.all) {
    build_assets(document->scenario(), context_);
  }
  build_bodies(context_);
  build_timeline(written(), launcher_builder_.emplace(written(), context_), context_);
  check_kinds(context_);
  loaded_.expectations = build_expectations(written(), context_);
  if (!findings_.has_errors() && written().live().has_start()) {
    build_start();
  }
  if (findings_.has_errors()) {
    throw FileError(findings_.in_order());
  }

  loaded_.warnings = findings_.in_order();
  if (written().golden_detail() == v1::Scenario::SUMMARY) {
    loaded_.golden_detail = Detail::kSummary;
  }
  if (options_.with_fingerprints) {
    loaded_.fingerprints = take_fingerprints(written(), context_);
    scenario_.fingerprint = combined(loaded_.fingerprints);
    scenario_.uses_presets =
        std::any_of(documents_.all.begin(), documents_.all.end(), [](const auto& document) {
          return to_string(document->path()).starts_with(kBuiltinPrefix);
        });
  }
  if (options_.with_descriptions) {
    loaded_.descriptions = describe_definitions(context_);
  }
  if (options_.with_inventory) {
    loaded_.inventory = take_stock(*launcher_builder_, context_);
  }
  if (options_.with_inlined) {
    loaded_.inlined = serialize(inline_everything(documents_, context_), Format::kBinary);
  }
  for (const Launcher& launcher : scenario_.launchers) {
    launchers_in_use_.push_back(context_.launchers_in_use.contains(launcher.name));
  }
}

LoadedScenario Loader::copy() const {
  LoadedScenario loaded = loaded_;
  loaded.scenario = scenario_;
  return loaded;
}

LoadedScenario Loader::release() {
  if (!loaded_.expectations.empty()) {
    loaded_.place_of_expectation =
        [document = std::shared_ptr(std::move(documents_.all.front()))](std::size_t index) {
          return document->place_of("expect[" + std::to_string(index) + "]");
        };
  }
  loaded_.scenario = std::move(scenario_);
  return std::move(loaded_);
}

Scenario Loader::check_and_start() {
  for (const auto& document : documents_.all) {
    check_fields(document->scenario(), options_.assignments.empty() ? document->binary() : "",
                 catalog_, findings_);
  }
  Scenario scenario = build_settings(written(), catalog_);
  // With no game to end it, only a last tick can.
  scenario.is_live = options_.for_a_game || (written().has_live() && written().has_max_ticks());
  if (!options_.for_a_game) {
    scenario.budget = {.ticks = most(Limit::kTicks),
                       .projectiles = most(Limit::kProjectilesInARun),
                       .live_projectiles = most(Limit::kLiveProjectiles),
                       .events = most(Limit::kEventsInARun),
                       .events_in_a_tick = most(Limit::kEventsInATick),
                       .contacts_in_a_tick = most(Limit::kContactsInATick),
                       .steps = most(Limit::kSteps)};
  }
  return scenario;
}

void Loader::build_start() {
  const auto bytes = std::as_bytes(std::span(written().live().start()));
  try {
    const Tick first = first_tick_of(bytes, scenario_);
    if (first > scenario_.last_tick.value_or(first)) {
      findings_.error({written(), "max_ticks"},
                      fmt::format("max_ticks is before tick {}, at which it starts", first.count));
    }
    scenario_.start.assign(bytes.begin(), bytes.end());
  } catch (const std::invalid_argument& refusal) {
    findings_.error(
        {written().live(), "start"}, refusal.what(),
        "numbers may be changed, but what the state holds must stay, and of the same kind");
  }
}

}  // namespace projsim
