// Draws traces as an HTML page or an SVG still.
#pragma once

#include "cli/view/pages.h"
#include "cli/view/trace_survey.h"

namespace projsim {

struct Drawing {
  std::string text;
  std::vector<std::string> notices;  ///< Warnings of what is left out.
};

/// Both read the traces again, and throw `FileError`.
Drawing draw_trace_page(TraceSurvey& survey);
/// The still has every path, and each entity where it is at `tick`.
Drawing draw_trace_still(TraceSurvey& survey, Viewpoint viewpoint, Tick tick);

}  // namespace projsim
