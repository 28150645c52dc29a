#pragma once
#include "sim/collision/collider.h"
