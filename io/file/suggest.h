#pragma once
#include "io/file/text.h"
