//! The driver functions that `cust` names, but only in parts of it that this program never calls.
//!
//! A linker that keeps unused code, as on Windows, needs them all the same.

#![expect(unsafe_code, reason = "they are found by their names")]

use cust::sys::CUresult;

macro_rules! refuse {
    ($($name:ident)*) => {$(
        // In C's calling conventions the caller clears up the arguments, so a function may ignore them.
        #[unsafe(no_mangle)]
        extern "C" fn $name() -> CUresult {
            CUresult::CUDA_ERROR_NOT_SUPPORTED
        }
    )*};
}

refuse! {
    cuArray3DCreate_v2 cuArray3DGetDescriptor_v2 cuArrayDestroy cuCtxCreate_v2 cuCtxDestroy_v2 cuCtxGetApiVersion
    cuCtxGetCacheConfig cuCtxGetCurrent cuCtxGetDevice cuCtxGetFlags cuCtxGetLimit cuCtxGetSharedMemConfig
    cuCtxGetStreamPriorityRange cuCtxPopCurrent_v2 cuCtxSetCacheConfig cuCtxSetLimit cuCtxSetSharedMemConfig
    cuCtxSynchronize cuDestroyExternalMemory cuDevicePrimaryCtxReset_v2 cuDeviceTotalMem_v2 cuEventCreate
    cuEventDestroy_v2 cuEventElapsedTime cuEventQuery cuEventRecord cuEventSynchronize cuFuncGetAttribute
    cuFuncSetCacheConfig cuFuncSetSharedMemConfig cuGetErrorString cuGraphDestroy cuImportExternalMemory cuLinkComplete
    cuLinkCreate_v2 cuLinkDestroy cuMemGetInfo_v2 cuMemcpyHtoD_v2 cuModuleLoadData
    cuOccupancyAvailableDynamicSMemPerBlock cuOccupancyMaxPotentialBlockSize cuStreamGetFlags cuStreamGetPriority
    cuStreamWaitEvent cuSurfObjectCreate cuSurfObjectDestroy cuSurfObjectGetResourceDesc cuTexObjectCreate
    cuTexObjectDestroy cuTexObjectGetResourceDesc
}
