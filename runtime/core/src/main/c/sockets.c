/* The system calls of the tcp fabric. None blocks, and a failure is minus its errno. */
#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "libmuster.h"

#define SOCKET(name) Java_dev_muster_fabric_tcp_datapath_NativeSocket_##name
#define CONGESTION(name) Java_dev_muster_fabric_tcp_connect_CongestionControl_##name
#define SOCKET_SET(name) Java_dev_muster_fabric_tcp_datapath_NativeSocketSet_##name

/* A program in C may not ignore SIGPIPE, as the JVM's own launcher does. */
enum { SEND_FLAGS = MSG_DONTWAIT | MSG_NOSIGNAL, MAX_EVENTS = 256, NAME_BYTES = 16 };

static long checked(long result) { return result < 0 ? -errno : result; }

JNIEXPORT jlong SOCKET(recv)(JNIEnv *env, jclass class, jint socket, jboolean polls_first, jobject array, jlong offset, jlong length) {
  if (polls_first && poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, 0) == 0) return -EAGAIN;
  char *place = hold(env, array, offset);
  long count = checked(recv(socket, place, length, MSG_DONTWAIT));
  release(env, array, offset, place, 0);
  return count;
}

JNIEXPORT jlong SOCKET(send)(JNIEnv *env, jclass class, jint socket, jlong address, jlong length) {
  return checked(send(socket, (const void *)address, length, SEND_FLAGS));
}

JNIEXPORT jlong SOCKET(sendmsg)(JNIEnv *env, jclass class, jint socket, jlong header, jlong header_length, jobject array, jlong offset,
                                jlong length) {
  char *place = hold(env, array, offset);
  struct iovec parts[] = {{(void *)header, header_length}, {place, length}};
  struct msghdr message = {.msg_iov = parts, .msg_iovlen = 2};
  long count = checked(sendmsg(socket, &message, SEND_FLAGS));
  release(env, array, offset, place, JNI_ABORT);
  return count;
}

JNIEXPORT void SOCKET(setsockopt)(JNIEnv *env, jclass class, jint socket, jint option, jboolean on) {
  int value = on;
  setsockopt(socket, IPPROTO_TCP, option, &value, sizeof value);
}

JNIEXPORT jint Java_dev_muster_fabric_tcp_connect_Descriptors_of(JNIEnv *env, jclass class, jobject channel) {
  jmethodID getter = (*env)->GetMethodID(env, (*env)->GetObjectClass(env, channel), "getFDVal", "()I");
  int socket = getter ? (*env)->CallIntMethod(env, channel, getter) : -1;
  (*env)->ExceptionClear(env);
  return socket;
}

JNIEXPORT jint SOCKET_SET(epollCreate)(JNIEnv *env, jclass class) { return checked(epoll_create1(EPOLL_CLOEXEC)); }

JNIEXPORT jint SOCKET_SET(epollAdd)(JNIEnv *env, jclass class, jint epoll, jint socket, jint peer) {
  struct epoll_event event = {.events = EPOLLIN, .data.u32 = peer};
  return checked(epoll_ctl(epoll, EPOLL_CTL_ADD, socket, &event));
}

JNIEXPORT jint SOCKET_SET(epollDelete)(JNIEnv *env, jclass class, jint epoll, jint socket) {
  return checked(epoll_ctl(epoll, EPOLL_CTL_DEL, socket, NULL));
}

/* The kernel takes the sockets in turn, so any that do not fit come first at the next call. */
JNIEXPORT jint SOCKET_SET(epollWait)(JNIEnv *env, jclass class, jint epoll, jintArray peers, jint room) {
  struct epoll_event events[MAX_EVENTS];
  jint ready[MAX_EVENTS];
  int count = checked(epoll_wait(epoll, events, room < MAX_EVENTS ? room : MAX_EVENTS, 0));
  for (int i = 0; i < count; i++) ready[i] = events[i].data.u32;
  if (count > 0) (*env)->SetIntArrayRegion(env, peers, 0, count, ready);
  return count;
}

/* Stores the name of a socket's congestion control, and returns whether that is a version of BBR. */
static int has_bbr(int socket, char name[NAME_BYTES]) {
  socklen_t size = NAME_BYTES;
  return getsockopt(socket, IPPROTO_TCP, TCP_CONGESTION, name, &size) == 0 && strncmp(name, "bbr", 3) == 0;
}

JNIEXPORT void CONGESTION(replaceBbr)(JNIEnv *env, jclass class, jint unconnected) {
  char name[NAME_BYTES];
  if (has_bbr(unconnected, name)) setsockopt(unconnected, IPPROTO_TCP, TCP_CONGESTION, "reno", strlen("reno"));
}

JNIEXPORT void CONGESTION(restoreBbr)(JNIEnv *env, jclass class, jint connected, jint microseconds) {
  char name[NAME_BYTES];
  struct tcp_info path;
  socklen_t size = sizeof path;
  if (getsockopt(connected, IPPROTO_TCP, TCP_INFO, &path, &size) != 0 || (jlong)path.tcpi_rtt <= microseconds) return;
  int fresh = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0); /* It has the system's choice. */
  if (fresh < 0) return;
  if (has_bbr(fresh, name)) setsockopt(connected, IPPROTO_TCP, TCP_CONGESTION, name, strnlen(name, NAME_BYTES));
  close(fresh);
}
