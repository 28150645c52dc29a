#pragma once
#include "cli/scenario_input.h"
