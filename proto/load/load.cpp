#include "proto/load/load.h"

#include "proto/load/bodies.h"
#include "proto/load/check_fields.h"
#include "proto/load/timeline.h"
#include "proto/read/numbers.h"

namespace projsim {
namespace {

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
  return scenario;
}

}  // namespace

LoadedScenario load_scenario(const Path& path, const ReadFile& read) {
  Findings findings;
  const Documents documents = read_with_imports(path, read, findings);
  const Catalog catalog(documents, findings);
  for (const auto& document : documents.all) {
    check_fields(document->scenario(), catalog, findings);
  }

  const v1::Scenario& written = documents.all.front()->scenario();
  Scenario scenario = build_settings(written, catalog);
  BuildContext context{catalog, read, findings, scenario, Clock(scenario.tick_rate)};
  build_bodies(context);
  build_timeline(written, context);

  if (findings.has_errors()) {
    throw FileError(findings.in_order());
  }
  return {std::move(scenario), findings.in_order()};
}

}  // namespace projsim
