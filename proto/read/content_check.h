#pragma once

#include <functional>
#include <string>

#include "proto/read/reflection.h"

namespace projsim {

using ReportFault = std::function<void(const std::string& field, const std::string& message)>;

/// Finds what the parsers let by, at any depth: unknown fields of the binary form, text that is
/// not UTF-8, and a map's key given twice.
void check_content(const Message& message, const ReportFault& report);

}  // namespace projsim
