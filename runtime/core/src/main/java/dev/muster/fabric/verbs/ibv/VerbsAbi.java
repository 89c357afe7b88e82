package dev.muster.fabric.verbs.ibv;

/**
 * The constants and struct members that we use, on 64-bit Linux. A test checks them against
 * verbs.h.
 */
public final class VerbsAbi {
  /** Room for any struct that we fill in, also when a later libibverbs has made it longer. */
  public static final int STRUCT_BYTES = 512;

  public static final int WC_BYTES = 48;
  public static final int POLL_BYTES = 8;

  public static final int IBV_ACCESS_LOCAL_WRITE = 1;
  public static final int IBV_ACCESS_REMOTE_READ = 4;

  public static final int IBV_QPT_RC = 2;
  public static final int IBV_QPS_INIT = 1;
  public static final int IBV_QPS_RTR = 2;
  public static final int IBV_QPS_RTS = 3;
  public static final int IBV_QPS_ERR = 6;
  public static final int IBV_MTU_256 = 1;
  public static final int IBV_QPF_GRH_REQUIRED = 1;

  public static final int IBV_QP_STATE = 1;
  public static final int IBV_QP_ACCESS_FLAGS = 8;
  public static final int IBV_QP_PKEY_INDEX = 16;
  public static final int IBV_QP_PORT = 32;
  public static final int IBV_QP_AV = 128;
  public static final int IBV_QP_PATH_MTU = 256;
  public static final int IBV_QP_TIMEOUT = 512;
  public static final int IBV_QP_RETRY_CNT = 1024;
  public static final int IBV_QP_RNR_RETRY = 2048;
  public static final int IBV_QP_RQ_PSN = 4096;
  public static final int IBV_QP_MAX_QP_RD_ATOMIC = 8192;
  public static final int IBV_QP_MIN_RNR_TIMER = 32768;
  public static final int IBV_QP_SQ_PSN = 65536;
  public static final int IBV_QP_MAX_DEST_RD_ATOMIC = 131072;
  public static final int IBV_QP_DEST_QPN = 1048576;

  public static final int IBV_WR_SEND_WITH_IMM = 3;
  public static final int IBV_WR_RDMA_READ = 4;
  public static final int IBV_SEND_SIGNALED = 2;
  public static final int IBV_SEND_INLINE = 8;
  public static final int IBV_WC_SUCCESS = 0;

  public static final int IBV_EVENT_CQ_ERR = 0;
  public static final int IBV_EVENT_DEVICE_FATAL = 8;
  public static final int IBV_EVENT_SRQ_ERR = 14;

  static final int EPERM = 1;
  public static final int ENOMEM = 12;
  static final int EACCES = 13;
  public static final int POLLIN = 1;
  public static final int EFD_CLOEXEC = 524288;
  public static final int RLIMIT_MEMLOCK = 8;

  public static final StructField CONTEXT_POLL_CQ =
      new StructField("ibv_context", "ops.poll_cq", 96, 8);
  public static final StructField CONTEXT_REQ_NOTIFY_CQ =
      new StructField("ibv_context", "ops.req_notify_cq", 104, 8);
  public static final StructField CONTEXT_POST_SRQ_RECV =
      new StructField("ibv_context", "ops.post_srq_recv", 168, 8);
  public static final StructField CONTEXT_POST_SEND =
      new StructField("ibv_context", "ops.post_send", 208, 8);
  public static final StructField CONTEXT_ASYNC_FD =
      new StructField("ibv_context", "async_fd", 268, 4);

  public static final StructField DEVICE_READS_SERVED =
      new StructField("ibv_device_attr", "max_qp_rd_atom", 144, 4);
  public static final StructField DEVICE_READS_ISSUED =
      new StructField("ibv_device_attr", "max_qp_init_rd_atom", 156, 4);

  public static final StructField PORT_MTU = new StructField("ibv_port_attr", "active_mtu", 8, 4);
  public static final StructField PORT_LID = new StructField("ibv_port_attr", "lid", 34, 2);
  public static final StructField PORT_FLAGS = new StructField("ibv_port_attr", "flags", 47, 1);

  public static final StructField CHANNEL_FD = new StructField("ibv_comp_channel", "fd", 8, 4);

  public static final StructField EVENT_TYPE =
      new StructField("ibv_async_event", "event_type", 8, 4);

  public static final StructField MR_LKEY = new StructField("ibv_mr", "lkey", 36, 4);
  public static final StructField MR_RKEY = new StructField("ibv_mr", "rkey", 40, 4);

  public static final StructField SRQ_MAX_WR =
      new StructField("ibv_srq_init_attr", "attr.max_wr", 8, 4);
  public static final StructField SRQ_MAX_SGE =
      new StructField("ibv_srq_init_attr", "attr.max_sge", 12, 4);

  public static final StructField QP_NUM = new StructField("ibv_qp", "qp_num", 52, 4);

  public static final StructField INIT_SEND_CQ =
      new StructField("ibv_qp_init_attr", "send_cq", 8, 8);
  public static final StructField INIT_RECV_CQ =
      new StructField("ibv_qp_init_attr", "recv_cq", 16, 8);
  public static final StructField INIT_SRQ = new StructField("ibv_qp_init_attr", "srq", 24, 8);
  public static final StructField INIT_MAX_SEND_WR =
      new StructField("ibv_qp_init_attr", "cap.max_send_wr", 32, 4);
  public static final StructField INIT_MAX_SEND_SGE =
      new StructField("ibv_qp_init_attr", "cap.max_send_sge", 40, 4);
  public static final StructField INIT_MAX_INLINE =
      new StructField("ibv_qp_init_attr", "cap.max_inline_data", 48, 4);
  public static final StructField INIT_TYPE = new StructField("ibv_qp_init_attr", "qp_type", 52, 4);

  public static final StructField ATTR_STATE = new StructField("ibv_qp_attr", "qp_state", 0, 4);
  public static final StructField ATTR_MTU = new StructField("ibv_qp_attr", "path_mtu", 8, 4);
  public static final StructField ATTR_RQ_PSN = new StructField("ibv_qp_attr", "rq_psn", 20, 4);
  public static final StructField ATTR_SQ_PSN = new StructField("ibv_qp_attr", "sq_psn", 24, 4);
  public static final StructField ATTR_DEST_QPN =
      new StructField("ibv_qp_attr", "dest_qp_num", 28, 4);
  public static final StructField ATTR_ACCESS =
      new StructField("ibv_qp_attr", "qp_access_flags", 32, 4);
  public static final StructField ATTR_DGID_HIGH =
      new StructField("ibv_qp_attr", "ah_attr.grh.dgid.global.subnet_prefix", 56, 8);
  public static final StructField ATTR_DGID_LOW =
      new StructField("ibv_qp_attr", "ah_attr.grh.dgid.global.interface_id", 64, 8);
  public static final StructField ATTR_SGID_INDEX =
      new StructField("ibv_qp_attr", "ah_attr.grh.sgid_index", 76, 1);
  public static final StructField ATTR_HOP_LIMIT =
      new StructField("ibv_qp_attr", "ah_attr.grh.hop_limit", 77, 1);
  public static final StructField ATTR_TRAFFIC_CLASS =
      new StructField("ibv_qp_attr", "ah_attr.grh.traffic_class", 78, 1);
  public static final StructField ATTR_DLID = new StructField("ibv_qp_attr", "ah_attr.dlid", 80, 2);
  public static final StructField ATTR_SL = new StructField("ibv_qp_attr", "ah_attr.sl", 82, 1);
  public static final StructField ATTR_IS_GLOBAL =
      new StructField("ibv_qp_attr", "ah_attr.is_global", 85, 1);
  public static final StructField ATTR_AH_PORT =
      new StructField("ibv_qp_attr", "ah_attr.port_num", 86, 1);
  public static final StructField ATTR_PKEY_INDEX =
      new StructField("ibv_qp_attr", "pkey_index", 120, 2);
  public static final StructField ATTR_READS_ISSUED =
      new StructField("ibv_qp_attr", "max_rd_atomic", 126, 1);
  public static final StructField ATTR_READS_SERVED =
      new StructField("ibv_qp_attr", "max_dest_rd_atomic", 127, 1);
  public static final StructField ATTR_RNR_TIMER =
      new StructField("ibv_qp_attr", "min_rnr_timer", 128, 1);
  public static final StructField ATTR_PORT = new StructField("ibv_qp_attr", "port_num", 129, 1);
  public static final StructField ATTR_TIMEOUT = new StructField("ibv_qp_attr", "timeout", 130, 1);
  public static final StructField ATTR_RETRIES =
      new StructField("ibv_qp_attr", "retry_cnt", 131, 1);
  public static final StructField ATTR_RNR_RETRIES =
      new StructField("ibv_qp_attr", "rnr_retry", 132, 1);

  public static final StructField SGE_ADDRESS = new StructField("ibv_sge", "addr", 0, 8);
  public static final StructField SGE_LENGTH = new StructField("ibv_sge", "length", 8, 4);
  public static final StructField SGE_LKEY = new StructField("ibv_sge", "lkey", 12, 4);

  public static final StructField SEND_ID = new StructField("ibv_send_wr", "wr_id", 0, 8);
  public static final StructField SEND_SGE = new StructField("ibv_send_wr", "sg_list", 16, 8);
  public static final StructField SEND_SGES = new StructField("ibv_send_wr", "num_sge", 24, 4);
  public static final StructField SEND_OPCODE = new StructField("ibv_send_wr", "opcode", 28, 4);
  public static final StructField SEND_FLAGS = new StructField("ibv_send_wr", "send_flags", 32, 4);
  public static final StructField SEND_IMMEDIATE =
      new StructField("ibv_send_wr", "imm_data", 36, 4);
  public static final StructField SEND_REMOTE =
      new StructField("ibv_send_wr", "wr.rdma.remote_addr", 40, 8);
  public static final StructField SEND_RKEY = new StructField("ibv_send_wr", "wr.rdma.rkey", 48, 4);

  public static final StructField RECV_ID = new StructField("ibv_recv_wr", "wr_id", 0, 8);
  public static final StructField RECV_SGE = new StructField("ibv_recv_wr", "sg_list", 16, 8);
  public static final StructField RECV_SGES = new StructField("ibv_recv_wr", "num_sge", 24, 4);

  public static final StructField WC_ID = new StructField("ibv_wc", "wr_id", 0, 8);
  public static final StructField WC_STATUS = new StructField("ibv_wc", "status", 8, 4);
  public static final StructField WC_LENGTH = new StructField("ibv_wc", "byte_len", 20, 4);
  public static final StructField WC_IMMEDIATE = new StructField("ibv_wc", "imm_data", 24, 4);

  public static final StructField POLL_FD = new StructField("pollfd", "fd", 0, 4);
  public static final StructField POLL_EVENTS = new StructField("pollfd", "events", 4, 2);
  public static final StructField POLL_REVENTS = new StructField("pollfd", "revents", 6, 2);

  public static final StructField LIMIT_SOFT = new StructField("rlimit", "rlim_cur", 0, 8);
  public static final StructField LIMIT_HARD = new StructField("rlimit", "rlim_max", 8, 8);

  private VerbsAbi() {}
}
