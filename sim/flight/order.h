#pragma once
#include "sim/flight/step_outcomes.h"
