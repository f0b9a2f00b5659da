#include "standin/cub.hpp"
