#pragma once
#include "sim/flight/kinematics.h"
