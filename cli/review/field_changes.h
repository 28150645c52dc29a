// Finds the fields in which two versions of a scenario differ, with their values and their lines.
#pragma once

#include <vector>

#include "cli/diff/cause.h"
#include "cli/review/scenario_source.h"

namespace projsim {

/// Lists the edits to a definition. `before` is null if it is new, and `after` if it was removed.
std::vector<FieldChange> compare_definitions(const Definition* before, const Definition* after);

/// Replaces the inputs of a cause with the edits behind them. An input stays as it is unless both
/// versions of the scenario have the fingerprint that the cause has for it.
void add_field_changes(Cause& cause, const ScenarioSource& before, const ScenarioSource& after);

}  // namespace projsim
