/* The state that every THC call takes: devices, streams, library handles and memory. Devices count from zero. */
#ifndef THC_GENERAL_INC
#define THC_GENERAL_INC

#include <cublas_v2.h>
#include <cuda.h>
#include <cuda_runtime.h>
#include <cusparse.h>
#include "THAllocator.h"
#include "THCThreadLocal.h"
#include "THGeneral.h"

#define THC_EXTERNC TH_EXTERNC
#define THC_API TH_API
#define THC_CLASS

/* Programs test this to learn whether the factorisations exist. They always do, on cuSOLVER. */
#define USE_MAGMA

struct THCRNGState;
typedef struct THCState THCState;
typedef struct THCStream THCStream;

/* Only malloc and free are required. `state` is the context that THCudaMalloc passes. */
typedef struct _THCDeviceAllocator {
  cudaError_t (*malloc)(void* context, void** data, size_t bytes, cudaStream_t stream);
  cudaError_t (*realloc)(void* context, void** data, size_t oldBytes, size_t bytes, cudaStream_t stream);
  cudaError_t (*free)(void* context, void* data);
  cudaError_t (*emptyCache)(void* context);
  cudaError_t (*cacheInfo)(void* context, int device, size_t* cachedBytes, size_t* largestBlock);
  void* state;
} THCDeviceAllocator;

/* Handles and scratch space are made on first use. */
typedef struct _THCCudaResourcesPerDevice {
  THCStream** streams; /* the default stream, then the reserved ones */
  int numBlasHandles;
  int numSparseHandles;
  cublasHandle_t* blasHandles;
  cusparseHandle_t* sparseHandles;
  size_t scratchSpacePerStream;
  void** devScratchSpacePerStream;
} THCCudaResourcesPerDevice;

struct THCState {
  struct THCRNGState* rngState;
  struct cudaDeviceProp* deviceProperties;
  THCCudaResourcesPerDevice* resourcesPerDevice;
  int numDevices;

  /* How many have been reserved on each device. */
  int numUserStreams;
  int numUserBlasHandles;
  int numUserSparseHandles;

  /* Set these before THCudaInit to choose others than the plain ones. */
  THAllocator* cudaHostAllocator;
  THAllocator* cudaUVAAllocator;
  THCDeviceAllocator* cudaDeviceAllocator;

  /* Each thread's choices: two indices, and a THCStream for each device. */
  THCThreadLocal currentPerDeviceBlasHandle;
  THCThreadLocal currentPerDeviceSparseHandle;
  THCThreadLocal* currentStreams;

  int** p2pAccessEnabled; /* [from][to]: 1, 0, or -1 until it is first asked for */
  int p2pKernelAccessEnabled;

  void (*cutorchGCFunction)(void* data);
  void* cutorchGCData;
  ptrdiff_t heapSoftmax; /* the collector is due when heapDelta passes this */
  ptrdiff_t heapDelta;   /* the bytes that storages hold */
};

/* Allocate, initialise, use, shut down, free. THCudaInit raises an error if there is no driver or no device. */
THC_API THCState* THCState_alloc(void);
THC_API void THCudaInit(THCState* state);
THC_API void THCudaShutdown(THCState* state);
THC_API void THCState_free(THCState* state);
THC_API void THCMagma_init(THCState* state);

THC_API struct cudaDeviceProp* THCState_getCurrentDeviceProperties(THCState* state);
THC_API struct THCRNGState* THCState_getRngState(THCState* state);
THC_API int THCState_getNumDevices(THCState* state);

/* Copies use peer access wherever the hardware has it. Other functions take tensors of a peer only once kernel access
 * is enabled. */
THC_API int THCState_getPeerToPeerAccess(THCState* state, int dev, int devToAccess);
THC_API void THCState_setPeerToPeerAccess(THCState* state, int dev, int devToAccess, int enable);
THC_API int THCState_getKernelPeerToPeerAccessEnabled(THCState* state);
THC_API void THCState_setKernelPeerToPeerAccessEnabled(THCState* state, int val);

/* Scratch memory that belongs to one stream of one device. */
THC_API void* THCState_getCurrentDeviceScratchSpace(THCState* state);
THC_API void* THCState_getDeviceScratchSpace(THCState* state, int device, int stream);
THC_API size_t THCState_getCurrentDeviceScratchSpaceSize(THCState* state);
THC_API size_t THCState_getDeviceScratchSpaceSize(THCState* state, int device);

/* Stream 0 is the default one, and reserved streams count from 1. The current stream is the calling thread's own. */
THC_API void THCState_reserveStreams(THCState* state, int numStreams, int nonBlocking);
THC_API int THCState_getNumStreams(THCState* state);
THC_API cudaStream_t THCState_getCurrentStreamOnDevice(THCState* state, int device);
THC_API cudaStream_t THCState_getCurrentStream(THCState* state);
THC_API struct THCStream* THCState_getStream(THCState* state);
THC_API void THCState_setStream(THCState* state, struct THCStream* stream);
THC_API cudaStream_t THCState_getDeviceStream(THCState* state, int device, int stream);
THC_API int THCState_getCurrentStreamIndex(THCState* state);
THC_API void THCState_setCurrentStreamIndex(THCState* state, int stream);

/* Handles count from 1, and one of each kind is always reserved. */
THC_API void THCState_reserveBlasHandles(THCState* state, int numHandles);
THC_API int THCState_getNumBlasHandles(THCState* state);
THC_API cublasHandle_t THCState_getDeviceBlasHandle(THCState* state, int device, int handle);
THC_API cublasHandle_t THCState_getCurrentBlasHandle(THCState* state);
THC_API int THCState_getCurrentBlasHandleIndex(THCState* state);
THC_API void THCState_setCurrentBlasHandleIndex(THCState* state, int handle);
THC_API void THCState_reserveSparseHandles(THCState* state, int numHandles);
THC_API int THCState_getNumSparseHandles(THCState* state);
THC_API cusparseHandle_t THCState_getDeviceSparseHandle(THCState* state, int device, int handle);
THC_API cusparseHandle_t THCState_getCurrentSparseHandle(THCState* state);
THC_API int THCState_getCurrentSparseHandleIndex(THCState* state);
THC_API void THCState_setCurrentSparseHandleIndex(THCState* state, int handle);

THC_API THAllocator* THCState_getCudaHostAllocator(THCState* state);
THC_API THAllocator* THCState_getCudaUVAAllocator(THCState* state);
THC_API THCDeviceAllocator* THCState_getDeviceAllocator(THCState* state);
THC_API void THCState_setDeviceAllocator(THCState* state, THCDeviceAllocator* allocator);
THC_API int THCState_isCachingAllocatorEnabled(THCState* state);

/* Memory from the state's allocators. Free bytes include those in the cache. */
THC_API cudaError_t THCudaMalloc(THCState* state, void** ptr, size_t size);
THC_API cudaError_t THCudaFree(THCState* state, void* ptr);
THC_API void* THCudaHostAlloc(THCState* state, size_t size);
THC_API void THCudaHostFree(THCState* state, void* ptr);
THC_API void THCudaHostRecord(THCState* state, void* ptr);
THC_API cudaError_t THCudaMemGetInfo(THCState* state, size_t* freeBytes, size_t* totalBytes);
THC_API cudaError_t THCudaMemGetInfoCached(THCState* state, size_t* freeBytes, size_t* totalBytes,
                                           size_t* largestBlock);

/* The collector runs when device memory has grown or run out. Report memory of your own, in bytes, to THCHeapUpdate. */
THC_API void THCSetGCHandler(THCState* state, void (*torchGCHandlerFunction)(void* data), void* data);
THC_API void THCHeapUpdate(THCState* state, ptrdiff_t size);

/* Each raises an error unless the status is success, but for Warn, which prints it. */
#define THCudaCheck(status) __THCudaCheck(status, __FILE__, __LINE__)
#define THCudaCheckWarn(status) __THCudaCheckWarn(status, __FILE__, __LINE__)
#define THCublasCheck(status) __THCublasCheck(status, __FILE__, __LINE__)
#define THCusparseCheck(status) __THCusparseCheck(status, __FILE__, __LINE__)
THC_API void __THCudaCheck(cudaError_t err, const char* file, const int line);
THC_API void __THCudaCheckWarn(cudaError_t err, const char* file, const int line);
THC_API void __THCublasCheck(cublasStatus_t status, const char* file, const int line);
THC_API void __THCusparseCheck(cusparseStatus_t status, const char* file, const int line);

/* Takes the result of checkGPU. */
#define THCAssertSameGPU(same) ((same) ? (void)0 : THError("arguments are located on different GPUs"))

#endif
