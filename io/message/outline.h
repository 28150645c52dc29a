#pragma once
#include "io/message/format.h"
