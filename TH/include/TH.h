/* The whole tensor library. */
#ifndef TH_INC
#define TH_INC

#include "THGeneral.h"
#include "THAllocator.h"
#include "THAtomic.h"
#include "THHalf.h"
#include "THLogAdd.h"
#include "THSize.h"
#include "THRandom.h"
#include "THVector.h"
#include "THBlas.h"
#include "THLapack.h"
#include "THStorage.h"
#include "THTensor.h"
#include "THTensorApply.h"
#include "THTensorDimApply.h"
#include "THFile.h"
#include "THDiskFile.h"
#include "THMemoryFile.h"

#endif
