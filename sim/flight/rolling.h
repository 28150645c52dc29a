#pragma once
#include "sim/flight/movements.h"
