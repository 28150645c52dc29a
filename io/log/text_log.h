#pragma once
#include "io/log/sinks.h"
