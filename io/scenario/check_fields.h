#pragma once

#include "io/scenario/catalog.h"

namespace projsim {

/// Holds each field of `scenario`, as it is written, against its rule. A number that breaks its
/// rule is replaced with one that does not, so that later checks can go on and trust the ranges.
/// `binary` is empty, or is the same scenario in that form, which is much quicker to check.
void check_fields(v1::Scenario& scenario, std::string_view binary, const Catalog& catalog,
                  Findings& findings);
void check_fields(v1::Command& command, const Catalog& catalog, Findings& findings);

}  // namespace projsim
