#pragma once
#include "io/log/summary.h"
