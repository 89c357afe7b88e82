package dev.muster.fabric.verbs.ibv;

/** The functions of libibverbs that set a device up. A pointer is a long. */
public interface IbvFunctions {
  int ibv_fork_init();

  long ibv_get_device_list(long count);

  void ibv_free_device_list(long list);

  String ibv_get_device_name(long device);

  long ibv_open_device(long device);

  void ibv_close_device(long context);

  int ibv_query_device(long context, long attributes);

  int ibv_query_port(long context, int port, long attributes);

  long ibv_alloc_pd(long context);

  void ibv_dealloc_pd(long domain);

  long ibv_reg_mr(long domain, long address, long length, int access);

  void ibv_dereg_mr(long region);

  long ibv_create_comp_channel(long context);

  void ibv_destroy_comp_channel(long channel);

  long ibv_create_cq(long context, int entries, long user, long channel, int vector);

  void ibv_destroy_cq(long queue);

  long ibv_create_srq(long domain, long attributes);

  void ibv_destroy_srq(long queue);

  long ibv_create_qp(long domain, long attributes);

  int ibv_modify_qp(long pair, long attributes, int mask);

  int ibv_query_qp(long pair, long attributes, int mask, long initialAttributes);

  void ibv_destroy_qp(long pair);

  int ibv_get_cq_event(long channel, long queue, long user);

  void ibv_ack_cq_events(long queue, int count);

  int ibv_get_async_event(long context, long event);

  void ibv_ack_async_event(long event);

  String ibv_event_type_str(int type);

  String ibv_wc_status_str(int status);
}
