#pragma once
#include "sim/flight/step_context.h"
