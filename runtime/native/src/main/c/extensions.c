/* The extensions of MPICH and Intel MPI that need no JVM, and those that fail by name. */
#include "internal.h"

#define DEFINE(name, parameters, ...)    \
  int P##name parameters { __VA_ARGS__; } \
  REPLACEABLE(name);
#define LACKING(name) DEFINE(name, (void), return muster_call(MUSTER_UNSUPPORTED, NULL, #name, __builtin_return_address(0)))

DEFINE(MPIX_Query_cuda_support, (void), return 0)
DEFINE(MPIX_Query_hip_support, (void), return 0)
DEFINE(MPIX_Query_ze_support, (void), return 0)
DEFINE(MPIX_GPU_query_support, (int gpu_type, int *is_supported), return *is_supported = 0)

LACKING(MPIX_Allreduce_enqueue) LACKING(MPIX_Allreduce_enqueue_c) LACKING(MPIX_Async_get_state)
LACKING(MPIX_Async_spawn) LACKING(MPIX_Async_start) LACKING(MPIX_Comm_agree) LACKING(MPIX_Comm_create_errhandler_x)
LACKING(MPIX_Comm_failure_ack) LACKING(MPIX_Comm_failure_get_acked) LACKING(MPIX_Comm_get_failed)
LACKING(MPIX_Comm_get_stream) LACKING(MPIX_Comm_revoke) LACKING(MPIX_Comm_shrink) LACKING(MPIX_Comm_test_threadcomm)
LACKING(MPIX_File_create_errhandler_x) LACKING(MPIX_Get_notify) LACKING(MPIX_Get_notify_c)
LACKING(MPIX_Grequest_class_allocate) LACKING(MPIX_Grequest_class_create) LACKING(MPIX_Grequest_start)
LACKING(MPIX_Info_set_hex) LACKING(MPIX_Irecv_enqueue) LACKING(MPIX_Irecv_enqueue_c) LACKING(MPIX_Isend_enqueue)
LACKING(MPIX_Isend_enqueue_c) LACKING(MPIX_Op_create_x) LACKING(MPIX_Put_notify) LACKING(MPIX_Put_notify_c)
LACKING(MPIX_Recv_enqueue) LACKING(MPIX_Recv_enqueue_c) LACKING(MPIX_Request_is_complete) LACKING(MPIX_Send_enqueue)
LACKING(MPIX_Send_enqueue_c) LACKING(MPIX_Session_create_errhandler_x) LACKING(MPIX_Start_progress_thread)
LACKING(MPIX_Stop_progress_thread) LACKING(MPIX_Stream_comm_create) LACKING(MPIX_Stream_comm_create_multiplex)
LACKING(MPIX_Stream_create) LACKING(MPIX_Stream_free) LACKING(MPIX_Stream_irecv) LACKING(MPIX_Stream_irecv_c)
LACKING(MPIX_Stream_isend) LACKING(MPIX_Stream_isend_c) LACKING(MPIX_Stream_progress) LACKING(MPIX_Stream_recv)
LACKING(MPIX_Stream_recv_c) LACKING(MPIX_Stream_send) LACKING(MPIX_Stream_send_c) LACKING(MPIX_Threadcomm_finish)
LACKING(MPIX_Threadcomm_free) LACKING(MPIX_Threadcomm_init) LACKING(MPIX_Threadcomm_start) LACKING(MPIX_Type_iov)
LACKING(MPIX_Type_iov_len) LACKING(MPIX_Wait_enqueue) LACKING(MPIX_Waitall_enqueue)
LACKING(MPIX_Win_create_errhandler_x) LACKING(MPIX_Win_create_notify) LACKING(MPIX_Win_free_notify)
LACKING(MPIX_Win_get_notify) LACKING(MPIX_Win_get_notify_request) LACKING(MPIX_Win_set_notify)
