#pragma once
#include "cli/golden/golden_file.h"
