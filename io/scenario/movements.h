#pragma once

#include <optional>

#include "io/scenario/build_context.h"

namespace projsim {

/// `movement` is complete, and `place` is where it was last changed.
Movement build_movement(const v1::Movement& movement, const Place& place, BuildContext& context);

/// Nothing if `shot` has no orientation.
std::optional<Attitude> build_attitude(const v1::Projectile& shot);

/// A preset may name labels that a world does not use, so this is no error.
void warn_if_unused(std::string_view kind, const std::string& name,
                    const std::vector<std::string>& in_world, const Place& place,
                    BuildContext& context);

}  // namespace projsim
