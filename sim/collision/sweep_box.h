#pragma once
#include "sim/collision/shape_box.h"
