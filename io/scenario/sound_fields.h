#pragma once

#include <set>
#include <string_view>

#include "io/message/reflection.h"
#include "io/scenario/catalog.h"

namespace projsim {

/// The fields of a binary scenario in which `check_fields` would find nothing. It may miss some.
std::set<const Field*> sound_fields(std::string_view binary, const Catalog& catalog);

}  // namespace projsim
