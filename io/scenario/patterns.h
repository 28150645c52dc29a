// The part of an expectation that picks out events.
#pragma once

#include "io/scenario/build_context.h"
#include "io/scenario/expectation.h"

namespace projsim {

/// Reports fields and names that no event has.
Pattern build_pattern(const v1::Expectation& written, BuildContext& context);

/// The ends give a millionth, so that rounding cannot fail them.
QuantityRange build_range(const v1::Expectation::Range& written, Findings& findings);

QuantityRange around(double value, Fixed tolerance);

}  // namespace projsim
