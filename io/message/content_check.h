#pragma once

#include <functional>
#include <string>

#include "io/message/reflection.h"

namespace projsim {

using ReportFault = std::function<void(const std::string& field, const std::string& message)>;

/// Finds what the parsers let by, at any depth: unknown fields of the binary form, text that is
/// not UTF-8, and a map's key given twice. `binary` is what it was parsed from, or is empty.
void check_content(const Message& message, std::string_view binary, const ReportFault& report);

}  // namespace projsim
