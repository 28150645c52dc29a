#pragma once
#include "sim/base/prefetch.h"
