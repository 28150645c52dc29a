#pragma once
#include "io/log/values.h"
