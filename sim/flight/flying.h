#pragma once
#include "sim/flight/integrator.h"
