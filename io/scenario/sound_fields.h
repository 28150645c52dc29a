// What check_fields.cpp calls until it stops skipping fields. Delete this file then.
#pragma once

#include <set>
#include <string_view>

#include "io/message/reflection.h"
#include "io/scenario/catalog.h"

namespace projsim {

inline std::set<const Field*> sound_fields(std::string_view, const Catalog&) { return {}; }

}  // namespace projsim
