#pragma once
#include "sim/flight/projectiles.h"
