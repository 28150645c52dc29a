#pragma once
#include "sim/collision/spatial_index.h"
