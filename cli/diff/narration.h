#pragma once
#include "cli/diff/log_report.h"
namespace projsim {
using FieldChange = RowDifference;
}
