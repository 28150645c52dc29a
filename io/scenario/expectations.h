#pragma once

#include "io/scenario/build_context.h"
#include "io/scenario/expectation.h"

namespace projsim {

/// One that no event could ever match is an error, since `count: 0` would make it pass.
std::vector<Expectation> build_expectations(const v1::Scenario& written, BuildContext& context);

}  // namespace projsim
