#pragma once
#include "sim/collision/shape_sphere.h"
