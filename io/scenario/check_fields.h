// Only for sound_fields_test.cpp. Delete the two together.
#pragma once

#include "io/scenario/field_rules.h"

namespace projsim {

using Findings = Diagnostics;

inline void check_fields(Message& message, std::string_view /*binary*/, const Catalog& catalog,
                         Diagnostics& diagnostics) {
  check_fields(message, catalog, diagnostics);
}

}  // namespace projsim
