#pragma once
#include "io/message/document.h"
