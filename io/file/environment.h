#pragma once
#include "io/file/platform.h"
